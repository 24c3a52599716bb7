"""RapidOCR as the OCR engine."""

from __future__ import annotations

import unicodedata
from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pytest_autotestai.errors import OcrUnavailable
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.networks import load_network
from pytest_autotestai.reading.ocr.engine import Letter, dark_on_light
from pytest_autotestai.reading.ocr.likelihoods import FLOOR, Likelihoods
from pytest_autotestai.reading.ocr.remembering import remembered
from pytest_autotestai.reading.pixels import Picture, background, blobs, extent

# Other releases have other models, which read other letters. The thresholds here fit only these.
DETECTOR, RECOGNISER = "models/PP-OCRv6_det_small.onnx", "models/PP-OCRv6_rec_small.onnx"
RELEASES = "rapidocr>=3.10,<3.11"
LINE_HEIGHT = 48  # pixels, as the recogniser was trained
GRID = 32  # the detector takes sides that are multiples of this
TEXT_LIKELIHOOD = 0.3
UNSHRINK = 1.5  # the detector marks only the core of a line; this restores its edges
RIVAL_LIKELIHOOD = 0.02


class RapidOcr:
    """RapidOCR's models, run directly.

    Screens have only level text, so its own pipeline for photographs would add nothing but time,
    and it doesn't hand out the rival readings of each letter.
    """

    def __init__(self) -> None:
        installed = distribution("rapidocr")
        self.version = f"rapidocr {installed.version}"
        for model in (DETECTOR, RECOGNISER):
            if not Path(str(installed.locate_file("rapidocr")), model).is_file():
                raise OcrUnavailable(
                    f"{self.version} comes without {model}, which is needed to read videos. "
                    f'To get it, run: pip install --force-reinstall --no-deps "{RELEASES}"'
                )

    def unknown_letters(self, text: str) -> set[str]:
        """Those that it always reads as another, such as most of Vietnamese."""
        letters = set(filter(str.isalpha, unicodedata.normalize("NFKC", text)))
        return letters.difference(self._alphabet) if not text.isascii() else set()

    @cached_property
    def _detector(self) -> Any:
        return load_network("rapidocr", DETECTOR)

    @cached_property
    def _recogniser(self) -> Any:
        return load_network("rapidocr", RECOGNISER)

    @cached_property
    def _alphabet(self) -> list[str]:
        return ["", *self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    @remembered
    def find_lines(self, picture: Picture, zoom: float) -> list[Box]:
        small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        padded = np.pad(small, [(0, -side % GRID) for side in small.shape], "edge")
        likelihood = _run(self._detector, padded)[0]
        boxes = []
        for core, _ in blobs((likelihood > TEXT_LIKELIHOOD).astype(np.uint8)):
            if min(core.w, core.h) >= 2 and likelihood[core.slices].max() > 0.6:
                reach = UNSHRINK * core.area / (2 * (core.w + core.h))
                edges = (core.x - reach, core.y - reach, core.right + reach, core.bottom + reach)
                boxes.append(Box.between(*(edge / zoom for edge in edges)).clipped(extent(picture)))
        return [box for box in boxes if box.area]

    def weigh_line(self, picture: Picture, stretch: float = 1) -> Likelihoods:
        table, pitch = self._recognise(picture, stretch)
        considered = np.union1d([0], np.flatnonzero(table.max(axis=0) > 10 * FLOOR))
        return Likelihoods(tuple(self._alphabet[index] for index in considered), table[:, considered], pitch)

    def _recognise(self, picture: Picture, stretch: float) -> tuple[Picture, float]:
        """Each letter's likelihood in each slice, and the width of a slice."""
        height, width = picture.shape
        wide = max(16, round(width * stretch * LINE_HEIGHT / height))
        scaled = cv2.resize(dark_on_light(picture), (wide, LINE_HEIGHT), interpolation=cv2.INTER_CUBIC)
        padded = np.pad(scaled, [(0, 0), (0, 8 + -wide % 8)], constant_values=background(scaled))
        likelihoods = _run(self._recogniser, padded)
        return likelihoods, padded.shape[1] / len(likelihoods) * width / wide

    @remembered
    def read_line(self, picture: Picture, stretch: float = 1) -> list[Letter]:
        likelihoods, pitch = self._recognise(picture, stretch)
        best = likelihoods.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        letters = []
        for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
            if index := best[start]:
                clearest = likelihoods[start + likelihoods[start:end, index].argmax()]
                others = sorted(
                    np.flatnonzero(clearest > RIVAL_LIKELIHOOD), key=lambda other: -clearest[other]
                )
                rivals = tuple(self._alphabet[other] for other in others[1:])
                letters.append(
                    Letter(self._alphabet[index], pitch * (start + end) / 2, float(clearest[index]), rivals)
                )
        return letters


def _run(session: Any, picture: Picture) -> Picture:
    batch = np.repeat((picture.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    result: Picture = session.run(None, {"x": batch})[0][0]
    return result
