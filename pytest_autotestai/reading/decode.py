"""Decodes a video once, in order, into grey pictures with their times."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.reading.container import require_whole
from pytest_autotestai.reading.pixels import Picture

# The first plane of these formats is the grey picture, which saves converting colours.
LUMA_FIRST = {cv2.VideoWriter.fourcc(*name) for name in ("I420", "Y42B", "444P", "NV12")}


def grey_frames(video: Path, progress: Callable[[float], None]) -> Iterator[tuple[float, Picture]]:
    require_whole(video)
    capture = _open(video)
    if int(capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT)) in LUMA_FIRST:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
    # Files misreport both figures, so they serve the progress bar only.
    length = capture.get(cv2.CAP_PROP_FRAME_COUNT) / max(capture.get(cv2.CAP_PROP_FPS), 1)
    seen = False
    for at in _times(capture):
        decoded, frame = capture.retrieve()
        if decoded:
            seen = True
            progress(min(1, at / length) if length > 0 else 0)
            yield at, frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    if not seen:
        codec = int(capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little").decode("latin-1").strip("\0 ")
        convert = shlex.join(["ffmpeg", "-i", video.name, "-c:v", "libx264", f"{video.stem}-h264.mp4"])
        raise UnreadableVideo(
            f"{video.name} can't be decoded (codec {codec or 'unknown'}). Convert it: {convert}"
        )


def colour_frames(video: Path, times: list[float]) -> dict[float, Picture]:
    """The frames with these times, as people see them."""
    capture, wanted, found = _open(video), sorted(times), {}
    for at in _times(capture):
        while wanted and wanted[0] <= at + 1e-3:
            found[wanted.pop(0)] = capture.retrieve()[1]
        if not wanted:
            break
    return found


def _times(capture: cv2.VideoCapture) -> Iterator[float]:
    first, at = None, 0.0
    while capture.grab():
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        first = stamp if first is None else first
        at = max(at, stamp - first)
        yield at


def _open(video: Path) -> cv2.VideoCapture:
    # Our own message names the cause; the decoder's would only bury it.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    capture = cv2.VideoCapture(str(video.resolve()), cv2.CAP_FFMPEG)
    if not capture.isOpened():
        raise UnreadableVideo(
            f"{video.name} holds no picture: it is sound only, or no video at all. Record the screen again."
        )
    return capture
