"""A disk that fills up, and a pytest that is killed, while a video is read."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.controls.server import FOLDER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs namespaces and /proc")
VIDEO = FOLDER / "changing-count.mp4"


@pytest.mark.parametrize(("folder", "setting"), [("scratch", "TMPDIR"), (".pytest_cache", "`cache_dir`")])
def test_a_full_disk_is_named_with_its_folder(project, folder, setting):
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("can't mount a small disk")
    project.write("recordings/a.mp4", VIDEO.read_bytes())
    script = f"""mkdir scratch .pytest_cache && mount -t tmpfs -o size=64k small {folder} &&
        TMPDIR=$PWD/scratch "$0" -m pytest; find {folder} -name '*.npz'"""
    said = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, sys.executable], capture_output=True, text=True
    )
    assert f"The disk is full: {project.path / folder}" in said.stdout
    assert f"{setting}, and run again" in said.stdout
    assert [word for word in ("Traceback", "a bug in", ".npz") if word in said.stdout + said.stderr] == []


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_killed_pytest_leaves_no_reader(project):
    for name in "ab":
        project.write(f"recordings/{name}.mp4", VIDEO.read_bytes() + b"\0\0\0\x09free" + name.encode())
    project.write(
        "conftest.py",
        """
        import time
        from pytest_autotestai.collection import backlog

        def start_and_hang(self, start=backlog.Backlog._start_helpers):
            start(self)
            print("helper", self._helpers[0].pid, flush=True)
            time.sleep(60)

        backlog._cores, backlog.Backlog._start_helpers = lambda: 2, start_and_hang
        """,
    )
    with subprocess.Popen([sys.executable, "-m", "pytest", "-s"], stdout=subprocess.PIPE, text=True) as run:
        try:
            reader = next(int(line.split()[-1]) for line in run.stdout if "helper " in line)
        finally:
            run.kill()
    deadline = time.monotonic() + 60
    while is_running(reader) and time.monotonic() < deadline:
        time.sleep(0.05)
    if is_running(reader):
        os.kill(reader, signal.SIGKILL)
        pytest.fail("the reader is still running")
    assert list(project.path.rglob("reading.json")) == []  # so it has not simply finished
