"""What a reviewer can do to a case. A step that is edited is theirs, and no guess any more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Literal

from pytest_autotestai.cases.describe import describe_fully
from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.model import Case, Status, Step, Target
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
    """Later steps that quote the old value follow."""
    step = case.steps[index]
    if step.secret is not None or VERBS[step.verb].value == "never":
        raise Refused("This step has no value that could be edited.")
    steps = [
        new.as_guess() if old.is_guess else new
        for old, new in zip(case.steps, with_values(case.steps, {index: value}), strict=True)
    ]
    return with_step(replace(case, steps=tuple(steps)), index, replace(step, value=value))


def with_target(case: Case, index: int, target: Target) -> Case:
    step = case.steps[index]
    if step.target is None:
        raise Refused("This step has no target.")
    return with_step(case, index, replace(step, target=target))


def with_step(case: Case, index: int, step: Step) -> Case:
    old, steps = case.steps[index], (*case.steps[:index], replace(step, guess=None), *case.steps[index + 1 :])
    case = case if step.target == old.target else case.with_clues(old, None)
    return _settled(replace(case, steps=steps), old)


def without_step(case: Case, index: int) -> Case:
    old, steps = case.steps[index], (*case.steps[:index], *case.steps[index + 1 :])
    return _settled(replace(case.with_clues(old, None), steps=steps), old)


def with_step_after(case: Case, index: int, step: Step) -> Case:
    return replace(case, steps=(*case.steps[: index + 1], step, *case.steps[index + 1 :]))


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
