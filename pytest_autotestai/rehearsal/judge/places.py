"""Notices an entry that goes to another list on one side only, which changes no word on the screen."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair

MOVED_PX = 120  # other fonts push a text by less
NEIGHBOURS = 6


class Places:
    """Scrolling and wrapping move a text together with its neighbours. An entry that was moved leaves them."""

    def __init__(self) -> None:
        self._document = ""
        self._offsets: dict[str, Point] = {}

    def note(self, page: Snapshot, layout: Layout) -> None:
        self._document = page.document
        self._offsets = {passage.text: _offset(pair) for passage, pair in _unique(page, layout)}

    def differences(self, page: Snapshot, layout: Layout) -> Iterator[Difference]:
        known = self._offsets if page.document == self._document else {}
        drifts = [
            (passage, pair, Point(_offset(pair).x - then.x, _offset(pair).y - then.y))
            for passage, pair in _unique(page, layout)
            if (then := known.get(passage.text))
        ]
        for passage, pair, drift in drifts:
            if passage.row and math.hypot(*drift) > MOVED_PX:
                near = sorted(drifts, key=lambda each: each[1].page.distance(pair.page.centre))
                left = [math.dist(drift, other) > MOVED_PX for _, _, other in near[1 : NEIGHBOURS + 1]]
                if left and all(left):
                    yield Difference("place", passage.text, passage.text, pair.video, pair.page, passage=passage)


def _unique(page: Snapshot, layout: Layout) -> Iterator[tuple[Passage, Pair]]:
    """The first word of each text that the page has once."""
    counts = Counter(passage.text for passage in page.passages)
    for pair in layout.pairs:
        at = pair.words[0]
        word = page.words[at]
        is_first = at == 0 or page.words[at - 1].passage != word.passage
        if word.passage is not None and is_first and word.sight == "shown" and pair.weight >= 1:
            passage = page.passages[word.passage]
            yield from [(passage, pair)] if counts[passage.text] == 1 else []


def _offset(pair: Pair) -> Point:
    return Point(pair.video.x - pair.page.x, pair.video.y - pair.page.y)
