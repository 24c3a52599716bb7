"""By the time that the reader gives for an action, a menu may be opening or a row be gone."""

from __future__ import annotations

import math
from dataclasses import replace

from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.cues.dispatcher import NUDGE_PX
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen

OPENING_S = 0.8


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
    for screen in earlier:
        is_there = screen.pointer and math.dist(screen.pointer, point) < NUDGE_PX
        if (is_there or _has_lost_its_row(point, screen, before, mirror)) and not mirror.lasting(screen):
            return replace(cue, before=screen.keyframe)
    return cue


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
