"""Joins events that are one gesture: a click and the typing after it, a list and its choice."""

from __future__ import annotations

import math
from itertools import pairwise

import cv2
import numpy as np
from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.bursts import NEW_SCREEN, NEW_TEXT, Burst, content_pixels
from pytest_autotestai.reading.events import Event
from pytest_autotestai.reading.fields import field_around
from pytest_autotestai.reading.names import text_at
from pytest_autotestai.reading.pixels import ink
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.values import Value

TICK_SIZE = 30  # CSS pixels; the largest box or radio button


def join_gestures(scene: Scene, events: list[Event], bursts: list[Burst]) -> list[Event]:
    events = _with_choices(scene, _without_focus_clicks(scene, events))
    for event in events:
        if event.verb == "click" and event.likely:
            _mark_tick(scene, event)
    return sorted([*events, *_hovers(scene, events, bursts)], key=lambda event: event.at)


def _without_focus_clicks(scene: Scene, events: list[Event]) -> list[Event]:
    """A click into a field, and the pauses on the way, are part of filling it."""
    kept: list[Event] = []
    for event in events:
        focused = False
        while event.value and kept and (last := kept[-1]).verb == "click" and last.point:
            inside = not focused and _is_in_field(scene, last.point, event.value)
            if last.likely and inside and _edits_in_place(scene, last, event):
                last.verb = "dblclick"
                break
            if last.likely and not _only_focuses(scene, last, event, inside):
                break
            kept.pop()
            focused |= inside and last.likely and not _selects_text(last, event.value)
            if inside and (last.likely or not event.point):
                event.point, event.before = last.point, last.before
        kept.append(event)
    return kept


def _selects_text(click: Event, value: Value) -> bool:
    return all(burst.box.h < 1.6 * value.typed.rows[0].h * len(value.typed.rows) for burst in click.bursts)


def _is_in_field(scene: Scene, point: Point, value: Value) -> bool:
    on_row = abs(point.y - value.typed.rows[0].centre.y) < 30 * scene.scale
    return value.field.distance(point) < 6 * scene.scale and (
        on_row or value.field.area < 0.5 * scene.page.area
    )


def _only_focuses(scene: Scene, click: Event, fill: Event, inside: bool) -> bool:
    """Whether the focus came, or the old text was selected, and little else happened."""
    assert fill.value
    field = fill.value.field.grown(8 * scene.scale)
    elsewhere = sum(
        content_pixels(scene, burst.first - 1, burst.last, box)
        for burst in click.bursts
        for box, _ in burst.sharp
        if not field.covers(box) or field.area > 0.5 * scene.page.area
    )
    pointer = scene.track[click.before]
    if inside and not (pointer and pointer.shape.kind == "hand"):
        # Suggestions may open, and labels float.
        return elsewhere < NEW_TEXT * scene.scale**2 or not _opens_field(scene, click, fill)
    return elsewhere < 10 * scene.scale**2 and any(
        box.overlaps(field) for burst in click.bursts for box, _ in burst.sharp
    )


def _opens_field(scene: Scene, click: Event, fill: Event) -> bool:
    assert fill.value
    now, then = fill.value.field, field_around(scene, click.before, fill.value.typed.rows[0])
    return abs(now.y - then.y) > 10 * scene.scale or abs(now.x - then.x) > 10 * scene.scale


def _edits_in_place(scene: Scene, click: Event, fill: Event) -> bool:
    """Whether plain text turned into a field. What doesn't look like a control takes a double click."""
    assert fill.value
    row, pointer = fill.value.typed.rows[0], scene.track[click.before]
    start = Box(row.x, row.y, 3 * row.h, row.h)
    if pointer and pointer.shape.kind == "hand":
        return False
    if not _opens_field(scene, click, fill):
        return _flashes_word(scene, click, row)
    before, after = scene.clean(click.before, start.grown(row.h)), scene.clean(click.bursts[0].last, start)
    return bool(
        after.std() > 10 and np.abs(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED)).max() > 0.7
    )


def _flashes_word(scene: Scene, click: Event, row: Box) -> bool:
    """Whether the word under the pointer was selected for a moment, before the field took its place."""
    assert click.point
    burst = click.bursts[0]
    return any(
        box.distance(click.point) < 3 * scene.scale
        and 0.8 * row.h < box.h < 1.5 * row.h
        and pixels > 0.6 * box.area
        and scene.difference(burst.first - 1, scene.film.frame_at(burst.at + 0.3), box).mean() < 0.5
        for box, pixels in burst.opening
    )


def _with_choices(scene: Scene, events: list[Event]) -> list[Event]:
    for pause, click in pairwise(events):
        pause.likely |= _opens_unseen_list(scene, pause, click)
    likely = [event for event in events if event.likely]
    absorbed: list[Event] = []
    for opener, choice in pairwise(likely):
        if (
            opener.verb == "click"
            and opener.point
            and opener not in absorbed
            and _chooses(scene, opener, choice)
        ):
            opener.verb, opener.choice = "select", choice
            opener.bursts += choice.bursts
            absorbed += [event for event in events if opener.at < event.at <= choice.at]
    return [event for event in events if event not in absorbed]


def _opens_unseen_list(scene: Scene, pause: Event, click: Event) -> bool:
    """Whether a click on nothing rewrote the one control on which the pointer had rested just before."""
    if not (
        pause.verb == click.verb == "click" and click.likely and pause.point and click.point and click.bursts
    ):
        return False
    changed = Box.around(burst.box for burst in click.bursts)
    is_control = changed.h < 60 * scene.scale and click.content > 10
    return (
        is_control and changed.distance(pause.point) == 0 and changed.distance(click.point) > 6 * scene.scale
    )


def _chooses(scene: Scene, opener: Event, choice: Event) -> bool:
    """Whether the second event closes a list, and leaves its choice where the first one clicked."""
    assert opener.point
    if choice.verb != "click" and choice.key != "Escape":
        return False
    if choice.point and scene.pointer_kind(choice.before) == "hand":
        return False  # a list that the page draws itself is worked with two clicks
    net = scene.change(opener.before, choice.last)
    row = Box(round(opener.point.x), round(opener.point.y), 1, 1).grown(330 * scene.scale, 12 * scene.scale)
    own = [box for box, _ in net.sharp if box.overlaps(row) and box.h < 70 * scene.scale]
    written = sum(content_pixels(scene, opener.before, choice.last, box) for box in own) / scene.scale**2
    others = sum(pixels for box, pixels in net.sharp if box not in own) / scene.scale**2
    if written < 10 or others > 4 * NEW_SCREEN:
        return False
    if choice.point and opener.content > NEW_TEXT:
        entry, shown = text_at(scene, choice.before, choice.point), text_at(scene, choice.last, opener.point)
        closed = (
            sum(pixels for _, pixels in scene.change(choice.before, choice.last).sharp)
            > 0.4 * opener.bursts[0].pixels * scene.scale**2
        )
        below = (
            choice.point.y > opener.point.y + 8 * scene.scale
            or choice.point.y < opener.point.y - 8 * scene.scale
        )
        if entry and shown and len(entry.text) > 2:
            return (
                closed
                and fuzz.partial_ratio(entry.text, shown.text) > 75
                and shown.box.distance(opener.point) < 330 * scene.scale
            )
        return (
            closed
            and below
            and others < NEW_SCREEN
            and any(blob.box.distance(choice.point) == 0 for burst in opener.bursts for blob in burst.sharp)
        )
    if choice.point:  # the list itself is missing from the video
        near = any(box.distance(choice.point) < 6 * scene.scale for box, _ in choice.bursts[0].sharp)
        inside = all(box.overlaps(row) for burst in choice.bursts for box, _ in burst.sharp)
        return not near and inside and opener.content < NEW_TEXT
    return opener.content > NEW_TEXT  # chosen with the keys


def _mark_tick(scene: Scene, click: Event) -> None:
    assert click.point
    if click.content > NEW_SCREEN:
        return
    for box, _ in scene.change(click.before, click.last).sharp:
        square = 6 * scene.scale <= min(box[2:]) and max(box[2:]) <= min(
            TICK_SIZE * scene.scale, 1.5 * min(box[2:])
        )
        pointer = scene.track[click.before]
        if (
            square
            and box.distance(click.point) < 5 * scene.scale
            and not (pointer and pointer.shape.kind == "hand")
        ):
            before, after = (
                ink(scene.clean(frame, box.grown(box.h / 2))).sum() for frame in (click.before, click.last)
            )
            click.verb = "check" if after > before else "uncheck"


def _hovers(scene: Scene, events: list[Event], bursts: list[Burst]) -> list[Event]:
    """Where the pointer was when the next click's target came into view by itself."""
    hovers, since = [], scene.start
    for event in (event for event in events if event.likely):
        between = [burst for burst in bursts if since < burst.first and burst.last <= event.before]
        since = event.last
        if not event.point or event.value or any(burst.scrolled for burst in between):
            continue
        spot = (
            Box(round(event.point.x), round(event.point.y), 1, 1).grown(10 * scene.scale).clipped(scene.page)
        )
        for burst in reversed(between):
            pointer = scene.track[burst.first]
            if not pointer or burst.content < 30 or not any(box.overlaps(spot) for box, _ in burst.sharp):
                continue
            before, after = scene.clean(burst.first - 1, spot), scene.clean(event.before, spot)
            alike = (
                min(before.std(), after.std()) > 4
                and abs(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED)[0, 0]) > 0.5
            )
            if (
                not alike
                and after.std() > 4
                and math.dist(pointer.point, event.point) > 30 * scene.scale
                and not any(
                    box.distance(pointer.point) == 0 and box.overlaps(spot) and box.h < 60 * scene.scale
                    for box, _ in burst.sharp
                )
            ):
                evidence = ["the next click's target appeared while the pointer was here"]
                hovers.append(
                    Event(
                        "hover", burst.at, burst.first - 1, pointer.point, bursts=[burst], evidence=evidence
                    )
                )
                break
    return hovers
