"""Runs approved cases many times, each on a freshly started app. Also the pytest plugin of those runs."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page

from benchmarks.apps.isolation import ONLINE, isolate
from benchmarks.apps.recipe import DEMO, PASSWORD, recipes
from benchmarks.apps.serving import free_port, install, serve, sign_in
from benchmarks.flows.scoring.rounds import Round
from benchmarks.measuring import ROOT
from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.runs.records import Runs

Trial = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "take the working cases of this round of `benchmarks.flows`; default: the demo's"
    parser.add_argument("--round", metavar="NAME", help=meaning)
    parser.add_argument("--workers", default="0")
    parser.add_argument("--keep", type=Path, help="a new folder for the runs")


def cases_of(options: argparse.Namespace) -> list[tuple[Case, Trial]]:
    """Each with what its app needs. From here on, the benchmark has no network but loopback."""
    found: list[tuple[Path, Trial]]
    if options.round:
        found = [
            (file, {"app": slot.recipe.name, "is_signed_in": slot.flow().is_signed_in})
            for slot, file in Round.named(options.round).working_cases()
            if not slot.look.framing.page_only  # those need a base URL of their own
        ]
    else:
        found = [
            (file, {"app": DEMO, "is_signed_in": False}) for file in sorted(ROOT.glob("recordings/*.yaml"))
        ]
    for name in {trial["app"] for _, trial in found}:
        install(recipes()[name])
    isolate()
    return [
        (replace(case, status="approved"), trial)
        for file, trial in found
        for case in Sidecar(file, file.name).load()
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
    variables = {"AUTOTESTAI_PASSWORD": PASSWORD, **os.environ, "PYTHONPATH": paths}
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
    return f"http://127.0.0.1:{free_port()}"


@pytest.fixture
def trial(request: pytest.FixtureRequest) -> Iterator[dict[str, Any]]:
    file = request.path.with_suffix(".json")
    trial: dict[str, Any] = json.loads(file.read_text())
    yield trial
    file.write_text(json.dumps(trial))


@pytest.fixture(autouse=True)
def fresh_app(trial: dict[str, Any], base_url: str, page: Page) -> Iterator[None]:
    recipe = recipes()[trial["app"]]
    with serve(recipe, urlsplit(base_url).port):
        page.context.add_init_script(ONLINE)
        if trial["is_signed_in"]:
            sign_in(page, recipe, base_url)
        yield
