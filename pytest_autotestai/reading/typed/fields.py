"""Finds the field around a piece of text, by its borders."""

from __future__ import annotations

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Mask, background
from pytest_autotestai.reading.scene import Scene

BORDER = 7  # grey levels from the field's ground
SOLID = 0.93  # of a border's length; letters leave more gaps


def field_around(scene: Scene, frame: int, text: Box) -> Box:
    """The inside of the field. Where it has no border, the box ends at the next line that the page draws."""
    around = text.grown(1200 * scene.scale, 500 * scene.scale).clipped(scene.page)
    local = text.clipped(around).moved(-around.x, -around.y)
    if not local.area:
        return text
    picture = scene.clean(frame, around)
    other = np.abs(picture.astype(np.int16) - background(picture[local.slices])) > BORDER
    across = other[:, local.x + local.h // 3 : max(local.right, local.x + 2 * local.h)]
    top, bottom = _clear_span(
        across.mean(axis=1) > SOLID, local.y + local.h // 4, local.bottom - local.h // 4
    )
    # Round corners leave only the middle of a side straight.
    rows = slice(
        max(local.y - local.h, (top + local.y) // 2),
        min(local.bottom + local.h, (bottom + local.bottom + 1) // 2),
    )
    sides = other[rows].mean(axis=0) > SOLID
    if bottom - top > 2.5 * local.h and top > 0 and bottom < len(other):  # a pointer or caret is shorter
        sides &= other[top + local.h // 2 : bottom - local.h // 2].mean(axis=0) > SOLID
    sides[local.x + 2 : local.right + 2] = False  # the caret
    left, right = _clear_span(sides, local.x + 2, local.right - 2)
    # Nor does a field reach beyond its lines. Blur breaks a faint line, so the longer one counts.
    lines = [other[max(0, top - 3) : top], other[bottom : bottom + 3]]
    spans = [
        _clear_span(line.sum(axis=0) == 0, local.x + local.h // 3, local.x + local.h)
        for line in lines
        if len(line)
    ]
    if spans:
        left = max(left, min(local.x, *(start - local.h for start, _ in spans)))
        right = min(right, max(local.right, *(end + local.h for _, end in spans)))
    return Box.between(left, top, right, bottom).moved(around.x, around.y)


def _clear_span(blocked: Mask, start: int, end: int) -> tuple[int, int]:
    before, after = np.flatnonzero(blocked[: max(0, start)]), np.flatnonzero(blocked[end:])
    return int(before[-1]) + 1 if len(before) else 0, end + int(after[0]) if len(after) else len(blocked)
