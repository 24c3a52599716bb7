"""A draft gets what the video shows or stops, and its test fails once the app no longer does that."""

from __future__ import annotations

from dataclasses import replace

import pytest

from pytest_autotestai.cases.model import Target
from tests.studio import STYLE, Studio

POST = "<script>const post = (path) => fetch(path, {method: 'POST'})</script>"


def saying(answer: str, more: str = "") -> str:
    return f"""<h1>Your account</h1>{more}<button onclick="out.innerText = `{answer}`">Go ahead</button><p id=out>"""


def form(fields: str, sent: str) -> str:
    return f"""<h1>Your booking</h1>{fields}<p><button onclick="fetch('/sent?' + encodeURIComponent({sent}));
        out.innerText = 'Thank you kindly'">Send</button><p id=out role=status>"""


def sent(studio: Studio) -> list[str]:
    return [path.removeprefix("/sent?") for path in studio.site.requests if path.startswith("/sent?")]


def invoices(*numbers: int, on_click: str = "this.closest('tr').remove()") -> str:
    rows = (
        f'<tr><td width=300>Invoice {n}<td>Open<td><button onclick="{on_click}">Remove</button>'
        for n in numbers
    )
    return f"{POST}<h1>Your invoices</h1><table>{''.join(rows)}</table>"


@pytest.mark.parametrize(
    ("filmed", "live"),
    [
        ("Account activated", "Account deactivated"),
        ("Account deactivated", "Account activated"),
        ("Your order was saved", "Your order was not saved"),
        ("Your order was not saved", "Your order was saved"),
        ("Saved", "unSaved"),
        ("Deleted Rowan", "Delete Rowan"),
        ("It is on", "It is off"),
        ("12 seats", "2 seats"),
        ("Comments (3)", "Comments (4)"),
        ("Payment accepted", "Card declined"),
    ],
)
def test_a_result_that_differs_by_a_word_stops_the_draft(studio: Studio, filmed: str, live: str) -> None:
    studio.film(saying(filmed)).do("click", "button")
    message = studio.stop(saying(live))
    assert f'the video shows "{filmed}", but the app shows "{live}"' in message
    assert not any(step.is_expectation and not step.is_guess for step in studio.case.steps)


def test_a_draft_that_stopped_stays_stopped(studio: Studio) -> None:
    html = saying("Saved", "<p id=note onclick=\"far.innerText = 'It has been pinned here'\">A note</p>")
    html += '<p id=far style="margin-top: 200px">'  # so that nothing tells of the click
    film = studio.film(html)
    film.do("click", "#note", read_as=None)
    film.do("click", "button")
    assert "has been pinned" in studio.stop()
    assert "has been pinned" in studio.stop(case=studio.case)
    assert len(studio.case.review) == 1


def test_a_note_goes_when_its_cause_has_gone(studio: Studio) -> None:
    studio.film(saying("Saved")).do("click", "button")
    studio.stop(saying("Lost"))
    studio.rehearse(saying("Saved"), studio.case)
    assert (studio.case.confidence, studio.case.review) == ("high", ())


def test_what_the_flow_did_not_touch_is_only_noted(studio: Studio) -> None:
    tip = "<p>Tip: {}</p>".format
    studio.film(saying("Saved", tip("hold shift to select many"))).do("click", "button")
    assert studio.rehearse(saying("Saved", tip("drag the nodes around")))[-1] == "expect {text: Saved}"
    assert "Apart from the flow" in studio.case.review[0].why


def test_an_ignored_part_never_counts(studio: Studio) -> None:
    html = """<h1>Your account</h1><button onclick="out.hidden = false">Go ahead</button>
        <div id=out hidden><p>Everything is saved</p><p class=quote role=status>{}</p></div>""".format
    studio.film(html("Fortune favours the bold")).do("click", "button")
    assert "favours the brave" in studio.stop(html("Fortune favours the brave"))
    steps = studio.rehearse(html("Fortune favours the brave"), ignore=[Target(css=".quote")])
    assert (steps[1:], studio.case.review) == (["expect {text: Everything is saved}"], ())


@pytest.mark.parametrize("live", [(11, 13, 14), (13, 14, 15), (11, 13)])
def test_the_row_of_another_invoice_is_left_alone(studio: Studio, live: tuple[int, ...]) -> None:
    studio.film(invoices(11, 12, 13)).do("click", "tr:nth-child(2) button")
    assert "Invoice 12" in studio.stop(invoices(*live))
    assert studio.page.get_by_role("row").count() == len(live)


@pytest.mark.parametrize(
    ("options", "chosen"), [("1 2 3", "3"), ("Active Inactive", "Inactive"), ("Inactive Active", "Active")]
)
def test_a_choice_that_was_not_seen_is_made(studio: Studio, options: str, chosen: str) -> None:
    entries = "".join(f"<option>{each}" for each in options.split())
    film = studio.film(
        form(f"<label>Kind <select id=kind style='width: 120px'>{entries}</select></label>", "kind.value")
    )
    film.do("select", "#kind", chosen, read_as=None)
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio) == [chosen]


@pytest.mark.parametrize(
    ("old", "new", "in_query"), [("", "NY", "NY"), ("Ohio", "", ""), ("Ohio", "Utah", "Utah"), ("", "7", "7")]
)
def test_typing_that_was_not_seen_is_made_up_for(studio: Studio, old: str, new: str, in_query: str) -> None:
    film = studio.film(form(f"<label>State <input id=state value='{old}'></label>", "state.value"))
    film._page.fill("#state", new)
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio) == [in_query]
    assert studio.case.confidence == "medium"


def test_all_lines_of_a_text_area_are_typed_though_the_reader_saw_one(studio: Studio) -> None:
    film = studio.film(form("<label>Note <textarea id=note rows=5 cols=40></textarea></label>", "note.value"))
    film.do("fill", "#note", "Ring twice\n\nLeave it there")
    film._actions[-1] = replace(film._actions[-1], value="Leave it there")
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio) == ["Ring%20twice%0A%0ALeave%20it%20there"]


def test_letters_that_the_recogniser_lacks_are_a_question(studio: Studio) -> None:
    film = studio.film(form("<label>Name <input id=who style='font-size: 20px'></label>", "who.value"))
    film.do("fill", "#who", "Nguyễn Thị Hạnh")
    picture, lines = film._shots[-1]
    lacking = str.maketrans("", "", "ễịạ")
    as_read = [
        replace(line, words=tuple(replace(w, text=w.text.translate(lacking)) for w in line.words))
        for line in lines
    ]
    film._shots[-1] = picture, tuple(as_read)
    film.do("click", "button")
    assert "does not show every typed text clearly" in studio.stop()


def test_a_field_that_shows_capitals_is_a_question(studio: Studio) -> None:
    film = studio.film(
        form("<label>Name <input id=who style='text-transform: uppercase'></label>", "who.value")
    )
    film.do("fill", "#who", "Tilda Brook")
    film.do("click", "button")
    assert "does not show every typed text clearly" in studio.stop()
    assert "capitals" in studio.case.review[0].why


COUNTER = form(
    "<p>Adults: <b id=adults>1</b> <button id=more onclick='adults.innerText++'>More</button>",
    "adults.innerText",
)


def test_quick_clicks_are_one_step_with_a_count(studio: Studio) -> None:
    film = studio.film(COUNTER)
    for _ in range(3):
        film.do("click", "#more")
    first, *others = film._actions
    film._actions = [
        replace(first, after=others[-1].after, answers=tuple(each.after for each in film._actions))
    ]
    film.do("click", "text=Send")
    assert studio.rehearse()[0] == "click {role: button, name: More} 3 times"
    assert studio.passes()
    assert sent(studio) == ["4", "4"]


def test_a_counter_that_falls_short_stops_the_draft_before_it_is_sent(studio: Studio) -> None:
    film = studio.film(COUNTER)
    film._page.dblclick("#more")
    film.do("click", "#more")
    film.do("click", "text=Send")
    assert "Adults" in studio.stop()
    assert not sent(studio)


def test_a_slider_is_set_to_where_the_video_has_it(studio: Studio) -> None:
    slider = "<p><label>Price <input type=range id=price style='width: 300px' oninput='shown.innerText = this.value'>"
    film = studio.film(form(slider + "</label> <span id=shown>50</span>", "price.value"))
    film.do("fill", "#price", "70", read_as="click")
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio) == ["70"]


def test_a_suggestion_that_was_chosen_by_keys_is_clicked(studio: Studio) -> None:
    offers = "".join(
        f"<li role=option onclick='town.value = chosen = this.innerText; towns.hidden = true'>{name}"
        for name in ("Marden", "Marsh End")
    )
    fields = f"""<label>Town <input id=town role=combobox oninput='towns.hidden = false'></label><script>let chosen</script>
        <ul id=towns hidden style='position: absolute; left: 300px'>{offers}</ul>"""
    film = studio.film(form(fields, "chosen"))
    film.do("fill", "#town", "Mar")
    film._page.click("text=Marsh End")
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio) == ["Marsh%20End"]


def test_a_row_far_down_a_list_that_draws_only_what_is_in_view(studio: Studio) -> None:
    sites = """<div id=view role=listbox aria-label=Sites style='height: 200px; overflow: auto'>
        <div id=rows style='position: relative; height: 1600px'></div></div><script>
        const SITES = 'Alder Birch Cedar Hazel Larch Maple Rowan Willow'.split(' ').flatMap((a) => 'Bay Field Hill Lake Wood'.split(' ').map((b) => `${a} ${b}`));
        let chosen;
        const draw = () => rows.innerHTML = SITES.map((site, i) => Math.abs(i * 40 - view.scrollTop - 80) > 130 ? '' :
            `<div role=option aria-selected=${site === chosen} style='position: absolute; inset: ${i * 40}px 0 auto; padding: 9px;
            background: ${site === chosen ? '#9cf' : 'none'}'>${site}</div>`).join('');
        view.onscroll = draw; rows.onclick = (event) => { chosen = event.target.innerText; draw() }; draw()</script>"""
    film = studio.film(form(sites, "chosen"))
    film._page.evaluate("view.scrollTop = 800")
    film.do("click", "text=Larch Hill")
    film.do("click", "button")
    assert studio.rehearse()[0].startswith("scroll {label: Sites} to ")
    assert studio.passes()
    assert sent(studio) == ["Larch%20Hill"] * 2


def test_a_box_that_saves_fails_once_the_save_does(studio: Studio) -> None:
    studio.site.statuses["/save"] = 200
    studio.film(
        f"""{POST}<h1>Your alerts</h1><label><input type=checkbox onchange="post('/save')"> Weekly mail</label>"""
    ).do("check", "input")
    studio.rehearse()
    assert studio.passes()
    studio.site.statuses["/save"] = 500
    assert studio.fails()


def test_a_deleted_row_must_stay_gone(studio: Studio) -> None:
    studio.site.statuses["/remove"] = 200
    removing = invoices(11, 12, 13, on_click="post('/remove'); this.closest('tr').remove()")
    studio.film(removing).do("click", "tr:nth-child(2) button")
    assert studio.rehearse()[1:] == [
        'expect {role: row} 2 times with "Invoice 11", then "Invoice 13"',
        "expect_no {text: Invoice 12}",
    ]
    assert studio.passes()
    redrawing = "post('/remove'); const list = this.closest('table'); list.hidden = true; setTimeout(() => list.hidden = false, 800)"
    assert studio.fails(invoices(11, 12, 13, on_click=redrawing))
    studio.site.statuses["/remove"] = 403
    assert studio.fails(removing)


def test_a_record_that_is_deleted_on_its_own_page_must_leave_the_list(studio: Studio) -> None:
    def listing(deletes: bool) -> str:
        rows = "".join(
            f"<tr id={name}><td><a href=/record>{name} cabinet</a>" for name in ("Oak", "Pine", "Teak")
        )
        return (
            f"<h1>Your records</h1><table>{rows}</table>"
            + "<script>if (sessionStorage.gone) Pine.remove()</script>" * deletes
        )

    studio.site.pages["/record"] = (
        f"""{STYLE}<h1>One record</h1><button onclick="sessionStorage.gone = 1; location = '/'">Delete</button>"""
    )
    film = studio.film(listing(True))
    film.do("click", "text=Pine")
    film.do("click", "button", wait_ms=200)
    studio.rehearse()
    assert studio.passes()
    assert studio.fails(listing(False))


def test_a_filter_must_leave_the_rows_that_it_left(studio: Studio) -> None:
    def filtering(kept: str) -> str:
        rows = "".join(f"<tr><td>{name} cabinet" for name in ("Oak", "Pine", "Teak", "Birch"))
        hide = f"[...list.rows].forEach((row, i) => row.hidden = !{kept}.includes(i))"
        return (
            f'<h1>Your stock</h1><button onclick="{hide}">In stock only</button><table id=list>{rows}</table>'
        )

    studio.film(filtering("[0, 1, 3]")).do("click", "button")
    studio.rehearse()
    assert studio.passes()
    assert studio.fails(filtering("[]"))
    assert studio.fails(filtering("[0, 3]"))


def test_a_link_fails_once_its_page_is_missing(studio: Studio) -> None:
    studio.site.pages["/terms"] = STYLE + "<p>Deliveries take three days</p>"
    studio.film("<h1>Our shop</h1><a href=/terms>Terms of delivery</a>").do("click", "a")
    studio.rehearse()
    assert studio.passes()
    del studio.site.pages["/terms"]
    assert studio.fails()


def test_a_total_and_a_field_that_the_app_fills_are_expected(studio: Studio) -> None:
    html = """<h1>Checkout</h1><p><label>Reference <input id=code readonly></label><p><button
        onclick="out.hidden = false; code.value = '{code}'">Pay</button>
        <div id=out hidden><p role=status>Thank you for your order<p>Total ${total}.00</div>""".format
    studio.film(html(code="Blue heron", total=42)).do("click", "button")
    studio.rehearse()
    assert studio.passes()
    assert studio.fails(html(code="Blue heron", total=47))
    assert studio.fails(html(code="Red kite", total=42))


def test_a_tour_keeps_its_middle(studio: Studio) -> None:
    html = """<h1>Your weight</h1><label>Kilos <input id=kilos></label> <button
        onclick="out.innerText = CHECKS ? 'Only numbers please' : 'That looks fine'">Check</button><p id=out role=status>"""
    film = studio.film(html.replace("CHECKS", "isNaN(kilos.value)"))
    for value in ("60", "heavy", "65"):
        film.do("fill", "#kilos", value)
        film.do("click", "button")
    assert "expect {text: Only numbers please}" in studio.rehearse()
    assert studio.fails(html.replace("CHECKS", "false"))


def test_a_box_that_is_ticked_and_unticked_keeps_both_steps(studio: Studio) -> None:
    film = studio.film(form("<p><label><input type=checkbox id=gift> Wrap it</label>", "gift.checked"))
    film.do("check", "#gift")
    film.do("uncheck", "#gift")
    ticked, unticked = film._actions
    film._actions = [
        replace(ticked, after=unticked.after, answers=(ticked.after, unticked.after), changed=())
    ]
    film.do("click", "button")
    assert [step.split()[0] for step in studio.rehearse()[:2]] == ["check", "uncheck"]


def test_the_first_of_two_saves_is_checked_too(studio: Studio) -> None:
    html = """<h1>Your settings</h1><p><button onclick="one.innerText = '{}'">Save name</button> <span id=one role=status></span>
        <p><button onclick="two.innerText = 'The address is saved'">Save address</button> <span id=two role=status></span>""".format
    film = studio.film(html("The name is saved"))
    film.do("click", "text=Save name")
    film.do("click", "text=Save address")
    studio.rehearse()
    assert studio.fails(html("That went wrong"))


def test_a_target_never_moves_on_to_the_button_of_another_row(studio: Studio) -> None:
    def cards(without: str = "") -> str:
        button = "<button onclick=\"fetch('/sent?{0}'); out.innerText = 'It is done'\">Archive</button>"
        names = ("Lamp", "Desk")
        return "<h1>Your things</h1><section>{}</section><p id=out>".format(
            "".join(
                f"<div class=card><b>{name}</b> {button.format(name) * (name != without)}</div>"
                for name in names
            )
        )

    studio.film(cards()).do("click", ".card:last-child button")
    studio.rehearse()
    assert studio.passes()
    studio.site.requests.clear()
    assert studio.fails(cards(without="Desk"))
    assert not sent(studio)


def test_each_box_of_a_code_gets_its_digit(studio: Studio) -> None:
    box = "<input maxlength=1 aria-label='Digit {n}' id=d{n} style='width:44px;padding:8px 0;text-align:center'> "
    html = form("".join(box.format(n=n) for n in range(3)), "d0.value + d1.value + d2.value")
    film = studio.film(html)
    for n, digit in enumerate("472"):
        film.do("fill", f"#d{n}", digit, read_as="fill" if n == 0 else None)
    film.do("click", "button")
    studio.rehearse()
    assert sent(studio)[-1] == "472"


def two_lists(on_click: str) -> str:
    options = "".join(f"<option>{name}" for name in ("Read reports", "Write invoices", "Approve leave"))
    return f"""<h1>Rights of this group</h1><p>Choose on the left
        <p><select id=free size=5 style='width:300px'>{options}</select>
        <button onclick="{on_click}">Choose</button>
        <select id=given size=5 style='width:300px'><option>Open the door<option>Use the lift</select>"""


def test_an_entry_that_only_the_video_moves_to_another_list_stops_the_draft(studio: Studio) -> None:
    studio.film(two_lists("given.append(free.lastChild)")).do("click", "button")
    assert '"Approve leave" in another place' in studio.stop(two_lists(""))


def test_a_click_that_only_moves_an_entry_to_another_list_is_kept(studio: Studio) -> None:
    film = studio.film(form(two_lists("given.append(free.lastChild)"), "given.length"))
    film.do("click", "text=Choose >> nth=-1")
    film.do("click", "text=Send")
    studio.rehearse()
    assert sent(studio)[-1] == "3"


def test_a_confirmation_must_repeat_the_total_and_the_choice(studio: Studio) -> None:
    done = "<h1>Thank you</h1><p>Going to <b>{}</b></p><p>To pay: <b>${}.00</b></p>"
    studio.site.pages["/done"] = done.format("Ireland", 42)
    film = studio.film(
        """<h1>Your order</h1><p>To pay: <b>$42.00</b></p><form action=/done>
        <label>Country <select><option>Canada<option>Ireland</select></label><button>Order</button></form>"""
    )
    film.do("select", "select", "Ireland")
    film.do("click", "button")
    studio.rehearse()
    assert studio.passes()
    for wrong in (("Canada", 42), ("Ireland", 47)):
        studio.site.pages["/done"] = done.format(*wrong)
        assert studio.fails()


def test_a_table_that_was_emptied_must_stay_empty(studio: Studio) -> None:
    page = """<h1>Directors</h1><table id=rows><tr><td>Ada Sample<tr><td>Bruno Sample</table>
    <button onclick="{} out.innerText = 'All rows deleted'">Delete all</button><p id=out role=status>"""
    studio.film(page.format("rows.remove();")).do("click", "button")
    studio.rehearse()
    assert studio.passes()
    assert studio.fails(page.format(""))


def test_a_panel_that_only_the_video_opens_over_a_canvas_stops_the_draft(studio: Studio) -> None:
    page = """<h1>Flows</h1><button onclick="out.innerText = 'Chosen'; {}">Edit</button><p id=out></p>
    <canvas width=700 height=400></canvas>
    <div id=panel hidden style="position: absolute; top: 300px; left: 300px">Properties of this flow</div>"""
    studio.film(page.format("panel.hidden = false")).do("click", "button")
    assert "Properties of this flow" in studio.stop(page.format(""))


def test_a_dialog_that_only_fades_out_must_have_gone(studio: Studio) -> None:
    page = """<h1>Your weight</h1><button id=open onclick="veil.style.cssText += 'opacity: 1; pointer-events: auto'">Note</button>
    <div id=veil style="position: fixed; inset: 0; background: silver; opacity: 0; pointer-events: none; padding: 200px">
    <p role=status>All noted, thanks</p><button id=shut onclick="{}">Close</button></div>"""
    film = studio.film(page.format("veil.style.cssText += 'opacity: 0; pointer-events: none'"))
    film.do("click", "#open")
    film.do("click", "#shut")
    studio.rehearse()
    assert studio.passes()
    assert studio.fails(page.format(""))


def test_typing_a_text_that_the_page_shows_elsewhere_is_kept(studio: Studio) -> None:
    film = studio.film(
        """<h1>Converter</h1><input id=code> <button onclick="out.innerText = 'Converted ' + code.value">Convert</button>
        <p style="margin: 200px 300px">1101</p><p id=out>"""
    )
    film.do("fill", "#code", "1101")
    film.do("click", "button")
    assert 'with "1101"' in studio.rehearse()[0]


def test_a_field_that_is_removed_unseen_in_the_video_is_not_sent(studio: Studio) -> None:
    film = studio.film(f"""<h1>Columns</h1><p id=extra><label>Field<br><input value=address style="font: inherit"></label>
        </p><div style="position: absolute; top: 400px">{form("<input id=title aria-label=Title>", "title.value")}</div>""")
    film.do("fill", "#title", "Harbour")
    film.erase("#extra")
    film.do("click", "button")
    assert 'the field with "address" is gone in the video' in studio.stop()
    assert not sent(studio)


def test_a_form_that_has_gained_a_row_in_the_video_alone_stops_the_draft(studio: Studio) -> None:
    film = studio.film("""<h1>New study</h1><p><input id=named aria-label=Name style="font: inherit">
        <p id=more style="height: 20px"></p><p><input aria-label=Notes>
        <p><button id=add onclick="more.innerText = 'Second objective'">Add</button>
        <button id=go onclick="fetch('/new', {method: 'POST'}); document.body.innerHTML = '<p>Study is created'">Go</button>""")
    film.do("click", "#add", read_as=None)
    film.do("fill", "#named", "Annual mill")
    film.do("click", "#go")
    assert "Second objective" in studio.stop()


def test_typing_into_a_field_that_the_app_lacks_stops_though_the_caret_spoils_a_reading(
    studio: Studio,
) -> None:
    app = """<h1>Your tasks</h1><p style="height: 30px">FIELD</p>
        <button onclick="out.innerText = 'Settings of this list'">More</button><p id=out>"""
    film = studio.film(app.replace("FIELD", '<input id=find style="font: inherit">'))
    film.type("#find", "picnic")
    film.misread("picnic", "picnią")
    film.read_well_again()
    film.reread(after=film.shot())
    film.do("click", "button")
    assert "no field" in studio.stop(app.replace("FIELD", ""))


def test_a_dialog_that_stays_is_noticed_though_a_message_repeats_its_title(studio: Studio) -> None:
    html = """<h1>Nursery</h1><p id=out>&nbsp;</p><p>Basil and thyme grow in the shed</p>
        <div id=sure style="position: fixed; left: 300px; top: 300px"><p id=name>Rowan tree<p>This cannot be undone.</p>
        <button onclick="{}">Go ahead</button></div><p id=help onclick="innerText = 'Ask at the counter'">Help"""
    film = studio.film(html.format("sure.hidden = true; out.innerText = 'Rowan tree'"))
    film.do("click", "button")
    film.do("click", "#help")
    assert "cannot be undone" in studio.stop(html.format(""))


def test_a_side_bar_that_only_the_video_folds_away_is_noticed(studio: Studio) -> None:
    html = """<div style="display: flex"><nav id=bar style="width: 250px"><p>Create a bucket<p>Filters and more
        <p>Library of books</nav><main><h1>Bucket attributes</h1><button onclick="{}">Fold</button>
        <p id=help onclick="innerText = 'Ask at the counter'">Help with these settings</main></div>"""
    film = studio.film(html.format("bar.hidden = true"))
    film.do("click", "button")
    film.do("click", "#help")
    assert "but the video does not" in studio.stop(html.format(""))


def test_a_switch_is_judged_by_the_two_looks_that_the_page_has_shown(studio: Studio) -> None:
    film = studio.film("""<style>input {appearance: none; width: 44px; height: 20px; border-radius: 10px; outline: 0;
        background: radial-gradient(circle at 10px, #fff 7px, #555 8px)}
        :checked {background: radial-gradient(circle at 34px, #fff 7px, #555 8px)}</style><h1>Your course</h1>
        <button id=more onclick="rest.hidden = false; box.checked = !!window.wasClicked">More</button>
        <p id=rest hidden><label><input type=checkbox id=box> Open to all</label>
        <button id=save onclick="out.innerText = 'Thank you kindly'">Save</button><p id=out>""")
    film.unfilmed("wasClicked = true")  # as if its first click had been missed
    film.do("click", "#more")
    film.do("click", "#box")
    film.do("click", "#save")
    studio.rehearse()
    assert not studio.page.is_checked("#box")


def test_a_link_that_loads_the_form_anew_is_no_typing(studio):
    film = studio.film("""<h1>New book</h1><p><a id=add href=/ >Add another</a><p><input id=pages aria-label=Pages value=100
        style="font: inherit"><p><button onclick="out.innerText = `Stored ${pages.value} pages`">Save</button><p id=out>""")
    film.do("fill", "#pages", "472", read_as="click")
    film.do("click", "#add", loads=True, wait_ms=200)
    film.do("click", "button")
    assert "click {role: link, name: Add another}" in studio.rehearse()


def test_the_form_of_a_like_record_is_not_overwritten(studio):
    page = """<h1>Speakers</h1><button onclick="record.hidden = false">Open</button><div id=record hidden><h2>Change a speaker</h2>
        <p><input aria-label=Name value="{0} Sample" style="font: inherit"><p><input aria-label=Mail value="{0}@example.com" style="font: inherit">"""
    studio.film(page.format("Elena")).do("click", "button")
    assert "Elena Sample" in studio.stop(page.format("Ada"))


@pytest.mark.parametrize("live", ["Not saved for later", "Saved for later with errors"])
def test_a_toast_that_only_holds_the_videos_words_stops_the_draft(studio: Studio, live: str) -> None:
    app = """<h1>Your notes</h1><p role=status id=toast style="position: fixed; bottom: 90px; left: 300px"></p><button
        onclick="toast.innerText = 'TEXT'; out.innerText = 'Another note'; setTimeout(() => toast.innerText = '', 1600)"
        >Save</button><p id=out>"""
    studio.film(app.replace("TEXT", "Saved for later").replace("1600", "9000")).do("click", "button")
    assert "Saved for later" in studio.stop(app.replace("TEXT", live))


def test_a_lone_letter_counts_though_an_icon_elsewhere_is_read_as_the_pages(studio: Studio) -> None:
    icon = "<p style='position: fixed; right: 20px; top: 0'>A</p>"
    studio.film(saying("You have chosen Plan B", icon)).do("click", "button")
    assert "Plan A" in studio.stop(saying("You have chosen Plan A"))


def test_a_tick_is_seen_though_its_label_wraps_otherwise(studio):
    app = """<h1>New domain</h1><p style="display: flex"><span style="width: 200px; height: 60px; text-align: right"
        >Server is backup{}mailer</span><span style="margin-left: 30px"><input type=checkbox></span></p>
        <button onclick="out.innerText = 'Domain is added'">Add</button><p id=out>"""
    film = studio.film(app.format(" "))
    film.do("check", "input", has_pointer=True)
    film.do("click", "button")
    assert studio.rehearse(app.format("<br>"))[0].startswith("check")
