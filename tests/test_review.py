"""The review app, as `autotestai review` serves it, in a real browser."""

import asyncio
import base64
import difflib
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from samples import NASTY

from conftest import case
from pytest_autotestai.cases.edits import with_value
from pytest_autotestai.cases.model import ReviewReason
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.errors import Refused
from pytest_autotestai.review import adding
from tests.controls.server import FOLDER, serve

RECORDINGS = Path(__file__).parents[1] / "recordings"
SLOW_MS = 120_000  # for reading a video, or a run, on a busy machine
DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def review(project):
    def start(*arguments):
        command = [sys.executable, "-m", "pytest_autotestai", "review", "--no-open", *arguments]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(server.send_signal, signal.SIGTERM)
        return server.stdout.readline().split()[-1]

    with ExitStack() as stack:
        yield start


@pytest.fixture
def page(page):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    page.set_default_timeout(SLOW_MS)
    yield page
    assert errors == []


def press(page, key):
    """For a key that saves, after which the page loads again."""
    with page.expect_event("load"):
        page.keyboard.press(key)


def changed_lines(before, after):
    return [
        " ".join(line.split())
        for line in difflib.ndiff(before.splitlines(), after.splitlines())
        if line[0] in "+-"
    ]


def test_from_a_dropped_video_through_a_mended_value_to_a_passing_test(project, review, page):
    sidecar = Sidecar(project.path / "recordings/Join [us].yaml", "it")
    older = project.write("recordings/Join [us].mov", "An earlier take")
    page.on("dialog", lambda dialog: dialog.accept())
    with serve() as app:
        page.goto(review("--base-url", app.url))
        page.evaluate(
            DROP, ["Join [us].mp4", base64.b64encode((FOLDER / "late-handlers.mp4").read_bytes()).decode()]
        )
        page.wait_for_url("**/case?*")
        assert sorted(path.name for path in older.parent.iterdir()) == ["Join [us].mp4", "Join [us].yaml"]
        page.keyboard.press("a")
        expect(page.get_by_role("status")).to_contain_text("still holds guesses")
        press(page, "t")
        expect(page.locator("#outcome")).to_have_text("ready")
        fill = page.locator(".step", has_text="Your name").last
        expect(fill.locator("rect")).to_have_count(2, timeout=SLOW_MS)
        for picture in fill.locator("img").all():
            picture.scroll_into_view_if_needed()
            picture.wait_for_function("(image) => image.naturalWidth > 1000")

        def misread(draft):
            index = next(at for at, step in enumerate(draft.steps) if step.value)
            steps = list(with_value(draft, index, "Sam Sampie").steps)
            steps[index] = steps[index].as_guess()
            return replace(draft, steps=tuple(steps), review=(ReviewReason("Hard to read", steps[index].at),))

        sidecar.update_case("join-us", misread)
        before = sidecar.text()
        page.reload()
        expect(page.locator("[data-key='2']")).to_contain_text("Sam Sample", timeout=SLOW_MS)
        press(page, "2")
        press(page, "a")
        changes = changed_lines(before, sidecar.text())
        assert [line for line in changes if line[0] == "+" and "Sam Sample" not in line] == [
            "+ status: approved"
        ]
        assert all(
            any(word in line for word in ("Sampie", "guess", "draft", "review", "Hard"))
            for line in changes
            if line[0] == "-"
        )

        page.locator(".step").last.focus()
        page.keyboard.press("x")
        page.locator("#picker button").first.wait_for()
        page.keyboard.type("your n")
        page.keyboard.press("ArrowDown")
        press(page, "Enter")
        assert sidecar.load()[0].steps[-1].target.text == "Your name"

        app.events.clear()
        project.run("--base-url", app.url).assert_outcomes(passed=1)
        assert app.events == [{"event": "join", "name": "Sam Sample"}]


def test_a_case_is_written_and_edited_from_the_keyboard_and_text_stays_text(project, review, page):
    page.goto(review())
    page.keyboard.press("w")
    page.keyboard.type("<b>By hand</b>")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("<b>By hand</b>")
    sidecar = Sidecar(project.path / "recordings/b-by-hand-b.yaml", "it")
    page.keyboard.press("j")
    for text in NASTY:
        page.keyboard.press("e")
        page.keyboard.insert_text(text)
        press(page, "Enter")
        assert sidecar.load()[0].steps[1].value == page.locator("code.value").text_content() == text

    page.keyboard.press("g")
    page.keyboard.insert_text("{rol: textbox}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean `role`?")
    page.get_by_role("textbox").fill('page.get_by_label("Find: all")')
    press(page, "Enter")
    page.keyboard.press("j")
    page.keyboard.press("Delete")
    press(page, "Enter")
    press(page, "r")
    (written,) = sidecar.load()
    assert [step.verb for step in written.steps] == ["goto", "fill", "expect"]
    assert (written.status, written.steps[1].target.locator) == ("rejected", 'page.get_by_label("Find: all")')


def test_a_change_on_disk_is_shown_and_neither_version_is_lost(project, review, page):
    path = project.sidecar(
        "recordings/a.yaml", case("a", "draft", "[{fill: Name, value: Old, at: 1}, expect: Done]")
    )
    page.goto(review() + "case?file=recordings/a.yaml&id=a")
    path.write_text(path.read_text().replace("[{fill", "[click: Theirs, {fill"))
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("recordings/a.yaml has changed on disk")
    expect(page.locator("#save")).to_be_hidden()
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    page.keyboard.type("Mine")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .added")).to_contain_text(["click: Theirs"])
    with page.expect_event("load"):
        page.get_by_role("button", name="Make my edit in that version").click()
    (both,) = Sidecar(path, "it").load()
    assert (both.status, both.steps[0].target.plain, both.steps[1].value) == ("draft", "Theirs", "Mine")


def test_a_video_that_the_browser_cannot_play_shows_its_frames(project, review, page):
    shutil.copytree(RECORDINGS, project.path / "recordings")
    page.route("**/video?*", lambda route: route.fulfill(body="not for browsers", content_type="video/mp4"))
    page.goto(review() + "case?file=recordings/sign-in.yaml&id=sign-in")
    page.locator("#still").wait_for_function("(image) => image.naturalWidth > 1000 && !image.hidden")
    expect(page.locator("#timeline button")).to_have_count(4, timeout=SLOW_MS)


def test_a_failure_and_its_repair(project, review, page, site):
    site.pages["/"] = "<button onclick=\"this.outerHTML = 'Saved'\">Save it</button>"
    path = project.sidecar(
        "recordings/a.yaml", case("a", steps="[click: {role: button, name: Save It}, expect: Saved]")
    )
    url = review("--base-url", site.url, "--", "--autotestai-repair", "-o", "autotestai_step_timeout=1")
    page.goto(url)
    page.keyboard.press("j")
    press(page, "Enter")
    press(page, "t")
    expect(page.get_by_role("heading", name="Last run: target changed")).to_be_visible()
    press(page, "o")
    press(page, "p")
    expect(page.locator(".added")).to_have_text("click {role: button, name: Save it}")
    expect(page.get_by_alt_text("The app now")).to_be_visible()
    proposals = (project.path / "autotestai-repairs.json").read_text()
    with page.expect_event("load"):
        page.get_by_role("button", name="Dismiss").click()
    assert (page.locator(".added").count(), "name: Save It" in path.read_text()) == (0, True)
    project.write("autotestai-repairs.json", proposals)
    page.reload()
    with page.expect_event("load"):
        page.get_by_role("button", name="Apply").click()
    assert "name: Save it" in path.read_text()


def test_only_its_own_pages_get_in_and_only_at_the_recordings(project, review):
    secret = project.write("private.mp4", "not to be served")
    recording = "recording: {file: ../private.mp4, sha256: 5f0f}"
    before = project.sidecar("recordings/a.yaml", case("a", "draft", more=recording)).read_text()
    project.write("notes.yaml", "private: notes")
    url = review()
    origin, place = url.rsplit("/", 2)[0], {"file": "recordings/a.yaml", "id": "a"}
    with httpx.Client(base_url=url, headers={"Origin": origin}, trust_env=False) as client:

        def upload(name, content=b"x"):
            return client.put("upload", params={"name": name}, content=content).status_code

        approval = {"version": "", "action": "approve"}
        statuses = {
            "own page": client.get("").status_code,
            "no token": client.get(f"{origin}/").status_code,
            "other token": client.get(f"{url[:-2]}/").status_code,
            "other host": client.get("", headers={"Host": "example.test"}).status_code,
            "other origin": client.post(
                "edit", params=place, json=approval, headers={"Origin": "null"}
            ).status_code,
            "long edit": client.post("edit", params=place, json={"text": "x" * 1_100_000}).status_code,
            "other file": client.get("case", params={"file": "notes.yaml"}).status_code,
            "video outside": client.get("video", params=place).status_code,
            "picture outside": client.get("picture", params={**place, "name": str(secret)}).status_code,
            "template": client.get("static", params={"name": "../report.html"}).status_code,
            "upload outside": upload("../b.mp4"),
            "upload of code": upload("conftest.py"),
            "empty upload": upload("b.mp4", b""),
        }
    assert list(statuses.values()) == [200, 403, 403, 403, 403, 413, 404, 404, 404, 404, 400, 400, 400], (
        statuses
    )
    assert [(path.name, path.read_text()) for path in project.path.glob("recordings/*")] == [
        ("a.yaml", before)
    ]


def test_an_upload_is_cut_off_at_its_limit(tmp_path, monkeypatch):
    async def endless():
        while True:
            yield b"x" * 600

    monkeypatch.setattr(adding, "MAX_UPLOAD_BYTES", 1000)
    with pytest.raises(Refused, match="is larger than"), ThreadPoolExecutor(1) as away_from_playwrights_loop:
        storing = adding.store_video(tmp_path, "a.mp4", 0, endless(), replaces=False)
        away_from_playwrights_loop.submit(asyncio.run, storing).result()
    assert list(tmp_path.iterdir()) == []
