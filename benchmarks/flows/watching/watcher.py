"""Watches a page for the length of one run, and gives the run's outcome."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error, Frame, Page, Request

from benchmarks.apps.isolation import ONLINE
from benchmarks.apps.recipe import Recipe
from benchmarks.flows.model import Outcome
from benchmarks.flows.watching.masks import masked
from benchmarks.flows.watching.writes import is_write, spelt

SCRIPT = Path(__file__).with_name("page.js")
QUIET_S = 0.35
LONG_POLL_S = 4  # a request that is open for longer waits for news, and is none
PATIENCE_S = 12
TOAST_S = 7  # some apps send a write only once its "Undo" has gone


@dataclass(frozen=True)
class Text:
    text: str
    is_toast: bool
    is_message: bool
    is_in_view: bool


class Watcher:
    def __init__(self, page: Page, recipe: Recipe) -> None:
        self.page, self._recipe = page, recipe
        self.events: list[dict[str, Any]] = []
        self.writes: list[str] = []
        self._open: dict[Request, float] = {}
        self._last_traffic = 0.0
        self._pages: set[str] = set()
        self._path: str | None = None
        page.context.add_init_script(ONLINE)
        page.context.add_init_script(path=SCRIPT)
        page.context.expose_function("benchmarkReport", lambda event: self.events.append(event))
        page.on("request", self._sent)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)
        page.on("framenavigated", self._arrived)

    def settle(self, quiet_s: float = QUIET_S) -> None:
        """Waits until neither the page nor the network has stirred for so long, or else gives up."""
        began = time.monotonic()
        while time.monotonic() < began + PATIENCE_S:
            self.page.wait_for_timeout(80)
            now = time.monotonic()
            if now - max(began, self._last_traffic) < quiet_s:
                continue
            with suppress(Error):  # between two documents
                is_waiting = any(now - since < LONG_POLL_S for since in self._open.values())
                if not is_waiting and self.page.evaluate("benchmark.quietMs()") > quiet_s * 1000:
                    return

    def texts(self) -> list[Text]:
        return [Text(**each) for each in self.page.evaluate("benchmark.texts()")]

    def states(self) -> list[str]:
        states: list[str] = self.page.evaluate("benchmark.states()")
        return states

    def outcome(self) -> Outcome:
        """Moves the pointer aside, since some things show only under it."""
        self.settle()
        self.page.mouse.move(0, 0)
        self.settle()
        deadline = time.monotonic() + TOAST_S
        while time.monotonic() < deadline and any(text.is_toast for text in self.texts()):
            self.settle()
        screen = [*(text.text for text in self.texts() if not text.is_toast), *self.states()]
        return Outcome(
            values=settled_values(self.events),
            writes=sorted(self.writes),
            pages=sorted(self._pages),
            screen=[masked(each) for each in screen],
        )

    def _sent(self, request: Request) -> None:
        self._open[request] = self._last_traffic = time.monotonic()
        if is_write(request, self._recipe.chatter) and not request.redirected_from:
            self.writes.append(spelt(request))

    def _ended(self, request: Request) -> None:
        self._open.pop(request, None)
        self._last_traffic = time.monotonic()

    def _arrived(self, frame: Frame) -> None:
        """The first page is left out: a test may open the one that the start redirects to."""
        if frame.parent_frame is not None:
            return
        address = urlsplit(frame.url)
        route = address.fragment.partition("?")[0] if address.fragment.startswith("/") else ""
        path = masked(unquote(address.path.removesuffix("/") + route))
        # A search rewrites the query after a pause, which only a slow user makes.
        if path != self._path and any(event["kind"] == "gesture" for event in self.events):
            self._pages.add(path)
        self._path = path


def settled_values(events: list[dict[str, Any]]) -> dict[str, list[str]]:
    """What each field held whenever the user went on to something else. Slips on the way don't count."""
    values: dict[str, list[str]] = {}
    held: dict[str, str] = {}
    pending: dict[str, str] = {}
    for event in [*events, {"kind": "gesture", "field": ""}]:
        kind, field = event["kind"], event.get("field", "")
        if kind == "focus" and field not in pending:
            held[field] = event["value"]
        elif kind == "value":
            pending[field] = event["value"]
        elif kind == "tick":
            values.setdefault(field, []).append(event["value"])
        elif kind == "gesture":
            # Arrow keys pass through a list's other options.
            for name in [name for name in pending if name != field]:
                if (value := pending.pop(name)) != held.get(name):
                    values.setdefault(name, []).append(value)
                    held[name] = value
    return values
