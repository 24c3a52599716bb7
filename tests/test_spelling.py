"""A typed value is decoded from pictures of its field, drawn by a real browser and weighed by the real OCR."""

import cv2
import numpy as np
import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Line
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.rehearsal.values.decoder import Echo, Prior, Sight, decode
from pytest_autotestai.rehearsal.values.echoes import _around_echo
from pytest_autotestai.rehearsal.values.ink import has_unread_marks
from pytest_autotestai.rehearsal.values.lettering import misfits
from pytest_autotestai.rehearsal.values.texts import SURE_MARGIN
from pytest_autotestai.settings import Ocr

PRIOR = Prior(frozenset(), "text")


def drawn(page, text, size=15):
    page.set_content(
        f"<input style='font: {size}px sans-serif; border: 0; padding: 2px 3px; field-sizing: content'>"
    )
    page.fill("input", text)
    page.locator("input").blur()
    return cv2.imdecode(np.frombuffer(page.locator("input").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)


def weighed(page, text):
    return engine_for(Ocr()).weigh_line(drawn(page, text))


def decoded(sights, proposals=(), echoes=()):
    return decode(sights, proposals, echoes, PRIOR, lambda texts: None)


@pytest.mark.parametrize("read", ["Order 7teapots", "Order 7 teapts", "Order T teapots", "Order 7 tęapots"])
def test_a_clear_view_outvotes_the_reader(page, read):
    assert decoded([Sight(weighed(page, "Order 7 teapots"))], [read]).text == "Order 7 teapots"


def test_a_curled_quote_is_typed_straight(page):
    assert decoded([Sight(weighed(page, "O’Brien"))]).text == "O'Brien"


def test_the_caret_is_no_letter_if_another_view_lacks_it(page):
    sights = [Sight(weighed(page, text)) for text in ("mugl", "mugl", "mug")]
    assert decoded(sights).text == "mug"


def test_an_echo_settles_what_the_pointer_hides(page):
    covered = weighed(page, "adm     ").doubted(28, 60, 0.05)
    echo = Echo(weighed(page, "Welcome, admin."), "Welcome, ", "admin", ".")
    assert decoded([Sight(covered, most=2.5)], ["adm"], [echo]).text == "admin"


def test_an_echo_does_not_overrule_a_clear_view(page):
    echo = Echo(weighed(page, "Invoice 12"), "", "Invoice 12", "")
    assert decoded([Sight(weighed(page, "Invoice 13"))], echoes=[echo]).text == "Invoice 13"


def test_views_that_disagree_leave_a_thin_margin(page):
    result = decoded([Sight(weighed(page, text)) for text in ("Room 46", "Room 48")])
    assert {result.text, result.rival} == {"Room 46", "Room 48"}
    assert result.margin < 1.5


@pytest.mark.parametrize(
    ("shown", "read", "is_question"),
    [
        ("Nguyễn Thị Hạnh", "Nguyn Th Hnh", True),
        ("Müller", "Muller", True),
        ("Müller", "Müller", False),
        ("Jiji's ink, ji!", "Jiji's ink, ji!", False),
    ],
)
def test_marks_that_the_reading_lacks_are_found(page, shown, read, is_question):
    assert has_unread_marks(drawn(page, shown, 18), read) == is_question


def test_drawing_tells_rivals_apart_only_in_the_same_font(page):
    picture, texts = drawn(page, "Room 4G"), ["Room 46", "Room 4G"]
    field, hidden = page.query_selector("input"), np.zeros_like(picture)
    wrong, right = misfits(field, picture, hidden, 1, texts)
    assert right < wrong
    field.evaluate("field => field.style.fontFamily = 'monospace'")
    assert misfits(field, picture, hidden, 1, texts) is None


def test_a_stroke_before_a_consonant_is_a_capital_i():
    assert PRIOR.cost("Invoice") < PRIOR.cost("lnvoice")
    assert PRIOR.cost("Illegal") < PRIOR.cost("lllegal")
    assert PRIOR.cost("llama") == PRIOR.cost("lama")


def test_an_accent_that_comes_back_elsewhere_is_no_noise(page):
    sights = [Sight(weighed(page, "Mixed naïve"), most=1)]
    echo = Echo(weighed(page, "Saved Mixed na  ve").doubted(0, 400, 0.5), "Saved ", "Mixed naïve", "")
    assert decoded(sights, ["Mixed naïve"]).text == "Mixed naive"
    assert decoded(sights, ["Mixed naïve"], [echo]).text == "Mixed naïve"


def test_a_stroke_that_stands_alone_is_rather_a_capital_i_unless_it_is_a_unit():
    prior = Prior(frozenset(), "")
    assert prior.cost("Final atlas l") > prior.cost("Final atlas I")
    assert prior.cost("Milk, 2 l") == prior.cost("Milk, 2 I")


def test_a_bracket_that_was_opened_is_rather_closed():
    assert PRIOR.cost("Early journal (22") > PRIOR.cost("Early journal (22)")


@pytest.mark.parametrize(("read", "echo"), [("Journal (22", "Journal (22)"), ("Journal 22", "Journal 22")])
def test_an_echo_keeps_the_bracket_that_closes_its_own(read, echo):
    line = Line("Saved Journal (22)." if "(" in read else "(Saved Journal 22)", Box(0, 0, 1, 1), (), 1)
    assert _around_echo(line, read)[1] == echo


def test_an_echo_in_other_case_raises_no_question(page):
    spoilt = Sight(weighed(page, "re#burce"), most=2.5)
    result = decoded([spoilt], ["resource"], [Echo(weighed(page, "Resource"), "", "Resource", "")])
    assert result.text == "resource"
    assert result.margin > SURE_MARGIN
