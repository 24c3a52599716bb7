"""The benchmark of repairs keeps to the open apps, and scores strictly."""

from pathlib import Path

import pytest

from benchmarks.apps.recipe import recipes
from benchmarks.repairs.scoring import report
from benchmarks.repairs.walks import open_recipes
from pytest_autotestai.runs.records import RunRecord


def test_no_sealed_app_can_be_chosen():
    assert open_recipes(["open"]) and not any(recipe.sealed for recipe in open_recipes(["open"]))
    for name in ("sealed", *(name for name, recipe in recipes().items() if recipe.sealed)):
        with pytest.raises(LookupError, match="No open app"):
            open_recipes([name])


def test_a_wrong_element_a_question_on_a_fault_and_an_unquoted_alert_all_count():
    def trial(kind, verdict, **more):
        run = RunRecord(Path(), outcome="failed", verdict=verdict, message="It failed")
        return {
            "file": "0.yaml",
            "app": "shop",
            "kind": kind,
            "run": run,
            "proposed": False,
            "asked": False,
        } | more

    trials = [
        trial("reworded", "target changed", proposed=True, tried="right"),
        trial("moved", "target changed", proposed=True, tried="wrong"),
        trial("result negated", "result missing", asked=True),
        trial("refused with an alert", "result missing", alert="No"),
        trial("connection dropped", "app unreachable"),
    ]
    assert list(report(trials))[-4:] == [
        "Repaired: 1 of 2, 50%.",
        "With a wrong element: 1.",
        "Faults with a proposal: 1 of the 3 that failed their case.",
        "Right verdicts, of the runs that failed: 3 of 5, 60%.",
    ]
