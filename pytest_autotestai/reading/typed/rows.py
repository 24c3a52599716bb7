"""Observes small changes that advance along a row, as typed letters do."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.scene import Change, Scene
from pytest_autotestai.reading.typed.carets import is_caret
from pytest_autotestai.reading.typed.strokes import (
    CROWD,
    LONGEST_PAUSE_S,
    LOWEST,
    QUICKEST_KEYS_S,
    TALLEST,
    Row,
    Stroke,
    same_row,
    text_stands,
)

WIDEST_STROKE = 2.4  # row heights; a frame may bring two or three letters
HESITATION_S = 0.3  # after this long without a key, a change must look more like one
SOLID = 0.6  # share of its box that a highlight changes


def growing_rows(scene: Scene) -> list[Row]:
    """Every chain of changes that may be typing. Most are a single change that led nowhere."""
    rows: list[Row] = []
    growing: list[Row] = []
    for change in scene.changes:
        free = [
            box for box, _ in change.sharp if box.h >= LOWEST * scene.scale and not is_caret(box, scene.scale)
        ]
        for row in sorted(growing, key=lambda row: -len(row.strokes)):
            own = _at_row(row, free)
            if change.at - row.last.at >= LONGEST_PAUSE_S or not _goes_on(scene, row, change, own, free):
                growing.remove(row)
            elif own:
                _append(row, Stroke(change.frame, change.at, Box.around(own)))
                free = [box for box in free if box not in own]
        for box in free if len(change.sharp) <= CROWD else ():
            if (
                box.h <= TALLEST * scene.scale
                and box.w <= WIDEST_STROKE * box.h
                and not scene.status_corner.covers(box)
            ):
                rows.append(Row([Stroke(change.frame, change.at, box)]))
                growing.append(rows[-1])
    return rows


def _at_row(row: Row, boxes: list[Box]) -> list[Box]:
    written = row.box
    tallest = (1.7 if len(row.strokes) < 3 else 1.35) * max(stroke.box.h for stroke in row.strokes[-6:])
    reach = Box.around([written, row.last.box.grown(1.5 * written.h, 0)])
    return [box for box in boxes if box.overlaps(reach) and same_row(box, written) and box.h <= tallest]


def _goes_on(scene: Scene, row: Row, change: Change, own: list[Box], others: list[Box]) -> bool:
    """Whether the row's text is still there after the change. Notes if it has scrolled."""
    written, front = row.box, row.last.box
    if not own:
        touched = any(box.overlaps(written.grown(-1, -0.25 * written.h)) for box in others)
        return not touched or text_stands(scene, written, change.frame - 1, change.frame)
    box = Box.around(own)
    from_start = box.x < written.x + 0.2 * written.h < front.x < box.right and change.at - row.last.at > 0.2
    if from_start or box.w > WIDEST_STROKE * written.h or box.right < front.x - 1.5 * written.h:
        # A scroll bar or side bar that comes or goes moves the whole page sideways.
        is_crowded = (
            len(change.sharp) > CROWD or sum(each.area for each in others if each not in own) > box.area
        )
        is_with_the_page = is_crowded and change.at - row.last.at > 2 * HESITATION_S
        shift = 0 if is_with_the_page else _shift(scene, change.frame, box)
        # A field that loses the focus goes back to its beginning.
        shifted = shift < 0 or (
            shift > 0 and (box.x > written.x + written.h or change.at - row.last.at < 3 * HESITATION_S)
        )
        row.scrolled |= shifted
        return shifted
    return _is_key(scene, row, change, box)


def _is_key(scene: Scene, row: Row, change: Change, box: Box) -> bool:
    """Whether the change is a letter at the caret, and not something new in the text's place."""
    written, pause, slack = row.box, change.at - row.last.at, 0.1 * row.box.h + 1
    if len(change.sharp) > CROWD and not row.last.box.grown(3, 0).overlaps(box):
        return False
    strays = box.y < written.y - slack or box.bottom > written.bottom + slack
    if pause > HESITATION_S and strays and len(row.strokes) > 3:
        return False
    if pause > 2 * HESITATION_S and abs(box.h - written.h) > slack and len(change.sharp) > 1:
        return False
    if pause > HESITATION_S and _is_in_a_column(box._replace(y=written.y, h=written.h), change):
        return False
    kept = Box.between(written.x, written.y, box.x - 2, written.bottom)
    return kept.w < 3 or text_stands(scene, kept, change.frame - 1, change.frame)


def _is_in_a_column(box: Box, change: Change) -> bool:
    """As an entry of a list that opens across the row. Suggestions come on one side of it only."""
    near = [each.box.centre.y for each in change.sharp if each.box.overlaps(box.grown(0, 1.5 * box.h))]
    return any(y < box.y for y in near) and any(y > box.bottom for y in near)


def _shift(scene: Scene, frame: int, box: Box) -> int:
    """How far the text moved right, if by a letter or two, as in a full field or behind a caret."""
    reach = round(1.5 * box.h)
    core = box.grown(-reach, 0)
    if core.w < box.h / 2:
        return 0
    after, before = scene.clean(frame, core), scene.clean(frame - 1, box)
    if min(after.std(), before.std()) < 6:
        return 0
    _, likeness, _, (x, _) = cv2.minMaxLoc(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED))
    return reach - x if likeness > 0.8 else 0


def _append(row: Row, stroke: Stroke) -> None:
    front, box = row.last.box, stroke.box
    if len(row.strokes) == 1 and front.x < box.x and box.right < front.right:  # that took a placeholder away
        row.strokes[0] = replace(row.first, box=Box.between(front.x, box.y, box.x + 3, box.bottom))
    elif len(row.strokes) == 1 and front.right < box.x - 0.35 * box.h:  # that was no letter of this text
        row.strokes.clear()
    row.strokes.append(stroke)


def add_opening_stroke(scene: Scene, row: Row) -> None:
    """The first key takes away a placeholder or a selection, which makes its change too wide to stand out."""
    first, written = row.first, row.box
    lead = Box.between(first.box.x - 1.1 * written.h, written.y, first.box.x + 2, written.bottom)
    for change in reversed([change for change in scene.changes if 0 < first.at - change.at < 1]):
        if own := [box for box, _ in change.sharp if box.overlaps(lead) and not is_caret(box, scene.scale)]:
            box = Box.around(own)
            # A selection stands a little taller than its text. So does a focus ring, but that is hollow.
            tallest = 1.5 * written.h if _is_highlight(scene, change.frame, box) else 1.1 * written.h + 1
            if 0.7 * written.h < box.h <= tallest and lead.x <= box.x < first.box.x - 2:
                letter = Box.between(box.x, written.y, first.box.x + 3, written.bottom)
                row.strokes.insert(0, Stroke(change.frame, change.at, letter))
            return


def segmented_rows(scene: Scene, known: list[Row]) -> list[Row]:
    """Date and time fields have no caret: a highlight moves from one part to the next."""
    found = []
    for chain in _small_changes_in_a_row(scene, {stroke.frame for row in known for stroke in row.strokes}):
        usual = np.median([stroke.box.h for stroke in chain])
        strokes = [stroke for stroke in chain if stroke.box.h < 1.5 * usual]  # without the focus ring
        if len(strokes) < 4:
            continue
        span = Box.around(stroke.box for stroke in strokes)
        highlights = [stroke.box for stroke in strokes if _is_highlight(scene, stroke.frame, stroke.box)]
        moves_on = any(
            abs(box.y - highlights[0].y) <= 3 * scene.scale
            and box.x > highlights[0].x + span.h / 2
            and abs(box.bottom - highlights[0].bottom) <= 4 * scene.scale
            for box in highlights
        )
        if moves_on and not text_stands(scene, span, strokes[0].frame - 1, strokes[-1].frame):
            found.append(Row([replace(each, box=each.box._replace(y=span.y, h=span.h)) for each in strokes]))
    return found


def _small_changes_in_a_row(scene: Scene, taken: set[int]) -> list[list[Stroke]]:
    chains: list[list[Stroke]] = []
    for change in scene.changes:
        if change.frame in taken or not 0 < len(change.sharp) <= 3:
            continue
        box = Box.around(blob.box for blob in change.sharp)
        if LOWEST <= box.h / scene.scale <= TALLEST and 0.4 < box.w / box.h < 9:
            last = chains[-1][-1] if chains else None
            in_time = last and QUICKEST_KEYS_S < change.at - last.at < 1.2
            if not (last and in_time and same_row(last.box, box) and box.grown(box.h, 0).overlaps(last.box)):
                chains.append([])
            chains[-1].append(Stroke(change.frame, change.at, box))
    return chains


def _is_highlight(scene: Scene, frame: int, box: Box) -> bool:
    return bool(scene.difference(frame - 1, frame, box).mean() > SOLID)
