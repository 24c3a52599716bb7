"""Puts a question to the person, and waits for a button or a gesture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.assist.window import Button, Closed, Question, Window
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.video import Screen

POLL_MS = 60

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    act: Callable[[str], T]  # is given what the person has typed beside it
    takes_text: bool = False


@dataclass(frozen=True)
class Moment:
    title: str
    start: float
    goal: Screen


class Dialogue:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._script = mirror, script
        self._window: Window | None = None
        self._number = 0

    def begin_a_question(self) -> None:
        """It may take several answers."""
        self._number += 1

    def ask(
        self,
        moment: Moment,
        cause: str,
        request: str,
        choices: Sequence[Choice[T]],
        marked: Sequence[Box] = (),
        has_acted: Callable[[], bool] = lambda: False,
    ) -> Callable[[], T] | None:
        """What the chosen button does, or None once the person `has_acted` in the page. Raises Closed."""
        public, stage = self._script.secrets.blanked, self._mirror.stage
        window = self._window = self._window or Window(stage.page, self._mirror.video)
        buttons = [Button(public(choice.label), choice.takes_text) for choice in choices]
        steps = [public(describe(step)) for step in self._script.settled]
        cause = public(cause[:1].upper() + cause[1:]).rstrip(".") + "."
        title, start, end = public(moment.title), moment.start, moment.goal.at
        window.ask(
            Question(self._number, title, cause, request, buttons, steps, start, end), moment.goal, marked
        )
        while not (reply := window.reply()):
            if stage.page.is_closed():
                raise Closed
            if has_acted():
                break
            stage.page.wait_for_timeout(POLL_MS)
        window.say_it_is_busy()
        return (lambda: choices[reply.button].act(reply.text)) if reply else None

    def close(self) -> None:
        if self._window:
            self._window.close()
