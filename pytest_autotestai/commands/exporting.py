"""Writes a sidecar's cases as Python or Markdown."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

import jinja2

from pytest_autotestai.cases.folders import Folders
from pytest_autotestai.cases.references import Leg
from pytest_autotestai.commands.cases import project_for
from pytest_autotestai.commands.terminal import say
from pytest_autotestai.errors import Refused, UnreadableVideo
from pytest_autotestai.export.markdown import as_markdown
from pytest_autotestai.export.python import as_python
from pytest_autotestai.review.evidence import Evidence
from pytest_autotestai.workspace.project import Project


def export(name: str, output: Path, templates: Path | None, force: bool) -> int:
    if output.suffix not in (".py", ".md"):
        raise Refused(f"The output must end in .py for a test, or in .md for a manual test case: {output}")
    if templates and not templates.is_dir():
        raise Refused(f"{templates}: there is no such folder of templates")
    if output.exists() and not force and b"Exported from " not in output.read_bytes()[:40]:
        raise Refused(f"{output} exists, and is no export. To replace it, add --force.")
    project = project_for(name)
    found, folders = project.named(name), Folders(project.root)
    chosen = found if len(found) == 1 else [each for each in found if each.status in ("draft", "approved")]
    if not chosen:
        raise Refused(f"{name} holds only rejected and replaced cases. Name the one to export.")
    for each in chosen if output.suffix == ".py" else ():
        if each.case.status != "draft" and (why_not := each.case.why_not_approvable):
            raise Refused(f"{each.name} can't be exported. {why_not}")
    legs = [Leg(each.sidecar, folders.apply(each.case, each.sidecar.path)) for each in chosen]
    output.parent.mkdir(parents=True, exist_ok=True)
    try:
        if output.suffix == ".py":
            text = as_python(legs, output.absolute(), project.settings.step_timeout_s, templates)
        else:
            text = as_markdown(
                [(leg.case, _frames(project, leg, output)) for leg in legs],
                found[0].sidecar.path.name,
                templates,
            )
    except jinja2.TemplateError as error:
        raise Refused(f"A template in {templates} can't be used: {error}") from None
    output.write_bytes(text.encode())
    say(f"Wrote {output}.")
    return 0


def _frames(project: Project, leg: Leg, output: Path) -> dict[int, str]:
    """Copied into a folder beside the output. A case without its video has none."""
    copies = {}
    with suppress(UnreadableVideo):
        for index, frame in Evidence(project).frames(leg.sidecar, leg.case).items():
            if not leg.case.steps[index].is_expectation or index == len(leg.case.steps) - 1:
                copies[index] = f"{output.stem}-frames/{leg.case.id}-{index + 1}.jpg"
                (output.parent / copies[index]).parent.mkdir(exist_ok=True)
                shutil.copyfile(frame, output.parent / copies[index])
    return copies
