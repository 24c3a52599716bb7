"""Tells from the video's pixels whether a checkbox, radio button or switch changed its state."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Keyframe
from pytest_autotestai.rehearsal.video import Video

SEARCH_PX = 5  # how far off the box's place may be
AROUND_PX = 14
CHANGED_LEVELS = 55  # a hover or a highlighted row changes the grey by less
TOGGLED_SHARE = 0.09  # of the box's pixels: a thin tick covers about this much
RING_PX = 4  # of a focus ring
STEADY_SHARE = 0.02  # if more of the surroundings differ, the two pictures show different places
NOISE_LEVELS = 14  # a pale tick differs from its ground by more
UNTOUCHED_SHARE = 0.01


def toggled_between(video: Video, first: tuple[Keyframe, Box], second: tuple[Keyframe, Box]) -> bool | None:
    """None if the pictures don't tell: the pointer hides the box, or something has come over it."""
    for keyframe, box in (first, second):
        hidden = video.hidden(keyframe)
        if (hidden and hidden.overlaps(box)) or not Box(0, 0, *video.viewport).covers(box.grown(SEARCH_PX)):
            return None
    was = video.crop(first[0], first[1].grown(AROUND_PX))
    if int(cv2.absdiff(was, video.crop(second[0], first[1].grown(AROUND_PX))).max()) <= NOISE_LEVELS:
        return False  # nothing has even moved, whatever the words suggest
    area = video.crop(second[0], second[1].grown(AROUND_PX + SEARCH_PX))
    margin = round(AROUND_PX * video.scale)
    if min(was.shape[:2]) <= 2 * margin + 2 or area.shape[0] < was.shape[0] or area.shape[1] < was.shape[1]:
        return None
    # The surroundings settle the exact place, as they stay the same whatever the box does.
    outside = np.ones(was.shape[:2], np.uint8)
    outside[margin:-margin, margin:-margin] = 0
    misfit = cv2.matchTemplate(area, was, cv2.TM_SQDIFF, mask=outside) + 0.05 * cv2.matchTemplate(
        area, was, cv2.TM_SQDIFF
    )
    x, y = cv2.minMaxLoc(misfit)[2]
    difference = cv2.absdiff(was, area[y : y + was.shape[0], x : x + was.shape[1]])
    if (difference[outside == 0] > NOISE_LEVELS).mean() < UNTOUCHED_SHARE:
        return False
    differs = difference > CHANGED_LEVELS
    inner = margin + round(0.12 * min(first[1].w, first[1].h) * video.scale)  # leaves out a focus ring
    ring = margin - round(RING_PX * video.scale)
    outside[ring:-ring, ring:-ring] = 0
    inside, around = differs[inner:-inner, inner:-inner].mean(), differs[outside == 1].mean()
    return True if inside > TOGGLED_SHARE and around < STEADY_SHARE else None
