"""A case as its page shows it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pytest_autotestai.cases.describe import describe, describe_target, notes_on
from pytest_autotestai.cases.edits import can_be_unique
from pytest_autotestai.cases.format.rendering import step_data, target_data, to_yaml
from pytest_autotestai.cases.format.step_parsing import parse_step
from pytest_autotestai.cases.model import SIGNED_OUT, Case, Step
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import BrokenSidecar
from pytest_autotestai.rehearsal.script import STOPPED_HERE
from pytest_autotestai.runs.album import Shot, earlier_shots
from pytest_autotestai.runs.log import is_shown_before
from pytest_autotestai.runs.records import RunRecord, StepRun, step_keys
from pytest_autotestai.workspace.project import Listed

NEAREST_STEP_S = 0.06  # a doubt and its step have one time, rounded alike


@dataclass(frozen=True)
class StepView:
    step: Step
    key: str
    run: StepRun | None
    earlier: Shot | None

    @property
    def shot(self) -> Shot | None:
        """An earlier run's picture never stands in for that of a failure."""
        if self.run and self.run.picture:
            return Shot(self.run.picture, self.run.box)
        return None if self.run and self.run.state in ("failed", "running") else self.earlier

    @property
    def shows(self) -> str:
        """Whether its picture is from before or after it."""
        has_failed = self.run is not None and self.run.state == "failed"
        return "before" if has_failed or is_shown_before(self.step) else "after"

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
        has_value = step.value is not None or VERBS[step.verb].value == "required"
        enters = "secret" if step.secret else "unique" if step.unique else "text"
        target = (step.target.locator or to_yaml(target_data(step.target))) if step.target else None
        whole = to_yaml(step_data(replace(step, guess=None)))
        return {
            "value": (step.secret or step.value or "") if has_value else None,
            "enters": enters if VERBS[step.verb].allows_secret else None,
            "target": target,
            "step": whole,
        }


@dataclass
class Doubt:
    index: int | None  # of its step
    at: float | None
    reasons: list[str] = field(default_factory=list)
    rivals: list[tuple[str, str, str]] = field(default_factory=list)  # the label, the action and its text


def step_views(case: Case, run: RunRecord | None) -> list[StepView]:
    keyed = zip(case.steps, step_keys(case.steps), strict=True)
    ran, earlier = (run.steps, earlier_shots(run.folder)) if run else ({}, {})
    return [StepView(step, key, ran.get(key), earlier.get(key)) for step, key in keyed]


def stopped_step(case: Case, run: RunRecord) -> int | None:
    """The one at which the run stopped or failed, as well as can be told after edits."""
    keys = step_keys(case.steps)
    if failed := next((key for key in run.order if run.steps[key].state in ("failed", "running")), None):
        return keys.index(failed) if failed in keys else min(run.order.index(failed), len(keys) - 1)
    stops = [reason.at for reason in case.review if reason.why.startswith(STOPPED_HERE)]
    return _index_at(case, stops[0]) if stops else None


def place_of_the_stop(case: Case, run: RunRecord) -> tuple[int, str]:
    """The step that the picture of a stop is before, or after. A rehearsal may stop at a step's result."""
    stopped, views = stopped_step(case, run), step_views(case, run)
    done = [view.run is not None and view.run.state == "done" for view in views]
    if stopped is not None and stopped >= 0:
        index = stopped + done[stopped]
    else:
        undone = (at for at, view in enumerate(views) if view.step.is_guess and not done[at])
        index = next(undone, max((at + 1 for at, is_done in enumerate(done) if is_done), default=0))
    return (index, "before") if index < len(views) else (max(0, len(views) - 1), "after")


def colliding_steps(case: Case, run: RunRecord) -> list[int]:
    """Those whose value the app may hold already. Where the run can't tell which, all that were typed."""
    views = step_views(case, run)
    typed = [at for at, view in enumerate(views) if can_be_unique(view.step) and not view.step.unique]
    if run.collides:
        return [at for at in typed if views[at].key == run.collides]
    if run.verdict != "result already present":
        return []
    done = [at for at in typed if (ran := views[at].run) and ran.state == "done"]
    return [at for at in done if str(case.steps[at].value) in _said_by_the_app(run)] or done


def _said_by_the_app(run: RunRecord) -> str:
    """Without the failed step's own words, which may quote any value, and the paths."""
    return "\n".join(line for line in run.message.split("\n") if line.lstrip().startswith("Why:"))


def recorded_values(case: Case, run: RunRecord) -> dict[str, str]:
    """By what the run entered in their place."""
    others = (view for view in step_views(case, run) if view.step.unique or view.step.fake or view.step.env)
    return {
        view.run.value: view.step.value for view in others if view.run and view.run.value and view.step.value
    }


def sign_ins_for(listed: Listed, everything: Sequence[Listed]) -> dict[str, str]:
    """What its `signed_in` could be, each with a label. Cases that type a secret come first."""
    folder, choices = listed.sidecar.path.parent, {"": "Not set", SIGNED_OUT: "No, whatever the folder says"}
    usable = (
        each for each in everything if each.status in ("draft", "approved") and each.name != listed.name
    )
    for each in sorted(usable, key=lambda each: (not any(s.secret for s in each.case.steps), each.name)):
        reference = f"{Path(os.path.relpath(each.sidecar.path, folder)).as_posix()}::{each.case.id}"
        choices[reference] = f"{each.case.title} ({reference})"
    choices |= {path.name: f"The stored sign-in {path.name}" for path in sorted(folder.glob("*.json"))}
    if (current := listed.case.signed_in) is not None:
        choices.setdefault(current, current)
    return choices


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
