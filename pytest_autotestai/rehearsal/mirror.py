"""Keeps the page side by side with the video: scrolled alike, pointed at alike, and judged."""

from __future__ import annotations

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from pytest_autotestai.cases.model import Target
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.judge.differences import SAME_PLACEHOLDER, Difference, Verdict
from pytest_autotestai.rehearsal.judge.gravity import grave, in_text, size_of
from pytest_autotestai.rehearsal.judge.judge import Judge
from pytest_autotestai.rehearsal.judge.keys import likeness
from pytest_autotestai.rehearsal.judge.outlines import is_boxed
from pytest_autotestai.rehearsal.judge.repeats import likeliest_offset
from pytest_autotestai.rehearsal.live.stage import Stage
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.replay.player import Player

MISSED_WORDS = 4  # that must differ for a step to count as missed, unless one of them is grave
HOVER_PAUSE_S = 0.5  # hover effects come sooner, or nobody would notice them
SCROLLED_PX = 30  # a smaller offset comes from other fonts
MOST_SCROLLS = 3  # rows that come into view may tell more
MOST_TURNS = 40
LEAST_ROWS = 3
TRAIL_SPOTS = 3  # from a menu's title into a submenu
TOOLTIP_PX = 45  # from the pointer
TOAST_PX = 300  # from its words to its far edge
LONGEST_WAIT_S = 8.0
PATIENCE_S = 1.5  # beyond the video's own time, since this machine may be slower


@dataclass(frozen=True)
class Rest:
    """The mouse was moved, though no step says so."""

    spot: Point
    at: float
    before: Snapshot
    after: Snapshot


class Mirror:
    def __init__(self, player: Player, video: Video, ignore: Sequence[Target]) -> None:
        self.video, self.judge = video, Judge()
        self.stage = Stage(player, ignore, self.judge.memory.watch)
        self.seen = video.screen(video.reading.first)  # the latest screen that the page stood for
        self.scrolled_like = self.seen
        self.rests: list[Rest] = []  # since the last step
        self.scrolls: dict[int | None, Snapshot] = {}  # likewise: each layer, with the page before it moved
        self.trail = deque[Point](maxlen=TRAIL_SPOTS)
        self.hovers: dict[tuple[Screen, Box], dict[str, float]] = {}  # what trying the mouse there has told
        self.absorbed = -1.0  # cues up to this time were part of an earlier one
        self._lasting_toasts: set[str] = set()

    def verdict(self, screen: Screen) -> Verdict:
        return self.judge.compare(screen, self.stage.view)

    def lacking(self, screen: Screen) -> list[Difference]:
        """The open differences that are more than noise, the most telling first."""
        return grave(self.verdict(screen).open, self.judge.typed, is_result=True)

    def lasting(self, screen: Screen) -> list[Difference]:
        """Without tooltips, which come after a delay and stand where there is room."""
        lacking, pointer = self.lacking(screen), screen.pointer
        pointers = [pointer, *map(self.video.point, self.video.resting_places(screen))] if pointer else []

        def is_tooltip(each: Difference) -> bool:
            is_drawn = each.seen and not each.shown and is_boxed(each.in_video, screen)
            floats = is_drawn or bool(each.passage and each.passage.tooltip)
            around = each.in_video.grown(TOOLTIP_PX)
            is_alone = not any(
                other.line != each.line and other.in_video.overlaps(around) for other in lacking
            )
            is_near = any(around.distance(at) == 0 < each.in_video.distance(at) for at in pointers)
            is_like_one = floats and is_near and is_alone and each.kind == "text" and not each.is_in_context
            return bool(is_like_one) and not self._came_before_the_pointer(each, screen)

        def names_its_neighbour(each: Difference) -> bool:
            """With no pointer to go by: the name that a control has for screen readers."""
            around, elements = each.on_page.grown(TOOLTIP_PX), self.stage.snapshot.elements
            near = (
                e for e in elements if e.sight == "shown" and e.label != e.text and e.box.overlaps(around)
            )
            is_name = any(likeness(each.line, control.label) >= SAME_PLACEHOLDER for control in near)
            return each.kind == "text" and is_name and is_boxed(each.in_video, screen)

        is_passing = is_tooltip if pointer else names_its_neighbour
        return [each for each in lacking if not is_passing(each)]

    def _came_before_the_pointer(self, text: Difference, screen: Screen) -> bool:
        """As a new button's words do, unlike a tooltip's."""
        return bool(text.seen) and any(
            each.pointer
            and text.in_video.distance(each.pointer) > 3 * TOOLTIP_PX
            and any(line.text == text.line and line.box.overlaps(text.in_video) for line in each.lines)
            for each in self.video.screens_between(self.seen.at, screen.at)[-3:-1]
        )

    def missed(self, goal: Screen, least: int = MISSED_WORDS) -> list[Difference]:
        """The lasting differences in text, if they are enough to tell of a step that was not taken."""
        lasting = in_text(self.lasting(goal))
        is_changed = any(
            each.kind in ("order", "place") or (each.is_near_miss and each.seen and each.shown)
            for each in lasting
        )
        is_grave = least <= MISSED_WORDS and (is_changed or grave(lasting, self.judge.typed, is_result=False))
        return lasting if size_of(lasting) >= least or is_grave else []

    def screen_before(self, cue: Action) -> Screen:
        """The page may stand for a later screen already than the one that the reader gives."""
        return max(self.video.screen(cue.before), self.seen, key=lambda each: each.at)

    def needed(self, cue: Action) -> list[Difference]:
        """What the page lacks of the screen after a cue."""
        return self.lasting(self.video.screen(cue.after))

    def accept(self, screen: Screen) -> None:
        self.judge.accept(screen, self.stage.view)
        self.judge.memory.filmed([screen])
        self.seen = max(self.seen, screen, key=lambda each: each.at)

    def adopt_scale(self) -> None:
        """Call once the video has got another one."""
        self.judge.forget_places()
        self.seen = self.video.screen(self.seen.keyframe)
        self.scroll_like(self.seen)
        self.accept(self.seen)

    def foresee(self, screens: Iterable[Screen]) -> None:
        """The page may show a toast of theirs sooner or longer than the video does."""
        self.judge.memory.filmed(screens)

    def wait_until(self, holds: Callable[[], object], filmed_s: float) -> bool:
        """For as long after the last step as it took in the video."""
        return self.stage.wait_until(holds, self.stage.acted_at + min(filmed_s, LONGEST_WAIT_S) + PATIENCE_S)

    def wait_briefly(self, holds: Callable[[], object], seconds: float = PATIENCE_S) -> bool:
        return self.stage.wait_until(holds, time.monotonic() + seconds)

    def scroll_like(self, screen: Screen, least_px: float = SCROLLED_PX) -> bool:
        """True if it moved. Menus open up or down by their place; some lists draw only the rows in view."""
        self.scrolled_like = screen
        if None not in self.offsets(screen):
            self._seek_among_repeats(screen)
        for done in range(MOST_SCROLLS):
            shifts, before = self.offsets(screen), self.stage.snapshot
            outermost_first = sorted(shifts, key=lambda layer: -1 if layer is None else layer)
            scrolled = (layer for layer in outermost_first if abs(shifts[layer]) > least_px)
            moved = next(([layer] for layer in scrolled if self.stage.scroll(layer, shifts[layer])), None)
            if moved is None:
                return done > 0
            self.scrolls.setdefault(moved[0], before)
        return True

    def seek(self, screen: Screen) -> None:
        """Scrolls through a box that shows none of the video's rows, in case it has them further on."""
        self._seek_among_repeats(screen)
        verdict, page = self.verdict(screen), self.stage.snapshot
        lacking = {each.on_page for each in verdict.open if each.shown}
        layers = Counter(
            w.layer for w in page.words if w.layer is not None and any(b.covers(w.box) for b in lacking)
        )
        for layer, count in layers.most_common(1):
            if count < LEAST_ROWS or layer in self.offsets(screen):
                return
            height = Box.around(w.box for w in page.words if w.layer == layer and w.sight == "shown").h
            for turn in range(MOST_TURNS):
                if not self.stage.scroll(layer, height):
                    self.stage.scroll(layer, -turn * height)
                    return
                if layer in self.offsets(screen):
                    self.scrolls.setdefault(layer, page)
                    self.scroll_like(screen, least_px=2)
                    return

    def _seek_among_repeats(self, screen: Screen) -> None:
        page = self.stage.snapshot
        offset = likeliest_offset(screen, page) or 0
        if abs(offset) <= SCROLLED_PX:
            return
        distance = self.verdict(screen).distance
        if self.stage.scroll(None, offset):
            if self.verdict(screen).distance <= distance:
                self.scrolls.setdefault(None, page)
            else:
                self.stage.scroll(None, page.scrolled - self.stage.snapshot.scrolled)

    def offsets(self, screen: Screen) -> dict[int | None, float]:
        """By how much each layer of the page lies lower than in the video."""
        offsets = defaultdict(list)
        for pair in self.judge.layout(screen, self.stage.view).pairs:
            if pair.weight >= 1:
                offsets[pair.layer].append(pair.page.centre.y - pair.video.centre.y)
        return {layer: median(each) for layer, each in offsets.items()}

    def point_at(self, point: Point, screen: Screen) -> None:
        """Rest the mouse where the video's pointer is, so that hover effects show."""
        spot = self.verdict(screen).on_page(point).spot
        if spot.x < 0 <= point.x:  # it is on a side bar that has opened under it, and pushed the rest away
            spot = spot._replace(x=1)
        self.rest_on(spot, screen)

    def rest_on(self, spot: Point, screen: Screen) -> None:
        view = self.stage.view
        is_there = self.rests and abs(complex(*self.rests[-1].spot) - complex(*spot)) < 2
        if view.viewport.distance(spot) == 0 and not is_there:
            self.stage.point_at(spot, HOVER_PAUSE_S)
            self.trail.append(spot)
            self.rests.append(Rest(spot, screen.at, view.page, self.stage.snapshot))

    def let_old_toasts_pass(self, screen: Screen) -> None:
        """Held on the page, one would stand in for the next with the same words."""

        def is_message(page: Snapshot, word: int) -> bool:
            passage = page.words[word].passage
            return passage is not None and page.passages[passage].message

        def lingering() -> set[str]:
            verdict = self.verdict(screen)
            filmed = [
                verdict.page.words[at].box.grown(TOAST_PX, 0)
                for at in verdict.agreed
                if is_message(verdict.page, at)
            ]
            held = (
                e.passage
                for e in verdict.differences
                if e.shown and e.explanation == "a message that passes"
                if not any(row.overlaps(e.on_page) for row in filmed)  # only its button was not read
            )
            return {each.text for each in held if each and each.floating} - self._lasting_toasts

        self.wait_briefly(lambda: not lingering(), 2 * PATIENCE_S)
        self._lasting_toasts |= lingering()

    def let_toast_pass(self, point: Point, screen: Screen) -> None:
        """The person has waited for it to go from this place, and a mouse on it would keep it there."""
        spot = self.verdict(screen).on_page(point).spot

        def is_in_the_way() -> bool:
            verdict = self.verdict(screen)
            page = verdict.page
            is_covered = any(e.sight == "covered" and e.box.distance(spot) == 0 for e in page.elements)
            near = ((at, word) for at, word in enumerate(page.words) if word.box.distance(spot) < TOAST_PX)
            return is_covered and any(
                word.passage is not None and page.passages[word.passage].message and word.sight == "shown"
                for at, word in near
                if at not in verdict.agreed
            )

        self.wait_briefly(lambda: not is_in_the_way(), LONGEST_WAIT_S)

    @property
    def unhovered(self) -> Snapshot:
        """The page as replay has it."""
        return self.rests[0].before if self.rests else self.stage.snapshot
