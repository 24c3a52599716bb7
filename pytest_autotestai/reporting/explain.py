"""Gathers what the reader saw in a video, and what the rehearsal tried, into one self-contained HTML file."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from pytest_autotestai.cases.model import Case
from pytest_autotestai.drafting.draft import SAME_MOMENT_S, draft_case
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.cache import keep, open_reading
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.concealing import concealed, painted_over, secrets_for
from pytest_autotestai.reading.model import Action, Keyframe, Line
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.text import read_lines
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.reading.reader import Study, study_video
from pytest_autotestai.reading.video.decode import colour_frames
from pytest_autotestai.secrecy.misreadings import blanked_as_read
from pytest_autotestai.secrecy.variables import known_secrets
from pytest_autotestai.settings import Ocr
from pytest_autotestai.templating import template
from pytest_autotestai.vision.describing import cached_descriptions
from pytest_autotestai.vision.description import Description
from pytest_autotestai.workspace.project import Listed
from pytest_autotestai.workspace.videos import identify

PICTURE_WIDTH = 1280  # pixels
MARKER_WIDTH = 28  # pixels, with a gap
TIMELINE_WIDTH = 760  # pixels, at least
PIXELS_A_SECOND = 16  # at least; the timeline of a long video scrolls


@dataclass(frozen=True)
class Card:
    """One action and its evidence."""

    action: Action
    number: int | None  # of the step that came of it
    track: list[Point]  # the pointer's way here
    lines: list[Line]  # the text that came up
    typed_picture: str | None
    evidence: list[str]


def explanation(video: Path, cases: Sequence[Listed], ocr: Ocr, cache_dir: Path) -> str:
    """`cases` are those of the video's sidecar."""
    study = study_video(video, engine_for(ocr), lambda share: None)
    reading, recording = study.reading, identify(video).recording
    own = [each for each in cases if each.case.recording == recording]
    filmed = (each.case for each in cases if each.case.recording and each.case.recording.whole == recording)
    known = known_secrets(step for each in cases for step in each.case.steps)
    concealing = [known, *secrets_for(reading, [step for case in filmed for step in case.steps])]
    reading = reduce(concealed, concealing, reading)
    study = replace(study, reading=reading)
    cards = _cards(study, own[-1].case if own else draft_case(reading, recording, ""))
    shown = {reading.first, reading.last, *(frame for card in cards for frame in _frames_of(card))}
    photos = dict(colour_frames(video, [keyframe.at for keyframe in shown], reading.size))
    secrets: list[str] = []
    if any(concealing) or reading.revealed:
        with TemporaryDirectory() as folder:
            cached = CachedReading(keep(study, Path(folder)), video, Path(folder), study.scene.engine)
            for each in concealing:
                cached.conceal(each)
            secrets = cached.secrets
            for keyframe in sorted(
                shown, key=lambda each: each.frame
            ):  # each is read as a change of the last
                photos[keyframe.at] = painted_over(photos[keyframe.at], _all_lines(cached, keyframe), secrets)
    width = max(TIMELINE_WIDTH, round(PIXELS_A_SECOND * reading.duration))
    return template("explain.html").render(
        name=video.name,
        reading=reading,
        study=study,
        cards=cards,
        marker_rows=_marker_rows(cards, MARKER_WIDTH / width * reading.duration),
        timeline_width=width,
        has_pointer=_follows_pointer(study),
        pictures={keyframe.frame: _data_url(photos[keyframe.at]) for keyframe in shown},
        descriptions=_descriptions(video, recording.sha256, ocr, cache_dir),
        public=lambda text: blanked_as_read(str(text), secrets),
        run=own[-1].run if own else None,
    )


def is_explanation(file: Path) -> bool:
    with file.open("rb") as content:
        return b" was read</title>" in content.read(1000)


def _all_lines(cached: CachedReading, keyframe: Keyframe) -> list[Line]:
    """With the address, to which a form may have sent its fields."""
    bar = cached.reading.address_bar
    address = read_lines(cached.engine, cached.grey(keyframe, bar), cached.reading.scale, bar) if bar else []
    return [*cached.lines(keyframe), *address]


def _follows_pointer(study: Study) -> bool:
    """A few sightings of it are of no use, and its rests are then inferred from hover effects."""
    return any(study.scene.track) and not any(rest.seen_by_traces for rest in study.rests)


def _frames_of(card: Card) -> tuple[Keyframe, ...]:
    action = card.action
    return (action.before, action.after) if card.number or action.likely else (action.before,)


def _marker_rows(cards: list[Card], apart_s: float) -> list[list[Card]]:
    """A marker that would lie on another goes a row down."""
    rows: list[list[Card]] = []
    for card in sorted(cards, key=lambda card: card.number is None):
        is_clear = (row for row in rows if all(abs(o.action.at - card.action.at) > apart_s for o in row))
        if (row := next(is_clear, None)) is None:
            rows.append([card])
        else:
            row.append(card)
    return rows


def _numbers(actions: Sequence[Action], case: Case) -> dict[Action, int]:
    """As the sidecar numbers the steps that came of them."""
    numbers: dict[Action, int] = {}
    for number, step in enumerate(case.steps, 1):
        at = -1 if step.at is None or step.is_expectation else step.at
        free = (each for each in actions if each not in numbers and abs(each.at - at) <= SAME_MOMENT_S)
        if action := min(free, key=lambda each: not each.likely, default=None):
            numbers[action] = number
    return numbers


def _cards(study: Study, case: Case) -> list[Card]:
    scene, cards, since = study.scene, [], study.scene.start
    numbers = _numbers(study.reading.actions, case)
    for action in study.reading.actions:
        track = [pointer.point for pointer in scene.track[since : action.before.frame + 1] if pointer]
        lines, typed_picture = [], None
        if action.likely and action.changed and not action.typed:
            area = Box.around(action.changed).grown(40 * scene.scale, 8 * scene.scale).clipped(scene.page)
            found = read_lines(scene.engine, scene.clean(action.after.frame, area), scene.scale, area)
            lines = [line for line in found if any(line.box.overlaps(box) for box in action.changed)]
        if action.typed and (action.typed.masked or not action.is_secret):
            rows = Box.around(action.typed.rows).grown(4 * scene.scale)
            typed_picture = _data_url(scene.clean(action.typed.keyframe.frame, rows))
        evidence = list(action.evidence)
        if not _follows_pointer(study):  # so nothing is known of where it was
            track, evidence = [], [re.sub(r", with [^,]*pointer[^,]*$", "", each) for each in evidence]
        cards.append(Card(action, numbers.get(action), track, lines, typed_picture, evidence))
        since = action.before.frame
    return cards


def _descriptions(video: Path, sha256: str, ocr: Ocr, cache_dir: Path) -> list[Description]:
    """What the vision model said when pytest read this video. It is not asked again."""
    if not any(cache_dir.glob(f"{sha256[:24]}-*/reading.json")):
        return []
    return cached_descriptions(open_reading(video, sha256, cache_dir, ocr=ocr))


def _data_url(picture: Picture) -> str:
    zoom = min(1, PICTURE_WIDTH / picture.shape[1])
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    encoded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return "data:image/jpeg;base64," + base64.b64encode(encoded.tobytes()).decode()
