"""Menus, toasts and the pointer lie over the page, and not in the same place or for as long on both sides."""

from dataclasses import replace

import pytest

from pytest_autotestai.locating.snapshot import take_snapshot

MENU = """<style>#menu {display: none; position: absolute; background: white} #more:hover #menu {display: block}
</style><div id=more style="width: 160px"><a href="#">More</a><div id=menu>
<a href="#1">Print the labels</a><br><a href="#2">Call the driver</a><br><a href="#3">Close the depot</a></div></div>"""


def test_a_toast_that_the_person_waited_out_is_not_clicked(studio):
    app = """<h1>Parcels</h1><button id=save onclick="toast.hidden = false;
        setTimeout(() => toast.hidden = true, 3000)">Save</button><p id=out></p>
        <button id=add style="position: fixed; right: 60px; top: 40px"
        onclick="out.innerText = 'Which kind of parcel is it?'">Quick add</button>
        <div id=toast role=alert hidden onclick="this.hidden = true" style="position: fixed; right: 20px;
        top: 20px; padding: 25px 60px; background: lightgreen">Parcel saved</div>"""
    film = studio.film(app)
    film.do("click", "#save")
    film.do("click", "#add")
    assert "click {role: button, name: Quick add}" in studio.rehearse()


def test_a_toast_is_in_sight_over_the_edge_of_a_bar(page):
    page.set_content("""<div style="position: fixed; inset: 0 0 auto; height: 50px; background: silver"></div>
        <div style="position: fixed; top: 40px"><div style="background: lightgreen">Saved</div></div>""")
    assert [word.sight for word in take_snapshot(page).words] == ["shown"]


def test_a_menu_that_takes_the_last_letters_of_a_word_does_not_change_it(studio):
    app = """<h1>Parcels</h1><button onclick="menu.hidden = false">Send</button>
        <p style="font: 20px monospace">Supplier</p><div id=menu hidden style="position: absolute; top: 120px;
        left: {}px; padding: 30px; background: #333; color: white">Send it today</div>"""
    film = studio.film(app.format(110))
    film.do("click", "button")
    film.misread("Supplier", "Suppli", wider_px=-24)
    assert studio.rehearse(app.format(140))[-1] == "expect {text: Send it today}"


def test_a_key_fits_though_the_pointer_goes_on_to_open_a_menu(studio):
    film = studio.film(f"""{MENU}<h1 style="margin-top: 120px">Parcels</h1><p id=out></p>
        <input aria-label=Find onkeydown="if (event.key == 'Enter') out.innerText = 'Two found'">""")
    film.do("fill", "input", "Leeds")
    film.do("press", "input", "Enter")
    film.go_on_to("text=More")
    assert [step.split()[0] for step in studio.rehearse()][:2] == ["fill", "press"]


def test_a_video_that_ends_on_a_menu_under_the_pointer_ends_on_a_hover(studio):
    film = studio.film(f"""{MENU}<h1 style="margin-top: 120px">Parcels</h1><p id=out></p>
        <button onclick="out.innerText = 'Two parcels were found in the depot at Leeds today'">Find</button>""")
    film.do("click", "button")
    film.go_on_to("text=More")
    steps = studio.rehearse()
    assert steps[-2] == "hover {role: link, name: More}"
    assert studio.passes()
    assert studio.fails(studio.site.pages["/"].replace("#more:hover", "#none"))


def test_a_word_that_is_drawn_as_one_square_sign_is_an_icon(page):
    page.set_content("""<p>Club <i id=icon style="display: inline-block; font-size: 24px">chevron_right</i> ill
        <script>icon.style.scale = `${24 / icon.getBoundingClientRect().width} 1`</script>""")
    snapshot = take_snapshot(page)
    assert [word.text for word in snapshot.words] == ["Club", "ill"]
    assert len(snapshot.pictures) == 1


FILTERS = """<style>ul {position: absolute; z-index: 2; margin: 0; background: white; line-height: 32px; list-style: none; padding: 0 20px}
    span {display: inline-block; width: 250px}</style><h1>Dashboards</h1>
    <span><button id=liked onclick="show(this)">Favourite</button></span><span><button id=sure onclick="show(this)">Certified</button></span>
    <ul id=menu hidden><li>Always<li>Never</ul><div style="position: sticky; margin-top: 16px; height: 32px; background: #eee"></div>
    <p>Returns overview<p>Visitors overview<p><button id=help onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>
    <script>const show = (button) => button.parentElement.append(Object.assign(menu, {hidden: false}))</script>"""


def test_a_menu_with_the_same_choices_opens_below_another_button(studio):
    film = studio.film(FILTERS)
    film.do("click", "#liked")
    film.do("click", "#sure", changed=())
    film.do("click", "#help")
    clicks = [step for step in studio.rehearse() if step.startswith("click")]
    assert [step.split()[-1] for step in clicks] == ["Favourite}", "Certified}", "Help}"]


@pytest.mark.parametrize(("shots", "is_excused"), [(0, True), (4, False)])
def test_a_tooltip_that_the_pointer_has_brushed_is_gone_at_once(studio, shots, is_excused):
    film = studio.film("""<h1>Models</h1><button id=all onclick="rows.hidden = false">All</button>
        <p id=rows hidden>Nine of them are listed</p><p><button id=help onclick="out.innerText = 'Ask at the desk';
        window.tip?.remove()">Help</button><p id=out>""")
    film.do("click", "#all")
    film.draw("<p id=tip style='position: fixed; left: 400px; top: 300px'>Output cost breakdown for this one")
    for _ in range(shots):
        film.shot()
    film.do("click", "#help", has_pointer=True)
    if is_excused:
        assert studio.rehearse()[-1] == "expect {text: Ask at the desk}"
    else:
        assert "Output cost" in studio.stop()


def test_a_cell_that_swallows_clicks_gives_way_to_the_name_of_its_row(studio):
    rows = "".join(f"<tr id={name}><td>{name}<td class=bar>Paused" for name in ("Letters", "Photos"))
    script = """<script>addEventListener('click', ({target}) => {
        if (target.matches('td:not(.bar)')) out.innerText = `Details of ${target.innerText} are below`})</script>"""
    film = studio.film(f"<h1>Torrents</h1><table>{rows}</table><p id=out>{script}")
    film.do("click", "text=Photos", point=film.centre_of("#Photos .bar"))
    assert studio.rehearse()[0] == "click {text: Photos}"


def test_a_dialog_that_the_video_never_shows_is_not_taken_for_a_slow_answer(studio):
    app = """<h1>Watches</h1><button onclick="{}">Options</button>
        <div id=pane hidden style="position: fixed; top: 200px">{}</div>"""
    languages = "".join(
        f"<div>{each} is spoken here by many of our readers and writers</div>"
        for each in ("Danish", "German", "Polish", "Turkish", "Welsh")
    )
    film = studio.film(app.format("", languages))
    film.do("click", "button")
    early = film.last_shot
    film.unfilmed("pane.hidden = false")
    film.reread(
        after=film.shot(),
        answers=(early,),
        before=replace(film.shot_before, pointer=film.centre_of("button")),
    )
    film.do("click", "#pane", read_as="hover")
    other = "Summaries are not yet enabled, so choose a provider in the settings first"
    assert 'step 2, click "(icon)"' in studio.stop(app.format("pane.hidden = false", other))


def test_the_hint_beneath_a_field_is_neither_clicked_nor_expected(studio):
    film = studio.film("""<h1>Book</h1><style>input {position: absolute; top: 100px; font: inherit; background: none}</style>
        <input id=hint readonly tabindex=-1><input id=own aria-label=Language
        onfocus="hint.value = 'Old English'; out.innerText = 'Nine languages are known'"><p id=out style="margin-top: 90px">""")
    film.do("click", "#own")
    steps = studio.rehearse()
    assert steps[0] == "click {label: Language}"
    assert "Old English" not in "".join(steps)


def test_a_toast_that_outlasts_a_dialog_in_the_video_may_hide_a_button(studio):
    app = """<h1>Your tags</h1><p style="position: absolute; top: 100px; margin: 0">Keep these</p>
        <p style="margin-top: 120px"><button id=drop onclick="toast.hidden = false">Drop</button>
        <button id=open onclick="box.showModal(); {}">Language</button>
        <p id=toast role=alert hidden style="position: fixed; top: 100px; margin: 0; background: lightgreen">The tag is being removed</p>
        <dialog id=box style="margin-top: 90px; margin-left: 20px; width: 400px">Choose how we speak <button id=shut onclick="box.close()">Cancel</button></dialog>"""
    film = studio.film(app.format(""))
    for button in ("#drop", "#open", "#shut"):
        film.do("click", button)
    assert "click {role: button, name: Cancel}" in studio.rehearse(app.format("toast.hidden = true"))


def test_a_tooltip_is_known_by_its_class(studio):
    page = """<style>#tip {{display: none}} button:hover ~ #tip {{display: block}}</style><h1>Your runs</h1>
        <button onclick="out.innerText = 'It has been started'">Start</button><p id=out></p>{}"""
    film = studio.film(page.format(""))
    film.do("click", "button")
    tip = '<div id=tip style="position: fixed; left: 120px; top: 80px"><div class={}>2 of 5 runs</div></div>'
    assert "It has been started" in studio.rehearse(page.format(tip.format("Tooltip_a1")))[-1]
    for other in ("Panel_a1", "invalid-tooltip"):
        assert "2 of 5" in studio.stop(page.format(tip.format(other)), film.draft())
