"""Runs each approved case again and again, with and without a delay on every request."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import Page

from benchmarks.trials import Trial, add_arguments, cases_of, run_trials

DELAYS_MS = (0, 500)


@pytest.fixture(autouse=True)
def delayed(page: Page, trial: Trial) -> None:
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {**unlimited, "latency": trial["delay"]})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.steadiness", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    rounds = [delay for delay in DELAYS_MS for _ in range(options.rounds)]
    trials = [(case, {**app, "delay": delay}) for case, app in cases_of(options) for delay in rounds]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        results = run_trials(trials, folder, "-p", "benchmarks.steadiness", "-n", options.workers)
    for delay in DELAYS_MS:
        runs = [each["run"] for each in results if each["delay"] == delay]
        failed = [run for run in runs if not run or run.outcome != "passed"]
        print(f"{delay} ms: {len(runs) - len(failed)} of {len(runs)} runs pass")
        for message in {run.message.partition("\n")[0] if run else "no result" for run in failed}:
            print(f"  {message}")


if __name__ == "__main__":
    main()
