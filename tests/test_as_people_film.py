"""What real people's recordings hold besides the flow, and apps that are slow to start."""

from dataclasses import replace

import pytest
from studio import STYLE

FORM = """<h1>Your weight</h1><label>Kilos <input id=kilos></label>
<button onclick="out.innerText = isNaN(kilos.value) ? 'Only numbers please' : 'All noted, thanks'">Note</button>
<p id=out></p>"""
RECORDER = """<div id=recorder style="position: fixed; inset: 0; background: silver; padding: 200px 300px">
<p>Screen capture<p>Audio mixer<p>Scene transitions<p>Start streaming<p>Virtual camera</div>"""


def note_a_weight(film, kilos="60"):
    film.do("fill", "#kilos", kilos)
    film.do("click", "button")


def test_an_error_that_is_gone_by_the_next_likely_action_is_brought_up(studio):
    film = studio.film(FORM.replace("id=kilos", "id=kilos onfocus=\"out.innerText = ''\""))
    film.do("fill", "#kilos", "heavy")
    film.do("click", "button", likely=False)
    film.do("click", "#kilos", read_as=None)
    note_a_weight(film)
    assert studio.rehearse()[:2] == ['fill {label: Kilos} with "heavy"', "click {role: button, name: Note}"]
    assert studio.passes()


def test_a_watermark_on_the_last_frame_is_left_out_with_a_note(studio):
    film = studio.film(FORM)
    note_a_weight(film)
    film.draw("<p style='position: fixed; bottom: 0'>Made with a free recorder")
    assert studio.rehearse()[-1] == 'expect {text: "All noted, thanks"}'
    assert any("Made with a free recorder" in reason.why for reason in studio.case.review)


def test_a_result_that_the_app_lacks_is_no_watermark(studio):
    note_a_weight(studio.film(FORM))
    assert "All noted" in studio.stop(FORM.replace("All noted, thanks", ""))


def test_the_recorders_window_at_both_ends_is_left_out(studio):
    film = studio.film(FORM + RECORDER + "<script>recorder.onclick = () => recorder.hidden = true</script>")
    film.do("click", "#recorder")
    note_a_weight(film)
    film.draw(RECORDER)
    film.do("click", "text=Start streaming >> visible=true")
    assert [step.split()[0] for step in studio.rehearse(FORM)] == ["fill", "click", "expect"]


def test_an_app_that_stays_blank_for_long_is_waited_for(studio):
    note_a_weight(studio.film(FORM))
    late = f"<main hidden>{FORM}</main><script>setTimeout(() => out.parentNode.hidden = false, 6000)</script>"
    assert studio.rehearse(late)[-1] == 'expect {text: "All noted, thanks"}'


def test_of_icons_side_by_side_the_one_under_the_pointer_is_clicked(studio):
    icons = "".join(
        f"""<button title={name} class=icon onclick="out.innerText = '{name} is chosen'"
        style="width: 14px; height: 14px; padding: 0"></button>"""
        for name in ("View", "Edit", "Remove")
    )
    studio.film(f"<h1>Your parcels</h1>{icons}<p id=out>").do("click", "[title=Edit]")
    assert studio.rehearse()[-1] == "expect {text: Edit is chosen}"


def test_a_flow_that_ends_on_a_click_without_a_result_checks_the_one_before(studio):
    film = studio.film(
        FORM.replace("<p id=out>", "<button id=copy onclick=this.blur()>Copy</button><p id=out>")
    )
    film.do("click", "text=Note")
    film.do("click", "#copy")
    assert 'expect {text: "All noted, thanks"}' in studio.rehearse()


def test_a_tick_that_the_next_screen_refutes_is_taken_back(studio):
    film = studio.film(FORM + "<label><input type=checkbox id=box> Daily</label>")
    film.do("hover", "#box", read_as="check")
    note_a_weight(film)
    assert [step.split()[0] for step in studio.rehearse()] == ["fill", "click", "expect"]


@pytest.mark.parametrize(("filmed", "shown"), [("370", "NaN"), ("paid", "overdue")])
def test_another_word_at_the_end_of_a_line_stops_the_step_that_brought_it(studio, filmed, shown):
    app = f"""<h1>Interest</h1><button id=sum onclick="out.innerText = 'Yearly interest: {filmed}'">Sum</button>
        <button id=reset onclick="out.innerText = 'Start again'">Reset</button><p id=out>"""
    film = studio.film(app)
    film.do("click", "#sum")
    film.do("click", "#reset")
    assert "at step 2" in studio.stop(app.replace(filmed, shown))


@pytest.mark.parametrize("served_at", ["/", "/garden/members.html"])
def test_a_misread_address_gives_way_to_the_page_that_the_video_shows(studio, served_at):
    app = """<h1>Members of the garden club</h1><p onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out>"""
    film = studio.film(app)
    film.do("click", "text=Help")
    case = film.draft()
    studio.site.pages |= {"/": '<a href="/garden/members.html">People</a>', served_at: STYLE + app}
    misread = replace(case.steps[0], argument="/garden/rnembers.html").as_guess()
    studio.rehearse(case=replace(case, steps=(misread, *case.steps[1:])))
    assert studio.case.steps[0].argument == served_at
    assert "rnembers" in studio.case.review[0].why
