"""What a target means, in Playwright's locators."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import methodcaller
from typing import Any

from playwright.sync_api import FrameLocator, Locator, Page

from pytest_autotestai.cases.format.codegen import Call, parse_locator
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.replay.patterns import part, whole, whole_like
from pytest_autotestai.replay.portable import portable

Document = Page | FrameLocator


def locate(page: Page, target: Target) -> Locator:
    """All the visible elements that fit. A plain string is an element's own text."""
    return _locate(page, target, visible=True)


def locate_hidden_too(page: Page, target: Target) -> Locator:
    return _locate(page, target, visible=False)


def locate_for(page: Page, step: Step) -> Locator:
    """Like `locate`, but where a step concerns a field, a plain string is its label or placeholder."""
    assert step.target is not None
    text = step.target.plain
    if text and (VERBS[step.verb].on_field or step.value is not None) and step.verb != "upload":
        return page.get_by_label(text, exact=True).or_(page.get_by_placeholder(whole(text))).visible
    return locate(page, step.target)


def _locate(document: Document, target: Target, *, visible: bool) -> Locator:
    if target.locator is not None:
        matches = _as_pasted(document, parse_locator(target.locator))
        return matches.visible if visible else matches
    if target.frame is not None:
        document = _locate(document, target.frame, visible=True).content_frame
    # A container may have no size of its own, as one that holds only floats.
    scope = None if target.within is None else _locate(document, target.within, visible=False)
    first, *others = _finders(target)
    matches = first(document if scope is None or target.near is not None else scope)
    for other in others:
        matches = matches.and_(other(document))
    if target.has_text is not None:
        matches = matches.filter(has_text=part(target.has_text))
    if visible or target.nth is not None:
        matches = matches.visible
    if target.near is not None:
        matches = near(document, matches, target.near, *([] if scope is None else [scope]))
    return matches if target.nth is None else matches.nth(target.nth)


def _finders(target: Target) -> Iterator[Callable[[Document | Locator], Locator]]:
    if target.role is not None and target.name_pattern is not None:
        yield methodcaller("get_by_role", target.role, name=whole_like(target.name_pattern))
    elif target.role is not None and target.name is not None:
        yield methodcaller("get_by_role", target.role, name=target.name, exact=True)
    elif target.role is not None:
        yield methodcaller("get_by_role", target.role)
    for text in (target.plain, target.text):
        if text is not None:
            yield methodcaller("get_by_text", text, exact=True)
    if target.text_pattern is not None:
        yield methodcaller("get_by_text", whole_like(target.text_pattern))
    if target.contains is not None:
        yield methodcaller("get_by_text", part(target.contains))
    if target.label is not None:
        yield methodcaller("get_by_label", target.label, exact=True)
    # With `exact`, Playwright would not collapse the whitespace in an attribute.
    for kind, text in (
        ("placeholder", target.placeholder),
        ("title", target.title),
        ("alt_text", target.alt),
    ):
        if text is not None:
            yield methodcaller(f"get_by_{kind}", whole(text))
    if target.test_id is not None:
        yield methodcaller("get_by_test_id", target.test_id)
    if target.css is not None:
        yield methodcaller("locator", f"css={target.css}")


def _as_pasted(document: Document, calls: tuple[Call, ...]) -> Locator:
    def value(argument: object) -> object:
        return _as_pasted(document, argument) if isinstance(argument, tuple) else argument

    found: Any = document
    for call in calls:
        found = getattr(found, call.name)
        if call.arguments is not None:
            found = found(*map(value, call.arguments), **{key: value(each) for key, each in call.keywords})
    matches: Locator = found
    return matches


@portable
def near(page: Page | FrameLocator, matches: Locator, text: str, within: Locator | None = None) -> Locator:
    """The matches in the smallest containers that also show this text."""
    shown = page.get_by_text(text, exact=True).visible
    containers = page.locator("*").filter(has=shown).filter(has=matches)
    smallest = containers.filter(has_not=containers)
    if within is not None:
        smallest = smallest.and_(within.locator(":scope, *"))
    return smallest.locator(matches)
