"""A hidden browser, in which the page of a picture is built again to name an element. It loads nothing."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from pytest_autotestai.errors import Refused
from pytest_autotestai.workspace.browser import WITHOUT_SERVICES, away_from_home, stand_ins

T = TypeVar("T")


class Backstage:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._thread = ThreadPoolExecutor(1)  # Playwright's objects stay with the thread that made them
        self._open = ExitStack()
        self._page: Page | None = None

    def warm_up(self) -> None:
        self._thread.submit(self._blank_page)

    def use(self, work: Callable[[Page], T]) -> T:
        return self._thread.submit(self._use, work).result()

    def close(self) -> None:
        with suppress(Exception):  # Ctrl-C has reached the browser too
            self._thread.submit(self._open.close).result()
        self._thread.shutdown()

    def _use(self, work: Callable[[Page], T]) -> T:
        try:
            return work(self._blank_page())
        except Error as error:
            self._page = None
            raise Refused(f"The element can't be named: {error.message.splitlines()[0]}") from None

    def _blank_page(self) -> Page:
        if self._page is None:
            self._open.close()
            browser = next(self._browsers(self._open.enter_context(sync_playwright())), None)
            if browser is None:
                raise Refused("Pointing needs a browser of its own. Run: playwright install chromium")
            self._open.callback(browser.close)
            self._page = browser.new_page(offline=True)
        return self._page

    def _browsers(self, playwright: Playwright) -> Iterator[Browser]:
        away = {**os.environ, **away_from_home(self._scratch)}
        for options in ({}, *(options for _, options in stand_ins(is_headless=True))):
            with suppress(Error):
                yield playwright.chromium.launch(**options, args=WITHOUT_SERVICES, env={**away})
        for other in (playwright.firefox, playwright.webkit):
            with suppress(Error):
                yield other.launch()
