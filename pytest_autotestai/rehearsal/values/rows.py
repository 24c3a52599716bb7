"""Finds the rows of text in one field of the video. The page tells what else is in there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from playwright.sync_api import ElementHandle

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action, Word
from pytest_autotestai.reading.pixels import bounds, ink, runs
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.fields import ARROW_PX, without_strays
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of
from pytest_autotestai.rehearsal.judge.outlines import box_in_video
from pytest_autotestai.rehearsal.values.retouching import may_end_in_a_caret, retouched
from pytest_autotestai.rehearsal.video import Screen, Video

SPARE_LETTERS = 4  # in a field that counts as full
LEAD_PX = 40
STILL_S = 0.3


@dataclass(frozen=True)
class Row:
    box: Box
    proposals: tuple[str, ...]
    without_caret: Box | None = None  # as the reader cut it out
    is_fleeting: bool = False  # its last state may never have been filmed, but the app shows the text again

    @property
    def extent(self) -> Box:
        return Box.around([self.box, self.without_caret or self.box])


class FieldRows:
    def __init__(self, video: Video, verdict: Verdict, field: Element, handle: ElementHandle) -> None:
        self._video, self._verdict, self._field, self._screen = video, verdict, field, verdict.screen
        self.box = _place_of(field, verdict)
        self.font_px, self._pitch = map(float, handle.evaluate(_FONT_AND_PITCH))

    def find(self, cue: Action | None) -> list[Row]:
        """The typing, if the reader saw it, may move or enlarge `box`."""
        if cue and cue.typed and self._field.tag == "input":
            self._find_by(row := self._video.box(cue.typed.rows[0]))
            if not cue.is_sudden:
                self._grow_to(row)
        elif cue and cue.typed:
            self._grow_down_to([self._video.box(row) for row in cue.typed.rows])
        return list(map(self._with_its_last_stroke, self._rows(cue)))

    @property
    def _inside(self) -> Box:
        """In the video, without the field's border and padding."""
        return self._field.inside.moved(self.box.x - self._field.box.x, self.box.y - self._field.box.y)

    def _find_by(self, row: Box) -> None:
        """Where the layouts differ, the typing tells better where the field is than the words around it."""
        ends = (Point(x, row.centre.y) for x in (row.x, row.right))  # it may begin with an icon
        if all(self.box.grown(2 * row.h, 0).distance(end) > 0 for end in ends):
            start = row.x - (self._field.inside.x - self._field.box.x)
            self.box = self.box._replace(x=start, y=round(row.centre.y - self.box.h / 2))

    def _grow_to(self, row: Box) -> None:
        """The field of a list of tags is only as wide as its text, and so far has none."""
        field, page = self._field, self._verdict.page
        more = row.right - self.box.right
        beyond = field.box._replace(x=field.box.right + 1, w=max(0, more))
        others = (each.box for each in page.elements if each.takes_text)
        if more > 2 * self.font_px and not field.value and not any(map(beyond.overlaps, others)):
            more += round(2 * SPARE_LETTERS * self.font_px)
            self.box = self.box._replace(w=self.box.w + more)
            self._field = replace(field, inside=field.inside._replace(w=field.inside.w + more))

    def _grow_down_to(self, rows: Sequence[Box]) -> None:
        """A text area may get taller with each row, and so far has none."""
        for above, row in pairwise(rows):
            more = row.bottom - self.box.bottom + round(self._pitch / 2)
            is_next = abs(row.x - above.x) < self.font_px and row.y - above.y < 2.5 * self._pitch
            if more > 0 and is_next and self.box.distance(above.centre) == 0:
                inside = self._field.inside
                self.box = self.box._replace(h=self.box.h + more)
                self._field = replace(self._field, inside=inside._replace(h=inside.h + more))

    def _rows(self, cue: Action | None) -> list[Row]:
        found = [Row(self._box_of(words), (text_of(words),)) for words in self.words_on(self._screen)]
        # A thin, tall stroke is the caret or the border.
        found = [row for row in found if row.box.w > max(2, row.box.h / 6) or row.box.h < self.font_px]
        if found[1:] and self._is_a_stray_sign(*found[-2:]):
            found.pop()
        if not (cue and cue.typed):
            return found
        typed, lines = [self._video.box(row) for row in cue.typed.rows], cue.value.split("\n")
        readings = [(line,) for line in lines if line] if len(typed) > 1 else [(cue.value, *cue.typed.rivals)]
        for number, box in enumerate(typed):
            same = next((row for row in found if abs(row.box.centre.y - box.centre.y) < box.h / 2), None)
            start = self.box.x + self._field.inside.x - self._field.box.x - 2
            if box.x < start - box.h / 3 < box.right - box.h and (gap := self._start_near(start, box)):
                box, readings = Box.between(gap, box.y, box.right, box.bottom), []  # it began with an icon
                found, same = [row for row in found if row is not same], None
            # The reader may have seen only a part of the row, or taken two fields for one.
            is_whole = not same or box.grown(box.h * 0.7, box.h).covers(same.box)
            is_one_row = not same or box.h < 2 * same.box.h
            if is_whole and is_one_row and self.box.grown(2 * box.h, box.h / 2).covers(box):
                proposals = (
                    *(readings[number] if len(readings) == len(typed) else ()),
                    *(same.proposals if same else ()),
                )
                found = [row for row in found if row is not same]
                is_all_read = same and same.box.grown(box.h, box.h).covers(box)
                is_fleeting = cue.typed.echoed and self._is_sent_at_once(cue)
                found.append(Row(same.box if same and is_all_read else box, proposals, box, is_fleeting))
        found.sort(key=lambda row: row.box.y)
        if self._field.tag == "input":  # a label may float above the text
            return [row for row in found if row.without_caret][-1:] or found[-1:]
        return found

    def _with_its_last_stroke(self, row: Row) -> Row:
        """The reader may cut off the stem of a d with the caret that touches it."""
        cut = row.without_caret
        if not (cut and 0 < row.box.right - cut.right < self.font_px / 3):
            return row
        is_bare = not may_end_in_a_caret(self.retouched(row), row.box, self.font_px)
        return replace(row, without_caret=cut._replace(w=row.box.right - cut.x)) if is_bare else row

    def _is_a_stray_sign(self, above: Row, last: Row) -> bool:
        """Such as a pointer that rests in the empty part of a text area."""
        return len(last.proposals[0]) == 1 and last.box.y - above.box.bottom > 2 * self._pitch

    def _is_sent_at_once(self, cue: Action) -> bool:
        return any(each.at - cue.until < STILL_S for each in self._video.following(cue)[:1])

    def _box_of(self, words: Sequence[Word]) -> Box:
        """Around a letter or two, the detector takes in the field's border, and buttons at its end."""
        box, field = box_around(words), self._field
        end = field.box._replace(x=field.inside.right, w=field.box.right - field.inside.right)
        if any(each.kind == "control" and each.box.overlaps(end) for each in self._verdict.page.elements):
            room = self.box.x + end.x - field.box.x + 2 - box.x
            box = box._replace(w=min(box.w, room)) if room > 0 else box
        if self._field.tag != "input" or box.h < 2 * self.font_px:
            return box
        start, half = self.box.x + self._field.inside.x - self._field.box.x - 2, self.font_px / 2
        return Box.between(
            min(max(box.x, start), box.right - half), box.centre.y - half, box.right, box.centre.y + half
        )

    def _start_near(self, x: int, row: Box) -> int | None:
        """The end of a gap that is wider than those between letters, or else of the page's own icon."""
        strip = Box.between(row.x, row.y, min(x + row.h, row.right), row.bottom)
        gaps = runs(~ink(self._screen.crop(strip, at_css_size=True)).any(axis=0))
        ends = (
            row.x + end - 1 for start, end in gaps if start and end < strip.w and end - start >= row.h / 5
        )
        near = (end for end in ends if end > x - row.h / 2)
        return min(near, key=lambda end: abs(end - x), default=x if self._has_an_icon else None)

    def words_on(self, screen: Screen) -> Iterator[list[Word]]:
        """Without the page's own words in there, such as a floating label, and without icons."""
        page, field = self._verdict.page, self._field
        others = [
            pair.video
            for pair in self._verdict.layout.pairs
            if (passage := page.words[pair.words[0]].passage) is not None
            and not page.passages[passage].editable
            if field.box.grown(8).overlaps(pair.page)
        ]
        inside = self._inside.grown(3)
        words = [
            self._from_the_fields_start(word, inside, screen)
            for word in screen.words
            if inside.distance(word.box.centre) == 0 or self._begins_with_an_icon(word, inside)
            if not any(box.distance(word.box.centre) == 0 for box in others)
        ]
        rows: list[list[Word]] = []
        for word in without_strays(words, field, self.box):
            row = next(
                (r for r in rows if abs(r[0].box.centre.y - word.box.centre.y) < 0.6 * r[0].box.h), None
            )
            if row is None:
                rows.append([word])
            elif word.box.x - row[-1].box.right < 2 * word.box.h:
                row.append(word)
        rows = [
            row
            for row in rows
            if is_wordy(text_of(row)) or row[0].box.x < max(inside.centre.x, inside.right - 2 * row[0].box.h)
        ]
        if field.kind == "editor":  # it may number its lines
            rows = [kept for row in rows if (kept := row[row[0].text.isdigit() :])]
        yield from sorted(rows, key=lambda row: row[0].box.y)

    def _begins_with_an_icon(self, word: Word, inside: Box) -> bool:
        """Such as a magnifier, which is read as a Q."""
        box = word.box
        is_across = box.x + self.font_px / 2 < inside.x < box.right - self.font_px / 2
        return self._has_an_icon and is_across and inside.y < box.centre.y < inside.bottom

    @cached_property
    def _has_an_icon(self) -> bool:
        field = self._field
        before = Box.between(field.inside.x - LEAD_PX, field.box.y, field.inside.x, field.box.bottom)
        return any(before.grown(2).covers(picture) for picture in self._verdict.page.pictures)

    def _from_the_fields_start(self, word: Word, inside: Box, screen: Screen) -> Word:
        """OCR may join the first word to a label or an icon that stands close before it."""
        page, field = self._verdict.page, self._field
        before = Box(field.box.x - word.box.h, field.box.y, word.box.h, field.box.h)
        labels = (key_of(w.text) for w in page.words if w.sight == "shown" and w.box.overlaps(before))
        is_labelled = key_of(word.text).startswith((*filter(None, labels),))
        if not (is_labelled and word.box.x <= self.box.x - word.box.h) and not self._begins_with_an_icon(
            word, inside
        ):
            return word
        box = Box.between(inside.x + 2, word.box.y, word.box.right, word.box.bottom)
        return Word(screen.weigh_alone(box).best, box)

    def bare(self, row: Row) -> Box | None:
        """Its letters alone. Around a number, the detector takes in the field's border and arrows."""
        if row.without_caret or self._field.type != "number":
            return row.without_caret
        inside = self._inside
        area = row.box.clipped(inside._replace(w=inside.w - ARROW_PX))
        picture = self.retouched(row).crop(area, at_css_size=True)
        digits = bounds(ink(picture)).moved(area.x, area.y) if picture.size else None
        return digits.grown(1).clipped(area) if digits and digits.area else None

    def retouched(self, row: Row) -> Screen:
        return retouched(self._screen, row.extent, self.font_px)

    def joint(self, above: Row, below: Row) -> str:
        right = self.box.x + self._field.inside.right - self._field.box.x
        first = next((w.box.w for w in self._screen.words_in(below.box.grown(2))), below.box.w)
        rows = max(1, round((below.box.centre.y - above.box.centre.y) / self._pitch))
        is_wrapped = rows == 1 and above.box.right + first + above.box.h / 2 > right
        is_plain = self._field.tag == "textarea"  # an editor's paragraphs stand apart by themselves
        return " " if is_wrapped else "\n" * (rows if is_plain else 1)

    def is_full(self, row: Box, spare_letters: int) -> bool:
        return row.w > self._field.inside.w - spare_letters * self.font_px

    def is_at_the_end(self, row: Box) -> bool:
        inside = self._inside
        is_last_row = self._field.tag == "input" or row.centre.y + 1.5 * self._pitch > inside.bottom
        return is_last_row and inside.right - row.right < SPARE_LETTERS * self.font_px


_FONT_AND_PITCH = """(field) => {
  const { lineHeight, fontSize } = getComputedStyle(field);
  return [parseFloat(fontSize), parseFloat(lineHeight) || 1.17 * parseFloat(fontSize)];
}"""


def _place_of(field: Element, verdict: Verdict) -> Box:
    """What stands before its text, such as its border or an icon, tells more exactly than words do."""
    box = verdict.layout.box_in_video(field.box, field.layer)
    lead = Box(field.inside.x - LEAD_PX, field.box.y, LEAD_PX - 2, min(field.box.h, LEAD_PX)).grown(0, 3)
    # The typed text misleads the words if the page has it elsewhere.
    for across in dict.fromkeys([box.x - field.box.x, 0]):
        guess = lead.moved(across, box.y - field.box.y)
        if found := box_in_video(lead, guess, LEAD_PX // 2, verdict.screen, verdict.view):
            return box._replace(x=field.box.x + found.x - lead.x)
    return box


def box_around(words: Sequence[Word]) -> Box:
    return Box.around(word.box for word in words)


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
