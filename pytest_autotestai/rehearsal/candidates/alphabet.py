"""Notices an app in a language that the OCR engine can't spell."""

from __future__ import annotations

from collections import Counter

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.rapid import RapidOcr

LEAST_WORDS, LEAST_SHARE = 3, 0.1  # fewer are a name, or a list of other languages
MOST_SHOWN = 3


def doubt_about_letters(page: Snapshot, engine: Engine) -> str | None:
    """It is sure of the nearest letter that it has, so a wrong text would be typed unnoticed."""
    if not isinstance(engine, RapidOcr):
        return None
    words = [word.text for word in page.words if word.sight == "shown"]
    unknown = [letters for letters in map(engine.unknown_letters, words) if letters]
    if len(unknown) < max(LEAST_WORDS, LEAST_SHARE * len(words)):
        return None
    usual = Counter(letter for letters in unknown for letter in sorted(letters)).most_common(MOST_SHOWN)
    return (
        f"The app has letters that RapidOCR can't read, such as {', '.join(each for each, _ in usual)}. "
        "Check each typed value, or set `autotestai_ocr = tesseract` and `autotestai_tesseract_languages`"
    )
