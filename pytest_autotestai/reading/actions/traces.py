"""Observes what a reaction leaves behind: whether it lasts, and what it says of an unseen pointer."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.actions.bursts import NEW_SCREEN, Burst
from pytest_autotestai.reading.pixels import FAINT_CHANGE, Blob, likeness
from pytest_autotestai.reading.pointer.rests import Rest
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.strokes import Typing

AWAY = 20  # CSS pixels that the pointer must move before a hover effect can be expected to end
APPROACH_S = 0.25  # before a rest, when hover effects have not begun
FADE_S = 0.35  # that a menu takes to close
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
    settled = next((other.at for other in away), scene.store.end)
    approach = min(rest.first, max(scene.start, scene.store.frame_at(rest.at - APPROACH_S)))
    total = 0
    for box, _ in sorted(burst.sharp, key=lambda blob: -blob.pixels)[:20]:
        # A clicked menu may close on the way to the next rest, but later than a tooltip does.
        gone = settled if box.h < TOOLTIP_HEIGHT * scene.scale else min(settled, rest.until + 0.3)
        checked = burst.last if rest.seen_by_traces else max(burst.last, scene.store.frame_at(gone))
        changed = scene.difference(burst.first - 1, burst.last, box)
        for earlier in {burst.first - 1, *([] if rest.seen_by_traces else [rest.first, approach])}:
            changed &= scene.difference(earlier, checked, box) | scene.covered([earlier], box)
        total += cv2.countNonZero(changed)
    lasting = round(total / scene.scale**2)
    return lasting if lasting > min(0.3 * burst.pixels, NEW_SCREEN) else 0


def _apart(scene: Scene, one: Rest, other: Rest) -> bool:
    return bool(np.hypot(one.point.x - other.point.x, one.point.y - other.point.y) > AWAY * scene.scale)


def is_a_flash(scene: Scene, burst: Burst, rest: Rest) -> bool:
    """Whether a control under the still pointer looks pressed, and at once as before again."""
    before, released = burst.first - 1, min(rest.last, scene.store.frame_at(burst.at + FADE_S))
    pointers = [scene.track[frame] for frame in (before, burst.first, released)]
    if not all(each and each.box.distance(rest.point) <= scene.scale for each in pointers):
        return False
    pressed = scene.change(before, burst.first)
    near = Box.at(rest.point).grown(CONTROL_HEIGHT * scene.scale, AWAY * scene.scale / 2)
    parts = [box for box, _ in (*pressed.sharp, *pressed.faint) if box.overlaps(near)]
    if not parts or (box := Box.around(parts)).h > CONTROL_HEIGHT * scene.scale:
        return False
    clear = scene.covered((before, burst.first, released), box) == 0
    was = scene.store.crop(before, box)
    during, after = (cv2.absdiff(was, scene.store.crop(e, box))[clear] for e in (burst.first, released))
    is_around = box.distance(rest.point) == 0 and min(box[2:]) > AWAY * scene.scale / 2 and clear.any()
    return bool(is_around and during.mean() > max(FAINT_CHANGE, 3 * after.mean()))


def was_changing(scene: Scene, burst: Burst) -> bool:
    """Whether the same place had begun to change just before, as by a hover on the pointer's way in."""
    return any(
        box.overlaps(opening.box)
        for change in scene.changes
        if burst.at - 0.11 < change.at < burst.at
        for box, _ in (*change.sharp, *change.faint)
        for opening in burst.opening
    )


def is_on_nothing(scene: Scene, frame: int, point: Point) -> bool:
    """Whether the pointer is a plain arrow on an empty part of the page."""
    spot = Box.at(point).grown(40 * scene.scale, 14 * scene.scale).clipped(scene.page)
    return (
        scene.pointer_kind(frame) == "arrow" and spot.area > 0 and float(scene.clean(frame, spot).std()) < 4
    )


def restores(scene: Scene, burst: Burst, closed: int) -> bool:
    """Whether the burst takes away most of what has come since an earlier frame."""
    was_open, still_open = (
        sum(pixels for _, pixels in scene.change(closed, frame).sharp)
        for frame in (burst.first - 1, burst.last)
    )
    return still_open < 0.55 * was_open and burst.box.h > 30 * scene.scale


def takes_away(scene: Scene, burst: Burst, popup: Box, closed: int) -> bool:
    """Whether a popup goes with this burst and the fading after it, while the rest of the page stays."""
    before, later = burst.first - 1, max(burst.last, scene.store.frame_at(burst.at + FADE_S))
    if popup.h < TOOLTIP_HEIGHT * scene.scale or popup.area > 0.5 * scene.page.area:
        return False
    drawn = scene.difference(closed, before, popup)
    gone = int((drawn & scene.difference(before, later, popup)).sum())
    around = popup.grown(60 * scene.scale)
    elsewhere = sum(pixels for box, pixels in scene.change(before, later).sharp if not around.overlaps(box))
    return gone > 0.5 * cv2.countNonZero(drawn) and elsewhere < 0.5 * gone


def rests_from_traces(scene: Scene, bursts: list[Burst], typings: list[Typing]) -> list[Rest]:
    """Where the pointer must have been, in a video that doesn't show it."""
    rests: list[Rest] = []
    hovered: list[tuple[Burst, Box]] = []
    for burst in bursts:
        answered = max(
            (other.at for other in bursts if other.is_new_screen and other.at < burst.at), default=-1
        )
        if burst.scrolled or any(typing.first.at <= burst.at <= typing.last.at + 0.06 for typing in typings):
            hovered = []
            continue
        typed = next((typing for typing in reversed(typings) if typing.last.at < burst.at), None)
        blobs = sorted(burst.sharp or burst.faint, key=lambda blob: blob.pixels)
        ticks = [blob for blob in blobs if _is_tick(scene, burst, blob)]
        if len(blobs) < 6 and not ticks and all(_is_restyled(scene, burst, blob) for blob in blobs):
            for box, _ in [*(blob for blob in burst.faint if blob not in blobs), *blobs]:
                hovered = _hovering(scene, hovered, burst, box, typed)
            continue
        busy = max([typed.last.at if typed else -1, *(rest.until for rest in rests[-1:])])
        hovered = [each for each in hovered if max(busy, burst.at - HOVER_TO_CLICK_S) < each[0].at]
        since, place = burst.at - 0.2, None
        if ticks and not burst.is_new_screen:
            place = min(ticks, key=lambda blob: blob.box.x).box.centre
        elif hovered:
            since, place = min(since, hovered[-1][0].until), _middle(scene, hovered[-1][1])
        elif typed and typed.last.at >= max(answered, busy) and _brings_screen(bursts, burst):
            continue  # with no sign of the pointer since the typing, a key has sent the form
        elif burst.at - busy > 1.2 and burst.opening:
            place = _middle(scene, min(burst.opening, key=lambda blob: (blob.box.y, blob.box.x)).box)
        if place:
            since = min(max(since, busy + 0.01), burst.at - 0.05)
            rests.append(Rest(burst.first - 1, burst.last, since, burst.until, place, seen_by_traces=True))
        hovered = []
    return rests


def _brings_screen(bursts: list[Burst], burst: Burst) -> bool:
    return any(later.is_new_screen for later in bursts if 0 <= later.at - burst.at < HOVER_TO_CLICK_S / 2)


def _hovering(
    scene: Scene, hovered: list[tuple[Burst, Box]], burst: Burst, box: Box, typed: Typing | None
) -> list[tuple[Burst, Box]]:
    """The controls that look hovered after this change, the latest last."""
    others = [each for each in hovered if not each[1].overlaps(box)]
    undone = any(_undoes(scene, burst, earlier, box) for earlier, _ in hovered)
    vanished = bool(burst.sharp) and scene.store.crop(burst.last, box.grown(0, 8 * scene.scale)).std() < 3
    loses_focus = typed is not None and box.overlaps(typed.box)
    return others if undone or vanished or loses_focus else [*others, (burst, box)]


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
    before, after = scene.store.crop(burst.first - 1, inner), scene.store.crop(burst.last, inner)
    return bool(max(before.std(), after.std()) < 6) or likeness(before, after) > 0.6


def _is_tick(scene: Scene, burst: Burst, blob: Blob) -> bool:
    """A small square that was there before, and stays changed."""
    box = blob.box
    if not burst.sharp or not 7 * scene.scale <= min(box[2:]) <= max(box[2:]) <= min(
        28 * scene.scale, 1.4 * min(box[2:])
    ):
        return False
    around = box.grown(4 * scene.scale)
    if min(scene.store.crop(frame, around).std() for frame in (burst.first - 1, burst.last)) < 5:
        return False
    soon = scene.store.frame_at(burst.until + 1.2)
    return blob.pixels > 0.3 * box.area and not _same(scene, burst.first - 1, soon, box)


def _undoes(scene: Scene, burst: Burst, earlier: Burst, box: Box) -> bool:
    return earlier.box.overlaps(box) and _same(scene, earlier.first - 1, burst.last, box)


def _same(scene: Scene, one: int, other: int, box: Box) -> bool:
    return float(cv2.absdiff(scene.store.crop(one, box), scene.store.crop(other, box)).mean()) < 3
