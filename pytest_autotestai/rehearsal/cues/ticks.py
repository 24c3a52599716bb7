"""A click on a checkbox, a switch or a radio button."""

from __future__ import annotations

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.binding import Binding
from pytest_autotestai.rehearsal.candidates.pointer import (
    Candidate,
    flips,
)
from pytest_autotestai.rehearsal.candidates.unpointed import suspects
from pytest_autotestai.rehearsal.cues.pointed import require_clear
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict, quoted
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.states import are_one_choice
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.entries import Entries

MOST_MASTERS = 2


class Ticks:
    def __init__(
        self, mirror: Mirror, performer: Performer, script: Script, attempts: Attempts, entries: Entries
    ) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage, self._attempts, self._entries = (
            mirror.video,
            mirror.stage,
            attempts,
            entries,
        )

    def explain(self, binding: Binding, toggle: Element, cue: Action, before: Verdict) -> bool:
        """False if the box has only lost its hover, and the click was elsewhere."""
        if not before.screen.hidden and self._tick_all(cue, before):
            return True
        seen = flips(toggle, cue, before, self._mirror)
        lacking = self._mirror.needed(cue) or self._late_answer(cue)
        needed = [e for e in lacking if not e.element or e.element.number == toggle.number]
        rows = [e for e in lacking if e.element and e.element.type == "checkbox"]
        if before.screen.hidden and rows[1:]:  # the pointer hides the box that stands for them
            needed = needed or rows
        is_unpointed = in_text(needed) and not seen and not self._video.has_pointer
        if is_unpointed and suspects(cue, before, self._mirror)[:1] not in ([], [toggle]):
            return False
        if not (in_text(needed) and self._picks_a_neighbour(toggle, cue)):
            self._tick(binding, toggle, cue, seen, needed)
        return True

    def _tick_all(self, cue: Action, before: Verdict) -> bool:
        """Without a pointer, rows that change at one moment tell of one box that stands for them all."""
        boxes = [each for each in before.page.elements if each.type == "checkbox" and not each.locked]
        places = (before.layout.box_in_video(each.box, each.layer) for each in boxes if each.item)
        flipped = [box for box in places if any(self._video.box(each).overlaps(box) for each in cue.changed)]
        masters = [Candidate(Step(e.click_verb), e) for e in boxes if not e.item]
        return len(flipped) > 1 and self._attempts.first_that_fits(masters[:MOST_MASTERS], cue)

    def _tick(
        self, binding: Binding, toggle: Element, cue: Action, seen: int | None, needed: list[Difference]
    ) -> None:
        """`seen` is how often the video shows the box change."""
        times = 1 if (needed and seen != 2) or (seen is None and cue.likely) else seen
        if not times or (toggle.type == "radio" and toggle.checked) or toggle.locked:
            self._script.note(cue.at, f"a click on {quoted(toggle.name)}", "left out: the box stays as it is")
            return
        if binding.objection:
            raise Stop(f"its box is not there: {binding.objection}", self._mirror.screen_before(cue))
        require_clear(binding, cue, self._mirror, self._performer, self._script)
        if times == 2:
            self._entries.flip(toggle, cue, binding.element)
            self._mirror.absorbed = max(self._mirror.absorbed, cue.answers[-1].at - 1e-3)  # the second pause
        box = self._stage.snapshot.element(toggle.number) or toggle
        tick = Candidate(Step(box.click_verb), self._entries.ticked_through(box, binding.element))
        if seen != 0:
            self._attempts.require(lambda: self._entries.flip(box, cue, binding.element), cue)
        elif not self._attempts.first_that_fits([tick], cue):  # it may ask before it changes
            self._script.note(cue.at, "a click", "left out: the box stays as it is")
            return
        left = self._mirror.verdict(self._mirror.seen).differences
        is_refuted = any(each.element and are_one_choice(each.element, box) for each in left)
        is_vain = {each.keys for each in needed} <= {each.keys for each in left}
        if is_refuted and not needed and seen == 1 and toggle.type != "radio":  # a click was missed before
            self._entries.flip(self._stage.snapshot.element(toggle.number) or toggle, cue, binding.element)
        elif is_refuted and is_vain and self._performer.undo():
            self._script.note(cue.at, "a click", "taken back: the video shows the box as it was")

    def _late_answer(self, cue: Action) -> list[Difference]:
        """Such as a list that closes a moment after one of its entries was chosen."""
        settled = self._video.settled(cue)
        is_alone = not any(cue.at < each.at < settled.at for each in self._video.reading.actions)
        return (
            in_text(self._mirror.lasting(settled)) if is_alone and cue.before.pointer and cue.likely else []
        )

    def _picks_a_neighbour(self, radio: Element, cue: Action) -> bool:
        """Without a pointer, a click is placed where most has changed: between the old choice and the new."""
        if self._video.has_pointer or not (radio.type == "radio" and radio.checked):
            return False
        others = (e for e in self._stage.snapshot.elements if are_one_choice(e, radio) and not e.checked)
        nearest = sorted(others, key=lambda each: each.box.distance(radio.box.centre))[:2]
        return self._attempts.first_that_fits([Candidate(Step("check"), each) for each in nearest], cue)
