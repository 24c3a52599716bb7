"""Notes what the app says during a replay. A toast is long gone by the time that a step gives up."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any, Literal

from playwright.sync_api import Dialog, Error, Page

from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.sketch import Sketch
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.locating.snapshot import MARKUP_OF
from pytest_autotestai.replay.meanwhile import beside, every
from pytest_autotestai.replay.player import Player, Witness

GLANCE_EVERY_S = 0.5  # while a step waits; no toast is shown more briefly
MOST_ELEMENTS = 8000  # reading a larger page whole would slow each step

_GLANCE, _SKETCH, _AT_THE_MOMENT = (
    files(__package__).joinpath(f"{name}.js").read_text("utf-8") for name in ("glance", "sketch", "moment")
)
_LOOK = f"""(event) => ({_AT_THE_MOMENT})(event, (path) => {{
  const seen = ({_GLANCE})({MOST_ELEMENTS});
  return JSON.stringify({{ ...seen, sketch: seen.text !== null && ({_SKETCH})(path, {MARKUP_OF}) }});
}})"""
_FIRST_EVENTS = {
    **dict.fromkeys(("click", "dblclick", "rightclick", "drag", "check", "uncheck", "upload"), "pointerdown"),
    **dict.fromkeys(("fill", "select"), "input"),
    **dict.fromkeys(("type", "press"), "keydown"),
    "hover": "pointerover",
}


@dataclass(frozen=True)
class Alert:
    text: str
    # By its markup. An `alert` is urgent, but may be good news.
    tone: Literal["error", "alert", "notice"]
    turn: int  # the watcher's, when it came


class Lookout(Witness):
    """Looks on only inside `watching`, and so never during a rehearsal."""

    def __init__(self, player: Player, watcher: Watcher) -> None:
        self._player, self._watcher = player, watcher
        self._is_watching = False
        self._expected_dialogs: set[str] = set()
        self.alerts: list[Alert] = []
        self.showing: set[str] = set()  # the texts of the alerts at the latest glance
        self.lines: list[str] | None = None  # of the page, then; None if it is too large
        self.lines_before: dict[int, list[str] | None] = {}  # each action, by its turn
        self.sketches: dict[int, Sketch] = {}  # likewise
        # Unlike "dialog", this event leaves the answer to whoever gives it.
        player.page.context.on("dialogclosed", self._note_dialog)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._is_watching = True
        try:
            with every(GLANCE_EVERY_S, self.glance):
                yield
        finally:
            self._is_watching = False

    def before(self, page: Page, step: Step) -> None:
        self._expected_dialogs |= {" ".join(text.split()) for text in (step.accept, step.dismiss) if text}
        if self._is_watching and not step.is_expectation and step.verb != "goto":
            event = None if step.target and step.target.frame else _FIRST_EVENTS.get(step.verb)
            beside(partial(self._look_at_action, page, event, self._watcher.turn))

    def glance(self) -> None:
        self.lines = None
        with suppress(Error):  # the page is on its way to another document
            self._note(self._player.page.evaluate(_GLANCE, MOST_ELEMENTS), self._watcher.turn)

    def look(self) -> Sketch:
        """A glance that gives a sketch too. Take the snapshot first, for its numbers."""
        seen = json.loads(self._player.page.evaluate(_LOOK))
        self._note(seen, self._watcher.turn)
        return Sketch.of(seen["sketch"]) if seen["sketch"] else Sketch()

    def _look_at_action(self, page: Page, event: str | None, turn: int) -> None:
        """The page does the waiting, so the step loses no time over it."""
        try:
            answer = page.evaluate(_LOOK, event)
        except Error as error:
            if "context was destroyed" in error.message and turn == self._watcher.turn:
                beside(partial(self._look_at_action, page, event, turn))  # its target is on the next page
            return
        if answer:
            self._note(seen := json.loads(answer), turn - 1)
            self.lines_before[turn] = self.lines
            if seen["sketch"]:
                self.sketches[turn] = Sketch.of(seen["sketch"])

    def _note(self, seen: dict[str, Any], turn: int) -> None:
        alerts = {self._player.without_secrets(text): tone for text, tone in seen["alerts"]}
        self.alerts += [Alert(text, alerts[text], turn) for text in alerts if text not in self.showing]
        self.showing = set(alerts)
        lines = (" ".join(line.split()) for line in re.split(r"[\n\t]", seen["text"] or ""))
        self.lines = None if seen["text"] is None else list(dict.fromkeys(filter(None, lines)))

    def _note_dialog(self, dialog: Dialog) -> None:
        text = " ".join(self._player.without_secrets(dialog.message).split())
        if text and text not in self._expected_dialogs:
            self.alerts.append(Alert(text, "alert", self._watcher.turn))
