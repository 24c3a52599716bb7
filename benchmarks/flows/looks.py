"""How a flow is filmed. Each trait is drawn apart from the others, so that the report can tell them apart."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import TypeVar

from tools.filming import Framing

Choice = TypeVar("Choice")

# Each choice has its weight. A screen is its width, height and scale.
SCREENS = {
    (1280, 800, 1.0): 3,
    (1366, 768, 1.0): 4,
    (1440, 900, 1.0): 3,
    (1920, 1080, 1.0): 2,
    (1920, 1080, 1.25): 2,
    (1920, 1200, 1.5): 1,
    (2560, 1600, 2.0): 1,
}
ZOOMS = {1.0: 7, 0.8: 1, 0.9: 1, 1.1: 1, 1.25: 1}
POINTERS = {"Adwaita": 2, "DMZ-White": 2, "DMZ-Black": 2, "breeze_cursors": 1, "Breeze_Snow": 1, None: 1}
FONTS = {None: 6, "Inter": 1, "Roboto": 1, "Noto Sans": 1}
RATES = {10: 1, 15: 3, 24: 3, 30: 4, 60: 1}
CODECS = {
    "H.264": 5,
    "H.264, low rate": 2,
    "H.264, still frames left out": 2,
    "HEVC": 1,
    "VP8": 1,
    "VP9": 2,
    "GIF": 1,
}
MOST_PIXELS_PER_S = 65e6  # what two cores capture beside a browser: 1080p at 30 frames a second
GIF_WIDTH, GIF_RATE = 1100, 10
# The share of takes that show each habit.
HABITS = {
    "hesitates": 0.4,
    "wanders": 0.4,
    "slips": 0.35,
    "edits mid-text": 0.2,
    "leaves the pointer on the text": 0.5,
    "moves by keys": 0.4,
    "selects by clicking": 0.4,
    "clicks on nothing": 0.15,
    "starts in another window": 0.15,
}


@dataclass(frozen=True)
class Look:
    framing: Framing
    habits: frozenset[str]
    pace: float

    @property
    def traits(self) -> list[str]:
        framing = self.framing
        marks = {
            "dark": framing.dark,
            "other fonts": framing.font,
            "no pointer": not framing.pointer,
            "no address bar": framing.page_only,
            "window on a desktop": framing.desktop_margin_px,
            "click rings": framing.click_rings,
            "scaled screen": framing.scale != 1,
            "browser zoom": framing.zoom != 1,
            "shrunk or blurred": framing.shrink != 1 or framing.blur_px,
            "15 frames a second or fewer": framing.frames_per_s <= 15,
        }
        return [*(name for name, holds in marks.items() if holds), framing.codec, *sorted(self.habits)]


def look_for(seed: str) -> Look:
    chance = random.Random(f"look {seed}")

    def pick(weights: dict[Choice, int]) -> Choice:
        return chance.choices(list(weights), list(weights.values()))[0]

    (width, height, scale), codec, pointer = pick(SCREENS), pick(CODECS), pick(POINTERS)
    rate = pick(
        {rate: weight for rate, weight in RATES.items() if rate * width * height <= MOST_PIXELS_PER_S}
    )
    is_degraded = chance.random() < 0.2
    shrink = chance.choice((2 / 3, 0.75, 1)) if is_degraded else 1
    framing = Framing(
        width,
        height,
        scale,
        zoom=pick(ZOOMS),
        desktop_margin_px=chance.choice((30, 50)) if chance.random() < 0.2 else 0,
        dark=chance.random() < 0.25,
        font=pick(FONTS),
        pointer=pointer,
        click_rings=chance.random() < 0.15 and pointer is not None,
        page_only=chance.random() < 0.15,
        frames_per_s=GIF_RATE if codec == "GIF" else rate,
        codec=codec,
        shrink=max(GIF_WIDTH / width, 0.7 / scale) if codec == "GIF" else shrink,
        blur_px=0.7 if is_degraded and shrink == 1 and codec != "GIF" else 0,
    )
    habits = frozenset(habit for habit, share in HABITS.items() if chance.random() < share)
    return Look(framing, habits, pace=chance.uniform(0.6, 1.3))
