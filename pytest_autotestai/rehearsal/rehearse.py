"""Takes a draft through the live app once, step by step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import cv2
from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Case, Step, Target
from pytest_autotestai.drafting.draft import SAME_MOMENT_S
from pytest_autotestai.errors import RehearsalStopped, StepFailed
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Action, Reading
from pytest_autotestai.rehearsal.candidates.opening import Opening
from pytest_autotestai.rehearsal.closing import close
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import STOPPED_HERE, Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.replay.player import Player
from pytest_autotestai.runs.log import RunLog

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

    Raises RehearsalStopped unless all was verified.
    """
    video = Video(cached, case.recording)
    script = Script(
        case, player.without_secrets, player.hands.base_url if cached.reading.start_path else None
    )
    rehearsal = _Rehearsal(Mirror(player, video, ignore), script)
    message: str | None
    try:
        rehearsal.go()
    except Error as error:  # the page closed or crashed under a look at it; the rest may quote a secret
        message = rehearsal.report(StepFailed(error.message.partition("\n")[0]), log, shown)
    except (Stop, StepFailed) as stop:
        message = rehearsal.report(stop, log, shown)
    else:
        message = _unconfirmed_values(script)
    finally:
        log.record.tries = list(map(str, script.trace))
    save(script.as_case(), script.rivals)
    if message:
        raise RehearsalStopped(script.without_secrets(message))


class _Rehearsal:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._script, self._performer = mirror, script, Performer(mirror, script)

    @property
    def _reading(self) -> Reading:
        return self._mirror.video.reading

    def go(self) -> None:
        script, coming = self._script, self._script.coming
        self._mirror.video.read_ahead()
        if not script.case.after:
            Opening(self._mirror, script).open()
        search, is_open_ended = Search(self._mirror, self._performer, script), False
        while coming and not all(step.is_guess and step.is_expectation for step in coming):
            step = coming[0]
            self._keeping_nothing_on_a_stop(lambda: self._take(coming[0], search))
            is_open_ended = step.is_guess or (is_open_ended and not step.is_expectation)
            coming.popleft()
        if coming or is_open_ended:
            self._keeping_nothing_on_a_stop(lambda: close(self._mirror, self._performer, script, search))
            coming.clear()

    def report(self, stop: Stop | StepFailed, log: RunLog, shown: Callable[[Path], str]) -> str:
        script = self._script
        screen = stop.screen if isinstance(stop, Stop) else self._mirror.seen
        step = script.coming[0] if script.coming else None
        at = screen.at if step is None or step.at is None else step.at
        if not script.settled and not script.case.after:
            where = "the start"
        elif step is None or (step.is_guess and step.is_expectation):
            where = "the end"
        else:
            where = f"step {len(script.settled) + 1}, {describe(step)}"
        cause = f"{str(stop).rstrip('.')}."
        if (resized_at := self._reading.resized_at) is not None and resized_at <= at:
            cause += f" The window changed its size at {resized_at:.1f} s. {_ADD_RESIZE}."
        script.doubt(f"{STOPPED_HERE}: {cause}", at)
        script.keep_a_guess()
        lines = [f"The rehearsal stopped at {where} ({at:.1f} s into the video): {cause}"]
        if picture := log.failure_picture(self._mirror.stage.page):
            lines.append(f"  The app:   {shown(picture)}")
        with suppress(OSError):
            lines.append(f"  The video: {shown(log.video_picture(self._as_filmed(screen)))}")
        return "\n".join(lines)

    def _keeping_nothing_on_a_stop(self, work: Callable[[], None]) -> None:
        """A step that did not do what the video shows stays the guess that it was."""
        settled = list(self._script.settled)
        try:
            work()
        except (Stop, StepFailed):
            self._script.settled[:] = settled
            raise

    def _take(self, step: Step, search: Search) -> None:
        cue, script = self._cue_for(step), self._script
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
        others = [each.at for each in self._script.case.steps if each.at is not None and each.at != at]
        near = (
            action
            for action in self._reading.actions
            if abs(action.at - at) < min([OTHER_READER_S, *(abs(action.at - other) for other in others)])
        )
        return min(near, key=lambda action: (not action.likely, abs(action.at - at)), default=None)

    def _as_filmed(self, screen: Screen) -> bytes:
        page = self._mirror.video.cached.photos([screen.keyframe])[0][self._reading.page.slices]
        return cv2.imencode(".jpg", page)[1].tobytes()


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
