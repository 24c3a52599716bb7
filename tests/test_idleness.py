"""A replay gives a page as long to finish a step as its rehearsal did."""

from dataclasses import replace

import pytest

from pytest_autotestai.cases.model import Browser
from tests.test_replay import case_of, replay

# Nothing on the screen tells when the page has taken in the box.
TAKES_ITS_TIME = """<h1>Order</h1><label><input type=checkbox onchange="noted(() => isGift = true)">Gift</label>
<p><button onclick="out.innerText = window.isGift ? 'Sent as a gift' : 'Sent as it is'">Send</button><p id=out>
<script>const noted = (note) => { const done = () => { note(); out.className = 'noted' }; %s }</script>"""
WORK = {
    "a timer": "setTimeout(done, 900)",
    "a fetch": "fetch('/slow').then(done)",
    "an XMLHttpRequest": "const r = new XMLHttpRequest(); r.onload = done; r.open('GET', '/slow'); r.send()",
    "an animation": "document.querySelector('h1').animate({opacity: [0.9, 1]}, 900).onfinish = done",
    "a fetch after a timer": "setTimeout(() => fetch('/slow').then(done), 200)",
}
STEPS = "check: Gift", "click: Send", "expect: Sent as a gift"


@pytest.mark.parametrize("work", WORK)
def test_work_that_shows_no_sign_is_waited_for(studio, work):
    studio.site.delays_s["/slow"] = 0.9
    film = studio.film(TAKES_ITS_TIME % "done()")
    film.do("check", "input")
    film.do("click", "button")
    studio.rehearse(TAKES_ITS_TIME % WORK[work])
    assert studio.case.browser.wait_for_idle
    assert studio.passes()


def test_a_page_that_answers_at_once_needs_no_such_wait(studio):
    film = studio.film(TAKES_ITS_TIME % "done()")
    film.do("check", "input")
    film.do("click", "button")
    studio.rehearse()
    assert studio.case.browser.wait_for_idle is None


def test_a_persons_no_stands(studio):
    film = studio.film(TAKES_ITS_TIME % "done()")
    film.do("check", "input")
    film.do("click", "button")
    draft = film.draft()
    draft = replace(draft, browser=replace(draft.browser, wait_for_idle=False))
    studio.rehearse(TAKES_ITS_TIME % WORK["a timer"], draft)
    assert studio.case.browser.wait_for_idle is False


def test_it_waits_under_a_frozen_clock_and_a_strict_policy(page, site):
    site.pages["/"] = TAKES_ITS_TIME % WORK["a timer"]
    site.headers["Content-Security-Policy"] = "script-src 'unsafe-inline'"
    browser = Browser(clock="2031-05-14T09:30", wait_for_idle=True)
    replay(page, replace(case_of(*STEPS), browser=browser), site.url)
    assert page.get_by_text("Sent as a gift").is_visible()


def test_a_page_that_is_never_idle_only_delays_the_step(page, site):
    site.pages["/"] = TAKES_ITS_TIME % "done(); setInterval(() => out.title = Math.random(), 10)"
    replay(page, replace(case_of(*STEPS), browser=Browser(wait_for_idle=True)), site.url)
    assert page.get_by_text("Sent as a gift").is_visible()


def test_a_late_step_to_another_page_is_waited_for(page, site):
    site.pages["/"] = TAKES_ITS_TIME % "setTimeout(() => location = '/gift', 300)"
    site.pages["/gift"] = (TAKES_ITS_TIME % "") + "<script>isGift = true</script>"
    replay(page, replace(case_of(*STEPS), browser=Browser(wait_for_idle=True)), site.url)
    assert page.url.endswith("/gift")
