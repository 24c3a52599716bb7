"""Whatever happens to a run, no sidecar is damaged and no edit or approval is lost."""

import multiprocessing
import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from conftest import case
from pytest_autotestai.cases.sidecar import Sidecar
from tests.controls.server import FOLDER, serve

APPROVED = case("kept", "approved  # by Sam")


def keep_rewriting(path, started):
    sidecar = Sidecar(path, path.name)
    for number in count():
        sidecar.update_case("busy", partial(replace, title=f"{os.getpid()} {number} " * 200))
        started.set()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cheap fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_writer_that_is_killed_at_100_random_moments(project):
    path, chance = project.sidecar("a.yaml", APPROVED, case("busy", "draft")), random.Random(0)
    kept, forking = path.read_text().partition("  - id: busy")[0], multiprocessing.get_context("fork")
    for _ in range(100):
        started = forking.Event()
        writer = forking.Process(target=keep_rewriting, args=(path, started))
        writer.start()
        assert started.wait(60)  # so the last one has left no lock behind
        time.sleep(chance.uniform(0, 0.03))
        writer.kill()
        writer.join()
        assert Sidecar(path, "a.yaml").load()[1].title.count(str(writer.pid)) >= 200
        assert path.read_text().startswith(kept)


def test_two_runs_at_once_draft_and_rehearse_one_case(project):
    project.write("recordings/a.mp4", (FOLDER / "changing-count.mp4").read_bytes())
    path = project.sidecar("recordings/a.yaml", APPROVED)
    before = path.read_text()
    with serve() as server:
        command = [sys.executable, "-m", "pytest", "-k", "not kept", "--base-url", server.url]
        runs = [subprocess.Popen([*command, f"--output=out{number}"]) for number in range(2)]
        assert [run.wait() for run in runs] == [0, 0]
    _, draft = Sidecar(path, "a.yaml").load()
    assert path.read_text().startswith(before)
    assert not draft.holds_guesses


def test_an_edit_during_a_rehearsal_stays(project):
    project.video("recordings/a.mp4", FOLDER / "changing-count.mp4")
    project.write(
        "conftest.py",
        """
        from pathlib import Path
        import pytest

        @pytest.fixture(autouse=True)
        def a_person_in_an_editor(page):
            file = Path("recordings/a.yaml")
            page.once("load", lambda _: file.write_text(file.read_text().replace("steps:", "steps:\\n      - expect: Mine")))
        """,
    )
    with serve() as server:
        result = project.run("--base-url", server.url)
    result.stdout.fnmatch_lines(["*was edited while it was rehearsed. The edit is kept*"])
    assert "steps:\n      - expect: Mine\n" in (project.path / "recordings/a.yaml").read_text()


@pytest.mark.parametrize("error", ["ENOSPC", "EROFS"])
def test_approved_cases_run_where_nothing_can_be_written(project, site, error):
    site.pages["/"] = "<p>Welcome"
    project.write("recordings/a.mp4", (FOLDER / "changing-count.mp4").read_bytes())
    path = project.sidecar("recordings/a.yaml", APPROVED)
    before = path.read_text()
    project.write(
        "conftest.py",
        f"""
        import errno, os, sys

        def refuse_writing(event, arguments):
            writes = event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
            if writes and not isinstance(arguments[0], int):
                path = os.path.abspath(os.fsdecode(arguments[0]))
                if path.startswith({str(project.path)!r}) and "runpytest" not in path:
                    raise OSError(errno.{error}, os.strerror(errno.{error}), path)

        sys.addaudithook(refuse_writing)
        """,
    )
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["recordings/a.yaml: can't be written: *"])
    assert path.read_text() == before
