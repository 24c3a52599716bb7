"""Lists, shows, approves and rejects cases."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pytest_autotestai.cases.describe import describe_fully, quoted
from pytest_autotestai.cases.edits import step_changes, with_status
from pytest_autotestai.cases.format.schema import sidecar_schema
from pytest_autotestai.cases.model import Status
from pytest_autotestai.commands.terminal import complain, say, say_changes, say_table
from pytest_autotestai.errors import AutotestaiError, Refused
from pytest_autotestai.workspace.project import Listed, Project


def list_cases(paths: Sequence[Path], as_json: bool) -> int:
    project = Project.around(paths)
    listed, problems = project.everything()
    if as_json:
        print(json.dumps([_as_data(each) for each in listed], indent=2))
    elif listed:
        rows = [
            (
                each.name,
                each.status,
                each.case.confidence or "-",
                each.result or "-",
                " ".join(each.case.title.split()),
            )
            for each in listed
        ]
        say_table(("CASE", "STATUS", "CONFIDENCE", "LAST RUN", "TITLE"), rows)
    elif not problems:
        say("There are no cases yet. Put a screen recording into recordings/, and run: autotestai read")
    if unread := project.unread_videos():
        complain(f"Not read yet: {', '.join(project.sidecar(video).name for video in unread)}")
    for problem in problems:
        complain(problem)
    return 1 if problems else 0


def show(name: str) -> int:
    for number, each in enumerate(project_for(name).named(name)):
        if number:
            say()
        _show(each)
    return 0


def set_status(names: Sequence[str], status: Status) -> int:
    code = 0
    for name in names:
        try:
            each = one_case(project_for(name), name)
            each.sidecar.update_case(each.case.id, partial(with_status, status=status))
        except AutotestaiError as error:
            complain(str(error))
            code = 1
        else:
            retired = f" `{each.case.replaces}` is skipped from now on." if each.case.replaces else ""
            say(f"{each.name} is {status}.{retired if status == 'approved' else ''}")
            if status == "approved" and each.run and (warning := each.run.warning_about(each.case)):
                complain(f"Warning about {each.name}: {warning}")
    return code


def schema() -> int:
    print(json.dumps(sidecar_schema(), indent=2))
    return 0


def project_for(name: str) -> Project:
    file = Path(name.partition("::")[0])
    return Project.around([file] if file.is_file() else [])


def one_case(project: Project, name: str) -> Listed:
    """Of a sidecar with several cases, its only draft."""
    found = project.named(name)
    drafts = [each for each in found if each.status == "draft"]
    if len(found) > 1 and (len(drafts) != 1 or len({each.sidecar.path for each in found}) > 1):
        raise Refused(f"{name} means several cases. Name one: {', '.join(each.name for each in found)}")
    return (drafts or found)[0]


def _show(listed: Listed) -> None:
    case = listed.case
    say(case.title, "heading")
    facts = [listed.name, listed.status, case.confidence and f"confidence {case.confidence}"]
    say(", ".join(filter(None, facts)), "quiet")
    needs = {"Needs": "; ".join(case.preconditions), "Signed in": case.signed_in, "After": case.after}
    for label, text in needs.items():
        if text:
            say(f"{label}: {text}")
    for example in case.examples:
        say(
            f"Example {example.name}: "
            + ", ".join(f"{key} is {quoted(text)}" for key, text in example.values)
        )
    if case.review:
        say("\nReview notes:", "heading")
    for reason in case.review:
        say(f"  {'' if reason.at is None else f'{reason.at:g} s: '}{reason.why}")
    say("\nSteps:", "heading")
    for number, step in enumerate(case.steps, 1):
        at, mark = "" if step.at is None else f"{step.at:.1f} s", "  (a guess)" if step.is_guess else ""
        say(f"{number:4} {at:>7}  {describe_fully(step)}{mark}", "guess" if step.is_guess else "")
    for older in listed.sidecar.load():
        if older.id == case.replaces and case.status == "draft":
            say(f"\nAgainst `{older.id}`, which it replaces once it is approved:", "heading")
            say_changes(step_changes(older, case))
    if listed.run and listed.result:
        say(f"\nLast run: {listed.result}", listed.result)
        if listed.run.message:
            say(listed.run.message)


def _as_data(listed: Listed) -> dict[str, object]:
    case = listed.case
    return {
        "sidecar": listed.sidecar.name,
        "id": case.id,
        "title": case.title,
        "status": case.status,
        "replaced_by": listed.retired_by,
        "confidence": case.confidence,
        "guesses": sum(step.is_guess for step in case.steps),
        "review": [{"at": reason.at, "why": reason.why} for reason in case.review],
        "last_result": listed.result,
        "verdict": (listed.run.verdict or None) if listed.run and listed.result else None,
    }
