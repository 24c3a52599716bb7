"""How one recording differs from another: the screen, the browser on it, and the recorder."""

from dataclasses import dataclass
from typing import NamedTuple

TOOLBAR_DIP = 87  # Chromium's tabs and address bar


class Codec(NamedTuple):
    suffix: str
    options: str  # ffmpeg's
    filters: str = "format=yuv420p"


CODECS = {
    # Text stays sharp, and twenty seconds stay under 400 KB.
    "archive": Codec(".mp4", "-c:v libx264 -crf 21 -g 9999 -movflags +faststart"),
    "H.264": Codec(".mp4", "-c:v libx264 -preset superfast -crf 22"),
    "H.264, low rate": Codec(".mp4", "-c:v libx264 -preset veryfast -crf 31"),
    "H.264, still frames left out": Codec(
        ".mov",
        "-c:v libx264 -preset superfast -crf 19 -fps_mode vfr",
        "format=yuv420p,mpdecimate=256:128:max=20",
    ),
    "HEVC": Codec(".mkv", "-c:v libx265 -preset ultrafast -x265-params crf=25:log-level=error"),
    "VP8": Codec(".webm", "-c:v libvpx -deadline realtime -cpu-used 8 -crf 12 -b:v 2500k"),
    "VP9": Codec(".webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 34 -b:v 0"),
    "GIF": Codec(
        ".gif", "", "split[all][again];[all]palettegen=128[colours];[again][colours]paletteuse=bayer"
    ),
}


@dataclass(frozen=True)
class Framing:
    width: int = 1280  # of the screen, in its own pixels
    height: int = 800
    scale: float = 1  # the screen's pixels for each device-independent one
    zoom: float = 1  # the browser's
    desktop_margin_px: int = 0  # device-independent; 0 maximizes the browser
    dark: bool = False
    font: str | None = None  # stands in for every installed font but the monospaced
    locale: str = "en-US"
    pointer: str | None = "Adwaita"  # its theme; None leaves it out of the picture
    click_rings: bool = False
    window_only: bool = False  # like a recorder that captures one window: popups are left out
    page_only: bool = False  # cropped to the page, so with no address bar
    frames_per_s: int = 25
    codec: str = "archive"
    shrink: float = 1  # the video's pixels for each of the screen's
    blur_px: float = 0

    @property
    def viewport(self) -> tuple[int, int]:
        """In CSS pixels, give or take the window's border."""
        width, height = (side / self.scale - 2 * self.desktop_margin_px for side in (self.width, self.height))
        return round(width / self.zoom), round((height - TOOLBAR_DIP) / self.zoom)
