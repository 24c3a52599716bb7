"""An exported file does what its case does, with the plugin switched off."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from samples import ECHO_CASE, ECHO_PAGE, GROUP_CASES, GROUP_PAGE, NASTY, WEB_CASE, WEB_PAGES

from conftest import case
from pytest_autotestai.cases.verbs import VERBS

RECORDINGS = Path(__file__).parents[1] / "recordings"
RELEASED_TEMPLATES = Path(__file__).parent / "formats/1"
WITHOUT_PLUGIN = """
    import shutil
    import pytest

    @pytest.fixture(scope="session")
    def browser_type_launch_args(playwright):
        programs = playwright.chromium.executable_path, "chromium-headless-shell", "chromium"
        return {"executable_path": next(filter(None, map(shutil.which, programs)))}
"""

LOOKALIKE_PAGES = {
    "/": """<p id=out></p><button onclick="out.innerText = 'Saved'">Save</button>
        <button hidden>Save</button><button style="all: unset; display: block; height: 0; overflow: hidden">Save</button>
        <button>Save all</button><button>save</button><button>Twin</button><button>Twin</button>
        <label>Name <input oninput="out.innerText = value"></label><label>Name of firm <input></label>
        <label hidden>Name <input></label><input placeholder=Search><input placeholder=Search hidden>
        <p hidden>Saved</p><p hidden>Secret</p><p>Secret plans</p>
        <button onclick="setTimeout(() => out.innerText = 'Done', 4500)">Dawdle</button>
        <a href=slow>Slow</a> <a href=stuck>Stuck</a>""",
    # Its controls show at once, and work only once it is loaded.
    "/slow": """<img src=picture><form action=slow><input name=q aria-label=Query></form><p id=out></p>
        <button id=next>Next</button>
        <script>onload = () => {
          const round = sessionStorage.round = +(sessionStorage.round ?? 0) + 1;
          next.onclick = () => document.forms[0].submit();
          out.innerText = `Round ${round}` }</script>""",
    "/stuck": "<img src=endless><p>Arrived</p>",
    "/broken": "Welcome",
}
LOOKALIKE_CASES = {
    "PASSED": {
        "lookalikes": """[click: {role: button, name: Save}, expect: Saved, {fill: {label: Name}, value: Sam},
            expect: Sam, {fill: Name, value: Kim}, expect: Kim, {fill: Search, value: x}, expect_no: Secret,
            expect_no: {contains: secret plans}, {expect: {role: button, name: Save}, count: 1}]""",
        "slow_pages": """[click: Slow, click: Next, click: Next, {fill: Query, value: x}, press: Enter,
            click: Next, expect: Round 5]""",
    },
    "FAILED": {
        "twins": "[click: {role: button, name: Twin}, expect: Save]",
        "too_late": "[click: Dawdle, expect: Done]",
        "never_loads": "[click: Stuck, expect: Arrived]",
        "server_error": "[goto: /broken, expect: Welcome]",
    },
}


def exported(project, base_url, *arguments, options=()):
    assert project.command("export", "recordings/a.yaml", "--output", "plain/test_a.py", *options).ret == 0
    for check in (["check"], ["format", "--check"]):
        assert (
            subprocess.run([sys.executable, "-m", "ruff", *check, "--no-cache", "plain/test_a.py"]).returncode
            == 0
        )
    text = (project.path / "plain/test_a.py").read_text("utf-8")
    assert "pytest_autotestai" not in text
    assert [
        name
        for name in re.findall(r"^def (?!test_)(\w+\()", text, re.M)
        if text.count(name) < 2 and name != "hex_escape("
    ] == []
    project.write("plain/conftest.py", WITHOUT_PLUGIN)
    return project.run("plain", "-p", "no:autotestai", "--base-url", base_url, *arguments)


def outcomes(result):
    found = re.findall(r"::(?:test_)?(\w+)\[chromium\] (PASSED|FAILED|XFAIL)", str(result.stdout))
    return dict(found)


def received(site, path):
    found = [
        unquote(request.partition("?")[2]) for request in site.requests if request.startswith(f"{path}?")
    ]
    site.requests.clear()
    return found


def test_every_verb_works_in_replay_and_in_the_export(project, site):
    assert [verb for verb in VERBS if not re.search(rf"\b{verb}:", WEB_CASE + ECHO_CASE)] == []
    site.pages |= WEB_PAGES
    project.sidecar("recordings/a.yaml", WEB_CASE)
    project.write("recordings/files/photo.txt", "a photo")
    project.run("--base-url", f"{site.url}/app/").assert_outcomes(passed=1)
    exported(project, f"{site.url}/app/").assert_outcomes(passed=1)
    assert list(project.path.glob("test-results/*/result.png"))
    assert project.command("export", "web", "-o", "a.md").ret == 0
    assert "Accept the dialog `Your name?`. Answer it with `Ada`." in (project.path / "a.md").read_text(
        "utf-8"
    )


def test_the_short_forms_pass_and_fail_as_the_case_does(project, site):
    site.pages |= LOOKALIKE_PAGES
    site.delays_s |= {"/slow": 0.2, "/picture": 0.3, "/endless": 30}
    site.statuses["/broken"] = 500
    project.write("pytest.ini", "[pytest]\nautotestai_step_timeout = 3")
    cases = {name: steps for each in LOOKALIKE_CASES.values() for name, steps in each.items()}
    project.sidecar("recordings/a.yaml", *(case(name, steps=steps) for name, steps in cases.items()))
    wanted = {name: outcome for outcome, each in LOOKALIKE_CASES.items() for name in each}
    assert outcomes(project.run("--base-url", site.url, "-v")) == wanted
    project.write(
        "plain/test_z.py",
        """
        from playwright.sync_api import Expect, expect

        def test_others_keep_their_timeout(page):
            assert vars(expect) == vars(Expect())
        """,
    )
    assert outcomes(exported(project, site.url, "-v")) == wanted | {"others_keep_their_timeout": "PASSED"}


def test_a_step_is_one_short_line_and_only_needed_helpers_follow(project):
    steps = """[goto: /, click: {role: link, name: Contacts}, {fill: {label: Name}, value: Sam},
        click: {role: button, name: Save}, expect: Contact created]"""
    project.sidecar("recordings/a.yaml", case("a", steps=steps))
    project.command("export", "a", "-o", "test_a.py")
    text = (project.path / "test_a.py").read_text()
    assert re.findall(r"^(?:def|class) (\w+)", text, re.M) == ["test_a", "open_path", "find", "click"]
    (manual,) = re.findall(
        r"```python\n(.*?)```", (RECORDINGS.parent / "docs/exporting.md").read_text(), re.S
    )
    assert manual.replace("test_add_a_contact", "test_a").replace("Add a contact", "A case") in text


def test_a_template_of_the_first_release_still_works(project, site):
    site.pages["/"] = GROUP_PAGE
    project.sidecar("recordings/a.yaml", GROUP_CASES[1])
    exported(project, site.url, options=("--templates", str(RELEASED_TEMPLATES))).assert_outcomes(passed=1)
    assert "from __future__" in (project.path / "plain/test_a.py").read_text()


def test_awkward_values_arrive_as_they_were_written(project, site, page):
    site.pages["/"] = ECHO_PAGE
    project.sidecar("recordings/a.yaml", ECHO_CASE)
    project.run("--base-url", site.url, "--autotestai-report=report.html").assert_outcomes(passed=1)
    assert received(site, "/got") == NASTY
    exported(project, site.url).assert_outcomes(passed=1)
    assert received(site, "/got") == NASTY

    page.goto((project.path / "report.html").as_uri())
    assert page.locator("code.value").all_text_contents() == NASTY
    assert page.locator("script").count() == 0

    project.command("export", "echo", "-o", "a.md")
    page.set_content(MarkdownIt().render((project.path / "a.md").read_text("utf-8")))
    shown = [text.removesuffix("\n") for text in page.locator("code").all_text_contents()]
    assert [text for text in NASTY if text not in shown] == []
    assert (page.locator("h1").text_content(), page.locator("script").count()) == (NASTY[3] + NASTY[0], 0)


def test_examples_and_made_up_values_are_the_same_in_both(project, site, monkeypatch):
    monkeypatch.setenv("OWNER", "Kim")
    site.pages["/"] = GROUP_PAGE
    project.sidecar("recordings/a.yaml", *GROUP_CASES)
    result = project.run("--base-url", site.url, "-v")
    result.assert_outcomes(passed=3)
    result.stdout.fnmatch_lines(["*::table?chromium-short? PASSED*"])
    replayed = received(site, "/add")
    exported(project, site.url).assert_outcomes(passed=3)
    again = received(site, "/add")
    assert replayed[:2] == again[:2] == ["A.b|Kim", "Day (early)|Kim"]
    (name, owner), (other_name, other_owner) = replayed[2].split("|"), again[2].split("|")
    assert re.fullmatch(r"Night Shift [a-z]{6}", name)
    assert name != other_name
    assert owner == other_owner != "Sam"


def test_drafts_bugs_secrets_and_earlier_cases(project, site, monkeypatch):
    monkeypatch.setenv("WORD", "hunter2")
    site.pages["/"] = (
        """<input type=password placeholder=Word oninput="out.innerText = value.length"><p id=out></p><input id=off disabled>"""
    )
    project.write("pytest.ini", "[pytest]\nautotestai_step_timeout = 2")
    project.sidecar(
        "recordings/a.yaml",
        case("first", steps="[{fill: Word, secret: WORD}, expect: '7']"),
        case("then", steps="[expect: '7']", more="after: first"),
        case("doubtful", "draft", "[expect: Never]", "review: [{at: 2.5, why: 'It says \"x\"'}]"),
        case("buggy", steps="[{expect: Never, bug: Nothing shows}]"),
        case("mended", steps="[{expect_no: Never, bug: It showed}]"),
        case("locked", steps="[{fill: {css: '#off'}, secret: WORD}, expect: Never]"),
        case("unwanted", "rejected"),
    )
    result = exported(project, site.url, "-rx")
    result.assert_outcomes(passed=2, xfailed=2, failed=2)
    result.stdout.fnmatch_lines(
        ["*THE BUG IS FIXED: It showed*", 'At 2.5 s: It says "x"', "*Known bug: Nothing shows"]
    )
    assert "hunter2" not in (project.path / "plain/test_a.py").read_text() + str(result.stdout)


def test_a_manual_case_has_the_videos_frames_and_templates_can_be_replaced(project):
    shutil.copytree(RECORDINGS, project.path / "recordings")
    assert project.command("export", "recordings/sign-in.mp4", "-o", "out/by hand.md").ret == 0
    text = (project.path / "out/by hand.md").read_text()
    assert "3. In the field `Email`, enter `demo@example.com`." in text
    frames = [project.path / "out" / unquote(link) for link in re.findall(r"!\[.*\]\((.*)\)", text)]
    assert (len(frames), len({frame.read_bytes() for frame in frames})) == (6, 5)  # typing ends at the click

    project.write("mine/case.md.jinja", "{{ cases[0].title }} in {{ cases[0].steps|length }} steps")
    project.command("export", "sign-in", "-o", "short.md", "--templates", "mine")
    assert (project.path / "short.md").read_text() == "Sign in in 5 steps"


@pytest.mark.parametrize("output", ["recordings/a.yaml", "a.txt"])
def test_only_python_and_markdown_are_written(project, output):
    before = project.sidecar("recordings/a.yaml", case("a")).read_text()
    result = project.command("export", "a", "-o", output)
    assert (result.ret, (project.path / "recordings/a.yaml").read_text()) == (1, before)
    result.stderr.fnmatch_lines(["autotestai: The output must end in .py*"])


def test_an_export_replaces_no_persons_file_and_is_never_green_for_nothing(project):
    project.sidecar("recordings/a.yaml", case("a"), case("idle", steps="[click: Send]"))
    mine = project.write("test_mine.py", "# mine")
    project.command("export", "a", "-o", mine.name).stderr.fnmatch_lines(["*add --force."])
    project.command("export", "idle", "-o", "new.py").stderr.fnmatch_lines(["*has no expectation*"])
    assert mine.read_text() == "# mine"
