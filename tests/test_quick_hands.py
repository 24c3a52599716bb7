"""People click and type faster than the reader tells their actions apart."""

from dataclasses import replace

COUNTER = """<h1>Seats</h1><p style="font-size: 30px">Taken: <span id=count>0</span></p>
    <button id=more onclick="count.innerText = +count.innerText + {}">One more</button>"""


def test_clicks_that_were_read_as_one_are_counted_by_their_number(studio):
    film = studio.film(COUNTER.format(1))
    film.unfilmed("void (more.onclick = () => (count.innerText = 2))")
    film.do("click", "#more", has_pointer=True)
    film.unfilmed("count.innerText = 5")
    film.reread(after=film.shot())
    assert studio.rehearse() == ["click {role: button, name: One more} 5 times", 'expect {text: "Taken: 5"}']
    assert studio.passes()


def test_an_app_that_counts_too_little_is_not_clicked_more_often(studio):
    studio.film(COUNTER.format(2)).do("click", "#more", has_pointer=True)
    assert '"Taken: 2", but the app shows "Taken: 1"' in studio.stop(COUNTER.format(1))


QUESTIONS = """<h1>Questions</h1>
    <button id=ferns onclick="a.innerText = a.innerText ? '' : 'Water them twice in every week'">Ferns</button>
    <button id=moss onclick="b.innerText = 'Keep it out of the midday sun'">Moss</button>
    <button id=help onclick="c.innerText = 'Ask at the front desk'">Help</button><p id=a><p id=b><p id=c>"""


def test_a_click_that_the_reader_lacks_is_found_where_the_pointer_rested(studio):
    film = studio.film(QUESTIONS)
    film.do("click", "#moss", has_pointer=True, read_as=None)
    film.do("click", "#help", has_pointer=True)
    assert studio.rehearse()[0] == "click {role: button, name: Moss}"


def test_a_second_click_that_looks_like_escape(studio):
    film = studio.film(QUESTIONS)
    film.do("click", "#moss", has_pointer=True)
    film.do("click", "#ferns", has_pointer=True)
    film.do("click", "#ferns", has_pointer=True, read_as="press")
    film.reread(value="Escape", point=None)
    assert studio.rehearse().count("click {role: button, name: Ferns}") == 2


EXPENSES = """<h1>Expenses</h1><form id=entry onsubmit="out.innerText = what.value + ' costs ' + price.value; this.reset(); return false">
    <input id=what aria-label=What style="font: inherit"> <input id=price placeholder=Price style="font: inherit">
    <button>Add</button></form><p id=out style="margin-top: 90px">"""


def test_a_number_that_was_typed_unseen_and_sent_at_once_is_entered(studio):
    film = studio.film(EXPENSES)
    film.type("#what", "Rent")
    film.do("fill", "#price", "2000", read_as=None)
    film.do("click", "button", has_pointer=True)
    assert studio.rehearse()[1] == 'fill {placeholder: Price} with "2000"'


def test_enter_waits_for_the_field_that_tab_has_led_to(studio, site):
    film = studio.film(EXPENSES.replace("out.innerText =", "fetch('/', {method: 'POST'}); out.innerText ="))
    film.type("#what", "Rent")
    film.do("press", "#what", "Tab")
    film.do("fill", "#price", "2000", read_as=None)
    film.do("press", "#price", "Enter", read_as=None)
    film.reread(value="Enter", after=film.shot())
    assert studio.rehearse()[1:3] == ['fill {placeholder: Price} with "2000"', 'press "Enter"']


def test_an_entry_that_a_page_has_taken_into_its_memory_is_not_corrected(studio):
    film = studio.film(EXPENSES.replace("this.reset(); ", ""))
    film.type("#what", "Rental one")
    film.do("fill", "#price", "20", read_as=None)
    film.do("click", "button", has_pointer=True)
    film.do("fill", "#what", "Rental of one", read_as=None)
    film.do("click", "button", has_pointer=True)
    entries = [step for step in studio.rehearse() if step.startswith("fill {label: What}")]
    assert entries == ['fill {label: What} with "Rental one"', 'fill {label: What} with "Rental of one"']


def test_a_pointer_just_off_the_button_that_changes_has_clicked_it(studio):
    film = studio.film("""<h1>Tip</h1><button id=tip style="padding: 12px" onclick="this.className = 'active'">Fifteen</button>
        <p style="margin-top: 60px"><button id=sum onclick="out.innerText = tip.className ? 'With a tip' : 'Nothing extra'">Sum up</button>
        <p id=out><style>.active {background: teal}</style>""")
    film.do("click", "#tip", has_pointer=True)
    word = film.box_of("Fifteen")
    below = word.centre._replace(y=word.centre.y + 27)
    film.reread(point=below, before=replace(film.shot_before, pointer=below), changed=(word.grown(10),))
    film.do("click", "#sum", has_pointer=True)
    assert studio.rehearse()[0] == "click {role: button, name: Fifteen}"


def test_a_flow_that_ends_with_a_key_that_did_nothing_is_not_ready(studio):
    app = """<h1>Pocket calculator of the club</h1><p id=out style="height: 30px"></p>
        <button id=two onclick="{}">Two</button>
        <p id=help onclick="tip.innerText = 'Ask at the counter'">Help</p><p id=tip></p><p>{}"""
    film = studio.film(app.format("out.innerText = 3", "78"))
    film.do("click", "#help", has_pointer=True)
    film.do("click", "#two", has_pointer=True)
    film.do("hover", "h1", read_as="click")
    film.unfilmed("out.innerText = 78")
    assert '"78"' in studio.stop(app.format("", ""))


def test_an_entry_that_only_the_video_has_lost_is_not_apart_from_the_flow(studio):
    app = """<h1>Chores of the week</h1><input id=chore aria-label=Chore>
        <button id=add onclick="out.innerText = chore.value; chore.value = ''">Add</button>
        <p id=out style="height: 30px"></p><p id=more onclick="innerText = 'That is all there is'">More</p>
        <p id=help onclick="tip.innerText = 'Ask anybody at home about what is left to do'; {}">Help</p><p id=tip>"""
    film = studio.film(app.format("out.innerText = ''"))
    film.type("#chore", "42")
    for selector in ("#add", "#help", "#more"):
        film.do("click", selector, has_pointer=True)
    stop = studio.stop(app.format(""))
    assert '"42"' in stop
    assert "own result" not in stop
