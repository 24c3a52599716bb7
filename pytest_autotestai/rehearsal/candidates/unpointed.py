"""Which control was clicked, in a video that does not show the pointer.

Any one sign may mislead, so each adds to a control's score.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from pytest_autotestai.diagnosis.meanings import means_something_else
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, are_side_by_side, bind
from pytest_autotestai.rehearsal.candidates.hovering import hovered_among, tints, unhovered_screens
from pytest_autotestai.rehearsal.candidates.mentions import Mentions, cross_of_what_goes
from pytest_autotestai.rehearsal.candidates.pointer import has_words_below, stood_for
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.video import Video

WEAK, FAIR, STRONG = 1, 2, 4  # signs
LEAST_TINT, CHOSEN_TINT, CLEAR_TINT = 0.7, 2.8, 8  # grey levels
MOST_SUSPECTS, MOST_HOVERED = 3, 9

_Scores = defaultdict[Element, float]
_Signs = Iterator[tuple[Element, float]]


def suspects(cue: Action, before: Verdict, mirror: Mirror, least: float = WEAK) -> list[Element]:
    """The likeliest first."""
    scores = _scores(cue, before, mirror)
    return [each for each in _ranked(scores) if scores[each] >= least][:MOST_SUSPECTS]


def placed_click(cue: Action, mirror: Mirror, clicked_last: Element | None) -> Action | None:
    """The cue as a click on the likeliest control. In a key's place, it is a doubt."""
    video = mirror.video
    if not video.has_no_place_for(cue) or cue.verb in ("hover", "select"):
        return None
    screen = mirror.screen_before(cue)
    if cue.verb == "press":  # it may have been the hover that was taken for the key's answer
        later = video.screens_between(screen.at, cue.after.at - 1e-3)
        screen = [screen, *takewhile(lambda each: not mirror.lasting(each), later)][-1]
    before, is_needed = mirror.verdict(screen), bool(mirror.needed(cue))
    scores = _scores(cue, before, mirror)
    hovered = _hovered(cue, scores, before, mirror)
    if hovered and not (clicked_last and clicked_last.box == hovered.box):
        scores[hovered] += STRONG - WEAK
    else:
        hovered = None
    element = next(iter(_ranked(scores)), None)
    if element is None or scores[element] < WEAK:
        return None
    if element != hovered and (cue.verb == "press" or not is_needed):
        return None
    point = video.in_frame(before.layout.box_in_video(element.box, element.layer)).centre
    click = replace(cue, verb="click", point=point, name=element.name, value="", is_placed=True)
    return replace(click, before=screen.keyframe, likely=cue.likely and cue.verb != "press")


def placed_on(cue: Action, before: Verdict, video: Video) -> Element | None:
    """The element that `placed_click` chose. Bound afresh by its surroundings, it might be a neighbour."""
    if not (cue.is_placed and cue.point):
        return None
    point, layout = video.point(cue.point), before.layout
    named = (each for each in before.page.elements if each.name == cue.name and each.kind != "plain")
    there = (each for each in named if math.dist(layout.box_in_video(each.box, each.layer).centre, point) < 2)
    return next((each for each in there if each.sight == "shown"), None)


def _controls(verdict: Verdict) -> list[Element]:
    return [e for e in verdict.page.elements if e.kind in ("control", "toggle") and e.sight == "shown"]


def _ranked(scores: _Scores) -> list[Element]:
    return sorted(scores, key=lambda each: -scores[each])


def _scores(cue: Action, before: Verdict, mirror: Mirror) -> _Scores:
    """A word in the result is not enough by itself, or the rehearsal would be exploring."""
    page, needed, scores = before.page, mirror.needed(cue), _Scores(float)
    controls = [e for e in _controls(before) if not e.locked and (e.reachable or e.kind == "toggle")]
    signs = _lighting_up(controls, cue, before, mirror), _places(cue, before, mirror)
    for element, weight in chain(*signs, _effects(cue, before, mirror)):
        scores[element] += weight
    mentions = Mentions(needed, page)
    row, names, has_signs = mentions.row(), Counter(each.name for each in controls), bool(scores)
    for each in controls:
        name, is_in_row = mentions.share_of_name(each), row is not None and each.item == row
        is_named = name == 1 and names[each.name] == 1 and not means_something_else("", each.name)
        if each in scores or (is_named and not has_signs) or (name and is_in_row):
            scores[each] += FAIR * (name + is_in_row)
    if answer := mentions.answer_among(controls):
        scores[answer] += FAIR
    changed = [each.element for each in needed if each.kind == "state"]
    best = max(scores.values(), default=0)
    for each in list(scores):
        if each.type == "tab" and each.selected:  # it has changed because another was chosen
            left, scores[each] = scores[each], 0
            others = (e for e in controls if e.type == "tab" and not e.selected and are_side_by_side(e, each))
            scores.update({e: max(scores[e], min(left, FAIR + WEAK)) for e in others if left == best})
        elif each.kind == "toggle" and each not in changed and in_text(needed):
            scores[each] -= WEAK  # it seems to stay as it was
    return scores


def _lighting_up(controls: list[Element], cue: Action, before: Verdict, mirror: Mirror) -> _Signs:
    lit = tints(controls, unhovered_screens(cue, before.screen, mirror.video), before)
    for each, tint in lit.items():
        if tint >= LEAST_TINT:  # what was clicked last may only have lost its hover
            clearness = min(1, tint / CLEAR_TINT)
            yield each, (WEAK + (WEAK + FAIR * clearness) * tint / max(lit.values())) / (1 + each.focused)
    # A tab shows that it was chosen, even if it had no hover.
    after = mirror.verdict(mirror.video.screen(cue.after))
    tabs = [each for each in controls if each.type == "tab" and not each.selected]
    staying = [each for each in tabs if any(each.box.covers(pair.page) for pair in after.layout.pairs)]
    marks = tints(staying, [before.screen], after)
    if marks and marks[chosen := max(marks, key=marks.__getitem__)] >= CHOSEN_TINT:
        yield chosen, FAIR


def _places(cue: Action, before: Verdict, mirror: Mirror) -> _Signs:
    """Where the browser says that the pointer is, and where the reader has seen the first change."""
    yield from ((link, FAIR + WEAK) for link in pointed_links(before.screen, before.page))
    binding = cue.point and not cue.is_placed and bind(mirror.video.point(cue.point), before, CLICKED)
    if binding and not (there := stood_for(binding.element, before.page)).is_inert:
        yield there, WEAK + WEAK / 2


def _effects(cue: Action, before: Verdict, mirror: Mirror) -> _Signs:
    """The controls that are known to do what the video shows next."""
    page, needed = before.page, mirror.needed(cue)
    texts, form = in_text(needed), page.focus.form if page.focus else None
    leading = links_to(mirror.video.screen(cue.after), page)
    is_filled = form is not None and any(
        each.form == form and each.value and each.value in mirror.judge.typed for each in page.elements
    )
    is_filled = is_filled and not set(leading) & set(pointed_links(before.screen, page))
    if is_filled and any(is_wordy(each.seen) for each in texts):
        buttons = (e for e in page.elements if e.submits and e.form == form and e.sight == "shown")
        yield from ((button, FAIR + WEAK / 2) for button in buttons)
    yield from ((link, FAIR if is_filled else STRONG) for link in leading)  # a form may lead there too
    if leading:
        return
    changed = (each.element for each in needed if each.kind == "state" and each.element)
    boxes = [
        each for each in changed if each.kind == "toggle" and not (each.type == "radio" and each.checked)
    ]
    # On another screen, anything may stand in a box's place.
    weight = STRONG + WEAK if size_of(texts) < OTHER_SCREEN_WORDS else FAIR
    # Of two boxes that change, the upper one may stand for all rows, and only have followed.
    yield from ((box, weight) for box in (boxes[-1:] if len(boxes) <= 2 else boxes[:1]))
    if cross := cross_of_what_goes(needed, page):
        yield cross, FAIR + WEAK
    lists = (e for e in page.elements if e.takes_text and not e.focused and e.sight == "shown")
    yield from ((field, WEAK) for field in lists if has_words_below(field, texts))


def _hovered(cue: Action, scores: _Scores, before: Verdict, mirror: Mirror) -> Element | None:
    likely = [each for each in _ranked(scores) if scores[each] >= WEAK and not each.takes_text]
    # A row lights up with whichever of its controls the mouse is on.
    rows = {each.item for each in likely[:MOST_SUSPECTS]} - {None}
    beside = [each for each in _controls(before) if each.item in rows and not each.selected]
    tried = list(dict.fromkeys([*likely[: MOST_SUSPECTS + 1], *beside]))[:MOST_HOVERED]
    is_in_hover_menu = any(mirror.unhovered.element(each.number) is None for each in tried)
    if is_in_hover_menu or not tried:
        return None
    return hovered_among(tried, unhovered_screens(cue, before.screen, mirror.video), before, mirror)
