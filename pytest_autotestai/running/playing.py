"""Replays cases step by step. A failure is diagnosed and, on request, a repair is tried."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.references import Leg
from pytest_autotestai.diagnosis.evidence import Done, Evidence, troubles_among
from pytest_autotestai.diagnosis.learning import memory_of
from pytest_autotestai.diagnosis.lookout import Lookout
from pytest_autotestai.diagnosis.memory import Marker, Memory
from pytest_autotestai.diagnosis.proposals import Proposal, as_yaml
from pytest_autotestai.diagnosis.verdicts import Diagnosis, diagnose
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.errors import CaseNotRunnable, KnownBug, StepFailed
from pytest_autotestai.forbidden import FormRules
from pytest_autotestai.replay.player import FailedStep, Player
from pytest_autotestai.replay.values import values_for
from pytest_autotestai.replay.verbs import opening
from pytest_autotestai.replay.watchdog import LOOK_S
from pytest_autotestai.running.analysis import MOST_LINES, Place, analysis, one_line
from pytest_autotestai.running.remembering import Keeper
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.pictures import photograph
from pytest_autotestai.runs.records import step_keys


@dataclass
class Playing:
    player: Player
    watcher: Watcher
    log: RunLog
    keeper: Keeper
    shown: Callable[[Path], str]
    video_picture: Callable[[Leg, int], Path | None]
    repairs: bool = False
    rules: FormRules | None = None
    tried: list[Proposal] = field(default_factory=list)
    proved: list[Proposal] = field(default_factory=list)  # those tried, once the case has passed with them
    questions: list[Proposal] = field(default_factory=list)
    changes: dict[str, str] = field(default_factory=dict)  # this run's values, by the recorded ones
    _first_failure: str | None = None
    _is_unchecked: bool = False  # no expectation has held since the last repair
    _repaired_in: int = 0  # the watcher's turn, at the first repair
    _done: list[Done] = field(default_factory=list)
    _memory: Memory | None = None  # of the case that is being played

    def __post_init__(self) -> None:
        self._marker = Marker(self._as_recorded)
        self._lookout = Lookout(self.player, self.watcher)
        self.player.witnesses = [*self.player.witnesses, self._lookout]

    def play(self, leg: Leg, *, is_own: bool) -> None:
        """`is_own` is for the case under test, as against one that it builds on."""
        written = leg.case.steps
        try:
            values = values_for(leg.case, leg.example)
        except LookupError as error:
            raise CaseNotRunnable(str(error)) from None
        steps, keys = with_values(written, values, self.changes), step_keys(written)
        self.player.hands.folder = leg.sidecar.path.parent
        self._done = [replace(each, key=None) for each in self._done]
        self._memory = self.keeper.recall(leg)
        # A filmed step keeps its key when it is given another target, of which nothing is known.
        names = [f"{key}: {describe(step)}" for key, step in zip(keys, written, strict=True)]
        for step in [] if leg.case.after else opening(steps):
            self.log.key = f"{leg} opening"
            self._perform(Place(leg, None, is_own), [step, *steps])
        for index, (key, name) in enumerate(zip(keys, names, strict=True)):
            self.log.key = key if is_own else f"{leg} {key}"
            if self.rules:
                self.rules.index = index if is_own else None
            self._perform(Place(leg, index, is_own, name), steps[index:])
        self.log.key = None
        if not self.tried:
            self.keeper.drop_proposals(leg)
            memory = memory_of(self._done, self.player, self.watcher, self._lookout, self._marker)
            if memory != self._memory:
                self.keeper.keep(leg, memory)

    def settle_repairs(self) -> str:
        """Call if the case has come to its end with repairs. Gives its message."""
        if self._is_unchecked:
            return self._withdrawn("No expectation comes after it, so nothing shows that it is right.")
        sent, steps = self.watcher.sent_since(self._repaired_in), [each.step for each in self._done]
        troubles = troubles_among(sent, steps, self.player.hands.base_url, self._memory, self._marker)
        writes = [each for each in troubles if each.is_write]
        if crash := next((each for each in writes if each.has_crashed), None):  # whatever the page said
            return self._withdrawn(f"With it, the app crashed on a write: {crash.line}")
        # The case may be about that refusal.
        but = f" But the app refused {writes[0].name} with status {writes[0].status}." if writes else ""
        self.proved = [replace(each, why=each.why + self.player.without_secrets(but)) for each in self.tried]
        return f"{self._first_failure}\n  With the repair that is proposed, the rest of the case passes.{but}"

    def _withdrawn(self, why: str) -> str:
        tried = " and ".join(describe(each.steps[1]) for each in self.tried)
        return f"{self._first_failure}\nA repair was tried, and is not proposed: {tried}. {why}"

    def app_errors(self, steps: Sequence[Step]) -> list[str]:
        errors = self.watcher.app_errors(steps, self.player.hands.base_url)
        return [one_line(error, self.player.without_secrets) for error in errors[:MOST_LINES]]

    @property
    def _recorded(self) -> dict[str, str]:
        return {new: old for old, new in self.changes.items() if new}

    def _as_recorded(self, text: str) -> str:
        for new, old in self._recorded.items():
            text = text.replace(new, old)
        return self.player.without_secrets(text)

    def _perform(self, place: Place, ahead: Sequence[Step], *, is_repair: bool = False) -> None:
        """Performs the first of the steps that lie ahead."""
        step, repaired = ahead[0], None
        with self.player.watchdog.while_responsive():
            try:
                with self._lookout.watching():
                    self.player.perform(step)
            except FailedStep as failure:
                evidence = self._evidence(place, failure, ahead)
                repaired = self._explain(place, evidence, may_repair=self.repairs and not is_repair)
        if repaired:
            self.log.key = f"{self.log.key}, repaired"  # the step as it is written has failed
            self._is_unchecked, self._repaired_in = True, self._repaired_in or self.watcher.turn
            self._perform(place, [repaired, *ahead[1:]], is_repair=True)
            return
        self._is_unchecked &= not step.checks_a_result
        if step.bug and not self._first_failure:
            raise StepFailed(
                f"THE BUG IS FIXED: {step.bug}. {place} now passes. "
                "Delete its `bug` line, and the case guards against the bug's return."
            )
        self._done.append(Done(step, place.name, self.watcher.turn, place.key))

    def _evidence(self, place: Place, failure: FailedStep, ahead: Sequence[Step]) -> Evidence:
        return Evidence(
            failure=failure,
            key=place.key,
            done=self._done,
            ahead=ahead,
            written_clues=place.leg.case.clues_for(failure.step),
            memory=self._memory,
            marker=self._marker,
            watcher=self.watcher,
            lookout=self._lookout,
            base_url=self.player.hands.base_url,
            timeout_s=self.player.hands.timeout_ms / 1000,
        )

    def _explain(self, place: Place, evidence: Evidence, *, may_repair: bool) -> Step:
        """Raises, unless there is a step to try in place of the one that failed."""
        step, watchdog = evidence.step, self.player.watchdog
        with watchdog.within(LOOK_S):
            diagnosis = diagnose(self.player.page, evidence)
        lost_session = diagnosis.verdict == "signed out" and place.leg.case.signed_in
        if step.bug and not (diagnosis.is_outage or lost_session or self._first_failure):
            self._failure_picture()
            raise KnownBug(f"Known bug: {step.bug}. {place} failed: {evidence.failure}") from None
        told = self._analysis(place, evidence, diagnosis)
        repaired = None
        with suppress(Error), watchdog.within(2 * LOOK_S):  # the page may change, or close, meanwhile
            repaired = self._repair(place, evidence, diagnosis) if may_repair else None
        if self._first_failure is None:
            self.log.record.verdict, self._first_failure = diagnosis.verdict, told
        elif repaired is None:
            self._first_failure = self._withdrawn(f"With it:\n{told}")
        if repaired is None:
            raise StepFailed(self._first_failure) from None
        return repaired

    def _repair(self, place: Place, evidence: Evidence, diagnosis: Diagnosis) -> Step | None:
        from pytest_autotestai.diagnosis.repairing import in_base64, question_about, repair_for

        if place.index is None:
            return None
        leg, written = place.leg, place.leg.case.steps[place.index]
        repair = repair_for(self.player, diagnosis, evidence.step, written, self._recorded)
        new = repair.written if repair else question_about(self.player.page, evidence, diagnosis, written)
        if new is None:
            return None
        proposal = Proposal(
            self.keeper.sidecar_of(leg),
            leg.case.id,
            place.index,
            as_yaml(written),
            as_yaml(new),
            why="The app now says something else, and the case stopped here. Is that meant?",
            picture=in_base64(
                photograph(self.player.page, self.log.record.folder / "repair.jpg", self.log.secrets)
            ),
            made=time.time(),
        )
        if repair is None:
            self.questions.append(replace(proposal, is_question=True))
            return None
        self.tried.append(replace(proposal, why=repair.why, box=repair.box, clues=asdict(repair.clues)))
        return repair.performed

    def _failure_picture(self) -> Path | None:
        """Also marks the step as failed. A later failure leaves the first one's picture as it is."""
        with self.player.watchdog.within(LOOK_S):
            if self._first_failure is None:
                return self.log.failure_picture(self.player.page)
            record = self.log.record
            picture = photograph(
                self.player.page, record.folder / f"app-{len(self.tried)}.jpg", self.log.secrets
            )
        if step := record.steps.get(self.log.key or ""):
            step.state, step.box, step.picture = "failed", None, picture.name if picture else None
        return picture

    def _analysis(self, place: Place, evidence: Evidence, diagnosis: Diagnosis) -> str:
        pictures = {
            "The app": self._failure_picture(),
            "The video": None
            if place.index is None or self.tried
            else self.video_picture(place.leg, place.index),
        }
        shown = {name: self.shown(picture) for name, picture in pictures.items() if picture}
        text = analysis(place, evidence, diagnosis, shown, self.player.without_secrets)
        hint = "\n  To have a repair proposed, run with --autotestai-repair."
        return text + hint if diagnosis.candidate and not self.repairs else text
