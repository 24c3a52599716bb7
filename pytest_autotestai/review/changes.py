"""Carries out a reviewer's edit, unless the file has changed since they looked at it."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import BaseModel

from pytest_autotestai.cases import edits
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.format.rendering import case_data, to_yaml
from pytest_autotestai.cases.merging import merged, place_in
from pytest_autotestai.cases.model import Case, Status, Step, Target
from pytest_autotestai.cases.references import Leg, sign_in_of
from pytest_autotestai.cases.sidecar import Comment
from pytest_autotestai.cases.succession import in_force
from pytest_autotestai.cases.typed import Comments, typed_step, typed_target
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import Refused
from pytest_autotestai.runs.records import Runs
from pytest_autotestai.secrecy.variables import known_secrets, variable_with
from pytest_autotestai.workspace.project import Listed

_STATUSES: dict[str, Status] = {"approve": "approved", "reject": "rejected", "draft": "draft"}
_OF_THE_CASE = (*_STATUSES, "title", "signed_in", "ignore", "heed", "unfollow")
_SAID = {
    "approve": "Approved.",
    "reject": "Rejected.",
    "draft": "It is a draft again.",
    "delete": "The step is deleted.",
    "unique": "Saved. Each run adds six new letters to the value. Press t to run the case.",
    "unfollow": "The later steps are as they were.",
}


class Edit(BaseModel):
    version: str  # of the case that the page shows
    action: Literal[
        "approve", "reject", "draft", "title", "signed_in", "ignore", "heed", "unfollow",
        "value", "unique", "target", "step", "delete", "add", "expect",
    ]  # fmt: skip
    index: int = 0
    text: str = ""  # for `unfollow`, the version from before the later steps followed
    enters: Literal["", "text", "unique", "secret"] = ""  # for `value`; a secret's text is its variable
    where: Literal["before", "after", "instead"] = "after"  # of the step at `index`, for a new one
    value: str | None = None  # that a new step enters, or its secret's variable
    is_part: bool = False  # of an element's text, for `expect`
    bug: str = ""
    on_top: str = ""  # of this newer version, whose changes the person has been shown
    is_sure: bool = False  # after a warning

    @property
    def adds_a_step(self) -> bool:
        return self.action in ("add", "expect") and self.where != "instead"


@dataclass
class Saved:
    said: str = "Saved."
    chosen: int | None = None  # the step that was edited or added
    followed: list[tuple[edits.DiffKind, str]] = field(default_factory=list)  # later steps, old and new
    before: str = ""  # the version that the edit was made in


class Conflict(Refused):
    def __init__(self, name: str, seen: Case | None, current: Case, *, on_top: str) -> None:
        """`on_top` is empty if the edit can't be made in the current version."""
        super().__init__(f"{name} has changed on disk since this page was opened. Nothing was saved.")
        self.changes = list(edits.line_changes(_lines(seen), _lines(current))) if seen else []
        self.on_top = on_top


class Doubtful(Refused):
    """The edit goes through if the person says that they are sure."""


class Editor:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._shown: dict[str, Case] = {}

    def version_of(self, case: Case) -> str:
        """Remembers the case, to tell later what has changed."""
        version = hashlib.sha256(repr(case).encode()).hexdigest()[:16]
        self._shown[version] = case
        return version

    def apply(self, listed: Listed, edit: Edit) -> Saved:
        saved, comments = Saved(_SAID.get(edit.action, Saved.said)), list[Comment]()

        def change(case: Case) -> Case:
            seen, index = self._place(listed, case, edit)
            saved.before = self.version_of(case)
            if edit.action in _OF_THE_CASE:
                return self._with_case_edited(listed, case, edit)
            new, saved.chosen, typed = _with_step_edited(case, index, seen, edit)
            edits.require_still_approvable(case, new)
            comments.extend(Comment(case.id, saved.chosen, text) for text in typed)
            _tell_more(saved, case, new, typed)
            return new

        listed.sidecar.update_case(listed.case.id, change, comments)
        if edit.enters == "secret":  # the last run's record and pictures show the text
            self._runs.forget(listed.sidecar.path, listed.case.id)
        return saved

    def _place(self, listed: Listed, case: Case, edit: Edit) -> tuple[Step | None, int]:
        """The step as the page shows it, and where it is now."""
        seen, index = self._shown.get(edit.version), edit.index
        step = seen.steps[index] if seen and 0 <= index < len(seen.steps) else None
        if seen == case:
            return step, index
        moved = place_in(case, seen, index) if seen and edit.action not in _OF_THE_CASE else index
        may_go_on = seen is not None and edit.action not in ("approve", "unfollow")
        if moved is None or not may_go_on or edit.on_top != self.version_of(case):
            on_top = self.version_of(case) if may_go_on and moved is not None else ""
            raise Conflict(listed.sidecar.name, seen, case, on_top=on_top)
        return step, moved

    def _with_case_edited(self, listed: Listed, case: Case, edit: Edit) -> Case:
        if edit.action == "title":
            return edits.with_title(case, edit.text)
        if edit.action == "signed_in":
            case = replace(case, signed_in=edit.text or None)
            sign_in_of(Leg(listed.sidecar, case))  # refuses one that names no case
            return case
        if edit.action in ("ignore", "heed"):
            area, _ = typed_target(edit.text)
            others = tuple(each for each in case.ignore if each != area)
            return replace(case, ignore=(*others, area) if edit.action == "ignore" else others)
        if edit.action == "unfollow":
            before = self._shown.get(edit.text)
            if before is None or len(before.steps) != len(case.steps):
                raise Refused("The earlier version is not known any more. Edit the steps one by one.")
            return replace(case, steps=(*case.steps[: edit.index + 1], *before.steps[edit.index + 1 :]))
        case = edits.with_status(case, _STATUSES[edit.action])
        if edit.action == "approve":
            _object_to_approving(listed, is_sure=edit.is_sure)
        return case


def _object_to_approving(listed: Listed, *, is_sure: bool) -> None:
    run, newer = listed.run, in_force(listed.case, listed.sidecar.load())
    if newer.id != listed.case.id:
        raise Refused(f"It would not run, since `{newer.id}` has taken its place. Reject that one first.")
    if listed.retired_by and not is_sure:
        raise Doubtful(f"Its video was recorded again, as `{listed.retired_by}`.")
    if run and not is_sure and (warning := run.warning_about(listed.case)):
        raise Doubtful(warning)


def _with_step_edited(case: Case, index: int, seen: Step | None, edit: Edit) -> tuple[Case, int, Comments]:
    """With the place of the step, and the comments that were typed with it."""
    if edit.adds_a_step:
        place = max(0, min(len(case.steps), index + (edit.where == "after")))
        step, comments = _new_step(edit)
        return edits.with_step_at(case, place, _kept_secret(step, case)), place, comments
    if seen is None:
        raise Refused("There is no such step.")
    if edit.action == "delete":
        return edits.without_step(case, index), index, ()
    mine, comments = _revised(seen, edit)
    return (
        edits.with_step_followed(case, index, merged(seen, _kept_secret(mine, case), case.steps[index])),
        index,
        comments,
    )


def _kept_secret(step: Step, case: Case) -> Step:
    """A typed text that is a set secret is written as that."""
    name = variable_with(step.value, case.steps)
    return edits.entering_secret(step, name) if name and VERBS[step.verb].allows_secret else step


def _revised(step: Step, edit: Edit) -> tuple[Step, Comments]:
    match edit.action:
        case "value" if edit.enters == "secret":
            return edits.entering_secret(step, edit.text.strip()), ()
        case "value":
            step = edits.entering(step, edit.text)
            return edits.made_unique(step, edit.enters == "unique") if edit.enters else step, ()
        case "unique":
            return edits.made_unique(step, True), ()
        case "target":
            if step.target is None:
                raise Refused("This step has no target.")
            target, comments = typed_target(edit.text)
            return replace(step, target=target), comments
        case "step":
            return typed_step(edit.text)
    new, comments = _new_step(edit)
    return replace(new, at=step.at), comments  # it stands for that moment of the video


def _new_step(edit: Edit) -> tuple[Step, Comments]:
    if edit.action == "expect":
        if not (text := " ".join(edit.text.split())):
            raise Refused("Pick a text in the frame, or type one.")
        target = Target(contains=text) if edit.is_part else Target(text=text)
        return Step("expect", target, bug=edit.bug.strip() or None), ()
    step, comments = typed_step(edit.text)
    if edit.value is not None:
        step = edits.entering_secret(step, edit.value) if step.secret else edits.entering(step, edit.value)
    return step, comments


def _tell_more(saved: Saved, old: Case, new: Case, comments: Comments) -> None:
    """What the edit did beyond its own step, or left undone."""
    assert saved.chosen is not None
    if comments:
        saved.said += f" Kept as a comment in the sidecar: {'; '.join(comments)}"
    if len(old.steps) != len(new.steps):
        return
    for index, (before, after) in enumerate(zip(old.steps, new.steps, strict=True)):
        if index != saved.chosen and before != after:
            saved.followed += [("removed", f"{index + 1}. {describe(before)}")]
            saved.followed += [("added", f"{index + 1}. {describe(after)}")]
    text, secret = old.steps[saved.chosen].value, new.steps[saved.chosen].secret
    if text and secret:
        is_set = secret in known_secrets(new.steps)
        advice = f"Set {secret} in the environment, and start the review app again."
        saved.said += f" The step enters the secret {secret}." if is_set else f" {advice}"
        if any(text in line for line in _lines(new)):
            saved.said += " The sidecar still holds that text elsewhere."


def _lines(case: Case) -> list[str]:
    return to_yaml(case_data(case)).split("\n")
