"""Settles a rehearsal's stops and unsure values with the person at the browser."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from pytest_autotestai.cases.describe import describe_target
from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.rehearsal.assist.consultation import Consultation, WayOn
from pytest_autotestai.rehearsal.assist.dialogue import Choice, Dialogue, Moment
from pytest_autotestai.rehearsal.assist.showing import Showing
from pytest_autotestai.rehearsal.assist.window import Closed
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import MIN_PAUSE_S, Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import Impasse
from pytest_autotestai.runs.log import RunLog

__all__ = ["Assistant", "WayOn"]


class Assistant:
    def __init__(
        self, mirror: Mirror, performer: Performer, script: Script, search: Search, log: RunLog
    ) -> None:
        self._mirror, self._performer, self._script, self._search = mirror, performer, script, search
        self._dialogue, self._showing = Dialogue(mirror, script), Showing(mirror, performer, script, log)
        self._has_left = False  # the person has closed a window

    def consult(self, impasse: Impasse) -> WayOn | None:
        """None if the stop stands."""
        parts = self._mirror, self._performer, self._script, self._search, self._dialogue, self._showing
        if not self._has_left:
            with suppress(Closed):
                return Consultation(impasse, *parts).way_on()
        self._has_left = True
        return None

    def confirm_values(self) -> None:
        """Those that the video does not show clearly."""
        try:
            for step in [each for each in self._script.settled if each.is_guess and not self._has_left]:
                self._dialogue.begin_a_question()
                self._confirm(step)
        except Closed:
            self._has_left = True

    def close(self) -> None:
        self._dialogue.close()

    def _confirm(self, step: Step) -> None:
        script, video = self._script, self._mirror.video
        done = next((each for each in self._performer.done if each.step.key == step.key), None)
        if not (step.target and done and done.cue):
            return
        rivals = [rival.value or "" for rival in script.rivals if rival.at == step.at]
        choices = [
            Choice(f"“{text}”", partial(self._take_value, step, text))
            for text in dict.fromkeys([step.value or "", *rivals])
        ]
        choices.append(Choice("Use this text", partial(self._take_value, step, None), takes_text=True))
        typed = video.screen(done.cue.typed.keyframe if done.cue.typed else done.cue.after)
        moment = Moment(f"What was typed into {describe_target(step.target)}?", done.cue.at, typed)
        cause = script.doubt_about(step) or "the video does not show this text clearly"
        if act := self._dialogue.ask(moment, cause, "Choose a reading, or type the text here.", choices):
            act()

    def _take_value(self, step: Step, reading: str | None, own_text: str) -> None:
        script, stage, text = self._script, self._mirror.stage, own_text if reading is None else reading
        if not text.strip():
            self._confirm(step)
            return
        script.settle_doubts_about(step)
        revised = replace(step, value=text, guess=None)
        if text != step.value:
            if self._is_unsent(step):
                with suppress(StepFailed):
                    stage.perform(revised, MIN_PAUSE_S)
            else:  # the app has the first reading, and what follows is written as for the right one
                script.substitutes.correct(step.value or "", text)
                script.doubt(f"The rehearsal sent “{step.value}”, before you corrected it", step.at)
                revised = replace(step, guess=None)
            old, new = step.value or "", revised.value or ""
            self._mirror.judge.memory.edits.append((text if new == old else old, new))
        self._performer.revise(step, revised)

    def _is_unsent(self, step: Step) -> bool:
        done = self._performer.done
        since = done[next(at for at, each in enumerate(done) if each.step.key == step.key) :]
        is_there = step.target is not None and self._mirror.stage.count(step.target) == 1
        return is_there and all(each.step.verb in ("fill", "type") and not each.wrote for each in since)
