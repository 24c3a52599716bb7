"""Which open differences stop a rehearsal. The others let it go on while the next target is clear."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of

SHORTEST_ECHO = 3  # letters; a shorter value is found by chance
OTHER_SCREEN_WORDS = 12  # if so many differ, the page's fields are not the video's


def grave(differences: Iterable[Difference], typed: Sequence[str], *, is_result: bool) -> list[Difference]:
    """The most telling first. `is_result` is for what a write or the last action has brought up."""
    ranked = [(_rank(each, typed), each) for each in differences]
    least = 1 if is_result else 2
    return [each for rank, each in sorted(ranked, key=lambda each: -each[0]) if rank >= least]


def in_text(differences: Iterable[Difference]) -> list[Difference]:
    """Without those of fields and boxes, which forms are brought to."""
    return [each for each in differences if not each.element]


def size_of(differences: Iterable[Difference]) -> int:
    """In words."""
    return sum(each.size for each in differences)


def _rank(each: Difference, typed: Sequence[str]) -> int:
    passage = each.passage if each.shown or each.is_in_context else None
    texts = each.seen, each.shown
    if each.kind in ("value", "state"):
        return 2
    if each.kind in ("order", "place", "strike"):
        return 1
    if passage and (passage.message or passage.failure) and not passage.control and is_wordy(passage.text):
        return 4
    echoes = [key for value in typed if len(key := key_of(value)) >= SHORTEST_ECHO]
    if any(key in key_of(text) for key in echoes for text in texts):
        return 3
    has_digits = any(letter.isdigit() for text in texts for letter in text)
    if each.is_near_miss and any(map(is_wordy, texts)) and not has_digits:
        return 3
    if passage and passage.heading and all(map(is_wordy, texts)):
        return 2
    is_other_letter = each.is_in_context and all(text.isalpha() and text.isascii() for text in texts)
    is_other_word = is_other_letter or all(len(key_of(text)) > 1 for text in texts)
    return 1 if has_digits or is_other_word or any(map(is_wordy, texts)) else 0
