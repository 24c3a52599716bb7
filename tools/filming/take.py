"""One take: set up screen, browser and camera, hand over to the actor, and keep the video."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path

from tools.filming.actor import Actor
from tools.filming.browser import browser_window
from tools.filming.camera import capturing, frame_times
from tools.filming.editing import compress
from tools.filming.framing import Framing
from tools.filming.hands import Area
from tools.filming.screen import virtual_screen, windows_drawn_apart

DEBIAN_PACKAGES = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "xsetroot": "x11-xserver-utils",
    "xdotool": "xdotool",
    "xmessage": "x11-utils",
    "ffmpeg": "ffmpeg",
    "chromium": "chromium",
}
STUTTER_S = 0.2  # a frame that comes later than this can swallow a whole click


class Stutter(RuntimeError):
    """The capture did not keep up."""


class Take:
    def __init__(self, actor: Actor, framing: Framing, footage: Path) -> None:
        self.actor, self._framing, self._footage = actor, framing, footage
        self.began = 0.0  # the first frame, in seconds since the epoch
        self.crop = Area(0, 0, framing.width, framing.height)

    @contextmanager
    def rolling(self) -> Iterator[None]:
        if self._framing.page_only:
            self.crop = self.actor.page_area()
        with capturing(self.actor.screen, self._footage, self._framing):
            self.actor.wait(0.8)
            yield
            self.actor.wait(1.2)
        self.began = steady_frame_times(self._footage, self._framing)[0]

    def save(self, video: Path) -> None:
        inputs = [each._replace(at=each.at - self.began) for each in self.actor.hands.inputs]
        compress(self._footage, video, self._framing, self.crop, inputs)


def steady_frame_times(footage: Path, framing: Framing) -> list[float]:
    times = frame_times(footage)
    late_s = max(later - earlier for earlier, later in pairwise(times)) - 1 / framing.frames_per_s
    if late_s > STUTTER_S:
        raise Stutter(f"The video stutters for {late_s:.2f} s. Film it again on a quieter machine.")
    return times


@contextmanager
def studio(framing: Framing, seed: str) -> Iterator[Take]:
    """A screen with a browser on it, and a camera that is not yet rolling."""
    require_programs()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        screen = stack.enter_context(virtual_screen(framing))
        if framing.window_only:
            stack.enter_context(windows_drawn_apart(screen))
        page = stack.enter_context(browser_window(screen, folder / "profile", framing))
        yield Take(Actor(page, screen, seed), framing, folder / "footage.mkv")


@contextmanager
def film(url: str, video: Path, framing: Framing | None = None) -> Iterator[Actor]:
    """Record what the actor does inside the `with` block. If the block fails, `video` is not written."""
    with studio(framing or Framing(), seed=video.stem) as take:
        take.actor.page.goto(url)
        take.actor.page.bring_to_front()  # takes the focus out of the address bar
        take.actor.wait(2)  # a new browser is busy for a while
        with take.rolling():
            yield take.actor
        take.save(video)


def require_programs() -> None:
    if missing := [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]:
        raise RuntimeError(f"Filming needs more programs. On Debian: apt-get install {' '.join(missing)}")
