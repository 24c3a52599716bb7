"""What large single-page apps do: start late, draw their own sliders, and listen at their root."""

import pytest

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.model import Typed
from pytest_autotestai.rehearsal.live import view
from tests.studio import STYLE

STARTS_LATE = """<h1>Notebook</h1>
<button onclick="out.innerText = window.isUp ? 'Page added' : 'Lost'">Add</button><p id=out></p>
<script>setTimeout(() => {
  isUp = true;
  document.body.insertAdjacentHTML('beforeend', '<p>Recent pages');
}, 900)</script>"""
SLIDER = """<h1>Prices</h1><p>At least <b id=least>0</b> euros</p>
<div role=slider aria-label=Least aria-valuenow=0 tabindex=0 style="width: 16px; height: 16px; background: blue"
onkeydown="this.style.translate = `${2 * (least.innerText = this.ariaValueNow =
  Math.max(0, +this.ariaValueNow + 5 * ({ArrowRight: 1, ArrowLeft: -1}[event.key] ?? 0)))}px`"></div>
<p><button onclick="out.innerText = `Alert from ${least.innerText} euros`">Save</button><p id=out>"""


def test_the_first_action_waits_for_what_the_app_draws_last(studio):
    film = studio.film(STARTS_LATE.replace("900", "0"))
    film.do("click", "button")
    assert studio.rehearse(STARTS_LATE)[0] == "expect {text: Recent pages}"
    assert studio.passes()


def test_a_slider_that_the_page_draws_is_moved_by_keys(studio):
    film = studio.film(SLIDER)
    film.do("click", "[role=slider]")
    for _ in range(3):
        film.do("press", "[role=slider]", "ArrowRight", read_as=None)
    film.do("click", "button")
    assert 'press "ArrowRight" 3 times' in studio.rehearse()
    assert studio.passes()


@pytest.mark.parametrize("root", ["<div style='height: 90vh' onclick=''>", "<body onclick=''>"])
def test_a_root_with_a_handler_is_no_control(page, root):
    page.set_content(f"<!doctype html>{root}<p>Orders</p><a href='#new'>New</a>")
    kinds = [(element.kind, element.text) for element in take_snapshot(page).elements]
    assert kinds == [("plain", "Orders"), ("control", "New")]


def test_a_second_click_that_the_reader_only_suspects_is_kept(studio):
    film = studio.film(
        """<h1>Notebook</h1><button id=add onclick="tabs.insertAdjacentHTML('beforeend', '<p>Blank page')">Add</button>
        <button id=done onclick="out.innerText = 'All saved'">Done</button><p id=out></p><div id=tabs></div>"""
    )
    film.do("click", "#add")
    film.do("click", "#add", likely=False)
    film.do("click", "#done")
    studio.rehearse()
    assert studio.page.get_by_text("Blank page").count() == 2


def test_a_ripple_that_was_read_as_typing_is_a_click(studio):
    film = studio.film(
        """<h1>Notebook</h1><button onclick="out.innerText = 'Page added'">Add</button><p id=out>"""
    )
    film.do("click", "button", read_as="fill", has_pointer=True)
    assert studio.rehearse() == ["click {role: button, name: Add}", "expect {text: Page added}"]


def test_typing_that_was_read_as_a_click_is_kept_though_enter_clears_it(studio):
    film = studio.film(
        """<h1>Parcels</h1><form onsubmit="out.innerText = 'Tracking has begun'; this.reset(); return false">
        <label>Number <input></label></form><p id=out>"""
    )
    film.do("fill", "input", "parcel", read_as="click")
    film.do("press", "input", "Enter")
    assert studio.rehearse()[:2] == ['fill {label: Number} with "parcel"', 'press "Enter"']


def test_a_dead_button_stops_the_draft_though_escape_undoes_what_it_does(studio):
    page = """<h1>Parcels</h1><button id=more onclick="{}">Details</button>
    <dialog id=details>Weighs two kilos, and is fragile</dialog>
    <button id=done onclick="out.innerText = 'All saved'">Done</button><p id=out>"""
    film = studio.film(page.format("details.showModal()"))
    film.do("click", "#more")
    film.do("press", "dialog", "Escape")
    film.do("click", "#done")
    assert "Weighs two kilos" in studio.stop(page.format(""))


def test_a_text_that_is_clear_is_not_replaced_by_one_that_the_search_finds(studio):
    page = """<h1>Shop</h1><label>Search <input oninput="out.innerText = this.value {} 'lamp' ?
    'Found one brass lamp for your desk' : 'Nothing matches this search'"></label><p>Try lamp</p><p id=out>"""
    studio.film(page.format(".slice(0, 4) ==")).do("fill", "input", "lamps")
    assert "Nothing matches" in studio.stop(page.format("=="))


def test_a_node_of_a_diagram_is_clicked_though_its_label_lets_the_mouse_through(studio):
    nodes = "".join(
        f"""<g transform="translate({x} 10)" onclick="out.innerText = '{name} is being edited'">
        <rect width=150 height=40 fill=silver /><text x=5 y=25 style="pointer-events: none">{name}</text></g>"""
        for x, name in ((0, "New order"), (200, "Order log"))
    )
    studio.film(f"<h1>Flows</h1><svg width=600 height=90>{nodes}</svg><p id=out>").do("click", "g >> nth=1")
    assert studio.rehearse()[-1] == "expect {text: Order log is being edited}"
    assert studio.passes()


def test_a_toast_waits_for_a_rehearsal_on_a_slow_machine(studio, monkeypatch):
    app = """<h1>Parcels</h1><button onclick="out.innerText = 'Parcel deleted';
        setTimeout(() => out.innerText = '', 1600)">Delete</button><p id=out role=alert>"""
    studio.film(app.replace("1600", "60000")).do("click", "button")
    monkeypatch.setattr(
        view, "take_snapshot", lambda page: page.wait_for_timeout(1700) or take_snapshot(page)
    )
    assert studio.rehearse(app)[-1] == "expect {text: Parcel deleted}"


def test_a_result_that_a_long_timer_brings_is_waited_for(studio):
    app = """<h1>Parcels</h1><p id=out></p>
        <button onclick="setTimeout(() => out.innerText = 'Parcel sent', 1600)">Send</button>"""
    studio.film(app).do("click", "button", wait_ms=1800)
    assert studio.rehearse()[-1] == "expect {text: Parcel sent}"


def test_a_write_that_the_app_also_makes_unasked_is_not_demanded(studio):
    studio.site.pages["/layout"] = ""
    save = "fetch('/layout', {method: 'PUT'})"
    film = studio.film(
        f"""<h1>Parcels</h1><p id=out></p><script>{save}</script>
        <button onclick="out.innerText = 'Panel open'; {save}">Open</button>"""
    )
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: button, name: Open}"


def test_a_row_is_not_named_by_a_number_in_it(studio):
    rows = "".join(
        f"<tr onclick=\"out.innerText = 'Editing {name}'\"><td>{name}<td id={name}>{price}"
        for name, price in (("Lamp", 11), ("Desk", 95))
    )
    studio.film(f"<h1>Prices</h1><table>{rows}</table><p id=out>").do("click", "#Lamp")
    assert "Lamp" in studio.rehearse()[0]


def test_a_dialog_that_ignores_clicks_until_it_has_the_focus_is_waited_for(studio):
    film = studio.film("""<h1>Parcels</h1><p id=out></p>
        <button id=open onclick="ask.hidden = false; setTimeout(() => { isIn = true; ask.focus() }, 600)">Ship</button>
        <div id=ask role=dialog tabindex=-1 hidden>Ship all of them today?
        <button id=yes onclick="if (window.isIn) out.innerText = 'All are on their way'">Certainly</button></div>""")
    film.do("click", "#open", wait_ms=800)
    film.do("click", "#yes")
    assert "expect_focus {role: dialog}" in studio.rehearse()
    assert studio.passes()


def test_with_no_pointer_the_control_that_lights_up_is_clicked(studio):
    buttons = "".join(
        f"""<button title={name} onclick="out.innerText = 'The parcel is {name}'"></button>"""
        for name in ("held", "sent", "lost")
    )
    style = "button {width: 30px; height: 30px; margin: 20px; border: 0} button:hover {background: #ddd}"
    film = studio.film(f"<style>{style}</style><h1>Your parcels</h1>{buttons}<p id=out>")
    film.do("click", "[title=sent]", point=Point(700, 500))
    assert studio.rehearse()[0] == "click {role: button, name: sent}"


def test_another_heading_is_another_page_however_much_else_agrees(studio):
    page = "<h1>{}</h1><p>Fill in each of these fields with care, and then leave by the link below<p><a href=/>Leave</a>"
    studio.site.pages["/form"] = STYLE + page.format("Create supplier")
    film = studio.film("<h1>Suppliers</h1><a href=/form>Begin</a>")
    film.do("click", "a")
    film.do("click", "a")
    studio.site.pages["/form"] = STYLE + page.format("Bruno Sample")
    assert "at step 2" in studio.stop()


TAGS = """<h1 onclick="ways.hidden = true" style="cursor: pointer">Trips</h1><p><span id=tags></span><input aria-label=Ways onclick="ways.hidden = false"></p>
<div id=ways hidden style="position: absolute; background: white; width: 300px; height: 160px">
<p role=option id=ferry onclick="tags.innerText = 'Ferry ×'; this.remove()">Ferry<p role=option>Bicycle</div>
<p><label><input type=checkbox checked>Short trips only</label>"""


def test_a_tag_that_comes_at_once_was_chosen_and_not_typed(studio):
    film = studio.film(TAGS)
    film.do("click", "input >> nth=0")
    film.do("click", "#ferry", read_as="fill", has_pointer=True)
    film.reread(value="Ferry ×", typed=Typed(film.last_shot, (Box(38, 100, 55, 16),), 1))
    film.do("click", "h1")
    steps = studio.rehearse()
    assert "click {role: option, name: Ferry}" in steps
    assert studio.page.locator("input >> nth=0").input_value() == ""


def test_closing_a_menu_does_not_make_up_for_a_panel_that_should_have_come(studio):
    entries = "".join(
        f"<p>{verb} the selected cells below" for verb in ("Cut", "Copy", "Paste", "Merge", "Split")
    )
    app = """<h1>Notebook</h1><button id=edit onclick="menu.hidden = false">Edit</button>
        <button id=list onclick="menu.hidden = true; PANEL">Contents</button>
        <button id=done onclick="out.innerText = 'All saved'">Done</button><p id=out></p><p id=panel></p>"""
    app += f"<div id=menu hidden style='position: absolute; left: 400px; top: 200px'>{entries}</div>"
    film = studio.film(
        app.replace("PANEL", "panel.innerText = 'Headings are listed here once you write some'")
    )
    for button in ("#edit", "#list", "#done"):
        film.do("click", button)
    assert "Headings are listed" in studio.stop(app.replace("PANEL", ""))


def test_the_name_of_an_icon_is_not_expected_to_go(studio):
    film = studio.film("""<h1>Trips</h1><p id=hint><span style="color: white">arrow_left</span></p>
        <p id=note>Three trips are planned</p><button onclick="hint.remove(); note.remove()">Hide</button>""")
    film.overlook("arrow_left")
    film.do("click", "button")
    assert "expect_no {text: Three trips are planned}" in studio.rehearse()


def test_what_trying_a_sliders_keys_has_changed_is_not_waited_for(studio):
    film = studio.film(
        SLIDER.replace('onkeydown="', 'onkeydown="chosen.hidden = true; ')
        + "<p id=chosen>Four rows are chosen"
    )
    film.do("click", "[role=slider]")
    film.do("press", "[role=slider]", "ArrowRight", read_as=None)
    film.do("click", "button")
    assert 'press "ArrowRight"' in studio.rehearse()
    assert studio.passes()
