"""Flows that scroll between two steps."""

from tests.studio import STYLE


def restaurant(middle, top=""):
    return f"""<h1>Restaurant</h1>{top}<div style="height: 400px"></div><p>Welcome to our kitchen</p>
        <div style="height: 150px"></div>{middle}<p>Opening hours are listed here</p>
        <button id=go onclick="out.innerText = 'Booked a table'">Book</button><p id=out></p>
        <div style="height: 100px"></div>"""


def notes(studio):
    return [reason.why for reason in studio.case.review]


def test_a_few_other_words_that_scrolling_brings_into_view_are_only_noted(studio):
    studio.film(restaurant("<p>&nbsp;</p>")).do("click", "#go")
    assert studio.rehearse(restaurant("<p>Ask about our gift vouchers</p>"))[0].startswith("click")
    assert any("gift vouchers" in why for why in notes(studio))
    assert studio.passes()


def test_an_error_that_scrolling_brings_into_view_still_stops_the_draft(studio):
    studio.film(restaurant("<p>&nbsp;</p>")).do("click", "#go")
    assert "out of order" in studio.stop(restaurant("<p role=alert>The till is out of order</p>"))


def test_a_key_that_was_tried_in_vain_leaves_the_page_scrolled_as_the_video_is(studio):
    bar = """<nav style="position: fixed; inset: 0 0 auto; height: 60px; background: #eee">
        <a href=/home style="display: block; height: 60px">Home</a></nav>"""
    page = f"""{bar}<h1 style="margin-top: 80px">Restaurant</h1><div style="height: 700px"></div>
        <p>Where would you like to sit?</p><label><input type=checkbox id=garden> Garden</label>
        <p>Opening hours are listed here</p>{{}}<div style="height: 100px"></div>
        <button id=go onclick="out.innerText += ' One more table.'">Book</button><p id=out></p>
        <div style="height: 900px"></div>"""
    film = studio.film(page.format(""))
    film.draw("<img src onerror='garden.scrollIntoView(); scrollBy(0, -25)'>")
    film.do("click", "#go")
    film.draw("<img src onerror='scrollBy(0, -150)'>")
    film.do("click", "#garden")
    film.do("click", "#go")
    steps = studio.rehearse(
        page.format("<p style='position: absolute; top: 790px; z-index: 1'>Terrace open</p>")
    )
    assert "check {label: Garden}" in steps


def test_a_list_that_was_set_unseen_is_set_though_the_form_is_sent_further_down(studio):
    film = studio.film("""<h1>New film</h1><p><label>Genre <select id=genre style="font: inherit">
        <option>Comedy<option>Western</select></label><div style="height: 380px"></div>
        <p>Tell us about the plot<p><input id=plot aria-label=Plot style="font: inherit">
        <p>Nothing else is needed<div style="height: 170px"></div>
        <button id=go onclick="fetch('/' + genre.value); out.innerText = 'Added the film'">Add</button><p id=out></p>""")
    film.do("select", "#genre", "Western", read_as=None)
    film.type("#plot", "Golden meadow")
    film.do("click", "#go")
    studio.rehearse()
    assert "/Western" in studio.site.requests


def test_a_form_that_comes_back_scrolled_and_reset_was_sent(studio):
    film = studio.film("""<h1>Ticket</h1><div style="height: 150px"></div><p>Leave a comment below
        <form onsubmit="fetch('/sent'); reset(); window.scrollBy(0, 100); return false">
        <p><input id=who aria-label=Author value=anonymous style="font: inherit"><p><button>Submit</button></form>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help<p id=out><div style="height: 900px"></div>""")
    film.type("#who", "Golden meadow")
    film.do("click", "button")
    film.do("click", "#help")
    studio.rehearse()
    assert "/sent" in studio.site.requests


def test_a_page_that_has_each_word_twice_is_scrolled_like_the_video(studio):
    names = [
        "Actions",
        "Language",
        "Mail",
        "Navigation",
        "Theming",
        "Editing",
        "Markup",
        "Relations",
        "Groups",
        "Errors",
    ]
    links = "".join(f"<div><a href='#' onclick='say(this); return false'>{name}</a></div>" for name in names)
    film = studio.film(f"""<h1>Site setup</h1><p>Preferences<p>Dashboard<p>Signing out<div style="height: 500px"></div>
        <div id=first>{links}</div><div style="height: 900px"></div><div style="margin-left: 200px">{links}</div>
        <script>const say = (link) => link.after(" is being opened")</script>""")
    film.unfilmed("scrollTo(0, 620)")
    film.do("click", "#first >> text=Markup", name="Markup", has_pointer=True)
    assert "Markup" in studio.rehearse()[0]
    assert studio.page.locator("#first").get_by_text("is being opened").count() == 1


def test_the_order_of_another_pages_menu_is_no_result(studio):
    menu = "<ul>" + "".join(f"<li><a href='/edit'>{name}</a>" for name in ("Actions", "Display", "Sharing"))
    studio.site.pages["/edit"] = f"{menu.replace('Sharing', 'Actions')}</ul><h1>Edit the plans</h1>".replace(
        "Actions", "History", 1
    )
    studio.film(f"{menu}</ul><h1>Plans</h1>").do("click", "text=Sharing")
    assert "expect {text: Edit the plans}" in studio.rehearse()
    assert not any(step.in_order for step in studio.case.steps)


def long_form(remark):
    return f"""<h1>New event</h1><p>Choose the languages below<div style="height: 700px"></div>
        <form method=post action=/sent><p>Portuguese and Vietnamese</p>{remark}<p>Choose all that you offer
        <p><button id=next>Next step</button></form>
        <p id=help onclick="out.innerText = 'Ask at the counter'">Help<p id=out>"""


def test_a_form_that_comes_back_at_its_top_was_sent(studio):
    film = studio.film(long_form(""))
    studio.site.pages["/sent"] = STYLE + long_form("<p>This field is required</p>")
    film.do("click", "#next", has_pointer=True)
    film.do("click", "#help", has_pointer=True)
    studio.rehearse()
    assert "/sent" in studio.site.requests


def test_a_line_that_has_come_between_two_known_ones_is_not_put_down_to_scrolling(studio):
    film = studio.film(
        long_form("<div id=gap>&nbsp;</div>") + "<p id=more onclick=\"more.innerText = 'Less of it'\">More"
    )
    film.do("click", "#more", has_pointer=True)
    film.unfilmed("scrollBy(0, -40)")
    film.unfilmed("gap.innerText = 'Pick any language before going on'")
    film.do("click", "#help", has_pointer=True)
    assert "Pick any language" in studio.stop()


def test_a_row_that_moves_up_further_than_its_list_scrolls_has_filled_a_gap(studio):
    rows = "".join(
        f"""<div style='height: 90px; display: flex; gap: 200px'><p>{name}</p>
        <button aria-label='Drop {name}' onclick='this.parentElement.remove()' style='height: 30px'>×</button></div>"""
        for name in ("Telephone", "Computer")
    )
    film = studio.film(f"""<h1>Your spending</h1><p>All that was bought this week
        <div style='height: 145px; overflow: auto; margin-top: 150px'>{rows}</div><button id=sum onclick="out.innerText = 'The sum is made'">Sum</button><p id=out>""")
    film.do("click", "[aria-label='Drop Telephone']", has_pointer=True)
    film.do("click", "#sum", has_pointer=True)
    assert studio.rehearse()[0] == "click {role: button, name: Drop Telephone}"


def test_a_level_scroll_bar_may_hide_a_lists_last_row(studio):
    rows = "".join(f"<div>{each}</div>" for each in ("Status", "Owner", "Started", "Datetime", "Closed"))
    page = f"""<h1>Workflows</h1><button onclick="menu.hidden = false">Filter</button>
        <div id=menu hidden style="line-height: 24px; overflow: auto; height: {{}}px">{rows}</div>"""
    studio.film(page.format(72)).do("click", "button")
    assert studio.rehearse(page.format(96))[0] == "click {role: button, name: Filter}"
