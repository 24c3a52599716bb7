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
