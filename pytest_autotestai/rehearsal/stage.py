"""The live page during a rehearsal: performs steps, waits until it is at rest, and looks at it."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Dialog, ElementHandle, Error, FileChooser, Page, Request

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.naming import name_element, names_by_words
from pytest_autotestai.locating.snapshot import Element, Snapshot, handle_of, take_snapshot
from pytest_autotestai.rehearsal.words import LiveWords
from pytest_autotestai.rehearsal.writes import Writes
from pytest_autotestai.replay.handlers import WATCH_HANDLERS
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.targets import locate

QUIET_MS = 80  # a few frames without a change to the DOM
POLL_MS = 40
LOOK_AGAIN_MS = 150  # a snapshot takes CPU from the app that it waits for
LONG_POLL_S = 4.0  # a request that is open for longer is a subscription, not an answer to wait for
MAX_NAVIGATION_S = 30.0
TRIAL_CLICK_MS = 1500
_ACTIVITY = files(__package__).joinpath("activity.js").read_text("utf-8")
_SCROLL = """(element, y) => {
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const { top, height } = element.getBoundingClientRect();
  scrollBy({ top: top + Math.min(height / 2, 20) - y, behavior: "instant" });
}"""
_AWAITED = ("document", "xhr", "fetch", "script", "stylesheet")


@dataclass(frozen=True)
class Aftermath:
    """What the page did by itself after a step had returned. Replay would not have waited for it."""

    fetched: bool
    changed: bool
    moved_focus: bool


Answer = tuple[bool, str | None]  # whether a dialog is accepted, and what is typed into it


@dataclass
class Opened:
    """What the last step has opened outside the page."""

    dialog: str | None = None
    answer: Answer | None = None
    download: str | None = None
    chooser: FileChooser | None = None
    has_tab: bool = False


class Stage:
    def __init__(self, player: Player) -> None:
        self.player, self.base_url = player, player.hands.base_url
        self._requests: dict[Request, float] = {}
        self._fetched = False
        self._names: dict[int, list[Target]] = {}
        self._live: LiveWords | None = None
        self._unhovered: Snapshot | None = None
        self.opened = Opened()
        # Is given a dialog's type and message. Unset while a step answers its dialog itself.
        self._answer: Callable[[str, str], Answer | None] | None = _unanswered
        context = self.page.context
        context.on("dialog", self._note_dialog)
        context.on("page", self._note_tab)
        self._watch(self.page)
        self.writes = Writes(context)
        for script in (WATCH_HANDLERS, _ACTIVITY):
            context.add_init_script(script)
            self.page.evaluate(script)  # an earlier case may have opened the page
        context.on("request", self._note_request)
        context.on("requestfinished", self._forget_request)
        context.on("requestfailed", self._forget_request)

    @property
    def page(self) -> Page:
        return self.player.page

    @property
    def live(self) -> LiveWords:
        """The page as last looked at; looks again if anything was done to it since."""
        return self._live or self.look()

    @property
    def unhovered(self) -> Snapshot:
        """The page as replay has it: before the mouse went to look for the next target."""
        return self._unhovered or self.live.snapshot

    def look(self) -> LiveWords:
        deadline = time.monotonic() + MAX_NAVIGATION_S
        while True:
            try:
                self._live = LiveWords(take_snapshot(self.page))
            except Error as error:
                if "context was destroyed" not in error.message or time.monotonic() > deadline:
                    raise
                self.page.wait_for_load_state()
            else:
                return self._live

    def perform(
        self, step: Step, pause_s: float, answer: Callable[[str, str], Answer | None] | None = None
    ) -> None:
        self._live, self._unhovered, self._fetched, self.opened = None, None, False, Opened()
        self._answer = (answer or _unanswered) if step.accept is None and step.dismiss is None else None
        self._requests.clear()
        self._names.clear()
        began = time.monotonic()
        self.player.perform(step)
        self.writes.acted(began)
        with suppress(Error):  # the page is already on its way to another document
            self.page.evaluate("window.__autotestaiActivity?.mark()")
        self.settle(pause_s)

    def choose_file(self, file: Path) -> None:
        assert self.opened.chooser is not None
        self.opened.chooser.set_files(file)
        self.settle(QUIET_MS / 1000)

    def hold_link(self) -> None:
        """Keep the next click from leaving the page."""
        self.page.evaluate("window.__autotestaiActivity.holdLink()")

    def release_link(self) -> bool:
        """Whether the click would have left."""
        return bool(self.page.evaluate("window.__autotestaiActivity.releaseLink()"))

    def check(self, expectation: Step) -> None:
        self.player.perform(expectation)

    def holds(self, expectation: Step) -> bool:
        """Whether replay finds an expectation true now. Its text may have been a toast that is gone."""
        target = expectation.target
        if target and (locate(self.page, target).count() == 0) != (expectation.verb == "expect_no"):
            return False
        self.check(expectation)
        return True

    def aftermath(self) -> Aftermath:
        since = self.page.evaluate("window.__autotestaiActivity?.sinceMark() ?? {}")
        return Aftermath(
            self._fetched, self._fetched or since.get("changed", False), since.get("focused", False)
        )

    def settle(self, pause_s: float) -> None:
        """Wait for answers to the page's requests, and up to `pause_s` more for it to stop changing."""
        self._live = None
        started = answered = time.monotonic()
        while (now := time.monotonic()) < started + MAX_NAVIGATION_S and not self.page.is_closed():
            with suppress(Error):  # a popup may close itself
                self.page.wait_for_timeout(POLL_MS)
            if self._awaits_answer(started + pause_s):
                answered = now
            elif now > answered + pause_s or (
                self._is_quiet() and not self._awaits_answer(started + pause_s)
            ):
                return

    def wait_until(self, holds: Callable[[LiveWords], bool], limit_s: float) -> bool:
        deadline, waited = time.monotonic() + limit_s, False
        while not holds(self.live):
            if time.monotonic() > deadline:
                return False
            self.page.wait_for_timeout(LOOK_AGAIN_MS)
            self._live, waited = None, True
        if waited:
            self.settle(limit_s)
        return True

    def point_at(self, point: Point, pause_s: float) -> None:
        """Move the mouse, as the person did before they clicked."""
        self._unhovered = self.unhovered
        self.page.mouse.move(*point)
        self.settle(pause_s)

    def scroll_to(self, element: Element, y: float) -> None:
        """Bring an element to the height at which the video has it: menus open up or down by that."""
        self.handle(element).evaluate(_SCROLL, y)
        self.settle(QUIET_MS / 1000)

    def can_click(self, element: Element) -> bool:
        try:
            self.handle(element).hover(trial=True, timeout=TRIAL_CLICK_MS)
        except Error:
            return False
        finally:
            self._live = None
        return True

    def handle(self, element: Element) -> ElementHandle:
        if (handle := handle_of(self.page, element)) is None:
            raise StepFailed("the page redrew the element while it was being named")
        return handle

    def note_names(self, element: Element, typed: Sequence[str]) -> None:
        """Before the mouse goes there: replay looks for a target before it hovers, which can rename it."""
        self._names.setdefault(
            element.number, names_by_words(self.page, self.handle(element), element, typed)
        )

    def name(self, element: Element, typed: Sequence[str]) -> Target | None:
        handle, earlier = self.handle(element), self._names.get(element.number)
        lasting = (
            [each for each in names_by_words(self.page, handle, element, typed) if each in earlier]
            if earlier
            else []
        )
        return lasting[0] if lasting else name_element(self.page, handle, element, typed)

    def unhandled_ms(self, element: Element) -> float:
        return float(self.handle(element).evaluate("el => window.__autotestaiActivity.unhandledMs(el)"))

    @property
    def viewport(self) -> Box:
        return Box(0, 0, *self.live.snapshot.size)

    def _is_quiet(self) -> bool:
        try:
            return bool(
                self.page.evaluate("ms => window.__autotestaiActivity?.isQuietFor(ms) ?? true", QUIET_MS)
            )
        except Error:  # between two documents
            return False

    def _awaits_answer(self, asked_by: float) -> bool:
        """Requests begun after `asked_by` don't count, or a page that polls would never be at rest."""
        now = time.monotonic()
        return any(
            self._is_own_page(request) or (since < asked_by and now - since < LONG_POLL_S)
            for request, since in self._requests.items()
        )

    def _is_own_page(self, request: Request) -> bool:
        try:
            return request.resource_type == "document" and request.frame == self.page.main_frame
        except Error:  # a new tab's first request has no frame yet
            return False

    def _note_request(self, request: Request) -> None:
        if request.resource_type in _AWAITED:
            self._requests[request] = time.monotonic()
            self._fetched |= request.resource_type in ("xhr", "fetch")

    def _note_dialog(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload":
            dialog.accept()  # as Playwright does in a replay
        elif self._answer is not None:
            self.opened.dialog, self.opened.answer = dialog.message, self._answer(dialog.type, dialog.message)
            is_accepted, typed = self.opened.answer or (False, None)
            dialog.accept(typed) if is_accepted else dialog.dismiss()

    def _note_tab(self, page: Page) -> None:
        self.opened.has_tab = True
        self._watch(page)

    def _watch(self, page: Page) -> None:
        page.on("filechooser", lambda chooser: setattr(self.opened, "chooser", chooser))
        page.on("download", lambda download: setattr(self.opened, "download", download.suggested_filename))

    def _forget_request(self, request: Request) -> None:
        self._requests.pop(request, None)


def _unanswered(kind: str, message: str) -> None:
    """For a dialog that no step is known to open."""
