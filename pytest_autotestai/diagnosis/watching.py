"""Notes the console's errors and the requests of a run, and in which step each came."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Page, Request, Response, WebError

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import WRITE_METHODS
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.player import Witness
from pytest_autotestai.replay.requests import is_request


def without_ids(path: str) -> str:
    return re.sub(r"[^/]*\d[^/]*", "*", path)


@dataclass
class Sent:
    request: Request
    turn: int
    status: int | None = None
    failure: str = ""  # the browser's word for why nothing answered
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None  # without an answer
    answered_in: int | None = None  # a turn

    @property
    def unanswered_s(self) -> float:
        """How long it has waited in vain. Closing a page that hangs ends its requests."""
        return 0 if self.status or self.failure else (self.ended or time.monotonic()) - self.began

    @property
    def line(self) -> str:
        result = self.status or self.failure or "no answer yet"
        return f"{self.request.method} {shown_like(self.request.url)}: {result}"

    @property
    def name(self) -> str:
        return f"{self.request.method} {urlsplit(self.request.url).path}"

    @property
    def endpoint(self) -> str:
        """The same in every run, whatever ids it holds."""
        return without_ids(self.name)

    @property
    def has_failed(self) -> bool:
        return bool(self.failure) or (self.status or 0) >= 400

    @property
    def has_crashed(self) -> bool:
        return bool(self.failure) or (self.status or 0) >= 500

    @property
    def is_page(self) -> bool:
        return self.request.resource_type == "document"

    @property
    def is_write(self) -> bool:
        return self.request.method in WRITE_METHODS

    def is_own(self, base_url: str) -> bool:
        """A page or data from the app's host, rather than a picture or a font."""
        is_answer = self.request.resource_type in ("document", "xhr", "fetch")
        return is_answer and urlsplit(self.request.url).hostname == urlsplit(base_url).hostname

    def is_expected(self, steps: Sequence[Step], base_url: str) -> bool:
        return self.status is not None and any(
            step.sends and step.refused == self.status and is_request(self.request, step.sends, base_url)
            for step in steps
        )


class Watcher(Witness):
    def __init__(self, context: BrowserContext) -> None:
        self.turn = 0  # counts the steps that were begun
        self._console: list[tuple[int, str]] = []
        self._sent: dict[Request, Sent] = {}
        self._uncaught: list[str] = []
        context.on("console", self._note_message)
        context.on("weberror", self._note_error)
        context.on("request", self._note_request)
        context.on("response", self._note_response)
        context.on("requestfailed", self._note_failure)

    def before(self, page: Page, step: Step) -> None:
        self.turn += 1

    def console_since(self, turn: int) -> list[str]:
        return list(dict.fromkeys(text for when, text in self._console if when >= turn))

    def sent_since(self, turn: int) -> list[Sent]:
        return [each for each in self._sent.values() if each.turn >= turn]

    def app_errors(self, steps: Sequence[Step], base_url: str) -> list[str]:
        """Of the whole run: crashes and refused writes that no step expects, and uncaught errors."""
        errors = (
            each.line
            for each in self._sent.values()
            if (each.status or 0) >= (400 if each.is_write else 500)
            if each.is_own(base_url) and not each.is_expected(steps, base_url)
        )
        return list(dict.fromkeys([*errors, *self._uncaught]))

    def _note_message(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._console.append((self.turn, message.text))

    def _note_error(self, error: WebError) -> None:
        self._uncaught.append(f"Uncaught {error.error.name or 'Error'}: {error.error.message}")
        self._console.append((self.turn, self._uncaught[-1]))

    def _note_request(self, request: Request) -> None:
        if not request.url.endswith("/favicon.ico"):
            self._sent[request] = Sent(request, self.turn)

    def _note_response(self, response: Response) -> None:
        if sent := self._sent.get(response.request):
            sent.status, sent.answered_in = response.status, self.turn

    def _note_failure(self, request: Request) -> None:
        if sent := self._sent.get(request):
            failure, sent.ended = request.failure or "", time.monotonic()
            if not any(word in failure.lower() for word in ("aborted", "cancel")):  # by the next navigation
                sent.failure = failure
                sent.status = sent.status if (sent.status or 0) >= 400 else None
