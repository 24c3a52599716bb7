"""Works a page through the X server's pointer and keyboard, at the pace of a person.

Playwright only says where things are. Its own clicks would move no pointer in the picture.
"""

import math
import random
import time
from typing import NamedTuple

from playwright.sync_api import Locator, Page

from tools.filming.screen import Screen

POINTER_TICK_S = 0.016
KEY_INTERVAL_S = (0.045, 0.11)
DIALOG_OK = (170, 92)  # pixels from the middle of the page's top edge
X_KEY_NAMES = {"Enter": "Return"}


class Point(NamedTuple):
    """In pixels from the screen's top left corner."""

    x: float
    y: float


class Actor:
    def __init__(self, page: Page, screen: Screen, seed: str) -> None:
        self.page = page
        self._screen = screen
        self._random = random.Random(seed)
        self._pointer = Point(screen.width * 0.7, screen.height * 0.8)
        screen.xdotool("mousemove", round(self._pointer.x), round(self._pointer.y))

    def click(self, target: Locator) -> None:
        self._click_at(self._spot_on(target))
        self._look_at_result()

    def fill(self, field: Locator, text: str, across: float = 0.7) -> None:
        """Click `across` of the way along an empty field, and type."""
        self._click_at(self._spot_on(field, across))
        self.wait(0.2)
        self.type(text)

    def tab_and_type(self, text: str) -> None:
        self._screen.xdotool("key", "Tab")
        self.wait(0.25)
        self.type(text)

    def type(self, text: str) -> None:
        for character in text:
            self._screen.xdotool("type", "--", character)
            time.sleep(self._random.uniform(*KEY_INTERVAL_S))
        self.wait(0.3)

    def press(self, key: str) -> None:
        self._screen.xdotool("key", X_KEY_NAMES.get(key, key))
        self._look_at_result()

    def choose(self, select: Locator, label: str) -> None:
        """Open a native list and click one of its options."""
        labels = select.locator("option").all_inner_texts()
        self._click_at(self._spot_on(select))
        self.wait(0.5)
        # The popup is a window of its own, and the newest one on the screen.
        popup = self._screen.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").split()[-1]
        corner, width, height = self._geometry(popup)
        row_height = height / len(labels)
        self._click_at(Point(corner.x + width * 0.6, corner.y + row_height * (labels.index(label) + 0.5)))
        self.wait(0.5)

    def click_and_confirm(self, target: Locator) -> None:
        self.page.once("dialog", lambda _: None)  # or Playwright would dismiss it unseen
        spot, top = self._spot_on(target), self.page.evaluate("screenY + outerHeight - innerHeight")
        self._click_at(spot)
        time.sleep(1.2)
        self._click_at(Point(self._screen.width / 2 + DIALOG_OK[0], top + DIALOG_OK[1]))
        self._look_at_result()

    def compose(self, stages: list[str]) -> None:
        """Enter text through an input method, and confirm the last of its `stages` with Enter."""
        devtools = self.page.context.new_cdp_session(self.page)
        for text in stages:
            caret = {"selectionStart": len(text), "selectionEnd": len(text)}
            devtools.send("Input.imeSetComposition", {"text": text, **caret})
            self.wait(0.17)
        self.wait(0.5)
        # An input method keeps the key to itself: the page sees key code 229, and no keypress.
        enter = {"key": "Enter", "code": "Enter"}
        devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "windowsVirtualKeyCode": 229, **enter})
        devtools.send("Input.insertText", {"text": stages[-1]})
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "windowsVirtualKeyCode": 13, **enter})
        self.wait(0.7)

    def resize_window(self, by_x: int, by_y: int) -> None:
        """Drag the bottom right corner of a window that is not maximized."""
        corner, width, height = self._geometry(self._screen.xdotool("getactivewindow"))
        grip = Point(corner.x + width - 2, corner.y + height - 2)
        self._glide_to(grip)
        self._screen.xdotool("sleep", 0.2, "mousedown", 1, "sleep", 0.1)
        self._glide_to(Point(grip.x + by_x, grip.y + by_y))
        self._screen.xdotool("sleep", 0.2, "mouseup", 1)
        self.wait(0.6)

    def wait(self, about_s: float) -> None:
        self.page.wait_for_timeout(about_s * self._random.uniform(850, 1150))

    def _look_at_result(self) -> None:
        self.wait(0.3)
        self.page.wait_for_load_state()
        self.wait(0.5)

    def _click_at(self, spot: Point) -> None:
        self._glide_to(spot)
        self.wait(0.22)
        self._screen.xdotool("mousedown", 1, "sleep", 0.09, "mouseup", 1)

    def _glide_to(self, end: Point) -> None:
        """Follow a quadratic Bézier curve, slow at both ends. Longer ways take longer."""
        start = self._pointer
        distance = math.dist(start, end)
        sway = Point(
            *(self._random.gauss((a + b) / 2, distance / 12) for a, b in zip(start, end, strict=True))
        )
        ticks = round((0.15 + math.sqrt(distance) / 70) / POINTER_TICK_S)
        script: list[str | float] = []
        for tick in range(ticks):
            t = (1 - math.cos(math.pi * (tick + 1) / ticks)) / 2
            x, y = (
                max(0, round((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c))
                for a, b, c in zip(start, sway, end, strict=True)
            )
            script += ["mousemove", x, y, "sleep", POINTER_TICK_S]
        self._screen.xdotool(*script)
        self._pointer = end

    def _spot_on(self, target: Locator, across: float = 0.55) -> Point:
        box = target.bounding_box()
        assert box, f"{target} is not visible"
        # The window's border is as thick below the page as beside it; the rest is the toolbar.
        left, top = self.page.evaluate(
            """() => {
                const border = (outerWidth - innerWidth) / 2;
                return [screenX + border, screenY + outerHeight - innerHeight - border];
            }"""
        )
        return Point(
            left + box["x"] + box["width"] * (across + self._random.uniform(-0.03, 0.03)),
            top + box["y"] + box["height"] * self._random.uniform(0.45, 0.65),
        )

    def _geometry(self, window_id: str) -> tuple[Point, int, int]:
        lines = self._screen.xdotool("getwindowgeometry", "--shell", window_id).splitlines()
        values = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return Point(values["X"], values["Y"]), values["WIDTH"], values["HEIGHT"]
