"""What a press of the mouse may have been. The element decides: a tick, a choice, a click, or nothing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.rehearsal.candidates.binding import TYPED_IN, Binding, bind
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict, quoted
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.judge.states import (
    CHANGED_LEVELS,
    RING_PX,
    TOGGLED_SHARE,
    are_one_choice,
    changed_between,
    drawn_box,
    filmed_box,
)
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.video import Screen

_ANCHOR = re.compile(r"#(?![/!])")  # tabs and buttons are made of such links; a route begins with / or !


@dataclass(frozen=True)
class Candidate:
    step: Step
    element: Element | None = None
    needs_no_trace: bool = False  # tried only if the one before it left the page as it was
    is_final: bool = False  # if this changes the page, nothing else is tried
    note: str = ""  # for the reviewer, if it is kept

    def __str__(self) -> str:
        subject = quoted(self.element.name or self.element.tag) if self.element else self.step.argument
        return f"{self.step.verb} {subject}"


def clicks(binding: Binding, element: Element, page: Snapshot) -> Iterator[Candidate]:
    """The least harmful first. A button is pressed once, since not every write can be seen."""
    is_button = element.tag in ("button", "input") and element.kind == "control"
    rival = binding.rival if binding.rival and binding.rival.kind in ("control", "plain") else None
    leads_away = bool(element.link) and not _ANCHOR.search(element.link)
    yield Candidate(Step("click"), element, is_final=(is_button or leads_away) and not rival)
    if name := _name_of_its_row(element, page):
        yield Candidate(Step("click"), name, needs_no_trace=True)
    if not (leads_away or is_button or element.takes_text):
        yield Candidate(Step("dblclick"), element)
    if not element.takes_text:
        yield Candidate(Step("rightclick"), element, needs_no_trace=True)
    if rival:
        yield Candidate(Step("click"), rival)


def _name_of_its_row(cell: Element, page: Snapshot) -> Element | None:
    """A click goes to the middle of its target, which may swallow what the rest of the row takes."""
    name = _name_of(cell.item, page) if cell.kind == "plain" and cell.item else None
    return None if name == cell else name


def clicks_on_a_row(spot: Point, page: Snapshot) -> Iterator[Candidate]:
    """On a part of it that is no element of its own, such as a gap or a bar."""
    rows = (each.item for each in page.elements if each.item and each.item.distance(spot) == 0)
    row = min(rows, key=lambda each: each.area, default=None)
    if name := row and _name_of(row, page):
        yield from (Candidate(Step(verb), name) for verb in ("click", "dblclick"))


def _name_of(row: Box, page: Snapshot) -> Element | None:
    texts = Counter(each.text for each in page.elements)
    own = (e for e in page.elements if e.kind == "plain" and e.reachable and e.item and row.covers(e.box))
    return next((each for each in own if is_wordy(each.text) and texts[each.text] == 1), None)


def entering_a_field(lacking: Sequence[Difference], verdict: Verdict) -> Iterator[Candidate]:
    """The reader takes the click before typing for a part of it, though it may open a list."""
    pointer = verdict.screen.pointer
    binding = bind(pointer, verdict, TYPED_IN) if pointer else None
    field = binding.element if binding else None
    if field and field.takes_text and not field.focused and has_words_below(field, lacking):
        yield Candidate(Step("click"), field)


def ticking_back(last: Performed | None, goal: Screen, mirror: Mirror) -> Iterator[Candidate]:
    """The box that was clicked last has changed again, under a pointer that has not moved."""
    seen, page = mirror.seen, mirror.stage.snapshot
    box = page.successor_of(last.element) if last and last.element else None
    if not (box and box.kind == "toggle" and box.type != "radio" and goal.hidden and seen.hidden):
        return
    drawn = drawn_box(box, mirror.stage.view)
    place = drawn and filmed_box(box, drawn, mirror.stage.view, mirror.verdict(seen).layout)
    if place and seen.hides(place) and goal.hides(place):
        was, now = (each.crop(place) for each in (seen, goal))
        if was.size and _changed_share(was, now) > TOGGLED_SHARE:
            yield Candidate(Step(box.click_verb), box)


def has_words_below(element: Element, lacking: Sequence[Difference]) -> bool:
    """In the video alone, where its list would open."""
    below = element.box.moved(0, element.box.h).grown(element.box.h)
    return any(is_wordy(each.seen) and each.on_page.overlaps(below) for each in lacking)


def stood_for(element: Element, page: Snapshot) -> Element:
    """A click on a label is meant for its control; one on a part that lets clicks through, for the whole."""
    lets_through = (
        element.kind in ("field", "control", "plain") and element.sight == "shown" and not element.reachable
    )
    return page.element(element.parent if lets_through else element.labelled) or element


def has_control_at_its_centre(element: Element, page: Snapshot) -> bool:
    """A click goes to the middle of its target, where the video's pointer may never have been."""
    return any(
        other.kind != "plain"
        and other.sight == "shown"
        and other.box.area < element.box.area
        and other.box.distance(element.box.centre) == 0
        for other in page.elements
    )


def flips(toggle: Element, cue: Action, before: Verdict, mirror: Mirror) -> int | None:
    """How often the box changes while the pointer rests on it. None if the video does not tell."""
    video, drawn = mirror.video, drawn_box(toggle, mirror.stage.view)
    if drawn is None:
        return None
    box = filmed_box(toggle, drawn, mirror.stage.view, before.layout)
    if _takes_the_dot(toggle, cue, before, mirror):
        return 1
    settled = video.settled(cue)
    overall = None
    for earlier in dict.fromkeys(
        [before.screen, *reversed(video.screens_between(cue.at - 3, before.screen.at))][:3]
    ):
        for later in (video.screen(cue.after), settled):
            overall = changed_between((earlier, box), (later, box)) if overall is None else overall
    inner = box.grown(-0.15 * min(box[2:]))
    looks = [video.screen(each).crop(inner) for each in (cue.before, *cue.answers)]
    changes = [_changed_share(one, other) > TOGGLED_SHARE for one, other in pairwise(looks) if one.size]
    is_back = len(looks) > 2 and _changed_share(looks[0], looks[-1]) < TOGGLED_SHARE / 2
    if sum(changes) >= 2 and is_back and not overall:
        return 2
    if overall or sum(changes) % 2:
        return 1
    return None if overall is None else 0


def _changed_share(one: Picture, other: Picture) -> float:
    return float((cv2.absdiff(one, other) > CHANGED_LEVELS).mean())


def _takes_the_dot(radio: Element, cue: Action, before: Verdict, mirror: Mirror) -> bool:
    """The pointer hides the new choice, but the old one changes with it."""
    changes = [mirror.video.box(each) for each in cue.changed]
    own = before.layout.box_in_video(radio.box, radio.layer)  # OCR joins a dot to its label, and misplaces it

    def changes_alone(button: Element) -> bool:
        drawn = drawn_box(button, before.view)
        place = drawn and drawn.moved(own.x - radio.box.x, own.y - radio.box.y)
        return bool(place and any(place.grown(RING_PX).covers(each) for each in changes))

    others = (e for e in before.page.elements if e != radio and e.checked and are_one_choice(e, radio))
    return changes_alone(radio) and any(map(changes_alone, others))
