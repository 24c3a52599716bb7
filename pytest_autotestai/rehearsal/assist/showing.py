"""Turns a person's gestures into steps, and performs them as a replay will."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.assist.recorder import Gesture
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, Mirror
from pytest_autotestai.rehearsal.performer import MIN_PAUSE_S, Performer, is_hidden
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.secrecy.labels import asks_for_a_password
from pytest_autotestai.secrecy.variables import names_in, unset_name, variable_with

_IN_THE_BAR = {"back": "1", "reload": "page"}


class Showing:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script, log: RunLog) -> None:
        self._mirror, self._stage, self._performer = mirror, mirror.stage, performer
        self._script, self._log = script, log
        self._untouched: Snapshot | None = None
        self._typed_secrets: dict[tuple[str, Target], str] = {}  # variables, by their page and field

    def begin(self) -> None:
        """Call before the person acts."""
        self._untouched = self._mirror.unhovered

    def perform(self, gestures: Sequence[Gesture], cue: Action) -> None:
        """Raises Stop or StepFailed."""
        self._stage.touched()
        done, untyped = self._performer.done, self._untouched
        for gesture in gestures:
            self._follow_to_its_tab(gesture)
            self._perform(gesture, cue)
            if gesture.kind in ("entry", "select") and untyped:  # or taking it back would leave the value
                done[-1] = replace(done[-1], page_before=untyped)
                self._script.by_hand.append(done[-1].step)
            self._untouched = self._stage.snapshot

    def expectation_for(self, gesture: Gesture) -> Step:
        """Of the element that was pointed at, as it is now."""
        self._stage.touched()
        self._follow_to_its_tab(gesture)
        element = self._element(gesture.path)
        target = self._performer.target_for(element)
        if element.kind == "toggle":
            return Step("expect_checked" if element.checked else "expect_unchecked", target)
        has_value = element.kind in ("field", "select") and element.type != "password"
        if not self._script.is_public(f"{element.text} {element.value}"):
            raise StepFailed("that shows a secret, which no sidecar may hold")
        return Step("expect", target, value=element.value if has_value else None)

    def _perform(self, gesture: Gesture, cue: Action) -> None:
        performer, kind, untouched = self._performer, gesture.kind, self._untouched
        assert untouched is not None
        if kind == "left":
            raise StepFailed(
                "the app has gone to another page by itself. What you typed before is in no step"
            )
        if kind == "goto":
            self._note_address(gesture.value or "", cue, untouched)
        elif kind in _IN_THE_BAR:
            performer.note_done(Step(kind, argument=_IN_THE_BAR[kind]), None, cue, untouched)
        elif kind == "press":
            performer.do(Step("press", argument=gesture.value), None, cue)
        elif kind == "focus":  # a second click might close what it has opened
            performer.note_done(Step("click"), self._element(gesture.path), cue, untouched)
        elif kind == "entry":
            field = self._element(gesture.path)
            performer.do(self._entry(gesture, field, untouched, cue), field, cue)
        else:
            element = self._as_replay_finds(self._element(gesture.path), gesture, untouched)
            to = performer.target_for(self._element(gesture.to)) if gesture.to else None
            verb = kind if kind != "click" else "check" if element.type == "radio" else element.click_verb
            performer.do(Step(verb, value=gesture.value, to=to), element, cue)

    def _entry(self, gesture: Gesture, field: Element, untouched: Snapshot, cue: Action) -> Step:
        """Key by key if the page has answered the typing, since it may listen to keys alone."""
        text = field.value if field.is_editor else gesture.value or ""
        is_answered = untouched.passages != self._stage.snapshot.passages and "\n" not in text
        is_keyed = field.is_editor or (
            is_answered and field.type in ("text", "search", "email", "tel", "url")
        )
        verb = "type" if is_keyed else "fill"
        steps = [*self._script.coming, *self._stage.player.secret_steps]
        variable = variable_with(text.strip(), steps)
        if variable is None and text and (gesture.is_secret or asks_for_a_password(field.label)):
            variable = self._new_secret(text, names_in(steps), field, cue)
        if variable is None:
            return Step(verb, value=text)
        self._log.secrets = [*self._log.secrets, text]
        return Step(verb, secret=variable)

    def _new_secret(self, text: str, named: Sequence[str], field: Element, cue: Action) -> str:
        """It is set for the rest of this run. Typing into the same field again corrects it."""
        target = self._performer.target_for(field)
        if (variable := self._typed_secrets.get((self._stage.page.url, target))) is None:
            variable = unset_name(named)
        os.environ[variable], self._typed_secrets[self._stage.page.url, target] = text, variable
        self._script.doubt(f"Set {variable} to the password that you typed, for every later run", cue.at)
        return variable

    def _note_address(self, url: str, cue: Action, untouched: Snapshot) -> None:
        parts, script = urlsplit(url), self._script
        if parts.netloc == urlsplit(self._stage.base_url).netloc:
            url = script.address_of(parts._replace(scheme="", netloc="").geturl())
        if not script.is_public(url):
            raise StepFailed("that address holds a secret, which no sidecar may hold")
        if script.settled and script.settled[-1].verb == "goto" and not self._performer.done:
            script.settled[-1] = Step("goto", argument=url)
        else:
            self._performer.note_done(Step("goto", argument=url), None, cue, untouched)

    def _follow_to_its_tab(self, gesture: Gesture) -> None:
        if gesture.tab is not self._stage.page:
            step = Step("tab", argument=str(gesture.tab.context.pages.index(gesture.tab) + 1))
            self._stage.perform(step, MIN_PAUSE_S)
            self._script.settled.append(step)
            self._untouched = self._stage.snapshot

    def _element(self, path: Sequence[int]) -> Element:
        """The control around what was hit, or else its text. A backdrop or a canvas is not listed."""
        page, earlier = self._stage.snapshot, self._untouched
        assert earlier is not None
        redrawn = (page.successor_of(old) for number in path if (old := earlier.element(number)))
        listed = [each for number in path if (each := page.element(number))] or list(filter(None, redrawn))
        element = next((each for each in listed if each.kind != "plain"), next(iter(listed), None))
        if element is None:
            return Element.unlisted(path[0])
        labelled = page.element(element.labelled)
        return labelled if labelled and labelled.kind == "toggle" and labelled.box.area else element

    def _as_replay_finds(self, element: Element, gesture: Gesture, untouched: Snapshot) -> Element:
        """If it has only come with the person's pointer or wheel, the step needs a hover or a scroll."""
        mirror, stage = self._mirror, self._stage
        if not element.box.area or not is_hidden(element, untouched):
            return element
        if gesture.has_scrolled:
            mirror.scrolls.setdefault(element.layer, untouched)

        def in_sight() -> Element | None:
            now = stage.snapshot.element(element.number) or stage.snapshot.successor_of(element)
            return now if now and (now.sight != "faded" or element.sight == "faded") else None

        mirror.rests.clear()
        stage.point_at(Point(0, 0), HOVER_PAUSE_S)
        for spot in reversed(gesture.trail):
            if found := in_sight():
                return found
            mirror.rest_on(spot, mirror.seen)
        return in_sight() or element
