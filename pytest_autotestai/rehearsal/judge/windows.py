"""Finds another window that lies over the page in the video, such as the recorder's own."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import FAINT_CHANGE, Mask, Picture
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import is_wordy

LEAST_SIDE_PX = 60
CORNER_PX = 12  # that may be rounded
LEAST_LINES = 2
STRAIGHT_SHARE = 0.8  # of a side; elsewhere the page beside it may have the same shade


def window_over(verdict: Verdict) -> Box | None:
    """The largest frame that holds text of its own, and none of the page's."""
    screen = verdict.screen
    own = {each.line: each.in_video for each in verdict.differences if is_wordy(each.seen)}.values()
    agreed = [pair.video for pair in verdict.layout.pairs if pair.weight >= 1]
    if len(own) < LEAST_LINES:
        return None
    windows = (
        frame
        for frame in _frames(screen.crop(Box(0, 0, *screen.size), at_css_size=True))
        if sum(frame.overlaps(box) for box in own) >= LEAST_LINES and not any(map(frame.covers, agreed))
    )
    return max(windows, key=lambda frame: frame.area, default=None)


def cuts_a_text(window: Box, verdict: Verdict) -> bool:
    """Whether one of the page's texts begins beside the window, and goes on under it."""
    words, hidden = verdict.page.words, verdict.layout.box_on_page(window)
    begun = {words[at].passage for at in verdict.agreed} - {None}
    return any(word.passage in begun and hidden.covers(word.box) for word in words)


def _frames(picture: Picture) -> Iterator[Box]:
    """Two upright edges, joined above and below."""
    across, down = (_edges(picture, axis) for axis in (0, 1))
    upright = cv2.morphologyEx(down, cv2.MORPH_OPEN, np.ones((LEAST_SIDE_PX, 1), np.uint8))
    sides = sorted(Box(*each[:4].tolist()) for each in cv2.connectedComponentsWithStats(upright)[2][1:])
    for left, right in combinations(sides, 2):
        box = Box.around([left, right])
        is_level = box.h - min(left.h, right.h) <= 2 * CORNER_PX
        if (
            is_level
            and box.w >= LEAST_SIDE_PX
            and all(_is_closed(across, box, y) for y in (box.y, box.bottom))
        ):
            yield box


def _edges(picture: Picture, axis: int) -> Mask:
    steps = cv2.Sobel(picture, cv2.CV_16S, axis, 1 - axis, ksize=1)
    return (np.abs(steps) > FAINT_CHANGE).astype(np.uint8)


def _is_closed(across: Mask, box: Box, y: int) -> bool:
    """A window may reach beyond the page."""
    rows = across[max(0, y - CORNER_PX) : y + CORNER_PX, box.x : box.right]
    return y in (0, len(across)) or bool(rows.mean(axis=1).max() >= STRAIGHT_SHARE)
