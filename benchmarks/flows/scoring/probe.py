"""The conftest of a scored run: signs in, puts in the fault, and writes down what the one test did."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Error, Page, Request, Response, Route

from benchmarks.apps.recipe import Recipe, recipes
from benchmarks.apps.serving import headless_chromium, sign_in
from benchmarks.flows.scoring.runs import JOB_VARIABLE, Answer, Job, Seen
from benchmarks.flows.watching.watcher import Watcher
from benchmarks.flows.watching.writes import endpoint, is_write

__all__ = ["browser_type_launch_args", "pytest_runtest_logreport", "pytest_sessionfinish", "watched"]

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
KEPT_HEADERS = ("content-type", "location")

job = Job.model_validate_json(os.environ[JOB_VARIABLE])
seen = Seen()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    program = shutil.which("chromium") if job.true_steps else headless_chromium()
    return {**browser_type_launch_args, "executable_path": program}


@pytest.fixture(autouse=True)
def watched(page: Page, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    recipe = recipes()[job.app]
    if job.is_signed_in:
        sign_in(page, recipe, job.origin)
    watcher = Watcher(page, recipe)
    if job.fault.in_page:
        page.context.add_init_script(f"({FAULTS})({json.dumps(job.fault.in_page)})")
    if job.fault.answer:
        _answer_in_the_servers_place(page, recipe, job.fault.answer)
    if job.true_steps:
        from benchmarks.flows.scoring.stand_in import StandIn  # it loads OpenCV

        StandIn(job.true_steps, seen).attend(monkeypatch)
    if job.taught_steps:
        from benchmarks.flows.scoring.teacher import Teacher

        Teacher(job.taught_steps, seen.lessons).attend(monkeypatch)
    page.on("response", lambda response: _note_answer(response, recipe))
    yield
    if seen.verdict in ("passed", "xpassed") or job.fault.in_page.get("restyle"):
        with suppress(Error):
            # How much of a list is drawn can hang on the size, which a test may have its own view of.
            page.set_viewport_size({"width": job.viewport[0], "height": job.viewport[1]})
            seen.outcome = watcher.outcome()
    kinds = [event["kind"] for event in watcher.events]
    seen.gestures = kinds.count("gesture")
    seen.met_the_fault |= "fault" in kinds


def _note_answer(response: Response, recipe: Recipe) -> None:
    request = response.request
    if is_write(request, recipe.chatter):
        headers = {name: value for name, value in response.headers.items() if name in KEPT_HEADERS}
        headers = {name: value.removeprefix(job.origin) for name, value in headers.items()}
        seen.answers.append(
            answer := Answer(endpoint=endpoint(request), status=response.status, headers=headers)
        )
        with suppress(Error):  # a redirect has no body
            answer.body = response.text()


def _answer_in_the_servers_place(page: Page, recipe: Recipe, answer: Answer) -> None:
    writes: list[Request] = []

    def intercept(route: Route) -> None:
        if is_write(route.request, recipe.chatter) and endpoint(route.request) == answer.endpoint:
            writes.append(route.request)
            if len(writes) > job.fault.after:
                seen.met_the_fault = True
                return route.fulfill(status=answer.status, headers=answer.headers, body=answer.body)
        return route.fallback()

    page.context.route("**/*", intercept)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.when == "call":
        if hasattr(report, "wasxfail"):
            seen.verdict, seen.message = "xpassed" if report.passed else "xfailed", report.wasxfail
        else:
            seen.verdict, seen.message = "passed" if report.passed else "failed", report.longreprtext


def pytest_sessionfinish() -> None:
    Path(job.report).write_text(seen.model_dump_json(indent=1), "utf-8")
