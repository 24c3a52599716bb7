"""Finds a part of one side on the other by its shapes, where no word tells its exact place."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.pixels import FAINT_CHANGE, Picture
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

PATCH_PX = 56, 18  # around a point; wide enough for a row of like icons to show its ends
REACH_PX = 40, 10  # a scroll bar and other fonts move things sideways; further up or down is another row
SCROLL_BAR_PX = 18  # which a browser without a window does not draw
SAME_EDGES = 0.65  # correlation
NEARER = 0.1  # of correlation that a place at the end of the reach must fit better
LEAST_EDGE = 25  # grey levels


def spot_on_page(point: Point, guess: Point, screen: Screen, view: View) -> Point | None:
    """Where the page has what the video shows around the point, if that is near the guess."""
    across, down = round(guess.x - point.x), round(guess.y - point.y)
    shared = Box(0, 0, *screen.size).clipped(view.viewport.moved(-across, -down))
    patch = Box.at(point).grown(*PATCH_PX).clipped(shared._replace(w=shared.w - SCROLL_BAR_PX))
    start = patch.moved(across, down)
    sought = screen.crop(patch, at_css_size=True)
    found = _find(sought, view.crop, start.grown(*REACH_PX).clipped(view.viewport), start)
    return Point(point.x + found.x - patch.x, point.y + found.y - patch.y) if found else None


def box_in_video(box: Box, guess: Box, reach_px: int, screen: Screen, view: View) -> Box | None:
    """Where the video shows what the page draws in the box, if that is near the guess."""
    area = guess.grown(reach_px).clipped(Box(0, 0, *screen.size))
    if not view.viewport.covers(box):
        return None
    return _find(view.crop(box), partial(screen.crop, at_css_size=True), area, guess)


def box_on_page(box: Box, guess: Box, reach_px: int, screen: Screen, view: View) -> Box | None:
    """Where the page draws what the video shows in the box, if that is near the guess."""
    return _find(
        screen.crop(box, at_css_size=True), view.crop, guess.grown(reach_px).clipped(view.viewport), guess
    )


def has_edges(picture: Picture) -> bool:
    return picture.size > 0 and bool(np.ptp(picture) >= LEAST_EDGE)


def is_boxed(text: Box, screen: Screen) -> bool:
    """As a tooltip is. Beside a result, the page's own ground goes on."""
    reach = 2 * text.h + 8
    starts = text.x - reach - 3, text.right + 3
    beside = (screen.crop(text._replace(x=x, w=reach), at_css_size=True) for x in starts)
    return not any(each.shape[1] >= reach and np.ptp(each) <= FAINT_CHANGE for each in beside)


def _find(sought: Picture, crop: Callable[[Box], Picture], area: Box, guess: Box) -> Box | None:
    around = crop(area)
    if not has_edges(sought) or any(np.less(around.shape, sought.shape)):
        return None
    fit = cv2.matchTemplate(_edges(around), _edges(sought), cv2.TM_CCOEFF_NORMED)
    rows, columns = np.indices(fit.shape)
    offsets = np.hypot(area.x + columns - guess.x, area.y + rows - guess.y)
    x, y = cv2.minMaxLoc(fit - NEARER * offsets / max(1, offsets.max()))[3]
    return guess._replace(x=area.x + x, y=area.y + y) if fit[y, x] >= SAME_EDGES else None


def _edges(picture: Picture) -> Picture:
    """The same in a dark theme and under a hover's tint. The root lets pale icons count beside black text."""
    blurred = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.8)
    slope = cv2.magnitude(cv2.Sobel(blurred, -1, 1, 0), cv2.Sobel(blurred, -1, 0, 1))
    return cv2.sqrt(slope + LEAST_EDGE)
