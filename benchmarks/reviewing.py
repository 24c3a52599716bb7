"""How quickly the review app's pages open in a browser."""

from __future__ import annotations

import shutil
import subprocess
import sys
import time
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.collecting import RECORDINGS, project_with_recordings
from benchmarks.measuring import Bench

ROUNDS = 5


def pages_with_200_recordings(bench: Bench) -> None:
    """Until the page is drawn and its keys work. Frames follow as they are decoded."""
    command = [sys.executable, "-m", "pytest_autotestai", "review", "--no-open"]
    project = project_with_recordings(bench)
    with (
        subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as p,
    ):
        assert server.stdout
        url = server.stdout.readline().split()[-1]
        program = shutil.which(p.chromium.executable_path) or shutil.which("chromium")
        page = p.chromium.launch(executable_path=program).new_page()
        page.goto(url)
        times: dict[str, list[float]] = {"overview": [], "case": []}
        for number in range(ROUNDS):
            for name, path in (("overview", ""), ("case", f"case?file=recordings/take-{number:03}.yaml")):
                start = time.perf_counter()
                page.goto(url + path, wait_until="domcontentloaded")
                times[name].append(1000 * (time.perf_counter() - start))
                page.wait_for_load_state("networkidle")
        server.terminate()
    for name, each in times.items():
        print(f"{name}, with {RECORDINGS} recordings: {median(each):.0f} ms, at most {max(each):.0f} ms")
