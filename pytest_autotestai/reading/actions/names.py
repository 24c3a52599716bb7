"""Reads what a target is called."""

from __future__ import annotations

import numpy as np

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.model import Line, Word
from pytest_autotestai.reading.ocr.text import find_lines, line_of, read_line
from pytest_autotestai.reading.pixels import Picture, background, blobs, bounds, extent, ink
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.values import Value

REACH = 330  # CSS pixels to each side in which a target's text is looked for
SIGNS = {"<", ">", "=", "!=", "<=", ">=", "≠", "≤", "≥", "+", "-", "%", "*"}  # entries of a list of operators
APART = 0.9  # text heights; words with a wider gap belong to different controls


def text_at(scene: Scene, frame: int, point: Point, within: Box | None = None) -> Line | None:
    """The text under the point, or else the nearest on its row."""
    window = Box.at(point).grown(REACH * scene.scale, 30 * scene.scale)
    window = window.clipped(within or scene.page).clipped(scene.page)
    if not window.area:
        return None
    picture = scene.clean(_unhovered(scene, frame, window), window)
    row = [
        box
        for box in find_lines(scene.engine, picture, scene.scale, window)
        if abs(box.centre.y - point.y) < box.h / 2 + 5 * scene.scale
    ]
    local = Point(point.x - window.x, point.y - window.y)
    if scene.pointer_kind(frame) == "hand":
        row = [box for box in row if not _is_walled_off(picture, local, box.moved(-window.x, -window.y))]
    own = _own_area(picture, local, scene.scale)
    if own and (marks := bounds(ink(picture[own.slices]))).area:
        # A list's entry or a button: text beyond its edge belongs to something else.
        own = own.moved(window.x, window.y)
        row = [box for box in row if box.clipped(own).area > 0.4 * box.area]
        row = row or [marks.moved(own.x, own.y).grown(5 * scene.scale).clipped(own)]
    for box in sorted(row, key=lambda box: box.distance(point) + abs(box.centre.y - point.y))[:3]:
        if (line := read_line(scene.engine, picture, box, window)) and (phrase := _phrase_at(line, point)):
            return phrase
    return None


def _is_walled_off(picture: Picture, point: Point, text: Box) -> bool:
    """Whether an upright edge parts the two, as it does an icon in a side bar from the page's heading."""
    start, end = (round(point.x), text.x) if point.x < text.x else (text.right, round(point.x))
    between = picture[:, max(0, start) : max(0, end)].astype(np.int16)
    return between.shape[1] > 2 and bool(
        (np.abs(between[:, 2:] - between[:, :-2]) > 6).mean(axis=0).max() > 0.9
    )


def _own_area(picture: Picture, point: Point, scale: float) -> Box | None:
    """The inside of the tinted bar that the point lies in, if it does."""
    spot = Box.at(point).grown(20 * scale, 5 * scale).clipped(extent(picture))
    if not spot.area:
        return None
    ground = background(picture[spot.slices])
    same = (np.abs(picture.astype(np.int16) - ground) <= 8).astype(np.uint8)
    area = next(
        (box for box, pixels in blobs(same) if box.distance(point) == 0 and pixels > 0.5 * box.area), None
    )
    if (
        area
        and 14 * scale < area.h < 50 * scale
        and area.w > 2 * area.h
        and abs(ground - background(picture)) > 30
    ):
        return area.grown(-2 * scale)
    return None


def _unhovered(scene: Scene, frame: int, window: Box) -> int:
    """The last frame before the pointer came, if the same things were there then."""
    pointer = scene.track[frame]
    if not pointer:
        return frame
    spot = pointer.covered.grown(30 * scene.scale, 6 * scene.scale).clipped(window)
    near = spot.grown(120 * scene.scale, 0).clipped(window)
    for earlier in range(frame - 1, max(scene.start, frame - 90), -1):
        if (then := scene.track[earlier]) and not then.covered.overlaps(spot):
            before, now = (
                np.abs(np.diff(scene.clean(each, near).astype(np.float32))) for each in (earlier, frame)
            )
            alike = float((before * now).sum()) > 0.85 * np.linalg.norm(before) * np.linalg.norm(now) > 0
            return earlier if alike else frame
    return frame


def _phrase_at(line: Line, point: Point) -> Line | None:
    if line.text in SIGNS:
        return line
    phrases: list[list[Word]] = [[]]
    for word in line.words:
        if not any(letter.isalnum() for letter in word.text) and word.text not in "&-–/":
            phrases.append([])
        elif phrases[-1] and word.box.x - phrases[-1][-1].box.right > APART * line.box.h:
            phrases.append([word])
        else:
            phrases[-1].append(word)
    lines = [line_of(words, line.confidence) for words in phrases if words]
    # Icons are often read as one odd letter.
    lines = [
        each
        for each in lines
        if sum(map(str.isalnum, each.text)) > 1
        or (each.text.isdigit() and each.box.distance(point) < each.box.h)
    ]
    return min(lines, key=lambda each: each.box.distance(point), default=None)


def label_of(scene: Scene, frame: int, value: Value) -> str:
    """The text beside or above a field, or else its placeholder."""
    row, scale = value.typed.rows[0], scene.scale
    field = (
        value.field
        if value.field.x > row.x - 60 * scale and value.field.y > row.y - 40 * scale
        else row.grown(6 * scale)
    )
    window = Box.between(
        field.x - 260 * scale, field.y - 44 * scale, field.x + 360 * scale, row.bottom + 8 * scale
    )
    window = window.clipped(scene.page)
    picture = scene.clean(frame, window)

    def remoteness(box: Box) -> float | None:
        if abs(box.centre.y - row.centre.y) < 0.8 * row.h:
            if box.right <= field.x + 4 * scale:
                return 0.12 * (field.x - box.right) / scale
            return 14 if box.x < row.x + 2 * row.h else None
        if box.bottom <= row.y + 2 * scale and abs(box.x - field.x) < 30 * scale:
            return abs(field.y - box.bottom) / scale
        return None

    ranked = [
        (far, box)
        for box in find_lines(scene.engine, picture, scale, window)
        if (far := remoteness(box)) is not None
    ]
    for _, box in sorted(ranked)[:3]:
        line = read_line(scene.engine, picture, box, window)
        if line and sum(letter.isalpha() for letter in line.text) > 1 and line.text != value.text:
            return line.text
    return ""
