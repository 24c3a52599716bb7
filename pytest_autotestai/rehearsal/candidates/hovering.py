"""Finds an unseen pointer by what lights up in the video, and by trying the mouse there."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median_low

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import Picture, resized, sharp_change
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.outlines import box_in_video
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen, Video

RING_PX = 4  # around a control, which its hover may take in
SURROUNDINGS_PX = 8
FAINTEST_HOVER = 2  # grey levels
DIMMED = 30  # grey levels by which a dialog darkens the page behind it; a hovered row changes by fewer
REDRAWN_SHARE = 0.01  # of the page's pixels; a hover changes fewer

_Looks = dict[Element, Picture]


def tints(controls: Sequence[Element], earlier: Sequence[Screen], before: Verdict) -> dict[Element, float]:
    """In grey levels, beyond what compression does to all. On some screens the pointer was there already."""
    places = {each: before.layout.box_in_video(each.box, each.layer) for each in controls}
    found = dict.fromkeys(controls, 0.0)
    for screen in earlier if controls else ():
        own = {each: _tint(box, screen, before.screen) for each, box in places.items()}
        usual = max(0, median_low([0, *own.values()]))
        found = {each: max(found[each], own[each] - usual) for each in controls}
    return found


def try_hovers(
    suspects: Sequence[Element], earlier: Sequence[Screen], verdict: Verdict, mirror: Mirror
) -> dict[Element, dict[str, float]]:
    """The signs of those that change under the mouse."""
    places = {each: place for each in suspects if (place := _place_of(each, verdict))}

    def filmed(screen: Screen) -> _Looks:
        crops = ((each, screen.crop(box), own) for each, (own, box) in places.items())
        return {each: resized(crop, (own.w, own.h)) for each, crop, own in crops if crop.size}

    def drawn(mouse: Point) -> _Looks:
        mirror.rest_on(mouse, verdict.screen)
        return {each: mirror.stage.view.crop(box) for each, (box, _) in places.items()}

    at_rest, now = drawn(Point(0, 0)), filmed(verdict.screen)
    effects = {each: _changes(at_rest, drawn(each.box.centre)).get(each) for each in places}
    changes, unlike = [_changes(filmed(screen), now) for screen in earlier], _changes(at_rest, now)
    return {
        each: {
            "has a hover": 1,
            "got its hover": max([0, *(_explained(seen[each], effect) for seen in changes if each in seen)]),
            "shows its hover": _share_in(unlike[each], effect) if each in unlike else 0,
        }
        for each, effect in effects.items()
        if effect is not None and np.abs(effect).max() > FAINTEST_HOVER
    }


def _place_of(element: Element, verdict: Verdict) -> tuple[Box, Box] | None:
    """On the page, and in the video."""
    box = element.box.grown(RING_PX).clipped(verdict.view.viewport)
    guess = verdict.layout.box_in_video(box, element.layer)
    found = box_in_video(box, guess, 2 * RING_PX, verdict.screen, verdict.view) or guess
    return (box, found) if box.area and Box(0, 0, *verdict.screen.size).covers(found) else None


def _changes(was: _Looks, now: _Looks) -> _Looks:
    """Blurred, so that other fonts and compression count for less."""
    return {
        each: cv2.GaussianBlur(now[each].astype(np.float32) - picture, (0, 0), 1.5)
        for each, picture in was.items()
        if each in now and picture.size and picture.shape == now[each].shape
    }


def _explained(seen: Picture, effect: Picture) -> float:
    """1 if the two changes are the same, and 0 if they have nothing in common."""
    return float(2 * (seen * effect).sum() / (np.square(seen).sum() + np.square(effect).sum()))


def _share_in(difference: Picture, effect: Picture) -> float:
    """How much of the effect it holds. A video's greys may all be a little off."""
    difference, effect = difference - difference.mean(), effect - effect.mean()
    return float(np.clip((difference * effect).sum() / max(1, np.square(effect).sum()), 0, 1))


def unhovered_screens(cue: Action, screen: Screen, video: Video) -> list[Screen]:
    """The same page, perhaps before the pointer came to its target."""
    first, whole = video.earlier_than(screen), Box(0, 0, *screen.size)
    last = max((each.until for each in video.reading.actions if each.likely and each.at < cue.at), default=0)
    between = video.screens_between(last, screen.at - 1e-3)
    others = [*map(video.screen, filter(None, [cue.unhovered])), *between[:2], *between[-1:]]

    def is_same(other: Screen) -> bool:
        return bool(sharp_change(other.crop(whole), screen.crop(whole)).mean() < REDRAWN_SHARE)

    same = [each for each in others if each is not screen and is_same(each)]
    # A page that has been scrolled since would make every control seem to light up.
    return list(dict.fromkeys([*([first] if is_same(first) or not same else []), *same]))


def _tint(box: Box, earlier: Screen, later: Screen) -> float:
    """How much more the box has changed than its surroundings, such as a row that lights up too."""
    around = box.grown(SURROUNDINGS_PX).clipped(Box(0, 0, *later.size))
    was, now = (each.colours(around).astype(np.float32) for each in (earlier, later))
    inside = box.clipped(around).moved(-around.x, -around.y)
    if not inside.area or inside.area == around.area:
        return 0
    change = cv2.blur(now - was, (3, 3))
    is_beside = np.ones(change.shape[:2], bool)
    is_beside[inside.slices] = False
    ground = np.median(change[is_beside], axis=0)
    if abs(ground[0]) > DIMMED:
        return 0
    change = np.square(change - ground).sum(axis=2)  # so that the few pixels of an icon count
    return float(np.sqrt(change[inside.slices].mean()) - np.sqrt(change[is_beside].mean()))
