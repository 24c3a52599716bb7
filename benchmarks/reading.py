"""How long reading takes, and how much memory."""

from __future__ import annotations

import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from benchmarks.measuring import Bench, pytest

TIMES_AS_LONG = 10


def against_the_usual_method(bench: Bench) -> None:
    print(f"{'seconds':36} {'video':>7} {'decode':>7} {'usual':>7} {'ours':>7} {'ratio':>6} {'peak MB':>8}")
    rows: list[list[float]] = []
    stages: dict[str, float] = defaultdict(float)
    videos = []
    for video in bench.videos:
        if _is_readable(bench, video):
            floor, usual, ours = (bench.job(name, video) for name in ("decoding", "usual", "ours"))
            rows.append([floor.result["length_s"], *(run.result["wall_s"] for run in (floor, usual, ours))])
            _print_row(video.name, rows[-1], ours.peak_mb)
            for stage, seconds in ours.result["stages"].items():
                stages[stage] += seconds
            videos.append(video)
    if not videos:
        return
    totals = [sum(column) for column in zip(*rows, strict=True)]
    _print_row("all", totals, max(bench.job("ours", video).peak_mb for video in videos))
    cpu = [sum(bench.job(name, video).result["cpu_s"] for video in videos) for name in ("usual", "ours")]
    print(f"CPU seconds: usual {cpu[0]:.1f}, ours {cpu[1]:.1f}\n")
    for stage, seconds in sorted(stages.items(), key=lambda pair: -pair[1]):
        print(f"{stage:36} {seconds:7.2f} {seconds / sum(stages.values()):7.0%}")


def with_pytests_startup(bench: Bench) -> None:
    videos = [video for video in bench.videos if _is_readable(bench, video)]
    _print_against_usual(bench, videos, "One video a run", sum(_collect(bench, [video]) for video in videos))


def all_in_one_run(bench: Bench) -> None:
    videos = [video for video in bench.videos if _is_readable(bench, video)]
    _print_against_usual(bench, videos, "All videos in one run", _collect(bench, videos))


def ten_times_as_long(bench: Bench) -> None:
    """The first video, played again and again."""
    video = bench.videos[0]
    if not shutil.which("ffmpeg"):
        print("Skipped: it needs ffmpeg.")
    elif _is_readable(bench, video):
        looped = bench.folder() / video.name
        loop = ["-stream_loop", str(TIMES_AS_LONG - 1), "-i", str(video), "-an", "-c", "copy"]
        subprocess.run(["ffmpeg", "-v", "error", *loop, looped], check=True)
        short, long = bench.job("ours", video), bench.job("ours", looped)
        for name, before, after in [
            ("Seconds", short.result["wall_s"], long.result["wall_s"]),
            ("Peak MB", short.peak_mb, long.peak_mb),
            ("Actions", short.result["actions"], long.result["actions"]),
        ]:
            print(f"{name} for {video.name}: {before:.1f}, then {after:.1f}: {after / before:.2f} times")


def _is_readable(bench: Bench, video: Path) -> bool:
    if error := bench.job("ours", video).result.get("error"):
        print(f"Left out: {error}")
    return not error


def _collect(bench: Bench, videos: list[Path]) -> float:
    project = bench.project()
    for number, video in enumerate(videos):
        shutil.copyfile(video, project / "recordings" / f"{number}-{video.name}")
    return pytest(project, "--collect-only").wall_s if videos else 0


def _print_against_usual(bench: Bench, videos: list[Path], what: str, ours_s: float) -> None:
    if usual_s := sum(bench.job("usual", video).result["wall_s"] for video in videos):
        print(f"{what}: {ours_s:.1f} s, against {usual_s:.1f} s for the usual method: {ours_s / usual_s:.2f}")


def _print_row(name: str, seconds: list[float], peak_mb: float) -> None:
    *_, usual_s, ours_s = seconds
    times = " ".join(f"{each:7.1f}" for each in seconds)
    print(f"{name[:36]:36} {times} {ours_s / usual_s:6.2f} {peak_mb:8.0f}", flush=True)
