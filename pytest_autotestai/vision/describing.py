"""Has keyframes described, and keeps the descriptions with the video's reading."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pytest_autotestai.errors import VisionFailed
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Keyframe
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.settings import Vision
from pytest_autotestai.vision import server
from pytest_autotestai.vision.answers import Answer, believed
from pytest_autotestai.vision.description import Description
from pytest_autotestai.vision.questions import picture_for, prompt_for, telling_questions

DESCRIPTION = TypeAdapter(Description)


def cached_descriptions(cached: CachedReading) -> list[Description]:
    """The latest description of each keyframe that has one, in the video's order. Asks no model."""
    files = sorted(cached.folder.glob("description-*.json"), key=lambda file: file.stat().st_mtime_ns)
    latest = {found.keyframe.frame: found for found in map(_stored, files) if found}
    return [latest[frame] for frame in sorted(latest)]


class Describer:
    """One for a whole run, so that a fault costs one wait and one warning however many videos follow."""

    def __init__(self, settings: Vision, warn: Callable[[str], None]) -> None:
        self._settings, self._warn = settings, warn
        self._has_warned = False
        self._server_fault: VisionFailed | None = None

    @cached_property
    def is_active(self) -> bool:
        return self._settings.mode == "required" or (self._settings.mode == "auto" and server.is_there())

    def describe(self, cached: CachedReading, progress: Callable[[float], None]) -> list[Description]:
        """A keyframe about which nothing was learnt has a description that says "unknown"."""
        if not self.is_active:
            return []
        questions = telling_questions(cached.reading, self._settings.keyframes)
        keyframes = [question.keyframe for question in questions]
        photos: dict[Keyframe, Picture] = {}
        descriptions = []
        for question in questions:
            try:
                model = self._model()
                lines = [line.text for line in cached.lines(question.keyframe)]
                prompt, schema = prompt_for(question, lines), Answer.model_json_schema()
                key = json.dumps([question.keyframe.frame, model.name, model.digest, prompt, schema])
                file = cached.folder / f"description-{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
                if (description := _stored(file)) is None:
                    photos = photos or dict(zip(keyframes, cached.photos(keyframes), strict=True))
                    answer = self._ask(prompt, picture_for(question, cached, photos[question.keyframe]))
                    description = believed(answer, question, model.name, lines)
                    cached.keep(file, DESCRIPTION.dump_json(description))
            except VisionFailed as fault:
                self._report(fault)
                description = Description(question.keyframe, self._settings.model)
            descriptions.append(description)
            progress(len(descriptions) / len(questions))
        return descriptions

    def _model(self) -> server.Model:
        if self._server_fault:
            raise self._server_fault
        try:
            return self._found_model
        except VisionFailed as fault:
            self._server_fault = fault
            raise

    @cached_property
    def _found_model(self) -> server.Model:
        return server.Model(self._settings.model)

    def _ask(self, prompt: str, picture: bytes) -> Answer:
        try:
            return Answer.model_validate_json(self._model().ask(prompt, picture, Answer.model_json_schema()))
        except VisionFailed as fault:
            self._server_fault = fault
            raise
        except ValidationError:  # it may do better on the next keyframe
            raise VisionFailed(f"{self._settings.model} gave a malformed answer.") from None

    def _report(self, fault: VisionFailed) -> None:
        if self._settings.mode == "required":
            raise VisionFailed(f"No draft is made, since the vision model is required. {fault}") from None
        if not self._has_warned:
            self._has_warned = True
            self._warn(f"{fault}\nDrafts are made without it. AUTOTESTAI_VISION=off stops the attempt.")


def _stored(file: Path) -> Description | None:
    try:
        return DESCRIPTION.validate_json(file.read_bytes())
    except (OSError, ValueError):
        return None
