"""What stands in a field's box without being its text, and its text where it looks like something else."""

from dataclasses import replace

from pytest_autotestai.geometry import Box

SEND = """<p><button id=send onclick="out.innerText = 'Sent it off'">Send</button><p id=out></p>"""
AREA = 'aria-label=Rules style="font: inherit; width: 500px; height: 70px; caret-color: transparent"'


def acts(steps):
    return [step for step in steps if not step.startswith("expect")]


def test_a_counter_in_a_text_areas_corner_is_not_typed(studio):
    film = studio.film(f"""<h1>Club</h1><div style="position: relative; width: 506px"><textarea id=rules {AREA}
        oninput="count.innerText = `${{value.length}} / 120`"></textarea>
        <small id=count style="position: absolute; right: 14px; bottom: 10px">0 / 120</small></div>{SEND}""")
    film.do("fill", "#rules", "Golden willow")
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Rules} with "Golden willow"'


def test_a_text_areas_grip_that_is_read_as_a_digit_is_not_typed(studio):
    page = f"""<h1>Club</h1><button id=open onclick="form1.hidden = false">Open</button>
        <div id=form1 hidden style="position: relative; width: 506px"><textarea {AREA}></textarea>{{}}{SEND}</div>"""
    film = studio.film(page.format('<span style="position: absolute; right: 40px; top: 50px">4</span>'))
    film.do("click", "#open")
    film.do("click", "#send")
    assert len(acts(studio.rehearse(page.format("")))) == 2


def test_a_default_of_signs_that_is_read_as_a_digit_stays(studio):
    page = f"""<h1>Club</h1><button id=open onclick="form1.hidden = false">Open</button>
        <div id=form1 hidden><textarea {AREA}>{{}}</textarea>{SEND}</div>"""
    film = studio.film(page.format("00"))
    film.do("click", "#open")
    film.do("click", "#send")
    assert len(acts(studio.rehearse(page.format("{}")))) == 2


def test_an_entry_that_reads_like_some_tooltip_is_still_made(studio):
    film = studio.film(
        f"""<h1 title=Harbour>Club</h1><input id=name aria-label=Name style="font: inherit">{SEND}"""
    )
    film.do("fill", "#name", "Harbour", read_as=None)
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Name} with "Harbour"'


def test_a_hint_that_goes_with_the_key_is_not_closed_by_another(studio):
    film = studio.film(f"""<h1>Trips</h1><input id=q aria-label=Search style="font: inherit"
        oninput="hint.hidden = false" onchange="hint.hidden = true; setTimeout(() => found.innerText = 'No trips', 300)">
        <small id=hint hidden>Press Enter to apply</small><p id=found>Galway and Bergen and Turin</p>{SEND}""")
    film.do("fill", "#q", "place")
    film.do("press", "#q", "Enter")
    pressed = film.last_shot
    film.do("hover", "#q", read_as=None, wait_ms=500)
    film.reread(before=pressed, at=pressed.at + 0.1, until=pressed.at + 0.1, after=film.shot())
    film.do("click", "#send")
    assert acts(studio.rehearse())[1] == 'press "Enter"'


def test_a_tags_cross_is_found_by_its_word_where_the_tags_wrap_otherwise(studio):
    def tags(width):
        tag = """<span style="display: inline-block; padding: 6px; width: 90px">{0} <button class=cross id={0}
            aria-label="Remove {0}" style="width: 16px; height: 16px" onclick="parentNode.remove();
            fetch('/{0}', {{method: 'POST'}})"></button></span>"""
        row = "".join(map(tag.format, ("Train", "Coach", "Ferry", "Plane")))
        return f"<h1>Trips</h1><div style='width: {width}px'>{row}</div><p>Plane to Galway</p>{SEND}"

    film = studio.film(tags(330))
    film.do("click", "#Plane")
    film.do("click", "#send")
    assert "Remove Plane" in acts(studio.rehearse(tags(230)))[0]


def test_a_longer_word_on_a_later_page_does_not_outvote_a_text_that_stood_still(studio):
    film = studio.film("""<h1>Shelves</h1><input id=find aria-label=Find style="font: inherit">
        <button onclick="out.innerText = 'The records of this shelf'">Help</button><p id=out>""")
    film.type("#find", "record")
    film.reread(value="records", typed=replace(film.last_action.typed, echoed=True))
    film.do("click", "button")
    assert studio.rehearse()[0] == 'fill {label: Find} with "record"'


def test_a_typed_date_is_read_where_its_field_was_scrolled_to(studio):
    film = studio.film("""<h1>Edit plant</h1><form id=plant style="height: 300px; overflow: auto"
        onsubmit="this.outerHTML = '<p style=margin-top:150px>Stored for 2021-05-06'; return false">
        <p style="margin-top: 150px"><label>Sown on <input id=sown type=date style="font: inherit"></label>
        <p>Keep it moist and warm<p style="margin-top: 140px"><button>Save</button></form>""")
    film.type("#sown", "2023-12-23")
    film.do("click", "button")
    film.reread(0, after=film.shot_before)
    assert studio.rehearse()[:2] == [
        'fill {label: Sown on} with "2023-12-23"',
        "click {role: button, name: Save}",
    ]


def test_a_label_that_is_read_as_part_of_the_first_word_is_not_typed(studio):
    film = studio.film(f"""<h1>Expenses</h1><label style="padding: 0">Item <input id=item style="font: inherit"></label>
        {SEND}""")
    film.type("#item", "Wilderness Violin")
    film.join("Item", "Wilderness")
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Item} with "Wilderness Violin"'


def test_a_hint_inside_a_field_that_was_emptied_is_not_typed(studio):
    film = studio.film(f"""<h1>Trips</h1><div style="position: relative; width: 400px">
        <input id=q aria-label=Search value=Cadiz style="font: inherit; width: 400px; caret-color: transparent"
        oninput="hint.hidden = false"><span id=hint hidden style="position: absolute; right: 30px; top: 3px"
        >Press Enter to apply</span></div>{SEND}""")
    film.do("clear", "#q", read_as=None)
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Search} with ""'


def test_a_choice_that_was_not_seen_is_picked_from_the_fields_list(studio):
    film = studio.film(f"""<h1>Trips</h1><input id=way role=combobox aria-label=Way value=Train style="font: inherit"
        oninput="ways.hidden = false" onblur="value = dataset.chosen ?? 'Train'"><div id=ways role=listbox hidden>
        <p role=option id=bicycle onmousedown="way.value = way.dataset.chosen = innerText; ways.hidden = true"
        >Bicycle</div>{SEND}""")
    film.unfilmed("way.value = way.dataset.chosen = 'Bicycle'")
    film.do("click", "#send")
    assert "click {role: option, name: Bicycle}" in studio.rehearse()


def test_a_click_into_an_editor_is_not_held_to_the_first_key(studio):
    film = studio.film(f"""<h1>Notes</h1><div id=pad contenteditable role=textbox aria-label=Note
        style="height: 200px; border: 1px solid; caret-color: transparent"
        oninput="count.innerText = `Length of the text: ${{innerText.length}}`">Alice Example and Bob Sample</div>
        <p id=count>Length of the text: 28</p>{SEND}""")
    film.do("fill", "#pad", "N", read_as="click")
    begun = film.last_shot
    film.type("#pad", "North balcony")
    film.reread(before=begun, at=begun.at + 0.1)
    film.reread(-2, at=begun.at - 0.2)
    film.do("click", "#send")
    assert acts(studio.rehearse())[0].endswith('with "North balcony"')
    assert not any("was not seen" in each for each in studio.record.tries)


def test_a_magnifier_is_no_part_of_an_entry_that_was_not_seen(studio):
    film = studio.film(f"""<h1>Limits</h1><div style="position: relative"><svg width=14 height=16 style="position: absolute;
        left: 6px; top: 3px"><circle cx=7 cy=7 r=5 fill=none stroke=black /></svg><input id=q aria-label=Search style="font: inherit; padding-left: 22px"
        ></div>{SEND}""")
    film.do("fill", "#q", "42", read_as=None)
    film.do("click", "#send")
    film.begin_with("42", "Q", by_px=16)
    assert acts(studio.rehearse())[0] == 'fill {label: Search} with "42"'


def test_a_default_time_in_the_last_form_may_differ(studio):
    page = """<h1>Coupons</h1><button id=add onclick="coupon.hidden = false">Create</button><div id=coupon hidden>
        <h2>New coupon for members</h2><p>It counts from the following time on</p>
        <input aria-label=Start value="2027-01-02 {}:00" style="font: inherit"></div>"""
    studio.film(page.format("16:30")).do("click", "#add")
    assert acts(studio.rehearse(page.format("18:45"))) == ["click {role: button, name: Create}"]


def test_a_text_areas_border_is_no_further_line(studio):
    film = studio.film(f"<h1>Club</h1><textarea id=rules {AREA}></textarea>{SEND}")
    film.type("#rules", "Golden willow")
    first = film.box_of("Golden")
    film.read_also("l", Box(first.x - 4, first.bottom + 3, 3, 26))
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Rules} with "Golden willow"'
    assert not studio.case.holds_guesses


def test_a_text_that_nearly_fills_its_field_may_be_typed_over(studio):
    film = studio.film(
        f"""<h1>Club</h1><input id=q aria-label=Search style="font: inherit; width: 140px">{SEND}"""
    )
    film.type("#q", "Quiet Summit")
    film.type("#q", "Mixed pillar")
    film.do("click", "#send")
    assert acts(studio.rehearse())[-2] == 'fill {label: Search} with "Mixed pillar"'


def test_a_number_that_is_read_with_its_label_keeps_its_faint_first_digit(studio):
    page = f"""<button id=open onclick="base.hidden = false">Open</button><div id=base hidden>Base:<input aria-label=Base
        value=10 style="font: inherit; width: 90px">{{}}</div>{SEND}"""
    haze = '<span style="position: absolute; margin: 3px -95px; padding: 8px 4px 8px 5px; background: #fffd; pointer-events: none"></span>'
    film = studio.film(page.format(haze))
    film.do("click", "#open")
    film.join("Base:", "10")
    opened = film.last_shot
    film.do("click", "#send")
    film.reread(before=opened)
    assert not any(step.startswith("fill") for step in studio.rehearse(page.format("")))


def test_the_buttons_at_a_fields_end_are_no_digit(studio):
    film = studio.film(f"""<h1>Delay</h1><input id=wait aria-label=Wait style="font: inherit; width: 26px; padding-right: 20px;
        text-align: right"><a href="#" style="margin-left: -17px; text-decoration: none; color: black">7</a>{SEND}""")
    film.overlook("7")
    film.type("#wait", "30")
    film.misread("30", "307", wider_px=13)
    film.do("click", "#send")
    assert acts(studio.rehearse())[0] == 'fill {label: Wait} with "30"'
