"""The changes that are made, the verdict that each should get, and the steps at which each can be made."""

from __future__ import annotations

from itertools import pairwise

from benchmarks.trials import Trial
from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Case, Step

BY_HAND = "gained a word"  # in a case with no clues, which has never passed
HARMLESS = {
    **dict.fromkeys(("reworded", "translated", "moved", "wrapped", BY_HAND), "target changed"),
    **dict.fromkeys(("link turned button", "text turned icon"), "target changed"),
    "twin added": "target ambiguous",
}
FAULTS = {
    "control removed": "target changed",
    "label broken": "label broken",
    "handler dead": "result missing",
    "script loops": "page frozen",
    "status 500": "server error",
    "connection dropped": "server error",
    "never answered": "no answer",
    "refused with an alert": "result missing",
    "password refused": "signed out",
    "record not saved": "result missing",
    "wrong total": "result missing",
    "result negated": "result missing",
}
# Each has a word that might pass for "it exists already".
REFUSALS = ("Your payment could not be taken.", "The service is in use. Try later.", "We are already on it.")


def places(case: Case, app: Trial, kind: str) -> list[Trial]:
    """`app` is the trial of the unchanged case, which has noted each step's requests."""
    actions = [step for step in case.steps if step.key and step.verb != "hover"]
    ending = (step for step in case.steps[case.steps.index(actions[-1]) :] if step.verb == "expect")
    results = [own_text(step.target) for step in ending if step.target]
    if kind == "wrong total":
        return [{"step": actions[-1].key, "text": text} for text in results if any(map(str.isdigit, text))][
            :1
        ]
    if kind == "result negated":
        return [{"step": actions[-1].key, "text": text} for text in results if " " in text][:1]
    signing_in = [after for step, after in pairwise(actions) if step.secret]
    return [{"step": step.key} for step in actions if _fits(kind, step, app, is_sign_in=step in signing_in)]


def _fits(kind: str, step: Step, app: Trial, *, is_sign_in: bool) -> bool:
    is_named, is_press = bool(step.target and own_text(step.target)), step.verb in ("click", "press")
    match kind:
        case "reworded" | "translated" | "moved" | "label broken" | "gained a word":
            return is_named
        case "control removed":
            return step.target is not None
        case "password refused":
            return step.secret is not None
        case "handler dead" | "script loops":
            return is_press and not is_sign_in
        case "status 500" | "connection dropped" | "never answered":
            return is_press and step.key in app["asks"]
        case "refused with an alert" | "record not saved":
            return is_press and step.key in app["writes"] and not is_sign_in
    return step.verb == "click"
