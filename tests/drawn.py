"""Draws small screen recordings, in which every pixel's cause is known."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.reader import scene_of, study_scene
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.settings import Ocr

FPS = 25
FONT, FONT_SIZE = cv2.FONT_HERSHEY_SIMPLEX, 0.55
ARROW = np.array([(0, 0), (0, 16), (4, 13), (7, 19), (10, 18), (7, 12), (12, 12)])
NAME, SECRET, BUTTON = Box(200, 100, 260, 32), Box(200, 160, 260, 32), Box(200, 230, 110, 34)


def write(picture, text, x, y, shade=20):
    cv2.putText(picture, text, (x, y), FONT, FONT_SIZE, shade, 1, cv2.LINE_AA)


def width_of(text):
    return cv2.getTextSize(text, FONT, FONT_SIZE, 1)[0][0] if text else 0


@dataclass
class Take:
    """A form with two fields and a button, and a person who uses it."""

    pointer: tuple[float, float] = (560, 380)
    shows_pointer: bool = True
    dark: bool = False
    texts: dict[Box, str] = field(default_factory=lambda: {NAME: "", SECRET: ""})
    focus: Box | None = None
    message: str = ""
    overlay: Callable | None = None
    scroll: int = 0
    frames: list = field(default_factory=list)
    _last_key: int = 0

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.frames.append(self._drawn())

    def move(self, x, y):
        start, goal = np.array(self.pointer), np.array([x, y])
        for part in np.linspace(0, 1, 12)[1:]:
            self.pointer = tuple(start + (goal - start) * (3 * part**2 - 2 * part**3))
            self.wait(1 / FPS)
        self.wait(0.3)

    def fill(self, box, text):
        self.move(box.right - 30, box.y + 14)
        self.focus, self._last_key = box, len(self.frames)
        self.wait(0.7)
        self.type(text)

    def type(self, keys):
        for key in keys:
            old = self.texts[self.focus]
            self.texts[self.focus] = old[:-1] if key == "\b" else old + key
            self._last_key = len(self.frames)
            self.wait(0.12)
        self.wait(0.3)

    def answer(self, message):
        self.message, self.focus, self.texts = message, None, {NAME: "", SECRET: ""}
        self.wait(1)

    def actions(self) -> list[Action]:
        film = FrameStore.of((number / FPS, frame) for number, frame in enumerate(self.frames))
        return [
            action
            for action in study_scene(scene_of(engine_for(Ocr()), film)).reading.actions
            if action.likely
        ]

    def _drawn(self):
        page = np.full((900, 640), 250, np.uint8)
        for label, box in (("Name", NAME), ("Password", SECRET)):
            write(page, label, 100, box.y + 21)
            self._draw_field(page, box)
        hovered = BUTTON.moved(0, -self.scroll).distance(Box(*map(round, self.pointer), 0, 0).centre) == 0
        cv2.rectangle(page, BUTTON, 190 if hovered else 215, -1)
        write(page, "Continue", BUTTON.x + 16, BUTTON.y + 22)
        write(page, self.message, 200, 60)
        for row in range(14):
            write(page, f"Note {row * row} on {'delivery and returns'[: 6 + row]}", 40, 330 + 38 * row, 90)
        picture = page[self.scroll : self.scroll + 480].copy()
        if self.overlay:
            self.overlay(picture)
        if self.shows_pointer:
            outline = ARROW + np.round(self.pointer).astype(int)
            cv2.fillPoly(picture, [outline], 0)
            cv2.polylines(picture, [outline], True, 255)
        return 255 - picture if self.dark else picture

    def _draw_field(self, page, box):
        cv2.rectangle(page, box, *((0, 2) if box == self.focus else (170, 1)))
        text = self.texts[box]
        end = box.x + 8 + (9 * len(text) if box == SECRET else width_of(text))
        if box == SECRET:
            for x in range(box.x + 12, end, 9):
                cv2.circle(page, (x, box.y + 16), 2, 20, -1, cv2.LINE_AA)
        else:
            write(page, text, box.x + 8, box.y + 21)
        if box == self.focus and (len(self.frames) - self._last_key) // 13 % 2 == 0:
            cv2.line(page, (end + 1, box.y + 6), (end + 1, box.y + 26), 0)
