"""Takes out the icons that the recogniser has read as letters, or as part of a word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.judge.keys import has_wide_letters
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair

SURE = 0.9  # the recogniser's confidence in a real word of two letters
WIDEST_FONT = 1.35  # times the others on its screen


def without_icons(lines: Sequence[Line], page: Snapshot, typed: Sequence[str]) -> Sequence[Line]:
    """Only where neither the page nor the flow's own text has such letters."""
    suspects = [line for line in lines if 0 < _icons_in(line.text) <= (1 if line.confidence >= SURE else 2)]
    if not suspects or has_wide_letters("".join([*typed, *(word.text for word in page.words)])):
        return lines
    return list(filter(None, (_stripped(line) if line in suspects else line for line in lines)))


def without_joined_icons(pairs: Sequence[Pair]) -> list[Pair]:
    """A word's box that takes in the icon beside it would put a click on the icon onto the word."""
    usual = median([pair.video.w / pair.page.w for pair in pairs if pair.weight and pair.page.w] or [1])

    def is_joined(pair: Pair) -> bool:
        width = max(usual, pair.video.h / max(1, pair.page.h)) * pair.page.w  # larger print is taller too
        return pair.weight > 0 and pair.video.w > max(WIDEST_FONT * width, width + pair.page.h)

    def cut(pair: Pair) -> Pair:
        word = pair.video._replace(w=round(usual * pair.page.w))
        ends = word, word._replace(x=pair.video.right - word.w)
        expected = others.box_in_video(pair.page, pair.layer)
        return pair._replace(video=min(ends, key=lambda end: abs(end.x - expected.x)))

    others = Layout([pair for pair in pairs if not is_joined(pair)])
    return [cut(pair) if is_joined(pair) else pair for pair in pairs]


def _icons_in(text: str) -> int:
    return sum(map(has_wide_letters, text))


def _stripped(line: Line) -> Line | None:
    words = (
        replace(w, text="".join(each for each in w.text if not has_wide_letters(each))) for w in line.words
    )
    return line.with_words([word for word in words if word.text])
