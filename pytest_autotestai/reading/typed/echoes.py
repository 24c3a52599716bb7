"""Finds a typed value again where the app shows it later, which settles what the field left unclear."""

from __future__ import annotations

from dataclasses import replace

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.ocr.text import find_lines, read_line
from pytest_autotestai.reading.scene import Scene

CLEAR = 0.9  # confidence from which a reading needs no second opinion
ALIKE = 78  # per cent; less is another text
MOST_LINES = 14  # for each screen
SHORTEST = 4  # letters; shorter values turn up anywhere


def with_echo(scene: Scene, fill: Action, later: list[Action]) -> Action:
    typed = fill.typed
    if not typed or typed.masked or len(typed.rows) > 1 or len(fill.value) < SHORTEST:
        return fill
    if typed.confidence >= CLEAR and not typed.covered:
        return fill
    submits = [action for action in later if action.likely and action.verb != "fill" and action.changed]
    for action in dict.fromkeys([*submits[:1], *submits[-1:]]):
        if echo := _echo(scene, fill.value, typed.rows[0], action):
            text, confidence = echo
            if typed.cut_off and text != fill.value and text in fill.value:
                continue  # all that fits into the field
            if confidence < CLEAR or (confidence <= typed.confidence and not typed.covered):
                return replace(fill, typed=replace(typed, rivals=tuple(dict.fromkeys([text, *typed.rivals]))))
            rivals = tuple(rival for rival in dict.fromkeys([fill.value, *typed.rivals]) if rival != text)
            evidence = (*fill.evidence, f"the app shows the text again at {action.after.at:.1f} s")
            better = replace(typed, rivals=rivals, confidence=confidence, echoed=True)
            return replace(fill, value=text, typed=better, evidence=evidence)
    return fill


def _echo(scene: Scene, value: str, row: Box, action: Action) -> tuple[str, float] | None:
    area = Box.around([*action.changed, row]).grown(12 * scene.scale).clipped(scene.page)
    picture = scene.clean(action.after.frame, area)
    boxes = [box for box in find_lines(scene.engine, picture, scene.scale, area) if box.w > 0.6 * row.w]
    for box in sorted(boxes, key=lambda box: abs(box.w - row.w))[:MOST_LINES]:
        if scene.hides(action.after.frame, box.grown(0, -0.2 * box.h)) or not (
            line := read_line(scene.engine, picture, box, area)
        ):
            continue
        words, count = line.text.split(), len(value.split())
        spans = [" ".join(words[start : start + count]) for start in range(len(words))]
        best = max((_unquoted(span, value) for span in spans), key=lambda span: fuzz.ratio(span, value))
        # An app may change the case of what it shows.
        restyled = best != value and best.casefold() == value.casefold()
        if fuzz.ratio(best, value) >= ALIKE and abs(len(best) - len(value)) <= 2 and not restyled:
            return best, line.confidence
    return None


def _unquoted(span: str, value: str) -> str:
    """Without the punctuation that a sentence puts around the value."""
    marks = "\"'“”‘’«».,:;!?()"
    return span.lstrip(marks.replace(value[0], "")).rstrip(marks.replace(value[-1], ""))
