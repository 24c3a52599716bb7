"""Reads the choice in a native list. Its popup belongs to the browser, and may be missing from the video."""

from __future__ import annotations

from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.fields import ARROW_PX
from pytest_autotestai.rehearsal.judge.keys import is_wordy, joined_key, key_of
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.pixels import AS_LIKELY
from pytest_autotestai.rehearsal.video import Screen

POPUP_REACH_PX = 60  # a popup's entries begin this close to the box's left edge
PITCH_PX = 10, 45  # from one entry of a popup to the next
OPTION_MARGIN = 2.0  # nats
MOST_WEIGHED = 12
NEAREST_ROWS = 3


class NativeList:
    def __init__(self, element: Element, verdict: Verdict, before: Screen) -> None:
        """`verdict` tells where the list is, and `before` shows it closed."""
        # Its own words may have been found in its popup.
        around = [e for e in verdict.layout.pairs if verdict.page.words[e.words[0]].field != element.number]
        self.element, self.box = element, Layout(around).box_in_video(element.box, element.layer)
        self._before = before
        texts = (word for word in verdict.page.words if word.passage is not None and word.sight == "shown")
        starts = {key_of(option.split()[0]) for option in element.options if option}
        self._page_words = [
            verdict.layout.box_in_video(word.box, word.layer) for word in texts if key_of(word.text) in starts
        ]

    def is_open(self, screen: Screen) -> bool:
        """A table may have the same words in this column, but not one below the other in the same order."""
        entries = sorted(self._entries(screen))
        new = [
            (y, index)
            for y, index, box in entries
            if not self.box.y <= y <= self.box.bottom
            if not any(box.distance(own.centre) == 0 for own in self._page_words)
        ]
        if len(self.element.options) <= 2:
            # Its own choice, shown once, is the closed box in another place.
            is_other = any(self.element.options[index] != self.element.value for _, index in new)
            return is_other or (bool(new) and len(entries) > 1)
        return any(
            i2 > i1 and PITCH_PX[0] < (y2 - y1) / (i2 - i1) < PITCH_PX[1] and i2 - i1 <= 2
            for (y1, i1), (y2, i2) in pairwise(new)
        )

    def distance_to_popup(self, screen: Screen) -> float:
        entries = (box for y, _, box in self._entries(screen) if not self.box.y <= y <= self.box.bottom)
        return min(self.box.distance(box.centre) for box in entries)

    def shown(self, screen: Screen) -> str | None:
        """The option in the closed box."""
        inside = self.element.inside.moved(self.box.x - self.element.box.x, self.box.y - self.element.box.y)
        inside = inside._replace(w=max(inside.w - ARROW_PX // 2, inside.w // 2))
        words = sorted(screen.words_in(inside.grown(4, 2)), key=lambda word: word.box.x)
        if words and len(key_of(words[-1].text)) < 2 and words[-1].box.x > self.box.right - ARROW_PX - 8:
            words.pop()
        middle = inside.grown(-2, min(0, 6 - inside.h / 2))._replace(w=min(inside.w - 6, 40))
        box = Box.around(word.box for word in words) if words else middle
        weighed = screen.weigh(box)
        read, is_cut = key_of(weighed.best), box.right > inside.right - box.h
        options = sorted(self.element.options, key=lambda option: -fuzz.partial_ratio(read, key_of(option)))
        options = list(dict.fromkeys(options))[:MOST_WEIGHED]
        if not read:  # such as "=" and ">"
            signs = [option for option in self.element.options if not key_of(option)]
            costs = sorted(zip(weighed.shortfalls(signs) if signs else [], signs, strict=True))
            return costs[0][1] if costs and (len(costs) == 1 or costs[0][0] <= AS_LIKELY / 2) else None
        spelt = [_start_of(option, len(read)) if is_cut else option for option in options]
        (cost, best), *others = sorted(zip(weighed.shortfalls(spelt, key_of), options, strict=True))
        is_clear = not others or others[0][0] - cost >= OPTION_MARGIN
        return best if is_clear and cost <= 2 * AS_LIKELY + len(read) / 2 and key_of(best) else None

    def last_chosen(self, opened: Screen, closed: Screen) -> str | None:
        """For a page that moves on at once, and may show the list elsewhere."""
        old, now = ({key_of(line.text) for line in screen.lines} - {""} for screen in (self._before, closed))
        fresh = [each for each in self.element.options if is_wordy(each) and key_of(each) in now - old]
        if len(fresh) == 1 and key_of(self.element.value) not in now:
            return fresh[0]
        is_on_entry = opened.pointer and self.box.distance(opened.pointer) > 0
        by_keys = self.shown(opened)
        if by_keys not in (None, self.element.value) or not (opened.pointer and is_on_entry):
            return by_keys
        return self._entry_at(opened.pointer, opened)

    def _entry_at(self, point: Point, screen: Screen) -> str | None:
        """Counts rows from the entries that can be read: the one under the pointer may be a mere sign."""
        box, options = self.box, self.element.options
        rows = sorted((y, index) for y, index, _ in self._entries(screen) if not box.y <= y <= box.bottom)
        pitches = [(y2 - y1) / (i2 - i1) for (y1, i1), (y2, i2) in pairwise(rows) if i2 > i1]
        if not pitches or (pitch := median(pitches)) <= 0 or not self.may_reach(point):
            return None
        rows.sort(key=lambda row: abs(row[0] - point.y))  # further off, headings of groups spoil the count
        index = round(median(index + (point.y - y) / pitch for y, index in rows[:NEAREST_ROWS]))
        return options[index] if 0 <= index < len(options) else None

    def may_reach(self, point: Point) -> bool:
        """Whether its popup may lie there."""
        return self.box.x - POPUP_REACH_PX <= point.x <= self.box.right + 2 * POPUP_REACH_PX

    def _entries(self, screen: Screen) -> list[tuple[float, int, Box]]:
        """The height and index of each option that the screen shows in the list's column."""
        indexes = {
            key_of(option): index for index, option in enumerate(self.element.options) if key_of(option)
        }
        entries = []
        for line in screen.lines:  # OCR joins an entry with the page's words on both sides of the popup
            words = [word for word in line.words if word.box.centre.x >= self.box.x]
            parts = (line.words, words, [word for word in words if word.box.centre.x <= self.box.right])
            for part in (
                each for each in parts if each and abs(each[0].box.x - self.box.x) <= POPUP_REACH_PX
            ):
                if (key := joined_key(word.text for word in part)) in indexes:
                    entries.append((line.box.centre.y, indexes[key], Box.around(word.box for word in part)))
                    break
        return entries


def _start_of(option: str, letters: int) -> str:
    """A narrow box cuts a long entry short."""
    return next((option[:end] for end in range(len(option)) if len(key_of(option[:end])) >= letters), option)
