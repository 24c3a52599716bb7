"""Compares words read from pixels with words from the DOM, allowing for OCR's slips."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from pytest_autotestai.locating.snapshot import PageWord, Snapshot

ALIKE_PERCENT = 79  # one wrong letter in five
MIN_FUZZY_CHARS = 4  # shorter words differ from each other by a single letter
_LOOK_ALIKES = str.maketrans("il|o", "1110")


@lru_cache(maxsize=1 << 16)
def key_of(text: str) -> str:
    """The letters and digits of a text, without what OCR gets wrong: case, accents, spaces, l and 1."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text.casefold()) if letter.isalnum())
    return "".join(letters).translate(_LOOK_ALIKES)


def is_wordy(text: str) -> bool:
    """Whether this is surely text. An icon is read as a letter or two, a bare number may be an id."""
    runs = ("".join(letters) for is_letter, letters in groupby(text, str.isalpha) if is_letter)
    return any(len(run) >= (2 if unicodedata.east_asian_width(run[0]) == "W" else 3) for run in runs)


def likeness(one: str, other: str) -> float:
    """From 0 to 1; 0 if either has no letters."""
    return fuzz.ratio(key_of(one), key_of(other)) / 100 if key_of(one) and key_of(other) else 0.0


def occurs_in(part: str, whole_key: str) -> bool:
    key = key_of(part)
    if len(key) <= MIN_FUZZY_CHARS:
        return bool(key) and key in whole_key
    compare = fuzz.partial_ratio if len(whole_key) >= len(key) else fuzz.ratio
    return key in whole_key or compare(key, whole_key, score_cutoff=ALIKE_PERCENT + 5) > 0


class LiveWords:
    """A snapshot's words, ready to be looked up by what OCR made of them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._by_key: dict[str, list[PageWord]] = defaultdict(list)
        drawn = [word for word in snapshot.words if word.sight != "faded"]
        for word in drawn:
            if key := key_of(word.text):
                self._by_key[key].append(word)
        self._keys = list(self._by_key)
        self._text = joined_key(word.text for word in drawn)

    def matches(self, text: str) -> list[PageWord]:
        key = key_of(text)
        if key in self._by_key:
            return self._by_key[key]
        if len(key) < MIN_FUZZY_CHARS:
            return []
        alike = process.extract(key, self._keys, scorer=fuzz.ratio, score_cutoff=ALIKE_PERCENT, limit=3)
        # Two words that OCR has joined are neither of them, and would anchor in the wrong place.
        others = (other for other, _, _ in alike if abs(len(other) - len(key)) <= 1)
        return [word for other in others for word in self._by_key[other]]

    def has_line(self, text: str, slips: int = 0) -> bool:
        """Whether the page has this text, but for so many wrong letters."""
        key = key_of(text)
        found = fuzz.partial_ratio_alignment(key, self._text, score_cutoff=ALIKE_PERCENT)
        if found is None:
            return False
        there = self._text[found.dest_start : found.dest_end]
        return min(Levenshtein.distance(key, part) for part in (there, there[1:], there[:-1])) <= slips

    def holds(self, text: str) -> bool:
        """Also finds words that OCR joined, split or cut short."""
        return bool(self.matches(text)) or occurs_in(text, self._text)


def joined_key(texts: Iterable[str]) -> str:
    return "".join(key_of(text) for text in texts)
