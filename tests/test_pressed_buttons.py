"""A button may send something, and show nothing but its pressed look."""

import cv2
import pytest
from drawn import BUTTON, FPS, Take, write

from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.reader import scene_of, study_scene
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.settings import Ocr


def darken(picture):
    picture[BUTTON.slices] = cv2.subtract(picture[BUTTON.slices], 16)


def show_a_tooltip(picture):
    write(picture, "Goes on", BUTTON.x + 40, BUTTON.bottom + 16)


@pytest.mark.parametrize(
    ("look", "seconds", "flashes"), [(darken, 0.08, True), (darken, 1, False), (show_a_tooltip, 0.08, False)]
)
def test_only_a_passing_look_of_the_control_itself_is_a_flash(look, seconds, flashes):
    take = Take()
    take.wait(0.5)
    take.move(*BUTTON.centre)
    take.wait(0.3)
    take.overlay = look
    take.wait(seconds)
    take.overlay = None
    take.wait(0.6)
    take.move(500, 120)
    film = FrameStore.of((number / FPS, frame) for number, frame in enumerate(take.frames))
    actions = study_scene(scene_of(engine_for(Ocr()), film)).reading.actions
    assert any(action.flashes for action in actions) == flashes


@pytest.mark.parametrize("flashes", [True, False])
def test_a_pause_on_a_button_is_a_step_only_if_that_has_flashed(studio, flashes):
    film = studio.film("""<h1>Downloads</h1><button id=keep onclick="fetch('/keep', {method: 'POST'})">Keep</button>
        <button id=help onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>""")
    studio.site.pages["/keep"] = ""
    film.do("click", "#keep", has_pointer=True, likely=False, changed=(), flashes=flashes)
    film.do("click", "#help", has_pointer=True)
    studio.rehearse()
    assert ("/keep" in studio.site.requests) == flashes


def test_a_pause_on_a_button_that_is_clicked_next_does_not_send_early(studio):
    film = studio.film("""<h1>New build</h1><p><button onclick="fetch('/start', {method: 'POST'});
        document.body.innerText = 'It is waiting for a worker'">Start</button>""")
    studio.site.pages["/start"] = ""
    before = film.shot()
    film.draw("<p style='position: fixed; top: 300px'>promty")
    film.doubt(film.centre_of("button"), before, film.shot())
    film.shot()
    film.do("click", "button", has_pointer=True)
    studio.rehearse()
    assert [step.at for step in studio.case.steps if step.sends] == [film.last_action.at]


@pytest.mark.parametrize(("pointed", "is_asked"), [("#create", True), ("#help", False), ("h1", False)])
def test_a_pause_on_a_forms_button_is_listed_for_the_review(studio, pointed, is_asked):
    film = studio.film("""<h1>New page</h1><form><input aria-label=Name> <button id=create>Create</button></form>
        <p><button id=help onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>""")
    film.do("hover", pointed, read_as="click", has_pointer=True, likely=False)
    film.do("click", "#help", has_pointer=True)
    assert studio.rehearse()[0] == "click {role: button, name: Help}"
    assert any('rests on "Create"' in reason.why for reason in studio.case.review) == is_asked
