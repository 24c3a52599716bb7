"""Finds the list in which the browser offers earlier entries, below the field that has the focus."""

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
WIDEST_PX = 480  # beyond its entries
ENTRY_PITCH = 1.7  # text heights; the lines of a message stand closer
STRAIGHT_SHARE = 0.8  # of an edge
SAME_TEXT, SAME_ENTRY = 0.6, 0.8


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
        entries = _column_below(place, screen.lines)
        box = _frame_around(Box.around(each.box for each in entries), place, screen) if entries else None
        if box and not _is_on_the_page(entries[0], box, page, layout) and screen.loses(entries[0]):
            typed = joined_key(word.text for word in screen.words_in(place))
            typed = "" if likeness(typed, field.placeholder) >= SAME_TEXT else typed
            if not typed and any(likeness(each.text, field.value) >= SAME_ENTRY for each in entries):
                continue  # the text has been sent, and has become a row
            is_pointed_at = screen.pointer is not None and box.distance(screen.pointer) == 0
            if is_pointed_at or _are_entries(entries, typed):
                is_shown = any(likeness(typed, each.text) >= SAME_ENTRY for each in entries)
                yield Autofill(field, box, is_pointed_at or is_shown)


def _column_below(field: Box, lines: Sequence[Line]) -> list[Line]:
    column: list[Line] = []
    for line in sorted(lines, key=lambda each: each.box.y):
        above = column[-1].box if column else field
        reach = line.box.h if column else field.w
        is_in_line = -line.box.h <= line.box.x - above.x <= reach
        if is_in_line and above.bottom < line.box.centre.y and line.box.y - above.bottom < PADDING_PX:
            column.append(line)
    return column


def _frame_around(entries: Box, field: Box, screen: Screen) -> Box | None:
    """Its left edge tells how far it reaches. That of a card or a form would go on above the field."""
    area = Box.between(
        entries.x - PADDING_PX,
        field.y - PADDING_PX,
        entries.right + WIDEST_PX,
        entries.bottom + PADDING_PX,
    ).clipped(Box(0, 0, *screen.size))
    edges = _upright_edges(screen.crop(area, at_css_size=True))
    first = edges[entries.y - area.y :][: min(entries.h, PADDING_PX // 3)]
    if not first.size:
        return None
    is_straight = first.mean(axis=0) >= STRAIGHT_SHARE
    is_straight &= edges[: max(1, field.y - area.y - 4)].mean(axis=0) < 1
    columns = np.flatnonzero(is_straight) + area.x
    left, right = columns[columns < entries.x - 3], columns[columns > entries.right + 3]
    if not (len(left) and len(right)):
        return None
    return Box.between(left[-1], field.bottom, right[-1], entries.bottom + PADDING_PX // 3)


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
        likeness(e.text, entry.text) >= SAME_TEXT for e in passages_in(there.grown(0, 2 * PADDING_PX))
    )
    return is_paired or is_near or any(each.message or each.failure for each in passages_in(there))


def _are_entries(lines: Sequence[Line], typed: str) -> bool:
    """They stand far apart, or begin as the field's text does. One below an empty field may be an error."""
    if lines[1:] and lines[1].box.y - lines[0].box.y >= ENTRY_PITCH * lines[0].box.h:
        return True
    return bool(typed) and key_of(lines[0].text).startswith(typed[:-1] or typed)  # that may be the caret
