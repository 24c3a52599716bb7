"""Tells by the pixels that neither side has changed at a place, however its words are read this time."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair
from pytest_autotestai.rehearsal.video import Screen

NOISE_PIXELS = 2  # at scale 1; a changed digit makes more


@dataclass(frozen=True)
class Agreement:
    """A screen, and the page that stood for it."""

    screen: Screen
    page: Snapshot
    layout: Layout

    def holds_at(self, each: Difference, now: Agreement) -> bool:
        if now.page.document != self.page.document or now.screen is self.screen:
            return False
        earlier, later = self._anchors, now._anchors
        shared = [text for text in later if text in earlier]
        text = min(shared, key=lambda text: later[text].video.distance(each.in_video.centre), default=None)
        if text is None:
            return False
        then, here = earlier[text], later[text]
        on_page = each.on_page.moved(then.page.x - here.page.x, then.page.y - here.page.y)
        in_video = each.in_video.moved(then.video.x - here.video.x, then.video.y - here.video.y)
        if self._words_in(on_page) != now._words_in(each.on_page):
            return False
        filmed = [pair.video for pair in self.layout.pairs if each.shown and on_page.covers(pair.page)]
        if filmed and not any(box.overlaps(in_video) for box in filmed):
            return False  # their row has gone, and another has moved up to where they are looked for
        box, its_box = (place.grown(place.h, 0) for place in (each.in_video, in_video))
        return now.screen.changed_pixels(box, self.screen, its_box) <= NOISE_PIXELS

    @cached_property
    def _anchors(self) -> dict[str, Pair]:
        """The words by which both sides can be followed through scrolling."""
        anchors: dict[str, Pair] = {}
        repeated = set()
        for pair in (pair for pair in self.layout.pairs if pair.weight >= 1):
            word = self.page.words[pair.words[0]]
            text = f"{word.text} {'' if word.passage is None else self.page.passages[word.passage].text}"
            repeated |= {text} & anchors.keys()
            anchors[text] = pair
        return {text: pair for text, pair in anchors.items() if text not in repeated}

    def _words_in(self, box: Box) -> list[tuple[str, bool]]:
        around = box.grown(box.h, -box.h / 4)
        return [
            (w.text, w.sight == "shown")
            for w in self.page.words
            if w.sight != "faded" and w.box.overlaps(around)
        ]
