"""Falls back on a Chrome or Chromium from PATH, only where launching Playwright's own has failed."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from typing import Any

import pytest

STAND_IN = pytest.StashKey[str]()  # the program in use, for the summary

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="session")
def launch_browser(
    launch_browser: Callable[..., Any],
    browser_type_launch_args: dict[str, Any],
    browser_name: str,
    pytestconfig: pytest.Config,
) -> Callable[..., Any]:
    """Wraps pytest-playwright's fixture of this name, and so sees a project's own launch arguments."""
    from playwright.sync_api import Error

    def launch(**options: Any) -> Any:
        chosen = {**browser_type_launch_args, **options}
        try:
            return launch_browser(**options)
        except Error as error:
            is_own = not chosen.get("executable_path") and not chosen.get("channel")
            if not (is_own and "Executable doesn't exist" in error.message):
                raise
        program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        if browser_name != "chromium" or program is None:
            also = ", and no Chrome or Chromium is on PATH" if browser_name == "chromium" else ""
            advice = f"To get it, run: playwright install {browser_name}"
            pytest.fail(f"Playwright's {browser_name} is not installed{also}. {advice}", pytrace=False)
        pytestconfig.stash[STAND_IN] = program
        return launch_browser(**{**options, "executable_path": program})

    return launch
