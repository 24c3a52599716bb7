"""Makes seeded changes to an app's pages, and counts the right repairs and verdicts."""

from __future__ import annotations

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.trials import Trial, add_arguments, cases_of, run_trials
from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Case
from pytest_autotestai.diagnosis.proposals import load_proposals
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repairs", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--harmless", type=int, default=140, help="how many to try; some break no locator")
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cases = cases_of(options)
    chance = random.Random(options.seed)
    trials = [
        *_trials(cases, HARMLESS, options.harmless, chance),
        *_trials(cases, FAULTS, options.faults, chance),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        _report(_run(trials, options.keep or Path(scratch), options.workers))


def _trials(
    cases: list[tuple[Case, Trial]], kinds: dict[str, str], count: int, chance: random.Random
) -> Iterator[tuple[Case, Trial]]:
    choices = {
        kind: [(case, app, each) for case, app in cases for each in _places(case, kind)] for kind in kinds
    }
    for each in choices.values():
        chance.shuffle(each)
    for kind in cycle(kinds):
        if count == 0 or not any(choices.values()):
            return
        if choices[kind]:
            count -= 1
            case, app, place = choices[kind].pop()
            yield (
                case,
                {
                    "kind": kind,
                    "is_fault": kind in FAULTS,
                    **app,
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
    results = run_trials(
        trials, folder, "-p", "benchmarks.repairs.changing", "--autotestai-repair", "-n", workers
    )
    proposed = {
        Path(each.sidecar).name for each in load_proposals(folder / REPAIRS_FILE) if not each.is_question
    }
    return [
        each | {"proposed": each["file"] in proposed}
        for each in results
        if each.get("applied") and each["run"]
    ]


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
