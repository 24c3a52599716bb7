"""Replays cases step by step. A failure is diagnosed and, on request, a repair is tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.references import Leg
from pytest_autotestai.diagnosis.proposals import Proposal, as_yaml
from pytest_autotestai.diagnosis.verdicts import Diagnosis, diagnose
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.errors import CaseNotRunnable, KnownBug, StepFailed
from pytest_autotestai.forbidden import FormRules
from pytest_autotestai.replay.player import FailedStep, Player
from pytest_autotestai.replay.values import values_for
from pytest_autotestai.replay.verbs import opening
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.pictures import photograph
from pytest_autotestai.runs.records import step_keys

MOST_LINES = 5  # of the console, and of failed requests
LONGEST_LINE = 300


@dataclass
class Playing:
    player: Player
    watcher: Watcher
    log: RunLog
    root: Path
    shown: Callable[[Path], str]
    video_picture: Callable[[Leg, int], Path | None]
    repairs: bool = False
    rules: FormRules | None = None
    tried: list[Proposal] = field(default_factory=list)
    proved: list[Proposal] = field(default_factory=list)  # those tried, once the case has passed with them
    questions: list[Proposal] = field(default_factory=list)
    first_failure: str | None = None
    is_unchecked: bool = False  # no expectation has held since the last repair
    changes: dict[str, str] = field(default_factory=dict)  # this run's values, by the recorded ones
    _done: list[Step] = field(default_factory=list)

    def play(self, leg: Leg, *, is_own: bool) -> None:
        """`is_own` is for the case under test, as against one that it builds on."""
        written = leg.case.steps
        try:
            values = values_for(leg.case, leg.example)
        except LookupError as error:
            raise CaseNotRunnable(str(error)) from None
        steps, keys = with_values(written, values, self.changes), step_keys(written)
        self.player.hands.folder = leg.sidecar.path.parent
        recorded = {new: old for old, new in self.changes.items() if new}
        for step in [] if leg.case.after else opening(steps):
            self.log.key = f"{leg} opening"
            self._perform(_Place(leg, None, is_own), step, recorded)
        for index, step in enumerate(steps):
            self.log.key = keys[index] if is_own else f"{leg} {keys[index]}"
            if self.rules:
                self.rules.index = index if is_own else None
            self._perform(_Place(leg, index, is_own), step, recorded)
        self.log.key = None

    def app_errors(self, steps: Sequence[Step]) -> list[str]:
        errors = self.watcher.app_errors(steps, self.player.hands.base_url)
        return [self._one_line(error) for error in errors[:MOST_LINES]]

    def _one_line(self, text: str) -> str:
        return " ".join(self.player.without_secrets(text).split())[:LONGEST_LINE]

    def _perform(self, place: _Place, step: Step, recorded: dict[str, str]) -> None:
        try:
            self.player.perform(step)
        except FailedStep as failure:
            diagnosis = diagnose(
                self.player, self.watcher, failure, place.leg.case.clues_for(step), self._done
            )
            lost_session = diagnosis.verdict == "signed out" and place.leg.case.signed_in
            if (
                step.bug
                and diagnosis.verdict != "app unreachable"
                and not lost_session
                and not self.first_failure
            ):
                self.log.failure_picture(self.player.page)
                raise KnownBug(f"Known bug: {step.bug}. {place} failed: {failure}") from None
            if self.first_failure is None:
                self.log.record.verdict = diagnosis.verdict
                self.first_failure = "\n".join(self._analysis(place, failure, diagnosis))
            if not (self.repairs and self._repair(place, failure, diagnosis, recorded)):
                raise StepFailed(self.first_failure) from None
        else:
            self.is_unchecked &= not step.checks_a_result
            if step.bug and not self.first_failure:
                raise StepFailed(
                    f"THE BUG IS MENDED: {step.bug}. {place} now passes. "
                    "Delete its `bug` line, and the case guards against the bug's return."
                )
        self._done.append(step)

    def _repair(
        self, place: _Place, failure: FailedStep, diagnosis: Diagnosis, recorded: dict[str, str]
    ) -> bool:
        from pytest_autotestai.diagnosis.repairing import in_base64, question_about, repair_for

        if place.index is None:
            return False
        leg, path, written = place.leg, place.leg.sidecar.path, place.leg.case.steps[place.index]
        name = path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)
        repair = repair_for(self.player, diagnosis, failure.step, written, recorded)
        picture = photograph(self.player.page, self.log.record.folder / "repair.jpg", self.log.secrets)
        proposal = Proposal(
            name, leg.case.id, place.index, as_yaml(written), "", "", picture=in_base64(picture)
        )
        if repair is None:
            if reworded := question_about(failure, diagnosis, written):
                why = "The app now says something else. Is that meant?"
                self.questions.append(replace(proposal, new=as_yaml(reworded), why=why, is_question=True))
            return False
        proposal = replace(proposal, new=as_yaml(repair.written), why=repair.why, box=repair.box)
        self.tried.append(replace(proposal, clues=asdict(repair.clues)))
        self.log.key = f"{self.log.key}, repaired"  # the step as it is written has failed
        try:
            self.player.perform(repair.performed)
        except FailedStep:
            return False
        self.is_unchecked = not repair.performed.checks_a_result
        return True

    def _analysis(self, place: _Place, failure: FailedStep, diagnosis: Diagnosis) -> Iterator[str]:
        """The verdict comes first, since a short summary has room for little else."""
        yield f"{diagnosis.verdict.capitalize()}. {place} failed: {failure}"
        yield f"  Why:       {diagnosis.because}"
        if place.index is not None and (line := place.leg.sidecar.line_of(place.leg.case.id, place.index)):
            yield f"  Written:   {place.leg.sidecar.name}:{line}"
        for message in diagnosis.console[:MOST_LINES]:
            yield f"  Console:   {self._one_line(message)}"
        yield from (f"  Request:   {request.line}" for request in diagnosis.requests[:MOST_LINES])
        if picture := self.log.failure_picture(self.player.page):
            yield f"  The app:   {self.shown(picture)}"
        if place.index is not None and (picture := self.video_picture(place.leg, place.index)):
            yield f"  The video: {self.shown(picture)}"
        if diagnosis.candidate and diagnosis.verdict.startswith("target") and not self.repairs:
            yield "  To have a repair proposed, run with --autotestai-repair."


@dataclass(frozen=True)
class _Place:
    leg: Leg
    index: int | None  # None for the `goto` that a case leaves out
    is_own: bool

    def __str__(self) -> str:
        if self.index is None:
            return "Opening the base URL"
        at = self.leg.case.steps[self.index].at
        whose = "" if self.is_own else f" of {self.leg}"
        return f"Step {self.index + 1}{whose}" + ("" if at is None else f" (at {at:g} s in the video)")
