"""Draws sheets that look like web pages up close: text, icons, boxes, rules and photos."""

from __future__ import annotations

import random
import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.training.pointers import Picture

SIDE = 320
FONTS = "DejaVu*.ttf", "Liberation*.ttf"
# Upright strokes are what a beam is mistaken for, and small signs what an arrow is.
LETTERS = 4 * string.ascii_lowercase + string.ascii_uppercase + string.digits + "IIIll11T|[]/.,:" + 20 * " "
SIGNS = [
    chr(code)
    for block in (0x2190, 0x25A0, 0x2600, 0x2690, 0x2700, 0x2790)
    for code in range(block, block + 0x60)
]


def font_files() -> list[Path]:
    return sorted(
        file for name in FONTS for file in Path("/usr/share/fonts").rglob(name) if "Math" not in file.name
    )


def draw_sheet(rng: random.Random, fonts: Sequence[Path]) -> Picture:
    ground = _ground(rng)
    sheet = Image.fromarray(_photo(rng) if rng.random() < 0.12 else np.full((SIDE, SIDE), ground, np.uint8))
    pen, size = ImageDraw.Draw(sheet), rng.randint(9, 26)
    for _ in range(rng.randint(15, 60)):
        x, y, width = rng.randint(-30, SIDE), rng.randint(-10, SIDE), rng.randint(1, 12) * size
        fill = rng.choice((ground, ground, _ground(rng)))
        ink = rng.choice((0, 30, 90, 150)) if fill > 127 else rng.choice((255, 220, 150))
        if rng.random() < 0.5:
            box = x, y, x + width, y + size * rng.choice((1, 1.6, 2.4))
            pen.rounded_rectangle(
                box, rng.choice((0, 3, size)), fill, rng.choice((fill, ink, 200)), rng.randint(1, 2)
            )
        if rng.random() < 0.25:
            font, text = next(file for file in fonts if file.name == "DejaVuSans.ttf"), rng.choice(SIGNS)
        else:
            font, text = rng.choice(fonts), "".join(rng.choices(LETTERS, k=rng.randint(1, 2 * width // size)))
        pen.text(
            (x + size / 3, y + size / 4),
            text,
            ink,
            ImageFont.truetype(font, round(size * rng.uniform(0.8, 1.3))),
        )
    shrink = rng.choice((1, rng.uniform(0.45, 1)))
    return cv2.resize(np.array(sheet), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)


def _ground(rng: random.Random) -> int:
    return rng.choice((255, 255, rng.randint(225, 255), rng.randint(0, 60), rng.randint(0, 255)))


def _photo(rng: random.Random) -> Picture:
    noise = np.random.default_rng(rng.getrandbits(32))
    octaves = (cv2.resize(noise.normal(size=(n, n)), (SIDE, SIDE)) / n**0.4 for n in (3, 12, 40, 110))
    photo: Picture = np.clip(
        rng.randint(40, 210) + rng.uniform(20, 160) * np.sum(list(octaves), axis=0), 0, 255
    )
    return photo.astype(np.uint8)
