"""Gives one row of typed text, by adding up all that the video shows of it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import digits

import numpy as np
from rapidfuzz import fuzz, process

from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.video import UNDER_POINTER

# All in nats.
MOST_PER_VIEW = 12.0  # one spoilt view must not outvote the others
CARET = 1.0  # for a stroke after the text: a caret too faint to be retouched
LOST_DOT = 1.5  # for an i that is read as an l
ECHO = 5.0  # for a text that the app shows again; less than a clear view, since it may be another text
READER = 1.0  # for the reader's own choice
KEYSTROKES = 1.0  # for as many letters as keys were seen; slips and quick keys spoil the count
KNOWN_WORD = 2.0
UNKNOWN_WORD = 3.5  # that neither the page nor its language has
FOREIGN_LETTER = 3.0  # that the page has nowhere
FOREIGN_MARK = 9.0  # that keyboards lack
ODD_CASE = 2.0  # a capital or digit inside a word, or a bracket without its fellow
IMPOSSIBLE = 20.0  # in a field of this type
DRAWN = 25.0  # for each letter's worth of ink by which one text fits better in the field's own font
CLEAR_MARGIN = 6.0
RIVAL_LIKELIHOOD = 0.003
MOST_CANDIDATES = 60
ALIKE_PERCENT = 75

_ODD = re.compile(
    r"(?<=[a-z])[A-Z0-9|!](?=[a-z])|(?<![\w.])\d(?=[a-z]{3})|(?<=[a-z]{2})[I|]\b|\||\s\s"
    r"|\bl(?=ll|[b-df-hjkmnp-tv-xz][a-z])|(?<=[^\d\s] )l(?!\S)"  # most fonts draw a capital I like an l
)
BRACKETS = {"(": ")", "[": "]", "{": "}"}
_BORDER = re.compile(r"[^\w.-]+")  # of a field, as it is read before a number
_STROKES = tuple("|lI1!)]")
_PLAIN = str.maketrans("‘’“”–—·", "''\"\"--.")


@dataclass(frozen=True)
class Sight:
    """The row in one frame."""

    likelihoods: Likelihoods
    weight: float = 1.0
    most: float = MOST_PER_VIEW  # that it may hold against a text
    may_end_in_a_caret: bool = True
    is_small: bool = False  # the video has fewer pixels than the page


@dataclass(frozen=True)
class Echo:
    """A later line that seems to repeat the row."""

    likelihoods: Likelihoods
    before: str
    text: str
    after: str


@dataclass(frozen=True)
class Prior:
    letters: frozenset[str]  # of the page
    input_type: str
    words: frozenset[str] = frozenset()  # of the page, in lower case; people search for what is there
    keystrokes: int = 0  # that the reader has counted
    lexicon: Lexicon | None = None

    def known_words_like(self, text: str) -> list[str]:
        found = process.extract(
            text.lower(), self.words, scorer=fuzz.ratio, limit=2, score_cutoff=ALIKE_PERCENT
        )
        return [word.capitalize() if text[:1].isupper() else word for word, _, _ in found]

    def respellings(self, text: str) -> list[str]:
        return list(self.lexicon.respellings(text)) if self.lexicon else []

    def _is_familiar(self, word: str) -> bool:
        """An accent has its own cost, and word lists often lack it."""
        return word.lower() in self.words or bool(self.lexicon and self.lexicon.knows(_unaccented(word)))

    def cost(self, text: str) -> float:
        known = "".join(word for word in text.split() if self.lexicon and self.lexicon.knows(word))
        usual = self.letters | {letter for letter in known if letter.isalpha()}
        foreign = [letter for letter in text if not letter.isascii() and letter not in usual]
        is_latin = sum(letter.isascii() for letter in text) >= len(foreign)
        accented = sum(
            letter.isalpha() and (not is_latin or "LATIN" in unicodedata.name(letter, ""))
            for letter in foreign
        )
        is_impossible = not re.fullmatch(_FORMS.get(self.input_type, ".*"), text)
        unknown = self.lexicon.unknown_in(text) if self.lexicon else []
        return (
            UNKNOWN_WORD * sum(not self._is_familiar(word) for word in unknown)
            + FOREIGN_LETTER * (accented if is_latin else min(accented, 2))
            + FOREIGN_MARK * (len(foreign) - accented)
            + ODD_CASE * len(_ODD.findall(text))
            + ODD_CASE * sum(text.count(one) != text.count(other) for one, other in BRACKETS.items())
            + IMPOSSIBLE * is_impossible
            - KNOWN_WORD * (len(text) > 3 and text.lower() in self.words)
            - KEYSTROKES * (len(text) == self.keystrokes)
        )


_FORMS = {"number": r"-?\d*\.?\d+", "email": r"\S+", "url": r"\S+"}


@dataclass(frozen=True)
class Decoded:
    text: str
    rival: str | None
    margin: float


def decode(
    sights: Sequence[Sight],
    proposals: Sequence[str],
    echoes: Sequence[Echo],
    prior: Prior,
    draw: Callable[[list[str]], list[float] | None],
) -> Decoded:
    """The first of the `proposals` is the reader's. `draw` gives misfits, if the font is the video's."""
    readings = [*proposals, *(sight.likelihoods.best for sight in sights)]
    spellings = {text.lower() for text in readings}  # an echo's case tells nothing
    readings += [echo.text for echo in echoes if echo.text.lower() not in spellings]
    respelt = prior.respellings(readings[0]) if readings else []
    readings += [*prior.known_words_like(readings[0]), *respelt] if readings else []
    readings += [sight.likelihoods.best[:-1] for sight in sights]
    readings += [rival for sight in sights for rival in sight.likelihoods.rivals(RIVAL_LIKELIHOOD)]
    readings += [each for sight in sights for each in _without_a_hidden_stroke(sight.likelihoods)]
    is_number = prior.input_type == "number"
    if is_number and any(readings):  # it takes nothing else, whatever the video is read as
        readings = [*readings[:1], *(re.sub(r"[^\d.-]", "", text) for text in readings), *digits, *readings]
    variants = (each.strip() for text in readings for each in (text, _as_keyed(text), _unaccented(text)))
    texts = list(filter(None, dict.fromkeys(variants)))[:MOST_CANDIDATES]
    if not texts:
        return Decoded("", None, 0.0)
    # Noise does not put the same accent into the field and into a line elsewhere.
    echoed = {letter for echo in echoes for letter in echo.text if letter in readings[0]}
    prior = replace(prior, letters=prior.letters | echoed)
    readers = [proposals[0], *respelt] if proposals else []
    costs = np.array([prior.cost(text) - READER * (text in readers) for text in texts])
    by_sight = [_costs(each, texts, is_number=is_number) for each in sights]
    if sights:
        costs += np.average(by_sight, 0, [each.weight for each in sights])
    if echoes:
        costs += np.min([_echo_costs(echo, texts) for echo in echoes], axis=0)
    close = [at for at in np.argsort(costs)[:5] if costs[at] < costs.min() + CLEAR_MARGIN]
    if len(close) > 1 and (misfits := draw([texts[at] for at in close])):
        costs[close] += np.minimum(DRAWN * (np.array(misfits) - min(misfits)), CLEAR_MARGIN)
    best, *others = np.argsort(costs)
    if not others:
        return Decoded(texts[best], None, MOST_PER_VIEW)
    # Where no view allows for it, a text has won only because its rivals can't be typed.
    is_unseen = sights and not echoes and all(each[best] >= MOST_PER_VIEW for each in by_sight)
    return Decoded(texts[best], texts[others[0]], 0.0 if is_unseen else float(costs[others[0]] - costs[best]))


def _costs(sight: Sight, texts: list[str], *, is_number: bool) -> list[float]:
    costs = np.array(sight.likelihoods.shortfalls(texts, _as_keyed))
    best = sight.likelihoods.best
    if is_number and (border := _BORDER.match(best)):
        costs = np.minimum(costs, sight.likelihoods.shortfalls([border[0] + e for e in texts], _as_keyed))
    if best[-1:] in _STROKES and sight.may_end_in_a_caret:
        with_caret = sight.likelihoods.shortfalls([text + best[-1] for text in texts], _as_keyed)
        costs = np.minimum(costs, np.array(with_caret) + CARET)
    costs[[at for at, text in enumerate(texts) if text in _without_a_hidden_stroke(sight.likelihoods)]] = 0
    # Blur joins a dot to its stem, and the recogniser is sure of an l.
    for at, text in enumerate(texts):
        if sight.is_small and _has_lost_a_dot(best, text):
            costs[at] = min(costs[at], costs.min() + LOST_DOT)
    capped: list[float] = np.minimum(costs - costs.min(), sight.most).tolist()
    return capped


def _has_lost_a_dot(read: str, text: str) -> bool:
    return any(read == f"{text[:at]}l{text[at + 1 :]}" for at, letter in enumerate(text) if letter == "i")


def _without_a_hidden_stroke(row: Likelihoods) -> list[str]:
    """Over text, the pointer is a stroke itself."""
    letters, floors = [letter for letter, _, _ in row.letters], row.floors
    hidden = (
        at
        for at, (letter, x, _) in enumerate(row.letters)
        if letter in _STROKES and floors is not None and floors[int(x / row.pitch)] >= UNDER_POINTER
    )
    return ["".join(letters[:at] + letters[at + 1 :]).strip() for at in hidden]


def _echo_costs(echo: Echo, texts: list[str]) -> list[float]:
    """Styles and apps change the case."""
    lines = [echo.before + text + echo.after for text in texts]
    return [min(ECHO, cost) for cost in echo.likelihoods.shortfalls(lines, _caseless)]


def _caseless(letter: str) -> str:
    return _as_keyed(letter).lower()


def _as_keyed(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", _as_keyed(text))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not "\u0300" <= c <= "\u036f"))
