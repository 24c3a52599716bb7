"""Reads several new videos at once. Processes share the work through the cache's locks alone."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import Timeout

from pytest_autotestai.collection import helper
from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace.videos import Video

if TYPE_CHECKING:
    from pytest_autotestai.reading.cached import CachedReading

MOST_READERS = 4  # each may take most of a gigabyte


class Backlog:
    def __init__(self, cache_dir: Path, ocr: Ocr, *, may_start_helpers: bool) -> None:
        self._cache_dir, self._ocr = cache_dir, ocr
        self._most_helpers = min(MOST_READERS, _cores()) - 1 if may_start_helpers else 0
        self._waiting: list[Video] = []
        self._helpers: list[subprocess.Popen[bytes]] = []

    def read(self, video: Video, upcoming: list[Video], progress: Callable[[float], None]) -> CachedReading:
        """Reads `video`, and has a start made on those that will be asked for after it."""
        self._waiting = [other for other in dict.fromkeys([*self._waiting, *upcoming]) if other != video]
        if upcoming:
            self._start_helpers()
        from pytest_autotestai.reading.cache import open_reading

        sha256 = video.recording.sha256
        while True:
            try:
                return open_reading(
                    video.path, sha256, self._cache_dir, progress, self._ocr, wait=not self._waiting
                )
            except Timeout:  # another process is reading it, so do the next one meanwhile
                helper.read_ahead(self._waiting.pop(0), self._cache_dir, self._ocr)

    def close(self) -> None:
        """An entry that this interrupts counts as missing."""
        for process in self._helpers:
            process.kill()
            process.communicate()
        self._helpers.clear()

    def _start_helpers(self) -> None:
        working = sum(process.poll() is None for process in self._helpers)
        for _ in range(min(self._most_helpers, len(self._waiting)) - working):
            # Not multiprocessing, which would run the script that called `pytest.main` once more.
            with suppress(OSError):
                process = subprocess.Popen(
                    [sys.executable, "-m", helper.__name__],
                    cwd=self._cache_dir,  # where no module of the project shadows one of ours
                    stdin=subprocess.PIPE,  # stays open, since the helper ends when it closes
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                self._helpers.append(process)
                assert process.stdin
                pickle.dump((self._waiting, self._cache_dir, self._ocr), process.stdin)
                process.stdin.flush()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
