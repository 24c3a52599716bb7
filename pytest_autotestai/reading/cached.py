"""A reading with the pictures of its keyframes, whose text is read only when it is asked for."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from pydantic import TypeAdapter

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.window import read_path
from pytest_autotestai.reading.model import Keyframe, Line, Reading
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.text import find_lines, read_line
from pytest_autotestai.reading.pixels import Picture, blobs, dilated, sharp_change
from pytest_autotestai.reading.video.decode import colour_frames
from pytest_autotestai.reading.video.store import FrameStore

LINES = TypeAdapter(tuple[Line, ...])
FAINT_TEXT = 24  # grey levels between small, pale print and the page; noise and textures stay below
THREADS = min(4, os.cpu_count() or 1)  # the browser needs cores too


class CachedReading:
    def __init__(self, reading: Reading, video: Path, folder: Path, engine: Engine) -> None:
        self.reading, self.video, self.folder, self.engine = reading, video, folder, engine
        self._numbers = {keyframe.frame: number for number, keyframe in enumerate(reading.keyframes)}
        self._lines: dict[int, tuple[Line, ...]] = {}

    @cached_property
    def _store(self) -> FrameStore:
        with np.load(self.folder / "keyframes.npz") as stored:
            times = [keyframe.at for keyframe in self.reading.keyframes]
            return FrameStore(
                self.reading.size, times, self.reading.duration, stored["layouts"], stored["tiles"]
            )

    def grey(self, keyframe: Keyframe, box: Box | None = None) -> Picture:
        return self._store.crop(self._numbers[keyframe.frame], box)

    def picture(self, keyframe: Keyframe) -> Picture:
        """The whole frame without the pointer: grey, in three channels."""
        return cv2.cvtColor(self.grey(keyframe), cv2.COLOR_GRAY2BGR)

    def photos(self, keyframes: list[Keyframe]) -> list[Picture]:
        """The frames as they were filmed, in colour, for people to look at. Decodes the video again."""
        found = colour_frames(self.video, [keyframe.at for keyframe in keyframes], self.reading.size)
        return [found[each.at] if each.at in found else self.picture(each) for each in keyframes]

    def keyframes_between(self, start: float, end: float) -> list[Keyframe]:
        return [keyframe for keyframe in self.reading.keyframes if start <= keyframe.at <= end]

    def path(self, keyframe: Keyframe) -> str | None:
        """What the address bar shows, if there is one."""
        bar = self.reading.address_bar
        return read_path(self.engine, self.grey(keyframe, bar)) if bar else None

    def lines(self, keyframe: Keyframe, within: Box | None = None) -> tuple[Line, ...]:
        """The text of the page, from the top down."""
        number = self._numbers[keyframe.frame]
        if number not in self._lines:
            stored = self.folder / f"lines-{number}.json"
            try:
                self._lines[number] = LINES.validate_json(stored.read_bytes())
            except (OSError, ValueError):
                self._lines[number] = self._read(number)
                with suppress(OSError):  # a full disk, or a cache that was deleted meanwhile
                    stored.write_bytes(LINES.dump_json(self._lines[number]))
        return tuple(line for line in self._lines[number] if not within or line.box.overlaps(within))

    def _read(self, number: int) -> tuple[Line, ...]:
        """Reads what differs from the likest keyframe that was read before, and keeps the rest."""
        store, page, scale = self._store, self.reading.page, self.reading.scale
        picture = store.crop(number, page)
        known: tuple[Line, ...] = ()
        detail = _detail(picture)
        changed: Picture = (detail > FAINT_TEXT).astype(np.uint8)
        if self._lines:
            likest = min(
                self._lines, key=lambda other: int((store.layouts[other] != store.layouts[number]).sum())
            )
            known = self._lines[likest]
            earlier = store.crop(likest, page)
            # Faint text makes no sharp change when it comes or goes.
            then = _detail(earlier)
            weaker, stronger = np.minimum(detail, then), np.maximum(detail, then)
            changed = sharp_change(picture, earlier) | ((stronger > FAINT_TEXT) & (weaker < FAINT_TEXT // 3))
        stale = [
            line for line in known if changed[line.box.moved(-page.x, -page.y).slices].sum() > 4 * scale**2
        ]
        kept = [line for line in known if line not in stale]
        for line in stale:
            changed[line.box.moved(-page.x, -page.y).slices] = 1
        areas = _areas(changed, page, kept, scale)
        kept = [line for line in kept if not any(area.covers(line.box) for area in areas)]
        with ThreadPoolExecutor(THREADS) as pool:
            boxes = pool.map(
                lambda area: find_lines(self.engine, store.crop(number, area), scale, area), areas
            )
            read = pool.map(
                lambda box: read_line(self.engine, picture, box, page), chain.from_iterable(boxes)
            )
            found = [line for line in read if line]
        return tuple(sorted([*kept, *found], key=lambda line: (line.box.y, line.box.x)))


def _detail(picture: Picture) -> Picture:
    """The contrast that each place has both across and down, as letters do and borders don't."""
    across, down = (
        cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones(shape, np.uint8)) for shape in ((1, 5), (5, 1))
    )
    return cv2.min(across, down)


def _areas(changed: Picture, page: Box, kept: list[Line], scale: float) -> list[Box]:
    """Boxes around the changes that overlap neither each other nor part of a line."""
    step = round(4 * scale)
    coarse = dilated(changed, step)[::step, ::step]
    pending = [
        Box(*(step * side for side in box)).moved(page.x, page.y).grown(14 * scale, 6 * scale)
        for box, pixels in blobs(np.ascontiguousarray(coarse), 5, 2)
        if pixels > 9
    ]
    areas: list[Box] = []
    while pending:
        area = pending.pop()
        cut = [
            line.box.grown(4 * scale, 2 * scale)
            for line in kept
            if line.box.overlaps(area) and not area.covers(line.box)
        ]
        joined = [other for other in areas if other.overlaps(area)]
        if cut or joined:
            areas = [other for other in areas if other not in joined]
            pending.append(Box.around([area, *cut, *joined]))
        else:
            areas.append(area)
    return [area.clipped(page) for area in areas]
