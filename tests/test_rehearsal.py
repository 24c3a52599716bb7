"""How a rehearsal follows the video, and gets over a reader's mistakes.

tests/test_controls.py takes real videos through the same code.
"""

from __future__ import annotations

from dataclasses import replace

import cv2
import pytest

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.errors import RehearsalStopped
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.rehearsal.values.dates import NativeValue, native_value
from tests.studio import STYLE, Studio


def order_form(answer: str) -> str:
    return f"""<h1>Place an order</h1>
        <p><label>Customer <input id=customer></label>
        <p><label><input type=checkbox id=gift> Wrap as a gift</label>
        <p><label>Delivery <select id=speed><option>Standard<option>Express</select></label>
        <p><button onclick="fetch(`/order?${{gift.checked}},${{speed.value}}`);
            out.innerText = `{answer}`">Send</button>
        <p id=out role=status>"""


def rows(*names: str) -> str:
    cells = (
        f"""<tr><td width=500>{name}<td>In stock
            <td><button onclick="out.innerText = 'Removed {name}'">Remove</button>"""
        for name in names
    )
    return f"<h1>Furniture</h1><table>{''.join(cells)}</table><p id=out role=status>"


def film_order(studio: Studio, answer: str = "Order saved for ${customer.value}") -> None:
    film = studio.film(order_form(answer))
    film.do("fill", "#customer", "Ada Lovelace")
    film.do("click", "button")


def test_a_draft_is_bound_in_a_restyled_app(studio: Studio) -> None:
    film_order(studio)
    restyled = "<p>A fresh look</p><style>body {font: 19px serif}</style>" + order_form(
        "Order saved for ${customer.value}"
    )
    assert studio.rehearse(restyled) == [
        'fill {label: Customer} with "Ada Lovelace"',
        "click {role: button, name: Send}",
        "expect {text: Order saved for Ada Lovelace}",
    ]
    assert (studio.case.confidence, studio.case.review, studio.case.holds_guesses) == ("high", (), False)


@pytest.mark.parametrize(
    ("filmed", "live"),
    [
        ("Order saved", "Error: try again"),
        ("Your total is $43.50", "Your total is $14.50"),
        ("Successfully ordered 2 items", "Successfully ordered 3 items"),
        ("The order for this customer was accepted today", "The order for this customer was declined today"),
    ],
)
def test_another_result_is_never_learned(studio: Studio, filmed: str, live: str) -> None:
    film_order(studio, filmed)
    message = studio.stop(order_form(live))
    assert filmed in message
    assert "s into the video" in message
    assert not any(live in describe(step) for step in studio.case.steps)
    assert describe(studio.case.steps[1]) == 'fill {label: Customer} with "Ada Lovelace"'
    assert all(str(studio.folder / name) in message for name in ("video.jpg", "app.jpg"))


def test_ids_and_dates_may_differ_and_are_not_expected(studio: Studio) -> None:
    film_order(studio, "We have received your order #17 on 2026-03-04")
    steps = studio.rehearse(order_form("We have received your order #204 on 2027-11-30"))
    assert steps[-1] == "expect {contains: We have received your order}"


def test_a_video_that_ends_in_an_error_goes_under_review(studio: Studio) -> None:
    film_order(studio, "Error: the order failed")
    studio.rehearse()
    assert "seems to end in an error" in studio.case.review[0].why


def test_a_rehearsal_that_meets_its_own_result_says_so(studio: Studio) -> None:
    film_order(studio)
    assert "own result" in studio.stop(order_form("That name already exists"))


def test_a_second_rehearsal_goes_on_from_the_verified_steps_and_a_persons_own(studio: Studio) -> None:
    film_order(studio)
    studio.stop(order_form("Service is down"))
    goto, fill, *rest = studio.case.steps
    edited = replace(studio.case, steps=(goto, Step("hover", Target(plain="Place an order")), fill, *rest))
    steps = studio.rehearse(order_form("Order saved for ${customer.value}"), edited)
    assert (steps[0], steps[-1]) == ('hover "Place an order"', "expect {text: Order saved for Ada Lovelace}")
    assert (studio.case.confidence, studio.case.review) == ("high", ())


def test_a_row_is_found_by_its_own_words_when_the_order_has_changed(studio: Studio) -> None:
    studio.film(rows("Lamp", "Desk", "Chair", "Shelf")).do("click", "tr:nth-child(2) button")
    steps = studio.rehearse(rows("Lamp", "Chair", "Shelf", "Desk"))
    assert steps[0] == "click {role: button, name: Remove, within: {role: row, has_text: Desk}}"


def test_another_row_is_not_touched_when_the_filmed_one_is_gone(studio: Studio) -> None:
    studio.film(rows("Lamp", "Desk", "Chair", "Shelf")).do("click", "tr:nth-child(2) button")
    studio.stop(rows("Lamp", "Sofa", "Chair", "Shelf"))
    assert studio.page.get_by_text("Removed").count() == 0


def test_another_button_in_the_same_place_is_not_clicked(studio: Studio) -> None:
    film_order(studio)
    studio.stop(order_form("Done").replace("Send", "Abort"))
    assert not any(path.startswith("/order") for path in studio.site.requests)


def test_a_missed_tick_and_a_missed_choice_are_added(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("fill", "#customer", "Ada Lovelace")
    film.do("check", "#gift", read_as=None)
    film.do("select", "#speed", "Express", read_as=None)
    film.do("click", "button")
    studio.rehearse()
    assert "/order?true,Express" in studio.site.requests
    assert studio.case.confidence != "high"


def test_the_element_decides_what_a_click_was(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("click", "h1")
    film.do("click", "#customer")
    film.do("hover", "#gift", read_as="check")
    film.do("select", "#speed", "Express", read_as="click")
    film.do("click", "button")
    assert [step.split()[0] for step in studio.rehearse()] == ["select", "click", "expect"]
    assert "/order?false,Express" in studio.site.requests


def test_a_doubt_is_used_only_where_the_page_needs_it(studio: Studio) -> None:
    film = studio.film("""<h1>Settings</h1><p><a href=/elsewhere>Leave this page</a>
        <details><summary>Advanced</summary>
        <button onclick="out.innerText = 'The cache is empty'">Clear cache</button>
        </details><p id=out>""")
    film.do("hover", "a", read_as="click", likely=False)
    film.do("click", "summary", likely=False)
    film.do("click", "button")
    assert studio.rehearse() == [
        "click {text: Advanced}",
        "click {role: button, name: Clear cache}",
        "expect {text: The cache is empty}",
    ]


def test_a_pause_on_a_link_that_was_read_as_a_click_does_not_leave_the_page(studio: Studio) -> None:
    film = studio.film("<p><a href=/elsewhere>Leave this page</a>" + order_form("Order saved"))
    film.do("hover", "a", read_as="click", changed=(Box(30, 30, 90, 20),))
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: button, name: Send}"
    assert "/elsewhere" not in studio.site.requests


def test_a_control_that_only_hovering_reveals_gets_its_hover(studio: Studio) -> None:
    hidden = "<style>tr:not(:hover) button {visibility: hidden}</style>"
    film = studio.film(hidden + rows("Lamp", "Desk").replace("In stock", ""))
    film.do("hover", "text=Desk", read_as=None)
    film.do("click", "tr:nth-child(2) button")
    assert studio.rehearse()[:2] == ["hover {text: Desk}", "click {role: button, name: Remove}"]


def test_a_step_is_held_back_until_a_late_redraw_is_over(studio: Studio) -> None:
    html = """<h1>Reports</h1><button id=load>Load figures</button><p id=state>Nothing yet</p>
        <button onclick="out.innerText = 'Exported: ' + state.innerText">Export</button><p id=out>
        <script>load.onclick = () => setTimeout(() => state.innerText = 'Figures are ready', DELAY)
        </script>"""
    film = studio.film(html.replace("DELAY", "0"))
    film.do("click", "#load")
    film.do("click", "text=Export")
    assert studio.rehearse(html.replace("DELAY", "700"))[1] == "expect {text: Figures are ready}"


def test_a_secret_that_the_app_repeats_stays_out_of_the_case_and_the_message(
    studio: Studio, monkeypatch: pytest.MonkeyPatch
) -> None:
    html = """<h1>Sign in here</h1><label>Password <input type=password id=word></label>
        <button onclick="out.innerText = `ANSWER`">Enter</button><p id=out class=CLASS>"""
    film = studio.film(html.replace("ANSWER", "Welcome back"))
    film.do("fill", "#word", "hunter2-secret")
    film.do("click", "button")
    goto, fill, *rest = (draft := film.draft()).steps
    steps = goto, replace(fill, value=None, secret="PASSWORD").as_guess(), *rest
    monkeypatch.setenv("PASSWORD", "hunter2-secret")
    with pytest.raises(RehearsalStopped, match=r"Wrong: \*\*\*") as stopped:
        studio.rehearse(
            html.replace("ANSWER", "Wrong: ${word.value}").replace("CLASS", "error"),
            replace(draft, title="Sign in", steps=steps),
        )
    assert "hunter2" not in f"{stopped.value}{studio.case}"
    box = studio.page.locator("#out").bounding_box()
    assert box
    assert cv2.imread(str(studio.folder / "app.jpg"))[int(box["y"]) + 15, 50:250].std(axis=0).max() < 3


@pytest.mark.parametrize(
    ("shown", "input_type", "month_first", "expected"),
    [
        ("03/04/2026", "date", True, NativeValue("2026-03-04", "2026-04-03")),
        ("03/04/2026", "date", False, NativeValue("2026-04-03", "2026-03-04")),
        ("25/04/2026", "date", True, NativeValue("2026-04-25")),
        ("03.04.2026", "date", True, NativeValue("2026-04-03")),
        ("2026/03/04", "date", True, NativeValue("2026-03-04")),
        ("03/04/yyyy", "date", True, None),
        ("03/04/0202", "date", True, None),
        ("12:05 AM", "time", True, NativeValue("00:05")),
        ("04/25/2026, 01:30 PM", "datetime-local", True, NativeValue("2026-04-25T13:30")),
    ],
)
def test_a_shown_date_becomes_a_native_value(
    shown: str, input_type: str, month_first: bool, expected: NativeValue | None
) -> None:
    assert native_value(shown, input_type, month_first=month_first) == expected


def test_a_list_that_the_page_draws_is_clicked_where_it_takes_clicks(studio: Studio) -> None:
    film = studio.film("""<h1>Paint shop</h1><p>Colour</p>
        <div class=picker style="cursor: pointer; position: relative; width: 200px"
            onclick="menu.hidden = false">
            <input readonly style="opacity: 0; position: absolute; inset: 0">
            <span style="pointer-events: none">Please select</span></div>
        <div id=menu hidden
            onclick="out.innerText = 'You chose ' + event.target.innerText; menu.hidden = true">
            <p style="cursor: pointer">Crimson</p><p style="cursor: pointer">Indigo</p></div><p id=out>""")
    film.do("click", ".picker")
    film.do("click", "text=Indigo")
    assert studio.rehearse()[1:] == ["click {text: Indigo}", "expect {text: You chose Indigo}"]


def test_a_missed_last_step_that_only_removes_something_stops_the_rehearsal(studio: Studio) -> None:
    film = studio.film("""<h1>Shopping list</h1><input id=item placeholder=Item>
        <button onclick="out.innerText = item.value; item.value = ''">Add</button>
        <p id=out onclick="out.innerText = ''">""")
    film.do("fill", "#item", "Fresh green apples")
    film.do("click", "button")
    film.do("click", "#out", read_as=None)
    assert 'the app shows "Fresh green apples", but the video does not' in studio.stop()


def test_a_form_in_a_frame_and_a_button_in_a_shadow_root(studio: Studio) -> None:
    studio.site.pages["/form"] = STYLE + order_form("Order saved for ${customer.value}")
    film = studio.film(
        """<h1>Our shop</h1><p id=host></p><iframe title=Order src=/form width=600 height=380 hidden></iframe>
        <script>host.attachShadow({mode: "open"}).innerHTML = "<button>Begin ordering</button>";
        host.onclick = () => document.querySelector("iframe").hidden = false</script>"""
    )
    film.do("click", "#host button")
    film.do("fill", "iframe >> internal:control=enter-frame >> #customer", "Ada Lovelace")
    film.do("click", "iframe >> internal:control=enter-frame >> button")
    assert studio.rehearse() == [
        "click {role: button, name: Begin ordering}",
        'fill {label: Customer, frame: {title: Order}} with "Ada Lovelace"',
        "click {role: button, name: Send, frame: {title: Order}}",
        "expect {text: Order saved for Ada Lovelace, frame: {title: Order}}",
    ]


def test_a_menu_that_only_a_right_click_opens(studio: Studio) -> None:
    film = studio.film(
        """<h1>Your files</h1><p oncontextmenu="menu.hidden = false; return false">Quarterly report</p>
        <button id=menu hidden onclick="out.innerText = 'Moved into the archive'">Archive this</button><p id=out>"""
    )
    film.do("rightclick", "text=Quarterly report", read_as="click")
    film.do("click", "#menu")
    assert studio.rehearse()[0] == "rightclick {text: Quarterly report}"


def test_an_app_under_a_prefix_gets_paths_from_its_base_url(studio: Studio) -> None:
    start = STYLE + "<h1>Our little shop</h1><a href=thanks>Finish shopping</a>"
    thanks = STYLE + "<h1>Thank you kindly</h1>"
    studio.site.pages |= {"/thanks": thanks, "/shop/": start, "/shop/thanks": thanks}
    studio.film(start).do("click", "a")
    studio.site.url += "/shop/"
    assert studio.rehearse()[-1] == 'expect_url "thanks"'
    assert studio.case.steps[0].argument == ""


def test_an_upload_takes_the_file_that_lies_beside_the_recording(studio: Studio) -> None:
    film = studio.film(
        """<h1>Keep a document</h1><p><label>Document <input type=file
        onchange="out.innerText = `Stored ${this.files[0].name} safely`"></label><p id=out role=status>"""
    )
    film.do("upload", "input", "lease.txt", read_as="click")
    assert 'it uploads "lease.txt". Put that file beside the recording' in studio.stop()
    (studio.folder / "lease.txt").write_text("A lease")
    assert studio.rehearse() == [
        'upload {label: Document} with "lease.txt"',
        "expect {text: Stored lease.txt safely}",
    ]


def test_a_price_among_many_is_not_taken_for_the_result(studio: Studio) -> None:
    prices = "".join(f"<li>${number}2.00" for number in range(1, 8))
    html = f"""<h1>Our shop</h1><button onclick="out.hidden = false">Come in</button>
        <div id=out hidden><p role=status>Welcome back to us</p><ul>{prices}</ul></div>"""
    studio.film(html).do("click", "button")
    assert studio.rehearse()[1:] == ["expect {text: Welcome back to us}"]


@pytest.mark.parametrize(("estimated_on", "clicked"), [("text=Lamp", "/edit/desk"), ("button", "/archive")])
def test_with_no_pointer_the_status_bar_names_the_link_unless_a_button_was_used(
    studio: Studio, estimated_on: str, clicked: str
) -> None:
    done = STYLE + "<h1>That has worked nicely</h1>"
    studio.site.pages |= dict.fromkeys(("/edit/lamp", "/edit/desk", "/archive"), done)
    html = """<h1>Furniture</h1><table><tr><td width=300>Lamp<td><a href=/edit/lamp>Edit</a>
        <tr><td>Desk<td><a href=/edit/desk>Edit</a></table>
        <button onclick="location = '/archive'">Archive everything</button>"""
    film = studio.film(
        html + "<div style='position: fixed; bottom: 0; left: 0'>localhost:8000/edit/desk</div>"
    )
    place = film._page.locator(estimated_on).bounding_box()
    assert place
    target = "button" if clicked == "/archive" else "tr:nth-child(2) a"
    film.do("click", target, point=Point(place["x"] + 20, place["y"] + place["height"] / 2))
    studio.rehearse(html)
    assert [path for path in studio.site.requests if path.startswith(("/edit", "/archive"))] == [clicked]


def test_words_in_pictures_are_not_sought_in_the_page(studio: Studio) -> None:
    html = """<h1>Our gallery</h1><button onclick="out.hidden = false">Show posters</button>
        <div id=out hidden><p role=status>Newest posters</p>{}</div>"""
    poster = "".join(f"<p>Summer festival evening concert {word}" for word in ("tickets", "lineup", "venue"))
    studio.film(html.format(poster)).do("click", "button")
    painted = """<canvas id=art width=600 height=300></canvas><script>
        for (let y = 10; y < 300; y += 20) art.getContext("2d").fillText("Winter fair ".repeat(9), 0, y)</script>"""
    assert studio.rehearse(html.format(painted))[1:] == ["expect {text: Newest posters}"]


def test_a_menu_that_hovering_opens_over_a_field_is_not_typed_text(studio: Studio) -> None:
    film = studio.film("""<h1>All your labels</h1>
        <button onmouseenter="menu.hidden = false" onclick="out.innerText = 'Everything is done'">Actions</button>
        <p><input aria-label=Search style="width: 300px; height: 30px">
        <span id=menu hidden style="margin-left: -290px">Create label</span><p id=out role=status>""")
    film.do("click", "button")
    picture, lines = film._shots[1]
    film._shots[0] = picture, lines  # the pointer is there from the start
    assert studio.rehearse()[-1] == "expect {text: Everything is done}"


def test_the_field_outranks_what_the_reader_made_of_it(studio: Studio) -> None:
    film = studio.film(
        order_form("Order saved").replace("id=customer", "id=customer placeholder='Your name'")
    )
    film.do("fill", "#customer", "Ada Lovelace")
    film._actions[-1] = replace(film._actions[-1], value="Your name")
    film.do("click", "button")
    assert studio.rehearse()[0] == 'fill {label: Customer} with "Ada Lovelace"'


def test_a_box_that_juts_out_of_a_field_is_not_taken_for_the_field(studio: Studio) -> None:
    film = studio.film("""<h1>Your chores</h1><div style="position: relative">
        <input placeholder="What is to be done" style="width: 400px; height: 40px; padding-left: 60px">
        <input type=checkbox id=all aria-label=All onclick="out.innerText = 'Everything is finished'"
            style="position: absolute; left: 0; top: 8px; margin: 0; width: 40px; height: 40px"></div><p id=out>""")
    film.do("click", "#all", name="What is to be done")
    assert studio.rehearse()[0].startswith("check ")


SAVING = """<h1>Your orders</h1><script>const post = (path) => fetch(path, {method: "POST"})</script>
    <a href=#more onclick="post('/search'); more.hidden = false">Show more</a><p id=more hidden>Nothing more yet</p>
    <button onclick="post('/orders/17/save').then(() => out.innerText = 'We have your answer')">Save</button><p id=out>"""


@pytest.mark.parametrize(("status", "refused"), [(200, None), (422, 422)])
def test_a_write_is_noted_without_its_id_and_a_read_by_post_is_not(
    studio: Studio, status: int, refused
) -> None:
    studio.site.statuses |= {"/orders/17/save": status, "/search": 200}
    film = studio.film(SAVING)
    film.do("click", "a")
    film.do("click", "button")
    studio.rehearse()
    clicks = [(step.sends, step.refused) for step in studio.case.steps if step.verb == "click"]
    assert clicks == [(None, None), ("POST /orders/*/save", refused)]


def test_a_write_that_crashes_the_app_stops_the_rehearsal(studio: Studio) -> None:
    studio.site.statuses["/orders/17/save"] = 500
    studio.film(SAVING).do("click", "button")
    assert "POST /orders/*/save with status 500" in studio.stop()


def test_a_spinner_that_was_read_as_typing_and_a_key_is_left_out(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("hover", "h1", read_as="fill", value="八")
    film.do("hover", "h1", read_as="press", value="Enter")
    film.do("click", "button")
    assert studio.rehearse() == ["click {role: button, name: Send}", "expect {text: Order saved}"]


def test_the_wheel_is_not_taken_for_a_click(studio: Studio) -> None:
    links = "".join(f"<p><a href=/wrong>Chapter number {number}</a>" for number in range(10, 40))
    film = studio.film(links + "<p><button onclick=\"this.innerText = 'Marked as read'\">Finish</button>")
    film.do("hover", "text=Chapter number 12", read_as="click", changed=(Box(0, 0, 800, 600),))
    film._page.mouse.wheel(0, 300)
    film._page.wait_for_timeout(200)
    film._actions[-1] = replace(film._actions[-1], after=film._shoot())
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: button, name: Finish}"
    assert "/wrong" not in studio.site.requests


def test_a_wrong_try_is_taken_back_and_the_next_is_made(studio: Studio) -> None:
    film = studio.film(
        """<h1>Your files</h1><p onclick="out.innerText = 'One file is selected'"
        ondblclick="out.innerText = 'Opened for reading and writing'">Quarterly report</p><p id=out>"""
    )
    film.do("dblclick", "text=Quarterly report", read_as="click")
    assert studio.rehearse() == [
        "dblclick {text: Quarterly report}",
        "expect {text: Opened for reading and writing}",
    ]


def test_a_switch_that_asks_first_is_clicked(studio: Studio) -> None:
    film = studio.film(
        """<h1>Your alarms</h1><label><input type=checkbox checked id=alarm
        onclick="ask.hidden = false; return false"> Smoke alarm</label><p id=out>
        <p id=ask hidden>Really switch it off? <button
        onclick="alarm.checked = false; ask.hidden = true; out.innerText = 'It is off now'">Certainly</button>"""
    )
    film.do("click", "#alarm", read_as="uncheck")
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {label: Smoke alarm}"
    assert studio.passes()


def test_the_browsers_back_button_is_found_from_its_result(studio: Studio) -> None:
    studio.site.pages |= {
        f"/{name}": f"{STYLE}<h1>All about the {name} tent</h1>" for name in ("ridge", "dome")
    }
    film = studio.film(
        "<h1>Tents for every season</h1><p><a href=/ridge>Ridge model</a><p><a href=/dome>Dome model</a>"
    )
    film.do("click", "text=Ridge")
    film._page.go_back()
    film.do("click", "text=Dome")
    assert [step.split()[0] for step in studio.rehearse() if not step.startswith("expect")] == [
        "click",
        "back",
        "click",
    ]
    assert studio.passes()


def test_a_page_that_is_still_at_work_is_waited_for(studio: Studio) -> None:
    html = """<h1>Your shelf</h1><button onclick="out.ariaBusy = true; out.innerText = 'Creating';
        setTimeout(() => { out.ariaBusy = false; out.innerText = 'The shelf is ready' }, DELAY)">Create</button><p id=out>"""
    studio.film(html.replace("DELAY", "0")).do("click", "button", wait_ms=100)
    assert studio.rehearse(html.replace("DELAY", "3500"))[-1] == "expect {text: The shelf is ready}"


@pytest.mark.parametrize("first", ["fill", "click"])
def test_a_banner_that_escape_leaves_stops_the_draft_until_a_step_closes_it(
    studio: Studio, first: str
) -> None:
    html = """<h1>Our weekly letter for readers</h1><label>First name <input id=who></label>
        <button onclick="out.innerText = `Thank you ${who.value}`">Subscribe</button><p id=out>"""
    banner = """<div id=banner style="position: fixed; inset: 0; background: #0003">
        <button style="margin-top: 300px" onclick="banner.remove()">Reject</button></div>"""
    film = studio.film(html)
    if first == "fill":
        film.do("fill", "#who", "Robin")
    film.do("click", "button")
    assert "Add a step that closes it" in studio.stop(html + banner)
    draft = film.draft()
    closing = Step("click", Target(role="button", name="Reject"))
    steps = studio.rehearse(html + banner, replace(draft, steps=(draft.steps[0], closing, *draft.steps[1:])))
    assert steps[-1].startswith("expect {text: Thank you")


def test_with_no_pointer_rows_that_are_ticked_at_once_tell_of_one_box(studio):
    tasks = ("Water the ferns", "Post the letter", "Fix the gate")
    film = studio.film(
        f"""<h1>Your tasks</h1><label><input type=checkbox id=all
        onchange="document.querySelectorAll('li input').forEach(box => box.checked = this.checked)"> All done</label>
        <ul>{"".join(f"<li><label><input type=checkbox> {task}</label>" for task in tasks)}</ul>"""
    )
    film.do("click", "#all", point=None)
    assert [step for step in studio.rehearse() if step.startswith("check")] == ["check {label: All done}"]


def test_a_menu_entry_is_clicked_though_its_link_names_a_page_that_never_opens(studio):
    film = studio.film(
        """<h1>Your ticket</h1><button onclick="menu.hidden = false">Labels</button>
        <button onclick="out.innerText = 'The ticket is saved'">Save</button>
        <div id=menu role=menu hidden style="position: absolute; background: white; margin: 40px">
        <a href="/labels/bug" onclick="fetch('/chosen'); return false">Mark as a bug</a></div><p id=out>"""
    )
    for selector in ("text=Labels", "a", "text=Save"):
        film.do("click", selector)
    studio.rehearse()
    assert "/chosen" in studio.site.requests
