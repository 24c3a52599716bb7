"""Clicks that change no text."""

from __future__ import annotations

from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import QUICKEST_S
from pytest_autotestai.rehearsal.cues.fading import is_a_slow_hover
from pytest_autotestai.rehearsal.cues.pointed import bound
from pytest_autotestai.rehearsal.judge.keys import key_of, line_keys
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed


def acts_silently(element: Element, cue: Action, last: Performed | None, mirror: Mirror) -> bool:
    """Whether a click counts though no text shows what it does."""
    if element.takes_text:
        following = mirror.video.following(cue)[:1]  # a text that comes at once may be from its list
        return not element.focused and any(each.verb == "press" or each.is_sudden for each in following)
    before, after = map(mirror.video.screen, (cue.before, cue.after))
    if _only_a_toast_goes(cue, mirror) or (before.window and not after.window):
        return False
    if mirror.video.has_no_place_for(cue) and not (cue.loads and (element.submits or element.link)):
        return False  # with neither a pointer nor a result, it may as well have been a hover
    box = bound(cue, mirror)[0].layout.box_in_video(element.box, element.layer)
    if cue.changed and is_a_slow_hover(element, box, cue, mirror):
        return False
    if element.submits and element.form is not None:  # its own look changes under a resting pointer too
        own = box.grown(element.box.h / 2)
        if (
            not cue.loads
            and all(own.covers(mirror.video.box(each)) for each in cue.changed)
            and not cue.answers[1:]
        ):
            return False
    # An answer that moves in under the pointer changes its shape, which looks like a second click.
    is_soon = last and last.cue and last.cue.likely and cue.at - last.cue.at < QUICKEST_S
    is_answer = last and is_soon and last.element != element
    return (
        (element.kind == "control" or element.pointed)
        and bool(cue.changed or cue.answers or cue.loads)
        and not is_answer
    )


def _only_a_toast_goes(cue: Action, mirror: Mirror) -> bool:
    """As it does by itself, while the pointer rests on a control elsewhere."""
    video = mirror.video
    differences = (
        each for at in (cue.before, cue.after) for each in mirror.verdict(video.screen(at)).differences
    )
    after = line_keys(video.screen(cue.after).lines)
    toasts = [
        each.in_video
        for each in differences
        if each.explanation in ("a message that passes", "was there before")
        and key_of(each.line or each.shown) not in after
    ]
    changed = [video.box(each) for each in cue.changed]
    is_aside = cue.point is not None and all(box.distance(video.point(cue.point)) > 0 for box in changed)
    return bool(changed) and is_aside and not cue.loads and all(any(map(b.overlaps, toasts)) for b in changed)
