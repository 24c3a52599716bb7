"""What came of each case's last run. The report, the review app and the order of tests read this."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.files import write_whole
from pytest_autotestai.runs.album import Shot, earlier_shots, keep_only

Outcome = Literal["running", "failed", "stopped", "known bug", "ready", "passed"]  # the most pressing first

_FILE = "run.json"


@dataclass
class StepRun:
    text: str  # without the value
    value: str | None = None
    state: Literal["running", "done", "failed", "not reached"] = "not reached"
    picture: str | None = None  # a file in the run's folder
    box: list[float] | None = None  # of the target, in shares of the picture: left, top, width, height

    @classmethod
    def of(cls, step: Step) -> StepRun:
        return cls(describe(replace(step, value=None)), step.value)


@dataclass
class RunRecord:
    folder: Path
    variant: str = ""  # the test's name, with its browser and example
    title: str = ""
    digest: str = ""  # of the case as it was at the end of the run
    video: str = ""  # the hash of the case's recording
    outcome: Outcome = "running"
    verdict: str = ""
    message: str = ""
    ended: float = 0.0  # seconds since the epoch
    steps: dict[str, StepRun] = field(default_factory=dict)  # by `step_key`
    order: list[str] = field(default_factory=list)  # the keys of the case's own steps
    stopped_at: int | None = None  # the place in `order` of the step that stopped a rehearsal
    unclear: list[int] = field(default_factory=list)  # and of those whose typed text it could not confirm
    pictures: dict[str, str] = field(default_factory=dict)  # of the failure, by "app" and "video"
    rivals: list[str] = field(default_factory=list)  # steps in YAML, each for the one with the same `at`
    collides: str | None = None  # the key of the step whose value the app seems to hold already
    tries: list[str] = field(default_factory=list)  # what a rehearsal tried, and what the judge found

    @property
    def message_beside_pictures(self) -> str:
        return re.sub(r"\n  The (app|video): .*", "", self.message)

    @property
    def reason(self) -> str:
        """The first line of the message."""
        return self.message.partition("\n")[0]

    def is_of(self, case: Case) -> bool:
        """A deleted case may have had this one's id."""
        video = case.recording.sha256 if case.recording else ""
        if video and self.video:
            return video == self.video
        has_same_steps = any(key in self.order for key in step_keys(case.steps) if not key.startswith("goto"))
        return not self.order or has_same_steps or (video == self.video and case.title == self.title)

    def warning_about(self, case: Case) -> str | None:
        """For one who approves it."""
        if self.outcome not in ("failed", "stopped"):
            return None
        since = "" if self.digest == digest_of(case) else ", and it has not run since it was edited"
        return f"Its last run {self.outcome}{since}.\n{self.reason}"

    def save(self) -> None:
        with suppress(OSError):  # a test's result does not hang on a full disk
            write_whole(self.folder / _FILE, json.dumps({**asdict(self), "folder": None}).encode())


@dataclass(frozen=True)
class Runs:
    folder: Path
    root: Path  # of the project, so that a cache can move with it

    def start(self, sidecar: Path, case: Case, variant: str) -> RunRecord:
        """Of the run before, only the pictures of steps that went well stay, and not in this record."""
        folder = self._case_folder(sidecar, case.id) / _folder_name(variant, variant)
        shots, before = earlier_shots(folder), load_record(folder)
        if before and not before.is_of(case):
            shots = {}
        elif before:
            done = ((key, step) for key, step in before.steps.items() if step.state == "done")
            shots |= {key: Shot(step.picture, step.box) for key, step in done if step.picture}
            shots = {key: shots[key] for key in before.order or shots if key in shots}
        keep_only(folder, shots)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return RunRecord(folder, variant, video=case.recording.sha256 if case.recording else "")

    def last(self, sidecar: Path, case_id: str) -> RunRecord | None:
        return _most_pressing(self.all(sidecar, case_id))

    def last_of(self, sidecar: Path, case: Case) -> RunRecord | None:
        return _most_pressing([record for record in self.all(sidecar, case.id) if record.is_of(case)])

    def all(self, sidecar: Path, case_id: str) -> list[RunRecord]:
        files = self._case_folder(sidecar, case_id).glob(f"*/{_FILE}")
        return [record for file in files if (record := load_record(file.parent))]

    def forget(self, sidecar: Path, case_id: str) -> None:
        shutil.rmtree(self._case_folder(sidecar, case_id), ignore_errors=True)

    def _case_folder(self, sidecar: Path, case_id: str) -> Path:
        name = sidecar.relative_to(self.root) if sidecar.is_relative_to(self.root) else sidecar
        return self.folder / _folder_name(case_id, f"{name.as_posix()}::{case_id}")


def _most_pressing(records: Sequence[RunRecord]) -> RunRecord | None:
    """Of several browsers or examples: one that is running, or else the worst of the latest version."""
    records = sorted(records, key=lambda record: -record.ended)
    digest = records[0].digest if records else ""
    current = (record for record in records if record.digest == digest or record.outcome == "running")
    return min(current, key=lambda record: get_args(Outcome).index(record.outcome), default=None)


def load_record(folder: Path) -> RunRecord | None:
    """None if it is damaged, or from another version."""
    try:
        data = json.loads((folder / _FILE).read_bytes())
        steps = {key: StepRun(**step) for key, step in data["steps"].items()}
        return RunRecord(**{**data, "folder": folder, "steps": steps})
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def step_key(step: Step) -> str:
    return step.key or describe(step)


def step_keys(steps: Sequence[Step]) -> list[str]:
    """A step that is written twice has two."""
    keys = [step_key(step) for step in steps]
    return [f"{key} ({repeats})" if (repeats := keys[:at].count(key)) else key for at, key in enumerate(keys)]


def digest_of(case: Case) -> str:
    return hashlib.sha256(repr((case.steps, case.examples)).encode()).hexdigest()[:12]


def _folder_name(readable: str, unique: str) -> str:
    slug = re.sub(r"[^A-Za-z0-9]+", "-", readable).strip("-")[:30]  # paths are short on Windows
    return f"{slug}-{hashlib.sha256(unique.encode()).hexdigest()[:8]}"
