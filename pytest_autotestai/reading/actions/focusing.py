"""Joins a fill with the click that put the caret into its field."""

from __future__ import annotations

import cv2
import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.actions.bursts import NEW_TEXT, content_outside
from pytest_autotestai.reading.actions.events import Event
from pytest_autotestai.reading.pixels import ink
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.fields import field_around
from pytest_autotestai.reading.typed.values import Value

RING = 8  # CSS pixels around a field that its focus ring may take
SPECKS = 10  # pixels of content at scale 1; the round corners of a ring


def without_focus_clicks(scene: Scene, events: list[Event]) -> list[Event]:
    """A click into a field is part of filling it. A pause elsewhere on the way stays a doubt."""
    kept: list[Event] = []
    for event in events:
        focused, pauses = False, list[Event]()
        while (value := event.value) and kept and (click := kept[-1]).verb == "click" and click.point:
            inside = not focused and _is_in_field(scene, click.point, value)
            if click.likely and inside and _edits_in_place(scene, click, value):
                click.verb = "dblclick"
                break
            if click.likely and not _only_focuses(scene, click, value, inside):
                break
            # It may change nothing but the field, as a button that sends and clears it does.
            if click.likely and event.point and _is_on_another_control(scene, click, value):
                break
            kept.pop()
            if not click.likely and not _is_in_field(scene, click.point, value):
                pauses.insert(0, click)
            focused |= inside and click.likely and not _selects_text(click, value)
            if inside and (click.likely or not event.point):
                event.point, event.before = click.point, click.before
        kept += [*pauses, event]
    return kept


def _has_border(scene: Scene, value: Value) -> bool:
    return value.field.area < 0.5 * scene.page.area


def _is_in_field(scene: Scene, point: Point, value: Value) -> bool:
    on_row = abs(point.y - value.typed.rows[0].centre.y) < 30 * scene.scale
    return value.field.distance(point) < RING * scene.scale and (on_row or _has_border(scene, value))


def _is_on_another_control(scene: Scene, click: Event, value: Value) -> bool:
    assert click.point
    return scene.pointer_kind(click.before) == "hand" or not _is_in_field(scene, click.point, value)


def _selects_text(click: Event, value: Value) -> bool:
    return all(burst.box.h < 1.6 * Box.around(value.typed.rows).h for burst in click.bursts)


def _only_focuses(scene: Scene, click: Event, value: Value, inside: bool) -> bool:
    """Whether the focus came, or the old text was selected, and little else happened."""
    field = value.field.grown(RING * scene.scale)
    own = field if _has_border(scene, value) else Box(0, 0, 0, 0)
    elsewhere = sum(content_outside(scene, burst, own) for burst in click.bursts)
    if inside and scene.pointer_kind(click.before) != "hand":
        # Suggestions may open. A text that comes at once was then chosen among them.
        return elsewhere < NEW_TEXT or not (
            value.typed.is_sudden(value.text) or _opens_field(scene, click, value)
        )
    return elsewhere < SPECKS and any(box.overlaps(field) for burst in click.bursts for box, _ in burst.sharp)


def _opens_field(scene: Scene, click: Event, value: Value) -> bool:
    now, then = value.field, field_around(scene, click.before, value.typed.rows[0])
    return max(abs(now.x - then.x), abs(now.y - then.y)) > 10 * scene.scale


def _edits_in_place(scene: Scene, click: Event, value: Value) -> bool:
    """Whether plain text turned into a field. What doesn't look like a control takes a double click."""
    row = value.typed.rows[0]
    if scene.pointer_kind(click.before) == "hand" or click.content < SPECKS:
        return False
    if not _opens_field(scene, click, value):
        return _flashes_word(scene, click, row)
    start = row._replace(w=3 * row.h)
    before, after = scene.clean(click.before, start.grown(row.h)), scene.clean(click.bursts[0].last, start)
    return bool(
        ink(after).any(axis=0).mean() > 0.3
        and np.abs(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED)).max() > 0.7
    )


def _flashes_word(scene: Scene, click: Event, row: Box) -> bool:
    """Whether the word under the pointer was selected for a moment, before the field took its place."""
    assert click.point
    burst = click.bursts[0]
    return any(
        box.distance(click.point) < 3 * scene.scale
        and 0.8 * row.h < box.h < 1.5 * row.h
        and pixels > 0.6 * box.area
        and scene.difference(burst.first - 1, scene.store.frame_at(burst.at + 0.3), box).mean() < 0.5
        for box, pixels in burst.opening
    )
