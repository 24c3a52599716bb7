"""Chooses the live element that an action in the video was aimed at."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element, Kind, Sight
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.rehearsal.alignment import Alignment, align, reach_of
from pytest_autotestai.rehearsal.comparing import SURE_LINE
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import LiveWords, is_wordy, key_of, likeness

# How likely each kind of element is to be meant, beside a control in the same place.
CLICKED: Mapping[Kind, float] = {
    **{"control": 1.0, "toggle": 1.0, "label": 1.0, "select": 1.0, "field": 1.0, "editor": 1.0},
    "plain": 0.6,
}
TICKED: Mapping[Kind, float] = {**CLICKED, "control": 0.7, "field": 0.5, "plain": 0.4}
TYPED_IN: Mapping[Kind, float] = {"field": 1.0, "editor": 1.0, "select": 0.8}
_SIGHTS: Mapping[Sight, float] = {"shown": 1.0, "away": 1.0, "covered": 0.5, "faded": 0.3}
NAME_BONUS = 0.3  # for having the text that the reader saw on the target
SAME_NAME = 0.8
FOCUS_BONUS = 0.25  # for the field that the keys would go to
MIN_SCORE = 0.2  # below this, nothing is where the video points
MAX_CANDIDATES = 60  # a control that every row repeats fits almost as well in each
MIN_COVERAGE = 0.25  # with fewer of the words nearby, this is another screen
INNER_SHARE = 0.7  # a control inside another is meant if it has this much of the outer one's support
CLEAR_RATIO = 2.0  # the words that tell two elements apart must favour one by this much
CLEAR_PX = 3  # a pointer may be drawn this far off
SAME_TEXT_PERCENT = 55  # lenient, since the pointer lies on this very text


@dataclass(frozen=True)
class Aim:
    """What the video tells about a target."""

    point: Point
    screen: Screen
    name: str
    kinds: Mapping[Kind, float]


@dataclass(frozen=True)
class Binding:
    element: Element
    score: float
    rival: Element | None  # another element that fits about as well


def bind(aim: Aim, live: LiveWords) -> Binding | None:
    alignment = align(aim.point, aim.screen, live)
    if alignment.coverage < MIN_COVERAGE:
        return None
    ranked = sorted(
        (
            (_score(element, aim, alignment), element)
            for element in live.snapshot.elements
            if element.kind in aim.kinds
        ),
        key=lambda scored: -scored[0],
    )
    ranked = [(score, element) for score, element in ranked[:MAX_CANDIDATES] if score >= MIN_SCORE]
    if not ranked:
        return None
    score, best = ranked[0]
    for _, other in ranked[1:]:
        if _are_twins(best, other) and _is_told_apart(other, best, alignment):
            best = other
    spot = alignment.spot()
    for other_score, other in ranked[1:]:
        if other_score >= INNER_SHARE * score and _alone_holds(other, best, spot):
            best = other
    for inner_score, inner in ranked[1:]:
        if inner_score >= INNER_SHARE * score * aim.kinds[inner.kind] and _is_inside(inner, best, live):
            best = inner
    if _says_otherwise(best, aim, alignment) or _stands_in_for_another(best, aim, live):
        return None
    rivals = (
        other
        for other_score, other in ranked
        if other_score >= INNER_SHARE * score
        and _is_named(other, aim) >= _is_named(best, aim)
        and not _is_same_target(best, other, live)
        and not _is_told_apart(best, other, alignment)
        and not _alone_holds(best, other, spot)
    )
    return Binding(best, score, next(rivals, None))


def _score(element: Element, aim: Aim, alignment: Alignment) -> float:
    score = alignment.support(element.box) * aim.kinds[element.kind] * _SIGHTS[element.sight]
    if score < MIN_SCORE / 2:
        return score
    focused = element.focused and aim.kinds is TYPED_IN
    return score * (1 + NAME_BONUS * _is_named(element, aim) + FOCUS_BONUS * focused)


def _is_named(element: Element, aim: Aim) -> bool:
    return any(
        likeness(aim.name, text) > SAME_NAME for text in (element.text, element.label, element.placeholder)
    )


def _is_inside(inner: Element, outer: Element, live: LiveWords) -> bool:
    if inner.sight in ("covered", "faded") or inner.box.area >= outer.box.area:
        return False
    lies_on = inner.kind != "plain" and outer.box.grown(CLEAR_PX).covers(inner.box)
    return lies_on or live.snapshot.lies_in(inner, outer)


def _is_same_target(one: Element, other: Element, live: LiveWords) -> bool:
    return (
        one.box.overlaps(other.box)
        or one.labelled == other.number
        or other.labelled == one.number
        or live.snapshot.lies_in(one, other)
        or (one.link != "" and "#" not in one.link and one.link == other.link)
    )


def _is_told_apart(best: Element, other: Element, alignment: Alignment) -> bool:
    for_best, for_other = alignment.leads(best.box, other.box, best.item)
    return for_best > CLEAR_RATIO * for_other


def _alone_holds(one: Element, other: Element, spot: Point) -> bool:
    """Between an icon and the link beside it, the exact place decides. A wrong choice shows at once."""
    are_unlike = one.kind == other.kind == "control" and bool(one.text) != bool(other.text)
    return are_unlike and one.box.distance(spot) == 0 and other.box.distance(spot) > CLEAR_PX


def _are_twins(one: Element, other: Element) -> bool:
    both_in_sight = {one.sight, other.sight} <= {"shown", "away"}
    return (one.kind, one.tag, one.text) == (other.kind, other.tag, other.text) and (
        both_in_sight or one.sight == other.sight
    )


def _stands_in_for_another(element: Element, aim: Aim, live: LiveWords) -> bool:
    """Whether every row has such a control, and the row that the video means is not on the page."""
    if (
        element.takes_text
        or sum(_are_twins(element, e) and e.label == element.label for e in live.snapshot.elements) < 2
    ):
        return False
    names = [
        (line.box, words)
        for line in aim.screen.lines
        if line.confidence >= SURE_LINE and not aim.screen.hides(line.box) and not volatile_spans(line.text)
        if (
            words := [
                w.text for w in line.words if is_wordy(w.text) and aim.screen.counts[key_of(w.text)] == 1
            ]
        )
    ]
    nearest = min(names, key=lambda name: reach_of(name[0], aim.point), default=None)
    return nearest is not None and not any(map(live.holds, nearest[1]))


def _says_otherwise(element: Element, aim: Aim, alignment: Alignment) -> bool:
    """Whether the video shows other words on the target: "Delete" must not bind to "Archive"."""
    if element.kind not in ("control", "plain") or not is_wordy(element.text):
        return False
    spot = alignment.spot()
    box = element.box.moved(round(aim.point.x - spot.x), round(aim.point.y - spot.y))
    shown = [word.text for word in aim.screen.words_in(box) if is_wordy(word.text)]
    return bool(shown) and all(
        fuzz.partial_ratio(key_of(text), key_of(element.text)) < SAME_TEXT_PERCENT
        for text in (*shown, aim.name)
    )
