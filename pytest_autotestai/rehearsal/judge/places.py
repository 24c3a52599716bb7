"""Notices an entry or a menu that goes elsewhere on one side only, which changes no word on the screen."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair

MOVED_PX = 120  # other fonts push a text by less
NEIGHBOURS = 6


class _Text(NamedTuple):
    text: str
    word: Pair
    is_entry: bool  # of a list or a table
    is_in_a_menu: bool  # two fields may offer the same choices

    @property
    def offset(self) -> Point:
        return Point(self.word.video.x - self.word.page.x, self.word.video.y - self.word.page.y)


class Places:
    """Scrolling and wrapping move a text together with its neighbours. An entry that is moved leaves them."""

    def __init__(self) -> None:
        self._document = ""
        self._offsets: dict[str, Point] = {}

    def note(self, page: Snapshot, layout: Layout) -> None:
        self._document = page.document
        self._offsets = {each.text: each.offset for each in _unique_texts(page, layout)}

    def differences(self, page: Snapshot, layout: Layout) -> Iterator[Difference]:
        known = self._offsets if page.document == self._document else {}
        drifts = {
            each: (each.offset.x - then.x, each.offset.y - then.y)
            for each in _unique_texts(page, layout)
            if (then := known.get(each.text))
        }
        for entry, drift in drifts.items():
            if (entry.is_entry or entry.is_in_a_menu) and math.hypot(*drift) > MOVED_PX:
                others = (e for e in drifts if e != entry and not (entry.is_in_a_menu and e.is_in_a_menu))
                near = sorted(others, key=lambda each: each.word.page.distance(entry.word.page.centre))
                left = [
                    min(math.dist(drift, drifts[each]), math.dist(entry.offset, each.offset)) > MOVED_PX
                    for each in near[:NEIGHBOURS]
                ]
                # A logo may have the same words.
                there = entry.word.video.moved(*(-round(side) for side in known[entry.text]))
                if left and all(left) and not any(map(there.overlaps, page.pictures)):
                    yield Difference("place", entry.text, entry.text, entry.word.video, entry.word.page)


def _unique_texts(page: Snapshot, layout: Layout) -> list[_Text]:
    """The texts that the page has once, and that the video shows. A list box's options are no passages."""
    words = page.words
    pairs = {at: pair for pair in layout.pairs for at in pair.words}
    outside_fields = (at for at, word in enumerate(words) if word.field is None)
    runs = [
        list(run)
        for _, run in groupby(
            outside_fields, lambda at: (words[at].passage, words[at].box.y * (words[at].passage is None))
        )
    ]
    texts = [" ".join(words[at].text for at in run) for run in runs]
    counts = Counter(texts)
    return [
        _Text(
            text,
            paired[0],  # the rest may wrap otherwise
            first.passage is None or page.passages[first.passage].row is not None,
            first.passage is not None and _is_in_a_menu(page.passages[first.passage]),
        )
        for text, run in zip(texts, runs, strict=True)
        if counts[text] == 1 and len(text) > 1  # an icon is read as any one sign
        if (first := words[run[0]]).sight == "shown"
        if len(paired := [pairs[at] for at in run if at in pairs]) > len(run) / 2
    ]


def _is_in_a_menu(passage: Passage) -> bool:
    return passage.floating and not (passage.tooltip or passage.message)
