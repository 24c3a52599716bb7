"""The browser offers earlier entries below a field. No test has that list, but an app may have its own."""

import pytest

FORM = """<h1>New book</h1><form onsubmit="out.innerText = 'Shelved: ' + author.value; return false">
    <p style="margin-top: {top}px"><input id=author aria-label=Author style="font: inherit; width: 240px">
    <p>Pages of the first edition<p>Year of printing<p><button style="margin-left: 400px">Shelve</button></form>
    <p id=out style="position: fixed; top: 20px; right: 20px">"""
ENTRIES = "Rowan Ashby", "Mirela Stone", "Tobias Quill"


def offer(film, entries=ENTRIES, *, upwards=False):
    field, height = film.centre_of("#author"), 32 * len(entries)
    top = field.y - 14 - height if upwards else field.y + 14
    rows = "".join(
        f'<div id=e{n} style="padding: 8px 14px; height: 16px">{e}</div>' for n, e in enumerate(entries)
    )
    style = f"position: fixed; left: 44px; top: {top}px; width: 230px; font-size: 13px; background: #222; color: #eee"
    film.draw(f'<div id=offers style="{style}">{rows}</div>')


def take(film, number, text):
    film.unfilmed(f"void (e{number}.onclick = () => {{ author.value = {text!r}; offers.remove() }})")
    film.do("click", f"#e{number}", has_pointer=True)


@pytest.mark.parametrize("upwards", [False, True])
def test_an_entry_that_is_taken_from_the_list_is_typed(studio, upwards):
    film = studio.film(FORM.format(top=300 if upwards else 0))
    film.do("click", "#author", has_pointer=True)
    offer(film, upwards=upwards)
    take(film, 1, "Mirela Stone")
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[:2] == [
        'fill {label: Author} with "Mirela Stone"',
        "click {role: button, name: Shelve}",
    ]


def test_an_entry_that_differs_from_the_typing_only_in_case_replaces_it(studio):
    film = studio.film(FORM.format(top=0))
    film.type("#author", "rowan ashby")
    offer(film, ["Rowan Ashby"])
    take(film, 0, "Rowan Ashby")
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[0] == 'fill {label: Author} with "Rowan Ashby"'


def test_a_list_that_the_app_opens_at_a_click_is_its_own(studio):
    rows = "".join(
        f'<div id=e{n} style="padding: 8px; cursor: pointer">{e}</div>' for n, e in enumerate(ENTRIES)
    )
    film = studio.film(f"""<h1>New book</h1><input id=author aria-label=Author onclick="own.hidden = false">
        <div id=own hidden style="position: absolute; width: 200px; background: #ddd"
        onclick="out.innerText = 'Chosen: ' + event.target.innerText; this.hidden = true">{rows}</div><p id=out>""")
    film.do("click", "#author", read_as=None)
    film.do("click", "#e1", has_pointer=True)
    assert studio.rehearse()[:2] == ["click {label: Author}", "click {text: Mirela Stone}"]


TASKS = """<h1>Tasks</h1><form onsubmit="add(); return false"><input id=task aria-label=Task style="font: inherit"></form>
    <div id=rows></div><script>function add() {
      rows.insertAdjacentHTML("beforeend", `<div style="margin: 9px 0; padding: 8px; width: 300px; background: #ccc">${task.value}</div>`);
      if (CLEARS) task.value = "";
    }</script>"""


@pytest.mark.parametrize("clears", ["true", "false"])
def test_a_row_that_comes_below_its_field_is_the_result_of_enter(studio, clears):
    film = studio.film(TASKS.replace("CLEARS", clears))
    film.type("#task", "Water the ferns")
    film.do("press", "#task", "Enter")
    assert studio.rehearse()[1:] == ['press "Enter"', "expect {text: Water the ferns}"]
