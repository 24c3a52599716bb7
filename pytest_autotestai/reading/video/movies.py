"""Finds the stretches in which a movie fills the screen. They show no step, and would fill the disk."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from pytest_autotestai.reading.pixels import Mask, Picture, dilated
from pytest_autotestai.reading.video.store import UNCHANGED

SHORTEST_S = 8.0  # nobody scrolls through photos for so long without a stop
SHORTEST_SEQUEL_S, LULL_S = 1.5, 5.0  # after a lull of up to that length, a movie is believed sooner
LOOK_BACK_S = 0.5  # a slow pan changes little from one frame to the next
LIVELY_SHARE = 0.3  # of the pixels change, on average; a scrolling page keeps its ground's colour in most
STILL_SHARE = 0.1  # fewer end a movie
SAMPLE_STEP = 16  # pixels
PRINT_CONTRAST = 30  # grey levels
PRINT_PIXELS = 200  # a few words; a resting pointer has fewer
PRINT_LOOKS = 4
SNOW_SHARE = 0.3  # of the pixels; among so many edges, some stand still by chance

Frame = tuple[float, Picture]


class Movie(NamedTuple):
    at: float  # of its first frame
    until: float  # of the first frame after it


class MovieFilter:
    """A movie is only known once it has played a while, so its first frames get through."""

    def __init__(self) -> None:
        self.found: list[Movie] = []
        self._samples: deque[Frame] = deque()
        self._looks: deque[Frame] = deque(maxlen=PRINT_LOOKS)
        self._lively_since = math.inf
        self._shares: list[float] = []  # of the pixels that changed in each frame since

    def passing(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        held: deque[Frame] = deque()  # its end is known late too
        for at, picture in frames:
            if self._plays(at, picture):
                held.append((at, picture))
                while held[0][0] < self._samples[0][0]:
                    held.popleft()
                continue
            if held:
                self.found[-1] = self.found[-1]._replace(until=self._samples[0][0])
                yield from (frame for frame in held if frame[0] >= self.found[-1].until)
                held.clear()
            yield at, picture

    def _plays(self, at: float, picture: Picture) -> bool:
        # The browser's bars, subtitles and logos stand still, at the top or the bottom.
        middle = picture[len(picture) // 5 : -(len(picture) // 5) or None]
        share = self._changed_share(at, middle)
        if share < STILL_SHARE:
            self._looks.clear()
        if share < STILL_SHARE or self._has_print(at, middle):
            self._shares.clear()
            return False
        if not self._shares:
            self._lively_since = at
        if self.found and self.found[-1].at == self._lively_since:
            return True
        self._shares.append(share)
        is_sequel = self.found and self._lively_since - self.found[-1].until < LULL_S
        is_long = at - self._lively_since >= (SHORTEST_SEQUEL_S if is_sequel else SHORTEST_S)
        if is_movie := is_long and sum(self._shares) > LIVELY_SHARE * len(self._shares):
            self.found.append(Movie(self._lively_since, math.inf))
        return is_movie

    def _changed_share(self, at: float, picture: Picture) -> float:
        samples, sample = self._samples, picture[::SAMPLE_STEP, ::SAMPLE_STEP].copy()
        samples.append((at, sample))
        while len(samples) > 1 and samples[1][0] <= at - LOOK_BACK_S:
            samples.popleft()
        then, earlier = samples[0]
        # Some recorders write a frame only when the screen changes.
        if at - then > 2 * LOOK_BACK_S or earlier.shape != sample.shape:
            return 0
        return float(np.count_nonzero(cv2.absdiff(earlier, sample) > UNCHANGED) / sample.size)

    def _has_print(self, at: float, picture: Picture) -> bool:
        """Whether letters stand still in front of it, as a form does on a moving background."""
        looks = self._looks
        if looks and at - looks[-1][0] < LOOK_BACK_S:
            return False
        looks.append((at, picture))
        if len(looks) < PRINT_LOOKS or any(look.shape != picture.shape for _, look in looks):
            return False
        stack = np.array([look for _, look in looks], np.int16)
        upright, level = np.diff(stack, axis=2)[:, 1:], np.diff(stack, axis=1)[:, :, 1:]
        if (np.abs(upright[-1]) > PRINT_CONTRAST).mean() > SNOW_SHARE:
            return False
        return int((_standing(upright) & dilated(_standing(level), 3)).sum()) > PRINT_PIXELS


def _standing(edges: Picture) -> Mask:
    mask: Mask = np.maximum(edges.min(axis=0), -edges.max(axis=0)) > PRINT_CONTRAST
    return mask.astype(np.uint8)
