"""The end of pytest's output: what needs attention, the counts, and the next thing to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import pytest

from pytest_autotestai.reporting.outputs import Outputs
from pytest_autotestai.workspace.browser import STAND_IN
from pytest_autotestai.workspace.finder import Finder
from pytest_autotestai.workspace.paths import shown_path


@dataclass(frozen=True)
class Entry:
    """What is known of one item."""

    sidecar: str
    state: str  # a key of _COUNTED
    message: str = ""
    detail: str = ""  # for the report alone
    fixture_failed: bool = False


ENTRY: pytest.StashKey[Entry] = pytest.StashKey()
APP_ERRORS = "autotestai.app_errors"  # a property of a test that passed over some

_CRASHED = "The process that ran it crashed. See pytest's output."
_COUNTED = {
    "passed": ("approved case passed", "approved cases passed"),
    "failed": ("case failed", "cases failed"),
    "approved": ("approved case", "approved cases"),
    "ready": ("draft ready for review", "drafts ready for review"),
    "stopped": ("draft stopped", "drafts stopped"),
    "draft": ("draft", "drafts"),
    "known bug": ("known bug", "known bugs"),
    "skipped": ("skipped", "skipped"),
    "problem": ("file can't be used", "files can't be used"),
}
# The most pressing first.
_NEXT = {
    "problem": "fix or remove what is named above.",
    "failed": "see above why {sidecar} failed.",
    "stopped": "see above why the draft in {sidecar} stopped, fix it or the app, and run pytest again.",
    "ready": "read {sidecar}, or run `autotestai review`. If the draft is right, make it `approved`.",
    "draft": "start the app, and run: pytest --base-url http://localhost:8000 (with the app's address)",
}


class Summary:
    """Learns from reports, because under xdist the process that prints has collected nothing."""

    def __init__(self, finder: Finder, outputs: Outputs) -> None:
        self._finder, self._outputs = finder, outputs
        self._written: list[str] = []
        self._has_tests = True
        self._entries: dict[str, Entry] = {}
        self._begun: dict[str, Entry] = {}
        self._stand_in: str | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        """Asked for one case of a broken sidecar, pytest itself says only "not found"."""
        report = yield
        if collector.session.isinitpath(collector.path):
            for node in report.result:
                if ENTRY in node.stash and node.stash[ENTRY].state == "problem":
                    self._entries[node.nodeid] = node.stash[ENTRY]
        return report

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if session.config.getoption("collectonly"):
            self._entries |= {item.nodeid: item.stash[ENTRY] for item in session.items if ENTRY in item.stash}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if ENTRY in item.stash:
            report.autotestai_entry = asdict(item.stash[ENTRY])
        if STAND_IN in item.config.stash:
            report.autotestai_browser = item.config.stash[STAND_IN]
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._stand_in = getattr(report, "autotestai_browser", self._stand_in)
        test, collected = report.nodeid, getattr(report, "autotestai_entry", None)
        if not collected:
            if report.failed and test in self._begun:  # xdist reports this in the worker's place
                self._entries[test] = replace(self._begun[test], state="failed", detail=_CRASHED)
        elif report.when == "setup" and report.passed:
            self._begun[test] = Entry(**collected)
            self._entries.pop(test, None)  # an earlier try's
        elif report.when == "teardown" and report.failed and test in self._entries:
            self._entries[test] = _after(self._entries[test], report)
        elif report.when == "call" or not report.passed:
            self._entries[test] = _after(Entry(**collected), report)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._has_tests = session.testscollected > 0
        if not hasattr(session.config, "workerinput"):
            self._written = list(self._outputs.write(self._entries))

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if lines := [*self._notices(config), *self._results(), *self._written]:
            terminalreporter.section("autotestai")
            for line in lines:
                terminalreporter.line(line)

    def _notices(self, config: pytest.Config) -> Iterator[str]:
        if self._stand_in:
            yield f"Playwright's own Chromium is not installed, so {self._stand_in} was used."
        if self._entries or (config.option.verbose <= 0 and self._has_tests):
            return
        if folder := self._finder.unsearched_folder():
            yield f"{shown_path(config, folder)} holds videos, but is not among `testpaths`."
        if self._finder.passed_over:
            yield "These videos were not collected. To make a test of one, name it on the command line:"
            yield from (f"  {shown_path(config, video)}" for video in sorted(self._finder.passed_over))

    def _results(self) -> Iterator[str]:
        entries = [entry for _, entry in sorted(self._entries.items())]
        if not entries:
            return
        yield from dict.fromkeys(entry.message for entry in entries if entry.message)
        if any(entry.message and entry.state in ("ready", "passed") for entry in entries):
            yield "To have such errors fail a case, set: autotestai_app_errors = fail"
        counts = Counter(entry.state for entry in entries)
        yield ", ".join(
            f"{counts[state]} {words[counts[state] > 1]}"
            for state, words in _COUNTED.items()
            if counts[state]
        )
        if pressing := next((entry for state in _NEXT for entry in entries if entry.state == state), None):
            yield "Next: " + _NEXT[pressing.state].format(sidecar=pressing.sidecar)


def _after(entry: Entry, report: pytest.TestReport) -> Entry:
    if entry.state == "problem":
        return entry
    if report.failed and report.when == "call":
        return replace(entry, state="failed", detail=_reason(report))
    if report.failed:  # a fixture's own error may quote anything, so the report only points to it
        detail = f"{entry.detail}\nA fixture failed in {report.when}. See pytest's output.".lstrip()
        return replace(entry, state="failed", detail=detail, fixture_failed=True)
    if report.passed:
        notice = str(dict(report.user_properties).get(APP_ERRORS, ""))
        return replace(entry, state="ready" if entry.state == "draft" else "passed", message=notice)
    if hasattr(report, "wasxfail"):
        # pytest shows the reason for an xfail only on request.
        state = "known bug" if ": Known bug: " in report.wasxfail or entry.state != "draft" else "stopped"
        return replace(entry, state=state, message=report.wasxfail.removeprefix("reason: "))
    reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else ""
    return replace(entry, state="skipped", detail=reason.removeprefix("Skipped: "))


def _reason(report: pytest.TestReport) -> str:
    """Only a case that has come to its end has a message that is free of secrets."""
    message: str = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
    if hasattr(report, "autotestai_left") and message.startswith("Failed: "):
        return message.removeprefix("Failed: ")
    return "It was cut short. See pytest's output."
