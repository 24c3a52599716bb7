"""Which control was clicked, in a video that does not show the pointer.

The signs for each control are weighed against those for the others, and against there being no click at all.
`python -m benchmarks.signs` fits the weights.
"""

from __future__ import annotations

import json
import math
from dataclasses import replace
from importlib.resources import files
from itertools import takewhile

from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.hovering import try_hovers, unhovered_screens
from pytest_autotestai.rehearsal.candidates.signs import Evidence, Signs
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Video

POSSIBLE, PROBABLE = 0.04, 0.4
MOST_SUSPECTS, MOST_HOVERED = 3, 8
WEIGHTS: dict[str, float] = json.loads(files(__package__).joinpath("weights.json").read_bytes())


def suspects(cue: Action, before: Verdict, mirror: Mirror, least: float = POSSIBLE) -> list[Element]:
    """The likeliest first."""
    chances = chances_of(cue, before, mirror)
    return [each for each, chance in chances.items() if chance >= least][:MOST_SUSPECTS]


def placed_click(cue: Action, mirror: Mirror) -> Action | None:
    """The cue as a click on the likeliest control. In a key's place, it is a doubt."""
    video = mirror.video
    if not video.has_no_place_for(cue) or cue.verb in ("hover", "select"):
        return None
    screen, is_needed = mirror.screen_before(cue), bool(mirror.needed(cue))
    if is_needed:  # the reader may have taken the last hovers for a part of the answer
        later = video.screens_between(screen.at, cue.after.at - 1e-3)
        screen = [screen, *takewhile(lambda each: not mirror.lasting(each), later)][-1]
    before = mirror.verdict(screen)
    hover_the_likeliest(cue, before, mirror)
    least = POSSIBLE if is_needed and cue.verb != "press" else PROBABLE
    element = next(iter(suspects(cue, before, mirror, least)), None)
    if element is None or (cue.verb == "press" and element.focused and element.takes_text):
        return None  # a field that has the focus changes by a key
    point = video.in_frame(before.layout.box_in_video(element.box, element.layer)).centre
    click = replace(cue, verb="click", point=point, name=element.name, value="", is_placed=True)
    return replace(click, before=screen.keyframe, likely=cue.likely and cue.verb != "press")


def placed_on(cue: Action, before: Verdict, video: Video) -> Element | None:
    """The element that `placed_click` chose. Bound afresh by its surroundings, it might be a neighbour."""
    if not (cue.is_placed and cue.point):
        return None
    point, layout = video.point(cue.point), before.layout
    named = (each for each in before.page.elements if each.name == cue.name and each.kind != "plain")
    there = (each for each in named if math.dist(layout.box_in_video(each.box, each.layer).centre, point) < 2)
    return next((each for each in there if each.sight == "shown"), None)


def signs_of(cue: Action, before: Verdict, mirror: Mirror) -> Signs:
    """With what the mouse has shown, where it was tried."""
    signs = Evidence(cue, before, mirror).signs()
    return {each: own | mirror.hovers.get((before.screen, each.box), {}) for each, own in signs.items()}


def chances_of(cue: Action, before: Verdict, mirror: Mirror) -> dict[Element, float]:
    """The likeliest first. What they leave of 1 is the chance that nothing was clicked."""
    odds = {
        each: math.exp(sum(WEIGHTS.get(name, 0) * strength for name, strength in own.items()))
        for each, own in signs_of(cue, before, mirror).items()
    }
    total = 1 + sum(odds.values())
    return {each: odds[each] / total for each in sorted(odds, key=odds.__getitem__, reverse=True)}


def hover_the_likeliest(cue: Action, before: Verdict, mirror: Mirror) -> None:
    tried = [each for each in chances_of(cue, before, mirror) if not each.takes_text][:MOST_HOVERED]
    is_in_hover_menu = any(mirror.unhovered.element(each.number) is None for each in tried)
    if tried and not is_in_hover_menu:
        found = try_hovers(tried, unhovered_screens(cue, before.screen, mirror.video), before, mirror)
        mirror.hovers |= {(before.screen, each.box): signs for each, signs in found.items()}
