"""Settles the exact spelling of a typed value, by drawing its readings in the live field's font."""

from __future__ import annotations

import re
import string
import unicodedata
from dataclasses import dataclass

import numpy as np
from playwright.sync_api import ElementHandle

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Action, Typed
from pytest_autotestai.rehearsal.lettering import Comparison, Fit

# Costs are in letters of ink. The right text in the right font stays below 0.1 at its worst letter;
# one wrong letter makes that 0.15 to 0.9.
CLOSE = 0.12
SAME_FONT = 0.055  # on average, for each letter
SAME_WIDTH = 0.06  # share by which the same font may seem wider or narrower
RIVAL_WINS = 0.02  # by which another of the OCR's readings must fit better, if the OCR can't choose
HIDDEN_WINS = 0.2  # more, where the pointer has taken part of a letter away
EDIT_WINS = 0.12  # by which a text that the OCR never proposed must fit better
CLEAR = 0.8  # the OCR's confidence from which its reading stands unless the drawing speaks against it
MOST_EDITS = 3

_KEYS = string.ascii_letters + string.digits + " .,:;-_'\"!?@#$%&*+=/()"
_ODD = re.compile(r"(?<=[a-z])[A-Z0-9|!](?=[a-z])|\d(?=[a-z]{3})")
_STROKES = "lI1!ij()/"
_ACCENTS = "\u0301\u0300\u0308\u0302\u0303\u0327\u030a"


@dataclass(frozen=True)
class Spelling:
    value: str
    sure: bool
    why: str = ""  # if not sure
    rival: str | None = None


def settle_value(
    field: ElementHandle, action: Action, footage: Footage, scale: float | None = None
) -> Spelling:
    """`scale` is video pixels for each CSS pixel, if it is known better than the reading knows it."""
    typed = action.typed
    if not typed or typed.masked:
        return Spelling(action.value, sure=True)
    lines = action.value.split("\n")
    written = [number for number, line in enumerate(lines) if line]
    if typed.cut_off or len(written) != len(typed.rows):  # the picture's rows are not the value's lines
        return _by_ocr_alone(action.value, typed)
    rivals = [rival.split("\n") for rival in typed.rivals if rival.count("\n") == len(lines) - 1]
    doubts: list[Spelling] = []
    for number, row in zip(written, typed.rows, strict=True):
        picture = footage.grey(typed.keyframe, row)
        hidden = np.zeros_like(picture)
        if pointer := typed.keyframe.hidden:
            hidden[pointer.moved(-row.x, -row.y).clipped(Box(0, 0, row.w, row.h)).slices] = 1
        comparison = Comparison(field, picture, hidden, scale or footage.reading.scale, len(lines[number]))
        spelling = settle_row(comparison, lines[number], [rival[number] for rival in rivals], typed)
        lines[number] = spelling.value
        doubts += [] if spelling.sure else [spelling]
    if not doubts:
        return Spelling("\n".join(lines), sure=True)
    return Spelling("\n".join(lines), False, doubts[0].why, doubts[0].rival if len(lines) == 1 else None)


def settle_row(comparison: Comparison, read: str, rivals: list[str], typed: Typed) -> Spelling:
    if typed.echoed:  # read from a better view than the field's
        return Spelling(read, sure=True)
    texts = [read, *dict.fromkeys(rival for rival in rivals if rival != read and _is_plausible(rival, read))]
    fits = dict(zip(texts, comparison.fits(texts), strict=True))
    lead = RIVAL_WINS + EDIT_WINS * typed.confidence**2 + HIDDEN_WINS * typed.covered
    text = min(texts, key=lambda each: fits[each].cost + lead * (each != read))
    text, fit, runner_up = _mended(comparison, text, fits[text], EDIT_WINS + HIDDEN_WINS * typed.covered)
    if not _is_same_font(fit, text):
        return _by_ocr_alone(read, typed)
    if text == read and typed.confidence >= CLEAR:
        return Spelling(text, sure=True)
    # Cutting off the caret may have cut the last letter too, and half of a 0 is a bracket.
    if text != read and text[:-1] == read[:-1] != "" and (text not in texts or text[-1] in _STROKES):
        return Spelling(read, sure=False, why=f"The typed text may also be “{text}”", rival=text)
    if fit.worst >= CLOSE + HIDDEN_WINS * typed.covered:
        why = "No reading of the typed text fits the video closely"
        return Spelling(read, sure=False, why=why, rival=text if text != read else None)
    # The OCR wavered or was overruled, so the drawing must speak for this text too.
    if rival := next((other for other in texts if other != text and fits[other].cost < fit.cost), runner_up):
        return Spelling(text, sure=False, why=f"The typed text may also be “{rival}”", rival=rival)
    return Spelling(text, sure=True)


def _mended(comparison: Comparison, text: str, fit: Fit, lead: float) -> tuple[str, Fit, str | None]:
    """Where the text fits worst, try every key, for as long as that helps. Also gives a close runner-up."""
    runner_up = None
    for _ in range(MOST_EDITS):
        if fit.worst < CLOSE:
            break
        edits = [text, *_edits(text, comparison.fits([text])[0].worst_at)]
        costs = {
            edit: its.cost + lead * (edit != text) + EDIT_WINS * (not _is_plausible(edit, text))
            for edit, its in zip(edits, comparison.fits(edits), strict=True)
        }
        best, second = sorted(edits, key=costs.__getitem__)[:2]
        if best == text:
            break
        runner_up = second if costs[second] - costs[best] < EDIT_WINS / 2 else runner_up
        text, fit = best, comparison.fits([best])[0]
    return text, fit, runner_up


def _by_ocr_alone(value: str, typed: Typed) -> Spelling:
    if typed.covered and not typed.echoed and typed.confidence < 0.95:
        return Spelling(value, sure=False, why="The pointer covers part of the typed text")
    if typed.confidence < CLEAR:
        return Spelling(value, sure=False, why="The typed text is hard to read")
    return Spelling(value, sure=True)


def _is_same_font(fit: Fit, text: str) -> bool:
    """Judged without the worst letter, which may be the one that was misread."""
    slack = SAME_WIDTH + 0.15 / len(text)
    return abs(fit.stretch - 1) < slack and (fit.cost - fit.worst) / max(1, len(text) - 1) < SAME_FONT


def _edits(text: str, place: int) -> list[str]:
    """Every text that is one key away, at or beside this place."""
    edits = []
    for at in range(max(0, place - 1), min(len(text), place + 2)):
        before, letter, after = text[:at], text[at], text[at + 1 :]
        plain = unicodedata.normalize("NFD", letter)[0]
        accented = [
            each for accent in _ACCENTS if len(each := unicodedata.normalize("NFC", plain + accent)) == 1
        ]
        edits += [
            before + other + after for other in ("", plain, *accented, *(_KEYS if at == place else " "))
        ]
    edits += [text[:at] + key + text[at:] for at in (place, place + 1) for key in _KEYS]
    # A stroke after the last letter is what is left of the caret.
    unwanted = {"", text, *(text + stroke for stroke in _STROKES)}
    return [edit for edit in dict.fromkeys(edits) if edit not in unwanted and edit == edit.strip()]


def _is_plausible(rival: str, text: str) -> bool:
    """Not if it swaps in a mark that keyboards lack, or a capital or digit in the middle of a word."""
    if not rival.strip():
        return False
    if any(not letter.isascii() and not letter.isalpha() and letter not in text for letter in rival):
        return False
    return len(_ODD.findall(rival)) <= len(_ODD.findall(text))
