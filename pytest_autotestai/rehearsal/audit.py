"""Compares a form with the video before it is sent, so that a missed entry never becomes a green test."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.changes import browser_areas
from pytest_autotestai.rehearsal.clicking import set_toggle
from pytest_autotestai.rehearsal.comparing import SURE_DIGITS, SURE_LINE, quoted
from pytest_autotestai.rehearsal.dates import DATE_TYPES
from pytest_autotestai.rehearsal.lists import option_in
from pytest_autotestai.rehearsal.performing import commit
from pytest_autotestai.rehearsal.run import Run, Stop
from pytest_autotestai.rehearsal.ticks import toggled_between
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import is_wordy, joined_key, likeness, occurs_in

PLACED_AGREEMENT = 0.45  # of the words around a field, for its place in the video to be trusted
MAX_AUDITED = 80  # fields on one screen; each takes a few milliseconds
SAME_ENTRY = 0.7


@dataclass(frozen=True)
class _Sighting:
    keyframe: Keyframe
    box: Box
    checked: bool


class Audit:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._toggles: dict[tuple[str, int], _Sighting] = {}

    def check(self, keyframe: Keyframe, next_point: Point | None, *, entries_too: bool) -> None:
        """A missed tick or choice is added, since the video gives it exactly. Missed text stops the run."""
        screen, live = self._run.video.screen(keyframe), self._run.stage.live
        kinds = ("toggle", "select", "field", "editor") if entries_too else ("toggle",)
        fields = [e for e in live.snapshot.elements if e.kind in kinds and e.sight in ("shown", "away")]
        covered = browser_areas(screen)
        for field in sorted(fields, key=lambda field: field.sight != "shown")[:MAX_AUDITED]:
            box = box_in_video(field.box, live, screen, least_agreement=PLACED_AGREEMENT)
            if field.locked or box is None or any(area.overlaps(box) for area in covered):
                continue
            if field.kind == "toggle":
                # One that is about to be clicked looks hovered or pressed.
                if not next_point or box.distance(self._run.video.point(next_point)) > box.h:
                    self._check_toggle(field, box, keyframe)
            elif field.kind == "select":
                self._check_list(field, box, screen)
            elif field.type != "password":
                self._check_text(field, box, screen)

    def _check_toggle(self, stale: Element, box: Box, keyframe: Keyframe) -> None:
        run, page = self._run, self._run.stage.live.snapshot
        toggle, hidden = page.element(stale.number), run.video.hidden(keyframe)
        if toggle is None or toggle.mixed or (hidden and hidden.overlaps(box)):
            return
        key = page.document, toggle.number
        earlier, checked = self._toggles.get(key), toggle.checked
        toggled = earlier and toggled_between(run.video, (earlier.keyframe, earlier.box), (keyframe, box))
        # A radio button is only ever cleared by another one, which gets its own turn.
        if earlier and toggled and checked == earlier.checked and not (checked and toggle.type == "radio"):
            action = self._unseen_action(earlier.keyframe, keyframe)
            set_toggle(run, toggle, action)
            run.script.doubt("This box changes in the video, though no click on it was seen", action.at)
            checked = not checked
        elif earlier and toggled is False and checked != earlier.checked and toggle.reachable:
            what = quoted([toggle.label]) if toggle.label else "a box"
            raise Stop(f"the steps so far have changed {what}, which is unchanged in the video", keyframe)
        if earlier is None or toggled is not None:
            self._toggles[key] = _Sighting(keyframe, box, checked)

    def _check_list(self, select: Element, box: Box, screen: Screen) -> None:
        option = None if screen.hides(box) else option_in(box, select.options, screen)
        if (
            option
            and is_wordy(option)
            and likeness(option, select.value) < SAME_ENTRY
            and not self._was_set(select)
        ):
            run, action = self._run, self._unseen_action(self._run.seen, screen.keyframe)
            step = Step("select", run.target_for(select, action), value=option, at=round(action.at, 1))
            commit(run, step, select, action)
            run.script.doubt(
                f"The list shows {quoted([option])} in the video, though no choice was seen", action.at
            )

    def _check_text(self, field: Element, box: Box, screen: Screen) -> None:
        nearby = (
            word.text for word in self._run.stage.live.snapshot.words if word.box.overlaps(field.box.grown(6))
        )
        expected = joined_key([field.value, field.placeholder, field.label, *nearby])
        for line in screen.lines:
            words = [
                w.text for w in line.words if box.distance(w.box.centre) == 0 and not screen.hides(w.box)
            ]
            text, is_number = " ".join(words), any(word.replace(".", "").isdigit() for word in words)
            if self._was_set(field) or line.confidence < SURE_DIGITS:
                words = [word for word in words if is_wordy(word) and line.confidence >= SURE_LINE]
            elif field.value and (volatile_spans(text) or volatile_spans(field.value)):
                continue  # a default such as today's date
            elif not is_number and not (field.type in DATE_TYPES and volatile_spans(text)):
                words = [word for word in words if is_wordy(word)]
            if field.type in DATE_TYPES:
                words = [] if field.value or not volatile_spans(text) else words
            if field.focused and field.value:  # the caret is read as one more letter
                words = [word for word in words if not occurs_in(word[:-1], expected)]
            if words and 2 * sum(not occurs_in(word, expected) for word in words) > len(words):
                name = quoted([field.label]) if field.label else "a field"
                raise Stop(
                    f"the video shows {quoted([text])} in {name}, but no typing of it was seen. "
                    "Add a `fill` step for it before this one",
                    screen.keyframe,
                )

    def _was_set(self, field: Element) -> bool:
        document = self._run.stage.live.snapshot.document
        return any(
            done.page_before.document == document
            and done.step.verb in ("fill", "type", "select")
            and (done.element is None or done.element.number == field.number)
            for done in self._run.performed
        )

    def _unseen_action(self, before: Keyframe, after: Keyframe) -> Action:
        at = max(before.at, self._run.seen.at)
        return replace(Action("click", at, at, before, after), likely=False)
