"""Draws arrows, hands and text beams in random proportions. None is taken from a pointer theme."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pytest_autotestai.reading.pointer.spotting import KINDS

Picture = NDArray[Any]

UNIT = 120  # pixels that a drawing is tall before it is shrunk
MARGIN = 36
HEIGHTS = 7, 34


@dataclass(frozen=True)
class Sprite:
    kind: int
    grey: Picture  # already multiplied by `alpha`
    alpha: Picture
    body: Picture  # `alpha` without the shadow
    hotspot: tuple[float, float]
    inverts: bool  # it takes whatever colour its ground has not


def draw_pointer(rng: random.Random) -> Sprite:
    kind = rng.choices(range(len(KINDS)), (4, 3, 3))[0]
    body = np.zeros((UNIT + 2 * MARGIN,) * 2, np.uint8)
    lines = np.zeros_like(body)
    outline = round(UNIT / 19 * rng.uniform(0.7, 1.6))
    if KINDS[kind] == "arrow":
        hotspot = _arrow(body, rng)
    elif KINDS[kind] == "hand":
        hotspot = _hand(body, lines, outline, rng)
    else:
        hotspot = _beam(body, rng)
    is_bare = KINDS[kind] == "beam" and rng.random() < 0.5
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * outline + 1,) * 2)
    whole = body if is_bare else cv2.dilate(body, disc)
    dark, light = rng.choice((0, 0, 0, 30, 70)), rng.choice((255, 255, 255, 235))
    fill, edge = (light, dark) if rng.random() < (0.25 if KINDS[kind] == "beam" else 0.6) else (dark, light)
    grey = np.where((body > 0) & (lines == 0), fill, edge) * whole.astype(np.float32)
    shadow = cv2.GaussianBlur(np.roll(whole, (8, 6), (0, 1)).astype(np.float32), (0, 0), 6)
    alpha = np.maximum(whole, shadow * (0 if is_bare else rng.choice((0, 0, 0.2, 0.4))))
    layers = np.dstack([grey, alpha, whole]).astype(np.float32)
    height = HEIGHTS[0] * (HEIGHTS[1] / HEIGHTS[0]) ** rng.betavariate(1.6, 1.6)
    small, shift = _shrunk(layers, height / UNIT, rng)
    x, y = (
        (MARGIN + UNIT * part + moved) * len(small) / len(layers)
        for part, moved in zip(hotspot, shift, strict=True)
    )
    return Sprite(kind, small[..., 0], small[..., 1], small[..., 2], (x, y), is_bare)


def _shrunk(layers: Picture, factor: float, rng: random.Random) -> tuple[Picture, tuple[int, int]]:
    """It falls between the pixels, and a cheap converter drops some of them."""
    across, down = rng.randint(-6, 6), rng.randint(-6, 6)
    layers, side = np.roll(layers, (down, across), (0, 1)), round(len(layers) * factor)
    if rng.random() < 0.3:
        native = round(side * rng.uniform(1.1, 1.8))
        layers = cv2.resize(layers, (native, native), interpolation=cv2.INTER_AREA)
        return cv2.resize(layers, (side, side), interpolation=cv2.INTER_LINEAR), (across, down)
    return cv2.resize(layers, (side, side), interpolation=cv2.INTER_AREA), (across, down)


def _placed(*points: tuple[float, float]) -> Picture:
    return np.array([[round(MARGIN + UNIT * part) for part in point] for point in points], np.int32)


def _stroke(canvas: Picture, width: float, *points: tuple[float, float]) -> None:
    cv2.polylines(canvas, [_placed(*points)], False, 1, max(1, round(width * UNIT)))


def _arrow(body: Picture, rng: random.Random) -> tuple[float, float]:
    has_tail = rng.random() < 0.85
    drop = rng.uniform(0.72, 0.9) if has_tail else rng.uniform(0.85, 0.95)
    wing = drop * rng.uniform(0.62, 0.78), drop * rng.uniform(0.66, 0.76)
    notch = wing[0] * rng.uniform(0.38, 0.5), drop * rng.uniform(0.68, 0.8)
    cv2.fillPoly(body, [_placed((0, 0), (rng.uniform(0, 0.04), drop), notch, wing)], 1)
    if has_tail:
        end = rng.uniform(0.78, 0.93)
        _stroke(
            body,
            rng.uniform(0.09, 0.17),
            (0.8 * notch[0], 0.8 * notch[1]),
            (rng.uniform(0.38, 0.48) * end, end),
        )
    return 0, 0


def _hand(body: Picture, lines: Picture, outline: int, rng: random.Random) -> tuple[float, float]:
    finger, index = rng.uniform(0.12, 0.17), rng.uniform(0.2, 0.32)
    lean, knuckles, wrist = rng.choice((0, 0, 0, -0.1)), rng.uniform(0.25, 0.42), rng.uniform(0.86, 0.94)
    right = index + 3.5 * finger
    _stroke(body, finger, (index + lean, finger / 2), (index, 0.6))
    for number in (1, 2, 3):
        x, top = index + number * finger, knuckles + number * rng.uniform(0.02, 0.05)
        _stroke(body, finger, (x, top), (x, 0.65))
        if rng.random() < 0.8:
            _stroke(lines, 0.7 * outline / UNIT, (x - finger / 2, top - finger), (x - finger / 2, top + 0.12))
    narrowing = rng.uniform(0.02, 0.14)
    palm = (index - finger / 2, 0.55), (right, 0.55), (right, 0.74), (right - narrowing, wrist)
    cv2.fillPoly(body, [_placed(*palm, (index + narrowing / 2, wrist), (index - finger / 2, 0.76))], 1)
    _stroke(body, finger, (rng.uniform(0, 0.1), rng.uniform(0.42, 0.6)), (index + 0.05, 0.8))
    for number in (1, 2, 3) if rng.random() < 0.2 else ():
        x = index + number * finger * 0.85
        _stroke(lines, 0.7 * outline / UNIT, (x, 0.56), (x, 0.76))
    return index + lean, 0


def _beam(body: Picture, rng: random.Random) -> tuple[float, float]:
    width, serif, dip = rng.uniform(0.04, 0.1), rng.uniform(0.13, 0.24), rng.choice((0, 0.04, 0.07, 0.1))
    _stroke(body, width, (0.3, dip), (0.3, 1 - dip))
    for end, inner in ((0, dip), (1, 1 - dip)):
        bend = 0.3 - serif / 3, 0.3 + serif / 3
        _stroke(
            body, width, (0.3 - serif, end), (bend[0], end), (0.3, inner), (bend[1], end), (0.3 + serif, end)
        )
    if rng.random() < 0.2:
        _stroke(body, width, (0.22, 0.55), (0.38, 0.55))
    return 0.3, 0.5
