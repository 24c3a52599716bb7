"""Observes the caret, which shows itself by blinking."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Picture, background, runs
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.strokes import CROWD, LOWEST, TALLEST, Row, Stroke, same_row

BLINK_S = 1.3  # a caret at rest shows itself within this time
WAITING_S = 2.0  # that a blink may lie before the first key


def caret_width(scale: float) -> float:
    """The widest change that a blink makes, with its blur."""
    return 2.4 + 1.7 * max(1, scale)


def is_caret(box: Box, scale: float) -> bool:
    return box.w <= caret_width(scale) and max(2.2 * box.w, LOWEST * scale) <= box.h <= TALLEST * scale


class Carets:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._blinks = [
            Stroke(change.frame, change.at, box)
            for change in scene.changes
            if len(change.sharp) <= CROWD
            for box, _ in change.sharp
            if is_caret(box, scene.scale)
        ]

    def blinked_before(self, row: Row) -> bool:
        first = row.first
        # A letter comes where the caret was, or after it. What changes before the caret is an icon.
        near = Box.between(
            first.box.x - 0.8 * first.box.h, first.box.y, first.box.right + 2, first.box.bottom
        )
        return any(
            0 < first.at - blink.at < WAITING_S and near.overlaps(blink.box)
            for blink in self._in_row(first.box)
        )

    def blinked_after(self, row: Row) -> bool:
        last = row.last
        return any(
            0 < blink.at - last.at < BLINK_S and abs(blink.box.right - last.box.right) < 0.6 * last.box.h
            for blink in self._in_row(last.box)
        )

    def jumps(self, known: list[Row]) -> list[Row]:
        """Text that came all at once, pasted or over a placeholder, shows by how far the caret has moved."""
        scene, found = self._scene, []
        for earlier, later in pairwise(self._blinks):
            span = Box.around([earlier.box, later.box])
            level = span.h <= min(earlier.box.h, later.box.h) + 2
            jumped = later.box.x - earlier.box.x >= 0.3 * span.h and later.at - earlier.at <= WAITING_S
            if not (level and jumped) or any(
                row.first.at <= later.at and earlier.at <= row.last.at for row in known
            ):
                continue
            strokes = [
                Stroke(change.frame, change.at, span)
                for change in scene.changes
                if earlier.frame <= change.frame <= later.frame
                and any(
                    box.overlaps(span) and box.h < 1.7 * span.h and not is_caret(box, scene.scale)
                    for box, _ in change.sharp
                )
            ]
            if strokes and scene.difference(earlier.frame, later.frame, span).any(axis=0).mean() > 0.5:
                found.append(Row(strokes))
        return found

    def _in_row(self, row: Box) -> list[Stroke]:
        return [
            blink for blink in self._blinks if same_row(blink.box, row) and 0.6 <= blink.box.h / row.h <= 1.6
        ]


def caret_columns(picture: Picture, near: int, scale: float) -> slice | None:
    """Where a picture of a row shows the caret: it is the one mark that runs through the whole height."""
    contrast = np.abs(picture.astype(np.int16) - background(picture))
    trim = max(1, round(0.1 * len(picture)))
    solid = np.percentile(contrast[trim:-trim], 5, axis=0) > max(18, 0.2 * contrast.max())
    for start, end in runs(solid):
        if end - start <= 1 + 2 * scale and abs(end - near) <= 3 + 2 * scale:
            return slice(start, end + 1)
    return None
