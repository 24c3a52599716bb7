"""Printing. Text from a screen can't steer the terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence

from pytest_autotestai.cases.describe import printable
from pytest_autotestai.cases.edits import DiffKind

_COLOURS = {
    **dict.fromkeys(("approved", "passed", "ready", "high", "added"), "32"),
    **dict.fromkeys(("draft", "medium", "known bug", "guess"), "33"),
    **dict.fromkeys(("failed", "stopped", "low", "removed"), "31"),
    **dict.fromkeys(("rejected", "replaced", "quiet"), "2"),
    "heading": "1",
}
_SIGNS: dict[DiffKind, str] = {"same": " ", "removed": "-", "added": "+"}


def styled(text: str, style: str = "") -> str:
    plain, code = printable(text), _COLOURS.get(style)
    return f"\x1b[{code}m{plain}\x1b[0m" if code and _has_colour() else plain


def say(text: str = "", style: str = "") -> None:
    print(styled(text, style))


def complain(text: str) -> None:
    print(f"autotestai: {styled(text)}", file=sys.stderr)


def say_changes(changes: Iterable[tuple[DiffKind, str]]) -> None:
    for change, line in changes:
        say(f"  {_SIGNS[change]} {line}", change)


def say_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A cell whose text is the name of a style gets that style."""
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    for row in (head, *rows):
        cells = (
            styled(cell, "heading" if row is head else cell) + " " * (width - len(cell))
            for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(cells).rstrip())


def _has_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
