"""Notes the console's errors and the failed requests since the previous action."""

from __future__ import annotations

from dataclasses import dataclass

from playwright.sync_api import BrowserContext, ConsoleMessage, Page, Request, Response, WebError

from pytest_autotestai.cases.model import Step
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.player import Witness


@dataclass(frozen=True)
class FailedRequest:
    line: str
    status: int | None  # None if nothing answered
    url: str
    kind: str

    @property
    def is_page(self) -> bool:
        return self.kind == "document"

    @property
    def is_answer(self) -> bool:
        """A page or data, rather than a picture or a font."""
        return self.kind in ("document", "xhr", "fetch")


class Watcher(Witness):
    def __init__(self, context: BrowserContext) -> None:
        self.console: list[str] = []
        self.requests: list[FailedRequest] = []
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
        return list(dict.fromkeys(self.console[console:])), list(dict.fromkeys(self.requests[requests:]))

    def _note_message(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.console.append(message.text)

    def _note_error(self, error: WebError) -> None:
        self.console.append(f"Uncaught {error.error.name or 'Error'}: {error.error.message}")

    def _note_response(self, response: Response) -> None:
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            self._note(response.request, response.status, str(response.status))

    def _note_failure(self, request: Request) -> None:
        failure = request.failure or ""
        if not any(word in failure.lower() for word in ("aborted", "cancel")):  # by the next navigation
            self._note(request, None, failure)

    def _note(self, request: Request, status: int | None, result: str) -> None:
        line = f"{request.method} {shown_like(request.url)}: {result}"
        self.requests.append(FailedRequest(line, status, request.url, request.resource_type))
