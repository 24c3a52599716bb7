"""Which control was clicked, in a video that does not show the pointer."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import sharp_change
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.candidates.hovering import hovered_among
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen, Video

RING_PX = 8
LEAST_TINT = 1.5  # grey levels, on average
REDRAWN_SHARE = 0.01  # of the page's pixels; a hover changes fewer
MOST_SUSPECTS, MOST_HOVERED = 3, 9


def suspects(cue: Action, before: Verdict, mirror: Mirror) -> list[Element]:
    """The likeliest first: a link that the browser names, a box that changes, a control that lights up."""
    leading = links_to(mirror.video.screen(cue.after), before.page)
    changed = (each.element for each in mirror.needed(cue) if each.kind == "state" and not leading)
    boxes = [each for each in changed if each and each.kind == "toggle"]
    named = leading or pointed_links(before.screen, before.page)
    lit = _lit_since(_unhovered(cue, before.screen, mirror.video), before)
    if not boxes and any(is_wordy(each.seen) for each in mirror.needed(cue)):
        lit = [each for each in lit if each.kind != "toggle"]  # the box stays as it was
    named = [each for each in lit if each in named] or named
    lit.sort(key=lambda each: each.focused)  # what was clicked last has only lost its hover
    # Of two boxes that change, the upper one may stand for all rows, and only have followed.
    found = [*(named if len(named) == 1 else ()), *(boxes[-1:] if len(boxes) <= 2 else ()), *lit]
    return list(dict.fromkeys(found))[:MOST_SUSPECTS]


def click_on_the_hovered(cue: Action, mirror: Mirror, clicked_last: Element | None) -> Action | None:
    """None unless the video shows a control as the mouse makes it look. In a key's place, it is a doubt."""
    video = mirror.video
    if video.has_pointer or not cue.unhovered or cue.verb in ("hover", "select"):
        return None
    screen = max(video.screen(cue.before), mirror.seen, key=lambda each: each.at)
    if cue.verb == "press":  # it may have been the hover that was taken for the key's answer
        later = video.screens_between(screen.at, cue.after.at - 1e-3)
        screen = [screen, *takewhile(lambda each: not mirror.lasting(each), later)][-1]
    before = mirror.verdict(screen)
    element = _hovered(cue, before, mirror)
    if element is None or element.takes_text or (clicked_last and clicked_last.box == element.box):
        return None
    point = video.in_frame(before.layout.box_in_video(element.box, element.layer)).centre
    click = replace(cue, verb="click", point=point, name=element.name, value="", is_placed=True)
    return replace(click, before=screen.keyframe, likely=cue.verb != "press")


def _hovered(cue: Action, before: Verdict, mirror: Mirror) -> Element | None:
    earlier = _unhovered(cue, before.screen, mirror.video)
    lit = _lit_since(earlier, before)[:MOST_SUSPECTS]
    aimed = cue.point and bind(mirror.video.point(cue.point), before, CLICKED)
    # A row lights up with whichever of its controls the mouse is on.
    rows = {each.item for each in lit} - {None}
    beside = [each for each in _controls(before) if each.item in rows]
    tried = list(dict.fromkeys([*lit, *([aimed.element] if aimed else []), *beside]))[:MOST_HOVERED]
    is_in_hover_menu = any(mirror.unhovered.element(each.number) is None for each in tried)
    if is_in_hover_menu or not lit:
        return None
    return hovered_among(tried, earlier, before, mirror)


def _controls(verdict: Verdict) -> list[Element]:
    return [e for e in verdict.page.elements if e.kind in ("control", "toggle") and e.sight == "shown"]


def _lit_since(earlier: list[Screen], before: Verdict) -> list[Element]:
    """The most changed first. On some of those screens, the pointer may have been there already."""
    places = ((each, before.layout.box_in_video(each.box, each.layer)) for each in _controls(before))
    tints = [(max(_tint(box, screen, before.screen) for screen in earlier), each) for each, box in places]
    return [each for tint, each in sorted(tints, key=lambda each: -each[0]) if tint >= LEAST_TINT]


def _unhovered(cue: Action, screen: Screen, video: Video) -> list[Screen]:
    """The same page, perhaps before the pointer came to its target."""
    first, whole = video.earlier_than(screen), Box(0, 0, *screen.size)
    last = max((each.until for each in video.reading.actions if each.likely and each.at < cue.at), default=0)
    between = video.screens_between(last, screen.at - 1e-3)
    others = [*map(video.screen, filter(None, [cue.unhovered])), *between[:2], *between[-1:]]

    def is_same(other: Screen) -> bool:
        return bool(sharp_change(other.crop(whole), screen.crop(whole)).mean() < REDRAWN_SHARE)

    same = [each for each in others if each is not screen and is_same(each)]
    # A page that has been scrolled since would make every control seem to light up.
    return list(dict.fromkeys([*([first] if is_same(first) or not same else []), *same]))


def _tint(box: Box, earlier: Screen, later: Screen) -> float:
    """How much more the box has changed than its surroundings, such as a row that lights up too."""
    around = box.grown(RING_PX).clipped(Box(0, 0, *later.size))
    was, now = (each.crop(around, at_css_size=True).astype(np.float32) for each in (earlier, later))
    inside = box.clipped(around).moved(-around.x, -around.y)
    if not inside.area or inside.area == around.area:
        return 0
    change = cv2.blur(now - was, (3, 3))
    is_beside = np.ones(change.shape, bool)
    is_beside[inside.slices] = False
    change = np.abs(change - np.median(change[is_beside]))
    return float(change[inside.slices].mean() - change[is_beside].mean())
