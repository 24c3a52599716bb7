"""A slow hover effect is still changing when the pointer has stopped, which looks like a click."""

from __future__ import annotations

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.values.edits import LETTER_PIXELS
from pytest_autotestai.rehearsal.video import Screen

SLOW_S = 0.3
MOST_SCREENS = 3  # on each side; the pointer is on something else in some
_FADING_S = """(el) => Math.max(...[el, ...el.querySelectorAll("*")].slice(0, 9)
  .flatMap((part) => [null, "::before", "::after"].map((side) => getComputedStyle(part, side)))
  .flatMap((style) => style.transitionDuration.split(",").map(parseFloat)))"""


def is_a_slow_hover(element: Element, box: Box, cue: Action, mirror: Mirror) -> bool:
    """`box` is the element's in the video. What a click has changed stays once the pointer has left."""
    video = mirror.video
    if cue.loads or not cue.before.pointer or mirror.stage.handle(element).evaluate(_FADING_S) < SLOW_S:
        return False
    following = video.following(cue)[:1]
    if any(each.point and box.distance(video.point(each.point)) == 0 for each in following):
        return all(box.grown(box.h).covers(video.box(each)) for each in cue.changed)

    def is_away(screen: Screen) -> bool:
        return screen.pointer is None or box.distance(screen.pointer) > 0

    until = following[0].before.at if following else video.reading.last.at
    earlier = list(filter(is_away, video.all_screens_between(0, cue.before.at)))[-MOST_SCREENS:]
    later = list(filter(is_away, video.all_screens_between(cue.at, until)))[-MOST_SCREENS:]
    return all(
        any(now.changed_pixels(part, then, part) <= LETTER_PIXELS for then in earlier for now in later)
        for part in map(video.box, cue.changed)
    )
