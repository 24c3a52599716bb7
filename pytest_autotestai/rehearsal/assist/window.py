"""The helper's window, beside the page. It has a browser context of its own, so the app can't see it."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

import cv2
import numpy as np
from playwright.sync_api import Error, Page

from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.templating import static_text

WIDTH_PX, HEIGHT_PX = 520, 860
LEAD_S, LONGEST_CLIP_S, FRAMES_PER_S = 1.5, 8.0, 8
CLIP_PIXELS = 60_000_000  # of all its frames, which are decoded at once


@dataclass(frozen=True)
class Button:
    label: str
    takes_text: bool = False


@dataclass(frozen=True)
class Question:
    number: int
    title: str
    cause: str
    request: str
    buttons: Sequence[Button]
    steps: Sequence[str]  # that are written so far
    start: float  # of its moment in the video
    end: float


@dataclass(frozen=True)
class Reply:
    button: int
    text: str = ""


class Closed(Exception):
    """The person has closed a window."""


class Window:
    def __init__(self, app: Page, video: Video) -> None:
        browser = app.context.browser
        assert browser is not None
        self._video, self.page = video, browser.new_context(no_viewport=True).new_page()
        self._clip: tuple[float, float] | None = None
        self.page.set_content(static_text("assist.html"))
        with suppress(Error):  # only Chromium lets its windows be moved
            self._stand_beside(app)

    def ask(self, question: Question, goal: Screen, marked: Sequence[Box]) -> None:
        """`marked` are the places in which the goal differs from the page."""
        if self._clip != (clip := (question.start, question.end)):
            self._clip = clip
            self._call("play", self._frames(goal, *clip))
            self.page.bring_to_front()
        across, down = goal.size
        marks = [[box.x / across, box.y / down, box.w / across, box.h / down] for box in marked]
        self._call("ask", asdict(question) | {"marks": marks})

    def reply(self) -> Reply | None:
        reply = self._call("takeReply")
        return Reply(**reply) if isinstance(reply, dict) else None

    def say_it_is_busy(self) -> None:
        self._call("rest")

    def close(self) -> None:
        with suppress(Error):
            self.page.context.close()

    def _call(self, function: str, argument: object = None) -> object:
        try:
            return self.page.evaluate(f"(argument) => {function}(argument)", argument)
        except Error:
            raise Closed from None

    def _frames(self, goal: Screen, start: float, end: float) -> list[dict[str, object]]:
        """The last one is the goal."""
        start, reading = max(0, start - LEAD_S, end - LONGEST_CLIP_S), self._video.reading
        most = max(2, CLIP_PIXELS // (reading.size[0] * reading.size[1]))
        times = np.linspace(start, end, min(most, 2 + round((end - start) * FRAMES_PER_S)))[:-1]
        keyframes = [*(replace(goal.keyframe, at=float(at)) for at in times), goal.keyframe]
        jpegs = (
            cv2.imencode(".jpg", each[reading.page.slices])[1]
            for each in self._video.cached.photos(keyframes)
        )
        return [
            {"at": keyframe.at, "jpeg": base64.b64encode(jpeg.tobytes()).decode()}
            for keyframe, jpeg in zip(keyframes, jpegs, strict=True)
        ]

    def _stand_beside(self, app: Page) -> None:
        """On a small screen it lies over the page's right edge."""
        width, height = self.page.evaluate("[screen.availWidth, screen.availHeight]")
        taken = _move(app, left=0, top=0)
        _move(
            self.page, left=min(taken, width - WIDTH_PX), top=0, width=WIDTH_PX, height=min(height, HEIGHT_PX)
        )


def _move(page: Page, **bounds: int) -> int:
    """Gives the width that the window had."""
    session = page.context.new_cdp_session(page)
    window = session.send("Browser.getWindowForTarget")
    session.send("Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": bounds})
    session.detach()
    return int(window["bounds"]["width"])
