"""Makes pairs of frames, in which a pointer arrives, leaves or stays while the page does what pages do."""

from __future__ import annotations

import random

import cv2
import numpy as np

from pytest_autotestai.reading.pointer.spotting import KINDS
from tools.training.pointers import Picture, Sprite, draw_pointer
from tools.training.screens import draw_sheet, font_files

SIDE = 56
SHEETS, SPRITES = 500, 2500
_BAYER = np.tile(
    np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 15 - 0.5, (SIDE // 4,) * 2
)
_ROWS, _COLUMNS = np.indices((SIDE, SIDE)) + 0.5


class Examples:
    def __init__(self, seed: int) -> None:
        self._rng, self._noise, fonts = random.Random(seed), np.random.default_rng(seed), font_files()
        self._sheets = [draw_sheet(self._rng, fonts) for _ in range(SHEETS)]
        self._sprites = [draw_pointer(self._rng) for _ in range(SPRITES)]

    def batch(self, size: int) -> tuple[Picture, Picture]:
        """Each frame with its neighbour. Then a bump at the hotspot for each kind, and the pointer's mask."""
        frames, truths = zip(*(self._example() for _ in range(size)), strict=True)
        return np.array(frames, np.float32), np.array(truths, np.float32)

    def _example(self) -> tuple[list[Picture], Picture]:
        rng, truth = self._rng, np.zeros((len(KINDS) + 1, SIDE, SIDE), np.float32)
        frames = [page := self._page(), page.copy()]
        for _ in range(rng.choice((0, 0, 1, 1, 2))):
            self._change(rng.choice(frames))
        sprite = rng.choice(self._sprites)
        x, y = (rng.randint(-2, max(0, SIDE - side) + 2) for side in sprite.alpha.shape)
        (event,) = rng.choices(
            ("arrives", "moves", "changes", "leaves", "stays", "none"), (28, 24, 10, 10, 3, 25)
        )
        if event in ("moves", "changes"):
            other, reach = (
                (sprite, rng.choice((2, 6, 25))) if event == "moves" else (rng.choice(self._sprites), 4)
            )
            across, down = rng.choice((-1, 1)) * rng.randint(1, reach), rng.randint(-reach, reach)
            across, down = (across, down) if rng.random() < 0.5 else (down, across)
            shift = np.subtract(sprite.hotspot, other.hotspot).round().astype(int)
            _paste(frames[1], other, x + shift[0] + across, y + shift[1] + down)
        elif event in ("leaves", "stays"):
            _paste(frames[1], sprite, x, y)
        if event not in ("leaves", "none"):
            mask = _paste(frames[0], sprite, x, y)
            if event != "stays":  # what does not move may be an icon
                distance = np.hypot(_COLUMNS - x - sprite.hotspot[0], _ROWS - y - sprite.hotspot[1])
                truth[sprite.kind], truth[-1] = np.exp(-(distance**2 - distance.min() ** 2) / 6), mask > 0.25
        return self._filmed(frames), truth

    def _page(self) -> Picture:
        sheet = self._rng.choice(self._sheets)
        x, y = (self._rng.randrange(side - SIDE) for side in sheet.shape)
        return sheet[y : y + SIDE, x : x + SIDE].astype(np.float32)

    def _change(self, frame: Picture) -> None:
        rng = self._rng
        x, y, size = rng.randrange(SIDE), rng.randrange(SIDE - 8), rng.randint(8, 26)
        ink = 0 if frame.mean() > 127 else 255
        (change,) = rng.choices(("caret", "letter", "tint", "other", "scroll", "ring"), (3, 3, 4, 2, 1, 1))
        if change == "caret":
            frame[y : y + size, x : x + rng.randint(1, 2)] = ink
        elif change == "letter":
            frame[y : y + size, x : x + rng.randint(3, 20)] = np.median(frame)
        elif change == "ring":
            ring = cv2.circle(
                frame.copy(), (x, y), size, rng.randint(0, 255), rng.choice((-1, 1, 2)), cv2.LINE_AA
            )
            frame += rng.uniform(0.3, 0.8) * (ring - frame)
        elif change == "scroll":
            frame[:] = np.roll(frame, rng.randint(-20, 20), rng.randint(0, 1))
        else:
            part = np.s_[max(0, y - 25) : y + size, max(0, x - rng.randint(5, 90)) : x + rng.randint(5, 90)]
            tinted = rng.choice((frame, frame, 255 - frame)) * rng.uniform(0.6, 1) + rng.uniform(-30, 60)
            frame[part] = (tinted if change == "tint" else self._page())[part]

    def _filmed(self, frames: list[Picture]) -> list[Picture]:
        """Blurred, dithered or compressed."""
        rng = self._rng
        blur, quality = rng.choice((0, 0, 0, 0.5, 0.8)), rng.choice((0, 0, rng.randint(25, 90)))
        dither, noise = _BAYER * rng.choice((0, 0, 0, 12, 35)), rng.choice((0, 0, 0, 2, 7))
        filmed = []
        for frame in frames:
            frame = cv2.GaussianBlur(frame, (0, 0), blur) if blur else frame
            frame = frame + dither + (self._noise.normal(0, noise, frame.shape) if noise else 0)
            frame = frame.clip(0, 255).astype(np.uint8)
            if quality:
                jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
                frame = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
            filmed.append(frame / 127.5 - 1)
        return filmed


def _paste(frame: Picture, sprite: Sprite, x: int, y: int) -> Picture:
    """Gives back how much of each pixel the pointer covers."""
    place = np.array([[1, 0, x], [0, 1, y]], np.float32)
    layers = cv2.warpAffine(np.dstack([sprite.grey, sprite.alpha, sprite.body]), place, (SIDE, SIDE))
    grey, alpha, body = layers.transpose(2, 0, 1)
    frame[:] = frame * (1 - alpha) + ((255 - frame) * alpha if sprite.inverts else grey)
    covered: Picture = body
    return covered
