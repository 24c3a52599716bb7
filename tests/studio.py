"""Rehearses flows that are filmed as screenshots, so that a test says exactly what the reader saw and missed.

Lines of text are taken from the DOM. Wherever the two sides differ, the real recogniser weighs the pixels.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
import pytest
from playwright.sync_api import Browser, Page

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Case, Recording, Step
from pytest_autotestai.drafting.draft import draft_case
from pytest_autotestai.errors import RehearsalStopped, StepFailed
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Action, Keyframe, Line, Pause, Reading, Typed, Word
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.pixels import Picture, bounds, chroma_of, ink
from pytest_autotestai.rehearsal.rehearse import rehearse
from pytest_autotestai.replay.actions import wait_for_load
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.secrets import secrets_of
from pytest_autotestai.replay.verbs import Hands
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.records import RunRecord
from pytest_autotestai.settings import Ocr

if TYPE_CHECKING:
    from conftest import Site

PASSING_TIMEOUT_MS = 10_000  # enough for a busy machine
FAILING_TIMEOUT_MS = 1000  # for a step that is meant to fail, and so uses all of it
SIZE = 800, 600
STYLE = "<style>body {font: 16px sans-serif; margin: 30px} td, p, label {padding: 8px}</style>"


class Screenshots(CachedReading):
    def __init__(self, page: Page) -> None:
        self._page, self.engine = page, engine_for(Ocr())
        self._shots: list[tuple[Picture, tuple[Line, ...]]] = []
        self._actions: list[Action] = []
        self._slips: dict[str, tuple[str, int]] = {}
        self._hidden: Box | None = None
        self._pointer: Point | None = None
        self._overlooked = ""
        self._last: Keyframe | None = None
        self._pauses: list[Pause] = []
        self.chroma = {}
        self._first = self._shoot()

    def do(
        self,
        verb: str,
        selector: str,
        value: str = "",
        *,
        read_as: str | None = "",
        wait_ms: int = 0,
        has_pointer: bool = False,
        **slips: Any,
    ) -> None:
        """Act in the page. `read_as` is the verb that the reader reports, or None if it misses the action."""
        element = self._page.locator(selector)
        element.hover()
        self._pointer = None
        place = element.bounding_box()
        assert place
        before = self._shoot()
        if verb == "rightclick":
            element.click(button="right")
        elif verb == "upload":
            element.set_input_files({"name": value, "mimeType": "text/plain", "buffer": b"filmed"})
        else:
            getattr(element, {"select": "select_option"}.get(verb, verb))(
                *([value] if value and verb != "hover" else [])
            )
        self._page.wait_for_timeout(wait_ms)
        wait_for_load(self._page)  # there is no screenshot between two documents
        after = self._shoot()
        point = Point(place["x"] + min(place["width"] / 2, 20), place["y"] + place["height"] / 2)
        before = replace(before, pointer=point) if has_pointer else before
        if has_pointer:
            self._pauses.append(Pause(before.at - 0.2, before.at + 0.1, slips.get("point") or point))
        changed = () if verb == "hover" else (Box(0, 0, *SIZE),)
        action = Action(
            read_as or verb,
            before.at + 0.1,
            before.at + 0.2,
            before,
            after,
            point,
            value=value,
            changed=changed,
        )
        if read_as is not None:
            self._actions.append(replace(action, **slips))

    def type(self, selector: str, text: str) -> None:
        """Key by key, as the reader has seen it."""
        self.do("fill", selector, text)
        place = self._page.locator(selector).bounding_box()
        assert place
        field, after = Box(*map(round, place.values())), self.last_shot
        words = (word for line in self.lines(after) for word in line.words if field.covers(word.box))
        row = Box.around([word.box for word in words] or [field])
        self.reread(typed=Typed(after, (row,), len(text)))

    def centre_of(self, selector: str) -> Point:
        place = self._page.locator(selector).bounding_box()
        assert place
        return Box(*map(round, place.values())).centre

    def go_on_to(self, selector: str) -> None:
        """The pointer is there by the time that the last action's screen is taken."""
        point = self.centre_of(selector)
        self._page.mouse.move(*point)
        self._shots.pop()
        self._pointer = point
        self.reread(after=self._shoot())

    def erase(self, selector: str) -> None:
        self._page.locator(selector).evaluate("(element) => element.remove()")

    def unfilmed(self, script: str) -> None:
        """Changes the page between two screens, with no action."""
        self._page.evaluate(script)

    def join(self, left: str, right: str) -> None:
        """OCR reads these words as one, on the last action's screen."""
        picture, lines = self._shots[self.last_shot.frame]
        parts = [line for line in lines if {left, right} & {word.text for word in line.words}]
        one, other, *rest = (word for line in parts for word in line.words)
        joined = _line_of((Word(left + right, Box.around([one.box, other.box])), *rest))
        self._shots[self.last_shot.frame] = picture, (*(e for e in lines if e not in parts), joined)

    def begin_with(self, text: str, icon: str, *, by_px: int) -> None:
        """OCR reads an icon as the start of this word, on every screen so far."""

        def begun(word: Word) -> Word:
            box = word.box._replace(x=word.box.x - by_px, w=word.box.w + by_px)
            return Word(icon + text, box) if word.text == text else word

        self._shots = [
            (p, tuple(_line_of(tuple(map(begun, e.words))) for e in lines)) for p, lines in self._shots
        ]

    def read_also(self, text: str, box: Box, shot: Keyframe | None = None) -> None:
        """OCR finds one more line, by default on the last action's screen."""
        frame = (shot or self.last_shot).frame
        picture, lines = self._shots[frame]
        self._shots[frame] = picture, (*lines, _line_of((Word(text, box),)))

    def box_of(self, text: str) -> Box:
        """Of a word on the last action's screen."""
        return next(
            word.box for line in self.lines(self.last_shot) for word in line.words if word.text == text
        )

    @property
    def last_action(self) -> Action:
        return self._actions[-1]

    @property
    def last_shot(self) -> Keyframe:
        return self._actions[-1].after

    @property
    def shot_before(self) -> Keyframe:
        return self._actions[-1].before

    def overlook(self, text: str) -> None:
        """As OCR does with words that are drawn as an icon."""
        self._overlooked = text
        self._shots = [(picture, tuple(e for e in lines if e.text != text)) for picture, lines in self._shots]

    def overlook_from_now(self, text: str) -> None:
        self._overlooked = text

    def reread(self, number: int = -1, **slips: Any) -> None:
        """Changes what the reader reports of an action."""
        self._actions[number] = replace(self._actions[number], **slips)

    def shot(self) -> Keyframe:
        return self._shoot()

    def doubt(self, point: Point, before: Keyframe, after: Keyframe, **more: Any) -> None:
        """A pause that the reader reports, with no click in it."""
        at = before.at + 0.1
        self._actions.append(Action("click", at, at, before, after, point, likely=False, **more))

    def draw(self, html: str) -> None:
        """Into the video alone."""
        self._page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", html)

    def misread(self, text: str, read_as: str, *, under_pointer: bool = False, wider_px: int = 0) -> None:
        """Spoils one word from the last action's result on. The pointer takes its end out of the pixels too."""
        self._slips[text] = read_as, wider_px
        last = self._actions[-1]
        picture, lines = self._shots[last.after.frame]
        box = self.box_of(text)
        if under_pointer:
            self._hidden = Box.between(
                box.x + box.w * len(read_as) / len(text), box.y - 2, box.right + 2, box.bottom + 4
            )
        self._shots[last.after.frame] = self._spoilt(picture, lines)
        self._actions[-1] = replace(last, after=replace(last.after, hidden=self._hidden))

    def hide(self, box: Box) -> None:
        """The pointer lies there from now on."""
        self._hidden = box

    def read_well_again(self) -> None:
        self._slips.clear()

    def _spoilt(self, picture: Picture, lines: tuple[Line, ...]) -> tuple[Picture, tuple[Line, ...]]:
        def spoilt(word: Word) -> Word:
            (text, wider_px), box = self._slips.get(word.text, (word.text, 0)), word.box
            right = self._hidden.x if self._hidden and self._hidden.overlaps(box) else box.right + wider_px
            return Word(text, Box.between(box.x, box.y, right, box.bottom))

        if self._hidden:
            picture[self._hidden.slices] = 255
        return picture, tuple(_line_of(tuple(map(spoilt, line.words))) for line in lines)

    def end_on(self, last: Keyframe) -> None:
        self._last = last

    def draft(self) -> Case:
        last = self._last or self._shoot()
        page, actions, pauses = Box(0, 0, *SIZE), tuple(self._actions), tuple(self._pauses)
        self.reading = Reading(SIZE, last.at, page, 1.0, "/", "/", self._first, last, actions, pauses=pauses)
        return draft_case(self.reading, Recording("flow.mp4", "0"), "flow")

    def keyframes_between(self, start: float, end: float) -> list[Keyframe]:
        pointed = {each.after.frame: each.after for each in self._actions if each.after.pointer}
        keyframes = (pointed.get(n, Keyframe(n, (n + 1) * 0.5)) for n in range(len(self._shots)))
        return [each for each in keyframes if start <= each.at <= end]

    def grey(self, keyframe: Keyframe, box: Box | None = None) -> Picture:
        return self._shots[keyframe.frame][0][(box or Box(0, 0, *SIZE)).slices]

    def photos(self, keyframes: list[Keyframe]) -> list[Picture]:
        return [self.picture(keyframe) for keyframe in keyframes]

    def lines(self, keyframe: Keyframe, within: Box | None = None) -> tuple[Line, ...]:
        return self._shots[keyframe.frame][1]

    def _shoot(self) -> Keyframe:
        png = np.frombuffer(self._page.screenshot(), np.uint8)
        picture = cv2.imdecode(png, cv2.IMREAD_GRAYSCALE)
        self.chroma[(len(self._shots) + 1) * 0.5] = chroma_of(cv2.imdecode(png, cv2.IMREAD_COLOR))
        shown = [
            word
            for word in take_snapshot(self._page).words
            if word.sight == "shown" and word.text != self._overlooked
        ]
        runs = [
            tuple(Word(w.text, _inked(picture, w.box)) for w in run)
            for _, run in groupby(shown, lambda w: (w.passage, w.field, w.box.y))
        ]
        self._shots.append(self._spoilt(picture, tuple(map(_line_of, runs))))
        return Keyframe(len(self._shots) - 1, len(self._shots) * 0.5, self._hidden, self._pointer)


def _line_of(words: tuple[Word, ...]) -> Line:
    return Line(" ".join(word.text for word in words), Box.around(word.box for word in words), words, 1.0)


def _inked(picture: Picture, box: Box) -> Box:
    """As OCR gives it: no larger than its letters."""
    box = box.clipped(Box(0, 0, *SIZE))
    marks = bounds(ink(picture[box.slices])) if box.area else box
    return marks.moved(box.x, box.y) if marks.area else box


def hurry(player: Player, timeout_ms: int) -> None:
    player.hands.timeout_ms = timeout_ms
    player.hands.page.context.set_default_timeout(timeout_ms)


class Studio:
    def __init__(self, new_page: Callable[[], Page], site: Site, folder: Path) -> None:
        self._new_page, self.site, self.folder = new_page, site, folder
        self.size = SIZE  # that a rehearsal begins with

    def film(self, html: str, *, is_dark: bool = False) -> Screenshots:
        self.site.pages["/"] = STYLE + html
        page = self._new_page()
        page.emulate_media(color_scheme="dark" if is_dark else "light")
        page.goto(self.site.url)
        self._cached = Screenshots(page)
        self._cached.folder = self.folder
        return self._cached

    def rehearse(self, html: str | None = None, case: Case | None = None, **options: Any) -> list[str]:
        """In the app that was filmed, unless `html` replaces it."""
        self.case = case or self._cached.draft()
        self.site.requests.clear()
        if html is not None:
            self.site.pages["/"] = STYLE + html
        self.page = self._new_page()
        self.page.set_viewport_size(dict(zip(("width", "height"), self.size, strict=True)))
        player = Player(
            Hands(self.page, self.site.url, PASSING_TIMEOUT_MS, self.folder),
            secret_steps=list(self.case.steps),
        )
        self.record = RunRecord(self.folder)
        log = RunLog(self.record, takes_pictures=False)
        log.secrets = secrets_of(self.case.steps)
        try:
            rehearse(player, self.case, self._cached, log=log, shown=str, save=self._save, **options)
        finally:
            print(*log.record.tries, sep="\n")
        self._await_requests(self.page, 0)
        return [describe(step) for step in self.case.steps[1:]]

    def open(self) -> Page:
        """The app as it is before any step."""
        page = self._new_page()
        page.goto(self.site.url)
        return page

    def stop(self, html: str | None = None, case: Case | None = None) -> str:
        with pytest.raises(RehearsalStopped) as stopped:
            self.rehearse(html, case)
        assert self.case.holds_guesses
        assert self.case.confidence == "low"
        return str(stopped.value)

    def passes(self, html: str | None = None) -> bool:
        """Whether a replay of the rehearsed case passes."""
        return self._replays(html, PASSING_TIMEOUT_MS)

    def fails(self, html: str | None = None) -> bool:
        return not self._replays(html, FAILING_TIMEOUT_MS)

    def _replays(self, html: str | None, expecting_ms: int) -> bool:
        if html is not None:
            self.site.pages["/"] = STYLE + html
        player = Player(Hands(self._new_page(), self.site.url, PASSING_TIMEOUT_MS, self.folder))
        player.hands.prepare([self.case])
        earlier = len(self.site.requests)
        try:
            for step in self.case.steps:
                hurry(player, expecting_ms * (1 if step.verb.startswith("expect") else 3))
                player.perform(step)
        except StepFailed as failure:
            print(failure)
            return False
        self._await_requests(player.page, earlier)
        return True

    def _await_requests(self, page: Page, earlier: int) -> None:
        """A page may show its answer while its request is on its way, and tests ask the site what it got."""
        deadline = time.monotonic() + PASSING_TIMEOUT_MS / 1000
        while not page.is_closed() and time.monotonic() < deadline:
            unanswered = (e.url for e in page.requests() if not (e.existing_response or e.failure))
            arrived = {self.site.url + path for path in self.site.requests[earlier:]}
            if all(url in arrived or not url.startswith(self.site.url) for url in unanswered):
                return
            page.wait_for_timeout(20)

    def _save(self, case: Case, rivals: list[Step]) -> None:
        self.case, self.rivals = case, rivals


@pytest.fixture
def studio(browser: Browser, site: Site, tmp_path: Path) -> Iterator[Studio]:
    with ExitStack() as contexts:

        def new_page() -> Page:
            context = contexts.enter_context(
                browser.new_context(viewport={"width": SIZE[0], "height": SIZE[1]})
            )
            context.set_default_timeout(PASSING_TIMEOUT_MS)
            return context.new_page()

        yield Studio(new_page, site, tmp_path)
