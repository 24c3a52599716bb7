"""A virtual X screen with a window manager."""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tools.filming.framing import Framing

POINTER_DIP = 24
DESKTOP_COLOUR = "#46586b"
REDIRECT_AUTOMATIC = 0  # CompositeRedirectAutomatic in Xcomposite.h


@dataclass(frozen=True)
class Screen:
    display: str
    width: int
    height: int
    scale: float
    pointer_theme: str

    @property
    def environment(self) -> dict[str, str]:
        """For programs that are to appear here, and never on the user's own desktop."""
        inherited = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        pointer = {"XCURSOR_THEME": self.pointer_theme, "XCURSOR_SIZE": str(round(POINTER_DIP * self.scale))}
        return inherited | pointer | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}

    def xdotool(self, *arguments: str | float) -> str:
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=30).strip()


@contextmanager
def virtual_screen(framing: Framing) -> Iterator[Screen]:
    width, height = framing.width, framing.height
    # With -displayfd, Xvfb takes a free display and prints its number once it is ready.
    xvfb = ["Xvfb", "-screen", "0", f"{width}x{height}x24", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with running(xvfb) as server:
        assert server.stdout
        screen = Screen(
            f":{int(server.stdout.readline())}", width, height, framing.scale, framing.pointer or "Adwaita"
        )
        with running(["openbox", "--startup", "echo ready"], screen.environment) as window_manager:
            assert window_manager.stdout
            window_manager.stdout.readline()
            subprocess.run(["xsetroot", "-solid", DESKTOP_COLOUR], env=screen.environment, check=True)
            # Chromium takes the pointer from the X resources before the environment.
            resources = (
                f"Xcursor.theme: {screen.pointer_theme}\nXcursor.size: {screen.environment['XCURSOR_SIZE']}\n"
            )
            subprocess.run(["xrdb", "-nocpp"], input=resources, text=True, env=screen.environment, check=True)
            yield screen


@contextmanager
def windows_drawn_apart(screen: Screen) -> Iterator[None]:
    """Give each window pixels of its own, so that a capture of one misses the popups above it."""
    x11, composite = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXcomposite.so.1")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(x11.XOpenDisplay(screen.display.encode()))
    root = ctypes.c_ulong(x11.XDefaultRootWindow(connection))
    composite.XCompositeRedirectSubwindows(connection, root, REDIRECT_AUTOMATIC)
    x11.XSync(connection, False)
    try:
        yield
    finally:
        x11.XCloseDisplay(connection)


@contextmanager
def running(
    command: list[str], environment: dict[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
