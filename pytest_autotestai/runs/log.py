"""Notes each step of a run in its record, with a picture if somebody is going to look."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from playwright.sync_api import Error, Locator, Page

from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.locating.pointing import save_map
from pytest_autotestai.replay.actions import scroll_into_view
from pytest_autotestai.replay.player import Witness
from pytest_autotestai.replay.secrets import secrets_of
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.runs.album import map_of
from pytest_autotestai.runs.pictures import in_shares, photograph
from pytest_autotestai.runs.records import Outcome, RunRecord, StepRun, digest_of, step_key, step_keys
from pytest_autotestai.secrecy.spellings import blanked

OUTLINE_MS = 500  # the element was there a moment ago


class RunLog(Witness):
    def __init__(self, record: RunRecord, *, takes_pictures: bool) -> None:
        self.record, self._takes_pictures = record, takes_pictures
        self.secrets: Sequence[str] = ()
        self.key: str | None = None  # of the step as it is written, where a replay has other values for it
        self._current = StepRun("")
        names = (f"{number}.jpg" for number in count(1))
        self._names = (name for name in names if not (record.folder / name).exists())  # an earlier run's

    def before(self, page: Page, step: Step) -> None:
        self._current = replace(StepRun.of(step), state="running")
        self.record.steps[self.key or step_key(step)] = self._current
        if not self._takes_pictures:
            return
        self.record.save()
        if is_shown_before(step):
            target = locate_for(page, step) if step.target else None
            if target:
                scroll_into_view(target)  # as the click is about to
            self._take_picture(page, target)

    def after(self, page: Page, step: Step) -> None:
        self._current.state = "done"
        if self._takes_pictures and not is_shown_before(step):
            has_target = step.target is not None and step.verb != "expect_no"
            self._take_picture(page, locate_for(page, step).first if has_target else None)

    def failure_picture(self, page: Page) -> Path | None:
        picture = self._photograph(page, "app.jpg")
        if picture:
            self.record.pictures["app"] = picture.name
        if self._current.state == "running":
            self._current.state, self._current.box = "failed", None
            self._current.picture = picture.name if picture else None
        return picture

    def video_picture(self, jpeg: bytes) -> Path:
        path = self.record.folder / "video.jpg"
        path.write_bytes(jpeg)
        self.record.pictures["video"] = path.name
        return path

    def finish(self, case: Case, outcome: Outcome, message: str) -> None:
        record = self.record
        secrets = [*self.secrets, *secrets_of(case.steps)]
        record.title, record.digest, record.ended = blanked(case.title, secrets), digest_of(case), time.time()
        record.outcome, record.message = outcome, message
        record.order = step_keys(case.steps)
        for key, step in zip(record.order, case.steps, strict=True):
            record.steps.setdefault(key, StepRun.of(step))
        for run in record.steps.values():  # a draft may have been read before its secret was set
            run.text, run.value = blanked(run.text, secrets), run.value and blanked(run.value, secrets)
        record.save()

    def _take_picture(self, page: Page, target: Locator | None) -> None:
        with suppress(Error):
            if target and target.count():
                self._current.box = in_shares(target.bounding_box(timeout=OUTLINE_MS), page)
        picture = self._photograph(page, next(self._names))
        self._current.picture = picture.name if picture else None

    def _photograph(self, page: Page, name: str) -> Path | None:
        """With a map of its elements, for the review app. A page that gave no picture may hang."""
        if picture := photograph(page, self.record.folder / name, self.secrets):
            with suppress(Error, OSError):
                map_of(picture).unlink(missing_ok=True)
                save_map(page, map_of(picture), self.secrets)
        return picture


def is_shown_before(step: Step) -> bool:
    """A clicked element is often gone afterwards, while a field is best seen with its value."""
    return (
        step.verb in ("click", "dblclick", "rightclick", "drag", "check", "uncheck", "press")
        and not step.optional
    )
