"""Rehearses a click. The element decides what it was: a tick, a choice, a click, or nothing at all."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import urldefrag

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.aiming import (
    aim_of,
    corrected_by_address,
    corrected_by_name,
    hover,
    reach,
    require_clear,
)
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.banners import closes_absent_banner
from pytest_autotestai.rehearsal.binding import CLICKED, TICKED, Binding, bind
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import compare, quoted, share_on_page
from pytest_autotestai.rehearsal.date_fields import enter_date
from pytest_autotestai.rehearsal.dates import DATE_TYPES
from pytest_autotestai.rehearsal.lists import choose, list_that_opens
from pytest_autotestai.rehearsal.performing import SAME_SCREEN_SHARE, calls_for, comes_true, commit, verify
from pytest_autotestai.rehearsal.run import PATIENCE_S, Run, Stop
from pytest_autotestai.rehearsal.stage import Opened
from pytest_autotestai.rehearsal.ticks import toggled_between
from pytest_autotestai.rehearsal.words import LiveWords


def click(run: Run, action: Action) -> None:
    change = change_between(run.video, action.before, action.after)
    run.video.screen(run.next_screen(action))  # read now: a toast would be gone by the time OCR is done
    if closes_absent_banner(action, change, run.stage.live):
        run.script.doubt("The video closes a cookie banner here that the app did not show", action.at)
        return
    if not action.before.hidden and (select := list_that_opens(run, change)):
        choose(run, select, action)  # with no pointer to go by, the popup tells which list it was
        return
    unhovered = run.stage.live
    is_called_for = calls_for(action, change, unhovered)
    if not is_called_for and change.appeared and share_on_page(change.before, unhovered) < SAME_SCREEN_SHARE:
        return  # the page has moved on by itself, as from a loading screen
    binding = _find(run, action, change, is_called_for=is_called_for)
    if binding is None:
        return
    element = _stood_for(run, binding.element)
    if element.kind == "select":
        require_clear(run, binding, action)
        choose(run, element, action)
    elif element.type in DATE_TYPES:
        enter_date(run, element, action)
    elif element.kind == "toggle" and action.opened:
        _as_two_clicks(run, action)
    elif element.kind == "toggle":
        _tick(run, binding, element, action, change)
    elif is_called_for and _hover_was_enough(change, unhovered, run.stage.live):
        hover(run, element, action)
    elif is_called_for or action.verb == "select" or _was_clicked(run, element, action, change):
        require_clear(run, binding, action)
        _click(run, element, action, change)


def _hover_was_enough(change: Change, unhovered: LiveWords, hovered: LiveWords) -> bool:
    now = compare(change, hovered)
    return now.is_complete and now.found > compare(change, unhovered).found


def _find(run: Run, action: Action, change: Change, *, is_called_for: bool) -> Binding | None:
    """None if there is nothing to click, and the page does not need a click either."""
    aim = aim_of(run, action, TICKED if action.verb in ("check", "uncheck") else CLICKED)
    if aim is None:
        if is_called_for:
            raise Stop("the video does not show what was clicked. Write this step's target", action.before)
        binding = None
    else:
        aim = corrected_by_address(corrected_by_name(aim, run.stage.live), run.stage.live)
        binding = reach(run, aim, action)
        if binding is None and is_called_for:
            run.stage.wait_until(lambda live: bind(aim, live) is not None, PATIENCE_S)
            binding = reach(run, aim, action)
    if binding is None and calls_for(action, change, run.stage.live):
        what = quoted([action.name]) if action.name else "anything to click"
        raise Stop(f"the app does not show {what} where the video does", action.before)
    if binding is None and action.likely and action.changed:
        run.script.doubt("Left out what looked like a click: the app has nothing to click there", action.at)
    return binding


def _stood_for(run: Run, element: Element) -> Element:
    """A click on a label is meant for its control; one on a part that lets clicks through, for the whole."""
    page = run.stage.live.snapshot
    lets_through = (
        element.kind in ("field", "control", "plain") and element.sight == "shown" and not element.reachable
    )
    return page.element(element.parent if lets_through else element.labelled) or element


def _was_clicked(run: Run, element: Element, action: Action, change: Change) -> bool:
    """Decides a click that the page can't tell from a pause, as it shows the next screen's words already."""
    following = run.following(action)
    if not action.likely:
        return False
    if element.takes_text:
        return bool(following) and following[0].verb == "press" and not element.focused
    if element.kind in ("plain", "label"):
        return not change.is_empty or action.verb == "dblclick"
    if not action.changed:
        _leave_out(run, element, action)
    return bool(action.changed)


def _leave_out(run: Run, element: Element, action: Action) -> None:
    run.script.doubt(f"Left out a possible click on {_called(element)}: nothing came of it", action.at)


def _click(run: Run, element: Element, action: Action, change: Change) -> None:
    target = run.target_for(element, action)
    step = Step("dblclick" if action.verb == "dblclick" else "click", target, at=round(action.at, 1))
    if action.verb == "select" and action.opened:
        _choose_by_clicks(run, element, action, step)
        return
    # The video stays on this page. If the link does not, the pointer only rested on it.
    stays = change.is_empty and _leads_away(element, run.stage.live.snapshot.url)
    if stays:
        run.stage.hold_link()
    commit(run, step, element, action)
    if stays and run.stage.release_link():
        run.retract()
        _leave_out(run, element, action)
        return
    if run.stage.opened != Opened() or run.script.settled[-1].verb == "tab":
        verify(run, action, change)
        return
    for verb in ("dblclick", "rightclick") if step.verb == "click" else ():
        if not _did_nothing(run, element, action, change):
            break
        run.retract()
        commit(run, replace(step, verb=verb), element, action)
    verify(run, action, change)
    if change.is_empty and run.stage.live.snapshot.words == run.performed[-1].page_before.words:
        run.script.doubt(f"No text shows what the click on {_called(element)} does", action.at)


def _leads_away(element: Element, url: str) -> bool:
    return element.link.startswith("http") and urldefrag(element.link).url != urldefrag(url).url


def _did_nothing(run: Run, element: Element, action: Action, change: Change) -> bool:
    """Text and list entries may act on a double or right click. One that did nothing has done no harm."""
    before, live = run.performed[-1].page_before, run.stage.live
    if not (element.kind == "plain" or element.tag == "option") or before.passages != live.snapshot.passages:
        return False
    if element.tag == "option" and (box := box_in_video(element.box, live, change.before)):
        # An entry that moves to a second list changes no word, only its place.
        was, now = (len(screen.words_in(box)) for screen in (change.before, change.after))
        if now < was / 2 and before.words == live.snapshot.words:
            return True
    return not comes_true(run, change, run.pause_after(action))


def _choose_by_clicks(run: Run, element: Element, action: Action, opening: Step) -> None:
    """A list that the page draws itself is opened with one click, and chosen from with another."""
    assert action.opened is not None
    commit(run, opening, element, action)
    run.seen = action.opened
    entry = replace(action, verb="click", before=action.opened, point=action.choice, name=action.value)
    click(run, entry)


def _as_two_clicks(run: Run, action: Action) -> None:
    """The reader took a tick and the next click for a choice from a list."""
    assert action.opened is not None
    plain = replace(action, verb="click", opened=None, choice=None, name="", value="")
    click(run, replace(plain, at=(action.before.at + action.opened.at) / 2, after=action.opened))
    run.seen = action.opened
    click(run, replace(plain, before=action.opened, point=action.choice))


def _tick(run: Run, binding: Binding, box: Element, action: Action, change: Change) -> None:
    toggled = _toggles_in_video(run, box, action)
    is_called_for = calls_for(action, change, run.stage.live)
    if (box.type == "radio" and box.checked) or not (
        is_called_for or toggled or (toggled is None and action.likely)
    ):
        return
    require_clear(run, binding, action)
    set_toggle(run, box, action, binding.element)
    verify(run, action, change)


def set_toggle(run: Run, box: Element, action: Action, clicked: Element | None = None) -> None:
    """Flip a box. One that Playwright can't see is ticked through its label."""
    page = run.stage.live.snapshot
    labels = [element for element in page.elements if element.labelled == box.number and element.box.area]
    is_drawn = box.box.area > 0 and (box.reachable or bool(labels) or box.sight != "faded")
    element = box if is_drawn else next(iter(labels), clicked or box)
    step = Step(
        "uncheck" if box.checked else "check", run.target_for(element, action), at=round(action.at, 1)
    )
    commit(run, step, element, action)


def _toggles_in_video(run: Run, toggle: Element, action: Action) -> bool | None:
    """Asks only screens that no other action on this box lies between."""
    video, live = run.video, run.stage.live
    if toggle.sight == "faded" or not toggle.reachable:
        return None
    for earlier in (action.before, run.seen):
        for later in (action.after, run.next_screen(action)):
            boxes = [
                box_in_video(toggle.box, live, video.screen(k), least_agreement=0.5) for k in (earlier, later)
            ]
            if boxes[0] and boxes[1]:
                toggled = toggled_between(video, (earlier, boxes[0]), (later, boxes[1]))
                if toggled is not None:
                    return toggled
    return None


def _called(element: Element) -> str:
    return quoted([element.text or element.label]) if element.text or element.label else "an icon"
