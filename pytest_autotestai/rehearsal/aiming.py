"""Finds an action's target on the live page, hovering and scrolling as the person did."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element, Kind, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.alignment import align, box_in_video
from pytest_autotestai.rehearsal.binding import CLICKED, MIN_COVERAGE, SAME_NAME, Aim, Binding, bind
from pytest_autotestai.rehearsal.changes import status_lines
from pytest_autotestai.rehearsal.comparing import quoted
from pytest_autotestai.rehearsal.performing import commit
from pytest_autotestai.rehearsal.run import Run, Stop
from pytest_autotestai.rehearsal.words import LiveWords, likeness

HOVER_PAUSE_S = 0.5  # hover effects come sooner, or nobody would notice them
NAME_REACH_PX = 200
SAME_ADDRESS = 0.9


def aim_of(run: Run, action: Action, kinds: Mapping[Kind, float]) -> Aim | None:
    """None if the video gives no place for the target."""
    screen = run.video.screen(action.before)
    if action.point is not None and not _is_off_the_text(action, action.point):
        return Aim(run.video.point(action.point), screen, action.name, kinds)
    if action.typed and action.typed.rows:
        point = run.video.box(action.typed.rows[0]).centre
        return Aim(point, run.video.screen(action.typed.keyframe), action.name, kinds)
    named = [line for line in screen.lines if likeness(line.text, action.name) >= SAME_NAME]
    if len(named) == 1:
        return Aim(named[0].box.centre, screen, action.name, kinds)
    if len(action.changed) == 1:
        return Aim(run.video.box(action.changed[0]).centre, screen, action.name, kinds)
    return None


def _is_off_the_text(action: Action, point: Point) -> bool:
    """The pointer may have rested on the next field, or anywhere. The typed text is in the right one."""
    rows = action.typed.rows if action.typed else ()
    return bool(rows) and all(abs(row.centre.y - point.y) > 0.75 * row.h for row in rows)


def corrected_by_name(aim: Aim, live: LiveWords) -> Aim:
    """With no pointer in the video the point is only an estimate, and may lie beside the named control."""
    named = [line.box for line in aim.screen.lines if likeness(line.text, aim.name) >= SAME_NAME]
    nearest = min(named, key=lambda box: box.distance(aim.point), default=None)
    if aim.screen.hidden or nearest is None or not 0 < nearest.distance(aim.point) <= NAME_REACH_PX:
        return aim
    at_point, corrected = bind(aim, live), replace(aim, point=nearest.centre)
    at_name = bind(corrected, live)
    is_better = (
        at_name and at_name.element.kind == "control" and (not at_point or at_point.element.kind == "plain")
    )
    return corrected if is_better else aim


def corrected_by_address(aim: Aim, live: LiveWords) -> Aim:
    """Even with no pointer in the video, the browser shows the address of the link that it is on."""
    shown = [line.text.split("://")[-1].partition("/")[2] for line in status_lines(aim.screen)]
    if aim.screen.hidden or not shown:
        return aim
    links = [e for e in live.snapshot.elements if e.link.startswith("http") and e.sight in ("shown", "away")]
    fits = {e.link: likeness(shown[0], unquote(e.link.split("/", 3)[-1])) for e in links}
    least = max([SAME_ADDRESS, *fits.values()])
    meant = [address for address, fit in fits.items() if fit >= least]
    at_point = bind(aim, live)
    # The address lingers for a moment after the pointer has gone on to a button.
    is_on_control = at_point and at_point.element.kind != "plain" and not at_point.element.link
    if len(meant) != 1 or is_on_control or (at_point and at_point.element.link in meant):
        return aim
    aims = [
        replace(aim, point=box.centre, name=link.text)
        for link in links
        if link.link in meant and (box := box_in_video(link.box, live, aim.screen))
    ]
    return min(aims, key=lambda other: math.dist(other.point, aim.point), default=aim)


def reach(run: Run, aim: Aim, action: Action) -> Binding | None:
    """Bind with the mouse on the target. If only hovering reveals it, add that hover to the script."""
    stage = run.stage
    binding = bind(aim, stage.live)
    if binding and binding.element.sight == "away":
        stage.scroll_to(binding.element, aim.point.y)
        binding = bind(aim, stage.live)
    alignment = align(aim.point, aim.screen, stage.live)
    spot, unhovered = alignment.spot(), stage.live.snapshot
    if alignment.coverage < MIN_COVERAGE or stage.viewport.distance(spot) > 0:
        return binding
    if binding and binding.element.kind == "control":
        stage.note_names(binding.element, run.script.typed)
    stage.point_at(spot, HOVER_PAUSE_S)
    hovered = bind(aim, stage.live)
    if hovered and _was_hidden(hovered.element, unhovered):
        if binding and binding.element.kind != "plain" and binding.score >= hovered.score:
            return binding  # a tooltip has come up under the mouse
        _hover_to_reveal(run, spot, unhovered, action)
        return bind(aim, stage.live)
    return hovered or binding


def hover(run: Run, element: Element, action: Action) -> None:
    commit(run, Step("hover", run.target_for(element, action), at=round(action.at, 1)), element, action)


def hover_at(run: Run, action: Action) -> bool:
    """Rest the mouse where the video's pointer rested. It becomes a step if that reveals something."""
    aim = aim_of(run, action, CLICKED)
    unhovered = run.stage.live.snapshot
    binding = aim and reach(run, aim, action)
    if not binding or not any(
        _was_hidden(e, unhovered) for e in run.stage.live.snapshot.elements if e.sight == "shown"
    ):
        return False
    if [(step.verb, step.at) for step in run.script.settled[-1:]] != [("hover", round(action.at, 1))]:
        hover(run, binding.element, action)
    return True


def require_clear(run: Run, binding: Binding, action: Action) -> None:
    """Stop rather than act on the wrong one of two elements, or on one that something covers."""
    element = binding.element
    if binding.rival:
        for rival in (element, binding.rival):
            if run.script.is_at(action.at) and (target := run.stage.name(rival, run.script.typed)):
                run.script.rivals.append(replace(run.script.coming[0], target=target, guess=None))
        names = quoted([e.text or e.label or e.tag for e in (element, binding.rival)])
        raise Stop(
            f"two elements fit the video equally well: {names}. Write this step's target", action.before
        )
    if element.sight == "covered" and element.kind != "toggle" and not run.stage.can_click(element):
        raise Stop(
            "something covers its target that is not in the video, such as a cookie banner. "
            "Add a step that closes it, like `- click: Accept`, before this one",
            action.before,
        )


def _was_hidden(element: Element, earlier: Snapshot) -> bool:
    then = earlier.element(element.number)
    return then is None or (then.sight == "faded" and element.sight != "faded")


def _hover_to_reveal(run: Run, spot: Point, unhovered: Snapshot, action: Action) -> None:
    """Hover the text nearest to the hidden control, since that belongs to the same row or card."""

    def distance(box: Box) -> float:
        return box.distance(spot) + 4 * abs(box.centre.y - spot.y)

    page = run.stage.live.snapshot
    shown = [e for e in page.elements if e.sight == "shown" and e.text and not _was_hidden(e, unhovered)]
    if shown:
        hover(run, min(shown, key=lambda element: distance(element.box)), action)
