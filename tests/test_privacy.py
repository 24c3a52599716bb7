"""Nothing leaves the machine, and nothing is left in the home folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.apps.isolation import WITH_LOOPBACK_ONLY

ROOT = Path(__file__).parents[1]
NEEDS = ("unshare", "ip", "strace")
# Reads, rehearses, approves, replays and exports.
SESSION = """
set -e
"$0" -m pytest --autotestai-report=report.html
"$0" -m pytest_autotestai approve cart
"$0" -m pytest
"$0" -m pytest_autotestai export cart --output test_cart.py
"""
# ONNX Runtime would first try to upload 10 s after its start.
LINGER = """
import time

STARTED = time.monotonic()

def pytest_unconfigure():
    import sys
    if "onnxruntime" in sys.modules:
        time.sleep(max(0, STARTED + 20 - time.monotonic()))
"""
# Chromium asks the kernel whether there is a route for IPv6. Connecting a UDP socket sends nothing.
ROUTE_LOOKUP = re.compile(r'connect\(\d+<UDPv6:.*htons\(443\).*"2001:4860:4860::8888"')

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDS)), reason=f"needs {', '.join(NEEDS)}")


def traced(folder, *command):
    """Gives the output, and each call by which anything that the command starts addresses the network."""
    home, calls = folder / "home", folder / "calls"
    home.mkdir()
    strace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-yy",
        "-o",
        calls,
        "-e",
        "connect,sendto,sendmsg,sendmmsg",
    ]
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ORT_"))}
    # Libraries take these as a sign to keep quiet, and a laptop has neither.
    variables = {**variables, "HOME": str(home), "CI": "", "GITHUB_ACTIONS": ""}
    done = subprocess.run(
        [*WITH_LOOPBACK_ONLY, *strace, *command],
        cwd=folder,
        env={name: value for name, value in variables.items() if value},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    addressed = [line for line in calls.read_text().splitlines() if "sa_family=AF_INET" in line]
    addressed = [line for line in addressed if not ROUTE_LOOKUP.search(line)]
    # A look-up of a name is an attempt too, even if the resolver is on this machine.
    return done.stdout, [
        line for line in addressed if "htons(53)" in line or not re.search(r'"(127\.0\.0\.1|::1)"', line)
    ]


def test_an_attempt_to_reach_out_is_seen(tmp_path):
    attempt = "import socket; socket.socket().connect_ex(('127.0.0.2', 9))"  # in the test's own namespace
    assert len(traced(tmp_path, sys.executable, "-c", attempt)[1]) == 1


def test_from_a_video_to_a_passing_test_nothing_reaches_out_or_stays_in_the_home_folder(project):
    project.write("recordings/cart.mp4", (ROOT / "recordings/search-and-add-to-cart.mp4").read_bytes())
    project.write("conftest.py", (ROOT / "conftest.py").read_text() + LINGER)
    shutil.copytree(ROOT / "demo", project.path / "demo")
    # A whole browser has more to keep quiet than its shell.
    project.write("bin/chromium-headless-shell", '#!/bin/sh\nexec chromium "$@"').chmod(0o755)
    path = f"PATH={project.path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    output, attempts = traced(project.path, "env", path, "sh", "-c", SESSION, sys.executable)
    assert "1 approved case passed" in output
    assert attempts == []
    assert [str(path) for path in (project.path / "home").rglob("*")] == []
