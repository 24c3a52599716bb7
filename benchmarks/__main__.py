"""Runs the benchmarks on any videos, with the vision model off."""

from __future__ import annotations

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import collecting, drafting, reading, replaying, reviewing
from benchmarks.measuring import Bench
from pytest_autotestai.settings import OCR_ENGINES, Ocr
from pytest_autotestai.workspace.finder import VIDEO_SUFFIXES

BENCHMARKS = {
    "reading": reading.against_the_usual_method,
    "startup": reading.with_pytests_startup,
    "parallel": reading.all_in_one_run,
    "long": reading.ten_times_as_long,
    "drafting": drafting.over_the_videos_length,
    "formats": drafting.in_other_formats,
    "movie": drafting.with_a_movie_in_it,
    "collecting": collecting.recordings_read_before,
    "thousand": collecting.a_thousand_cases,
    "review": reviewing.pages_with_200_recordings,
    "idle": collecting.no_recordings,
    "replay": replaying.against_a_handwritten_test,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path("recordings")], help="videos or folders")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth video")
    parser.add_argument("--ocr", choices=OCR_ENGINES, default=Ocr.engine)
    arguments = parser.parse_args()
    files = [
        file for path in arguments.paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])
    ]
    videos = [file.resolve() for file in files if file.suffix.lower() in VIDEO_SUFFIXES and file.is_file()]
    if not videos:
        parser.error("no video found")
    videos = videos[:: max(1, arguments.every)]
    print(f"{len(videos)} videos, {arguments.ocr}, {os.cpu_count()} cores, {platform.platform()}")
    print(f"Load before the start: {os.getloadavg()[0]:.1f}. Times mean little unless that is near 0.")
    with tempfile.TemporaryDirectory(prefix="autotestai-benchmarks-") as scratch:
        bench = Bench(videos, arguments.ocr, Path(scratch))
        for name in arguments.only:
            print(f"\n== {name}", flush=True)
            BENCHMARKS[name](bench)


if __name__ == "__main__":
    main()
