"""The flags for CI, and other plugins beside ours."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import case
from tests.controls.server import FOLDER, serve

ROOT = Path(__file__).parents[1]
WORKFLOW = ROOT / "docs/ci.md"
QUICK = ("-o", "autotestai_step_timeout=1.5")


def test_a_read_only_run_rehearses_but_writes_nothing_and_can_insist_on_review(project):
    project.video("recordings/new.mp4", FOLDER / "changing-count.mp4")
    project.sidecar("recordings/old.yaml", case("unwanted", "rejected"))
    with serve() as server:
        options = ("--base-url", server.url, "--autotestai-read-only")
        project.run(*options).assert_outcomes(xpassed=1, skipped=1)
        result = project.run(*options, "--autotestai-require-approved")
    result.assert_outcomes(failed=1, skipped=1)
    result.stdout.fnmatch_lines(["*case `new`: It has not been reviewed*"])
    assert sorted(path.name for path in project.path.glob("recordings/*")) == ["new.mp4", "old.yaml"]


def test_failed_and_changed_cases_come_first(project, site):
    site.pages["/"] = "<p>Welcome"
    sidecar = project.sidecar(
        "recordings/a.yaml",
        case("same"),
        case("edited", steps="[expect_no: Old]"),
        case("failing", steps="[expect: No]"),
    )
    project.run("--base-url", site.url, *QUICK).assert_outcomes(passed=2, failed=1)
    sidecar.write_text(sidecar.read_text().replace("Old", "New"))
    order = [line.split("::")[1] for line in project.collected("--autotestai-recent-first")]
    assert order == ["failing[chromium]", "edited[chromium]", "same[chromium]"]


def test_beside_other_plugins(project, site, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS")
    site.pages["/"] = "<p>Welcome"
    site.pages["/flaky"] = "<p>Not yet"
    project.write(
        "conftest.py",
        f"""
        import pytest

        attempts = []

        @pytest.fixture
        def right_on_the_second_try(page):
            if attempts:
                page.route("{site.url}/flaky", lambda route: route.fulfill(body="Welcome", content_type="text/html"))
            attempts.append(page)
        """,
    )
    project.write("recordings/cassette.yaml", "interactions: []\nversion: 1")
    project.write(
        "tests/test_others.py",
        """
        import asyncio
        import pytest

        @pytest.mark.asyncio
        async def test_asynchronous():
            assert await asyncio.sleep(0, "done") == "done"

        @pytest.mark.vcr
        def test_with_a_cassette(vcr):
            assert len(vcr) == 0
        """,
    )
    flaky = case("flaky", steps="[goto: /flaky, expect: Welcome]", more="fixtures: [right_on_the_second_try]")
    project.sidecar("recordings/a.yaml", case("steady"), flaky)
    result = project.run(
        "--base-url", site.url, "--reruns=1", "--html=out.html", "--autotestai-report=our.html", *QUICK
    )
    assert result.parseoutcomes() | {"warnings": 0} == {"passed": 4, "rerun": 1, "warnings": 0}
    result.stdout.fnmatch_lines(["2 approved cases passed"])
    assert "a.yaml::flaky" in (project.path / "out.html").read_text()

    shards = [
        project.collected("--splits=3", f"--group={group}", "--autotestai-recent-first")
        for group in (1, 2, 3)
    ]
    assert sorted(test for shard in shards for test in shard) == sorted(project.collected())


def test_the_django_example(monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
    options = ["--autotestai-read-only", "--autotestai-require-approved", "-p", "no:cacheprovider", "-q"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=ROOT / "examples/django",
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert "approved cases passed" in result.stdout


def test_a_shard_may_be_empty_unless_all_are(project, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", os.environ["PYTEST_ADDOPTS"].replace("-p no:pytest-split", ""))
    project.sidecar("recordings/a.yaml", case("only", "rejected"))
    (command,) = re.findall(r"pytest (recordings --splits.*?)\n +env:", WORKFLOW.read_text(), re.DOTALL)
    last_shard = command.replace("${{ matrix.shard }}", "4").split()
    for more in ([], ["--numprocesses=1"]):
        result = project.run(*last_shard, *more)
        result.stdout.fnmatch_lines(["*this shard is empty*"])
        assert result.ret == 0
    assert project.run(*last_shard, "-k", "misspelt").ret == pytest.ExitCode.NO_TESTS_COLLECTED


def test_an_old_report_outside_the_project_does_not_cost_its_settings(project, tmp_path):
    project.write("pytest.ini", "[pytest]\nautotestai_app_errors = misspelt")
    (outside := tmp_path / "report.html").touch()
    refused = project.run("--autotestai-report", str(outside))
    refused.stderr.fnmatch_lines([f"*did not read *pytest.ini. *: --autotestai-report={outside}"])
    inside = project.write("out/report.html", "")
    for options in ([f"--autotestai-report={outside}"], ["--autotestai-report", str(inside)]):
        project.run(*options).stderr.fnmatch_lines(["*autotestai_app_errors can't be `misspelt`*"])
