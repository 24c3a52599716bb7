"""Tells which differences lie in a field or a list, and looks into those where no text was found."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator, Sequence

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Word
from pytest_autotestai.reading.pixels import bounds, ink
from pytest_autotestai.reading.typed.values import is_masked
from pytest_autotestai.rehearsal.judge.added_fields import FIELD_KINDS, added_fields
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, joined_key, key_of, likeness
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair
from pytest_autotestai.rehearsal.judge.outlines import box_in_video, has_edges
from pytest_autotestai.rehearsal.judge.pixels import AS_LIKELY
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.values.dates import DATE_TYPES, native_value
from pytest_autotestai.rehearsal.values.retouching import retouched
from pytest_autotestai.rehearsal.video import Screen

MASK = "•••"  # stands for any masked text
SURE_DIGITS = 0.95
STRAY_PX = 60  # a field may lie less far from where the words around it put it
BORDER_PX = 5
LINE_HEIGHT = 1.2  # in font sizes
ARROW_PX = 18  # at the end of a list or a number field


class Fields:
    def __init__(self, screen: Screen, view: View, layout: Layout) -> None:
        self._screen, self._view, page = screen, view, view.page
        fields = sorted(
            (e for e in page.elements if e.kind in FIELD_KINDS and e.sight in ("shown", "away")),
            key=lambda field: field.box.area,
        )
        self._added, places = added_fields(page, layout)
        placed = (
            (each, places.get(each) or layout.box_in_video(each.box, each.layer)) for each in fields[:200]
        )
        self._placed = [(field, box) for field, box in placed if box.overlaps(Box(0, 0, *screen.size))]

    def holding(self, difference: Difference) -> Element | None:
        fixed = difference.passage if difference.shown else None
        for field, box in self._placed:
            # Some toolkits draw the placeholder themselves.
            if fixed and not fixed.editable and (field.value or fixed.text != field.placeholder):
                continue
            is_filmed = difference.seen and field.number not in self._added
            if (is_filmed and box.distance(difference.in_video.centre) == 0) or (
                difference.shown and field.box.distance(difference.on_page.centre) == 0
            ):
                return field
        return None

    def begins_with(self, line: Box) -> bool:
        """Whether it stands where the text of a one-line field starts."""
        return any(
            abs(line.x - box.x - (field.inside.x - field.box.x)) <= line.h and box.distance(line.centre) == 0
            for field, box in self._placed
            if field.tag == "input"
        )

    def differences(self, parts: dict[int, list[Difference]]) -> Iterator[Difference]:
        """`parts` are the differences of text in each field."""
        for field, box in (each for each in self._placed if each[0].number not in self._added):
            words = self._screen.words_in(box)
            seen = " ".join(word.text for word in words)
            if field.type == "password":
                has_text = field.revealed and any(
                    _tells(e, field) for e in parts.get(field.number, ()) if e.seen
                )
                seen = MASK if has_text or self._shows_dots(field, box) else ""
                differs = bool(seen) and not field.value
            elif field.type in DATE_TYPES:
                native = native_value(seen, field.type, month_first=True)
                differs = native is not None and not native.may_be(field.value)
            elif field.kind == "select" and (
                _is_with_an_arrow(words, field) or _is_only_redated(seen, parts.get(field.number, ()), field)
            ):
                differs = False
            elif field.tag == "input" and _has_several_rows(parts.get(field.number, ())):
                differs = False  # a menu lies over it
            else:
                kept = without_strays(words, field, box)
                strays = [word.box for word in words if word not in kept]
                own = (
                    e
                    for e in parts.get(field.number, ())
                    if not any(w.overlaps(e.in_video) for w in strays) or e.shown
                )
                differs = any(_tells(part, field) for part in own) or _has_become_negative(kept, field)
                is_lone = len(joined_key(word.text for word in kept)) <= (0 if differs else 1)
                if is_lone and (digits := self._lone_digits(field, box, kept)):
                    seen, differs = digits, digits != field.value
            if differs:
                yield Difference("value", seen, field.value, box, field.box, element=field)

    def is_hidden(self, entry: Difference, texts: Sequence[Difference]) -> bool:
        """Other words around it and no outline of the field tell of a toast, or of another screen."""
        box, around = entry.on_page, entry.in_video.grown(2 * STRAY_PX, STRAY_PX)
        others = (each for each in texts if not each.element and is_wordy(f"{each.seen} {each.shown}"))
        if is_wordy(entry.seen) or not any(each.in_video.overlaps(around) for each in others):
            return False
        end = Box(box.x, box.y, 0, box.h).grown(BORDER_PX)
        guess = end.moved(entry.in_video.x - box.x, entry.in_video.y - box.y)
        is_drawn = has_edges(self._view.crop(end)) and self._view.viewport.covers(end)
        return is_drawn and box_in_video(end, guess, STRAY_PX // 2, self._screen, self._view) is None

    def has_words_over_it(self, entry: Difference, texts: Sequence[Difference]) -> bool:
        around = entry.in_video.grown(2 * STRAY_PX, STRAY_PX)
        return any(is_wordy(each.seen) and each.in_video.overlaps(around) for each in texts)

    def _inside(self, field: Element, box: Box) -> Box:
        inside = field.inside.moved(box.x - field.box.x, box.y - field.box.y)
        return inside._replace(w=max(1, min(inside.w - _arrow_px(field), 8 * inside.h))).clipped(
            box.grown(-3)
        )

    def _shows_dots(self, field: Element, box: Box) -> bool:
        picture = self._screen.crop(self._inside(field, box))
        return picture.size > 0 and is_masked(picture)

    def _lone_digits(self, field: Element, box: Box, read: Sequence[Word]) -> str:
        """The detector passes over a lone digit. With the caret, it may be illegible, but is still there."""
        inside, screen = self._inside(field, box), self._screen
        is_telling = field.value.isdigit() if field.value else not field.placeholder
        picture = screen.crop(inside, at_css_size=True)
        if field.tag != "input" or not is_telling or not picture.size:
            return ""
        joined = (word.text for word in screen.words if word.box.x < box.x < inside.x < word.box.right)
        if field.value and any(re.search(rf"\D{field.value}$", text) for text in joined):
            return ""  # it was read with its label
        words = read if field.value or field.type == "number" else []
        text = words[0].box if len(words) == 1 else bounds(ink(picture)).moved(inside.x, inside.y)
        if text.w <= 3 or text.h < 6 or screen.hides(text if words else inside):  # a lone 1 may be the caret
            return ""
        own = next((word.box for word in self._view.page.words if word.field == field.number), None)
        weighed = (retouched(screen, text, own.h / LINE_HEIGHT) if own else screen).weigh(text)
        digits = weighed.best.rstrip("|")
        is_sure = digits.isascii() and digits.isdigit() and weighed.confidence >= SURE_DIGITS
        if field.type == "number" and words and not field.value:  # a 5 is read as an s
            cost, digit = min(zip(weighed.shortfalls(list(string.digits)), string.digits, strict=True))
            digits, is_sure = (digits, True) if is_sure else (digit, digit != "1" and cost <= AS_LIKELY)
        has_caret = own is not None and digits == f"{field.value}1"
        is_illegible = not (is_sure or read or field.placeholder) and len(field.value) == 1
        return field.value if has_caret or is_illegible else digits if is_sure else ""


def has_its_outline(field: Element, box: Box, screen: Screen, view: View) -> bool:
    """Whether the screen shows the field's far end, which typing leaves as it is."""
    end = Box(field.box.right, field.box.y, 0, field.box.h).grown(BORDER_PX)
    guess = end.moved(box.x - field.box.x, box.y - field.box.y)
    return box_in_video(end, guess, 2 * BORDER_PX, screen, view) is not None


def emptied_fields(screen: Screen, view: View, layout: Layout) -> set[int]:
    """Those whose text the video has elsewhere, as in a list's new row, while they stay where they were."""
    page, found = view.page, set[int]()
    inputs = (each for each in page.elements if each.tag == "input" and each.takes_text)
    filled: dict[int | None, Element] = {each.number: each for each in inputs if each.value}
    around = Layout([pair for pair in layout.pairs if page.words[pair.words[0]].field not in filled])
    for pair in layout.pairs:
        field = filled.get(page.words[pair.words[0]].field)
        if field and field.sight == "shown" and around.pairs:
            box = around.box_in_video(field.box, field.layer)
            moved = box.moved(0, round(pair.video.centre.y - box.centre.y))
            if abs(moved.y - box.y) > box.h and (
                any(_are_swapped(pair, other) for other in around.pairs)
                or [has_its_outline(field, each, screen, view) for each in (box, moved)] == [True, False]
            ):
                found.add(field.number)
    return found


def _are_swapped(one: Pair, other: Pair) -> bool:
    """Two words of one column, of which the upper one on the page is the lower one in the video."""
    is_column = one.layer == other.layer and one.page.grown(0, 1e4).overlaps(other.page)
    is_above = one.page.bottom <= other.page.y and one.video.y >= other.video.bottom
    is_below = other.page.bottom <= one.page.y and other.video.y >= one.video.bottom
    return is_column and other.weight >= 1 and (is_above or is_below)


def without_strays(words: Sequence[Word], field: Element, box: Box) -> list[Word]:
    """An icon, a counter or a hint stands far from where the text of its row ends."""
    if field.tag == "input" and field.flush_right:
        return _ending_at(box.x + field.inside.right - field.box.x, words)
    kept, start = list[Word](), box.x + field.inside.x - field.box.x
    is_plain = field.tag in ("input", "textarea") and field.flush_left
    for word in sorted(words, key=lambda word: word.box.x):
        row = (each for each in kept if abs(each.box.centre.y - word.box.centre.y) < each.box.h)
        goes_on = word.box.x < max([start, *(each.box.right for each in row)]) + STRAY_PX
        may_be_indented = word.box.x < box.centre.x and (is_wordy(word.text) or field.tag == "textarea")
        if not is_plain or goes_on or may_be_indented:
            kept.append(word)
    return kept


def _ending_at(end: int, words: Sequence[Word]) -> list[Word]:
    kept = list[Word]()
    for word in sorted(words, key=lambda word: -word.box.x):
        if word.box.right > (kept[0].box.x if kept else end) - STRAY_PX:
            kept.insert(0, word)
    return kept


def _has_become_negative(words: Sequence[Word], field: Element) -> bool:
    """Texts are compared without their signs."""
    return field.value[:1].isdigit() and "".join(word.text for word in words) == f"-{field.value}"


def _arrow_px(field: Element) -> int:
    """A box for one character has no room for an icon."""
    return (
        ARROW_PX if field.kind == "select" or field.type == "number" else min(ARROW_PX, field.inside.w // 5)
    )


def _is_with_an_arrow(words: Sequence[Word], select: Element) -> bool:
    """Its own choice, and one more sign that makes no other of its options."""
    *text, last = [word.text for word in sorted(words, key=lambda word: word.box.x)] or [""]
    is_another = joined_key([*text, last]) in map(key_of, select.options)
    return bool(text) and len(last) == 1 and joined_key(text) == key_of(select.value) and not is_another


def _is_only_redated(seen: str, parts: Sequence[Difference], select: Element) -> bool:
    """Its own choice with another date or id in it, where no other option reads as much like that."""
    others = (likeness(seen, each) for each in select.options if each != select.value)
    return all(part.explanation for part in parts) and max(others, default=0) < likeness(seen, select.value)


def _has_several_rows(parts: Sequence[Difference]) -> bool:
    boxes = [part.in_video for part in parts if len(key_of(part.seen)) > 1]
    return any(one.bottom <= other.y for one in boxes for other in boxes)


def _tells(part: Difference, field: Element) -> bool:
    """A placeholder is pale and easily lost, and an arrow, a caret or a line's number is read as text."""
    if field.locked and part.explanation:
        return False  # nobody can have entered this date
    if not field.value and (not part.seen or is_part_of(part.seen, field.placeholder, 0.7)):
        return False
    if is_wordy(part.seen) or (part.shown and not field.is_editor) or is_wordy(part.shown):
        return True
    if field.kind == "select":
        is_arrow = len(key_of(part.seen)) == 1 and part.on_page.centre.x > field.box.right - ARROW_PX
        others = (each for each in field.options if each != field.value)
        return not is_arrow and any(key_of(part.seen) in key_of(each) for each in others)
    is_at_an_end = not field.inside.x - 4 < part.on_page.centre.x < field.inside.right - _arrow_px(field)
    is_keyed = part.seen.isascii() and (len(key_of(part.seen)) > 1 or part.seen.isdigit())
    return is_keyed and not is_at_an_end and not field.is_editor


def grouped(differences: Sequence[Difference]) -> dict[int, list[Difference]]:
    parts: dict[int, list[Difference]] = {}
    for each in differences:
        if each.element and each.explanation in (None, "a date, id or duration"):
            parts.setdefault(each.element.number, []).append(each)
    return parts
