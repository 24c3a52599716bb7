"""One run of one case: replays or rehearses it, and turns the result into pytest's verdict."""

from __future__ import annotations

import traceback
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page

from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.collection.folders import readings_dir, runs_dir, shown_path
from pytest_autotestai.collection.videos import Video
from pytest_autotestai.errors import AutotestaiError, CaseNotRunnable, StepFailed
from pytest_autotestai.replay.run import replay
from pytest_autotestai.replay.secrets import redact, require_secrets
from pytest_autotestai.runs.evidence import fresh_evidence_dir, photograph
from pytest_autotestai.settings import Settings

_EXAMPLE_FLAG = "--base-url http://localhost:8000"


@dataclass(frozen=True)
class Job:
    sidecar: Sidecar
    case: Case
    videos: tuple[Video, ...]
    settings: Settings


def run_case(
    job: Job, page: Page, base_url: str | None, browser_name: str, request: pytest.FixtureRequest
) -> None:
    """The test function. All but `job` are fixtures."""
    expected = False
    try:
        run = _Run(job, page, _checked(base_url), request)
        if job.case.status == "draft":
            run.draft(browser_name)
        else:
            run.approved()
    except AutotestaiError as error:
        message, expected = str(error), job.case.status == "draft"
    except Exception:  # pytest's own traceback would show each call's arguments, passwords too
        message = f"An unexpected error, probably a bug in pytest-autotestai.\n{traceback.format_exc()}"
    else:
        return
    message = redact(f"{job.sidecar.name}, case `{job.case.id}`: {message}", job.case.steps)
    if expected:
        pytest.xfail(message)  # returns under --runxfail
    pytest.fail(message, pytrace=False)


def _checked(base_url: str | None) -> str:
    if not base_url:
        raise CaseNotRunnable(f"Not run, since there is no base URL. Say where the app is: {_EXAMPLE_FLAG}")
    if urlsplit(base_url).scheme not in ("http", "https"):
        raise CaseNotRunnable(f"The base URL must start with http:// or https://, as in {_EXAMPLE_FLAG}")
    return base_url


class _Run:
    def __init__(self, job: Job, page: Page, base_url: str, request: pytest.FixtureRequest) -> None:
        self._job, self._page, self._base_url, self._config = job, page, base_url, request.config
        self._case = job.case
        self._evidence_dir = fresh_evidence_dir(runs_dir(self._config), request.node.nodeid)
        page.set_default_timeout(job.settings.step_timeout_s * 1000)

    def approved(self) -> None:
        self._require_no_guess(
            "Set `status: draft` and run it, so that they are rehearsed; "
            "or delete their `guess` lines, to vouch for them yourself."
        )
        self._require_expectation()
        self._replay()

    def draft(self, browser_name: str) -> None:
        # It may have been rehearsed since collection: in another browser, or before a rerun.
        self._case = next((case for case in self._job.sidecar.load() if case.id == self._case.id), self._case)
        if self._case.holds_guesses and self._case.status == "draft":
            self._require_rehearsing_browser(browser_name)
            self._rehearse()
            self._require_no_guess("Run it again, or mend them by hand.")
        else:
            self._replay()
        self._require_expectation()

    def _replay(self) -> None:
        try:
            replay(self._page, self._case, self._base_url)
        except StepFailed as failure:
            if picture := photograph(self._page, self._evidence_dir):
                failure.args = (f"{failure}\nThe page then: {shown_path(self._config, picture)}",)
            raise

    def _rehearse(self) -> None:
        require_secrets(self._case.steps)
        video, sha256 = self._video()

        from pytest_autotestai.reading.cache import open_footage
        from pytest_autotestai.rehearsal.rehearse import rehearse

        rehearse(
            self._page,
            self._case,
            open_footage(video, sha256, readings_dir(self._config), ocr=self._job.settings.ocr),
            base_url=self._base_url,
            evidence_dir=self._evidence_dir,
            save=self._save,
        )

    def _save(self, revised: Case) -> None:
        self._job.sidecar.revise_draft(self._case, revised)
        self._case = revised

    def _video(self) -> tuple[Path, str]:
        recording = self._case.recording
        for video in self._job.videos:
            if recording and video.recording.sha256 == recording.sha256:
                return video.path, recording.sha256
        raise CaseNotRunnable(
            f"Rehearsing it needs {recording.file if recording else 'its video'}, which is missing or has "
            "changed. Put it back beside the sidecar, or delete the `guess` lines to vouch for the steps."
        )

    def _require_rehearsing_browser(self, browser_name: str) -> None:
        browsers = self._config.getoption("--browser") or [browser_name]
        rehearsing = "chromium" if "chromium" in browsers else browsers[0]
        if browser_name != rehearsing:
            raise CaseNotRunnable(f"It runs in {browser_name} once it has been rehearsed in {rehearsing}.")

    def _require_no_guess(self, ways_out: str) -> None:
        if guesses := [str(number) for number, step in enumerate(self._case.steps, 1) if step.is_guess]:
            raise CaseNotRunnable(f"It still holds guesses, in step {', '.join(guesses)}. {ways_out}")

    def _require_expectation(self) -> None:
        if not self._case.expects_something:
            raise CaseNotRunnable(
                "It has no expectation, so it would pass whatever the app did. "
                "Add one, such as `- expect: {text: Saved}`."
            )
