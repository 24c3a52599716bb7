"""What tells an element apart besides its name, so that it can be recognised once that has changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from pytest_autotestai.cases.model import Clues
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.locating.volatile import volatile_spans

MAX_NEIGHBOUR_CHARS = 28  # keeps the clues on one line
FURTHEST = 300  # elements; a text beyond so many is no neighbour
_HAS_WORD = re.compile(r"[^\W\d]{2}")


def clues_of(element: Element, page: Snapshot, without_secrets: Callable[[str], str] = str) -> Clues:
    return Surroundings(page, without_secrets).clues_of(element)


def clues_from(
    tag: str,
    markup: Iterable[str],
    earlier: Iterable[str],
    later: Iterable[str],
    spot: tuple[float, float],
    without_secrets: Callable[[str], str],
) -> Clues:
    """The names around it come nearest first. `spot` is in shares of the whole page."""

    def public(texts: Iterable[str]) -> Iterator[str]:
        return (text for text in texts if without_secrets(text) == text)

    after, before = (
        next(filter(None, map(as_neighbour, public(islice(names, FURTHEST)))), None)
        for names in (earlier, later)
    )
    place = f"{_third(spot[1], 'top', 'middle', 'bottom')} {_third(spot[0], 'left', 'centre', 'right')}"
    return Clues(tag, next(public(markup), None), after, before, place)


class Surroundings:
    """Gives the clues of many elements of one page, without going through the page for each."""

    def __init__(self, page: Snapshot, without_secrets: Callable[[str], str] = str) -> None:
        self._page, self._without_secrets = page, without_secrets
        self._positions = {each.number: at for at, each in reversed(list(enumerate(page.elements)))}

    def clues_of(self, element: Element) -> Clues:
        page, position, (x, y) = self._page, self._positions.get(element.number, 0), element.box.centre
        return clues_from(
            element.tag,
            element.markup,
            self._names(range(position - 1, -1, -1), element),
            self._names(range(position + 1, len(page.elements)), element),
            (x / page.size[0], (y + page.scrolled) / page.height),
            self._without_secrets,
        )

    def sentence_around(self, element: Element) -> str | None:
        position = self._positions.get(element.number, 0)
        outer = self._page.elements[position - 1] if position else None
        is_around = outer and element.name in outer.name and outer.box.distance(element.box.centre) == 0
        return outer.name if outer and is_around else None

    def _names(self, positions: range, element: Element) -> Iterator[str]:
        page = self._page
        for other in (page.elements[position] for position in positions):
            if other.sight == "faded" or other.kind == "editor" or other.labelled == element.number:
                continue
            if not (page.lies_in(other, element) or page.lies_in(element, other)):
                yield other.name


def as_neighbour(name: str) -> str | None:
    short = name
    if len(name) > MAX_NEIGHBOUR_CHARS:
        short = (name[:MAX_NEIGHBOUR_CHARS].rpartition(" ")[0] or name[:MAX_NEIGHBOUR_CHARS]) + "…"
    return short if _HAS_WORD.search(short) and not volatile_spans(name) else None


def _third(share: float, *names: str) -> str:
    return names[min(2, max(0, int(3 * share)))]
