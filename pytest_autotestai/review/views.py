"""A case as its page shows it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace

from pytest_autotestai.cases.describe import describe, describe_target, notes_on
from pytest_autotestai.cases.format.rendering import step_data, target_data, to_yaml
from pytest_autotestai.cases.format.step_parsing import parse_step
from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import BrokenSidecar
from pytest_autotestai.runs.records import RunRecord, StepRun, step_keys

NEAREST_STEP_S = 0.06  # a doubt and its step have one time, rounded alike


@dataclass(frozen=True)
class StepView:
    step: Step
    key: str
    run: StepRun | None

    @property
    def subject(self) -> str:
        step = self.step
        subject = describe_target(step.target) if step.target else step.argument or "the base URL"
        return f"{subject} to {describe_target(step.to)}" if step.to else subject

    @property
    def notes(self) -> list[str]:
        return notes_on(self.step)

    @property
    def editable(self) -> dict[str, str | None]:
        """The texts that the page's dialogs begin with."""
        step = self.step
        has_value = step.secret is None and (step.value is not None or VERBS[step.verb].value == "required")
        target = (step.target.locator or to_yaml(target_data(step.target))) if step.target else None
        whole = to_yaml(step_data(replace(step, guess=None)))
        return {"value": (step.value or "") if has_value else None, "target": target, "step": whole}


@dataclass
class Doubt:
    index: int | None  # of its step
    at: float | None
    reasons: list[str] = field(default_factory=list)
    rivals: list[tuple[str, str, str]] = field(default_factory=list)  # the label, the action and its text


def step_views(case: Case, run: RunRecord | None) -> list[StepView]:
    keyed = zip(case.steps, step_keys(case.steps), strict=True)
    return [StepView(step, key, run.steps.get(key) if run else None) for step, key in keyed]


def doubts_of(case: Case, run: RunRecord | None) -> list[Doubt]:
    doubts: dict[float | None, Doubt] = {}
    for reason in case.review:
        doubt = doubts.setdefault(reason.at, Doubt(_index_at(case, reason.at), reason.at))
        doubt.reasons.append(reason.why)
    for text in run.rivals if run else ():
        with suppress(BrokenSidecar):
            rival = parse_step(text)
            if rival.at in doubts and (index := doubts[rival.at].index) is not None:
                doubts[rival.at].rivals.append(_as_choice(rival, case.steps[index], text))
    return list(doubts.values())


def _as_choice(rival: Step, step: Step, text: str) -> tuple[str, str, str]:
    if rival.target == step.target and rival.value is not None:
        return rival.value, "value", rival.value
    return describe(rival), "step", text


def _index_at(case: Case, at: float | None) -> int | None:
    """Of steps with one time, such as a hover and its click, the last."""
    timed = ((index, step.at) for index, step in enumerate(case.steps) if step.at is not None)
    return max(
        (index for index, its in timed if at is not None and abs(its - at) < NEAREST_STEP_S), default=None
    )
