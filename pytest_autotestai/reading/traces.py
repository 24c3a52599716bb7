"""Observes what a reaction leaves behind: whether it lasts, and what it says of an unseen pointer."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.bursts import Burst
from pytest_autotestai.reading.keystrokes import Typing
from pytest_autotestai.reading.pixels import Blob
from pytest_autotestai.reading.pointer import Rest
from pytest_autotestai.reading.scene import Scene

AWAY = 40  # CSS pixels that the pointer must move before a hover effect can be expected to end
TOOLTIP_HEIGHT = 45  # CSS pixels
CONTROL_HEIGHT = 70  # CSS pixels; a taller change is not one control's
HOVER_TO_CLICK_S = 2.5


def lasting_pixels(scene: Scene, burst: Burst, rest: Rest, rests: list[Rest]) -> int:
    """How much of a change stays once the pointer has left, at scale 1. Hover effects and tooltips don't."""
    away = (
        other
        for other in rests
        if other.first > rest.last and other.until - other.at > 0.12 and _apart(scene, rest, other)
    )
    settled = next((other.at for other in away), scene.film.end)
    total = 0
    for box, _ in sorted(burst.sharp, key=lambda blob: -blob.pixels)[:20]:
        # A menu that a click opened may close on the way to the next rest, but later than a tooltip.
        gone = settled if box.h < TOOLTIP_HEIGHT * scene.scale else min(settled, rest.until + 0.3)
        checked = burst.last if rest.seen_by_traces else max(burst.last, scene.film.frame_at(gone))
        changed = scene.difference(burst.first - 1, burst.last, box)
        total += cv2.countNonZero(changed & scene.difference(burst.first - 1, checked, box))
    lasting = round(total / scene.scale**2)
    return lasting if lasting > min(0.3 * burst.pixels, 2500) else 0


def _apart(scene: Scene, one: Rest, other: Rest) -> bool:
    return bool(np.hypot(one.point.x - other.point.x, one.point.y - other.point.y) > AWAY * scene.scale / 2)


def restores(scene: Scene, burst: Burst, closed: int, opened: int) -> bool:
    """Whether the burst takes away most of what came between two earlier frames, and does little else."""
    came = scene.change(closed, opened).sharp
    if not came:
        return False
    box = (
        Box.around(blob.box for blob in came if blob.box.overlaps(burst.box.grown(4)))
        if any(blob.box.overlaps(burst.box) for blob in came)
        else None
    )
    if not box:
        return False
    was_open = cv2.countNonZero(scene.difference(closed, burst.first - 1, burst.box))
    still_open = cv2.countNonZero(scene.difference(closed, burst.last, burst.box))
    return still_open < 0.45 * was_open and box.h > 30 * scene.scale


def rests_from_traces(scene: Scene, bursts: list[Burst], typings: list[Typing]) -> list[Rest]:
    """Where the pointer must have been, in a video that doesn't show it."""
    rests: list[Rest] = []
    hovered: list[tuple[Burst, Box]] = []
    for burst in bursts:
        if burst.scrolled or any(typing.first.at <= burst.at <= typing.last.at + 0.06 for typing in typings):
            hovered = []
            continue
        blobs = burst.sharp or burst.faint
        styled = [blob for blob in blobs if _is_restyled(scene, burst, blob)] if len(blobs) < 6 else []
        ticks = [blob for blob in blobs if _is_tick(scene, burst, blob, bursts)]
        if len(styled) == len(blobs) and not ticks:
            for box, _ in styled:
                undone = [each for each in hovered if _undoes(scene, burst, each[0], box)]
                hovered = [each for each in hovered if not each[1].overlaps(box)] + (
                    [] if undone else [(burst, box)]
                )
            continue
        typed = max((typing.last.at for typing in typings if typing.last.at < burst.at), default=-1.0)
        hovered = [
            each for each in hovered if burst.at - each[0].at < HOVER_TO_CLICK_S and each[0].at > typed
        ]
        place = None
        if ticks and burst.content < 2500:
            place = min(ticks, key=lambda blob: blob.box.x).box.centre
        elif hovered:
            place = _middle(scene, hovered[-1][1])
        elif burst.at - max([typed, *(rest.until for rest in rests[-1:])]) > 1.2 and burst.opening:
            place = _middle(scene, min(burst.opening, key=lambda blob: (blob.box.y, blob.box.x)).box)
        if place:
            since = max(burst.at - 0.2, typed + 0.01)
            rests.append(
                Rest(
                    burst.first - 1,
                    burst.last,
                    min(since, burst.at - 0.05),
                    burst.until,
                    place,
                    seen_by_traces=True,
                )
            )
        hovered = []
    return rests


def _middle(scene: Scene, box: Box) -> Point:
    if box.h <= 5 * scene.scale:  # an underline
        return Point(box.centre.x, box.y - 5 * scene.scale)
    return Point(box.centre.x, box.y + min(box.h / 2, 16 * scene.scale))


def _is_restyled(scene: Scene, burst: Burst, blob: Blob) -> bool:
    """Whether the same control only took another look: a tint, an underline, a ring or a small icon."""
    if blob.box.h > CONTROL_HEIGHT * scene.scale:
        return not burst.sharp or burst.content < 60
    if blob.box.h <= 5 * scene.scale or max(blob.box[2:]) < 24 * scene.scale:
        return True
    inner = blob.box.grown(-min(4 * scene.scale, blob.box.w / 4), -min(4 * scene.scale, blob.box.h / 4))
    before, after = scene.film.crop(burst.first - 1, inner), scene.film.crop(burst.last, inner)
    return (
        max(before.std(), after.std()) < 6
        or abs(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED)[0, 0]) > 0.6
    )


def _is_tick(scene: Scene, burst: Burst, blob: Blob, bursts: list[Burst]) -> bool:
    """A small square that was there before, and stays changed."""
    box = blob.box
    if not burst.sharp or not 7 * scene.scale <= min(box[2:]) <= max(box[2:]) <= min(
        28 * scene.scale, 1.4 * min(box[2:])
    ):
        return False
    around = box.grown(4 * scene.scale)
    if min(scene.film.crop(frame, around).std() for frame in (burst.first - 1, burst.last)) < 5:
        return False
    soon = scene.film.frame_at(burst.until + 1.2)
    return blob.pixels > 0.3 * box.area and not _same(scene, burst.first - 1, soon, box)


def _undoes(scene: Scene, burst: Burst, earlier: Burst, box: Box) -> bool:
    return earlier.box.overlaps(box) and _same(scene, earlier.first - 1, burst.last, box)


def _same(scene: Scene, one: int, other: int, box: Box) -> bool:
    return float(cv2.absdiff(scene.film.crop(one, box), scene.film.crop(other, box)).mean()) < 3
