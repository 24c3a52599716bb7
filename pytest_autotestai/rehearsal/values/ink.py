"""Finds ink in a row that its reading does not account for, as when the recogniser lacks a letter."""

from __future__ import annotations

import unicodedata

import cv2
import numpy as np

from pytest_autotestai.reading.pixels import Picture, ink

BODY_SHARE = 0.45  # of the fullest row of pixels; the small letters' own rows have more ink
LEAST_HEIGHT = 6  # pixels of a small letter; below it, specks and accents can't be told apart
_LOOSE = {"i": 1, "j": 1, "'": 1, '"': 2, "*": 1, "^": 1, "`": 1, "_": 1, "%": 1, "\u0308": 2}


def has_unread_marks(row: Picture, text: str) -> bool:
    """Whether more dots and accents stand free above or below the letters than the text has."""
    marks = ink(row, 0.45)
    filled = marks.sum(axis=1)
    body = np.flatnonzero(filled >= BODY_SHARE * filled.max())
    if len(body) < LEAST_HEIGHT or not any(letter.islower() for letter in text):
        return False
    _, _, stats, _ = cv2.connectedComponentsWithStats(marks)
    is_loose = (stats[1:, 1] + stats[1:, 3] <= body[0]) | (stats[1:, 1] > body[-1] + 1)
    is_small = (stats[1:, 2] < len(body)) & (stats[1:, 1] > 0) & (stats[1:, 1] + stats[1:, 3] < len(row))
    letters = unicodedata.normalize("NFD", text)
    expected = sum(
        _LOOSE.get(letter, 0 if letter.isascii() else 1 if unicodedata.combining(letter) else 4)
        for letter in letters
    )
    return bool((is_loose & is_small).sum() > expected + 1)
