"""Tells which typed texts are passwords though the video shows their letters, and where it shows them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.concealing import concealed
from pytest_autotestai.reading.model import Action, Reading, Revealed
from pytest_autotestai.reading.pixels import Picture, ink, likeness, runs
from pytest_autotestai.reading.scene import Change, Scene
from pytest_autotestai.reading.typed.fields import field_around
from pytest_autotestai.reading.typed.values import is_masked, text_of_row
from pytest_autotestai.secrecy.labels import asks_for_a_password, shows_a_password

SETTLING_S = 0.15  # that compression takes to sharpen a change
WIDER_THAN_A_KEY = 1.2  # row heights
SAME_PICTURE = 0.8
MOST_ELSEWHERE = 1500  # pixels at scale 1; a button that turns from "Show" to "Hide" changes fewer
ROWS_TO_THE_SWITCH = 3


def without_passwords(scene: Scene, reading: Reading) -> Reading:
    actions, found, texts, previous = reading.actions, [], [], ""
    switched = {_field_beside(each, actions) for each in actions if _is_a_switch(each)}
    for action in actions:
        if (typed := action.typed) and len(typed.rows) == 1:
            shown = max(_swaps(scene, action), key=lambda each: len(each[1]), default=None)
            if not typed.masked and (shown or action in switched or asks_for_a_password(action.name)):
                shown = typed.place, action.value
            if shown:
                place, text = shown
                goes_on = bool(previous) and (text.startswith(previous[:-1] or previous) or text in previous)
                action = replace(action, typed=replace(typed, revealed=place, repeats=goes_on))
                texts.append(text)
            previous = shown[1] if shown else ""
        found.append(action)
    return concealed(replace(reading, actions=tuple(found)), {}, texts)


def _is_a_switch(action: Action) -> bool:
    return action.likely and not action.typed and shows_a_password(action.name)


def _field_beside(switch: Action, actions: Sequence[Action]) -> Action | None:
    """The typing that is nearest to it, of those just before and after it."""
    likely = [each for each in actions if each.likely]
    at, point = likely.index(switch), switch.point
    near = [
        (abs(row.centre.y - point.y) / row.h, each)
        for each in likely[max(0, at - 2) : at + 4]
        if point and each.typed and (row := each.typed.rows[0]).h
    ]
    rows, nearest = min(near, key=lambda each: each[0], default=(0, None))
    return nearest if rows <= ROWS_TO_THE_SWITCH else None


def _swaps(scene: Scene, fill: Action) -> Iterator[tuple[Revealed, str]]:
    """Each time that its text turns from dots into letters or back, while it stands in its field."""
    assert fill.typed is not None
    row, typed_in = fill.typed.rows[0], fill.typed.keyframe.frame
    start = row._replace(w=min(row.w, 2 * row.h))
    wide = [change for change in scene.changes if _width_of(change, start) > WIDER_THAN_A_KEY * row.h]
    if not wide:
        return
    field = field_around(scene, typed_in, row)
    band = Box.between(row.x, row.y, max(row.right, field.right), row.bottom).clipped(scene.page)
    earlier = [change for change in reversed(wide) if change.frame <= typed_in]
    for changes in (earlier, [change for change in wide if change.frame > typed_in]):
        for change in changes:
            frames = change.frame - 1, scene.store.frame_at(change.at + SETTLING_S)
            if likeness(*(scene.clean(frame, start) for frame in frames)) > SAME_PICTURE:
                continue  # it was only selected, or has another colour
            if not (swap := _swap(scene, frames, band, fill.name)):
                break
            yield swap


def _width_of(change: Change, start: Box) -> int:
    """Of what changes in the row, if that reaches its start. Dots and words are blobs of their own."""
    middle = start.grown(0, -0.3 * start.h)
    if not any(box.overlaps(middle) for box, _ in change.sharp):
        return 0
    onward = middle._replace(w=4 * start.h)
    return Box.around(box for box, _ in change.sharp if box.overlaps(onward)).w


def _swap(scene: Scene, frames: tuple[int, int], band: Box, label: str) -> tuple[Revealed, str] | None:
    boxes = {frame: _text_in(scene.clean(frame, band), band) for frame in frames}
    pictures = {frame: scene.clean(frame, box) for frame, box in boxes.items() if box.area}
    dotted = [frame for frame, picture in pictures.items() if is_masked(picture)]
    if len(pictures) != 2 or len(dotted) != 1:
        return None
    around = band.grown(2 * band.h, band.h)
    elsewhere = sum(pixels for box, pixels in scene.change(*frames).sharp if not box.overlaps(around))
    if elsewhere > MOST_ELSEWHERE * scene.scale**2:
        return None
    lettered = next(frame for frame in frames if frame not in dotted)
    text = text_of_row(scene.engine, pictures[lettered])
    dots = len(runs(ink(pictures[dotted[0]], 0.5).any(axis=0)))
    is_placeholder = text == label or asks_for_a_password(text)
    if is_placeholder or abs(len(text) - dots) > max(2, dots / 4):
        return None
    return Revealed(scene.keyframe(lettered), boxes[lettered]), text


def _text_in(picture: Picture, band: Box) -> Box:
    """From the band's start to the first wide gap, beyond which an icon may stand."""
    end = 0
    for left, right in runs(np.any(ink(picture), axis=0)):
        if left - end > 0.7 * band.h:
            break
        end = right
    return band._replace(w=min(band.w, end + 1) if end else 0)
