"""A press on something that can be dragged."""

from __future__ import annotations

from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.candidates.pointer import (
    Candidate,
)
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer

DRAGGING_S = 6.0
MOST_DROPS = 3


def drag(element: Element, cue: Action, mirror: Mirror, performer: Performer, attempts: Attempts) -> bool:
    """To one of the places where the pointer rests next. False if none fits."""
    video, before = mirror.video, mirror.verdict(mirror.seen)
    if cue.answers and any(is_wordy(each.seen) for each in mirror.missed(video.screen(cue.answers[-1]))):
        return False  # the page has answered before the pointer went anywhere
    ends = [*(each.before for each in video.following(cue) if each.verb != "hover"), video.reading.last]
    # While it is dragged, the screen shows its text twice, or hides another.
    words = sorted(key_of(word.text) for word in before.screen.words)
    screens = [video.screen(each) for each in ends[:MOST_DROPS]]
    end = next((s for s in screens if sorted(key_of(word.text) for word in s.words) == words), screens[0])
    if not mirror.lacking(end):
        return False
    points = (screen.pointer for screen in video.screens_between(cue.at, min(end.at, cue.at + DRAGGING_S)))
    found = (bind(point, before, CLICKED) for point in points if point)
    places = {each.element.number: each.element for each in found if each and each.element != element}
    drops = [
        Candidate(Step("drag", to=performer.target_for(place)), element)
        for place in list(places.values())[:MOST_DROPS]
    ]
    is_dragged = attempts.first_that_fits(drops, replace(cue, after=end.keyframe, answers=()))
    if is_dragged:
        mirror.absorbed = end.at - 1e-3
    return is_dragged
