"""Which browser runs when Playwright's own is not installed."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from conftest import Project, Site

CHROMIUM, SHELL = map(shutil.which, ("chromium", "chromium-headless-shell"))
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="needs a `chromium` on PATH")


@pytest.fixture(autouse=True)
def _two_cases_and_no_own_browser(project: Project, site: Site, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(project.path / "none"))
    site.pages["/"] = "<script>document.write(`<p>${navigator.userAgent}`)</script>"
    cases = (f"{{id: {name}, title: A, status: approved, steps: [expect: Mine]}}" for name in "ab")
    project.sidecar("recordings/a.yaml", *cases)


def launch_with(project: Project, **arguments: object) -> None:
    project.write(
        "conftest.py",
        f"""
        import pytest

        @pytest.fixture(scope="session")
        def browser_type_launch_args(browser_type_launch_args):
            return {{**browser_type_launch_args, "args": ["--user-agent=Mine"], **{arguments!r}}}
        """,
    )


@needs_chromium
def test_one_from_path_stands_in_with_the_projects_arguments(project: Project, site: Site) -> None:
    launch_with(project)
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=2)
    said = f"Playwright's own Chromium is not installed, so {SHELL or CHROMIUM} was used."
    assert str(result.stdout).count(said) == 1


@needs_chromium
def test_a_chosen_program_is_used_without_comment(project: Project, site: Site) -> None:
    launch_with(project, executable_path=CHROMIUM)
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=2)
    result.stdout.no_fnmatch_line("*is not installed*")


def test_nothing_stands_in_for_a_chosen_channel(project: Project, site: Site) -> None:
    project.run("--base-url", site.url, "--browser-channel=chromium").assert_outcomes(errors=2)


def install_off_path(project: Project, monkeypatch: pytest.MonkeyPatch, **programs: str | None) -> None:
    """As on macOS and Windows. Other channels get the answer for one that no test machine has."""
    monkeypatch.setenv("PATH", str(project.path))
    project.write(
        "recordings/conftest.py",
        f"""
        from types import SimpleNamespace
        import pytest

        @pytest.fixture(scope="session")
        def browser_type(browser_type):
            def launch(channel=None, **options):
                assert "--autofill-server-url=data:," in options["args"]  # for Playwright's own too
                if program := {programs!r}.get(channel):
                    return browser_type.launch(executable_path=program, **options)
                return browser_type.launch(channel=channel and "msedge-canary", **options)

            return SimpleNamespace(launch=launch)
        """,
    )


@pytest.mark.skipif(SHELL is None, reason="needs a `chromium-headless-shell` on PATH")
def test_one_that_only_playwright_finds_stands_in(
    project: Project, site: Site, monkeypatch: pytest.MonkeyPatch
) -> None:
    launch_with(project)
    install_off_path(project, monkeypatch, msedge=SHELL)
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=2)
    result.stdout.fnmatch_lines(["*is not installed, so Microsoft Edge was used."])


def test_with_no_browser_at_all(project: Project, site: Site, monkeypatch: pytest.MonkeyPatch) -> None:
    install_off_path(project, monkeypatch)
    result = project.run("--base-url", site.url)
    result.assert_outcomes(errors=2)
    result.stdout.fnmatch_lines(
        ["*no Chrome, Chromium or Edge was found. To get it, run: playwright install chromium"]
    )
    result.stdout.no_re_match_line("E   ")
