"""Holds the last screen to the video more strictly than the others, and writes what to expect of it."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import SURE_DIGITS, compare, leftovers, other_numbers, quoted
from pytest_autotestai.rehearsal.echoes import weigh_echoes
from pytest_autotestai.rehearsal.expectations import Outcome
from pytest_autotestai.rehearsal.run import Performed, Run, Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import is_wordy, likeness, occurs_in

MAX_PASSING_SCREENS = 3  # read for a toast; each may cost seconds of OCR
SHORTEST_CAPITALS = 6  # letters
SAME_LINE = 0.8
SAME_MESSAGE = 0.6
_STATE_AFTER = {"check": "expect_checked", "uncheck": "expect_unchecked"}


def closing_screens(run: Run, since: float) -> list[Screen]:
    """The screens after the last action, with the very last at the end."""
    last = run.video.reading.last
    passing = [
        keyframe for keyframe in run.video.footage.keyframes_between(since, last.at) if keyframe != last
    ]
    return [run.video.screen(keyframe) for keyframe in (*passing[:MAX_PASSING_SCREENS], last)]


def finish(run: Run, page_then: Snapshot) -> None:
    """`page_then` is the page right after the last action, when a toast may still have been on it."""
    acts = [
        done for done in run.performed if done.step.verb not in ("hover", "goto", "resize")
    ] or run.performed
    if not acts:
        raise Stop("nothing that the video shows had any effect on the app", run.video.reading.last)
    last = acts[-1]
    screens = closing_screens(run, last.action.at if last.action else run.seen.at)
    if last.action:
        screens.insert(0, run.video.screen(run.answered(last.action).after))
        _require_same_result(run, change_between(run.video, last.action.before, run.video.reading.last))
        _require_no_leftovers(run, [run.video.screen(last.action.before), *screens])
    telling = [line.text for line in run.video.reading.outcome]
    outcome = Outcome(last.page_before, run.stage.live.snapshot, screens, run.script, run.address_of, telling)
    passing = (
        replace(outcome, after=page_then).proofs() if page_then.passages != outcome.after.passages else []
    )
    lasting = _holding(run, [*_own_state(run, last), *outcome.proofs()])
    toasts = [step for step in passing[:1] if step.verb == "expect" and not _holding(run, [step])]
    proofs = [*(toast for toast in toasts if _is_message(toast, page_then)), *lasting]
    if not proofs:
        raise Stop(
            "nothing that both the video and the app show tells that the last action worked. "
            "Add an `expect` step for its result, and delete the guessed ones",
            run.video.reading.last,
        )
    written = list(takewhile(lambda step: step.is_expectation, reversed(run.script.settled)))
    echoes = _holding(run, list(outcome.echoes(proofs)))
    run.script.settled += [step for step in (*proofs, *echoes) if step not in written]
    weigh_echoes(run.script, outcome.after, screens)
    if failure := outcome.failure():
        why = f"The video seems to end in an error, {quoted([failure])}. Approve only if that is meant"
        run.script.doubt(why, last.step.at)


def _require_same_result(run: Run, change: Change) -> None:
    live, last = run.stage.live, run.video.reading.last
    comparison = compare(change, live)
    headline = run.video.reading.outcome[:1]
    if not comparison.has_the_new or any(
        likeness(line.text, top.text) >= SAME_LINE for line in comparison.missing_lines for top in headline
    ):
        raise Stop(str(comparison), last)
    for seen, there in (*other_numbers(change, live, counts_too=True), *_reworded(run, change)):
        raise Stop(f"the video shows {quoted([seen])}, but the app shows {quoted([there])}", last)
    lacking = [line for line in comparison.missing_lines if not live.has_line(line.text, len(line.text) // 5)]
    if absent := [line.text for line in lacking if not run.video.screen(last).hides(line.box)]:
        is_grave = any(map(_may_be_a_result, lacking))  # of a step that was missed
        why = f"At the end the video shows {quoted(absent)}, but the app does not"
        run.script.doubt(why, last.at, grave=is_grave)


def _may_be_a_result(line: Line) -> bool:
    """Not if it is dated or hard to read, or the capitals that a row of icons is read as."""
    is_icons = line.text.isupper() and len(line.text) < SHORTEST_CAPITALS
    return line.confidence >= SURE_DIGITS and not volatile_spans(line.text) and not is_icons


def _require_no_leftovers(run: Run, screens: list[Screen]) -> None:
    """A last step that only removes something is easily missed, and the test would pass without it."""
    last, typed = screens[-1], run.script.typed
    # A single word may be a greyed-out button, which OCR reads on one screen and not on the next.
    left = [text for text in leftovers(run.stage.live, screens[:-1], last) if text in typed or " " in text]
    if not left:
        return
    cause = f"{quoted(left)} is gone at the end of the video, but not in the app"
    if any(text in typed for text in left):
        raise Stop(f"{cause}. Add the step that removes it", last.keyframe)
    run.script.doubt(f"A step may be missing: {cause}", last.keyframe.at)


def _reworded(run: Run, change: Change) -> list[tuple[str, str]]:
    """Messages that differ in a word, as "was added" does from "was changed"."""
    live = run.stage.live
    missing = compare(change, live).missing
    messages = [passage.text for passage in live.snapshot.passages if passage.message and not passage.control]
    return [
        (line.text, message)
        for line, words in change.appeared
        if line.confidence >= SURE_DIGITS and any(word in missing for word in words)
        for message in messages
        if likeness(line.text, message) >= SAME_MESSAGE
        if not all(occurs_in(word, change.after.text_key) for word in message.split() if is_wordy(word))
    ]


def _own_state(run: Run, last: Performed) -> list[Step]:
    """What the last step did to its own target, if that is still there."""
    step, page = last.step, run.stage.live.snapshot
    element = page.element(last.element.number) if last.element else None
    if element is None or page.document != last.page_before.document:
        return []
    if step.verb in _STATE_AFTER:
        return [Step(_STATE_AFTER[step.verb], step.target)]
    if step.verb in ("fill", "type", "select") and element.kind != "editor" and element.value == step.value:
        return [Step("expect", step.target, value=step.value)]
    return []


def _holding(run: Run, steps: list[Step]) -> list[Step]:
    return [step for step in steps if run.stage.holds(step)]


def _is_message(step: Step, page: Snapshot) -> bool:
    text = step.target and (step.target.text or step.target.contains)
    return any(passage.message and text and text in passage.text for passage in page.passages)
