"""Where readings and pictures are kept, and how paths are shown."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pytest_autotestai.runs.records import Runs

READINGS, RUNS = "autotestai", "autotestai-runs"  # in pytest's cache

_STAND_INS = pytest.StashKey[dict[str, Path]]()


def readings_dir(config: pytest.Config) -> Path:
    return _cache_dir(config, READINGS, outlives_run=False)


def runs_dir(config: pytest.Config) -> Path:
    return _cache_dir(config, RUNS, outlives_run=True)  # messages point to its pictures


def runs_of(config: pytest.Config) -> Runs:
    from pytest_autotestai.runs.records import Runs

    return Runs(runs_dir(config), config.rootpath)


def shown_path(config: pytest.Config, path: Path) -> str:
    start = config.invocation_params.dir
    return path.relative_to(start).as_posix() if path.is_relative_to(start) else str(path)


def _cache_dir(config: pytest.Config, name: str, *, outlives_run: bool) -> Path:
    """A temporary folder stands in under `-p no:cacheprovider`, and in a read-only checkout."""
    cache: pytest.Cache | None = getattr(config, "cache", None)
    if cache is not None:
        with suppress(OSError):
            folder = cache.mkdir(name)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    stand_ins = config.stash.setdefault(_STAND_INS, {})
    if name not in stand_ins:
        stand_ins[name] = stand_in = Path(tempfile.mkdtemp(prefix=f"{name}-"))
        if outlives_run:
            config.add_cleanup(lambda: _remove_if_unused(stand_in))
        else:
            config.add_cleanup(lambda: shutil.rmtree(stand_in, ignore_errors=True))
    return stand_ins[name]


def _remove_if_unused(folder: Path) -> None:
    if not any(path.is_file() for path in folder.rglob("*")):
        shutil.rmtree(folder, ignore_errors=True)
