"""Observes where and when something moves by itself, such as a clock, a spinner or a movie in the page."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import runs
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.carets import is_caret

CELL = 48  # CSS pixels
RESTLESS_SHARE = 0.6  # of the video's seconds; what changes more often is an animation
LEAST_SECONDS = 7
CALM_S = 5  # a place that is still for so long has no animation then; a carousel turns sooner


class Restlessness:
    def __init__(self, scene: Scene) -> None:
        self._side = CELL * scene.scale
        seconds = defaultdict[tuple[int, int], set[int]](set)
        for change in scene.changes:
            for box, _ in change.sharp:
                if not is_caret(box, scene.scale):
                    seconds[self._cell(box)].add(int(change.at))
        least = max(LEAST_SECONDS, RESTLESS_SHARE * scene.store.end + 2)
        self._spans = {cell: _spans(its) for cell, its in seconds.items() if len(its) > least}

    def covers(self, box: Box, at: float) -> bool:
        return any(start <= at < end for start, end in self._spans.get(self._cell(box), ()))

    def _cell(self, box: Box) -> tuple[int, int]:
        return int(box.centre.x // self._side), int(box.centre.y // self._side)


def _spans(seconds: set[int]) -> list[tuple[int, int]]:
    """The long rows of these seconds, with short gaps closed."""
    ordered = np.array(sorted(seconds))
    rows = runs(np.diff(ordered) <= CALM_S)
    return [(ordered[first], ordered[last] + 1) for first, last in rows if last - first >= LEAST_SECONDS]
