"""A step that the rehearsal has carried out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.judge.memory import Mark


@dataclass(frozen=True)
class Performed:
    step: Step
    element: Element | None
    cue: Action | None  # None for a step that a person added
    page_before: Snapshot
    settled_before: int  # steps of the script, without this one's waits
    mark: Mark
    wrote: bool = False  # to the server
    is_final: bool = False  # it may have changed something that loading the page does not restore
    is_joined: bool = False  # with the step before it, so that it can't be taken back alone
    stored_before: str | None = None  # what the page kept in the browser, if nothing else outlasts the step
    trail: tuple[Point, ...] = ()  # of the mouse, if it was moved just before the step

    def joined_to(self, earlier: Performed, step: Step) -> Performed:
        is_final = self.is_final or earlier.is_final
        return replace(
            self, step=step, settled_before=earlier.settled_before, is_final=is_final, is_joined=True
        )

    @property
    def has_crashed(self) -> bool:
        """No test may expect that of an app."""
        return (self.step.refused or 0) >= 500
