"""Blanks what differs between two runs of the same steps: the clock, the port, the disk and generated ids."""

from __future__ import annotations

import re

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"20(?:2[6-9]|[3-9]\d)"  # the clock's. The walker types earlier ones, so those count
_UNIT = r"(?:ms|s|sec|second|m|min|minute|h|hr|hour|d|day|week|mo|month|yr|year)s?"
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_DATES = (
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?",
    rf"\d\d?[-/.]\d\d?[-/.]{_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"{_DAY} {_MONTH},? {_YEAR}",
)
_SPAN = rf"(?:less than |about )?(?:\d+|an?|a few) ?{_UNIT}"
_VOLATILE = {
    "<host>": r"(?:https?://)?127\.0\.0\.1(?::|%3A)\d+",
    "<folder>": r"/tmp\w{8}/state",  # the app's clean state, as it is copied for each run
    "<id>": rf"\b{_UUID}\b|\b(?=[a-z]*\d)[0-9a-z]{{20,}}\b|\b\d{{10,}}(?:\.\d+)?\b",
    "<key>": r"\bobject:\d+",  # AngularJS numbers what it draws, and sends that along
    "<date>": rf"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:{'|'.join(_DATES)})",
    "<time>": r"(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m\b)?",
    "<ago>": rf"\b(?:{_SPAN},? )+ago\b|\b(?:just now|now|today|yesterday)\b",
    "<duration>": r"\b\d+(?:\.\d+)? ?(?:ms|seconds?)\b",
    "<space>": r"\b\d+\.\d+ ?[GT]i?B\b",  # that is free on the machine
}
_PATTERNS = {blank: re.compile(pattern, re.IGNORECASE) for blank, pattern in _VOLATILE.items()}


def masked(text: str) -> str:
    for blank, pattern in _PATTERNS.items():
        text = pattern.sub(blank, text)
    return text
