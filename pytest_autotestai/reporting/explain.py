"""Gathers what the reader saw in a video into one self-contained HTML file."""

from __future__ import annotations

import base64
import hashlib
from dataclasses import dataclass
from pathlib import Path

import cv2

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.cache import open_reading
from pytest_autotestai.reading.model import Action, Keyframe, Line
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.text import read_lines
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.reading.reader import Study, study_video
from pytest_autotestai.reading.video.decode import colour_frames
from pytest_autotestai.settings import Ocr
from pytest_autotestai.templating import template
from pytest_autotestai.vision.describing import cached_descriptions
from pytest_autotestai.vision.description import Description

PICTURE_WIDTH = 1280  # pixels


@dataclass(frozen=True)
class Card:
    """One action and its evidence."""

    action: Action
    number: int | None  # among the steps; a doubt has none
    track: list[Point]  # the pointer's way here
    lines: list[Line]  # the text that came up
    typed_picture: str | None


def write_explanation(video: Path, output: Path, ocr: Ocr, cache_dir: Path) -> None:
    if output.resolve() == video.resolve():
        raise UnreadableVideo(f"{output} is the video itself. Name another file with --output.")
    study = study_video(video, engine_for(ocr), lambda share: None)
    cards = _cards(study)
    reading = study.reading
    shown = {reading.first, reading.last, *(frame for card in cards for frame in _frames_of(card.action))}
    photos = colour_frames(video, [keyframe.at for keyframe in shown])
    page = template("explain.html").render(
        name=video.name,
        reading=reading,
        study=study,
        cards=cards,
        has_pointer=any(study.scene.track),
        pictures={keyframe.frame: _data_url(photos[keyframe.at]) for keyframe in shown},
        descriptions=_descriptions(video, ocr, cache_dir),
    )
    output.write_text(page, encoding="utf-8")


def _frames_of(action: Action) -> tuple[Keyframe, ...]:
    return (action.before, action.after) if action.likely else (action.before,)


def _cards(study: Study) -> list[Card]:
    scene, cards, since, number = study.scene, [], study.scene.start, 0
    for action in study.reading.actions:
        number += action.likely
        track = [pointer.point for pointer in scene.track[since : action.before.frame + 1] if pointer]
        lines, typed_picture = [], None
        if action.likely and action.changed and not action.typed:
            area = Box.around(action.changed).grown(40 * scene.scale, 8 * scene.scale).clipped(scene.page)
            found = read_lines(scene.engine, scene.clean(action.after.frame, area), scene.scale, area)
            lines = [line for line in found if any(line.box.overlaps(box) for box in action.changed)]
        if action.typed:
            rows = Box.around(action.typed.rows).grown(4 * scene.scale)
            typed_picture = _data_url(scene.clean(action.typed.keyframe.frame, rows))
        cards.append(Card(action, number if action.likely else None, track, lines, typed_picture))
        since = action.before.frame
    return cards


def _descriptions(video: Path, ocr: Ocr, cache_dir: Path) -> list[Description]:
    """What the vision model said when pytest read this video. It is not asked again."""
    sha256 = hashlib.sha256(video.read_bytes()).hexdigest()
    if not any(cache_dir.glob(f"{sha256[:24]}-*/reading.json")):
        return []
    return cached_descriptions(open_reading(video, sha256, cache_dir, ocr=ocr))


def _data_url(picture: Picture) -> str:
    zoom = min(1, PICTURE_WIDTH / picture.shape[1])
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    encoded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return "data:image/jpeg;base64," + base64.b64encode(encoded.tobytes()).decode()
