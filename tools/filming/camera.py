"""Captures an X screen, or one window of it, and compresses the result."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from tools.filming.screen import Screen

FRAMES_PER_S = 25
QUALITY_CRF = 21  # text stays sharp, and twenty seconds stay under 400 KB
FFMPEG = ["ffmpeg", "-loglevel", "error", "-y"]


@contextmanager
def capturing(screen: Screen, footage: Path, window_id: str | None = None) -> Iterator[None]:
    """Write lossless footage: compressing it well at the same time would drop frames."""
    source = ["-f", "x11grab", "-framerate", str(FRAMES_PER_S), "-probesize", "32"]
    if window_id:
        source += ["-window_id", window_id]
    lossless = ["-c:v", "libx264rgb", "-crf", "0", "-preset", "ultrafast", "-tune", "zerolatency"]
    command = [*FFMPEG, "-progress", "pipe:1", *source, "-i", screen.display, *lossless, str(footage)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdout
        # The first line of progress follows the first frame.
        if not ffmpeg.stdout.readline():
            raise RuntimeError(f"ffmpeg could not capture the display {screen.display}")
        try:
            yield
        finally:
            ffmpeg.communicate(b"q")


def longest_gap_s(footage: Path) -> float:
    """The longest time between two frames, which tells whether the capture kept up."""
    entries = ["-show_entries", "packet=pts_time", "-of", "default=noprint_wrappers=1:nokey=1"]
    listing = subprocess.check_output(["ffprobe", "-loglevel", "error", *entries, str(footage)])
    times = sorted(map(float, listing.split()))
    return max(later - earlier for earlier, later in pairwise(times))


def compress(footage: Path, video: Path) -> None:
    h264 = ["-c:v", "libx264", "-crf", str(QUALITY_CRF), "-g", "9999", "-pix_fmt", "yuv420p"]
    timing = ["-r", str(FRAMES_PER_S), "-movflags", "+faststart"]
    video.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*FFMPEG, "-i", str(footage), *h264, *timing, str(video)], check=True)
