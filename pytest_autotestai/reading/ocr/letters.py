"""Tells the ink of a line from the borders and neighbouring lines in its crop."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.reading.pixels import Mask, Picture, dilated, ink

# The least length of a border, in heights of the crop. That has a margin, so no letter is as tall.
LEVEL, UPRIGHT = 1.2, 0.8


def letters_in(crop: Picture) -> Mask:
    marks, height = ink(crop), len(crop)
    rules = _reaching_an_end(marks, LEVEL * height) | _reaching_an_end(marks.T, UPRIGHT * height).T
    rules[marks.mean(axis=1) > 0.9] = 1
    rest: Mask = marks & ~rules
    outside = dilated(rules, 1)
    outside[[0, -1]] = 1
    labels = cv2.connectedComponents(rest)[1]
    strays = np.setdiff1d(labels[outside > 0], labels[height // 3 : height - height // 3])
    rest[np.isin(labels, strays)] = 0
    return rest if rest.any() else marks


def _reaching_an_end(marks: Mask, length: float) -> Mask:
    """The level lines of this length that go on beyond the crop."""
    found = np.zeros_like(marks)
    for side in (slice(None), slice(None, None, -1)):
        run = np.cumprod(marks[:, side], axis=1, dtype=np.uint8)
        found[:, side] |= run * (run.sum(axis=1, keepdims=True) > length)
    return found
