"""A window of the system's own Firefox. Playwright can't drive that, so things are found by their text."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from PIL import ImageGrab

from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.text import read_lines
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.settings import Ocr
from tools.filming.hands import Area
from tools.filming.screen import Screen, running

# Welcome pages and notices would cover the page.
PREFERENCES = {
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "security.sandbox.warn_unprivileged_namespaces": False,
    "termsofuse.bypassNotification": True,
}
STARTING_S = 60
NEW_PAGE_SHARE = 0.05  # of the screen's pixels


@contextmanager
def firefox_window(screen: Screen, profile: Path, url: str) -> Iterator[None]:
    """Whatever host `url` names stands for this machine."""
    profile.mkdir()
    preferences = PREFERENCES | {"network.dns.localDomains": urlsplit(url).hostname}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    maximized = {"chrome://browser/content/browser.xhtml": {"main-window": {"sizemode": "maximized"}}}
    (profile / "xulstore.json").write_text(json.dumps(maximized))
    command = ["firefox-esr", "--no-remote", "--profile", str(profile), url]
    with running(command, screen.environment | {"HOME": str(profile)}):
        yield


def area_of(text: str, screen: Screen) -> Area:
    """Waits for a line that holds the text, and gives the lowest. Too slow to be used while filming."""
    deadline = time.monotonic() + STARTING_S
    while time.monotonic() < deadline:
        picture = _grab(screen)
        if found := [line for line in read_lines(engine_for(Ocr()), picture, 1) if text in line.text]:
            return Area(*found[-1].box)
        time.sleep(0.5)
    raise RuntimeError(f"The screen does not show {text!r}")


@contextmanager
def page_change(screen: Screen) -> Iterator[None]:
    """Waits for the page that the block leads to, and looks at it for a moment."""
    before, deadline = _grab(screen), time.monotonic() + STARTING_S
    yield
    while (_grab(screen) != before).mean() < NEW_PAGE_SHARE:
        if time.monotonic() > deadline:
            raise RuntimeError("No other page has come")
        time.sleep(0.2)
    time.sleep(0.8)


def _grab(screen: Screen) -> Picture:
    return np.asarray(ImageGrab.grab(xdisplay=screen.display).convert("L"))
