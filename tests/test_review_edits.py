"""What is typed into the review app is saved as typed, and no edit does more than it says."""

import hashlib
import random
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from samples import NASTY, WEB_CASE
from test_review import SLOW_MS, page, press, review

from conftest import case
from pytest_autotestai.cases.describe import describe, describe_fully
from pytest_autotestai.cases.format.parsing import parse_cases
from pytest_autotestai.cases.format.rendering import step_data, target_data, to_yaml
from pytest_autotestai.cases.model import Case, Recording, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import in_force, why_skipped, with_draft
from pytest_autotestai.cases.typed import typed_step, typed_target
from pytest_autotestai.errors import BrokenSidecar

__all__ = ["page", "review"]

PIECES = (
    "a",
    "B c",
    " ",
    "#",
    " #1",
    " # ",
    ": ",
    ":",
    ",",
    ", x: ",
    "{",
    "}",
    "[",
    "]",
    "'",
    '"',
    "\\",
    "*",
    "|",
    "- ",
    "\n",
    "é",
)


def type_in(page, key, text):
    page.keyboard.press(key)
    page.keyboard.insert_text(text)
    press(page, "Enter")


def take_of(name, status, video, more=""):
    sha256 = hashlib.sha256(name.encode()).hexdigest()
    return case(name, status, more=f"recording: {{file: {video}, sha256: {sha256}}}\n{more}")


@pytest.mark.parametrize(
    ("typed", "step", "comments"),
    [
        ("click: Order #1001", 'click "Order #1001"', ()),
        ("- expect: Total: $14.00 # with tax", 'expect "Total: $14.00"', ("with tax",)),
        ("# why\nfill: #1\nvalue: [*a] {b}", 'fill "#1" with "[*a] {b}"', ("why",)),
        ("expect: {text: Hello, Sam #2, within: {css: #out}}  # ours", 'expect {text: "Hello, Sam #2", within: {css: "#out"}}', ("ours",)),
        ("{fill: Time: start, value: 'a # b'}", 'fill "Time: start" with "a # b"', ()),
        ('click: "Save" #1', 'click "Save"', ("1",)),
        ('click: "Save" as draft', 'click "\\"Save\\" as draft"', ()),
        ("fill: Note\nvalue: |-\n  a: b # c\n  d", 'fill "Note" with "a: b # c\\nd"', ()),
        ("expect: {role: row}\nin_order: [No #1, No: 2]", 'expect {role: row} with "No #1", then "No: 2"', ()),
        ('click: page.get_by_text("a: b # c") # d', 'click page.get_by_text("a: b # c")', ("d",)),
    ],
)  # fmt: skip
def test_typed_text_needs_no_quotes(typed, step, comments):
    parsed, kept = typed_step(typed)
    assert (describe(parsed), kept) == (step, comments)


def test_what_a_dialog_begins_with_is_saved_unchanged_and_nonsense_is_refused():
    chance = random.Random(13)
    texts = [*NASTY, *("".join(chance.choices(PIECES, k=chance.randint(1, 6))) for _ in range(300))]
    (web,) = parse_cases("autotestai: 1\ncases:\n-" + WEB_CASE.replace("\n", "\n  "), "it")
    steps = list(web.steps)
    for text in filter(str.strip, texts):
        steps += [Step("fill", Target(plain=text), value=text, at=1.0)]
        steps += [Step("expect", Target(text=text, within=Target(plain=text)), in_order=(text, text))]
    for step in steps:
        assert typed_step(to_yaml(step_data(step))) == (step, ())
        assert not step.target or typed_target(to_yaml(target_data(step.target))) == (step.target, ())
    for text in texts:
        for typed in (text, f"click: {text}", f"click: {{text: {text}"):
            with suppress(BrokenSidecar):
                assert typed_step(typed)[0].verb == "click"


def test_edits_of_steps(project, review, page):
    steps = """
      - fill: {label: Search}
        value: mug
      - click: Enamel camp mug
      - expect: Mugs"""
    sidecar = Sidecar(project.sidecar("recordings/a.yaml", case("a", steps=steps)), "it")
    project.sidecar("recordings/accounts/in.yaml", case("admin"))
    page.goto(review() + "case?file=recordings/a.yaml&id=a")

    def written():
        return list(map(describe_fully, sidecar.load()[0].steps))

    type_in(page, "e", "mu")
    expect(page.locator("#followed li")).to_have_text(
        ['2. click "Enamel camp mug"', '2. click "Enamel camp mu"']
    )
    press(page, "b")
    assert written() == ['fill {label: Search} with "mu"', 'click "Enamel camp mug"', 'expect "Mugs"']

    # Another key of the step, and of its target, is changed on disk meanwhile.
    sidecar.path.write_text(
        sidecar.text().replace("{label: Search}", "{label: Search, nth: 0}").replace(": mu\n", ": cup\n")
    )
    page.keyboard.press("s")
    page.keyboard.insert_text("fill: {label: Find}\nvalue: mu\noptional: true")
    page.keyboard.press("Enter")
    with page.expect_event("load"):
        page.get_by_role("button", name="Make my edit in that version").click()
    assert written()[0] == 'fill {label: Find, nth: 0} with "cup", optional: true'
    page.keyboard.press("e")
    page.get_by_label("Unique").check()
    press(page, "Enter")

    type_in(page, "I", "goto: /")
    type_in(page, "i", "click: Order #1001 # the newest")
    type_in(page, "i", "click: Next")
    type_in(page, "g", "Total: $14.00")
    assert written()[:4] == [
        'goto "/"',
        'click "Order #1001"',
        'click "Total: $14.00"',
        'fill {label: Find, nth: 0} with "cup", unique: true, optional: true',
    ]
    assert '# the newest\n          - click: "Order #1001"' in sidecar.text()

    page.locator(".step").last.focus()
    page.keyboard.press("Delete")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("An approved case must keep an expectation")
    page.keyboard.press("Escape")
    page.keyboard.press("l")
    page.get_by_role("combobox").select_option(label="A case (accounts/in.yaml::admin)")
    with page.expect_event("load"):
        page.get_by_role("button", name="Save").click()
    assert (written()[-1], sidecar.load()[0].signed_in) == ('expect "Mugs"', "accounts/in.yaml::admin")


def test_going_through_the_drafts_in_a_narrow_window(project, review, page):
    long = "W" * 90
    for name in "abc":
        project.sidecar(
            f"recordings/{name}{long}.yaml", case(name, "draft", f"[expect: {long}]", f"review: [{long}]")
        )
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(review())
    is_within = "document.documentElement.scrollWidth <= innerWidth"
    assert page.evaluate(is_within)
    page.keyboard.press("j")
    press(page, "Enter")
    assert page.evaluate(is_within)
    visited = []
    for _ in range(4):
        press(page, "n")
        visited.append(page.url[-1])
    assert visited == ["b", "c", "a", "b"]

    # `n` comes while the page is about to load again.
    page.evaluate("""() => { const reload = reloadSaying; reloadSaying = (...said) => {
        reload(...said); document.querySelector("[data-key=n]").click() } }""")
    page.keyboard.press("a")
    page.wait_for_url("**id=c")
    expect(page.get_by_role("status")).to_be_hidden()
    press(page, "n")
    press(page, "n")
    assert page.url[-1] == "c"


def test_takes_of_one_flow(project, review, page, tmp_path):
    old = project.write("recordings/a.mp4", "a-3")
    takes = [take_of("a", "approved", "a.mp4"), take_of("a-2", "approved", "a.mp4", "replaces: a")]
    sidecar = Sidecar(
        project.sidecar("recordings/a.yaml", *takes, take_of("a-3", "approved", "a.mp4", "replaces: a-2")),
        "it",
    )
    project.sidecar("recordings/by-hand.yaml", case("by-hand"))
    project.write("recordings/by-hand.mp4", "New")
    project.sidecar("recordings/changed.yaml", take_of("changed", "approved", "changed.mp4"))
    project.write("recordings/changed.mp4", "New")
    url = review()

    page.goto(url + "case?file=recordings/a.yaml&id=a-2")
    press(page, "r")
    page.keyboard.press("a")
    expect(page.get_by_role("status")).to_contain_text("It would not run, since `a-3` has taken its place")
    press(page, "o")
    expect(page.locator("tr", has_text="a.yaml").locator(".badge")).to_have_text(
        ["approved", "replaced", "replaced"]
    )
    expect(page.locator(".row code")).to_have_text(["recordings/by-hand.mp4", "recordings/changed.mp4"])

    still = cv2.VideoWriter(str(tmp_path / "a.mov"), cv2.VideoWriter.fourcc(*"mp4v"), 5, (320, 240))
    for _ in range(5):
        still.write(np.full((240, 320, 3), 255, np.uint8))
    still.release()
    before, questions = sorted(old.parent.iterdir()), []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    for name, content, why in (
        ("a.mp4", b"Some notes", "holds no picture"),
        ("a.mov", (tmp_path / "a.mov").read_bytes(), "shows no click"),
    ):
        page.locator("#chooser").set_input_files({"name": name, "mimeType": "video/mp4", "buffer": content})
        expect(page.locator("#notice.bad")).to_contain_text(why, timeout=SLOW_MS)
        assert (sorted(old.parent.iterdir()), old.read_text(), len(sidecar.load())) == (before, "a-3", 3)
    assert questions == ["There is a recording called a.mp4 already. Replace it with this one?"] * 2


def test_whatever_is_decided_at_most_one_take_is_approved_and_runs_and_one_draft():
    chance = random.Random(13)
    for _ in range(300):
        cases, on_disk = (), {}
        for number in range(chance.randint(2, 9)):
            if not cases or chance.random() < 0.5:
                recording = Recording(chance.choice(["a.mp4", "a.mov"]), str(number))
                on_disk[recording.file] = recording
                cases = with_draft(cases, Case("a", "A", "draft", (), recording))
            else:
                one, status = (
                    chance.choice(cases),
                    chance.choice(["approved", "approved", "rejected", "draft"]),
                )
                cases = tuple(replace(each, status=status) if each is one else each for each in cases)
            running = [each for each in cases if not why_skipped(each, cases, on_disk.values())]
            approved = [each for each in cases if each.status == "approved"]
            assert [each for each in running if each.status == "approved"] == approved[-1:]
            assert sum(each.status == "draft" for each in running) <= 1
            assert all(in_force(each, cases) is approved[-1] for each in approved)


def test_a_page_whose_own_requests_are_cut_off_says_so(project, review, page):
    project.sidecar("recordings/a.yaml", case("a"))
    page.route(
        "**/*", lambda route: route.abort() if route.request.resource_type == "fetch" else route.continue_()
    )
    page.goto(review() + "case?file=recordings/a.yaml&id=a")
    expect(page.get_by_role("status")).to_contain_text("The review app does not answer")
