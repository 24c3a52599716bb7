"""Draws texts in a live field's font, and measures how well each fits a row of the video."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import ElementHandle

from pytest_autotestai.reading.pixels import Mask, Picture, background

_DRAW = files(__package__).joinpath("lettering.js").read_text(encoding="utf-8")

HEIGHT = 32  # pixels at which rows are compared
SLACK = 14  # of those pixels, by which a letter may lie beside its place
STRETCH = 0.04  # share by which the video's scale may be misjudged
SLIDING = 0.12  # of a letter's ink; the cost of sliding by a letter's width
SAME_FONT = 0.055  # misfit for each letter
SAME_WIDTH = 0.06  # share by which the same font may seem wider or narrower
BLUR = 0.75  # video pixels; hides the differences between two renderers of one font


@dataclass(frozen=True)
class Fit:
    """Costs are in letters: 1 is as much as the ink of an average letter."""

    cost: float
    worst: float  # the highest cost within the width of a letter
    stretch: float  # the video's width over the drawn one


def misfits(
    field: ElementHandle, row: Picture, hidden: Mask, scale: float, texts: list[str]
) -> list[float] | None:
    """In letters of ink. None if the video shows another font than the field has."""
    fits = _Comparison(field, row, hidden, scale, len(texts[0])).fits(texts)
    fit, text = min(zip(fits, texts, strict=True), key=lambda each: each[0].cost)
    # Judged without the worst letter, which may be the one that was misread.
    is_as_wide = abs(fit.stretch - 1) < SAME_WIDTH + 0.15 / len(text)
    is_same_font = is_as_wide and (fit.cost - fit.worst) / max(1, len(text) - 1) < SAME_FONT
    return [each.cost for each in fits] if is_same_font else None


class _Comparison:
    def __init__(self, field: ElementHandle, row: Picture, hidden: Mask, scale: float, letters: int) -> None:
        self._field, self._scale, self._rows = field, scale, len(row)
        self._zoom = HEIGHT / len(row)
        seen = self._enlarged(np.abs(row - np.float32(background(row))))
        under = cv2.resize(np.pad(hidden, self._rows // 2), seen.shape[::-1], interpolation=cv2.INTER_NEAREST)
        start, end = _span(seen)
        margins = [(0, 0), (SLACK, SLACK)]
        self._seen = np.pad(seen[:, start:end], margins)
        # Under the pointer, ink that is there counts, and ink that is missing hardly does.
        self._visible = 1 - np.pad((under * (seen < 0.3))[:, start:end], margins) * np.float32(0.75)
        self._width = end - start
        self._letter_width = max(4, round(self._width / letters))
        self._letter_ink = float((self._seen**2).sum()) / letters + 1e-6

    def fits(self, texts: list[str]) -> list[Fit]:
        pitch = 2 * self._rows
        drawn = self._field.evaluate(
            _DRAW, {"texts": texts, "scale": self._scale, "pitch": pitch, "margin": 4}
        )
        sheet = cv2.imdecode(np.frombuffer(base64.b64decode(drawn), np.uint8), cv2.IMREAD_GRAYSCALE)
        assert sheet is not None
        rows = [self._enlarged(255 - row.astype(np.float32)) for row in np.split(sheet, len(texts))]
        spans = [_span(row) for row in rows]
        top = self._top(rows[0][:, slice(*spans[0])])
        # Stretched only as far as scales may be off, so that a letter too many or too few shows.
        stretches = [min(max(self._width / (end - start), 1 - STRETCH), 1 + STRETCH) for start, end in spans]
        placed = np.array(
            [
                self._placed(row[top : top + len(self._seen), start:end], stretch)
                for row, (start, end), stretch in zip(rows, spans, stretches, strict=True)
            ]
        )
        density = (placed[0] ** 2 * self._visible).sum() / (
            min(self._width + SLACK, stretches[0] * (spans[0][1] - spans[0][0])) + 1e-6
        )
        placed *= np.sqrt((self._seen**2).sum() / self._width / (density + 1e-6))
        costs = self._column_costs(placed) / self._letter_ink
        local = cv2.blur(costs, (self._letter_width, 1), borderType=cv2.BORDER_CONSTANT) * self._letter_width
        return [
            Fit(
                float(cost.sum()),
                float(near.max()),
                self._width / (end - start),
            )
            for cost, near, (start, end) in zip(costs, local, spans, strict=True)
        ]

    def _enlarged(self, ink: Picture) -> Picture:
        padded = np.pad(ink, self._rows // 2)
        large = cv2.resize(padded, None, fx=self._zoom, fy=self._zoom, interpolation=cv2.INTER_LINEAR)
        blurred: Picture = cv2.GaussianBlur(large, (0, 0), max(BLUR * self._zoom, 1.0))
        return blurred / max(1.0, float(np.percentile(blurred, 99.5)))

    def _top(self, drawn: Picture) -> int:
        ours, theirs = (each.sum(axis=1, keepdims=True) for each in (drawn, self._seen))
        return int(cv2.matchTemplate(ours, theirs, cv2.TM_CCORR).argmax())

    def _placed(self, drawn: Picture, stretch: float) -> Picture:
        width = min(max(1, round(drawn.shape[1] * stretch)), self._width + SLACK)
        row = np.zeros_like(self._seen)
        row[:, SLACK : SLACK + width] = cv2.resize(
            drawn, (max(1, round(drawn.shape[1] * stretch)), len(drawn))
        )[:, :width]
        return row

    def _column_costs(self, drawn: NDArray[Any]) -> NDArray[Any]:
        """The misfit of each of the video's columns, once letters have slid sideways to their best places."""
        count, _, width = drawn.shape
        shifts = 2 * SLACK + 1
        padded = np.pad(drawn, [(0, 0), (0, 0), (SLACK, SLACK)])
        seen, own = self._seen * self._visible, (self._seen**2 * self._visible).sum(axis=0)
        costs = np.empty((width, count, shifts), np.float32)
        for shift in range(shifts):
            moved = padded[:, :, shift : shift + width]
            costs[:, :, shift] = (
                own
                + np.einsum("nhw,nhw,hw->nw", moved, moved, self._visible)
                - 2 * np.einsum("nhw,hw->nw", moved, seen)
            ).T
        slide = SLIDING * self._letter_ink / self._letter_width * 2
        totals, came = np.zeros((count, shifts), np.float32), np.empty((width, count, shifts), np.int8)
        for column in range(width):
            ways = np.pad(totals, [(0, 0), (1, 1)], constant_values=np.inf)
            options = np.stack([ways[:, :-2] + slide, totals, ways[:, 2:] + slide])
            came[column] = options.argmin(axis=0) - 1
            totals = options.min(axis=0) + costs[column]
        texts, shift_of = np.arange(count), totals.argmin(axis=1)
        along = np.empty((count, width), np.float32)
        for column in reversed(range(width)):
            step = came[column, texts, shift_of]
            along[:, column] = costs[column, texts, shift_of] + slide * np.abs(step)
            shift_of = shift_of + step
        return along


def _span(ink: Picture) -> tuple[int, int]:
    columns = np.flatnonzero(ink.max(axis=0) > 0.25)
    return (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 1)
