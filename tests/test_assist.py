"""A stopped draft is finished by showing, in a visible browser."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.flows.scoring.runs import Seen, TimedStep
from benchmarks.flows.scoring.stand_in import StandIn
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.format.parsing import parse_cases
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.errors import RehearsalStopped
from tests.person import desktop, person
from tests.test_edits_hold import TAGS

__all__ = ["desktop", "person"]

ROOT = Path(__file__).parents[1]

# Each button brings up a paragraph of its own, so that a missed one stops the rehearsal.
STAGES = """
<style>.menu button {display: none} .menu:hover button {display: inline} p {margin: 0; padding: 3px}</style>
<h1>Workshop</h1>
<div class=menu style="width: 300px; height: 30px"><span>Tools</span> <button id=sand onclick="say('The plank has been sanded smooth')">Sand</button></div>
<p><span id=plank ondblclick="say('Both ends are now cut square')">Oak plank</span>
  <span id=nail draggable=true>Long nail</span>
  <span id=box ondragover="event.preventDefault()" ondrop="say('Everything is back in its box')">Tool box</span>
<p><label>Finish <select onchange="say(this.value + ' will protect the whole surface')"><option>None<option>Varnish</select></label>
  <button id=done onclick="say('Thank you, that work is complete')">Done</button>
<div id=log></div>
<script>
  const say = (text) => log.insertAdjacentHTML("beforeend", `<p>${text}`);
  addEventListener("keydown", (event) => event.key === "g" && say("Glue was spread along every joint"));
  const changes = [];
  onload = () => new MutationObserver((some) => changes.push(...some.filter((each) => !log.contains(each.target))))
    .observe(document, {subtree: true, childList: true, attributes: true});
</script>
"""


def test_one_run_settles_every_stop_and_each_gesture_becomes_a_step(studio, person):
    film = studio.film(STAGES)
    page = film._page
    page.hover(".menu")
    film.do("click", "#sand", read_as=None)
    film.do("dblclick", "#plank", read_as=None)
    page.drag_and_drop("#nail", "#box")
    page.keyboard.press("g")
    film.do("click", "#done", name="Done")

    def script():
        assert "sanded smooth" in person.question.cause
        assert person.helper.get_by_role("img").evaluate("image => image.naturalWidth") == 800
        names = studio.page.evaluate("Object.getOwnPropertyNames(window)")
        person.move_to(".menu")
        person.click("#sand")
        yield
        person.click("#done")  # by mistake
        yield
        person.answer("Take back")
        yield
        person.click("#plank", "--repeat", 2, "--delay", 80, 1)
        yield
        person.drag("#nail", "#box")
        yield
        assert studio.page.context.pages == [studio.page]
        assert set(studio.page.evaluate("Object.getOwnPropertyNames(window)")) <= set(names)
        assert studio.page.evaluate("changes.length") == 0
        person.press("g")
        yield

    steps = person.rehearse(script)

    assert [step for step in steps if not step.startswith("expect")] == [
        "hover {text: Tools}",
        "click {role: button, name: Sand}",
        "dblclick {text: Oak plank}",
        "drag {text: Long nail} to {text: Tool box}",
        'press "g"',
        "click {role: button, name: Done}",
    ]
    assert person.question.number == 1
    assert not studio.case.why_not_approvable
    assert studio.passes()


def test_signing_in_at_the_start_writes_a_secret(studio, person, site, monkeypatch):
    monkeypatch.setenv("AUTOTESTAI_PASSWORD", "")
    monkeypatch.setenv("AUTOTESTAI_PASSWORD_GATE", "Kettle7")
    inner = "<h1>Your garden diary</h1><p>Beans and peas were sown last week<p><button onclick=\"this.outerHTML = 'Every bed is watered'\">Water</button>"
    studio.film(inner).do("click", "button", name="Water")
    site.pages["/diary"] = site.pages["/"]
    gate = """<form action=/diary method=post><p><label>User <input id=user></label>
        <p><label>Team <select><option>Red<option>Green</select></label>
        <p><label>Password <input id=word type=password></label> <label>Gate <input id=code></label>
        <label><input type=checkbox>Stay</label><button>Enter</button></form>"""

    def script():
        assert "not the page on which the video begins" in person.question.cause
        person.type("#user", "nina")
        person.press("Tab", "Down")
        yield
        person.type("#code", "Kettle7")
        person.press("Tab", "space")
        yield
        person.type("#word", "Kettle-Orange42")
        person.press("Return")
        yield

    steps = person.rehearse(script, gate)

    assert steps[:6] == [
        'fill {label: User} with "nina"',
        'select {role: combobox, name: Team} with "Green"',
        "fill {label: Gate} with the secret AUTOTESTAI_PASSWORD_GATE",
        "check {label: Stay}",
        "fill {label: Password} with the secret AUTOTESTAI_PASSWORD",
        'press "Enter"',
    ]
    assert os.environ["AUTOTESTAI_PASSWORD"] == "Kettle-Orange42"
    assert "Kettle" not in repr((studio.case, person.questions))
    assert studio.passes()


NEWS = """<h1>News</h1><button id=a onclick="say(one, 'First edition is printed', 'ONE')">Print</button>
<button id=b onclick="say(two, 'Second edition is posted', 'TWO')">Post</button>
<button id=c onclick="three.innerText = 'Every copy was shredded at once'">Shred</button>
<div id=one></div><div id=two></div><p id=three></p>
<script>const say = (box, text, tip) => {
  fetch("/", {method: "POST"});
  box.innerHTML = `<p>${text}</p><p class=tip-${box.id}>${tip}</p>`;
}</script>"""


def test_a_difference_is_fine_once_or_always_and_a_step_is_skipped(studio, person):
    film = studio.film(
        NEWS.replace("ONE", "Sunny spells are due today").replace("TWO", "Buy more green apples")
    )
    film.do("click", "#c", name="Shred")
    film.do("click", "#a", name="Print")
    film.do("click", "#b", name="Post")
    later = NEWS.replace("ONE", "Cloudy spells are due today").replace("TWO", "Buy more yellow apples")
    later = later.replace("Every copy was shredded at once", "The shredder is jammed with paper")

    def script():
        assert person.question.title == "After click {role: button, name: Shred}"
        person.answer("Skip this step")
        yield
        assert "Cloudy" in person.question.cause
        person.answer("this once")
        yield
        person.answer("always fine: ignore {css: p.tip-two}")
        yield

    steps = person.rehearse(script, later)

    assert "expect {text: Second edition is posted}" in steps
    assert not any(word in " ".join(steps) for word in ("Shred", "spells", "apples"))
    assert studio.case.ignore == (Target(css="p.tip-two"),)
    assert any("Cloudy" in reason.why for reason in studio.case.review)
    assert studio.passes()


def test_no_answer_makes_a_test_expect_a_server_error(studio, person, site):
    studio.film(NEWS.replace('fetch("/"', 'fetch("/print"')).do("click", "#a", name="Print")
    site.statuses["/print"] = 500

    def script():
        assert "status 500" in person.question.cause
        assert not [label for label in person.labels if label.startswith(("Go on", "This is"))]
        person.answer("Stop here")
        yield

    with pytest.raises(RehearsalStopped, match="status 500"):
        person.rehearse(script)
    assert not any(step.refused for step in studio.case.steps)


def test_one_key_makes_a_colliding_value_unique(studio, person):
    film = studio.film(TAGS.replace("HELD", ""))
    film.do("fill", "input", "Invoices", name="Name")
    film.do("click", "button", name="Add tag")

    def script():
        assert person.labels[0] == "Make “Invoices” unique in each run"
        person.press_in_the_helper("1")
        yield

    steps = person.rehearse(script, TAGS.replace("HELD", "'Invoices'"))

    assert (studio.case.steps[1].value, studio.case.steps[1].unique) == ("Invoices", True)
    assert "expect {text: The tag Invoices was added}" in steps


def test_a_failing_expectation_is_replaced_by_pointing_and_giving_up_keeps_the_stop(studio, person):
    film = studio.film(NEWS)
    film.do("click", "#a", name="Print")
    draft = film.draft()
    case = replace(draft, steps=(*draft.steps, Step("expect_url", argument="/archive")))

    def closing():
        person.helper.close()
        yield

    def pointing():
        person.click("h1")  # looking around does not get rid of it
        yield
        person.answer("Take back")
        yield
        person.answer("Point at what to expect")
        yield
        person.click("#b")
        yield

    with pytest.raises(RehearsalStopped, match="expect_url"):
        person.rehearse(closing, case=case)
    steps = person.rehearse(pointing, case=studio.case)

    assert steps[-1] == "expect {role: button, name: Post}"
    assert studio.page.locator("#two").inner_text() == ""


def test_an_unclear_value_a_file_and_a_dialog_are_asked_about(studio, person):
    film = studio.film(
        """<h1>Keep a document</h1><p><label>Owner <input id=owner style="font-size: 18px"></label>
        <p><label>Document <input type=file onchange="out.innerText = 'It is ready to be stored'" style="width: 95px"></label>
        <p><button onclick="if (!location.hash || confirm('Store it?')) out.innerText = 'Kept for ' + owner.value">Store</button>
        <p id=out role=status>"""
    )
    film.do("fill", "#owner", "Nguyễn Thị Hạnh", name="Owner")
    film.do("upload", "[type=file]", "lease.txt", read_as="click")
    film.do("click", "button", name="Store")
    (studio.folder / "lease.txt").write_text("A lease")
    asking = studio.site.pages["/"].replace("!location.hash || ", "")

    def script():
        assert person.question.title == "What was typed into {label: Owner}?"
        person.helper.get_by_role("textbox").fill("Nguyễn Thị Hạnh")  # no keyboard here has these letters
        person.answer("Use this text")
        yield
        person.answer("Upload lease.txt")
        yield
        person.answer("Accept the dialog")
        yield

    steps = person.rehearse(script, asking)

    assert steps[:2] == [
        'fill {label: Owner} with "Nguyễn Thị Hạnh"',
        'upload {label: Document} with "lease.txt"',
    ]
    assert [step.accept for step in studio.case.steps if step.verb == "click"] == ["Store it?"]
    assert studio.passes()


def test_the_benchmarks_stand_in_shows_the_steps_that_were_missed(studio, monkeypatch):
    film = studio.film(STAGES)
    film.do("dblclick", "#plank", read_as=None)
    film.do("select", "select", "Varnish", read_as=None)
    film.do("click", "#done", name="Done")
    true_steps = [
        TimedStep(verb="dblclick", selector="#plank", at=1.1),
        TimedStep(verb="select", selector="select", value="Varnish", at=2.1),
        TimedStep(verb="click", selector="#done", at=3.1),
    ]
    StandIn(true_steps, seen := Seen()).attend(monkeypatch)

    steps = studio.rehearse(assisted=True)

    assert [step.split()[0] for step in steps if not step.startswith("expect")] == [
        each.verb for each in true_steps
    ]
    assert seen.questions == 1


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "no terminal"),
        (["--autotestai-attended"], "no display"),
        (["-n", "2"], "xdist"),
        (["--autotestai-read-only"], "read-only"),
    ],
)
def test_it_refuses_at_once_where_nobody_could_answer(project, monkeypatch, arguments, why):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)

    result = project.run("--autotestai-assist", *arguments)

    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert why in str(result.stderr)


AT_THE_SHOP = '''
import os

import pytest

from tests.person import Person
from tools.filming.screen import Screen

BANNER = """addEventListener("DOMContentLoaded", () => location.pathname === "/cart" && document.body.insertAdjacentHTML(
  "beforeend", `<div style="position: fixed; inset: 0; background: #0006; display: grid; place-items: center">
  <p style="background: white; padding: 24px 32px; border-radius: 8px">We use cookies.
  <button id=accept onclick="this.closest('div').remove()">Accept</button></div>`))"""


@pytest.fixture(autouse=True)
def person(page):
    page.add_init_script(BANNER)
    person = Person(Screen(os.environ["DISPLAY"], 0, 0, 1, "Adwaita"))

    def script():
        person.click("#accept")
        yield
        assert "It will arrive in gift wrap" in person.question.cause
        person.answer("this once")
        yield

    with person.following(script):
        yield
'''


def test_an_edited_draft_of_a_real_video_is_finished_from_a_terminal(project, desktop, monkeypatch):
    shutil.copytree(ROOT / "demo", project.path / "demo")
    shutil.copy(ROOT / "conftest.py", project.path)
    project.video("recordings/checkout.mp4", ROOT / "recordings/checkout.mp4")
    project.run("--collect-only")
    sidecar = project.path / "recordings/checkout.yaml"
    draft = re.sub(r" +- check: Wrap it as a gift\n.*\n.*\n", "", sidecar.read_text())
    sidecar.write_text(draft.replace("Sam Sample", "Alex Doe").replace("Ireland", "Canada"))
    project.write("recordings/conftest.py", AT_THE_SHOP)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    command = shlex.join([sys.executable, "-m", "pytest", "--autotestai-assist", "-rA"])
    in_a_terminal = ["script", "--quiet", "--return", "--command", command, os.devnull]
    run = subprocess.run(
        in_a_terminal, env=desktop[0].environment, capture_output=True, text=True, timeout=300
    )

    assert "1 xpassed" in run.stdout and run.returncode == 0, run.stdout
    (case,) = parse_cases(sidecar.read_text(), sidecar.name)
    steps = "\n".join(map(describe, case.steps))
    assert (
        "click {role: button, name: Accept}\nexpect {text: Stoneware teapot was added to your cart.}" in steps
    )
    assert 'select {label: Country} with "Canada"' in steps
    assert re.search("^expect .*Alex Doe", steps, re.MULTILINE)
    assert "gift" not in steps
    assert case.browser.locale == "en-US"
