"""What a reviewer can do to a case. A step that is edited is theirs, and no guess any more."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Literal

from pytest_autotestai.cases.describe import describe_fully
from pytest_autotestai.cases.following import with_values_keeping_guesses
from pytest_autotestai.cases.format.step_parsing import VARIABLE_NAME
from pytest_autotestai.cases.model import Case, Status, Step
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import Refused

DiffKind = Literal["same", "removed", "added"]


def with_status(case: Case, status: Status) -> Case:
    if status == "approved" and (why_not := case.why_not_approvable):
        raise Refused(f"`{case.id}` can't be approved. {why_not}")
    return replace(case, status=status)


def with_title(case: Case, title: str) -> Case:
    if not title.strip():
        raise Refused("Give the case a title.")
    return replace(case, title=" ".join(title.split()))


def with_value(case: Case, index: int, value: str) -> Case:
    return with_step_followed(case, index, entering(case.steps[index], value))


def entering(step: Step, value: str) -> Step:
    """In place of its value or its secret."""
    if VERBS[step.verb].value == "never":
        raise Refused("This step has no value that could be edited.")
    return replace(step, value=value, secret=None)


def entering_secret(step: Step, name: str) -> Step:
    if not VERBS[step.verb].allows_secret:
        raise Refused("Only a step that types can enter a secret.")
    if not re.fullmatch(VARIABLE_NAME, name, re.ASCII):  # not quoted, since it may be the password
        raise Refused("Give the name of an environment variable, such as ADMIN_PASSWORD, and not its value.")
    return replace(step, value=None, secret=name, unique=None, fake=None, env=None)


def made_unique(step: Step, is_unique: bool) -> Step:
    if is_unique and not can_be_unique(step):
        raise Refused("Only a text that is typed as it is written can be made unique.")
    return replace(step, unique=is_unique or None)


def can_be_unique(step: Step) -> bool:
    has_other_source = step.secret or step.example or step.fake or step.env
    return VERBS[step.verb].allows_secret and bool(step.value) and not has_other_source


def with_step_followed(case: Case, index: int, step: Step) -> Case:
    """If its value is another, later steps that quote the old one follow."""
    old = case.steps[index]
    if old.value is not None and step.value is not None and step.value != old.value:
        case = replace(case, steps=tuple(with_values_keeping_guesses(case.steps, {index: step.value})))
    if old.value and step.secret:  # a draft's title quotes what is typed
        case = replace(case, title=case.title.replace(f"“{old.value}”", "a secret"))
    return with_step(case, index, step)


def with_step(case: Case, index: int, step: Step) -> Case:
    old, steps = case.steps[index], (*case.steps[:index], replace(step, guess=None), *case.steps[index + 1 :])
    case = case if step.target == old.target else case.with_clues(old, None)
    return _settled(replace(case, steps=steps), old)


def without_step(case: Case, index: int) -> Case:
    old, steps = case.steps[index], (*case.steps[:index], *case.steps[index + 1 :])
    return _settled(replace(case.with_clues(old, None), steps=steps), old)


def with_step_at(case: Case, index: int, step: Step) -> Case:
    return replace(case, steps=(*case.steps[:index], step, *case.steps[index:]))


def require_still_approvable(before: Case, after: Case) -> None:
    """An approved case that was broken already may be mended bit by bit."""
    is_worse = not (before.why_not_approvable and after.steps)
    if before.status == after.status == "approved" and is_worse and after.why_not_approvable:
        raise Refused(
            "An approved case must keep an expectation, or it would pass whatever the app did. "
            "Add another one first, or make it a draft again."
        )


def step_changes(old: Case, new: Case) -> Iterator[tuple[DiffKind, str]]:
    """Step by step, without the times, which differ in any two recordings."""

    def lines(case: Case) -> list[str]:
        return [*(f"example {example.name}" for example in case.examples), *map(describe_fully, case.steps)]

    return line_changes(lines(old), lines(new))


def line_changes(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[DiffKind, str]]:
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            yield from (("removed", line) for line in before[old_from:old_to])
        yield from (("same" if kind == "equal" else "added", line) for line in after[new_from:new_to])


def _settled(case: Case, step: Step) -> Case:
    """Without the doubts about a step that the reviewer has dealt with."""
    return replace(
        case, review=tuple(reason for reason in case.review if step.at is None or reason.at != step.at)
    )
