"""Brings sidecars up to date with their videos."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from filelock import FileLock

from pytest_autotestai.cases.folders import Folders
from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import free_id, is_known, with_draft
from pytest_autotestai.collection.backlog import Backlog
from pytest_autotestai.collection.progress import progress_line
from pytest_autotestai.errors import AutotestaiError, BrokenSidecar, VisionFailed, VisionWarning
from pytest_autotestai.secrecy.variables import known_secrets
from pytest_autotestai.settings import Settings
from pytest_autotestai.workspace.finder import VIDEO_SUFFIXES, Found
from pytest_autotestai.workspace.hashes import Hashes
from pytest_autotestai.workspace.paths import readings_dir, runs_of, shown_path
from pytest_autotestai.workspace.videos import Video

if TYPE_CHECKING:
    from pytest_autotestai.reading.cached import CachedReading
    from pytest_autotestai.vision.describing import Describer
    from pytest_autotestai.vision.description import Description


@dataclass
class Contents:
    cases: tuple[Case, ...] = ()
    videos: list[Video] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)  # by the name of the file at fault


class Intake:
    """One for each run that has met a recording or a sidecar."""

    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self._hashes = Hashes(getattr(config, "cache", None))
        self._folders = Folders(config.rootpath)
        self._announced: dict[Path, Found] = {}

    def announce(self, found: Found) -> None:
        """pytest finds all files of a folder before it collects one, which allows reading ahead."""
        self._announced[found.sidecar] = found

    def take_in(self, sidecar: Sidecar, videos: tuple[Path, ...]) -> Contents:
        """Never raises: an error during collection would keep every other test from running."""
        self._announced.pop(sidecar.path, None)
        try:
            contents = Contents(sidecar.load())
        except BrokenSidecar as error:
            return Contents(problems={sidecar.path.name: str(error)})
        for path in sorted({*videos, *_named_videos(sidecar, contents.cases)}, key=_age):
            try:
                video = self._hashes.identify(path)
                contents.videos.append(video)
                if video.needs_draft(contents.cases):
                    contents.cases = self._add_draft(sidecar, video)
            except AutotestaiError as error:
                contents.problems[path.name] = str(error)
            except Exception:
                contents.problems[path.name] = (
                    f"{shown_path(self._config, path)}: reading it failed through a bug in "
                    f"pytest-autotestai.\n{traceback.format_exc()}"
                )
        try:
            contents.cases = tuple(self._folders.apply(case, sidecar.path) for case in contents.cases)
        except BrokenSidecar as error:
            return Contents(problems={sidecar.path.name: str(error)})
        return contents

    def pytest_collection_finish(self) -> None:
        self._hashes.save()

    @cached_property
    def _backlog(self) -> Backlog:
        # Under xdist every worker collects, so they are each other's helpers.
        is_alone = not hasattr(self._config, "workerinput")
        backlog = Backlog(readings_dir(self._config), self._settings.ocr, may_start_helpers=is_alone)
        self._config.add_cleanup(backlog.close)
        return backlog

    @cached_property
    def _describer(self) -> Describer:
        from pytest_autotestai.vision.describing import Describer

        return Describer(self._settings.vision, self._warn)

    def _add_draft(self, sidecar: Sidecar, video: Video) -> tuple[Case, ...]:
        with progress_line(self._config, f"reading {shown_path(self._config, video.path)}") as progress:
            cached = self._backlog.read(video, list(self._upcoming()), progress)
        from pytest_autotestai.drafting.accounts import with_own_secret
        from pytest_autotestai.drafting.described import with_descriptions
        from pytest_autotestai.drafting.draft import draft_case

        with FileLock(cached.folder / "drafting.lock"):  # or every xdist worker would wait for the model
            if is_known(video.recording, cases := sidecar.load()):
                return cases
            neighbours = list(self._neighbours(sidecar))
            cached.conceal(known_secrets(step for case in neighbours for step in case.steps))
            draft = draft_case(cached.reading, video.recording, free_id(video.recording, cases))
            if descriptions := self._describe(cached):
                draft = with_descriptions(draft, cached.reading, descriptions, cached.secrets)
            draft = with_own_secret(draft, neighbours)
            runs_of(self._config).forget(sidecar.path, draft.id)  # of a deleted case with this id
            return sidecar.update(lambda current: with_draft(current, draft))

    def _neighbours(self, sidecar: Sidecar) -> Iterator[Case]:
        for path in sorted(sidecar.path.parent.glob("*.yaml")):
            with suppress(BrokenSidecar):  # reported in its own turn, if it is ours
                yield from Sidecar(path, path.name).load()

    def _describe(self, cached: CachedReading) -> list[Description]:
        vision = self._settings.vision
        if vision.mode == "off" or not self._describer.is_active:
            return []
        name = shown_path(self._config, cached.video)
        with progress_line(self._config, f"asking {vision.model} about {name}") as progress:
            try:
                return self._describer.describe(cached, progress)
            except VisionFailed as fault:
                raise VisionFailed(f"{name}: {fault}") from None

    def _upcoming(self) -> Iterator[Video]:
        """The new videos among those that were announced since the last call."""
        announced, self._announced = self._announced, {}
        for found in announced.values():
            with suppress(AutotestaiError):  # reported when it is that sidecar's turn
                cases = Sidecar(found.sidecar, found.sidecar.name).load()
                videos = map(self._hashes.identify, found.videos)
                yield from (video for video in videos if video.needs_draft(cases))

    def _warn(self, message: str) -> None:
        try:
            warnings.warn(VisionWarning(message), stacklevel=1)
        except VisionWarning as warning:  # `-W error` is for the project's code; the draft is still made
            shown = warnings.WarningMessage(warning, VisionWarning, __file__, 0)
            self._config.hook.pytest_warning_recorded.call_historic(
                kwargs={"warning_message": shown, "when": "collect", "nodeid": "", "location": None}
            )


def _named_videos(sidecar: Sidecar, cases: tuple[Case, ...]) -> list[Path]:
    """A video that was collected once by being named on the command line stays its sidecar's."""
    paths = (sidecar.path.parent / case.recording.file for case in cases if case.recording)
    own = (path for path in paths if path.parent / f"{path.stem}.yaml" == sidecar.path)
    return [path for path in own if path.suffix.lower() in VIDEO_SUFFIXES and path.is_file()]


def _age(video: Path) -> tuple[float, Path]:
    """Of two new takes, the one that was made last gets the later draft."""
    with suppress(OSError):  # reported when it is read
        return video.stat().st_mtime, video
    return 0, video
