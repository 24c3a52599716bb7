"""The short forms in an exported test. Each does exactly what `shortening.py` replaces by it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from playwright.sync_api import Expect, FrameLocator, Locator, Page

from pytest_autotestai.replay.actions import press, set_checked, upload, wait_for_load
from pytest_autotestai.replay.patterns import whole

expect = Expect()  # this file's own, so that its timeout changes no other test


def find(scope: Page | Locator | FrameLocator, kind: Any, name: Any = None) -> Locator:
    """What is visible, and has exactly this label, text, or role and name."""
    if kind in ("label", "text"):
        get = scope.get_by_label if kind == "label" else scope.get_by_text
        return get(name, exact=True).visible
    return scope.get_by_role(kind, name=name, exact=True).visible


def find_field(page: Page, name: str) -> Locator:
    labelled = page.get_by_label(name, exact=True)
    return labelled.or_(page.get_by_placeholder(whole(name))).visible


def click(element: Locator, **options: Any) -> None:
    element.click(**options)
    wait_for_load(element.page)


def double_click(element: Locator) -> None:
    element.dblclick()
    wait_for_load(element.page)


def drag(element: Locator, to: Locator, **options: Any) -> None:
    element.drag_to(to, **options)
    wait_for_load(element.page)


def select(field: Locator, label: str) -> None:
    field.select_option(label=label)
    wait_for_load(field.page)


def check(box: Locator, *, checked: bool = True) -> None:
    set_checked(box, checked=checked)
    wait_for_load(box.page)


def press_key(page: Page, key: str) -> None:
    press(page, key)
    wait_for_load(page)


def upload_file(opener: Locator, file: Path) -> None:
    upload(opener, file)
    wait_for_load(opener.page)
