"""Points and boxes, measured from the top left corner of a picture or page."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Box:
        x, y = math.floor(left), math.floor(top)
        return cls(x, y, max(0, math.ceil(right) - x), max(0, math.ceil(bottom) - y))

    @classmethod
    def at(cls, point: Point) -> Box:
        return cls(round(point.x), round(point.y), 1, 1)

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return self.w * self.h

    @property
    def centre(self) -> Point:
        return Point(self.x + self.w / 2, self.y + self.h / 2)

    @property
    def slices(self) -> tuple[slice, slice]:
        """Rows and columns, for indexing a picture."""
        return slice(max(0, self.y), max(0, self.bottom)), slice(max(0, self.x), max(0, self.right))

    def grown(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box.between(self.x - across, self.y - down, self.right + across, self.bottom + down)

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def clipped(self, to: Box) -> Box:
        x, y, w, h = self
        left, top, width, height = to
        if left <= x and top <= y and x + w <= left + width and y + h <= top + height:
            return self
        return Box.between(max(x, left), max(y, top), min(x + w, left + width), min(y + h, top + height))

    def overlaps(self, other: Box) -> bool:
        x, y, w, h = self
        return x < other.x + other.w and other.x < x + w and y < other.y + other.h and other.y < y + h

    def covers(self, other: Box) -> bool:
        return (
            self.x <= other.x
            and self.y <= other.y
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def distance(self, point: Point) -> float:
        """From the nearest edge; 0 inside."""
        return math.hypot(
            max(self.x - point.x, 0, point.x - self.right), max(self.y - point.y, 0, point.y - self.bottom)
        )
