"""Observes typing: a caret, and small changes that advance along a row."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.fields import field_around
from pytest_autotestai.reading.pixels import background
from pytest_autotestai.reading.scene import Change, Scene

LOWEST, TALLEST = 6, 50  # CSS pixels that a row of typed text may measure
WIDEST_STROKE = 2.4  # row heights; a frame may bring two or three letters
LONGEST_PAUSE_S = 3.0  # between keys; the caret joins up what a longer one has parted
QUICKEST_KEYS_S = 0.045  # on average; anything quicker is an animation
CROWD = 14  # blobs in one frame; more are a new screen, in which no typing begins


@dataclass(frozen=True)
class Stroke:
    frame: int
    at: float
    box: Box


@dataclass
class Row:
    """The strokes that wrote one line."""

    strokes: list[Stroke]
    scrolled: bool = False  # earlier letters moved aside
    closed: bool = field(default=False, repr=False)

    @property
    def box(self) -> Box:
        span = Box.around(stroke.box for stroke in self.strokes)
        tops, bottoms = zip(*((stroke.box.y, stroke.box.bottom) for stroke in self.strokes), strict=True)
        return Box.between(span.x, np.percentile(tops, 25), span.right, np.percentile(bottoms, 75))


@dataclass(frozen=True)
class Typing:
    rows: tuple[Row, ...]

    @property
    def strokes(self) -> list[Stroke]:
        return [stroke for row in self.rows for stroke in row.strokes]

    @property
    def first(self) -> Stroke:
        return self.rows[0].strokes[0]

    @property
    def last(self) -> Stroke:
        return self.rows[-1].strokes[-1]

    @property
    def box(self) -> Box:
        return Box.around(row.box for row in self.rows)


def is_caret(box: Box, scale: float) -> bool:
    return (
        box.w <= 2.4 + 1.7 * scale and box.h >= max(2.2 * box.w, LOWEST * scale) and box.h <= TALLEST * scale
    )


def find_typing(scene: Scene) -> list[Typing]:
    carets = [
        Stroke(change.frame, change.at, box)
        for change in scene.changes
        if len(change.sharp) <= CROWD
        for box, _ in change.sharp
        if is_caret(box, scene.scale)
    ]
    rows = [row for row in _rows(scene) if _is_typed(scene, row, carets)]
    for row in rows:
        _add_opening_stroke(scene, row)
    rows += _between_carets(scene, carets, rows)
    rows += _in_segments(scene, rows)
    rows = _without_mirrors(sorted(rows, key=lambda row: row.strokes[0].frame), carets)
    typings: list[list[Row]] = []
    for row in rows:
        if typings and _resumes(scene, typings[-1][-1], row):
            typings[-1][-1].strokes += row.strokes
            typings[-1][-1].scrolled |= row.scrolled
        elif typings and _is_next_line(scene, typings[-1], row):
            typings[-1].append(row)
        else:
            typings.append([row])
    return [Typing(tuple(rows)) for rows in typings]


def same_row(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.y, other.y) >= 0.6 * min(one.h, other.h)


def _rows(scene: Scene) -> list[Row]:
    rows: list[Row] = []
    active: list[Row] = []
    for change in scene.changes:
        active = [
            row for row in active if not row.closed and change.at - row.strokes[-1].at < LONGEST_PAUSE_S
        ]
        free = [
            box for box, _ in change.sharp if box.h >= LOWEST * scene.scale and not is_caret(box, scene.scale)
        ]
        for row in sorted(active, key=lambda row: -len(row.strokes)):
            free = _extend(scene, row, change, free)
        if len(change.sharp) <= CROWD:
            for box in free:
                if (
                    box.h <= TALLEST * scene.scale
                    and box.w <= WIDEST_STROKE * box.h
                    and not scene.status_corner.covers(box)
                ):
                    rows.append(Row([Stroke(change.frame, change.at, box)]))
                    active.append(rows[-1])
    return rows


def _extend(scene: Scene, row: Row, change: Change, free: list[Box]) -> list[Box]:
    """Add this frame's stroke to the row, or close the row if its text goes. Returns the other boxes."""
    written, front = row.box, row.strokes[-1].box
    tallest = (1.7 if len(row.strokes) < 3 else 1.35) * max(stroke.box.h for stroke in row.strokes[-6:])
    reach = Box.around([written, front.grown(1.5 * written.h, 0)])
    own = [box for box in free if box.overlaps(reach) and same_row(box, written) and box.h <= tallest]
    if not own:
        inner = written.grown(-1, -0.25 * written.h)
        if any(box.overlaps(inner) for box in free):
            row.closed = not _stands(scene, written, change.frame - 1, change.frame)
        return free
    box = Box.around(own)
    wiped = len(row.strokes) > 1 and box.x < written.x + 0.2 * written.h < front.x and box.right > front.x
    paused = change.at - row.strokes[-1].at > 0.2
    if (wiped and paused) or box.w > WIDEST_STROKE * written.h or box.right < front.x - 1.5 * written.h:
        if not _shifted(scene, change.frame, box):
            row.closed = True
            return [other for other in free if other not in own]
        row.scrolled = True
    elif not _is_added(scene, change, row, box):
        row.closed = True
        return free
    if len(row.strokes) == 1 and front.right > box.right and front.x < box.x:  # that took a placeholder away
        row.strokes[0] = replace(row.strokes[0], box=Box.between(front.x, box.y, box.x + 3, box.bottom))
    elif len(row.strokes) == 1 and front.right < box.x - 0.35 * box.h:  # that was no letter of this text
        row.strokes.clear()
    row.strokes.append(Stroke(change.frame, change.at, box))
    return [other for other in free if other not in own]


def _is_added(scene: Scene, change: Change, row: Row, box: Box) -> bool:
    """Whether the change is a letter at the caret, and not something new in the text's place."""
    written, front = row.box, row.strokes[-1].box
    if len(change.sharp) > CROWD and not front.grown(3, 0).overlaps(box):
        return False
    strays = box.y < written.y - 0.1 * written.h - 1 or box.bottom > written.bottom + 0.1 * written.h + 1
    if strays and len(row.strokes) > 3 and change.at - row.strokes[-1].at > 0.3:
        return False
    # A key's change is as tall as the caret. After a pause, nothing less is believed.
    if (
        change.at - row.strokes[-1].at > 0.6
        and abs(box.h - written.h) > 0.1 * written.h + 1
        and len(change.sharp) > 1
    ):
        return False
    kept = Box.between(written.x, written.y, box.x - 2, written.bottom)
    return kept.w < 3 or _stands(scene, kept, change.frame - 1, change.frame)


def _shifted(scene: Scene, frame: int, box: Box) -> bool:
    """Whether the text moved sideways by a letter or two, as in a full field or before a caret in mid-text."""
    reach = round(1.5 * box.h)
    core = box.grown(-reach, 0)
    if core.w < box.h / 2:
        return False
    after, before = scene.clean(frame, core), scene.clean(frame - 1, box)
    if min(after.std(), before.std()) < 6:
        return False
    _, likeness, _, (x, _) = cv2.minMaxLoc(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED))
    return likeness > 0.8 and x != reach


def _add_opening_stroke(scene: Scene, row: Row) -> None:
    """The first key takes away a placeholder or a selection, which makes its change too wide to stand out."""
    first, written = row.strokes[0], row.box
    lead = Box(first.box.x - round(1.1 * written.h), written.y, round(1.1 * written.h), written.h)
    for change in reversed([change for change in scene.changes if 0 < first.at - change.at < 1]):
        own = [
            box
            for box, _ in change.sharp
            if box.overlaps(lead.grown(2, 0)) and not is_caret(box, scene.scale)
        ]
        if (
            own
            and _is_text_high(scene, change.frame, box := Box.around(own), written)
            and lead.x <= box.x < first.box.x - 2
        ):
            row.strokes.insert(
                0,
                Stroke(
                    change.frame, change.at, Box.between(box.x, written.y, first.box.x + 3, written.bottom)
                ),
            )
        if own:
            return


def _is_text_high(scene: Scene, frame: int, box: Box, written: Box) -> bool:
    """A selection stands a little taller than its text. So does a focus ring, but that is hollow."""
    if box.h <= 1.1 * written.h + 1:
        return box.h > 0.7 * written.h
    return box.h <= 1.5 * written.h and scene.difference(frame - 1, frame, box).mean() > 0.6


def _is_typed(scene: Scene, row: Row, carets: list[Stroke]) -> bool:
    first, last, box = row.strokes[0], row.strokes[-1], row.box
    added = scene.difference(first.frame - 1, last.frame, box).any(axis=0)
    if added.sum() < max(0.4 * box.w, 3.5 + scene.scale):
        return False
    steps = [later.box.right - earlier.box.right for earlier, later in pairwise(row.strokes)]
    gaps = [later.at - earlier.at for earlier, later in pairwise(row.strokes)]
    if len(gaps) >= 2 and np.mean(gaps) < QUICKEST_KEYS_S:
        return False
    advancing = sum(0.1 * box.h < step < WIDEST_STROKE * box.h for step in steps)
    if advancing >= 3 and (row.scrolled or advancing >= 0.5 * len(steps)):
        return True
    if _is_selection(scene, last):
        return False
    before, after = _caret_before(row, carets), _caret_after(row, carets)
    calm = not any(0 < first.at - change.at < 0.15 and len(change.sharp) > 2 for change in scene.changes)
    if (after and (before or calm)) or (before and advancing >= len(steps) / 2):
        return True
    return advancing == len(steps) == 2 and max(gaps) < 0.6


def _is_selection(scene: Scene, stroke: Stroke) -> bool:
    """Whether the ground behind the text changed, which a key never does."""
    before, after = (
        background(scene.film.crop(frame, stroke.box)) for frame in (stroke.frame - 1, stroke.frame)
    )
    around = background(scene.film.crop(stroke.frame, stroke.box.grown(stroke.box.h, 0)))
    return abs(before - after) > 15 and abs(around - after) > 15


def _caret_before(row: Row, carets: list[Stroke]) -> bool:
    first = row.strokes[0]
    return any(
        0 < first.at - caret.at < 2
        and _fits(caret.box, first.box)
        and first.box.grown(0.8 * first.box.h, 0).overlaps(caret.box)
        for caret in carets
    )


def _caret_after(row: Row, carets: list[Stroke]) -> bool:
    last = row.strokes[-1]
    return any(
        0 < caret.at - last.at < 1.3
        and _fits(caret.box, last.box)
        and abs(caret.box.right - last.box.right) < 0.6 * last.box.h
        for caret in carets
    )


def _fits(caret: Box, stroke: Box) -> bool:
    return same_row(caret, stroke) and 0.6 * stroke.h <= caret.h <= 1.6 * stroke.h


def _between_carets(scene: Scene, carets: list[Stroke], rows: list[Row]) -> list[Row]:
    """Text that came all at once, pasted or over a placeholder, shows by how far the caret has jumped."""
    found = []
    for earlier, later in pairwise(carets):
        span = Box.around([earlier.box, later.box])
        if span.h > min(earlier.box.h, later.box.h) + 2:
            continue
        if (
            not _fits(earlier.box, later.box)
            or later.box.x - earlier.box.x < 0.3 * span.h
            or later.at - earlier.at > 2
        ):
            continue
        if any(
            stroke.at > earlier.at - 0.01 and row.strokes[0].at <= later.at
            for row in rows
            for stroke in row.strokes
        ):
            continue
        strokes = [
            Stroke(change.frame, change.at, span)
            for change in scene.changes
            if earlier.frame <= change.frame <= later.frame
            and any(
                box.overlaps(span) and not is_caret(box, scene.scale) and box.h < 1.7 * span.h
                for box, _ in change.sharp
            )
        ]
        if strokes and scene.difference(earlier.frame, later.frame, span).any(axis=0).mean() > 0.5:
            found.append(Row(strokes))
    return found


def _in_segments(scene: Scene, rows: list[Row]) -> list[Row]:
    """Date and time fields have no caret: a highlight moves from one part to the next."""
    taken = {stroke.frame for row in rows for stroke in row.strokes}
    chains: list[list[Stroke]] = []
    for change in scene.changes:
        if change.frame in taken or not 0 < len(change.sharp) <= 3:
            continue
        stroke = Stroke(change.frame, change.at, box := Box.around(blob.box for blob in change.sharp))
        if not LOWEST * scene.scale <= box.h <= TALLEST * scene.scale or not 0.4 * box.h < box.w < 9 * box.h:
            continue
        last = chains[-1][-1] if chains else None
        if (
            last
            and QUICKEST_KEYS_S < stroke.at - last.at < 1.2
            and same_row(last.box, box)
            and box.grown(box.h, 0).overlaps(last.box)
        ):
            chains[-1].append(stroke)
        else:
            chains.append([stroke])
    found = []
    for chain in chains:
        usual = np.median([stroke.box.h for stroke in chain])
        strokes = [stroke for stroke in chain if stroke.box.h < 1.5 * usual]  # without the focus ring
        highlights = [
            stroke.box
            for stroke in strokes
            if scene.difference(stroke.frame - 1, stroke.frame, stroke.box).mean() > 0.6
        ]
        if len(strokes) >= 4 and len(highlights) >= 2:
            span = Box.around(stroke.box for stroke in strokes)
            rewritten = (
                scene.difference(strokes[0].frame - 1, strokes[-1].frame, span).any(axis=0).mean() > 0.6
            )
            if rewritten and highlights[-1].x > highlights[0].x + span.h / 2:
                found.append(
                    Row(
                        [
                            replace(stroke, box=Box(stroke.box.x, span.y, stroke.box.w, span.h))
                            for stroke in strokes
                        ]
                    )
                )
    return found


def _without_mirrors(rows: list[Row], carets: list[Stroke]) -> list[Row]:
    """Of rows that grow at the same time, one is typed; the others are previews, slugs or counters."""

    def merit(row: Row) -> tuple[bool, int, int]:
        has_caret = _caret_before(row, carets) or _caret_after(row, carets)
        return has_caret and len(row.strokes) > 2, len(row.strokes), -row.box.y

    kept: list[Row] = []
    for row in sorted(rows, key=merit, reverse=True):
        start, end = row.strokes[0].at, row.strokes[-1].at
        if not any(
            min(end, other.strokes[-1].at) - max(start, other.strokes[0].at) >= 0.5 * (end - start)
            for other in kept
        ):
            kept.append(row)
    return sorted(kept, key=lambda row: row.strokes[0].frame)


def _resumes(scene: Scene, earlier: Row, later: Row) -> bool:
    """Whether typing went on in the same text after a pause or a correction."""
    written, start = earlier.box, later.strokes[0]
    if not same_row(written, later.box) or not written.grown(3 * written.h, 0).overlaps(start.box):
        return False
    kept = Box.between(written.x, written.y, min(written.right, start.box.x) - 2, written.bottom)
    return kept.w > 0.3 * written.h and _stands(scene, kept, earlier.strokes[-1].frame, start.frame - 1)


def _stands(scene: Scene, box: Box, earlier: int, later: int) -> bool:
    return bool(scene.difference(earlier, later, box.grown(0, -0.25 * box.h)).any(axis=0).mean() < 0.35)


def _is_next_line(scene: Scene, rows: list[Row], row: Row) -> bool:
    above, below = rows[-1].box, row.box
    if not 0.8 * above.h <= below.y - above.y <= 5 * above.h or abs(below.x - rows[0].box.x) > 3 * above.h:
        return False
    if row.strokes[0].at - rows[-1].strokes[-1].at > 2 * LONGEST_PAUSE_S:
        return False
    return field_around(scene, row.strokes[-1].frame, above).grown(2).covers(below)
