"""The page as the video shows it, without the pointer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.window import Resizing, Window
from pytest_autotestai.reading.model import Keyframe
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.pixels import (
    FAINT_CHANGE,
    Blob,
    Mask,
    Picture,
    background,
    blobs,
    dilated,
    faint_change,
    paint,
    sharp_change,
)
from pytest_autotestai.reading.pointer.shapes import Kind
from pytest_autotestai.reading.pointer.tracking import Pointer
from pytest_autotestai.reading.threads import in_parallel
from pytest_autotestai.reading.video.store import FrameStore

SPECK = 5  # pixels at scale 1; smaller changes are compression noise
TINT = 150  # pixels at scale 1 that a faint change must cover
OTHER_GROUND = 0.6  # misfit from which a frame shows something else, and can't lend what the pointer hides
OUTLINE = 35  # grey levels by which a pointer's visible parts differ from the page
NOISE = 2  # grey levels
BORROW_FRAMES = 200


@dataclass(frozen=True)
class Change:
    """How a frame differs from the one before it."""

    frame: int
    at: float
    sharp: tuple[Blob, ...]
    faint: tuple[Blob, ...]


class Scene:
    def __init__(
        self,
        engine: Engine,
        store: FrameStore,
        track: list[Pointer | None],
        window: Window,
        start: int = 0,
        resizing: Resizing | None = None,
    ) -> None:
        """`start` is the frame in which the app is first there."""
        self.engine, self.resizing = engine, resizing
        self.store, self.track, self.window, self.start = store, track, window, start
        self.page, self.scale = window.page, window.scale

    @cached_property
    def changes(self) -> list[Change]:
        found = in_parallel(
            lambda frame: self.change(frame - 1, frame), range(self.start + 1, len(self.store))
        )
        return [change for change in found if change.sharp or change.faint]

    @cached_property
    def status_corner(self) -> Box:
        """Where browsers show the address of a hovered link."""
        height = round(27 * self.scale)
        return Box(self.page.x, self.page.bottom - height, self.page.w, height)

    def change(self, earlier: int, later: int, within: Box | None = None) -> Change:
        sharp: list[Blob] = []
        faint: list[Blob] = []
        across, down = round(3 * self.scale), round(self.scale)
        for touched in self.store.touched(earlier, later):
            box = touched.clipped(within or self.page)
            if box.area:
                before, after = self._comparable(earlier, later, box)
                if cv2.norm(before, after, cv2.NORM_INF) <= FAINT_CHANGE:
                    continue
                edges = sharp_change(before, after)
                sharp += _placed(blobs(edges, across, down), box, SPECK * self.scale**2)
                tints, least = faint_change(before, after), TINT * self.scale**2
                if cv2.countNonZero(tints) >= least:
                    faint += _placed(blobs(tints & (1 - dilated(edges, 5))), box, least)
        return Change(later, self.store.times[later], tuple(sharp), tuple(faint))

    def difference(self, earlier: int, later: int, box: Box) -> Mask:
        return sharp_change(*self._comparable(earlier, later, box.clipped(self.store.box)))

    def _comparable(self, earlier: int, later: int, box: Box) -> tuple[Picture, Picture]:
        before, after = self.store.crop(earlier, box), self.store.crop(later, box)
        pointers = filter(None, (self.track[earlier], self.track[later]))
        if not any(pointer.covered.overlaps(box) for pointer in pointers):
            return before, after
        return before, cv2.copyTo(before, self.covered((earlier, later), box), after)

    def covered(self, frames: Iterable[int], box: Box) -> Mask:
        """Where the pointer hides the page in any of these frames."""
        mask = np.zeros((box.h, box.w), np.uint8)
        for frame in frames:
            if pointer := self.track[frame]:
                paint(mask, box, pointer.shape.cover, pointer.covered)
        return mask

    def hides(self, frame: int, box: Box) -> bool:
        pointer = self.track[frame]
        return bool(pointer and pointer.covered.overlaps(box) and self.covered([frame], box).any())

    def pointer_kind(self, frame: int) -> Kind | None:
        pointer = self.track[frame]
        return pointer.shape.kind if pointer else None

    def keyframe(self, frame: int) -> Keyframe:
        pointer = self.track[frame]
        return Keyframe(frame, self.store.times[frame], *((pointer.box, pointer.point) if pointer else ()))

    def clean(self, frame: int, box: Box | None = None) -> Picture:
        """Part of a frame, with what the pointer hides taken from another frame or else painted over."""
        box = (box or self.store.box).clipped(self.store.box)
        picture, pointer = self.store.crop(frame, box), self.track[frame]
        if pointer and pointer.covered.overlaps(box):
            around = pointer.covered.grown(10 * self.scale, 4 * self.scale).clipped(self.store.box)
            shared = around.clipped(box)
            patch = self._without(frame, pointer, around)
            picture[shared.moved(-box.x, -box.y).slices] = patch[shared.moved(-around.x, -around.y).slices]
        return picture

    def _without(self, frame: int, pointer: Pointer, around: Box) -> Picture:
        patch, hidden = self.store.crop(frame, around), self.covered([frame], around)
        offers = []
        for others in (range(frame - 1, -1, -1), range(frame + 1, len(self.store))):
            clear = (other for other in others[:BORROW_FRAMES] if self._is_clear(other, around))
            if (other := next(clear, None)) is not None:
                offers.append(_fitted(self.store.crop(other, around), patch, hidden))
        misfit, ground = min(offers, key=lambda offer: offer[0], default=(OTHER_GROUND, patch))
        if misfit < OTHER_GROUND:
            tone = cv2.medianBlur(
                (patch - ground + 128 - np.median((patch - ground)[hidden == 0]))
                .clip(0, 255)
                .astype(np.uint8),
                3,
            )
            tone = (
                cv2.inpaint(tone, hidden, 2, cv2.INPAINT_TELEA)
                + np.median((patch - ground)[hidden == 0])
                - 128
            )
            return np.where(hidden, (ground + tone).clip(0, 255), patch).astype(np.uint8)
        if pointer.shape.is_thin:  # thin enough to leave letters readable on both sides
            hidden = np.zeros_like(hidden)
            stands_out = np.abs(pointer.shape.picture.astype(np.int16) - background(patch)) > OUTLINE
            paint(hidden, around, pointer.shape.mask & stands_out, pointer.box)
            return np.where(hidden, background(patch), patch).astype(np.uint8)
        # Screens are made of rows, so each row goes on in its own colour.
        rows = np.array(
            [
                np.median(row[mask == 0]) if not mask.all() else 0
                for row, mask in zip(patch, hidden, strict=True)
            ]
        )
        return np.where(hidden, rows[:, None], patch).astype(np.uint8)

    def _is_clear(self, frame: int, box: Box) -> bool:
        pointer = self.track[frame]
        return pointer is not None and not pointer.covered.overlaps(box)


def _placed(found: list[Blob], origin: Box, least: float) -> list[Blob]:
    return [Blob(box.moved(origin.x, origin.y), pixels) for box, pixels in found if pixels >= least]


def _fitted(ground: Picture, patch: Picture, hidden: Mask) -> tuple[float, Picture]:
    """How badly the ground fits around the pointer, and the ground in the patch's contrast.

    Hovering changes colours and adds underlines, but leaves the letters' upright edges where they are.
    """
    seen = (hidden[:, 1:] | hidden[:, :-1]) == 0
    ours, theirs = (np.diff(picture.astype(np.float32), axis=1)[seen] for picture in (ground, patch))
    noise = NOISE * np.sqrt(max(1, len(ours)))
    gain = float(ours @ theirs / (ours @ ours)) if np.linalg.norm(ours) > 2 * noise else 1.0
    gain = gain if abs(gain) > 0.4 else 1.0
    return float(
        np.linalg.norm(theirs - gain * ours) / (np.linalg.norm(theirs) + 2 * noise)
    ), gain * ground.astype(np.float32)
