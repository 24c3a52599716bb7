"""An app shows other tips, and other free space, than it did in the video."""

import pytest

TIPS = {
    "Did you know?": "You can press the slash key anywhere to jump to the search field",
    "Work together": "Invite colleagues from the settings page, and they get an email at once",
}
FILMED, LIVE = TIPS
FORM = "<h2>Create a project</h2><p>Every project has a name and an owner<p>Both can be changed later on"


def opening(title, *, more=FORM, role="note"):
    return f"""<h1>Your projects</h1><button onclick="panel.hidden = false">New project</button>
        <div id=panel hidden>{more}<br><br><aside role={role}><b>{title}</b><p>{TIPS[title]}</aside></div>"""


def test_another_tip_beside_the_result_goes_under_review(studio):
    studio.film(opening(FILMED)).do("click", "button")
    steps = studio.rehearse(opening(LIVE))
    assert steps[0] == "click {role: button, name: New project}"
    assert any("taken for a tip" in note.why for note in studio.case.review)
    assert studio.passes(opening(FILMED))


@pytest.mark.parametrize("options", [{"more": ""}, {"role": "alert"}], ids=["alone", "a message"])
def test_other_prose_that_is_the_result_stops_the_draft(studio, options):
    studio.film(opening(FILMED, **options)).do("click", "button")
    assert "the video shows" in studio.stop(opening(LIVE, **options))


def test_free_space_may_differ_but_a_products_size_may_not(studio):
    app = """<h1>Your files</h1><button onclick="out.innerText = 'Folder was made'; size.innerText = 'SIZE'"
        >Make a folder</button><p id=out><p id=size>"""
    studio.film(app.replace("SIZE", "Free: 71.8GB")).do("click", "button")
    assert "expect {text: Folder was made}" in studio.rehearse(app.replace("SIZE", "Free: 69.5GB"))
    studio.film(app.replace("SIZE", "Plan: 128 GB")).do("click", "button")
    assert "256 GB" in studio.stop(app.replace("SIZE", "Plan: 256 GB"))


def test_another_tip_of_which_the_window_shows_only_the_title_stops_nothing(studio):
    low = "<style>aside {position: absolute; top: 570px}</style>"
    studio.film(opening(FILMED) + low).do("click", "button")
    assert studio.rehearse(opening(LIVE) + low)[0] == "click {role: button, name: New project}"
    assert any("taken for a tip" in note.why for note in studio.case.review)


TIMED = """<h1>Your notes</h1><button onclick="out.innerText = 'The note is saved'; foot.innerText = '{}'"
    >Save</button><p id=out><p id=foot style="position: fixed; bottom: 40px">"""


@pytest.mark.parametrize("filmed", ["", "Page: 34.65"])
def test_the_time_that_a_page_took_may_be_unread(studio, filmed):
    studio.film(TIMED.format(filmed).replace("bottom: 40px", "bottom: 90px; right: 0")).do("click", "button")
    assert "expect {text: The note is saved}" in studio.rehearse(TIMED.format("Page: 20.07 ms"))


def test_a_labelled_count_is_no_timing(studio):
    studio.film(TIMED.format("Page: 34")).do("click", "button")
    assert "Page: 20" in studio.stop(TIMED.format("Page: 20"))


def test_a_try_is_taken_back_though_the_page_then_draws_another_tip(studio):
    page = """<h1>Your flows</h1><p id=tab onclick="mark.innerText = 'Chosen'"
        ondblclick="mark.innerText = ''; out.innerText = 'Edit the name and description of this flow'">Billing</p>
        <p id=mark></p><p id=out></p><p id=tip style="position: absolute; top: 400px"></p>
        <script>tip.innerText = {}[(sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1) % 2]</script>"""
    page = FORM + page
    film = studio.film(page.format(["Search for nodes by their names"] * 2))
    film.do("dblclick", "#tab", read_as="click")
    steps = studio.rehearse(page.format(["Hold shift to move some wires", "Drag a file into this editor"]))
    assert steps[0].startswith("dblclick")
