"""Ranks a page's elements as the successor of a lost target."""

from __future__ import annotations

import re
from dataclasses import dataclass

from playwright.sync_api import Page
from rapidfuzz import fuzz, utils

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Clues, Step, Target
from pytest_autotestai.diagnosis.meanings import means_something_else
from pytest_autotestai.locating.clues import as_neighbour, clues_of
from pytest_autotestai.locating.snapshot import Element, Snapshot, numbers_of
from pytest_autotestai.replay.targets import locate_for, locate_hidden_too

# What each kind of agreement is worth. No single one but the same name reaches ENOUGH.
NAME, MARKUP, CLASSES, NEIGHBOUR, TAG, PLACE = 3.5, 2.5, 1.0, 1.5, 0.5, 0.5
ENOUGH = 3.5
MARGIN = 1.0  # over the runner-up
UNLIKE = 0.5  # unrelated names are this alike by chance

_KINDS = {
    **dict.fromkeys(("fill", "type", "expect_focus"), ("field", "editor")),
    **dict.fromkeys(("check", "uncheck"), ("toggle",)),
    "select": ("select",),
}
_TEXT_ROLES = (None, "textbox", "searchbox", "combobox", "spinbutton")


@dataclass(frozen=True)
class Candidate:
    element: Element
    score: float
    reasons: tuple[str, ...]


def successor(page: Page, snapshot: Snapshot, step: Step, clues: Clues | None) -> Candidate | None:
    """The one element that clearly is what the step meant, if there is one."""
    if step.target is None or step.target.frame or step.target.locator:
        return None
    search = _Search(page, snapshot, step, step.target, clues or Clues())
    ranked = sorted(map(search.weigh, search.eligible()), key=lambda candidate: -candidate.score)
    if not ranked or ranked[0].score < ENOUGH:
        return None
    best = ranked[0]
    rivals = (other for other in ranked[1:] if not _are_one(snapshot, best.element, other.element))
    if any(best.score - rival.score < MARGIN for rival in rivals):
        return None
    return None if search.is_harmful(best.element) else best


def shows_neighbours(snapshot: Snapshot, clues: Clues) -> bool:
    """Whether this is still the screen that the step was verified on."""
    wanted = {clues.after, clues.before} - {None}
    shown = {as_neighbour(element) for element in snapshot.elements if element.sight != "faded"}
    return not wanted or bool(wanted & shown)


class _Search:
    def __init__(self, page: Page, snapshot: Snapshot, step: Step, target: Target, clues: Clues) -> None:
        self._page, self._snapshot, self._step, self._target = page, snapshot, step, target
        self._clues = clues
        self._name = own_text(target)

    def eligible(self) -> list[Element]:
        step, snapshot = self._step, self._snapshot
        kinds = _KINDS.get(step.verb, ("control", "plain", "field", "toggle", "label"))
        elements = [
            element
            for element in snapshot.elements
            if element.frame is None
            if element.kind in kinds
            and not element.locked
            and (element.sight != "faded" or element.kind == "toggle")
            if element.kind == "control" or step.verb in _KINDS or element.tag == self._clues.tag
            if step.verb not in ("fill", "type") or step.secret or element.type != "password"
            if not (step.secret and element.type != "password")  # it would be shown, or sent elsewhere
            if step.verb != "select" or step.value in element.options
            if not (element.takes_text and self._target.role not in _TEXT_ROLES)
        ]
        if len(twins := numbers_of(locate_for(self._page, step))) > 1:
            return [element for element in elements if element.number in twins or element.parent in twins]
        return [element for element in elements if self._is_in_its_row(element)]

    def weigh(self, element: Element) -> Candidate:
        then, now = self._clues, clues_of(element, self._snapshot)
        likeness = self._likeness(element.name)
        is_class = (then.markup or "").startswith("class=")
        worths = {
            "the same name" if likeness == 1 else "a similar name": NAME * likeness,
            "the same markup": (CLASSES if is_class else MARKUP) * (then.markup in element.markup),
            "the same text before it": NEIGHBOUR * bool(then.after and then.after == now.after),
            "the same text after it": NEIGHBOUR * bool(then.before and then.before == now.before),
            "the same kind of element": TAG * (then.tag in (now.tag, None)),
            "the same place": PLACE * (then.place == now.place),
        }
        against = MARKUP * self._has_other_markup(element)
        return Candidate(element, sum(worths.values()) - against, tuple(why for why in worths if worths[why]))

    def is_harmful(self, element: Element) -> bool:
        clues, name = self._clues, element.name
        same_markup = clues.markup in element.markup and not (clues.markup or "").startswith("class=")
        if name != self._name and as_neighbour(element) in {clues.after, clues.before} - {None}:
            return True  # it was there all along, beside the one that is meant
        if same_markup and name != self._name and self._is_another_row(element):
            return True
        if name and re.findall(r"\d+", name) != re.findall(r"\d+", self._name) and not same_markup:
            return bool(self._name)  # another order, page or size
        if self._step.verb in _KINDS and self._step.verb not in ("check", "uncheck"):
            return False
        old = self._name or " ".join(filter(None, (self._target.css, clues.markup)))
        has_words = bool(re.search(r"[^\W\d]{2}", name))
        return means_something_else(
            old, name if has_words else "" if same_markup else " ".join(element.markup)
        )

    def _is_another_row(self, element: Element) -> bool:
        """Markup that each row repeats names none of them, and neither does the heading above them."""
        then, now = self._clues, clues_of(element, self._snapshot)
        alike = [
            each
            for each in self._snapshot.elements
            if then.markup in each.markup and each.name != element.name
        ]
        return bool(alike) and (then.after, then.before) != (now.after, now.before)

    def _likeness(self, name: str) -> float:
        if not (name and self._name):
            return 0
        scores = (
            scorer(self._name, name, processor=utils.default_process)
            for scorer in (fuzz.ratio, fuzz.token_set_ratio)
        )
        return max(0, (sum(scores) / 200 - UNLIKE) / (1 - UNLIKE))

    def _has_other_markup(self, element: Element) -> bool:
        """Another id, name or link is another thing to the app. Classes are only looks."""
        then = self._clues.markup or "class="
        kind = "/" if then.startswith("/") else then.partition("=")[0] + "="
        alike = [markup for markup in element.markup if markup.startswith(kind)]
        return kind != "class=" and bool(alike) and then not in alike

    def _is_in_its_row(self, element: Element) -> bool:
        """The same button in another row means something else."""
        target, snapshot = self._target, self._snapshot
        row_text = target.near or (target.within and (target.within.has_text or target.within.name))
        if not row_text:
            return True
        if target.within and element.number in numbers_of(
            locate_hidden_too(self._page, target.within).locator("*")
        ):
            return not target.near or self._shares_item(element, row_text)
        return self._shares_item(element, row_text) and any(row_text in text for text in snapshot.whole_texts)

    def _shares_item(self, element: Element, text: str) -> bool:
        holders = [other for other in self._snapshot.elements if text in other.name and other is not element]
        item = element.item
        if item is None:
            return any(as_neighbour(other) in (self._clues.after, self._clues.before) for other in holders)
        return any(item.distance(other.box.centre) == 0 for other in holders)


def _are_one(snapshot: Snapshot, one: Element, other: Element) -> bool:
    return snapshot.lies_in(one, other) or snapshot.lies_in(other, one) or other.labelled == one.number
