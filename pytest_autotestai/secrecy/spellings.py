"""Finds a secret however a page, an address or a message spells it: each character in any encoding."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from html.entities import html5

BLANK = "***"
LAYERS = 2  # of encodings; one that is repeated, as in %252520, counts once
SHORTEST_TELLING = 6  # characters
LONG = 14  # characters from which even plain words don't come together by chance
BEGINNING = 4  # characters

Span = tuple[int, int]

_SPACES = " \t\n\r\N{NO-BREAK SPACE}"
_LETTER_ESCAPES = {"\t": "t", "\n": "n", "\r": "r", "\b": "b", "\f": "f"}


def blanked(text: str, secrets: Iterable[str], blank: str = BLANK) -> str:
    return without_spans(text, spelt_spans(text, secrets), blank)


def spelt_spans(text: str, secrets: Iterable[str]) -> list[Span]:
    whole = (unicodedata.normalize("NFC", secret.strip()) for secret in secrets)
    begun = (secret for secret in whole if secret and _beginning(secret).search(text))
    return [found.span() for secret in begun for found in _pattern(secret).finditer(text)]


def without_spans(text: str, spans: Iterable[Span], blank: str = BLANK) -> str:
    """Spans that overlap get one blank."""
    parts, done = [], 0
    for start, end in sorted(spans):
        parts += [text[done:start], blank] if start >= done else []
        done = max(done, end)
    return "".join([*parts, text[done:]])


def is_telling(secret: str) -> bool:
    """Whether no page has this text by chance, as it may have `admin` or `1234`."""
    is_mixed = any(map(str.isalpha, secret)) and not secret.replace(" ", "").isalpha()
    return len(secret) >= (SHORTEST_TELLING if is_mixed else LONG)


def gives_away(text: str, secrets: Iterable[str]) -> bool:
    """A link that is called `admin` does not, though that may be the password."""
    return bool(spelt_spans(text, filter(is_telling, secrets)))


@lru_cache(64)
def _beginning(secret: str) -> re.Pattern[str]:
    """Compiling takes milliseconds for each character, and most runs never meet their secret in a text."""
    return re.compile(_sequence(secret[:BEGINNING]), re.IGNORECASE)


@lru_cache(64)
def _pattern(secret: str) -> re.Pattern[str]:
    # A `?` or `#` ends the path that a message quotes.
    head = re.split("[?#]", secret)[0]
    head = head if is_telling(head) else secret
    rest = f"(?:{_sequence(secret[len(head) :])})?" if head != secret else ""
    return re.compile(_sequence(head) + rest, re.IGNORECASE if is_telling(secret) else 0)


def _sequence(text: str) -> str:
    """A page collapses white space."""
    space = _any_of([*(_spelt(each, LAYERS) for each in _SPACES), r"\s"]) + "+"
    return "".join(space if part.isspace() else _character(part) for part in re.findall(r"\s+|\S", text))


def _character(char: str) -> str:
    forms = dict.fromkeys([unicodedata.normalize("NFD", char), char, *(["/"] if char == "\\" else [])])
    return _any_of("".join(_spelt(each, LAYERS) for each in form) for form in forms)


@cache
def _spelt(char: str, layers: int) -> str:
    """The plain character comes last, since `%` is also how `%25` begins."""
    return _any_of([*(_escapes(char, layers - 1) if layers else ()), re.escape(char)])


def _escapes(char: str, layers: int) -> Iterator[str]:
    """The signs of an escape may be encoded in their turn."""
    percent, ampersand, backslash, hash_, semicolon = (_spelt(sign, layers) for sign in "%&\\#;")
    code, utf8 = ord(char), char.encode("utf-8", "replace")
    utf16 = re.findall("....", char.encode("utf-16-be", "replace").hex())
    percent, ampersand = f"{percent}(?:25)*", f"{ampersand}(?:amp;)*"
    yield "".join(percent + _hex(f"{byte:02x}") for byte in utf8)
    named = [f"{hash_}(?:0*{code}|[xX]0*{_hex(f'{code:x}')})", *_entity_names().get(char, ())]
    yield ampersand + _any_of(named) + semicolon
    yield "".join(f"{backslash}u{_hex(unit)}" for unit in utf16)
    if len(utf8) > 1:
        yield "".join(f"{backslash}x{_hex(f'{byte:02x}')}" for byte in utf8)
        yield "".join(f"{percent}u{_hex(unit)}" for unit in utf16)  # JavaScript's `escape`
        yield f"{backslash}U{_hex(f'{code:08x}')}"
        yield re.escape(utf8.decode("latin-1"))  # as a server that expects another charset repeats it
    if code < 0x100:
        yield _any_of([f"{backslash}x", percent]) + _hex(f"{code:02x}")
    if char in _LETTER_ESCAPES:
        yield backslash + _LETTER_ESCAPES[char]
    if char.isascii() and not char.isalnum():
        yield backslash + _spelt(char, layers)
    if char in "'\"":  # YAML, SQL and CSV double them
        yield _spelt(char, layers) * 2
    if char == " ":
        yield _spelt("+", layers)


@cache
def _entity_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, char in html5.items():
        if name.endswith(";"):
            names.setdefault(char, []).append(name[:-1])
    return names


def _hex(digits: str) -> str:
    return "".join(f"[{each}{each.upper()}]" if each.isalpha() else each for each in digits)


def _any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(dict.fromkeys(patterns))})"
