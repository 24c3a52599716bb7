"""One self-contained HTML file with each case's steps, pictures and result."""

from __future__ import annotations

import base64
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_autotestai.runs.records import RunRecord, StepRun, load_record
from pytest_autotestai.templating import static_text, template

if TYPE_CHECKING:
    from pytest_autotestai.reporting.summary import Entry

_WORST_FIRST = (
    *("problem", "failed", "stopped draft", "draft", "known bug"),
    *("passed", "skipped", "replaced", "rejected"),
)
_DRAFTS = {"ready": "draft", "stopped": "stopped draft"}


@dataclass(frozen=True)
class Result:
    test: str
    entry: Entry
    run: RunRecord | None

    @property
    def state(self) -> str:
        """A draft stays one, also where pytest counts it as a failure for being unreviewed."""
        entry = self.entry
        if entry.state == "failed" and self.run and not entry.fixture_failed:
            return _DRAFTS.get(self.run.outcome, "failed")
        if entry.state == "skipped" and (why := re.match(r"`[^`]*`: (rejected$|replaced)", entry.detail)):
            return why[1]
        return _DRAFTS.get(entry.state, entry.state)

    @property
    def title(self) -> str:
        return self.run.title if self.run else self.test.partition("::")[2].partition("[")[0]

    @property
    def message(self) -> str:
        """In the terminal's words, without the paths of pictures."""
        told = "\n".join(filter(None, (self.entry.message, self.entry.detail)))
        return replace(self.run, message=told).message_beside_pictures if self.run else told

    @property
    def needs_attention(self) -> bool:
        state = self.entry.state
        return state in ("problem", "failed", "stopped") or (
            state in ("passed", "ready") and bool(self.message)
        )

    @property
    def steps(self) -> list[tuple[StepRun, str]]:
        """Each with its state. A step that was performed is not done if it is what stopped the draft."""
        if self.run is None:
            return []
        steps = [self.run.steps[key] for key in self.run.order]
        halted = "stopped" if self.run.outcome == "stopped" else "failed"
        states = [halted if step.state in ("running", "failed") else step.state for step in steps]
        if self.run.stopped_at is not None:
            states = [*["done"] * self.run.stopped_at, "stopped", *["not reached"] * len(states)]
        return [(step, "unclear" if at in self.run.unclear else states[at]) for at, step in enumerate(steps)]

    def picture(self, name: str | None) -> str | None:
        with suppress(OSError):
            if self.run and name:
                return (
                    "data:image/jpeg;base64,"
                    + base64.b64encode((self.run.folder / name).read_bytes()).decode()
                )
        return None


def write_report(file: Path, entries: Mapping[str, Entry], folders: Mapping[str, Path]) -> None:
    results = [
        Result(test, entry, load_record(folders[test]) if test in folders else None)
        for test, entry in sorted(entries.items())
    ]
    results.sort(key=lambda result: _WORST_FIRST.index(result.state) if result.state in _WORST_FIRST else 0)
    page = template("report.html").render(
        results=results,
        counts=Counter(result.state for result in results),
        style=static_text("review/style.css"),
        when=datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z"),
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(page, "utf-8", "replace")
