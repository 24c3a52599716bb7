"""Tells by the video alone whether anybody has changed a field's text."""

from __future__ import annotations

import math
from collections.abc import Iterable

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import sharp_change
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_same_reading, is_wordy, joined_key, key_of
from pytest_autotestai.rehearsal.video import Screen, Video

SURROUNDINGS_PX = 120
RING_PX = 4  # of a focus ring
LETTER_PIXELS = 12
CARETS = 3  # columns of pixels that one changes as it moves


def is_unedited(field: Box, screen: Screen, since: tuple[Screen, Box], video: Video) -> bool:
    """If it is as on an earlier screen, and has been so from when it came into its present place."""
    inside, (first, its_place) = field.grown(-RING_PX), since
    was_read = first.words_in(its_place) and not first.hides(its_place)
    if was_read and screen.changed_pixels(inside, first, its_place.grown(-RING_PX)) > LETTER_PIXELS:
        return False
    for earlier in reversed(video.screens_between(0, screen.at)):
        whole, framed, own = (
            _changed_pixels(box, earlier, screen)
            for box in (field.grown(SURROUNDINGS_PX), field.grown(RING_PX), inside)
        )
        if whole - framed > 2 * max(own, LETTER_PIXELS):
            break
        if own > LETTER_PIXELS:
            return False
    return True


def is_edited_since(sight: tuple[Screen, Box], screen: Screen) -> bool:
    """A letter that is put into a text moves the rest, which changes more than a caret does."""
    earlier, text = sight
    if screen.at <= earlier.at or any(each.hides(text) for each in (earlier, screen)):
        return False
    return CARETS * text.h < screen.changed_pixels(text, earlier, text) < math.inf


def filled_by_the_app(
    differences: Iterable[Difference], cue: Action, video: Video, page: Snapshot
) -> list[Difference]:
    """Nobody types into several fields with one click. The browser's autofill takes in the focused one."""
    values = [each for each in differences if each.kind == "value" and each.seen and each.element]
    if cue.verb == "fill" or not values[1:]:
        return []
    before, after = video.screen(cue.before), video.screen(cue.after)

    def text(screen: Screen, field: Box) -> str:
        return joined_key(word.text for word in screen.words_in(field))

    filled = [e for e in values if text(before, e.in_video) != text(after, e.in_video) == key_of(e.seen)]
    stays = 2 * len({w.text for w in before.words} & {w.text for w in after.words}) > len(before.words)
    is_autofill = page.focus and any(e.element and e.element.number == page.focus.number for e in filled)
    return filled if filled[1:] and stays and not is_autofill else []


def wiped(differences: Iterable[Difference], before: Snapshot) -> list[Difference]:
    """The entries that the video keeps, if a step has emptied several on the page."""
    entries = {(each.name, key_of(each.value)) for each in before.elements if each.takes_text and each.value}
    emptied = (each for each in differences if each.kind == "value" and not each.shown)
    kept = [each for each in emptied if each.element and (each.element.name, key_of(each.seen)) in entries]
    return kept if kept[1:] else []


def of_another_record(differences: Iterable[Difference], before: Snapshot) -> list[Difference]:
    """The fields of a form that a step has opened, if several hold quite other texts than in the video."""
    known = {(each.name, each.value) for each in before.elements}
    values = (each for each in differences if each.kind == "value" and not volatile_spans(each.shown))
    new = (each for each in values if each.element and (each.element.name, each.shown) not in known)
    unlike = [each for each in new if is_wordy(each.seen) and is_wordy(each.shown) and _are_other_texts(each)]
    return unlike if unlike[1:] else []


def _changed_pixels(box: Box, one: Screen, other: Screen) -> float:
    was, now = one.crop(box), other.crop(box)
    return float(sharp_change(was, now).sum()) / one.scale**2 if was.size else 0


def _are_other_texts(value: Difference) -> bool:
    """Not one text, misread, cut short or edited at its end."""
    shorter, longer = sorted(map(key_of, (value.seen, value.shown)), key=len)
    return shorter not in longer and not is_same_reading(shorter, longer[: len(shorter)])
