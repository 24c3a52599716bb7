"""Makes gestures of events: a fill with its click, a list with its choice, a tick, a hover that reveals."""

from __future__ import annotations

import math

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.actions.bursts import Burst
from pytest_autotestai.reading.actions.choices import with_choices
from pytest_autotestai.reading.actions.events import Event
from pytest_autotestai.reading.actions.focusing import without_focus_clicks
from pytest_autotestai.reading.pixels import ink, likeness
from pytest_autotestai.reading.scene import Scene

TICK_SIZE = (6, 30)  # CSS pixels that a box or radio button may measure
AN_ICON = 30  # pixels of content at scale 1
APART = 30  # CSS pixels; nearer than this, the pointer is on the target itself


def join_gestures(scene: Scene, events: list[Event], bursts: list[Burst]) -> list[Event]:
    events = without_focus_clicks(scene, events)
    for event in events:
        if event.verb == "click" and event.likely and event.point:
            _mark_tick(scene, event, event.point)
    events = with_choices(scene, events)
    return sorted([*events, *_hovers(scene, events, bursts)], key=lambda event: event.at)


def _mark_tick(scene: Scene, click: Event, point: Point) -> None:
    if click.brings_new_screen or scene.pointer_kind(click.before) == "hand":
        return
    for box, _ in scene.change(click.before, click.last).sharp:
        short, long = sorted((box.w / scene.scale, box.h / scene.scale))
        if (
            TICK_SIZE[0] <= short
            and long <= min(TICK_SIZE[1], 1.5 * short)
            and box.distance(point) < 5 * scene.scale
        ):
            around = box.grown(box.h / 2)
            filled = ink(scene.clean(click.last, around)).sum() > ink(scene.clean(click.before, around)).sum()
            click.verb = "check" if filled else "uncheck"


def _hovers(scene: Scene, events: list[Event], bursts: list[Burst]) -> list[Event]:
    """Where the pointer was when the next click's target came into view by itself."""
    hovers, since = [], scene.start
    for click in (event for event in events if event.likely):
        between = [burst for burst in bursts if since < burst.first and burst.last <= click.before]
        since = click.last
        if click.value or any(burst.scrolled for burst in between):
            continue
        for burst in reversed(between):
            if (pointer := scene.track[burst.first]) and _reveals(scene, burst, pointer.point, click):
                evidence = ["the next click's target appeared while the pointer was here"]
                hovers.append(
                    Event(
                        "hover", burst.at, burst.first - 1, pointer.point, bursts=[burst], evidence=evidence
                    )
                )
                break
    return hovers


def _reveals(scene: Scene, burst: Burst, pointer: Point, click: Event) -> bool:
    if not click.point or burst.content < AN_ICON or scene.page.distance(pointer) > 0:
        return False
    spot = Box.at(click.point).grown(10 * scene.scale).clipped(scene.page)
    there = [box for box, _ in burst.sharp if box.overlaps(spot)]
    own_hover_effect = any(box.distance(pointer) == 0 and box.h < 2 * APART * scene.scale for box in there)
    if not there or own_hover_effect or math.dist(pointer, click.point) <= APART * scene.scale:
        return False
    before, after = scene.clean(burst.first - 1, spot), scene.clean(click.before, spot)
    return bool(after.std() > 4) and likeness(before, after) < 0.5
