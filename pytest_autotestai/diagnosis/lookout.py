"""Notes what the app says during a replay. A toast is long gone by the time that a step gives up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from playwright.sync_api import Dialog, Error, Page

from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.replay.meanwhile import every
from pytest_autotestai.replay.player import Player, Witness

GLANCE_EVERY_S = 0.5  # while a step waits; no toast is shown more briefly
MOST_ELEMENTS = 8000  # reading a larger page whole would slow each step

_GLANCE = files(__package__).joinpath("glance.js").read_text("utf-8")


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
        self.lines: frozenset[str] | None = None  # of the page, then; None if it is too large
        self.lines_before: dict[int, frozenset[str] | None] = {}  # each action, by its turn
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
        # A `goto` may be what takes the case off a page that hangs.
        if self._is_watching and not step.is_expectation and step.verb != "goto":
            self.glance(self._watcher.turn - 1)
            self.lines_before[self._watcher.turn] = self.lines

    def glance(self, turn: int | None = None) -> None:
        self.lines = None
        with suppress(Error):  # the page is on its way to another document
            seen = self._player.page.evaluate(_GLANCE, MOST_ELEMENTS)
            turn = self._watcher.turn if turn is None else turn
            alerts = {self._player.without_secrets(text): tone for text, tone in seen["alerts"]}
            self.alerts += [Alert(text, alerts[text], turn) for text in alerts if text not in self.showing]
            self.showing = set(alerts)
            if seen["text"] is not None:
                self.lines = frozenset(" ".join(line.split()) for line in re.split(r"[\n\t]", seen["text"]))

    def _note_dialog(self, dialog: Dialog) -> None:
        text = " ".join(self._player.without_secrets(dialog.message).split())
        if text and text not in self._expected_dialogs:
            self.alerts.append(Alert(text, "alert", self._watcher.turn))
