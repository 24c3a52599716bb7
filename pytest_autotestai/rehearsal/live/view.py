"""The live page at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import cv2
import numpy as np
from playwright.sync_api import Error, Page

from pytest_autotestai.cases.model import Target
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.replay.targets import locate
from pytest_autotestai.runs.pictures import SCREENSHOT_MS

_BOXES = "all => all.map((el) => el.getBoundingClientRect()).map((r) => [r.left, r.top, r.right, r.bottom])"


class View:
    def __init__(self, tab: Page, ignore: Sequence[Target] = ()) -> None:
        self._tab, self.page = tab, take_snapshot(tab)
        self.viewport = Box(0, 0, *self.page.size)
        self.ignored = [
            Box.between(*box) for each in ignore for box in locate(tab, each).evaluate_all(_BOXES)
        ]

    def crop(self, box: Box) -> Picture:
        """Grey, in CSS pixels. The picture is taken when it is first needed, and never kept."""
        return self._picture[box.slices]

    @cached_property
    def _picture(self) -> Picture:
        with suppress(Error):  # the page is on its way to another
            shot = self._tab.screenshot(
                type="jpeg", quality=92, scale="css", caret="initial", timeout=SCREENSHOT_MS
            )
            if (picture := cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_GRAYSCALE)) is not None:
                return picture
        return np.zeros((0, 0), np.uint8)
