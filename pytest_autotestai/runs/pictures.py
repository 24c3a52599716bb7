"""Pictures of the live page, with secrets painted over."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Error, FloatRect, Locator, Page

from pytest_autotestai.secrecy.spellings import spelt_spans

SCREENSHOT_MS = 5000  # a page that hangs should not hold up the report of its failure
JPEG_QUALITY = 70

_SHOWN_TEXT = "() => document.body?.innerText ?? ''"
_SHOWN_VALUES = "fields => fields.map(field => field.type === 'password' ? '' : field.value)"


def photograph(page: Page, path: Path, secrets: Sequence[str]) -> Path | None:
    try:
        # Hiding the caret would change the page, which a rehearsal takes for the app's doing.
        page.screenshot(
            path=path,
            mask=_showing(page, secrets),
            timeout=SCREENSHOT_MS,
            caret="initial",
            scale="css",
            quality=JPEG_QUALITY,
        )
    except (Error, OSError):  # the page has closed, or the disk is full
        return None
    return path


def in_shares(box: FloatRect | None, page: Page) -> list[float] | None:
    """Left, top, width and height as shares of the picture."""
    if box is None or (size := page.viewport_size) is None:
        return None
    across, down = size["width"], size["height"]
    return [box["x"] / across, box["y"] / down, box["width"] / across, box["height"] / down]


def _showing(page: Page, secrets: Sequence[str]) -> list[Locator]:
    masks = []
    for frame in page.frames if secrets else ():
        shown = frame.evaluate(_SHOWN_TEXT)
        spelt = dict.fromkeys([*secrets, *(shown[start:end] for start, end in spelt_spans(shown, secrets))])
        masks += [texts for each in spelt if (texts := frame.get_by_text(each)).count()]
        fields = frame.locator("input, textarea")
        values = enumerate(fields.evaluate_all(_SHOWN_VALUES))
        masks += [fields.nth(i) for i, value in values if spelt_spans(value, secrets)]
    return masks
