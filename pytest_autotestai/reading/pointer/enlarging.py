"""Carries a shrunk video's track over to its enlarged frames, where the blur may hide the pointer."""

from __future__ import annotations

from functools import cache

import cv2

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.pixels import resized
from pytest_autotestai.reading.pointer.shapes import Shape
from pytest_autotestai.reading.pointer.spotting import FIRM_FIT
from pytest_autotestai.reading.pointer.tracking import Pointer
from pytest_autotestai.reading.video.store import FrameStore

Track = list[Pointer | None]


def firmer_track(store: FrameStore, track: Track, small_store: FrameStore, small_track: Track) -> Track:
    times = store.box.w // small_store.box.w
    small = [small_track[small_store.frame_at(at)] for at in store.times]
    firm, firm_when_small = (sum(e.misfit < FIRM_FIT for e in each if e) for each in (track, small))
    if 2 * firm >= firm_when_small:
        return track

    @cache
    def enlarged(shape: Shape) -> Shape:
        size, tip = (times * shape.mask.shape[1], times * len(shape.mask)), shape.hotspot
        mask = cv2.resize(shape.mask, size, interpolation=cv2.INTER_NEAREST)
        return Shape(resized(shape.picture, size), mask, (shape.kind, Point(times * tip.x, times * tip.y)))

    return [e and Pointer(enlarged(e.shape), Box(*(times * side for side in e.box)), e.misfit) for e in small]
