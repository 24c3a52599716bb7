"""Where the video points. Without a pointer in the picture, other signs must tell."""

from __future__ import annotations

import math
from urllib.parse import unquote

from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.addresses import links_to
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, SAME_NAME, bind
from pytest_autotestai.rehearsal.judge.browser import status_lines
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import likeness
from pytest_autotestai.rehearsal.video import Screen, Video

NAME_REACH_PX = 200
SAME_ADDRESS = 0.9


def aim_of(cue: Action, video: Video, verdict: Verdict) -> Point | None:
    if cue.point is None:
        return None
    point = video.point(cue.point)
    if verdict.screen.hidden:
        return _on_icon_that_leads_there(point, video.screen(cue.after), verdict)
    if links := links_to(video.screen(cue.after), verdict.page):
        places = (verdict.layout.box_in_video(link.box, link.layer).centre for link in links)
        if not ((there := bind(point, verdict, CLICKED)) and there.element.submits):
            return min(places, key=lambda place: math.dist(place, point))
    point = _on_named_control(point, cue.name, verdict)
    return _on_addressed_link(point, verdict)


def _on_icon_that_leads_there(point: Point, after: Screen, verdict: Verdict) -> Point:
    """Icons stand close together, and the pointer hides which one it is on. The next address tells."""
    binding = bind(point, verdict, CLICKED)
    icon = binding.element if binding and binding.element.link and not binding.element.text else None
    if icon is None or icon in (links := links_to(after, verdict.page)):
        return point
    beside = (
        link for link in links if not link.text and link.box.overlaps(icon.box.grown(icon.box.w / 2, -2))
    )
    other = next(beside, icon)
    return Point(point.x + other.box.centre.x - icon.box.centre.x, point.y)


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


def _on_addressed_link(point: Point, verdict: Verdict) -> Point:
    """The browser shows the address of the link that the pointer is on."""
    shown = [line.text.split("://")[-1].partition("/")[2] for line in status_lines(verdict.screen)]
    if not shown:
        return point
    links = [e for e in verdict.page.elements if e.link.startswith("http") and e.sight in ("shown", "away")]
    fits = {e.link: likeness(shown[0], unquote(e.link.split("/", 3)[-1])) for e in links}
    least = max([SAME_ADDRESS, *fits.values()])
    meant = [address for address, fit in fits.items() if fit >= least]
    at_point = bind(point, verdict, CLICKED)
    # The address lingers for a moment after the pointer has gone on to a button.
    is_on_control = at_point and at_point.element.kind != "plain" and not at_point.element.link
    if len(meant) != 1 or is_on_control or (at_point and at_point.element.link in meant):
        return point
    places = (
        verdict.layout.box_in_video(link.box, link.layer).centre for link in links if link.link in meant
    )
    return min(places, key=lambda place: math.dist(place, point))
