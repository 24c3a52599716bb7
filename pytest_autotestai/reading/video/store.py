"""Keeps every distinct frame of a video, as tiles, so that any part of any frame is quick to get."""

from __future__ import annotations

import bisect
import tempfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pytest_autotestai.files import DiskFull, needing_room
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Picture, blobs

TILE = 32  # pixels
UNCHANGED = 4  # grey levels by which a tile may drift before it is stored again
FRAME_GAP_S = 0.03  # nothing that a person does needs more than 30 frames a second
BUSY_FRAME_GAP_S = 0.06  # scrolling and fading need fewer still, and cost the most
BUSY_SHARE = 0.2  # of all tiles
# Beyond so many screenfuls, and one more for each second, something moves endlessly and would fill the disk.
USUAL_SCREENS = 150
ENDLESS_FRAME_GAP_S = 0.19


class FrameStore:
    """Frames are numbered from 0. Each differs from the one before it."""

    def __init__(
        self,
        size: tuple[int, int],
        times: list[float],
        end: float,
        layouts: NDArray[Any],
        tiles: NDArray[Any],
    ) -> None:
        self.box = Box(0, 0, *size)
        self.times, self.end = times, end
        self.layouts, self.tiles = layouts, tiles
        self.left_out: tuple[tuple[float, float], ...] = ()
        self._touched: dict[tuple[int, int], list[Box]] = {}

    @classmethod
    def of(cls, frames: Iterable[tuple[float, Picture]], thin_out: bool = True) -> FrameStore:
        # On disk, so that memory doesn't grow with the length of the video.
        with (
            needing_room(_temporary_folder(), "the frames of a video", "TMPDIR"),
            tempfile.TemporaryFile() as tiles,
            tempfile.TemporaryFile() as layouts,
        ):
            cutter: _Cutter | None = None
            times: list[float] = []
            end = 0.0

            def keep(at: float, picture: Picture) -> None:
                assert cutter
                new = cutter.cut(picture)
                if len(new) or not thin_out:
                    tiles.write(new.data)
                    layouts.write(cutter.layout.data)
                    times.append(at)

            skipped = None
            for end, picture in frames:
                cutter = cutter or _Cutter(picture)
                busy_gap = ENDLESS_FRAME_GAP_S if cutter.screens > USUAL_SCREENS + end else BUSY_FRAME_GAP_S
                gap = busy_gap if cutter.busy_frames > 1 else FRAME_GAP_S
                if skipped and end - skipped[0] > gap:  # it stayed on the screen
                    keep(*skipped)
                skipped = (end, picture) if thin_out and times and end - times[-1] < gap else None
                if not skipped:
                    keep(end, picture)
            if skipped:
                keep(*skipped)
            assert cutter
            tiles.flush()
            layouts.flush()
            return cls(
                cutter.size,
                times,
                end,
                np.asarray(np.memmap(layouts, np.int32, "r")).reshape(-1, *cutter.layout.shape),
                np.asarray(np.memmap(tiles, np.uint8, "r")).reshape(-1, TILE, TILE),
            )

    def without(self, spans: Sequence[tuple[float, float]]) -> FrameStore:
        """As if the screen had stood still from the start of each span until its end."""
        kept = [not any(start <= at < end for start, end in spans) for at in self.times]
        if all(kept):
            return self
        times = list(compress(self.times, kept))
        store = FrameStore((self.box.w, self.box.h), times, self.end, self.layouts[kept], self.tiles)
        store.left_out = tuple((start, end) for start, end in spans)
        return store

    def __len__(self) -> int:
        return len(self.times)

    @cached_property
    def frame_gap(self) -> float:
        """Seconds from one frame to the next while things move."""
        return float(np.percentile(np.diff(self.times), 20)) if len(self) > 1 else FRAME_GAP_S

    def frame_at(self, at: float) -> int:
        """The frame that is on the screen at this time."""
        return max(0, bisect.bisect_right(self.times, at) - 1)

    def until(self, frame: int) -> float:
        return self.times[frame + 1] if frame + 1 < len(self) else self.end

    def crop(self, frame: int, box: Box | None = None) -> Picture:
        """The part of the frame that lies in `box`."""
        x, y, width, height = box.clipped(self.box) if box else self.box
        layout = self.layouts[
            frame, y // TILE : -(-(y + height) // TILE), x // TILE : -(-(x + width) // TILE)
        ]
        rows, columns = layout.shape
        whole = self.tiles.take(layout, axis=0).transpose(0, 2, 1, 3).reshape(rows * TILE, columns * TILE)
        return np.ascontiguousarray(whole[y % TILE : y % TILE + height, x % TILE : x % TILE + width])

    def touched(self, earlier: int, later: int) -> list[Box]:
        """Boxes outside which the two frames are the same."""
        if (earlier, later) not in self._touched:
            differ = (self.layouts[earlier] != self.layouts[later]).view(np.uint8)
            boxes: list[Box] = []
            for blob in blobs(differ):
                box = Box(*(TILE * side for side in blob.box)).clipped(self.box)
                while overlapped := [other for other in boxes if other.overlaps(box)]:
                    boxes = [other for other in boxes if other not in overlapped]
                    box = Box.around([box, *overlapped])
                boxes.append(box)
            self._touched[earlier, later] = boxes
        return self._touched[earlier, later]


def _temporary_folder() -> str:
    try:
        return tempfile.gettempdir()
    except FileNotFoundError as error:  # Python has tried to write into each, and lists them
        raise DiskFull(f"The disk is full, or can't be written. {error.strerror}.") from None


class _Cutter:
    """Cuts out the tiles in which a picture differs from those before it."""

    def __init__(self, first: Picture) -> None:
        height, width = first.shape
        self.size = width, height
        self.layout = np.full((-(-height // TILE), -(-width // TILE)), -1, np.int32)
        self.busy_frames = 0
        self._count = 0
        self._kept = np.zeros((self.layout.shape[0] * TILE, self.layout.shape[1] * TILE), np.uint8)
        self._new, self._difference = self._kept.copy(), self._kept.copy()

    @property
    def screens(self) -> float:
        """How many screenfuls of tiles were cut."""
        return self._count / self.layout.size

    def cut(self, picture: Picture) -> NDArray[Any]:
        width, height = self.size
        picture = picture[:height, :width]
        shared = np.s_[: picture.shape[0], : picture.shape[1]]
        if picture.shape != (height, width):  # the video has changed its size
            self._difference[:] = 0
        cv2.absdiff(picture, self._kept[shared], self._difference[shared])
        rows, columns = self.layout.shape
        # Most frames differ in a row of tiles or two, so the rest is looked at only once.
        bands = np.flatnonzero(self._difference.reshape(rows, -1).max(axis=1) > UNCHANGED)
        if self._count and not len(bands):
            self.busy_frames = 0
            return np.empty(0, np.uint8)
        first, end = (bands[0], bands[-1] + 1) if self._count else (0, rows)
        lines = slice(first * TILE, end * TILE)
        self._new[shared][lines] = picture[lines]
        by_column = self._difference[lines].reshape(end - first, TILE, -1).max(axis=1)
        differ = self.layout < 0
        differ[first:end] |= by_column.reshape(-1, columns, TILE).max(axis=2) > UNCHANGED
        tiles = np.ascontiguousarray(self._tiled(self._new)[differ])
        self._tiled(self._kept)[differ] = tiles
        self.layout[differ] = np.arange(self._count, self._count + len(tiles))
        self._count += len(tiles)
        self.busy_frames = self.busy_frames + 1 if differ.mean() > BUSY_SHARE else 0
        return tiles

    def _tiled(self, picture: Picture) -> NDArray[Any]:
        rows, columns = self.layout.shape
        return picture.reshape(rows, TILE, columns, TILE).transpose(0, 2, 1, 3)
