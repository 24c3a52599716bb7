"""What a case's video shows: a frame for each step, where its target was, and how else it may be read."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.geometry import Box
from pytest_autotestai.runs.stills import moments, stills
from pytest_autotestai.secrecy.misreadings import read_spans
from pytest_autotestai.workspace.project import Project

if TYPE_CHECKING:
    from pytest_autotestai.reading.cached import CachedReading
    from pytest_autotestai.reading.model import Action, Keyframe, Line, Word

SPOT_PX = 18  # around a click, in CSS pixels
MOST_RIVALS = 3
WIDE_GAP = 0.9  # of a line's height; a space is narrower


@dataclass(frozen=True)
class Sighting:
    box: list[float] | None  # in shares of the frame
    rivals: list[str]  # for the value


class Evidence:
    def __init__(self, project: Project) -> None:
        self._project, self._hashes = project, project.hashes
        self._decoding, self._reading = threading.Lock(), threading.Lock()

    def video(self, sidecar: Sidecar, case: Case) -> Path | None:
        """None if it is missing, or has been recorded again."""
        path = self._project.video_of(sidecar, case)
        video = self._hashes.identify(path) if path else None
        is_it = video and case.recording and video.recording.sha256 == case.recording.sha256
        return path if video and is_it and not video.is_lfs_pointer else None

    def frames(self, sidecar: Sidecar, case: Case) -> dict[int, Path]:
        times = moments(case)
        found = self._stills(sidecar, case, times)
        return {index: found[at] for index, at in enumerate(times) if at in found}

    def sightings(self, sidecar: Sidecar, case: Case) -> tuple[float, list[Sighting]]:
        """With the video's length."""
        if (cached := self._cached(sidecar, case)) is None:
            return 0, []
        actions = cached.reading.actions
        found = (next((a for a in actions if round(a.at, 1) == step.at), None) for step in case.steps)
        return cached.reading.duration, [
            _sighting(cached, *pair) for pair in zip(case.steps, found, strict=True)
        ]

    def result_frame(self, sidecar: Sidecar, case: Case, index: int) -> Path | None:
        if (cached := self._cached(sidecar, case)) is None:
            return None
        at = _result_of(cached, case, index).at + 0.001
        return self._stills(sidecar, case, [at]).get(at)

    def result_lines(self, sidecar: Sidecar, case: Case, index: int) -> list[tuple[str, list[float]]]:
        """The text on the screen once the step has had its effect."""
        if (cached := self._cached(sidecar, case)) is None:
            return []
        with self._reading:
            lines = cached.lines(_result_of(cached, case, index))
            public = [line for line in lines if not read_spans(line.text, cached.secrets)]
        phrases = (phrase for line in public if len(line.text) > 1 for phrase in _phrases(line))
        return [
            (
                " ".join(word.text for word in phrase),
                _in_shares(Box.around(word.box for word in phrase), cached),
            )
            for phrase in phrases
        ]

    def _stills(self, sidecar: Sidecar, case: Case, times: list[float]) -> dict[float, Path]:
        if not (case.recording and (video := self.video(sidecar, case))):
            return {}
        with self._decoding:  # a page asks for all its frames at once, and one pass gives them all
            return stills(video, times, self._project.readings / f"{case.recording.sha256[:24]}-stills")

    def _cached(self, sidecar: Sidecar, case: Case) -> CachedReading | None:
        if not (case.recording and (video := self.video(sidecar, case))):
            return None
        from pytest_autotestai.reading.cache import open_reading

        with self._reading:
            folder, ocr = self._project.readings, self._project.settings.ocr
            return open_reading(video, case.recording.sha256, folder, ocr=ocr, steps=case.steps)


def _result_of(cached: CachedReading, case: Case, index: int) -> Keyframe:
    at, reading = case.steps[index].at, cached.reading
    later = (step.at for step in case.steps[index + 1 :] if step.at is not None and step.at != at)
    until = next(later, case.recording and case.recording.end) or reading.duration + 1
    return next((action.before for action in reading.actions if round(action.at, 1) >= until), reading.last)


def _phrases(line: Line) -> Iterator[list[Word]]:
    """The OCR joins neighbouring cells into one line."""
    phrase: list[Word] = []
    for word in line.words:
        if phrase and word.box.x - phrase[-1].box.right > WIDE_GAP * line.box.h:
            yield phrase
            phrase = []
        phrase.append(word)
    yield from [phrase] if phrase else []


def _sighting(cached: CachedReading, step: Step, action: Action | None) -> Sighting:
    if action is None or step.target is None:
        return Sighting(None, [])
    if action.typed and action.typed.rows:
        readings = [] if action.is_secret or step.secret else [action.value, *action.typed.rivals]
        rivals = [text for text in dict.fromkeys(readings) if text != step.value][:MOST_RIVALS]
        return Sighting(_in_shares(Box.around(action.typed.rows).grown(4), cached), rivals)
    spot = action.point and Box.at(action.point).grown(SPOT_PX * cached.reading.scale)
    return Sighting(_in_shares(spot, cached) if spot else None, [])


def _in_shares(box: Box, cached: CachedReading) -> list[float]:
    across, down = cached.reading.size
    return [box.x / across, box.y / down, box.w / across, box.h / down]
