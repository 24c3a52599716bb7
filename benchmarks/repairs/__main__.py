"""Makes seeded changes to an app's pages, and counts the right repairs and verdicts.

Each `--app` gives approved sidecars, and a command that serves their app on `{port}` with a clean state
in the folder `{state}`. Without one, the demo shop is used.
"""

from __future__ import annotations

import argparse
import glob
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import demo
from benchmarks.measuring import ROOT
from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.diagnosis.proposals import load_proposals
from pytest_autotestai.replay.findings import own_text
from pytest_autotestai.runs.records import Runs
from pytest_autotestai.settings import REPAIRS_FILE

HARMLESS = {
    **dict.fromkeys(("reworded", "translated", "moved", "wrapped"), "target changed"),
    **dict.fromkeys(("link turned button", "text turned icon"), "target changed"),
    "twin added": "target ambiguous",
}
FAULTS = {
    "control removed": "target changed",
    "handler dead": "result missing",
    "status 500": "server error",
    "wrong total": "result missing",
    "record not saved": "result missing",
}
DEMO = [str(ROOT / "recordings" / "*.yaml"), f"{shlex.quote(sys.executable)} -m demo --port {{port}}"]
Trial = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repairs", description=__doc__)
    parser.add_argument("--app", nargs=2, action="append", metavar=("GLOB", "COMMAND"))
    parser.add_argument("--harmless", type=int, default=140, help="how many to try; some break no locator")
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", default="0")
    parser.add_argument("--keep", type=Path, help="a new folder for the runs")
    options = parser.parse_args()
    cases = [
        (replace(case, status="approved"), serve)
        for pattern, serve in options.app or [DEMO]
        for file in sorted(glob.glob(pattern))  # noqa: PTH207, the pattern may be absolute
        for case in Sidecar(Path(file), file).load()
        if not case.why_not_approvable
    ]
    chance = random.Random(options.seed)
    trials = [
        *_trials(cases, HARMLESS, options.harmless, chance),
        *_trials(cases, FAULTS, options.faults, chance),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        _report(_run(trials, options.keep or Path(scratch), options.workers))


def _trials(
    cases: list[tuple[Case, str]], kinds: dict[str, str], count: int, chance: random.Random
) -> Iterator[tuple[Case, Trial]]:
    choices = {
        kind: [(case, serve, each) for case, serve in cases for each in _places(case, kind)] for kind in kinds
    }
    for each in choices.values():
        chance.shuffle(each)
    for kind in cycle(kinds):
        if count == 0 or not any(choices.values()):
            return
        if choices[kind]:
            count -= 1
            case, serve, place = choices[kind].pop()
            yield (
                case,
                {
                    "kind": kind,
                    "is_fault": kind in FAULTS,
                    "serve": serve,
                    "chance": chance.random(),
                    **place,
                },
            )


def _places(case: Case, kind: str) -> list[Trial]:
    actions = [step for step in case.steps if step.key and step.verb != "hover"]
    if kind == "wrong total":
        ending = case.steps[case.steps.index(actions[-1]) :]
        texts = (own_text(step.target) for step in ending if step.verb == "expect" and step.target)
        return [{"step": actions[-1].key, "number": text} for text in texts if any(map(str.isdigit, text))][
            :1
        ]
    if kind in FAULTS and kind != "control removed":
        return [{"step": actions[-1].key}]
    is_for_fields = kind in ("reworded", "translated", "moved", "control removed")
    return [{"step": step.key} for step in actions if step.target and (is_for_fields or step.verb == "click")]


def _run(trials: list[tuple[Case, Trial]], folder: Path, workers: str) -> list[Trial]:
    (folder / "recordings").mkdir(parents=True)
    (folder / "pytest.ini").write_text("[pytest]\n")
    (folder / "conftest.py").write_text(
        "from benchmarks.repairs.changing import _changed_page, _fresh_app, base_url, trial"
    )
    files = [folder / "recordings" / f"{number:03}.yaml" for number in range(len(trials))]
    for file, (case, trial) in zip(files, trials, strict=True):
        Sidecar(file, file.name).update(lambda _, case=case: (case,))
        file.with_suffix(".json").write_text(json.dumps(trial))
    paths = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    secrets = {"AUTOTESTAI_PASSWORD": demo.PASSWORD}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-rN", "--autotestai-repair", "-n", workers]
    subprocess.run(
        command, cwd=folder, env={**secrets, **os.environ, "PYTHONPATH": paths, "AUTOTESTAI_VISION": "off"}
    )
    proposed = {
        Path(each.sidecar).name for each in load_proposals(folder / REPAIRS_FILE) if not each.is_question
    }
    runs, results = Runs(folder / ".pytest_cache/d/autotestai-runs", folder), []
    for file, (case, _) in zip(files, trials, strict=True):
        trial, run = json.loads(file.with_suffix(".json").read_text()), runs.last(file, case.id)
        if trial.get("applied") and run:
            results.append(trial | {"file": file.name, "run": run, "proposed": file.name in proposed})
    return results


def _report(results: list[Trial]) -> None:
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in (*HARMLESS, "HARMLESS", *FAULTS, "FAULTS")}
    for trial in results:
        run, is_fault = trial["run"], trial["is_fault"]
        marks = {
            "changes": True,
            "failed": run.outcome == "failed",
            "repaired": trial["proposed"] and not is_fault and trial.get("tried") == "right",
            "wrong": trial["proposed"] and (is_fault or trial.get("tried") != "right"),
            "tried wrong": trial.get("tried") == "wrong",
            "right verdict": run.verdict == (HARMLESS | FAULTS)[trial["kind"]],
        }
        for row in (trial["kind"], "FAULTS" if is_fault else "HARMLESS"):
            totals[row].update(marks)
        if not (marks["right verdict"] and (is_fault or marks["repaired"])) or marks["tried wrong"]:
            print(
                f"{trial['file']} {trial['kind']}, tried {trial.get('tried')}: {run.message.splitlines()[:1]}"
            )
    for kind, counts in totals.items():
        print(f"{kind:20}", ", ".join(f"{int(number)} {mark}" for mark, number in counts.items()))


main()
