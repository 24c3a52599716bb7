"""Why a rehearsal can't go on, and how that is told."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.video import Screen

MOST_TOLD = 2
_EXISTS = re.compile(r"already|exists|duplicate|in use|unique|bereits|déjà|(?<!be )taken", re.IGNORECASE)


class Stop(Exception):
    """The message is the cause. The screen is what the page should show."""

    def __init__(self, cause: str, screen: Screen) -> None:
        super().__init__(cause)
        self.screen = screen


def told(differences: Sequence[Difference]) -> str:
    return "; ".join(list(dict.fromkeys(map(str, differences)))[:MOST_TOLD])


def unexplained(differences: Sequence[Difference], screen: Screen, typed: Sequence[str]) -> Stop:
    advice = (
        ". If something was done here that could not be seen, add a step for it. "
        "If this part of the page does not matter, name it under `ignore`"
    )
    return Stop(told(differences) + (own_result_hint(differences, typed) or advice), screen)


def own_result_hint(differences: Sequence[Difference], typed: Sequence[str]) -> str:
    """Making the recording, or an earlier rehearsal, has already changed the app."""
    for each in differences:
        passage = each.passage if each.shown else None
        says_so = passage and (passage.message or passage.failure) and _EXISTS.search(passage.text)
        if passage and not passage.editable and (says_so or (passage.text in typed and not each.seen)):
            return (
                f". The app seems to hold this flow's own result already ({quoted(passage.text)}): "
                "reset its data in an autouse fixture"
            )
    return ""
