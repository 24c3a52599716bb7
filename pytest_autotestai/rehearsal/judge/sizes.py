"""Measures how much larger the video is than the page, by the words that both show."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import combinations
from statistics import median

import numpy as np

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair
from pytest_autotestai.rehearsal.video import Screen

SCALE_ERROR = 0.03  # common scales and zooms are further apart than this
NEAR_PX = 30, 300  # between two words, for their distance to tell the scale
LEAST_DISTANCES = 3


def size_ratios(layout: Layout) -> tuple[float, float]:
    """By the distances of lines, and by the widths of words. 1 where there are too few to tell."""
    pairs = _sure_pairs(layout)
    widths = [pair.video.w / pair.page.w for pair in pairs if pair.page.w > NEAR_PX[0]]
    distances = [
        (other.video.centre.y - one.video.centre.y) / down
        for one, other in combinations(pairs, 2)
        if NEAR_PX[0] < abs(down := other.page.centre.y - one.page.centre.y) < NEAR_PX[1]
        if abs(other.page.x - one.page.x) < NEAR_PX[1] and one.layer == other.layer
    ]
    return median(distances) if len(distances) >= LEAST_DISTANCES and widths else 1.0, median(widths or [1.0])


def are_consistent(by_distances: float, by_widths: float) -> bool:
    """Another font changes the width of lines a little, and hardly their distance."""
    return by_distances > 0 and abs(by_widths / by_distances - 1) < max(
        4 * SCALE_ERROR, abs(by_distances - 1) / 3
    )


def spread(layout: Layout) -> float:
    """How far the average word is from where the others put it."""
    shifts = np.array([np.subtract(pair.video.centre, pair.page.centre) for pair in _sure_pairs(layout)])
    return float(np.hypot(*(shifts - np.median(shifts, axis=0)).T).mean()) if len(shifts) else np.inf


def share_in_place(screen: Screen, page: Snapshot) -> float:
    """Of the words that both show, how many stand in the very same place: from 0 to 1."""
    places = defaultdict(list)
    for word in page.words:
        if word.sight == "shown":
            places[key_of(word.text)].append(word.box.centre)
    fits = [
        1 - min(math.dist(word.box.centre, place) for place in found) / NEAR_PX[0]
        for word in screen.words
        if is_wordy(word.text) and (found := places.get(key_of(word.text)))
    ]
    return sum(max(0, fit) for fit in fits) / max(1, len(fits))


def _sure_pairs(layout: Layout) -> list[Pair]:
    return [pair for pair in layout.pairs if pair.weight >= 1][:150]
