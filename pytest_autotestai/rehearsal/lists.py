"""Chooses from a native list. Its popup belongs to the browser, and may be missing from the video."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import share_on_page
from pytest_autotestai.rehearsal.performing import SAME_SCREEN_SHARE, comes_true, commit, verify
from pytest_autotestai.rehearsal.run import Run, Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import key_of

SAME_OPTION_PERCENT = 75
OPTION_MARGIN_PERCENT = 4  # "Size 10" and "Size 11" differ by more
ARROW_PX = 14  # the arrow at the end of the box is read as a letter
POPUP_REACH_PX = 60  # a popup's entries begin this close to the box's left edge
MAX_CHOOSING_ACTIONS = 3  # open it, type ahead, press Enter


def choose(run: Run, select: Element, action: Action) -> None:
    """Turn `action` on a list, and those that only work its popup, into one `select`."""
    box = box_in_video(select.box, run.stage.live, run.video.screen(action.before)) or select.box
    chain, option = _find_choice(run, select, box, action)
    if option is None and action.verb != "click":
        raise Stop(
            "the entry that was chosen from this list can't be read. Write it as `value`", action.after
        )
    if option is not None:
        run.handled.update(a for a in run.video.reading.actions if action.at <= a.at <= chain[-1].at)
        change = change_between(run.video, run.seen, chain[-1].after)
        step = Step("select", run.target_for(select, action), value=option, at=round(action.at, 1))
        commit(run, step, select, action)
        if not comes_true(run, change, 0) and not _is_open(select, box, change.after, change.before):
            verify(run, chain[-1], change)
        run.seen = chain[-1].after


def list_that_opens(run: Run, change: Change) -> Element | None:
    """The one native list whose entries come up with this change."""
    live = run.stage.live
    lists = [each for each in live.snapshot.elements if each.kind == "select" and len(each.options) > 2]
    boxes = ((each, box_in_video(each.box, live, change.before)) for each in lists if each.sight == "shown")
    opened = [each for each, box in boxes if box and _is_open(each, box, change.after, change.before)]
    stays = bool(opened) and share_on_page(change.after, live) >= SAME_SCREEN_SHARE
    return opened[0] if stays and len(opened) == 1 else None


def option_in(box: Box, options: Sequence[str], screen: Screen) -> str | None:
    """The option that the video shows in a closed list."""
    words = screen.words_in(Box(box.x, box.y, box.w - ARROW_PX, box.h))
    return _option_like(" ".join(word.text for word in words), options)


def _find_choice(run: Run, select: Element, box: Box, action: Action) -> tuple[list[Action], str | None]:
    closed = run.video.screen(run.seen)

    def shown(keyframe: Keyframe) -> str | None:
        screen = run.video.screen(keyframe)
        option = None if _is_open(select, box, screen, closed) else option_in(box, select.options, screen)
        return option if option != select.value else None

    chain = [action]
    for later in [*run.following(action)[: MAX_CHOOSING_ACTIONS - 1], None]:
        last = chain[-1]
        option = shown(last.after) or shown(run.next_screen(last))
        is_open = _is_open(select, box, run.video.screen(run.next_screen(last)), closed)
        if not option and not is_open:
            option = _picked(run, select, box, last)
        if option:
            return chain, option
        may_go_on = action.likely or last is action  # a mere pause on the list explains one click at most
        if later is None or not (is_open or (may_go_on and _may_work_popup(run, later, box))):
            break
        chain.append(later)
    return [action], None


def _picked(run: Run, select: Element, box: Box, action: Action) -> str | None:
    """The entry under the pointer or typed ahead: all there is to go by when the page then moves on."""
    opened, point = (
        (action.opened, action.choice) if action.verb == "select" else (action.before, action.point)
    )
    if (
        opened
        and point
        and (option := _entry_at(run.video.point(point), select, box, run.video.screen(opened)))
    ):
        return option
    return _option_like(action.value, select.options) if action.verb in ("select", "fill") else None


def _entry_at(point: Point, select: Element, box: Box, screen: Screen) -> str | None:
    """Count rows from the entries that can be read, since the one under the pointer may be a mere sign."""
    rows = sorted((y, index) for y, index in _entries(select, box, screen) if not box.y <= y <= box.bottom)
    pitches = [(y2 - y1) / (i2 - i1) for (y1, i1), (y2, i2) in pairwise(rows) if i2 > i1]
    if not pitches or (pitch := median(pitches)) <= 0:
        return None
    index = round(median(index + (point.y - y) / pitch for y, index in rows))
    return select.options[index] if 0 <= index < len(select.options) else None


def _may_work_popup(run: Run, action: Action, box: Box) -> bool:
    if action.point is None:
        return True
    return box.x - POPUP_REACH_PX <= run.video.point(action.point).x <= box.right + POPUP_REACH_PX


def _is_open(select: Element, box: Box, screen: Screen, closed: Screen) -> bool:
    known = {(round(y / 6), index) for y, index in _entries(select, box, closed)}
    new = [y for y, index in _entries(select, box, screen) if (round(y / 6), index) not in known]
    return sum(not box.y <= y <= box.bottom for y in new) >= min(2, len(select.options))


def _entries(select: Element, box: Box, screen: Screen) -> list[tuple[float, int]]:
    """The height and index of each option that the screen shows in the list's column."""
    indexes = {key_of(option): index for index, option in enumerate(select.options) if key_of(option)}
    return [
        (line.box.centre.y, indexes[key_of(line.text)])
        for line in screen.lines
        if key_of(line.text) in indexes and abs(line.box.x - box.x) <= POPUP_REACH_PX
    ]


def _option_like(text: str, options: Sequence[str]) -> str | None:
    if text in options:
        return text
    key = key_of(text)
    # A narrow box cuts a long entry short.
    scores = [max(fuzz.ratio(key, key_of(o)), 0.9 * fuzz.ratio(key, key_of(o)[: len(key)])) for o in options]
    best, second, *_ = sorted([*scores, 0.0, 0.0], reverse=True)
    is_clear = bool(key) and best >= SAME_OPTION_PERCENT and best - second >= OPTION_MARGIN_PERCENT
    return options[scores.index(best)] if is_clear else None
