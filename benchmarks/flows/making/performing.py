"""Performs true steps through Playwright, with no screen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.apps.recipe import PASSWORD, Recipe
from benchmarks.apps.serving import headless_chromium, serve, sign_in
from benchmarks.flows.model import Slot, Step
from benchmarks.flows.watching.watcher import Watcher

TIMEOUT_MS = 15_000
FIRST_QUIET_S = 1.2  # an app that loads in stages pauses between them


@contextmanager
def headless_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=headless_chromium())
        with closing(browser):
            yield browser


@contextmanager
def fresh_page(browser: Browser, slot: Slot) -> Iterator[Page]:
    """As large and as dark as the page that will be filmed."""
    framing = slot.look.framing
    width, height = framing.viewport
    context = browser.new_context(
        viewport={"width": width, "height": height},
        color_scheme="dark" if framing.dark else "light",
        locale=framing.locale,
    )
    with closing(context):
        yield context.new_page()


@contextmanager
def opened(page: Page, recipe: Recipe, start: str, *, is_signed_in: bool) -> Iterator[Watcher]:
    """Serves the app on a clean state, and goes to where the flow begins."""
    page.set_default_timeout(TIMEOUT_MS)
    with serve(recipe) as origin:
        if is_signed_in:
            sign_in(page, recipe, origin)
        watcher = Watcher(page, recipe)
        page.goto(origin + start)
        page.wait_for_function("() => benchmark.texts().length > 2")
        watcher.settle(FIRST_QUIET_S)
        yield watcher


def target_of(page: Page, step: Step) -> Locator:
    return page.locator(step.selector).visible.nth(step.nth)


def text_of(step: Step) -> str:
    return PASSWORD if step.is_secret else step.value


def perform(page: Page, step: Step) -> None:
    match step.verb:
        case "press":
            page.keyboard.press(step.value)
        case "fill":
            target_of(page, step).fill(text_of(step))
        case "select":
            target_of(page, step).select_option(label=step.value)
        case "click":
            target_of(page, step).click()
        case "dblclick":
            target_of(page, step).dblclick()
