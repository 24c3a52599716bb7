"""The recording in the live page's terms: CSS pixels from the corner of the viewport."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pytest_autotestai.cases.model import Recording
from pytest_autotestai.drafting.splitting import part_of
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Keyframe, Line, Word
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.rehearsal.words import joined_key, key_of


@dataclass(frozen=True)
class Screen:
    """The text of one keyframe."""

    keyframe: Keyframe
    lines: tuple[Line, ...]
    size: tuple[int, int]
    hidden: Box | None  # under the pointer

    @cached_property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(key_of(word.text) for word in self.words)

    @cached_property
    def text_key(self) -> str:
        return joined_key(line.text for line in self.lines)

    def hides(self, box: Box) -> bool:
        return self.hidden is not None and self.hidden.overlaps(box)

    def words_in(self, box: Box) -> list[Word]:
        return [word for word in self.words if box.distance(word.box.centre) == 0]


class Video:
    def __init__(self, footage: Footage, recording: Recording | None) -> None:
        self.footage, self.reading = footage, part_of(footage.reading, recording)
        self.scale = self.reading.scale
        self._screens: dict[Keyframe, Screen] = {}

    @property
    def viewport(self) -> tuple[int, int]:
        return round(self.reading.page.w / self.scale), round(self.reading.page.h / self.scale)

    def rescale(self, scale: float) -> None:
        self.scale = scale
        self._screens.clear()

    def point(self, point: Point) -> Point:
        page = self.reading.page
        return Point((point.x - page.x) / self.scale, (point.y - page.y) / self.scale)

    def box(self, box: Box) -> Box:
        corner = self.point(Point(box.x, box.y))
        return Box(round(corner.x), round(corner.y), round(box.w / self.scale), round(box.h / self.scale))

    def hidden(self, keyframe: Keyframe) -> Box | None:
        return self.box(keyframe.hidden) if keyframe.hidden else None

    def screen(self, keyframe: Keyframe) -> Screen:
        if keyframe not in self._screens:
            lines = tuple(self._line(line) for line in self.footage.lines(keyframe))
            self._screens[keyframe] = Screen(keyframe, lines, self.viewport, self.hidden(keyframe))
        return self._screens[keyframe]

    def crop(self, keyframe: Keyframe, box: Box) -> Picture:
        """The video's own pixels for a box; empty outside the page."""
        page, scale = self.reading.page, self.scale
        corner = round(page.x + box.x * scale), round(page.y + box.y * scale)
        area = Box(*corner, round(box.w * scale), round(box.h * scale)).clipped(page)
        return self.footage.grey(keyframe, area) if area.area else np.zeros((0, 0), np.uint8)

    def _line(self, line: Line) -> Line:
        words = tuple(Word(word.text, self.box(word.box)) for word in line.words)
        return replace(line, box=self.box(line.box), words=words)
