"""Lets a shard of pytest-split pass that is empty only because the others have all the cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pytest

from pytest_autotestai.reporting.summary import ENTRY

_FROM_WORKER = "autotestai_cases_are_elsewhere"


class Shard:
    def __init__(self) -> None:
        self._cases_are_elsewhere = self._is_spare = False

    def pytest_deselected(self, items: Sequence[pytest.Item]) -> None:
        """The split comes last, so a `-k` that matches nothing is still an error."""
        self._cases_are_elsewhere = any(ENTRY in item.stash for item in items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Under xdist only the workers collect."""
        self._cases_are_elsewhere |= getattr(node, "workeroutput", {}).get(_FROM_WORKER, False)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput[_FROM_WORKER] = self._cases_are_elsewhere
        elif session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self._cases_are_elsewhere:
            session.exitstatus, self._is_spare = pytest.ExitCode.OK, True

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._is_spare:
            terminalreporter.line("autotestai: this shard is empty, since the other shards have every case.")
