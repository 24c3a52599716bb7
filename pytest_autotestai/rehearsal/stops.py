"""Why a rehearsal can't go on, and how that is told."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.video import Screen

MOST_TOLD = 2
MOST_LISTED = 8  # of those that are let pass, for the review
_EXISTS = re.compile(r"already|exists|duplicate|in use|unique|bereits|déjà|(?<!be )taken", re.IGNORECASE)


class Stop(Exception):
    """The screen is what the page should show. The advice is for one who mends the sidecar."""

    def __init__(
        self,
        cause: str,
        screen: Screen,
        advice: str = "",
        *,
        differences: Sequence[Difference] = (),
        is_close: bool = False,
        held: str | None = None,
    ) -> None:
        super().__init__(f"{cause}. {advice}" if advice else cause)
        self.cause, self.screen, self.differences = cause, screen, tuple(differences)
        self.is_close = is_close  # the step has had its effect, for the most part
        self.held = held  # the text which tells that the app has the flow's result already


@dataclass
class Impasse:
    """A stop, with what the rehearsal was at."""

    stop: Stop
    place: Literal["start", "step", "end"]
    step: Step | None = None
    cue: Action | None = None
    has_arrived: bool = False  # at the screen before the step, so that it is the step itself that fails
    is_performed: bool = False  # and not taken back

    @property
    def is_before_the_cue(self) -> bool:
        """Whether the screen that the page should show comes before the step in the video."""
        return self.cue is not None and self.stop.screen.at <= self.cue.before.at


def told(differences: Sequence[Difference], most: int = MOST_TOLD) -> str:
    return "; ".join(list(dict.fromkeys(map(str, differences)))[:most])


def unexplained(differences: Sequence[Difference], screen: Screen, typed: Sequence[str]) -> Stop:
    advice = (
        "If something was done here that could not be seen, add a step for it. "
        "If this part of the page does not matter, name it under `ignore`"
    )
    return differing(differences, screen, typed, advice)


def differing(
    differences: Sequence[Difference],
    screen: Screen,
    typed: Sequence[str],
    advice: str = "",
    *,
    is_close: bool = False,
) -> Stop:
    cause, held = told(differences), _own_result(differences, typed)
    if held:
        cause += f". The app seems to hold this flow's own result already ({quoted(held)})"
        advice = "Reset its data in an autouse fixture"
    return Stop(cause, screen, advice, differences=differences, is_close=is_close, held=held)


def _own_result(differences: Sequence[Difference], typed: Sequence[str]) -> str | None:
    """Making the recording, or an earlier rehearsal, has already changed the app."""
    for each in differences:
        passage = each.passage if each.shown else None
        says_so = passage and (passage.message or passage.failure) and _EXISTS.search(passage.text)
        if (
            passage
            and not passage.editable
            and (says_so or (passage.text in typed and is_wordy(passage.text) and not each.seen))
        ):
            return passage.text
    return None
