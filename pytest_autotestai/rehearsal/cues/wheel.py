"""Scrolling that the reader has taken for a click or a key."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import median, quantiles

from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.cues.pointed import (
    bound,
    is_on_a_box,
)
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.mirror import SCROLLED_PX, Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.video import Screen

SCROLLED_SHARE = 0.5  # of a screen's words that the page has, if scrolling is all that it lacks
LEAST_PX = 8
WHEEL_S = 0.4


class Wheel:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._script = mirror, script
        self._video, self._stage = mirror.video, mirror.stage

    def tick_before(self, cue: Action) -> Action | None:
        """The wheel may be turned right after a click, with the pointer still at rest."""
        if cue.verb not in ("click", "check", "uncheck") or not cue.answers:
            return None
        first, last = map(self._video.screen, (cue.answers[0], cue.after))
        if self._is_scrolled(first) or not self._is_scrolled(last):
            return None
        if not is_on_a_box(cue, self._mirror):
            return None
        return replace(cue, after=first.keyframe, answers=cue.answers[:1])

    def has_only_revealed(self, screen: Screen) -> bool:
        """Whether the words that were in view have all moved alike."""
        return (
            any(self._moves(screen).values())
            and self._is_scrolled(screen)
            and not self._is_pushed_apart(screen)
        )

    def _is_scrolled(self, screen: Screen) -> bool:
        """By the words that both screens have. Where there are none, by those that the page has."""
        mirror, moves = self._mirror, self._moves(screen)
        was, now = mirror.offsets(mirror.seen), mirror.offsets(screen)
        shifts = (median(moves[layer] or [now[layer] - was.get(layer, 0)]) for layer in now)
        return any(abs(shift) > LEAST_PX for shift in shifts)

    def _moves(self, screen: Screen) -> defaultdict[int | None, list[int]]:
        """How far each word has gone down in the video, by layer."""
        mirror, moves = self._mirror, defaultdict[int | None, list[int]](list)
        earlier, later = (mirror.judge.layout(each, self._stage.view).pairs for each in (mirror.seen, screen))
        heights = {pair.words: pair.video.y for pair in earlier if pair.weight >= 1}
        for pair in later:
            if pair.weight >= 1 and pair.words in heights:
                moves[pair.layer].append(pair.video.y - heights[pair.words])
        return moves

    def _is_pushed_apart(self, screen: Screen) -> bool:
        """As by messages between a form's fields. Scrolling moves all words alike."""
        deciles = (quantiles(each, n=10) for each in self._moves(screen).values() if each[1:])
        return any(each[-1] - each[0] > LEAST_PX for each in deciles)

    def _has_reset_an_entry(self, screen: Screen) -> bool:
        values = (each for each in self._mirror.lasting(screen) if each.kind == "value")
        return any(each.shown in self._script.typed and not each.is_near_miss for each in values)

    def _is_moved_by_a_click(self, cue: Action, after: Screen) -> bool:
        """A form's page comes back at its top, or with messages."""
        is_pointed = cue.likely and cue.verb == "click" and cue.before.pointer is not None
        is_pushed = not cue.loads and self._is_pushed_apart(after)
        binding = bound(cue, self._mirror)[1] if is_pointed or is_pushed or cue.loads else None
        if binding is None:
            return False
        there = binding.element
        return (
            (cue.loads and bool(there.submits or there.link))
            or (is_pushed and there.kind == "control")
            or (is_pointed and there.submits and self._jumps_to_the_top(cue, there.layer))
        )

    def _jumps_to_the_top(self, cue: Action, layer: int | None) -> bool:
        """A wheel takes several steps, and may stop anywhere."""
        page, screens = self._stage.snapshot, self._video.all_screens_between(cue.at, cue.after.at)
        top = min(
            (word.box.y for word in page.words if word.layer == layer and word.sight != "faded"), default=0
        )
        offsets = (self._mirror.offsets(each).get(layer, 0) for each in screens)
        moves = [each for each in offsets if abs(each) > LEAST_PX]
        return bool(moves) and all(2 * each < -page.size[1] and each <= top for each in moves)

    def _falls_short(self, after: Screen, due: dict[int | None, float], pointed: Element) -> bool:
        """The list under the pointer can't scroll half as far, so its rows have moved up into a gap."""
        offset, layer = self._mirror.offsets(after).get(pointed.layer, 0), pointed.layer
        return pointed.item is not None and offset > max(SCROLLED_PX, due.get(layer, 0) / 2)

    def explains(self, cue: Action) -> bool:
        """The wheel's first turn may be all that the reader has seen of it."""
        mirror, after = self._mirror, self._video.screen(cue.after)
        if self._is_moved_by_a_click(cue, after):
            return False
        if not mirror.needed(cue):
            after = max(
                [after, *self._video.screens_between(cue.at, cue.at + WHEEL_S)], key=lambda each: each.at
            )
            if cue.verb == "press" and not self._is_scrolled(after):
                after = self._video.settled(cue)
        is_same_page = len(mirror.judge.layout(after, self._stage.view).pairs) >= SCROLLED_SHARE * len(
            after.words
        )
        if not (self._is_scrolled(after) and is_same_page):
            return False
        binding = bound(cue, self._mirror)[1]
        is_on_nothing = cue.verb != "press" and (
            binding is None or binding.element.is_inert or binding.element.takes_text
        )
        due = mirror.offsets(after)
        if not mirror.scroll_like(after, LEAST_PX):
            return False
        if binding and cue.likely and not is_on_nothing and self._falls_short(after, due, binding.element):
            return False
        left = in_text(mirror.lasting(after))
        if binding and binding.element.submits and self._has_reset_an_entry(after):
            return False
        if self._video.has_no_place_for(cue) and cue.verb != "press":
            is_on_nothing = not any(is_wordy(each.seen) for each in left)
        if not left:
            mirror.accept(after)
        elif cue.verb == "click" and cue.likely and _has_closed_a_dialog(left):
            is_on_nothing = False
        elif cue.verb == "click" and after.path != self._video.earlier_than(mirror.seen).path:
            is_on_nothing = False  # another page may list the same rows further up
        # What scrolling has left open is for the next cue to settle, unless this one may have brought it.
        if (
            not left
            or is_on_nothing
            or (cue.verb == "press" and all(is_wordy(each.seen) == is_wordy(each.shown) for each in left))
        ):
            return True
        self._script.note(cue.at, "scrolling", "does not explain it all", left)
        return False


def _has_closed_a_dialog(left: Iterable[Difference]) -> bool:
    gone = (each for each in left if each.shown and each.passage and each.passage.floating)
    return size_of(gone) >= OTHER_SCREEN_WORDS
