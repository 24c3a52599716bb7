"""The live page during a rehearsal: performs steps, waits until it is at rest, and looks at it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Literal

from playwright.sync_api import Dialog, ElementHandle, Error, FileChooser, Page, Request

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.naming import name_element, names_by_words
from pytest_autotestai.locating.snapshot import Element, Snapshot, evaluate_elements, handle_of, take_snapshot
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.live.writes import Writes
from pytest_autotestai.replay.handlers import WATCH_HANDLERS
from pytest_autotestai.replay.idleness import WATCH_WORK
from pytest_autotestai.replay.player import FailedStep, Player
from pytest_autotestai.replay.targets import locate

QUIET_MS = 80  # a few frames without a change to the DOM
POLL_MS = 40
LOOK_AGAIN_MS = 150  # a snapshot takes CPU from the app that it waits for
GLANCE_S = 0.5  # after the last answer
LONG_POLL_S = 4.0  # a request that is open for longer is a subscription, not an answer to wait for
MAX_NAVIGATION_S = 30.0
HURRIED_MS = 1500
MOST_REDRAWS = 3
_ACTIVITY = files(__package__).joinpath("activity.js").read_text("utf-8")
_FOLDED = files(__package__).joinpath("folded.js").read_text("utf-8")
_STATES = files(__package__).joinpath("states.js").read_text("utf-8")
_SCROLL = """([box, down]) => {
  box ??= document.scrollingElement;
  const before = box.scrollTop;
  box.scrollBy({ top: down, behavior: "instant" });
  return Math.abs(box.scrollTop - before) > 2;
}"""
_STORE = "(all) => { localStorage.clear(); Object.assign(localStorage, JSON.parse(all)) }"
_AWAITED = ("document", "xhr", "fetch", "script", "stylesheet")


@dataclass(frozen=True)
class Aftermath:
    """What the page did by itself after a step had returned. Replay would not have waited for it."""

    fetched: bool
    changed: bool
    moved_focus: bool
    focused_a_dialog: bool


Answer = tuple[bool, str | None]  # whether a dialog is accepted, and what is typed into it


@dataclass
class Opened:
    """What the last step has opened outside the page."""

    dialog: str | None = None
    is_prompt: bool = False
    answer: Answer | None = None
    download: str | None = None
    chooser: FileChooser | None = None
    has_tab: bool = False

    @property
    def is_any(self) -> bool:
        return self != Opened()


class Stage:
    def __init__(
        self, player: Player, ignore: Sequence[Target], watch: Callable[[Snapshot | None, Snapshot], None]
    ) -> None:
        """`watch` gets each look at the page, with the one before it if nothing was done in between."""
        self.ignore, self._watcher = list(ignore), watch
        self._untouched: Snapshot | None = None
        self.acted_at = time.monotonic()
        self.player, self.base_url = player, player.hands.base_url
        self._requests: dict[Request, float] = {}
        self._fetched = False
        self._names: dict[int, list[Target]] = {}
        self._view: View | None = None
        self.before_the_step: Snapshot | None = None  # the last one
        self.has_worked_on = False  # after that step had returned, when a replay would have gone on
        self.opened = Opened()
        # Is given a dialog's type and message. Unset while a step answers its dialog itself.
        self._answer: Callable[[str, str], Answer | None] | None = _unanswered
        context = self.page.context
        context.on("dialog", self._note_dialog)
        context.on("page", self._note_tab)
        self.writes = Writes(context)
        self._watch(self.page)
        for script in (WATCH_HANDLERS, WATCH_WORK, _ACTIVITY):
            context.add_init_script(script)
            self.page.evaluate(script)  # an earlier case may have opened the page
        context.on("request", self._note_request)
        context.on("requestfinished", self._forget_request)
        context.on("requestfailed", self._forget_request)

    @property
    def page(self) -> Page:
        return self.player.page

    @property
    def view(self) -> View:
        """The page as last looked at; looks again if anything was done to it since."""
        deadline = time.monotonic() + MAX_NAVIGATION_S
        while self._view is None:
            try:
                self._view = View(self.page, self.ignore)
            except Error as error:
                if "context was destroyed" not in error.message or time.monotonic() > deadline:
                    raise
                self.page.wait_for_load_state()
            else:
                self._watcher(self._untouched, self._view.page)
                self._untouched = self._view.page
        return self._view

    @property
    def snapshot(self) -> Snapshot:
        return self.view.page

    def perform(
        self, step: Step, pause_s: float, answer: Callable[[str, str], Answer | None] | None = None
    ) -> None:
        self.before_the_step = self._view.page if self._view else self._untouched
        self._view, self._untouched, self._fetched, self.opened = None, None, False, Opened()
        self._answer = (answer or _unanswered) if step.accept is None and step.dismiss is None else None
        self._requests.clear()
        self._names.clear()
        began = time.monotonic()
        self.writes.acting(step, began, self.page.url)
        with self._timers("running"):
            try:
                self.player.perform(step)
            finally:
                self.writes.acted()
                self.acted_at = time.monotonic()
        with suppress(Error):  # the page is already on its way to another document
            self.page.evaluate("window.__autotestaiActivity?.mark()")
        self.settle(pause_s)
        is_late = f"window.__autotestaiActivity?.workedOnMs() > {QUIET_MS}"
        self.has_worked_on = self._fetched or self._ask(is_late, otherwise=False)

    def choose_file(self, file: Path) -> None:
        assert self.opened.chooser is not None
        self.opened.chooser.set_files(file)
        self.settle(QUIET_MS / 1000)

    def repeat(self, url: str, steps: Sequence[Step], pause_s: float) -> None:
        """Load a page afresh and do these steps again, unseen by the run's log."""
        self._untouched = None
        self.page.goto("about:blank")
        self.page.goto(url)
        for step in steps:
            self.settle(pause_s)
            with self._timers("running"):
                self.player.hands.do(step)
        self.settle(pause_s)
        self._names.clear()

    def stored(self) -> str:
        """What the page keeps in the browser."""
        with suppress(Error):
            return str(self.page.evaluate("JSON.stringify(localStorage, Object.keys(localStorage).sort())"))
        return ""

    def states(self) -> dict[str, int]:
        """How many visible elements are in each state, by a selector for it."""
        with suppress(Error):
            return dict(self.page.evaluate(_STATES))
        return {}

    def store(self, stored: str) -> bool:
        """Gives the page back what it kept earlier. False if it can't be reached."""
        with suppress(Error):
            self.page.evaluate(_STORE, stored)
        return self.stored() == stored

    def check(self, expectation: Step) -> None:
        with self._timers("running"):
            self.player.perform(expectation)

    def count(self, target: Target) -> int:
        return locate(self.page, target).count()

    def holds(self, expectation: Step) -> bool:
        """Whether replay finds an expectation true now. Its text may have been a toast that is gone."""
        target = expectation.target
        if target and (self.count(target) == 0) != (expectation.verb == "expect_no"):
            return False
        try:
            with self.hurried():
                replace(self.player.hands, timeout_ms=HURRIED_MS).do(expectation)
        except (Error, AssertionError):
            return False
        with suppress(FailedStep), self.hurried():  # for the log and its picture
            self.check(expectation)
        return True

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """For what is true by now or never."""
        self.page.context.set_default_timeout(HURRIED_MS)
        try:
            yield
        finally:
            self.page.context.set_default_timeout(self.player.hands.timeout_ms)

    def aftermath(self) -> Aftermath:
        since = self.page.evaluate("window.__autotestaiActivity?.sinceMark() ?? {}")
        return Aftermath(
            self._fetched,
            self._fetched or since.get("changed", False),
            since.get("focused", False),
            since.get("dialog", False),
        )

    def settle(self, pause_s: float) -> None:
        """Wait for answers to the page's requests, and up to `pause_s` more for it to stop changing."""
        self._view = None
        started = answered = time.monotonic()
        has_glanced = False
        while (now := time.monotonic()) < started + MAX_NAVIGATION_S and not self.page.is_closed():
            with suppress(Error):  # a popup may close itself
                self.page.wait_for_timeout(POLL_MS)
            if self._awaits_answer(started + pause_s):
                answered = now
            elif now > answered + pause_s or (
                self._is_quiet() and not self._awaits_answer(started + pause_s)
            ):
                return
            elif now > answered + GLANCE_S and not has_glanced:
                has_glanced = True
                with suppress(Error):  # the timer that is waited for may take a message away
                    self._watcher(None, take_snapshot(self.page))

    def wait_until(self, holds: Callable[[], object], until: float) -> bool:
        """`until` is by `time.monotonic`. A page that is still at work gets the whole step timeout."""
        latest, waited, is_late = time.monotonic() + self.player.hands.timeout_ms / 1000, False, False
        while not holds():
            if is_late and (time.monotonic() > latest or not self._is_busy()):
                return False
            with self._timers("catching up"):
                self.page.wait_for_timeout(LOOK_AGAIN_MS)
            is_late = time.monotonic() > until
            if self._has_changed():
                self._view, waited = None, True
        if waited:
            self.settle(QUIET_MS / 1000)
        return True

    def touched(self, pause_s: float = QUIET_MS / 1000) -> None:
        """Call after doing anything to the page that is no step, or its effect counts as the page's own."""
        self._untouched = None
        self.settle(pause_s)

    def resize(self, size: tuple[int, int], pause_s: float) -> None:
        with self.player.watchdog.while_responsive():
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.touched(pause_s)

    def point_at(self, point: Point, pause_s: float) -> None:
        self.page.mouse.move(*point)
        self.touched(pause_s)

    def restore_focus(self, element: Element | None) -> None:
        if element and (now := self.snapshot.element(element.number)) and not now.focused:
            self.handle(now).evaluate("(element) => element.focus({preventScroll: true})")
            self.touched()

    def scroll(self, layer: int | None, down: float) -> bool:
        """Whether it moved."""
        box = None if layer is None else handle_of(self.page, layer)
        if has_moved := bool(self.page.evaluate(_SCROLL, [box, down])):
            self.touched()
        return has_moved

    def can_click(self, element: Element) -> bool:
        try:
            with self._timers("catching up"):
                self.handle(element).hover(trial=True, timeout=HURRIED_MS)
        except Error:
            return False
        finally:
            self._view = None
        return True

    def handle(self, element: Element) -> ElementHandle:
        """Of its successor, if the page has drawn it anew."""
        handle = handle_of(self.page, element)
        if not (handle and _is_connected(handle)):
            self._view = None
            successor = self.snapshot.successor_of(element)
            handle = handle_of(self.page, successor) if successor else None
        if handle is None:
            raise StepFailed("the page redrew the element while it was being named")
        return handle

    def note_names(self, element: Element, typed: Sequence[str], *, anew: bool = False) -> None:
        """Before the mouse goes there: replay looks for a target before it hovers, which can rename it."""
        if anew or element.number not in self._names:
            handle = self.handle(element)
            self._names[element.number] = names_by_words(
                self.page, handle, element, typed, self.player.secrets
            )

    def name(self, element: Element, typed: Sequence[str]) -> Target | None:
        earlier, secrets, target = self._names.get(element.number), self.player.secrets, None
        for _ in range(MOST_REDRAWS):
            handle = self.handle(element)
            names = names_by_words(self.page, handle, element, typed, secrets) if earlier else []
            lasting = next((each for each in names if earlier and each in earlier), None)
            target = lasting or name_element(self.page, handle, element, typed, secrets)
            if _is_connected(handle):
                break
        return target

    def unhandled_ms(self, element: Element) -> float:
        return float(self.handle(element).evaluate("el => window.__autotestaiActivity.unhandledMs(el)"))

    def hears_keys(self, field: Element) -> bool:
        """Whether the app waits for keys to go up in it, which a `fill` does not press."""
        return bool(self.handle(field).evaluate("el => window.__autotestaiActivity?.hearsKeys(el)"))

    def folded_texts(self, controls: Sequence[Element]) -> dict[Element, str]:
        """What each would bring into view, if the page holds that ready."""
        own = [each for each in controls if not each.frame]
        texts = zip(own, evaluate_elements(self.page, own, _FOLDED), strict=True)
        return {each: text for each, text in texts if text}

    def came_after(self, element: Element, by_ms: float) -> list[Element]:
        """The elements that the page put in so much later than this one, the latest first."""
        page = self.snapshot
        others = [each for each in page.elements if each.text and each.sight == "shown" and not each.frame]
        own, *times = evaluate_elements(self.page, [element, *others], "window.__autotestaiActivity.shownAt")
        dated = zip(times, others, strict=True) if own is not None else ()
        later = [(at, each) for at, each in dated if at is not None and at > own + by_ms]
        return [each for _, each in sorted(later, key=lambda each: -each[0])]

    @contextmanager
    def _timers(self, pace: Literal["running", "catching up"]) -> Iterator[None]:
        """At other times the page's long timers are held."""
        self._ask(f"window.__autotestaiActivity?.setPace('{pace}')", otherwise=False)
        try:
            yield
        finally:
            self._ask("window.__autotestaiActivity?.setPace('held')", otherwise=False)

    def _has_changed(self) -> bool:
        return self._ask("window.__autotestaiActivity?.hasChanged() ?? true", otherwise=True)

    def _is_busy(self) -> bool:
        is_asking = any(since < self.acted_at + LONG_POLL_S for since in self._requests.values())
        return is_asking or self._ask("window.__autotestaiActivity?.isBusy() ?? false", otherwise=True)

    def _ask(self, question: str, *, otherwise: bool) -> bool:
        try:
            return bool(self.page.evaluate(question))
        except Error:  # between two documents
            return otherwise

    def _is_quiet(self) -> bool:
        return self._ask("window.__autotestaiWork?.isQuiet() ?? true", otherwise=False)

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
            self.opened.is_prompt = dialog.type == "prompt"
            is_accepted, typed = self.opened.answer or (False, None)
            dialog.accept(typed) if is_accepted else dialog.dismiss()

    def _note_tab(self, page: Page) -> None:
        self.opened.has_tab = True
        self._watch(page)

    def _watch(self, page: Page) -> None:
        page.on("websocket", lambda socket: socket.on("framesent", lambda _: self.writes.note_message()))
        page.on("filechooser", lambda chooser: setattr(self.opened, "chooser", chooser))
        page.on("download", lambda download: setattr(self.opened, "download", download.suggested_filename))

    def _forget_request(self, request: Request) -> None:
        self._requests.pop(request, None)


def _is_connected(handle: ElementHandle) -> bool:
    return bool(handle.evaluate("(element) => element.isConnected"))


def _unanswered(kind: str, message: str) -> None:
    """For a dialog that no step is known to open."""
