"""One stop, from the question until the page follows the video again."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Literal

from pytest_autotestai.cases.describe import describe, describe_target
from pytest_autotestai.cases.model import Step, Target, times_of
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.locating.naming import name_area
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.assist.dialogue import Choice, Dialogue, Moment
from pytest_autotestai.rehearsal.assist.mending import Mending
from pytest_autotestai.rehearsal.assist.recorder import Recorder
from pytest_autotestai.rehearsal.assist.showing import Showing
from pytest_autotestai.rehearsal.candidates.opening import SAME_LANGUAGE_SHARE
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import MOST_LISTED, Impasse, Stop, told
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.targets import locate

WayOn = Literal["again", "next"]  # with the step that stopped, or with the one after it
_Outcome = WayOn | Literal["give up"] | None  # None asks on

MOST_GOALS = 6
MOST_ENTRIES = 3  # that are offered as the one that collides
MOST_IGNORED = 6  # differences; more are no small part of the page
_REQUESTS = {
    "start": "Bring the app to the video's first page, by signing in or through the address bar.",
    "step": "Bring the app to what the video shows. If you only type, press Go on afterwards.",
    "result": "If the app is right, say that this is fine. If a step is missing, do it in the app.",
    "end": "If the video does something more, do it in the app. If you only type, press Go on afterwards.",
    "pointing": "Click what the test should expect to see in the app.",
}


class Consultation:
    def __init__(
        self,
        impasse: Impasse,
        mirror: Mirror,
        performer: Performer,
        script: Script,
        search: Search,
        dialogue: Dialogue,
        showing: Showing,
    ) -> None:
        self._impasse, self._mirror, self._performer, self._script = impasse, mirror, performer, script
        self._search, self._dialogue, self._showing = search, dialogue, showing
        self._video, self._stage = mirror.video, mirror.stage
        self._recorder, self._mending = (
            Recorder(mirror.stage.player),
            Mending(mirror, performer, script, search),
        )
        self._cause = impasse.stop.cause
        self._judged = (
            len(performer.done) - impasse.is_performed
        )  # steps with which the page followed the video
        self._first = performer.last if impasse.is_performed else None  # the rehearsal's own try
        self._shown = 0  # gestures
        self._is_pointing = False
        self._fitted = list(filter(self._fits, self._goals(ahead=MOST_GOALS)))  # these tell nothing

    def way_on(self) -> WayOn | None:
        """Raises Closed."""
        outcome = None
        self._dialogue.begin_a_question()
        with self._recorder.recording():
            while outcome is None:
                outcome = self._ask()
        return None if outcome == "give up" else outcome

    @cached_property
    def _goal(self) -> Screen:
        impasse = self._impasse
        return (
            self._video.screen(impasse.cue.after)
            if impasse.cue and impasse.has_arrived and impasse.is_before_the_cue
            else impasse.stop.screen
        )

    @property
    def _cue(self) -> Action:
        """For the next steps that are shown. They take the place of the one that stopped, or follow it."""
        impasse, seen, goal = self._impasse, self._mirror.seen, self._nearest()
        at = impasse.cue.at if impasse.cue and impasse.has_arrived else (seen.at + goal.at) / 2
        at = max(
            goal.at if impasse.is_performed and self._decisive else at, *times_of(self._script.settled), 0
        )
        return Action("click", at, at, seen.keyframe, goal.keyframe)

    @property
    def _is_written(self) -> bool:
        """Whether it is a verified step or a person's that has failed."""
        step = self._impasse.step
        return step is not None and not step.is_guess and self._impasse.has_arrived

    @property
    def _decisive(self) -> Performed | None:
        """Of the steps since the page last followed the video: the latest that wrote, or else the latest."""
        return max(reversed(self._performer.done[self._judged :]), key=lambda done: done.wrote, default=None)

    @property
    def _has_acted(self) -> bool:
        return self._decisive is not None or self._shown > 0

    @property
    def _has_crashed(self) -> bool:
        return any(done.has_crashed for done in self._performer.done[self._judged :])

    def _moment(self) -> Moment:
        """It follows the person who goes a step further."""
        impasse, goal = self._impasse, self._nearest()
        if impasse.step is None:
            title = f"The {impasse.place} of the video"
        elif self._decisive and (impasse.is_performed or self._shown):
            title = f"After {describe(self._performer.done[-1].step)}"
        else:
            title = describe(impasse.step) if impasse.has_arrived else f"Before {describe(impasse.step)}"
        start = impasse.cue.at if impasse.cue and impasse.has_arrived else self._mirror.seen.at
        return Moment(title, min(start, goal.at), goal)

    def _ask(self) -> _Outcome:
        moment, place = self._moment(), self._impasse.place
        kind = "result" if place == "step" and self._has_acted else place
        request = _REQUESTS["pointing" if self._is_pointing else kind]
        marked = [each.in_video for each in self._mirror.lasting(moment.goal) if each.seen]
        choices = list(self._choices())
        self._showing.begin()
        self._recorder.listen("pointing" if self._is_pointing else "acting")
        act = self._dialogue.ask(moment, self._cause, request, choices, marked, self._recorder.has_acted)
        try:
            if self._is_pointing and not act:
                return self._expect()
            self._is_pointing = False
            self._perform_the_gestures()
            return act() if act else self._after_a_step()
        except (Stop, StepFailed) as error:
            self._cause = error.cause if isinstance(error, Stop) else str(error)
            return None

    def _choices(self) -> Iterator[Choice[_Outcome]]:
        impasse, step = self._impasse, self._impasse.step
        for mend in self._mending.of_what_opened():
            yield Choice(mend.label, partial(self._mend, mend.act), mend.takes_text)
        for entry in self._script.colliding_entries(impasse.stop.held)[:MOST_ENTRIES]:
            yield Choice(f"Make “{entry.value}” unique in each run", partial(self._make_unique, entry))
        if self._is_written:
            yield Choice("Try this step again", lambda _: "again")
        elif not self._has_crashed:
            yield Choice("Go on", lambda _: self._go_on())
        if (self._has_acted or not impasse.has_arrived) and self._differences() and not self._has_crashed:
            yield Choice("This is fine, this once", lambda _: self._let_pass([]))
            if areas := self._areas():
                names = ", ".join(map(describe_target, areas))
                yield Choice(f"This is always fine: ignore {names}", lambda _: self._let_pass(areas))
        if impasse.place == "end" or self._has_acted or (step and step.is_expectation):
            yield Choice("Point at what to expect", lambda _: self._begin_to_point())
        has_written = self._decisive is not None and self._decisive.wrote and not self._shown
        if step and impasse.has_arrived and (self._has_crashed or not has_written):
            yield Choice(f"Skip this step: {describe(step)}", lambda _: self._skip())
        if last := self._performer.last:
            yield Choice(f"Take back: {describe(last.step)}", lambda _: self._take_back())
        yield Choice("Stop here", lambda _: "give up")

    def _perform_the_gestures(self) -> None:
        if gestures := self._recorder.take():
            cue, done = self._cue, self._decisive
            if done and done.wrote and self._impasse.stop.is_close and not self._shown:
                self._recorder.listen("off")
                self._search.expect_the_result(done, self._goal)  # before the person moves on from it
            self._shown += len(gestures)
            self._showing.perform(gestures, cue)

    def _mend(self, act: Callable[[str], None], text: str) -> _Outcome:
        act(text)
        return self._after_a_step()

    def _after_a_step(self) -> _Outcome:
        """Goes on as soon as the page is like a screen that was out of reach."""
        goals = [each for each in self._goals(self._shown) if each not in self._fitted]
        if self._is_written:  # only a step that has its effect may take its place
            goals = goals if self._impasse.cue else []
        elif self._goal in self._fitted:
            goals.insert(0, self._goal)
        self._mirror.scroll_like(self._goal)
        if not self._has_crashed and (goal := next(filter(self._fits, goals), None)):
            return self._go_on_from(goal)
        self._cause = f"Still, {told(self._differences())}" if self._differences() else self._cause
        return None

    def _go_on(self) -> _Outcome:
        """The person says that they are done, so what the search would let pass is no obstacle."""
        impasse = self._impasse
        if (self._has_acted or not impasse.has_arrived) and (outcome := self._after_a_step()):
            return outcome
        if self._shown and not self._has_crashed and self._search.is_near(nearest := self._nearest()):
            if left := self._mirror.lasting(nearest):
                self._script.doubt(f"After the steps that you showed, {told(left, MOST_LISTED)}", nearest.at)
            return self._go_on_from(nearest)
        if self._shown and impasse.is_before_the_cue and self._search.is_near(impasse.stop.screen):
            self._search.go_on_from(impasse.stop.screen)  # an obstacle has been cleared
            return "again"
        return None

    def _go_on_from(self, screen: Screen) -> WayOn:
        errors = [e for e in self._impasse.stop.differences if e.error]
        if errors and self._first and self._first in self._performer.done:
            self._script.doubt(f"The test keeps a step after which {told(errors)}", self._first.step.at)
        if self._impasse.place != "start":
            self._search.go_on_from(screen, self._decisive)
        return self._onwards()

    def _onwards(self) -> WayOn:
        if self._is_written and (step := self._impasse.step):
            self._script.doubt(f"This step failed, and you took it out: {describe(step)}", step.at)
        return "next" if self._impasse.place == "start" or self._impasse.has_arrived else "again"

    def _let_pass(self, areas: list[Target]) -> _Outcome:
        screen, differences = self._nearest(), self._differences()
        self._script.ignore += areas
        self._stage.ignore += areas
        self._stage.touched()
        if not areas:
            self._script.doubt(f"You said that this is fine: {told(differences, MOST_LISTED)}", screen.at)
        if self._impasse.place != "start" and self._search.let_pass(screen, differences, self._decisive):
            return self._onwards()
        return self._go_on_from(screen)

    def _skip(self) -> _Outcome:
        step, cue = self._impasse.step, self._impasse.cue
        if self._has_crashed or (self._decisive and not self._shown):
            self._take_back()
        if step and step.at is not None:
            self._script.deleted_at.append(step.at)
            self._search.edits.leave_out(step.at, cue)
        return self._onwards()

    def _take_back(self) -> _Outcome:
        self._recorder.listen("off")
        self._cause = self._mending.take_back()
        self._shown = max(0, self._shown - 1)
        self._judged = min(self._judged, len(self._performer.done))
        return None

    def _make_unique(self, entry: Step, _: str) -> _Outcome:
        self._recorder.listen("off")
        stop = self._impasse.stop
        if any(each.passage and (each.passage.message or each.passage.failure) for each in stop.differences):
            self._mending.send_again_with_a_unique(entry, is_the_steps_own=self._impasse.is_performed)
            self._judged = min(self._judged, len(self._performer.done))
            return "again"
        self._mending.make_unique(entry)
        self._script.doubt(
            f"The app held “{entry.value}” already: {told(stop.differences, MOST_LISTED)}", entry.at
        )
        self._search.let_pass(stop.screen, stop.differences, self._decisive)
        return self._onwards()

    def _begin_to_point(self) -> _Outcome:
        self._is_pointing = True
        return None

    def _expect(self) -> _Outcome:
        clicks = [gesture for gesture in self._recorder.take() if gesture.path]
        if not clicks:
            return None
        expectation = self._showing.expectation_for(clicks[-1])
        self._stage.check(expectation)
        self._script.settled.append(expectation)
        self._is_pointing = False
        step = self._impasse.step
        is_all = step.is_expectation if step else not self._differences() and self._impasse.place == "end"
        return self._onwards() if is_all else None

    def _goals(self, ahead: int) -> list[Screen]:
        """The person may go a step or two beyond the one that stopped."""
        if self._impasse.place != "step" or self._is_written:
            return [self._goal]
        cues = [cue for cue in self._video.reading.actions if cue.likely and cue.after.at > self._goal.at]
        keyframes = (each for cue in cues[: ahead + 1] for each in (cue.before, cue.after))
        later = (self._video.screen(each) for each in keyframes if each.at > self._goal.at)
        last = [] if cues[ahead + 1 :] else [self._video.screen(self._video.reading.last)]
        # A written step is performed whatever the page shows, so it would be done twice.
        written = (step.at for step in self._script.coming if step.at and not step.is_guess)
        until = min(written, default=math.inf)
        return list(dict.fromkeys([self._goal, *(each for each in (*later, *last) if each.at <= until)]))[
            :MOST_GOALS
        ]

    def _fits(self, screen: Screen) -> bool:
        if self._impasse.place == "start":
            return self._mirror.verdict(screen).share >= SAME_LANGUAGE_SHARE
        return not self._mirror.lasting(screen)

    def _nearest(self) -> Screen:
        goals = self._goals(self._shown - 1) if self._shown else [self._goal]
        return min(goals, key=lambda screen: self._mirror.verdict(screen).distance)

    def _differences(self) -> list[Difference]:
        is_as_it_stopped = not self._shown and self._has_acted == self._impasse.is_performed
        return self._mirror.lasting(self._nearest()) or list(
            self._impasse.stop.differences if is_as_it_stopped else ()
        )

    def _areas(self) -> list[Target]:
        """None unless each difference lies in one, and none shows what the flow has typed."""
        if len(differences := self._differences()) > MOST_IGNORED:
            return []
        areas = [name_area(self._stage.page, each.on_page.centre) for each in differences]
        found = list(dict.fromkeys(filter(None, areas))) if all(areas) else []
        texts = [text for area in found for text in locate(self._stage.page, area).all_inner_texts()]
        return [] if any(value in text for value in self._script.typed for text in texts) else found
