"""A project's sidecars and what its runs have left, for the commands that work outside pytest."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_autotestai.cases.format.nodes import hint
from pytest_autotestai.cases.model import Case, Recording
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import in_force, newer_take
from pytest_autotestai.diagnosis.proposals import Proposal
from pytest_autotestai.errors import AutotestaiError, BrokenSidecar, Refused
from pytest_autotestai.runs.records import RunRecord, Runs, digest_of
from pytest_autotestai.settings import FOLDER_FILE, Settings
from pytest_autotestai.workspace.finder import VIDEO_SUFFIXES, is_marked, is_video
from pytest_autotestai.workspace.hashes import Hashes
from pytest_autotestai.workspace.options import read_settings
from pytest_autotestai.workspace.paths import READINGS, RUNS

_NOT_SEARCHED = {"node_modules", "venv", "build", "dist", "test-results", "__pycache__", "site-packages"}


@dataclass(frozen=True)
class Listed:
    sidecar: Sidecar
    case: Case
    retired_by: str | None
    run: RunRecord | None

    @property
    def name(self) -> str:
        return f"{self.sidecar.name}::{self.case.id}"

    @property
    def status(self) -> str:
        return "replaced" if self.retired_by else self.case.status

    @property
    def result(self) -> str | None:
        """None if the case has not run, or has changed since."""
        return self.run.outcome if self.run and self.run.digest == digest_of(self.case) else None

    @property
    def urgency(self) -> tuple[int, int, str]:
        """Doubtful drafts first, then failures, then the other drafts."""
        if self.status == "draft":
            return self.urgency_as_draft
        return 5 if self.status != "approved" else 2 if self.result == "failed" else 4, 0, self.name

    @property
    def urgency_as_draft(self) -> tuple[int, int, str]:
        """Its place among the drafts, which it keeps once it is decided."""
        case = self.case
        is_doubtful = case.holds_guesses or case.confidence == "low" or self.result == "stopped"
        return 0 if is_doubtful else 1 if case.review else 3, -len(case.review), self.name


class Project:
    def __init__(self, root: Path, cache: Path, settings: Settings, places: Sequence[Path] = ()) -> None:
        self.root, self.settings = root, settings
        self.readings, self.runs = cache / "d" / READINGS, Runs(cache / "d" / RUNS, root)
        self.hashes = Hashes(None)
        self._places = [Path(os.path.abspath(place)) for place in places]  # noqa: PTH100, as pytest does
        self._folders: set[Path] | None = None
        self._parsed: dict[Path, tuple[tuple[int, int], tuple[Case, ...]]] = {}

    def is_stale(self, proposal: Proposal) -> bool:
        """Its case has passed since. A file of proposals may come from CI after that."""
        run = self.runs.last(self.root / proposal.sidecar, proposal.case)
        return run is not None and run.outcome in ("passed", "ready") and run.ended > proposal.made

    @classmethod
    def around(cls, places: Sequence[Path] = ()) -> Project:
        """With pytest's own idea of the root and the settings."""
        if missing := next((place for place in places if not place.exists()), None):
            raise Refused(f"{missing}: there is no such file or folder")
        try:
            # The plugin is named, since pytest may have been told to load none by itself.
            options = ["-p", "autotestai", "--noconftest", "--capture=no"]
            config = pytest.Config.fromdictargs({}, [*options, *map(str, places)])
            settings = read_settings(config)
        except pytest.UsageError as error:
            raise Refused(str(error)) from None
        cache = config.rootpath / os.path.expandvars(config.getini("cache_dir"))
        return cls(config.rootpath, cache, settings, places)

    @property
    def home(self) -> Path:
        """Where new recordings and cases go."""
        named = (place if place.is_dir() else place.parent for place in self._places)
        folders = [*(folder for folder in named if folder != self.root), *self.settings.recordings]
        found = sorted(folder for folder in self._known_folders() if folder.name == "recordings")
        return next(iter([*folders, *found]), self.root / "recordings")

    def sidecar(self, path: Path) -> Sidecar:
        path = Path(os.path.abspath(path))  # noqa: PTH100
        here = Path.cwd()
        return Sidecar(path, path.relative_to(here).as_posix() if path.is_relative_to(here) else str(path))

    def sidecars(self) -> list[Sidecar]:
        files = (
            file for file in self._files() if file.suffix in (".yaml", ".yml") and file.name != FOLDER_FILE
        )
        return [self.sidecar(file) for file in files if file in self._parsed or is_marked(file)]

    def unread_videos(self) -> list[Path]:
        videos = (file for file in self._files() if is_video(file) and self._is_for_recordings(file.parent))
        return [video for video in videos if self._is_unread(video)]

    def cases(self, sidecar: Sidecar) -> tuple[Case, ...]:
        """Raises BrokenSidecar."""
        try:
            status = sidecar.path.stat()
        except OSError:
            return sidecar.load()
        stamp = status.st_mtime_ns, status.st_size
        if self._parsed.get(sidecar.path, (None,))[0] != stamp:
            self._parsed[sidecar.path] = stamp, sidecar.load()
        return self._parsed[sidecar.path][1]

    def listed(self, sidecar: Sidecar, cases: Sequence[Case]) -> list[Listed]:
        on_disk, listed = self._takes_on_disk(sidecar, cases), []
        for case in cases:
            successor = in_force(case, cases)
            newer = newer_take(case, cases, on_disk) if successor is case else successor
            listed.append(
                Listed(sidecar, case, newer.id if newer else None, self.runs.last_of(sidecar.path, case))
            )
        return listed

    def everything(self) -> tuple[list[Listed], list[str]]:
        """All cases, the doubtful first, and what is wrong with the sidecars that can't be read."""
        listed, problems = [], []
        for sidecar in self.sidecars():
            try:
                listed += self.listed(sidecar, self.cases(sidecar))
            except BrokenSidecar as error:
                problems.append(str(error))
        return sorted(listed, key=lambda each: each.urgency), problems

    def named(self, name: str) -> list[Listed]:
        """The cases that `FILE`, `FILE::ID` or `ID` means. A video stands for its sidecar."""
        file, _, case_id = name.partition("::")
        path = Path(file).with_suffix(".yaml") if Path(file).suffix.lower() in VIDEO_SUFFIXES else Path(file)
        if path.is_file():
            sidecar = self.sidecar(path)
            listed = self.listed(sidecar, sidecar.load())
        elif path.is_dir() and not any(each.case.id == name for each in self.everything()[0]):
            raise Refused(f"{path} is a folder. Name a sidecar in it; `autotestai list` shows them.")
        elif path.suffix in (".yaml", ".yml") or case_id:
            advice = f" To draft it, run: autotestai read {file}" if Path(file).is_file() else ""
            raise Refused(f"{path}: there is no such sidecar.{advice}")
        else:
            listed, case_id = self.everything()[0], file
        case_id = case_id.partition("[")[0]  # as pytest prints it
        if not (found := [each for each in listed if case_id in ("", each.case.id)]):
            ids = [each.case.id for each in listed]
            raise Refused(f"{name}: there is no such case.{hint(case_id, ids[:50]) if ids else ''}")
        return found

    def video_of(self, sidecar: Sidecar, case: Case) -> Path | None:
        """Only one that lies beside the sidecar, whatever that says."""
        video = sidecar.path.parent / case.recording.file if case.recording else None
        is_beside = video and is_video(video) and video.resolve().parent == sidecar.path.parent.resolve()
        return video if is_beside else None

    def _is_unread(self, video: Path) -> bool:
        try:
            cases = self.cases(self.sidecar(video.with_suffix(".yaml")))
            return not cases or self.hashes.identify(video).needs_draft(cases)
        except AutotestaiError:  # reading it tells why, unless its sidecar is listed as a problem
            return not is_marked(video.with_suffix(".yaml"))

    def _takes_on_disk(self, sidecar: Sidecar, cases: Sequence[Case]) -> set[Recording]:
        """Empty where there is only one take, since hashing takes time."""
        found = set()
        if len({case.recording.sha256 for case in cases if case.recording}) > 1:
            for video in filter(None, {self.video_of(sidecar, case) for case in cases}):
                with suppress(AutotestaiError):
                    found.add(self.hashes.identify(video).recording)
        return found

    def _files(self) -> list[Path]:
        """Folders with sidecars are searched for once; only those for recordings are searched again."""
        named = {
            place.with_suffix(".yaml") if is_video(place) else place
            for place in self._places
            if place.is_file()
        }
        folders = set(self._known_folders())
        if not named:
            folders |= set(_folders_below(self.home))
        files = {file for folder in folders if folder.is_dir() for file in folder.iterdir()} | named
        return sorted(file for file in files if file.is_file())

    def _known_folders(self) -> set[Path]:
        if self._folders is None:
            starts = self._places or self.settings.recordings or [self.root]
            self._folders = {
                folder
                for start in starts
                for folder in _folders_below(start)
                if self._is_for_recordings(folder) or any(map(is_marked, folder.glob("*.y*ml")))
            }
        return self._folders

    def _is_for_recordings(self, folder: Path) -> bool:
        chosen = [*self.settings.recordings, *(place for place in self._places if place != self.root)]
        inside = folder.relative_to(self.root).parts if folder.is_relative_to(self.root) else ()
        return "recordings" in inside or any(map(folder.is_relative_to, chosen))


def _folders_below(start: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(start):
        inner[:] = [name for name in inner if not name.startswith(".") and name not in _NOT_SEARCHED]
        if "pyvenv.cfg" in files:
            inner.clear()
        else:
            yield Path(folder)
