"""What a video shows. Times are seconds from its first frame; places are its own pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_autotestai.geometry import Box, Point

Verb = Literal["click", "dblclick", "check", "uncheck", "hover", "fill", "select", "press"]


@dataclass(frozen=True)
class Word:
    text: str
    box: Box


@dataclass(frozen=True)
class Line:
    text: str
    box: Box
    words: tuple[Word, ...]
    confidence: float  # of its weakest character, from 0 to 1

    def with_words(self, words: Sequence[Word]) -> Line | None:
        """None if there are none."""
        if tuple(words) == self.words:
            return self
        text, boxes = " ".join(word.text for word in words), (word.box for word in words)
        return Line(text, Box.around(boxes), tuple(words), self.confidence) if words else None


@dataclass(frozen=True)
class Keyframe:
    """A steady screen, with the pointer taken out."""

    frame: int
    at: float
    hidden: Box | None = None  # where the pointer was; the pixels there are only an estimate
    pointer: Point | None = None  # and where it pointed


@dataclass(frozen=True)
class Pause:
    """The pointer stands still."""

    at: float
    until: float
    point: Point


@dataclass(frozen=True)
class Revealed:
    """Where the video shows a password in letters. The text itself is not kept."""

    keyframe: Keyframe
    box: Box


@dataclass(frozen=True)
class Typed:
    """The evidence for a typed value."""

    keyframe: Keyframe  # shows the finished text best
    rows: tuple[Box, ...]  # each line of the text in that keyframe
    keystrokes: int  # how often the text was seen to change
    rivals: tuple[str, ...] = ()  # other readings, likeliest first
    confidence: float = 1.0  # in the weakest letter of the value
    covered: bool = False  # the pointer lies on the text in that keyframe
    echoed: bool = False  # the value was read where the app shows it later
    masked: bool = False
    cut_off: bool = False  # part of the text has scrolled out of the field
    revealed: Revealed | None = None
    repeats: bool = False  # the password that was typed just before, or goes on with it
    variable: str | None = None  # that holds this text

    @property
    def is_secret(self) -> bool:
        return bool(self.masked or self.revealed or self.variable)

    @property
    def place(self) -> Revealed:
        return Revealed(self.keyframe, self.rows[0])

    def is_sudden(self, text: str) -> bool:
        """Whether it came at once: pasted, or chosen from a list."""
        return self.keystrokes <= 2 and len(text) > 2 * self.keystrokes


@dataclass(frozen=True)
class Action:
    verb: Verb
    at: float
    until: float
    before: Keyframe  # just before it: for a click, the pointer has arrived and hover effects show
    after: Keyframe  # once the page has come to rest, before the next action
    point: Point | None = None  # where the pointer was, or the text begins; in `before`
    name: str = ""  # the text on the target, or its label
    value: str = ""  # the typed text, the chosen entry or the key
    typed: Typed | None = None
    choice: Point | None = None  # for `select`: where the entry was clicked, in `opened`
    opened: Keyframe | None = None  # for `select`: the open list
    unhovered: Keyframe | None = None  # with no pointer to be seen: the page before that came to the target
    changed: tuple[Box, ...] = ()  # what differs between `before` and `after`
    answers: tuple[Keyframe, ...] = ()  # after each change under the resting pointer; any may be a click's
    likely: bool = True  # otherwise only a doubt, such as a pause that may have been a click
    is_placed: bool = False  # with no pointer to be seen: the page's own hover has borne out the point
    loads: bool = False  # the browser began to load a page right then
    flashes: bool = False  # what the resting pointer is on took another look for a moment
    evidence: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def is_secret(self) -> bool:
        return self.typed is not None and self.typed.is_secret

    @property
    def is_sudden(self) -> bool:
        return self.typed is not None and self.typed.is_sudden(self.value)


@dataclass(frozen=True)
class Reading:
    size: tuple[int, int]
    duration: float
    page: Box  # the web page, without the browser's own bars
    scale: float  # video pixels for each CSS pixel; an estimate
    start_path: str | None  # with query and fragment; None without an address bar
    end_path: str | None
    first: Keyframe
    last: Keyframe
    actions: tuple[Action, ...]  # in order, doubts included
    outcome: tuple[Line, ...] = ()  # text that the last action brought up, most telling first
    steady: tuple[Keyframe, ...] = ()  # every screen that stood still for a moment
    fleeting: tuple[Keyframe, ...] = ()  # the frame before each change, however briefly it stood
    pauses: tuple[Pause, ...] = ()
    resized_at: float | None = None  # when the window first changed its size
    resized_page: Box | None = None
    opening: Keyframe | None = None  # the very first frame, which may show the recorder's own window
    address_bar: Box | None = None
    movies: tuple[tuple[float, float], ...] = ()  # the start and end of each that was left out

    @property
    def viewport(self) -> tuple[int, int]:
        return round(self.page.w / self.scale), round(self.page.h / self.scale)

    @property
    def revealed(self) -> list[Revealed]:
        """Each secret in letters, also one that only the app or the sidecar has shown to be one."""
        typings = (action.typed for action in self.actions if action.typed)
        lettered = (each for each in typings if each.revealed or (each.variable and not each.masked))
        return [each.revealed or each.place for each in lettered]

    @property
    def keyframes(self) -> list[Keyframe]:
        """Every keyframe that the reading refers to, in order."""
        found = {self.first, self.last, self.opening or self.first, *self.steady}
        found |= {each.keyframe for each in self.revealed}
        for action in self.actions:
            found |= {action.before, action.after, action.opened or action.after, *action.answers}
            found |= {action.unhovered or action.before}
            found |= {action.typed.keyframe} if action.typed else set()
        return sorted(found, key=lambda keyframe: keyframe.frame)

    @property
    def all_keyframes(self) -> list[Keyframe]:
        """With the fleeting ones, which are too many to read them all."""
        return sorted({*self.keyframes, *self.fleeting}, key=lambda keyframe: keyframe.frame)
