"""Weighs what the pointer, the keys and the page did, and decides what the person did.

Each burst of change is given one cause: a key, the wheel, a click, or an earlier action that the page is
still answering. What is left over is a hover effect.
"""

from __future__ import annotations

import math
from dataclasses import replace

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.actions.bursts import NEW_SCREEN, NEW_TEXT, Burst, content_outside
from pytest_autotestai.reading.actions.events import Event
from pytest_autotestai.reading.actions.traces import (
    is_a_flash,
    is_on_nothing,
    lasting_pixels,
    restores,
    takes_away,
    was_changing,
)
from pytest_autotestai.reading.pointer.rests import PAUSE_S, Rest
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.strokes import text_stands

REACTION_S = 0.045  # nobody clicks sooner after the pointer has stopped; such a change is a hover effect
HOVER_DELAY_S = 0.12  # hover effects that fade in, or that a script draws, may take this long
ECHO_S = 0.1  # after a key; a change this soon is the page's answer to that key
LEAVING_S = 0.2  # the page may answer a click only when the pointer is on its way again
ANSWER_S = 2.5  # from one part of the page's answer to the next
SLOW_ANSWER_S = 6.0  # from an action to the new screen that it brings
CREEP_S = 0.2  # a smooth scroll ends in steps too small to be told from other changes
THINKING_S = 0.4  # between the page's answer and a person's next action
NUDGE = 10  # CSS pixels that a hand on a mouse drifts
LASTING = 14  # pixels at scale 1 that a click must leave changed
_LOADED = "a page began to load then"


def weigh(
    scene: Scene, rests: list[Rest], fills: list[Event], bursts: list[Burst], loads: list[float]
) -> list[Event]:
    """`loads` are the times at which the browser began to load a page."""
    weighing = _Weighing(scene, rests, fills, loads)
    causes: list[Event | Burst] = [*fills, *bursts]
    for each in sorted(causes, key=lambda each: each.at):
        if isinstance(each, Event):
            weighing.events.append(each)
        else:
            weighing.explain(each)
    return sorted([*weighing.events, *weighing.idle_pauses()], key=lambda event: event.at)


def _lead_up(earlier: list[Burst], burst: Burst, rest: Rest) -> list[Burst]:
    """The press itself, and the first frames of what slides in. Before them came only hover effects."""
    chain = [burst]
    for each in reversed(earlier):
        if each.at - rest.at < HOVER_DELAY_S or chain[0].at - each.until > THINKING_S:
            break
        chain.insert(0, each)
    return chain[:-1]


class _Weighing:
    def __init__(self, scene: Scene, rests: list[Rest], fills: list[Event], loads: list[float]) -> None:
        self.scene, self.rests, self.fills, self.loads = scene, rests, fills, loads
        self.events: list[Event] = []
        self._scrolled_until = -1.0

    def explain(self, burst: Burst) -> None:
        latest = next((event for event in reversed(self.events) if event.likely), None)
        rest = self._rest_at(burst)
        fresh = rest if rest and self._came_after(rest, latest) else None
        if (
            latest
            and latest.typing
            and burst.at <= latest.until + ECHO_S
            and self._leaves_text(burst, latest)
        ):
            latest.bursts.append(burst)
        elif self._is_scrolling(burst, fresh):
            self._scrolled_until = burst.until if burst.pixels > NEW_SCREEN else -1
        elif fresh and not self._is_late_answer(burst, fresh, latest):
            self._at_new_rest(burst, fresh)
        elif latest and latest.typing and not self._pauses(latest.until, burst.at - PAUSE_S):
            self._after_typing(burst, latest)
        elif latest and rest and not fresh:
            self._at_same_rest(burst, latest, rest)
        else:
            self._on_the_way(burst, latest)

    def idle_pauses(self) -> list[Event]:
        """Any pause may have been a click that left no trace."""
        doubts = []
        for rest in self._pauses(self.scene.store.times[self.scene.start], math.inf):
            taken = any(event.rest is rest or rest.at <= event.at <= rest.until for event in self.events)
            if not taken and self._is_on_page(rest):
                at = min(rest.until, rest.at + 2 * PAUSE_S)
                before = min(rest.last, self.scene.store.frame_at(at))
                doubts.append(Event("click", at, before, rest.point, likely=False, rest=rest))
        return doubts

    def _pauses(self, start: float, end: float) -> list[Rest]:
        return [rest for rest in self.rests if rest.is_pause and start < rest.at < end]

    def _loads(self, start: float, end: float) -> list[float]:
        return [at for at in self.loads if start < at < end]

    def _is_on_page(self, rest: Rest) -> bool:
        return self.scene.page.distance(rest.point) == 0

    def _rest_at(self, burst: Burst) -> Rest | None:
        for rest in self.rests:
            if rest.at + REACTION_S <= burst.at and rest.first < burst.first <= rest.last:
                return rest
        just_left = (rest for rest in self.rests if rest.is_pause and 0 <= burst.at - rest.until < LEAVING_S)
        return next(just_left, None) if burst.is_new_screen else None

    def _came_after(self, rest: Rest, latest: Event | None) -> bool:
        if not latest:
            return True
        if latest.typing:
            return rest.at > latest.until - ECHO_S
        # A hand drifts while it waits for the page to answer.
        if (earlier := latest.rest) and rest.at - earlier.until < PAUSE_S:
            return math.dist(earlier.point, rest.point) >= NUDGE * self.scene.scale
        return rest.at > latest.at and rest is not latest.rest

    def _is_scrolling(self, burst: Burst, fresh: Rest | None) -> bool:
        if self._loads(burst.at - 1, burst.at + 0.1):
            return False
        # A wheel moves the page in several steps. One jump under a pointer on a link is a click.
        jumped = (
            fresh and self.scene.pointer_kind(burst.first - 1) == "hand" and burst.until - burst.at < 0.05
        )
        return bool(burst.scrolled and not jumped) or burst.at - self._scrolled_until < CREEP_S

    def _is_late_answer(self, burst: Burst, rest: Rest, latest: Event | None) -> bool:
        """Whether a screen that was on its way before the pointer stopped has now come."""
        if not burst.is_new_screen:
            return False
        if not latest:
            return rest.first <= self.scene.start and is_on_nothing(self.scene, burst.first - 1, rest.point)
        if latest.brings_new_screen or burst.at - latest.until > SLOW_ANSWER_S:
            return False
        if started := self._loads(latest.until - 0.1, burst.at + 0.01):
            return started[-1] < rest.at or (not latest.typing and started[-1] - latest.at < THINKING_S)
        return (
            latest.content < NEW_TEXT
            and not latest.typing
            and is_on_nothing(self.scene, burst.first - 1, rest.point)
        )

    def _at_new_rest(self, burst: Burst, rest: Rest) -> None:
        # A pointer that has not moved since the address was typed has clicked nothing.
        if not self._is_on_page(rest) or rest.first < self.scene.start:
            return
        event = next((event for event in self.events if event.rest is rest), None)
        if not event:
            event = Event("click", burst.at, burst.first - 1, rest.point, likely=False, rest=rest)
            self.events.append(event)
        if evidence := self._signs_of_click(burst, rest):
            event.bursts = _lead_up(event.bursts, burst, rest)
            onset = [*event.bursts, burst][0]
            event.at, event.before = onset.at, onset.first - 1
            event.likely, event.evidence, event.loads = True, evidence, _LOADED in evidence
        elif burst.at - rest.at > HOVER_DELAY_S and is_a_flash(self.scene, burst, rest):
            event.flashes = True
        event.bursts.append(burst)

    def _signs_of_click(self, burst: Burst, rest: Rest) -> list[str]:
        signs, delay = [], burst.at - rest.at
        hovering = delay < HOVER_DELAY_S and not (rest.seen_by_traces or burst.is_new_screen)
        if hovering and (was_changing(self.scene, burst) or (delay < 0.08 and burst.content > NEW_TEXT)):
            return []
        if (lasting := lasting_pixels(self.scene, burst, rest, self.rests)) >= LASTING:
            since = "a hover effect" if rest.seen_by_traces else "the pointer stopped"
            signs.append(f"{lasting} pixels changed for good, {delay:.2f} s after {since}")
        if burst.pixels and self._loads(max(rest.at, burst.at - 0.25), min(rest.until, burst.at + 0.25)):
            signs.append(_LOADED)
        return signs

    def _after_typing(self, burst: Burst, fill: Event) -> None:
        sign = self._sign_of_enter(burst, fill)
        if not sign:
            return
        # A page that answered each key may answer the last one late.
        likely = sign != "the page changed" or sum(answer.content for answer in fill.bursts) <= NEW_TEXT
        if likely or self.events[-1] is fill:
            at = min([burst.at, *self._loads(fill.until, burst.at)])
            before = max(fill.last if likely else fill.before, self.scene.store.frame_at(at) - 1)
            evidence = [f"{sign} after the typing, with no new pointer position"]
            press = Event("press", at, before, key="Enter", likely=likely, bursts=[burst], evidence=evidence)
            press.loads = bool(self._loads(fill.until, burst.at + 0.25))
            self.events.append(press)
        if not likely:
            fill.bursts.append(burst)

    def _leaves_text(self, burst: Burst, fill: Event) -> bool:
        assert fill.value
        return burst.at <= fill.until or text_stands(
            self.scene, fill.value.typed.rows[-1], burst.first - 1, burst.last
        )

    def _sign_of_enter(self, burst: Burst, fill: Event) -> str | None:
        assert fill.value
        scene, own = self.scene, fill.value.field.grown(8 * self.scene.scale)
        if self._loads(fill.until, burst.at + 0.25):
            return "a page began to load"
        if burst.content > NEW_TEXT and not self._leaves_text(burst, fill):
            return "the typed text went"
        # With more typing to come, it was Tab, and what the page makes of the two fields.
        tabbed = burst.box.area < scene.page.area / 4 and any(
            0 < other.at - burst.at < ANSWER_S for other in self.fills
        )
        if tabbed or (not burst.is_new_screen and self._follows_pointer(burst)):
            return None
        if content_outside(scene, burst, own) > NEW_TEXT:
            return "the page changed"
        closed = burst.pixels > NEW_TEXT and all(own.covers(box) for box, _ in burst.sharp)
        return "the field closed" if closed else None

    def _follows_pointer(self, burst: Burst) -> bool:
        """Whether the pointer was on its way, or had just come to where the change is."""
        if not any(self.scene.track):
            return False
        track, near = self.scene.track, 4 * NUDGE * self.scene.scale
        if not track[burst.first - 1] and max(burst.box[2:]) < near:  # it may have had an unknown shape
            return any(each and burst.box.distance(each.point) < near for each in track[burst.last :][:3])
        rest = next((rest for rest in self.rests if rest.first < burst.first <= rest.last), None)
        return not rest or (burst.at - rest.at < PAUSE_S and burst.box.distance(rest.point) < near)

    def _at_same_rest(self, burst: Burst, latest: Event, rest: Rest) -> None:
        """The page changes again, though the pointer has not moved."""
        quiet = burst.at - (latest.bursts[-1].until if latest.bursts else latest.at)
        before, reach = burst.first - 1, NUDGE * self.scene.scale
        if quiet > THINKING_S and burst.pixels > NEW_TEXT and not self._loads(burst.at - 1, burst.at + 0.1):
            opener = self._opener_undone_by(burst)
            # Far from the pointer, what comes and goes after one click is a toast.
            if opener and (opener is not latest or burst.box.distance(rest.point) < 6 * reach):
                evidence = ["what a click had opened closed again, with the pointer at rest"]
                self.events.append(
                    Event("press", burst.at, before, key="Escape", bursts=[burst], evidence=evidence)
                )
                return
            if latest.verb == "click" and any(box.distance(rest.point) < reach for box, _ in burst.opening):
                self.events.append(
                    Event("click", burst.at, before, rest.point, likely=False, bursts=[burst], rest=rest)
                )
        if (
            quiet < THINKING_S
            or (quiet < ANSWER_S and burst.content > NEW_TEXT)
            or (quiet < SLOW_ANSWER_S and burst.is_new_screen)
        ):
            latest.bursts.append(burst)

    def _opener_undone_by(self, burst: Burst) -> Event | None:
        clicks = [event for event in self.events if event.likely and event.verb == "click"]
        for event in reversed(clicks[-3:]):
            if event.content <= NEW_TEXT:
                continue
            popup = Box.around(answer.box for answer in event.bursts if answer.content > NEW_TEXT)
            if takes_away(self.scene, burst, popup, event.before):
                return event
            if not self._loads(event.at - 0.5, burst.at) and restores(self.scene, burst, event.before):
                return event
        return None

    def _on_the_way(self, burst: Burst, latest: Event | None) -> None:
        """While the pointer travels, a large change answers something that happened before."""
        since = latest.until if latest else self.scene.store.times[self.scene.start]
        continues = (
            latest
            and latest.bursts
            and burst.at - latest.bursts[-1].until < 0.12
            and burst.content > NEW_TEXT
        )
        if burst.is_new_screen:
            for rest in reversed(self._pauses(max(since, burst.at - SLOW_ANSWER_S), burst.at)):
                if (
                    rest.until <= burst.at
                    and self._is_on_page(rest)
                    and (loads := self._loads(rest.at, rest.until + LEAVING_S))
                ):
                    self.events = [event for event in self.events if event.rest is not rest]
                    click = Event("click", loads[0], self.scene.store.frame_at(loads[0]) - 1, rest.point)
                    self.events.append(
                        replace(click, loads=True, bursts=[burst], rest=rest, evidence=[_LOADED])
                    )
                    return
        if latest and (
            continues
            or (
                burst.is_new_screen
                and burst.at - since < SLOW_ANSWER_S
                and not self._pauses(since, burst.at - ANSWER_S)
            )
        ):
            latest.bursts.append(burst)
