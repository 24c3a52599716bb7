"""What a user could act on in a page, and a selector that finds it again in another run."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playwright.sync_api import Page

from benchmarks.apps.recipe import Recipe
from benchmarks.flows.watching.masks import masked

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass(frozen=True)
class Control:
    index: int
    kind: Literal["button", "option", "entry", "box", "field", "list", "chooser", "slider"]
    name: str
    selector: str  # without its text
    text: str
    type: str
    group: int  # its form or dialog; 0 for none
    is_in_dialog: bool
    is_in_menu: bool
    is_navigation: bool
    is_required: bool
    is_search: bool
    value: str
    options: list[str]
    limits: list[float | None]

    @property
    def key(self) -> str:
        """Stays the same from one screen to the next, and from one day to the next."""
        return f"{self.kind} {self.selector} {masked(self.name)}"

    @property
    def takes_a_value(self) -> bool:
        return self.kind in ("field", "list", "chooser", "box", "slider")


def controls_of(page: Page, recipe: Recipe) -> list[Control]:
    found = page.evaluate(SCRIPT, {"keepOut": recipe.keep_out, "doubleClick": recipe.double_click})
    return [Control(**each) for each in found]


def address_of(page: Page, control: Control) -> tuple[str, int] | None:
    """A selector, and the control's place among its visible matches."""
    has_steady_text = control.text and masked(control.text) == control.text
    with_text = f"{control.selector}:has-text({json.dumps(control.text, ensure_ascii=False)})"
    for selector in (*([with_text] if has_steady_text else []), control.selector):
        find = "(matches, index) => matches.indexOf(benchmark.controls[index])"
        if (nth := page.locator(selector).visible.evaluate_all(find, control.index)) >= 0:
            return selector, nth
    return None
