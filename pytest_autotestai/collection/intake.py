"""Brings a sidecar up to date with its videos."""

from __future__ import annotations

import traceback
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import free_id, is_known, with_draft
from pytest_autotestai.collection.finder import VIDEO_SUFFIXES
from pytest_autotestai.collection.folders import readings_dir, shown_path
from pytest_autotestai.collection.progress import reading_progress
from pytest_autotestai.collection.videos import Video, identify
from pytest_autotestai.errors import AutotestaiError, BrokenSidecar


@dataclass
class Intake:
    cases: tuple[Case, ...] = ()
    videos: list[Video] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)  # by the name of the file at fault


def take_in(config: pytest.Config, sidecar: Sidecar, videos: tuple[Path, ...]) -> Intake:
    """Never raises: an error during collection would keep every other test from running."""
    try:
        intake = Intake(sidecar.load())
    except BrokenSidecar as error:
        return Intake(problems={sidecar.path.name: str(error)})
    for path in sorted({*videos, *_named_videos(sidecar, intake.cases)}):
        try:
            video = identify(path)
            intake.videos.append(video)
            if _needs_draft(video, intake.cases):
                intake.cases = _add_draft(config, sidecar, video, intake.cases)
        except AutotestaiError as error:
            intake.problems[path.name] = str(error)
        except Exception:
            intake.problems[path.name] = (
                f"{shown_path(config, path)}: reading it failed through a bug in pytest-autotestai.\n"
                + traceback.format_exc()
            )
    return intake


def _named_videos(sidecar: Sidecar, cases: tuple[Case, ...]) -> list[Path]:
    """A video that was collected once by being named on the command line stays its sidecar's."""
    paths = (sidecar.path.parent / case.recording.file for case in cases if case.recording)
    own = (path for path in paths if path.parent / f"{path.stem}.yaml" == sidecar.path)
    return [path for path in own if path.suffix.lower() in VIDEO_SUFFIXES and path.is_file()]


def _needs_draft(video: Video, cases: tuple[Case, ...]) -> bool:
    files = {case.recording.file for case in cases if case.recording}
    if video.is_lfs_pointer and video.recording.file in files:
        return False  # a checkout without the videos, as in CI
    return not is_known(video.recording, cases)


def _add_draft(
    config: pytest.Config, sidecar: Sidecar, video: Video, cases: tuple[Case, ...]
) -> tuple[Case, ...]:
    with reading_progress(config, shown_path(config, video.path)) as progress:
        from pytest_autotestai.drafting.draft import draft_case
        from pytest_autotestai.reading.cache import open_footage

        footage = open_footage(video.path, video.recording.sha256, readings_dir(config), progress)
    draft = draft_case(footage.reading, video.recording, free_id(video.recording, cases))
    return sidecar.update(lambda current: with_draft(current, draft))
