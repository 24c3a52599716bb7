"""Carries out a reviewer's edit, unless the file has changed since they looked at it."""

from __future__ import annotations

import hashlib
from typing import Literal

from pydantic import BaseModel

from pytest_autotestai.cases import edits
from pytest_autotestai.cases.format.rendering import case_data, to_yaml
from pytest_autotestai.cases.format.step_parsing import parse_step, parse_target
from pytest_autotestai.cases.model import Case, Status, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.errors import Refused
from pytest_autotestai.runs.records import step_key

_STATUSES: dict[str, Status] = {"approve": "approved", "reject": "rejected", "draft": "draft"}


class Edit(BaseModel):
    version: str  # of the case that the page shows
    action: Literal[
        "approve", "reject", "draft", "title", "value", "target", "step", "delete", "add", "expect"
    ]
    index: int = 0
    text: str = ""
    is_part: bool = False  # of an element's text, for `expect`
    bug: str = ""
    on_top: bool = False  # of what has changed meanwhile


class Conflict(Refused):
    def __init__(self, name: str, seen: Case | None, current: Case, *, may_go_on: bool) -> None:
        super().__init__(f"{name} has changed on disk since this page was opened. Nothing was saved.")
        self.changes = list(edits.line_changes(_lines(seen), _lines(current))) if seen else []
        self.may_go_on = may_go_on


class Editor:
    def __init__(self) -> None:
        self._shown: dict[str, Case] = {}

    def version_of(self, case: Case) -> str:
        """Remembers the case, to tell later what has changed."""
        version = hashlib.sha256(repr(case).encode()).hexdigest()[:16]
        self._shown[version] = case
        return version

    def apply(self, sidecar: Sidecar, case_id: str, edit: Edit) -> None:
        def change(case: Case) -> Case:
            seen, index = self._shown.get(edit.version), edit.index
            if seen != case:
                moved = _same_step(seen, case, index) if edit.action != "approve" else None
                if moved is None or not edit.on_top:
                    raise Conflict(sidecar.name, seen, case, may_go_on=moved is not None)
                index = moved
            return _edited(case, index, edit)

        sidecar.update_case(case_id, change)


def _same_step(seen: Case | None, current: Case, index: int) -> int | None:
    if seen is None or not 0 <= index < len(seen.steps):
        return None
    places = [at for at, step in enumerate(current.steps) if step_key(step) == step_key(seen.steps[index])]
    return places[0] if len(places) == 1 else None


def _edited(case: Case, index: int, edit: Edit) -> Case:
    if edit.action in _STATUSES:
        return edits.with_status(case, _STATUSES[edit.action])
    if edit.action == "title":
        return edits.with_title(case, edit.text)
    if edit.action in ("add", "expect"):
        return edits.with_step_after(
            case, index, parse_step(edit.text) if edit.action == "add" else _expectation(edit)
        )
    if not 0 <= index < len(case.steps):
        raise Refused("There is no such step.")
    match edit.action:
        case "value":
            return edits.with_value(case, index, edit.text)
        case "target":
            return edits.with_target(case, index, parse_target(edit.text))
        case "step":
            return edits.with_step(case, index, parse_step(edit.text))
    return edits.without_step(case, index)


def _expectation(edit: Edit) -> Step:
    if not (text := " ".join(edit.text.split())):
        raise Refused("Pick a text in the frame, or type one.")
    return Step(
        "expect", Target(contains=text) if edit.is_part else Target(text=text), bug=edit.bug.strip() or None
    )


def _lines(case: Case) -> list[str]:
    return to_yaml(case_data(case)).split("\n")
