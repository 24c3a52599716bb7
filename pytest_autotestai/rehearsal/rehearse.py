"""Takes a draft through the live app once, step by step."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

import cv2
from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe, quoted
from pytest_autotestai.cases.model import Case, Step, Target, times_of
from pytest_autotestai.drafting.draft import SAME_MOMENT_S, notes_on_movies
from pytest_autotestai.errors import RehearsalStopped, StepFailed
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.concealing import painted_over
from pytest_autotestai.reading.model import Action, Reading
from pytest_autotestai.rehearsal.assist.assistant import Assistant, WayOn
from pytest_autotestai.rehearsal.candidates.opening import Opening
from pytest_autotestai.rehearsal.closing import close
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.overruling import Overruling
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import STOPPED_HERE, Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.secrets import Secrets
from pytest_autotestai.rehearsal.stops import Impasse, Stop
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.replay.player import Player
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.records import step_key

OTHER_READER_S = 1.5
_ADD_RESIZE = "If the size matters, add a step such as `- resize: 1024x768`"


def rehearse(
    player: Player,
    case: Case,
    cached: CachedReading,
    *,
    ignore: Sequence[Target] = (),
    log: RunLog,
    shown: Callable[[Path], str],
    save: Callable[[Case, list[Step]], None],
    assisted: bool = False,
) -> None:
    """Perform the flow once, and `save` what was verified with the rivals of what was not.

    Raises RehearsalStopped unless all was verified. If `assisted`, it first asks the person at the browser.
    """
    secrets = Secrets(player, cached, case.steps)
    video = Video(cached, case.recording)
    script = Script(case, secrets, player.hands.base_url if cached.reading.start_path else None)
    rehearsal = _Rehearsal(Mirror(player, video, ignore), script, log if assisted else None)
    message: str | None
    try:
        rehearsal.go()
    except Error as error:  # the page closed or crashed under a look at it; the rest may quote a secret
        message = rehearsal.report(StepFailed(error.message.partition("\n")[0]), log, shown)
    except (Stop, StepFailed) as stop:
        message = rehearsal.report(stop, log, shown)
    except BaseException:  # such as Ctrl+C
        if assisted:  # what the person has shown so far is not lost
            script.doubt_the_last_expectations()
            script.keep_a_guess()
            save(script.as_case(), script.rivals)
        raise
    else:
        message = _unconfirmed_values(script)
        log.record.unclear = [index for index, step in enumerate(script.settled) if step.is_guess]
    finally:
        log.record.tries = [secrets.blanked(str(each)) for each in script.trace]
    save(script.as_case(), script.rivals)
    rehearsal.dismiss_the_assistant()
    if message:
        raise RehearsalStopped(secrets.blanked(message))


class _Rehearsal:
    def __init__(self, mirror: Mirror, script: Script, assisted_log: RunLog | None) -> None:
        self._mirror, self._script, self._performer = mirror, script, Performer(mirror, script)
        self._search = Search(mirror, self._performer, script)
        self._assistant = assisted_log and Assistant(
            mirror, self._performer, script, self._search, assisted_log
        )
        self._overruling = Overruling(
            mirror, self._performer, script, self._search, is_assisted=bool(assisted_log)
        )
        self._deleted_at = deque(script.deleted_at)

    @property
    def _reading(self) -> Reading:
        return self._mirror.video.reading

    def go(self) -> None:
        script, coming = self._script, self._script.coming
        self._mirror.video.read_ahead()
        for note in notes_on_movies(self._reading):
            script.doubt(note.why, note.at)
        if not script.case.after:
            opening = Opening(self._mirror, script)
            self._past_its_stops(opening.open, "start")
            opening.begin()
        if self._assistant and not script.browser.locale:  # a replay has no window, and then may name none
            script.browser = replace(
                script.browser, locale=self._mirror.stage.page.evaluate("navigator.language")
            )
        is_open_ended = False
        while coming and not all(step.is_guess and step.is_expectation for step in coming):
            step = coming[0]
            self._leave_out_the_deleted(before=step.at or 0)
            self._past_its_stops(lambda: self._take(coming[0]), "step")
            is_open_ended = step.is_guess or (is_open_ended and not step.is_expectation)
            coming.popleft()
            if self._assistant and not (coming and coming[0].verb == "fill"):  # the typing may go on
                self._assistant.confirm_values()
        if coming or is_open_ended:
            self._leave_out_the_deleted(before=math.inf)
            self._past_its_stops(lambda: close(self._mirror, self._performer, script, self._search), "end")
            coming.clear()
        if self._assistant:
            self._assistant.confirm_values()

    def dismiss_the_assistant(self) -> None:
        if self._assistant:
            self._assistant.close()

    def report(self, stop: Stop | StepFailed, log: RunLog, shown: Callable[[Path], str]) -> str:
        script = self._script
        screen = stop.screen if isinstance(stop, Stop) else self._mirror.seen
        step = script.coming[0] if script.coming else None
        at = screen.at if step is None or step.at is None else step.at
        if not script.settled and not script.case.after:
            where = "the start"
        elif step is None or (step.is_guess and step.is_expectation):
            where = "the end"
            script.doubt_the_last_expectations()
        else:
            where = f"step {len(script.settled) + 1}, {describe(step)}"
        cause = f"{str(stop).rstrip('.')}."
        for entry in script.colliding_entries(stop.held if isinstance(stop, Stop) else None)[:1]:
            cause += f" Or add `unique: true` to the step that types {quoted(entry.value or '')}."
            log.record.collides = step_key(entry)
        if (resized_at := self._reading.resized_at) is not None and resized_at <= at:
            cause += f" The window changed its size at {resized_at:.1f} s. {_ADD_RESIZE}."
        script.doubt(f"{STOPPED_HERE}: {cause}", at)
        script.keep_a_guess()
        log.record.stopped_at = len(script.settled) - (not script.coming)
        lines = [f"The rehearsal stopped at {where} ({at:.1f} s into the video): {cause}"]
        if picture := log.failure_picture(self._mirror.stage.page):
            lines.append(f"  The app:   {shown(picture)}")
        with suppress(OSError):
            lines.append(f"  The video: {shown(log.video_picture(self._as_filmed(screen)))}")
        return "\n".join(lines)

    def _past_its_stops(self, work: Callable[[], None], place: Literal["start", "step", "end"]) -> None:
        """If a stop stands, the step stays the guess that it was."""
        script = self._script
        while True:
            settled, coming, last = list(script.settled), list(script.coming), self._performer.last
            try:
                try:
                    return work()
                except (Stop, StepFailed) as error:
                    impasse = self._impasse(error, place, last)
                    way_on = "again" if self._overruling.lets_pass(impasse) else self._asked(impasse, error)
            except BaseException:
                script.settled[:] = settled
                script.coming.clear()
                script.coming.extend(coming)
                raise
            if way_on == "next":
                return None

    def _impasse(
        self, error: Stop | StepFailed, place: Literal["start", "step", "end"], last: Performed | None
    ) -> Impasse:
        stop = error if isinstance(error, Stop) else Stop(str(error), self._mirror.seen)
        if place != "step":
            return Impasse(stop, place)
        step = self._script.coming[0]
        has_arrived = step.is_expectation or self._search.has_arrived
        cue, now = self._cue_for(step), self._performer.last
        is_own = now is not last and now and now.cue and cue and now.cue.at >= min(cue.at, cue.before.at)
        return Impasse(stop, place, step, cue, has_arrived, is_performed=has_arrived and bool(is_own))

    def _asked(self, impasse: Impasse, error: Stop | StepFailed) -> WayOn:
        is_unreachable = impasse.place == "start" and isinstance(error, StepFailed)
        if self._assistant and not is_unreachable and (way_on := self._assistant.consult(impasse)):
            return way_on
        raise error

    def _leave_out_the_deleted(self, before: float) -> None:
        while self._deleted_at and self._deleted_at[0] < before:
            at = self._deleted_at.popleft()
            self._search.edits.leave_out(at, self._cue_of_the_deleted(at))

    def _cue_of_the_deleted(self, at: float) -> Action | None:
        """Not that of a step which stays, and has the same time."""
        staying = [step for step in self._script.case.steps if step.at == at]
        if not staying:
            return self._cue_for(Step("click", at=at))
        taken = [self._cue_for(step) for step in staying if step.verb not in ("hover", "scroll")]
        cues = (cue for cue in self._reading.actions if cue.likely and abs(cue.at - at) <= SAME_MOMENT_S)
        return next((cue for cue in cues if cue not in taken), None)

    def _take(self, step: Step) -> None:
        cue, script, search = self._cue_for(step), self._script, self._search
        if step.is_expectation:
            if not step.is_guess:  # guessed ones are chosen anew, from what the app shows
                self._mirror.stage.check(step)
                script.settled.append(step)
        elif not step.is_guess:
            search.trust(step, cue)
        elif cue is None:
            script.note(step.at or 0, describe(step), "left out: the video has no action at this time")
        else:
            resized_at = self._reading.resized_at
            if (
                resized_at is not None
                and resized_at < cue.at
                and all(s.verb != "resize" for s in script.settled)
            ):
                script.doubt(
                    f"The window changes its size here, but the test keeps one. {_ADD_RESIZE}", resized_at
                )
            search.follow(cue, step.secret)

    def _cue_for(self, step: Step) -> Action | None:
        """Another release's reader may have given a guess a slightly different time."""
        at, verb = step.at, "fill" if step.verb == "type" else step.verb
        if at is None:
            return None
        actions = [action for action in self._reading.actions if abs(action.at - at) <= SAME_MOMENT_S]
        if actions or not step.is_guess:
            return min(actions, key=lambda action: (action.verb != verb, not action.likely), default=None)
        others = {*times_of(self._script.case.steps), *self._script.deleted_at} - {at}
        near = (
            action
            for action in self._reading.actions
            if abs(action.at - at) < min([OTHER_READER_S, *(abs(action.at - other) for other in others)])
        )
        return min(near, key=lambda action: (not action.likely, abs(action.at - at)), default=None)

    def _as_filmed(self, screen: Screen) -> bytes:
        cached, keyframe = self._mirror.video.cached, screen.keyframe
        frame = painted_over(cached.photos([keyframe])[0], cached.lines(keyframe), self._script.secrets.texts)
        return cv2.imencode(".jpg", frame[self._reading.page.slices])[1].tobytes()


def _unconfirmed_values(script: Script) -> str | None:
    unsure = [(number, step) for number, step in enumerate(script.settled, 1) if step.is_guess]
    if not unsure:
        return None
    lines = [f"  Step {number} ({step.at:.1f} s into the video): {describe(step)}" for number, step in unsure]
    return "\n".join(
        [
            "The flow went as in the video, but the video does not show every typed text clearly:",
            *lines,
            "Correct the `value` in the sidecar, or delete the step's `guess` line if it is right.",
        ]
    )
