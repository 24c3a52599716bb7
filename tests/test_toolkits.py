"""Controls as component libraries draw them."""

from contextlib import suppress
from dataclasses import replace

import pytest

from pytest_autotestai.errors import RehearsalStopped
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import evaluate_elements, take_snapshot
from pytest_autotestai.reading.model import Typed
from pytest_autotestai.replay.actions import set_checked
from tests.test_small_effects import HELP, acts


def test_a_clear_box_in_a_slot_is_judged_by_what_its_component_draws(studio):
    film = studio.film(f"""<h1>Pantry</h1><div id=host><input id=organic type=checkbox
        style="opacity: 0; position: absolute; margin: 0; width: 26px; height: 30px"
        onchange="host.shadowRoot.querySelector('b').style.background = '#03c'"><label for=organic
        style="margin-left: 30px">Organic</label></div>{HELP}<script>host.attachShadow({{mode: "open"}}).innerHTML =
        `<div style="position: relative; height: 30px"><b style="position: absolute; left: 4px; top: 6px; width: 18px;
        height: 18px; background: #ccc"></b><slot></slot></div>`</script>""")
    film.do("click", "#organic", read_as=None)
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "check {label: Organic}"


def test_a_placeholder_that_the_page_draws_is_neither_typed_nor_a_name(studio):
    film = studio.film(f"""<h1>Tickets</h1><div><p>Film</p><div style="position: relative"><input id=title
        style="font: inherit; background: none" oninput="hint.hidden = true" onblur="value = ''; hint.hidden = false"><span id=hint
        class=select-placeholder style="position: absolute; left: 4px; top: 2px; pointer-events: none">Please Select</span>
        </div></div><p>Name <input></p>{HELP}""")
    film.do("fill", "#title", "Northern lights")
    film.draw("<img src onerror=\"document.querySelector('#title').blur()\">")
    film.do("click", "#help")
    assert acts(studio.rehearse())[:-1] == ['fill {role: textbox, near: Film} with "Northern lights"']


STOCK = f"""<h1>Stock</h1><p><button id=add onclick="item.value = ''; jars.value = 1">Add item</button>
    <p><input id=item aria-label=Item value=Barley style="font: inherit"></p>
    <div id=shelf role=combobox style="width: 200px" onclick="shelves.hidden = false">Top shelf</div>
    <div id=shelves hidden style="position: absolute; background: white; width: 300px; height: 60px">Cellar<br>Middle shelf</div>
    <input id=jars aria-label=Jars value=25 style="font: inherit"><p style="height: 40px"></p>{HELP}"""


@pytest.mark.parametrize(("control", "name"), [("#add", "Add item"), ("#shelf", "Top shelf")])
def test_a_click_that_changes_what_a_field_shows_is_no_key(studio, control, name):
    film = studio.film(STOCK)
    row = Box.at(field := film.centre_of("#jars")).grown(90, 8)
    film.do("click", control, read_as="fill", has_pointer=True)
    film.reread(value="1", point=field, typed=Typed(film.last_shot, (row,), 1))
    film.do("click", "#help")
    first = acts(studio.rehearse())[0]
    assert first.startswith("click") and name in first


def test_a_result_beside_the_pointer_is_no_tooltip(studio):
    page = """<h1>Delivery</h1><p><button id=terms onclick="this.after(' Orders close at noon')">Terms</button>
        <p><button id=order onclick="out.innerText = 'Coming on Monday'">Order</button><div id=out></div>"""
    film = studio.film(page)
    film.do("click", "#terms")
    film.do("click", "#order", likely=False, has_pointer=True)
    film.go_on_to("#order")
    for _ in range(2):  # or it would be the video's last moment
        film.shot()
    assert acts(studio.rehearse())[-1] == "click {role: button, name: Order}"


def test_icons_that_are_read_as_chinese_are_not_their_buttons_words(studio):
    film = studio.film("""<h1>Contacts</h1><p><button id=edit aria-label=Edit style="width: 70px; height: 30px; background: none"
        onclick="out.innerText = 'The form is open'"></button><p id=out></p>""")
    place = film.centre_of("#edit")
    film.draw(f"""<span id=icons style="position: absolute; left: {place.x - 20}px;
        top: {place.y - 9}px; pointer-events: none">Pen</span>""")
    film._slips["Pen"] = "Q巴亩", 0
    film.do("click", "#edit", has_pointer=True)
    film.erase("#icons")
    film.reread(after=film.shot())
    assert acts(studio.rehearse()) == ["click {role: button, name: Edit}"]


def test_the_hidden_twin_of_a_switch_is_left_alone(studio):
    film = studio.film("""<h1>Limits</h1><form onsubmit="out.innerText = `Active: ${twin.checked}`; return false">
        <p><button type=button id=active role=switch aria-label=Active aria-checked=false style="width: 18px; height: 18px"
        onclick="ariaChecked = twin.checked = !twin.checked; style.background = 'black'"></button><input type=checkbox id=twin
        aria-hidden=true tabindex=-1 style="position: absolute; pointer-events: none; opacity: 0; margin: 0; width: 18px;
        height: 18px; transform: translateX(-100%)"></p><button id=save>Save</button></form><p id=out>""")
    film.do("click", "#active", read_as=None)
    film.do("click", "#save")
    assert acts(studio.rehearse())[:-1] == ["check {label: Active}"]
    assert sum(each.kind == "toggle" for each in take_snapshot(studio.page).elements) == 1


def test_a_field_named_like_a_column_is_waited_for(studio):
    form = "<h1>New event</h1><label>Title <input id=entry></label><button id=save onclick=\\'out.innerText = `Saved ${entry.value}`\\'>Save</button><p id=out>"
    film = studio.film(f"""<h1>Events</h1><table><tr><th aria-label=Title>Title</table><button id=add>Add</button>
        <script>add.onclick = () => setTimeout(() => (document.body.innerHTML = '{form}'), 400)</script>""")
    film.do("click", "#add", wait_ms=600)
    film.type("#entry", "Chess")
    film.do("click", "#save")
    studio.rehearse()
    assert studio.passes()


def test_a_double_click_follows_a_click_that_can_not_be_taken_back(studio):
    film = studio.film("""<h1>Flows</h1><p id=tab style="cursor: pointer" onclick="localStorage.tab = 1; this.className = 'chosen'"
        ondblclick="out.innerText = 'Edit the properties of this flow'">Orders</p><p id=out>""")
    film.do("dblclick", "#tab", read_as="click", has_pointer=True)
    assert acts(studio.rehearse())[-1] == "dblclick {text: Orders}"
    assert studio.passes()


def test_a_list_that_opens_under_the_pointer_is_no_enter(studio):
    film = studio.film("""<h1>Rename</h1><form action=/sent method=post><p><input id=entry aria-label=Name></p>
        <div id=column role=combobox style="width: 200px" onclick="choices.hidden = false">Choose a column</div>
        <div id=choices hidden><div>Label of the bed</div><div>Kind of soil</div></div></form>""")
    film.type("#entry", "Parcel")
    film.do("click", "#column", read_as="press", has_pointer=True)
    film.reread(value="Enter", point=None)
    assert acts(studio.rehearse())[-1].startswith("click")
    assert not any("/sent" in str(each) for each in studio.site.requests)


def test_a_button_is_named_without_its_icon(studio):
    film = studio.film("""<h1>Speaker</h1><button onclick="out.innerText = 'That is stored'"><span role=img aria-label=disk
        ><svg width=12 height=12></svg></span> Save and go on</button><p id=out>""")
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: button, has_text: Save and go on}"
    studio.site.pages["/"] = studio.site.pages["/"].replace("disk", "loading")
    assert studio.passes()


ROWS = """<h1>Deployments</h1><div id=rows><{0} id=row style="cursor: pointer" onclick="history.pushState(0, '', '/row');
    fetch('/query', {{method: 'POST'}}); rows.innerText = 'All the runs of that one deployment'">Nightly weather</{0}>
    <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p></div>"""


def hover_read_as_a_click(studio, tag):
    film = studio.film(ROWS.format(tag))
    film.do("hover", "#row", read_as="click", changed=(Box(0, 80, 800, 30),))
    film.do("click", "#help")


def test_a_row_whose_view_reads_by_post_can_be_taken_back(studio):
    hover_read_as_a_click(studio, "div")
    assert acts(studio.rehearse()) == ["click {text: Help}"]


def test_a_button_that_posts_from_another_view_may_have_written(studio):
    hover_read_as_a_click(studio, "button")
    assert "All the runs" in studio.stop()


def test_switches_that_are_still_being_drawn_are_not_flipped(studio):
    switches = """<p><button role=switch aria-checked=true aria-label=Active style="width: 18px; height: 18px; padding: 0;
        background: black" onclick="fetch('/flip', {method: 'POST'})"></button> Limit for the %s"""
    film = studio.film(
        f"<h1>Limits</h1>{''.join(switches % each for each in ('north', 'south', 'east', 'west', 'rest'))}{HELP}"
    )
    film.unfilmed("document.querySelectorAll('button').forEach((el) => el.style.background = 'white')")
    film.do("click", "#help")
    with suppress(RehearsalStopped):
        studio.rehearse()
    assert "/flip" not in studio.site.requests


def test_a_box_under_its_drawing_is_ticked_though_its_label_is_for_screen_readers(page):
    page.set_content("""<div style="position: relative; width: 24px" onclick="box.checked = !box.checked">
        <input type=checkbox id=box style="position: absolute; opacity: 0; z-index: -1"><svg width=24 height=24 /></div>
        <label for=box style="position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0)">Select Rowan</label>""")
    page.set_default_timeout(2000)
    set_checked(page.get_by_label("Select Rowan"), checked=True)
    assert page.locator("#box").is_checked()


def test_an_element_that_the_page_has_dropped_gives_no_answer(page):
    page.set_content("<p>Loading</p>")
    kept = take_snapshot(page).elements[0]
    assert evaluate_elements(page, [kept, replace(kept, number=99)], "(el) => el.localName") == ["p", None]


def test_a_box_that_is_drawn_anew_before_its_click_is_ticked(page):
    page.set_content("""<style>@keyframes slide {to {margin-left: 90px}} .new {animation: slide 9s}</style>
        <div id=rows class=new><label><input type=checkbox style="position: relative; z-index: -1">All rows</label></div>""")
    page.evaluate("setTimeout(() => { rows.innerHTML += ''; rows.className = '' }, 700)")
    set_checked(page.get_by_label("All rows"), checked=True)
    assert page.get_by_label("All rows").is_checked()


def test_an_icon_is_named_without_the_words_that_it_shows_under_the_mouse(studio):
    film = studio.film("""<style>a span {display: none; pointer-events: none}
        a:hover span {display: inline} a {position: absolute; right: 300px}</style>
        <h1>Apples</h1><a href="#" title="Edit this page [e]" onclick="out.innerText = 'The editor is open'"
        ><span>Edit this page</span><svg width=28 height=28><path d="M2 26L26 2" stroke=black /></svg></a><p id=out>""")
    film.do("hover", "svg")
    film.do("click", "a", has_pointer=True)
    assert acts(studio.rehearse()) == ['click {role: link, name: "Edit this page [e]"}']
    assert studio.passes()


def test_the_box_for_all_rows_is_not_left_ticked_because_it_looks_half_ticked(studio):
    rows = "".join(f"<li><label><input type=checkbox> {name}</label>" for name in ("Seeds", "Fence", "Roses"))
    film = studio.film(f"""<h1>Tasks</h1><label><input type=checkbox id=every
        onchange="document.querySelectorAll('li input').forEach((box) => box.checked = checked)"> All</label><ul>{rows}</ul>{HELP}""")
    film.unfilmed("every.indeterminate = true")
    film.do("click", "#help")
    assert not any("check" in step for step in studio.rehearse())
