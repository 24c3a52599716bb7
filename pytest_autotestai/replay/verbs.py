"""What each verb does. Every wait is Playwright's. An export runs this too: see portable.py."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Expect, Locator, Page, expect

from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.cases.verbs import BASE_URL_ITSELF, parse_size
from pytest_autotestai.replay import (
    actions,
    addresses,
    browsing,
    fields,
    handlers,
    idleness,
    patterns,
    requests,
)
from pytest_autotestai.replay.targets import locate, locate_for

_NEVER_NAVIGATE = ("fill", "type", "hover", "scroll")
_NEED_NO_IDLE_PAGE = ("goto", "resize", "tab")


@dataclass
class Hands:
    page: Page
    base_url: str
    timeout_ms: float
    folder: Path = Path()  # where the files to upload are
    expect: Expect = expect
    waits_for_idle: bool = False

    def prepare(self, cases: Sequence[Case]) -> None:
        """Call before the first `goto`, with a case that comes after those that lead up to it."""
        self.page.context.set_default_timeout(self.timeout_ms)
        if clock := cases[-1].browser.clock:
            browsing.freeze_clock(self.page, clock)
        if any(step.verb == "expect_ready" for case in cases for step in case.steps):
            handlers.watch_handlers(self.page)
        self.waits_for_idle = any(case.browser.wait_for_idle for case in cases)
        if self.waits_for_idle:
            idleness.watch_work(self.page)

    def do(self, step: Step) -> None:
        # Not before an expectation: its toast may be gone by then.
        if self.waits_for_idle and not (step.is_expectation or step.verb in _NEED_NO_IDLE_PAGE):
            idleness.wait_for_idle(self.page)
        if step.optional and not actions.appears(locate_for(self.page, step)):
            return
        if step.is_expectation and step.target is not None:
            self._expect(locate_for(self.page, step), step)
        elif step.target is None and step.verb != "press":
            self._on_page(step.verb, step.argument or "")
        else:
            for _ in range(step.times or 1):
                with ExitStack() as answered:
                    self._expect_answers(answered, step)
                    self._act(step)
                if step.verb not in _NEVER_NAVIGATE:
                    actions.wait_for_load(self.page)

    def _on_page(self, verb: str, argument: str) -> None:
        match verb:
            case "goto":
                addresses.open_path(self.page, self.base_url, argument)
            case "resize":
                width, height = parse_size(argument)
                self.page.set_viewport_size({"width": width, "height": height})
            case "back":
                for _ in range(int(argument)):
                    self.page.go_back()
            case "reload":
                self.page.reload()
            case "tab":
                self.page = browsing.tab(self.page, int(argument))
            case "expect_url":
                addresses.expect_url(self.page, self.base_url, argument)
            case _:
                raise ValueError(f"`{verb}` needs a target")

    def _expect_answers(self, stack: ExitStack, step: Step) -> None:
        if step.sends is not None:
            refusal = {} if step.refused is None else {"refused": step.refused}
            stack.enter_context(requests.sends(self.page, self.base_url, step.sends, **refusal))
        if step.download is not None:
            stack.enter_context(browsing.download(self.page, step.download))
        if step.accept is not None and step.answer is not None:
            stack.enter_context(browsing.dialog(self.page, step.accept, accept=True, answer=step.answer))
        elif step.accept is not None:
            stack.enter_context(browsing.dialog(self.page, step.accept, accept=True))
        elif step.dismiss is not None:
            stack.enter_context(browsing.dialog(self.page, step.dismiss, accept=False))

    def _act(self, step: Step) -> None:
        if step.target is None:
            actions.press(self.page, step.argument or "")
            return
        element = locate_for(self.page, step)
        match step.verb:
            case "click":
                element.click()
            case "dblclick":
                element.dblclick()
            case "rightclick":
                element.click(button="right")
            case "hover":
                element.hover()
            case "drag" if step.to is not None:
                # Libraries that follow the mouse themselves need to see it on its way.
                element.drag_to(locate(self.page, step.to), steps=10)
            case "scroll" if step.to is not None:
                actions.scroll_to(element, locate(self.page, step.to), self.timeout_ms)
            case "check" | "uncheck":
                actions.set_checked(element, checked=step.verb == "check")
            case "fill" if step.secret is not None:
                actions.enter_secret(element, step.secret)
            case "type" if step.secret is not None:
                actions.enter_secret(element, step.secret, key_by_key=True)
            case "fill":
                element.fill(step.value or "")
            case "type":
                actions.type_over(element, step.value or "")
            case "select":
                element.select_option(label=step.value)
            case "upload":
                actions.upload(element, self.folder / (step.value or ""))
            case _:
                raise ValueError(f"`{step.verb}` is no action on a target")

    def _expect(self, matches: Locator, step: Step) -> None:
        match step.verb:
            case "expect" if step.count or step.in_order:
                if step.in_order:
                    texts = [patterns.words(text) for text in step.in_order]
                    self.expect(matches).to_contain_text(texts, use_inner_text=True, timeout=self.timeout_ms)
                if step.count:
                    self.expect(matches).to_have_count(step.count, timeout=self.timeout_ms)
            case "expect" if step.value is None:
                self.expect(matches.first).to_be_visible(timeout=self.timeout_ms)
            case "expect":
                fields.expect_value(matches, step.value or "")
            case "expect_no":
                self.expect(matches).to_have_count(0, timeout=self.timeout_ms)
                addresses.require_no_error_page(self.page)
            case "expect_checked":
                self.expect(matches).to_be_checked(timeout=self.timeout_ms)
            case "expect_unchecked":
                self.expect(matches).to_be_checked(checked=False, timeout=self.timeout_ms)
            case "expect_focus":
                fields.expect_focus(matches)
            case "expect_invalid":
                fields.expect_invalid(matches)
            case "expect_ready":
                handlers.expect_ready(matches)
            case _:
                raise ValueError(f"`{step.verb}` is no expectation of a target")


def opening(steps: Sequence[Step]) -> list[Step]:
    """What a case that has no `goto` to begin with does first."""
    first_verb = next((step.verb for step in steps if step.verb != "resize"), None)
    return [] if first_verb == "goto" else [Step("goto", argument=BASE_URL_ITSELF)]
