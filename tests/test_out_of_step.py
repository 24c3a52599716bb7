"""The reader's cues, the page's answers and the rehearsal's looks at the page don't always keep step."""

from dataclasses import replace

from pytest_autotestai.geometry import Point
from pytest_autotestai.rehearsal.live import stage


def test_a_link_that_is_drawn_anew_while_it_is_named_is_found_again(studio, monkeypatch):
    film = studio.film("""<h1>Parcels</h1><p id=out></p>
        <div id=list><a href="#" onclick="out.innerText = 'Two kilos, fragile'"><b>Details</b></a></div>""")
    film.do("click", "a")
    names_by_words, redraws = stage.names_by_words, ["list.innerHTML += ''", "0"]

    def redrawing(page, *rest):
        page.evaluate(redraws.pop() if redraws else "0")
        return names_by_words(page, *rest)

    monkeypatch.setattr(stage, "names_by_words", redrawing)
    assert "click {role: link, name: Details}" in studio.rehearse()
    assert not redraws


def test_an_answer_that_the_reader_gives_to_a_later_click_is_this_ones(studio):
    studio.site.pages["/delete"] = ""
    app = """<h1>Parcels</h1><p id=out>Three parcels are waiting</p><p id=far style="margin-top: 200px">Help</p>
        <button onclick="fetch('/delete', {method: 'POST'}); window.answer = () =>
        out.innerText = 'Two parcels are waiting'; ANSWER">Delete</button>"""
    film = studio.film(app.replace("ANSWER", "out.innerText = 'One moment please'; far.onclick = answer"))
    film.do("click", "button")
    film.do("click", "#far", point=Point(700, 500))
    assert studio.rehearse(app.replace("ANSWER", "answer()"))[1:] == [
        "expect {text: Two parcels are waiting}"
    ]


def test_a_target_whose_text_the_last_page_has_too_waits_for_the_new_one(studio):
    film = studio.film("""<main id=main><h1>Books</h1><p>Fiction</p><p>Fiction</p>
        <button onclick="setTimeout(() => main.innerHTML = edit.innerHTML, 400)">Edit</button></main>
        <template id=edit><h1>Quiet Winter</h1><p id=out></p>
        <p id=genre onclick="out.innerText = 'Choose a genre'">Fiction</p></template>""")
    film.do("click", "button", wait_ms=600)
    film.do("click", "#genre")
    assert studio.rehearse()[1] == "expect {text: Quiet Winter}"
    assert studio.passes()


def test_enter_ends_the_editing_of_a_name_though_no_text_changes(studio):
    film = studio.film("""<h1>Folders</h1><p id=row></p>
        <button onclick="row.innerHTML = edit.innerHTML; row.firstChild.focus()">New</button>
        <template id=edit><input aria-label=Name style="font: inherit"
        onkeydown="if (event.key == 'Enter') row.innerText = this.value"></template>""")
    film.do("click", "button")
    film.do("fill", "input", "Holidays")
    film.do("press", "input", "Enter")
    assert 'press "Enter"' in studio.rehearse()


def test_enter_is_not_pressed_after_typing_that_never_was(studio):
    film = studio.film("""<h1>Parcels</h1><p id=out></p>
        <button id=ship onclick="out.innerText += ' One parcel was sent.'">Ship</button>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p>""")
    film.do("click", "#ship")
    film.do("click", "#help", read_as="press", has_pointer=True)
    film.reread(value="Enter")
    studio.rehearse()
    assert studio.case.steps[-2].target.text == "Help"
    assert all("Enter" not in str(step) for step in studio.case.steps)


def test_a_pointer_that_slows_down_short_of_a_button_has_clicked_the_button(studio):
    film = studio.film("""<h1>Tasks</h1><div id=ask style="position: fixed; top: 150px"><p>Delete the chosen task?
        <p style="margin-top: 60px"><button onclick="fetch('/delete', {method: 'POST'}); ask.hidden = true; out.innerText = 'No tasks are left'"
        >Confirm</button></div><p id=out><script>onkeydown = () => ask.hidden = true</script>""")
    button = film.centre_of("button")
    film.do("click", "button", has_pointer=True, point=button._replace(y=button.y - 50))
    arrived = film.last_action
    film.reread(at=arrived.after.at - 0.2, after=replace(arrived.after, pointer=button))
    film.doubt(button, film.last_shot, replace(film.shot(), pointer=button))
    assert any(step.startswith("click {role: button, name: Confirm}") for step in studio.rehearse())


def test_a_replay_waits_for_a_row_to_get_its_focus_back_before_it_types(studio):
    film = studio.film("""<h1>Mail</h1><button onclick="inbox.hidden = false; setTimeout(() => row.focus(), 100)">Back</button>
        <div id=inbox hidden><form onsubmit="out.innerText = 'Nothing was found'; return false">
        <input id=q aria-label=Search style="font: inherit"></form><a id=row href="#1">Reset requested</a></div><p id=out>""")
    film.do("click", "button", wait_ms=300)
    film.type("#q", "news")
    film.do("press", "#q", "Enter")
    assert "expect_focus {role: link, name: Reset requested}" in studio.rehearse()
    assert studio.passes()


def test_a_message_that_goes_before_the_page_is_at_rest_counts_as_shown(studio):
    page = """<h1>Settings</h1><button onclick="fetch('/save', {{method: 'POST'}}); out.innerText = 'All saved';
        setTimeout(() => out.innerText = '', {})">Save</button><p id=out class=success>"""
    film = studio.film(page.format(60_000))
    film.do("click", "button")
    studio.rehearse(page.format(1500))
    assert studio.case.steps[1].sends == "POST /save"
    assert "All saved" in studio.stop(page.format(1500).replace("All saved", "Not saved"), film.draft())
