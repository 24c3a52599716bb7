"""Tells a rehearsal each click of a video without a pointer, and notes the signs that it had to go by."""

from __future__ import annotations

import pytest

from benchmarks.flows.making.performing import target_of
from benchmarks.flows.scoring.runs import Lesson, TimedStep
from pytest_autotestai.locating.snapshot import Element, numbers_of
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates import unpointed
from pytest_autotestai.rehearsal.candidates.pointer import stood_for
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.mirror import Mirror

ANSWER_S = 0.9  # that an app may take to show anything of a click
HOVER_S = 1.5  # that the mouse may be on a control before it clicks


class Teacher:
    def __init__(self, steps: list[TimedStep], lessons: list[Lesson]) -> None:
        self._steps, self._lessons = steps, lessons
        self._told: tuple[TimedStep, float] | None = None  # with when the page was last acted on
        self._done_until = -1.0
        self._chances_of, self._hover = unpointed.chances_of, unpointed.hover_the_likeliest

    def attend(self, monkeypatch: pytest.MonkeyPatch) -> None:
        def hover_untaught(cue: Action, before: Verdict, mirror: Mirror) -> None:
            with monkeypatch.context() as patch:
                patch.setattr(unpointed, "chances_of", self._chances_of)
                self._hover(cue, before, mirror)
            self._note(cue, before, mirror)

        monkeypatch.setattr(unpointed, "hover_the_likeliest", hover_untaught)
        monkeypatch.setattr(unpointed, "chances_of", lambda *each: dict.fromkeys(self._clicked(*each)[:1], 1))

    def _note(self, cue: Action, before: Verdict, mirror: Mirror) -> None:
        signs, step = unpointed.signs_of(cue, before, mirror), self._step_for(cue, mirror)
        clicked = self._clicked(cue, before, mirror)
        # Right before a step, its target may show its signs already.
        near = (each for each in self._steps if -ANSWER_S < each.at - cue.at < HOVER_S)
        if clicked or not (step or any(each.verb != "press" for each in near)):
            right = [at for at, each in enumerate(signs) if each in clicked]
            names = [each.name or each.tag for each in signs]
            self._lessons.append(
                Lesson(at=cue.at, step=str(step or ""), names=names, signs=list(signs.values()), right=right)
            )

    def _step_for(self, cue: Action, mirror: Mirror) -> TimedStep | None:
        if self._told and mirror.stage.acted_at > self._told[1]:
            self._done_until = self._told[0].at
        since = max(cue.before.at - ANSWER_S, self._done_until)
        steps = (each for each in self._steps if since < each.at < cue.after.at and each.verb != "fill")
        step = next(steps, None)
        self._told = (step, mirror.stage.acted_at) if step else None
        return step if step and step.verb != "press" else None

    def _clicked(self, cue: Action, before: Verdict, mirror: Mirror) -> list[Element]:
        step, page = self._step_for(cue, mirror), before.page
        numbers = numbers_of(target_of(mirror.stage.page, step)) if step else set()
        found = [each for each in map(page.element, numbers) if each]
        inner = (each for each in page.elements for one in found if each.box == one.box)
        return list(dict.fromkeys([*(stood_for(each, page) for each in found), *found, *inner]))
