"""Small pages that keep their data in the browser, listen to keys, and show results by their looks alone."""

from dataclasses import replace

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.volatile import volatile_spans


def test_a_button_that_a_key_enables_gets_its_text_typed(studio):
    film = studio.film("""<h1>Tasks</h1><input id=task aria-label=Task style="font: inherit">
        <button id=add disabled onclick="out.innerText = 'Added to the list'">Add</button><p id=out>
        <script>task.addEventListener("keyup", () => (add.disabled = false))</script>""")
    film.type("#task", "Buy milk")
    film.unfilmed("add.disabled = false")
    film.do("click", "#add", has_pointer=True)
    assert studio.rehearse()[0] == 'type {label: Task} with "Buy milk"'
    assert studio.passes()


def test_typing_over_a_text_never_leaves_the_field_empty(studio):
    film = studio.film("""<h1>Bill</h1><input id=bill aria-label=Bill value=12 style="font: inherit"
        onkeyup="out.innerText = this.value && !window.wasEmpty ? 'It comes to ' + this.value : (window.wasEmpty = 'Lost')"><p id=out>""")
    film.unfilmed("void (bill.oninput = bill.onkeyup)")
    film.type("#bill", "340")
    assert "expect {text: It comes to 340}" in studio.rehearse()


DONE = """<h1>Tasks</h1><p id=ferns ondblclick="this.style.textDecoration = 'line-through'">Watering the ferns</p>
    <button onclick="out.innerText = 'Goodbye for now'">Leave</button><p id=out>"""


def test_a_task_that_is_only_struck_through_has_been_acted_on(studio):
    film = studio.film(DONE)
    film.do("dblclick", "#ferns", read_as="click", has_pointer=True)
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[0] == "dblclick {text: Watering the ferns}"


def test_a_result_without_text_is_checked_by_its_markup(studio):
    app = """<h1>Lamp</h1><button aria-pressed=false onclick="{}">Night mode</button>
        <style>[aria-pressed=true] {{background: navy; color: white}}</style>"""
    studio.film(app.format("this.ariaPressed = true")).do("click", "button", has_pointer=True)
    assert any("aria-pressed" in step for step in studio.rehearse())
    assert studio.passes()
    assert studio.fails(app.format(""))


def test_one_of_several_blank_shapes_is_clicked(studio):
    film = studio.film("""<h1>Cinema</h1><style>.seat {float: left; width: 20px; height: 20px; margin: 8px; background: grey}</style>
        <div id=hall style="height: 50px"><div class=seat></div><div class=seat id=second></div><div class=seat></div></div>
        <p id=out>No seat is chosen</p>
        <script>hall.addEventListener("click", (e) => (out.innerText = `The ${e.target.id || "other"} one is yours`))</script>""")
    film.do("click", "#second", has_pointer=True)
    assert studio.rehearse()[-1] == "expect {text: The second one is yours}"


SHELF = """<h1>Shelf</h1><style>#wipe {{transition: background 0.5s}} #wipe:hover {{background: gold}}</style>
    <p id=book>The Hobbit, in its first edition</p>
    <input id=note aria-label=Note style="font: inherit">
    <p><button id=wipe onclick="{}; book.remove()">Reset shelf</button>
    <button id=lend onclick="out.innerText = 'Lent with ' + note.value">Lend</button><p id=out>"""


def test_a_hover_that_fades_in_slowly_is_no_click(studio, site):
    film = studio.film(SHELF.format("fetch('/', {method: 'POST'})"))
    film.do("hover", "#wipe", wait_ms=600, read_as="click", has_pointer=True)
    film.reread(changed=(film.box_of("Reset").grown(6),))
    film.do("hover", "h1", wait_ms=600, read_as=None)
    film.do("click", "#lend", has_pointer=True)
    assert studio.rehearse()[0] == "click {role: button, name: Lend}"


def test_clicks_that_only_wrote_to_the_browsers_storage_are_taken_back_twice(studio):
    app = SHELF.format("localStorage.wiped = 1").replace("0.5s", "0s")
    film = studio.film(app + "<script>if (localStorage.wiped) book.remove()</script>")
    film.type("#note", "care")
    for _ in range(2):
        film.do("hover", "#wipe", read_as="click", has_pointer=True, changed=(Box(0, 0, 800, 600),))
    film.do("click", "#lend", has_pointer=True)
    assert studio.rehearse()[:2] == ['fill {label: Note} with "care"', "click {role: button, name: Lend}"]


def test_a_minus_that_is_put_before_a_number_is_typed(studio):
    film = studio.film("""<h1>Bill</h1><input id=bill aria-label=Amount value=142 style="font: 24px sans-serif; text-align: right">
        <button onclick="out.innerText = 'It is booked'">Book</button><p id=out>""")
    film.do("fill", "#bill", "-142", read_as=None)
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[0] == 'fill {label: Amount} with "-142"'


def test_a_number_that_has_changed_on_the_page_alone_stops_the_draft(studio):
    app = """<h1>Bill</h1><p id=sum>32.79</p><input id=note aria-label=Note style="font: inherit" oninput="{}">
        <p><input type=checkbox id=paid aria-label=Paid>"""
    film = studio.film(app.format(""))
    film.type("#note", "lunch")
    before = film.shot()
    film.unfilmed("note.value = 'lunch for two'")
    film.doubt(film.centre_of("#note"), before, film.shot())
    film.do("check", "#paid", has_pointer=True)
    assert "32.79" in studio.stop(app.format("sum.innerText = '10.00'"))


def test_a_text_that_the_video_sends_must_have_reached_the_app(studio):
    app = """<h1>Tasks</h1><p style="height: 90px" id=rows></p>{}
        <p style="position: fixed; top: 400px"><button onclick="out.innerText = 'Goodbye for now'">Leave</button> <span id=out>"""
    field = """<input id=task aria-label=Task style="font: inherit" onchange="rows.innerText = this.value; this.value = ''">"""
    film = studio.film(app.format(field))
    film.type("#task", "Watering")
    film.reread(typed=replace(film.last_action.typed, keystrokes=6))
    film.do("press", "#task", "Enter")
    film.do("click", "button", has_pointer=True)
    assert 'the video sends "Watering"' in studio.stop(app.format(""))


def test_a_date_in_portuguese_or_spanish_changes_from_day_to_day():
    for date in ("sexta-feira, 3 de jul. de 2020", "4 de enero de 2027"):
        assert volatile_spans(date) == [(0, len(date), ".+")]
