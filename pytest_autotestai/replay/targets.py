"""What a target means, in Playwright's locators."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import Any, cast

from playwright.sync_api import Locator, Page

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.replay import patterns


def locate(page: Page, target: Target) -> Locator:
    """All the visible elements that fit. A plain string is an element's own text."""
    return _locate(page, target, visible=True)


def locate_hidden_too(page: Page, target: Target) -> Locator:
    return _locate(page, target, visible=False)


def locate_for(page: Page, step: Step) -> Locator:
    """Like `locate`, but where a step concerns a field, a plain string is its label or placeholder."""
    assert step.target is not None
    text = step.target.plain
    on_field = VERBS[step.verb].on_field or step.value is not None
    if text and on_field:
        return locate(page, Target(label=text)).or_(locate(page, Target(placeholder=text)))
    return locate(page, step.target)


def _locate(page: Page, target: Target, *, visible: bool) -> Locator:
    matches = reduce(Locator.and_, _finders(page, target))
    if target.has_text is not None:
        matches = matches.filter(has_text=patterns.part(target.has_text))
    if visible or target.nth is not None:
        matches = matches.filter(visible=True)
    # A container may have no size of its own, as one that holds only floats.
    scope = None if target.within is None else locate_hidden_too(page, target.within)
    if target.near is not None:
        scope = _smallest_containers(page, scope, matches, target.near)
    if scope is not None:
        matches = scope.locator(matches)
    return matches if target.nth is None else matches.nth(target.nth)


def _finders(page: Page, target: Target) -> Iterator[Locator]:
    if target.role is not None:
        name = None if target.name is None else patterns.whole_name(target.name)
        if target.name_pattern is not None:
            name = patterns.whole_name_like(target.name_pattern)
        yield page.get_by_role(cast(Any, target.role), name=name)
    for text in (target.plain, target.text):
        if text is not None:
            yield page.get_by_text(text, exact=True)
    if target.text_pattern is not None:
        yield page.get_by_text(patterns.whole_text_like(target.text_pattern))
    if target.contains is not None:
        yield page.get_by_text(patterns.part(target.contains))
    if target.label is not None:
        yield page.get_by_label(target.label, exact=True)
    # With `exact`, Playwright would not collapse the whitespace in an attribute.
    if target.placeholder is not None:
        yield page.get_by_placeholder(patterns.whole(target.placeholder))
    if target.title is not None:
        yield page.get_by_title(patterns.whole(target.title))
    if target.alt is not None:
        yield page.get_by_alt_text(patterns.whole(target.alt))
    if target.test_id is not None:
        yield page.get_by_test_id(target.test_id)
    if target.css is not None:
        yield page.locator(f"css={target.css}")


def _smallest_containers(page: Page, scope: Locator | None, matches: Locator, text: str) -> Locator:
    """Every one of them, so that a text which is shown in two rows leaves the target ambiguous."""
    shown = page.get_by_text(text, exact=True).filter(visible=True)
    containers = page.locator("*").filter(has=shown).filter(has=matches)
    smallest = containers.filter(has_not=containers)
    return smallest if scope is None else smallest.and_(scope.locator(":scope, *"))
