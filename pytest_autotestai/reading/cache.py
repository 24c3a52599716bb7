"""Keeps each video's reading, so that it is read once."""

from __future__ import annotations

import hashlib
import os
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from pytest_autotestai.cases.model import Step
from pytest_autotestai.files import needing_room
from pytest_autotestai.reading.cached import READING, CachedReading
from pytest_autotestai.reading.concealing import concealed, secrets_for
from pytest_autotestai.reading.model import Reading
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.reader import Study, study_video
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.secrecy.variables import known_secrets
from pytest_autotestai.settings import Ocr, Settings

KEPT_UNUSED_S = 30 * 24 * 3600  # only drafts need a reading, and they are approved long before
_ANY_VIDEO = "[0-9a-f]" * 24


def open_reading(
    video: Path,
    sha256: str,
    cache_dir: Path,
    progress: Callable[[float], None] | None = None,
    ocr: Ocr = Settings.ocr,
    *,
    steps: Sequence[Step] = (),
    wait: bool = True,
) -> CachedReading:
    """Without the secrets that are set, and those of these steps of the video.

    Without `wait`, raises `filelock.Timeout` while another process reads this video.
    """
    name, engine = sha256[:24], engine_for(ocr)
    room = needing_room(cache_dir, f"the reading of {video.name}", "pytest's `cache_dir`")
    with room, _lock(cache_dir, name, wait):
        folder = cache_dir / f"{name}-{_reader_version()}-{_digest(engine.version.encode())}"
        reading = _stored(folder)
        if reading is None:
            shutil.rmtree(folder, ignore_errors=True)
            reading = keep(study_video(video, engine, progress or (lambda share: None)), folder)
            _drop_old_entries(cache_dir, name)
        os.utime(folder)
        cached = CachedReading(reading, video, folder, engine)
        for secrets in secrets_for(reading, steps):
            cached.conceal(secrets)
    return cached


@contextmanager
def _lock(cache_dir: Path, name: str, wait: bool) -> Iterator[None]:
    cache_dir.mkdir(parents=True, exist_ok=True)
    with FileLock(cache_dir / f"{name}.lock", timeout=-1 if wait else 0):
        yield


def _stored(folder: Path) -> Reading | None:
    """None if the entry is missing, unfinished or damaged."""
    # Which error damage raises depends on where in the archive it lies.
    with suppress(Exception), zipfile.ZipFile(folder / "keyframes.npz") as pictures:
        if sorted(pictures.namelist()) == ["layouts.npy", "tiles.npy"] and pictures.testzip() is None:
            return READING.validate_json((folder / "reading.json").read_bytes())
    return None


def keep(study: Study, folder: Path) -> Reading:
    reading = concealed(study.reading, known_secrets())
    pictures = ((keyframe.at, study.scene.clean(keyframe.frame)) for keyframe in study.reading.all_keyframes)
    store = FrameStore.of(pictures, thin_out=False)
    folder.mkdir(exist_ok=True)
    try:
        np.savez(folder / "keyframes.npz", layouts=store.layouts, tiles=store.tiles)
        # Written last, so that an interrupted entry counts as missing.
        (folder / "reading.json").write_bytes(READING.dump_json(reading))
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)  # or half an entry would keep the disk full
        raise
    return reading


def _drop_old_entries(cache_dir: Path, just_read: str) -> None:
    for entry in cache_dir.glob(f"{_ANY_VIDEO}-*"):
        name, reader_version, *_ = entry.name.split("-")
        with suppress(OSError):  # another process has dropped it, or holds its lock
            is_superseded = name == just_read and reader_version not in (_reader_version(), "stills")
            if is_superseded or time.time() - entry.stat().st_mtime > KEPT_UNUSED_S:
                with FileLock(cache_dir / f"{name}.lock", timeout=0) if name != just_read else nullcontext():
                    shutil.rmtree(entry)


@cache
def _reader_version() -> str:
    """Changes whenever the code that reads does."""
    here = Path(__file__).parent
    sources = [*sorted(here.rglob("*.py")), *here.rglob("*.onnx"), here.parent / "geometry.py"]
    return _digest(b"".join(source.read_bytes() for source in sources))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]
