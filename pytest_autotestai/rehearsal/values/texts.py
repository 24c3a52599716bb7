"""Reads the text of one field from the video. The page tells where the field is, and what else is in it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np
from playwright.sync_api import ElementHandle
from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action, Line, Word
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.reading.pixels import bounds, ink, runs
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.fields import ARROW_PX, without_strays
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.judge.outlines import box_in_video
from pytest_autotestai.rehearsal.values.decoder import BRACKETS, ECHO, Decoded, Echo, Prior, Sight, decode
from pytest_autotestai.rehearsal.values.edits import LETTER_PIXELS
from pytest_autotestai.rehearsal.values.ink import has_unread_marks
from pytest_autotestai.rehearsal.values.lettering import misfits
from pytest_autotestai.rehearsal.values.retouching import may_end_in_a_caret, retouched
from pytest_autotestai.rehearsal.values.scrolling import scrolled_on, wrapped_on
from pytest_autotestai.rehearsal.video import Screen, Video

SURE_MARGIN = 1.5  # nats; a thinner one is a question for the reviewer
THIN_MARGIN = 3.0  # and up to here, a note
LEGIBLE = 0.75  # the recogniser's confidence in the average letter
SAME_TEXT = 0.7  # likeness of two readings of one row
COVERED_WEIGHT = 0.2  # of a view with the pointer on the text
STRETCHES = (1.0, 1.4)
MOST_LATER_SCREENS = 8
MOST_VIEWS = 3
SHORTEST_ECHO = 3
SPARE_LETTERS = 4  # in a field that counts as full
LEAD_PX = 40
STILL_S = 0.3
SCROLLED_OUT = "Part of the typed text has scrolled out of view"
FILLS_ITS_FIELD = "The text fills its field, so a part of it may be out of view"
_AROUND = "\"'“”‘’«».,:;!?()[]"  # what a sentence puts around a value
_STROKES = re.compile("[Il1| ]")


@dataclass(frozen=True)
class Value:
    text: str
    rival: str | None = None
    question: str = ""  # the value stays a guess
    note: str = ""  # the reviewer should have a look
    runner_up: str | None = None  # another text that the pixels leave possible
    width: int = 0  # of all its rows in the video, if the pointer was not on them
    is_full: bool = False  # a few more letters would make the field scroll
    sight: tuple[Screen, Box] | None = None  # where it was read

    def continued(self, rest: Value, *, wraps: bool) -> Value:
        """With what the field shows once it has scrolled."""
        text = (wrapped_on if wraps else scrolled_on)(self.text, rest.text)
        question = (self.question or rest.question) if text else SCROLLED_OUT
        return Value(text or self.text + rest.text, None, question, SCROLLED_OUT, is_full=rest.is_full)


@dataclass(frozen=True)
class _Row:
    box: Box
    proposals: tuple[str, ...]
    without_caret: Box | None = None  # as the reader cut it out
    is_fleeting: bool = False  # its last state may never have been filmed, but the app shows the text again

    @property
    def extent(self) -> Box:
        return Box.around([self.box, self.without_caret or self.box])


class FieldText:
    def __init__(self, video: Video, verdict: Verdict, field: Element, handle: ElementHandle) -> None:
        self._video, self._verdict, self._field, self._handle = video, verdict, field, handle
        self._screen = verdict.screen
        self.box = _place_of(field, verdict)
        words = [word.text for word in verdict.page.words]
        others = (
            word.text.strip(_AROUND).lower() for word in verdict.page.words if word.field != field.number
        )
        self._prior = Prior(
            frozenset("".join(words)),
            field.type if field.tag == "input" else "",
            frozenset(filter(str.isalpha, others)),
            lexicon=Lexicon(verdict.page.language),
        )
        self._font_px, self._pitch = map(float, handle.evaluate(_FONT_AND_PITCH))

    @property
    def _inside(self) -> Box:
        """In the video, without the field's border and padding."""
        return self._field.inside.moved(self.box.x - self._field.box.x, self.box.y - self._field.box.y)

    def read(self, cue: Action | None, seen: str = "") -> Value:
        """`cue` is the typing, if the reader saw it. `seen` is a reading to fall back on."""
        if (
            cue
            and cue.typed
            and cue.typed.cut_off
            and self._is_full(self._video.box(cue.typed.rows[0]), SPARE_LETTERS)
        ):
            return self._scrolled_out(cue)
        if cue and cue.typed and self._field.tag == "input":
            self._find_by(row := self._video.box(cue.typed.rows[0]))
            if not cue.is_sudden:
                self._grow_to(row)
        elif cue and cue.typed:
            self._grow_down_to([self._video.box(row) for row in cue.typed.rows])
        rows = list(map(self._with_its_last_stroke, self._rows(cue)))
        self._prior = replace(self._prior, keystrokes=cue.typed.keystrokes if cue and cue.typed else 0)
        if not rows:
            is_a_hint = is_wordy(seen) and self._screen.words_in(self.box)  # it stands apart from the start
            return Value("" if is_a_hint else seen)
        decoded = [self._decoded(row) for row in rows]
        joints = [*(self._joint(above, below) for above, below in pairwise(rows)), ""]
        text = "".join(each.text + joint for each, joint in zip(decoded, joints, strict=True))
        weakest = min(decoded, key=lambda each: each.margin)
        rival = weakest.rival and text.replace(weakest.text, weakest.rival, 1)
        doubt = f"The typed text may also be “{rival}”"
        is_covered = any(self._screen.hides(row.box) for row in rows)
        known = (word for word in self._prior.known_words_like(text) if is_covered and word != text)
        runner_up = next(known, rival if weakest.margin < THIN_MARGIN else None)
        value = Value(text, runner_up=runner_up, width=0 if is_covered else sum(row.box.w for row in rows))
        sight = self._screen, Box.around(row.extent for row in rows)
        value = replace(value, is_full=self._is_at_the_end(rows[-1].box), sight=sight)
        if question := self._unaccounted(rows, decoded):
            return replace(value, question=question)
        if weakest.margin < SURE_MARGIN and not self._is_echoed(weakest):
            return replace(value, rival=rival, question=doubt)
        return replace(value, rival=rival, note=doubt) if weakest.margin < THIN_MARGIN else value

    def _is_echoed(self, row: Decoded) -> bool:
        """Whether the app shows this very text later, and never its rival. Strokes are misread there too."""
        if row.rival and _STROKES.sub("", row.text) == _STROKES.sub("", row.rival):
            return False
        echoes = {echo.text for echo in self._echoes(row.text, self._later(self._screen.at))}
        return row.text in echoes and row.rival not in echoes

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
        if more > 2 * self._font_px and not field.value and not any(map(beyond.overlaps, others)):
            more += round(2 * SPARE_LETTERS * self._font_px)
            self.box = self.box._replace(w=self.box.w + more)
            self._field = replace(field, inside=field.inside._replace(w=field.inside.w + more))

    def _grow_down_to(self, rows: Sequence[Box]) -> None:
        """A text area may get taller with each row, and so far has none."""
        for above, row in pairwise(rows):
            more = row.bottom - self.box.bottom + round(self._pitch / 2)
            is_next = abs(row.x - above.x) < self._font_px and row.y - above.y < 2.5 * self._pitch
            if more > 0 and is_next and self.box.distance(above.centre) == 0:
                inside = self._field.inside
                self.box = self.box._replace(h=self.box.h + more)
                self._field = replace(self._field, inside=inside._replace(h=inside.h + more))

    def _scrolled_out(self, cue: Action) -> Value:
        """The reader has joined the text from several frames. Only an echo can bear that out."""
        text = cue.value
        found = self._echoes(text, self._later(cue.after.at))
        if echoes := [
            echo for echo in found if echo.text == text or echo.text not in text
        ]:  # it may be cut too
            text = decode([], [text], echoes, self._prior, lambda _: None).text
        is_echoed = any(echo.text == text for echo in echoes)
        return Value(text, is_full=True, note="" if is_echoed else SCROLLED_OUT)

    def _rows(self, cue: Action | None) -> list[_Row]:
        found = [_Row(self._box_of(words), (_text(words),)) for words in self._rows_of_words(self._screen)]
        # A thin, tall stroke is the caret or the border.
        found = [row for row in found if row.box.w > max(2, row.box.h / 6) or row.box.h < self._font_px]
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
                found.append(_Row(same.box if same and is_all_read else box, proposals, box, is_fleeting))
        found.sort(key=lambda row: row.box.y)
        if self._field.tag == "input":  # a label may float above the text
            return [row for row in found if row.without_caret][-1:] or found[-1:]
        return found

    def _with_its_last_stroke(self, row: _Row) -> _Row:
        """The reader may cut off the stem of a d with the caret that touches it."""
        cut = row.without_caret
        if not (cut and 0 < row.box.right - cut.right < self._font_px / 3):
            return row
        is_bare = not may_end_in_a_caret(self._retouched(row), row.box, self._font_px)
        return replace(row, without_caret=cut._replace(w=row.box.right - cut.x)) if is_bare else row

    def _is_a_stray_sign(self, above: _Row, last: _Row) -> bool:
        """Such as a pointer that rests in the empty part of a text area."""
        return len(last.proposals[0]) == 1 and last.box.y - above.box.bottom > 2 * self._pitch

    def _is_sent_at_once(self, cue: Action) -> bool:
        return any(each.at - cue.until < STILL_S for each in self._video.following(cue)[:1])

    def _box_of(self, words: Sequence[Word]) -> Box:
        """Around a letter or two, the detector takes in the field's border, and buttons at its end."""
        box, field = _around(words), self._field
        end = field.box._replace(x=field.inside.right, w=field.box.right - field.inside.right)
        if any(each.kind == "control" and each.box.overlaps(end) for each in self._verdict.page.elements):
            room = self.box.x + end.x - field.box.x + 2 - box.x
            box = box._replace(w=min(box.w, room)) if room > 0 else box
        if self._field.tag != "input" or box.h < 2 * self._font_px:
            return box
        start, half = self.box.x + self._field.inside.x - self._field.box.x - 2, self._font_px / 2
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

    def _rows_of_words(self, screen: Screen) -> Iterator[list[Word]]:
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
            if is_wordy(_text(row)) or row[0].box.x < max(inside.centre.x, inside.right - 2 * row[0].box.h)
        ]
        if field.kind == "editor":  # it may number its lines
            rows = [kept for row in rows if (kept := row[row[0].text.isdigit() :])]
        yield from sorted(rows, key=lambda row: row[0].box.y)

    def _begins_with_an_icon(self, word: Word, inside: Box) -> bool:
        """Such as a magnifier, which is read as a Q."""
        box = word.box
        is_across = box.x + self._font_px / 2 < inside.x < box.right - self._font_px / 2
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

    def _decoded(self, row: _Row) -> Decoded:
        read = row.proposals[0] if row.proposals else self._screen.weigh(row.box).best
        later = self._later(self._screen.at)
        own, others = self._retouched(row), [*self._earlier_view(row), *self._later_views(row, read, later)]
        views = [(own, row.box), *((retouched(screen, box, self._font_px), box) for screen, box in others)]
        views = sorted(views, key=lambda view: view[0].hides(view[1]))[:MOST_VIEWS]
        sights = [each for screen, box in views for each in self._sights(screen, box, screen.weigh)]
        if cut := self._bare(row):
            sights += self._sights(own, cut, own.weigh_alone)
        echoes = list(self._echoes(read, later))
        proposals = row.proposals if row.without_caret else ()
        if row.is_fleeting:
            sights = [replace(sight, most=ECHO / 2) for sight in sights]
        return decode(sights, proposals, echoes, self._prior, lambda texts: self._drawn(row, texts))

    def _bare(self, row: _Row) -> Box | None:
        """Its letters alone. Around a number, the detector takes in the field's border and arrows."""
        if row.without_caret or self._field.type != "number":
            return row.without_caret
        inside = self._inside
        area = row.box.clipped(inside._replace(w=inside.w - ARROW_PX))
        picture = self._retouched(row).crop(area, at_css_size=True)
        digits = bounds(ink(picture)).moved(area.x, area.y) if picture.size else None
        return digits.grown(1).clipped(area) if digits and digits.area else None

    def _sights(self, screen: Screen, box: Box, weigh: Callable[[Box, float], Likelihoods]) -> list[Sight]:
        weight = COVERED_WEIGHT if screen.hides(box) else 1
        has_caret = may_end_in_a_caret(screen, box, self._font_px)
        views = (weigh(box, stretch) for stretch in STRETCHES)
        return [
            Sight(each, weight, may_end_in_a_caret=has_caret, is_small=screen.scale < 1) for each in views
        ]

    def _retouched(self, row: _Row) -> Screen:
        return retouched(self._screen, row.extent, self._font_px)

    def _drawn(self, row: _Row, texts: list[str]) -> list[float] | None:
        if row.is_fleeting:
            return None
        screen, box = self._retouched(row), row.without_caret or row.box.grown(1, 2)
        picture = screen.crop(box)
        hidden = np.zeros_like(picture)
        if screen.hidden:
            place = screen.hidden.moved(-box.x, -box.y)
            hidden[Box(*(round(side * screen.scale) for side in place)).slices] = 1
        return misfits(self._handle, picture, hidden, screen.scale, texts) if picture.size else None

    def _later(self, at: float) -> list[Screen]:
        """Screens that the rehearsal will read anyway."""
        cues = [cue for cue in self._video.reading.actions if cue.likely and cue.after.at >= at]
        keyframes = sorted(
            {k for cue in cues for k in (cue.before, cue.after) if k.at > at}, key=lambda k: k.at
        )
        return list(
            map(
                self._video.screen, dict.fromkeys([*keyframes[:MOST_LATER_SCREENS], self._video.reading.last])
            )
        )

    def _earlier_view(self, row: _Row) -> Iterator[tuple[Screen, Box]]:
        """The same text before the pointer came onto its middle."""
        now, hidden, box = self._screen, self._screen.hidden, row.box
        if row.without_caret or not (hidden and now.hides(box)):
            return
        if hidden.x <= box.x or hidden.right >= box.right:
            return  # letters may have come or gone under it
        ends = box._replace(w=hidden.x - box.x), Box.between(hidden.right, box.y, box.right, box.bottom)
        for screen in reversed(self._video.screens_between(0, now.at)[-MOST_LATER_SCREENS:]):
            if any(now.changed_pixels(end, screen, end) > LETTER_PIXELS for end in ends):
                return
            if not screen.hides(box):
                yield screen, box
                return

    def _later_views(self, row: _Row, read: str, later: Sequence[Screen]) -> Iterator[tuple[Screen, Box]]:
        edits = (
            cue.at
            for cue in self._video.reading.actions
            if cue.typed and cue.at > self._screen.at
            if any(self._video.box(each).overlaps(row.box) for each in cue.typed.rows)
        )
        edited_at = next(edits, math.inf)
        for screen in takewhile(lambda screen: screen.at < edited_at, later):
            rows = (r for r in self._rows_of_words(screen) if abs(_around(r).centre.y - row.box.centre.y) < 4)
            words = next(rows, None)
            is_as_long = words and abs(_around(words).right - row.box.right) < 0.6 * row.box.h + 3
            if not words or not (
                likeness(_text(words), read) >= SAME_TEXT and (is_as_long or self._screen.hides(row.box))
            ):
                if screen.at > self._screen.at + 0.5:
                    return
                continue
            yield screen, _around(words)

    def _echoes(self, read: str, later: Sequence[Screen]) -> Iterator[Echo]:
        if len(key_of(read)) < SHORTEST_ECHO:
            return
        known = {key_of(line.text) for line in self._screen.lines if not self.box.overlaps(line.box)}
        found: dict[tuple[str, Box], Echo] = {}
        keys = (cue.at for cue in self._video.reading.actions if cue.likely and cue.verb == "press")
        sent = next(
            (at for at in keys if at > self._screen.at), math.inf
        )  # a text may take its field's place
        for screen in later:
            for line in screen.lines:
                is_new = key_of(line.text) not in known and (
                    screen.at > sent or not self.box.covers(line.box)
                )
                if is_new and not screen.hides(line.box) and (parts := _around_echo(line, read)):
                    found.setdefault((line.text, line.box), Echo(screen.weigh(line.box), *parts))
        yield from sorted(found.values(), key=lambda echo: -fuzz.ratio(echo.text, read))[:MOST_VIEWS]

    def _joint(self, above: _Row, below: _Row) -> str:
        right = self.box.x + self._field.inside.right - self._field.box.x
        first = next((w.box.w for w in self._screen.words_in(below.box.grown(2))), below.box.w)
        rows = max(1, round((below.box.centre.y - above.box.centre.y) / self._pitch))
        is_wrapped = rows == 1 and above.box.right + first + above.box.h / 2 > right
        is_plain = self._field.tag == "textarea"  # an editor's paragraphs stand apart by themselves
        return " " if is_wrapped else "\n" * (rows if is_plain else 1)

    def _is_full(self, row: Box, spare_letters: int) -> bool:
        return row.w > self._field.inside.w - spare_letters * self._font_px

    def _is_at_the_end(self, row: Box) -> bool:
        inside = self._inside
        is_last_row = self._field.tag == "input" or row.centre.y + 1.5 * self._pitch > inside.bottom
        return is_last_row and inside.right - row.right < SPARE_LETTERS * self._font_px

    def _may_be_longer(self, row: _Row, text: str) -> bool:
        """Unless it was seen to be typed."""
        is_full = self._field.tag == "input" and self._is_full(row.box, 1)
        return is_full and len(text) > max(SHORTEST_ECHO, 2 * self._prior.keystrokes)

    def _unaccounted(self, rows: Sequence[_Row], decoded: Sequence[Decoded]) -> str:
        for row, each in zip(rows, decoded, strict=True):
            if self._field.recased and each.text.lower() != each.text.upper():
                return "This field's style hides which letters were typed as capitals"
            if self._may_be_longer(row, each.text):
                return FILLS_ITS_FIELD
            if self._screen.hides(row.box):
                continue
            screen, box = self._retouched(row), self._bare(row) or row.box.grown(1, 2)
            if max(screen.weigh_alone(box).confidence, screen.weigh(row.box).confidence) < LEGIBLE:
                return "The typed text is hard to read"
            if has_unread_marks(screen.crop(box.grown(0, 1)), each.text):
                return "The video shows letters or accents in the typed text that could not be read"
        return ""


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


def _around_echo(line: Line, read: str) -> tuple[str, str, str] | None:
    words, count = line.text.split(), len(read.split())
    spans = [
        (start, start + n)
        for n in {count, max(1, count - 1), count + 1}
        for start in range(len(words) - n + 1)
    ]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: fuzz.ratio(" ".join(words[slice(*span)]).lower(), read.lower()))
    own = read[-1] + "".join(closing for opening, closing in BRACKETS.items() if opening in read)
    text = " ".join(words[start:end]).lstrip(_AROUND.replace(read[0], ""))
    text = text.rstrip("".join(set(_AROUND) - set(own)))
    if not text or likeness(text, read) < SAME_TEXT:
        return None
    at = line.text.index(text, len(" ".join(words[:start])))
    return line.text[:at], text, line.text[at + len(text) :]


def _around(words: Sequence[Word]) -> Box:
    return Box.around(word.box for word in words)


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
