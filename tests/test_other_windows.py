"""The recorder's window lies over a part of the page as the video begins."""

from dataclasses import replace

APP = """<h1>Your plants</h1><p><input id=find placeholder="Search plants" size=50>
<button id=add onclick="main.innerHTML = '<h2>New plant</h2>Give it a name'; history.pushState(0, '', '/new')">Add</button>
<p>Herbs and shrubs that we have grown from seed in our own garden since last spring<main id=main>{}</main><p>Prices include the tax and the pot, and each plant comes with a label for its bed""".format(
    "".join(
        f"""<p><button onclick="fetch('/{name}', {{method: 'POST'}})" style="margin-left: 130px">Remove {name} now</button>"""
        for name in ("Basil", "Rowan", "Thyme")
    )
)
WINDOW = """<div id=other style="position: fixed; left: 100px; top: 70px; width: 300px; height: 230px; padding: 10px;
background: white; border: 2px solid gray; line-height: 30px">Screen capture<br>Microphone is muted<br>Pause now
<p id=hide>Hide this window</p></div>"""


def clicks(steps):
    return [step for step in steps if not step.startswith("expect")]


def test_the_click_that_brings_the_browser_up_is_a_step(studio):
    studio.film(APP + WINDOW + "<script>onmousedown = () => other.hidden = true</script>").do("click", "#add")
    assert clicks(studio.rehearse(APP)) == ["click {role: button, name: Add}"]


def test_a_click_in_the_window_does_not_go_through_to_the_page(studio):
    film = studio.film(APP + WINDOW + "<script>onmousedown = e => other.hidden = e.target != hide</script>")
    film.do("click", "#hide", has_pointer=True)
    film.do("click", "#add", has_pointer=True)
    assert clicks(studio.rehearse(APP)) == ["click {role: button, name: Add}"]
    assert not {"/Basil", "/Rowan", "/Thyme"} & set(studio.site.requests)
    assert any("another window" in reason.why for reason in studio.case.review)


def test_a_dialog_that_is_typed_in_is_no_other_window(studio):
    dialog = WINDOW.replace("<p id=hide>", "<input id=note><p id=hide onclick='other.hidden = true'>")
    film = studio.film(APP + dialog)
    film.type("#note", "Water weekly")
    film.do("click", "#hide")
    film.do("click", "#add")
    studio.stop(APP)
    assert "Water weekly" in str(studio.case.steps)


def test_the_apps_own_toolbar_is_not_the_recorders_window(studio):
    tools = "".join(f"<p>{name}" for name in ("Author", "Project", "Milestone", "Sorting", "Assignee"))
    film = studio.film(f"""<h1>Open tasks of the garden for this week and for the next one</h1><div id=bar>{tools}</div>
        <label><input type=checkbox onchange="bar.style.visibility = checked ? 'hidden' : ''"> Order seeds</label>
        <p>They are sorted by their age, and each shows who has opened it and when that was</p>
        <button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>""")
    film.do("check", "input", likely=False)
    ticked = film.last_shot
    film.do("uncheck", "input")
    film.do("click", "button")
    case = film.draft()
    film.reading = replace(film.reading, opening=film.reading.first, first=ticked)
    verbs = [step.split()[0] for step in clicks(studio.rehearse(case=case))]
    assert verbs == ["check", "uncheck", "click"]


def test_a_click_beside_a_link_that_only_puts_the_window_away_is_no_step(studio):
    app = APP + "<p><a id=home href='/home' onclick='return !window.other'>Garden shop</a>"
    studio.site.pages["/home"] = "Welcome back to the shop"
    film = studio.film(app + WINDOW + "<script>onmousedown = () => other.hidden = true</script>")
    film.do("click", "#home", has_pointer=True)
    film.do("click", "#add", has_pointer=True)
    assert clicks(
        studio.rehearse(
            app.replace("href='/home'", "href='#home' onmousedown=\"fetch('/home', {method: 'POST'})\"")
        )
    ) == ["click {role: button, name: Add}"]
