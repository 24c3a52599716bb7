"""Reads the text of one field from the video, from several views of each row and from its echoes."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np
from playwright.sync_api import ElementHandle

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import is_wordy, likeness
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.values.decoder import ECHO, Decoded, Echo, Prior, Sight, decode
from pytest_autotestai.rehearsal.values.echoes import AROUND, SAME_TEXT, SHORTEST_ECHO, echoes_of
from pytest_autotestai.rehearsal.values.edits import LETTER_PIXELS
from pytest_autotestai.rehearsal.values.ink import has_unread_marks
from pytest_autotestai.rehearsal.values.lettering import misfits
from pytest_autotestai.rehearsal.values.retouching import may_end_in_a_caret, retouched
from pytest_autotestai.rehearsal.values.rows import SPARE_LETTERS, FieldRows, Row, box_around, text_of
from pytest_autotestai.rehearsal.values.value import FILLS_ITS_FIELD, SCROLLED_OUT, Value
from pytest_autotestai.rehearsal.video import Screen, Video

SURE_MARGIN = 1.5  # nats; a thinner one is a question for the reviewer
THIN_MARGIN = 3.0  # and up to here, a note
LEGIBLE = 0.75  # the recogniser's confidence in the average letter
COVERED_WEIGHT = 0.2  # of a view with the pointer on the text
STRETCHES = (1.0, 1.4)
MOST_LATER_SCREENS = 8
MOST_VIEWS = 3
_STROKES = re.compile("[Il1| ]")


class FieldText:
    def __init__(self, video: Video, verdict: Verdict, field: Element, handle: ElementHandle) -> None:
        self._video, self._verdict, self._field, self._handle = video, verdict, field, handle
        self._screen = verdict.screen
        self._rows = FieldRows(video, verdict, field, handle)
        words = [word.text for word in verdict.page.words]
        others = (
            word.text.strip(AROUND).lower() for word in verdict.page.words if word.field != field.number
        )
        self._prior = Prior(
            frozenset("".join(words)),
            field.type if field.tag == "input" else "",
            frozenset(filter(str.isalpha, others)),
            lexicon=Lexicon(verdict.page.language),
        )

    def read(self, cue: Action | None, seen: str = "") -> Value:
        """`cue` is the typing, if the reader saw it. `seen` is a reading to fall back on."""
        if (
            cue
            and cue.typed
            and cue.typed.cut_off
            and self._rows.is_full(self._video.box(cue.typed.rows[0]), SPARE_LETTERS)
        ):
            return self._scrolled_out(cue)
        rows = self._rows.find(cue)
        self._prior = replace(self._prior, keystrokes=cue.typed.keystrokes if cue and cue.typed else 0)
        if not rows:
            is_a_hint = is_wordy(seen) and self._screen.words_in(self._rows.box)  # apart from the start
            return Value("" if is_a_hint else seen)
        decoded = [self._decoded(row) for row in rows]
        joints = [*(self._rows.joint(above, below) for above, below in pairwise(rows)), ""]
        text = "".join(each.text + joint for each, joint in zip(decoded, joints, strict=True))
        weakest = min(decoded, key=lambda each: each.margin)
        rival = weakest.rival and text.replace(weakest.text, weakest.rival, 1)
        doubt = f"The typed text may also be “{rival}”"
        is_covered = any(self._screen.hides(row.box) for row in rows)
        known = (word for word in self._prior.known_words_like(text) if is_covered and word != text)
        runner_up = next(known, rival if weakest.margin < THIN_MARGIN else None)
        value = Value(text, runner_up=runner_up, width=0 if is_covered else sum(row.box.w for row in rows))
        sight = self._screen, Box.around(row.extent for row in rows)
        value = replace(value, is_full=self._rows.is_at_the_end(rows[-1].box), sight=sight)
        if question := self._unaccounted(rows, decoded):
            return replace(value, question=question)
        if weakest.margin < SURE_MARGIN and not self._is_echoed(weakest):
            return replace(value, rival=rival, question=doubt)
        return replace(value, rival=rival, note=doubt) if weakest.margin < THIN_MARGIN else value

    def _is_echoed(self, row: Decoded) -> bool:
        """Whether the app shows this very text later, and never its rival. Strokes are misread there too."""
        if row.rival and _STROKES.sub("", row.text) == _STROKES.sub("", row.rival):
            return False
        echoes = {echo.text for echo in self._echoes(row.text, self._screen.at)}
        return row.text in echoes and row.rival not in echoes

    def _scrolled_out(self, cue: Action) -> Value:
        """The reader has joined the text from several frames. Only an echo can bear that out."""
        text = cue.value
        found = self._echoes(text, cue.after.at)
        echoes = [echo for echo in found if echo.text == text or echo.text not in text]  # it may be cut too
        if echoes:
            text = decode([], [text], echoes, self._prior, lambda _: None).text
        is_echoed = any(echo.text == text for echo in echoes)
        return Value(text, is_full=True, note="" if is_echoed else SCROLLED_OUT)

    def _decoded(self, row: Row) -> Decoded:
        read = row.proposals[0] if row.proposals else self._screen.weigh(row.box).best
        later = self._later(self._screen.at)
        own = self._rows.retouched(row)
        others = [*self._earlier_view(row), *self._later_views(row, read, later)]
        views = [
            (own, row.box),
            *((retouched(screen, box, self._rows.font_px), box) for screen, box in others),
        ]
        views = sorted(views, key=lambda view: view[0].hides(view[1]))[:MOST_VIEWS]
        sights = [each for screen, box in views for each in self._sights(screen, box, screen.weigh)]
        if cut := self._rows.bare(row):
            sights += self._sights(own, cut, own.weigh_alone)
        echoes = self._echoes(read, self._screen.at)
        proposals = row.proposals if row.without_caret else ()
        if row.is_fleeting:
            sights = [replace(sight, most=ECHO / 2) for sight in sights]
        return decode(sights, proposals, echoes, self._prior, lambda texts: self._drawn(row, texts))

    def _sights(self, screen: Screen, box: Box, weigh: Callable[[Box, float], Likelihoods]) -> list[Sight]:
        weight = COVERED_WEIGHT if screen.hides(box) else 1
        has_caret = may_end_in_a_caret(screen, box, self._rows.font_px)
        views = (weigh(box, stretch) for stretch in STRETCHES)
        return [
            Sight(each, weight, may_end_in_a_caret=has_caret, is_small=screen.scale < 1) for each in views
        ]

    def _drawn(self, row: Row, texts: list[str]) -> list[float] | None:
        if row.is_fleeting:
            return None
        screen, box = self._rows.retouched(row), row.without_caret or row.box.grown(1, 2)
        picture = screen.crop(box)
        hidden = np.zeros_like(picture)
        if screen.hidden:
            place = screen.hidden.moved(-box.x, -box.y)
            hidden[Box(*(round(side * screen.scale) for side in place)).slices] = 1
        return misfits(self._handle, picture, hidden, screen.scale, texts) if picture.size else None

    def _echoes(self, read: str, since: float) -> list[Echo]:
        return list(echoes_of(read, self._rows.box, self._screen, self._later(since), self._video))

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

    def _earlier_view(self, row: Row) -> Iterator[tuple[Screen, Box]]:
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

    def _later_views(self, row: Row, read: str, later: Sequence[Screen]) -> Iterator[tuple[Screen, Box]]:
        edits = (
            cue.at
            for cue in self._video.reading.actions
            if cue.typed and cue.at > self._screen.at
            if any(self._video.box(each).overlaps(row.box) for each in cue.typed.rows)
        )
        edited_at = next(edits, math.inf)
        for screen in takewhile(lambda screen: screen.at < edited_at, later):
            rows = (
                r for r in self._rows.words_on(screen) if abs(box_around(r).centre.y - row.box.centre.y) < 4
            )
            words = next(rows, None)
            is_as_long = words and abs(box_around(words).right - row.box.right) < 0.6 * row.box.h + 3
            if not words or not (
                likeness(text_of(words), read) >= SAME_TEXT and (is_as_long or self._screen.hides(row.box))
            ):
                if screen.at > self._screen.at + 0.5:
                    return
                continue
            yield screen, box_around(words)

    def _may_be_longer(self, row: Row, text: str) -> bool:
        """Unless it was seen to be typed."""
        is_full = self._field.tag == "input" and self._rows.is_full(row.box, 1)
        return is_full and len(text) > max(SHORTEST_ECHO, 2 * self._prior.keystrokes)

    def _unaccounted(self, rows: Sequence[Row], decoded: Sequence[Decoded]) -> str:
        for row, each in zip(rows, decoded, strict=True):
            if self._field.recased and each.text.lower() != each.text.upper():
                return "This field's style hides which letters were typed as capitals"
            if self._may_be_longer(row, each.text):
                return FILLS_ITS_FIELD
            if self._screen.hides(row.box):
                continue
            screen, box = self._rows.retouched(row), self._rows.bare(row) or row.box.grown(1, 2)
            if max(screen.weigh_alone(box).confidence, screen.weigh(row.box).confidence) < LEGIBLE:
                return "The typed text is hard to read"
            if has_unread_marks(screen.crop(box.grown(0, 1)), each.text):
                return "The video shows letters or accents in the typed text that could not be read"
        return ""
