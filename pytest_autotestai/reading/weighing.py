"""Weighs what the pointer, the keys and the page did, and decides what the person did."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.bursts import Burst, content_pixels
from pytest_autotestai.reading.keystrokes import Typing
from pytest_autotestai.reading.model import Verb
from pytest_autotestai.reading.pointer import Rest
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.traces import lasting_pixels, restores, rests_from_traces
from pytest_autotestai.reading.values import Value

REACTION_S = 0.045  # nobody clicks sooner after the pointer has stopped; such a change is a hover effect
ECHO_S = 0.1  # after a key; a change this soon is the page's answer to that key
LEAVING_S = 0.2  # the page may answer a click only when the pointer is on its way again
ANSWER_S = 2.5  # a slow page may take this long to answer
CREEP_S = 0.2  # a smooth scroll ends in steps too small to be told from other changes
THINKING_S = 0.35  # between the page's answer and a person's next action
PAUSE_S = 0.15  # a shorter rest without any effect is not even a doubt
NUDGE = 10  # CSS pixels that a hand on a mouse drifts
LASTING = 14  # pixels at scale 1 that a click must leave changed
NEW_SCREEN = 2500  # pixels of content at scale 1; more is too much for a hover effect
NEW_TEXT = 120  # pixels of content at scale 1; about a word


@dataclass
class Event:
    """An action in the making."""

    verb: Verb
    at: float
    before: int
    point: Point | None = None
    key: str = ""
    likely: bool = True
    bursts: list[Burst] = field(default_factory=list)  # the page's answer
    rest: Rest | None = None
    typing: Typing | None = None
    value: Value | None = None
    choice: Event | None = None
    evidence: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def last(self) -> int:
        """The last frame of its effect."""
        own = self.typing.last.frame if self.typing else self.before
        return max([own, *(burst.last for burst in self.bursts)])

    @property
    def content(self) -> int:
        return max((burst.content for burst in self.bursts), default=0)


def weigh(
    scene: Scene,
    rests: list[Rest],
    typed: list[tuple[Typing, Value]],
    bursts: list[Burst],
    loads: list[float],
) -> list[Event]:
    fills = [
        Event("fill", typing.first.at, typing.first.frame - 1, typing=typing, value=value)
        for typing, value in typed
    ]
    return _Weighing(
        scene, rests or rests_from_traces(scene, bursts, [each for each, _ in typed]), fills, loads
    ).run(bursts)


class _Weighing:
    def __init__(self, scene: Scene, rests: list[Rest], fills: list[Event], loads: list[float]) -> None:
        self.scene, self.rests, self.fills, self.loads = scene, rests, fills, loads
        self.events: list[Event] = []
        self._scrolled_until = -1.0

    def run(self, bursts: list[Burst]) -> list[Event]:
        for item in sorted([*self.fills, *bursts], key=lambda item: item.at):
            if isinstance(item, Event):
                self.events.append(item)
            else:
                self._explain(item)
        self._add_pauses()
        return sorted(self.events, key=lambda event: event.at)

    @property
    def _latest(self) -> Event | None:
        return next((event for event in reversed(self.events) if event.likely), None)

    def _explain(self, burst: Burst) -> None:
        latest, rest = self._latest, self._rest_at(burst)
        if latest and latest.typing and burst.at <= latest.typing.last.at + ECHO_S:
            latest.bursts.append(burst)
        elif (
            burst.scrolled and not self._loads_near(burst.at) and not (rest and self._is_pressed(burst, rest))
        ) or (burst.at - self._scrolled_until < CREEP_S and not self._loads_near(burst.at)):
            self._scrolled_until = burst.until if burst.pixels > NEW_SCREEN else -1
        elif rest and self._is_fresh(rest) and not self._is_late_answer(burst, rest):
            self._at_rest(burst, rest)
        elif latest and latest.typing and not self._pointer_came_since(latest, burst):
            self._after_typing(burst, latest)
        elif latest and rest and not self._is_fresh(rest):
            self._after_action(burst, latest, rest)
        elif burst.content > NEW_SCREEN or (latest and self._continues(latest, burst)):
            self._late(burst, latest)

    def _is_pressed(self, burst: Burst, rest: Rest) -> bool:
        """Whether the page jumped under a pointer that was on a link. A wheel moves it in several steps."""
        pointer = self.scene.track[burst.first - 1]
        return bool(
            pointer
            and pointer.shape.kind == "hand"
            and burst.until - burst.at < 0.05
            and self._is_fresh(rest)
        )

    def _rest_at(self, burst: Burst) -> Rest | None:
        for rest in self.rests:
            if rest.at + REACTION_S < burst.at + 1e-6 and rest.first < burst.first <= rest.last:
                return rest
        if burst.content > NEW_SCREEN:
            left = (rest for rest in self.rests if rest.until <= burst.at < rest.until + LEAVING_S)
            return next((rest for rest in left if rest.until - rest.at >= PAUSE_S), None)
        return None

    def _is_fresh(self, rest: Rest) -> bool:
        """Whether the pointer came here after the last action."""
        latest = self._latest
        if not latest:
            return True
        # A hand drifts while it waits for the page to answer.
        drifted = latest.rest and math.dist(latest.rest.point, rest.point) < NUDGE * self.scene.scale
        if drifted and latest.rest and rest.at - latest.rest.until < 0.1 and latest.content < NEW_TEXT:
            return False
        return (
            rest.at > (latest.typing.last.at - 0.1 if latest.typing else latest.at)
            and rest is not latest.rest
        )

    def _pointer_came_since(self, fill: Event, burst: Burst) -> bool:
        assert fill.typing
        return any(
            fill.typing.last.at < rest.at < burst.at - PAUSE_S and rest.until - rest.at > PAUSE_S
            for rest in self.rests
        )

    def _loads_near(self, at: float) -> bool:
        return any(-0.1 < at - start < 1 for start in self.loads)

    def _is_late_answer(self, burst: Burst, rest: Rest) -> bool:
        """Whether a page that was already loading when the pointer stopped has now come."""
        latest = self._latest
        if (
            not latest
            or burst.content < NEW_SCREEN
            or burst.at - latest.at > 2 * ANSWER_S + 3 * bool(latest.typing)
        ):
            return False
        since = latest.typing.last.at if latest.typing else latest.at - 0.1
        started = [start for start in self.loads if since < start <= burst.at]
        return bool(started) and started[-1] < rest.at and latest.content < NEW_SCREEN

    def _at_rest(self, burst: Burst, rest: Rest) -> None:
        event = next((event for event in self.events if event.rest is rest), None)
        if not self.scene.page.distance(rest.point) == 0:
            return
        lasting = lasting_pixels(self.scene, burst, rest, self.rests)
        fading = burst.at - rest.at < 0.12 and not rest.seen_by_traces and self._was_changing(burst)
        likely = (lasting >= LASTING and not (fading and burst.content < NEW_SCREEN)) or self._starts_loading(
            burst, rest
        )
        if not event:
            event = Event("click", burst.at, burst.first - 1, rest.point, likely=False, rest=rest)
            self.events.append(event)
        if likely:
            if (
                not event.bursts
                or burst.at - event.bursts[-1].until > THINKING_S
                or event.at - rest.at < 0.12
            ):
                event.at, event.before, event.bursts = burst.at, burst.first - 1, []
            event.likely = True
            event.evidence.append(
                f"{lasting} pixels changed for good, {burst.at - rest.at:.2f} s after the pointer stopped"
            )
        event.bursts.append(burst)

    def _starts_loading(self, burst: Burst, rest: Rest) -> bool:
        return burst.pixels > 0 and any(
            rest.at < start < rest.until and abs(burst.at - start) < 0.25 for start in self.loads
        )

    def _was_changing(self, burst: Burst) -> bool:
        """Whether the same place was already changing as the pointer arrived."""
        return any(
            any(
                box.overlaps(opening.box)
                for box, _ in (*change.sharp, *change.faint)
                for opening in burst.opening
            )
            for change in self.scene.changes
            if burst.at - 0.11 < change.at < burst.at
        )

    def _after_typing(self, burst: Burst, fill: Event) -> None:
        assert fill.typing and fill.value
        scene, text = self.scene, Box.around(fill.value.typed.rows)
        gone = scene.difference(fill.value.typed.keyframe.frame, burst.last, text).any(axis=0).mean() > 0.5
        own = fill.value.field.grown(8 * scene.scale)
        elsewhere = [box for box, _ in burst.sharp if not own.covers(box)]
        content = (
            sum(content_pixels(scene, burst.first - 1, burst.last, box) for box in elsewhere) / scene.scale**2
        )
        following = next((other for other in self.fills if other.at > burst.at), None)
        moving = (
            not any(rest.first < burst.first <= rest.last for rest in self.rests)
            and not self._without_pointer
        )
        loading = any(fill.typing.last.at < start < burst.at + 0.25 for start in self.loads)
        live = sum(answer.content for answer in fill.bursts) > NEW_TEXT and not gone
        if loading or (gone and burst.content > NEW_TEXT):
            likely, why = True, "a page began to load" if loading else "the typed text went"
        elif (moving or self._is_under_pointer(burst)) and content < NEW_SCREEN:
            return
        elif following and following.at - burst.at < ANSWER_S and content < NEW_SCREEN:
            return  # Tab, and what the page makes of the field that was left
        elif content > NEW_TEXT:
            likely, why = not live, "the page changed"
        elif burst.pixels > NEW_TEXT and not elsewhere:
            likely, why = True, "the field closed"
        else:
            return
        if not likely:
            fill.bursts.append(burst)
        if likely or self.events[-1] is fill:
            started = min([burst.at, *(start for start in self.loads if fill.typing.last.at < start)])
            before = max(fill.typing.last.frame, scene.film.frame_at(started) - 1)
            evidence = [f"{why} after the typing, with no new pointer position"]
            self.events.append(
                Event("press", started, before, key="Enter", likely=likely, bursts=[burst], evidence=evidence)
            )

    def _is_under_pointer(self, burst: Burst) -> bool:
        """Whether it is the hover effect of a pointer that has just come."""
        arrived = next((rest for rest in self.rests if abs(burst.at - rest.at) < PAUSE_S), None)
        return arrived is not None and burst.box.distance(arrived.point) < NUDGE * self.scene.scale

    @property
    def _without_pointer(self) -> bool:
        return not self.rests or self.rests[0].seen_by_traces

    def _after_action(self, burst: Burst, latest: Event, rest: Rest) -> None:
        """The page changes again, though the pointer has not moved."""
        previous = latest.bursts[-1].until if latest.bursts else latest.at
        if (
            burst.at - previous > THINKING_S + 0.1
            and burst.pixels > NEW_TEXT
            and not self._loads_near(burst.at)
        ):
            opener = self._opener_undone_by(burst)
            if opener and (opener is not latest or burst.box.distance(rest.point) < 60 * self.scene.scale):
                evidence = ["what a click had opened closed again, with the pointer at rest"]
                self.events.append(
                    Event("press", burst.at, burst.first - 1, key="Escape", bursts=[burst], evidence=evidence)
                )
                return
            if latest.verb == "click" and any(
                box.distance(rest.point) < 12 * self.scene.scale for box, _ in burst.opening
            ):
                again = Event(
                    "click", burst.at, burst.first - 1, rest.point, likely=False, bursts=[burst], rest=rest
                )
                self.events.append(again)
        if burst.at - previous < ANSWER_S and (burst.content > NEW_TEXT or burst.at - previous < THINKING_S):
            latest.bursts.append(burst)

    def _opener_undone_by(self, burst: Burst) -> Event | None:
        for event in [event for event in self.events if event.likely and event.verb == "click"][::-1][:3]:
            if (
                event.content > NEW_TEXT
                and not any(event.at - 0.5 < start < burst.at for start in self.loads)
                and restores(self.scene, burst, event.before)
            ):
                return event
        return None

    def _continues(self, latest: Event, burst: Burst) -> bool:
        return bool(latest.bursts) and burst.at - latest.bursts[-1].until < 0.12 and burst.content > NEW_TEXT

    def _late(self, burst: Burst, latest: Event | None) -> None:
        """A large change while the pointer travels answers something that happened before."""
        since = latest.at if latest else 0
        pauses = [
            rest
            for rest in self.rests
            if rest.at > since and rest.until - rest.at >= PAUSE_S and 0 <= burst.at - rest.until < ANSWER_S
        ]
        clicked = [
            rest for rest in pauses if any(rest.at < start < rest.until + LEAVING_S for start in self.loads)
        ]
        if clicked and self.scene.page.distance(clicked[-1].point) == 0:
            rest = clicked[-1]
            self.events = [event for event in self.events if event.rest is not rest]
            at = next(start for start in self.loads if start > rest.at)
            evidence = ["a page began to load while the pointer rested"]
            self.events.append(
                Event(
                    "click",
                    at,
                    self.scene.film.frame_at(at) - 1,
                    rest.point,
                    bursts=[burst],
                    rest=rest,
                    evidence=evidence,
                )
            )
        elif (
            latest
            and burst.at - since < 2 * ANSWER_S
            and (latest.content < NEW_SCREEN or self._continues(latest, burst))
        ):
            latest.bursts.append(burst)

    def _add_pauses(self) -> None:
        """Any pause may have been a click that left no trace."""
        film = self.scene.film
        for rest in self.rests:
            taken = any(event.rest is rest or rest.at <= event.at <= rest.until for event in self.events)
            if (
                not taken
                and rest.until - rest.at >= PAUSE_S
                and rest.first > self.scene.start
                and not self.scene.page.distance(rest.point)
            ):
                at = min(rest.until, rest.at + 0.3)
                self.events.append(
                    Event("click", at, min(rest.last, film.frame_at(at)), rest.point, likely=False, rest=rest)
                )
