"""Steps whose effect is small: a box, a field that is left or read again, a click that changes no text."""

from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Typed
from pytest_autotestai.rehearsal.live.stage import Stage
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.verbs import Hands

HELP = """<p><button id=help onclick="out.innerText = 'Ask at the counter'">Help</button><p id=out></p>"""


def acts(steps):
    return [step for step in steps if not step.startswith("expect")]


def test_a_box_that_a_framework_marks_as_read_only_is_still_ticked(studio):
    film = studio.film(
        f"<h1>Trip</h1><label><input type=checkbox id=card readonly> Paid by card</label>{HELP}"
    )
    film.do("click", "#card")
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "check {label: Paid by card}"


def test_a_box_that_turns_dark_with_its_label_is_ticked_though_no_click_was_seen(studio):
    film = studio.film(f"""<style>label {{display: inline-block; padding: 20px}} input {{appearance: none;
        width: 16px; height: 16px; background: #f8f8f8}} label:has(:checked), :checked {{background: #449;
        color: white}}</style><h1>Extras</h1><label><input type=checkbox id=sauna> Sauna</label>{HELP}""")
    film.do("click", "#sauna", read_as=None)
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "check {label: Sauna}"


def test_a_text_that_a_later_screen_shows_better_is_corrected_in_its_own_step(studio):
    film = studio.film(f"""<h1>Page</h1><p><input id=name aria-label=Name style="font: inherit"></p>
        <label><input type=checkbox id=featured> Featured</label>{HELP}""")
    film.do("fill", "#name", "Northern Pilar")
    film.do("click", "#featured")
    film.draw("<img src onerror=\"document.querySelector('#name').value = 'Northern Pillar 21'\">")
    film.do("click", "#help")
    assert acts(studio.rehearse())[:-1] == [
        'fill {label: Name} with "Northern Pillar 21"',
        "check {label: Featured}",
    ]


def test_a_field_that_drops_its_text_as_it_is_left_is_not_typed_back(studio):
    film = studio.film(f"""<h1>Booking</h1><input id=room aria-label=Room value=Garden style="font: inherit"
        onblur="value = 'Garden'">{HELP}""")
    film.do("fill", "#room", "Little island")
    film.draw("<img src onerror='room.blur()'>")
    film.do("click", "#help")
    assert acts(studio.rehearse())[:-1] == ['fill {label: Room} with "Little island"']


def test_suggestions_are_closed_by_a_click_where_escape_would_save_the_form(studio):
    film = studio.film(f"""<h1>Notes</h1><input id=kind aria-label=Kind style="font: inherit"
        oninput="offers.hidden = false" onblur="offers.hidden = true"
        onkeydown="if (event.key === 'Escape') fetch('/saved', {{method: 'POST'}})">
        <div id=offers hidden style="position: absolute; left: 300px">Plain text with no markup at all</div>
        {HELP}<div id=nothing style="height: 100px"></div>""")
    film.do("fill", "#kind", "Meadow")
    film.do("click", "#nothing", has_pointer=True)
    film.do("click", "#help")
    assert acts(studio.rehearse())[1] == "click {role: heading, name: Notes}"
    assert "/saved" not in studio.site.requests


def test_a_page_that_draws_itself_under_the_resting_pointer_was_not_clicked_again(studio):
    studio.site.pages["/editor"] = f"""<body style="font: 16px sans-serif; margin: 30px"><h1>Editor</h1>
        <button onclick="fetch('/dropped', {{method: 'POST'}}); remove()">Drop</button>
        <p id=tools>Choose one of the attachments</p>{HELP}"""
    film = studio.film("""<h1>Garden</h1><button id=edit onclick="location = '/editor'">Edit</button>""")
    place = film.centre_of("#edit")
    film.do("click", "#edit", wait_ms=300)
    film.draw("<p id=early style='position: absolute; top: 400px'>Loading all the tools</p>")
    early = film.shot()
    film.erase("#early")
    drawn = film.shot()
    film.doubt(place, before=film.last_shot, after=early, answers=(early, drawn))
    film.reread(-2, after=drawn)
    film.do("click", "#help")
    assert len(acts(studio.rehearse())) == 2
    assert "/dropped" not in studio.site.requests


def test_a_pause_that_was_a_click_may_hold_a_second_one(studio):
    film = studio.film(f"""<h1>Editor</h1><button id=view onclick="preview.hidden ^= 1; tools.hidden ^= 1; tip.hidden = true">
        Switch</button><p id=tools>Choose one of the attachments</p>
        <p id=preview hidden>This is how the page will look</p>{HELP}<p id=tip>Try the other view of your text</p>""")
    film.do("click", "#view", likely=False)
    opened = film.last_shot
    film.do("click", "#view", read_as=None)
    closed = film.shot()
    film.reread(after=closed, answers=(opened, closed))
    film.do("click", "#help")
    assert acts(studio.rehearse())[:-1] == ["click {role: button, name: Switch}"] * 2


def test_a_text_that_a_menus_entry_puts_in_is_not_typed(studio):
    film = studio.film(f"""<h1>Editor</h1><button id=blocks onclick="menu.hidden = false">Blocks</button>
        <div id=menu hidden style="position: absolute; left: 150px; background: white; padding: 8px">
        <a id=spoiler href=# onclick="text.value = 'Hidden part'; menu.hidden = true">Spoiler</a></div>
        <textarea id=text aria-label=Text style="display: block; font: inherit; width: 400px"></textarea>{HELP}""")
    film.do("click", "#blocks")
    middle = film.centre_of("#text")
    film.do("click", "#spoiler", read_as="fill", has_pointer=True)
    row = Box(32, round(middle.y) - 18, 90, 18)
    film.reread(value="Hidden part", point=row.centre, typed=Typed(film.last_shot, (row,), 1))
    film.do("click", "#help")
    assert acts(studio.rehearse())[1] == "click {role: link, name: Spoiler}"


def test_a_digit_that_the_caret_makes_illegible_is_not_cleared(studio):
    film = studio.film(f"""<h1>Booking</h1><input id=nights type=number aria-label=Nights
        style="font: inherit; caret-color: transparent">{HELP}""")
    film.do("fill", "#nights", "3")
    film.draw(
        "<div style='position: absolute; left: 36px; top: 92px; width: 7px; height: 15px; "
        "background: repeating-conic-gradient(#000 0 25%, #fff 0 50%) 0 0 / 4px 4px'></div>"
    )
    film.overlook_from_now("3")
    film.do("click", "#help")
    assert acts(studio.rehearse())[:-1] == ['fill {label: Nights} with "3"']


def test_a_chosen_row_need_not_be_tinted_if_it_has_a_box(studio):
    film = studio.film(f"""<h1>Marks</h1><label role=option aria-selected=false style="display: block">
        <input type=checkbox id=kept onclick="parentNode.ariaSelected = checked"> Receipt kept</label>{HELP}""")
    film.do("click", "#kept")
    film.do("click", "#help")
    assert len(acts(studio.rehearse())) == 2


def test_a_search_that_enter_clears_is_sent_though_its_placeholder_is_much_like_it(studio):
    film = studio.film(f"""<h1>Buckets</h1><input id=q placeholder="Filter bucket/collection name" style="font: inherit"
        onkeydown="if (event.key === 'Enter') value = ''">{HELP}""")
    film.do("fill", "#q", "collections")
    film.do("press", "#q", "Enter")
    film.do("click", "#help")
    assert acts(studio.rehearse())[1] == 'press "Enter"'


def test_a_dialogs_button_under_the_pointer_is_clicked_though_its_field_has_the_focus(studio):
    film = studio.film("""<h1>Studies</h1><button id=ask onclick="box.showModal()">Rename</button><p id=out></p>
        <dialog id=box><p>Please enter the new name of this study</p><input aria-label=Name>
        <button id=go onclick="box.close(); out.innerText = 'Renamed it'">Go ahead</button></dialog>""")
    film.do("click", "#ask")
    film.do("click", "#go", read_as="press", has_pointer=True)
    film.reread(value="Enter", point=None)
    assert acts(studio.rehearse())[1:] == ["click {role: button, name: Go ahead}"]


def test_pale_words_that_the_video_has_lost_are_no_difference(studio):
    film = studio.film("""<h1>Ticket</h1><button onclick="made.hidden = false">Create</button>
        <div id=made hidden><p>The ticket was created</p><p style="color: #d8d8d8">Keywords</p></div>""")
    film.overlook_from_now("Keywords")
    film.draw("<style>#made p + p {visibility: hidden}</style>")
    film.do("click", "button")
    assert "expect {text: The ticket was created}" in studio.rehearse()


def test_a_click_that_only_lights_up_stars_is_a_step(studio):
    stars = "".join(
        f"<button id=s{n} aria-label='{n} stars' onclick='rate({n})'></button>" for n in (1, 2, 3)
    )
    film = studio.film(f"""<style>#rating button {{width: 30px; height: 30px}} .active {{background: gold}}</style>
        <h1>Review</h1><p id=rating>{stars}</p>{HELP}<script>const rate = (stars) =>
        [...rating.children].forEach((star, n) => star.classList.toggle('active', n < stars))</script>""")
    film.do("click", "#s2")
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "click {role: button, name: 2 stars}"


def test_a_form_that_its_messages_push_apart_was_not_scrolled(studio):
    names = ("First name", "Family name", "Street and number", "Nationality", "Emergency contact")
    rows = "".join(f"<div><p style='margin: 0'>{name}</p><div class=gap></div></div>" for name in names)
    film = studio.film(f"""<style>.checked .gap {{height: 24px; width: 90px; background: red}}</style>
        <body style="height: 2000px"><div style="height: 160px"></div>{rows}
        <div style="position: fixed; right: 0; top: 0">{HELP}</div>
        <button id=send onclick="document.body.className = 'checked'">Submit</button>""")
    film.draw("<img src onerror='scrollTo(0, 150); document.body.style.overflowAnchor = `none`'>")
    film.do("click", "#send")
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "click {role: button, name: Submit}"


def test_a_button_of_a_segmented_choice_is_not_ticked_because_the_pointer_lay_on_it(studio):
    days = "".join(
        f"<label><input type=radio name=id-1024 {'checked' * (day == 'Monday')}><span id={day}>{day}</span></label>"
        for day in ("Monday", "Friday")
    )
    film = studio.film(f"""<style>label {{position: relative; display: inline-block; padding: 0}}
        label input {{position: absolute; opacity: 0; z-index: -1}} :checked + span {{background: #26c; color: white}}
        span {{display: block; padding: 8px 16px; background: white; outline: 1px solid #bbb}}</style>
        <h1 id=club>Choir</h1><input id=name aria-label=Name style="font: inherit" oninput="club.innerText = value">
        <p>{days}</p>{HELP}""")
    film.do("fill", "#name", "Band", read_as="click", point=film.centre_of("#Friday"))
    film.do("click", "#help")
    assert [step.split()[0] for step in acts(studio.rehearse())] == ["fill", "click"]


def test_typing_that_goes_on_in_a_new_field_is_not_taken_for_its_enter(studio):
    film = studio.film("""<h1>Seeds</h1><button id=edit onclick="sheet.hidden = false">Edit</button>
        <p id=sheet hidden><input id=day type=date aria-label=Sown value=2024-03-10 style="font: inherit"
        onkeydown="if (event.key === 'Enter') save.click()">
        <button id=save onclick="sheet.hidden = true; out.innerText = 'Sown on ' + day.value">Save</button>
        <p id=out>""")
    film.do("click", "#edit")
    film.do("fill", "#day", "2024-04-22")
    film.do("fill", "#day", "2025-04-28", read_as="press")
    film.reread(value="Enter")
    film.do("click", "#save")
    assert acts(studio.rehearse())[1:] == [
        'fill {label: Sown} with "2025-04-28"',
        "click {role: button, name: Save}",
    ]


def test_a_ripple_on_a_menus_entry_is_a_click_where_no_pointer_shows(studio):
    film = studio.film(f"<h1>Desk</h1>{HELP.replace('>Help<', '>Ask for help<')}")
    place = film.centre_of("#help")
    film.do("click", "#help", read_as="fill")
    row = Box.at(place).grown(35, 7)
    film.reread(value="Ask for help", typed=Typed(film.last_shot, (row,), keystrokes=5))
    assert acts(studio.rehearse()) == ["click {role: button, name: Ask for help}"]


def test_a_row_that_is_gone_before_the_reader_sees_the_click_was_removed_by_it(studio):
    row = "<div class=row><span>{}</span> <button id={} onclick='parentNode.remove()'>x</button></div>"
    film = studio.film(f"""<style>span {{display: inline-block; width: 200px}}</style><h1>Columns</h1>
        <div>{row.format("Title", "first")}{row.format("Address", "second")}</div>
        <span>Show one more column</span> <button onclick="fetch('/added', {{method: 'POST'}})">Add</button>{HELP}""")
    film.do("click", "#second")
    gone = replace(film.last_shot, pointer=film.centre_of("#first"), hidden=Box(700, 0, 9, 9))
    film.reread(before=gone, at=film.last_shot.at + 0.1, after=film.shot())
    film.do("click", "#help")
    assert "Address" in acts(studio.rehearse())[0]


def test_a_link_that_is_clicked_there_and_back_gives_both_steps(studio):
    page = (
        """<body style="font: 16px sans-serif; margin: 30px"><h1>Query</h1><p><a id=turn href={}>{}</a>{}"""
    )
    studio.site.pages["/short"] = page.format("/", "Unfold", "")
    film = studio.film(page.format("/short", "Fold", f"<p>Select all the plants of the garden</p>{HELP}"))
    place = film.centre_of("#turn")
    film.do("click", "#turn")
    folded = film.last_shot
    film.do("click", "#turn", read_as=None)
    unfolded = film.shot()
    film.reread(after=unfolded, answers=(folded,))
    film.doubt(place, before=folded, after=unfolded)
    film.do("click", "#help")
    assert [step.split()[-1] for step in acts(studio.rehearse())] == ["Fold}", "Unfold}", "Help}"]


def test_a_click_on_the_sign_before_a_links_words_is_on_the_link(studio):
    film = studio.film("""<h1>Plants</h1><p><a id=edit href=# onclick="out.innerText = 'Write your query here'"
        >&#x270e;&#x270e;&#x270e; <span style="background: #eee">View and edit the query</span></a><p id=out>""")
    film.do("click", "#edit", has_pointer=True)
    film.reread(before=replace(film.shot(), frame=1, at=1.0, hidden=Box(700, 0, 9, 9)))
    assert "View and edit" in acts(studio.rehearse())[0]


def test_a_pause_before_a_slow_dialog_does_not_close_it_again(studio):
    film = studio.film(f"""<h1>Orders</h1><button id=add onclick="sheet.showModal()">New order</button>
        <dialog id=sheet>Tell us who wants which bread{HELP}</dialog>""")
    place, unopened = film.centre_of("#add"), (film.shot(), film.shot(), film.shot())
    film.do("click", "#add")
    film.reread(before=unopened[0], at=unopened[0].at + 0.1, until=unopened[0].at + 0.2)
    film.doubt(place, before=unopened[1], after=unopened[2], answers=(unopened[2], film.last_shot))
    film.do("click", "#help")
    assert [step.split()[0] for step in acts(studio.rehearse())] == ["click", "click"]


def typed_into(film, selector, keystrokes):
    """What the reader reports of typing: the row of ink, from the field's left edge on."""
    place = film._page.locator(selector).bounding_box()
    row = Box(round(place["x"]) + 2, round(place["y"]) + 2, round(place["width"]) - 4, 18)
    return Typed(film.last_shot, (row,), keystrokes)


TAG_LIST = """<h1>Repair</h1><p><input id=title aria-label=Title style="font: inherit"></p>
    <input id=places aria-label=Places style="font: inherit; field-sizing: content; min-width: 24px; border: 0; outline: 0"
      onclick="offers.hidden = false" oninput="offers.hidden = true">
    <div id=offers hidden style="position: absolute; background: white; width: 500px; height: 90px">Cellar and garden</div>
    <p>Tell us where the damage is and when you first saw it</p>"""


def test_a_click_into_a_field_opens_its_list_and_the_field_grows_with_its_text(studio):
    film = studio.film(f"<form action=/sent>{TAG_LIST}<button>Store</button></form>{HELP}")
    film.do("fill", "#title", "Loose tile")
    film._page.click("#places")
    film.do("fill", "#places", "Northern stairwell", has_pointer=True)
    film.reread(typed=typed_into(film, "#places", 18))
    film.do("click", "#help")
    assert acts(studio.rehearse())[1:3] == [
        "click {label: Places}",
        'fill {label: Places} with "Northern stairwell"',
    ]


def test_a_box_is_ticked_again_where_its_rows_come_back_under_the_resting_pointer(studio):
    film = studio.film(f"""<h1>Harvest</h1><label id=sunny><input type=checkbox checked
        style="appearance: none; width: 16px" onchange="rows.hidden = !checked"> Sunny</label>{HELP}
        <div id=rows><p>Potatoes from the upper bed<p>Kale from the lower bed</div>""")
    film.do("click", "#sunny", has_pointer=True)
    film.do("click", "#sunny", read_as="press", has_pointer=True)
    film.reread(value="Enter", point=None)
    film.do("click", "#help")
    assert acts(studio.rehearse())[:2] == ["uncheck {text: Sunny}", "check {text: Sunny}"]


def test_a_pause_within_typing_that_never_was_may_be_a_click(studio):
    film = studio.film(f"""<h1>Garden</h1><p><button id=order
        onclick="seeds.innerText = 'Beans, leeks and radishes are in stock'">Order</button><p id=seeds></p>{HELP}""")
    before, place = film.shot(), film.centre_of("#order")
    film.do("click", "#order", read_as="fill")
    after = film.last_shot
    film.reread(
        at=before.at, until=after.at + 0.5, point=None, typed=Typed(after, (Box(500, 30, 50, 12),), 4)
    )
    film.doubt(place, before, after)
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == "click {role: button, name: Order}"


def test_a_pointer_that_is_lost_as_its_button_is_disabled_still_hides_letters(studio):
    film = studio.film("""<h1>Logbook</h1><button id=add style="font: inherit; border: 0; background: none; padding: 0"
        onclick="out.innerText = 'The entry was added'">Register</button><p id=out></p>""")
    film.do("click", "#add", has_pointer=True)
    film.reread(before=replace(film._actions[-1].before, pointer=(place := film.centre_of("#add"))))
    film.draw(f"""<div style="position: absolute; left: {place.x - 9}px; top: {place.y - 9}px; width: 10px;
        height: 10px; border: 4px solid; border-radius: 50%; background: white; pointer-events: none"></div>""")
    film.reread(after=film.shot())
    film.misread("Register", "RegOter")
    assert acts(studio.rehearse()) == ["click {role: button, name: Register}"]


def test_the_icon_of_a_search_field_is_not_typed(studio):
    film = studio.film(f"""<h1>Harbour office</h1>
        <div style="position: relative"><svg width=16 height=16 style="position: absolute; left: 8px; top: 8px">
        <path d="M11 11 16 16 M1 6a5 5 0 1 0 0-.1" fill=none stroke=black stroke-width=2 /></svg>
        <input id=find aria-label=Find style="font: inherit; padding: 6px 0 6px 30px"></div>{HELP}""")
    film.do("fill", "#find", "office")
    row = typed_into(film, "#find", 6).rows[0]
    film.reread(value="Q office", typed=Typed(film.last_shot, (Box(row.x + 4, row.y + 4, 68, 20),), 6))
    film.do("click", "#help")
    assert acts(studio.rehearse())[0] == 'fill {label: Find} with "office"'


def test_a_list_that_opens_late_after_typing_is_waited_for(studio):
    film = studio.film(f"""<h1>Repair</h1><input id=places aria-label=Places style="font: inherit"
        oninput="setTimeout(() => offers.hidden = false, 300)"><div id=offers hidden
        style="position: absolute; left: 300px">No results were found</div>{HELP}""")
    film.do("fill", "#places", "Attic", wait_ms=400)
    film.do("click", "#help")
    assert studio.rehearse()[1] == "expect {text: No results were found}"


def test_without_a_pointer_a_click_on_the_chosen_segment_was_one_on_its_neighbour(studio):
    segments = "".join(
        f"""<button role=radio id={name} aria-checked={str(name == "All").lower()} style="border: 0" onclick="
        for (const each of parentElement.children) each.ariaChecked = each === this;
        out.innerText = '{text}'">{name}</button>"""
        for name, text in (
            ("Owing", "Two fees are late"),
            ("All", "Every boat"),
            ("Paid", "Six boats have paid"),
        )
    )
    film = studio.film(f"<h1>Fees</h1><div role=radiogroup>{segments}</div><p id=out></p>")
    film.do("click", "#Paid", point=film.centre_of("#All"))
    assert acts(studio.rehearse()) == ["check {role: radio, name: Paid}"]


def test_only_the_app_moves_the_focus_in_a_way_that_is_waited_for(studio):
    studio.site.pages["/"] = "<input id=first><input id=second>"
    stage = Stage(Player(Hands(studio._new_page(), studio.site.url, 5000)), (), lambda *looks: None)
    stage.perform(Step("goto", argument="/"), 1)
    stage.page.evaluate("first.focus()")
    assert stage.aftermath().moved_focus
    stage.page.keyboard.press("Tab")  # as a person who assists does
    assert not stage.aftermath().moved_focus
