"""Makes real screen recordings of a browser, with no screen and nobody at the keyboard.

Needs Linux with Xvfb, openbox, xdotool, ffmpeg and Chromium.
"""

from tools.filming.actor import Actor
from tools.filming.framing import Framing
from tools.filming.take import film

__all__ = ["Actor", "Framing", "film"]
