"""The X server's pointer and keyboard, moved at the pace of a person. Notes all that they do."""

import math
import random
import time
from typing import Literal, NamedTuple

from tools.filming.screen import Screen

POINTER_TICK_S = 0.016
KEY_INTERVAL_S = (0.045, 0.11)
PRESS_S = 0.09
REMAP_MS = 150  # a letter that the keyboard lacks borrows a key, which the browser must have time to notice
X_KEY_NAMES = {
    "Enter": "Return",
    "Backspace": "BackSpace",
    **{f"Arrow{way}": way for way in ("Left", "Right", "Up", "Down")},
}


class Point(NamedTuple):
    """In pixels from the screen's top left corner."""

    x: float
    y: float


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def at(self, across: float, down: float) -> Point:
        return Point(self.x + self.width * across, self.y + self.height * down)


class Input(NamedTuple):
    at: float  # seconds
    kind: Literal["arrive", "press", "wheel", "key", "letter"]
    x: float  # of the pointer
    y: float
    detail: str = ""


class Hands:
    def __init__(self, screen: Screen, chance: random.Random) -> None:
        self._screen, self._chance = screen, chance
        self.pace = 1.0  # multiplies the time of each move and keystroke
        self.inputs: list[Input] = []
        self.pointer = Point(screen.width * 0.7, screen.height * 0.8)
        screen.xdotool("mousemove", round(self.pointer.x), round(self.pointer.y))

    def glide_to(self, end: Point) -> None:
        """Follow a quadratic Bézier curve, slow at both ends. Longer ways take longer."""
        start = self.pointer
        distance = math.dist(start, end)
        sway = Point(
            *(self._chance.gauss((a + b) / 2, distance / 12) for a, b in zip(start, end, strict=True))
        )
        ticks = round((0.15 + math.sqrt(distance) / 70) * self.pace / POINTER_TICK_S)
        script: list[str | float] = []
        for tick in range(ticks):
            t = (1 - math.cos(math.pi * (tick + 1) / ticks)) / 2
            x, y = (
                max(0, round((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c))
                for a, b, c in zip(start, sway, end, strict=True)
            )
            script += ["mousemove", x, y, "sleep", POINTER_TICK_S]
        self._screen.xdotool(*script)
        self.pointer = end
        self._note("arrive")

    def click(self, times: int = 1) -> None:
        for _ in range(times):
            self._note("press")
            self._screen.xdotool("mousedown", 1, "sleep", PRESS_S, "mouseup", 1, "sleep", 0.04)

    def drag_to(self, end: Point) -> None:
        self._note("press")
        self._screen.xdotool("mousedown", 1, "sleep", 0.1)
        self.glide_to(end)
        self._screen.xdotool("sleep", 0.2, "mouseup", 1)

    def wheel(self, notches: int) -> None:
        """Down if positive."""
        self._note("wheel", str(notches))
        self._screen.xdotool("click", "--repeat", abs(notches), "--delay", 45, 5 if notches > 0 else 4)

    def press(self, key: str, times: int = 1) -> None:
        for _ in range(times):
            self._note("key", key)
            self._screen.xdotool("key", X_KEY_NAMES.get(key, key))
            self._between_keys()

    def type(self, text: str) -> None:
        for letter in text:
            if letter == "\n":
                self.press("Enter")
                continue
            self._note("letter", letter)
            self._screen.xdotool("type", "--delay", 12 if letter.isascii() else REMAP_MS, "--", letter)
            self._between_keys()

    def _between_keys(self) -> None:
        time.sleep(self._chance.uniform(*KEY_INTERVAL_S) * self.pace)

    def _note(self, kind: Literal["arrive", "press", "wheel", "key", "letter"], detail: str = "") -> None:
        self.inputs.append(Input(time.time(), kind, *self.pointer, detail))
