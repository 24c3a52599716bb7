"""Texts that were typed and sent between two cues, or within what the reader took for one typing."""

from __future__ import annotations

from itertools import pairwise

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.keys import SENT_UNSEEN, sending
from pytest_autotestai.rehearsal.judge.gravity import SHORTEST_ECHO, in_text
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen


def send_missed_entries(
    goal: Screen, mirror: Mirror, performer: Performer, attempts: Attempts, forms: Forms
) -> None:
    """Each that stands in a field on one screen, and on the next in a new line that the goal still has."""
    lacking = _lines_lacking(goal, mirror)
    screens = mirror.video.all_screens_between(mirror.seen.at, goal.at) if lacking else []
    for before, after in pairwise(screens):
        if before.at < mirror.seen.at or mirror.missed(before):
            continue
        new = _lines_lacking(after, mirror) - _lines_lacking(before, mirror)
        kept = [line for line in new if any(is_part_of(line, each) for each in lacking)]
        entries = (
            e for e in mirror.lasting(before) if e.element and e.element.takes_text and is_wordy(e.seen)
        )
        if not any(_is_in(each.seen, line) for each in entries for line in kept):
            continue
        forms.bring_to(before)
        page, at = mirror.stage.snapshot, (before.at + after.at) / 2
        if page.focus and any(_is_in(page.focus.value, line) for line in kept):
            mirror.accept(before)
            cue = Action("press", at, at, before.keyframe, after.keyframe, likely=False)
            attempts.first_that_fits(sending(page, performer.last, SENT_UNSEEN), cue)


def has_stood_in(row: Box, goal: Screen, mirror: Mirror) -> bool:
    """Whether a line that the page lacks was in this row of a field on the way."""
    lacking = _lines_lacking(goal, mirror)
    screens = mirror.video.all_screens_between(mirror.seen.at, goal.at) if lacking else []
    entries = (line.text for screen in screens for line in screen.lines if line.box.overlaps(row))
    return any(_is_in(entry, line) for entry in entries for line in lacking)


def _lines_lacking(screen: Screen, mirror: Mirror) -> set[str]:
    return {each.line for each in in_text(mirror.lasting(screen)) if is_wordy(each.seen)}


def _is_in(entry: str, line: str) -> bool:
    """The caret may be read as one more letter."""
    keys = key_of(entry), key_of(entry[:-1] if entry[-1:].isalpha() else entry)
    return any(len(key) >= SHORTEST_ECHO and key in key_of(line) for key in keys)
