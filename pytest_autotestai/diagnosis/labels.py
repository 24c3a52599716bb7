"""Reads the labels of controls, and tells one that has broken from one that was reworded."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import replace

from pytest_autotestai.cases.describe import quoted
from pytest_autotestai.locating.snapshot import Element, Snapshot

_NOT_FOR_PEOPLE = [
    re.compile(pattern)
    for pattern in (
        r"(?i)\b(undefined|null|nan)\b|\[object \w+]|\binvalid date\b",  # a value that is not there
        r"^(None|nil)$",
        r"\{\{.*}}|[$%]?\{[\w.]+}|%[sd]\b|%\(\w+\)[sd]|<%|\?\?\?",  # a template that was not filled in
        r"(?i)translation missing|missing.*translation",
        r"(?<![\w@.])[A-Za-z]{2,}([._:][A-Za-z]\w+)+(?![\w@])",  # a key: cart.add, ADD_TO_CART
        r"^[a-z]{2,}([A-Z][a-z]+)+$",  # addToCart
    )
]


def labelled_elements(snapshot: Snapshot) -> list[Element]:
    """A web component's button has no text of its own, and is named by the words that are drawn on it."""
    words = [(at, word) for at, word in enumerate(snapshot.words) if word.passage is not None]
    words.sort(key=lambda each: each[1].box.y)
    tops = [word.box.y for _, word in words]

    def labelled(element: Element) -> Element:
        if element.name or element.kind != "control":
            return element
        box = element.box
        level = sorted(words[bisect_left(tops, box.y) : bisect_left(tops, box.bottom)])
        drawn = (word.text for _, word in level if word.sight == element.sight and box.covers(word.box))
        return replace(element, text=" ".join(drawn))

    return list(map(labelled, snapshot.elements))


def is_broken(old: str, new: str) -> bool:
    """A file's name looks like a key, so only what the old text lacked counts."""
    return any(pattern.search(new) and not pattern.search(old) for pattern in _NOT_FOR_PEOPLE)


def how_broken(old: str, element: Element, snapshot: Snapshot, *, has_new_icon: bool) -> str | None:
    """What is wrong with its label, if anything. Words that gave way to a new icon need be no fault."""
    if broken := next((text for text in (element.text, element.label) if is_broken(old, text)), None):
        return f"is labelled {quoted(broken)}"
    labels = [each for each in snapshot.elements if each.labelled == element.number]
    has_empty_label = bool(labels) and not any(label.name for label in labels) and element.name != old
    is_blank = not (element.name or has_new_icon)
    return "has lost its label" if old and (has_empty_label or is_blank) else None


def has_picture(element: Element, snapshot: Snapshot) -> bool:
    box = element.box
    return any(each.area <= 2 * box.area and box.distance(each.centre) == 0 for each in snapshot.pictures)
