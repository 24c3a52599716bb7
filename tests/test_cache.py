"""What is read again and what is not. The reader has a stand-in, except where several processes read."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
import pytest
from filelock import FileLock

from pytest_autotestai.collection import backlog
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading import cache
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Action, Keyframe, Reading, Typed
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace import hashes
from pytest_autotestai.workspace.videos import Video, identify

RECORDING = Path(__file__).parent / "controls" / "changing-count.mp4"
FRAME = Keyframe(0, 0)
PICTURE = cv2.putText(np.full((64, 192), 255, np.uint8), "Saved", (30, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 0)
READING = Reading((192, 64), 1, Box(0, 0, 192, 64), 1, "/", "/", FRAME, FRAME, ())


@pytest.fixture
def reads(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The names of the videos that this process has read."""
    names: list[str] = []

    def study_video(video: Path, engine: object, progress: object) -> Any:
        names.append(video.name)
        return SimpleNamespace(reading=READING, scene=SimpleNamespace(clean=lambda frame: PICTURE))

    monkeypatch.setattr(cache, "study_video", study_video)
    return names


def opened(cache_dir: Path, name: str = "a.mp4", digit: str = "a", **options: Any) -> CachedReading:
    return cache.open_reading(Path(name), digit * 64, cache_dir, **options)


def test_only_content_counts(tmp_path: Path, reads: list[str]) -> None:
    opened(tmp_path)
    renamed = opened(tmp_path, "renamed.mp4")
    assert (renamed.reading, renamed.video.name) == (READING, "renamed.mp4")
    opened(tmp_path, digit="b")
    assert reads == ["a.mp4", "a.mp4"]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_each_engine_and_language_has_its_entry(tmp_path: Path, reads: list[str]) -> None:
    for ocr in 2 * [Ocr(), Ocr(languages=("deu",)), Ocr("tesseract"), Ocr("tesseract", ("eng", "osd"))]:
        opened(tmp_path, ocr=ocr)
    assert len(reads) == 3


def _flipped(content: bytes) -> bytes:
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 0xFF]) + content[middle + 1 :]


@pytest.mark.parametrize("name", ["reading.json", "keyframes.npz", "lines-0.json"])
@pytest.mark.parametrize(
    "damage", [None, lambda content: content[:-9], _flipped], ids=["missing", "truncated", "flipped"]
)
def test_damage_is_mended(
    tmp_path: Path, reads: list[str], name: str, damage: Callable[[bytes], bytes] | None
) -> None:
    cached = opened(tmp_path)
    lines, file = cached.lines(FRAME), cached.folder / name
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    else:
        file.unlink()
    cached = opened(tmp_path)
    assert cached.reading == READING and np.array_equal(cached.grey(FRAME), PICTURE)
    assert cached.lines(FRAME) == lines and [line.text for line in lines] == ["Saved"]
    opened(tmp_path)
    assert len(reads) == (1 if name.startswith("lines") else 2)


def test_a_secret_is_taken_out_once_it_is_known(
    tmp_path: Path, reads: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    typed = Typed(FRAME, (READING.page,), 5, rivals=("Savcd",))
    actions = (Action("fill", 0, 0, FRAME, FRAME, value="Saved", typed=typed),)
    monkeypatch.setitem(globals(), "READING", replace(READING, actions=actions))

    def kept() -> list[str]:
        return sorted(file.name for file in tmp_path.glob("*/*.json") if "Sav" in file.read_text())

    opened(tmp_path).lines(FRAME)
    assert kept() == ["lines-0.json", "reading.json"]
    monkeypatch.setenv("AUTOTESTAI_PASSWORD", "Saved")
    cached = opened(tmp_path)
    assert [line.text for line in cached.lines(FRAME)] == ["Saved"]  # the judge needs it
    assert cached.reading.actions[0].is_secret
    assert (kept(), reads) == ([], ["a.mp4"])


def test_faint_text_is_read_as_it_comes_and_goes(tmp_path: Path) -> None:
    faint, blank = 225 + PICTURE // 9, np.full_like(PICTURE, 253)
    film = FrameStore.of(enumerate([faint, blank]), thin_out=False)
    frames = {FRAME: ["Saved"], Keyframe(1, 1): []}
    for number, order in enumerate((list(frames), list(frames)[::-1])):
        (folder := tmp_path / str(number)).mkdir()
        np.savez(folder / "keyframes.npz", layouts=film.layouts, tiles=film.tiles)
        cached = CachedReading(
            replace(READING, last=Keyframe(1, 1)), Path("a.mp4"), folder, engine_for(Ocr())
        )
        assert {frame: [line.text for line in cached.lines(frame)] for frame in order} == frames


def test_old_entries_are_dropped(tmp_path: Path, reads: list[str], monkeypatch: pytest.MonkeyPatch) -> None:
    superseded, unused, used = (opened(tmp_path, digit=digit).folder for digit in "abc")
    for folder in (unused, used):
        os.utime(folder, (0, time.time() - cache.KEPT_UNUSED_S - 60))
    opened(tmp_path, digit="c")
    monkeypatch.setattr(cache, "_reader_version", lambda: "newer")
    newer = opened(tmp_path).folder
    assert [folder.exists() for folder in (superseded, unused, used, newer)] == [False, False, True, True]


def test_hashes_are_remembered(pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch) -> None:
    hashed: list[Path] = []
    monkeypatch.setattr(hashes, "identify", lambda path: hashed.append(path) or identify(path))
    config, video = pytester.parseconfigure(), pytester.path / "a.mp4"

    def in_a_new_run() -> Video:
        remembered = hashes.Hashes(config.cache)
        found = remembered.identify(video)
        remembered.save()
        return found

    for content in (b"one", b"two"):  # of one size and one time, as `cp -p` may leave them
        video.write_bytes(content)
        os.utime(video, (1000, 1000))
        assert in_a_new_run() == in_a_new_run() == identify(video)
    assert len(hashed) == 2
    config.cache.set("autotestai/hashes", {str(video): ["damaged"]})
    assert in_a_new_run() == identify(video)


def test_a_worker_reads_on_while_another_has_its_video(
    tmp_path: Path, reads: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    first, second = videos = [tmp_path / "first.mp4", tmp_path / "second.mp4"]
    for video in videos:
        video.write_text(video.name)
    other_worker = FileLock(tmp_path / f"{identify(first).recording.sha256[:24]}.lock")
    other_worker.acquire()
    study_video = cache.study_video
    monkeypatch.setattr(cache, "study_video", lambda *given: other_worker.release() or study_video(*given))
    worker = backlog.Backlog(tmp_path, Ocr(), may_start_helpers=False)
    worker.read(identify(first), [identify(second)], lambda share: None)
    worker.read(identify(second), [], lambda share: None)
    assert reads == ["second.mp4", "first.mp4"]


def test_a_helper_reads_the_next_video(
    tmp_path: Path, reads: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(backlog, "_cores", lambda: 2)
    first = tmp_path / "first.mp4"
    first.write_text("read by the stand-in")
    run = backlog.Backlog(tmp_path, Ocr(), may_start_helpers=True)
    try:
        run.read(identify(first), [identify(RECORDING)], lambda share: None)
        deadline = time.monotonic() + 120
        while len(list(tmp_path.glob("*/reading.json"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert run.read(identify(RECORDING), [], lambda share: None).reading.actions
    finally:
        run.close()
    assert reads == ["first.mp4"]
