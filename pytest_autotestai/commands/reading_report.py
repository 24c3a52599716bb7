"""The pytest plugin through which `autotestai read` tells what collecting has done."""

from __future__ import annotations

import pytest

from pytest_autotestai.collection.ordering import CASE
from pytest_autotestai.commands.terminal import complain, say
from pytest_autotestai.reporting.summary import ENTRY


def pytest_sessionfinish(session: pytest.Session) -> None:
    items = [item for item in session.items if ENTRY in item.stash]
    problems = [item.stash[ENTRY].message for item in items if item.stash[ENTRY].state == "problem"]
    cases = {(item.stash[ENTRY].sidecar, item.stash[CASE]) for item in items if CASE in item.stash}
    for sidecar, case in sorted(cases, key=lambda pair: (pair[0], pair[1].id)):
        say(f"{sidecar}::{case.id}: {case.status}, {len(case.steps)} steps. {case.title}")
    for problem in problems if items else ["No recording was found."]:
        complain(problem)
    if any(case.holds_guesses for _, case in cases):
        say("Next: start the app, and rehearse the drafts: pytest --base-url http://localhost:8000")
    session.exitstatus = 1 if problems or not items else 0
