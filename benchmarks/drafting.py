"""From a new video of the demo shop to its rehearsed draft: how long it takes, and what it withstands."""

from __future__ import annotations

import difflib
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import yaml

import demo
from benchmarks.measuring import ROOT, Bench, Run, pytest

MOVIE_S = 60
MOVIE_SOURCE = "mandelbrot=size=320x200:rate=25:end_pts=1500"  # a slow zoom, to which grain is added
FORMATS = {
    # Its pool of threads has a low priority, and starves on a busy machine.
    "HEVC.mp4": ["-c:v", "libx265", "-preset", "veryfast", "-x265-params", "log-level=error:pools=none"],
    # A negative speed is a fixed one. Otherwise VP8's quality would follow the machine's load.
    "VP8.webm": ["-c:v", "libvpx", "-deadline", "realtime", "-cpu-used", "-6", "-b:v", "1M"],
    "4K.mp4": ["-vf", "scale=3840:-2", "-preset", "superfast"],
}


@dataclass(frozen=True)
class Draft:
    run: Run
    steps: list[str]  # without their times

    @property
    def is_ready(self) -> bool:
        return "1 xpassed" in self.run.output


def over_the_videos_length(bench: Bench) -> None:
    print(f"{'seconds, start-up included':36} {'video':>7} {'CPU':>7} {'wall':>7} {'ratio':>6}")
    ratios = []
    for video in _of_the_demo(bench):
        length_s, draft = bench.job("decoding", video).result["length_s"], _rehearsed(bench, video)
        ratios.append(draft.run.wall_s / length_s)
        times = f"{length_s:7.1f} {draft.run.cpu_s:7.1f} {draft.run.wall_s:7.1f} {ratios[-1]:6.2f}"
        print(f"{video.name[:36]:36} {times}{'' if draft.is_ready else '  but it stopped'}", flush=True)
    if ratios:
        print(f"At the median: {median(ratios):.2f}")


def in_other_formats(bench: Bench) -> None:
    for video in _of_the_demo(bench) if _has_ffmpeg() else ():
        original = _rehearsed(bench, video)
        for name, options in FORMATS.items():
            copy = _ffmpeg(bench.folder() / name, "-i", video, *options)
            print(f"{video.name} as {copy.stem}: {_compared(original, _rehearsed(bench, copy))}", flush=True)


def with_a_movie_in_it(bench: Bench) -> None:
    """The movie begins in the longest pause between two steps."""
    for video in _of_the_demo(bench)[:1] if _has_ffmpeg() else ():
        plain, filled = bench.job("ours", video).result, bench.folder() / video.name
        at, (width, height) = plain["idlest_s"], plain["size"]
        joined = (
            f"[0]trim=end={at},setsar=1[before]; [0]trim=start={at},setpts=PTS-STARTPTS,setsar=1[after];"
            f"[1]trim=end={MOVIE_S},noise=alls=8:allf=t,scale={width}:{height},setsar=1[movie];"
            "[before][movie][after]concat=3,format=yuv420p"
        )
        movie = ["-f", "lavfi", "-i", MOVIE_SOURCE]
        _ffmpeg(filled, "-i", video, *movie, "-filter_complex", joined, "-preset", "superfast")
        read = bench.job("ours", filled)
        if error := read.result.get("error"):
            raise SystemExit(error)
        print(f"{video.name} with {MOVIE_S} s of movie at {at:.1f} s, read in {read.result['wall_s']:.1f} s")
        print(f"Memory: {read.peak_mb:.0f} MB. Disk: {read.result['disk_mb']:.0f} MB")
        print(f"Actions read: {read.result['actions']}, and {plain['actions']} without the movie")
        print(f"Rehearsed: {_compared(_rehearsed(bench, video), _rehearsed(bench, filled))}")


def _of_the_demo(bench: Bench) -> list[Path]:
    videos = [video for video in bench.videos if video.parent == ROOT.resolve() / "recordings"]
    if not videos:
        print("Skipped: it needs the demo's videos, since it runs their app.")
    return videos


def _has_ffmpeg() -> bool:
    if not (found := shutil.which("ffmpeg")):
        print("Skipped: it needs ffmpeg.")
    return bool(found)


def _ffmpeg(target: Path, *arguments: str | Path) -> Path:
    subprocess.run(["ffmpeg", "-v", "error", *arguments, target], check=True)
    return target


def _rehearsed(bench: Bench, video: Path) -> Draft:
    project = bench.project()
    shutil.copyfile(video, project / "recordings" / video.name)
    os.environ["AUTOTESTAI_PASSWORD"] = demo.PASSWORD
    with demo.serve() as shop:
        run = pytest(project, "--base-url", shop.url)
    (case,) = yaml.safe_load((project / "recordings" / f"{video.stem}.yaml").read_text("utf-8"))["cases"]
    return Draft(run, [str({key: step[key] for key in step if key != "at"}) for step in case["steps"]])


def _compared(original: Draft, other: Draft) -> str:
    changes = [line for line in difflib.ndiff(original.steps, other.steps) if line[0] in "+-"]
    if changes or not other.is_ready:
        return "\n  ".join(["other steps" if other.is_ready else "it stopped", *changes])
    return f"the same {len(other.steps)} steps"
