"""A word's box holds its letters, and neither a border nor a part of the next line."""

import cv2
import numpy as np
import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.engine import Letter
from pytest_autotestai.reading.ocr.text import read_line, read_lines
from pytest_autotestai.settings import Ocr

SURROUNDINGS = {
    "a border at its side": "<div style='border: 1px solid {}; padding: 1px 2px; height: 90px'>Harbour</div>",
    "a field below it": "Harbour<div style='border: 1px solid {}; width: 300px; height: 20px'></div>",
    "close lines": "<div style='line-height: 15px; color: {}'>gypsy<br><b style='all: unset; color: black'>"
    "Harbour</b><br>Little</div>",
}


def box_of_the_word(page, html):
    page.set_content(f"<body style='font: 13px sans-serif; margin: 30px'>{html}")
    png = page.screenshot(clip={"x": 0, "y": 0, "width": 200, "height": 120})
    lines = read_lines(engine_for(Ocr()), cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE), 1)
    return next(word.box for line in lines for word in line.words if word.text == "Harbour")


@pytest.mark.parametrize("html", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_stands_around_a_word_does_not_change_its_box(page, html):
    among, alone = (box_of_the_word(page, html.format(colour)) for colour in ("black", "transparent"))
    assert among == pytest.approx(alone, abs=1)


class WithoutSpaces:
    def __init__(self, places):
        self._places = places

    def read_line(self, picture, stretch=1):
        return [Letter(letter, x, 1.0) for letter, x in zip("demoSearch", self._places, strict=True)]


@pytest.mark.parametrize(("gap", "words"), [(4, ["demoSearch"]), (30, ["demo", "Search"])])
def test_a_wide_gap_parts_words_though_no_space_was_read(gap, words):
    places, picture = [10 + 9 * n + gap * (n > 3) for n in range(10)], np.full((24, 150), 255, np.uint8)
    for x in places:
        picture[7:17, x - 2 : x + 2] = 0
    line = read_line(WithoutSpaces(places), picture, Box(0, 0, 150, 24))
    assert [word.text for word in line.words] == words
