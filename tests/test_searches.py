"""A field that filters the page with each key, so that its typing changes much else."""

import pytest

from pytest_autotestai.reading.model import Typed

FRUIT = """<h1>Fruit of the season</h1><input id=q placeholder="Find a fruit" oninput="show()">
<p id=sort onclick="names.reverse(); show()">Sort the list</p><div id=rows></div><script>
const names = ["Apple", "Banana", "Cherry", "Damson", "Elder", "Guava"];
const show = () => rows.innerHTML = names.filter((name) => name.includes(q.value))
  .map((name) => `<div>${name} boxes from the ${name} farm</div>`).join("");
show()</script>"""


def acts(steps):
    return [step for step in steps if not step.startswith("expect")]


def entries(*texts):
    return [f'fill {{placeholder: Find a fruit}} with "{text}"' for text in texts]


def test_a_second_search_does_not_replace_the_first(studio):
    film = studio.film(FRUIT)
    film.do("fill", "#q", "Apple")
    film.do("fill", "#q", "Guava")
    assert acts(studio.rehearse()) == entries("Apple", "Guava")


def test_a_search_that_is_cleared_unseen_is_cleared(studio):
    film = studio.film(FRUIT)
    film.do("fill", "#q", "Apple")
    film.do("clear", "#q", read_as=None)
    film.do("click", "#sort")
    assert acts(studio.rehearse()) == [*entries("Apple", ""), "click {text: Sort the list}"]


def test_typing_that_is_taken_for_a_click_under_the_pointer_is_entered(studio):
    film = studio.film(FRUIT)
    film.do("click", "#q")
    film.do("fill", "#q", "Cherry", read_as="click", point=film.centre_of("#sort"))
    assert acts(studio.rehearse()) == entries("Cherry")


def test_a_key_that_runs_into_the_next_typing_leaves_no_step_and_no_wait(studio):
    film = studio.film("""<h1>Trips</h1><label><input type=checkbox id=way> By way</label>
        <p><input id=q aria-label=Search style="font: inherit" oninput="hint.hidden = false">
        <p id=hint hidden>Press Enter to apply</p><button onclick="out.innerText = 'No trips'">Find</button><p id=out>""")
    film.do("click", "#way")
    film.type("#q", "8")
    film.reread(until=film.last_shot.at + 0.5)
    film.type("#q", "travel")
    film.do("click", "button")
    assert [step for step in studio.rehearse() if "fill" in step] == ['fill {label: Search} with "travel"']
    assert studio.passes()


@pytest.mark.parametrize(("read_as", "value"), [("press", "Enter"), ("click", "")])
def test_clearing_a_search_is_no_other_action(studio, read_as, value):
    film = studio.film(FRUIT)
    film.do("fill", "#q", "Apple")
    film.do("clear", "#q", read_as=read_as, point=film.centre_of("h1"))
    film.reread(value=value)
    assert acts(studio.rehearse()) == entries("Apple", "")
    assert not any("was not seen" in each for each in studio.record.tries)


def test_the_rest_of_a_pale_placeholder_is_no_entry(studio):
    film = studio.film(FRUIT.replace("Find a fruit", "Anywhere by name"))
    film.overlook("Anywhere")
    film.do("fill", "#q", "Apple")
    film.overlook_from_now("Anywhere")
    film.do("clear", "#q", read_as=None)
    film.do("click", "#sort")
    assert acts(studio.rehearse())[1].endswith('with ""')


def test_enter_that_does_not_empty_the_field_is_left_out(studio):
    film = studio.film("""<h1>Runs</h1><input id=q placeholder="Find a run">
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out>""")
    film.do("fill", "#q", "Ready")
    film.do("clear", "#q", read_as="press")
    film.reread(value="Enter")
    film.do("click", "#help")
    assert not any(step.startswith("press") for step in studio.rehearse())


def test_enter_that_resets_a_search_is_not_taken_for_clearing_it(studio):
    film = studio.film(
        FRUIT.replace("oninput", """onkeydown="if (event.key == 'Enter') value = '', show()" oninput""")
    )
    film.do("fill", "#q", "Apple")
    film.do("press", "#q", "Enter")
    assert acts(studio.rehearse()) == [*entries("Apple"), 'press "Enter"']


SUGGESTING = """<h1>Our wiki</h1><form onsubmit="hint.hidden = true; out.innerText = 'RESULT'; return false">
    <input id=q aria-label=Search style="font: inherit" oninput="hint.innerText = 'Pages containing ' + q.value">
    </form><p id=hint style="position: absolute; background: white"></p><br><br><br><p id=out>"""


def send_before_the_answer(studio):
    film = studio.film(SUGGESTING.replace("RESULT", "Nothing was found"))
    film.type("#q", "resource")
    film.unfilmed("hint.innerText = 'Pages containing reso'")
    film.do("press", "#q", "Enter")
    film.reread(at=film.last_action.at - 0.1)


def test_enter_may_come_before_the_suggestions_for_the_last_letters(studio):
    send_before_the_answer(studio)
    assert acts(studio.rehearse()) == ['fill {label: Search} with "resource"', 'press "Enter"']
    assert "Something" in studio.stop(SUGGESTING.replace("RESULT", "Something was found"))


def test_deleting_a_first_letter_is_no_enter(studio):
    film = studio.film("""<h1>Our wiki</h1><form onsubmit="fetch('/sent', {method: 'POST'}); return false">
        <input id=q aria-label=Search style="font: inherit"></form>
        <button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>""")
    film.type("#q", "sit")
    film.do("clear", "#q", read_as="press")
    film.reread(value="Enter", at=film.last_shot.at)
    film.type("#q", "Sitemap")
    film.do("click", "button")
    assert acts(studio.rehearse()) == [
        'fill {label: Search} with "Sitemap"',
        "click {role: button, name: Help}",
    ]
    assert "/sent" not in studio.site.requests


def test_a_year_that_comes_at_once_was_chosen_from_the_fields_list(studio):
    film = studio.film("""<h1>Journal</h1><input id=q aria-label=Time style="font: inherit" onclick="year.hidden = false">
        <div id=year role=option hidden style="position: absolute; padding: 4px; cursor: pointer"
        onclick="q.value = innerText; hidden = true; out.innerText = 'Nine entries'">2024</div><br><br><br><p id=out>""")
    film.do("click", "#q", has_pointer=True)
    film.do("click", "#year", read_as="fill", has_pointer=True)
    row = next(line.box for line in film.lines(film.last_shot) if line.text == "2024")
    film.reread(value="2024", typed=Typed(film.last_shot, (row,), 1))
    assert acts(studio.rehearse()) == ["click {label: Time}", 'click {role: option, name: "2024"}']
