"""What component libraries do: boxes under clear inputs, drawn placeholders, toasts and modal dialogs."""

from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.model import Keyframe

FIRST_SHOT = Keyframe(0, 0.5)
HELP = """<p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p>"""
TOAST = """<div id=toast role=status hidden style="position: fixed; right: 20px; bottom: 40px; padding: 20px;
    background: lightgreen; cursor: pointer">Changes were saved</div>
    <script>const say = (ms) => { toast.hidden = false; setTimeout(() => toast.hidden = true, ms) }</script>"""


def acts(steps):
    return [step for step in steps if not step.startswith("expect")]


def test_a_box_is_the_square_that_is_drawn_under_its_clear_input(page):
    page.set_content("""<span style="position: absolute; left: 100px; top: 100px; padding: 8px">
        <input type=checkbox style="position: absolute; inset: 0; margin: 0; width: 32px; height: 32px;
        opacity: 0"><div style="width: 14px; height: 14px; border: 1px solid"></div></span>""")
    (box,) = (each for each in take_snapshot(page).elements if each.kind == "toggle")
    assert box.inside == (108, 108, 16, 16)


def test_a_pale_switch_that_is_turned_back_unseen_is_turned_back(studio):
    film = studio.film(f"""<style>#urgent {{appearance: none; width: 40px; height: 20px; background:
        linear-gradient(90deg, white 50%, #ccc 50%)}} #urgent:checked {{background: #777; border-radius: 10px}}
        </style><h1>New job</h1><label><input type=checkbox id=urgent> Urgent</label>{HELP}""")
    film.do("click", "#urgent")
    film.do("click", "#urgent", read_as=None)
    film.draw("<style>#urgent {filter: brightness(0.9)}</style>")
    film.do("click", "#help")
    assert [step.split()[0] for step in acts(studio.rehearse())] == ["check", "uncheck", "click"]


def test_unseen_typing_takes_the_place_of_a_placeholder_that_the_page_draws(studio):
    film = studio.film(f"""<style>::placeholder {{color: transparent}} input:not(:placeholder-shown) + span
        {{display: none}}</style><h1>Plants</h1><input id=q placeholder="Search plants" style="font: inherit">
        <span style="position: absolute; left: 34px; pointer-events: none">Search plants</span>{HELP}""")
    film.do("fill", "#q", "Beetroot", read_as=None)
    film.do("click", "#help")
    assert studio.rehearse()[0] == 'fill {placeholder: Search plants} with "Beetroot"'


def test_the_next_pages_words_are_not_typed_into_the_field_that_stood_there(studio):
    rows = "".join(
        f"<p>{room} has seats for many guests</p>" for room in ("Attic", "Library", "Studio", "Hall")
    )
    studio.site.pages["/rooms"] = f"<body style='font: 16px sans-serif; margin: 30px'><h1>Rooms</h1>{rows}"
    film = studio.film("""<h1>Edit</h1><p style="padding: 0"><input id=note aria-label=Note style="width: 400px"></p>
        <button onclick="location = '/rooms'" style="margin-top: 200px">Save</button>""")
    film.do("click", "#note")
    film.do("click", "button", wait_ms=300)
    assert acts(studio.rehearse()) == ["click {role: button, name: Save}"]


def test_a_dialogs_button_is_told_from_those_that_the_dialog_hides(studio):
    film = studio.film("""<main><h1>Jobs</h1><button id=first onclick="setTimeout(ask, 200)">Delete</button>
        <p id=out></p></main><div id=sure role=dialog hidden>Is it to go?
        <button onclick="out.innerText = 'The job is gone'">Delete</button></div>
        <script>const ask = () => { sure.hidden = false; document.querySelector("main").ariaHidden = true }</script>""")
    film.do("click", "#first", wait_ms=400)
    film.do("click", "#sure button")
    assert acts(studio.rehearse())[1] == "click {role: button, name: Delete, within: {role: dialog}}"
    assert studio.passes()


def test_a_toast_that_can_be_clicked_may_go_sooner_on_the_page(studio):
    app = f"""<h1>Jobs</h1><button onclick="say(LASTS)">Save</button>{HELP}{TOAST}"""
    film = studio.film(app.replace("LASTS", "60000"))
    film.do("click", "button")
    film.do("click", "#help")
    hasty = app.replace("LASTS", "60000").replace('"out.innerText', '"toast.hidden = true; out.innerText')
    assert len(acts(studio.rehearse(hasty))) == 2


def test_an_old_toast_does_not_stand_in_for_the_same_one_later(studio):
    app = f"""<h1>Jobs</h1><button onclick="say(LASTS)">Save</button>{HELP}{TOAST}"""
    film = studio.film(app.replace("LASTS", "1600"))
    film.do("click", "button")
    film.do("hover", "h1", read_as=None, wait_ms=1700)
    film.do("click", "#help")
    film.do("click", "button", read_as=None)
    film.do("hover", "h1", read_as=None)
    film.do("hover", "#help", read_as=None)
    assert "Changes were saved" in studio.stop()


def test_a_form_with_other_texts_is_another_records_and_is_not_overwritten(studio):
    app = """<h1>Reviews</h1><button onclick="this.outerHTML = `<p><input aria-label=Book value='{}'>
        <p><input aria-label=Comment value='{}'><p>Change this review`">Open</button>"""
    film = studio.film(app.format("Amber Winter", "Worth a second read"))
    film.do("click", "button")
    assert "stopped at step 2" in studio.stop(app.format("Quiet Harbour", "Slow to start"))


def test_a_logo_does_not_take_its_words_from_a_longer_line(studio):
    app = f"""<h1>Wiki</h1><button onclick="credits.hidden = false">About</button>
        <p id=credits hidden>Marigold Powered and licensed to all</p>
        <svg width=200 height=60 style="position: absolute; left: 500px; top: 400px"></svg>{HELP}"""
    film = studio.film(app)
    film.draw("<div style='position: absolute; left: 520px; top: 410px'>Marigold Powered</div>")
    film.do("click", "button")
    assert "expect {text: Marigold Powered and licensed to all}" in studio.rehearse()


def test_with_no_pointer_the_pages_own_hover_tells_which_button_of_a_row_it_was(studio):
    rows = "".join(
        f"""<tr><td>{name}<td><button onclick="fetch('/drop', {{method: 'POST'}})">Drop</button>
        <td><button id={name} onclick="out.innerText = 'The details of {name} are open'">Open</button>"""
        for name in ("Ada", "Omar", "Mia")
    )
    film = studio.film(f"""<style>tr:hover {{background: #eee}} button {{border: 0; background: #ccc}}
        button:hover {{background: #999}}</style><h1>Members</h1><table>{rows}</table><p id=out>""")
    meant = film.centre_of("#Omar")
    film.do("click", "#Omar", point=Point(meant.x - 62, meant.y), unhovered=FIRST_SHOT)
    assert acts(studio.rehearse()) == [
        "click {role: button, name: Open, within: {role: row, has_text: Omar}}"
    ]
    assert not any("/drop" in str(request) for request in studio.site.requests)


def test_with_no_pointer_a_button_that_lights_up_outranks_the_key_that_was_read(studio):
    film = studio.film("""<style>#back:hover {background: #888}</style><h1>New article</h1>
        <form method=post action=/sent><input aria-label=Title> <button type=button id=back
        onclick="form.outerHTML = '<p>All the articles of this kitchen'">Go back</button></form>""")
    film.do("fill", "input", "Bread")
    film.do("click", "#back", read_as="press", unhovered=film.last_shot)
    film.reread(value="Enter", point=None)
    assert acts(studio.rehearse())[1] == "click {role: button, name: Go back}"


def test_a_row_is_cleared_rather_than_the_box_that_stands_for_all_rows(studio):
    rows = "".join(
        f"<p><label><input type=checkbox id={name} checked onchange='every.checked = false'> {name}</label>"
        for name in ("Ada", "Omar")
    ).replace("<p>", "<li>")
    film = studio.film(f"""<h1>Members</h1><p><label><input type=checkbox id=every checked
        onchange="Ada.checked = Omar.checked = checked"> Everybody</label><ul>{rows}</ul>{HELP}""")
    film.do("click", "#Omar", read_as=None)
    film.do("click", "#help")
    assert acts(studio.rehearse()) == ["uncheck {label: Omar}", "click {text: Help}"]


def test_a_word_that_begins_a_longer_one_still_places_its_field(studio):
    app = """<h1>Code Converter</h1><p style="margin-top: {}px"><input id=code aria-label=Code>
        <button onclick="out.innerText = 'It is done'">Convert</button><p id=out>"""
    film = studio.film(app.format(20))
    film.do("fill", "#code", "Gray")
    film.do("click", "button")
    assert studio.rehearse(app.format(140))[0] == 'fill {label: Code} with "Gray"'
