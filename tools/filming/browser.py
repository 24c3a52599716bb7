"""A Chromium window that looks like anybody's: tabs, an address bar and no notice about automation."""

import json
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tools.filming.screen import Screen

# Bubbles that offer to save or translate something would cover the page.
PREFERENCES = {
    "autofill": {"credit_card_enabled": False, "profile_enabled": False},
    "browser": {"custom_chrome_frame": True},
    "credentials_enable_service": False,
    "profile": {"password_manager_leak_detection": False},
    "translate": {"enabled": False},
}


@contextmanager
def browser_window(screen: Screen, profile: Path, locale: str, margin_px: int) -> Iterator[Page]:
    """Open a window that leaves `margin_px` of desktop on every side."""
    (profile / "Default").mkdir(parents=True)
    (profile / "Default" / "Preferences").write_text(json.dumps(PREFERENCES))
    width, height = screen.width - 2 * margin_px, screen.height - 2 * margin_px
    floating = [f"--window-position={margin_px},{margin_px}", f"--window-size={width},{height}"]
    placement = floating if margin_px else ["--start-maximized"]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            headless=False,
            no_viewport=True,
            locale=locale,
            env={**screen.environment},
            # --test-type hides the warning bar about Playwright's flags.
            args=[*placement, "--test-type", "--disable-gpu", "--disable-lcd-text"],
            ignore_default_args=["--enable-automation"],
        )
        with closing(context):
            yield context.pages[0]
