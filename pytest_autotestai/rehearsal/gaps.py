"""Catches up with what happened in the video between two likely actions, by trying the reader's doubts."""

from __future__ import annotations

from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.aiming import aim_of, hover_at
from pytest_autotestai.rehearsal.binding import CLICKED, bind
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.clicking import click
from pytest_autotestai.rehearsal.comparing import compare
from pytest_autotestai.rehearsal.keyboard import fill, press
from pytest_autotestai.rehearsal.lists import choose
from pytest_autotestai.rehearsal.performing import comes_true, commit
from pytest_autotestai.rehearsal.run import MAX_PAUSE_S, Run, Stop
from pytest_autotestai.rehearsal.words import occurs_in

UNEXPLAINED_WORDS = 3  # fewer may be a tooltip, or OCR's slips
OTHER_SCREEN_WORDS = 12
KEY_BEFORE_S = 0.3  # gives an unseen key a time of its own
_MENU_ROLES = ("menuitem", "option")


def act(run: Run, action: Action) -> None:
    run.handled.add(action)
    if action.verb == "hover":
        hover_at(run, action)
    elif action.verb == "press":
        press(run, action)
    elif action.verb == "fill":
        fill(run, action, None)
    else:
        click(run, action)


def catch_up(run: Run, keyframe: Keyframe, since: float, until: float) -> None:
    """Use the doubts in this time only while the page differs from `keyframe`."""
    for doubt in run.doubts_between(since, until, ["click"]):
        _try_list(run, doubt)
    if run.seen.at > keyframe.at:
        return
    change = change_between(run.video, run.seen, keyframe)
    doubts = run.doubts_between(since, until)
    # The app may get there by itself, in the time that the person waited.
    if comes_true(run, change, min(keyframe.at - run.seen.at, MAX_PAUSE_S) if doubts else 0):
        return
    for doubt, next_screen in zip(doubts, [*(later.before for later in doubts[1:]), keyframe], strict=False):
        if doubt in run.handled or compare(change, run.stage.live).agrees:
            continue
        if not compare(change_between(run.video, run.seen, doubt.before), run.stage.live).agrees:
            hover_at(run, doubt)
        # The reader did not believe in it, and so may have put the page's answer too early.
        for after in (doubt.after, next_screen):
            own_change = change_between(run.video, doubt.before, after)
            if doubt.verb == "hover" or not compare(own_change, run.stage.live).agrees:
                run.handled.add(doubt)
                act(run, replace(doubt, after=after))
                break


def _try_list(run: Run, pause: Action) -> None:
    """Opening a native list leaves no trace when its popup is not filmed."""
    if pause not in run.handled and any(
        element.kind == "select" for element in run.stage.live.snapshot.elements
    ):
        aim = aim_of(run, pause, CLICKED)
        binding = aim and bind(aim, run.stage.live)
        if binding and binding.element.kind == "select" and not binding.rival:
            choose(run, binding.element, pause)


def close_menu(run: Run, action: Action) -> None:
    """Press Escape if a menu that the video has closed by now is still in the way."""
    live, screen = run.stage.live, run.video.screen(action.before)
    entries = [e for e in live.snapshot.elements if e.type.startswith(_MENU_ROLES) and e.sight == "shown"]
    if len(entries) < 2 or 2 * sum(occurs_in(entry.text, screen.text_key) for entry in entries) >= len(
        entries
    ):
        return
    aim = aim_of(run, action, CLICKED)
    binding = bind(aim, live) if aim else None
    if binding and binding.element not in entries and not binding.element.reachable:
        at = max(run.seen.at, action.before.at) - KEY_BEFORE_S
        commit(run, Step("press", argument="Escape", at=round(at, 1)), None, replace(action, at=at))
        run.script.doubt("A menu closes in the video, which was taken for Escape", at)


def require_explained(run: Run, change: Change, at: float, *, is_last: bool = False) -> None:
    """Call once the mouse is where the video's pointer is, so that hover effects show."""
    comparison = compare(change, run.stage.live)
    if comparison.agrees:
        return
    unexplained = len(comparison.missing) if not comparison.has_the_new else len(comparison.lingering)
    is_other_screen = len(comparison.missing) >= OTHER_SCREEN_WORDS and not comparison.has_the_new
    if is_other_screen or (is_last and unexplained >= UNEXPLAINED_WORDS):
        cause = f"{comparison}. Something was done before this that could not be seen: add a step for it"
        raise Stop(cause, change.after.keyframe)
    if unexplained >= UNEXPLAINED_WORDS:
        run.script.doubt(f"A step may be missing before this one: {comparison}", at, grave=True)
