"""The form in which texts are looked up: without what pixels don't tell, or what doesn't matter."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from pytest_autotestai.reading.model import Line

SAME_READING_PERCENT = 90  # of one line, read twice
_LOOK_ALIKES = str.maketrans("ilo", "110")


@lru_cache(maxsize=1 << 16)
def key_of(text: str) -> str:
    """The letters and digits of a text, without case, accents and the difference between l and 1."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text.casefold()) if letter.isalnum())
    return "".join(letters).translate(_LOOK_ALIKES)


def joined_key(texts: Iterable[str]) -> str:
    return "".join(map(key_of, texts))


def line_keys(lines: Iterable[Line]) -> set[str]:
    return {key_of(line.text) for line in lines if is_wordy(line.text)}


def is_wordy(text: str) -> bool:
    """Whether this is surely text. An icon is read as a letter or two."""
    runs = ["".join(letters) for is_letter, letters in groupby(text, str.isalpha) if is_letter]
    is_phrase = sum(len(run) == 2 and run[1].islower() for run in runs) > 1
    return is_phrase or any(len(run) >= (2 if has_wide_letters(run[0]) else 3) for run in runs)


def has_wide_letters(text: str) -> bool:
    """As Chinese, Japanese and Korean have."""
    return any(letter.isalpha() and unicodedata.east_asian_width(letter) == "W" for letter in text)


def likeness(one: str, other: str) -> float:
    """From 0 to 1; 0 if either has no letters."""
    return fuzz.ratio(key_of(one), key_of(other)) / 100 if key_of(one) and key_of(other) else 0.0


def is_same_reading(key: str, other: str) -> bool:
    same_digits = [c for c in key if c in "23456789"] == [c for c in other if c in "23456789"]
    return key == other or (same_digits and fuzz.ratio(key, other) >= SAME_READING_PERCENT)


def is_part_of(part: str, whole: str, least: float = 0.85) -> bool:
    """Allowing for misread letters in a long text."""
    one, other = key_of(part), key_of(whole)
    is_long = 4 < len(one) <= len(other) + 1
    return bool(one) and (one in other or (is_long and fuzz.partial_ratio(one, other) >= 100 * least))


def has_only_lost_letters(read: str, text: str) -> bool:
    return LCSseq.similarity(key_of(read), key_of(text)) == len(key_of(read))
