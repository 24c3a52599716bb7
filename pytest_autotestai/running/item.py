"""One run of one case: replays or rehearses it, and turns the result into pytest's verdict."""

from __future__ import annotations

import os
import traceback
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page

from pytest_autotestai.cases.describe import printable
from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.model import Case, Example, Step
from pytest_autotestai.cases.references import Leg, earlier_legs, legs_before, sign_in_of
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.diagnosis.proposals import as_yaml
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.errors import AutotestaiError, CaseNotRunnable, KnownBug, StepFailed
from pytest_autotestai.forbidden import FormRules
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.secrets import redact, require_secrets, secrets_of
from pytest_autotestai.replay.verbs import Hands
from pytest_autotestai.reporting.outputs import LEFT
from pytest_autotestai.reporting.summary import APP_ERRORS
from pytest_autotestai.running import signing_in
from pytest_autotestai.running.playing import Playing
from pytest_autotestai.running.remembering import Keeper
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.records import Outcome
from pytest_autotestai.runs.stills import moments, painting_over, stills
from pytest_autotestai.settings import Settings
from pytest_autotestai.workspace.paths import readings_dir, runs_of, shown_path
from pytest_autotestai.workspace.videos import Video

EXAMPLE = "autotestai_example"  # the parameter of a case that has examples

_EXAMPLE_FLAG = "--base-url http://localhost:8000"
_HUNG = "The page stopped responding, and was closed."


@dataclass(frozen=True)
class Job:
    sidecar: Sidecar
    case: Case  # with what its folder sets
    videos: tuple[Video, ...]
    settings: Settings


def run_case(
    job: Job, page: Page, base_url: str | None, browser_name: str, request: pytest.FixtureRequest
) -> None:
    """The test function. All but `job` are fixtures."""
    _conclude(_Run(job, None, page, base_url, browser_name, request))


def run_example(
    job: Job,
    autotestai_example: Example,
    page: Page,
    base_url: str | None,
    browser_name: str,
    request: pytest.FixtureRequest,
) -> None:
    _conclude(_Run(job, autotestai_example, page, base_url, browser_name, request))


def _conclude(run: _Run) -> None:
    job, is_draft = run.job, run.job.case.status == "draft"
    outcome: Outcome = "ready" if is_draft else "passed"
    message = ""
    try:
        run.go()
        message = run.notice
    except KnownBug as bug:
        outcome, message = "known bug", str(bug)
    except AutotestaiError as error:
        outcome, message = "stopped" if is_draft else "failed", str(error)
        if run.has_hung and "was closed" not in message:  # between the steps of a rehearsal
            message = f"{_HUNG}\n{message}"
    except Exception:  # pytest's own traceback would show each call's arguments, passwords too
        outcome = "failed"
        message = f"An unexpected error, probably a bug in pytest-autotestai.\n{traceback.format_exc()}"
        if run.has_hung:  # whatever came next found the page closed
            outcome, message = "stopped" if is_draft else "failed", _HUNG
    message = printable(redact(message, run.all_steps))
    run.finish(outcome, message)
    if is_draft and job.settings.require_approved:
        outcome, message = "failed", f"It has not been reviewed. Approve or reject it.\n{message}".strip()
    if outcome in ("ready", "passed"):
        return
    message = f"{job.sidecar.name}, case `{job.case.id}`: {message}"
    if outcome != "failed":
        pytest.xfail(message)  # returns under --runxfail
    pytest.fail(message, pytrace=False)


def _checked(base_url: str | None) -> str:
    if not base_url:
        raise CaseNotRunnable(f"Not run, since there is no base URL. Say where the app is: {_EXAMPLE_FLAG}")
    # pytest-django's `live_server` turns into its address.
    if urlsplit(str(base_url)).scheme not in ("http", "https"):
        raise CaseNotRunnable(f"The base URL must start with http:// or https://, as in {_EXAMPLE_FLAG}")
    return str(base_url)


def _is_debugged(config: pytest.Config) -> bool:
    """Playwright's debuggers hold a step for as long as a person likes."""
    is_inspected = os.environ.get("PWDEBUG", "0") not in ("", "0", "false")
    return is_inspected or bool(config.getoption("--playwright-debug", default=None))


class _Run:
    def __init__(
        self,
        job: Job,
        example: Example | None,
        page: Page,
        base_url: str | None,
        browser_name: str,
        request: pytest.FixtureRequest,
    ) -> None:
        self.job, self._base_url, self._browser_name = job, base_url, browser_name
        self._item, self._config = request.node, request.config
        self._leg = Leg(job.sidecar, job.case, example)
        self.notice = ""  # on a run that went well
        self.all_steps: list[Step] = list(job.case.steps)
        settings = job.settings
        record = runs_of(self._config).start(job.sidecar.path, job.case, self._item.name)
        self._log = RunLog(record, takes_pictures=job.case.status == "draft" or settings.report is not None)
        watcher = Watcher(page.context)
        hands = Hands(page, "", settings.step_timeout_s * 1000)
        self._player = Player(hands, [watcher, self._log], ends_hangs=not _is_debugged(self._config))
        shown = partial(shown_path, self._config)
        self._playing = Playing(
            self._player,
            watcher,
            self._log,
            Keeper.of(self._config, settings),
            shown,
            self._video_picture,
            settings.repair,
        )

    @property
    def has_hung(self) -> bool:
        return self._player.watchdog.closed_as is not None

    def go(self) -> None:
        self._player.hands.base_url = _checked(self._base_url)
        if self.job.case.status == "approved":
            self._require_approvable()
        else:  # it may have been rehearsed since collection: in another browser, or before a rerun
            self._take_steps_of(self._as_written())
        if self._leg.case.holds_guesses:
            self._rehearse()
        else:
            self._replay()
        self._require_approvable()
        self._note_app_errors()

    def finish(self, outcome: Outcome, message: str) -> None:
        playing = self._playing
        self._log.finish(self._leg.case, outcome, message)
        if message and outcome in ("ready", "passed"):
            notice = f"{self.job.sidecar.name}, case `{self.job.case.id}`: {message}"
            self._item.user_properties.append((APP_ERRORS, notice))
        self._item.stash[LEFT] = {
            "case": [self.job.sidecar.path.as_posix(), self.job.case.id],
            "record": str(self._log.record.folder),
            "proposals": [asdict(each) for each in (*playing.proved, *playing.questions)],
        }

    def _note_app_errors(self) -> None:
        if errors := self._playing.app_errors([*self.all_steps, *self._leg.case.steps]):
            listed = "".join(f"\n  {printable(error)}" for error in errors)
            self.notice = f"Every step went well, but the app had errors on the way:{listed}"
            if self.job.settings.app_errors == "fail":
                raise StepFailed(self.notice)

    def _as_written(self) -> Case:
        return next((case for case in self.job.sidecar.load() if case.id == self.job.case.id), self.job.case)

    def _take_steps_of(self, case: Case) -> None:
        self._leg = replace(self._leg, case=replace(self._leg.case, steps=case.steps, clues=case.clues))

    def _lead_up(self) -> None:
        """Do what comes before the case's own steps. Nothing is touched unless all secrets are set."""
        leg, page = self._leg, self._player.page
        sign_in, legs = sign_in_of(leg), [*legs_before(leg), leg]
        self.all_steps = [step for each in legs for step in _with_secret_names(each)]
        can_be_typed = self.job.settings.assist  # by the person, when the rehearsal gets there
        require_secrets([step for step in self.all_steps if not (can_be_typed and step.is_guess)])
        self._player.secret_steps, self._log.secrets = self.all_steps, secrets_of(self.all_steps)
        self._player.hands.prepare([each.case for each in legs])
        if isinstance(sign_in, Path):
            signing_in.restore(page, sign_in, shown_path(self._config, sign_in))
        elif sign_in:
            scope = f"{self._player.hands.base_url} {self._browser_name}"
            play = partial(self._play_all, legs[: legs.index(sign_in) + 1])
            with self._player.watchdog.while_responsive():
                signing_in.sign_in(page, sign_in, self._config, scope, play)
        self._play_all(earlier_legs(leg))

    def _play_all(self, legs: list[Leg]) -> bool:
        for leg in legs:
            self._playing.play(leg, is_own=False)
        return not self._playing.tried

    def _replay(self) -> None:
        playing, proposes = self._playing, self.job.settings.propose and self.job.case.status == "approved"
        self._lead_up()
        if proposes:
            playing.rules = FormRules(self._as_written())
            self._player.witnesses = [*self._player.witnesses, playing.rules]
        playing.play(self._leg, is_own=True)
        if playing.tried:
            raise StepFailed(playing.settle_repairs())
        if playing.rules:
            self._add_drafts(list(playing.rules.drafts()))

    def _add_drafts(self, drafts: list[Case]) -> None:
        def added(cases: tuple[Case, ...]) -> tuple[Case, ...]:
            new = {draft.id: draft for draft in drafts if all(draft.id != case.id for case in cases)}
            self._item.user_properties += [("autotestai_proposed", name) for name in new]
            return (*cases, *new.values())

        self.job.sidecar.update(added)

    def _rehearse(self) -> None:
        self._require_rehearsing_browser()
        video, case = self._video(self._leg.case), self._as_written()
        if video is None or case.recording is None:
            raise CaseNotRunnable(
                f"Rehearsing it needs {case.recording.file if case.recording else 'its video'}, which is "
                "missing or has changed. Put it back beside the sidecar, or delete the `guess` lines to "
                "vouch for the steps."
            )
        self._lead_up()
        from pytest_autotestai.reading.cache import open_reading
        from pytest_autotestai.rehearsal.rehearse import rehearse

        def save(revised: Case, rivals: list[Step]) -> None:
            self.job.sidecar.revise_draft(case, revised)
            self._take_steps_of(revised)
            self._log.record.rivals = [as_yaml(rival) for rival in rivals]

        self._player.hands.folder = self.job.sidecar.path.parent
        cached = open_reading(
            video,
            case.recording.sha256,
            readings_dir(self._config),
            ocr=self.job.settings.ocr,
            steps=case.steps,
        )
        ignore, shown = self.job.case.ignore, self._playing.shown
        assisted = self.job.settings.assist
        # A person who assists may hold the page for as long as they like.
        with nullcontext() if assisted else self._player.watchdog.while_responsive():
            rehearse(
                self._player,
                case,
                cached,
                ignore=ignore,
                log=self._log,
                shown=shown,
                save=save,
                assisted=assisted,
            )
        self._playing.keeper.drop_proposals(self._leg)

    def _video(self, case: Case) -> Path | None:
        sha256 = case.recording.sha256 if case.recording else None
        usable = (video for video in self.job.videos if not video.is_lfs_pointer)
        return next((video.path for video in usable if video.recording.sha256 == sha256), None)

    def _video_picture(self, leg: Leg, index: int) -> Path | None:
        if video := self._video(leg.case):
            with suppress(AutotestaiError, OSError):
                at, retouch = (
                    moments(leg.case)[index],
                    painting_over(self._log.secrets, self.job.settings.ocr),
                )
                for picture in stills(video, [at], self._log.record.folder, retouch).values():
                    self._log.record.pictures["video"] = picture.name
                    return picture
        return None

    def _require_rehearsing_browser(self) -> None:
        browsers = self._config.getoption("--browser") or [self._browser_name]
        rehearsing = "chromium" if "chromium" in browsers else browsers[0]
        if self._browser_name != rehearsing:
            raise CaseNotRunnable(
                f"It runs in {self._browser_name} once it has been rehearsed in {rehearsing}."
            )

    def _require_approvable(self) -> None:
        if why_not := self._leg.case.why_not_approvable:
            raise CaseNotRunnable(why_not)


def _with_secret_names(leg: Leg) -> list[Step]:
    """An example may name another variable for a secret."""
    columns = dict(leg.example.values) if leg.example else {}
    steps = leg.case.steps
    names = {
        i: columns[step.example] for i, step in enumerate(steps) if step.secret and step.example in columns
    }
    return with_values(steps, names)
