"""What each verb does. Every wait is Playwright's, and lasts as long as the page's default timeout."""

from __future__ import annotations

from collections.abc import Iterable

from playwright.sync_api import Error, Locator, Page

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import parse_size
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay import actions, fields
from pytest_autotestai.replay.addresses import is_at
from pytest_autotestai.replay.findings import what_was_there
from pytest_autotestai.replay.handlers import HAS_HANDLER, WATCH_HANDLERS
from pytest_autotestai.replay.secrets import redact, require_secrets, text_to_enter
from pytest_autotestai.replay.targets import locate_for


def prepare(page: Page, steps: Iterable[Step]) -> None:
    """Call before the first `goto`. Raises CaseNotRunnable if a secret is not set."""
    steps = tuple(steps)
    require_secrets(steps)
    if any(step.verb == "expect_ready" for step in steps):
        page.add_init_script(WATCH_HANDLERS)


def perform(page: Page, step: Step, base_url: str) -> None:
    """Raises StepFailed, saying what was sought and what was there."""
    require_secrets([step])
    try:
        _perform(page, step, base_url)
    except StepFailed as failure:
        finding = str(failure)
    except Error as error:
        finding = what_was_there(page, step, base_url, error)
    else:
        return
    # Raised out here, so that Playwright's error and its frames, which hold the typed text, are let go.
    raise StepFailed(redact(f"{describe(step)}: {finding}", [step]))


def _perform(page: Page, step: Step, base_url: str) -> None:
    if step.target is None:
        _on_page(page, step.verb, step.argument or "", base_url)
    elif step.target.plain is not None and not step.target.plain.strip():
        raise StepFailed("the step names no element")
    elif step.is_expectation:
        _expect(locate_for(page, step), step)
    else:
        _act(locate_for(page, step), step)
    if not step.is_expectation or step.verb == "expect_url":
        actions.wait_for_load(page)


def _on_page(page: Page, verb: str, argument: str, base_url: str) -> None:
    match verb:
        case "goto":
            actions.goto(page, argument, base_url)
        case "resize":
            width, height = parse_size(argument)
            page.set_viewport_size({"width": width, "height": height})
        case "press":
            actions.press(page, argument)
        case "expect_url":
            page.wait_for_url(lambda url: is_at(url, argument, base_url), wait_until="commit")
        case _:
            raise ValueError(f"`{verb}` needs a target")


def _act(element: Locator, step: Step) -> None:
    match step.verb:
        case "click":
            element.click()
        case "dblclick":
            element.dblclick()
        case "hover":
            element.hover()
        case "check" | "uncheck":
            actions.set_checked(element, step.verb == "check")
        case "fill":
            element.fill(text_to_enter(step))
        case "type":
            actions.type_over(element, text_to_enter(step))
        case "select":
            element.select_option(label=step.value)
        case _:
            raise ValueError(f"`{step.verb}` is no action on a target")


def _expect(matches: Locator, step: Step) -> None:
    match step.verb:
        case "expect" if step.value is None:
            matches.first.wait_for()
        case "expect":
            matches.wait_for_function(fields.HAS_VALUE, arg=step.value)
        case "expect_no":
            matches.first.wait_for(state="detached")
        case "expect_checked" | "expect_unchecked":
            matches.wait_for_function(fields.IS_CHECKED_AS, arg=step.verb == "expect_checked")
        case "expect_focus":
            matches.wait_for_function(fields.HAS_FOCUS)
        case "expect_ready":
            matches.wait_for_function(HAS_HANDLER)
        case _:
            raise ValueError(f"`{step.verb}` is no expectation of a target")
