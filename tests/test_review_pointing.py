"""Mending a case in the review app without YAML: pointing, `unique`, `secret`, `signed_in`, assist, repairs."""

import gzip
import hashlib
import json
import re
import time
from dataclasses import replace

from playwright.sync_api import expect
from test_review import SLOW_MS, page, press, review

from conftest import case
from pytest_autotestai.cases.describe import describe, describe_fully
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.locating.naming import name_element
from pytest_autotestai.locating.pointing import Replica, load_map, save_map
from pytest_autotestai.locating.snapshot import handle_of, take_snapshot

__all__ = ["page", "review"]

QUICK = ("--", "-o", "autotestai_step_timeout=1")
ORDERS = """<style>body > * {position: absolute; left: 0; width: 300px; height: 40px; margin: 0}</style>
<input aria-label=Name style="top: 0" id=who><input aria-label=Code style="top: 50px" id=code>
<select aria-label=Size style="top: 100px" id=size><option>S<option>L</select>
<button style="top: 150px" onclick="fetch(`/order?${size.value}`); out.textContent = `Thanks, ${who.value}`;
  sum.textContent = 'Total: $14.00'; echo.textContent = `Code ${code.value}`">Place order</button>
<p style="top: 200px" id=out></p><p style="top: 250px" id=sum></p><p style="top: 300px" id=echo></p>"""
NAMED = """<style>.bin::before {content: "Bin"} .hand {cursor: pointer}</style>
<table><tr><td>Lamp<td><button>Add</button><tr><td>Desk<td><button>Add</button></table>
<button hidden>Save</button><button style="visibility: hidden">Save</button><details><summary>More</summary><button>Save</button></details>
<button>Save</button> <button class=bin></button> <input type=submit value=Send> <div class=hand><b>Open</b> it</div>
<label>Email <input value=a@b.example></label> <label><input type=checkbox checked>Gift</label>
<a href=/inbox>Inbox (3)</a> <a href=/help><svg width=20 height=20><title>Help</title><circle r=9 /></svg></a>
<p id=host></p><script>host.attachShadow({mode: "open"}).innerHTML = "<button>Inside</button>"</script>
<p style="position: absolute; top: 0; left: 500px">Under</p><p style="position: absolute; top: 0; left: 490px; width: 90px; background: red">Over</p>
<iframe title=Pay srcdoc="<button>Save</button>"></iframe>"""
# A rehearsal that stops as a real one does, with no video to read.
STOPPING = """
    import sys
    from dataclasses import replace
    from types import SimpleNamespace

    from pytest_autotestai.cases.model import ReviewReason
    from pytest_autotestai.errors import RehearsalStopped

    def open_reading(*_, **__):
        return None

    def rehearse(player, case, cached, *, log, save, **_):
        player.page.goto(player.hands.base_url)
        for step in case.steps[:2]:
            player.perform(step)
        log.failure_picture(player.page)
        log.record.collides = case.steps[0].key
        save(replace(case, review=(ReviewReason("The rehearsal stopped here: taken", 2.0),)), [])
        raise RehearsalStopped("The name is taken")

    for name in ("reading.cache", "rehearsal.rehearse"):
        sys.modules[f"pytest_autotestai.{name}"] = SimpleNamespace(**globals())

    def pytest_configure(config):
        if config.getoption("autotestai_assist") and config.getoption("autotestai_attended"):
            import pytest

            raise pytest.UsageError("Assist needs a display")
"""


def point(page, picture, top):
    """At the element of ORDERS that begins there."""
    picture.scroll_into_view_if_needed()
    picture.wait_for_function("(image) => image.naturalWidth")
    scale = picture.evaluate("(image) => image.width / image.naturalWidth")
    picture.click(position={"x": 100 * scale, "y": (top + 20) * scale}, force=True)
    page.locator("#pointing form, #pointing .error:not(:empty)").first.wait_for()


def take(page, label):
    with page.expect_event("load"):
        page.get_by_role("button", name=label, exact=True).click()


def test_an_element_of_a_picture_gets_the_name_that_it_had_alive(page, browser, tmp_path):
    page.set_content(NAMED)
    save_map(page, tmp_path / "map", [])
    shown = [each for each in take_snapshot(page).elements if each.sight == "shown" and each.tag != "iframe"]
    alive = {name_element(page, handle_of(page, each), each) for each in shown}
    with browser.new_page() as blank:
        named = set()
        for spot in load_map(tmp_path / "map"):
            replica = Replica(blank, spot, [])
            named.add(replica.target(replica.pointed))
    assert named == alive
    assert len(named) > 15
    captions = {spot.name for spot in load_map(tmp_path / "map")}
    assert captions >= {"Save, button", "Send, button", "bin, button", "Email, field", "Gift, checkbox"}
    assert captions >= {"Inbox (3), link", "Help, link", "Open it, text", "Inside, button"}


def test_a_case_is_mended_by_pointing_alone(project, review, page, site, monkeypatch):
    site.pages["/"] = ORDERS
    monkeypatch.setenv("SHOP_CODE", "hunter two")
    steps = "[{fill: Name, value: Sam, unique: true}, {fill: Code, value: hunter two}, click: Buy, expect: Ordered]"
    sidecar = Sidecar(project.sidecar("recordings/a.yaml", case("a", "draft", steps)), "it")
    page.goto(review("--base-url", site.url, *QUICK) + "case?file=recordings/a.yaml&id=a")
    notice, ending = page.get_by_role("status"), page.locator("#ending [data-picture] img")

    page.keyboard.press("j")
    page.keyboard.press("e")
    page.get_by_label("A secret").check()
    page.get_by_role("textbox").fill("hunter two")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("name of an environment variable")
    page.get_by_role("textbox").fill("SHOP_CODE")
    press(page, "Enter")
    expect(notice).to_contain_text("The step enters the secret SHOP_CODE")

    press(page, "t")
    expect(notice).to_have_class("bad")
    expect(notice).to_contain_text('Step 3 failed: click "Buy"')
    expect(page.locator("#ending h2")).to_be_in_viewport()
    point(page, ending, 150)
    expect(page.locator("#pointing .chosen")).to_have_accessible_name(re.compile(r"^\w.*, button$"))
    take(page, "Make it the step's target")
    point(page, ending, 100)
    page.get_by_label("The entry").select_option("L")
    take(page, "Choose it")

    press(page, "t")
    point(page, ending, 300)
    expect(page.locator("[data-group=expect] button")).to_have_count(0)  # it would quote the secret
    page.keyboard.press("Escape")
    point(page, ending, 200)
    take(page, "Make it the step's target")
    point(page, ending, 250)
    page.get_by_label("A new step goes").select_option("after")
    take(page, 'Expect "Total: $14.00"')
    point(page, page.locator("#step-1 [data-picture] img"), 0)
    take(page, 'Expect it to hold "Sam"')

    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("Its last run stopped, and it has not run since")
    assert sidecar.load()[0].status == "draft"
    press(page, "Enter")
    assert list(map(describe, sidecar.load()[0].steps)) == [
        'fill "Name" with "Sam"',
        'expect {label: Name} with "Sam"',
        'fill "Code" with the secret SHOP_CODE',
        'select {label: Size} with "L"',
        "click {role: button, name: Place order}",
        'expect {text: "Thanks, Sam"}',
        'expect {text: "Total: $14.00"}',
    ]
    kept = [gzip.decompress(path.read_bytes()) for path in project.path.glob(".pytest_cache/**/*.map")]
    assert kept and not any(b"hunter" in each for each in [*kept, sidecar.path.read_bytes()])

    project.run("--base-url", site.url).assert_outcomes(passed=1)
    assert site.requests.count("/order?L") == 2
    page.reload()  # the plain run took no pictures, and has left the earlier ones
    expect(page.locator("#step-1 figcaption")).to_contain_text("an earlier run")
    point(page, page.locator("#step-5 [data-picture] img"), 150)
    expect(page.locator("#pointed")).to_have_text("{role: button, name: Place order}")


def test_a_stop_offers_unique_and_assist(project, review, page, site, monkeypatch):
    site.pages["/"] = ORDERS
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    project.write("conftest.py", STOPPING)
    project.write("recordings/a.mp4", "A")
    recording = f"recording: {{file: a.mp4, sha256: {hashlib.sha256(b'A').hexdigest()}}}"
    steps = (
        "[{fill: Name, value: Sam, at: 1}, {fill: Code, value: X, at: 2}, {hover: Buy, at: 3}, expect: Done]"
    )
    sidecar = Sidecar(project.sidecar("recordings/a.yaml", case("a", "draft", steps, recording)), "it")
    sidecar.update_case("a", lambda a: replace(a, steps=(*a.steps[:2], *(s.as_guess() for s in a.steps[2:]))))
    page.route("**/sightings?*", lambda route: route.fulfill(json={"duration": 0, "steps": []}))
    page.goto(review("--base-url", site.url) + "case?file=recordings/a.yaml&id=a")

    page.keyboard.press("h")
    expect(page.locator("#notice.bad")).to_contain_text("display", timeout=SLOW_MS)
    press(page, "t")
    expect(page.locator("#notice.bad")).to_have_text("The run stopped. The name is taken")
    expect(page.locator("[data-unique]")).to_have_text(["Make “Sam” unique u"])
    expect(page.locator("[data-state=failed]")).to_have_id("step-2")
    press(page, "u")
    point(page, page.locator("#ending [data-picture] img"), 100)
    take(page, 'Let {css: "#size"} differ from the video')
    assert [area.css for area in sidecar.load()[0].ignore] == ["#size"]
    take(page, "Remove")
    point(page, page.locator("#ending [data-picture] img"), 150)  # step 2 was done, so this is for the next
    page.get_by_label("A new step goes").select_option(label="in place of step 3")
    take(page, "Click")
    first, _, third, _ = sidecar.load()[0].steps
    assert sidecar.load()[0].ignore == ()
    assert describe_fully(first) == 'fill "Name" with "Sam", unique: true'
    assert (describe(third), third.at, third.is_guess) == (
        "click {role: button, name: Place order}",
        3,
        False,
    )


def test_a_failed_case_leads_to_its_repair_and_to_the_value_that_collides(project, review, page, site):
    form = "<input aria-label=Group><input aria-label=Owner><button onclick=\"out.innerHTML = '{}'\">{}</button><div id=out></div>"
    site.pages["/"] = form.format("<p>Night</p><p>Night</p>", "Save It")
    steps = "[{fill: Owner, value: Sam}, {fill: Group, value: Night}, click: {role: button, name: Save It}, click: Night, expect: Night]"
    path = project.sidecar("recordings/a.yaml", case("a", steps=steps))
    page.goto(review("--base-url", site.url, *QUICK) + "case?file=recordings/a.yaml&id=a")
    press(page, "t")
    expect(page.locator("[data-unique]")).to_have_text(["Make “Night” unique u"])

    site.pages["/"] = form.format("<p>Night</p>", "Save it")
    project.run("--base-url", site.url, *QUICK[1:]).assert_outcomes(failed=1)
    page.reload()
    assert page.locator("#step-3 [data-picture]").get_attribute("data-picture") == "app.jpg"
    press(page, "f")
    expect(page.locator("#proposals .added")).to_be_in_viewport()
    (record,) = project.path.glob(".pytest_cache/**/run.json")
    failed = record.read_text()
    record.write_text(json.dumps({**json.loads(failed), "outcome": "passed", "ended": time.time()}))
    page.reload()
    expect(page.locator("#proposals")).to_have_count(0)  # as for a file from CI, once the case passes here
    record.write_text(failed)
    page.reload()
    take(page, "Apply")
    assert "name: Save it" in path.read_text()
