"""Finds an unseen pointer by trying the mouse on each suspect, until the page changes as the video did."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.outlines import box_in_video
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen

RING_PX = 4  # around a control, which its hover may take in

_Looks = dict[Element, Picture]


def hovered_among(
    suspects: Sequence[Element], earlier: Sequence[Screen], verdict: Verdict, mirror: Mirror
) -> Element | None:
    """None unless one has changed since an `earlier` screen as it does under the mouse."""
    places = {each: place for each in suspects if (place := _place_of(each, verdict))}

    def filmed(screen: Screen) -> _Looks:
        return {each: screen.crop(box, at_css_size=True) for each, (_, box) in places.items()}

    def drawn(mouse: Point) -> _Looks:
        mirror.rest_on(mouse, verdict.screen)
        return {each: mirror.stage.view.crop(box) for each, (box, _) in places.items()}

    at_rest = drawn(Point(0, 0))
    effects = {each: _changes(at_rest, drawn(each.box.centre)) for each in places}
    best, most, now = None, 0.0, filmed(verdict.screen)
    for seen in (_changes(filmed(screen), now) for screen in earlier):
        for suspect, effect in effects.items():
            shares = {each: _explained(seen[each], effect[each]) for each in effect if each in seen}
            if shares.get(suspect, 0) > 0 and sum(shares.values()) > most:
                best, most = suspect, sum(shares.values())
    return best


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
        if picture.size and picture.shape == now[each].shape
    }


def _explained(seen: Picture, effect: Picture) -> float:
    """By how much less is left of the change once the effect is taken off."""
    return float(np.square(seen).sum() - np.square(seen - cv2.resize(effect, seen.shape[::-1])).sum())
