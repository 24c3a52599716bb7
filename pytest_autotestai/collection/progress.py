"""Shows how far the work on a video has come."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import pytest


@contextmanager
def progress_line(config: pytest.Config, activity: str) -> Iterator[Callable[[float], None]]:
    """On a terminal, a percentage that counts up. In a log, one line; with -q, none."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    capture = config.pluginmanager.get_plugin("capturemanager")
    shown_percent = -1

    def write(text: str) -> None:
        if reporter is None or (config.option.verbose < 0 and not reporter.hasmarkup):
            return
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            reporter.write(text, flush=True)

    def advance(done: float) -> None:
        nonlocal shown_percent
        if reporter is not None and reporter.hasmarkup and int(done * 100) > shown_percent:
            shown_percent = int(done * 100)
            write(f"\r{line} {shown_percent:3}%")

    line = f"autotestai: {activity}"
    # pytest's own "collecting ..." has no line break after it.
    is_mid_line = reporter is not None and (reporter.hasmarkup or config.option.verbose > 0)
    write("\r" + line if is_mid_line else line)
    try:
        yield advance
    finally:
        write("\n")
