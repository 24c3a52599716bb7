"""Typed text that comes back on the last screen is a second reading of it, with no caret or pointer near."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.comparing import SURE_DIGITS, quoted
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import key_of

MIN_ECHO_CHARS = 5  # a shorter text is found by chance
NEAR_MISS_PERCENT = 85


def weigh_echoes(script: Script, page: Snapshot, screens: Sequence[Screen]) -> None:
    """Confirm a doubtful value that the video repeats exactly, and doubt one that it repeats otherwise."""
    lines = [line for screen in screens for line in screen.lines if not screen.hides(line.box)]
    clear = [line.text for line in lines if line.confidence >= SURE_DIGITS]
    for index, step in enumerate(script.settled):
        value = step.value if step.verb in ("fill", "type") and step.value else ""
        # What the live page draws, since styles may change the case.
        if len(value) < MIN_ECHO_CHARS or value not in " ".join(
            w.text for w in page.words if w.passage is not None
        ):
            continue
        whole = re.compile(rf"(?<!\w){re.escape(value)}(?!\w)")
        if step.is_guess and any(map(whole.search, clear)):
            script.settled[index] = replace(step, guess=None)
            script.forget_doubts(step.at)
        elif not any(_has_whole(line.text, value) for line in lines):
            long_enough = (text for text in clear if len(text) >= len(value))
            if near := [t for t in long_enough if fuzz.partial_ratio(value, t) >= NEAR_MISS_PERCENT]:
                script.doubt(f"Check the typed text: the video later shows {quoted(near, 1)}", step.at)
                if not any(
                    key_of(value) in key_of(line.text) for line in lines
                ):  # not just an accent or l for I
                    script.settled[index] = step.as_guess()


def _has_whole(line: str, value: str) -> bool:
    """Whatever the spaces, which OCR often loses. A small letter after it would be one that is missing."""
    letters = " ?".join(map(re.escape, value.replace(" ", "").replace("’", "'")))
    return bool(re.search(f"{letters}(?![a-z])", line.replace("’", "'")))
