"""Texts that were typed and sent between two cues, or within what the reader took for one typing."""

from __future__ import annotations

from itertools import pairwise

from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.keys import SENT_UNSEEN, sending
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen


def send_missed_entries(
    goal: Screen, mirror: Mirror, performer: Performer, attempts: Attempts, forms: Forms
) -> None:
    """Each that stands in a field on one screen, and on the next in a new line that the goal still has."""
    lacking = lines_lacking(goal, mirror)
    for before, after in pairwise(
        mirror.video.all_screens_between(mirror.seen.at, goal.at) if lacking else []
    ):
        if before.at < mirror.seen.at or mirror.missed(before):
            continue
        new = lines_lacking(after, mirror) - lines_lacking(before, mirror)
        kept = [line for line in new if any(is_part_of(line, each) for each in lacking)]
        entries = (
            e for e in mirror.lasting(before) if e.element and e.element.takes_text and is_wordy(e.seen)
        )
        if any(is_part_of(each.seen, line) for each in entries for line in kept):
            forms.bring_to(before)
            mirror.accept(before)
            at = (before.at + after.at) / 2
            cue = Action("press", at, at, before.keyframe, after.keyframe, likely=False)
            attempts.first_that_fits(sending(mirror.stage.snapshot, performer.last, SENT_UNSEEN), cue)


def lines_lacking(screen: Screen, mirror: Mirror) -> set[str]:
    return {each.line for each in in_text(mirror.lasting(screen)) if is_wordy(each.seen)}
