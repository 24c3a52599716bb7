"""Says what was on the page when a step failed. Playwright's own messages can quote what was typed."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Literal, NamedTuple
from urllib.parse import urljoin

from playwright.sync_api import Error, Locator, Page
from playwright.sync_api import TimeoutError as Timeout

from pytest_autotestai.cases.describe import describe_target, own_text, quoted
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.replay import fields
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.portable import Unmet
from pytest_autotestai.replay.targets import locate, locate_for, locate_hidden_too
from pytest_autotestai.replay.watchdog import Cause

_NARROW = "Narrow it with `within` or `near`"
_MOST_LISTED = 8
_MOST_SIMILAR = 3
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORDS = ("name", "name_pattern", "text", "text_pattern", "contains", "has_text")
_LONGEST_TEXT = 200  # characters; a longer text is left out whole, since half a secret can't be redacted

_STILL = {
    "expect_checked": "it is not checked",
    "expect_unchecked": "it is checked, or is no checkbox",
    "expect_focus": "it does not have the focus",
    "expect_invalid": "neither the browser nor the app marks it as invalid",
    "expect_ready": "neither it nor its form has been given an event handler",
}
_NO_EVENT = {
    "dialog": "no dialog opened",
    "download": "nothing was downloaded",
    "filechooser": "it opened no file chooser",
    "page": "no such tab opened",
}
_AWAITED_EVENT = re.compile(f'while waiting for event "({"|".join(_NO_EVENT)})"')
# Phrases in Playwright's log of a timed-out action.
_OBSTACLES = {
    "intercepts pointer events": "another element covers it",
    "not enabled": "it is disabled",
    "not editable": "it is read-only",
    "not stable": "it keeps moving",
    "outside of the viewport": "it can't be scrolled into view",
    "navigation": "the page that it leads to did not load in time",
}
_SHOWN_TEXTS = """(withNames) => [
  ...(document.body?.innerText ?? "").split(/[\\n\\t]/),
  ...[...document.querySelectorAll("[aria-label], [placeholder], [title], [alt], input[type=submit]")]
    .filter((element) => element.getClientRects().length)
    .flatMap((element) => [
      ...(withNames ? ["aria-label", "placeholder", "title", "alt"] : [])
        .map((name) => element.getAttribute(name)),
      element.type === "submit" && element.value,
    ]),
].filter(Boolean)"""


class Finding(NamedTuple):
    kind: Literal["unreachable", "missing", "ambiguous", "blocked", "unmet", "frozen"]
    text: str
    similar: tuple[str, ...] = ()  # texts on the page that resemble a missing one


def what_was_there(page: Page, step: Step, base_url: str, error: Exception) -> Finding:
    if step.verb != "goto":
        with suppress(Error):
            page.locator(":root").count()  # a page that hangs is found here, whatever the step was
    if isinstance(error, Unmet):
        return Finding("unmet", str(error))
    if step.verb == "goto":
        url = shown_like(urljoin(base_url, step.argument or ""))
        if isinstance(error, Timeout):
            return Finding("unreachable", f"{url} did not load in time")
        cause = _headline(error).split(" at ")[0]
        return Finding("unreachable", f"the app can't be reached at {url} ({cause}). Is it running?")
    if step.verb == "expect_url":
        return Finding("unmet", f"the page is at {shown_like(page.url, step.argument or '')}")
    if awaited := _AWAITED_EVENT.search(str(error)):
        return Finding("unmet", _NO_EVENT[awaited[1]])
    if step.target is None:
        return Finding("unmet", _headline(error))
    try:
        finding = _about_target(page, step, step.target, error)
    except (Error, Unmet) as refusal:  # the page is closed, or the browser refuses the selector
        return Finding("unmet", _headline(refusal))
    return finding._replace(text=f"{finding.text} (on {shown_like(page.url)})")


def about_hang(cause: Cause) -> Finding:
    if cause == "frozen":
        return Finding("frozen", "the page stopped responding, and was closed")
    return Finding("unmet", "it did not come to an end, so the page was closed")


def _about_target(page: Page, step: Step, target: Target, error: Exception) -> Finding:
    matches = locate_for(page, step)
    count = matches.count()
    if step.verb == "expect_no":
        return Finding("unmet", f"it is still shown{f' {count} times' if count > 1 else ''}")
    if count <= 1 and step.to is None and "strict mode violation" in str(error):
        return Finding("ambiguous", f"several visible elements matched for a moment. {_NARROW}")
    if count == 0:
        return _about_missing(page, target)
    if step.count not in (None, count):
        return Finding("unmet", f"{count} visible {'elements match' if count > 1 else 'element matches'}")
    if step.in_order:
        texts = [" ".join(text.split()) for text in matches.all_inner_texts()]
        return Finding("unmet", f"the matches hold {_listed(texts)}")
    if count > 1:
        return Finding("ambiguous", f"{count} visible elements match, and it must be one. {_NARROW}")
    if step.to is not None and (places := locate(page, step.to).count()) != 1:
        return Finding("unmet", f"{places or 'no'} visible elements match its `to`, and it must be one")
    if step.verb == "expect" and step.value is not None:
        if matches.evaluate(fields.IS_MASKED):
            return Finding("unmet", "it holds another value")
        value = matches.evaluate(fields.FIELD_VALUE)
        return Finding("unmet", f"it holds {quoted(value)}", (value,))
    if step.verb in _STILL:
        return Finding("unmet", _STILL[step.verb])
    if not isinstance(error, Timeout):
        return Finding("unmet", _headline(error))
    if step.verb == "select" and "did not find some options" in error.message:
        return Finding("unmet", f"its options are {_listed(_option_labels(matches))}")
    for phrase, obstacle in _OBSTACLES.items():
        if phrase in error.message:
            return Finding("unreachable" if phrase == "navigation" else "blocked", obstacle)
    return Finding("unmet", "it is there, but the step did not finish in time")


def _about_missing(page: Page, target: Target) -> Finding:
    if target.frame is not None and locate(page, target.frame).count() != 1:
        return Finding("missing", f"its frame {describe_target(target.frame)} is missing")
    if target.within is not None and not locate_hidden_too(page, _in_frame(target.within, target)).count():
        inner = _about_missing(page, _in_frame(target.within, target)).text
        return Finding("missing", f"its container {describe_target(target.within)} is missing: {inner}")
    if locate_hidden_too(page, target).count():
        return Finding("missing", "it is on the page, but not visible")
    text = own_text(target) or target.near
    lines = page.evaluate(_SHOWN_TEXTS, not (target.text or target.contains or target.text_pattern))
    shown = list(dict.fromkeys(" ".join(line.split()) for line in lines))
    similar = _resembling(text, shown, is_part=text in (target.contains, target.has_text)) if text else []
    if target.name in similar and target.within is None and target.near is None:
        why = "that text is there, but with another role, or with an icon in its name: try `text`"
        return Finding("missing", f"no visible element matches; {why}")
    if not similar and (held := _held_instead(page, target)):
        return Finding("missing", f"no visible element matches; {held}")
    shows = f"; the page shows {_listed(similar)}" if similar else ""
    return Finding("missing", f"no visible element matches{shows}", tuple(similar))


def _resembling(text: str, shown: list[str], *, is_part: bool) -> list[str]:
    """The same words with other numbers come first."""
    pattern = re.compile(_NUMBER.pattern.join(map(re.escape, _NUMBER.split(text))))
    fits = pattern.search if is_part else pattern.fullmatch
    renumbered = [line for line in shown if fits(line)] if _NUMBER.search(text) else []
    return list(dict.fromkeys([*renumbered, *get_close_matches(text, shown)]))[:_MOST_SIMILAR]


def _held_instead(page: Page, target: Target) -> str | None:
    """The text of the one element that fits the target but for its words."""
    wordless = replace(target, **dict.fromkeys(_WORDS))
    place = wordless if wordless.role or wordless.css or wordless.test_id else target.within
    texts = locate(page, _in_frame(place, target)).all_inner_texts() if place else []
    text = " ".join(texts[0].split()) if len(texts) == 1 else ""
    return (
        f"{describe_target(place)} shows {quoted(text)}" if place and 0 < len(text) <= _LONGEST_TEXT else None
    )


def _in_frame(container: Target, target: Target) -> Target:
    return container if target.frame is None or container.locator else replace(container, frame=target.frame)


def _option_labels(select: Locator) -> list[str]:
    return list(select.evaluate("(select) => [...select.options].map((option) => option.label)"))


def _listed(texts: list[str]) -> str:
    listed = [quoted(text) for text in texts if len(text) <= _LONGEST_TEXT][:_MOST_LISTED]
    return ", ".join(listed) + (f" and {len(texts) - len(listed)} more" if len(listed) < len(texts) else "")


def _headline(error: Exception) -> str:
    """The first line, without the name of the call. The lines below it are the ones that quote values."""
    return re.sub(r"^\w+\.\w+: (Error: )?", "", str(error).partition("\n")[0])
