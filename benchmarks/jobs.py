"""The work that is measured on one video. Prints its findings as JSON; imports are outside its times."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import pytesseract  # type: ignore[import-untyped]

from benchmarks.stages import time_stages
from pytest_autotestai.errors import OcrUnavailable, UnreadableVideo
from pytest_autotestai.reading import cache
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.reading.video.decode import grey_frames
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace.videos import identify


def decoding(video: Path) -> dict[str, Any]:
    """The floor: every frame decoded, and nothing done with it."""
    return {"length_s": max(at for at, _ in grey_frames(video, lambda share: None))}


def usual(video: Path) -> dict[str, Any]:
    """One frame a second through Tesseract, at its best: on every core, while decoding goes on."""
    os.environ["OMP_THREAD_LIMIT"] = "1"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        texts = pool.map(pytesseract.image_to_string, _one_frame_a_second(video))
        return {"words": sum(len(text.split()) for text in texts)}


def _one_frame_a_second(video: Path) -> Iterator[Picture]:
    capture, due_ms = cv2.VideoCapture(str(video)), 0.0
    while capture.grab():
        if (at_ms := capture.get(cv2.CAP_PROP_POS_MSEC)) >= due_ms:
            due_ms = (at_ms // 1000 + 1) * 1000
            yield cv2.cvtColor(capture.retrieve()[1], cv2.COLOR_BGR2GRAY)


def _sizes_of_stores() -> list[int]:
    """Filled in as a video is read. Their files have no names, so no folder shows them."""
    sizes, make = [], FrameStore.of

    def measured(*arguments: Any, **options: Any) -> FrameStore:
        store = make(*arguments, **options)
        sizes.append(store.tiles.nbytes + store.layouts.nbytes)
        return store

    setattr(FrameStore, "of", measured)  # noqa: B010
    return sizes


def main(name: str, path: str, cache_dir: str, engine: str) -> dict[str, Any]:
    video = Path(path)

    def read() -> CachedReading:
        return cache.open_reading(video, identify(video).recording.sha256, Path(cache_dir), ocr=Ocr(engine))

    def ours(video: Path) -> dict[str, Any]:
        stages, sizes = time_stages(Ocr(engine)), _sizes_of_stores()
        reading = read().reading
        likely = [action for action in reading.actions if action.likely]
        pauses = [(later.before.at - earlier.after.at, earlier) for earlier, later in pairwise(likely)]
        return {
            "actions": len(likely),
            "stages": stages,
            "size": reading.size,
            "disk_mb": (sum(sizes) + sum(file.stat().st_size for file in Path(cache_dir).glob("*/*"))) / 1e6,
            "idlest_s": max(pauses, key=lambda pause: pause[0])[1].after.at if pauses else reading.duration,
        }

    job = {"decoding": decoding, "usual": usual, "ours": ours}[name]
    start, before = time.perf_counter(), os.times()
    try:
        findings = job(video)
    except UnreadableVideo as error:
        return {"error": str(error)}
    except (OcrUnavailable, pytesseract.TesseractNotFoundError) as error:
        raise SystemExit(str(error)) from None
    cpu_s = sum(os.times()[:4]) - sum(before[:4])
    return {**findings, "wall_s": time.perf_counter() - start, "cpu_s": cpu_s}


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
