"""Decides which rows of changes are typing, and which of those belong to one field."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import background, likeness
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.carets import Carets, caret_width
from pytest_autotestai.reading.typed.fields import field_around
from pytest_autotestai.reading.typed.rows import (
    WIDEST_STROKE,
    add_opening_stroke,
    growing_rows,
    segmented_rows,
)
from pytest_autotestai.reading.typed.strokes import (
    LONGEST_PAUSE_S,
    QUICKEST_KEYS_S,
    Row,
    Stroke,
    Typing,
    same_row,
    text_stands,
)

OTHER_GROUND = 15  # grey levels
SAME_LETTERS = 0.7


def find_typing(scene: Scene) -> list[Typing]:
    carets = Carets(scene)
    rows = [row for row in growing_rows(scene) if _is_typed(scene, row, carets)]
    for row in rows:
        add_opening_stroke(scene, row)
    rows += carets.jumps(rows)
    rows += segmented_rows(scene, rows)
    fields: list[list[Row]] = []
    for row in sorted(_without_mirrors(rows, carets), key=lambda row: row.first.frame):
        if fields and _resumes(scene, earlier := fields[-1][-1], row):
            earlier.strokes += row.strokes
            earlier.scrolled |= row.scrolled
        elif fields and _is_next_line(scene, fields[-1], row):
            fields[-1].append(row)
        else:
            fields.append([row])
    return [Typing(tuple(rows)) for rows in fields]


def _is_typed(scene: Scene, row: Row, carets: Carets) -> bool:
    """Four letters speak for themselves. Fewer need a caret, or the pointer's shape, to vouch for them."""
    box = row.box
    added = scene.difference(row.first.frame - 1, row.last.frame, box).any(axis=0).sum()
    gaps = [later.at - earlier.at for earlier, later in pairwise(row.strokes)]
    if added < max(0.4 * box.w, caret_width(scene.scale)) or (
        len(gaps) >= 2 and np.mean(gaps) < QUICKEST_KEYS_S
    ):
        return False
    steps = [later.box.right - earlier.box.right for earlier, later in pairwise(row.strokes)]
    advancing = sum(0.1 * box.h < step < WIDEST_STROKE * box.h for step in steps)
    if advancing >= 3 and (row.scrolled or advancing >= len(steps) / 2):
        return True
    is_selection = advancing < 2 and _is_selection(scene, row.last)
    if is_selection or _ends_a_new_line(scene, row.first) or _stood_there(scene, row):
        return False
    if carets.blinked_before(row):
        return advancing >= len(steps) / 2 or carets.blinked_after(row)
    if carets.blinked_after(row):  # unless the field itself has only just come
        return not any(
            0 < row.first.at - change.at < 0.15 and len(change.sharp) > 2 for change in scene.changes
        )
    is_in_a_field = scene.pointer_kind(row.first.frame) == "beam" and advancing >= max(2, len(steps) / 2)
    return is_in_a_field or (advancing == len(steps) == 2 and max(gaps) < 0.6)


def _is_selection(scene: Scene, stroke: Stroke) -> bool:
    """Whether a selection came or went: it changes the ground, which a letter typed over it leaves plain."""
    before, after = (scene.clean(frame, stroke.box.grown(-2)) for frame in (stroke.frame - 1, stroke.frame))
    if not after.size or abs(background(before) - background(after)) <= OTHER_GROUND:
        return False
    around = background(scene.store.crop(stroke.frame, stroke.box.grown(stroke.box.h, 0)))
    return abs(around - background(after)) > OTHER_GROUND or stroke.box.w > 1.5 * stroke.box.h


def _stood_there(scene: Scene, row: Row) -> bool:
    """Compression redraws a hovered label piece by piece, but its letters are the old ones."""
    before, after = (scene.clean(frame, row.box) for frame in (row.first.frame - 1, row.last.frame))
    return likeness(before, after) > SAME_LETTERS


def _ends_a_new_line(scene: Scene, stroke: Stroke) -> bool:
    """Whether all the text before it changed too, as when a placeholder returns. A key leaves that alone."""
    lead = stroke.box._replace(x=stroke.box.x - 4 * stroke.box.h, w=4 * stroke.box.h).clipped(scene.page)
    return lead.w > stroke.box.h and not text_stands(scene, lead, stroke.frame - 1, stroke.frame)


def _without_mirrors(rows: list[Row], carets: Carets) -> list[Row]:
    """Of rows that grow at the same time, one is typed; the others are previews, slugs or counters."""

    def merit(row: Row) -> tuple[bool, int, int]:
        has_caret = carets.blinked_before(row) or carets.blinked_after(row)
        return has_caret and len(row.strokes) > 2, len(row.strokes), -row.box.y

    kept: list[Row] = []
    for row in sorted(rows, key=merit, reverse=True):
        shared = (min(row.last.at, other.last.at) - max(row.first.at, other.first.at) for other in kept)
        if all(seconds < (row.last.at - row.first.at) / 2 for seconds in shared):
            kept.append(row)
    return kept


def _resumes(scene: Scene, earlier: Row, later: Row) -> bool:
    """Whether typing went on in the same text after a pause or a correction."""
    written, start = earlier.box, later.first
    if not same_row(written, later.box) or not written.grown(3 * written.h, 0).overlaps(start.box):
        return False
    if _may_have_been_sent(scene, earlier, later):
        return False
    kept = Box.between(written.x, written.y, min(written.right, start.box.x) - 2, written.bottom)
    return kept.w > 0.3 * written.h and text_stands(scene, kept, earlier.last.frame, start.frame - 1)


def _may_have_been_sent(scene: Scene, earlier: Row, later: Row) -> bool:
    """In a long pause, as much has changed elsewhere as the text itself takes up."""
    written = earlier.box
    return later.first.at - earlier.last.at > LONGEST_PAUSE_S and any(
        sum(pixels for box, pixels in change.sharp if not same_row(box, written)) > written.area
        for change in scene.changes
        if earlier.last.frame < change.frame < later.first.frame
    )


def _is_next_line(scene: Scene, rows: list[Row], row: Row) -> bool:
    above, below = rows[-1].box, row.box
    if not 0.8 * above.h <= below.y - above.y <= 5 * above.h or abs(below.x - rows[0].box.x) > 3 * above.h:
        return False
    in_time = row.first.at - rows[-1].last.at <= 2 * LONGEST_PAUSE_S
    return in_time and field_around(scene, row.last.frame, above).grown(2).covers(below)
