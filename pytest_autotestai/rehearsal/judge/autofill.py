"""Finds the list in which the browser offers earlier entries for a field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, Passage, Snapshot
from pytest_autotestai.reading.model import Line
from pytest_autotestai.reading.pixels import FAINT_CHANGE, Picture
from pytest_autotestai.rehearsal.judge.keys import is_wordy, joined_key, key_of, likeness
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.video import Screen

PADDING_PX = 44  # the most from an entry to the list's edge, or to its field
WIDEST_PX, TALLEST_PX = 480, 300  # beyond its entries; with less room, it opens upwards
DOWN, UP = 1, -1
ENTRY_PITCH = 1.7  # text heights; the lines of a message stand closer
STRAIGHT_SHARE = 0.8  # of an edge
SIMILAR, SAME_ENTRY = 0.6, 0.8  # likenesses


@dataclass(frozen=True)
class Autofill:
    field: Element
    box: Box  # in the video
    previews: bool  # the field shows an entry that may never be taken

    def covers(self, box: Box, element: Element | None) -> bool:
        is_own_field = element is not None and element.number == self.field.number
        return self.previews if is_own_field else self.box.overlaps(box)


def autofill_lists(screen: Screen, page: Snapshot, layout: Layout) -> Iterator[Autofill]:
    """Any of them may be the app's own, until its field has had the focus on the page."""
    for field in (each for each in page.elements if each.autofills and each.sight == "shown"):
        place = layout.box_in_video(field.box, field.layer)
        for way in (DOWN, UP) if place.bottom + TALLEST_PX > screen.size[1] else (DOWN,):
            entries = _column_from(place, screen.lines, way)
            box = _frame_around(entries, place, screen, way) if entries else None
            is_foreign = (
                box and not _is_on_the_page(entries[0], box, page, layout) and screen.loses(entries[0])
            )
            if box and is_foreign and (found := _as_autofill(entries, box, field, place, screen)):
                yield found


def _as_autofill(
    entries: Sequence[Line], box: Box, field: Element, place: Box, screen: Screen
) -> Autofill | None:
    typed = joined_key(word.text for word in screen.words_in(place))
    typed = "" if likeness(typed, field.placeholder) >= SIMILAR else typed
    if not typed and any(likeness(each.text, field.value) >= SAME_ENTRY for each in entries):
        return None  # the text has been sent, and has become a row
    is_pointed_at = screen.pointer is not None and box.distance(screen.pointer) == 0
    is_shown = any(likeness(typed, each.text) >= SAME_ENTRY for each in entries)
    return (
        Autofill(field, box, is_pointed_at or is_shown)
        if is_pointed_at or _are_entries(entries, typed)
        else None
    )


def _facing(box: Box, way: int) -> Box:
    """Mirrored, so that a list that opens upwards opens downwards."""
    return box if way == DOWN else box._replace(y=-box.bottom)


def _column_from(field: Box, lines: Sequence[Line], way: int) -> list[Line]:
    column, last = list[Line](), _facing(field, way)
    for line in sorted(lines, key=lambda each: way * each.box.y):
        box = _facing(line.box, way)
        is_in_line = -box.h <= box.x - last.x <= (box.h if column else field.w)
        if is_in_line and last.bottom < box.centre.y and box.y - last.bottom < PADDING_PX:
            column.append(line)
            last = box
    return column


def _frame_around(entries: Sequence[Line], field: Box, screen: Screen, way: int) -> Box | None:
    """The edges of a card or a form would go on beyond the field."""
    column, field = _facing(Box.around(each.box for each in entries), way), _facing(field, way)
    area = Box.between(column.x - PADDING_PX, field.y - PADDING_PX, column.right + WIDEST_PX, column.bottom)
    area = area.clipped(_facing(Box(0, 0, *screen.size), way))
    edges = _upright_edges(screen.crop(_facing(area, way), at_css_size=True)[::way])
    first = edges[column.y - area.y :][: PADDING_PX // 3]
    if not first.size:
        return None
    is_straight = first.mean(axis=0) >= STRAIGHT_SHARE
    is_straight &= edges[: max(1, field.y - area.y - 4)].mean(axis=0) < 1
    sides = np.flatnonzero(is_straight) + area.x
    left, right = sides[sides < column.x - 3], sides[sides > column.right + 3]
    if not (len(left) and len(right)):
        return None
    return _facing(Box.between(left[-1], field.bottom, right[-1], column.bottom + PADDING_PX // 3), way)


def _upright_edges(picture: Picture) -> Picture:
    steps: Picture = np.abs(picture[:, 2:].astype(np.int16) - picture[:, :-2]) > FAINT_CHANGE
    return steps


def _is_on_the_page(entry: Line, box: Box, page: Snapshot, layout: Layout) -> bool:
    """Or something that may be meant for it, such as a message in other words."""
    there = layout.box_on_page(box)

    def passages_in(area: Box) -> list[Passage]:
        found = {word.passage for word in page.words if word.sight == "shown" and area.overlaps(word.box)}
        return [page.passages[at] for at in found if at is not None and is_wordy(page.passages[at].text)]

    row = entry.box._replace(w=box.right - entry.box.x).grown(0, entry.box.h / 2)
    is_paired = any(row.covers(pair.video) and there.overlaps(pair.page) for pair in layout.pairs)
    is_near = any(
        likeness(e.text, entry.text) >= SIMILAR for e in passages_in(there.grown(0, 2 * PADDING_PX))
    )
    return is_paired or is_near or any(each.message or each.failure for each in passages_in(there))


def _are_entries(lines: Sequence[Line], typed: str) -> bool:
    """They stand far apart, or begin as the field's text does. One below an empty field may be an error."""
    if lines[1:] and abs(lines[1].box.y - lines[0].box.y) >= ENTRY_PITCH * lines[0].box.h:
        return True
    return bool(typed) and key_of(lines[0].text).startswith(typed[:-1] or typed)  # that may be the caret
