"""What tells an element apart besides its name, so that it can be recognised once that has changed."""

from __future__ import annotations

import re
from collections.abc import Callable

from pytest_autotestai.cases.model import Clues
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.locating.volatile import volatile_spans

MAX_NEIGHBOUR_CHARS = 28  # keeps the clues on one line
FURTHEST = 300  # elements; a text beyond so many is no neighbour
_HAS_WORD = re.compile(r"[^\W\d]{2}")


def clues_of(element: Element, page: Snapshot, without_secrets: Callable[[str], str] = str) -> Clues:
    return Surroundings(page, without_secrets).clues_of(element)


class Surroundings:
    """Gives the clues of many elements of one page, without going through the page for each."""

    def __init__(self, page: Snapshot, without_secrets: Callable[[str], str] = str) -> None:
        self._page, self._without_secrets = page, without_secrets
        self._positions = {each.number: at for at, each in reversed(list(enumerate(page.elements)))}

    def clues_of(self, element: Element) -> Clues:
        position = self._positions.get(element.number, 0)
        return Clues(
            tag=element.tag,
            markup=next(filter(self._is_public, element.markup), None),
            after=self._first_name(range(position - 1, -1, -1), element),
            before=self._first_name(range(position + 1, len(self._page.elements)), element),
            place=_place(element, self._page),
        )

    def _is_public(self, text: str) -> bool:
        return self._without_secrets(text) == text

    def _first_name(self, positions: range, element: Element) -> str | None:
        page = self._page
        for other in (page.elements[position] for position in positions[:FURTHEST]):
            if other.sight == "faded" or other.kind == "editor" or other.labelled == element.number:
                continue
            is_own = page.lies_in(other, element) or page.lies_in(element, other)
            if not is_own and (name := as_neighbour(other)) and self._is_public(other.name):
                return name
        return None


def as_neighbour(element: Element) -> str | None:
    name = element.name
    if len(name) > MAX_NEIGHBOUR_CHARS:
        name = (name[:MAX_NEIGHBOUR_CHARS].rpartition(" ")[0] or name[:MAX_NEIGHBOUR_CHARS]) + "…"
    return name if _HAS_WORD.search(name) and not volatile_spans(element.name) else None


def _place(element: Element, page: Snapshot) -> str:
    """In ninths of the whole page, however far it is scrolled."""
    x, y = element.box.centre
    row, column = 3 * (y + page.scrolled) / page.height, 3 * x / page.size[0]
    return f"{_third(row, 'top', 'middle', 'bottom')} {_third(column, 'left', 'centre', 'right')}"


def _third(position: float, *names: str) -> str:
    return names[min(2, max(0, int(position)))]
