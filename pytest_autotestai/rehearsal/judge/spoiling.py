"""Tells words that the pointer, an edge or blur has spoilt from words that have changed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import has_only_lost_letters, is_part_of, key_of, likeness
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.video import Screen

SPOILT = 0.5  # likeness of a word to what is left of it


def is_spoilt(
    each: Difference, screen: Screen, lexicon: Lexicon, agreed: Collection[str], typed: Sequence[str]
) -> bool:
    """`agreed` are the page's texts that the video has shown before."""
    passage, hidden = each.passage, screen.maybe_hidden
    if each.element or not (passage and each.seen and each.shown) or _has_digits(each):
        return False
    # A rare word such as "Unstarred" is no word to the lexicon, but spoiling adds no letters.
    is_garbled = (
        lexicon.knows(each.shown)
        and not lexicon.knows(each.seen)
        and len(key_of(each.seen)) <= len(key_of(each.shown)) + 1
    )
    is_alike = likeness(each.seen, each.shown) >= SPOILT
    if passage.text not in agreed:  # a name or a typed text may really be spelt so
        is_data = passage.row or (
            (passage.message or passage.heading) and not has_only_lost_letters(each.seen, each.shown)
        )
        return is_garbled and is_alike and not (is_data or any(is_part_of(each.shown, t) for t in typed))
    is_as_wide = abs(each.in_video.w - each.on_page.w) <= each.on_page.h / 3
    if hidden and is_as_wide and hidden.grown(1).overlaps(each.in_video):
        return is_garbled or (each.is_near_miss and not passage.control)
    return is_garbled and is_alike


def _has_digits(each: Difference) -> bool:
    return any(map(str.isdigit, each.seen + each.shown))


def is_spoilt_by_the_pointer(text: Difference, screen: Screen) -> bool:
    return text.is_near_miss and not text.is_recount and screen.hides(text.in_video)
