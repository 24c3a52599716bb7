"""Works a page through the X server's pointer and keyboard.

Playwright only says where things are. Its own clicks would move no pointer in the picture.
"""

import random
import time

import cv2
import numpy as np
from PIL import ImageGrab
from playwright.sync_api import Locator, Page

from tools.filming.hands import Area, Hands, Point
from tools.filming.screen import Screen

# The window's border is as thick below the page as beside it; the rest is the toolbar.
PAGE_AREA = """(scale) => {
    const [width, height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
    const border = Math.max(0, (outerWidth * scale - width) / 2);
    return [screenX * scale + border, (screenY + outerHeight) * scale - height - border, width, height];
}"""
DIALOG_AREA_DIP = (460, 320)  # in the middle of the page's top edge
BUTTON_SATURATION = 60  # of 255; the dialog's own white or grey has next to none


class Actor:
    def __init__(self, page: Page, screen: Screen, seed: str) -> None:
        self.page, self.screen = page, screen
        self.chance = random.Random(seed)
        self.hands = Hands(screen, self.chance)

    def click(self, target: Locator) -> None:
        self.click_at(self._spot_on(target))
        self._look_at_result()

    def fill(self, field: Locator, text: str, across: float = 0.7) -> None:
        """Click `across` of the way along an empty field, and type."""
        self.click_at(self._spot_on(field, across))
        self.wait(0.2)
        self.type(text)

    def tab_and_type(self, text: str) -> None:
        self.hands.press("Tab")
        self.wait(0.2)
        self.type(text)

    def type(self, text: str) -> None:
        self.hands.type(text)
        self.wait(0.3)

    def press(self, key: str) -> None:
        self.hands.press(key)
        self._look_at_result()

    def choose(self, select: Locator, label: str) -> None:
        """Open a native list and click one of its options."""
        labels = select.locator("option").all_inner_texts()
        self.click_at(self._spot_on(select))
        self.wait(0.5)
        self.click_option(labels.index(label), len(labels))

    def click_option(self, index: int, of: int) -> None:
        # The list's popup is a window of its own, and the newest one on the screen.
        self.click_at(self.newest_window().at(0.6, (index + 0.5) / of))
        self.wait(0.5)

    def click_and_confirm(self, target: Locator) -> None:
        self.page.once("dialog", lambda _: None)  # or Playwright would dismiss it unseen
        page = self.page_area()
        self.click_at(self._spot_on(target))
        self.confirm(page)
        self._look_at_result()

    def confirm(self, page: Area) -> None:
        """Click OK in the browser's dialog, during which the page can't be asked where it is."""
        time.sleep(1.2)
        width, height = (round(side * self.screen.scale) for side in DIALOG_AREA_DIP)
        left, top = round(page.at(0.5, 0).x - width / 2), round(page.y)
        seen = ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.screen.display)
        saturation = np.asarray(seen.convert("HSV"))[..., 1].astype(int)
        # OK is the last of the coloured buttons, in the first row of them.
        _, _, stats, middles = cv2.connectedComponentsWithStats(
            (saturation > BUTTON_SATURATION).astype(np.uint8)
        )
        buttons = [
            middle
            for (_, _, w, h, area), middle in zip(stats[1:], middles[1:], strict=True)
            if 28 < h / self.screen.scale < 44 and h < w < 3 * h and area > w * h / 2
        ]
        if not buttons:
            raise RuntimeError("No dialog with an OK button is on the screen")
        x, y = min(buttons, key=lambda middle: 10 * middle[1] - middle[0])
        self.click_at(Point(left + x, top + y))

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
        corner = self._geometry(self.screen.xdotool("getactivewindow")).at(1, 1)
        grip = Point(corner.x - 2, corner.y - 2)
        self.hands.glide_to(grip)
        self.wait(0.2)
        self.hands.drag_to(Point(grip.x + by_x, grip.y + by_y))
        self.wait(0.6)

    def wait(self, about_s: float) -> None:
        self.page.wait_for_timeout(about_s * self.chance.uniform(850, 1150))

    def click_at(self, spot: Point) -> None:
        self.hands.glide_to(spot)
        time.sleep(self.chance.uniform(0.18, 0.26))
        self.hands.click()

    def page_area(self) -> Area:
        return Area(*self.page.evaluate(PAGE_AREA, self.screen.scale))

    def area_of(self, target: Locator) -> Area:
        box = target.bounding_box()
        assert box, f"{target} is not visible"
        page, ratio = self.page_area(), self.page.evaluate("devicePixelRatio")
        return Area(
            page.x + box["x"] * ratio, page.y + box["y"] * ratio, box["width"] * ratio, box["height"] * ratio
        )

    def newest_window(self) -> Area:
        return self._geometry(
            self.screen.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").split()[-1]
        )

    def _look_at_result(self) -> None:
        self.wait(0.3)
        self.page.wait_for_load_state()
        self.wait(0.5)

    def _spot_on(self, target: Locator, across: float = 0.55) -> Point:
        return self.area_of(target).at(
            across + self.chance.uniform(-0.03, 0.03), self.chance.uniform(0.45, 0.65)
        )

    def _geometry(self, window_id: str) -> Area:
        lines = self.screen.xdotool("getwindowgeometry", "--shell", window_id).splitlines()
        values = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return Area(values["X"], values["Y"], values["WIDTH"], values["HEIGHT"])
