"""Cards that open under a passing pointer, and look like the answer to a click."""

from dataclasses import replace

import pytest

BUILDS = """<main id=view><h1>Workers</h1>
<p><a id=site href="#/site" onmouseenter="card.hidden = false" onmouseleave="%s">Website</a>
<p><a id=shop href="#/shop">Garden shop</a>
<div id=card hidden style="position: absolute; left: 250px; top: 90px; width: 200px">
<p>Prepare the worker<p>Check all links<p>Publish every page</div></main>
<script>onhashchange = () => view.innerHTML = `<h1>Latest build of ${location.hash.slice(2)}</h1>`</script>"""
CLOSES = "card.hidden = true"


def passing_over_a_link(studio):
    film = studio.film(BUILDS % "")
    film.do("hover", "#site", read_as="click", has_pointer=True)
    film.reread(changed=(film.box_of("links"),))
    return film


def test_a_link_to_another_route_is_not_followed_where_the_video_stays(studio):
    film = passing_over_a_link(studio)
    film.do("click", "#shop", has_pointer=True)
    assert studio.rehearse(BUILDS % "")[0] == "click {role: link, name: Garden shop}"
    assert not any("name: Website}: does not fit" in each for each in studio.record.tries)


@pytest.mark.parametrize("leaving", [CLOSES, f"setTimeout(() => {CLOSES}, 300)"])
def test_a_card_may_still_show_when_the_pointer_is_on_its_next_target(studio, leaving):
    film = passing_over_a_link(studio)
    film.do("hover", "#shop", read_as=None)
    lingering = replace(film.shot(), pointer=film.centre_of("#shop"))
    film.unfilmed(CLOSES)
    film.do("click", "#shop", has_pointer=True)
    film.reread(before=lingering, at=lingering.at + 0.1, until=lingering.at + 0.1)
    assert studio.rehearse(BUILDS % leaving)[0] == "click {role: link, name: Garden shop}"
    assert studio.passes()
