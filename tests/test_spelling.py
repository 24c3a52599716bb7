"""A typed value is checked against a picture of the field, drawn by a real browser."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action, Keyframe, Typed
from pytest_autotestai.rehearsal.spelling import settle_value

FRAME = Keyframe(0, 0.0)


def settled(page, shown, read, *, confidence, rivals=(), live_font="sans-serif"):
    page.set_content(
        "<input style='font: 15px sans-serif; width: 260px; height: 20px; border: 0; padding: 0 3px'>"
    )
    field = page.query_selector("input")
    field.evaluate("(field, text) => field.value = text", shown)
    picture = cv2.imdecode(np.frombuffer(field.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    field.evaluate("(field, font) => { field.value = ''; field.style.fontFamily = font }", live_font)
    footage = SimpleNamespace(grey=lambda keyframe, box: picture[box.slices])
    typed = Typed(FRAME, (Box(0, 0, 260, 20),), len(shown), rivals, confidence)
    spelling = settle_value(field, Action("fill", 0, 0, FRAME, FRAME, value=read, typed=typed), footage, 1)
    assert field.input_value() == ""
    return spelling.value, spelling.sure


@pytest.mark.parametrize("read", ["Order 7 teapots", "Order 7teapots", "Order 7 teapts", "Order T teapots"])
def test_a_confident_misreading_is_mended_from_the_pixels(page, read):
    assert settled(page, "Order 7 teapots", read, confidence=0.99)[0] == "Order 7 teapots"


def test_a_rival_wins_where_it_fits_better(page):
    assert settled(page, "Room 4G", "Room 46", confidence=0.4, rivals=("Room 4G",)) == ("Room 4G", True)


def test_a_straight_quote_is_not_curled(page):
    assert settled(page, "O'Brien", "O'Brien", confidence=0.9, rivals=("O’Brien",)) == ("O'Brien", True)


@pytest.mark.parametrize(("confidence", "sure"), [(0.99, True), (0.4, False)])
def test_in_another_font_only_the_ocr_counts(page, confidence, sure):
    result = settled(page, "Illicit mill", "Illicit mill", confidence=confidence, live_font="monospace")
    assert result == ("Illicit mill", sure)


@pytest.mark.parametrize("rivals", [(), ("Room 3(",)])
def test_a_last_letter_that_may_be_cut_is_not_overruled(page, rivals):
    assert settled(page, "Room 3(", "Room 30", confidence=0.5, rivals=rivals) == ("Room 30", False)
