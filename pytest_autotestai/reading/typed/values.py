"""Reads what was typed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Typed
from pytest_autotestai.reading.ocr.engine import Engine, Letter
from pytest_autotestai.reading.pixels import Picture, background, bounds, ink, runs
from pytest_autotestai.reading.scene import Change, Scene
from pytest_autotestai.reading.typed.carets import caret_columns, caret_width, is_caret
from pytest_autotestai.reading.typed.fields import field_around
from pytest_autotestai.reading.typed.strokes import Row, Typing

LINGER_S = 6.0  # how long after the last key a clearer view of the text is looked for
SURE = 0.9  # confidence in the weakest letter at which one more reading is enough
VIEWS = ((0.22, 1.0), (0.1, 1.35), (0.35, 1.7), (0.15, 0.85))  # margin in row heights, and stretch
SMALL_LETTERS = 0.54  # of the caret's height; capitals take more
MOST_RIVALS = 12


@dataclass(frozen=True)
class Value:
    text: str
    typed: Typed
    field: Box  # the inside of the field, as far as it can be told


def read_value(scene: Scene, typing: Typing) -> Value:
    frame = _clearest_frame(scene, typing)
    inside = field_around(scene, frame, typing.rows[-1].box)
    field = Box.around([inside, typing.box])
    boxes = [_whole_row(scene, frame, row, field, inside) for row in typing.rows]
    pictures = [scene.clean(frame, box) for box in boxes]
    pictures[-1] = _without_caret(pictures[-1], typing.last.box.right - boxes[-1].x, scene.scale)
    boxes[-1] = boxes[-1]._replace(w=pictures[-1].shape[1])
    keystrokes = len(typing.strokes)
    if len(pictures) == 1 and is_masked(pictures[0]):
        return Value("", Typed(scene.keyframe(frame), tuple(boxes), keystrokes, masked=True), field)
    # Beside a thin pointer, the untouched picture is often the more readable one.
    readings = [
        _read_row(
            scene.engine, picture, scene.store.crop(frame, box) if _is_covered(scene, frame, box) else None
        )
        for picture, box in zip(pictures, boxes, strict=True)
    ]
    cut_off = False
    for index, row in enumerate(typing.rows):
        if row.scrolled and (longer := _with_hidden_start(scene, row, boxes[index], readings[index][0][0])):
            readings[index], cut_off = [(longer, 0.6)], True
    joints = [*(_joint(above, below, field) for above, below in pairwise(boxes)), ""]
    best = [rivals[0][0] + joint for rivals, joint in zip(readings, joints, strict=True)]
    rivals = [
        "".join([*best[:index], rival + joints[index], *best[index + 1 :]])
        for index, row_readings in enumerate(readings)
        for rival, _ in row_readings[1:]
    ]
    typed = Typed(
        scene.keyframe(frame),
        tuple(boxes),
        keystrokes,
        tuple(rivals[:MOST_RIVALS]),
        confidence=min(rivals[0][1] for rivals in readings),
        covered=any(_is_covered(scene, frame, box) for box in boxes),
        cut_off=cut_off,
    )
    return Value("".join(best), typed, field)


def _is_covered(scene: Scene, frame: int, row: Box) -> bool:
    pointer = scene.track[frame]
    return bool(pointer and pointer.box.overlaps(row.grown(-1, -0.15 * row.h)))


def _clearest_frame(scene: Scene, typing: Typing) -> int:
    """A frame that shows the finished text without pointer or caret, if there is one."""
    box, last = typing.box, typing.last
    # With what follows it, since a placeholder may begin with the same word.
    inner = box._replace(w=box.w + 2 * last.box.h).grown(0, -0.2 * typing.rows[0].box.h)
    # The pointer may stand on the text and leave later, and we may lose it on its way.
    known = next((pointer for pointer in reversed(scene.track[: last.frame + 1]) if pointer), None)
    way = known.box.grown(2 * known.box.h) if known else Box(0, 0, 0, 0)
    end = scene.store.frame_at(last.at + LINGER_S)
    for change in scene.changes:
        if last.frame < change.frame <= end and _disturbs(scene, change, inner, way):
            end = change.frame - 1
    frames = [frame for frame in range(last.frame, end + 1) if not scene.hides(frame, box)]
    followed = [frame for frame in frames if scene.track[frame]]
    if scene.track[last.frame] or (followed and way.overlaps(box)):
        frames = followed
    frames = frames or [frame for frame in range(last.frame, end + 1) if scene.track[frame]] or [last.frame]
    row, ground = last.box.grown(2, 0), np.float32(background(scene.store.crop(last.frame, box)))
    columns = np.array([np.abs(scene.store.crop(frame, row) - ground).mean(axis=0) for frame in frames])
    inks = (columns - columns.min(axis=0)).max(axis=1)  # of the caret, which may stand in mid-text
    limit = min(inks) + 0.3 * (max(inks) - min(inks)) + 4
    # Compression sharpens a still picture over time, so later is better.
    return max(frame for frame, its in zip(frames, inks, strict=True) if its <= limit)


def _disturbs(scene: Scene, change: Change, text: Box, pointers_way: Box) -> bool:
    there = [box for box, _ in change.sharp if box.overlaps(text) and not is_caret(box, scene.scale)]
    if not there:
        return False
    columns = scene.difference(change.frame - 1, change.frame, text).any(axis=0).sum()
    is_followed = scene.track[change.frame - 1] and scene.track[change.frame]
    is_pointer = not is_followed and all(map(pointers_way.covers, there)) and columns < pointers_way.w / 3
    return bool(columns > caret_width(scene.scale)) and not is_pointer


def _whole_row(scene: Scene, frame: int, row: Row, field: Box, inside: Box) -> Box:
    """The typed part, with the text that was there before or came with the first key."""
    typed = row.box
    band = Box(field.x, typed.y, field.w, typed.h)
    picture = scene.clean(frame, band)
    own = picture[:, typed.x - band.x : typed.right - band.x]
    contrast = np.abs(picture.astype(np.int16) - background(own))
    ruled = contrast.min(axis=0) > 7  # a border or gutter, beyond which the text doesn't go
    marked: Any = (contrast > max(20, 0.3 * contrast[:, typed.x - band.x : typed.right - band.x].max())).any(
        axis=0
    )
    left, right = typed.x - band.x, typed.right - band.x
    marked[: max(np.flatnonzero(ruled[: max(0, left)]), default=0)] = False
    for start, end in reversed(runs(marked)):
        if start < left and band.x + start >= inside.x and start > 0 and left - end < 0.42 * typed.h:
            left = start
    for start, end in runs(marked):
        if end > right and end < band.w and start - right < 0.42 * typed.h:
            right = end
    whole = Box.between(band.x + max(0, left - 1), typed.y, band.x + right + 1, typed.bottom)
    # A stroke's box is a little larger than its letter, and may take in the field's border.
    return whole.clipped(inside) if whole.clipped(inside).area > 0.7 * whole.area else whole


def _without_caret(picture: Picture, near: int, scale: float) -> Picture:
    """Painted out, or cut off if nothing follows it."""
    caret = caret_columns(picture, near, scale)
    if not caret or not caret.start:
        return picture
    erased = picture.copy()
    erased[:, caret] = background(picture)
    return erased if ink(erased)[:, caret.start :].any() else picture[:, : caret.start]


def is_masked(picture: Picture) -> bool:
    """Whether the row holds only dots."""
    marks = ink(picture, 0.5)
    rows = np.flatnonzero(marks.sum(axis=1) > 0.25 * marks.sum(axis=1).max())
    if not len(rows):
        return False
    height, columns = rows[-1] - rows[0] + 1, marks[:, marks.any(axis=0)]
    plain = (
        np.abs(np.diff(np.pad(columns, [(1, 1), (0, 0)]).astype(np.int8), axis=0)).sum(axis=0) == 2
    ).mean()
    central = 0.25 < (rows[0] + rows[-1] + 1) / 2 / len(picture) < 0.7
    return bool(height <= 0.5 * len(picture) and plain > 0.88 and central and bounds(marks).w > 2 * height)


def text_of_row(engine: Engine, picture: Picture) -> str:
    return _read_row(engine, picture)[0][0]


def _read_row(engine: Engine, picture: Picture, other: Picture | None = None) -> list[tuple[str, float]]:
    """Readings with their confidence, likeliest first."""
    votes: Counter[str] = Counter()
    surest: dict[str, list[Letter]] = {}
    views = [(each, *view) for view in VIEWS for each in (picture, other) if each is not None]
    for number, (shown, margin, stretch) in enumerate(views):
        letters = engine.read_line(_framed(shown, margin), stretch)
        letters = _in_seen_case(letters, picture)
        text = "".join(letter.text for letter in letters).strip()
        votes[text] += round(100 * _confidence(letters))
        surest[text] = max(surest.get(text, letters), letters, key=_confidence)
        if number == 1 and len(votes) == 1 and _confidence(letters) > SURE:
            break
    best = votes.most_common(1)[0][0]
    letters = surest[best]
    swaps = [
        "".join(rival if each is letter else each.text for each in letters).strip()
        for letter in sorted(letters, key=lambda letter: letter.confidence)
        for rival in letter.rivals
    ]
    agreement = votes[best] / max(1, votes.total())
    others = dict.fromkeys([*(text for text, _ in votes.most_common()), *swaps])
    return [
        (best, agreement * _confidence(letters)),
        *((text, 0) for text in others if text and text != best),
    ]


def _in_seen_case(letters: list[Letter], picture: Picture) -> list[Letter]:
    """Letters such as c and o look alike in both cases. Alone, only the caret gives their size."""
    if not all(letter.text.lower() in "cosuvwxz " for letter in letters):
        return letters
    is_small = bounds(ink(picture, 0.5)).h < SMALL_LETTERS * len(picture)
    return [replace(letter, text=letter.text.lower()) for letter in letters] if is_small else letters


def _confidence(letters: list[Letter]) -> float:
    return min((letter.confidence for letter in letters), default=0.01)


def _framed(picture: Picture, margin: float) -> Picture:
    pad = round(margin * len(picture))
    return cv2.copyMakeBorder(
        picture, pad, pad, pad + 2, pad + 2, cv2.BORDER_CONSTANT, value=background(picture)
    )


def _with_hidden_start(scene: Scene, row: Row, box: Box, visible: str) -> str | None:
    """The whole text of a row that has scrolled, joined from the views of it. None if nothing was hidden."""
    wide = [stroke for stroke in row.strokes if stroke.box.w > 3 * box.h]
    if (
        not wide
        or abs(wide[-1].box.right - wide[0].box.right) > box.h
        or abs(wide[-1].box.x - wide[0].box.x) > box.h
    ):
        return None
    strip = scene.clean(wide[0].frame - 1, box)
    edge = round(0.5 * box.h)  # the caret, and the letter that the border cuts
    for stroke in [stroke for stroke in row.strokes if stroke.frame >= wide[0].frame]:
        view = scene.clean(stroke.frame, box)
        tail = strip[:, -(box.w + 2 * box.h) :]
        probe = view[:, edge : box.w // 2]
        x = cv2.minMaxLoc(cv2.matchTemplate(tail, probe, cv2.TM_CCOEFF_NORMED))[3][0]
        strip = np.hstack([strip[:, : strip.shape[1] - tail.shape[1] + x], view[:, edge:]])
    near = strip.shape[1] - (box.right - row.strokes[-1].box.right)
    whole = _read_row(scene.engine, _without_caret(strip, near, scene.scale))[0][0]
    return whole if len(whole) >= len(visible) else None


def _joint(above: Box, below: Box, field: Box) -> str:
    if field.right - above.right < min(below.w, 4 * above.h):  # the next word would not have fitted
        return " "
    return "\n" * max(1, round((below.y - above.y) / (1.1 * above.h)))
