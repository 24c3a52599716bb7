"""Learns the pointer's shapes from the video: they are the small things that move as one piece."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Literal

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.pixels import (
    Mask,
    Picture,
    blobs,
    bounds,
    dilated,
    extent,
    filled,
    sharp_change,
)
from pytest_autotestai.reading.video.store import FrameStore

SMALLEST = (5, 9)  # pixels across and down; a caret is thinner
LARGEST = 84  # pixels; an enlarged pointer on a retina screen
EDGE = 28  # grey levels between a pointer's outline and what lies under it
SAME = 40  # grey levels within which a pixel survives moving and compression
NUDGE = 6  # pixels; the longest move that is looked for inside one blob
FIT = 0.55  # largest misfit of a match, where an empty background has 1 or more
MOST_SHAPES = 8
MOST_SIGHTINGS = 240  # more only cost time

Kind = Literal["arrow", "hand", "beam", "dot"]


@dataclass(frozen=True, eq=False)
class Shape:
    picture: Picture
    mask: Mask
    recognised: tuple[Kind, Point] | None = None  # its kind and hotspot, unless the mask must tell
    _found: dict[tuple[int, int], tuple[float, Box]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _weights(self) -> tuple[Picture, Picture, Picture]:
        mask = self.mask.astype(np.float32)
        contrast = _sizes(mask * (self.picture - np.float32(self.picture[self.mask > 0].mean())))
        return mask, mask * self.picture, np.maximum(1, contrast)

    def find(self, picture: Picture) -> tuple[float, Box]:
        """The best place for the shape in the picture, and its misfit there."""
        # A pointer at rest shows the same pixels in frame after frame, and each frame is searched again.
        key = len(picture), hash(picture.tobytes())
        if key not in self._found:
            self._found[key] = self._search(picture)
        return self._found[key]

    def _search(self, picture: Picture) -> tuple[float, Box]:
        height, width = self.mask.shape
        if picture.shape[0] < height or picture.shape[1] < width:
            return math.inf, extent(self.mask)
        mask, masked, contrast = self._weights
        grey = picture.astype(np.float32)
        box = extent(mask)
        if grey.shape != mask.shape:
            # Plain filters are several times faster than matchTemplate with a mask.
            errors: Picture = cv2.filter2D(grey * grey, -1, mask, anchor=(0, 0))
            errors -= 2 * cv2.filter2D(grey, -1, masked, anchor=(0, 0))
            box = box.moved(
                *cv2.minMaxLoc(errors[: grey.shape[0] - height + 1, : grey.shape[1] - width + 1])[2]
            )
        return float((_sizes(mask * grey[box.slices] - masked) / contrast).min()), box

    @cached_property
    def kind(self) -> Kind:
        if self.recognised:
            return self.recognised[0]
        height, width = self.mask.shape
        mirrored = (self.mask & self.mask[::-1, ::-1]).sum() / (self.mask | self.mask[::-1, ::-1]).sum()
        tip, third = self._tip, max(1, height // 3)
        top, bottom = (np.nonzero(part)[1].mean() / width for part in (self.mask[:third], self.mask[-third:]))
        upright = abs(top - bottom) < 0.14 and top > 0.36  # unlike an arrow
        has_a_waist = self.mask[third:-third].sum() < self.mask[:third].sum() + self.mask[-third:].sum() / 2
        if width < (0.72 if upright and has_a_waist else 0.46) * height:
            return "beam"
        if mirrored > 0.8 and self.mask[: max(2, height // 6)].any(axis=0).mean() > 0.55:
            return "dot"
        return "arrow" if tip.x < 0.24 * width and width < 0.82 * height else "hand"

    @property
    def is_thin(self) -> bool:
        return self.kind == "beam" or bool(self.mask.sum() < 0.27 * len(self.mask) ** 2)

    @cached_property
    def hotspot(self) -> Point:
        if self.recognised:
            return self.recognised[1]
        return extent(self.mask).centre if self.kind in ("beam", "dot") else self._tip

    @property
    def _tip(self) -> Point:
        return Point(float(np.nonzero(self.mask[:2])[1].mean()), self.mask.shape[0] / 12)

    @cached_property
    def cover(self) -> Mask:
        """The mask with room for shadow and blur, grown by `margin` on each side."""
        return dilated(np.pad(self.mask, self.margin), self.margin)

    @cached_property
    def margin(self) -> int:
        return 2 + int(max(self.mask.shape)) // 16


def _sizes(difference: Picture) -> Picture:
    """As it is, and blurred: in a shrunken video a shape falls on the pixels differently in each place."""
    blurred = cv2.GaussianBlur(difference, (3, 3), 0.7, borderType=cv2.BORDER_CONSTANT)
    return np.array([cv2.norm(difference), cv2.norm(blurred)])


@dataclass(frozen=True)
class _Sighting:
    frame: int
    box: Box
    shape: Shape
    move: float  # pixels


def learn_shapes(store: FrameStore, moved: list[list[Box]]) -> list[Shape]:
    """`moved` holds the boxes in which each frame differs from the one before."""
    calm = [frame for frame, boxes in enumerate(moved) if 0 < len(boxes) <= 6]
    sightings = [seen for frame in calm for seen in _sightings(store, frame, moved[frame])]
    sightings = sightings[:: 1 + len(sightings) // MOST_SIGHTINGS]
    groups = []
    while sightings:
        leader = max(sightings, key=_completeness)
        places = [(seen, _place_of(leader.shape, seen, store)) for seen in sightings]
        sightings = [seen for seen, place in places if not place and seen is not leader]
        found = [(seen.frame, place) for seen, place in places if place]
        groups += [] if _is_typed(found) else [(leader, found)]
    groups.sort(key=lambda group: (not _roams(group[1]), -len(group[1])))
    if not groups or not _roams(groups[0][1]):
        return []
    usual = max(groups[0][0].box[2:])
    return [
        _refined(leader.shape, places, store)
        for leader, places in groups
        if is_of_a_size(max(leader.box[2:]), usual) and len(places) > 1
    ][:MOST_SHAPES]


def is_of_a_size(size: float, usual: float) -> bool:
    """As the shapes of one pointer are."""
    return 0.55 * usual <= size <= 1.7 * usual


def shape_between(clear: Picture, covered: Picture, size: int) -> Shape | None:
    """The pointer of about this size that `covered` shows on the ground of `clear`."""
    # A hovered button changes too, but by less than a pointer's outline or body.
    difference = cv2.absdiff(cv2.blur(clear, (2, 2)), cv2.blur(covered, (2, 2)))
    mask = (difference > max(EDGE, 0.4 * difference.max())).astype(np.uint8)
    found = max(blobs(mask, 1, 1), key=lambda blob: blob.pixels, default=None)
    if (
        not found
        or found.box.w < SMALLEST[0] - 1
        or not 0.55 * size <= found.box.h
        or max(found.box[2:]) > 1.5 * size
    ):
        return None
    box = found.box.grown(1).clipped(extent(mask))
    mask = filled(dilated(mask[box.slices], 1))
    return Shape(covered[box.slices], mask)


def shape_of_nudge(before: Picture, after: Picture, size: int) -> Shape | None:
    """The pointer of about this size that has moved by a pixel or two."""
    found = max(blobs(sharp_change(before, after), 2, 2), key=lambda blob: blob.pixels, default=None)
    if (
        not found
        or found.box.w < SMALLEST[0]
        or not 0.6 * size <= found.box.h
        or max(found.box[2:]) > 1.6 * size
    ):
        return None
    box = found.box.grown(-1)
    mask = np.zeros((box.h, box.w), np.uint8)
    points = cv2.findNonZero(_solid(before[box.slices], after[box.slices]))
    if points is None:
        return None
    cv2.fillConvexPoly(mask, cv2.convexHull(points), 1)
    tight = bounds(mask)
    return Shape(after[box.slices][tight.slices], mask[tight.slices])


def completed(shape: Shape, pairs: list[tuple[Picture, Picture]]) -> Shape:
    """`pairs` show places with the shape in their middle, and without it."""
    pictures, grounds = (np.array(each, np.float32) for each in zip(*pairs, strict=True))
    usual = np.median(pictures, axis=0)
    steady = np.percentile(np.abs(pictures - usual), 80, axis=0) < SAME
    known = np.pad(shape.mask, (usual.shape[0] - shape.mask.shape[0]) // 2)
    mask: Mask = known | (steady & ((np.abs(pictures - grounds) > EDGE).mean(axis=0) > 0.4))
    labels = cv2.connectedComponents(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)))[1]
    mask = filled(np.isin(labels, labels[known > 0]).astype(np.uint8) & (labels > 0))
    tight = bounds(mask)
    return Shape(usual.astype(np.uint8)[tight.slices], mask[tight.slices])


def _completeness(seen: _Sighting) -> tuple[bool, float]:
    """A long move shows the whole shape on clear ground; a nudge may show only some edges."""
    return seen.move > max(seen.box[2:]), int(seen.shape.mask.sum()) * min(seen.move, 3)


def _roams(places: list[tuple[int, Box]]) -> bool:
    """A pointer travels both across and down, unlike a spinner or sliding text."""
    area = Box.around(box for _, box in places) if places else Box(0, 0, 0, 0)
    return len(places) >= 3 and area.w > 2 * places[0][1].w and area.h > 1.3 * places[0][1].h


def _is_typed(places: list[tuple[int, Box]]) -> bool:
    """A password's last dots and its caret move as one piece too, but only along their row."""
    return len({box.y for _, box in places}) <= min(2, len(places) / 2)


def _place_of(shape: Shape, seen: _Sighting, store: FrameStore) -> Box | None:
    height, width = shape.mask.shape
    window = seen.box.grown(max(0, width - seen.box.w) + 3, max(0, height - seen.box.h) + 3).clipped(
        store.box
    )
    misfit, box = shape.find(store.crop(seen.frame, window))
    return box.moved(window.x, window.y) if misfit < FIT else None


def _sightings(store: FrameStore, frame: int, boxes: list[Box]) -> Iterator[_Sighting]:
    sized = [
        box.grown(2) for box in boxes if box.w >= SMALLEST[0] and SMALLEST[1] <= box.h <= LARGEST >= box.w
    ]
    sized = [box for box in sized if store.box.covers(box.grown(NUDGE))]
    twins = [(a, b) for a, b in combinations(sized, 2) if abs(a.w - b.w) <= 3 and abs(a.h - b.h) <= 3]
    for a, b in twins:
        # Of the two places, the pointer now is in the one that gained detail.
        gain = [store.crop(frame, box).std() - store.crop(frame - 1, box).std() for box in (a, b)]
        new, old = (a, b) if gain[0] > gain[1] else (b, a)
        if seen := _moved(store, frame, new, Box(old.x, old.y, new.w, new.h).grown(2)):
            yield seen
    if not twins:
        for box in sized:
            if seen := _moved(store, frame, box, box.grown(NUDGE)):
                yield seen


def _moved(store: FrameStore, frame: int, box: Box, source: Box) -> _Sighting | None:
    """The thing in `box`, if it came as one piece from somewhere in `source`."""
    now, under = store.crop(frame, box), store.crop(frame - 1, box)
    changed = _solid(now, under)
    if not changed.any() or not store.box.covers(source):
        return None
    earlier = store.crop(frame - 1, source)
    misfit, place = Shape(now, changed).find(earlier)
    origin = place.moved(source.x, source.y)
    if misfit > FIT or origin == box:
        return None
    came = earlier[place.slices]
    mask = changed & _solid(store.crop(frame, origin), came) & (cv2.absdiff(now, came) < SAME)
    mask = filled(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)))
    tight = bounds(mask)
    if tight.w < SMALLEST[0] or tight.h < SMALLEST[1] or mask.sum() < 0.4 * changed.sum():
        return None
    if now[mask > 0].std() < EDGE:  # the outline has the background's colour, and belongs to the shape
        mask = dilated(mask, 1)
        tight = bounds(mask)
    shape = Shape(now[tight.slices], mask[tight.slices])
    return _Sighting(frame, tight.moved(box.x, box.y), shape, math.dist(box[:2], origin[:2]))


def _solid(one: Picture, other: Picture) -> Mask:
    changed = (cv2.absdiff(one, other) > EDGE).astype(np.uint8)
    return filled(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)))


def _refined(shape: Shape, places: list[tuple[int, Box]], store: FrameStore) -> Shape:
    """Average out noise, and drop the pixels that belong to the background."""
    pictures = np.array([store.crop(frame, box) for frame, box in places])
    usual = np.median(pictures, axis=0)
    steady = np.percentile(np.abs(pictures - usual), 85, axis=0) < SAME
    mask = filled(shape.mask & steady)
    if mask.sum() < 0.6 * shape.mask.sum():
        mask = shape.mask
    tight = bounds(mask)
    return Shape(usual.astype(np.uint8)[tight.slices], mask[tight.slices])
