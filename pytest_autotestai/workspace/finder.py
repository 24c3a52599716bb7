"""Decides which files are recordings and sidecars. It sees every file of every run, so it stays light."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_autotestai.settings import FOLDER_FILE, Settings

VIDEO_SUFFIXES = frozenset({".mp4", ".mov", ".webm", ".mkv", ".gif"})

_YAML_SUFFIXES = frozenset({".yaml", ".yml"})
_SIDECAR_MARK = re.compile(rb"^[\x80-\xff]{0,3}autotestai *:", re.MULTILINE)  # after a byte-order mark too


@dataclass(frozen=True)
class Found:
    sidecar: Path  # may not exist yet
    videos: tuple[Path, ...]


class Finder:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self.settings = settings
        self.passed_over: set[Path] = set()
        self._config = config
        self._videos_by_folder: dict[Path, dict[str, list[Path]]] = {}
        self._test_folders: dict[Path, bool] = {}

    def find(self, path: Path, session: pytest.Session) -> Found | None:
        """Of a sidecar and its videos, only the first video answers, and any named on the command line.

        That does not depend on whether the sidecar exists, which another xdist worker may change any time.
        """
        chosen = [each for each, _ in self.settings.only]
        if chosen and not any(
            path.with_suffix("") == each.with_suffix("") or each in path.parents for each in chosen
        ):
            return None
        if is_video(path):
            videos = self._videos(path, session)
            sidecar = path.with_suffix(".yaml")
            if path not in videos:
                self.passed_over.add(path)
            elif session.isinitpath(path) or (path == videos[0] and not self._is_ignored(sidecar, session)):
                return Found(sidecar, videos)
        elif path.suffix in _YAML_SUFFIXES and path.name != FOLDER_FILE:
            videos = self._videos(path, session) if path.suffix == ".yaml" else ()
            if videos and not session.isinitpath(videos[0]):  # a named video answers only to its own name
                return None
            in_place = session.isinitpath(path) or self._is_in_place(path, beside_tests=True)
            if in_place and is_marked(path):
                return Found(path, videos)
        return None

    def unsearched_folder(self) -> Path | None:
        """The project's `recordings`, if it holds videos and `testpaths` kept pytest out of it."""
        config = self._config
        folder = config.rootpath / "recordings"
        if self.settings.recordings or config.args_source != pytest.Config.ArgsSource.TESTPATHS:
            return None
        searched = (config.rootpath / entry for entry in config.args)
        if any(folder.is_relative_to(path) or path.is_relative_to(folder) for path in searched):
            return None
        return folder if any(map(is_video, folder.glob("*"))) else None

    def _videos(self, path: Path, session: pytest.Session) -> tuple[Path, ...]:
        """The recordings that have the same stem as `path`."""
        if path.parent not in self._videos_by_folder:
            by_stem = self._videos_by_folder[path.parent] = {}
            for video in sorted(filter(is_video, path.parent.iterdir())):
                by_stem.setdefault(video.stem, []).append(video)
        siblings = self._videos_by_folder[path.parent].get(path.stem, [])
        return tuple(video for video in siblings if self._is_recording(video, session))

    def _is_recording(self, video: Path, session: pytest.Session) -> bool:
        if session.isinitpath(video) or video in dict(self.settings.only):
            return True
        in_place = self._is_in_place(video, beside_tests=video.suffix.lower() == ".mp4")
        return in_place and not self._is_ignored(video, session)

    def _is_in_place(self, path: Path, *, beside_tests: bool) -> bool:
        config = self._config
        if path.is_relative_to(config.invocation_params.dir / config.getoption("--output", "test-results")):
            return False  # Playwright's own videos
        if self.settings.recordings:
            return any(path.is_relative_to(folder) for folder in self.settings.recordings)
        in_project = (folder for folder in path.parents if folder not in config.rootpath.parents)
        if any(folder.name == "recordings" for folder in in_project):
            return True
        return beside_tests and self._is_test_folder(path.parent)

    def _is_test_folder(self, folder: Path) -> bool:
        if folder not in self._test_folders:
            config = self._config
            modules = (module for module in folder.iterdir() if module.suffix == ".py")
            self._test_folders[folder] = (
                folder.name == "tests"
                or any(_is_at(folder, config.rootpath / entry) for entry in config.getini("testpaths"))
                or any(module.match(name) for module in modules for name in config.getini("python_files"))
            )
        return self._test_folders[folder]

    def _is_ignored(self, path: Path, session: pytest.Session) -> bool:
        if session.isinitpath(path):
            return False
        hooks = session.gethookproxy(path.parent)
        return bool(hooks.pytest_ignore_collect(collection_path=path, config=self._config))


def is_video(path: Path) -> bool:
    # macOS leaves a hidden `._name.mp4` beside each video on a foreign disk.
    return path.suffix.lower() in VIDEO_SUFFIXES and not path.name.startswith(".") and path.is_file()


def _is_at(folder: Path, pattern: Path) -> bool:
    return folder == pattern or folder.match(str(pattern))


def is_marked(path: Path) -> bool:
    """Errs towards yes: a sidecar that can't be read, such as one in UTF-16, must fail and not vanish."""
    try:
        return bool(_SIDECAR_MARK.search(path.read_bytes().replace(b"\0", b"")))
    except OSError:
        return True
