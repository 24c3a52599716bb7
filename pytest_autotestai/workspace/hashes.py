"""Remembers the videos' hashes between runs, so that collecting does not read every byte again."""

from __future__ import annotations

import time
from pathlib import Path

import pytest

from pytest_autotestai.cases.model import Recording
from pytest_autotestai.workspace.videos import Video, identify

_KEY = "autotestai/hashes"
SETTLED_S = 2.0  # file times may be this coarse, so a younger file can change without a trace


class Hashes:
    def __init__(self, cache: pytest.Cache | None) -> None:
        self._cache = cache
        stored = cache.get(_KEY, None) if cache else None
        self._known: dict[str, object] = stored if isinstance(stored, dict) else {}
        self._has_news = False

    def identify(self, path: Path) -> Video:
        try:
            status = path.stat()
        except OSError:
            return identify(path)  # for its message
        # A copy can keep the time of modification, but not that of the last change.
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        match self._known.get(str(path)):
            case [known_stamp, str(sha256), bool(is_lfs_pointer)] if known_stamp == stamp:
                return Video(path, Recording(path.name, sha256), is_lfs_pointer)
        is_settled = time.time() - status.st_mtime > SETTLED_S
        video = identify(path)
        if is_settled:
            self._known[str(path)] = [stamp, video.recording.sha256, video.is_lfs_pointer]
            self._has_news = True
        return video

    def save(self) -> None:
        if self._cache and self._has_news:
            self._cache.set(_KEY, {path: known for path, known in self._known.items() if Path(path).exists()})
            self._has_news = False
