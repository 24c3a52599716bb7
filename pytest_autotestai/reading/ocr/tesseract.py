"""Tesseract as the OCR engine."""

from __future__ import annotations

import hashlib
import os
import subprocess
from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from pytest_autotestai.errors import OcrUnavailable
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.ocr.engine import Letter, dark_on_light
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.reading.ocr.remembering import remembered
from pytest_autotestai.reading.pixels import Picture, background, extent

ENLARGEMENT = 3.0  # times the zoom that is asked for: it is trained on scans, whose letters are far larger
LINE_HEIGHT = 56  # pixels
MARGIN = 12  # pixels; it overlooks letters that touch the edge
SURROUNDINGS = 21  # pixels after zooming, from which the colour behind a letter is taken
LEAST_CONTRAST = 60  # grey levels; anything fainter is not made black, or noise would be
LEAST_CONFIDENCE = 0.2  # below it, words are icons and borders
SURE = 0.85  # a line whose words all reach this is not read a second time
APART = 1.5  # text heights; words with a wider gap are separate lines
MOST_REMEMBERED = 2000  # lines
SLICES_PER_LETTER = 3  # leaves room for letters that it has missed
LEAST_DOUBT = 1e-5
SPARSE_TEXT, ONE_LINE = 11, 7  # its page segmentation modes

INSTALL = (
    "Install it: `apt install tesseract-ocr`, `brew install tesseract` or "
    "`winget install UB-Mannheim.TesseractOCR`. Or remove the setting `autotestai_ocr`."
)


class _Word(NamedTuple):
    text: str
    box: Box
    confidence: float


class Tesseract:
    def __init__(self, languages: tuple[str, ...]) -> None:
        self._languages = "+".join(languages)
        self.version = f"{_tesseract('--version').splitlines()[0]} {self._languages}"
        # Starting the program costs more than reading a line, and finding lines reads them anyway.
        self._sure_lines: dict[bytes, list[Letter]] = {}
        # Given one language that it has, it passes over the others in silence. Scripts are not listed.
        installed = _tesseract("--list-langs").split()
        if missing := [name for name in languages if name.islower() and name not in installed]:
            packages = " ".join(f"tesseract-ocr-{name.replace('_', '-')}" for name in missing)
            raise OcrUnavailable(
                f"Tesseract lacks the language {', '.join(missing)}. "
                f"Install it: `apt install {packages}` or `brew install tesseract-lang`."
            )

    @remembered
    def find_lines(self, picture: Picture, zoom: float) -> list[Box]:
        # One page has dark, light and faint text, but Tesseract takes one threshold for all.
        side = round(SURROUNDINGS / zoom) | 1
        marks = cv2.absdiff(picture, cv2.medianBlur(picture, side))
        # Without its long edges, a button's frame no longer hides the text inside.
        marks = cv2.morphologyEx(marks, cv2.MORPH_TOPHAT, np.ones((1, side), np.uint8))
        strongest = np.maximum(cv2.dilate(marks, np.ones((side // 2, side), np.uint8)), LEAST_CONTRAST)
        contrast = cv2.bitwise_not(cv2.divide(marks, strongest, scale=255))
        if len(self._sure_lines) > MOST_REMEMBERED:
            self._sure_lines.clear()
        boxes = []
        for row in self._rows(contrast, ENLARGEMENT * zoom, ENLARGEMENT * zoom, SPARSE_TEXT):
            for words in _phrases([word for word in row if word.confidence >= LEAST_CONFIDENCE]):
                tight = Box.around(word.box for word in words)
                box = tight.grown(0.3 * tight.h).clipped(extent(picture))
                if not box.area:
                    continue
                boxes.append(box)
                if all(word.confidence >= SURE for word in words):
                    self._sure_lines[_fingerprint(picture[box.slices])] = _letters(words, box.x)
        return boxes

    @remembered
    def read_line(self, picture: Picture, stretch: float = 1) -> list[Letter]:
        if stretch == 1 and (letters := self._sure_lines.get(_fingerprint(picture))):
            return list(letters)
        zoom = LINE_HEIGHT / picture.shape[0]
        rows = self._rows(dark_on_light(picture), zoom * stretch, zoom, ONE_LINE)
        return _letters([word for row in rows for word in row], 0)

    def weigh_line(self, picture: Picture, stretch: float = 1) -> Likelihoods:
        """It gives no likelihoods, so a word's doubt is shared out among all else that might stand there."""
        letters = self.read_line(picture, stretch)
        alphabet = ("", *dict.fromkeys(letter.text for letter in letters))
        table = np.zeros((SLICES_PER_LETTER * (len(letters) + 1), len(alphabet)))
        table[:, 0] = 1
        doubts = np.full(len(table), min((_doubt(letter) for letter in letters), default=LEAST_DOUBT))
        for number, letter in enumerate(letters, 1):
            row = SLICES_PER_LETTER * number - 1
            table[row] = np.eye(len(alphabet))[alphabet.index(letter.text)] * max(letter.confidence, 0.5)
            doubts[row - 1 : row + 2] = _doubt(letter)
        return Likelihoods(alphabet, table, picture.shape[1] / len(table), doubts)

    def _rows(self, picture: Picture, across: float, down: float, mode: int) -> list[list[_Word]]:
        """The words of each row, with their places in `picture`."""
        size = max(1, round(picture.shape[1] * across)), max(1, round(picture.shape[0] * down))
        scaled = cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
        framed = cv2.copyMakeBorder(
            scaled, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=[background(picture)]
        )
        options = ("-l", self._languages, "--psm", str(mode), "--dpi", "300", "-c", "tessedit_create_tsv=1")
        table = _tesseract("stdin", "stdout", *options, picture=cv2.imencode(".bmp", framed)[1].tobytes())
        rows = defaultdict(list)
        for entry in table.splitlines()[1:]:
            cells = entry.split("\t")
            if len(cells) == 12 and (text := cells[11].strip()):
                place = Box(*map(int, cells[6:10])).moved(-MARGIN, -MARGIN)
                box = Box.between(place.x / across, place.y / down, place.right / across, place.bottom / down)
                rows[tuple(cells[2:5])].append(_Word(text, box, float(cells[10]) / 100))
        return list(rows.values())


def _tesseract(*arguments: str, picture: bytes = b"") -> str:
    variables = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads slow each other down
    try:
        done = subprocess.run(["tesseract", *arguments], input=picture, capture_output=True, env=variables)
    except OSError:
        raise OcrUnavailable(f"No working `tesseract` program is on PATH. {INSTALL}") from None
    if done.returncode:
        raise OcrUnavailable(f"Tesseract failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode()


def _doubt(letter: Letter) -> float:
    return max(LEAST_DOUBT, (1 - letter.confidence) ** 3 / 4)


def _phrases(row: list[_Word]) -> list[list[_Word]]:
    phrases: list[list[_Word]] = []
    for word in row:
        previous = phrases[-1][-1].box if phrases else None
        if previous and word.box.x - previous.right <= APART * max(word.box.h, previous.h):
            phrases[-1].append(word)
        else:
            phrases.append([word])
    return phrases


def _letters(words: list[_Word], left: int) -> list[Letter]:
    """It places and rates only whole words, so the letters share both evenly."""
    letters: list[Letter] = []
    for text, box, confidence in words:
        if letters:
            letters.append(Letter(" ", box.x - left - 1, confidence))
        pitch = box.w / len(text)
        letters += [
            Letter(letter, max(0, box.x - left + pitch * (number + 0.5)), confidence)
            for number, letter in enumerate(text)
        ]
    return letters


def _fingerprint(picture: Picture) -> bytes:
    return hashlib.sha256(repr(picture.shape).encode() + picture.tobytes()).digest()
