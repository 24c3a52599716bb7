"""What the pointer is on at a cue."""

from __future__ import annotations

from dataclasses import replace

from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import LATE_ANSWER_S
from pytest_autotestai.rehearsal.candidates.aiming import aim_of, link_that_leads_there
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, Binding, are_side_by_side, bind
from pytest_autotestai.rehearsal.candidates.pointer import (
    stood_for,
)
from pytest_autotestai.rehearsal.candidates.unpointed import placed_on
from pytest_autotestai.rehearsal.judge.differences import Verdict, quoted
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop


def bound(cue: Action, mirror: Mirror) -> tuple[Verdict, Binding | None]:
    before = mirror.verdict(mirror.screen_before(cue))
    point = aim_of(cue, mirror, before)
    binding = bind(point, before, CLICKED, cue.name) if point else None
    if placed := placed_on(cue, before, mirror.video):
        objection = binding.objection if binding and binding.element == placed else None
        return before, Binding(placed, objection=objection)
    if not point:
        return before, None
    # The reader may have given the answer to a pause on the way.
    points, after = [point, *mirror.video.pauses_during(cue)], mirror.video.screen(cue.after)
    there = binding.element if binding else None
    links = (link_that_leads_there(each, there, after, before) for each in points)
    link = next(filter(None, links), None)
    return before, Binding(link) if link else binding


def is_on_a_box(cue: Action, mirror: Mirror) -> bool:
    """What such a click changes is hidden by the pointer."""
    before, binding = bound(cue, mirror)
    return binding is not None and stood_for(binding.element, before.page).kind == "toggle"


def presses_a_button(cue: Action, mirror: Mirror) -> bool:
    """Its pressed look may be all that the video shows of a write."""
    binding = bound(cue, mirror)[1] if cue.flashes else None
    there = binding.element if binding and not binding.objection else None
    return there is not None and there.kind == "control" and "button" in (there.tag, there.type)


def waits_on_its_button(pause: Action, mirror: Mirror) -> bool:
    """Whether the next likely click is on the same button, which must not send its form sooner."""
    cues = pause, *mirror.video.following(pause)[:1]
    first, *next_one = (each.element if (each := bound(cue, mirror)[1]) else None for cue in cues)
    return first is not None and first.tag in ("button", "input") and next_one == [first]


def follows_a_link(cue: Action, last: Performed | None, mirror: Mirror) -> bool:
    """The browser loads a page once the pointer has come to a link. That page may look the same."""
    if not (cue.likely and cue.loads and cue.verb == "click" and cue.before.pointer):
        return False
    before, binding = bound(cue, mirror)
    is_new = last is None or last.cue is None or cue.at - last.cue.until > LATE_ANSWER_S
    is_on_it = binding is not None and bool(binding.element.link) and not binding.objection
    return is_new and is_on_it and not mirror.missed(before.screen, least=OTHER_SCREEN_WORDS)


def require_clear(
    binding: Binding, cue: Action, mirror: Mirror, performer: Performer, script: Script
) -> None:
    """Stop rather than act on the wrong one of two like elements, or on one that something covers."""
    element, rival, screen = binding.element, binding.rival, mirror.video.screen(cue.before)
    looks = {(each.text, each.kind, each.markup[-1:]) for each in (element, rival) if each}
    if rival and len(looks) == 1 and not are_side_by_side(element, rival):
        for each in (element, rival):
            if (target := mirror.stage.name(each, script.typed)) and script.coming:
                script.rivals.append(replace(script.coming[0], target=target, guess=None))
        name = quoted(element.name or element.tag)
        raise Stop(
            f"two elements fit the video equally well, both {name}", screen, "Write this step's target"
        )
    if element.kind != "toggle":
        performer.uncover(element, cue)
