"""A list below a field may be the browser's own, which no test has. An entry taken from it is typed."""

from __future__ import annotations

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.values.entries import Entries, is_prompt
from pytest_autotestai.rehearsal.video import Screen


class Suggestions:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script, entries: Entries) -> None:
        self._mirror, self._performer, self._script, self._entries = mirror, performer, script, entries
        self._video = mirror.video
        self._looked_into: set[Screen] = set()

    def look_into(self, screen: Screen) -> None:
        """Clicks into a field that has a list in the video. The step stays only if the app then opens one."""
        mirror, verdict = self._mirror, self._mirror.verdict(screen)
        if not verdict.popups or verdict.autofills or screen in self._looked_into:
            return
        self._looked_into.add(screen)
        if all(verdict.popups[0].covers(each.in_video, each.element) for each in mirror.missed(screen)):
            cue = Action("click", screen.at, screen.at, mirror.seen.keyframe, screen.keyframe, likely=False)
            if self._performer.left_no_trace(self._performer.do(Step("click"), verdict.popups[0].field, cue)):
                self._performer.forget()

    def takes_an_entry(self, cue: Action) -> bool:
        """Whether the click is in the browser's list. The entry may differ from the typing only in case."""
        before = self._video.screen(cue.before)
        self.look_into(before)
        point = cue.point and self._video.point(cue.point)
        lists = (
            each for each in self._mirror.verdict(before).autofills if point and not each.box.distance(point)
        )
        if (autofill := next(lists, None)) is None:
            return False
        self._script.note(cue.at, "a click", "left out: it is in the browser's list of earlier entries")
        verdict, field = self._mirror.verdict(self._video.screen(cue.after)), autofill.field
        is_open = any(each.field.number == field.number for each in verdict.popups)
        if not (is_open or self._mirror.missed(verdict.screen)):
            value = self._entries.read(field, verdict, None)
            if value.text and not is_prompt(value, field, cue):
                self._entries.enter(field, value, cue)
        return True
