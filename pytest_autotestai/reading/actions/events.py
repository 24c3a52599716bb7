"""An action in the making, with the observations that it explains."""

from __future__ import annotations

from dataclasses import dataclass, field

from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.actions.bursts import Burst
from pytest_autotestai.reading.model import Verb
from pytest_autotestai.reading.pointer.rests import Rest
from pytest_autotestai.reading.typed.strokes import Typing
from pytest_autotestai.reading.typed.values import Value


@dataclass(eq=False)
class Event:
    verb: Verb
    at: float
    before: int  # the last frame without it
    point: Point | None = None
    key: str = ""
    likely: bool = True
    loads: bool = False
    flashes: bool = False
    bursts: list[Burst] = field(default_factory=list)  # the page's answer
    rest: Rest | None = None
    typing: Typing | None = None
    value: Value | None = None
    choice: Event | None = None
    evidence: list[str] = field(default_factory=list)

    @property
    def until(self) -> float:
        """When the person was done with it."""
        return self.typing.last.at if self.typing else self.choice.at if self.choice else self.at

    @property
    def last(self) -> int:
        """The last frame of its effect."""
        own = self.typing.last.frame if self.typing else self.before
        return max([own, *(burst.last for burst in self.bursts)])

    @property
    def content(self) -> int:
        return max((burst.content for burst in self.bursts), default=0)

    @property
    def brings_new_screen(self) -> bool:
        return any(burst.is_new_screen for burst in self.bursts)
