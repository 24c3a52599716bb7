"""Closes a page that hangs. Many of Playwright's calls have no timeout, and nothing else ends them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Literal

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.meanwhile import every
from pytest_autotestai.replay.verbs import Hands

PULSE_S = 1.0  # most steps are over sooner, and cost no call
GRACE_S = 2.0  # lets Playwright's own timeout come first, which says more
LOOK_S = 6.0  # for a look at the page after a failure, on a busy machine too

# frozen: the page answered no call; overdue: it did, but a call did not end
Cause = Literal["frozen", "overdue"]


class Watchdog:
    """Acts only inside its blocks. One that is not armed never does."""

    def __init__(self, hands: Hands, *, is_armed: bool = True) -> None:
        self._hands, self._is_armed = hands, is_armed
        self._pulse: object | None = None  # stands for the block that is being watched
        self.closed_as: Cause | None = None

    @contextmanager
    def while_responsive(self) -> Iterator[None]:
        """The block may take any time, if the page is never silent for longer than a step may wait."""
        if self._pulse or not self._is_armed:
            yield
            return
        self._pulse = pulse = object()
        try:
            with every(PULSE_S, lambda: self._feel(pulse)):
                yield
        finally:
            self._pulse = None

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        with every(seconds, lambda: self._close("overdue")) if self._is_armed else nullcontext():
            yield

    def _feel(self, pulse: object) -> None:
        root = self._hands.page.locator(":root")
        try:
            root.wait_for(state="attached", timeout=self._hands.timeout_ms + 1000 * GRACE_S)
        except PlaywrightTimeout:
            if self._pulse is pulse:
                self._close("frozen")

    def _close(self, cause: Cause) -> None:
        self.closed_as = self.closed_as or cause
        for page in self._hands.page.context.pages:  # tabs may share the process that hangs
            page.close()
