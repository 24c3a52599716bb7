"""Gives the engine that the settings name. Its models are loaded once in a process."""

from __future__ import annotations

from functools import cache

from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.rapid import RapidOcr
from pytest_autotestai.reading.ocr.tesseract import Tesseract
from pytest_autotestai.settings import Ocr


@cache
def engine_for(choice: Ocr) -> Engine:
    return Tesseract(choice.languages) if choice.engine == "tesseract" else RapidOcr()
