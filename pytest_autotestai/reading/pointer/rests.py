"""Observes where the pointer stands still."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.pointer.tracking import Pointer
from pytest_autotestai.reading.video.store import FrameStore

SHORTEST_REST_S = 0.06
LOST_S = 0.3  # unseen for longer, the pointer may turn up a little way off without having moved since
PAUSE_S = 0.15  # a shorter rest is the pointer's hesitation on its way


@dataclass(frozen=True)
class Rest:
    """The pointer stays in one place, or is hidden there, from frame `first` to frame `last`."""

    first: int
    last: int
    at: float
    until: float
    point: Point
    seen_by_traces: bool = False  # the video shows no pointer, only what it did

    @property
    def is_pause(self) -> bool:
        return self.until - self.at >= PAUSE_S


def find_rests(store: FrameStore, track: list[Pointer | None]) -> list[Rest]:
    seen = [(frame, pointer) for frame, pointer in enumerate(track) if pointer]
    if not seen:
        return []
    stays: list[tuple[int, Pointer]] = [seen[0]]
    for (last_seen, previous), (frame, pointer) in pairwise(seen):
        first, anchor = stays[-1]
        if _has_left(
            anchor, previous, pointer, was_lost=store.times[frame] - store.until(last_seen) > LOST_S
        ):
            stays.append((frame, pointer))
        elif pointer.shape is not anchor.shape:
            stays[-1] = (first, pointer)
    ends = [*(first for first, _ in stays[1:]), len(store)]
    rests = (
        Rest(first, end - 1, store.times[first], store.until(end - 1), anchor.point)
        for (first, anchor), end in zip(stays, ends, strict=True)
    )
    return [rest for rest in rests if rest.until - rest.at >= max(SHORTEST_REST_S, 1.6 * store.frame_gap)]


def point_until(store: FrameStore, track: list[Pointer | None], rest: Rest, frame: int) -> Point:
    """Where the pointer stood longest up to this frame. What a click draws around it spoils later shapes."""
    seconds = defaultdict[Point, float](float)
    for each in range(rest.first, frame + 1):
        if pointer := track[each]:
            seconds[pointer.point] += store.until(each) - store.times[each]
    return max(seconds, key=seconds.__getitem__, default=rest.point)


def _has_left(anchor: Pointer, previous: Pointer, pointer: Pointer, *, was_lost: bool) -> bool:
    size = max(pointer.box[2:])
    if was_lost:
        return math.dist(anchor.point, pointer.point) > 1.5 * size
    if pointer.shape is not previous.shape:  # hotspots are estimates, so a new shape seems to shift a little
        return math.dist(anchor.point, pointer.point) > 0.55 * size
    return math.dist(anchor.point, pointer.point) > 0.14 * size
