"""Small operations on grey pictures."""

from __future__ import annotations

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pytest_autotestai.geometry import Box, Point

Picture = NDArray[Any]
Mask = NDArray[Any]  # 0 or 1, as bytes

# Grey levels, averaged over 3x3 pixels. Compression noise cancels out below this; a full stop doesn't.
SHARP_CHANGE = 19
# Grey levels, averaged over 9x9 pixels: enough for the tint of a hovered row.
FAINT_CHANGE = 6


class Blob(NamedTuple):
    box: Box
    pixels: int


def extent(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])


def resized(picture: Picture, size: tuple[int, int]) -> Picture:
    return cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)


def chroma_of(colours: Picture) -> Picture:
    """At half size, as videos keep it."""
    half = cv2.resize(colours, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(half, cv2.COLOR_BGR2YCrCb)[..., 1:].copy()


def sharp_change(before: Picture, after: Picture) -> Mask:
    return _averaged_change(before, after, 3, SHARP_CHANGE)


def faint_change(before: Picture, after: Picture) -> Mask:
    return _averaged_change(before, after, 9, FAINT_CHANGE)


def _averaged_change(before: Picture, after: Picture, side: int, level: int) -> Mask:
    if cv2.norm(before, after, cv2.NORM_INF) < level:  # as in most tiles that compression has touched
        return np.zeros(before.shape, np.uint8)
    difference = cv2.absdiff(cv2.blur(before, (side, side)), cv2.blur(after, (side, side)))
    return cv2.threshold(difference, level, 1, cv2.THRESH_BINARY)[1]


def dilated(mask: Mask, across: int, down: int | None = None) -> Mask:
    down = across if down is None else down
    return cv2.dilate(mask, np.ones((2 * down + 1, 2 * across + 1), np.uint8))


def filled(mask: Mask) -> Mask:
    """The mask without its holes."""
    solid = np.zeros_like(mask)
    cv2.drawContours(solid, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, -1)
    return solid


def bounds(mask: Mask) -> Box:
    return Box(*cv2.boundingRect(mask))


def blobs(mask: Mask, across: int = 0, down: int = 0) -> list[Blob]:
    """The groups of set pixels, bridging gaps of up to twice `across` and `down`."""
    if not mask.size or not cv2.countNonZero(mask):
        return []
    used = bounds(mask)
    # With this margin, each group's box is exactly its widened box less the widening.
    mask = cv2.copyMakeBorder(mask[used.slices], down, down, across, across, cv2.BORDER_CONSTANT, value=0)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(dilated(mask, across, down))
    pixels = np.bincount(labels[mask.view(bool)], minlength=count).tolist()
    return [
        Blob(Box(used.x + x, used.y + y, width - 2 * across, height - 2 * down), its)
        for (x, y, width, height, _), its in zip(stats[1:].tolist(), pixels[1:], strict=True)
    ]


def paint(canvas: Mask, origin: Box, mask: Mask, box: Box) -> None:
    """Set the pixels of `mask`, which lies at `box`, in `canvas`, which lies at `origin`."""
    shared = box.clipped(origin)
    if shared.area:
        canvas[shared.moved(-origin.x, -origin.y).slices] |= mask[shared.moved(-box.x, -box.y).slices]


def background(picture: Picture) -> int:
    """The commonest grey level, allowing for noise."""
    counts = np.convolve(np.bincount(picture.ravel(), minlength=256), [1, 2, 3, 2, 1], "same")
    return int(counts.argmax())


def ink(picture: Picture, share: float = 0.35) -> Mask:
    """The pixels that stand out from the background by this share of the strongest contrast."""
    contrast = np.abs(picture.astype(np.int16) - background(picture))
    mask: Mask = (contrast > max(SHARP_CHANGE, share * contrast.max())).astype(np.uint8)
    return mask


def likeness(one: Picture, other: Picture) -> float:
    """From 0 to 1: how far two pictures of one size show the same shapes, in whatever colours."""
    if min(one.std(), other.std()) < 4:
        return 0
    return abs(float(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0]))


def runs(flags: ArrayLike) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values."""
    edges = np.flatnonzero(np.diff(np.concatenate(([0], np.asarray(flags, bool), [0])))).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def flat_area(picture: Picture, start: Point, tolerance: int) -> Box:
    """The extent of the one colour that surrounds a point, such as the inside of a field."""
    x, y = (
        min(max(0, round(start.x)), picture.shape[1] - 1),
        min(max(0, round(start.y)), picture.shape[0] - 1),
    )
    flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
    reached = np.zeros((picture.shape[0] + 2, picture.shape[1] + 2), np.uint8)
    return Box(*cv2.floodFill(picture, reached, (x, y), 0, tolerance, tolerance, flags)[3])
