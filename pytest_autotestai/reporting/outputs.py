"""The report and the proposed repairs that a run leaves. Under xdist the controller writes them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from pytest_autotestai.errors import Refused
from pytest_autotestai.settings import Settings
from pytest_autotestai.workspace.paths import runs_dir, shown_path

LEFT = pytest.StashKey[dict[str, Any]]()  # by an item: its record's folder, and its proposals


class Outputs:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self._left: dict[str, dict[str, Any]] = {}  # of a test that is run again, the last run counts
        self._proposed: list[str] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if report.when == "call" and LEFT in item.stash:
            report.autotestai_left = item.stash[LEFT]
            del item.stash[LEFT]  # or another try would be taken to have left it
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "setup":
            self._left.pop(report.nodeid, None)
        if left := getattr(report, "autotestai_left", None):
            self._left[report.nodeid] = left
            self._proposed += [
                str(name) for key, name in report.user_properties if key == "autotestai_proposed"
            ]

    def write(self, entries: dict[str, Any]) -> Iterator[str]:
        """Gives the lines for the summary. `entries` are its own, by test."""
        if self._config.getoption("collectonly"):
            return
        if self._proposed:
            yield f"New drafts, for what the forms forbid: {', '.join(self._proposed)}"
        try:
            if self._settings.repair and self._left:
                yield from self._write_proposals()
            if file := self._settings.report:
                from pytest_autotestai.reporting.report import write_report

                folders = {test: Path(left["record"]) for test, left in self._left.items()}
                write_report(file, entries, folders)
                yield f"Report: {shown_path(self._config, file)}"
        except OSError as error:
            yield f"{error.filename or 'A file'} could not be written: {error.strerror}"

    def _write_proposals(self) -> Iterator[str]:
        from pytest_autotestai.diagnosis.proposals import (
            Proposal,
            load_proposals,
            open_decisions,
            save_proposals,
        )

        settings, root = self._settings, self._config.rootpath
        file = settings.repairs_file
        if settings.read_only and file.resolve().is_relative_to(root.resolve()):
            file = runs_dir(self._config) / file.name
        ran, kept = [left["case"] for left in self._left.values()], []
        with suppress(Refused):  # a file that can't be read is made anew
            kept = [
                each
                for each in load_proposals(file)
                if [(root / each.sidecar).as_posix(), each.case] not in ran
            ]
        new = (Proposal(**each) for left in self._left.values() for each in left["proposals"])
        save_proposals(file, [*kept, *new])
        if decisions := open_decisions(file, root):
            questions = sum(decision.first.is_question for decision in decisions)
            name = shown_path(self._config, file)
            command = "autotestai repair" + ("" if file == settings.repairs_file else f" {name}")
            asked = f" Questions about changed text: {questions}." if questions else ""
            yield f"Proposed repairs: {len(decisions) - questions}.{asked} See {name}."
            yield f"To decide on them, run: {command}"
