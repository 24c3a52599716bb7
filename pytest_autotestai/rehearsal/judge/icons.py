"""Takes out the icons that the recogniser has read as Chinese or Japanese letters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.judge.keys import has_wide_letters

SURE = 0.9  # the recogniser's confidence in a real word of two letters


def without_icons(lines: Sequence[Line], page: Snapshot, typed: Sequence[str]) -> Sequence[Line]:
    """Only where neither the page nor the flow's own text has such letters."""
    suspects = [line for line in lines if 0 < _icons_in(line.text) <= (1 if line.confidence >= SURE else 2)]
    if not suspects or has_wide_letters("".join([*typed, *(word.text for word in page.words)])):
        return lines
    return list(filter(None, (_stripped(line) if line in suspects else line for line in lines)))


def _icons_in(text: str) -> int:
    return sum(map(has_wide_letters, text))


def _stripped(line: Line) -> Line | None:
    words = (
        replace(w, text="".join(each for each in w.text if not has_wide_letters(each))) for w in line.words
    )
    return line.with_words([word for word in words if word.text])
