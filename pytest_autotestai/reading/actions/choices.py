"""Joins the click that opens a list with the choice from it."""

from __future__ import annotations

from itertools import pairwise

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.actions.bursts import NEW_SCREEN, NEW_TEXT, content_pixels
from pytest_autotestai.reading.actions.events import Event
from pytest_autotestai.reading.actions.names import REACH, text_at
from pytest_autotestai.reading.scene import Scene

CONTROL_HEIGHT = 70  # CSS pixels
LOWEST_LIST = 30  # CSS pixels; two entries
ONE_LETTER = 10  # pixels of content at scale 1
ALIKE = 75  # per cent, between the entry and what the closed list shows


def with_choices(scene: Scene, events: list[Event]) -> list[Event]:
    for pause, click in pairwise(events):
        pause.likely |= _opens_unseen_list(scene, pause, click)
    absorbed: list[Event] = []
    for opener, choice in pairwise(event for event in events if event.likely):
        if opener.verb == "click" and opener not in absorbed and _chooses(scene, opener, choice):
            opener.verb, opener.choice = "select", choice
            opener.bursts += choice.bursts
            absorbed += [event for event in events if opener.at < event.at <= choice.at]
    return [event for event in events if event not in absorbed]


def _opens_unseen_list(scene: Scene, pause: Event, click: Event) -> bool:
    """Whether a click on nothing rewrote the one control on which the pointer had rested just before."""
    if not (pause.verb == click.verb == "click" and click.likely and pause.point and click.point):
        return False
    changed = Box.around(burst.box for burst in click.bursts)
    is_control = changed.h < CONTROL_HEIGHT * scene.scale and click.content > ONE_LETTER
    return (
        is_control and changed.distance(pause.point) == 0 and changed.distance(click.point) > 6 * scene.scale
    )


def _chooses(scene: Scene, opener: Event, choice: Event) -> bool:
    """Whether the second event closes a list, and leaves its choice where the first one clicked."""
    if not opener.point or opener.loads or (choice.verb != "click" and choice.key != "Escape"):
        return False
    if choice.point and scene.pointer_kind(choice.before) == "hand":
        return False  # a list that the page draws itself is worked with two clicks
    row = Box.at(opener.point).grown(REACH * scene.scale, 12 * scene.scale)
    net = scene.change(opener.before, choice.last).sharp
    own = [box for box, _ in net if box.overlaps(row) and box.h < CONTROL_HEIGHT * scene.scale]
    written = sum(content_pixels(scene, opener.before, choice.last, box) for box in own) / scene.scale**2
    others = sum(pixels for box, pixels in net if box not in own) / scene.scale**2
    if written < ONE_LETTER or others > 4 * NEW_SCREEN:
        return False
    was_open = opener.content > NEW_TEXT
    if not choice.point:  # chosen with the keys
        return was_open
    if was_open:
        return _picks_entry(scene, opener, choice, opener.point, choice.point, others)
    # The list itself is missing from the video.
    answered_there = any(box.distance(choice.point) < 6 * scene.scale for box, _ in choice.bursts[0].sharp)
    return not answered_there and all(box.overlaps(row) for burst in choice.bursts for box, _ in burst.sharp)


def _picks_entry(
    scene: Scene, opener: Event, choice: Event, control: Point, entry: Point, others: float
) -> bool:
    closing = sum(pixels for _, pixels in scene.change(choice.before, choice.last).sharp) / scene.scale**2
    if (
        closing < 0.4 * opener.bursts[0].pixels
        or max(burst.box.h for burst in opener.bursts) < LOWEST_LIST * scene.scale
    ):
        return False
    picked, shown = text_at(scene, choice.before, entry), text_at(scene, choice.last, control)
    if picked and shown and len(picked.text) > 2:
        return fuzz.partial_ratio(picked.text, shown.text) > ALIKE
    in_list = any(box.distance(entry) == 0 for burst in opener.bursts for box, _ in burst.sharp)
    return in_list and abs(entry.y - control.y) > 8 * scene.scale and others < NEW_SCREEN
