"""The video's frame for each step of a case, found by the steps' times alone."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_autotestai.cases.model import Case
from pytest_autotestai.files import write_whole
from pytest_autotestai.runs.log import is_shown_before
from pytest_autotestai.settings import Ocr

if TYPE_CHECKING:
    from pytest_autotestai.reading.pixels import Picture

WIDTH = 1600  # pixels; small print stays legible
JUST_BEFORE_S = 0.1  # times are rounded to a tenth
OPENING_S = 0.5  # before the first action, the page has loaded


def moments(case: Case) -> list[float]:
    """Like the app's picture: just before a click, or else the last moment at which the result stands."""
    end = case.recording.end if case.recording and case.recording.end is not None else math.inf
    found = []
    for index, step in enumerate(case.steps):
        later = (other.at for other in case.steps[index + 1 :] if other.at is not None)
        until = next((at for at in later if at != step.at), end)
        if step.at is not None and (is_shown_before(step) or step.verb == "hover"):
            until = step.at
        found.append(round(max(0.0, until - (OPENING_S if step.verb == "goto" else JUST_BEFORE_S)), 2))
    return found


def stills(
    video: Path, times: Sequence[float], folder: Path, retouch: Callable[[Picture], Picture] | None = None
) -> dict[float, Path]:
    """Decodes the video for those that `folder` does not hold yet. Raises UnreadableVideo."""
    paths = {at: folder / ("end.jpg" if at == math.inf else f"{at:.2f}s.jpg") for at in times}
    if missing := [at for at, path in paths.items() if not path.exists()]:
        import cv2

        from pytest_autotestai.reading.video.decode import frames_on_screen

        folder.mkdir(parents=True, exist_ok=True)
        for at, frame in frames_on_screen(video, missing):
            zoom = min(1, WIDTH / frame.shape[1])
            small = cv2.resize(frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            small = retouch(small) if retouch else small
            # imwrite can't open every path on Windows.
            write_whole(paths[at], cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes())
    return {at: path for at, path in paths.items() if path.exists()}


def painting_over(secrets: Sequence[str], ocr: Ocr) -> Callable[[Picture], Picture]:
    """For a still that goes into a report. It is read, since an approved case has no reading."""

    def retouch(still: Picture) -> Picture:
        if not secrets:
            return still
        import cv2

        from pytest_autotestai.reading.concealing import painted_over
        from pytest_autotestai.reading.ocr.choosing import engine_for
        from pytest_autotestai.reading.ocr.text import read_lines

        lines = read_lines(engine_for(ocr), cv2.cvtColor(still, cv2.COLOR_BGR2GRAY), 1)
        return painted_over(still, lines, secrets)

    return retouch
