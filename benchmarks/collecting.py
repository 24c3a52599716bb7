"""What the plugin costs when there is nothing to read."""

from __future__ import annotations

import os
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.measuring import ROOT, Bench, pytest, python

RECORDINGS = 200
ROUNDS = 3
IDLE_ROUNDS = 7
APPROVED = ROOT / "recordings" / "sign-in.yaml"

# pytest's start-up varies by more than the plugin adds, so this times the plugin's import and hooks alone.
IDLE_RUN = """
import functools, json, sys, time
import playwright.sync_api, pytest

start = time.perf_counter()
import anyio.pytest_plugin
anyio_ms = 1000 * (time.perf_counter() - start)

start = time.perf_counter()
from pytest_autotestai import plugin
spent = time.perf_counter() - start

def timed(hook):
    def call(*arguments):
        global spent
        start = time.perf_counter()
        try:
            return hook(*arguments)
        finally:
            spent += time.perf_counter() - start
    return functools.wraps(hook)(call)

for name in [name for name in vars(plugin) if name.startswith("pytest_")]:
    setattr(plugin, name, timed(getattr(plugin, name)))
assert pytest.main(["-q"]) == 0
heavy = sorted({"cv2", "numpy", "onnxruntime", "ollama"} & set(sys.modules))
print(json.dumps({"ms": 1000 * spent, "anyio_ms": anyio_ms, "heavy": heavy}))
"""


def project_with_recordings(bench: Bench) -> Path:
    """Copies of the first video, each with the sidecar that reading it gave."""
    project, video = bench.project(), bench.videos[0]
    content, an_hour_ago = video.read_bytes(), time.time() - 3600
    copies = [project / "recordings" / f"take-{number:03}{video.suffix}" for number in range(RECORDINGS)]
    copies[0].write_bytes(content)
    pytest(project, "--collect-only")
    sidecar = copies[0].with_suffix(".yaml").read_text("utf-8")
    for copy in copies:
        copy.write_bytes(content)
        os.utime(copy, (an_hour_ago, an_hour_ago))
        copy.with_suffix(".yaml").write_text(sidecar.replace(copies[0].stem, copy.stem), "utf-8")
    return project


def recordings_read_before(bench: Bench) -> None:
    project = project_with_recordings(bench)
    first, *later = (pytest(project, "--collect-only") for _ in range(1 + ROUNDS))
    assert f"{RECORDINGS} drafts" in first.output, first.output
    wall_s = median(run.wall_s for run in later)
    print(f"{RECORDINGS} recordings, start-up included: {wall_s:.2f} s; {first.wall_s:.2f} s with hashing")


def a_thousand_cases(bench: Bench) -> None:
    for count in (250, 500, 1000):
        project = bench.project()
        for number in range(count):
            (project / "recordings" / f"case-{number:04}.yaml").write_bytes(APPROVED.read_bytes())
        wall_s = median(pytest(project, "--collect-only").wall_s for _ in range(ROUNDS))
        print(f"{count:5} approved cases, start-up included: {wall_s:.2f} s")
    shards = [
        pytest(project, "--setup-plan", "--splits=4", f"--group={group}", "-v").output
        for group in range(1, 5)
    ]
    runs = Counter(name for output in shards for name in set(re.findall(r"case-\d+\.yaml::", output)))
    print(f"Four shards with pytest-split: {len(runs)} cases, each in {set(runs.values())} of them")


def no_recordings(bench: Bench) -> None:
    project = bench.project()
    for number in range(50):
        (project / f"test_{number}.py").write_text("def test_passes(): assert True\n")
    results = [python("-c", IDLE_RUN, cwd=project).result for _ in range(IDLE_ROUNDS)]
    added_ms, heavy = median(result["ms"] for result in results), ", ".join(results[0]["heavy"])
    print(f"Added to a run of 50 test files: {added_ms:.1f} ms. Heavy imports: {heavy or 'none'}")
    anyio_ms = median(result["anyio_ms"] for result in results)
    print(f"The plugin of anyio, which is installed with Ollama's client, adds {anyio_ms:.1f} ms")
