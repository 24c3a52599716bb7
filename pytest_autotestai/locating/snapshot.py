"""What a live page shows at one moment. Places are CSS pixels from the corner of the viewport."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal

from playwright.sync_api import ElementHandle, Page

from pytest_autotestai.geometry import Box

# away: it takes scrolling to see; covered: under a menu or dialog; faded: transparent or collapsed
Sight = Literal["shown", "away", "covered", "faded"]
# editor: a box that takes keys through a hidden text area; plain: a text or picture that is no control
Kind = Literal["field", "editor", "toggle", "select", "label", "control", "plain"]

_SNAPSHOT = files(__package__).joinpath("snapshot.js").read_text("utf-8")
_ELEMENT = "number => window[Symbol.for('autotestai.elements')]?.elements[number]?.deref()"


@dataclass(frozen=True)
class PageWord:
    text: str  # as drawn, so after text-transform
    box: Box
    sight: Sight
    passage: int | None  # its place in `Snapshot.passages`; None inside a field, list or input button


@dataclass(frozen=True)
class Passage:
    """An unbroken run of text, spelled as in the DOM."""

    text: str
    whole: bool  # it is all the text of one element
    heading: bool
    message: bool  # marked up as an alert, toast or status
    failure: bool  # marked up or coloured as an error
    control: bool
    tooltip: bool
    editable: bool


@dataclass(frozen=True)
class Element:
    number: int  # stays the same while the document lives
    kind: Kind
    box: Box
    sight: Sight
    tag: str
    type: str  # an input's type, or else the role attribute
    text: str
    label: str
    value: str  # a password is given as bullets
    placeholder: str
    options: tuple[str, ...]
    checked: bool
    focused: bool
    locked: bool  # disabled or read-only
    reachable: bool  # a click on its centre lands on it
    link: str
    form: int | None
    item: Box | None  # the row, card or list entry that it lies in
    parent: int | None  # the control that it lies in
    labelled: int | None  # for a label: its control

    @property
    def takes_text(self) -> bool:
        return self.kind in ("field", "editor") and not self.locked


@dataclass(frozen=True)
class Snapshot:
    document: str  # changes when another document is loaded
    url: str
    size: tuple[int, int]
    words: tuple[PageWord, ...]
    passages: tuple[Passage, ...]
    elements: tuple[Element, ...]
    pictures: tuple[Box, ...]  # images, canvases and frames, whose text can't be listed
    asides: tuple[str, ...]  # text that may be drawn but has no place: tooltips, generated content
    whole_texts: frozenset[str]  # of every element that Playwright counts as visible

    @cached_property
    def _by_number(self) -> dict[int, Element]:
        return {element.number: element for element in self.elements}

    def element(self, number: int | None) -> Element | None:
        return None if number is None else self._by_number.get(number)

    def lies_in(self, inner: Element, outer: Element) -> bool:
        parent = self.element(inner.parent)
        return parent is not None and (parent.number == outer.number or self.lies_in(parent, outer))

    @property
    def focus(self) -> Element | None:
        return next((element for element in self.elements if element.focused), None)


def take_snapshot(page: Page) -> Snapshot:
    found = json.loads(page.evaluate(_SNAPSHOT))
    return Snapshot(
        document=found["document"],
        url=found["url"],
        size=(found["size"][0], found["size"][1]),
        words=tuple(
            PageWord(text, Box(*box), sight, passage) for text, box, sight, passage in found["words"]
        ),
        passages=tuple(Passage(**passage) for passage in found["passages"]),
        elements=tuple(_element(element) for element in found["elements"]),
        pictures=tuple(Box(*box) for box in found["pictures"]),
        asides=tuple(found["asides"]),
        whole_texts=frozenset(found["whole_texts"]),
    )


def _element(found: dict[str, Any]) -> Element:
    item = Box(*found["item"]) if found["item"] else None
    return Element(**{**found, "box": Box(*found["box"]), "item": item, "options": tuple(found["options"])})


def handle_of(page: Page, element: Element) -> ElementHandle | None:
    """The element of the latest snapshot, unless the page has dropped it since."""
    return page.evaluate_handle(_ELEMENT, element.number).as_element()
