"""A reading with the pictures of its keyframes, whose text is read only when it is asked for."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from pydantic import TypeAdapter

from pytest_autotestai.files import write_whole
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.window import read_path
from pytest_autotestai.reading.concealing import concealed, holds_secret
from pytest_autotestai.reading.model import Keyframe, Line, Reading
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.text import find_lines, read_line
from pytest_autotestai.reading.pixels import Picture, blobs, chroma_of, dilated, sharp_change
from pytest_autotestai.reading.typed.values import text_of_row
from pytest_autotestai.reading.video.decode import colour_frames
from pytest_autotestai.reading.video.store import FrameStore

READING = TypeAdapter(Reading)
LINES = TypeAdapter(tuple[Line, ...])
FAINT_TEXT = 24  # grey levels between small, pale print and the page; noise and textures stay below
THREADS = min(4, os.cpu_count() or 1)  # the browser needs cores too


class CachedReading:
    _known: tuple[str, ...] = ()

    def __init__(self, reading: Reading, video: Path, folder: Path, engine: Engine) -> None:
        self.reading, self.video, self.folder, self.engine = reading, video, folder, engine
        self._numbers = {keyframe.frame: number for number, keyframe in enumerate(reading.all_keyframes)}
        self._lines: dict[int, tuple[Line, ...]] = {}

    @cached_property
    def _store(self) -> FrameStore:
        with np.load(self.folder / "keyframes.npz") as stored:
            times = [keyframe.at for keyframe in self.reading.all_keyframes]
            return FrameStore(
                self.reading.size, times, self.reading.duration, stored["layouts"], stored["tiles"]
            )

    @cached_property
    def passwords(self) -> list[str]:
        """Those that the video reveals. They are read again each time, so that no file holds them."""
        pictures = (self.grey(each.keyframe, each.box) for each in self.reading.revealed)
        return [text for picture in pictures if (text := text_of_row(self.engine, picture))]

    @property
    def secrets(self) -> list[str]:
        return [*self._known, *self.passwords]

    def conceal(self, known: Mapping[str, str]) -> None:
        """Takes these secrets, by their variable, out of what is kept and what will be."""
        if not (new := [text for text in known.values() if text not in self._known]):
            return
        self._known = (*self._known, *new)
        if (reading := concealed(self.reading, known)) != self.reading:
            self.reading = reading
            with suppress(OSError):
                write_whole(self.folder / "reading.json", READING.dump_json(reading))
        for file in self.folder.glob("*-*.json"):
            with suppress(OSError, ValueError):
                if holds_secret(_texts_in(json.loads(file.read_bytes())), new):
                    file.unlink()

    def keep(self, file: Path, content: bytes) -> None:
        """JSON with text from the video. With a secret in it, it is not kept, but read again when needed."""
        if not (self.secrets and holds_secret(_texts_in(json.loads(content)), self.secrets)):
            with suppress(OSError):  # a full disk, or a cache that was deleted meanwhile
                file.write_bytes(content)

    def grey(self, keyframe: Keyframe, box: Box | None = None) -> Picture:
        return self._store.crop(self._numbers[keyframe.frame], box)

    def picture(self, keyframe: Keyframe) -> Picture:
        """The whole frame without the pointer: grey, in three channels."""
        return cv2.cvtColor(self.grey(keyframe), cv2.COLOR_GRAY2BGR)

    def photos(self, keyframes: list[Keyframe]) -> list[Picture]:
        """The frames as they were filmed, in colour, for people to look at. Decodes the video again."""
        found = dict(colour_frames(self.video, [keyframe.at for keyframe in keyframes], self.reading.size))
        return [found[each.at] if each.at in found else self.picture(each) for each in keyframes]

    @cached_property
    def chroma(self) -> dict[float, Picture]:
        """The colour that grey leaves out, at half size, by each keyframe's time. Decodes the video again."""
        frames = colour_frames(self.video, [each.at for each in self.reading.keyframes], self.reading.size)
        return {at: chroma_of(frame) for at, frame in frames}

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
                self.keep(stored, LINES.dump_json(self._lines[number]))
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


def _texts_in(data: object) -> Iterator[str]:
    """Of a line, its words need no look of their own."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list):
        for each in data:
            yield from _texts_in(each)
    elif isinstance(data, dict):
        yield from _texts_in([each for key, each in data.items() if key != "words"])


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
