"""Lines and words in a picture."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Line, Word
from pytest_autotestai.reading.ocr.engine import Engine, Letter
from pytest_autotestai.reading.ocr.letters import letters_in
from pytest_autotestai.reading.pixels import Picture, bounds, extent, runs

FINDING_ZOOM = 0.8  # of CSS size; smaller is quicker, but loses small print
LEAST_CONFIDENCE = 0.5  # on average; icons and borders read as letters stay below it


def warm_up(engine: Engine) -> None:
    """Has the engine load its models."""
    blank = np.zeros((32, 32), np.uint8)
    engine.find_lines(blank, 1)
    engine.read_line(blank)


def find_lines(engine: Engine, picture: Picture, scale: float, origin: Box | None = None) -> list[Box]:
    """Boxes of text from the top down. `origin` is the place of the picture in its frame."""
    if min(picture.shape) < 6 * scale:
        return []
    x, y = origin[:2] if origin else (0, 0)
    boxes = engine.find_lines(picture, min(1.0, FINDING_ZOOM / scale))
    return sorted((box.moved(x, y) for box in boxes), key=lambda box: (box.y, box.x))


def read_line(engine: Engine, picture: Picture, box: Box, origin: Box | None = None) -> Line | None:
    origin = origin or extent(picture)
    crop = picture[box.moved(-origin.x, -origin.y).slices]
    letters = engine.read_line(crop)
    groups = _words_of(letters, len(crop))
    if not groups or np.mean([letter.confidence for group in groups for letter in group]) < LEAST_CONFIDENCE:
        return None
    words = tuple(
        Word("".join(letter.text for letter in group), place.moved(box.x, box.y))
        for group, place in zip(groups, _word_boxes(crop, groups), strict=True)
    )
    return line_of(words, min(letter.confidence for group in groups for letter in group))


def read_lines(engine: Engine, picture: Picture, scale: float, origin: Box | None = None) -> list[Line]:
    lines = (read_line(engine, picture, box, origin) for box in find_lines(engine, picture, scale, origin))
    return [line for line in lines if line]


def line_of(words: Iterable[Word], confidence: float) -> Line:
    words = tuple(words)
    return Line(
        " ".join(word.text for word in words), Box.around(word.box for word in words), words, confidence
    )


def _words_of(letters: list[Letter], height: int) -> list[list[Letter]]:
    """The engine often leaves out the space between two controls, or after a label's colon."""
    words: list[list[Letter]] = [[]]
    for letter in letters:
        word = words[-1]
        ends_a_label = word[2:] and word[-2].text.isalpha() and word[-1].text in ":："
        step = letter.x - word[-1].x if word else 0
        if letter.text.isspace() or step > height * (0.5 if ends_a_label else 0.9):
            words.append([])
        words[-1] += [] if letter.text.isspace() else [letter]
    return list(filter(None, words))


def _word_boxes(crop: Picture, words: list[list[Letter]]) -> list[Box]:
    """The engine only knows roughly where each letter is, so part the words at the widest gap in the ink."""
    marks = letters_in(crop)
    height, width = crop.shape
    cuts = [max(0, round(words[0][0].x - 0.5 * height))]
    for left, right in pairwise(words):
        start, end = int(left[-1].x), int(right[0].x) + 1
        gaps = runs(~marks[:, start:end].any(axis=0)) or [(0, end - start)]
        cuts.append(start + sum(max(gaps, key=lambda gap: gap[1] - gap[0])) // 2)
    cuts.append(min(width, round(words[-1][-1].x + 0.6 * height)))
    rows = bounds(marks) if marks.any() else extent(crop)
    boxes = []
    for start, end in pairwise(cuts):
        columns = np.flatnonzero(marks[:, start:end].any(axis=0))
        left_edge, right_edge = (columns[0], columns[-1] + 1) if len(columns) else (0, max(1, end - start))
        boxes.append(Box.between(start + left_edge, rows.y, start + right_edge, rows.bottom))
    return boxes
