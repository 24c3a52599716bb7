"""What tells an element apart besides its name, so that it can be recognised once that has changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from pytest_autotestai.cases.model import Clues
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.locating.volatile import volatile_spans

MAX_NEIGHBOUR_CHARS = 28  # keeps the clues on one line
_HAS_WORD = re.compile(r"[^\W\d]{2}")


def clues_of(element: Element, page: Snapshot, without_secrets: Callable[[str], str] = str) -> Clues:
    def public(others: Iterable[Element]) -> Iterable[Element]:
        return (other for other in others if without_secrets(other.name) == other.name)

    drawn = [other for other in page.elements if other.sight != "faded" or other is element]
    position = next((i for i, other in enumerate(drawn) if other.number == element.number), 0)
    return Clues(
        tag=element.tag,
        markup=next((markup for markup in element.markup if without_secrets(markup) == markup), None),
        after=_first_name(public(reversed(drawn[:position])), element, page),
        before=_first_name(public(drawn[position + 1 :]), element, page),
        place=_place(element, page),
    )


def as_neighbour(element: Element) -> str | None:
    name = element.name
    if len(name) > MAX_NEIGHBOUR_CHARS:
        name = (name[:MAX_NEIGHBOUR_CHARS].rpartition(" ")[0] or name[:MAX_NEIGHBOUR_CHARS]) + "…"
    return name if _HAS_WORD.search(name) and not volatile_spans(element.name) else None


def _first_name(others: Iterable[Element], element: Element, page: Snapshot) -> str | None:
    for other in others:
        is_own = (
            other.labelled == element.number or page.lies_in(other, element) or page.lies_in(element, other)
        )
        if not is_own and other.kind != "editor" and (name := as_neighbour(other)):
            return name
    return None


def _place(element: Element, page: Snapshot) -> str:
    """In ninths of the whole page, however far it is scrolled."""
    x, y = element.box.centre
    row, column = 3 * (y + page.scrolled) / page.height, 3 * x / page.size[0]
    return f"{_third(row, 'top', 'middle', 'bottom')} {_third(column, 'left', 'centre', 'right')}"


def _third(position: float, *names: str) -> str:
    return names[min(2, max(0, int(position)))]
