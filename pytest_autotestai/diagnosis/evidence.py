"""All that was observed up to a failed step. The verdict is made of this alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Clues, Step, Target
from pytest_autotestai.diagnosis.lookout import Alert, Lookout
from pytest_autotestai.diagnosis.memory import Marker, Memory, Sight
from pytest_autotestai.diagnosis.watching import Sent, Watcher
from pytest_autotestai.replay.player import FailedStep

MIN_ECHO_CHARS = 3
SIGN_IN_FIELDS = 2  # a name, and the password
WAITED_SHARE = 0.5  # of the step timeout; a younger request may only be slow


@dataclass(frozen=True)
class Done:
    """A step that went well."""

    step: Step
    name: str  # such as "step 5"
    turn: int  # the watcher's
    key: str | None  # None if it belongs to a case that came before


@dataclass(frozen=True)
class Evidence:
    failure: FailedStep
    key: str | None
    done: Sequence[Done]
    ahead: Sequence[Step]  # the failed step, and those after it
    written_clues: Clues | None
    memory: Memory | None
    marker: Marker
    watcher: Watcher
    lookout: Lookout
    base_url: str
    timeout_s: float

    @property
    def step(self) -> Step:
        return self.failure.step

    @property
    def is_lost(self) -> bool:
        """The step has no one element to act on. `expect_ready` only waits for that of the next action."""
        is_action = not self.step.is_expectation or self.step.verb == "expect_ready"
        return is_action and self.failure.finding.kind in ("missing", "ambiguous")

    @property
    def sight(self) -> Sight | None:
        return self.sight_at(self.key)

    def sight_at(self, key: str | None) -> Sight | None:
        return self.memory.sights.get(key) if self.memory and key else None

    @property
    def clues(self) -> Clues | None:
        return self.sight.clues if self.sight else self.written_clues

    @cached_property
    def actions(self) -> list[Done]:
        return [each for each in self.done if not each.step.is_expectation]

    @property
    def previous(self) -> Done | None:
        return self.actions[-1] if self.actions else None

    @property
    def since(self) -> int:
        """The turn from which on things are recent."""
        return self.previous.turn if self.previous else 0

    def name_of(self, turn: int) -> str:
        """The action that was under way then, or had just been done."""
        has_acted = self.failure.finding.kind not in ("missing", "ambiguous", "blocked")
        if turn == self.watcher.turn and has_acted and not self.step.is_expectation:
            return "this step"
        return next((each.name for each in reversed(self.actions) if each.turn <= turn), "the start")

    @cached_property
    def typed(self) -> list[Done]:
        entries = (each for each in self.done if each.step.verb in ("fill", "type"))
        return [each for each in entries if len(each.step.value or "") >= MIN_ECHO_CHARS]

    @property
    def echo(self) -> str | None:
        """A typed text by which the failed step names its element."""
        values = (each.step.value for each in self.typed)
        return next(
            (each for each in values if any(holds(text, each) for text in _texts(self.step.target))), None
        )

    @cached_property
    def troubles(self) -> list[Sent]:
        steps = [*(each.step for each in self.done), self.step]
        return troubles_among(self.watcher.sent_since(0), steps, self.base_url, self.memory, self.marker)

    @property
    def failed_writes(self) -> list[Sent]:
        """These matter however long ago they were."""
        return [each for each in self.troubles if each.is_write]

    @property
    def is_refused(self) -> bool:
        """The app has shown an error, has just refused a write, or has crashed on one at any time."""
        writes = (each.turn >= self.since or each.has_crashed for each in self.failed_writes)
        errors = (each for each in self.complaints if each.tone == "error")
        return any(writes) or not all(map(self._may_be_usual, errors))

    def _may_be_usual(self, error: Alert) -> bool:
        """A screen may have a red box of its own. With no pass on record, only going on past it tells."""
        has_gone_on = self.done and self.done[-1].step.checks_a_result
        return self.memory is None and bool(has_gone_on or error.turn < self.since)

    @property
    def is_signing_in(self) -> bool:
        """A password is about to be typed, so the app is right to ask for one."""
        actions = [each for each in self.ahead if not each.is_expectation]
        return any(each.secret for each in actions[:SIGN_IN_FIELDS])

    @property
    def waiting(self) -> list[Sent]:
        """The app's own recent requests that have long had no answer."""
        recent = (each for each in self.watcher.sent_since(self.since) if each.is_own(self.base_url))
        return [each for each in recent if each.unanswered_s > WAITED_SHARE * self.timeout_s]

    @property
    def overdue(self) -> list[Sent]:
        """Without those that are meant to stay open, as a long poll is."""
        return [each for each in self.waiting if self._should_be_answered(each)]

    def _should_be_answered(self, sent: Sent) -> bool:
        mark, memory = self.marker.of_text(sent.endpoint), self.memory or Memory()
        likes = (each for each in self.watcher.sent_since(0) if each.endpoint == sent.endpoint)
        earlier = [each for each in likes if each.turn < self.since and not each.ended]
        was_open = any(each.answered_in is None or each.answered_in >= self.since for each in earlier)
        is_data = not (sent.is_page or sent.is_write)
        if not sent.is_page and (was_open or mark in memory.left_open):
            return False
        return not is_data or bool(earlier) or mark in memory.answered

    @cached_property
    def alerts(self) -> list[Alert]:
        """Those since the previous action, and earlier ones that may be the cause. The gravest first."""
        alerts = {
            each.text: each for each in self.lookout.alerts if each.turn >= self.since or self._lingers(each)
        }
        return sorted(alerts.values(), key=lambda each: ("error", "alert", "notice").index(each.tone))

    @cached_property
    def complaints(self) -> list[Alert]:
        return list(filter(self._is_complaint, self.alerts))

    def _lingers(self, alert: Alert) -> bool:
        is_shown_error = alert.tone == "error" and alert.text in self.lookout.showing
        return is_shown_error or (self.memory is not None and self._is_complaint(alert))

    def _is_complaint(self, alert: Alert) -> bool:
        """Urgent, and the case neither expects it nor has passed with it."""
        targets = (each.step.target for each in self.done if each.step.verb == "expect" and each.step.target)
        is_expected = any(text and text in alert.text for text in map(own_text, targets))
        is_usual = self.memory is not None and self.marker.of_text(alert.text) in self.memory.alerts
        return alert.tone != "notice" and not (is_expected or is_usual)

    @property
    def unsent(self) -> tuple[Done, str] | None:
        """The first action that sent a write in a run that passed, which has not been sent since."""
        for action in self.actions:
            sent = {self.marker.endpoint_of(each) for each in self.watcher.sent_since(action.turn)}
            wrote = self.memory.writes.get(action.key or "", []) if self.memory else []
            if wrote and not sent.intersection(wrote):
                return action, wrote[0]
        return None

    @property
    def lines_before_previous(self) -> list[str] | None:
        return self.lookout.lines_before.get(self.since)

    @property
    def new_lines(self) -> list[str]:
        """Of the page's text since the previous action, but for its alerts."""
        if (before := self.lines_before_previous) is None:
            return []
        known = {*before, *(each.text for each in self.alerts)}
        return [line for line in self.lookout.lines or () if line not in known]


def troubles_among(
    sent: Sequence[Sent], steps: Sequence[Step], base_url: str, memory: Memory | None, marker: Marker
) -> list[Sent]:
    """The app's own requests that failed, unless a step expects that or the case has passed with it."""
    return [
        each
        for each in sent
        if each.has_failed and each.is_own(base_url) and not each.is_expected(steps, base_url)
        if not (memory and marker.of_failure(each) in memory.failing)
    ]


def holds(text: str, words: str | None) -> bool:
    return bool(words and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE))


def _texts(target: Target | None) -> Iterator[str]:
    if target:
        yield from filter(None, (own_text(target), target.has_text, target.near, target.locator))
        yield from _texts(target.within)
