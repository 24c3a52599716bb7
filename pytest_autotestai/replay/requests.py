"""The request that a step must send, and the answer that it must get."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote, urljoin, urlsplit

from playwright.sync_api import Page, Request
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.portable import Unmet, portable


@portable
@contextmanager
def sends(page: Page, base_url: str, request: str, *, refused: int | None = None) -> Iterator[None]:
    """Expects a request such as `POST /orders/*`, and that it is answered well or refused as said."""
    sent: list[Request] = []

    def note(each: Request) -> None:
        if is_request(each, request, base_url):
            sent.append(each)

    # Not `expect_event`, whose time would run out while the step still waits for its target.
    page.context.on("request", note)
    try:
        yield
        with suppress(PlaywrightTimeout):
            if not sent:
                page.context.wait_for_event("request", lambda _: bool(sent))
    finally:
        page.context.remove_listener("request", note)
    if not sent:
        raise Unmet(f"the page did not send {request}")
    answer = sent[0].existing_response
    if answer is None and not sent[0].failure:
        with suppress(PlaywrightTimeout):
            answer = page.context.wait_for_event("response", lambda each: each.request == sent[0])
    if answer is None:
        raise Unmet(f"{request} got no answer")
    if answer.status != refused and (refused or answer.status >= 400):
        raise Unmet(f"{request} was answered with status {answer.status}")


def is_request(request: Request, written: str, base_url: str) -> bool:
    """By its method and whole path, in which `*` is any text without a slash."""
    method, path = written.split(maxsplit=1)
    parts = unquote(urlsplit(urljoin(base_url, path)).path).split("*")
    is_at_path = re.fullmatch("[^/]*".join(map(re.escape, parts)), unquote(urlsplit(request.url).path))
    return request.method == method and is_at_path is not None
