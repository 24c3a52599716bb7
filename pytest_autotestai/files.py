"""Replaces a file so that nobody ever reads half of it."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

_RETRIES_S = (0.02, 0.1, 0.5)  # Windows refuses while another process is reading the file


def write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        unfinished.write_bytes(content)
        move_over(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def move_over(finished: Path, path: Path) -> None:
    for pause_s in _RETRIES_S:
        with suppress(PermissionError):
            finished.replace(path)
            return
        time.sleep(pause_s)
    finished.replace(path)
