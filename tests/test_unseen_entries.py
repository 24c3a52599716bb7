"""What nobody entered is not entered, though the two sides are read differently."""

from dataclasses import replace

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Typed

FORM = """<h1>New ticket</h1><label>Begins <input id=begins value="{}" size=40></label>
<button onclick="out.innerText = 'Ticket is booked'">Book</button><p id=out>"""


def verbs(steps):
    return [step.split()[0] for step in steps if not step.startswith("expect")]


def test_the_time_of_day_in_a_field_is_left_alone(studio):
    studio.film(FORM.format("Today at 10:36:23")).do("click", "button")
    assert verbs(studio.rehearse(FORM.format("Today at 11:51:35"))) == ["click"]


def test_a_time_that_was_typed_over_it_unseen_is_entered(studio):
    film = studio.film(FORM.format("Today at 10:36:23"))
    film.do("fill", "#begins", "Today at 18:45:00", read_as=None)
    film.do("click", "button")
    assert studio.rehearse()[0] == 'fill {label: Begins} with "Today at 18:45:00"'


def test_the_number_of_a_line_is_not_typing(studio):
    film = studio.film("""<h1>Your notes</h1><button onclick="pad.hidden = false">New note</button>
        <div id=pad hidden><p>Untitled note</p><span id=line>1</span>
        <span contenteditable role=textbox style="display: inline-block; width: 300px"></span></div>""")
    film.do("click", "button")
    film.do("hover", "#line", read_as="fill", value="1")
    cue, place = film._actions[-1], film._page.locator("#line").bounding_box()
    film._actions[-1] = replace(cue, typed=Typed(cue.after, (Box(*map(round, place.values())),), 1))
    assert verbs(studio.rehearse()) == ["click"]


def test_a_window_that_stays_until_the_first_click_is_no_entry(studio):
    window = """<div id=other style="position: fixed; left: 120px; top: 60px; background: silver; line-height: 30px">
        Screen capture<br>Recording everything<br>Microphone is muted<br>Pause now</div>
        <script>onmousedown = () => other.hidden = true</script>"""
    app = (
        FORM.format("") + "<p style='margin-top: 200px'>" + "Seats are kept for one hour after booking. " * 6
    )
    studio.film(app + window).do("click", "button")
    assert verbs(studio.rehearse(app)) == ["click"]


def test_a_pale_box_that_only_the_app_has_ticked_is_cleared(studio):
    style = "input {appearance: none; width: 16px; height: 16px; border: 1px solid #ddd} :checked {background: navy}"
    app = f"""<style>{style}</style><h1>Your letters</h1><label><input type=checkbox STATE> Send weekly</label>
        <p><button onclick="out.innerText = 'Choice is stored'">Store</button><p id=out>"""
    studio.film(app.replace("STATE", "")).do("click", "button")
    assert verbs(studio.rehearse(app.replace("STATE", "checked"))) == ["uncheck", "click"]


def test_an_empty_box_that_the_app_draws_with_a_mark_says_nothing_of_the_videos(studio):
    style = "input {appearance: none; width: 16px; height: 16px; border: 1px solid; background: GROUND}"
    app = f"""<style>{style}</style><h1>Your letters</h1><label><input type=checkbox> Send weekly</label>
        <p><button onclick="out.innerText = 'Choice is stored'">Store</button><p id=out>"""
    studio.film(app.replace("GROUND", "white")).do("click", "button")
    assert verbs(studio.rehearse(app.replace("GROUND", "linear-gradient(white 50%, black 50%)"))) == ["click"]


def test_empty_boxes_by_the_edge_stay_empty_in_rows_of_another_height(studio):
    names = ("Export orders", "Archive invoices", "Darker theme", "Newer pictures")
    rows = "".join(f"<tr><td><input type=checkbox><td>{name}" for name in names)
    app = f"""<style>body {{margin: 0}} td {{padding: PADDING; border: 1px solid}}</style><h1>Open tickets</h1>
        <table>{rows}</table><button onclick="out.innerText = 'List is fresh'">Refresh</button><p id=out>"""
    studio.film(app.replace("PADDING", "5px 3px")).do("click", "button")
    assert verbs(studio.rehearse(app.replace("PADDING", "1px 8px"))) == ["click"]


def test_the_time_of_day_is_left_alone_after_scrolling(studio):
    form = "<div style='height: 500px'></div>" + FORM + "<div style='height: 500px'></div>"
    film = studio.film(
        form.format("2031-03-04 10:36:23").replace("<button", "<p style='height: 300px'></p><button")
    )
    film.do("click", "button")
    app = form.format("2031-05-06 12:48:47").replace("<button", "<p style='height: 300px'></p><button")
    assert not any(step.startswith("fill") for step in studio.rehearse(app))


def test_the_arrow_of_a_list_is_no_part_of_its_choice(studio):
    app = """<h1>Directors</h1><label>Gender <select style="font: inherit; width: 200px"><option>Female<option>Male
        </select></label><button onclick="out.innerText = 'Row added'">Add</button><p id=out></p>"""
    arrow = "<span style='position: relative; left: -45px; margin-right: -9px'>4</span></label>"
    studio.film(app.replace("</label>", arrow)).do("click", "button")
    assert studio.rehearse(app) == ["click {role: button, name: Add}", "expect {text: Row added}"]


def test_a_box_that_only_looks_half_ticked_is_not_ticked(studio):
    film = studio.film("""<style>#all { appearance: none; width: 16px; height: 16px; border: 1px solid }
        .some { background: black }</style><h1>Members</h1><p><label><input type=checkbox id=all>Everybody</label>
        <p><label><input type=checkbox id=one onclick="document.querySelector('#all').className = 'some'">Bruno</label>
        <p><button onclick="out.innerText = 'Letters sent'">Send</button><p id=out>""")
    film.do("check", "#one")
    film.do("click", "button")
    assert verbs(studio.rehearse()) == ["check", "click"]


def test_a_number_that_ends_in_one_is_no_number_with_a_caret(studio):
    film = studio.film("""<h1>Caches</h1><label>Expires <input value=0 style="font: inherit"></label>
        <button onclick="out.innerText = 'Cache saved'">Save</button><p id=out>""")
    film.do("fill", "input", "21", read_as=None)
    film.do("click", "button")
    assert studio.rehearse()[0] == 'fill {label: Expires} with "21"'


def test_a_text_that_fills_its_field_is_asked_about(studio):
    film = studio.film("""<h1>Payments</h1><label>Account <input style="font: inherit; width: 80px"></label>
        <button onclick="out.innerText = 'Payment sent'">Send</button><p id=out>""")
    film.do("fill", "input", "70687269", read_as=None)
    film.do("click", "button")
    studio.stop()
    assert any("fills its field" in reason.why for reason in studio.case.review)


def test_a_box_that_was_ticked_unseen_before_a_search_does_not_take_its_enter(studio):
    film = studio.film("""<h1>Tags</h1><p><label><input type=checkbox id=box>Fragile goods</label>
        <form onsubmit="out.innerText = 'There are no such tags'; return false"><input id=query aria-label=Search>
        </form><p id=out>""")
    film.do("check", "#box", read_as=None)
    film.do("fill", "#query", "Outdoor")
    film.do("press", "#query", "Enter")
    assert verbs(studio.rehearse()) == ["check", "fill", "press"]


def test_the_time_in_a_locked_field_is_no_result(studio):
    app = """<h1>Milestones</h1><button onclick="sheet.hidden = false">Edit</button>
        <div id=sheet hidden><h2>Edit milestone</h2>Completed <input disabled value="12/29/26 {}" style="font: inherit">"""
    studio.film(app.format("14:00:48")).do("click", "button")
    assert verbs(studio.rehearse(app.format("14:20:05"))) == ["click"]


def test_an_unseen_entry_alone_does_not_make_another_page_the_videos(studio):
    shared = """<h1>Pantry</h1><p>Tables of this database are listed here, with their rows and their keys
        <p><label><input type=checkbox id=box>Every column</label><p>{}<p><button>Update</button>"""
    film = studio.film(shared.format("Type NULL for nothing"))
    film.do("check", "#box", read_as=None)
    film.do("click", "button")
    assert "Type NULL" in studio.stop(shared.format("Apples, bread and cheese").replace("button", "span"))


def test_tabs_with_icons_have_no_rows_to_differ_in(studio):
    tabs = "".join(
        f"""<li role=tab class=tab title={name} style="height: 50px; width: 30px; border: 1px solid"
        onclick="out.innerText = 'Showing the {name}'"></li>"""
        for name in ("files", "kernels", "contents")
    )
    app = f"""<h1>Notebook</h1><p id=out></p><ul style="list-style: none; position: absolute; top: 200px">{tabs}</ul>
        <p style="position: absolute; top: 310px; left: 130px">"""
    studio.film(app + "Modified").do("click", "[title=contents]")
    assert "click {role: tab, name: contents}" in studio.rehearse(app + "Created")


WEIGHTS = """<h1>Weights of parcels</h1><p><label>Kilos <input id=kilos></label><p><label>Grams <input id=grams></label>
<p><label>Pounds <input id=pounds></label><p><button onclick="{}">Convert</button>"""


def test_what_the_app_fills_in_is_not_typed_in_its_place(studio):
    film = studio.film(WEIGHTS.format("grams.value = 2000; pounds.value = 4.409"))
    film.do("fill", "#kilos", "2")
    film.do("click", "button")
    assert "2000" in studio.stop(WEIGHTS.format(""))


def test_a_number_in_a_field_counts_though_no_text_was_found_there(studio):
    film = studio.film(WEIGHTS.format("grams.value = 2000"))
    film.overlook("2000")
    film.do("fill", "#kilos", "2")
    film.do("click", "button", read_as=None)
    film.do("fill", "#pounds", "7")
    assert 'fill {label: Grams} with "2000"' in studio.rehearse()


def test_a_sign_far_from_a_fields_text_is_no_part_of_it(studio):
    app = """<h1>Weights</h1><input aria-label=Kilos style="width: 400px; font: inherit">
        <button onclick="out.innerText = 'All is noted'">Note</button><p id=out>"""
    film = studio.film(app)
    film.draw("<span style='position: absolute; left: 300px; top: 92px'>69</span>")
    film.do("click", "button")
    assert verbs(studio.rehearse()) == ["click"]


def test_a_choice_that_another_replaces_is_made_too(studio):
    levels = "".join(
        f"<label><input type=radio name=level id={n}> {n}</label>" for n in ("Beginner", "Improver", "Expert")
    )
    film = studio.film(
        f"""<h1>Course</h1>{levels}<button onclick="out.innerText = 'It is booked'">Book</button><p id=out>"""
    )
    film.do("click", "#Expert", read_as=None)
    film.do("click", "#Improver", read_as=None)
    film.do("click", "button")
    assert studio.rehearse()[:2] == ["check {label: Expert}", "check {label: Improver}"]


def test_a_field_under_a_toast_that_only_the_video_has_is_not_cleared(studio):
    film = studio.film("""<h1>Trips</h1><input id=q aria-label=Search style="margin-left: 300px">
        <p style="margin-top: 90px"><button onclick="out.innerText = 'It is booked'">Book</button><p id=out>""")
    film.do("fill", "#q", "river")
    film.draw("""<div id=toast style="position: fixed; left: 220px; top: 70px; width: 350px; padding: 25px 10px;
        background: #cfc">Saved</div>""")
    film.do("click", "button")
    film.erase("#toast")
    assert [step for step in studio.rehearse() if step.startswith("fill")] == [
        'fill {label: Search} with "river"'
    ]


def test_markup_that_a_toolbar_inserts_is_a_click(studio):
    film = studio.film("""<h1>New issue</h1><button title=Bold onclick="text.value += '**'">B</button>
        <p><textarea id=text aria-label=Description></textarea>
        <p id=save onclick="out.innerText = 'It is saved'">Save</p><p id=out>""")
    film.do("click", "button", read_as="fill", has_pointer=True)
    row = Box.at(film.centre_of("#text")).grown(10, 8)
    film.reread(value="**", typed=Typed(film.last_shot, (row,), keystrokes=1))
    film.do("click", "#save")
    assert studio.rehearse()[0] == "click {role: button, name: B}"


def test_an_autofill_list_of_numbers_is_no_entry(studio):
    film = studio.film("""<h1>Your weight</h1><input id=weight aria-label=Weight style="height: 60px; width: 200px">
        <button onclick="out.innerText = 'It is fine'">Calculate</button><p id=out>""")
    middle = film.centre_of("#weight")
    film.draw(
        f"""<div id=list style="position: fixed; left: 40px; top: {middle.y - 24}px; background: white">175<br>169</div>"""
    )
    film.do("click", "button")
    film.erase("#list")
    assert not [step for step in studio.rehearse() if step.startswith("fill")]


def test_a_search_that_was_typed_and_sent_unseen_is_found_between_the_cues(studio):
    film = studio.film("""<h1>Aliases</h1><form onsubmit="out.innerText = 'Searching for ' + q.value; q.value = ''; return false">
        <input id=q aria-label=Search style="font: inherit"></form><p id=out>All nine are listed here</p>
        <button onclick="hint.innerText = 'Ask at the desk'">Help</button><p id=hint>""")
    film.do("fill", "#q", "office", read_as=None)
    film.do("press", "#q", "Enter", read_as=None)
    film.do("click", "button")
    steps = studio.rehearse()
    assert (verbs(steps), steps[0]) == (["fill", "press", "click"], 'fill {label: Search} with "office"')


DRAFTS = """<h1>Editor</h1><button onclick="drafts.hidden = false; out.innerText = 'Draft is kept'">Keep</button><p id=out>
    <p><select id=drafts hidden style="font: inherit">{}</select>"""


def test_a_lists_choice_may_have_another_time_in_it(studio):
    studio.film(DRAFTS.format("<option>Early quilt, local 2027-01-04 08:34")).do("click", "button")
    assert verbs(studio.rehearse(DRAFTS.format("<option>Early quilt, local 2027-01-05 11:52"))) == ["click"]


def test_a_list_of_times_is_brought_to_the_videos_choice(studio):
    film = studio.film(DRAFTS.format("<option>From 2027-01-04 08:30<option>From 2027-01-05 11:00"))
    film.do("click", "button")
    film.do("select", "#drafts", "From 2027-01-05 11:00", read_as=None)
    assert verbs(studio.rehearse()) == ["click", "select"]


def test_a_list_of_two_that_has_moved_is_not_open(studio):
    film = studio.film("""<h1>Aliases of your domains</h1><p>Each of them passes its mail on</p><div id=gap></div>
        <select style="font: inherit"><option>Gardens<option>Kitchens</select><p style="position: fixed; top: 400px">
        <input id=q aria-label=Search style="font: inherit" onkeyup="if (event.key == 'Enter') {
            gap.style.height = '70px'; out.innerText = 'Nothing was found for ' + value; value = '' }"><span id=out>""")
    film.do("click", "#q")
    film.do("fill", "#q", "office", read_as=None)
    film.do("press", "#q", "Enter", read_as=None)
    assert verbs(studio.rehearse())[-2:] == ["type", "press"]


TASKS = """<h1>Your tasks</h1><form onsubmit="list.innerHTML += `<li>${task.value}`; task.value = ''; return false">
    <input id=task aria-label=Task autofocus style="font: inherit"></form><ul id=list></ul>
    <button onclick="out.innerText = 'The list is printed'">Print</button><p id=out>"""


def send_unseen(film, text):
    film._page.fill("#task", text)
    film.shot()
    film._page.press("#task", "Enter")
    film.shot()


def entered(steps):
    return [step.split('"')[1] for step in steps if step.startswith(("fill", "press"))]


def test_each_text_that_was_typed_and_sent_unseen_is_sent(studio):
    film = studio.film(TASKS)
    for text in ("Water the ferns", "Mend the gate", "Order more seeds"):
        send_unseen(film, text)
    film.do("click", "button")
    steps = studio.rehearse()
    assert entered(steps) == [
        "Water the ferns",
        "Enter",
        "Mend the gate",
        "Enter",
        "Order more seeds",
        "Enter",
    ]
    assert studio.passes()


def test_two_texts_that_the_reader_took_for_one_typing_are_both_sent(studio):
    film = studio.film(TASKS)
    before = film.shot()
    send_unseen(film, "Water the ferns")
    film.type("#task", "Mend the gate")
    film.reread(before=before, at=before.at + 0.1)
    film.do("press", "#task", "Enter")
    assert entered(studio.rehearse()) == ["Water the ferns", "Enter", "Mend the gate", "Enter"]


def test_a_text_that_goes_below_an_earlier_one_has_left_its_field(studio):
    film = studio.film("""<form onsubmit="list.innerHTML += `<p>${task.value}`; task.value = ''; return false">
        <input id=task aria-label=Task style="font: inherit; border: 0; outline: 0"></form><div id=list><p>Water the ferns</div>""")
    film.type("#task", "Mend the gate")
    film.do("press", "#task", "Enter")
    assert entered(studio.rehearse()) == ["Mend the gate", "Enter"]


def test_a_choice_in_a_popup_that_was_not_filmed_comes_before_the_click_beneath_it(studio):
    film = studio.film("""<h1>Your savings</h1><label>Paid <select id=often style="font: inherit"><option>Yearly<option>Monthly</select></label>
        <p><button onclick="out.innerText = `It is worked out ${often.value}`">Work out</button><p id=out>""")
    before = film.shot()
    film._page.select_option("#often", "Monthly")
    chosen = film.shot()
    film.do("click", "button", has_pointer=True)
    film.reread(before=before, at=before.at + 0.1, answers=(chosen, film.last_shot))
    assert verbs(studio.rehearse()) == ["select", "click"]


def test_a_field_that_repeats_an_entry_after_a_random_start_is_left_alone(studio):
    app = """<h1>New folder</h1><p><label>Title <input id=title style="font: inherit" oninput="path.value = '/srv/{}/files/' + this.value"></label>
        <p><label>Path <input id=path size=40 style="font: inherit"></label>
        <p><button onclick="out.innerText = 'The folder is shared'">Share</button><p id=out>"""
    film = studio.film(app.format("kwhzt"))
    film.type("#title", "Holiday")
    film.do("click", "button")
    assert verbs(studio.rehearse(app.format("pmdne"))) == ["fill", "click"]


def test_a_number_is_read_without_the_round_border_and_arrows_of_its_field(studio):
    film = studio.film("""<h1>Your counter</h1><label>Step <input id=by type=number
        style="width: 56px; height: 28px; border: 2px solid; border-radius: 16px"></label>
        <p><button onclick="out.innerText = 'It counts from here'">Count</button><p id=out>""")
    film.do("fill", "#by", "1", read_as=None)
    film.do("click", "button")
    field = Box(*map(round, film._page.locator("#by").bounding_box().values()))
    film.overlook("1")
    for shot in (film.shot_before, film.last_shot):
        film.read_also("C1", field.grown(0, -9), shot)
    assert studio.rehearse()[0] == 'fill {label: Step} with "1"'


def test_a_number_that_is_longer_than_its_field_is_asked_about(studio):
    film = studio.film("""<h1>Your settings</h1><p><label>Latest <input id=latest type=number value=5 style="width: 36px; font: inherit"></label>
        <p><button id=more onclick="out.innerText = 'There are no others'">More</button>
        <button id=save onclick="out.innerText = 'They are saved now'">Save</button><p id=out>""")
    film.do("fill", "#latest", "48", read_as=None)
    film.do("click", "#more")
    film.do("fill", "#latest", "24", read_as=None)
    film.do("click", "#save")
    assert 'with "248"' in studio.stop()
