"""A process that reads videos into the cache while pytest reads others."""

from __future__ import annotations

import pickle
import sys
from contextlib import suppress
from pathlib import Path

from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace.videos import Video


def read_ahead(video: Video, cache_dir: Path, ocr: Ocr) -> None:
    """Leaves a video that another process is reading."""
    from pytest_autotestai.reading.cache import open_reading

    with suppress(Exception):  # met again, and reported, when it is that video's turn
        open_reading(video.path, video.recording.sha256, cache_dir, ocr=ocr, wait=False)


if __name__ == "__main__":
    videos, cache_dir, ocr = pickle.load(sys.stdin.buffer)
    for video in videos:
        read_ahead(video, cache_dir, ocr)
