"""Real pytest runs. Reading and rehearsal have stand-ins here, so that a "video" is a line of text."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

import pytest
import yaml

from conftest import case

if TYPE_CHECKING:
    from conftest import Project, Site

STAND_INS = """
    import sys
    from dataclasses import replace
    from types import SimpleNamespace

    from pytest_autotestai.cases.model import Case, Step, Target
    from pytest_autotestai.errors import RehearsalStopped

    def open_reading(video, sha256, cache_dir, *_, **__):
        assert cache_dir.is_dir()
        return SimpleNamespace(reading=video.read_text(), folder=cache_dir, conceal=lambda known: None)

    def draft_case(reading, recording, case_id):
        return Case(case_id, reading, "draft", (Step("expect", Target(plain=reading)).as_guess(),), recording)

    def rehearse(player, case, cached, *, save, **_):
        page = player.page
        page.goto(player.hands.base_url)
        if cached.reading == "bug" or cached.reading not in page.inner_text("body"):
            save(replace(case, confidence="low"), [])
        if cached.reading == "bug":
            raise ZeroDivisionError
        if cached.reading not in page.inner_text("body"):
            raise RehearsalStopped(f"The video shows {cached.reading}")
        save(replace(case, confidence="high", steps=(Step("expect", Target(text=cached.reading)),)), [])

    for name in ("reading.cache", "drafting.draft", "rehearsal.rehearse"):
        sys.modules[f"pytest_autotestai.{name}"] = SimpleNamespace(**globals())
"""
QUICK_FAILURES = ("-o", "autotestai_step_timeout=2")


@pytest.fixture(autouse=True)
def _stand_ins(project: Project) -> None:
    project.write("conftest.py", STAND_INS)


def approve(sidecar: Path) -> None:
    sidecar.write_text(sidecar.read_text().replace("status: draft", "status: approved"))


def test_from_a_dropped_video_to_a_passing_test(project: Project, site: Site) -> None:
    site.pages["/"] = "<h1>Welcome</h1>"
    video = project.write("recordings/Sign in (1).mp4", "Welcome")
    sidecar = video.with_suffix(".yaml")

    project.run("--collect-only").stdout.fnmatch_lines(
        ["autotestai: reading recordings/Sign in (1).mp4", "1 draft", "Next: start the app*--base-url*"]
    )
    assert site.requests == []

    result = project.run("--base-url", site.url)
    result.assert_outcomes(xpassed=1)
    result.stdout.no_fnmatch_line("*autotestai: reading*")
    result.stdout.fnmatch_lines(["1 draft ready for review", "Next: read recordings/Sign in (1).yaml, *"])
    assert site.requests.count("/") == 1

    approve(sidecar)
    video.unlink()
    approved = sidecar.read_bytes()
    result = project.run("--base-url", site.url, "-v", "-p", "no:cacheprovider")
    result.stdout.fnmatch_lines(
        ["recordings/Sign in (1).yaml::sign-in-1?chromium? PASSED*", "1 approved case passed"]
    )
    assert sidecar.read_bytes() == approved


def test_each_status_has_its_verdict(project: Project, site: Site) -> None:
    site.pages["/"] = "<h1>Welcome</h1>"
    project.write("recordings/stops.mp4", "Goodbye")
    project.write("recordings/crashes.mp4", "bug")
    project.sidecar(
        "recordings/by-hand.yaml",
        case("passes"),
        case("fails", steps="[expect: Welcom]"),
        case("works", "draft"),
        case("checks-nothing", "draft", "[goto: /]"),
        case("unwanted", "rejected"),
    )
    result = project.run("--base-url", site.url, "--junitxml=out.xml", "-rs", *QUICK_FAILURES)
    result.assert_outcomes(passed=1, failed=2, xpassed=1, xfailed=2, skipped=1)
    result.stdout.fnmatch_lines(
        [
            'recordings/by-hand.yaml, case `fails`: Result missing. Step 1 failed: expect "Welcom": *shows "Welcome"*',
            "  The app: *.pytest_cache/*/app.jpg",
            "*ZeroDivisionError*",
            "*case `checks-nothing`: It has no expectation*",
            "recordings/stops.yaml, case `stops`: The video shows Goodbye",
            "1 approved case passed, 2 cases failed, 1 draft ready for review, 2 drafts stopped, 1 skipped",
            "Next: see above why recordings/by-hand.yaml failed.",
            "SKIPPED ?1? recordings/by-hand.yaml:1: `unwanted`: rejected",
        ]
    )
    assert len(list(project.path.glob(".pytest_cache/**/fails-*/app.jpg"))) == 1
    assert len(ElementTree.parse(project.path / "out.xml").findall(".//testcase")) == 7
    assert "confidence: low" in (project.path / "recordings/stops.yaml").read_text()
    assert project.collected("--lf") == [
        "recordings/by-hand.yaml::fails[chromium]",
        "recordings/crashes.yaml::crashes[chromium]",
    ]


def test_a_case_gets_its_browser_settings_and_the_folders_fixtures(project: Project, site: Site) -> None:
    site.pages["/"] = """<script>const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
        document.write(`<p>${innerWidth} ${innerHeight} ${locale} ${timeZone} ${document.cookie}`)</script>"""
    project.write(
        "recordings/conftest.py",
        """
        import pytest

        @pytest.fixture(autouse=True)
        def signed_in(context, base_url):
            context.add_cookies([{"name": "user", "value": "sam", "url": base_url}])
        """,
    )
    browser = "browser: {viewport: 901x601, locale: de-DE, timezone: Asia/Tokyo}"
    steps = "[expect: 901 601 de-DE Asia/Tokyo user=sam]"
    project.sidecar("recordings/a.yaml", case("a", steps=steps, more=browser))
    project.run("--base-url", site.url, "--tracing=on").assert_outcomes(passed=1)
    assert list(project.path.glob("test-results/*/trace.zip"))


def test_what_is_collected(project: Project) -> None:
    wanted = ["e2e/beside.mp4", "recordings/a/deep.GIF", "recordings/b.mov", "tests/direct.mp4"]
    unwanted = ["tests/data/sample.mp4", "tests/clip.webm", "docs/intro.mp4", "recordings/._b.mov"]
    for name in [*wanted, *unwanted, "test-results/recordings/video.webm", "recordings/b.mp4"]:
        project.write(name, name)
    project.write("e2e/test_nothing.py", "")
    project.write("recordings/cassette.yaml", "interactions: [")
    project.sidecar("docs/example.yaml", case("example"))
    assert project.collected("-o", "collect_imported_tests=false") == [
        "e2e/beside.yaml::beside[chromium]",
        "recordings/a/deep.yaml::deep[chromium]",
        "recordings/b.yaml::b[chromium]",
        "recordings/b.yaml::b-2[chromium]",
        "tests/direct.yaml::direct[chromium]",
    ]
    assert project.collected("-o", "autotestai_recordings=docs") == [
        "docs/example.yaml::example[chromium]",
        "docs/intro.yaml::intro[chromium]",
    ]


def test_selecting_on_the_command_line(project: Project) -> None:
    project.write("clips/a.webm", "A")
    project.write("recordings/b.mp4", "B")
    a, b = "clips/a.yaml::a[chromium]", "recordings/b.yaml::b[chromium]"
    assert project.collected("clips/a.webm", "recordings/b.mp4") == [a, b]
    assert project.collected(a, "recordings/b.yaml::b", "recordings/b.mp4") == [a, b]
    assert project.collected("--ignore-glob=*.mp4", "-m", "autotestai") == [b]
    assert project.collected("--ignore=recordings/b.yaml") == []
    assert project.collected("--browser=webkit", "--browser=firefox", "-k", "not webkit") == [
        "recordings/b.yaml::b[firefox]"
    ]


def test_a_run_without_recordings_stays_light_and_silent(project: Project) -> None:
    project.write("conftest.py", "")
    project.write("pytest.ini", "[pytest]\ntestpaths = tests\n")
    project.write("tests/data/sample.mp4", "Sample")
    project.write("recordings/a.mp4", "A")
    project.write(
        "tests/test_light.py",
        """
        import sys

        def test_light():
            assert not {"cv2", "numpy", "yaml", "filelock", "pytest_autotestai.cases"} & set(sys.modules)
        """,
    )
    result = project.run()
    result.assert_outcomes(passed=1)
    result.stdout.no_fnmatch_line("*= autotestai =*")
    project.run("-v", "--collect-only").stdout.fnmatch_lines(
        [
            "recordings holds videos, but is not among `testpaths`.",
            "*not collected*",
            "  tests/data/sample.mp4",
        ]
    )


def test_recording_again(project: Project, site: Site) -> None:
    site.pages["/"] = "<p>One<p>Three"
    recording = f"recording: {{file: a.mp4, sha256: {hashlib.sha256(b'One').hexdigest()}}}"
    sidecar = project.sidecar(
        "recordings/a.yaml",
        case("a", steps="[ expect: One ] # mine", more=recording + "\nmarks: [autotestai]"),
    )
    before = sidecar.read_text()
    project.write("recordings/a.mp4", "Two")
    project.collected()
    project.write("recordings/a.mp4", "Three")

    result = project.run("--base-url", site.url, "-rs")
    result.assert_outcomes(passed=1, skipped=1, xpassed=1)
    result.stdout.fnmatch_lines(["*`a-2`: its video was recorded again, as `a-3`*"])
    assert sidecar.read_text().startswith(before)
    assert [case.get("replaces") for case in yaml.safe_load(sidecar.read_text())["cases"]] == [None, "a", "a"]
    assert sidecar.read_text().count("marks: [autotestai]") == 3

    sidecar.write_text("status: approved".join(sidecar.read_text().rsplit("status: draft", 1)))
    result = project.run("--base-url", site.url, "-rs")
    result.assert_outcomes(passed=1, skipped=2)
    result.stdout.fnmatch_lines(["*`a`: replaced by `a-3`"])


def test_under_xdist(project: Project, site: Site) -> None:
    site.pages["/"] = "<p>A<p>B"
    for name in "ABC":
        project.write(f"recordings/{name}.mp4", name)
    result = project.run("--base-url", site.url, "-n", "2")
    result.assert_outcomes(xpassed=2, xfailed=1)
    result.stdout.fnmatch_lines(["*The video shows C", "2 drafts ready for review, 1 draft stopped"])
    assert [path.read_text().count("- id:") for path in project.path.glob("recordings/*.yaml")] == [1, 1, 1]


def test_a_draft_is_rehearsed_in_one_browser(project: Project, site: Site) -> None:
    site.pages["/"] = "<p>A"
    project.write("recordings/a.mp4", "A")
    project.write(
        "recordings/conftest.py",
        """
        import shutil
        import pytest

        @pytest.fixture(scope="session")
        def browser(playwright):  # whatever its name
            program = shutil.which(playwright.chromium.executable_path) or shutil.which("chromium")
            return playwright.chromium.launch(executable_path=program)
        """,
    )
    result = project.run(
        "--base-url", site.url, "--browser=firefox", "--browser=chromium", "--browser=webkit"
    )
    result.assert_outcomes(xfailed=1, xpassed=2)
    result.stdout.fnmatch_lines(["*It runs in firefox once it has been rehearsed in chromium."])
