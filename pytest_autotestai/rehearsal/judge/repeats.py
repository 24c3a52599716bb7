"""Tells how far the video has scrolled on a page that has each of its words more than once."""

from __future__ import annotations

from collections import defaultdict

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of
from pytest_autotestai.rehearsal.video import Screen

APART_PX = 40  # that other fonts may put a word


def likeliest_offset(screen: Screen, page: Snapshot) -> float | None:
    """By how much the page lies lower, if most of the video's words agree on that."""
    places = defaultdict(list)
    for word in page.words:
        if word.layer is None and word.sight != "faded":
            places[key_of(word.text)].append(word.box)
    offsets = [
        [box.y - word.box.y for box in places[key_of(word.text)] if abs(box.x - word.box.x) < APART_PX]
        for word in screen.words
        if is_wordy(word.text)
    ]

    def votes(offset: int) -> int:
        return sum(any(abs(each - offset) < APART_PX / 2 for each in own) for own in offsets)

    proposals = sorted({round(each, -1) for own in offsets for each in own}, key=abs)
    best = max(proposals, key=votes, default=None)
    return best if best is not None and 2 * votes(best) > len(offsets) else None
