"""Clicks whose place the reader could only guess at, and guessed wrong."""

from pathlib import Path

from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.live.stage import Stage
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.verbs import Hands

PLAIN = "<style>button {all: unset; padding: 6px; border: 1px solid}</style>"  # no hover to go by


def guessed(film, selector, *, at, **slips):
    film.do("click", selector, **slips)
    film.reread(point=at, unhovered=film.shot_before)


def plants():
    rows = "".join(
        f"""<tr><td>{name}<td><button id=edit{name} onclick="out.innerText = 'Edit the plant {name}'">Edit</button>
        <button onclick="fetch('/{name}', {{method: 'POST'}})">Delete</button>"""
        for name in ("Basil", "Rowan", "Thyme")
    )
    return f"{PLAIN}<h1>Nursery</h1><table>{rows}</table><p id=out></p>"


def test_a_result_that_names_a_button_and_its_row_tells_which_was_clicked(studio):
    film = studio.film(plants())
    guessed(film, "#editRowan", at=film.centre_of("h1"))
    assert studio.rehearse()[0] == "click {role: button, name: Edit, within: {role: row, has_text: Rowan}}"


def test_a_word_in_the_result_is_no_reason_to_try_a_harmful_button(studio):
    film = studio.film(f"""{PLAIN}<h1>Nursery</h1><button onclick="fetch('/all', {{method: 'POST'}})">Delete</button>
        <p><button id=help onclick="out.innerText = 'You may delete what has wilted'">?</button>
        <p id=out style="margin-top: 200px"></p>""")
    guessed(film, "#help", at=film.centre_of("h1"))
    studio.stop()
    assert "/all" not in studio.site.requests


def test_the_button_of_a_form_just_filled_in_goes_before_the_readers_guess(studio):
    film = studio.film(f"""{PLAIN}<h1>Reviews</h1><button id=back onclick="fetch('/left', {{method: 'POST'}})">Leave</button>
        <form onsubmit="out.innerText = 'Thank you kindly'; return false">
        <p><input id=text aria-label=Comment style="font: inherit"><p><button id=go>Post</button></form><p id=out></p>""")
    film.do("fill", "#text", "North kettle")
    guessed(film, "#go", at=film.centre_of("#back"))
    assert "click {role: button, name: Post}" in studio.rehearse()
    assert "/left" not in studio.site.requests


def test_a_click_that_was_read_as_enter_is_found_by_its_result(studio):
    film = studio.film(f"""{PLAIN}<h1>Members</h1><p><input id=name aria-label=Name style="font: inherit">
        <p><button id=save onclick="out.innerText = 'Saved the new member'">Save</button><p id=out></p>""")
    film.do("fill", "#name", "Annual mill")
    guessed(film, "#save", at=None, read_as="press")
    film.reread(value="Enter")
    assert "click {role: button, name: Save}" in studio.rehearse()


def test_a_tab_that_turns_dark_was_clicked(studio):
    film = studio.film("""<style>[role=tab] {padding: 8px} [aria-selected=true] {background: #bbb}</style>
        <h1>Expenses</h1><span role=tab id=one aria-selected=true>Overview</span>
        <span role=tab id=two aria-selected=false onclick="ariaSelected = true; one.ariaSelected = false;
        out.innerText = 'Amount and due date'">Entry</span><p id=out>Taxi and train tickets</p>""")
    guessed(film, "#two", at=film.centre_of("#one"))
    assert studio.rehearse()[0] == "click {role: tab, name: Entry}"


def test_a_name_in_the_result_does_not_outweigh_a_sign_of_the_place(studio):
    film = studio.film(f"""{PLAIN}<h1>Chores</h1><p><button id=all onclick="out.innerText = 'Clear the finished'">All</button>
        <p><button onclick="fetch('/filtered', {{method: 'POST'}})">Finished</button><p id=out></p>""")
    guessed(film, "#all", at=film.centre_of("#all"))
    assert studio.rehearse()[0] == "click {role: button, name: All}"
    assert "/filtered" not in studio.site.requests


def test_a_button_with_other_words_is_not_clicked_for_lighting_up_in_its_place(studio):
    page = """<style>button:hover {{background: #999}}</style><h1>Letters</h1><p>From the harbour office</p>
        <button id=go style="width: 110px" onclick="fetch('/sent', {{method: 'POST'}});
        out.innerText = 'That is done now'">{}</button><p id=out></p>"""
    film = studio.film(page.format("Archive"))
    guessed(film, "#go", at=film.centre_of("#go"))
    assert "its target is not there" in studio.stop(page.format("Publish"))
    assert "/sent" not in studio.site.requests


def test_a_hover_that_changes_only_the_hue_tells_the_button(studio):
    buttons = "".join(
        f"""<p><button id={name} onclick="out.innerText = 'You get {result}'">{name}</button>"""
        for name, result in (("First", "apples"), ("Second", "plums"), ("Third", "cherries"))
    )
    hues = "<style>button {background: rgb(160 160 160)} button:hover {background: rgb(90 185 215)}</style>"
    film = studio.film(f"{PLAIN}{hues}<h1>Baskets</h1>{buttons}<p id=out></p>")
    unhovered = film.shot()
    film.do("click", "#Second")
    film.reread(point=film.centre_of("h1"), unhovered=unhovered)
    assert studio.rehearse()[0] == "click {role: button, name: Second}"


def test_a_click_that_the_reader_never_reported_is_found_by_its_result(studio):
    film = studio.film(
        plants() + "<button id=done onclick=\"out.innerText = 'That is all for today'\">Done</button>"
    )
    film.do("click", "#editRowan", read_as=None)
    guessed(film, "#done", at=film.centre_of("#done"))
    assert studio.rehearse()[0] == "click {role: button, name: Edit, within: {role: row, has_text: Rowan}}"


def test_a_controls_own_tooltip_is_no_answer_to_a_click(studio):
    film = studio.film(f"""{PLAIN}<style>#sort:hover + b {{display: inline}} b {{display: none; padding: 6px;
        background: #444; color: white}}</style><h1>Reviews</h1><p><button id=sort aria-label="Sort by status ascending"
        onclick="fetch('/sorted')">Status</button><b>Sort by status ascending</b>
        <p><button id=done onclick="out.innerText = 'That is all for today'">Done</button><p id=out></p>""")
    film.do("hover", "#sort", read_as="click", changed=(Box(0, 0, 400, 200),))
    film.reread(unhovered=film.shot_before)
    guessed(film, "#done", at=film.centre_of("#done"))
    studio.rehearse()
    assert "/sorted" not in studio.site.requests


def test_the_tab_that_was_left_points_to_its_neighbour(studio):
    film = studio.film("""<div style="position: absolute"><h1>Expenses</h1>
        <span role=tab id=one aria-selected=true>Overview</span>
        <span role=tab id=two aria-selected=false onclick="out.innerText = 'Amount and due date'">Entry</span>
        <p id=out>Taxi and train tickets</p></div>""")
    guessed(film, "#two", at=film.centre_of("#one"))
    assert studio.rehearse()[0] == "click {role: tab, name: Entry}"


def test_a_dialogs_button_is_found_by_the_message_that_repeats_it(studio):
    film = studio.film(f"""{PLAIN}<h1>Nursery</h1><p id=out></p><p>Basil and thyme grow in the shed</p>
        <p>Mint has its own pot by the door</p><button id=ask onclick="sure.hidden = false">Tidy up</button>
        <div id=sure hidden style="position: fixed; left: 300px; top: 300px"><p>Delete Rowan?<p>This cannot be undone.</p>
        <button onclick="sure.hidden = true">Cancel</button>
        <button id=yes onclick="sure.hidden = true; out.innerText = 'Deleted Rowan'">Delete</button></div>""")
    guessed(film, "#ask", at=film.centre_of("#ask"))
    guessed(film, "#yes", at=film.centre_of("h1"))
    assert "click {role: button, name: Delete}" in studio.rehearse()


def test_a_tag_that_goes_tells_of_its_cross(studio):
    tag = """<span style="margin-right: 30px">{0} <button id={0} aria-label="Drop {0}" onclick="parentNode.remove()"
        style="display: inline-block; width: 6px; height: 6px"></button></span>"""
    film = studio.film(f"{PLAIN}<h1>Trips</h1><p>{''.join(map(tag.format, ('Train', 'Ferry', 'Coach')))}")
    guessed(film, "#Ferry", at=film.centre_of("h1"))
    assert studio.rehearse()[0] == "click {role: button, name: Drop Ferry}"


def test_the_review_says_that_a_click_may_be_missing(studio):
    film = studio.film(plants())
    guessed(film, "#editRowan", at=film.centre_of("#editRowan"))
    studio.rehearse()
    assert any("shows no pointer" in reason.why for reason in studio.case.review)


def test_a_form_is_not_sent_for_a_hover_on_its_button(studio):
    film = studio.film(f"""{PLAIN}<style>button:hover {{background: #999}}</style><h1>Letters</h1>
        <form onsubmit="fetch('/sent', {{method: 'POST'}}); return false"><button id=send>Send</button></form>
        <p><button id=done onclick="out.innerText = 'That is all for today'">Done</button><p id=out></p>""")
    unhovered = film.shot()
    film.do("hover", "#send", read_as="click", changed=(Box(0, 0, 400, 200),))
    film.reread(unhovered=unhovered)
    guessed(film, "#done", at=film.centre_of("#done"))
    studio.rehearse()
    assert "/sent" not in studio.site.requests


def test_a_row_that_opens_another_record_gives_way_to_the_next(studio):
    rows = "".join(
        f"""<p><button id={name} onclick="panel.hidden = false; who.value = '{record}';
        room.value = '{record} room'">{name}</button>"""
        for name, record in (("First", "Bread making"), ("Second", "Life drawing"))
    )
    film = studio.film(f"""{PLAIN}<style>#all:hover button {{background: #ccc}}</style><h1>Courses</h1>
        <div id=all>{rows}</div><p><button>Third</button><p><button>Fourth</button>
        <div id=panel hidden style="position: absolute; left: 400px; top: 300px"><h2>Change this course</h2>
        <p>All fields are needed</p><input id=who aria-label=Title style="font: inherit">
        <p><input id=room aria-label=Room style="font: inherit"></div>""")
    unhovered = film.shot()
    film.do("click", "#Second")
    film.reread(point=film.centre_of("#First"), unhovered=unhovered)
    assert studio.rehearse()[0] == "click {role: button, name: Second}"


def test_enter_is_pressed_before_any_click_is_tried_where_the_field_lights_up(studio):
    film = studio.film("""<h1>Chores</h1><form onsubmit="out.innerText = 'One chore is left'; return false">
        <input id=chore aria-label=Chore style="font: inherit; width: 300px; outline: 0"
        oninput="style.background = '#aaa'"></form><button onclick="fetch('/all', {method: 'POST'})">Left</button>
        <p id=out></p>""")
    unhovered = film.shot()
    film.do("fill", "#chore", "Sweep the yard")
    film.do("press", "#chore", "Enter")
    film.reread(point=film.centre_of("#chore"), unhovered=unhovered)
    assert studio.rehearse()[1] == 'press "Enter"'
    assert not any("click" in each for each in studio.record.tries if "fit" in each)


def test_the_hidden_text_of_a_menu_tells_its_opener(studio):
    film = studio.film(f"""{PLAIN}<h1>Home</h1><p><button id=user aria-controls=menu onclick="menu.hidden = false">Maria</button>
        <p><button onclick="fetch('/left', {{method: 'POST'}})">Dashboard</button>
        <div id=menu hidden style="margin-top: 200px"><p>Switch the dashboard</p><p>New organisation</p></div>""")
    guessed(film, "#user", at=film.centre_of("h1"))
    assert studio.rehearse()[0] == "click {role: button, name: Maria}"
    assert "/left" not in studio.site.requests


def test_a_menu_that_ignores_escape_is_closed_by_a_click_beside_it(studio):
    film = studio.film(f"""{PLAIN}<h1>Home</h1><button id=user onclick="menu.hidden = false; event.stopPropagation()">Maria</button>
        <div id=menu hidden style="position: absolute"><p>Light and dark colours</p><p>View the whole site</p></div>
        <p style="margin-top: 200px"><button id=help onclick="out.innerText = 'Help is at the counter'">Help</button><p id=out></p>
        <script>addEventListener("click", (event) => event.target.id == "help" || (menu.hidden = true))</script>""")
    film.do("click", "#user")
    guessed(film, "h1", at=Box(600, 400, 0, 0).centre)
    film.do("click", "#help")
    assert "click {role: heading, name: Home}" in studio.rehearse()


def test_a_control_that_has_left_the_page_holds_nothing_ready(page):
    page.set_content("<button aria-controls=menu>More</button><p id=menu hidden>Archive</p>")
    stage = Stage(Player(Hands(page, "", 1000, Path())), (), lambda *_: None)
    button = next(each for each in stage.snapshot.elements if each.tag == "button")
    assert stage.folded_texts([button]) == {button: "Archive"}
    page.evaluate("(window.kept = document.querySelector('button')).remove()")
    assert stage.folded_texts([button]) == {}


def test_boxes_that_go_with_their_rows_are_not_taken_for_unticked(studio):
    rows = "".join(
        f"""<tr><td>{name} Hall<td><input type=checkbox checked onchange="fetch('/tick', {{method: 'POST'}})">"""
        for name in ("Amber", "Birch", "Cedar", "Delta")
    )
    film = studio.film(f"""<h1>Venues</h1><input aria-label=Search style="font: inherit"
        onkeydown="if (event.key === 'Enter') {{ rows.remove(); out.innerText = 'No venue found' }}">
        <table width=500><thead><tr><th width=300>Name<th>Accessible<tbody id=rows>{rows}</table>
        <p id=out style="position: fixed; bottom: 100px"></p>""")
    film.do("fill", "[aria-label]", "actions")
    film.do("press", "[aria-label]", "Enter")
    film.reread(point=None, unhovered=film.shot_before)
    assert 'press "Enter"' in studio.rehearse()
    assert "/tick" not in studio.site.requests


def test_a_list_whose_only_entry_is_a_number_is_opened_and_chosen_from(studio):
    film = studio.film(f"""{PLAIN}<h1>Accounts</h1>
        <input id=year placeholder=Time style="font: inherit; width: 90px" onclick="years.hidden = false">
        <div id=years hidden style="position: absolute"><div role=option style="cursor: pointer"
          onclick="chosen = year.value = this.innerText; years.hidden = true">2024</div></div>
        <p style="margin-top: 80px"><button onclick="out.innerText = window.chosen ? 'One year' : 'All the years'">Show</button>
        <p id=out>""")
    guessed(film, "#year", at=film.centre_of("#year"))
    guessed(film, "[role=option]", at=film.centre_of("[role=option]"))
    guessed(film, "button", at=film.centre_of("button"))
    assert 'click {role: option, name: "2024"}' in studio.rehearse()
    assert studio.passes()
