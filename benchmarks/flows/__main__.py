"""Installs real apps, films generated flows in them, and scores the tests that come of the videos."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from typing import TypeVar

from benchmarks.apps.isolation import isolate
from benchmarks.apps.recipe import DEMO, recipes
from benchmarks.apps.serving import AppFailed, install
from benchmarks.flows.making.takes import make_take
from benchmarks.flows.model import Slot
from benchmarks.flows.report import report
from benchmarks.flows.scoring.rounds import Round
from benchmarks.flows.scoring.trial import STAGES
from tools.filming.take import require_programs

Done = TypeVar("Done")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flows", description=__doc__)
    add = parser.add_argument
    add("only", nargs="*", help="apps, flows such as trac-0-3, `open` or `sealed`; default: all real apps")
    add("--seed", type=int, default=0, help="another one gives flows that nobody has seen")
    add("--each", type=int, default=8, metavar="N", help="flows in each app (default: 8)")
    add("--stage", choices=("film", *STAGES), default="faults", help="how far to go (default: faults)")
    add("--round", metavar="NAME", help="resume this round, with its copy of the product")
    add("--true-steps", action="store_true", help="score the true steps in place of the videos")
    add("--assisted", action="store_true", help="let a stand-in answer where a draft would stop")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="flows at a time (default: the cores)")
    options = parser.parse_args()
    if min(options.each, options.jobs) < 1:
        parser.error("--each and --jobs must be at least 1")
    try:
        slots = chosen(options.only, options.seed, options.each)
        require_programs()
        for recipe in {slot.recipe for slot in slots}:
            install(recipe)
    except (LookupError, RuntimeError, AppFailed) as error:
        parser.exit(2, f"{error}\n")
    isolate()

    for slot, said in _side_by_side(make_take, slots, options.jobs):
        if said:
            print(f"{slot.name}: {said}", flush=True)
    filmed = [slot for slot in slots if slot.labels_file.exists()]
    if options.stage != "film":
        _score(filmed, options)
    if missing := [slot for slot in slots if slot not in filmed]:
        sys.exit(
            f"Not filmed: {', '.join(slot.name for slot in missing)}. See {missing[0].folder}/dropped.txt."
        )


def chosen(names: list[str], seed: int, each: int) -> list[Slot]:
    """Apps take turns, so that a run which is cut short has some of each."""
    slots = [Slot(recipe, seed, number) for number in range(each) for recipe in recipes().values()]

    def names_of(slot: Slot) -> set[str]:
        groups = () if slot.recipe.name == DEMO else ("all", "sealed" if slot.recipe.sealed else "open")
        if slot.recipe.sealed:  # a part of them would give its misses away
            return {*groups}
        return {slot.name, slot.recipe.name, *groups}

    if unknown := set(names).difference(*map(names_of, slots)):
        known = ", ".join(name for name, recipe in recipes().items() if not recipe.sealed)
        raise LookupError(
            f"No open app or flow of this seed is called {min(unknown)}. The open apps: {known}. "
            f"Flows are numbered from 0 to {each - 1}, by --each. Sealed apps go only together, as `sealed`."
        )
    return [slot for slot in slots if names_of(slot) & set(names or ["all"])]


def _score(slots: list[Slot], options: argparse.Namespace) -> None:
    round_ = Round.of_the_product(
        options.round, has_true_steps=options.true_steps, is_assisted=options.assisted
    )
    print(f"Scoring in {round_.folder}", flush=True)
    results = []
    for slot, score in _side_by_side(partial(round_.score, stage=options.stage), slots, options.jobs):
        results.append((slot, score))
        marks = " ".join(name if holds else f"NOT-{name}" for name, holds in score.checks.items())
        print(
            f"{len(results)}/{len(slots)} {'(sealed)' if slot.recipe.sealed else f'{slot.name}: {marks}'}",
            flush=True,
        )
    text = report(sorted(results, key=lambda result: result[0].name), round_.folder)
    (round_.folder / "report.md").write_text(text, "utf-8")
    print(f"\n{text}")


def _side_by_side(work: Callable[[Slot], Done], slots: list[Slot], jobs: int) -> Iterator[tuple[Slot, Done]]:
    pool = ProcessPoolExecutor(jobs)
    try:
        started = {pool.submit(work, slot): slot for slot in slots}
        for future in as_completed(started):
            yield started[future], future.result()
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
