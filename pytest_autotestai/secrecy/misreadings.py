"""Finds a secret in text that was read from pixels: with wrong letters, or only in part."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from pytest_autotestai.secrecy.spellings import LONG, Span, is_telling, spelt_spans, without_spans

LETTERS_PER_SLIP = 5
SHORTEST_START, SHORTEST_MIDDLE = 4, 8  # characters of a secret that give some of it away

_LOOK_ALIKES = str.maketrans("OIl|", "0111")
_PIECE = re.compile(r"[^\W_]+|\S")
_WORD = re.compile(r"[^\s\"“”]\S*(?<![\"“”.,:;])")


def blanked_as_read(text: str, secrets: Iterable[str]) -> str:
    return without_spans(text, read_spans(text, secrets))


def read_spans(text: str, secrets: Iterable[str], *, eagerly: bool = False) -> list[Span]:
    """`eagerly` also takes a plain word with which a secret begins, as it does while it is being typed."""
    return [
        span
        for secret in secrets
        for span in (*_wholes(text, secret), *_parts(text, secret, eagerly=eagerly), *_cut_ends(text, secret))
    ]


def variable_in(typed: str, secrets: Mapping[str, str]) -> str | None:
    """That of the secret which a typed text seems to be, or to hold. `admin@shop.test` is not `admin`."""
    alike = (
        name
        for name, secret in secrets.items()
        if is_same_text(typed, secret) or (is_telling(secret) and any(_wholes(typed, secret)))
    )
    return min(alike, key=lambda name: Levenshtein.distance(typed, secrets[name]), default=None)


def is_same_text(read: str, secret: str) -> bool:
    """As far as pixels tell."""
    return _folded(read) == _folded(secret)


def _wholes(text: str, secret: str) -> Iterator[Span]:
    """One that might be an ordinary word counts only as a whole word, and spelt rightly."""
    is_plain = not is_telling(secret)
    for start, end in spelt_spans(text, [secret]):
        if not (is_plain and (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())):
            yield start, end
    fold = _folded if is_plain else _caseless
    sought, pieces = fold(secret), list(_PIECE.finditer(text))
    most, found = 0 if is_plain else len(sought) // LETTERS_PER_SLIP, []
    keys = [fold(piece[0]) for piece in pieces]
    for first, piece in enumerate(pieces):
        for last, key in enumerate(accumulate(keys[first : first + len(sought) + most]), first):
            if (slips := Levenshtein.distance(key, sought, score_cutoff=most)) <= most:
                found.append((slips, piece.start(), pieces[last].end()))
    taken: list[Span] = []
    for _, start, end in sorted(found):
        is_chance = not is_plain and len(secret) < LONG and _is_ordinary(text[start:end])
        if not is_chance and all(end <= other[0] or other[1] <= start for other in taken):
            taken.append((start, end))
    yield from taken


def _parts(text: str, secret: str, *, eagerly: bool) -> Iterator[Span]:
    whole, words = _caseless(secret), set(map(_caseless, secret.split()))
    for word in _WORD.finditer(text) if is_telling(secret) else ():
        part = word[0].removesuffix("…")
        key = _caseless(part)
        if len(key) < SHORTEST_START:
            continue
        if _is_ordinary(part):
            is_part = (eagerly or part != word[0]) and secret.startswith(part)
        else:
            is_part = whole.startswith(key) or key in words or (len(key) >= SHORTEST_MIDDLE and key in whole)
        if is_part:
            yield word.span()


def _cut_ends(text: str, secret: str) -> Iterator[Span]:
    """A long quotation is cut to the part that matters, which may be in the middle of the secret."""
    lengths = range(len(secret), SHORTEST_START - 1, -1)
    for cut in re.finditer("…", text) if is_telling(secret) else ():
        before, after = cut.span()
        yield from [(before - n, before) for n in lengths if text.endswith(secret[:n], 0, before)][:1]
        yield from [(after, after + n) for n in lengths if text.startswith(secret[-n:], after)][:1]


def _is_ordinary(text: str) -> bool:
    """The label "Password:" is one letter from `Password1`."""
    words = [word for each in text.split() if (word := each.rstrip(":*.,?!"))]
    return all(word.isalpha() and (word.islower() or word.istitle() or word.isupper()) for word in words)


def _folded(text: str) -> str:
    return "".join(text.split()).translate(_LOOK_ALIKES)


def _caseless(text: str) -> str:
    return _folded(text.upper().replace("L", "1"))
