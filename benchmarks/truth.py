"""Compares one reading with what is known to be in the video.

The truth is JSON beside the video, in the video's seconds and pixels:
`{"steps": [{"at": 1.8, "until": 2.9}], "screens": [{"at": 0.8, "words": [["Save", x, y, w, h]]}]}`.
`until` and `screens` are optional.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

from rapidfuzz.distance import Levenshtein

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Word

SLACK_S = 0.1  # a frame or two lie between an event and its picture


def compare_with_truth(footage: Footage, truth: dict[str, Any]) -> dict[str, int]:
    reading, counts = footage.reading, Counter[str]()
    times = [keyframe.at for keyframe in reading.keyframes]
    spans = [(step["at"], step.get("until", step["at"])) for step in truth.get("steps", [])]
    for number, (start, end) in enumerate(spans):
        earliest = spans[number - 1][1] if number else -math.inf
        latest = spans[number + 1][0] if number + 1 < len(spans) else math.inf
        # One keyframe must show the screen since the step before, and a later one that until the next.
        before = [at for at in times if earliest - SLACK_S <= at <= start + SLACK_S]
        after = [at for at in times if end - SLACK_S <= at <= latest + SLACK_S]
        counts.update(steps=1, framed_steps=int(bool(before and after) and before[0] < after[-1]))
    screens = truth.get("screens", [])
    for screen, keyframe in zip(screens[:1] + screens[1:][-1:], (reading.first, reading.last), strict=False):
        read = [word for line in footage.lines(keyframe) for word in line.words]
        for text, *place in screen["words"]:
            wrong = _wrong_characters(text, Box(*map(round, place)), read)
            counts.update(words=1, exact_words=int(not wrong), characters=len(text), wrong_characters=wrong)
    return dict(counts)


def _wrong_characters(text: str, box: Box, read: list[Word]) -> int:
    """Against the likest word that was read at that place."""
    distances = (Levenshtein.distance(text, word.text) for word in read if word.box.overlaps(box))
    return min([len(text), *distances])
