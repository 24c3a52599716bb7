"""Explains what changes in the video between two cues: a pause that was a click, an entry, a key."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.addresses import by_the_browser, links_to
from pytest_autotestai.rehearsal.candidates.keys import going_back, unseen_keys
from pytest_autotestai.rehearsal.candidates.pointer import Candidate, entering_a_field, ticking_back
from pytest_autotestai.rehearsal.candidates.unpointed import PROBABLE, suspects
from pytest_autotestai.rehearsal.cues.beginning import from_its_beginning
from pytest_autotestai.rehearsal.cues.dispatcher import Dispatcher
from pytest_autotestai.rehearsal.cues.pickers import Pickers, is_picker
from pytest_autotestai.rehearsal.cues.pointed import (
    bound,
    is_on_a_box,
    presses_a_button,
    waits_on_its_button,
)
from pytest_autotestai.rehearsal.cues.sendings import send_missed_entries
from pytest_autotestai.rehearsal.hand_edits import HandEdits
from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.judge.flicker import is_flicker, is_left_by_the_pointer
from pytest_autotestai.rehearsal.judge.gained import GainedTexts
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, grave, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, line_keys
from pytest_autotestai.rehearsal.judge.spoiling import is_spoilt_by_the_pointer
from pytest_autotestai.rehearsal.mirror import MISSED_WORDS, Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import told, unexplained
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen


class Gaps:
    def __init__(
        self,
        mirror: Mirror,
        performer: Performer,
        script: Script,
        attempts: Attempts,
        forms: Forms,
        dispatcher: Dispatcher,
        edits: HandEdits,
    ) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage, self._attempts, self._forms = mirror.video, mirror.stage, attempts, forms
        self._dispatcher, self._edits, self._pickers = (
            dispatcher,
            edits,
            Pickers(mirror, attempts, forms.entries),
        )
        self.gained = GainedTexts()
        self._reached = -1.0

    def pass_over(self, until: float) -> None:
        """Doubts up to this time have had their turn."""
        self._reached = max(self._reached, until)

    def reach(self, goal: Screen, until: float, *, may_send: bool = True, is_hasty: bool = False) -> bool:
        """Explains what has changed in the video with no likely action. True if that took a step.

        The next action `is_hasty` if it follows typing before the app may have answered that.
        """
        mirror, last, doubts = self._mirror, self._performer.last, self.doubts(until)
        if not doubts:
            self._dispatcher.clicks.suggestions.look_into(goal)
        if self._texts(goal) and goal.pointer:
            mirror.point_at(goal.pointer, goal)
        if self._texts(goal) and not self._pickers.choose_from_open_list(goal):
            since = last.cue.until if last and last.cue else 0
            mirror.wait_until(
                lambda: not self._texts(goal), min([goal.at, *(each.at for each in doubts)]) - since
            )
        for doubt in self._doubts_as_they_come(until):
            earlier = self._performer.last
            if mirror.lacking(goal) or self._may_leave_no_trace(doubt) or self._brings_text(doubt):
                self._try_doubt(doubt)
            if self._performer.last is earlier:
                self._ask_if_it_sends(doubt)
        if mirror.absorbed >= goal.at or (mirror.seen.at > goal.at and self._performer.last is not last):
            return True
        mirror.scroll_like(goal)
        self._dispatcher.clicks.suggestions.look_into(goal)
        if self._texts(goal) and goal.pointer:
            mirror.point_at(goal.pointer, goal)
        if mirror.missed(goal):
            mirror.seek(goal)
        if mirror.missed(goal, least=1):
            self._try_unreported_clicks(goal)
            send_missed_entries(goal, mirror, self._performer, self._attempts, self._forms)
            if self._performer.last is not last and mirror.seen.at > goal.at:
                return True
        self._bring_forms_to(goal, may_send)
        if self._performer.last is not last and mirror.missed(goal) and self._attempts.is_ahead_of(goal):
            return True
        if is_hasty and self._only_the_answer_lags(goal):
            self._script.note(goal.at, "the screen", "has yet to answer the typing", mirror.lacking(goal))
            return self._performer.last is not last
        memory, missed = mirror.judge.memory, mirror.missed(goal)
        if is_flicker(missed, mirror.verdict(goal), self._video, memory.agreed_texts):
            self._script.note(goal.at, "the screen", "is spoilt, but nothing has changed", missed)
            memory.tolerate(missed)
        if mirror.missed(goal, least=1):
            self._try_unseen(goal)
            if self._performer.last is not last and mirror.seen.at > goal.at:
                return True
            self._bring_forms_to(goal, may_send)
        if mirror.missed(goal, least=1) and self._try_clicks_at_rest(goal):
            if mirror.seen.at > goal.at:
                return True
            self._bring_forms_to(goal, may_send)
        is_clicked_up = any(map(self.was_clicked_up, missed := mirror.missed(goal)))
        if not is_clicked_up and is_left_by_the_pointer(missed, goal, self._video):
            self._script.note(goal.at, "the screen", "has a tooltip that is gone at once", missed)
            memory.tolerate(missed)
        if mirror.missed(goal):
            self._forms.bring_search_to(goal)
        if self._performer.last is last and (old := self._scrolled_into_view(goal)):
            self._script.doubt(f"Apart from the flow, {told(old)}", goal.at)
            memory.tolerate(old)
        if missed := mirror.missed(goal) or [
            each for each in mirror.lacking(goal) if each.element and may_send
        ]:
            self._script.note(goal.at, "the screen", "is not reached", mirror.verdict(goal).open)
            raise unexplained(missed, goal, self._script.typed)
        if mirror.lacking(goal):
            self.gained.note([] if self._dispatcher.wheel.has_only_revealed(goal) else mirror.lasting(goal))
            self._script.note(
                goal.at, "the screen", "differs, but not by the flow", mirror.verdict(goal).open
            )
        mirror.accept(goal)
        return self._performer.last is not last

    def _only_the_answer_lags(self, goal: Screen) -> bool:
        """Its texts are not accepted, so they count if they still differ after the next action."""
        if not self._mirror.missed(goal, least=1):
            return False
        self._forms.bring_search_to(goal)
        lacking = self._mirror.lacking(goal)
        return bool(lacking) and not any(each.element or each.error for each in lacking)

    def _scrolled_into_view(self, goal: Screen) -> list[Difference]:
        """A little that differs in a part of the page which no action has brought up."""
        missed = self._mirror.missed(goal)
        is_telling = (
            size_of(missed) >= OTHER_SCREEN_WORDS
            or grave(missed, self._script.typed, is_result=False)
            or any(map(self.was_clicked_up, missed))
            or any(map(self._is_amid_agreed_texts, missed))
            or (self._performer.last and self._performer.last.wrote)
        )
        return missed if missed and not is_telling and self._dispatcher.wheel.has_only_revealed(goal) else []

    def _is_amid_agreed_texts(self, each: Difference) -> bool:
        """Both sides have shown the lines above and below it before, so it has come since."""
        page, agreed = self._stage.snapshot, self._mirror.judge.memory.agreed_texts
        column = each.on_page.grown(0, 3 * each.on_page.h)
        near = [
            (word.box.centre.y < each.on_page.centre.y, page.passages[word.passage].text in agreed)
            for word in page.words
            if word.passage is not None and word.sight == "shown" and word.box.overlaps(column)
        ]
        return is_wordy(each.seen) and set(near) == {(True, True), (False, True)}

    def was_clicked_up(self, difference: Difference) -> bool:
        """Whether it came or went with a click that no step was found for."""
        return any(
            each.in_video.overlaps(difference.in_video) and is_part_of(difference.seen, each.line)
            if each.seen
            else not difference.seen and each.keys == difference.keys
            for each in self._dispatcher.clicks.unanswered
        )

    def _texts(self, goal: Screen) -> list[Difference]:
        return in_text(self._mirror.lacking(goal))

    def _bring_forms_to(self, goal: Screen, may_send: bool) -> None:
        if not self._mirror.missed(goal, least=OTHER_SCREEN_WORDS):
            self._forms.tick_before_it_is_hidden(goal)
            self._forms.pass_through_choices(goal)
            self._forms.bring_to(goal, lambda element: may_send or element.kind == "toggle")
            if may_send:
                self._forms.catch_up(goal)
            else:
                self._forms.put_off(goal)

    def doubts(self, until: float) -> list[Action]:
        """The pauses that may have been clicks, and further changes under a pointer that has clicked."""
        pauses = [each for each in self._video.reading.actions if not each.likely and self._reached < each.at]
        repeats = [
            each for each in self._dispatcher.clicks.repeats if self._mirror.seen.at < each.after.at <= until
        ]
        doubts = sorted([*repeats, *pauses], key=lambda each: each.at)
        waiting = (each for each in doubts if each.at <= until and not self._dispatcher.is_absorbed(each))
        return [
            each for each in waiting if not (self._edits.is_deleted(each) or self._video.is_in_window(each))
        ]

    def _doubts_as_they_come(self, until: float) -> Iterator[Action]:
        """One that turns out to be a click may have been followed by a second."""
        waiting, had = self.doubts(until), set[Action]()
        while waiting:
            had.add(doubt := waiting.pop(0))
            yield doubt
            repeats = (each for each in self.doubts(until) if each.at > doubt.at and each not in had)
            waiting = sorted(dict.fromkeys([*waiting, *repeats]), key=lambda each: each.at)

    def _may_leave_no_trace(self, doubt: Action) -> bool:
        """A box that is ticked and unticked again, or a button whose work does not show."""
        return len(doubt.answers) > 1 or presses_a_button(doubt, self._mirror)

    def _brings_text(self, doubt: Action) -> bool:
        """Such as an error, which may be gone again by the next cue."""
        before, after = self._video.screen(doubt.before), self._video.screen(doubt.after)
        if not doubt.changed or not after.lines:
            return False
        known = " ".join(line.text for line in before.lines)
        return any(len(line.words) > 1 and not is_part_of(line.text, known) for line in after.lines)

    def brings(self, doubt: Action, lacking: Sequence[Difference]) -> bool:
        """Whether one of these lines came while the pointer paused on a control."""
        before, after = (line_keys(self._video.screen(each).lines) for each in (doubt.before, doubt.after))
        if not any(key_of(each.line) in after - before for each in lacking if each.seen):
            return False
        binding = bound(doubt, self._mirror)[1]
        return binding is not None and binding.element.kind == "control"

    def _try_doubt(self, doubt: Action) -> None:
        """Only if the video changes then, or before the next cue, in a way that the page lacks."""
        mirror, video = self._mirror, self._video
        self.pass_over(doubt.at)
        later = (
            each.before
            for each in video.reading.actions
            if each.before.at > doubt.before.at and each.at > doubt.at
        )
        latest = max(next(later, video.reading.last), doubt.after, key=lambda each: each.at)
        if any(cue.typed and cue.before.at <= doubt.before.at for cue in video.following(doubt)[:1]):
            latest = doubt.after  # what comes later is the typing's
        if self._dispatcher.is_absorbed(doubt) or (
            latest.at <= mirror.seen.at and not self._may_leave_no_trace(doubt)
        ):
            return
        is_overtaken = doubt.before.at < mirror.seen.at and mirror.missed(video.screen(doubt.before))
        if is_overtaken or self._is_part_of_an_answer(doubt):
            return
        is_repeat = doubt in self._dispatcher.clicks.repeats
        doubt = doubt if is_repeat else from_its_beginning(doubt, mirror)
        before = self._dispatcher.stand_before(doubt)
        if mirror.missed(before, least=OTHER_SCREEN_WORDS):
            return
        known = {each.keys for each in mirror.verdict(before).open}
        afters = dict.fromkeys([doubt.after, doubt.after if is_repeat else latest])
        news = (
            (after, [e for e in mirror.lasting(video.screen(after)) if e.keys not in known])
            for after in afters
        )
        after, brought = next((each for each in news if each[1]), (doubt.after, []))
        if is_repeat and not is_on_a_box(doubt, self._mirror):
            brought = [each for each in brought if each.kind != "state"]
        is_slight = size_of(brought) < MISSED_WORDS and not any(e.element or e.is_recount for e in brought)
        if brought and is_slight and not is_repeat and waits_on_its_button(doubt, self._mirror):
            brought = []
        if brought or self._may_leave_no_trace(doubt):
            self._script.note(doubt.at, "a pause", "may have been a click", brought)
            self._bring_forms_to(before, bool(in_text(brought)))
            mirror.accept(before)
            self._dispatcher.act(replace(doubt, after=after), None)

    def _ask_if_it_sends(self, pause: Action) -> None:
        """A form that is refused may come back just as it was, so that the video can't tell."""
        dispatcher, mirror = self._dispatcher, self._mirror
        if (
            not (pause.point and pause.before.pointer)
            or dispatcher.is_absorbed(pause)
            or dispatcher.has_clicked(pause.point)
        ):
            return
        binding = bound(pause, mirror)[1]
        if binding and binding.element.submits and not waits_on_its_button(pause, mirror):
            name = quoted(binding.element.name or binding.element.value)
            self._script.doubt(
                f"The pointer rests on {name}, but nothing changes. Add a step if it was clicked", pause.at
            )

    def _is_part_of_an_answer(self, doubt: Action) -> bool:
        """A page draws itself bit by bit, and has another control where the pointer still rests."""
        last, page = self._performer.last, self._stage.snapshot
        if not (last and last.element and doubt.point and self._dispatcher.has_clicked(doubt.point)):
            return False
        is_gone = last.page_before.document != page.document or not page.element(last.element.number)
        return is_gone and max([doubt.after.at, *(each.at for each in doubt.answers)]) <= self._mirror.seen.at

    def _try_unreported_clicks(self, goal: Screen) -> None:
        """With no pointer, any screen on the way that the page lacks may be the answer to one."""
        mirror, video = self._mirror, self._video
        screens = [] if video.has_pointer else video.screens_between(mirror.seen.at, goal.at)
        for before, after in pairwise(screens):
            if before.at < mirror.seen.at:
                continue
            if not any(is_wordy(each.seen) for each in mirror.missed(after)) or mirror.missed(before):
                continue
            at = (before.at + after.at) / 2
            cue = Action("click", at, at, before.keyframe, after.keyframe, unhovered=mirror.seen.keyframe)
            likeliest, last = (
                suspects(cue, mirror.verdict(before), mirror, least=PROBABLE),
                self._performer.last,
            )
            likeliest = [each for each in likeliest if not is_picker(each)]  # its value tells of the choice
            # What was clicked last lights up anyway, and must not be sent twice for that.
            if likeliest and not (last and last.element and last.element.box == likeliest[0].box):
                self._bring_forms_to(before, may_send=True)
                self._dispatcher.clicks_unpointed(replace(cue, likely=False))

    def _try_clicks_at_rest(self, goal: Screen) -> bool:
        """Goes from change to change, where the reader has joined several. True if that took a step."""
        mirror, last, clicks = self._mirror, self._performer.last, self._dispatcher.clicks
        screens = self._video.all_screens_between(mirror.seen.at, goal.at)
        for before, after in pairwise(screens):
            if before.at < mirror.seen.at or not (points := self._video.resting_places(before)):
                continue
            mirror.scroll_like(before)
            known = {each.keys for each in in_text(mirror.lasting(before))}
            if mirror.missed(before):
                continue
            mirror.scroll_like(after)
            new = (each for each in in_text(mirror.lasting(after)) if each.keys not in known)
            if all(is_spoilt_by_the_pointer(each, after) for each in new):
                continue
            at = before.at + 1e-2
            for cue in (
                Action("click", at, at, before.keyframe, after.keyframe, e, likely=False) for e in points
            ):
                binding = bound(cue, self._mirror)[1]
                if binding and not (binding.element.is_inert or clicks.has_tried(binding.element)):
                    self._bring_forms_to(before, may_send=True)
                    mirror.accept(self._dispatcher.stand_before(cue))
                    clicks.click(cue)
                    break
        mirror.scroll_like(max(goal, mirror.seen, key=lambda each: each.at))
        return self._performer.last is not last

    def _try_unseen(self, goal: Screen) -> None:
        if self._mirror.missed(goal):
            self._forms.pass_through_entries(goal)
        seen, lacking, page = self._mirror.seen, self._mirror.lacking(goal), self._stage.snapshot
        cue = Action("press", (seen.at + goal.at) / 2, seen.at, seen.keyframe, goal.keyframe, likely=False)
        candidates = list(unseen_keys(lacking, page, self._performer.last))
        if self._video.leaves_the_page(seen.at, goal.at):
            candidates[:0] = by_the_browser(goal, page, self._script.address_of(goal.path or ""))
        elif not goal.pointer or not seen.pointer:
            note = "The video shows where this link leads, but not the click"
            candidates[:0] = [Candidate(Step("click"), link, note=note) for link in links_to(goal, page)[:1]]
        candidates[:0] = entering_a_field(lacking, self._mirror.verdict(goal))
        candidates[:0] = ticking_back(self._performer.last, goal, self._mirror)
        candidates[:0] = going_back(lacking, page, self._performer.done)
        self._attempts.first_that_fits(candidates, cue)
