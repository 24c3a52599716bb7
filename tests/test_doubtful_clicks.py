"""The reader takes a hover for a click, misses one, or puts it beside its target."""

from dataclasses import replace
from types import SimpleNamespace

from studio import STYLE

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.model import Typed
from pytest_autotestai.rehearsal.candidates.pointer import flips
from pytest_autotestai.rehearsal.judge.judge import Judge
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Video

FORM = """<h1>Sign the book</h1><form method=post action=/><label>Name <input id=who></label>
<button style="position: absolute; left: 300px; top: 300px; width: 80px; height: 30px">Sign</button></form>
<p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p>"""
SIGN = Box(300, 300, 80, 30)
ROWS = "".join(
    f"""<tr><td><input type=checkbox id={name} onchange="out.innerText = 'One person is selected'">
    <td><a href="/{name}">{name}</a><td>Lives in {town}"""
    for name, town in (("Ada", "Leeds"), ("Omar", "Cairo"), ("Mia", "Perth"), ("Jon", "Oslo"))
)


def verbs(steps):
    return [step.split()[0] for step in steps if not step.startswith("expect")]


def test_a_form_is_not_sent_where_only_its_button_lights_up(studio):
    film = studio.film(FORM)
    film.do("hover", "button", read_as="click", changed=(SIGN,))
    film.do("click", "#help")
    assert verbs(studio.rehearse()) == ["click"]


def test_a_form_is_sent_where_the_browser_loads_the_same_page_again(studio):
    film = studio.film(FORM)
    film.do("click", "button", changed=(), loads=True)
    film.do("click", "#help")
    assert verbs(studio.rehearse()) == ["click", "click"]


def test_a_box_that_is_cleared_was_ticked_before(studio):
    film = studio.film("""<h1>Search</h1><label><input type=checkbox id=box> Titles only</label>
        <button onclick="out.innerText = 'Nothing was found'">Find</button><p id=out>""")
    film.do("click", "#box", read_as=None)
    film.do("click", "#box")
    film.do("click", "button")
    assert verbs(studio.rehearse()) == ["check", "uncheck", "click"]


def test_a_link_that_leaves_the_videos_page_is_taken_back(studio):
    studio.site.pages["/Omar"] = "<h1>Change a member</h1><p>Nothing here is like the list"
    film = studio.film(f"<h1>Members of the club</h1><table>{ROWS}</table><p id=out>")
    link = film.centre_of("text=Omar")
    film.do("click", "#Omar", point=link)
    assert verbs(studio.rehearse()) == ["check"]


def test_a_buttons_own_word_places_it_where_the_layouts_differ(studio):
    app = """<h1>Weights</h1><p id=out></p><div style="margin-left: 200px">
        <button id=go style="padding: 8px {0}px" onclick="out.innerText = 'Two pounds'">Convert</button>
        <button style="padding: 8px {0}px" onclick="out.innerText = 'All is cleared'">Reset</button>
        <span>the weights of all parcels</span></div>"""
    film = studio.film(app.format(70))
    middle = film.centre_of("#go")
    film.do("click", "#go", point=Point(middle.x + 62, middle.y))
    assert studio.rehearse(app.format(8))[0] == "click {role: button, name: Convert}"


def test_what_a_click_brought_up_only_in_the_video_is_not_apart_from_the_flow(studio):
    app = """<h1>Your groceries for this week</h1><p id=out style="height: 30px"></p>
        <button id=add onclick="out.innerText = 'Apples'">Add</button>
        <p id=help onclick="tip.innerText = 'Ask at the counter'">Help</p><p id=tip></p>"""
    film = studio.film(app)
    film.do("click", "#add", point=Point(700, 500), has_pointer=True)
    film.do("click", "#help")
    assert "Apples" in studio.stop()


def test_a_list_of_commands_goes_back_to_its_first_entry(studio):
    entries = ("Tracker", "Priority", "Author")
    film = studio.film(f"""<h1>Issues</h1><p id=out style="height: 30px"></p><select aria-label=Filter
        style="width: 120px" onchange="out.innerText = this.value; this.value = ''"><option>&nbsp;
        {"".join(f"<option>{each}" for each in entries)}</select>""")
    rows = "".join(f"<div style='line-height: 24px'>{each}</div>" for each in entries)
    film.do("hover", "select", read_as="click")
    film.draw(f"<div id=popup style='margin-left: 4px'>{rows}</div>")
    film.go_on_to("#popup >> text=Priority")
    film.erase("#popup")
    film.do("select", "select", "Priority", read_as=None)
    assert studio.rehearse()[0] == 'select {label: Filter} with "Priority"'


def test_a_form_whose_page_comes_back_at_its_top_is_sent(studio):
    topics = [
        "Apples",
        "Bread",
        "Cheese",
        "Dates",
        "Eggs",
        "Flour",
        "Grapes",
        "Honey",
        "Icing",
        "Juice",
        "Kale",
        "Lemons",
    ]
    notes = "".join(f"<p>{word} ordered</p>" for word in topics)
    film = studio.film(
        f"""<h1 id=help onclick="innerText = 'Ask at the counter'">Ticket</h1>{notes}<form method=post action=/><button>Update</button></form>"""
    )
    film.do("hover", "button", read_as=None)
    film.do("click", "button", loads=True, wait_ms=200)
    film.do("click", "#help")
    assert verbs(studio.rehearse()) == ["click", "click"]


def test_an_icon_at_the_windows_edge_is_found_though_other_fonts_move_the_words(studio):
    app = """<div style="margin-left: {}px">Handbook of the garden club</div><p id=out></p>
        <button id=edit title=Edit style="position: fixed; right: 4px; top: 26px; width: 28px; height: 26px;
        border: 0; background: {}" onclick="out.innerText = 'The editor is open'"></button>"""
    film = studio.film(app.format(400, "white"))
    film.do("click", "#edit", has_pointer=True)
    assert studio.rehearse(app.format(470, "blue"))[0] == "click {role: button, name: Edit}"


def test_a_dialog_that_only_the_video_opened_is_not_passed_over(studio):
    app = """<h1>Parts in stock</h1><p id=add onclick="ask.showModal()">Add</p>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p>
        <p style="position: fixed; top: 240px; left: 200px">Bolts and washers lie here<br>Hinges and springs are below
        <br>Rivets and clamps are gone</p><dialog id=ask style="width: 500px; height: 200px; padding-top: 90px">
        <button id=no onclick="ask.close()" style="margin-top: 150px">Forget about this new part</button></dialog>"""
    film = studio.film(app)
    film.do("click", "#add", point=Point(700, 60), has_pointer=True)
    film.do("click", "#no", has_pointer=True)
    film.do("click", "#help", has_pointer=True)
    assert "stopped at step 2" in studio.stop()


def test_a_submit_button_without_a_value_has_the_browsers_label(studio):
    film = studio.film(
        """<h1>Interest</h1><input type=submit onclick="out.innerText = 'Ten pounds'"><p id=out>"""
    )
    film.do("click", "input")
    assert studio.rehearse()[0] == "click {role: button, name: Submit}"


def test_a_press_that_slips_off_its_button_sends_nothing(studio):
    film = studio.film("""<h1>Sign up</h1><form onsubmit="reset(); return false"><input id=who aria-label=Name>
        <input id=town aria-label=Town><button>Join</button></form>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p>""")
    film.do("fill", "#who", "Robin")
    film.do("fill", "#town", "Galway")
    film.do("hover", "button", read_as="click", changed=(Box(0, 0, 800, 600),))
    film.do("click", "#help")
    assert verbs(studio.rehearse()) == ["fill", "fill", "click"]


def test_an_icon_beside_a_button_is_placed_by_that_buttons_word(studio):
    app = """<h1>Tags</h1><p id=out></p><span>Find among all the tags</span><input style="width: {}px">
        <button id=clear title=Clear onclick="out.innerText = 'All four tags'"
        style="width: 24px; height: 36px; vertical-align: middle; border: 0; background: white"></button><button
        onclick="fetch('/', {{method: 'POST'}})" style="height: 36px; padding: 0 8px">Search</button>"""
    film = studio.film(app.format(330))
    film.do("click", "#clear", name="Search")
    assert "Clear" in studio.rehearse(app.format(305))[0]


def test_a_menu_is_not_opened_again_while_it_closes(studio):
    film = studio.film("""<h1>Plants</h1><button onclick="menu.hidden = false">Sort</button><p id=out></p>
        <div id=menu role=menu hidden style="position: absolute; left: 300px; background: white; z-index: 9"
        onclick="out.innerText = 'Ordered ' + event.target.innerText; setTimeout(() => this.hidden = true, 250)">
        <p role=menuitem id=date>by date<p role=menuitem id=kind>by kind</div>""")
    for entry in ("#date", "#kind"):
        film.do("click", "button")
        film.do("click", entry, wait_ms=400)
    steps = studio.rehearse()
    again = len(steps) - 1 - steps[::-1].index("click {role: button, name: Sort}")
    assert steps[again - 1].startswith("expect_no")
    assert studio.passes()


def test_a_toast_that_goes_while_the_pointer_rests_on_a_button_is_no_click(studio):
    app = """<h1>Your task</h1><p role=alert id=toast style="position: fixed; right: 0; top: 0" hidden>Task is opened</p>
        <button id=open onclick="toast.hidden = task.hidden = false; HIDING">Open</button>
        <form id=task hidden onsubmit="fetch('/sent', {method: 'POST'}); return false">
        <p>Plan the picnic<p><button id=send>Update</button></form>"""
    film = studio.film(app.replace("HIDING", ""))
    film.do("click", "#open")
    film.do("hover", "#send", read_as="click")
    toast = Box.at(film.centre_of("#toast")).grown(50, 10)
    film.erase("#toast")
    film.reread(after=film.shot(), changed=(toast,))
    studio.rehearse(app.replace("HIDING", "setTimeout(() => toast.hidden = true, 1200)"))
    assert "/sent" not in studio.site.requests


def test_the_option_that_the_field_shows_next_goes_before_one_that_the_pointer_paused_on(studio):
    film = studio.film("""<h1>Plants</h1><input id=kind aria-label=Kind style="font: inherit" onclick="offers.hidden = false">
        <div id=offers role=listbox hidden style="position: absolute; background: white"
        onclick="kind.value = event.target.innerText; this.hidden = true; out.innerText = 'Only this kind is listed'">
        <p role=option id=tree>Tree<p role=option id=flower>Flower</div><p id=out style="margin-top: 200px">""")
    film.do("click", "#kind")
    tree = film.centre_of("#tree")
    film.do("click", "#flower", point=tree)
    assert "click {role: option, name: Flower}" in studio.rehearse()


def test_a_pause_as_the_typing_begins_is_not_held_to_the_typed_text(studio):
    film = studio.film("""<h1>Folders</h1><input id=named aria-label=Name style="font: inherit"
        oninput="out.innerText = 'The folder is renamed'"><p id=out></p>
        <p><button id=other onclick="fetch('/other', {method: 'POST'})">Archive</button>
        <p><button id=done onclick="out.innerText = 'All is stored'">Store</button>""")
    pause = film.shot()
    film.type("#named", "Blue kettle")
    film.reread(before=pause)
    typing = film._actions.pop()
    film.doubt(film.centre_of("#other"), pause, pause)
    film._actions.append(typing)
    film.do("click", "#done")
    studio.rehearse()
    assert "/other" not in studio.site.requests


def test_a_pause_has_its_turn_though_the_next_click_takes_its_message_away(studio):
    film = studio.film("""<h1>Settings</h1><button id=save onclick="fetch('/saved'); note.hidden = false">Save</button>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help<p id=out></p><p id=old>All of the plants are well</p>
        <p id=note hidden onclick="hidden = true; old.hidden = false">Stored your new settings</p>
        <script>save.addEventListener("click", () => old.hidden = true)</script>""")
    film.do("click", "#save", likely=False)
    film.do("click", "#note")
    film.do("click", "#help")
    studio.rehearse()
    assert "/saved" in studio.site.requests


def test_a_box_whose_tick_was_read_as_typing_is_ticked_by_a_step(studio):
    film = studio.film("""<h1>Members of the club</h1><label id=ada><input type=checkbox id=box hidden
        onchange="count.innerText = checked ? 'One is chosen' : ''">Ada Sample</label><p id=count></p>
        <button onclick="out.innerText = box.checked ? 'Wrote to Ada' : 'Nobody'">Write</button><p id=out>""")
    film.do("click", "#ada", read_as="fill", has_pointer=True)
    film.reread(value=".")
    film.do("click", "button")
    studio.rehearse()
    assert studio.passes()


def test_the_next_address_tells_that_a_later_pause_was_the_click(studio):
    studio.site.pages["/earlier"] = "<h1>An earlier ticket</h1><p>It was closed long ago"
    studio.site.pages["/new"] = "<h1>Create a ticket</h1><p>Say what went wrong"
    film = studio.film("""<h1>Ticket nine</h1><p><a id=earlier href=/earlier>Previous</a>
        <p style="margin-top: 90px"><a id=new href=/new>New ticket</a>""")
    passed, meant, first = film.centre_of("#earlier"), film.centre_of("#new"), film.shot()
    film.do("click", "#new")
    loaded = film.last_shot
    film.reread(point=passed, before=replace(first, hidden=Box.at(passed).grown(2)), at=first.at + 0.1)
    film.doubt(meant, replace(first, at=first.at + 0.2), loaded)
    film.path = lambda keyframe: "/new" if keyframe.at >= loaded.at else "/"
    assert studio.rehearse()[0] == "click {role: link, name: New ticket}"


ALL = """<h1>Members of the club</h1><table><tr><td><input type=checkbox id=all aria-label=All
    onchange="document.querySelectorAll('td input').forEach((box) => box.checked = checked)"><td>Name{}</table>
    <p id=help onclick="out.innerText = 'Ask at the counter'">Help</p><p id=out></p>""".format(
    "".join(
        f"<tr><td><input type=checkbox aria-label={name}><td>{name}" for name in ("Ada", "Omar", "Mia", "Jon")
    )
)


def test_rows_that_change_at_once_tell_of_the_box_under_the_pointer(studio):
    film = studio.film(ALL)
    under = Box.at(film.centre_of("#all")).grown(12)
    for is_likely in (False, True):
        film.do("click", "#all", likely=is_likely)
        film.reread(
            before=replace(film.shot_before, hidden=under), after=replace(film.last_shot, hidden=under)
        )
    film.do("click", "#help")
    assert verbs(studio.rehearse()) == ["check", "uncheck", "click"]


def test_an_entry_of_a_list_that_closes_late_is_chosen(studio):
    entries = "".join(
        f"""<label id={name} style="display: block; padding-left: 40px"><input type=radio name=van style="opacity: 0;
        position: absolute; width: 0" onchange="setTimeout(() => {{vans.hidden = true; out.innerText = 'You take the {name}'}}, 700)"
        >{name}</label>"""
        for name in ("Minibus", "Tipper", "Coach")
    )
    film = studio.film(f"<h1>Book a vehicle</h1><div id=vans>{entries}</div><p id=out>")
    film.do("click", "#Tipper", has_pointer=True)
    film.unfilmed("new Promise((done) => setTimeout(done, 900))")
    assert any("Tipper" in step for step in studio.rehearse() if not step.startswith("expect"))


def test_the_next_address_finds_a_link_where_the_page_has_nothing_at_the_pointer(studio):
    studio.site.pages["/new"] = "<h1>Create a ticket</h1><p>Say what went wrong"
    film = studio.film("<h1>Ticket nine</h1><p style='width: 60px'><a id=new href=/new>New</a>")
    beside = Box.at(film.centre_of("#new")).moved(150, 0)
    film.do("click", "#new", point=beside.centre)
    film.reread(before=replace(film.shot_before, hidden=beside.grown(2)))
    film.path = lambda keyframe: "/new?page=1" if keyframe.at >= film.last_shot.at else "/"
    assert studio.rehearse()[0] == "click {role: link, name: New}"


def test_a_pause_on_a_radio_button_is_a_click_if_the_old_choice_changes(studio):
    film = studio.film("""<h1>Visibility</h1><p><label><input type=radio name=v id=old checked> Public</label>
        <p><label><input type=radio name=v id=chosen> Limited</label>""")
    old, chosen = (Box.at(film.centre_of(each)).grown(4) for each in ("#old", "#chosen"))
    film.do("hover", "#chosen", read_as="click")  # so that the pictures tell nothing
    film.draft()
    page = studio.open()
    video = Video(film, None)
    verdict = Judge().compare(video.screen(film.shot_before), View(page, []))
    radio = next(each for each in verdict.page.elements if each.type == "radio" and not each.checked)
    mirror = SimpleNamespace(video=video, stage=SimpleNamespace(view=verdict.view))
    counts = [
        flips(radio, replace(film.last_action, changed=boxes), verdict, mirror)
        for boxes in ((old, chosen), (chosen,))
    ]
    assert counts == [1, 0]


def test_clicks_in_a_menu_over_a_field_are_no_typing(studio):
    film = studio.film("""<h1>Notes</h1><p><button id=menu onclick="entries.hidden = false">Insert</button>
        <div id=entries hidden><button id=warn onclick="entries.hidden = true; text.value = 'Mind the step';
        out.innerText = 'A warning was inserted'">Warning sign</button></div><p><input id=text aria-label=Text style="font: inherit"><p id=out>""")
    first = film.shot()
    for button in ("#menu", "#warn"):
        film.do("click", button, likely=False, has_pointer=True)
        film.reread(answers=(film.last_shot,))
    last, row = film.last_shot, Box.at(film.centre_of("#text")).grown(60, 8)
    film.doubt(row.centre, first, last)
    film.reread(verb="fill", likely=True, until=last.at, value="Mind the step", typed=Typed(last, (row,), 3))
    steps = [step for step in studio.rehearse() if not step.startswith("expect")]
    assert steps == ["click {role: button, name: Insert}", "click {role: button, name: Warning sign}"]


def test_a_list_that_is_open_already_when_the_pause_is_noticed_gets_its_click(studio):
    film = studio.film("""<h1>Journal</h1><input id=who aria-label=Payee onclick="payees.hidden = false">
        <ul id=payees hidden><li role=option>Corner Market<li role=option id=cafe
        onclick="payees.hidden = true; out.innerText = 'Two visits found'">Harbour Cafe</ul><p id=out>""")
    point = film.centre_of("#who")
    film.do("click", "#who", has_pointer=True, point=point)
    early, late = replace(film.shot_before, pointer=point), replace(film.last_shot, pointer=point)
    film.reread(likely=False, at=late.at, until=late.at, before=late, after=film.shot())
    keyframes = film.keyframes_between
    film.keyframes_between = lambda *span: [early if e.at == early.at else e for e in keyframes(*span)]
    film.do("click", "#cafe")
    steps = [step for step in studio.rehearse() if step.startswith("click")]
    assert steps == ["click {label: Payee}", "click {role: option, name: Harbour Cafe}"]


def test_a_button_in_a_row_that_can_be_dragged_is_no_handle(page):
    page.set_content("<div draggable=true>Rent <button>Remove</button> <a href=#>Open</a></div>")
    controls = (each for each in View(page).page.elements if each.kind == "control")
    assert {each.text: each.draggable for each in controls} == {"Remove": False, "Open": True}


def test_a_box_that_is_ticked_and_unticked_under_one_pause_is_not_flipped_four_times(studio):
    film = studio.film("""<h1>Search in</h1><p><label><input type=checkbox id=files> Files</label>
        <p><button onclick="out.innerText = 'Nothing was found'">Search</button><p id=out>""")
    film.do("check", "#files", read_as="click", has_pointer=True)
    ticked, point = film.last_shot, film.last_action.point
    film.unfilmed("files.click()")
    unticked, later = film.shot(), film.shot()
    film.reread(after=later, answers=(ticked, unticked))
    film.doubt(point, ticked, unticked, answers=(unticked, later))
    film.do("click", "button")
    assert [step for step in studio.rehearse() if "Files" in step] == [
        "check {label: Files}",
        "uncheck {label: Files}",
    ]


def test_a_box_is_ticked_back_under_a_pointer_that_hides_it(studio):
    film = studio.film("""<h1>Project</h1><label><input type=checkbox onchange="fetch('/set', {method: 'POST'});
        out.innerText = checked ? 'Feedback has been added' : 'Nothing is collected any longer'"> Feedback</label>
        <p id=out></p><button onclick="hint.innerText = 'Ask at the desk'">Help</button><p id=hint>""")
    box = film.centre_of("input")
    film.hide(Box(round(box.x) + 2, round(box.y) + 2, 6, 8))
    film.do("check", "input", has_pointer=True)
    film.do("uncheck", "input", read_as=None)
    film.do("click", "button")
    verbs = [step.split()[0] for step in studio.rehearse() if not step.startswith("expect")]
    assert verbs == ["check", "uncheck", "click"]


def test_a_ripple_that_looks_like_two_ticks_makes_one(studio, monkeypatch):
    film = studio.film("""<h1>Survey</h1><label><input type=checkbox> Walks</label>
        <p><button onclick="out.innerText = 'Thank you for that'">Send</button><p id=out>""")
    before = film.shot()
    film.do("check", "input", has_pointer=True)
    film.reread(answers=(before, before), after=before)
    film.do("click", "button")
    monkeypatch.setattr("pytest_autotestai.rehearsal.cues.ticks.flips", lambda *_: 2)
    assert [step.split()[0] for step in studio.rehearse() if "Walks" in step][:2] == ["check"]


def test_a_spinner_that_was_read_as_typing_is_not_clicked(studio):
    film = studio.film("""<h1>Traces</h1>
        <svg width=20 height=20 onmousedown="fetch('/poked')"><path d="M2 2L18 18" stroke=black /></svg>
        <p>Waiting for traces<p><button onclick="out.innerText = 'Install the package first'">Setup</button><p id=out>""")
    spinner = film.centre_of("svg")
    film.do("click", "button", read_as="fill", has_pointer=True, point=spinner)
    film.reread(value="n", typed=Typed(film.last_shot, (Box.at(spinner).grown(8),), 3))
    assert studio.rehearse()[0] == "click {role: button, name: Setup}"
    assert "/poked" not in studio.site.requests


def test_a_link_is_followed_though_its_page_looks_the_same(studio):
    page = """<h1>Display of the folder</h1><p><a href="/table">Tabular view</a></p>
        <button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>"""
    studio.site.pages["/table"] = STYLE + page
    film = studio.film(page)
    film.do("click", "a", has_pointer=True, loads=True)
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: link, name: Tabular view}"


def test_typing_and_enter_are_no_click_on_the_link_beside_the_pointer(studio):
    film = studio.film("""<h1>Garden club</h1><form onsubmit="out.innerText = 'Nothing was found'; return false">
        <input id=q aria-label=Search style="font: inherit"></form>
        <p><a href="#more" onclick="out.innerText = 'Nothing was found'">Advanced search</a><p id=out>""")
    film.do("click", "#q", has_pointer=True)
    before, link = film.last_shot, film.centre_of("a")
    film.do("fill", "#q", "Setup", read_as=None)
    film.do("press", "#q", "Enter", read_as="click", point=link)
    film.reread(before=replace(before, pointer=link), value="")
    assert [step.split()[0] for step in studio.rehearse()][:2] == ["fill", "press"]


def test_the_stages_of_a_double_click_make_one_step(studio):
    film = studio.film("""<h1>Flows</h1><p id=tab style="cursor: pointer; width: 90px; user-select: none"
        onclick="side.innerText = 'This one is selected'" ondblclick="out.innerText = 'Edit the flow'">Invoices</p>
        <p id=side></p><p id=out>""")
    film.do("click", "#tab", has_pointer=True)
    first = film.last_action
    film.do("dblclick", "#tab", read_as=None)
    second = film.shot()
    film.reread(answers=(first.after, second), at=first.after.at - 0.1)
    assert [step for step in studio.rehearse() if "Invoices" in step] == ["dblclick {text: Invoices}"]


def test_a_button_that_gets_other_words_is_no_list_to_choose_from(studio):
    film = studio.film("""<h1>Your devices</h1><button id=all onclick="fetch('/flip', {method: 'POST'});
        this.innerText = this.innerText == 'Pause all' ? 'Resume all' : 'Pause all'">Pause all</button>
        <button id=add onclick="out.innerText = 'Name the new folder'">Add</button><p id=out>""")
    studio.site.pages["/flip"] = ""
    film.do("click", "#all", has_pointer=True, read_as="select")
    opened, later = film.last_shot, film.shot()
    film.reread(opened=opened, choice=film.centre_of("#all"), at=later.at - 0.1, until=later.at, after=later)
    film.do("click", "#add", has_pointer=True)
    studio.rehearse()
    assert studio.site.requests.count("/flip") == 1


def test_a_node_on_a_board_that_can_be_dragged_is_clicked_if_it_answers_at_once(studio):
    film = studio.film("""<h1>Your pipeline</h1><div style='cursor: grab'><p id=node style='width: 150px'
        onmousedown="out.innerText = 'It was built three days ago'">Deliveries</div>
        <p><button onclick="out.innerText = 'Nothing is chosen now'">Deselect</button><p id=out>""")
    film.do("click", "#node", has_pointer=True)
    film.reread(answers=(film.last_shot,))
    film.go_on_to("button")
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[0] == "click {text: Deliveries}"


def test_a_side_bar_that_opens_under_the_pointer_is_opened(studio):
    film = studio.film("""<style>nav {width: 40px; overflow: hidden; white-space: nowrap; background: silver}
        nav:hover {width: 240px} nav p {padding-left: 60px} body {display: flex; margin: 0; height: 600px}</style>
        <nav><p>Your events<p id=teams onclick="out.innerText = 'No team so far'">Other organisers<p>Site settings</nav>
        <main><h1>Coming up this week</h1><p>Nothing is planned yet<p id=out></main>""")
    film._page.mouse.move(20, 300)
    film.do("click", "#teams", has_pointer=True)
    assert "click {text: Other organisers}" in studio.rehearse()
    assert studio.passes()


def test_a_vain_click_in_a_bar_that_opens_under_the_pointer_is_taken_back(studio):
    film = studio.film("""<style>nav {width: 40px; background: silver} nav:hover {width: 240px} nav:not(:hover) p {display: none}
        body {display: flex; margin: 0; height: 600px}</style>
        <nav><div>More</div><p><button id=find onclick="out.innerText = 'Type what you look for'">Find</button><p>Your events
        <p><button id=teams onclick="out.innerText = 'No team so far'">Other organisers</button></nav>
        <main><h1>Coming up this week</h1><p>Nothing is planned yet<p id=out></main>""")
    film._page.mouse.move(20, 300)
    film.do("hover", "#find", read_as="click", has_pointer=True, changed=(Box(0, 0, 240, 600),))
    film.do("click", "#teams", has_pointer=True)
    clicks = [step for step in studio.rehearse() if step.startswith("click")]
    assert clicks == ["click {role: button, name: Other organisers}"]


def test_the_icon_beside_the_pointed_one_is_tried_if_their_row_goes(studio):
    def icon(name, action):
        return f"""<i title={name} onclick="{action}" style='display: inline-block; width: 18px; height: 18px;
            margin: 3px; background: grey; cursor: pointer'></i>"""

    icons = icon("Finish", "this.parentElement.style.color = 'green'") + icon(
        "Bin", "this.parentElement.remove()"
    )
    rows = "".join(f"<li>{name} {icons}" for name in ("Water the ferns", "Mend the gate"))
    film = studio.film(f"<h1>Your tasks</h1><ul>{rows}</ul>")
    film.do("click", "li:nth-child(2) [title=Bin]", point=film.centre_of("li:nth-child(2) [title=Finish]"))
    assert "Bin" in studio.rehearse()[0]
