"""What typing looks like: each key makes a stroke, and strokes make rows."""

from __future__ import annotations

from dataclasses import dataclass

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.scene import Scene

LOWEST, TALLEST = 6, 50  # CSS pixels that a row of typed text may measure
LONGEST_PAUSE_S = 3.0  # between keys; rows that a longer one has parted are joined up afterwards
QUICKEST_KEYS_S = 0.045  # on average; anything quicker is an animation
CROWD = 14  # blobs in one frame; more are a new screen, in which no typing begins


@dataclass(frozen=True)
class Stroke:
    frame: int
    at: float
    box: Box


@dataclass(eq=False)
class Row:
    """The strokes that wrote one line."""

    strokes: list[Stroke]
    scrolled: bool = False  # earlier letters moved aside

    @property
    def first(self) -> Stroke:
        return self.strokes[0]

    @property
    def last(self) -> Stroke:
        return self.strokes[-1]

    @property
    def box(self) -> Box:
        """As tall as most strokes are, which is the caret's height."""
        span, outliers = Box.around(stroke.box for stroke in self.strokes), (len(self.strokes) - 1) // 4
        top = sorted(stroke.box.y for stroke in self.strokes)[outliers]
        bottom = sorted(stroke.box.bottom for stroke in self.strokes)[-1 - outliers]
        return Box.between(span.x, top, span.right, bottom)


@dataclass(frozen=True)
class Typing:
    """The rows that were typed into one field."""

    rows: tuple[Row, ...]

    @property
    def strokes(self) -> list[Stroke]:
        return [stroke for row in self.rows for stroke in row.strokes]

    @property
    def first(self) -> Stroke:
        return self.rows[0].first

    @property
    def last(self) -> Stroke:
        return self.rows[-1].last

    @property
    def box(self) -> Box:
        return Box.around(row.box for row in self.rows)


def same_row(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.y, other.y) >= 0.6 * min(one.h, other.h)


def text_stands(scene: Scene, row: Box, earlier: int, later: int) -> bool:
    """Whether the text in this row is much the same in both frames."""
    return bool(scene.difference(earlier, later, row.grown(0, -0.25 * row.h)).any(axis=0).mean() < 0.35)
