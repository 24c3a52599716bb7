"""Carries places between the video and the live page, by the words that both show.

Words close by count most, so scrolling, a banner or another font elsewhere make no difference.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pytest_autotestai.geometry import Box, Point

NEAR_PAIRS = 16
ACROSS_REACH = 0.3  # distance across counts this much, since things side by side move together
ROW_REACH = 0.1  # and along the point's own row, this much
ROW_PX = 14  # a word this far above or below the point is still in its row
NEAR_PX = 20  # words within this distance weigh about the same
SLACK_PX = np.array([5, 3])  # across and down: how far off OCR's boxes are
DRIFT = np.array([0.12, 0.07])  # further slack for each pixel from the word: other fonts differ so
POSITION_WEIGHT = 0.001  # bare position counts like a word far away
POSITION_SLACK_PX = 12
AGREES = 0.3


class Pair(NamedTuple):
    """The same words on both sides."""

    video: Box
    page: Box
    words: tuple[int, ...]  # their places in `Snapshot.words`
    layer: int | None
    weight: float  # from 0 to 1; short and repeated words tell less


@dataclass(frozen=True, eq=False)
class Alignment:
    """Where a point lies on the other side, according to each word near it."""

    spots: NDArray[Any]
    weights: NDArray[Any]
    slack: NDArray[Any]

    @classmethod
    def exactly(cls, spot: Point) -> Alignment:
        return cls(np.array([spot], float), np.ones(1), SLACK_PX[None])

    def support(self, boxes: Sequence[Box]) -> NDArray[Any]:
        """For each box, the share of the words that put the point in it."""
        places = np.array(boxes, float).reshape(-1, 1, 4)
        shares: NDArray[Any] = self._fits(places[..., :2], places[..., :2] + places[..., 2:]) @ self.weights
        return shares

    @cached_property
    def spot(self) -> Point:
        """The place that most words agree on, as the nearest of them gives it."""
        fits = self._fits(self.spots[:, None], self.spots[:, None])
        agreeing = fits[(fits @ self.weights).argmax()] > AGREES
        return Point(*self.spots[(self.weights * agreeing).argmax()].tolist())

    def _fits(self, starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[Any]:
        misses = np.maximum(np.maximum(starts - self.spots, self.spots - ends), 0) / self.slack
        fits: NDArray[Any] = np.exp(-(misses**2).sum(axis=-1))
        return fits


class Layout:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = tuple(pairs)
        self._video, self._page = (
            np.array(boxes, float).reshape(-1, 4)
            for boxes in ([pair.video for pair in pairs], [pair.page for pair in pairs])
        )
        self._weights = np.array([pair.weight for pair in pairs])
        self._layers = np.array([-1 if pair.layer is None else pair.layer for pair in pairs])

    def on_page(self, point: Point) -> Alignment:
        return _aligned(point, self._video, self._page, self._weights)

    def is_on_a_word(self, point: Point) -> bool:
        return any(pair.video.distance(point) == 0 for pair in self.pairs)

    def by_nearest_word(self, point: Point) -> Point | None:
        """None unless a word that is known for sure stands right beside the point."""
        pair = word_beside(point, (each for each in self.pairs if each.weight >= 1))
        return Layout([pair]).on_page(point).spot if pair else None

    def box_on_page(self, box: Box) -> Box:
        return _moved(box, self.on_page(_start(box)).spot)

    def box_in_video(self, box: Box, layer: int | None) -> Box:
        """Words in other layers may have scrolled differently, so they hardly count."""
        is_own = self._layers == (-1 if layer is None else layer)
        weights = self._weights * np.where(is_own, 1, 0.05)
        return _moved(box, _aligned(_start(box), self._page, self._video, weights).spot)


def word_beside(point: Point, pairs: Iterable[Pair]) -> Pair | None:
    """The nearest of those that stand right beside the point in the video."""
    beside = (each for each in pairs if each.video.grown(2 * each.video.h, 2).distance(point) == 0)
    return min(beside, key=lambda each: each.video.distance(point), default=None)


def _aligned(point: Point, sources: NDArray[Any], twins: NDArray[Any], weights: NDArray[Any]) -> Alignment:
    place = np.array(point, float)
    inside = np.clip(place, sources[:, :2], sources[:, :2] + sources[:, 2:])
    gaps = np.abs(place - inside)
    reach = np.hypot(np.where(gaps[:, 1] <= ROW_PX, ROW_REACH, ACROSS_REACH) * gaps[:, 0], gaps[:, 1])
    weights = weights / (NEAR_PX + reach)
    near = np.argsort(-weights)[:NEAR_PAIRS]
    source, twin, x = sources[near], twins[near], inside[near, 0]
    across = twin[:, 0] + twin[:, 2] * (x - source[:, 0]) / np.maximum(source[:, 2], 1) + point.x - x
    down = twin[:, 1] + twin[:, 3] / 2 + point.y - source[:, 1] - source[:, 3] / 2
    weights = np.append(weights[near], POSITION_WEIGHT)
    return Alignment(
        np.vstack([np.column_stack([across, down]), place]),
        weights / weights.sum(),
        np.vstack([SLACK_PX + DRIFT * gaps[near], [POSITION_SLACK_PX] * 2]),
    )


def _start(box: Box) -> Point:
    return Point(box.x + min(box.w / 2, NEAR_PX), box.y + min(box.h / 2, NEAR_PX))


def _moved(box: Box, start: Point) -> Box:
    """Where the layouts are the same, the box itself is more exact than any word's."""
    shift = np.subtract(start, _start(box))
    return box.moved(*np.where(np.abs(shift) <= SLACK_PX, 0, shift).round().astype(int).tolist())
