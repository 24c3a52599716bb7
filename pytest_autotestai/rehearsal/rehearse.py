"""Takes a draft through the live app once, step by step."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import cv2
from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.diagnosis.verdicts import EXISTS
from pytest_autotestai.errors import RehearsalStopped, StepFailed
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.aiming import hover_at
from pytest_autotestai.rehearsal.audit import Audit
from pytest_autotestai.rehearsal.changes import change_between
from pytest_autotestai.rehearsal.comparing import compare, is_shown_in, quoted
from pytest_autotestai.rehearsal.ending import closing_screens, finish
from pytest_autotestai.rehearsal.gaps import act, catch_up, close_menu, require_explained
from pytest_autotestai.rehearsal.keyboard import fill
from pytest_autotestai.rehearsal.opening import open_app
from pytest_autotestai.rehearsal.outside import follow_tab
from pytest_autotestai.rehearsal.performing import perform_as_written
from pytest_autotestai.rehearsal.run import Run, Stop
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stage import Stage
from pytest_autotestai.rehearsal.video import Video
from pytest_autotestai.replay.player import Player
from pytest_autotestai.runs.log import RunLog

SAME_MOMENT_S = 0.051  # a step's time is its action's, rounded to a tenth
_ADD_RESIZE = "If the size matters, add a step such as `- resize: 1024x768`"


def rehearse(
    player: Player,
    case: Case,
    footage: Footage,
    *,
    log: RunLog,
    shown: Callable[[Path], str],
    save: Callable[[Case, list[Step]], None],
) -> None:
    """Perform the flow once, and `save` what was verified with the rivals of what was not.

    Raises RehearsalStopped unless all was verified.
    """
    video = Video(footage, case.recording)
    run = Run(Stage(player), video, Script(case, player.without_secrets), video.reading.first)
    message: str | None
    try:
        _Rehearsal(run).go()
    except Error as error:  # the page closed or crashed under a look at it; the rest may quote a secret
        message = _report(run, StepFailed(error.message.partition("\n")[0]), log, shown)
    except (Stop, StepFailed) as stop:
        message = _report(run, stop, log, shown)
    else:
        message = _unconfirmed_values(run.script) or _grave_doubts(run.script)
    save(run.script.as_case(), run.script.rivals)
    if message:
        raise RehearsalStopped(run.script.without_secrets(message))


class _Rehearsal:
    def __init__(self, run: Run) -> None:
        self._run, self._audit = run, Audit(run)
        self._reached = 0.0  # seconds of the video that have been dealt with

    def go(self) -> None:
        run, coming = self._run, self._run.script.coming
        if not run.script.case.after:
            open_app(run)
        is_open_ended = False
        while coming and not all(step.is_guess and step.is_expectation for step in coming):
            step = coming[0]
            settled, performed = len(run.script.settled), len(run.performed)
            try:
                self._take(step)
            except Stop:
                # A step that did not do what the video shows stays the guess that it was.
                del run.script.settled[settled:], run.performed[performed:]
                raise
            is_open_ended = step.is_guess or (is_open_ended and not step.is_expectation)
            coming.popleft()
        if coming or is_open_ended:
            self._end()

    def _take(self, step: Step) -> None:
        run, action = self._run, self._action_for(step)
        if not step.is_guess:
            self._trust(step, action)
        elif step.is_expectation:
            return  # expectations are chosen anew, from what the app shows
        elif action is None:
            raise Stop(
                "the video has no action at this time. Delete the sidecar to have it read again", run.seen
            )
        elif action not in run.handled:
            self._prepare_for(action)
            if action not in run.handled:
                run.handled.add(action)
                fill(run, action, step) if action.verb == "fill" else act(run, action)
            self._pass(action)

    def _trust(self, step: Step, action: Action | None) -> None:
        run = self._run
        if step.is_expectation:
            run.stage.check(step)
            run.script.settled.append(step)
            return
        perform_as_written(run, step, action)
        # A hover or click that only reveals the target shares its time with the step that follows.
        if action and not any(later.at == step.at for later in list(run.script.coming)[1:]):
            run.handled.add(action)
            self._pass(action)

    def _action_for(self, step: Step) -> Action | None:
        at = step.at
        if at is None:
            return None
        actions = [
            action for action in self._run.video.reading.actions if abs(action.at - at) <= SAME_MOMENT_S
        ]
        verb = "fill" if step.verb == "type" else step.verb
        return min(actions, key=lambda action: (action.verb != verb, not action.likely), default=None)

    def _prepare_for(self, action: Action) -> None:
        run, resized_at = self._run, self._run.video.reading.resized_at
        if resized_at is not None and resized_at < action.at and not _has(run.script.settled, "resize"):
            run.script.doubt(
                f"The window changes its size here, but the test keeps one. {_ADD_RESIZE}", resized_at
            )
        follow_tab(run, action)
        if not run.following(action):
            closing_screens(run, action.at)  # read now: a toast would be gone by the time OCR is done
        if any(step.at is not None for step in run.script.settled) or run.video.screen(run.seen).words:
            catch_up(run, action.before, self._reached, action.at)
            if action in run.handled:
                return
            if action.verb != "press":
                close_menu(run, action)
            change = change_between(run.video, run.seen, action.before)
            if action.point and action.verb != "fill" and not compare(change, run.stage.live).agrees:
                hover_at(run, action)
            require_explained(run, change, action.at)
        entries_too = action.verb not in ("fill", "select", "hover")
        try:
            self._audit.check(action.before, action.point, entries_too=entries_too)
        except Stop:
            # What looks like typed text may be a menu that the pointer has opened over the field.
            if not (action.point and hover_at(run, action)):
                raise
            self._audit.check(action.before, action.point, entries_too=entries_too)

    def _pass(self, action: Action) -> None:
        run, action = self._run, self._run.answered(action)
        self._reached = max(self._reached, action.at)
        run.seen = max(run.seen, action.after, key=lambda keyframe: keyframe.at)

    def _end(self) -> None:
        run, reading = self._run, self._run.video.reading
        if run.performed and run.performed[-1].step.download is not None:
            run.script.coming.clear()  # the file is the result
            return
        follow_tab(run, Action("hover", reading.duration, reading.duration, reading.last, reading.last))
        page_then, performed = run.stage.live.snapshot, len(run.performed)
        catch_up(run, reading.last, self._reached, reading.duration)
        require_explained(
            run, change_between(run.video, run.seen, reading.last), reading.last.at, is_last=True
        )
        self._audit.check(reading.last, None, entries_too=False)
        finish(run, page_then if performed == len(run.performed) else run.stage.live.snapshot)
        run.script.coming.clear()


def _has(steps: list[Step], verb: str) -> bool:
    return any(step.verb == verb for step in steps)


def _report(run: Run, stop: Stop | StepFailed, log: RunLog, shown: Callable[[Path], str]) -> str:
    script = run.script
    keyframe = stop.keyframe if isinstance(stop, Stop) else run.seen
    step = script.coming[0] if script.coming else None
    at = keyframe.at if step is None or step.at is None else step.at
    if not script.settled and not script.case.after:
        where = "the start"
    elif step is None or (step.is_guess and step.is_expectation):
        where = "the end"
    else:
        where = f"step {len(script.settled) + 1}, {describe(step)}"
    cause = f"{str(stop).rstrip('.')}.{_own_result_hint(run, keyframe.at) if isinstance(stop, Stop) else ''}"
    if (resized_at := run.video.reading.resized_at) is not None and resized_at <= at:
        cause += f" The window changed its size at {resized_at:.1f} s. {_ADD_RESIZE}."
    script.doubt(f"The rehearsal stopped here: {cause}", at, grave=True)
    script.keep_a_guess()
    lines = [f"The rehearsal stopped at {where} ({at:.1f} s into the video): {cause}"]
    if picture := log.failure_picture(run.stage.page):
        lines.append(f"  The app:   {shown(picture)}")
    with suppress(OSError):
        lines.append(f"  The video: {shown(log.video_picture(_as_filmed(run, keyframe)))}")
    return "\n".join(lines)


def _as_filmed(run: Run, keyframe: Keyframe) -> bytes:
    page = run.video.footage.photos([keyframe])[0][run.video.reading.page.slices]
    return cv2.imencode(".jpg", page)[1].tobytes()


def _own_result_hint(run: Run, at: float) -> str:
    """Making the recording, or an earlier rehearsal, has already changed the app."""
    screens = [
        run.video.screen(action.after)
        for action in run.video.reading.actions
        if action.likely and action.at <= at
    ]
    typed = [step.value for step in run.script.case.steps if step.verb in ("fill", "type") and step.value]
    for passage in run.stage.live.snapshot.passages:
        is_own = passage.text in typed or (
            (passage.message or passage.failure) and EXISTS.search(passage.text)
        )
        if (
            is_own
            and not passage.editable
            and not is_shown_in(passage.text, screens[-1:] if EXISTS.search(passage.text) else screens)
        ):
            return (
                f" The app seems to hold this flow's own result already ({quoted([passage.text])}): "
                "reset its data in an autouse fixture."
            )
    return ""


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


def _grave_doubts(script: Script) -> str | None:
    """The ending may look right though a step is missing, and a test without it would pass."""
    if not script.is_weak:
        return None
    script.keep_a_guess()
    return (
        "The flow ended as in the video, but a step may be missing: see `review` in the sidecar. "
        "Add it, or delete the `guess` line if none is."
    )
