"""Literal text and sidecar patterns as the regular expressions that Playwright hands to the browser."""

from __future__ import annotations

import re

from pytest_autotestai.replay.portable import Unmet, portable


@portable
def part(text: str) -> re.Pattern[str]:
    """Matches a part of a text, case-sensitively."""
    if not text.strip():
        raise Unmet("an empty text would match everything")
    words = (re.sub(r"[!-/:-@\[-`{-~]", hex_escape, word) for word in text.split())
    return re.compile(r"\s+".join(words))


@portable
def whole(text: str) -> re.Pattern[str]:
    """Matches a whole text, whatever its spacing."""
    return re.compile(rf"^\s*{part(text).pattern}\s*$")


@portable
def words(text: str) -> re.Pattern[str]:
    """Matches whole words of a text, so that `Invoice 1` is not found in `Invoice 12`."""
    return re.compile(rf"(?<!\w){part(text).pattern}(?!\w)")


@portable
def whole_like(pattern: str) -> re.Pattern[str]:
    """Matches a whole text by a regular expression, whatever its spacing."""
    tokens = re.findall(r"(?s)\\.|\[(?:\\.|[^]\\])*]| +|.", pattern)
    spaced = "".join(r"(?:\s+)" if token == "\\ " or token.isspace() else token for token in tokens)
    safe = re.sub(r"(?s)\\?([\"'`/])|\\.", lambda mark: hex_escape(mark) if mark[1] else mark[0], spaced)
    return re.compile(rf"^\s*(?:{safe})\s*$")


def hex_escape(mark: re.Match[str]) -> str:
    """The one escape that Python, JavaScript and Playwright's selectors all know."""
    return rf"\x{ord(mark[0][-1]):02x}"
