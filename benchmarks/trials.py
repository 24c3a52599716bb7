"""Runs approved cases many times, each on a freshly started app. Also the pytest plugin of those runs."""

from __future__ import annotations

import argparse
import glob
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

import demo
from benchmarks.measuring import ROOT
from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.runs.records import Runs

Trial = dict[str, Any]

_DEMO = [str(ROOT / "recordings" / "*.yaml"), f"{shlex.quote(sys.executable)} -m demo --port {{port}}"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "sidecars, and what serves their app on {port} with a clean state in {state}; default: the demo"
    parser.add_argument("--app", nargs=2, action="append", metavar=("GLOB", "COMMAND"), help=meaning)
    parser.add_argument("--workers", default="0")
    parser.add_argument("--keep", type=Path, help="a new folder for the runs")


def cases_of(options: argparse.Namespace) -> list[tuple[Case, str]]:
    return [
        (replace(case, status="approved"), serve)
        for pattern, serve in options.app or [_DEMO]
        for file in sorted(glob.glob(pattern))  # noqa: PTH207, the pattern may be absolute
        for case in Sidecar(Path(file), file).load()
        if not case.why_not_approvable
    ]


def run_trials(trials: list[tuple[Case, Trial]], folder: Path, *arguments: str) -> list[Trial]:
    """Gives each trial as the run has left it, with its `file` and its `run`."""
    (folder / "recordings").mkdir(parents=True)
    (folder / "pytest.ini").write_text("[pytest]\n")
    # Only a conftest's fixture wins over pytest-playwright's.
    (folder / "conftest.py").write_text("from benchmarks.trials import base_url, fresh_app, trial")
    files = [folder / "recordings" / f"{number:03}.yaml" for number in range(len(trials))]
    for file, (case, each) in zip(files, trials, strict=True):
        Sidecar(file, file.name).update(lambda _, case=case: (case,))
        file.with_suffix(".json").write_text(json.dumps(each))
    paths = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    variables = {"AUTOTESTAI_PASSWORD": demo.PASSWORD, **os.environ, "PYTHONPATH": paths}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-rN", "-o", "autotestai_vision=off"]
    subprocess.run([*command, *arguments], cwd=folder, env=variables, check=False)
    runs = Runs(folder / ".pytest_cache/d/autotestai-runs", folder)
    return [
        json.loads(file.with_suffix(".json").read_text())
        | {"file": file.name, "run": runs.last(file, case.id)}
        for file, (case, _) in zip(files, trials, strict=True)
    ]


@pytest.fixture(scope="session")
def base_url() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def trial(request: pytest.FixtureRequest) -> Iterator[dict[str, Any]]:
    file = request.path.with_suffix(".json")
    trial: dict[str, Any] = json.loads(file.read_text())
    yield trial
    file.write_text(json.dumps(trial))


@pytest.fixture(autouse=True)
def fresh_app(trial: dict[str, Any], base_url: str, tmp_path: Path) -> Iterator[None]:
    port = int(base_url.rpartition(":")[2])
    command = [part.format(port=port, state=tmp_path) for part in shlex.split(trial["serve"])]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
    ) as app:
        while app.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield
        os.killpg(app.pid, signal.SIGKILL)
