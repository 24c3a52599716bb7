"""Icons that OCR takes for letters or digits, and what a bar hides."""

import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.toasts import unless_under_a_toast
from pytest_autotestai.rehearsal.values.ink import has_unread_marks
from pytest_autotestai.rehearsal.video import Video

SORTED = (
    """<h1>Reviews</h1><button onclick="out.innerText = 'Ordered by Status'">Sort</button><p id=out></p>"""
)


def test_an_arrow_that_is_read_into_a_word_as_a_chinese_letter_is_no_difference(studio):
    film = studio.film(SORTED)
    film.do("click", "button")
    film.misread("Status", "Statu^个", under_pointer=True)
    assert studio.rehearse()[-1] == "expect {text: Ordered by Status}"


def test_a_chinese_word_that_only_the_video_shows_is_a_difference(studio):
    studio.film(SORTED.replace("Status", "Status 完成")).do("click", "button")
    assert "完成" in studio.stop(SORTED)


def test_a_lists_arrow_that_is_read_as_a_digit_is_no_other_choice(studio):
    app = """<h1>New ticket</h1><button onclick="out.hidden = false">Preview</button><p id=out hidden>
        <b>Check your ticket</b> <select style="width: 200px; font: inherit"><option>(unset) ~<option>milestone4</select>"""
    film = studio.film(app.replace(" ~", " ."))
    film.do("click", "button")
    film.misread(".", "4")
    assert studio.rehearse(app.replace(" ~", ""))[0] == "click {role: button, name: Preview}"


@pytest.mark.parametrize(("left", "explanation"), [(0, "out of view"), (600, None)])
def test_words_far_from_the_text_of_a_passing_bar_may_lie_under_it(studio, left, explanation):
    film = studio.film(f"""<p role=alert style="position: fixed; inset: auto 0 0 {left}px; margin: 0;
        padding: 16px; background: silver; text-align: right">The form has errors""")
    film.draft()
    screen = Video(film, None).screen(film.reading.last)
    bar, place = screen.lines[0].box, Box(20, 570, 50, 14)
    differences = [
        Difference("text", "The form has errors", "", bar, bar, explanation="a message that passes"),
        Difference("text", "", "Poster", place, place),
    ]
    page = take_snapshot(film._page)
    assert list(unless_under_a_toast(differences, screen, page, Layout([])))[1].explanation == explanation


@pytest.mark.parametrize(("drawn", "is_unread"), [("Naïve", True), ("Naive", False)])
def test_the_second_dot_of_an_i_counts_in_a_sharp_video(studio, drawn, is_unread):
    film = studio.film(f"<p style='font: 36px DejaVu Sans'>{drawn}")
    shot = film.shot()
    row = film.grey(shot, film.lines(shot)[0].box.grown(4))
    assert has_unread_marks(row, "Naive") == is_unread


def test_an_icon_far_from_any_word_may_be_read_as_a_digit(studio):
    app = """<div style="margin-left: {}px"><h1>Reviews</h1><button onclick="out.innerText = 'Page is saved'; pen.hidden = false"
        >Save</button><p id=out></div><div id=pen hidden style="position: fixed; left: 600px; top: 300px; font-size: 28px">{}</div>"""
    studio.film(app.format(90, "4")).do("click", "button")
    pencil = '<svg width=18 height=24 style="margin-top: 4px"><path d="M2 22L16 2" stroke=black /></svg>'
    assert "expect {text: Page is saved}" in studio.rehearse(app.format(0, pencil))
    assert '"4"' in studio.stop(app.format(0, ""))


@pytest.mark.parametrize(
    ("filmed", "is_empty"), [("Browse No file selected", True), ("Uploads are closed now", False)]
)
def test_another_browsers_empty_file_field_is_no_difference(studio, filmed, is_empty):
    app = """<h1>Items</h1><button onclick="panel.hidden = false">New</button>
        <div id=panel hidden><h2>Upload an item</h2><p style="width: 300px">{}</p></div>"""
    studio.film(app.format(f"{filmed}")).do("click", "button")
    if is_empty:
        assert studio.rehearse(app.format("<input type=file style='width: 20px'>"))
    else:
        assert filmed in studio.stop(app.format("<input type=file style='width: 20px'>"))


@pytest.mark.parametrize(("size_px", "is_excused"), [(7, True), (16, False)])
def test_one_sign_of_a_number_counts_unless_the_print_is_tiny(studio, size_px, is_excused):
    app = """<h1>Profit</h1><button onclick="out.innerText = 'Bars are single'; axis.hidden = false">Single</button>
        <p id=out><p id=axis hidden style="font-size: {}px">{}"""
    studio.film(app.format(size_px, "-3.00k")).do("click", "button")
    if is_excused:
        assert studio.rehearse(app.format(size_px, "-2.00k"))
    else:
        assert "2.00k" in studio.stop(app.format(size_px, "-2.00k"))


def test_a_click_on_an_icon_that_is_read_into_a_link_is_on_the_icon(studio):
    film = studio.film("""<p><button aria-label=Menu onclick="out.innerText = 'Rooms and speakers'"
        style='width: 24px; height: 20px; background: teal; border: 0'></button><a href=/home style='margin-left: 30px'>Garden</a>
        <h1 style='margin-top: 380px'>Your next events</h1><p>Nothing is planned yet<p id=out>""")
    film.do("click", "button", has_pointer=True)
    film.begin_with("Garden", "≡", by_px=54)
    assert studio.rehearse()[0] == "click {role: button, name: Menu}"
    assert "/home" not in studio.site.requests


def test_a_scroll_bars_arrow_that_is_read_as_a_digit_is_no_difference(studio):
    film = studio.film(SORTED)
    film.do("click", "button")
    film.draw("<b style='position: fixed; right: 3px; bottom: 3px'>4</b>")
    film.reread(after=film.shot())
    assert studio.rehearse()[-1] == "expect {text: Ordered by Status}"


def test_the_arrow_of_a_lists_scroll_bar_is_no_digit(studio):
    film = studio.film("""<h1>Files</h1><button onclick="files.hidden = false">Open</button>
        <div id=files hidden style="position: absolute; left: 30px; top: 200px; width: 300px; height: 200px;
        overflow-y: scroll">Nothing is in here</div>""")
    film.draw("<p id=arrow hidden></p>")
    film.unfilmed("""document.querySelector("button").addEventListener("click", () => {
        arrow.style.cssText = "position: absolute; left: 318px; top: 384px; padding: 0; margin: 0; font-size: 13px";
        [arrow.hidden, arrow.innerText] = [false, "4"] })""")
    film.do("click", "button")
    assert "Nothing is in here" in studio.rehearse()[-1]
