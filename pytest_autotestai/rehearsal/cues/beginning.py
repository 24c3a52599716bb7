"""By the time that the reader gives for an action, a menu may be opening or a row be gone."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import takewhile

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, SAME_NAME, bind
from pytest_autotestai.rehearsal.candidates.keys import shows_again
from pytest_autotestai.rehearsal.cues.dispatcher import NUDGE_PX
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import likeness
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import POINTER_PX, Screen

OPENING_S, ARRIVING_S = 0.8, 0.3


def from_its_beginning(cue: Action, mirror: Mirror) -> Action:
    """The cue with a screen before it that the page has."""
    video, before = mirror.video, mirror.video.screen(cue.before)
    if before.at <= mirror.seen.at or cue.verb not in ("click", "press"):
        return cue
    if not (missed := mirror.missed(before, least=1)):
        return cue
    earlier = video.screens_between(max(mirror.seen.at, before.at - OPENING_S), before.at - 1e-3)
    if cue.verb == "press":  # a hint such as "Press Enter" goes first
        if any(each.seen for each in mirror.lasting(before)) or size_of(missed) >= OTHER_SCREEN_WORDS:
            return cue
        earlier = earlier[-1:]
    if cue.verb == "press" or video.has_no_place_for(cue):
        fitting = (screen.keyframe for screen in reversed(earlier) if not mirror.lasting(screen))
        return replace(cue, before=next(fitting, cue.before))
    if not cue.point:
        return cue
    point = video.point(cue.point)
    for screen in video.all_screens_between(max(mirror.seen.at, before.at - OPENING_S), before.at - 1e-3):
        is_there = screen.pointer and math.dist(screen.pointer, point) < NUDGE_PX
        if (is_there or _has_lost_its_row(point, screen, before, mirror)) and not mirror.lasting(screen):
            return replace(cue, before=screen.keyframe)
    return cue


def after_the_last_entry(cue: Action, mirror: Mirror) -> Action:
    """Tab to the next field looks like Enter. The real one comes once that field is filled too."""
    if (cue.verb, cue.value) != ("press", "Enter") or cue.loads or not in_text(mirror.needed(cue)):
        return cue
    screens = mirror.video.all_screens_between(max(cue.before.at, mirror.seen.at) + 1e-3, cue.after.at)
    unanswered = list(takewhile(lambda screen: not in_text(mirror.lasting(screen)), screens))
    if not unanswered or not any(
        each.kind == "value" and each.seen for each in mirror.lasting(unanswered[-1])
    ):
        return cue
    last = unanswered[-1]
    return replace(cue, before=last.keyframe, at=last.at + 1e-2, until=last.at + 1e-2)


def after_an_unfilmed_choice(cue: Action, mirror: Mirror) -> Action:
    """A recorder may leave out a list's popup, so that a choice looks like a click on what lies beneath."""
    has_a_list = any(e.kind == "select" and e.sight == "shown" for e in mirror.stage.snapshot.elements)
    if cue.verb != "click" or cue.loads or not (has_a_list and cue.answers[1:]):
        return cue
    known = {each.keys for each in mirror.lasting(mirror.screen_before(cue))}

    def news(keyframe: Keyframe) -> set[str]:
        new = (each for each in mirror.lasting(mirror.video.screen(keyframe)) if each.keys not in known)
        return {each.element.kind if each.element else "text" for each in new}

    chosen = list(takewhile(lambda answer: news(answer) <= {"select"}, cue.answers))
    if not (chosen and news(chosen[-1]) and news(cue.after) - {"select"}):
        return cue
    at, rest = chosen[-1].at + 1e-2, cue.answers[len(chosen) :]
    return replace(cue, before=chosen[-1], at=at, until=at, answers=rest, likely=False)


def once_a_hover_has_ended(cue: Action, before: Screen, mirror: Mirror) -> Screen | None:
    """A hover card stays for a moment after the pointer has left. On the page, it has gone already."""
    lacking = in_text(mirror.lasting(before))
    was_there = any(shows_again(lacking, rest.before) for rest in mirror.rests)
    if not was_there or shows_again(lacking, mirror.stage.snapshot):
        return None
    later = mirror.video.screens_between(before.at + 1e-3, cue.after.at)
    return next((screen for screen in later if not mirror.lasting(screen)), None)


def where_it_came_to_rest(cue: Action, mirror: Mirror) -> Action:
    """A pointer that slows down just short of a control seems to have clicked there."""
    video = mirror.video
    if cue.verb != "click" or not (cue.likely and cue.point) or video.has_no_place_for(cue):
        return cue
    if control := _redrawn_beside(cue, video.point(cue.point), mirror):
        return replace(cue, point=video.in_frame(control).centre, name="")
    if not cue.before.pointer:
        return cue
    places = [each.pointer for each in video.screens_between(cue.at, cue.at + ARRIVING_S) if each.pointer]
    then = video.screens_between(cue.at + ARRIVING_S, math.inf)[:1]
    if not (places and then and then[0].pointer and math.dist(places[-1], then[0].pointer) < NUDGE_PX):
        return cue
    before = mirror.verdict(mirror.screen_before(cue))
    short, meant = (bind(point, before, CLICKED) for point in (video.point(cue.point), places[-1]))
    is_plain = cue.loads or (meant and likeness(meant.element.name, cue.name) >= SAME_NAME)
    is_vain = short is None or short.element.is_inert or (short.element.takes_text and is_plain)
    if not (is_vain and meant and meant.element.kind == "control" and in_text(mirror.needed(cue))):
        return cue
    return replace(cue, point=then[0].keyframe.pointer, name="")


def _redrawn_beside(cue: Action, point: Point, mirror: Mirror) -> Box | None:
    """A control that changes while the pointer seems just off its edge.

    A hand's tip is only estimated. One that the screen's edge cuts off is lost on its way.
    """
    before = mirror.verdict(mirror.screen_before(cue))
    changed = [mirror.video.box(each) for each in cue.changed]

    def in_video(element: Element) -> Box:
        return before.layout.box_in_video(element.box, element.layer)

    there = bind(point, before, CLICKED)
    is_cut_off = point.y > before.screen.size[1] - POINTER_PX
    if there and (not is_cut_off or any(map(in_video(there.element).overlaps, changed))):
        return None
    if not (is_cut_off or cue.before.pointer):
        return None
    spot, reach = before.on_page(point).spot, 2 * POINTER_PX if is_cut_off else NUDGE_PX
    near = (e for e in before.page.elements if e.kind == "control" and e.box.distance(spot) < reach)
    boxes = (in_video(each) for each in near if each.sight == "shown")
    redrawn = (box for box in boxes if any(map(box.grown(NUDGE_PX).covers, changed)))
    return min(redrawn, key=lambda box: box.distance(point), default=None)


def _has_lost_its_row(point: Point, earlier: Screen, later: Screen, mirror: Mirror) -> bool:
    verdict = mirror.verdict(earlier)
    control = binding.element if (binding := bind(point, verdict, CLICKED)) else None
    if control is None or control.kind != "control" or control.submits or verdict.page.floats(control):
        return False
    line = control.box.grown(verdict.page.size[0], 0)
    return any(
        line.overlaps(each.on_page)
        if each.kind == "place"
        else bool(control.item and control.item.covers(each.on_page))
        for each in in_text(mirror.lacking(later))
        if not (each.seen or (each.passage and each.passage.floating))
    )
