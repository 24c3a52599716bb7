"""The words of a page's language. What OCR makes of a spoilt word is seldom another word."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

import wordfreq
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

RAREST_ZIPF = 2.5  # once in three million words
CHANCE_LETTERS = 7  # each letter fewer makes a text ten times as likely to be a word by chance
MOST_NEIGHBOURS = 3
_WORD = re.compile(r"[^\W\d_]{2,}")


class Lexicon:
    def __init__(self, language: str) -> None:
        """`language` is a page's `lang` attribute. With one that has no word list, nothing is a word."""
        self._words = _words_of(language.partition("-")[0].lower() or "en")

    def unknown_in(self, text: str) -> list[str]:
        return [word for word in _WORD.findall(text) if word.casefold() not in self._words]

    def knows(self, text: str) -> bool:
        return bool(_WORD.search(text)) and not self.unknown_in(text)

    def respellings(self, text: str) -> Iterator[str]:
        """The text with one unknown word replaced by a known one that is a letter or two away."""
        for word in self.unknown_in(text):
            found = process.extract(
                word.casefold(),
                self._words.keys(),
                scorer=Levenshtein.distance,
                score_cutoff=1 + (len(word) >= CHANCE_LETTERS),
                limit=MOST_NEIGHBOURS,
            )
            for other, _, _ in found:
                cased = (
                    other.upper() if word.isupper() else other.capitalize() if word[0].isupper() else other
                )
                yield text.replace(word, cased, 1)


@cache
def _words_of(language: str) -> dict[str, None]:
    """The commonest first."""
    if language not in wordfreq.available_languages():
        return {}
    bands = wordfreq.get_frequency_list(language)  # each is a hundredth of a Zipf rarer than the last
    return dict.fromkeys(
        word
        for rank, band in enumerate(bands[: round(100 * (9 - RAREST_ZIPF))])
        for word in band
        if 9 - rank / 100 >= CHANCE_LETTERS - len(word) and word.isalpha()
    )
