"""Makes seeded changes to an app's pages, and counts the right repairs and verdicts."""

from __future__ import annotations

import argparse
import random
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.apps.serving import AppFailed
from benchmarks.repairs.kinds import BY_HAND, FAULTS, HARMLESS, places
from benchmarks.repairs.scoring import report
from benchmarks.repairs.walks import open_recipes, walked_cases
from benchmarks.trials import Trial, add_arguments, cases_of, run_trials
from pytest_autotestai.cases.model import Case
from pytest_autotestai.diagnosis.proposals import load_proposals
from pytest_autotestai.running.remembering import MEMORIES
from pytest_autotestai.settings import REPAIRS_FILE
from pytest_autotestai.workspace.paths import RUNS

PLUGIN = ("-p", "benchmarks.repairs.changing")

Trials = list[tuple[Case, Trial]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repairs", description=__doc__)
    add_arguments(parser)
    add = parser.add_argument
    add("apps", nargs="*", help="open apps to walk through, or `open` for all; they need no round or video")
    add("--each", type=int, default=3, metavar="N", help="walks in each of those apps (default: 3)")
    add("--harmless", type=int, default=140, help="how many to try; some break no locator")
    add("--faults", type=int, default=120)
    add("--seed", type=int, default=0, help="chooses the walks and the changes")
    add("--no-cache", action="store_true", help="as in a fresh checkout: no run that passed is on record")
    options = parser.parse_args()
    if options.apps and options.round:
        parser.error("name either apps or a round")
    try:
        apps = open_recipes(options.apps)
        cases = list(walked_cases(apps, options.seed, options.each)) if apps else cases_of(options)
    except (LookupError, AppFailed) as error:
        parser.exit(2, f"{error}\n")
    with tempfile.TemporaryDirectory() as scratch:
        folder, chance = (options.keep or Path(scratch)).resolve(), random.Random(options.seed)
        passing = _passing(cases, folder / "unchanged", options.workers, remembers=not options.no_cache)
        print(f"{len(passing)} of {len(cases)} cases pass unchanged.", flush=True)
        trials = [
            *_trials(passing, HARMLESS, options.harmless, chance),
            *_trials(passing, FAULTS, options.faults, chance),
        ]
        print(*report(_run(trials, folder / "changed", options.workers)), sep="\n")


def _passing(cases: Trials, folder: Path, workers: str, *, remembers: bool) -> Trials:
    """Each with its requests, and with where the product has kept what it saw."""
    results = run_trials(cases, folder, *PLUGIN, "-n", workers)
    shared = {"memories": str(folder / ".pytest_cache/d" / RUNS / MEMORIES), "remembers": remembers}
    return [
        (case, each | shared | {"remembered_as": f"recordings/{each['file']}::{case.id}"})
        for (case, _), each in zip(cases, results, strict=True)
        if (run := each.pop("run")) and run.outcome == "passed"
    ]


def _trials(
    cases: Trials, kinds: Iterable[str], count: int, chance: random.Random
) -> Iterator[tuple[Case, Trial]]:
    choices = {
        kind: [(case, app | place) for case, app in cases for place in places(case, app, kind)]
        for kind in kinds
    }
    for each in choices.values():
        chance.shuffle(each)
    for kind in cycle(kinds):
        if count <= 0 or not any(choices.values()):
            return
        if choices[kind]:
            count -= 1
            case, trial = choices[kind].pop()
            trial |= {"kind": kind, "chance": chance.random()}
            yield (
                (replace(case, clues=()), trial | {"remembers": False}) if kind == BY_HAND else (case, trial)
            )


def _run(trials: Trials, folder: Path, workers: str) -> list[Trial]:
    results = run_trials(trials, folder, *PLUGIN, "--autotestai-repair", "-n", workers)
    made = {(Path(each.sidecar).name, each.is_question) for each in load_proposals(folder / REPAIRS_FILE)}
    return [
        each | {"proposed": (each["file"], False) in made, "asked": (each["file"], True) in made}
        for each in results
        if each.get("applied") and each["run"]
    ]


if __name__ == "__main__":
    main()
