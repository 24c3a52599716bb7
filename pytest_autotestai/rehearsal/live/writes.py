"""Notes the write that a step sends, so that a replay fails unless it is answered the same way."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from playwright.sync_api import BrowserContext, Error, Request

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import WRITE_METHODS
from pytest_autotestai.locating.snapshot import Element

PROMPT_S = 0.5  # a write that begins later after the action comes from a timer, which replay may outrun
_SENDING_VERBS = ("click", "dblclick", "press", "check", "uncheck", "select")
_BUTTONS = {"button", "input"}
_VERSION = re.compile(r"v\d+")


class Writes:
    def __init__(self, context: BrowserContext) -> None:
        self._begun: list[tuple[float, Request]] = []
        self._acting, self._view = (0.0, 0.0), ""
        self._loads: set[Request] = set()  # posted by another view than the step was in
        self.sent_a_message = self._may_send = False
        self._unasked: set[str] = set()  # paths that were written to though no step did it, as by polls
        context.on("request", self._note)

    def acting(self, step: Step, began: float, url: str) -> None:
        self._unasked |= {_pattern(r) for at, r in self._begun if at > self._acting[1] or not self._may_send}
        self._may_send = step.verb in _SENDING_VERBS
        self._begun, self._acting, self.sent_a_message = [], (began, math.inf), False
        self._view, self._loads = view_of(url), set()

    def acted(self) -> None:
        """Call as soon as a step's action has returned."""
        self._acting = self._acting[0], time.monotonic() + PROMPT_S

    def note_message(self) -> None:
        """Whether a message over a WebSocket writes anything can't be told."""
        self.sent_a_message |= time.monotonic() < self._acting[1]

    def has_written(self, element: Element | None) -> bool:
        return any(not self._is_chatter(request, element) for _, request in self._begun)

    @property
    def paths(self) -> list[str]:
        return [urlsplit(request.url).path for _, request in self._begun]

    def noted_on(
        self, step: Step, element: Element | None, typed: Sequence[str], address_of: Callable[[str], str]
    ) -> Step:
        """A link or a tab only shows something, though some apps read by POST."""
        only_shows = element is not None and (element.type == "tab" or bool(element.link))
        for at, request in self._begun if step.verb in _SENDING_VERBS else ():
            is_read = only_shows and request.method == "POST" and request.resource_type != "document"
            if at > self._acting[1] or is_read or self._is_chatter(request, element):
                continue
            if answer := request.existing_response:
                sends = f"{request.method} {address_of(_pattern(request, typed))}"
                return replace(step, sends=sends, refused=answer.status if answer.status >= 400 else None)
        return step

    def _is_chatter(self, request: Request, element: Element | None) -> bool:
        """A link or a row leads to a view, which may fetch its data by POST. A button may save on its way."""
        is_pressed = element is None or element.kind == "toggle" or {element.tag, element.type} & _BUTTONS
        is_load = not is_pressed and request in self._loads
        return request.resource_type != "document" and (is_load or _pattern(request) in self._unasked)

    def _note(self, request: Request) -> None:
        if request.method in WRITE_METHODS and request.resource_type in ("document", "xhr", "fetch"):
            with suppress(Error):  # a service worker's request has no frame
                if urlsplit(request.url).hostname == urlsplit(request.frame.page.url).hostname:
                    self._begun.append((time.monotonic(), request))
                if request.method == "POST" and view_of(request.frame.page.url) != self._view:
                    self._loads.add(request)


def view_of(url: str) -> str:
    """The part of an address that tells one of an app's pages from another."""
    parts = urlsplit(url)
    return parts.path + parts.fragment.partition("?")[0]


def _pattern(request: Request, typed: Sequence[str] = ()) -> str:
    """With `*` for ids, and for what was typed, since a case may enter other values."""
    slugs = [_slug(value) for value in typed]

    def varies(part: str) -> bool:
        is_id = any(map(str.isdigit, part)) and not _VERSION.fullmatch(part)
        return is_id or (bool(_slug(part)) and _slug(part) in slugs)

    return "/".join("*" if varies(unquote(part)) else part for part in urlsplit(request.url).path.split("/"))


def _slug(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
