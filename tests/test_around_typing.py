"""What happens to a field while it is typed in, and looks like another action."""

from dataclasses import replace

import pytest

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.model import Typed
from tests.drawn import NAME, Take, write

SAVE = """<form onsubmit="event.preventDefault(); fetch('/saved', {{method: 'POST'}});
    this.outerHTML = '<p>It has been saved</p>'">{}<p><button id=save>Save</button></form>"""
PLAIN = "font: inherit; caret-color: transparent"


def acts(steps):
    return [step.partition(", which")[0] for step in steps if not step.startswith("expect")]


def form(fields):
    return "<h1>Your club</h1>" + SAVE.format(fields)


def test_a_field_that_widens_with_the_focus_is_found(studio):
    film = studio.film(f"""<style>input {{width: 120px}} input:focus {{width: 700px}}</style><h1>Pages</h1>
        <p>All pages of this site<input id=q aria-label=Search style="{PLAIN}; position: absolute; right: 30px"
        oninput="out.innerText = 'Nothing was found'"></p><p id=out>""")
    clicked = film.centre_of("#q")
    film.type("#q", "Harbour")
    film.reread(point=clicked)
    assert acts(studio.rehearse()) == ['fill {label: Search} with "Harbour"']


@pytest.mark.parametrize("idle_shots", [0, 8], ids=["at once", "after a pause"])
def test_enter_in_a_low_text_area_starts_a_line_and_sends_nothing(studio, idle_shots):
    film = studio.film(form(f'<textarea id=note aria-label=Note rows=1 cols=40 style="{PLAIN}"></textarea>'))
    film.type("#note", "Golden willow")
    film.do("press", "#note", "Enter")
    for _ in range(idle_shots):
        film.shot()
    film.type("#note", "Golden willow\nAsk for more")
    film.reread(value="Ask for more")
    film.do("click", "#save")
    studio.rehearse()
    assert [step.value for step in studio.case.steps if step.value] == ["Golden willow\nAsk for more"]
    assert studio.site.requests.count("/saved") == 1


def test_a_doubtful_enter_sends_nothing_once_the_pointer_is_on_a_list(studio):
    fields = f"""<p><input id=name aria-label=Name style="{PLAIN}">
        <p><select id=size aria-label=Size><option>Small<option>Large</select>"""
    film = studio.film(form(fields))
    film.type("#name", "Harbour")
    before = replace(film.shot(), pointer=film.centre_of("#size"))
    film.draw("<p id=popup style='position: absolute; top: 230px; left: 300px'>Half a popup</p>")
    film.doubt(None, before, film.shot())
    film.reread(verb="press", value="Enter", answers=(film.last_shot, film.shot()))
    film.erase("#popup")
    film.do("select", "#size", "Large")
    film.do("click", "#save")
    assert [step.split()[0] for step in acts(studio.rehearse())] == ["fill", "select", "click"]


def test_selecting_the_old_text_is_no_click_on_the_button_under_the_pointer(studio):
    fields = f"""<input id=name aria-label=Name value=Office style="{PLAIN}">
        <button type=button id=bold onclick="fetch('/bold', {{method: 'POST'}})">Bold</button>"""
    film = studio.film(form(fields))
    film.do("hover", "#bold", read_as="click", has_pointer=True, changed=(Box(30, 100, 60, 20),))
    selected_at = film.last_action.at
    film.type("#name", "Harbour")
    film.reread(at=selected_at + 0.2)
    film.do("click", "#save")
    assert len(acts(studio.rehearse())) == 2
    assert "/bold" not in studio.site.requests


def test_a_pointer_far_out_in_an_empty_field_is_not_typed(studio):
    film = studio.film(form(f'<textarea id=note aria-label=Note rows=5 cols=70 style="{PLAIN}"></textarea>'))
    film.draw("<span id=beam style='position: absolute; left: 300px; top: 140px'>I</span>")
    film.do("hover", "#note", "I", read_as="fill", point=Point(302, 148))
    film.reread(typed=Typed(film.last_shot, (film.box_of("I").grown(3),), 2))
    film.erase("#beam")
    film.do("click", "#save")
    assert len(acts(studio.rehearse())) == 1


def test_a_field_is_not_emptied_on_the_way_to_its_new_text(studio):
    film = studio.film(
        form(f"""<label>Seconds <input id=wait value=3600 style="{PLAIN}"
            oninput="error.hidden = !!value"></label><p id=error role=alert hidden>A number is required</p>""")
    )
    film.unfilmed("wait.value = ''")  # its first digit was not read
    film.do("hover", "h1", read_as="click")
    film.do("fill", "#wait", "1619", read_as=None)
    film.do("click", "#save")
    assert acts(studio.rehearse())[:-1] == ['fill {label: Seconds} with "1619"']


def test_a_placeholder_that_begins_with_the_typed_word_is_no_part_of_it():
    take = Take()
    take.wait(0.5)
    take.fill(NAME, "Search")
    take.wait(0.5)
    take.focus, take.texts[NAME] = None, ""
    take.overlay = lambda picture: write(picture, "Search all pages", NAME.x + 8, NAME.y + 21)
    take.wait(1.5)
    assert take.actions()[0].value == "Search"
