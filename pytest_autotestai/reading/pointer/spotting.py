"""Spots the pointer with a small network, where it is too small or moves too seldom to be learnt."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from statistics import median
from typing import Any

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.networks import load_network
from pytest_autotestai.reading.pixels import bounds, filled
from pytest_autotestai.reading.pointer.shapes import FIT, Kind, Shape, is_of_a_size
from pytest_autotestai.reading.pointer.tracking import Pointer
from pytest_autotestai.reading.video.store import FrameStore

KINDS: tuple[Kind, ...] = "arrow", "hand", "beam"  # the network's first outputs; its last is the mask
LIKELY, SURE = 0.7, 0.85
FIRM_FIT = 0.5  # misfit
COVERED = 0.4  # likelihood from which a pixel is the pointer's
MARGIN_PX = 20
MOST_PIXELS = 80_000  # that are searched in one frame
MOST_PROBES = 60


def with_spotted(
    store: FrameStore, track: list[Pointer | None], moved: list[list[Box]]
) -> list[Pointer | None]:
    """The track with its gaps filled. `moved` holds the boxes in which each frame differs from the last.

    A shape that fits only loosely may be a part of the page, so the network has the first word there too.
    """
    firm = [each if each and each.misfit < FIRM_FIT else None for each in track]
    pairs = list(zip(_filled(store, firm, moved), track, strict=True))
    refuted = {
        loose.box for spotted, loose in pairs if spotted and loose and not spotted.box.overlaps(loose.box)
    }
    return [spotted or (None if loose and loose.box in refuted else loose) for spotted, loose in pairs]


def _filled(store: FrameStore, track: list[Pointer | None], moved: list[list[Box]]) -> list[Pointer | None]:
    known = list(filter(None, track)) or _probed(store, moved)
    if not known:
        return track
    size, whole = median(each.box.h for each in known), list(track)
    forwards = ((frame, frame - 1) for frame in range(1, len(store)))
    backwards = ((frame, frame + 1) for frame in reversed(range(len(store) - 1)))
    for frame, neighbour in (*forwards, *backwards):
        if whole[frame]:
            continue
        last, changes = whole[neighbour], moved[max(frame, neighbour)]
        is_left_alone = last and not any(box.overlaps(last.box) for box in changes)
        found = (
            each
            for each in _spotted(store, frame, neighbour, changes, last)
            if is_of_a_size(each.box.h, size)
        )
        stays = last and (is_left_alone or last.shape.find(store.crop(frame, last.box))[0] < FIT)
        rivals = (each for each in found if not is_left_alone or each.misfit <= 1 - SURE)
        whole[frame] = min(rivals, key=lambda each: each.misfit, default=last if stays else None)
    return whole


def _probed(store: FrameStore, moved: list[list[Box]]) -> list[Pointer]:
    """Nothing, unless a pointer is plainly seen in several places. A typed letter may look like a beam."""
    frames = sorted(
        (frame for frame, boxes in enumerate(moved) if boxes), key=lambda frame: len(moved[frame])
    )
    frames = frames[:: 1 + len(frames) // (2 * MOST_PROBES)][:MOST_PROBES]
    pairs = [(*pair, moved[frame]) for frame in frames for pair in ((frame, frame - 1), (frame - 1, frame))]
    seen = [each for pair in pairs for each in _spotted(store, *pair, None) if each.misfit <= 1 - SURE]
    places = [each.point for each in seen if each.shape.kind != "beam"]
    is_roaming = places and any(each.box.distance(places[0]) > each.box.h for each in seen)
    return seen if is_roaming else []


def _spotted(
    store: FrameStore, frame: int, neighbour: int, changes: list[Box], last: Pointer | None
) -> Iterator[Pointer]:
    """What has the look of a pointer in this frame, and is not there in its neighbour."""
    for window in _windows(changes, last, store.box):
        pictures = np.array([store.crop(each, window) for each in (frame, neighbour)])
        *spots, mask = _network().run(None, {"frames": pictures[None].astype(np.float32) / 127.5 - 1})[0][0]
        kind = int(np.argmax([each.max() for each in spots]))
        _, likelihood, _, (x, y) = cv2.minMaxLoc(spots[kind])
        labels = cv2.connectedComponents((mask[: window.h, : window.w] > COVERED).astype(np.uint8))[1]
        own = labels[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3].max(initial=0)
        if likelihood >= LIKELY and own:
            body = filled((labels == own).astype(np.uint8))
            box = bounds(body)
            shape = Shape(
                pictures[0][box.slices], body[box.slices], (KINDS[kind], Point(x - box.x, y - box.y))
            )
            yield Pointer(shape, box.moved(window.x, window.y), 1 - likelihood)


def _windows(changes: list[Box], last: Pointer | None, frame: Box) -> Iterator[Box]:
    """Around the pointer's last place first, then around the smallest changes."""
    boxes = sorted((box for box in changes if min(box.w, box.h) > 3), key=lambda box: box.area)
    if last and any(box.overlaps(last.box) for box in changes):
        boxes.insert(0, last.box)
    searched: list[Box] = []
    for box in boxes:
        window = box.grown(MARGIN_PX).clipped(frame)
        if sum(each.area for each in (*searched, window)) > MOST_PIXELS:
            return
        if not any(each.covers(box.grown(MARGIN_PX / 2)) for each in searched):
            searched.append(window)
            yield window


@cache
def _network() -> Any:
    return load_network(__package__, "spotter.onnx")
