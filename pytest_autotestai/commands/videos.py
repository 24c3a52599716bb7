"""Reads, explains and splits recordings."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pytest_autotestai.cases.model import Case
from pytest_autotestai.commands.cases import one_case, project_for
from pytest_autotestai.commands.terminal import say
from pytest_autotestai.errors import Refused
from pytest_autotestai.workspace.options import selecting
from pytest_autotestai.workspace.project import Project
from pytest_autotestai.workspace.videos import identify


def read(paths: Sequence[Path]) -> int:
    """pytest does it, so that the project's settings hold."""
    project = Project.around(paths)
    if not (paths or project.home.is_dir()):
        raise Refused("There is no folder `recordings`. Name a video, or a folder with videos.")
    places = paths or project.settings.recordings or [project.home]
    reporter = "pytest_autotestai.commands.reading_report"
    options = ["--collect-only", "--noconftest", "-p", reporter, "-p", "no:terminal", "-o", "addopts="]
    plain = [str(place) for place in places if "[" not in str(place)]
    runs = [*([plain] if plain else []), *(selecting(place) for place in places if "[" in str(place))]
    command = [sys.executable, "-m", "pytest", *options]
    codes = [subprocess.run([*command, *arguments], check=False).returncode for arguments in runs]
    return int(any(codes))


def explain(video: Path, output: Path | None, force: bool) -> int:
    from pytest_autotestai.reporting.explain import explanation, is_explanation

    project, output = Project.around([video]), output or Path(f"{video.stem}.explained.html")
    if output.resolve() == video.resolve():
        raise Refused(f"{output} is the video itself. Name another file with --output.")
    if output.exists() and not force and not is_explanation(output):
        raise Refused(f"{output} exists, and explains no video. To replace it, add --force.")
    sidecar = project.sidecar(video.with_suffix(".yaml"))
    cases = project.listed(sidecar, sidecar.load()) if sidecar.path.exists() else []
    output.write_text(explanation(video, cases, project.settings.ocr, project.readings), encoding="utf-8")
    say(f"Wrote {output}. Open it in a browser.")
    return 0


def split(name: str, times: Sequence[float]) -> int:
    from pytest_autotestai.drafting.splitting import split as split_case
    from pytest_autotestai.reading.cache import open_reading

    project = project_for(name)
    listed = one_case(project, name)
    case, video = listed.case, project.video_of(listed.sidecar, listed.case)
    if case.status != "draft":
        raise Refused(f"Only a draft can be split, and {listed.name} is {case.status}.")
    if not (video and case.recording and identify(video).recording.sha256 == case.recording.sha256):
        raise Refused(f"Splitting {listed.name} needs its video, which is missing or has changed.")
    cached = open_reading(
        video, case.recording.sha256, project.readings, ocr=project.settings.ocr, steps=case.steps
    )
    parts = split_case(case, cached.reading, times)

    def with_parts(cases: tuple[Case, ...]) -> tuple[Case, ...]:
        if taken := {each.id for each in cases} & {part.id for part in parts}:
            raise Refused(f"{listed.sidecar.name} already has a case `{min(taken)}`.")
        # The whole is kept, since it may hold a person's edits.
        return (*(replace(each, status="rejected") if each.id == case.id else each for each in cases), *parts)

    listed.sidecar.update(with_parts)
    say(
        f"Added {', '.join(part.id for part in parts)} to {listed.sidecar.name}. Run pytest to rehearse them."
    )
    say(f"`{case.id}` is now rejected, and can be deleted.")
    return 0
