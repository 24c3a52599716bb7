"""Says what was on the page when a step failed. Playwright's own messages can quote what was typed."""

from __future__ import annotations

import re
from difflib import get_close_matches
from urllib.parse import urljoin

from playwright.sync_api import Error, Locator, Page
from playwright.sync_api import TimeoutError as Timeout

from pytest_autotestai.cases.describe import describe_target, quoted
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.replay import fields
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.targets import locate_for, locate_hidden_too

_MOST_LISTED = 8
_LONGEST_TEXT = 200  # characters; a longer text is left out whole, since half a secret can't be redacted

_STILL = {
    "expect_checked": "it is not checked",
    "expect_unchecked": "it is checked, or is no checkbox",
    "expect_focus": "it does not have the focus",
    "expect_ready": "neither it nor its form has been given an event handler",
}
# Phrases in Playwright's log of a timed-out action.
_OBSTACLES = {
    "intercepts pointer events": "another element covers it",
    "not enabled": "it is disabled",
    "not editable": "it is read-only",
    "not stable": "it keeps moving",
    "outside of the viewport": "it can't be scrolled into view",
    "navigation": "the page that it leads to did not load in time",
}
_SHOWN_TEXTS = """() => [
  ...document.body.innerText.split(/[\\n\\t]/),
  ...[...document.querySelectorAll("[aria-label], [placeholder], [title], [alt], input[type=submit]")]
    .filter((element) => element.getClientRects().length)
    .flatMap((element) => [
      ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
      element.type === "submit" && element.value,
    ]),
].filter(Boolean)"""


def what_was_there(page: Page, step: Step, base_url: str, error: Error) -> str:
    if step.verb == "goto":
        url = shown_like(urljoin(base_url, step.argument or ""))
        if isinstance(error, Timeout):
            return f"{url} did not load in time"
        return f"the app can't be reached at {url} ({_headline(error).split(' at ')[0]}). Is it running?"
    if step.verb == "expect_url":
        return f"the page is at {shown_like(page.url, step.argument or '')}"
    if step.target is None:
        return _headline(error)
    try:
        return f"{_about_target(page, step, step.target, error)} (on {shown_like(page.url)})"
    except Error:  # the page is closed, or the browser refuses the selector
        return _headline(error)


def _about_target(page: Page, step: Step, target: Target, error: Error) -> str:
    matches = locate_for(page, step)
    count = matches.count()
    if step.verb == "expect_no":
        return f"it is still shown{f' {count} times' if count > 1 else ''}"
    if count == 0:
        return _about_missing(page, target)
    if count > 1:
        return f"{count} visible elements match, and it must be one. Narrow it with `within` or `near`"
    if step.verb == "expect" and step.value is not None:
        masked = matches.evaluate(fields.IS_MASKED)
        return "it holds another value" if masked else f"it holds {quoted(matches.evaluate(fields.VALUE))}"
    if not isinstance(error, Timeout):
        return _headline(error)
    if step.verb == "select" and "did not find some options" in error.message:
        return f"its options are {_listed(_option_labels(matches))}"
    obstacles = (finding for phrase, finding in _OBSTACLES.items() if phrase in error.message)
    return _STILL.get(step.verb) or next(obstacles, "it is there, but the step did not finish in time")


def _about_missing(page: Page, target: Target) -> str:
    if target.within is not None and not locate_hidden_too(page, target.within).count():
        container = describe_target(target.within)
        return f"its container {container} is missing: {_about_missing(page, target.within)}"
    if locate_hidden_too(page, target).count():
        return "it is on the page, but not visible"
    sought = (target.plain, target.name, target.label, target.placeholder, target.text, target.contains)
    text = next(filter(None, (*sought, target.title, target.alt, target.has_text, target.near)), "")
    shown = {" ".join(line.split()) for line in page.evaluate(_SHOWN_TEXTS)}
    similar = get_close_matches(text, shown, n=3) if text else []
    return "no visible element matches" + (f"; the page shows {_listed(similar)}" if similar else "")


def _option_labels(select: Locator) -> list[str]:
    return list(select.evaluate("(select) => [...select.options].map((option) => option.label)"))


def _listed(texts: list[str]) -> str:
    listed = [quoted(text) for text in texts if len(text) <= _LONGEST_TEXT][:_MOST_LISTED]
    return ", ".join(listed) + (f" and {len(texts) - len(listed)} more" if len(listed) < len(texts) else "")


def _headline(error: Error) -> str:
    """The first line, without the name of the call. The lines below it are the ones that quote values."""
    return re.sub(r"^\w+\.\w+: (Error: )?", "", error.message.partition("\n")[0])
