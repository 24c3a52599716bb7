"""What happens outside the page: the browser's dialogs, tabs, downloads and clock."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from playwright.sync_api import Dialog, Page

from pytest_autotestai.replay.portable import Unmet, portable


@portable
@contextmanager
def dialog(page: Page, message: str, *, accept: bool, answer: str | None = None) -> Iterator[None]:
    """Expects a dialog with this message. One with another message is dismissed."""
    shown: list[str] = []

    def reply(opened: Dialog) -> None:
        shown.append(" ".join(opened.message.split()))
        if accept and shown[-1] == " ".join(message.split()):
            opened.accept(answer)
        else:
            opened.dismiss()

    page.on("dialog", reply)
    try:
        with page.expect_event("dialog"):
            yield
    finally:
        page.remove_listener("dialog", reply)
    if shown[0] != " ".join(message.split()):
        raise Unmet(f'the dialog says "{shown[0]}"')


@portable
@contextmanager
def download(page: Page, name: str) -> Iterator[None]:
    """Expects that a file with this name is downloaded in full."""
    with page.expect_download() as started:
        yield
    if started.value.suggested_filename != name:
        raise Unmet(f'the download is called "{started.value.suggested_filename}"')
    if failure := started.value.failure():
        raise Unmet(f"the download failed: {failure}")


@portable
def tab(page: Page, number: int) -> Page:
    """The open tab with this number, from 1. Waits for it."""
    context = page.context
    while len(context.pages) < number:
        context.wait_for_event("page")
    chosen = context.pages[number - 1]
    chosen.bring_to_front()
    chosen.wait_for_load_state()
    return chosen


@portable
def freeze_clock(page: Page, time: str) -> None:
    """Timers keep running. A time without a zone is in the page's own."""
    written = datetime.fromisoformat(re.sub("Z$", "+00:00", time)).isoformat()
    page.context.clock.set_fixed_time(page.evaluate("(at) => Date.parse(at) / 1000", written))
