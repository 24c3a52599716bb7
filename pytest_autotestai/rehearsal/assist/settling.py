"""One stop, from the question until the page follows the video again."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Literal

from pytest_autotestai.cases.describe import describe, describe_target
from pytest_autotestai.cases.model import Target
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
from pytest_autotestai.rehearsal.performer import Performed, Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import Halt, Stop, told
from pytest_autotestai.rehearsal.video import Screen

WayOn = Literal["again", "next"]  # with the step that stopped, or with the one after it
_Outcome = WayOn | Literal["give up"] | None  # None asks on

MOST_GOALS = 6
_REQUESTS = {
    "start": "Bring the app to the video's first page, by signing in or through the address bar.",
    "step": "Bring the app to what the video shows. If you only type, press Go on afterwards.",
    "end": "If the video does something more, do it in the app. If you only type, press Go on afterwards.",
    "pointing": "Click what the test should expect to see in the app.",
}


class Settling:
    def __init__(
        self,
        halt: Halt,
        mirror: Mirror,
        performer: Performer,
        script: Script,
        search: Search,
        dialogue: Dialogue,
        showing: Showing,
    ) -> None:
        self._halt, self._mirror, self._performer, self._script = halt, mirror, performer, script
        self._search, self._dialogue, self._showing = search, dialogue, showing
        self._video, self._stage = mirror.video, mirror.stage
        self._recorder, self._mending = (
            Recorder(mirror.stage.player),
            Mending(mirror, performer, script, search),
        )
        self._cause = halt.stop.cause
        self._judged = len(performer.done) - halt.is_performed  # steps with which the page followed the video
        self._shown = 0  # gestures
        self._is_pointing = False
        self._fitted = list(filter(self._fits, self._goals(ahead=MOST_GOALS)))  # these tell nothing

    def way_on(self) -> WayOn | None:
        """Raises Closed."""
        moment, outcome = self._moment(), None
        with self._recorder.recording():
            while outcome is None:
                outcome = self._ask(moment)
        return None if outcome == "give up" else outcome

    @cached_property
    def _goal(self) -> Screen:
        halt = self._halt
        is_before = halt.cue is not None and halt.stop.screen.at <= halt.cue.before.at
        return (
            self._video.screen(halt.cue.after)
            if halt.cue and halt.has_arrived and is_before
            else halt.stop.screen
        )

    @cached_property
    def _cue(self) -> Action:
        """For the steps that are shown."""
        halt, seen = self._halt, self._mirror.seen
        last = max((step.at or 0 for step in self._script.settled), default=0)
        at = halt.cue.at if halt.cue and halt.has_arrived else max(last, (seen.at + self._goal.at) / 2)
        return Action("click", at, at, seen.keyframe, self._goal.keyframe)

    @property
    def _is_written(self) -> bool:
        """Whether it is a verified step or a person's that has failed."""
        step = self._halt.step
        return step is not None and not step.is_guess and self._halt.has_arrived

    @property
    def _decisive(self) -> Performed | None:
        """Of the steps since the page last followed the video: the latest that wrote, or else the latest."""
        return max(reversed(self._performer.done[self._judged :]), key=lambda done: done.wrote, default=None)

    @property
    def _has_acted(self) -> bool:
        return self._decisive is not None or self._shown > 0

    def _moment(self) -> Moment:
        halt = self._halt
        if halt.step is None:
            title = f"The {halt.place} of the video"
        else:
            title = describe(halt.step) if halt.has_arrived else f"Before {describe(halt.step)}"
        start = halt.cue.at if halt.cue and halt.has_arrived else min(self._mirror.seen.at, self._goal.at)
        return Moment(title, start, self._goal)

    def _ask(self, moment: Moment) -> _Outcome:
        request = _REQUESTS["pointing" if self._is_pointing else self._halt.place]
        marked = [each.in_video for each in self._mirror.lasting(self._goal) if each.seen]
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
        halt, step = self._halt, self._halt.step
        for mend in self._mending.of_what_opened():
            yield Choice(mend.label, partial(self._mend, mend.act), mend.takes_text)
        if entry := self._script.entry_of(halt.stop.collides):
            yield Choice(f"Make “{entry.value}” unique in each run", lambda _: self._make_unique())
        if self._is_written:
            yield Choice("Try this step again", lambda _: "again")
        if not (step and step.is_expectation):
            yield Choice("Go on", lambda _: self._go_on())
        if (self._has_acted or not halt.has_arrived) and self._differences():
            yield Choice("This is fine, this once", lambda _: self._let_pass([]))
            if areas := self._areas():
                names = ", ".join(map(describe_target, areas))
                yield Choice(f"This is always fine: ignore {names}", lambda _: self._let_pass(areas))
        if halt.place == "end" or (step and step.is_expectation):
            yield Choice("Point at what to expect", lambda _: self._begin_to_point())
        if step and halt.has_arrived:
            yield Choice("Skip this step", lambda _: self._skip())
        if last := self._performer.last:
            yield Choice(f"Take back: {describe(last.step)}", lambda _: self._take_back())
        yield Choice("Stop here", lambda _: "give up")

    def _perform_the_gestures(self) -> None:
        if gestures := self._recorder.take():
            self._shown += len(gestures)
            self._showing.perform(gestures, self._cue)

    def _mend(self, act: Callable[[str], None], text: str) -> _Outcome:
        act(text)
        return self._after_a_step()

    def _after_a_step(self) -> _Outcome:
        """Goes on as soon as the page is like a screen that was out of reach."""
        goals = [each for each in self._goals(self._shown) if each is self._goal or each not in self._fitted]
        self._mirror.scroll_like(self._goal)
        if goal := next(filter(self._fits, goals), None):
            return self._go_on_from(goal)
        self._cause = f"Still, {told(self._differences())}" if self._differences() else self._cause
        return None

    def _go_on(self) -> _Outcome:
        """The person says that they are done, so what the search would let pass is no obstacle."""
        halt = self._halt
        if (self._has_acted or not halt.has_arrived) and (outcome := self._after_a_step()):
            return outcome
        if self._has_acted and self._search.is_near(nearest := self._nearest()):
            return self._go_on_from(nearest)
        is_before = halt.cue is not None and halt.stop.screen.at <= halt.cue.before.at
        if self._shown and is_before and self._search.is_near(halt.stop.screen):
            self._search.go_on_from(halt.stop.screen)  # an obstacle has been cleared
            return "again"
        return None

    def _go_on_from(self, screen: Screen) -> WayOn:
        if self._halt.place != "start":
            self._search.go_on_from(screen, self._decisive)
        return self._onwards()

    def _onwards(self) -> WayOn:
        return "next" if self._halt.place == "start" or self._halt.has_arrived else "again"

    def _let_pass(self, areas: list[Target]) -> _Outcome:
        screen, differences = self._nearest(), self._differences()
        self._script.ignore += areas
        self._stage.ignore += areas
        self._stage.touched()
        if not areas:
            self._script.doubt(f"You said that this is fine: {told(differences)}", screen.at)
        if self._halt.place != "start" and self._search.let_pass(screen, differences, self._decisive):
            return self._onwards()
        return self._go_on_from(screen)

    def _skip(self) -> _Outcome:
        step, cue = self._halt.step, self._halt.cue
        if self._halt.is_performed and not self._shown and self._has_acted:
            self._take_back()
        if step and step.at is not None:
            self._script.deleted_at.append(step.at)
            self._search.edits.leave_out(step.at, cue)
        return "next"

    def _take_back(self) -> _Outcome:
        self._recorder.listen("off")
        self._cause = self._mending.take_back()
        self._shown = max(0, self._shown - 1)
        self._judged = min(self._judged, len(self._performer.done))
        return None

    def _make_unique(self) -> _Outcome:
        self._recorder.listen("off")
        if self._mending.make_unique(self._halt):
            return "again"
        self._search.let_pass(self._halt.stop.screen, self._halt.stop.differences, self._decisive)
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
        return self._let_pass([]) if self._halt.place == "end" and self._differences() else self._onwards()

    def _goals(self, ahead: int) -> list[Screen]:
        """The person may go a step or two beyond the one that stopped."""
        if self._halt.place != "step" or self._is_written:
            return [self._goal]
        cues = [cue for cue in self._video.reading.actions if cue.likely and cue.after.at > self._goal.at]
        keyframes = (each for cue in cues[: ahead + 1] for each in (cue.before, cue.after))
        later = (self._video.screen(each) for each in keyframes if each.at > self._goal.at)
        last = [] if cues[ahead + 1 :] else [self._video.screen(self._video.reading.last)]
        return list(dict.fromkeys([self._goal, *later, *last]))[:MOST_GOALS]

    def _fits(self, screen: Screen) -> bool:
        if self._halt.place == "start":
            return self._mirror.verdict(screen).share >= SAME_LANGUAGE_SHARE
        return not self._mirror.lasting(screen)

    def _nearest(self) -> Screen:
        goals = self._goals(self._shown - 1) if self._shown else [self._goal]
        return min(goals, key=lambda screen: self._mirror.verdict(screen).distance)

    def _differences(self) -> list[Difference]:
        is_as_it_stopped = not self._shown and self._has_acted == self._halt.is_performed
        return self._mirror.lasting(self._nearest()) or list(
            self._halt.stop.differences if is_as_it_stopped else ()
        )

    def _areas(self) -> list[Target]:
        """None unless each difference lies in one."""
        areas = [
            name_area(self._stage.page, each.on_page.centre) for each in self._differences()[:MOST_GOALS]
        ]
        return list(dict.fromkeys(filter(None, areas))) if all(areas) else []
