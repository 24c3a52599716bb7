"""Captures an X screen, or one window of it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.filming.framing import Framing
from tools.filming.screen import Screen

FFMPEG = ["ffmpeg", "-loglevel", "error", "-y"]


@contextmanager
def capturing(screen: Screen, footage: Path, framing: Framing) -> Iterator[None]:
    """Write lossless footage: compressing it well at the same time would drop frames."""
    source = ["-f", "x11grab", "-framerate", str(framing.frames_per_s), "-probesize", "32"]
    source += ["-draw_mouse", "1" if framing.pointer else "0"]
    if framing.window_only:
        source += ["-window_id", screen.xdotool("getactivewindow")]
    lossless = ["-c:v", "libx264rgb", "-crf", "0", "-preset", "ultrafast", "-tune", "zerolatency"]
    by_the_clock = ["-copyts", "-fps_mode", "passthrough"]
    command = [*FFMPEG, "-progress", "pipe:1", *source, "-i", screen.display, *lossless, *by_the_clock]
    # Linux shares the processor by session, so in one of its own the capture is not crowded out.
    with subprocess.Popen(
        [*command, footage], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as ffmpeg:
        assert ffmpeg.stdout
        # The first line of progress follows the first frame.
        if not ffmpeg.stdout.readline():
            raise RuntimeError(f"ffmpeg could not capture the display {screen.display}")
        try:
            yield
        finally:
            ffmpeg.communicate(b"q")


def frame_times(footage: Path) -> list[float]:
    """In seconds since the epoch."""
    entries = ["-show_entries", "packet=pts_time", "-of", "default=noprint_wrappers=1:nokey=1"]
    return sorted(
        map(float, subprocess.check_output(["ffprobe", "-loglevel", "error", *entries, footage]).split())
    )
