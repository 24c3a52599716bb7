"""Finds where the app shows a typed text again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.judge.keys import key_of, likeness
from pytest_autotestai.rehearsal.values.decoder import BRACKETS, Echo
from pytest_autotestai.rehearsal.video import Screen, Video

SAME_TEXT = 0.7  # likeness of two readings of one row
SHORTEST_ECHO = 3
MOST_ECHOES = 3
AROUND = "\"'“”‘’«».,:;!?()[]"  # what a sentence puts around a value


def echoes_of(
    read: str, field: Box, typed_on: Screen, later: Sequence[Screen], video: Video
) -> Iterator[Echo]:
    if len(key_of(read)) < SHORTEST_ECHO:
        return
    known = {key_of(line.text) for line in typed_on.lines if not field.overlaps(line.box)}
    found: dict[tuple[str, Box], Echo] = {}
    keys = (cue.at for cue in video.reading.actions if cue.likely and cue.verb == "press")
    sent = next((at for at in keys if at > typed_on.at), math.inf)  # a text may take its field's place
    for screen in later:
        for line in screen.lines:
            is_new = key_of(line.text) not in known and (screen.at > sent or not field.covers(line.box))
            if is_new and not screen.hides(line.box) and (parts := _around_echo(line, read)):
                found.setdefault((line.text, line.box), Echo(screen.weigh(line.box), *parts))
    yield from sorted(found.values(), key=lambda echo: -fuzz.ratio(echo.text, read))[:MOST_ECHOES]


def _around_echo(line: Line, read: str) -> tuple[str, str, str] | None:
    words, count = line.text.split(), len(read.split())
    spans = [
        (start, start + n)
        for n in {count, max(1, count - 1), count + 1}
        for start in range(len(words) - n + 1)
    ]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: fuzz.ratio(" ".join(words[slice(*span)]).lower(), read.lower()))
    own = read[-1] + "".join(closing for opening, closing in BRACKETS.items() if opening in read)
    text = " ".join(words[start:end]).lstrip(AROUND.replace(read[0], ""))
    text = text.rstrip("".join(set(AROUND) - set(own)))
    if not text or likeness(text, read) < SAME_TEXT:
        return None
    at = line.text.index(text, len(" ".join(words[:start])))
    return line.text[:at], text, line.text[at + len(text) :]
