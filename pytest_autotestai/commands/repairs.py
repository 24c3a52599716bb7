"""Shows proposed repairs, and applies those that a person accepts."""

from __future__ import annotations

import base64
import sys
from contextlib import suppress
from pathlib import Path

from pytest_autotestai.commands.terminal import say, say_changes
from pytest_autotestai.diagnosis.proposals import Decision, Proposal, apply, open_decisions
from pytest_autotestai.errors import Refused
from pytest_autotestai.workspace.project import Project


def repair(file: Path | None, accepts_all: bool) -> int:
    project = Project.around()
    if file and not file.is_file():
        raise Refused(f"{file}: there is no such file")
    decisions = _current(file or project.settings.repairs_file, project)
    if not decisions:
        say("No repair is waiting. To have some proposed, run: pytest --autotestai-repair")
        return 0
    left = 0
    for number, decision in enumerate(decisions, 1):
        _show(decision, project.runs.folder / f"proposal-{number}.jpg")
        if decision.first.is_question:
            is_accepted = not accepts_all and _asks("Is the app right, so that the test should expect this?")
        else:
            is_accepted = accepts_all or _asks("Apply it?")
        if is_accepted:
            apply(decision, project.root)
        say("Applied.\n" if is_accepted else "Left as it is.\n")
        left += not is_accepted
    if left and (accepts_all or not sys.stdin.isatty()):
        say(f"{left} left. Decide here or in `autotestai review`. --yes never answers a question.")
    return 0


def _current(file: Path, project: Project) -> list[Decision]:
    """A run drops stale proposals only from the project's own file, and this may be one from CI."""

    def is_stale(proposal: Proposal) -> bool:
        if has_passed := project.is_stale(proposal):
            place = f"{proposal.sidecar}::{proposal.case}, step {proposal.index + 1}"
            say(f"Stale, since its case has passed after it was proposed: {place}", "quiet")
        return has_passed

    return open_decisions(file, project.root, is_stale)


def _show(decision: Decision, picture: Path) -> None:
    first, (old, new) = decision.first, decision.lines
    say("A changed expectation" if first.is_question else "A repair", "heading")
    for proposal in decision.proposals:
        say(f"  {proposal.sidecar}::{proposal.case}, step {proposal.index + 1}", "quiet")
    say_changes([("removed", old), ("added", new)])
    say(f"  {first.why}")
    with suppress(OSError, ValueError):
        if first.picture:
            picture.parent.mkdir(parents=True, exist_ok=True)
            picture.write_bytes(base64.b64decode(first.picture))
            say(f"  The page: {picture}")


def _asks(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        say()
        return False
