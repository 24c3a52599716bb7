"""Performs steps, lets witnesses look on, and says why a step failed."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.sync_api import Error, Page
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay.actions import OPTIONAL_WAIT_MS
from pytest_autotestai.replay.findings import Finding, about_hang, what_was_there
from pytest_autotestai.replay.idleness import LONGEST_IDLE_WAIT_MS
from pytest_autotestai.replay.portable import Unmet
from pytest_autotestai.replay.secrets import redact, secrets_of
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.replay.verbs import Hands
from pytest_autotestai.replay.watchdog import LOOK_S, Watchdog

WAITS = 2  # a step may wait for its target, and then again for what it brings about
KEY_S = 0.1  # for each key that is typed, in a slow editor
WITNESS_S = 2 * LOOK_S  # a picture gives up by itself before that


class Witness:
    def before(self, page: Page, step: Step) -> None:
        """A Playwright error in here is the step's failure."""

    def after(self, page: Page, step: Step) -> None:
        """Only if the step went well."""


class FailedStep(StepFailed):
    def __init__(self, message: str, step: Step, finding: Finding) -> None:
        super().__init__(message)
        self.step, self.finding = step, finding


@dataclass
class Player:
    hands: Hands
    witnesses: Sequence[Witness] = ()
    secret_steps: list[Step] = field(default_factory=list)  # the page may show what they typed
    ends_hangs: bool = False  # by closing the page
    watchdog: Watchdog = field(init=False)

    def __post_init__(self) -> None:
        self.watchdog = Watchdog(self.hands, is_armed=self.ends_hangs)

    @property
    def page(self) -> Page:
        return self.hands.page

    @property
    def secrets(self) -> list[str]:
        return secrets_of(self.secret_steps)

    def perform(self, step: Step) -> None:
        """Raises FailedStep, saying what was sought and what was there."""
        self.secret_steps += [step] if step.secret else []
        with self.watchdog.while_responsive():
            finding = self._attempt(step)
        if finding is None:
            return
        # Raised out here, so that Playwright's error and its frames, which hold the typed text, are let go.
        similar = tuple(map(self.without_secrets, finding.similar))
        finding = Finding(finding.kind, self.without_secrets(finding.text), similar)
        raise FailedStep(f"{describe(step)}: {finding.text}", step, finding)

    def _attempt(self, step: Step) -> Finding | None:
        watchdog, timeout_s, began = self.watchdog, self.hands.timeout_ms / 1000, time.monotonic()
        try:
            if step.target and step.target.plain is not None and not step.target.plain.strip():
                raise Unmet("the step names no element")
            for witness in self.witnesses:
                with watchdog.within(timeout_s + WITNESS_S):
                    witness.before(self.page, step)
            idling_s = self.hands.waits_for_idle * LONGEST_IDLE_WAIT_MS / 1000
            with watchdog.within(WAITS * timeout_s * (step.times or 1) + _typing_s(step) + idling_s + LOOK_S):
                self._do(step)
        except (Unmet, Error, AssertionError) as error:
            if watchdog.closed_as:
                return about_hang(watchdog.closed_as)
            # A rehearsal hurries some steps, and the page still has the whole timeout to answer.
            with watchdog.within(LOOK_S + max(0, began + timeout_s - time.monotonic())):
                finding = what_was_there(self.page, step, self.hands.base_url, error)
            if watchdog.closed_as:
                return about_hang("frozen")
        else:
            for witness in self.witnesses:
                with watchdog.within(timeout_s + WITNESS_S):
                    witness.after(self.page, step)
            if not watchdog.closed_as:
                return None
        return about_hang(watchdog.closed_as) if watchdog.closed_as else finding

    def _do(self, step: Step) -> None:
        """Playwright gives up at once on two matches, though one may be of a view that is just going."""
        try:
            return self.hands.do(step)
        except Error as error:
            if "strict mode violation" not in error.message or step.target is None or step.times:
                raise
        with suppress(PlaywrightTimeout):
            second = locate_for(self.page, step).nth(1)
            second.wait_for(state="detached", timeout=min(OPTIONAL_WAIT_MS, self.hands.timeout_ms))
        return self.hands.do(step)

    def without_secrets(self, text: str) -> str:
        return redact(text, self.secret_steps)


def _typing_s(step: Step) -> float:
    return KEY_S * len(step.value or "") if step.verb == "type" else 0
