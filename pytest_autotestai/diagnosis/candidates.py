"""Ranks a page's elements as the successor of a lost target."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from playwright.sync_api import Page
from rapidfuzz import fuzz, utils

from pytest_autotestai.cases.describe import own_text, quoted
from pytest_autotestai.cases.model import Clues, Target
from pytest_autotestai.diagnosis.evidence import Evidence, holds
from pytest_autotestai.diagnosis.labels import has_picture, how_broken, labelled_elements
from pytest_autotestai.diagnosis.meanings import has_gained_a_word, means_something_else
from pytest_autotestai.diagnosis.screens import known_marks
from pytest_autotestai.diagnosis.sketch import Sketch
from pytest_autotestai.locating.clues import Surroundings, as_neighbour
from pytest_autotestai.locating.snapshot import Element, Snapshot, numbers_of
from pytest_autotestai.replay.targets import locate, locate_for, locate_hidden_too

# What each kind of agreement is worth. No single one but the same name reaches ENOUGH.
NAME, MARKUP, CLASSES, NEIGHBOUR, TAG, PLACE = 3.5, 2.5, 1.0, 1.5, 0.5, 0.5
NEW = 1.5  # it was not on the page in a run that passed
ENOUGH = 3.5
WORTH_NAMING = 2.5  # one neighbour, and the same kind of element in the same place
GAINED_A_WORD = 0.9  # as a likeness; enough by itself, for a case that has no clues
MOST_HOLDERS = 50  # a text that is there more often names no row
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
    grounds: str  # such as "has the same place"
    objection: str | None = None  # why it is not to be tried
    broken: str | None = None  # what is wrong with its label

    @property
    def name(self) -> str:
        return quoted(self.element.name) if self.element.name else "An element without a name"


def successor(
    page: Page, snapshot: Snapshot, sketch: Sketch, evidence: Evidence, *, is_elsewhere: bool
) -> Candidate | None:
    """The element that is most like what the step meant, if any is worth naming."""
    target = evidence.step.target
    if target is None or target.frame or target.locator:
        return None
    search = _Search(page, snapshot, sketch, evidence, target, is_elsewhere)
    ranked = sorted(map(search.weigh, search.eligible()), key=lambda candidate: -candidate.score)
    if not ranked or ranked[0].score < ENOUGH:
        near = (each for each in ranked if each.score >= WORTH_NAMING or evidence.clues is None)
        return next((each for each in map(search.judged, near) if search.is_worth_naming(each)), None)
    best = search.judged(ranked[0])
    rivals = (other for other in ranked[1:] if not _are_one(snapshot, best.element, other.element))
    # With no clues, a name that is not enough by itself is only a chance likeness.
    rival = next((each for each in rivals if evidence.clues or each.score >= ENOUGH), None)
    if rival and best.score - rival.score < MARGIN:
        return replace(best, objection=f"another element fits as well: {rival.name}")
    return best


class _Search:
    def __init__(
        self,
        page: Page,
        snapshot: Snapshot,
        sketch: Sketch,
        evidence: Evidence,
        target: Target,
        is_elsewhere: bool,
    ) -> None:
        self._page, self._snapshot, self._step, self._target = page, snapshot, evidence.step, target
        self._clues, self._sight, self._marker = evidence.clues or Clues(), evidence.sight, evidence.marker
        self._known, self._surroundings = known_marks(evidence), Surroundings(snapshot)
        self._name, self._echo = own_text(target), evidence.echo
        self._sketch, self._is_elsewhere = sketch, is_elsewhere

    def eligible(self) -> list[Element]:
        step, snapshot = self._step, self._snapshot
        kinds = _KINDS.get(step.verb, ("control", "plain", "field", "toggle", "label"))
        elements = [
            element
            for element in labelled_elements(snapshot)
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
        elements = self._in_its_row([each for each in elements if not self._was_there(each)])
        return self._in_its_role(self._in_its_turn(elements))

    def weigh(self, element: Element) -> Candidate:
        then, now = self._clues, self._clues_now(element)
        likeness = self._likeness(element.name)
        if then == Clues() and has_gained_a_word(self._name, element.name):
            likeness = max(likeness, GAINED_A_WORD)
        is_class = (then.markup or "").startswith("class=")
        worths = {
            "the same name" if likeness == 1 else "a similar name": NAME * likeness,
            "the same markup": (CLASSES if is_class else MARKUP) * (then.markup in element.markup),
            "the same text before it": NEIGHBOUR * bool(then.after and then.after == now.after),
            "the same text after it": NEIGHBOUR * bool(then.before and then.before == now.before),
            "the same HTML tag": TAG * (then.tag in (now.tag, None)),
            "the same place": PLACE * (then.place == now.place),
        }
        against = MARKUP * self._has_other_markup(element)
        is_new = self._is_new(element)
        grounds = f"has {', '.join(why for why in worths if worths[why])}" + ", and is new" * is_new
        return Candidate(element, sum(worths.values()) + NEW * is_new - against, grounds)

    def judged(self, candidate: Candidate) -> Candidate:
        element = candidate.element
        if broken := how_broken(
            self._name, element, self._snapshot, has_new_icon=self._has_new_icon(element)
        ):
            return replace(candidate, objection=f"it {broken}", broken=broken)
        too_little = "that is too little to go by" if candidate.score < ENOUGH else None
        return replace(candidate, objection=self._objection(element) or too_little)

    def is_worth_naming(self, weak: Candidate) -> bool:
        """Many controls have no name, but none is meant to be called `undefined`."""
        return weak.score >= WORTH_NAMING or bool(weak.broken and weak.element.name)

    def _clues_now(self, element: Element) -> Clues:
        """The sentence around a link comes before it, and is the same one if only the link's words differ."""
        now = self._surroundings.clues_of(element)
        if self._name and element.name and (sentence := self._surroundings.sentence_around(element)):
            as_it_was = as_neighbour(sentence.replace(element.name, self._name))
            return replace(now, after=as_it_was) if as_it_was == self._clues.after else now
        return now

    def _mark(self, element: Element) -> str | None:
        thing = self._sketch.thing_for(element)
        return self._marker.of(thing) if thing else None

    def _is_new(self, element: Element) -> bool:
        """On another screen everything is, so it says nothing there."""
        mark = self._mark(element)
        return bool(self._known and mark) and mark not in self._known and not self._is_elsewhere

    def _has_new_icon(self, element: Element) -> bool:
        """The icon that stood beside its words is all that a broken label leaves."""
        thing = self._sketch.thing_for(element)
        if self._sight and thing:
            return self._marker.of_icon(thing) not in ("", self._sight.icon)
        return has_picture(element, self._snapshot)

    def _was_there(self, element: Element) -> bool:
        """All along, beside the one that is meant."""
        if element.name == self._name and self._name:
            return False
        if self._sight and self._mark(element) in self._known.difference(self._sight.own):
            return True
        return as_neighbour(element.name) in {self._clues.after, self._clues.before} - {None}

    def _objection(self, element: Element) -> str | None:
        clues, name = self._clues, element.name
        same_markup = clues.markup in element.markup and not (clues.markup or "").startswith("class=")
        if self._name and not name and not self._sight:
            return "it has no name, and its icon may be all that is left of a broken label"
        is_reworded = self._is_new(element) and has_gained_a_word(self._name, name)
        if same_markup and name != self._name and not is_reworded and self._is_another_row(element):
            return "it seems to belong to another row"
        if holds(self._name, self._echo) and not holds(name, self._echo):
            return f"the case has typed {quoted(self._echo or '')}, and the app should show that"
        then, now = (re.findall(r"\d+", each) for each in (self._name, name))
        may_vary = self._target.name_pattern or self._target.text_pattern or (same_markup and not then)
        if self._name and then != now and not may_vary:
            return "its name has another number"  # another order, page or total
        if self._step.verb in _KINDS and self._step.verb not in ("check", "uncheck"):
            return None
        old = self._name or " ".join(filter(None, (self._target.css, clues.markup)))
        has_words = bool(re.search(r"[^\W\d]{2}", name))
        new = name if has_words else "" if same_markup else " ".join(element.markup)
        return "it may do something else" if means_something_else(old, new) else None

    def _is_another_row(self, element: Element) -> bool:
        """Markup that each row repeats names none of them, and neither does the heading above them."""
        alike = [
            each
            for each in self._snapshot.elements
            if self._clues.markup in each.markup and each.name != element.name
        ]
        return bool(alike) and not self._has_its_neighbours(element)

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

    def _in_its_row(self, elements: list[Element]) -> list[Element]:
        """The same button in another row means something else."""
        target, snapshot = self._target, self._snapshot
        row_text = target.near or (target.within and (target.within.has_text or target.within.name))
        if not row_text:
            return elements
        inside = (
            numbers_of(locate_hidden_too(self._page, target.within).locator("*")) if target.within else ()
        )
        holders = [each for each in snapshot.elements if row_text in each.name][:MOST_HOLDERS]
        is_shown = any(row_text in text for text in snapshot.whole_texts)
        return [
            element
            for element in elements
            if (element.number in inside and not target.near)
            or ((element.number in inside or is_shown) and self._shares_item(element, holders))
        ]

    def _in_its_turn(self, elements: list[Element]) -> list[Element]:
        """Under `nth`, those that still match are the others of its kind, unless the clues say otherwise."""
        if not self._target.nth:
            return elements
        others = numbers_of(
            locate_for(self._page, replace(self._step, target=replace(self._target, nth=None)))
        )
        counts = accumulate(each.number in others for each in self._snapshot.elements)
        turns = {each.number: count for each, count in zip(self._snapshot.elements, counts, strict=True)}

        def fits(element: Element) -> bool:
            if self._clues == Clues():
                return element.number not in others and turns[element.number] == self._target.nth
            return element.number not in others or self._has_its_neighbours(element)

        return list(filter(fits, elements))

    def _in_its_role(self, elements: list[Element]) -> list[Element]:
        """With no clues, a button that has gained a word comes before a link of the old name."""
        if self._clues != Clues() or not self._target.role:
            return elements
        numbers = numbers_of(locate(self._page, Target(role=self._target.role)))
        alike = [each for each in elements if each.number in numbers]
        return alike if any(has_gained_a_word(self._name, each.name) for each in alike) else elements

    def _has_its_neighbours(self, element: Element) -> bool:
        now = self._clues_now(element)
        return (self._clues.after, self._clues.before) == (now.after, now.before)

    def _shares_item(self, element: Element, holders: list[Element]) -> bool:
        others = (other for other in holders if other.number != element.number)
        if (item := element.item) is None:
            return any(
                as_neighbour(other.name) in (self._clues.after, self._clues.before) for other in others
            )
        return any(item.distance(other.box.centre) == 0 for other in others)


def _are_one(snapshot: Snapshot, one: Element, other: Element) -> bool:
    return snapshot.lies_in(one, other) or snapshot.lies_in(other, one) or other.labelled == one.number
