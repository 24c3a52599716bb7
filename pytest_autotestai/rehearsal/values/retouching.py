"""Takes a field's border and caret out of the picture of a row, since they are read as "[", "|" or "l"."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Picture, background, ink, runs
from pytest_autotestai.rehearsal.video import Screen

# All in font sizes.
TALLEST_LETTER = 1.02  # a caret takes about 1.15
TALLEST_DIGIT = 0.9
WIDEST_STROKE = 0.3
MARGIN = 0.45  # beside the text
HALF_HEIGHT = 0.85  # of the picture, which must hold a whole caret
HALF_BODY = 0.4  # of the band that only this row's letters lie in


def retouched(screen: Screen, text: Box, font_px: float) -> Screen:
    area = _around(screen, text, font_px)
    picture = screen.crop(area)
    return screen.patched(area, only_letters(picture, font_px * screen.scale)) if picture.size else screen


def may_end_in_a_caret(screen: Screen, text: Box, font_px: float) -> bool:
    """However faint it is, a caret stands taller than a 1 or an l."""
    area, size = _around(screen, text, font_px), font_px * screen.scale
    row = screen.crop(area)
    columns = np.flatnonzero(ink(row, 0.25).any(axis=0)).tolist() if row.size else []
    if screen.hides(area._replace(x=area.right - area.h, w=area.h)) or not columns:
        return True
    end = row[:, max(0, columns[-1] - round(WIDEST_STROKE * size / 2)) : columns[-1] + 1]
    contrast = np.abs(end.astype(np.int16) - background(row)).max(axis=1)
    return bool((contrast > 0.3 * contrast.max()).sum() > TALLEST_DIGIT * size)


def _around(screen: Screen, text: Box, font_px: float) -> Box:
    area = text.grown(MARGIN * font_px, max(2, HALF_HEIGHT * font_px - text.h / 2))
    return area.clipped(Box(0, 0, *screen.size))


def only_letters(row: Picture, font_px: float) -> Picture:
    middle, reach = len(row) // 2, round(HALF_BODY * font_px)
    marks, bare, ground = ink(row, 0.25), row.copy(), background(row)
    is_rule = marks[:, round((MARGIN + WIDEST_STROKE) * font_px) :].min(axis=1, initial=1) > 0
    top = max((end for _, end in runs(is_rule) if end < middle - reach / 2), default=0)
    bottom = min((start for start, _ in runs(is_rule) if start > middle + reach / 2), default=len(row))
    bare[:top] = bare[bottom:] = ground

    upright = np.ones((round(TALLEST_LETTER * font_px) + 1, 1), np.uint8)
    is_tall = cv2.erode(marks, upright, borderType=cv2.BORDER_CONSTANT, borderValue=0).any(axis=0)
    strokes = [(start, end) for start, end in runs(is_tall) if end - start <= WIDEST_STROKE * font_px]
    has_letters = marks[max(top, middle - reach) : min(bottom, middle + reach + 1)].max(axis=0, initial=0) > 0
    while strokes and not has_letters[strokes[-1][1] + 1 :].any():
        start, _ = strokes.pop()
        bare[:, start:], has_letters[start:] = ground, False
    for start, end in strokes:
        if start <= (MARGIN + WIDEST_STROKE) * font_px:
            bare[:, :end] = ground
        else:  # a caret in mid-text; only what both of its sides have belongs to a letter
            sides = bare[:, [start - 1, end]]
            faintest = np.abs(sides.astype(np.int16) - ground).argmin(axis=1)
            bare[:, start:end] = np.take_along_axis(sides, faintest[:, None], axis=1)
    return bare
