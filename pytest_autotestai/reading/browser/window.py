"""Finds the browser's address bar, and from it the page and its scale."""

from __future__ import annotations

import bisect
import re
from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.syntax import find_address
from pytest_autotestai.reading.model import Line, Word
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.text import find_lines, read_line, read_lines
from pytest_autotestai.reading.pixels import Picture, bounds, ink, runs
from pytest_autotestai.reading.pointer.tracking import Pointer
from pytest_autotestai.reading.video.store import FrameStore

BAR_HEIGHT = 33.5  # CSS pixels; the address bars of desktop browsers lie within a tenth of this
POINTER_HEIGHT = 20  # CSS pixels, for the usual arrow
SHRUNK_SCALE = 0.72  # no screen has a smaller one
USUAL_SCALES = (1.0, 1.25, 1.5, 2.0, 2.5, 3.0)
TOP_SHARE = 0.35  # of the picture, in which an address bar is looked for
TABS_PX = 60  # CSS pixels from the foot of the tabs to the page; a host further down is the page's text
BUTTONS_PX = 50  # the least that back and forward take before an address
LONGEST_CHIP = 24  # letters
_LOST_UNDERSCORE = re.compile(r"(?<!:)//")  # a lone one is read as a gap
SAME_PAGE_SHARE = 0.2  # of its edges; fewer fall together by chance
MOST_LINES = 12  # below the first row; menus and titles may come before the address
TASKBAR_PX = 28, 52  # CSS pixels
_CLOCK = re.compile(r"\b\d\d?:\d\d\b|\d\d?[-./]\d\d?[-./]\d{4}|\d{4}[-./]\d\d?[-./]\d\d?")


@dataclass(frozen=True)
class Window:
    page: Box
    scale: float
    bar: Box | None = None  # from where the address begins to the end of its bar


@dataclass(frozen=True)
class Resizing:
    before: Box
    after: Box
    at: float
    until: float


def find_window(engine: Engine, store: FrameStore, track: list[Pointer | None]) -> Window:
    scale = _scale_by_pointer(store, track)
    # A coarse look is quicker, but may join the address with the buttons beside it. One frame may be spoilt.
    looks = (len(store) - 1, 1.3), (len(store) - 1, 0.8), (len(store) // 2, 1.3)
    windows = (_window_in(engine, store, frame, coarseness, scale) for frame, coarseness in looks)
    window = next(filter(None, windows), None)
    return _above_the_taskbar(engine, store, window) if window else Window(store.box, scale)


def _above_the_taskbar(engine: Engine, store: FrameStore, window: Window) -> Window:
    """A page's footer may be as wide and as low, but has no clock at its end."""
    page, (least, most) = window.page, (round(px * window.scale) for px in TASKBAR_PX)
    strip = store.crop(0, Box.between(page.x, page.bottom - most - 2, page.right, page.bottom))
    shares = (cv2.absdiff(strip[2:], strip[:-2]) > 6).mean(axis=1)[: most - least]
    if page.bottom < store.box.h or shares[edge := int(shares.argmax())] < 0.5:
        return window
    end = strip[edge + 2 :, -4 * most :]
    if not any(_CLOCK.search(line.text) for line in read_lines(engine, end, window.scale / 2)):
        return window
    return replace(window, page=page._replace(h=page.h - most - 1 + edge))


def _window_in(
    engine: Engine, store: FrameStore, frame: int, coarseness: float, scale: float
) -> Window | None:
    picture = store.crop(frame)
    top = picture[: round(TOP_SHARE * store.box.h), : round(0.7 * store.box.w)]
    windows = []
    boxes = find_lines(engine, top, coarseness * scale)
    tabs = sum(box.y < boxes[0].bottom for box in boxes)
    for box in boxes[: tabs + MOST_LINES]:
        line = read_line(engine, top, box) if box.w > 2 * box.h else None
        word = _address_in(line) if line else None
        if (
            word
            and (window := _window_around(picture, _without_icon(picture, word), scale))
            and _stays(store, window)
            and (frame == len(store) - 1 or _keeps_an_address(engine, store, window))
            and (_is_surely_an_address(word.text) or not _is_the_pages_own(engine, store, window))
        ):
            windows.append(window)
            is_wide = window.bar and window.bar.w > 0.3 * window.page.w
            if is_wide and _is_surely_an_address(word.text):  # otherwise it may be a tab's title
                return window
    return next(
        (each for each in windows[::-1] if each.page.y - windows[0].page.y < TABS_PX * each.scale), None
    )


def read_path(engine: Engine, picture: Picture) -> str | None:
    """The path, query and fragment in a picture of the address bar."""
    marks = ink(picture, 0.25)
    height = picture.shape[0]
    gaps = [start for start, end in runs(~marks.any(axis=0)) if start and end - start > 0.7 * height]
    text = bounds(marks[:, : gaps[0]] if gaps else marks)
    if not text.area:
        return None
    readings = Counter[str]()
    for stretch in (1.3, 1.0, 1.6):
        letters = engine.read_line(picture[text.grown(0.3 * text.h).slices], stretch)
        if found := find_address("".join(letter.text for letter in letters).replace(" ", "")):
            readings[_LOST_UNDERSCORE.sub("/_/", found.path) or "/"] += 1
        if max(readings.values(), default=0) == 2 or (
            found and min(each.confidence for each in letters) > 0.9
        ):
            break
    return readings.most_common(1)[0][0] if readings else None


def _address_in(line: Line) -> Word | None:
    """Before it may stand icons and "Not secure", but no sentence of the page's own."""
    for number, word in enumerate(line.words):
        if _is_address(word.text):
            return word if sum(len(each.text) for each in line.words[:number]) <= LONGEST_CHIP else None
    return None


def _is_address(word: str) -> bool:
    found = find_address(word)
    return found is not None and found.start <= 1  # the bar's icon may be read as a letter


def _is_surely_an_address(word: str) -> bool:
    found = find_address(word)
    return found is not None and found.is_sure


def _scale_by_pointer(store: FrameStore, track: list[Pointer | None]) -> float:
    heights = [pointer.box.h for pointer in track if pointer and pointer.shape.kind == "arrow"]
    if not heights:
        return 2.0 if store.box.w > 2300 else 1.0
    scale = float(np.median(heights)) / POINTER_HEIGHT
    return round(scale, 2) if scale < SHRUNK_SCALE else 1.0 if scale < 1.3 else 1.5 if scale < 1.65 else 2.0


def _without_icon(picture: Picture, word: Word) -> Box:
    """OCR may read the icon as a letter, or stretch the word over buttons that it did not read."""
    box = word.box
    gaps = runs(ink(picture[box.slices], 0.25).max(axis=0) == 0)
    wide = [end for start, end in gaps if start and end - start > 0.6 * box.h and end < box.w - 3 * box.h]
    start = max(wide, default=0)
    found = find_address(word.text)
    if not wide and (not found or found.start or not word.text[0].isascii()):
        start = max(
            (gap for gap in gaps if gap[0] < 3 * box.h), key=lambda gap: gap[1] - gap[0], default=(0, 0)
        )[1]
    return Box(box.x + start, box.y, box.w - start, box.h)


def _window_around(picture: Picture, address: Box, scale: float) -> Window | None:
    if address.y < 0.2 * address.h:
        return None
    beside = slice(address.right + address.h, address.right + 6 * address.h)
    if bar := _bar_around(picture, address, beside):
        top, bottom = _exact_rows(picture[:, beside], bar)
        scale = (bottom - top) / BAR_HEIGHT
        scale = next((usual for usual in USUAL_SCALES if abs(scale / usual - 1) < 0.05), round(scale, 2))
    else:  # a bar in the colour of its surroundings
        bar = Box(address.x, address.y, picture.shape[1] // 2, address.h).grown(0, 0.5 * address.h)
    edge = _toolbar_edge(picture, bar, scale)
    if not edge:
        return None
    page_top, left, right = edge
    page = Box.between(left, page_top, right, _page_bottom(picture, left, right, page_top, scale))
    if not page.x <= address.x < page.right or page.w < 0.3 * picture.shape[1] or page.h < 4 * bar.h:
        return None
    rows_of_text = address.grown(0.3 * address.h)
    return Window(
        page, scale, Box.between(rows_of_text.x, rows_of_text.y, bar.right - bar.h, rows_of_text.bottom)
    )


def _bar_around(picture: Picture, address: Box, beside: slice) -> Box | None:
    """By whole rows and columns, since compression makes single pixels leak into their surroundings."""
    if not picture[:, beside].size:
        return None
    rows, middle = np.median(picture[:, beside], axis=1), round(address.centre.y)
    top, bottom = next(run for run in runs(np.abs(rows - rows[middle]) <= 3) if run[1] > middle)
    if not 1.5 * address.h < bottom - top < 4 * address.h:
        return None
    is_ground = np.abs(picture[top:bottom].astype(np.int16) - rows[middle]) <= 4
    columns = (is_ground.mean(axis=0, keepdims=True) > 0.3).astype(np.uint8)
    spans = runs(cv2.morphologyEx(columns, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))[0])
    left, right = next((run for run in spans if run[1] > address.right), (address.right, 0))
    return Box.between(left, top, right, bottom) if left <= address.x else None


def _toolbar_edge(picture: Picture, bar: Box, scale: float) -> tuple[int, int, int] | None:
    """The first row of the page, and its ends: the first line below the bar that is longer than the bar."""
    start = bar.bottom + round(2.5 * scale)
    rows = np.median(picture[start : start + round(60 * scale), bar.x : bar.right], axis=1)
    for edge in np.flatnonzero(np.abs(np.diff(rows)) > 3).tolist():
        left, right = _toolbar_ends(picture, start + edge + 1 + round(scale), bar.x + bar.h, scale)
        if left == 0 or left < bar.x - 2.2 * bar.h:  # with room for the back and forward buttons
            return start + edge + 1 + round(scale), left, right
    return None


def _toolbar_ends(picture: Picture, page_top: int, inside: int, scale: float) -> tuple[int, int]:
    """By the plainest of its lowest rows: buttons reach into some, the page's colours into others."""
    found = [(inside, inside)]
    for row in picture[max(0, page_top - round(5 * scale) - 1) : page_top - round(2 * scale) + 1]:
        same = (np.abs(row - np.median(row[inside : inside + round(60 * scale)])) <= 6).astype(np.uint8)
        same = cv2.morphologyEx(same[None], cv2.MORPH_CLOSE, np.ones((1, round(12 * scale) | 1), np.uint8))[0]
        found += [run for run in runs(same) if run[0] <= inside < run[1]]
    return max(found, key=lambda run: run[1] - run[0])


def _exact_rows(columns: Picture, bar: Box) -> tuple[int, int]:
    """The bar's top and bottom, halfway through their blurred edges."""
    rows = np.median(columns[bar.grown(0, 3).slices[0]], axis=1)
    inside = np.flatnonzero(np.abs(rows - np.median(rows)) < max(2, abs(rows[-1] - np.median(rows)) / 2))
    return (int(inside[0]), int(inside[-1]) + 1) if len(inside) >= bar.h else (0, bar.h)


def _page_bottom(picture: Picture, left: int, right: int, top: int, scale: float) -> int:
    """The lowest edge that is as wide as the window and no wider."""
    height, width = picture.shape
    edges = cv2.absdiff(picture[top + 2 :], picture[top:-2]) > 6
    margin = round(24 * scale)
    outside = np.hstack([edges[:, : max(0, left - margin)], edges[:, min(width, right + margin) :]])
    if not outside.size:
        return int(height)
    rows = np.flatnonzero((edges[:, left:right].mean(axis=1) > 0.9) & (outside.mean(axis=1) < 0.5))
    return top + 2 + int(rows[rows >= rows[-1] - 8 * scale][0]) if len(rows) else int(height)


def _is_the_pages_own(engine: Engine, store: FrameStore, window: Window) -> bool:
    """For a bare host, which may be a site's name in its header, or the name of a file on an editor's tab."""
    assert window.bar
    if window.page.right - window.bar.right < 1.2 * BAR_HEIGHT * window.scale:
        return True  # a browser leaves room for its menu
    if window.bar.x - window.page.x < BUTTONS_PX * window.scale:
        return True
    if read_path(engine, store.crop(0, window.bar)):
        return False
    # An address that comes later brings another page altogether.
    first, last = (cv2.Canny(store.crop(frame, window.page), 60, 120) > 0 for frame in (0, len(store) - 1))
    return bool((first & last).sum() > SAME_PAGE_SHARE * first.sum())


def _stays(store: FrameStore, window: Window) -> bool:
    """A browser's bar is there from the first frame on; an address in a page usually is not."""
    assert window.bar
    strip = Box.between(window.page.x, window.bar.y, window.page.right, window.page.y - 2)
    return float(np.median(cv2.absdiff(store.crop(0, strip), store.crop(len(store) - 1, strip)))) < 30


def _keeps_an_address(engine: Engine, store: FrameStore, window: Window) -> bool:
    """For one in the middle of the video. If a page shows it, it comes and goes with that page."""
    frames = (store.frame_at(share * store.times[-1]) for share in (0.25, 0.75))
    return all(read_path(engine, store.crop(frame, window.bar)) for frame in frames)


def find_resizing(store: FrameStore, window: Window, start: int) -> Resizing | None:
    """`window` is as the last frame shows it."""
    if not window.bar:
        return None
    frames = range(start, len(store))
    before, after = _page_in(store, window, start), _page_in(store, window, frames[-1])
    if not before or not after or abs(before.right - after.right) < 24 * window.scale:
        return None
    # Where the toolbar's end was, there must now be something else.
    left, right = sorted((before.right, after.right))
    strip = Box.between(left, window.bar.y, right, window.page.y - 3 * window.scale)
    if np.median(cv2.absdiff(store.crop(start, strip), store.crop(frames[-1], strip))) < 6:
        return None
    first = bisect.bisect(frames, False, key=lambda frame: _page_in(store, window, frame) != before)
    last = bisect.bisect(frames, False, key=lambda frame: _page_in(store, window, frame) == after)
    return Resizing(before, after, store.times[frames[first]], store.times[frames[max(first, last)]])


def _page_in(store: FrameStore, window: Window, frame: int) -> Box | None:
    assert window.bar
    picture = store.crop(frame)
    left, right = _toolbar_ends(picture, window.page.y, window.bar.x, window.scale)
    if right - left < 4 * window.bar.h:
        return None
    return Box.between(
        left, window.page.y, right, _page_bottom(picture, left, right, window.page.y, window.scale)
    )
