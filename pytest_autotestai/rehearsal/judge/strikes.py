"""Compares which texts are struck through, as a task is once it is done. OCR reads them the same."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import Picture, background
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

STRUCK, PLAIN = 0.35, 0.08  # of the print's contrast
UNCLEAR = (STRUCK + PLAIN) / 2
LEAST_PX = 10  # in lower print, blurred letters join up into a line
LETTERS_BELOW = 0.4  # of the ink above the line


def strike_differences(screen: Screen, view: View, layout: Layout) -> Iterator[Difference]:
    page = view.page
    pairs = sorted((each for each in layout.pairs if each.weight), key=lambda each: each.words)
    for at, own in groupby(pairs, lambda each: page.words[each.words[0]].passage):
        pair = max(own, key=lambda each: each.video.w)
        word = page.words[pair.words[0]]
        if at is None or word.sight != "shown" or not is_wordy(word.text) or screen.hides(pair.video):
            continue
        passage, filmed = page.passages[at], _line_through(screen.crop(_middle(pair.video)))
        if filmed > STRUCK and not passage.struck:  # it may be drawn in another way
            is_differing = _line_through(view.crop(_middle(pair.page))) < PLAIN
        else:
            is_differing = filmed < PLAIN and passage.struck
        if is_differing:
            sides = ("", passage.text) if passage.struck else (passage.text, "")
            yield Difference("strike", *sides, pair.video, pair.page, passage.text, passage)


def _middle(word: Box) -> Box:
    return word.grown(-0.06 * word.w, 1)


def _line_through(word: Picture) -> float:
    """How much darker the faintest place of the most even row is than that of the rows around it."""
    if min(word.shape) < LEAST_PX:
        return UNCLEAR
    contrast = np.abs(word.astype(np.int16) - background(word))
    faintest = np.percentile(contrast, 3, axis=1) / max(1, contrast.max())
    row = len(word) // 4 + int(faintest[len(word) // 4 : -len(word) // 4].argmax())
    ink, gap = contrast.mean(axis=1), max(2, len(word) // 8)
    strength = float(faintest[row] - np.percentile(faintest, 60))
    is_underline = ink[min(row + gap, len(word) - 1)] < LETTERS_BELOW * ink[max(0, row - gap)]
    return min(strength, UNCLEAR) if is_underline else strength
