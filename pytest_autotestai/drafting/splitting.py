"""Splits the draft of a long recording into cases that follow each other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pytest_autotestai.cases.model import Case, Recording
from pytest_autotestai.drafting.draft import UNKNOWN_RESULT, draft_case
from pytest_autotestai.errors import Refused
from pytest_autotestai.reading.model import Reading


def part_of(reading: Reading, recording: Recording | None) -> Reading:
    """The reading as if the video held only the recording's part."""
    if recording is None or recording == recording.whole:
        return reading
    start, end = recording.start or 0, reading.duration if recording.end is None else recording.end
    actions = tuple(action for action in reading.actions if start <= action.at < end)
    earlier = [action for action in reading.actions if action.likely and action.at < start]
    later = [action for action in reading.actions if action.likely and action.at >= end]
    done = [action for action in actions if action.likely]
    if earlier:
        reading = replace(reading, first=earlier[-1].after, start_path=None)
    if later and done:
        reading = replace(reading, last=done[-1].after, duration=end, outcome=(), end_path=None)
    movies = tuple(movie for movie in reading.movies if start <= movie[0] < end)
    return replace(reading, actions=actions, movies=movies)


def split(case: Case, reading: Reading, times: Sequence[float]) -> list[Case]:
    """Each part is drafted afresh, since it needs expectations of its own."""
    assert case.recording is not None
    parts: list[Case] = []
    bounds = [case.recording.start, *sorted(set(times)), case.recording.end]
    for number, (start, end) in enumerate(pairwise(bounds), 1):
        recording = replace(case.recording, start=start, end=end)
        shown = part_of(reading, recording)
        if not any(action.likely for action in shown.actions):
            until = "the end" if end is None else f"{end:g} s"
            raise Refused(f"Nothing is done between {start or 0:g} s and {until}. Choose other times.")
        draft = draft_case(shown, recording, f"{case.id}-{number}")
        secrets = {step.at: step.secret for step in case.steps if step.secret}
        steps = [
            replace(s, secret=secrets.get(s.at, s.secret)).as_guess() if s.secret else s for s in draft.steps
        ]
        if not any(step.is_expectation for step in steps):
            steps.append(UNKNOWN_RESULT)
        parts.append(
            replace(
                case,
                id=draft.id,
                title=draft.title,
                steps=tuple(steps),
                recording=recording,
                confidence=draft.confidence,
                review=tuple(reason for reason in draft.review if reason.at is not None),
                after=parts[-1].id if parts else case.after,
                signed_in=None if parts else case.signed_in,
                replaces=None if parts else case.replaces,
                preconditions=() if parts else case.preconditions,
                examples=(),
                clues=(),
                drafted_at=draft.drafted_at,
            )
        )
    return parts
