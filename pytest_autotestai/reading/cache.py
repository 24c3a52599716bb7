"""Keeps each video's reading, so that it is read once."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from pydantic import TypeAdapter

from pytest_autotestai.reading.film import Film
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Reading
from pytest_autotestai.reading.reader import study_video

READING = TypeAdapter(Reading)


def open_footage(
    video: Path, sha256: str, cache_dir: Path, progress: Callable[[float], None] | None = None
) -> Footage:
    folder = cache_dir / f"{sha256[:24]}-{_reader_version()}"
    cache_dir.mkdir(parents=True, exist_ok=True)
    with FileLock(cache_dir / f"{sha256[:24]}.lock"):
        try:
            reading = READING.validate_json((folder / "reading.json").read_bytes())
        except (OSError, ValueError):
            for outdated in cache_dir.glob(f"{sha256[:24]}-*"):
                shutil.rmtree(outdated)
            reading = _read(video, folder, progress or (lambda share: None))
    return Footage(reading, video, folder)


def _read(video: Path, folder: Path, progress: Callable[[float], None]) -> Reading:
    study = study_video(video, progress)
    pictures = ((keyframe.at, study.scene.clean(keyframe.frame)) for keyframe in study.reading.keyframes)
    film = Film.of(pictures, thin_out=False)
    folder.mkdir()
    np.savez(folder / "keyframes.npz", layouts=film.layouts, tiles=film.tiles)
    # Written last, so that an interrupted entry counts as missing.
    (folder / "reading.json").write_bytes(READING.dump_json(study.reading))
    return study.reading


@cache
def _reader_version() -> str:
    """Changes whenever the code that reads does."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:8]
