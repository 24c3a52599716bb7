"""Runs a function while a call to Playwright waits. Playwright's own event handlers run in the same way."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from greenlet import greenlet
from playwright.sync_api import Error


def beside(function: Callable[[], object]) -> None:
    """Begins it with the next call to Playwright, which does not wait for it."""
    asyncio.get_running_loop().call_soon(lambda: greenlet(function).switch())


@contextmanager
def every(seconds: float, function: Callable[[], object]) -> Iterator[None]:
    """Calls it after each such pause. It may use Playwright, and one call may outlast the block."""
    loop, is_over = asyncio.get_running_loop(), False
    timers: list[asyncio.TimerHandle] = []

    def call() -> None:
        with suppress(Error):
            function()
        if not is_over:
            call_later()

    def call_later() -> None:
        timers.append(loop.call_later(seconds, lambda: greenlet(call).switch()))

    call_later()
    try:
        yield
    finally:
        is_over = True
        timers[-1].cancel()
