"""Tries candidates for one moment of the video, and keeps the first with which the page follows it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.counting import clicks_needed
from pytest_autotestai.rehearsal.candidates.pointer import Candidate
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, grave, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy, line_keys
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop, differing
from pytest_autotestai.rehearsal.values.edits import filled_by_the_app, of_another_record, wiped
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.player import FailedStep

MOST_GOALS = 6
LEFT_SHARE = 0.5  # of the differences; with more left, the step has not had its effect
STAYED_SHARE = 0.75  # of a screen's words that the page had before the step
NOISE_WORDS = 2
LATE_ANSWER_S = 3.0
QUICKEST_S = 0.4  # from one click to the next, if the pointer has moved


@dataclass(frozen=True)
class Failure:
    differences: tuple[Difference, ...]
    screen: Screen
    has_had_its_effect: bool = False  # for the most part, so another candidate would not do better


class Attempts:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage = mirror.video, mirror.stage

    def first_that_fits(self, candidates: Iterable[Candidate], cue: Action, *, is_sure: bool = False) -> bool:
        """False if none fits and the page is as it was. Stops where a wrong one can't be taken back.

        If the video `is_sure` to show this action, what the first candidate brought up instead is a stop too.
        """
        page, has_left_trace, contradiction = self._stage.snapshot, False, None
        candidates, scrolled_like = list(candidates), self._mirror.scrolled_like
        if candidates[1:]:
            self._script.note(cue.at, "candidates", ", ".join(map(str, candidates)))
        for candidate in candidates:
            element = candidate.element and self._found_again(candidate.element, page)
            if (has_left_trace and candidate.needs_no_trace) or (candidate.element and not element):
                continue
            before = self._expect(cue)
            if (done := self._performed(candidate.step, element, cue)) is None:
                continue
            if (failure := self._judged(done, cue, before)) is None or self._counts_on(done, cue, before):
                if candidate.note:
                    self._script.doubt(candidate.note, done.step.at)
                return True
            has_left_trace = not self._performer.left_no_trace(done)
            is_early = _is_still_being_filled(before.get(failure.screen))
            is_sent = has_left_trace and (done.is_final or candidate.is_final)
            if is_sent and not is_early and self.is_ahead_of(failure.screen):
                return True
            has_slipped = not done.wrote and wiped(failure.differences, done.page_before)
            is_meant = not (element and element.is_inert) and not (
                has_slipped or self._has_strayed(done, before)
            )
            is_telling = is_sure and has_left_trace and is_meant
            # Escape closes a dialog as its button would, but does none of the rest.
            is_guessed_key = element is None and candidate is not candidates[0]
            if self._may_go_on_to_a_double_click(done, candidate, candidates):
                continue
            if (
                (failure.has_had_its_effect and not (is_guessed_key or self._video.has_no_place_for(cue)))
                or (is_telling and candidate.is_final)
                or not self._performer.undo()
            ):
                raise self._stop(failure)
            if has_slipped:
                self._script.doubt(
                    "A click here is left out: it empties the form, but the video keeps the entries", cue.at
                )
            contradiction = contradiction or (failure if is_telling and (element or cue.loads) else None)
            self._mirror.scroll_like(scrolled_like)
        if contradiction:
            raise self._stop(contradiction)
        return False

    def _counts_on(self, done: Performed, cue: Action, before: dict[Screen, Verdict]) -> bool:
        """Repeats a click as often as the video's number says. Stops if the page differs even so."""
        goal = self._video.screen(cue.after)
        if done.step.verb != "click" or done.element is None or (done.is_final and not done.stored_before):
            return False
        screens = self._video.all_screens_between(cue.before.at, goal.at)
        is_series = any(each.step.target == done.step.target for each in self._performer.done[-2:-1])
        count = clicks_needed(before[goal], self._mirror.verdict(goal), screens, is_series=is_series)
        if count is None:
            return False
        for _ in range(count - 1):
            again = replace(done.step, at=self._script.free_time(done.step, cue.at))
            self._performer.as_written(again, cue, done.element)
            self._performer.merge_repeats()
        if failure := self._judged(self._performer.done[-1], cue, before):
            raise self._stop(failure)
        self._script.doubt("These clicks are counted by the number that they change", done.step.at)
        return True

    def _may_go_on_to_a_double_click(
        self, done: Performed, tried: Candidate, candidates: Sequence[Candidate]
    ) -> bool:
        """A click that can't be taken back stays, since a double click begins with one anyway."""
        following = candidates[candidates.index(tried) + 1 :][:1]
        is_next = any(each.step.verb == "dblclick" and each.element == tried.element for each in following)
        is_here = done.page_before.document == self._stage.snapshot.document
        return is_next and is_here and done.is_final and not done.wrote and not self._stage.opened.is_any

    def require(self, act: Callable[[], None], cue: Action) -> None:
        """For a step that has no rival."""
        before = self._expect(cue)
        act()
        if failure := self._judged(self._performer.done[-1], cue, before):
            raise self._stop(failure)

    def _has_strayed(self, done: Performed, before: dict[Screen, Verdict]) -> bool:
        """A link has left the page on which the video stays, so the click was on something beside it."""
        has_left = done.element and done.element.link and done.page_before.url != self._stage.snapshot.url
        return (
            bool(has_left) and not done.wrote and all(each.share >= STAYED_SHARE for each in before.values())
        )

    def _performed(self, step: Step, element: Element | None, cue: Action) -> Performed | None:
        """None for a click on nothing that something is in the way of."""
        settled = len(self._script.settled)
        try:
            return self._performer.do(step, element, cue)
        except FailedStep as failure:
            if not (element and element.is_inert):
                raise
            self._script.cut(settled)
            self._script.note(cue.at, describe(failure.step), failure.finding.text)
            return None

    def _expect(self, cue: Action) -> dict[Screen, Verdict]:
        """Call before a step: how far the page is from the screens that should follow."""
        goals = [self._video.screen(cue.after), self._video.settled(cue)]
        self._mirror.foresee(goals)
        # A screen that the page has already, as after a dialog is closed again, tells nothing of the step.
        further = (self._video.screen(each.after) for each in self._parts_of(cue))
        return {goal: self._mirror.verdict(goal) for goal in (*goals, *filter(self._mirror.lasting, further))}

    def _judged(self, done: Performed, cue: Action, before: dict[Screen, Verdict]) -> Failure | None:
        """Waits for the page to become one of the screens after the cue, and accepts that one."""
        mirror, step = self._mirror, done.step
        if step.download is not None:
            return None  # what the video shows next is the browser's own list of downloads
        was = next(iter(before.values()))
        if (back := self._performer.outside.back_on_page) and back.at > cue.at:
            cue = replace(cue, at=back.at - 1e-3, until=back.at, after=back.keyframe, answers=())
        is_result = (done.wrote and not self._signs_in()) or not self._video.following(cue)
        main = list(dict.fromkeys([self._video.screen(cue.after), self._video.settled(cue)]))
        paused = [] if self._performer.left_no_trace(done) else self._paused_on(cue, before)
        others = [goal for goal in dict.fromkeys([*self._passing(cue), *before, *paused]) if goal not in main]
        is_aimless = done.element is None or done.element.is_inert
        if (is_aimless or self._video.has_no_place_for(cue)) and self._performer.left_no_trace(done):
            others = []  # the page was like one of them before
        if not self._video.has_pointer:  # a guess proves nothing by a screen that only has its hover
            texts = line_keys(self._video.screen(cue.before).lines)
            others = [goal for goal in others if line_keys(goal.lines) != texts]
        fitting: list[Screen] = []

        def unmet(goal: Screen) -> list[Difference]:
            now, page = mirror.verdict(goal).open, done.page_before
            return (
                filled_by_the_app(now, cue, self._video, page)
                or wiped(now, page)
                or of_another_record(now, page)
                or self._unmet(goal, before.get(goal, was), is_result, self._performer.left_no_trace(done))
            )

        def is_skipped_to(goal: Screen) -> bool:
            """With no pointer, the step may be the next one, and what is lacking have come of this."""
            is_later = goal.at > main[-1].at and not self._video.has_pointer
            return is_later and any(is_wordy(each.seen) for each in in_text(mirror.lasting(goal)))

        def has_its_own(passing: Screen) -> bool:
            """The page has opened something else than the video, which has yet to answer there."""
            extra = ({e.passage for e in mirror.lasting(goal) if e.shown} for goal in (passing, *main))
            new = (each.text for each in set.intersection(*extra) if each and each.floating)
            words = sum(len(text.split()) for text in new if text not in done.page_before.whole_texts)
            return words >= OTHER_SCREEN_WORDS

        def fits(goals: Sequence[Screen]) -> bool:
            met = (goal for goal in goals if not (unmet(goal) or is_skipped_to(goal)))
            fitting.extend(islice((goal for goal in met if goal in main or not has_its_own(goal)), 1))
            return bool(fitting)

        mirror.scroll_like(main[0])

        def fits_if_pointed_at(goal: Screen) -> bool:
            """The pointer may have gone on to something that opens under it."""
            if goal.pointer is None or self._performer.left_no_trace(done):
                return False
            mirror.point_at(goal.pointer, goal)
            return fits([goal])

        if not (
            fits(main)
            or mirror.wait_until(lambda: fits(main) or fits(others), main[-1].at - cue.until)
            or any(map(fits_if_pointed_at, main))
        ):
            nearest = min(
                main,
                key=lambda goal: (mirror.verdict(goal).distance + 1) / (before.get(goal, was).distance + 1),
            )
            now = mirror.verdict(nearest)
            self._script.note(cue.at, describe(step), "does not fit", now.open)
            return Failure(
                tuple(unmet(nearest)), nearest, now.distance < LEFT_SHARE * before.get(nearest, was).distance
            )
        goal = fitting[0]
        if rest := mirror.lasting(goal):  # a further action may have brought it
            is_noise = not any(is_wordy(each.seen) for each in rest)
            earlier = (
                each
                for each in others
                if each.at < goal.at and not (mirror.lasting(each) if is_noise else self._lacks_words(each))
            )
            goal = max(earlier, key=lambda each: each.at, default=goal)
        if (is_aimless or not before.get(goal, was).open) and self._is_idle(done):
            self._script.note(cue.at, describe(step), "left out: nothing came of it")
            self._performer.forget()
            self._stage.restore_focus(done.page_before.focus if is_aimless else None)
            return None
        self._keep(done, goal, cue.at)
        if goal.at > main[-1].at and self._parts_of(cue):
            mirror.absorbed = max(mirror.absorbed, goal.at - 1e-3)
        self._performer.merge_repeats()
        self._performer.merge_into_a_double_click()
        return None

    def _lacks_words(self, screen: Screen) -> bool:
        """A picture's specks are read as digits, which come and go."""
        return any(each.shown or each.element or is_wordy(each.seen) for each in self._mirror.lasting(screen))

    def _is_idle(self, done: Performed) -> bool:
        return (
            done.step.verb in ("click", "hover", "press")
            and not done.is_final
            and done.page_before.marked == self._stage.snapshot.marked
            and self._performer.left_no_trace(done)
            and not self._stage.aftermath().changed
        )

    def is_ahead_of(self, screen: Screen) -> bool:
        """The last step's answer may come later in the video, where the reader took it for another's."""
        mirror, since, done = self._mirror, screen.at, self._performer.done[-1]
        later = self._video.screens_between(since + 1e-3, since + LATE_ANSWER_S)[:MOST_GOALS]
        goal = next((screen for screen in later if not mirror.lasting(screen)), None)
        if goal:
            self._keep(done, goal, since)
            mirror.absorbed = max(mirror.absorbed, goal.at - 1e-3)
        return goal is not None

    def _keep(self, done: Performed, goal: Screen, at: float) -> None:
        self._script.note(at, describe(done.step), f"fits {goal.at:.1f} s", self._mirror.verdict(goal).open)
        self.expect_the_result(done, goal)
        self._mirror.accept(goal)

    def expect_the_result(self, done: Performed, goal: Screen) -> None:
        wrote = done.wrote and not self._signs_in()
        self._performer.expectations.of_step(done.page_before, goal, wrote=wrote)

    def _stop(self, failure: Failure) -> Stop:
        typed, is_close = self._script.typed, failure.has_had_its_effect
        return differing(failure.differences, failure.screen, typed, is_close=is_close)

    def _passing(self, cue: Action) -> list[Screen]:
        """The first steady screen may be a passing one, and the last may hold more than this step did."""
        video = self._video
        acts = (each.before for each in video.following(cue) if each.verb != "hover")
        between = video.screens_between(cue.after.at, next(acts, video.reading.last).at)
        answers = map(video.screen, cue.answers)
        return [*between[:MOST_GOALS], *between[-1:], *answers]

    def _paused_on(self, cue: Action, goals: Iterable[Screen]) -> list[Screen]:
        """A pause on the way may have been a second click, whose answer the reader gave to this one."""
        end = max(goal.at for goal in goals)
        pauses = (each.before for each in self._video.reading.actions if not each.likely)
        return [self._video.screen(each) for each in pauses if cue.at + QUICKEST_S < each.at < end]

    def _parts_of(self, cue: Action) -> list[Action]:
        """The next cue, if the reader may have taken a part of this action, or of its answer, for one."""

        def may_be_part(each: Action) -> bool:
            if each.verb == "press":
                return cue.verb != "fill"
            if each.verb != "click" or not (cue.point and each.point):
                return False
            is_unseen = not (cue.before.pointer or each.before.pointer)
            return is_unseen or each.at - cue.at < QUICKEST_S

        return list(filter(may_be_part, self._video.following(cue)[:1]))

    def _unmet(self, goal: Screen, was: Verdict, is_result: bool, left_no_trace: bool) -> list[Difference]:
        now, typed = self._mirror.verdict(goal), self._script.typed
        # Forms are brought to the video's state later. Only what the app writes there is this step's.
        own = [each for each in now.open if not each.element or self._is_output(each, was)]
        is_in_place = (was.page.document, was.page.url) == (now.page.document, now.page.url)
        recounted = [each for each in own if is_in_place and each.is_other_number and each.passage]
        if unmet := grave(own, typed, is_result=is_result) or recounted:
            return unmet
        remaining, expected = (grave(some, typed, is_result=True) for some in (own, was.open))
        left, due = size_of(remaining), size_of(expected)
        has_grown = left > max(NOISE_WORDS, due)
        is_left = left_no_trace or (left > LEFT_SHARE * due and (due > NOISE_WORDS or self._is_unmoved(was)))
        # Closing a large menu does not make up for a small panel that should have come.
        lacks, was_to_come = (_words_only_filmed(some) for some in (remaining, in_text(expected)))
        has_not_come = lacks > max(2 * NOISE_WORDS, LEFT_SHARE * was_to_come) and was_to_come > 0
        return remaining if has_grown or has_not_come or (due and is_left) else []

    def _is_unmoved(self, was: Verdict) -> bool:
        """A word or two that are due may be noise, unless the page has hardly changed at all."""
        return abs(len(was.page.words) - len(self._stage.snapshot.words)) <= 2 * NOISE_WORDS

    def _is_output(self, difference: Difference, was: Verdict) -> bool:
        field = difference.element
        assert field is not None
        then = was.page.element(field.number) if was.page.document == self._stage.snapshot.document else None
        is_rewritten = then is not None and then.value != field.value and difference.kind == "value"
        return difference.kind == "value" and (field.locked or (is_rewritten and bool(field.value)))

    def _signs_in(self) -> bool:
        """What a sign-in brings up is a place to start from, not a result."""
        earlier = [done.step for done in self._performer.done[:-1] if done.step.verb != "check"]
        return bool(earlier) and earlier[-1].secret is not None

    def _found_again(self, element: Element, page: Snapshot) -> Element | None:
        """On a page that was loaded again."""
        now = self._stage.snapshot
        if now.document == page.document and now.element(element.number):
            return now.element(element.number)
        return now.successor_of(element)


def _is_still_being_filled(was: Verdict | None) -> bool:
    """The screen after a cue shows the page from before the step, with another text in a field."""
    differences = was.open if was else ()
    is_edited = any(each.kind == "value" and each.seen for each in differences)
    return is_edited and size_of(in_text(differences)) <= NOISE_WORDS


def _words_only_filmed(differences: Iterable[Difference]) -> int:
    return sum(
        len(each.seen.split()) for each in differences if is_wordy(each.seen) and not each.is_near_miss
    )
