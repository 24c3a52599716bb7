"""A reading that is no word of the page's language is likelier a slip than a change."""

import random
from dataclasses import replace

import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.judge.memory import Memory
from pytest_autotestai.rehearsal.values.decoder import Prior, Sight, decode
from pytest_autotestai.settings import Ocr
from tests.test_spelling import drawn

ENGLISH = Lexicon("en-GB")
REPORT = """<h1>Sightings</h1><p id=label>{}</p>
    <button onclick="fetch('/', {{method: 'POST'}}); out.innerText = 'That is done'">Report</button><p id=out>"""


def test_each_language_has_its_words():
    assert ENGLISH.knows("Save the colour") and not ENGLISH.knows("Änderungen speichern")
    assert Lexicon("de").knows("Änderungen speichern")
    assert Lexicon("").knows("Save") and not Lexicon("tlh").knows("Save")
    assert not ENGLISH.knows("42")


def test_a_word_that_has_lost_a_letter_is_among_the_respellings():
    chance = random.Random(0)
    for word in ("Invoice", "customer", "DELIVERY", "telephone", "Warehouse", "shipping"):
        at = chance.randrange(1, len(word) - 1)
        assert f"7 {word}!" in ENGLISH.respellings(f"7 {word[:at]}{word[at + 1 :]}!")


def decoded(sight, *proposals):
    return decode(
        [sight], proposals, [], Prior(frozenset(), "text", lexicon=ENGLISH), lambda texts: None
    ).text


def test_a_letter_under_the_pointer_is_filled_in(page):
    picture = drawn(page, "warehouse")
    picture[:, 35:44] = 255
    assert (
        decoded(Sight(engine_for(Ocr()).weigh_line(picture).doubted(30, 50, 0.1)), "wareouse") == "warehouse"
    )


@pytest.mark.parametrize("text", ["warehuose", "teh url", "asdf", "Invoise 12"])
def test_what_was_clearly_typed_is_not_corrected(page, text):
    assert decoded(Sight(engine_for(Ocr()).weigh_line(drawn(page, text)))) == text


def film_with(studio, was, becomes):
    film = studio.film(REPORT.format(was))
    film.do("click", "button")
    film.unfilmed(f"label.innerText = '{becomes}'")
    film.reread(after=film.shot())


def test_a_label_that_turns_into_no_words_is_spoilt(studio):
    film_with(studio, "Confirmed by photo", "Confmmeu by photo")
    assert studio.rehearse()[0].startswith("click")


@pytest.mark.parametrize(
    ("was", "becomes"), [("Is confirmed", "Is confined"), ("Is starred", "Is unstarred")]
)
def test_one_that_turns_into_other_words_has_changed(studio, was, becomes):
    film_with(studio, was, becomes)
    assert becomes in studio.stop()


@pytest.mark.parametrize(
    ("read", "is_spoilt"), [("This fild is requred", True), ("This fyeld is reqaired", False)]
)
def test_a_new_message_may_only_have_lost_letters(studio, read, is_spoilt):
    page = """<h1>Books</h1><button onclick="more.innerText = 'Correct the errors'; out.innerText = '{}'">Save</button>
        <p role=alert id=out><p id=more>"""
    studio.film(page.format(read)).do("click", "button")
    app = page.format("This field is required")
    assert studio.rehearse(app) if is_spoilt else read in studio.stop(app)


@pytest.mark.parametrize(("read", "is_spoilt"), [("hud", True), ("Off", False)])
def test_a_short_name_under_the_pointer(studio, read, is_spoilt):
    film = studio.film("""<h1>Limits</h1><button style="font: 20px monospace"
        onclick="fetch('/', {method: 'POST'}); out.innerText = 'That is done'">Add</button><p id=out>""")
    film.do("click", "button")
    film.unfilmed(f"document.querySelector('button').innerText = '{read}'")
    shot = film.shot()
    word = next(w for line in film.lines(shot) for w in line.words if w.text == read)
    pointer = Box(word.box.x + 14, word.box.bottom - 2, 10, 16)
    film.reread(after=replace(shot, hidden=pointer))
    film.end_on(film.last_shot)
    assert studio.rehearse() if is_spoilt else read in studio.stop()


def test_an_accent_is_not_held_against_a_word_twice():
    prior = Prior(frozenset(), "text", lexicon=ENGLISH)
    assert prior.cost("naïve") == prior.cost("naive")
    assert prior.cost("shared") < prior.cost("sharęd") < prior.cost("shqręd")


@pytest.mark.parametrize(("read", "has_passed"), [("Sucesully aded", True), ("Unsucessfully aded", False)])
def test_a_toast_that_fades_only_loses_letters(page, read, has_passed):
    memory, place = Memory(), Box(0, 0, 90, 16)
    for html in ("<p role=alert>Successfully added</p>", "<p>Speakers</p>"):
        page.set_content(html)
        memory.watch(None, snapshot := take_snapshot(page))
    explanation = memory.explains(Difference("text", read, "", place, place, read), snapshot)
    assert (explanation == "a message that passes") == has_passed


@pytest.mark.parametrize(("colour", "is_excused"), [("#ccc", True), ("black", False)])
def test_words_that_were_not_read_count_unless_they_are_pale(studio, colour, is_excused):
    app = """<h1>Wiki</h1><button onclick="out.innerText = 'Page is saved'; foot.hidden = false">Save</button><p id=out>
        <p id=foot hidden style="color: {}">This page was made by {} on the old server"""
    film = studio.film(app.format(colour, "Quarry21"))
    film.overlook_from_now("Quarry21")
    film.do("click", "button")
    if is_excused:
        assert "expect {text: Page is saved}" in studio.rehearse(app.format(colour, "Granite4"))
    else:
        assert "Granite4" in studio.stop(app.format(colour, "Granite4"))


def test_the_ends_of_two_words_may_be_read_once_more(studio):
    app = """<h1>Tools</h1><button onclick="tabs.hidden = false; out.innerText = 'Tool is open'"
        >Setup</button><p id=out><p id=tabs hidden
        style="word-spacing: 20px">Profiles <b style="position: absolute; left: 101px">{}</b> Import"""
    film = studio.film(app.format("5"))
    film.overlook_from_now("5")
    film.do("click", "button")
    left, right = film.box_of("Profiles"), film.box_of("Import")
    film.read_also("5]", Box.between(left.right - 4, left.y, right.x + 1, left.bottom))
    film.end_on(film.last_shot)
    assert studio.rehearse(app.format(""))[0] == "click {role: button, name: Setup}"


@pytest.mark.parametrize(("is_small", "text"), [(True, "Quiet orchard"), (False, "Qulet orchard")])
def test_in_a_shrunken_video_an_l_may_be_an_i_that_makes_a_word(page, is_small, text):
    sight = Sight(engine_for(Ocr()).weigh_line(drawn(page, "Qulet orchard")), is_small=is_small)
    assert decoded(sight) == text
