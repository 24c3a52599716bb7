"""Keyframes around each step and words read exactly, for videos that have their truth beside them."""

from __future__ import annotations

from collections import Counter

from benchmarks.measuring import Bench

SHARES = {
    "framed_steps": "steps",
    "exact_words": "words",
    "wrong_characters": "characters",
}


def against_the_truth(bench: Bench) -> None:
    videos = [video for video in bench.videos if video.with_suffix(".json").exists()]
    if not videos:
        print("Skipped: no video has a JSON file beside it. benchmarks/truth.py gives the format.")
        return
    print(f"{'':36}", *(f"{part.replace('_', ' '):>20}" for part in SHARES))
    total = Counter[str]()
    for video in videos:
        counts = bench.job("truth", video).result
        if "error" in counts:
            print(f"Left out: {counts['error']}")
        else:
            total.update(counts)
            _print_row(video.name, Counter(counts))
    _print_row("all", total)


def _print_row(name: str, counts: Counter[str]) -> None:
    cells = (
        f"{counts[part]}/{counts[whole]} {counts[part] / counts[whole]:6.1%}" if counts[whole] else "-"
        for part, whole in SHARES.items()
    )
    print(f"{name[:36]:36}", *(f"{cell:>20}" for cell in cells), flush=True)
