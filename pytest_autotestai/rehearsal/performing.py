"""Performs one bound step, after the waits that a replay will need, and verifies what it did."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import (
    compare,
    other_numbers,
    quoted,
    share_on_page,
    unrecorded_failures,
)
from pytest_autotestai.rehearsal.expectations import Outcome
from pytest_autotestai.rehearsal.outside import answer_as_filmed, note_what_opened
from pytest_autotestai.rehearsal.run import PATIENCE_S, Performed, Run, Stop
from pytest_autotestai.rehearsal.words import LiveWords

LATE_HANDLER_MS = 150  # replay can reach an element sooner than this after it shows
_ENTRIES = ("fill", "type", "check", "uncheck", "select")
SAME_SCREEN_SHARE = 0.45  # with fewer of the video's words, the app has gone somewhere else


def commit(run: Run, step: Step, element: Element | None, action: Action | None) -> None:
    """Perform the step and add it to the script."""
    for wait in list(_waits_before(run, step, element)):
        run.stage.check(wait)
        run.script.settled.append(wait)
    if element and step.key and not element.frame:
        run.script.clues[step.key] = clues_of(element, _page_with(run, element), run.script.without_secrets)
    perform_as_written(run, step, action, element)
    sending = run.stage.writes.noted_on(step, element, run.script.typed, run.address_of)
    if run.script.without_secrets(sending.sends or "") == (sending.sends or ""):
        run.script.settled[-1], run.performed[-1] = sending, replace(run.performed[-1], step=sending)
    if action:
        note_what_opened(run, action)


def _page_with(run: Run, element: Element) -> Snapshot:
    """As replay finds it, unless only hovering has brought the element."""
    unhovered = run.stage.unhovered
    return unhovered if unhovered.element(element.number) else run.stage.live.snapshot


def perform_as_written(run: Run, step: Step, action: Action | None, element: Element | None = None) -> None:
    page_before = run.stage.live.snapshot
    if action and (step.accept, step.dismiss) != (None, None):
        answer_as_filmed(run, action, "prompt", step.accept or step.dismiss or "")
    run.stage.perform(
        step, run.pause_after(action), partial(answer_as_filmed, run, action) if action else None
    )
    run.script.settled.append(step)
    run.performed.append(Performed(step, element, page_before, action))


def calls_for(action: Action, change: Change, live: LiveWords) -> bool:
    """Whether the page lacks something that the action brings. A mere doubt needs more reason."""
    comparison = compare(change, live)
    return not (comparison.is_complete if action.likely else comparison.agrees)


def comes_true(run: Run, change: Change, limit_s: float) -> bool:
    return run.stage.wait_until(lambda live: compare(change, live).agrees, limit_s)


def verify(run: Run, action: Action, change: Change) -> None:
    """Stop unless the page becomes what the video shows after the action."""
    before = run.performed[-1].page_before
    if run.performed[-1].step.download is not None:
        return  # what the video shows next is the browser's own list of downloads
    if ((step := run.performed[-1].step).refused or 0) >= 500:
        raise Stop(f"the app answers {step.sends} with status {step.refused}", action.after)
    if (answered := run.answered(action)) != action:
        action, change = answered, change_between(run.video, action.before, answered.after)
    onward = change_between(run.video, change.before.keyframe, run.next_screen(action))

    def agrees(live: LiveWords) -> bool:
        # The video's first steady screen may be a passing one, such as "Saving…".
        return compare(change, live).agrees or (bool(onward.appeared) and _shows(onward, live))

    in_time = run.stage.wait_until(agrees, run.pause_after(action) + PATIENCE_S)
    live, screens = run.stage.live, [change.after, onward.after]
    lacks_a_line = bool(compare(change, live).missing_lines)
    any_message = lacks_a_line or change.is_empty
    if unrecorded_failures(
        before, live, screens, any_message=any_message
    ):  # the video may show it as a toast
        screens = [
            *map(run.video.screen, run.video.footage.keyframes_between(action.at, onward.after.keyframe.at)),
            *screens,
        ]
    if failures := unrecorded_failures(before, live, screens, any_message=any_message):
        instead = f"; {compare(change, live)}" if lacks_a_line else ", which the video does not show"
        raise Stop(f"the app says {quoted(failures)}{instead}", action.after)
    if not in_time:
        raise Stop(str(compare(change, live)), action.after)
    if max(share_on_page(screen, live) for screen in screens) < SAME_SCREEN_SHARE:
        raise Stop("the app has gone to another screen than the video", action.after)
    for seen, there in other_numbers(change, live, counts_too=False):
        raise Stop(f"the video shows {quoted([seen])}, but the app shows {quoted([there])}", action.after)


def _shows(change: Change, live: LiveWords) -> bool:
    comparison = compare(change, live)
    return comparison.found > 0 and comparison.agrees


def _waits_before(run: Run, step: Step, element: Element | None) -> Iterator[Step]:
    """Playwright waits for a target to exist, but not for the page to finish with the step before."""
    if run.performed and not run.script.settled[-1].is_expectation:
        last, aftermath, page = run.performed[-1], run.stage.aftermath(), run.stage.live.snapshot
        if aftermath.changed and last.action and _was_there(element, last.page_before):
            screens = [run.video.screen(last.action.after), run.video.screen(run.next_screen(last.action))]
            signs = Outcome(
                last.page_before, run.stage.unhovered, screens, run.script, run.address_of
            ).signs()
            if last.step.verb in _ENTRIES and not aftermath.fetched:
                # A hint such as "Unsaved changes" holds nothing up, and may not come at replay's pace.
                signs = [sign for sign in signs if sign.verb != "expect"]
            yield from islice(filter(run.stage.holds, signs), 1)
        focus = page.focus
        needs_focus = step.verb in ("press", "fill", "type")
        if aftermath.moved_focus and needs_focus and focus and focus.takes_text and focus != element:
            target = run.stage.name(focus, run.script.typed)
            yield from [Step("expect_focus", target)] if target else []
    if (subject := element or run.stage.live.snapshot.focus) and _is_handled_late(run, subject):
        target = step.target or run.stage.name(subject, run.script.typed)
        yield from [Step("expect_ready", target)] if target else []


def _was_there(element: Element | None, page: Snapshot) -> bool:
    return element is None or any(
        (other.kind, other.text, other.label) == (element.kind, element.text, element.label)
        for other in page.elements
    )


def _is_handled_late(run: Run, element: Element) -> bool:
    """Once a page has been waited for, it is ready for the steps that follow."""
    document = run.stage.live.snapshot.document
    used = [done for done in run.performed if done.page_before.document == document]
    waited = any(step.verb == "expect_ready" for step in run.script.settled[-len(used) - 1 :])
    return not (used and waited) and run.stage.unhandled_ms(element) > LATE_HANDLER_MS
