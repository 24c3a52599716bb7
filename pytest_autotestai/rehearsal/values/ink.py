"""Finds ink in a row that its reading does not account for, as when the recogniser lacks a letter."""

from __future__ import annotations

import unicodedata
from statistics import median

import cv2

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Mask, Picture, ink

LEAST_HEIGHT = 10  # pixels of the tallest letter; below it, broken strokes and accents can't be told apart
MARK_SHARE = 0.35  # of that height
SPECKS = 1
SHARP_HEIGHT = 16  # pixels of the usual letter from which no stroke breaks, so that there are no specks
_MARKS = {**dict.fromkeys("ij!?;%=", 1), "\N{COMBINING DIAERESIS}": 2}


def has_unread_marks(row: Picture, text: str) -> bool:
    """Whether more dots and accents stand free above or below the letters than the text has."""
    known = sum(map(_marks_of, unicodedata.normalize("NFD", text)))
    return all(_sure_marks(ink(row, share)) > known for share in (0.45, 0.3))  # thin strokes break at one


def _sure_marks(row: Mask) -> int:
    parts = [Box(*stats[:4]) for stats in cv2.connectedComponentsWithStats(row)[2][1:].tolist()]
    tallest = max((part.h for part in parts), default=0)
    if tallest < LEAST_HEIGHT:
        return 0
    letters = [part for part in parts if part.h > MARK_SHARE * tallest]
    is_sharp = median(letter.h for letter in letters) >= SHARP_HEIGHT
    marks = [
        part
        for part in parts
        if part not in letters and part.w < tallest and part.y > 0 and part.bottom < len(row)
        if any(_belongs_to(part, letter, is_sharp) for letter in letters)
    ]
    return len(marks) - (0 if is_sharp else SPECKS)


def _belongs_to(mark: Box, letter: Box, is_sharp: bool) -> bool:
    """The dots of an ï stand to both sides of its stem."""
    reach = mark.w if is_sharp and mark.bottom <= letter.y else 0
    return letter.x - reach <= mark.centre.x <= letter.right + reach and not letter.overlaps(mark)


def _marks_of(letter: str) -> int:
    """A letter of another script may have several parts."""
    return _MARKS.get(letter, 0 if letter.isascii() else 1 if unicodedata.combining(letter) else 4)
