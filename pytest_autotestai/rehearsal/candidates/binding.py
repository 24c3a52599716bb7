"""Ranks the live elements that a point in the video may be aimed at."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element, Kind, Sight, Snapshot
from pytest_autotestai.rehearsal.judge.added_fields import added_fields
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.judge.keys import has_only_lost_letters, has_wide_letters, is_wordy, likeness
from pytest_autotestai.rehearsal.judge.layout import Layout, word_beside
from pytest_autotestai.rehearsal.judge.outlines import REACH_PX
from pytest_autotestai.rehearsal.mirror import TOOLTIP_PX

# How likely each kind of element is to be meant, beside a control in the same place.
CLICKED: Mapping[Kind, float] = {
    **{"control": 1.0, "toggle": 1.0, "label": 1.0, "select": 1.0, "field": 1.0, "editor": 1.0},
    "plain": 0.6,
}
TYPED_IN: Mapping[Kind, float] = {"field": 1.0, "editor": 1.0, "select": 0.8}
_SIGHTS: Mapping[Sight, float] = {"shown": 1.0, "away": 0.8, "covered": 0.5, "faded": 0.3}
NAME_BONUS = 0.3  # for having the text that the reader saw on the target
SAME_NAME = 0.8
FOCUS_BONUS = 0.25  # for the field that the keys would go to
MIN_SCORE = 0.2  # below this, nothing is where the video points
CLOSE_SHARE = 0.7  # of the best score, from which another element fits about as well
CLEAR_PX = 3  # a pointer may be drawn this far off
_TELLING = (None, "was there before", "a date, id or duration")


@dataclass(frozen=True)
class Binding:
    element: Element
    rival: Element | None = None  # another element that fits about as well
    objection: Difference | None = None  # what says that this is not the video's element, or not its row


def bind(point: Point, verdict: Verdict, kinds: Mapping[Kind, float], name: str = "") -> Binding | None:
    page, alignment = verdict.page, verdict.on_page(point)
    added, places = added_fields(page, verdict.layout)
    if neighbour := next((field for field, box in places.items() if box.distance(point) == 0), None):
        return Binding(neighbour)
    elements = [element for element in page.elements if element.kind in kinds and element.number not in added]
    scores = (
        (share * _prior(element, kinds, name), element)
        for share, element in zip(alignment.support([e.box for e in elements]), elements, strict=True)
        if share >= MIN_SCORE / 2
    )
    ranked = sorted((each for each in scores if each[0] >= MIN_SCORE), key=lambda each: -each[0])
    if not ranked:
        return None
    (score, best), spot = ranked[0], alignment.spot
    close = [other for its, other in ranked[1:] if its >= CLOSE_SHARE * score * kinds[other.kind]]
    for other in close:
        if _alone_holds(other, best, spot) or _is_inside(other, best, page):
            best = other
    if beside := verdict.layout.by_nearest_word(
        point
    ):  # where lines wrap otherwise, an icon follows its word
        inner = (e for e in elements if e.kind == "control" and e.box.distance(beside) <= CLEAR_PX)
        best = next((e for e in inner if _is_inside(e, best, page)), best)
    if kinds is CLICKED:
        best = _by_the_word_beside(_by_own_words(best, point, verdict), point, verdict)
        best = _by_its_tooltip(best, point, verdict)
    twins = [other for other in elements if _are_twins(best, other)]
    if own_row := [twin for twin in twins if _row_agrees(twin, point, verdict)]:
        best = best if best in own_row else min(own_row, key=lambda twin: twin.box.distance(spot))
    rivals = (
        other
        for other in (ranked[0][1], *close)
        if kinds[other.kind] >= kinds[best.kind]
        and _is_named(other, name) >= _is_named(best, name)
        and not _is_same_target(best, other, page)
        and not _alone_holds(best, other, spot)
        and (other in own_row or not (own_row and other in twins))
    )
    objection = _says_otherwise(best, point, verdict)
    if len(twins) > 1 and not (own_row or best.takes_text or best.type == "tab"):
        objection = objection or _other_row(best, point, verdict)
    return Binding(best, next(rivals, None), objection)


def _by_own_words(best: Element, point: Point, verdict: Verdict) -> Element:
    """Where the layouts differ, a control's own words place it better than those of its neighbours."""

    def spot_by(control: Element) -> Point | None:
        own = [pair for pair in verdict.layout.pairs if pair.weight >= 1 and control.box.covers(pair.page)]
        pair = min(own, key=lambda pair: pair.video.distance(point), default=None)
        return Layout([pair]).on_page(point).spot if pair else None

    def miss(control: Element) -> float:
        return control.box.distance(spot) if (spot := spot_by(control)) else math.inf

    if best.kind != "control" or not (spot := spot_by(best)) or miss(best) <= 2 * CLEAR_PX:
        return best
    around = best.box.grown(best.box.w, best.box.h)
    controls = (e for e in verdict.page.elements if e.kind == "control" and e.sight == "shown")
    near = [e for e in controls if e.box.overlaps(around)]
    nearest = min(near, key=miss, default=best)
    if miss(nearest) < best.box.h < miss(best):
        return nearest
    icons = (e for e in near if e.reachable and not is_wordy(e.text) and e.box.distance(spot) == 0)
    return min(icons, key=lambda icon: icon.box.area, default=best)


def _by_the_word_beside(best: Element, point: Point, verdict: Verdict) -> Element:
    """Of like icons, such as the crosses of tags that wrap otherwise, the one with the same neighbour."""
    if best.kind != "control" or is_wordy(best.text) or not best.markup:
        return best
    page, pair = verdict.page, word_beside(point, verdict.layout.pairs)
    if pair is None or not is_wordy(word := page.words[pair.words[0]].text):
        return best
    spot, reach = Layout([pair._replace(weight=1)]).on_page(point).spot, pair.page.h / 2
    repeats = (each.box for each in page.words if each.text == word)
    if any(best.box.moved(pair.page.x - at.x, pair.page.y - at.y).distance(spot) < reach for at in repeats):
        return best
    alike = (e for e in page.elements if e.markup[-1:] == best.markup[-1:] and e.sight == "shown")
    other = min(alike, key=lambda each: each.box.distance(spot), default=best)
    return other if other.box.distance(spot) < reach else best


def _by_its_tooltip(best: Element, point: Point, verdict: Verdict) -> Element:
    """In a row of icons, a scroll bar's width is enough to miss by one. The tooltip names the right one."""
    if best.kind != "control" or is_wordy(best.text):
        return best
    near = (each for each in verdict.screen.lines if 0 < each.box.distance(point) < TOOLTIP_PX)
    agreed = [pair.video for pair in verdict.layout.pairs if not _floats(pair.words[0], verdict.page)]
    tips = [line.text for line in near if is_wordy(line.text) and not any(map(line.box.covers, agreed))]
    row = best.box.grown(REACH_PX[0], 0)
    icons = (e for e in verdict.page.elements if e.kind == "control" and e.reachable and e.box.overlaps(row))
    named = [e for e in icons if not is_wordy(e.text) and any(_is_named(e, tip) for tip in tips)]
    return named[0] if len(named) == 1 else best


def _floats(word: int, page: Snapshot) -> bool:
    passage = page.words[word].passage
    return passage is not None and page.passages[passage].floating


def _prior(element: Element, kinds: Mapping[Kind, float], name: str) -> float:
    bonus = NAME_BONUS * _is_named(element, name) + FOCUS_BONUS * (element.focused and kinds is TYPED_IN)
    # A menu lays a clear sheet over the rest of the page.
    is_behind = element.kind == "control" and element.sight == "shown" and not element.reachable
    sight = "covered" if (is_behind or element.is_hint) and element.parent is None else element.sight
    return kinds[element.kind] * _SIGHTS[sight] * (1 + bonus)


def _is_named(element: Element, name: str) -> bool:
    return any(
        likeness(name, text) > SAME_NAME for text in (element.text, element.label, element.placeholder)
    )


def _is_inside(inner: Element, outer: Element, page: Snapshot) -> bool:
    if inner.sight in ("covered", "faded") or inner.box.area > outer.box.area:
        return False
    if inner.box.area == outer.box.area:
        return inner.kind == "toggle" and page.lies_in(inner, outer)
    juts_out = inner.reachable and outer.box.distance(inner.box.centre) == 0  # as a menu over an editor may
    lies_on = inner.kind != "plain" and (juts_out or outer.box.grown(CLEAR_PX).covers(inner.box))
    return lies_on or page.lies_in(inner, outer)


def _is_same_target(one: Element, other: Element, page: Snapshot) -> bool:
    return (
        one.box.overlaps(other.box)
        or one.labelled == other.number
        or other.labelled == one.number
        or page.lies_in(one, other)
        or (one.link != "" and "#" not in one.link and one.link == other.link)
    )


def _alone_holds(one: Element, other: Element, spot: Point) -> bool:
    """Between neighbours that differ, the exact place decides. A wrong choice shows at once."""
    is_as_likely = one.kind != "plain" or other.kind == "plain"
    is_clear = one.sight == "shown" and one.box.distance(spot) == 0 < other.box.distance(spot)
    return is_as_likely and is_clear and not _are_twins(one, other)


def _are_twins(one: Element, other: Element) -> bool:
    """Such as the same button in each row."""
    return (
        (one.kind, one.tag, one.text) == (other.kind, other.tag, other.text)
        and abs(one.box.x - other.box.x) < one.box.w
        and not are_side_by_side(one, other)
        and (one.sight == other.sight or {one.sight, other.sight} == {"shown", "away"})
        and (bool(one.text) or one.markup[-1:] == other.markup[-1:])
    )


def are_side_by_side(one: Element, other: Element) -> bool:
    """Such as the icons of one row, which differ only in their names."""
    return one.name != other.name and abs(one.box.centre.y - other.box.centre.y) < one.box.h / 2


def _row_in_video(element: Element, point: Point) -> tuple[Box, Box]:
    row = element.item or element.box.grown(1e4, 2)
    return row, row.moved(0, round(point.y - element.box.centre.y)).grown(40, element.box.h / 4)


def _row_agrees(element: Element, point: Point, verdict: Verdict) -> bool:
    """Whether a text that only this row has is in the row that the video points to."""
    on_page, in_video = _row_in_video(element, point)
    return any(
        pair.weight >= 1
        and on_page.distance(pair.page.centre) == 0
        and in_video.distance(pair.video.centre) == 0
        and abs((pair.video.centre.y - point.y) - (pair.page.centre.y - element.box.centre.y))
        <= max(element.box.h, pair.page.h) * 0.75
        for pair in verdict.layout.pairs
    )


def _other_row(element: Element, point: Point, verdict: Verdict) -> Difference | None:
    _, in_video = _row_in_video(element, point)
    # A lone sign that the page has nothing in place of may be an icon or a border.
    texts = (each for each in verdict.differences if each.kind == "text")
    in_row = (each for each in texts if len(each.seen) > (0 if each.shown else 1))
    return next(
        (
            each
            for each in in_row
            if each.explanation in _TELLING and in_video.distance(each.in_video.centre) == 0
            if each.explanation != "a date, id or duration" or each.is_in_context or "#" in each.seen
        ),
        None,
    )


def _says_otherwise(element: Element, point: Point, verdict: Verdict) -> Difference | None:
    """Other words on the target: "Delete" must not bind to "Archive"."""
    if element.kind not in ("control", "plain", "label"):
        return None
    there = (each for each in verdict.differences if each.kind == "text" and is_wordy(each.seen))
    if not any(has_wide_letters(word.text) for word in verdict.page.words):  # icons are read as such letters
        there = (each for each in there if not has_wide_letters(each.seen) or _has_words(element, verdict))
    return next(
        (
            each
            for each in there
            if each.explanation in _TELLING[:2] and element.box.distance(each.on_page.centre) == 0
            if each.in_video.grown(each.in_video.h * 2, 6).distance(point) == 0
            if each.shown or not _has_agreed_words(element, verdict)
            if not _is_partly_hidden(each, verdict)
        ),
        None,
    )


def _is_partly_hidden(each: Difference, verdict: Verdict) -> bool:
    """The pointer lies on the text, which has lost a few letters there."""
    text = each.passage.text if each.passage else ""
    is_a_rest = has_only_lost_letters(each.line, text) and likeness(each.line, text) >= SAME_NAME
    hidden = verdict.screen.hidden
    return (
        is_a_rest
        and hidden is not None
        and each.in_video.x < hidden.centre.x < each.in_video.right
        and verdict.screen.hides(each.in_video)
    )


def _has_words(element: Element, verdict: Verdict) -> bool:
    return any(w.sight == "shown" and element.box.distance(w.box.centre) == 0 for w in verdict.page.words)


def _has_agreed_words(element: Element, verdict: Verdict) -> bool:
    return any(element.box.distance(pair.page.centre) == 0 for pair in verdict.layout.pairs)
