"""Walks through an app as a user might, and writes down the steps that had an effect."""

from __future__ import annotations

import random
import re
from contextlib import suppress
from dataclasses import dataclass

from playwright.sync_api import Dialog, Error

from benchmarks.apps.recipe import Recipe
from benchmarks.flows.making.choosing import SENDS, Mind
from benchmarks.flows.making.controls import Control, address_of, controls_of
from benchmarks.flows.making.performing import perform, target_of
from benchmarks.flows.making.texts import text_for
from benchmarks.flows.model import Step
from benchmarks.flows.watching.masks import masked
from benchmarks.flows.watching.watcher import Text, Watcher

FEWEST_STEPS, MOST_STEPS = 5, 15
MOST_TURNS = 22
REACH_MS = 4000  # for a control that turns out to be covered; long, so that load changes no walk
TOUR_SHARE = 0.15  # of boxes that are ticked and unticked again, and of searches that are cleared
RESULT = re.compile(r"[^\W\d_]{4}")  # a text with a word in it


class DeadEnd(Exception):
    """The walk gave no flow."""


@dataclass(frozen=True)
class _Screen:
    texts: list[Text]
    states: list[str]
    controls: list[Control]
    writes: int

    @property
    def content(self) -> object:
        return [masked(text.text) for text in self.texts if not text.is_toast], self.states, self.writes


class Walker:
    def __init__(self, watcher: Watcher, recipe: Recipe, seed: str) -> None:
        self._watcher, self._page, self._recipe = watcher, watcher.page, recipe
        self._seed, self._mind = seed, Mind(seed)
        self._steps: list[Step] = []
        self._endings: list[tuple[bool, int]] = []  # whether something was sent, and after how many steps
        self._dialog: str | None = None
        self._trouble = ""
        self._page.on("dialog", self._accept)
        self._page.on("popup", lambda _: self._give_up("new tab"))
        self._page.on("download", lambda _: self._give_up("download"))
        self._page.on("filechooser", lambda _: self._give_up("file chooser"))
        self._page.on("response", lambda answer: self._give_up("crash") if answer.status >= 500 else None)
        self._screen = self._look()

    def sign_in(self) -> None:
        form = self._recipe.sign_in
        assert form
        self._do(Step(verb="fill", selector=form.user_field, name="user", value=form.user))
        self._do(Step(verb="fill", selector=form.password_field, name="password", is_secret=True))
        by_key = random.Random(self._seed).random() < 0.4
        self._do(_key("Enter") if by_key else Step(verb="click", selector=form.button, name="sign in"))

    def walk(self) -> list[Step]:
        wanted = random.Random(self._seed).randint(FEWEST_STEPS, MOST_STEPS - 3)
        with suppress(DeadEnd, Error):
            for turn in range(MOST_TURNS):
                self._mind.is_late = len(self._steps) >= wanted - 2
                self._take_turn(turn)
                is_done = (True, len(self._steps)) in self._endings and len(self._steps) >= wanted - 2
                if is_done or len(self._steps) >= MOST_STEPS:
                    break
        if not self._endings:
            raise DeadEnd(
                "\n  ".join([self._trouble or "the walk came to no result", *map(str, self._steps)])
            )
        # One that sent something, and as long as was wanted.
        _, length = max(self._endings, key=lambda ending: (ending[0], -abs(ending[1] - wanted)))
        return self._steps[:length]

    def _take_turn(self, turn: int) -> None:
        for control in self._mind.ranked(self._screen.controls, turn)[:5]:
            self._mind.used[control.key] += 1
            if address := address_of(self._page, control):
                step = Step(verb="click", selector=address[0], nth=address[1], name=masked(control.name))
                if self._can_reach(step):
                    return self._use(control, step, random.Random(f"{self._seed} {turn}"))
        raise DeadEnd

    def _can_reach(self, step: Step) -> bool:
        try:
            target_of(self._page, step).hover(timeout=REACH_MS)
        except Error:
            return False
        return True

    def _use(self, control: Control, click: Step, chance: random.Random) -> None:
        mind = self._mind
        sends = bool(SENDS.search(control.name)) and (control.is_in_dialog or control.group == mind.form)
        if control.takes_a_value and not control.is_search:
            mind.form, mind.entered = control.group, mind.entered + 1 if control.group == mind.form else 1
        if control.kind == "field":
            self._type(control, click, chance)
        elif control.kind == "list" and control.options:
            self._do(click.model_copy(update={"verb": "select", "value": chance.choice(control.options)}))
        elif control.kind == "entry":
            self._do(click.model_copy(update={"verb": "dblclick"}))
        elif control.kind == "slider":
            self._do(click, must_show=False)
            key = chance.choice(("ArrowLeft", "ArrowRight"))
            for _ in range(chance.randint(1, 3)):
                self._do(_key(key))
        elif control.kind != "list":
            is_done = self._do(click, sends=sends)
            if is_done and control.kind == "box" and control.type != "radio" and chance.random() < TOUR_SHARE:
                self._do(click)
        if sends or all(each.group != mind.form for each in self._screen.controls):
            mind.form, mind.entered = None, 0

    def _type(self, field: Control, click: Step, chance: random.Random) -> None:
        shown = [
            masked(text.text)
            for text in self._screen.texts
            if text.is_in_view and "<" not in masked(text.text)
        ]
        fill = click.model_copy(update={"verb": "fill", "value": text_for(field, shown, chance)})
        self._do(fill)
        is_alone = (
            sum(each.takes_a_value and each.group == field.group for each in self._screen.controls) == 1
        )
        if field.type not in ("textarea", "") and (field.is_search or (is_alone and chance.random() < 0.4)):
            self._do(_key("Enter"), sends=not field.is_search)
            self._mind.form, self._mind.entered = None, 0
        if field.is_search and chance.random() < TOUR_SHARE and target_of(self._page, fill).is_visible():
            self._do(fill.model_copy(update={"value": ""}))

    def _do(self, step: Step, *, sends: bool = False, must_show: bool = True) -> bool:
        before, self._dialog = self._screen, None
        perform(self._page, step)
        self._watcher.settle()
        if self._trouble:
            raise DeadEnd
        self._screen = after = self._look()
        if must_show and after.content == before.content and self._dialog is None:
            return False
        self._mind.fresh = {each.key for each in after.controls} - {each.key for each in before.controls}
        result = _result(before, after)
        self._steps.append(step.model_copy(update={"confirms": self._dialog, "result": result}))
        # Nobody stops at a menu or a dialog that they have just opened.
        is_open = not sends and any(
            (each.is_in_menu or each.is_in_dialog) and each.key in self._mind.fresh for each in after.controls
        )
        if result and step.verb != "fill" and not is_open and FEWEST_STEPS <= len(self._steps) <= MOST_STEPS:
            self._endings.append((sends or after.writes > before.writes, len(self._steps)))
        return True

    def _look(self) -> _Screen:
        watcher = self._watcher
        return _Screen(
            watcher.texts(), watcher.states(), controls_of(self._page, self._recipe), len(watcher.writes)
        )

    def _accept(self, dialog: Dialog) -> None:
        self._dialog = dialog.message
        if dialog.type not in ("alert", "confirm"):
            self._give_up(dialog.type)
        dialog.accept()

    def _give_up(self, cause: str) -> None:
        self._trouble = f"the walk met a {cause}"


def _key(name: str) -> Step:
    return Step(verb="press", value=name)


def _result(before: _Screen, after: _Screen) -> str:
    """A message if there is one, or else the first new text that is in view."""
    old = {text.text for text in before.texts}
    new = [
        text
        for text in after.texts
        if text.is_in_view
        and text.text not in old
        and RESULT.search(text.text)
        and masked(text.text) == text.text
    ]
    return max(new, key=lambda text: text.is_message or text.is_toast).text if new else ""
