"""Decodes a video once, in order, into grey pictures with their times."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.reading.pixels import Picture, resized
from pytest_autotestai.reading.video.container import require_whole

# The first plane of these formats is the grey picture, which saves converting colours.
LUMA_FIRST = {cv2.VideoWriter.fourcc(*name) for name in ("I420", "Y42B", "444P", "NV12")}
MAX_SECONDS = 30 * 60
MAX_PIXELS = 7680 * 4320
REGULAR_GAP_S = 0.25  # between the frames of any video with a constant rate


def grey_frames(video: Path, progress: Callable[[float], None]) -> Iterator[tuple[float, Picture]]:
    require_whole(video)
    capture = _open(video)
    if int(capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT)) in LUMA_FIRST:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
    # Files misreport both figures, so nothing rests on them alone.
    length = capture.get(cv2.CAP_PROP_FRAME_COUNT) / max(capture.get(cv2.CAP_PROP_FPS), 1)
    _require_within_limits(video, capture, length)
    seen = False
    for at in _times(capture):
        if at > MAX_SECONDS:
            raise _too_long(video)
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


def colour_frames(video: Path, times: list[float], size: tuple[int, int]) -> Iterator[tuple[float, Picture]]:
    """The frames with these times, as people see them, in the size at which they were read."""
    capture, wanted = _open(video), sorted(times)
    for at in _times(capture):
        while wanted and wanted[0] <= at + 1e-3:
            yield wanted.pop(0), resized(capture.retrieve()[1], size)
        if not wanted:
            return


def frames_on_screen(video: Path, times: list[float]) -> Iterator[tuple[float, Picture]]:
    """What the video shows at each of these times, or at its end."""
    capture, wanted = _open(video), sorted(set(times))
    shown, previous, is_irregular = None, 0.0, False
    for at in _times(capture):
        while wanted and shown is not None and wanted[0] < at:
            yield wanted.pop(0), shown
        if not wanted:
            return
        # Converting colours is slow. Where frames come only on change, though, any may be the last for long.
        is_irregular, previous = is_irregular or at - previous > REGULAR_GAP_S, at
        if shown is None or is_irregular or wanted[0] - at < REGULAR_GAP_S or _is_near_end(capture):
            shown = capture.retrieve()[1]
    if shown is not None:
        yield from ((at, shown) for at in wanted)


def _is_near_end(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_FRAME_COUNT) - capture.get(cv2.CAP_PROP_POS_FRAMES) < 10


def _require_within_limits(video: Path, capture: cv2.VideoCapture, length: float) -> None:
    width, height = (round(capture.get(key)) for key in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height > MAX_PIXELS:
        raise UnreadableVideo(f"{video.name} is {width}x{height}, which is beyond 8K. Record one window.")
    if length > MAX_SECONDS:  # believed only if there is a frame that late
        probe = _open(video)
        probe.set(cv2.CAP_PROP_POS_MSEC, 1000 * MAX_SECONDS)
        if probe.grab() and probe.get(cv2.CAP_PROP_POS_MSEC) > 999 * MAX_SECONDS:
            raise _too_long(video)


def _too_long(video: Path) -> UnreadableVideo:
    return UnreadableVideo(f"{video.name} is longer than {MAX_SECONDS // 60} minutes. Record shorter flows.")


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
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # silent; the function moved in OpenCV 4.13
    capture = cv2.VideoCapture(str(video.resolve()), cv2.CAP_FFMPEG)
    if not capture.isOpened():
        raise UnreadableVideo(
            f"{video.name} holds no picture: it is sound only, or no video at all. Record the screen again."
        )
    return capture
