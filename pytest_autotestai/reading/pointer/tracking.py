"""Follows the pointer from frame to frame."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.pixels import blobs, runs, sharp_change
from pytest_autotestai.reading.pointer.shapes import (
    EDGE,
    FIT,
    LARGEST,
    MOST_SHAPES,
    Shape,
    completed,
    learn_shapes,
    shape_between,
    shape_of_nudge,
)
from pytest_autotestai.reading.threads import in_parallel
from pytest_autotestai.reading.video.store import FrameStore

GOOD_FIT = 0.3  # a match this close is not worth comparing with other shapes
LOOSE_FIT = 0.75  # enough for a pointer that was seen a frame ago
APPROACH_S = 0.2  # a pointer that stands still for longer has arrived


@dataclass(frozen=True)
class Pointer:
    shape: Shape
    box: Box
    misfit: float

    @property
    def point(self) -> Point:
        return Point(self.box.x + self.shape.hotspot.x, self.box.y + self.shape.hotspot.y)

    @cached_property
    def covered(self) -> Box:
        return self.box.grown(self.shape.margin)


def changes_of(store: FrameStore) -> list[list[Box]]:
    """The boxes in which each frame differs from the one before."""
    return [[], *in_parallel(partial(_moved, store), range(1, len(store)))]


def follow_pointer(store: FrameStore, moved: list[list[Box]]) -> list[Pointer | None]:
    """The pointer in each frame, where it has one of the shapes that it was seen to move in."""
    shapes = learn_shapes(store, moved)
    if not shapes:
        return [None] * len(store)
    track = _follow(store, shapes, moved)
    shapes = [_completed(store, shape, track) for shape in shapes]
    track = _follow(store, shapes, moved)
    rare = _shapes_in_gaps(store, track, moved, max(shapes[0].mask.shape))
    return _follow(store, shapes + rare, moved) if rare else track


def _follow(store: FrameStore, shapes: list[Shape], moved: list[list[Box]]) -> list[Pointer | None]:
    track: list[Pointer | None] = [None] * len(store)
    known = None
    for frame in range(1, len(store)):
        track[frame] = _next(store, shapes, frame, frame - 1, moved[frame], track[frame - 1], known)
        known = track[frame] or known
    # A pointer shows itself by moving, so where it stood before is only found by going back.
    for frame in range(len(store) - 2, -1, -1):
        if not track[frame] and (later := track[frame + 1]):
            track[frame] = _next(store, shapes, frame, frame + 1, moved[frame + 1], later, later)
    return track


def _completed(store: FrameStore, shape: Shape, track: list[Pointer | None]) -> Shape:
    """The shape with the parts that its first sighting missed, such as a tail or an outline."""
    places = {
        each.box: frame
        for frame, each in enumerate(track)
        if each and each.shape is shape and each.misfit < FIT
    }
    pairs = []
    for box, frame in list(places.items())[:: 1 + len(places) // 24]:
        window = box.grown(max(box[2:]) // 2)
        nearby = sorted(
            range(max(0, frame - 12), min(len(store), frame + 12)), key=lambda other: abs(other - frame)
        )
        clear = next(
            (
                other
                for other in nearby
                if (each := track[other]) and not each.box.grown(box.h / 2).overlaps(window)
            ),
            None,
        )
        if clear is not None and store.box.covers(window):
            pairs.append((store.crop(frame, window), store.crop(clear, window)))
    return completed(shape, pairs) if len(pairs) >= 4 else shape


def _shapes_in_gaps(
    store: FrameStore, track: list[Pointer | None], moved: list[list[Box]], size: int
) -> list[Shape]:
    """Shapes that the pointer takes only as it comes to rest, and so is never seen to travel in."""
    found: list[Shape] = []
    for start, end in runs(np.array([pointer is None for pointer in track])):
        last = track[start - 1] if start else None
        earlier = next(filter(None, track[store.frame_at(store.times[start] - APPROACH_S) : start]), None)
        if (
            not last
            or not earlier
            or earlier.box == last.box
            or store.until(end - 1) - store.times[start] < APPROACH_S
        ):
            continue
        frame, place = start - 1, last.box
        speed = math.dist(earlier.point, last.point) / APPROACH_S
        while frame + 1 < end and store.times[frame + 1] - store.times[max(frame, start)] < APPROACH_S:
            stride = speed * min(APPROACH_S, store.times[frame + 1] - store.times[frame])
            reach = place.grown(max(3 * size if frame <= start else size, 2 * stride))
            steps = [
                box
                for box in moved[frame + 1]
                if box.overlaps(reach) and 0.5 * size < box.h < 2 * size > box.w
            ]
            if not steps and frame >= start:  # the first step may be lost in the hover effect that it causes
                break
            frame += 1
            place = max(steps, key=lambda box: math.dist(box.centre, earlier.point), default=place)
        window = place.grown(0.3 * size).clipped(store.box)
        clear = next(
            (i for i in range(start - 1, -1, -1) if (p := track[i]) and not p.covered.overlaps(window)), None
        )
        if place != last.box and clear is not None:
            covered = store.crop(frame, window)
            known = any(shape.find(covered)[0] < FIT for shape in found)
            shape = shape_between(store.crop(clear, window), covered, size)
            shape = shape or shape_of_nudge(store.crop(frame - 1, window), covered, size)
            if shape and not known and shape.picture[shape.mask > 0].std() > EDGE:
                found.append(shape)
    return found[:MOST_SHAPES]


def _moved(store: FrameStore, frame: int) -> list[Box]:
    return [
        blob.box.moved(box.x, box.y)
        for box in store.touched(frame - 1, frame)
        for blob in blobs(sharp_change(store.crop(frame - 1, box), store.crop(frame, box)), 2, 2)
    ]


def _next(
    store: FrameStore,
    shapes: list[Shape],
    frame: int,
    neighbour: int,
    moved: list[Box],
    last: Pointer | None,
    known: Pointer | None,
) -> Pointer | None:
    """The pointer in `frame`, given that it is `last` in the neighbouring frame."""
    staying = None
    if last:
        misfit = last.shape.find(store.crop(frame, last.box))[0]
        is_held = _is_only_typed_under(last, moved)
        if is_held or misfit < max(GOOD_FIT, min(1.15 * last.misfit, FIT)):
            staying = Pointer(last.shape, last.box, min(misfit, last.misfit))
            if is_held or not any(box.overlaps(last.box) for box in moved):
                rivals = (
                    _rival(store, shape, frame, neighbour, moved)
                    for shape in shapes[: 1 if last.shape in shapes[:3] else 3]
                )
                return next(filter(None, rivals), staying)
    size = max(max(shape.mask.shape) for shape in shapes)
    windows = [box.grown(0.6 * size) for box in moved if box.h >= 0.3 * size and max(box[2:]) < 3 * LARGEST]
    if known:
        windows.sort(key=lambda box: box.distance(known.point))
        near = known.box.grown(4 * size)
        windows = windows[:4] + [
            box.grown(size).clipped(near) for box in moved if max(box[2:]) >= 3 * LARGEST
        ]
        windows.insert(0, known.box.grown(0.8 * size))
    best = staying
    for window in (box.clipped(store.box) for box in windows[:8]):
        if not window.area or not any(box.overlaps(window) for box in moved):
            continue
        picture = store.crop(frame, window)
        for shape in sorted(shapes, key=lambda shape: not known or shape is not known.shape):
            misfit, box = shape.find(picture)
            box = box.moved(window.x, window.y)
            if misfit >= (best.misfit if best else LOOSE_FIT if last else FIT):
                continue
            # What looks like a pointer but was already there is part of the page.
            arrived = shape.find(store.crop(neighbour, box))[0] > max(misfit + 0.2, FIT)
            if arrived and last and misfit >= GOOD_FIT and _is_still_there(store, frame, last, box):
                continue  # a letter that has just come
            if arrived or (last and last.box.overlaps(box)):
                best = Pointer(shape, box, misfit)
            if best and best.misfit < GOOD_FIT:
                return best
    if last and not staying and _misfit(store, frame, last) < (best.misfit if best else LOOSE_FIT):
        return last
    return best


def _is_still_there(store: FrameStore, frame: int, last: Pointer, other: Box) -> bool:
    """Whether the pointer has hardly moved, though `other` lies far away."""
    near = last.box.grown(last.box.h / 2).clipped(store.box)
    return (
        not near.grown(2 * near.h).overlaps(other) and last.shape.find(store.crop(frame, near))[0] < LOOSE_FIT
    )


def _is_only_typed_under(pointer: Pointer, moved: list[Box]) -> bool:
    """Letters spoil a beam, and their caret looks like one. But its top would change too if it left."""
    top = pointer.box._replace(h=max(2, pointer.box.h // 6))
    return pointer.misfit < GOOD_FIT and not any(map(top.overlaps, moved))


def _rival(store: FrameStore, usual: Shape, frame: int, neighbour: int, moved: list[Box]) -> Pointer | None:
    """The usual shape arriving somewhere else, which shows that we were following part of the page."""
    height, width = usual.mask.shape
    for box in moved[:6]:
        if 0.8 * width <= box.w < 3 * width and 0.8 * height <= box.h < 3 * height:
            window = box.grown(3).clipped(store.box)
            misfit, place = usual.find(store.crop(frame, window))
            pointer = Pointer(usual, place.moved(window.x, window.y), misfit)
            if misfit < GOOD_FIT and _misfit(store, neighbour, pointer) > FIT:
                return pointer
    return None


def _misfit(store: FrameStore, frame: int, pointer: Pointer) -> float:
    return pointer.shape.find(store.crop(frame, pointer.box))[0]
