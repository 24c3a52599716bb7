"""A page's controls and texts in brief. Unlike a snapshot, it is quick enough to take at every action."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pytest_autotestai.cases.model import Clues
from pytest_autotestai.locating.clues import clues_from
from pytest_autotestai.locating.snapshot import Element


class Thing(NamedTuple):
    tag: str
    name: str
    markup: Sequence[str]
    is_control: bool
    # part: in the target, a control around it, or its label; sentence: the text that it is a word of
    role: Literal["target", "part", "sentence", "other"]
    icon: str  # the shapes in it; where the sketch has a target, only of that
    number: int | None  # in the snapshots of its document, if one was taken


@dataclass(frozen=True)
class Sketch:
    things: Sequence[Thing] = ()
    spot: tuple[float, float] | None = None  # of the target, in shares of the whole page

    @classmethod
    def of(cls, found: dict[str, Any]) -> Sketch:
        return cls([Thing(*each) for each in found["things"]], found.get("spot"))

    @cached_property
    def target(self) -> Thing | None:
        return next((each for each in self.things if each.role == "target"), None)

    def thing_for(self, element: Element) -> Thing | None:
        return self._by_number.get(element.number)

    def clues(self, without_secrets: Callable[[str], str]) -> Clues | None:
        if not (self.target and self.spot):
            return None
        at, target = self.things.index(self.target), self.target
        earlier, later = _names(reversed(self.things[:at])), _names(self.things[at + 1 :])
        return clues_from(target.tag, target.markup, earlier, later, self.spot, without_secrets)

    @cached_property
    def _by_number(self) -> dict[int | None, Thing]:
        return {each.number: each for each in self.things}


def _names(things: Iterable[Thing]) -> Iterator[str]:
    return (each.name for each in things if each.role != "part")
