"""One take: set up screen, browser and camera, hand over to the actor, and keep the video."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.filming.actor import Actor
from tools.filming.browser import browser_window
from tools.filming.camera import capturing, compress, longest_gap_s
from tools.filming.screen import virtual_screen, windows_drawn_apart

DEBIAN_PACKAGES = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "xsetroot": "x11-xserver-utils",
    "xdotool": "xdotool",
    "ffmpeg": "ffmpeg",
    "chromium": "chromium",
}
STUTTER_S = 0.2  # a longer gap between frames can swallow a whole click


@dataclass(frozen=True)
class Framing:
    width: int = 1280
    height: int = 800
    desktop_margin_px: int = 0  # 0 maximizes the browser
    window_only: bool = False  # like a recorder that captures one window: popups are left out
    locale: str = "en-US"


@contextmanager
def film(url: str, video: Path, framing: Framing | None = None) -> Iterator[Actor]:
    """Record what the actor does inside the `with` block. If the block fails, `video` is not written."""
    framing = framing or Framing()
    _require_programs()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        footage, profile = Path(folder, "footage.mkv"), Path(folder, "profile")
        with ExitStack() as stack:
            screen = stack.enter_context(virtual_screen(framing.width, framing.height))
            if framing.window_only:
                stack.enter_context(windows_drawn_apart(screen))
            page = stack.enter_context(
                browser_window(screen, profile, framing.locale, framing.desktop_margin_px)
            )
            page.goto(url)
            page.bring_to_front()  # takes the focus out of the address bar
            actor = Actor(page, screen, seed=video.stem)
            actor.wait(2)  # a new browser is busy for a while
            window_id = screen.xdotool("getactivewindow") if framing.window_only else None
            with capturing(screen, footage, window_id):
                actor.wait(0.8)
                yield actor
                actor.wait(1.2)
        if (gap_s := longest_gap_s(footage)) > STUTTER_S:
            raise RuntimeError(
                f"{video.name} stutters for {gap_s:.2f} s. Film it again on a quieter machine."
            )
        compress(footage, video)


def _require_programs() -> None:
    if missing := [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]:
        raise RuntimeError(f"Filming needs more programs. On Debian: apt-get install {' '.join(missing)}")
