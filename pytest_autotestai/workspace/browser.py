"""Falls back on an installed Chrome, Chromium or Edge, only where launching Playwright's own has failed."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

STAND_IN = pytest.StashKey[str]()  # the program in use, for the summary

SHELLS = ("chromium-headless-shell", "chrome-headless-shell")  # as Playwright uses without --headed
PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# On macOS and Windows no browser is on PATH, but Playwright knows where these are installed.
CHANNELS = {"chrome": "Google Chrome", "msedge": "Microsoft Edge"}
# Unlike Playwright's headless shell, a whole browser describes each form to Google, and asks for updates.
WITHOUT_SERVICES = ("--autofill-server-url=data:,", "--component-updater=url-source=data:,")


def away_from_home(folder: Path) -> dict[str, str]:
    """Variables that keep a browser's crash database and the desktop's settings out of the home folder."""
    return {"CHROME_CONFIG_HOME": str(folder), "GSETTINGS_BACKEND": "memory"}


def stand_ins(*, is_headless: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name and the launch options of each browser that is worth a try, the best first."""
    for program in filter(None, map(shutil.which, (*(SHELLS if is_headless else ()), *PROGRAMS))):
        yield program, {"executable_path": program}
    for channel, name in CHANNELS.items():
        yield name, {"channel": channel}


@pytest.fixture(scope="session")
def launch_browser(
    launch_browser: Callable[..., Any],
    browser_type_launch_args: dict[str, Any],
    browser_name: str,
    pytestconfig: pytest.Config,
    tmp_path_factory: pytest.TempPathFactory,
) -> Callable[..., Any]:
    """Wraps pytest-playwright's fixture of this name, and so sees a project's own launch arguments."""
    from playwright.sync_api import Error

    def launch(**options: Any) -> Any:
        if pytestconfig.getoption("autotestai_assist"):
            options["headless"] = False
        chosen = {**browser_type_launch_args, **options}
        if browser_name == "chromium":
            options["args"] = [*WITHOUT_SERVICES, *(chosen.get("args") or ())]
        try:
            return launch_browser(**options)
        except Error as error:
            is_own = not chosen.get("executable_path") and not chosen.get("channel")
            if not (is_own and "Executable doesn't exist" in error.message):
                raise
        if browser_name == "chromium":
            away = away_from_home(tmp_path_factory.mktemp("browser"))
            options["env"] = {**away, **(chosen.get("env") or os.environ)}
            for name, stand_in in stand_ins(is_headless=chosen.get("headless", True)):
                try:
                    browser = launch_browser(**options | stand_in)
                except Error as error:
                    if "Chromium distribution" not in error.message:  # "... is not found"
                        raise
                else:
                    pytestconfig.stash[STAND_IN] = name
                    return browser
        also = ", and no Chrome, Chromium or Edge was found" if browser_name == "chromium" else ""
        advice = f"To get it, run: playwright install {browser_name}"
        pytest.fail(f"Playwright's {browser_name} is not installed{also}. {advice}", pytrace=False)

    return launch
