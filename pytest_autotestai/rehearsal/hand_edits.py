"""A person's edit outranks the video: it is performed, and what follows from it stops nothing."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.drafting.draft import SAME_MOMENT_S, target_as_read
from pytest_autotestai.locating.snapshot import Element, numbers_of
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.candidates.pointer import stood_for
from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.judge.keys import is_same_reading, key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.targets import locate_for


class HandEdits:
    def __init__(
        self,
        mirror: Mirror,
        performer: Performer,
        script: Script,
        field_for: Callable[[Action, Screen], Element | None],
    ) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage, self._memory = mirror.video, mirror.stage, mirror.judge.memory
        self._field_for = field_for
        self.has_departed = False  # the case does something else than the video
        for value in list(script.substitutes.uniques):
            self.make_unique(value)

    def leaves_the_target_open(self, step: Step, cue: Action) -> bool:
        """Whether its target is only the reader's name for it, which the person has not touched."""
        if step.target != target_as_read(cue) or step.optional or cue.point is None:
            return False
        return step.guess is not None or locate_for(self._stage.page, step).count() != 1

    def perform_bound(self, step: Step, cue: Action) -> None:
        element, step = self._element_for(step, cue), replace(step, guess=None)
        if element is None or (step.target and self._is_elsewhere(step, element)):
            self._performer.as_written(step, cue)
        elif step.verb == "select" and element.kind != "select":
            self._choose_by_clicking(element, step.value or "", cue)
        else:
            verb = "type" if step.verb == "fill" and element.is_editor else step.verb
            self._performer.do(replace(step, verb=verb, target=None), element, cue)

    def hold(self, step: Step, cue: Action) -> None:
        """Call after a written step, so that its field is not brought to the video's."""
        last, after = self._performer.last, self._video.screen(cue.after)
        if step.verb not in ENTRY_VERBS or last is None or last.step.target is None:
            return
        self._mirror.scroll_like(after)
        own_differences = self._differences_in(numbers_of(locate_for(self._stage.page, last.step)), cue)
        if step.value is not None:
            filmed = [cue.value] if cue.verb in ("fill", "select") else []
            filmed += [each.seen for each in own_differences]
            self._memory.edits += [(each, step.value) for each in filmed if each and each != step.value]
        self._memory.let_pass(own_differences)
        is_other_value = cue.verb in ("fill", "select") and not _is_misread(cue.value, step.value or "")
        if step.guess is not None or is_other_value:  # or else an earlier rehearsal wrote it
            left = self._mirror.verdict(self._video.settled(cue)).differences
            own = {each.element for each in own_differences}
            changed = [e for e in left if e.element and e.element in own and not _is_misread(e.seen, e.shown)]
            self.has_departed |= bool(changed)
            if changed and is_other_value:
                self._script.substitutes.replaced[cue.value] = step.value or ""

    def overrule(self, differences: Sequence[Difference]) -> None:
        """The person accepts these. Where a field has another value, the app will show that one later."""
        self._memory.let_pass(differences)
        for each in differences:
            if each.element and each.kind == "value" and each.seen and each.element.value:
                self._memory.edits.append((each.seen, each.element.value))
            self.has_departed |= each.element is not None and not _is_misread(each.seen, each.shown)

    def make_unique(self, value: str) -> str:
        """Gives the text that stands for it in this run."""
        typed = self._script.substitutes.make_unique(value)
        self._memory.edits.append((value, typed))
        self.has_departed = True
        return typed

    def is_deleted(self, cue: Action) -> bool:
        return any(abs(cue.at - at) <= SAME_MOMENT_S for at in self._script.deleted_at)

    def leave_out(self, at: float, cue: Action | None) -> None:
        """What the video's step changed is not asked of the page. All else still is."""
        video, seen = self._video, self._mirror.seen
        later = (each.before for each in video.reading.actions if each.likely and each.before.at > at)
        before = video.screen(cue.before) if cue else seen
        after = video.screen(cue.after if cue else next(later, video.reading.last))
        self._mirror.scroll_like(after)
        known = {each.keys for each in self._mirror.verdict(before).open}
        changed = [e for e in self._mirror.verdict(after).open if e.keys not in known and (cue or e.element)]
        if cue and cue.point and (element := self._element_for(Step("check"), cue)):
            changed += self._differences_in({element.number}, cue)
        self._script.note(at, "a deleted step", "stays left out", changed)
        if changed:
            self._memory.let_pass(changed)
            self.has_departed = True
            self._script.doubt("What the video does here is left out, as its step was deleted", at)

    def _differences_in(self, elements: Container[int], cue: Action) -> list[Difference]:
        """Right after the cue, the pointer may hide a box."""
        screens = dict.fromkeys([self._video.screen(cue.after), self._video.settled(cue)])
        differences = (each for screen in screens for each in self._mirror.verdict(screen).open)
        return [each for each in differences if each.element and each.element.number in elements]

    def _element_for(self, step: Step, cue: Action) -> Element | None:
        assert cue.point is not None
        if cue.verb == "fill":
            return self._field_for(cue, self._video.screen(cue.typed.keyframe if cue.typed else cue.after))
        verdict = self._mirror.verdict(self._video.screen(cue.before))
        binding = bind(self._video.point(cue.point), verdict, CLICKED, cue.name)
        if binding is None or binding.objection:
            return None
        return stood_for(binding.element, verdict.page) if step.verb in ENTRY_VERBS else binding.element

    def _is_elsewhere(self, step: Step, element: Element) -> bool:
        """Whether the name that the person has let stand fits another element alone."""
        matches, page = locate_for(self._stage.page, step), self._stage.snapshot
        named = [each for number in numbers_of(matches) if (each := page.element(number))]
        return len(named) == 1 and not named[0].box.overlaps(element.box)

    def _choose_by_clicking(self, opener: Element, value: str, cue: Action) -> None:
        """A list that the page draws itself."""
        before = self._performer.do(Step("click"), opener, cue).page_before
        entries = (
            e for e in self._stage.snapshot.elements if e.text == value and e.sight in ("shown", "away")
        )
        entry = min(entries, key=lambda e: (e.type != "option", bool(before.element(e.number))), default=None)
        if entry is None:
            raise Stop(f"the list has no entry {quoted(value)}", self._video.screen(cue.after))
        self._performer.do(Step("click"), entry, cue)


def _is_misread(seen: str, text: str) -> bool:
    return is_same_reading(key_of(seen), key_of(text))
