"""What an OCR engine does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import cv2

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.reading.pixels import Picture, background


@dataclass(frozen=True)
class Letter:
    text: str
    x: float  # roughly its middle, in the picture that was read
    confidence: float
    rivals: tuple[str, ...] = ()  # what else it may be; the empty string if it may be nothing


class Engine(Protocol):
    """Takes grey pictures, from any thread."""

    version: str  # changes with all that changes what it reads

    def find_lines(self, picture: Picture, zoom: float) -> list[Box]:
        """Boxes with a margin around each line. At this zoom, body text is about 12 pixels high."""

    def read_line(self, picture: Picture, stretch: float = 1) -> list[Letter]:
        """Spaces included. Stretching the picture sideways gives a second opinion."""

    def weigh_line(self, picture: Picture, stretch: float = 1) -> Likelihoods: ...


def dark_on_light(picture: Picture) -> Picture:
    darkest, lightest = int(picture.min()), int(picture.max())
    if background(picture) - darkest < lightest - background(picture):
        picture, darkest, lightest = 255 - picture, 255 - lightest, 255 - darkest
    gain = min(4, 255 / max(1, lightest - darkest))
    return cv2.convertScaleAbs(picture, alpha=gain, beta=255 - gain * lightest)
