"""Literal text and sidecar patterns as the regular expressions that Playwright hands to the browser."""

from __future__ import annotations

import re

# An icon font puts a private-use character into the accessible name, where nobody sees it as text.
_SPACE_OR_ICON = r"(?:[\s\ue000-\uf8ff]|[\udb80-\udbff][\udc00-\udfff])"
_PATTERN_TOKEN = re.compile(r"\\.|\[(?:\\.|[^]\\])*]| +|.", re.DOTALL)
_SELECTOR_SYNTAX = re.compile(r"""\\?(["'`/])|\\.""", re.DOTALL)


def part(text: str) -> re.Pattern[str]:
    return re.compile(_words(text, r"\s+"))


def whole(text: str) -> re.Pattern[str]:
    return re.compile(rf"^\s*{part(text).pattern}\s*$")


def whole_name(name: str) -> re.Pattern[str]:
    return re.compile(f"^{_SPACE_OR_ICON}*{_words(name, _SPACE_OR_ICON + '+')}{_SPACE_OR_ICON}*$")


def whole_text_like(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^\s*(?:{_portable(pattern)})\s*$")


def whole_name_like(pattern: str) -> re.Pattern[str]:
    return re.compile(f"^{_SPACE_OR_ICON}*(?:{_portable(pattern)}){_SPACE_OR_ICON}*$")


def _words(text: str, between: str) -> str:
    return between.join(re.sub(r"[!-/:-@\[-`{-~]", lambda mark: _hex(mark[0]), word) for word in text.split())


def _portable(pattern: str) -> str:
    """Playwright tests a pattern against text whose whitespace is not collapsed."""
    tokens = _PATTERN_TOKEN.findall(pattern)
    spaced = "".join(r"(?:\s+)" if token == "\\ " or token.isspace() else token for token in tokens)
    return _SELECTOR_SYNTAX.sub(lambda found: _hex(found[1]) if found[1] else found[0], spaced)


def _hex(char: str) -> str:
    """The one escape that means the same to Python, JavaScript and Playwright's selector parser."""
    return rf"\x{ord(char):02x}"
