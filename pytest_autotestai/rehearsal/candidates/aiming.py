"""Where the video points. Without a pointer in the picture, other signs must tell."""

from __future__ import annotations

import math

from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, SAME_NAME, bind
from pytest_autotestai.rehearsal.candidates.unpointed import suspects
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import likeness
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen

NAME_REACH_PX = 200
BESIDE_PX = 24  # by which a scroll bar or other fonts move a link


def aim_of(cue: Action, mirror: Mirror, verdict: Verdict) -> Point | None:
    if cue.point is None:
        return None
    point, after = mirror.video.point(cue.point), mirror.video.screen(cue.after)
    if verdict.screen.hidden or cue.is_placed:
        return point
    point = _on_named_control(point, cue.name, verdict)
    there = binding.element if (binding := bind(point, verdict, CLICKED)) else None
    is_on_control = there is not None and there.kind != "plain"
    leading, pointed = links_to(after, verdict.page), pointed_links(verdict.screen, verdict.page)
    # A form may lead where a link does, and an address lingers after the pointer has gone on to a button.
    if there and there.submits and (not pointed or there in suspects(cue, verdict, mirror)):
        return point
    meant = leading or (pointed if not is_on_control or (there and (there.link or there.submits)) else [])
    if not (meant or is_on_control or mirror.video.has_pointer) and cue.likely and cue.verb == "click":
        meant = suspects(cue, verdict, mirror)[:1]
    if there in meant:
        return point
    return min(
        (_in_video(each, verdict) for each in meant), key=lambda at: math.dist(at, point), default=point
    )


def _in_video(element: Element, verdict: Verdict) -> Point:
    return verdict.layout.box_in_video(element.box, element.layer).centre


def link_that_leads_there(
    point: Point, bound: Element | None, after: Screen, verdict: Verdict
) -> Element | None:
    """The pointer hides a small link, so that its neighbour seems meant. The next address tells."""
    links = links_to(after, verdict.page)
    if bound and (bound.submits or bound in links):
        return None
    spot = verdict.on_page(point).spot
    if pointed := [link for link in pointed_links(verdict.screen, verdict.page) if link in links]:
        return min(pointed, key=lambda link: link.box.distance(spot))  # the browser says so too
    if bound and not (bound.link or bound.is_inert):
        return None
    reach = (BESIDE_PX if verdict.layout.is_on_a_word(point) else NAME_REACH_PX, BESIDE_PX / 2)
    near = (link for link in links if link.box.grown(*reach).distance(spot) == 0)
    return min(near, key=lambda link: link.box.distance(spot), default=None)


def _on_named_control(point: Point, name: str, verdict: Verdict) -> Point:
    named = [line.box for line in verdict.screen.lines if likeness(line.text, name) >= SAME_NAME]
    nearest = min(named, key=lambda box: box.distance(point), default=None)
    if nearest is None or not 0 < nearest.distance(point) <= NAME_REACH_PX:
        return point
    at_point, at_name = (bind(each, verdict, CLICKED, name) for each in (point, nearest.centre))
    is_better = (
        at_name and at_name.element.kind == "control" and (not at_point or at_point.element.kind == "plain")
    )
    return nearest.centre if is_better else point
