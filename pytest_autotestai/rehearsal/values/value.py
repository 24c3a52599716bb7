"""The text that was read from a field, with the doubts about it."""

from __future__ import annotations

from dataclasses import dataclass

from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.values.scrolling import scrolled_on, wrapped_on
from pytest_autotestai.rehearsal.video import Screen

SCROLLED_OUT = "Part of the typed text has scrolled out of view"
FILLS_ITS_FIELD = "The text fills its field, so a part of it may be out of view"


@dataclass(frozen=True)
class Value:
    text: str
    rival: str | None = None
    question: str = ""  # the value stays a guess
    note: str = ""  # the reviewer should have a look
    runner_up: str | None = None  # another text that the pixels leave possible
    width: int = 0  # of all its rows in the video, if the pointer was not on them
    is_full: bool = False  # a few more letters would make the field scroll
    sight: tuple[Screen, Box] | None = None  # where it was read

    def continued(self, rest: Value, *, wraps: bool) -> Value:
        """With what the field shows once it has scrolled."""
        text = (wrapped_on if wraps else scrolled_on)(self.text, rest.text)
        question = (self.question or rest.question) if text else SCROLLED_OUT
        return Value(text or self.text + rest.text, None, question, SCROLLED_OUT, is_full=rest.is_full)
