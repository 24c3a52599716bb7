"""A Chromium window that looks like anybody's: tabs, an address bar and no notice about automation."""

import json
import math
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tools.filming.framing import Framing
from tools.filming.screen import Screen

# Bubbles that offer to save or translate something would cover the page.
PREFERENCES = {
    "autofill": {"credit_card_enabled": False, "profile_enabled": False},
    "browser": {"custom_chrome_frame": True},
    "credentials_enable_service": False,
    "profile": {"password_manager_leak_detection": False},
    "translate": {"enabled": False},
}
ZOOM_STEP = 1.2  # Chromium keeps the zoom as a power of this
# Fonts that a page brings along stay as they are, as they would on another machine.
OTHER_FONT = """<fontconfig>
  <include>/etc/fonts/fonts.conf</include>
  <match>
    <test name="family" qual="first" compare="not_contains"><string>mono</string></test>
    <edit name="family" mode="prepend_first" binding="strong"><string>{}</string></edit>
  </match>
</fontconfig>"""


@contextmanager
def browser_window(screen: Screen, profile: Path, framing: Framing) -> Iterator[Page]:
    (profile / "Default").mkdir(parents=True)
    zoom = {"partition": {"default_zoom_level": {"x": math.log(framing.zoom, ZOOM_STEP)}}}
    (profile / "Default" / "Preferences").write_text(json.dumps(PREFERENCES | zoom))
    environment = screen.environment
    if framing.font:
        (profile / "fonts.conf").write_text(OTHER_FONT.format(framing.font))
        environment["FONTCONFIG_FILE"] = str(profile / "fonts.conf")
    margin = framing.desktop_margin_px
    width, height = (round(side / screen.scale) - 2 * margin for side in (screen.width, screen.height))
    floating = [f"--window-position={margin},{margin}", f"--window-size={width},{height}"]
    arguments = [
        *(floating if margin else ["--start-maximized"]),
        *(["--force-dark-mode"] if framing.dark else []),
        f"--force-device-scale-factor={screen.scale}",
        "--test-type",  # hides the warning bar about Playwright's flags
        *("--disable-gpu", "--disable-lcd-text"),
    ]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            headless=False,
            no_viewport=True,
            locale=framing.locale,
            color_scheme="dark" if framing.dark else "light",
            env={**environment},
            args=arguments,
            ignore_default_args=["--enable-automation"],
        )
        with closing(context):
            yield context.pages[0]
