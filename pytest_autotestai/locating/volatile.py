"""Finds the parts of a text that will be different on another day or in another database."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pytest_autotestai.cases.following import escape

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-zä]{0,6}\.?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
_UNIT = r"(?:second|sec|minute|min|hour|day|week|month|year)s?"
_DURATION = r"\b\d+(?:[.,]\d+)? ?(?:ms|µs|s|secs?|seconds?|milliseconds?)\b"
_NUMBER = r"\d+"
_ANYTHING = ".+"
# What each kind looks like, and the pattern that stands for it. Earlier kinds win.
_KINDS = [
    (
        r"\b(?:https?://)?(?:localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?|\bhttps?://[\w.-]+(?::\d+)?",
        _ANYTHING,
    ),
    (r"\b\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b", _ANYTHING),
    (rf"\b{_WEEKDAY}{_MONTH} \d\d?(?:st|nd|rd|th)?\b(?:,? \d{{4}})?", _ANYTHING),
    (rf"\b{_WEEKDAY}\d\d?(?:st|nd|rd|th|\.)? {_MONTH}(?!\w)(?:,? \d{{4}})?|\b{_MONTH} \d{{4}}\b", _ANYTHING),
    (r"(?:\b[^\W\d][\w-]+\.?, )?\b\d\d? de [^\W\d]{3,10}\.? de \d{4}\b", _ANYTHING),  # Spanish, Portuguese
    (r"\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?", _ANYTHING),
    (r"\b\d\d? ?[ap]\.?m\b\.?|(?<=\d, )(?:noon|midnight)\b", _ANYTHING),
    (
        rf"\b(?:\d+|an?|a few|less than a) {_UNIT}(?:, \d+ {_UNIT})? ago\b|\bjust now\b|\byesterday\b",
        _ANYTHING,
    ),
    (r"\b\d+ ?(?:[smhdwy]|mo|hr|wk|yr)s?\.? ago\b", _ANYTHING),
    (r"\blast (?:week|month|year)\b|(?:^|(?<=ed ))now\b(?! \w+ing)|\bvor \d+ \w+", _ANYTHING),
    (_DURATION, _ANYTHING),
    (r"\b\d+[.,]\d+ ?[kmgt]i?B\b", _ANYTHING),  # measured, unlike a product's 128 GB
    (r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b", _ANYTHING),
    (r"(?<![^\W_])(?=[a-z]*\d[a-z]*\d)(?=\d*[a-z])[a-z\d]{6,}(?![^\W_])", r"\w+"),
    (r"(?<=#)\d+\b|(?<=\()\d+(?=\))|(?<![\d.,$€£¥])\b\d{4,}\b(?![.,]\d)", _NUMBER),
    (r"(?:(?<=\bid )|(?<=\bid: )|(?<=\bno\. )|(?<=\border )|(?<=\bnumber )|(?<=[a-z]-))\d+\b", _NUMBER),
]
_COMPILED = [(re.compile(looks, re.IGNORECASE), pattern) for looks, pattern in _KINDS]
_AMOUNT = re.compile(r"[$€£¥] ?\d[\d,.]*\d|[$€£¥] ?\d|\b\d[\d,.]*[.,]\d\d\b(?![.,]\d)")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d(?::\d\d)?")  # a dot between these makes no amount
# A number at either end of a control's name is a badge: "Inbox 3", "5 Open".
_BADGE = re.compile(r"^\d+(?= \w)|(?<=\w )\d+$")

Span = tuple[int, int, str]


def volatile_spans(text: str, typed: Iterable[str] = (), *, badges: bool = False) -> list[Span]:
    """Start, end and pattern of each volatile part. What the test itself typed is never volatile."""
    taken = [
        found.span() for value in typed if len(value) > 2 for found in re.finditer(re.escape(value), text)
    ]
    kinds = [*_COMPILED, (_AMOUNT, _ANYTHING), (_BADGE, _NUMBER)] if badges else _COMPILED
    spans: list[Span] = []
    for looks, pattern in kinds:
        for found in looks.finditer(text):
            if not any(start < found.end() and found.start() < end for start, end in taken):
                taken.append(found.span())
                spans.append((*found.span(), pattern))
    return sorted(spans)


def timing_label(text: str) -> str | None:
    """What stands before the duration in a text such as `Page: 24 ms`."""
    found = re.fullmatch(rf"\W*(\w+:) ?{_DURATION}\W*", text)
    return found[1] if found else None


def steady_parts(text: str, spans: list[Span]) -> list[str]:
    """The text before, between and after the spans."""
    starts, ends = [0, *(end for _, end, _ in spans)], [*(start for start, _, _ in spans), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def as_pattern(text: str, spans: list[Span]) -> str:
    """A regular expression, in the syntax that Python and JavaScript share, that lets the spans vary."""
    parts = [escape(part) for part in steady_parts(text, spans)]
    return "".join(part + pattern for part, pattern in zip(parts, [*(s[2] for s in spans), ""], strict=True))


def amounts(text: str) -> list[str]:
    """The digits of each sum of money."""
    return [re.sub(r"\D", "", amount) for amount in _AMOUNT.findall(_STAMP.sub(" ", text))]
