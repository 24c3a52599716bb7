"""A process that reads videos into the cache while pytest reads others."""

from __future__ import annotations

import os
import pickle
import threading
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace.videos import Video


def read_ahead(video: Video, cache_dir: Path, ocr: Ocr) -> None:
    """Leaves a video that another process is reading."""
    from pytest_autotestai.reading.cache import open_reading

    with suppress(Exception):  # met again, and reported, when it is that video's turn
        open_reading(video.path, video.recording.sha256, cache_dir, ocr=ocr, wait=False)


def _end_with(lifeline: BinaryIO) -> None:
    """The pipe closes when pytest ends, even by a signal that it can't handle."""
    lifeline.read()
    os._exit(0)


if __name__ == "__main__":
    # On Windows, a thread that waits on the standard input itself holds up the loading of libraries.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    videos, cache_dir, ocr = pickle.load(orders)
    threading.Thread(target=_end_with, args=(orders,), daemon=True).start()
    for video in videos:
        read_ahead(video, cache_dir, ocr)
    os._exit(0)  # a usual exit would wait for the pipe
