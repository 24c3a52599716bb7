"""Replays a whole case."""

from __future__ import annotations

from playwright.sync_api import Page

from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.cases.verbs import BASE_URL_ITSELF
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay.secrets import redact
from pytest_autotestai.replay.steps import perform, prepare


def replay(page: Page, case: Case, base_url: str) -> None:
    prepare(page, case.steps)
    named = [(_name(number, step), step) for number, step in enumerate(case.steps, 1)]
    first_verb = next((step.verb for step in case.steps if step.verb != "resize"), None)
    if first_verb != "goto":
        named.insert(0, ("Opening the base URL", Step("goto", argument=BASE_URL_ITSELF)))
    for name, step in named:
        try:
            perform(page, step, base_url)
        except StepFailed as failure:
            # The page may show a secret that an earlier step typed.
            failure.args = (redact(f"{name} failed: {failure}", case.steps),)
            raise


def _name(number: int, step: Step) -> str:
    return f"Step {number}" if step.at is None else f"Step {number} (at {step.at:g} s in the video)"
