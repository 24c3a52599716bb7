"""A field's border and caret are taken out of a row's picture before it is read."""

import cv2
import numpy as np
import pytest

from pytest_autotestai.rehearsal.values.retouching import only_letters

FONT_PX = 15


def photographed(page, text, *, border="transparent", caret="transparent"):
    page.set_content(
        f"""<body style="margin: 2px; font: {FONT_PX}px/19px sans-serif">
        <div style="border: 1px solid {border}; padding: 1px 4px; display: flex">
        {text}<i style="width: 1px; margin-left: 1px; background: {caret}"></i></div>"""
    )
    width = page.locator("i").bounding_box()["x"] + 7
    png = page.screenshot(clip={"x": 0, "y": 0, "width": width, "height": 27})
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE)


@pytest.mark.parametrize("text", ["mug", "Ill will", "Room 11"])
@pytest.mark.parametrize("marks", [(), ("border",), ("caret",), ("border", "caret")], ids=" and ".join)
def test_every_letter_stays_and_nothing_else(page, text, marks):
    marked = photographed(page, text, **dict.fromkeys(marks, "black"))
    assert np.array_equal(only_letters(marked, FONT_PX), photographed(page, text))


def test_a_caret_in_mid_text_goes_too(page):
    caret = "<b style='width: 1px; background: {}'></b>"
    marked, plain = (photographed(page, f"mo{caret.format(colour)}dified") for colour in ("black", "none"))
    assert np.abs(only_letters(marked, FONT_PX).astype(int) - plain).max() < 128
    assert np.abs(marked.astype(int) - plain).max() == 255
