"""Which control was clicked, in a video that does not show the pointer."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Screen

RING_PX = 8
LEAST_TINT = 1.5  # grey levels, on average
MOST_SUSPECTS = 3


def suspects(cue: Action, before: Verdict, mirror: Mirror) -> list[Element]:
    """The likeliest first: a link that the browser names, a box that changes, a control that lights up."""
    leading = links_to(mirror.video.screen(cue.after), before.page)
    changed = (each.element for each in mirror.needed(cue) if each.kind == "state" and not leading)
    boxes = [each for each in changed if each and each.kind == "toggle"]
    named = leading or pointed_links(before.screen, before.page)
    lit = _lit(before, mirror.video.earlier_than(before.screen))
    if cue.unhovered:
        lit += _lit(before, mirror.video.screen(cue.unhovered))
    if not boxes and any(is_wordy(each.seen) for each in mirror.needed(cue)):
        lit = [each for each in lit if each.kind != "toggle"]  # the box stays as it was
    named = [each for each in lit if each in named] or named
    lit.sort(key=lambda each: each.focused)  # what was clicked last has only lost its hover
    found = [*(named if len(named) == 1 else ()), *(boxes if len(boxes) == 1 else ()), *lit]
    return list(dict.fromkeys(found))[:MOST_SUSPECTS]


def _lit(before: Verdict, earlier: Screen) -> list[Element]:
    controls = (e for e in before.page.elements if e.kind in ("control", "toggle") and e.sight == "shown")
    places = ((each, before.layout.box_in_video(each.box, each.layer)) for each in controls)
    tints = [(_tint(box, earlier, before.screen), each) for each, box in places]
    return [each for tint, each in sorted(tints, key=lambda each: -each[0]) if tint >= LEAST_TINT]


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
