"""What a live page shows at one moment. Places are CSS pixels from the corner of the viewport."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from playwright.sync_api import ElementHandle, Error, Frame, Locator, Page

from pytest_autotestai.cases.model import Target
from pytest_autotestai.geometry import Box

# away: it takes scrolling to see; covered: under a menu or dialog; faded: transparent or collapsed
Sight = Literal["shown", "away", "covered", "faded"]
# editor: a box that takes keys through a hidden text area; plain: a text or picture that is no control
Kind = Literal["field", "editor", "toggle", "select", "label", "control", "plain"]

MARKUP_OF, _LISTING = (
    files(__package__).joinpath(f"{name}.js").read_text("utf-8") for name in ("markup", "snapshot")
)
_SNAPSHOT = f"() => ({_LISTING})({MARKUP_OF})"
_ELEMENT = "number => window[Symbol.for('autotestai.elements')]?.elements[number]?.deref()"
FRAME_NUMBERS = 10**7  # each frame numbers its elements in a range of its own
_NUMBERED = ("number", "form", "parent", "labelled", "layer")
_FRAME_PLACE = files(__package__).joinpath("frame.js").read_text("utf-8")
_NUMBERS = """(matches) => matches.flatMap((el) => {
  const { numbers } = window[Symbol.for("autotestai.elements")];
  while (el && !numbers.has(el)) el = el.parentElement;
  return el ? [numbers.get(el)] : [];
})"""


@dataclass(frozen=True)
class PageWord:
    text: str  # as drawn, so after text-transform
    box: Box
    sight: Sight
    passage: int | None  # its place in `Snapshot.passages`; None inside a field, list or input button
    layer: int | None  # the box that it scrolls or stays with; None for the page itself
    is_cut: bool  # by the edge of the window or of its box
    field: int | None  # whose value or placeholder it is


class Row(NamedTuple):
    """A table's row, a list's entry or one of several cards."""

    number: int
    group: int  # the same for its siblings
    role: str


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
    floating: bool  # over the page, as menus, dialogs and toasts are
    struck: bool  # through
    row: Row | None
    frame: Target | None = None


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
    submits: bool  # its form
    mixed: bool  # a box that stands for others, of which only some are ticked
    group: str  # of a radio button
    form: int | None
    item: Box | None  # the row, card or list entry that it lies in
    parent: int | None  # the control that it lies in
    labelled: int | None  # for a label: its control
    markup: tuple[str, ...]  # its test id, id, name, link and classes
    layer: int | None
    inside: Box  # without its border and padding; of a toggle, the box that is drawn
    recased: bool  # its style hides which letters are capitals
    selected: bool | None  # of a tab, or of a row or option that stays on the page
    draggable: bool
    pointed: bool  # the pointer becomes a hand on it
    flush_left: bool  # its text begins at its left edge
    flush_right: bool
    autofills: bool  # the browser may offer entries for it
    frame: Target | None = None
    revealed: bool = False  # a password field that shows its text; its `type` stays "password"

    @classmethod
    def unlisted(cls, number: int) -> Element:
        """One that no snapshot has, such as a backdrop. It can be named and clicked."""
        nowhere = Box(0, 0, 0, 0)
        empty = {"str": "", "bool": False, "Box": nowhere, "tuple[str, ...]": ()}
        parts: dict[str, Any] = {each.name: empty.get(str(each.type)) for each in fields(cls)}
        return replace(cls(**parts), number=number, kind="plain", sight="shown")

    @property
    def name(self) -> str:
        return self.text or self.label

    @property
    def is_editor(self) -> bool:
        """Of code or rich text. It keeps a model of its own, which follows the keys."""
        return self.kind == "editor" or (self.kind == "field" and self.tag not in ("input", "textarea"))

    @property
    def is_inert(self) -> bool:
        """Nothing tells that a click on it does anything."""
        return self.kind == "plain" and not self.pointed

    @property
    def is_hint(self) -> bool:
        """A field that completes its text shows the rest in a twin beneath it."""
        return self.kind == "field" and self.locked and not self.reachable

    @property
    def click_verb(self) -> str:
        """What a click on it is written as."""
        return "click" if self.kind != "toggle" else "uncheck" if self.checked else "check"

    @property
    def takes_text(self) -> bool:
        return self.kind in ("field", "editor") and not self.locked


@dataclass(frozen=True)
class Snapshot:
    document: str  # changes when another document is loaded
    url: str
    size: tuple[int, int]
    scrolled: int
    height: int  # of the whole page
    words: tuple[PageWord, ...]
    passages: tuple[Passage, ...]
    elements: tuple[Element, ...]
    pictures: tuple[Box, ...]  # images, canvases and frames, whose text can't be listed
    asides: tuple[str, ...]  # text that may be drawn but has no place: tooltips, generated content
    whole_texts: frozenset[str]  # of every element that Playwright counts as visible
    marked: frozenset[str]  # stands for the elements that are active, chosen or disabled
    language: str = ""  # as the page declares it
    can_go_back: bool = True  # without leaving the app

    @cached_property
    def _by_number(self) -> dict[int, Element]:
        return {element.number: element for element in self.elements}

    def element(self, number: int | None) -> Element | None:
        return None if number is None else self._by_number.get(number)

    def lies_in(self, inner: Element, outer: Element) -> bool:
        parent = self.element(inner.parent)
        return parent is not None and (parent.number == outer.number or self.lies_in(parent, outer))

    def floats(self, element: Element) -> bool:
        """Whether its words lie over the page, as those of a menu do."""
        return any(
            word.passage is not None and self.passages[word.passage].floating
            for word in self.words
            if word.sight == "shown" and element.box.covers(word.box)
        )

    def successor_of(self, element: Element) -> Element | None:
        """What stands in its place once the page has been loaded or drawn again."""
        likes = (
            other
            for other in self.elements
            if (other.kind, other.name, other.markup) == (element.kind, element.name, element.markup)
        )
        return next((other for other in likes if other.box.distance(element.box.centre) == 0), None)

    @property
    def focus(self) -> Element | None:
        return next((element for element in self.elements if element.focused), None)


def take_snapshot(page: Page) -> Snapshot:
    """With what the page's frames show, as if that were part of it."""
    whole = _snapshot_of(page.main_frame, 0, None, (0, 0))
    for position, frame in enumerate(page.main_frame.child_frames, 1):
        with suppress(Error):  # it went meanwhile
            if frame.url and (place := frame.frame_element().evaluate(_FRAME_PLACE)):
                x, y, target = place
                whole = _joined(whole, _snapshot_of(frame, position, Target(**target), (x, y)))
    return whole


def _snapshot_of(frame: Frame, position: int, target: Target | None, corner: tuple[int, int]) -> Snapshot:
    found = json.loads(frame.evaluate(_SNAPSHOT))

    def placed(box: list[int]) -> Box:
        return Box(*box).moved(*corner)

    def element(each: dict[str, Any]) -> Element:
        each |= {key: each[key] + position * FRAME_NUMBERS for key in _NUMBERED if each[key] is not None}
        each |= {key: tuple(each[key]) for key in ("options", "markup")}
        each |= {key: each[key] and placed(each[key]) for key in ("box", "item", "inside")}
        return Element(**each, frame=target)

    def numbered(number: int | None) -> int | None:
        return None if number is None else number + position * FRAME_NUMBERS

    def word(text: str, box: list[int], sight: Sight, passage: int | None, *rest: Any) -> PageWord:
        layer, is_cut, field = rest
        return PageWord(text, placed(box), sight, passage, numbered(layer), is_cut, numbered(field))

    def passage(each: dict[str, Any]) -> Passage:
        each["row"] = each["row"] and Row(*each["row"])
        return Passage(**each, frame=target)

    return Snapshot(
        document=found["document"],
        url=found["url"],
        size=(found["size"][0], found["size"][1]),
        scrolled=found["scrolled"],
        height=found["height"],
        words=tuple(word(*each) for each in found["words"]),
        passages=tuple(map(passage, found["passages"])),
        elements=tuple(map(element, found["elements"])),
        pictures=tuple(map(placed, found["pictures"])),
        asides=tuple(found["asides"]),
        whole_texts=frozenset(found["whole_texts"]),
        marked=frozenset(found["marked"]),
        language=found["language"],
        can_go_back=found["can_go_back"],
    )


def _joined(page: Snapshot, frame: Snapshot) -> Snapshot:
    shift = len(page.passages)
    words = (w if w.passage is None else replace(w, passage=w.passage + shift) for w in frame.words)
    return replace(
        page,
        words=(*page.words, *words),
        passages=page.passages + frame.passages,
        elements=page.elements + frame.elements,
        pictures=page.pictures + frame.pictures,
        asides=page.asides + frame.asides,
        whole_texts=page.whole_texts | frame.whole_texts,
        marked=page.marked | frame.marked,
    )


def frames_of(page: Page) -> list[Frame]:
    """In the order in which a snapshot numbers them."""
    return [page.main_frame, *page.main_frame.child_frames]


def handle_of(page: Page, element: Element | int) -> ElementHandle | None:
    """The element of the latest snapshot, unless the page has dropped it since."""
    position, number = divmod(element if isinstance(element, int) else element.number, FRAME_NUMBERS)
    frames = frames_of(page)
    return frames[position].evaluate_handle(_ELEMENT, number).as_element() if position < len(frames) else None


def evaluate_elements(page: Page, elements: Sequence[Element], function: str) -> list[Any]:
    """Calls a function of the page with each of these elements of its main frame. None for a dropped one."""
    script = f"numbers => numbers.map({_ELEMENT}).map((element) => element && ({function})(element))"
    return list(page.evaluate(script, [element.number for element in elements]))


def numbers_of(matches: Locator) -> set[int]:
    """In the latest snapshot: the numbers of these elements, or of the listed ones that they lie in."""
    return set(matches.evaluate_all(_NUMBERS))
