"""What the judge finds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element, Passage, Snapshot
from pytest_autotestai.rehearsal.judge.autofill import Autofill
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.judge.layout import Alignment, Layout
from pytest_autotestai.rehearsal.judge.outlines import spot_on_page
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

NEAR_MISS = 0.6  # likeness from which two texts say the same thing but for a word
SAME_PLACEHOLDER = 0.8
LONGEST_QUOTE = 70

Explanation = Literal[
    "was there before",
    "changes by itself",
    "another tip",
    "a date, id or duration",
    "ignored",
    "edited",
    "let pass",
    "a message that passes",
    "out of view",
    "under the pointer",
    "drawn by the browser",
    "a picture",
    "illegible",
]


@dataclass(frozen=True)
class Difference:
    kind: Literal["text", "value", "state", "order", "place", "strike"]
    seen: str  # the words that differ, in the video
    shown: str  # and on the page
    in_video: Box
    on_page: Box
    line: str = ""  # all of the video's line
    passage: Passage | None = None  # all of the page's
    element: Element | None = None  # the field, list or box that it lies in
    is_in_context: bool = False  # the words around it agree
    is_in_another_text: bool = False  # most of its passage differs too, as with a random tip
    explanation: Explanation | None = None

    @property
    def keys(self) -> tuple[str, str]:
        """Stays the same from screen to screen while neither side changes."""
        if self.kind == "text":
            shown = self.passage.text if self.passage else self.shown
            return key_of(self.line if self.seen else ""), key_of(shown if self.shown else "")
        name = self.element.name if self.element else ""
        return key_of(f"{name} {self.seen}"), key_of(f"{name} {self.shown}")

    @property
    def size(self) -> int:
        return max(1, len(self.seen.split()), len(self.shown.split()))

    @property
    def is_near_miss(self) -> bool:
        is_alike = self.is_in_context or self.is_recount or likeness(self.seen, self.shown) >= NEAR_MISS
        return is_alike and not self.is_in_another_text

    @property
    def error(self) -> str | None:
        """The text of an error that the page shows here."""
        return self.passage.text if self.shown and self.passage and self.passage.failure else None

    @property
    def is_emptied(self) -> bool:
        """The video has no text in this field, or its placeholder."""
        field = self.element if self.kind == "value" and self.shown else None
        return field is not None and (not self.seen or is_placeholder(self.seen, field))

    @property
    def is_recount(self) -> bool:
        return self.kind == "text" and all(any(map(str.isdigit, text)) for text in (self.seen, self.shown))

    @property
    def is_other_number(self) -> bool:
        """Or a word in a number's place, such as NaN."""
        is_replaced = self.is_in_context and bool(self.shown) and self.seen[-1:].isdigit()
        return self.is_recount or (is_replaced and not self.is_in_another_text)

    def __str__(self) -> str:
        if self.kind == "strike":
            sides = ("the video", "the app") if self.seen else ("the app", "the video")
            return f"{quoted(self.line)} is struck through in {sides[0]}, but not in {sides[1]}"
        if self.kind == "order":
            return f"the video has {quoted(self.seen)} before {quoted(self.shown)}, but the app after it"
        if self.kind == "place" and not self.seen:
            return f"the field with {quoted(self.shown)} is gone in the video, but not in the app"
        if self.kind == "place":
            return f"the video has {quoted(self.seen)} in another place than the app"
        if self.element:
            unnamed = "a field" if self.kind == "value" else "a control"
            name = quoted(self.element.name) if self.element.name else unnamed
            if self.kind == "state":
                return f"{name} is {self.seen} in the video, but {self.shown} in the app"
            seen, shown = (quoted(text) if text else "nothing" for text in (self.seen, self.element.value))
            return f"the video shows {seen} in {name}, but the app shows {shown}"
        shown = self.passage.text if self.passage and self.shown else self.shown
        if self.line and (self.shown or self.is_in_context):
            shown = shown or (self.passage.text if self.passage else "")
            return f"the video shows {quoted(self.line)}, but the app shows {quoted(shown, self.shown)}"
        if self.seen:
            return f"the video shows {quoted(self.line)}, but the app does not"
        return f"the app shows {quoted(shown, self.shown)}, but the video does not"


@dataclass(frozen=True, eq=False)
class Verdict:
    screen: Screen
    view: View
    layout: Layout
    differences: tuple[Difference, ...]
    popups: tuple[Autofill, ...] = ()  # lists below a field that only the video has
    autofills: tuple[Autofill, ...] = ()  # those of them that are the browser's

    @property
    def page(self) -> Snapshot:
        return self.view.page

    def on_page(self, point: Point) -> Alignment:
        """By the word that the point is on. An icon is found by its shape."""
        by_words = self.layout.on_page(point)
        if self.layout.is_on_a_word(point):
            return by_words
        if by_words.spot.x > self.page.size[0]:  # other fonts move the words, but not what keeps to the edge
            by_words = Alignment.exactly(by_words.spot._replace(x=point.x))
        spot = spot_on_page(point, by_words.spot, self.screen, self.view)
        return Alignment.exactly(spot) if spot else by_words

    @cached_property
    def open(self) -> tuple[Difference, ...]:
        return tuple(each for each in self.differences if each.explanation is None)

    @cached_property
    def agreed(self) -> frozenset[int]:
        """The page's words that the video shows, by their places in `Snapshot.words`."""
        return frozenset(at for pair in self.layout.pairs for at in pair.words)

    @property
    def distance(self) -> int:
        return sum(each.size for each in self.open)

    @property
    def share(self) -> float:
        """How much of the screen's text the page has, from 0 to 1."""
        counted = (None, "was there before", "changes by itself", "another tip")
        lacking = sum(len(each.seen.split()) for each in self.differences if each.explanation in counted)
        return len(self.agreed) / (len(self.agreed) + lacking) if lacking else 1.0


def is_placeholder(text: str, field: Element) -> bool:
    """It is pale, so only some of its words may have been read."""
    is_a_rest = len(text.split()) > 1 and is_wordy(text) and is_part_of(text, field.placeholder)
    return is_a_rest or likeness(text, field.placeholder) >= SAME_PLACEHOLDER


def quoted(text: str, around: str = "") -> str:
    """A long text is cut to the part that matters."""
    if len(text) <= LONGEST_QUOTE:
        return f'"{text}"'
    start = min(max(0, text.find(around) - LONGEST_QUOTE // 3), len(text) - LONGEST_QUOTE)
    end = start + LONGEST_QUOTE
    return f'"{"…" * (start > 0)}{text[start:end]}{"…" * (end < len(text))}"'
