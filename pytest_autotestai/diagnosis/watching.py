"""Notes the console's errors and the failed requests of a run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Page, Request, Response, WebError

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import WRITE_METHODS
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.player import Witness
from pytest_autotestai.replay.requests import is_request


@dataclass(frozen=True)
class FailedRequest:
    line: str
    status: int | None  # None if nothing answered
    request: Request

    @property
    def url(self) -> str:
        return self.request.url

    @property
    def is_page(self) -> bool:
        return self.request.resource_type == "document"

    @property
    def is_answer(self) -> bool:
        """A page or data, rather than a picture or a font."""
        return self.request.resource_type in ("document", "xhr", "fetch")


class Watcher(Witness):
    def __init__(self, context: BrowserContext) -> None:
        self.console: list[str] = []
        self.requests: list[FailedRequest] = []
        self._uncaught: list[str] = []
        self._marks = self._previous_marks = (0, 0)
        context.on("console", self._note_message)
        context.on("weberror", self._note_error)
        context.on("response", self._note_response)
        context.on("requestfailed", self._note_failure)

    def before(self, page: Page, step: Step) -> None:
        self._previous_marks = self._marks
        if not step.is_expectation:
            self._marks = len(self.console), len(self.requests)

    def since_previous_action(self) -> tuple[list[str], list[FailedRequest]]:
        console, requests = self._previous_marks
        distinct = {request.line: request for request in self.requests[requests:]}
        return list(dict.fromkeys(self.console[console:])), list(distinct.values())

    def app_errors(self, steps: Sequence[Step], base_url: str) -> list[str]:
        """Of the whole run: crashes and refused writes that no step expects, and uncaught errors."""

        def is_error(each: FailedRequest) -> bool:
            least = 400 if each.request.method in WRITE_METHODS else 500
            is_own = each.is_answer and urlsplit(each.url).hostname == urlsplit(base_url).hostname
            is_expected = any(
                step.sends and step.refused == each.status and is_request(each.request, step.sends, base_url)
                for step in steps
            )
            return is_own and (each.status or 0) >= least and not is_expected

        return list(
            dict.fromkeys([*(each.line for each in self.requests if is_error(each)), *self._uncaught])
        )

    def _note_message(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.console.append(message.text)

    def _note_error(self, error: WebError) -> None:
        self._uncaught.append(f"Uncaught {error.error.name or 'Error'}: {error.error.message}")
        self.console.append(self._uncaught[-1])

    def _note_response(self, response: Response) -> None:
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            self._note(response.request, response.status, str(response.status))

    def _note_failure(self, request: Request) -> None:
        failure = request.failure or ""
        if not any(word in failure.lower() for word in ("aborted", "cancel")):  # by the next navigation
            self._note(request, None, failure)

    def _note(self, request: Request, status: int | None, result: str) -> None:
        line = f"{request.method} {shown_like(request.url)}: {result}"
        self.requests.append(FailedRequest(line, status, request))
