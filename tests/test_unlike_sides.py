"""The video and the page never look quite alike: scroll bars, themes, icons, the pointer and OCR's slips."""

import pytest
from test_as_people_film import FORM, note_a_weight

from tests.studio import STYLE

SHAPES = {"Browse": "M1 1H13V13H1Z", "History": "M7 1L13 13H1Z", "Settings": "M1 1L13 13M13 1L1 13"}
ICONS = "".join(
    f"""<button title={name} style="padding: 0; border: 0" onclick="out.innerText = '{name} is open'"
    ><svg width=14 height=14><path d="{shape}" stroke=black fill=none /></svg></button>"""
    for name, shape in SHAPES.items()
)
SPRITE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><text y='14'>BIA</text></svg>"


@pytest.mark.parametrize("name", SHAPES)
def test_the_icon_is_found_though_a_scroll_bar_has_moved_it(studio, name):
    page = "<h1>Your parcels</h1><div style='text-align: right; margin-right: {}px'>{}</div><p id=out>"
    studio.film(page.format(15, ICONS)).do("click", f"[title={name}]")
    assert studio.rehearse(page.format(0, ICONS))[-1] == f"expect {{text: {name} is open}}"


def test_an_app_that_follows_dark_mode_is_rehearsed_in_it(studio):
    note_a_weight(studio.film("<style>:root {color-scheme: light dark}</style>" + FORM, is_dark=True))
    studio.rehearse()
    assert studio.case.browser.context_arguments["color_scheme"] == "dark"


def test_an_app_that_is_always_dark_gets_no_colour_scheme(studio):
    note_a_weight(studio.film("<style>:root {color-scheme: dark}</style>" + FORM, is_dark=True))
    studio.rehearse()
    assert studio.case.browser.color_scheme is None


def test_letters_under_the_pointer_are_no_difference(studio):
    film = studio.film(FORM)
    note_a_weight(film)
    film.misread("thanks", "tha", under_pointer=True)
    studio.rehearse()
    assert studio.passes()


def test_the_pointer_excuses_no_other_word_of_its_line(studio):
    film = studio.film(FORM)
    note_a_weight(film)
    film.misread("thanks", "tha", under_pointer=True)
    assert "unnoted" in studio.stop(FORM.replace("All noted", "All unnoted"))


def test_icons_that_are_read_as_letters_are_no_difference(studio):
    toolbar = f"""<p id=bar hidden>Remarks:<span style="display: inline-block; width: 30px; height: 16px;
    background: url(&quot;{SPRITE}&quot;)"></span></p>"""
    film = studio.film(FORM.replace('onclick="', 'onclick="bar.hidden = false; ') + toolbar)
    note_a_weight(film)
    film.misread("Remarks:", "Remarks:BIA", wider_px=30)
    assert "All noted" in " ".join(studio.rehearse())


def test_a_text_that_has_not_changed_may_be_misread_later(studio):
    film = studio.film(FORM + "<p>Scales calibrated")
    note_a_weight(film)
    film.misread("calibrated", "celebrated")
    film.misread("Scales", "Sales of these")
    assert studio.rehearse()[-1] == 'expect {text: "All noted, thanks"}'


def test_a_digit_that_changes_only_in_the_video_is_not_taken_for_unchanged(studio):
    page = FORM.replace('onclick="', 'onclick="{}') + "<p>Entries so far: <b id=count>6</b>"
    note_a_weight(studio.film(page.replace("{}", "count.innerText = 8; ")))
    assert "8" in studio.stop(page.replace("{}", ""))


def test_a_digit_beside_the_pointer_still_counts(studio):
    film = studio.film(FORM.replace("All noted, thanks", "Entries noted 5 x"))
    note_a_weight(film)
    film.misread("x", "", under_pointer=True)
    assert "Entries noted 42" in studio.stop(FORM.replace("All noted, thanks", "Entries noted 42"))


def test_a_random_tip_with_a_like_word_stops_nothing(studio):
    page = (
        FORM
        + """<button id=help onclick="tips.hidden = false">Help</button><div id=tips hidden>
    <p>Kilos are noted once a day, and kept for a whole year in your own private diary<p>{}</div>"""
    )
    film = studio.film(page.format("Show every panel with ctrl-gear"))
    film.do("click", "#help")
    film.do("fill", "#kilos", "60")
    film.do("click", "text=Note >> nth=0")
    assert 'expect {text: "All noted, thanks"}' in studio.rehearse(
        page.format("Search among nodes via ctrl-fear")
    )


CLUB = """<h1>Members</h1><p id=state>{}</p><button id=go onclick="out.innerText = 'Wrote to all of them'">Write</button>
    <p id=out></p><p id=help onclick="out.innerText = 'Ask at the counter'">Help"""


def test_a_word_that_one_screen_spoils_is_no_missed_step(studio):
    film = studio.film(CLUB.format("Everybody has paid"))
    film.unfilmed(
        "state.innerText = 'Everybody has pwzk'; go.addEventListener('mouseup', () => state.innerText = 'Everybody has paid')"
    )
    film.do("click", "#go")
    film.do("click", "#help")
    assert studio.rehearse()[0] == "click {role: button, name: Write}"


@pytest.mark.parametrize(
    ("text", "changed"), [("Everybody has paid", "Everybody has left"), ("Row 12", "Row 13")]
)
def test_a_word_that_stays_changed_is_a_missed_step(studio, text, changed):
    film = studio.film(CLUB.format(text))
    film.unfilmed(f"state.innerText = '{changed}'")
    film.do("click", "#go")
    film.do("click", "#help")
    assert changed in studio.stop()


def test_an_icon_with_a_letter_and_a_digit_is_no_result(studio):
    page = """<h1>Notes</h1><button onclick="fetch('/', {{method: 'POST'}}); tools.hidden = false">Edit</button>
        <div id=tools hidden><p>Draft of the reading list</p>{}</div>"""
    film = studio.film(page.format('<span style="margin-left: 100px">H3</span>'))
    film.do("click", "button")
    icon = '<svg width=20 height=16 style="margin-left: {}px"><path d="M2 2h14v12z"/></svg>'
    assert studio.rehearse(page.format(icon.format(116)))[0].startswith("click")
    assert "H3" in studio.stop(page.format(icon.format(400)))


def test_known_words_that_the_pointer_grazes_are_no_result(studio):
    film = studio.film("""<h1>Columns</h1><p>Note: the newer name must be free</p>
        <button onclick="fetch('/', {method: 'POST'}); out.innerText = 'That is done'">Rename</button><p id=out>""")
    film.do("click", "button")
    film.unfilmed("document.querySelector('p').innerText = 'Note: the mavsr name must be free'")
    word = next(w for line in film.lines(film.shot()) for w in line.words if w.text == "mavsr")
    film.hide(word.box._replace(x=word.box.right - 1, w=2))
    film.reread(after=film.shot())
    assert studio.rehearse()[0].startswith("click")


def test_a_tooltip_tells_which_of_like_icons_the_pointer_is_on(studio):
    names = ["Open", "Copy", "Move", "Print", "Remove", "Share", "Lock", "Tag", "Pin"]
    tools = "".join(
        f"""<button aria-label={name} style="width: 24px" onclick="out.innerText = '{name} is done'">&nbsp;</button>"""
        for name in names
    )
    page = "<h1>Your parcels</h1><div style='text-align: right; margin-right: {}px'>{}</div><p id=out>"
    film = studio.film(page.format(120, tools))
    x, y = film.centre_of("[aria-label=Remove]")
    film.draw(f"<b style='position: fixed; left: {x}px; top: {y + 18}px; background: #ccc'>Remove</b>")
    film.do("click", "[aria-label=Remove]", has_pointer=True)
    film.erase("b")
    film.reread(after=film.shot())
    assert studio.rehearse(page.format(100, tools))[0] == "click {role: button, name: Remove}"


def test_a_box_keeps_to_its_label_where_columns_differ_in_width(studio):
    kinds = ("Help", "File", "Category")
    rows = (
        "".join(
            f"<td><input type=checkbox id={kind}{end}><label for={kind}{end}>{kind} {end}</label>"
            for kind in kinds
        )
        for end in ("", "talk", "drafts")
    )
    page = f"""<h1>Search in</h1><table width=WIDTH><tr>{"<tr>".join(rows)}</table><button
        onclick="out.innerText = 'Nothing was found'">Search</button><p id=out>"""
    film = studio.film(page.replace("WIDTH", "700"))
    film.do("check", "#Category", read_as=None)
    film.do("click", "button")
    assert "check {label: Category}" in studio.rehearse(page.replace("WIDTH", "580"))


def test_an_app_that_is_dim_by_day_and_darker_by_night_is_rehearsed_in_dark_mode(studio):
    style = """<style>html {background: #666; color: white}
        @media (prefers-color-scheme: dark) {html {background: #222}}</style>"""
    note_a_weight(studio.film(style + FORM, is_dark=True))
    studio.rehearse()
    assert studio.case.browser.color_scheme == "dark"


@pytest.mark.parametrize(("asked", "locale"), [("en-US", "en-US"), ("en-GB", None)])
def test_an_app_that_falls_back_on_another_english_gets_the_usual_one(studio, asked, locale):
    declare = "<script>document.documentElement.lang = '{}'</script>"
    note_a_weight(studio.film(FORM + declare.format("en-GB")))
    studio.site.translations["en-US"] = STYLE + FORM + declare.format(asked)
    studio.rehearse()
    assert studio.case.browser.locale == locale


def test_a_last_line_that_a_wrap_has_pushed_out_of_the_video_is_no_difference(studio):
    app = """<h1>New issue</h1><button onclick="more.hidden = false; out.innerText = 'It is created'">Create</button><p id=out></p>
        <div id=more hidden style="position: absolute; top: 548px; width: 700px; line-height: 24px">
        <span style="margin-right: {}px">Watchers Alice</span> <span style="white-space: nowrap">Bertram Sample</span>
        <div>Search for 12 others</div></div>"""
    studio.film(app.format(500)).do("click", "button")
    assert studio.rehearse(app.format(400))[0] == "click {role: button, name: Create}"


def test_a_line_that_the_windows_edge_halves_is_not_held_to_its_reading(studio):
    app = """<h1>Books</h1><button onclick="out.innerText = 'Shelf is emptied'; last.hidden = false">Empty</button>
        <p id=out></p><p id=last hidden style="position: fixed; bottom: {}px; margin: 0; padding: 0; font-size: {}px">{}"""
    studio.film(app.format(-1, 10, "Ritah Ror")).do("click", "button")
    assert studio.rehearse(app.format(0, 18, "Birch"))[-1] == "expect {text: Shelf is emptied}"


def test_a_small_per_cent_sign_may_look_like_96(studio):
    app = """<h1>Issue</h1><button onclick="out.innerText = 'Progress {}'">Add</button><p id=out>"""
    studio.film(app.format("096")).do("click", "button")
    assert studio.rehearse(app.format("0%"))[-1] == "expect {text: Progress 0%}"


def test_a_paragraph_that_comes_to_wrap_otherwise_has_not_moved(studio):
    app = """<h1>Main hall</h1><button onclick="facts.style.width = '{}px'; out.innerText = 'The menu is open'">Menu</button><p id=out>
        <ul id=facts style="width: 740px"><li>Seats<li>Stage<li>Whatever speakers should know about this room before they come here
        <li>Lights<li>Sound<li>Doors</ul>"""
    studio.film(app.format(520)).do("click", "button")
    assert studio.rehearse(app.format(300))[0] == "click {role: button, name: Menu}"
