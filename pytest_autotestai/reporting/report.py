"""One self-contained HTML file with each case's steps, pictures and result."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_autotestai.runs.records import RunRecord, load_record
from pytest_autotestai.templating import static_text, template

if TYPE_CHECKING:
    from pytest_autotestai.reporting.summary import Entry

_WORST_FIRST = ("problem", "failed", "stopped", "known bug", "ready", "passed", "skipped")


@dataclass(frozen=True)
class Result:
    test: str
    state: str
    message: str
    run: RunRecord | None

    def picture(self, name: str | None) -> str | None:
        with suppress(OSError):
            if self.run and name:
                return (
                    "data:image/jpeg;base64,"
                    + base64.b64encode((self.run.folder / name).read_bytes()).decode()
                )
        return None


def write_report(file: Path, entries: Mapping[str, Entry], folders: Mapping[str, Path]) -> None:
    results = []
    for test, entry in sorted(entries.items()):
        run = load_record(folders[test]) if test in folders else None
        results.append(
            Result(
                test, entry.state, (run and run.message_beside_pictures) or entry.message or entry.detail, run
            )
        )
    results.sort(key=lambda result: _WORST_FIRST.index(result.state) if result.state in _WORST_FIRST else 0)
    page = template("report.html").render(
        results=results,
        counts=Counter(result.state for result in results),
        style=static_text("review/style.css"),
        when=datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z"),
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(page, "utf-8")
