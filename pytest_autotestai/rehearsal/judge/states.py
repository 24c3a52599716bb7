"""Compares what has no text, such as boxes, switches and sliders, by their pixels."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple
from urllib.parse import urlsplit

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.pixels import Picture, background, filled
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.outlines import box_in_video
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

SEARCH_PX = 5  # how far off a box's place may be
AROUND_PX = 14
RING_PX = 4  # of a focus ring
CHANGED_LEVELS = 55  # a hover or a highlighted row changes the grey by less
NOISE_LEVELS = 14  # a pale tick differs from its ground by more
TINT_LEVELS = 8
TOGGLED_SHARE = 0.07  # of the box's pixels: a thin tick covers about this much
STEADY_SHARE = 0.02  # if more of the surroundings differ, the two pictures show different places
UNTOUCHED_SHARE = 0.01
FIND_PX = 12
SAME_OUTLINE = 0.45  # correlation
EMPTY, MARKED = 0.06, 0.14  # how much the inside of a box varies, as a share of the box's contrast
LARGEST_BOX_PX = 32
KNOB_PX = 16
LABEL_PX = 80
MOST_STATES = 60  # on one screen


@dataclass(frozen=True)
class _Sighting:
    screen: Screen
    box: Box
    state: str
    on_page: Box
    drawn: Picture  # by the page

    @property
    def filmed(self) -> Picture:
        return self.screen.crop(self.box, at_css_size=True)


class _Place(NamedTuple):
    identity: tuple[object, ...]  # outlasts a redrawing of the page
    control: Element
    on_page: Box
    in_video: Box
    is_found: bool  # the video has its outline there


class States:
    """A control that has changed in the video since both sides last agreed must have changed on the page."""

    def __init__(self) -> None:
        self._sightings: dict[tuple[object, ...], _Sighting] = {}
        self._looks: dict[tuple[str, int, bool], Picture] = {}  # of the page's boxes, ticked or not

    def differences(self, screen: Screen, view: View, layout: Layout) -> Iterator[Difference]:
        places = list(_placed(screen, view, layout))
        self._note_looks(view)
        found = list(self._differing(places, screen, view))
        # Only one button of a group is ticked.
        agreed = [p for p in places if p.is_found and all(each.element != p.control for each in found)]
        ticked = {
            _group_of(place.control)
            for place in agreed
            if place.control.checked and min(_markings(place, screen, view), default=0) > MARKED
        }
        return (each for each in found if each.element and _group_of(each.element) not in ticked - {None})

    def _note_looks(self, view: View) -> None:
        for box in [each for each in view.page.elements if each.kind == "toggle"][:MOST_STATES]:
            if (drawn := drawn_box(box, view)) and box.sight in ("shown", "faded") and not box.mixed:
                self._looks[view.page.document, box.number, box.checked] = view.crop(drawn).copy()

    def _has_its_other_look(self, place: _Place, screen: Screen, view: View) -> bool | None:
        """Once the page has shown a box both ways, the video's is one or the other. None if unclear."""
        other = self._looks.get((view.page.document, place.control.number, not place.control.checked))
        if other is None:
            return None
        filmed, around = partial(screen.crop, at_css_size=True), place.in_video.grown(FIND_PX / 2)
        own, others = (_misfit(each, filmed, around) for each in (view.crop(place.on_page), other))
        is_clear = 2 * max(min(own, others), TINT_LEVELS / 2) < max(own, others) < math.inf
        return others < own if is_clear else None

    def _differing(self, places: list[_Place], screen: Screen, view: View) -> Iterator[Difference]:
        for place in places:
            identity, control, drawn, box, is_found = place
            earlier, state = self._sightings.get(identity), _state(control)
            compare = _tinted_between if _is_chosen_row(control) else changed_between
            # A knob leaves its place. A tick may be read as a part of its label, which misplaces the box.
            is_astray = earlier and not is_found and math.dist(box.centre, earlier.box.centre) <= AROUND_PX
            watched = earlier.box if earlier and (control.type == "slider" or is_astray) else box
            changed = compare((earlier.screen, earlier.box), (screen, watched)) if earlier else None
            if changed and earlier and earlier.on_page == drawn:  # other words may have misplaced it
                changed = compare((earlier.screen, earlier.box), (screen, earlier.box)) is not False
            # The page's new look may be so unlike the old that it is not found in the video.
            is_unclear = changed is None or not (changed or is_found)
            is_page_changed = earlier and is_unclear and state != earlier.state and control.kind == "toggle"
            if (is_other := self._has_its_other_look(place, screen, view)) is not None:
                differs = is_other
            elif (
                earlier
                and _is_chosen_row(control)
                and state != earlier.state
                and _is_untinted(earlier, view.crop(drawn))
            ):
                differs = False  # a box in the row shows its state
            elif earlier and is_page_changed and _has_stayed(earlier, place, screen, view):
                differs = True
            elif control.type == "range":
                filmed = knob_in(lambda area: screen.crop(area, at_css_size=True), box)
                differs = abs(filmed - knob_in(view.crop, drawn)) > KNOB_PX / 2
            elif earlier and control.type == "slider" and is_found and state == earlier.state:
                differs = math.dist(box.centre, earlier.box.centre) > RING_PX and bool(changed)
            elif (
                earlier
                and changed
                and state == earlier.state
                and _is_redrawn(earlier.drawn, view.crop(drawn))
            ):
                differs = False  # as a box that stands for others is, when only some of those are ticked
            elif earlier and (changed or (changed is False and is_found)):
                differs = changed != (state != earlier.state) and not _look_alike(place, screen, view)
                differs = differs and not _fits_as_before(earlier, place, screen, view)
            else:
                differs = _looks_otherwise(place, screen, view) or (
                    earlier is not None
                    and state == earlier.state
                    and _has_turned(earlier, place, screen, view)
                )
            if differs:
                seen = "elsewhere" if state.startswith("at ") else f"not {state}".removeprefix("not not ")
                yield Difference("state", seen, state, box, drawn, element=control)

    def note(self, screen: Screen, view: View, layout: Layout, differing: set[int]) -> None:
        """Remember how each control looks in the state that the page has now."""
        for identity, control, drawn, box, is_found in _placed(screen, view, layout):
            earlier = self._sightings.get(identity)
            is_clear = (
                not earlier or changed_between((earlier.screen, earlier.box), (screen, box)) is not None
            )
            if is_clear and is_found and control.number not in differing:
                self._sightings[identity] = _Sighting(
                    screen, box, _state(control), drawn, view.crop(drawn).copy()
                )


def are_one_choice(one: Element, other: Element) -> bool:
    """The same box, or two radio buttons of a group."""
    return one.number == other.number or _group_of(one) == _group_of(other) is not None


def unlikeness(control: Element, screen: Screen, view: View, layout: Layout) -> float | None:
    """Of its two pictures, in grey levels. None unless both sides show it."""
    drawn = drawn_box(control, view)
    if drawn is None or not _is_in_sight(screen, box := filmed_box(control, drawn, view, layout)):
        return None
    misfit = _misfit(view.crop(drawn), partial(screen.crop, at_css_size=True), box.grown(FIND_PX / 2))
    return misfit if math.isfinite(misfit) else None


def knob_in(crop: Callable[[Box], Picture], slider: Box) -> int:
    """From a native slider's left end to where it is thickest."""
    picture, ground = crop(slider.grown(0, -2)), float(background(crop(slider.grown(0, slider.h))))
    thickness = (np.abs(picture - ground) > 2 * NOISE_LEVELS).sum(axis=0, keepdims=True).astype(np.float32)
    smoothed = cv2.blur(thickness, (KNOB_PX - 3, 1), borderType=cv2.BORDER_CONSTANT)[0]
    return round(float(np.flatnonzero(smoothed >= smoothed.max() - 0.05).mean()))


def drawn_box(control: Element, view: View) -> Box | None:
    """A hidden box is drawn by its label, at the label's start."""
    if control.sight != "faded" and min(control.box[2:]) > 4:
        return control.inside if control.kind == "toggle" else control.box
    label = next((e for e in view.page.elements if e.labelled == control.number and e.box.area), None)
    if label is None or label.sight in ("faded", "covered"):
        return None
    return label.box._replace(w=min(label.box.w, round(1.2 * label.box.h))) if label.text else label.box


def filmed_box(control: Element, drawn: Box, view: View, layout: Layout) -> Box:
    """Where columns differ in width, a box keeps to its label, whatever the other words around it do."""
    guess = layout.box_in_video(drawn, control.layer)
    labels = [each.box for each in view.page.elements if each.labelled == control.number]
    own = (
        pair for pair in layout.pairs if pair.weight and any(box.grown(2).covers(pair.page) for box in labels)
    )
    word = min(own, key=lambda pair: pair.page.distance(drawn.centre), default=None)
    if word is None or word.page.distance(drawn.centre) > LABEL_PX / 2:
        return guess
    # OCR may take the box for the word's first letter, and other fonts make the word longer.
    starts = [drawn.x + word.video.x - word.page.x, drawn.x + word.video.right - word.page.right]
    is_astray = min(abs(start - guess.x) for start in starts) > FIND_PX
    is_in_its_row = abs(word.video.centre.y - word.page.centre.y - guess.y + drawn.y) < drawn.h / 2
    is_joined = word.video.w - word.page.w > drawn.w
    return guess._replace(x=starts[is_joined]) if is_astray and is_in_its_row else guess


def changed_between(first: tuple[Screen, Box], second: tuple[Screen, Box]) -> bool | None:
    """None if the pictures don't tell: the pointer hides the box, or something has come over it."""
    if not all(_is_in_sight(screen, box) for screen, box in (first, second)):
        return None
    scale, was = first[0].scale, first[0].crop(first[1].grown(AROUND_PX))
    in_place = cv2.absdiff(*(screen.crop(first[1].grown(RING_PX)) for screen in (first[0], second[0])))
    if first[1].distance(second[1].centre) == 0 and (in_place > NOISE_LEVELS).mean() < UNTOUCHED_SHARE:
        return False
    area, margin = second[0].crop(second[1].grown(AROUND_PX + SEARCH_PX)), round(AROUND_PX * scale)
    if min(was.shape) <= 2 * margin + 2 or any(np.less(area.shape, was.shape)):
        return None
    # The surroundings settle the exact place, as they stay the same whatever the box does.
    outside = np.ones(was.shape, np.uint8)
    outside[margin:-margin, margin:-margin] = 0
    misfit = cv2.matchTemplate(area, was, cv2.TM_SQDIFF, mask=outside)
    x, y = cv2.minMaxLoc(misfit + 0.05 * cv2.matchTemplate(area, was, cv2.TM_SQDIFF))[2]
    difference = beyond_a_pixel(was, area[y : y + was.shape[0], x : x + was.shape[1]])
    if (difference[outside == 0] > NOISE_LEVELS).mean() < UNTOUCHED_SHARE:
        return False
    differs = difference > CHANGED_LEVELS
    inner = margin + round(0.12 * min(first[1][2:]) * scale)  # leaves out a focus ring
    ring = margin - round(RING_PX * scale)
    outside[ring:-ring, ring:-ring] = 0
    inside = differs[inner:-inner, inner:-inner]
    share = inside.sum() / min(inside.size, 2 * min(inside.shape) ** 2)
    return True if share > TOGGLED_SHARE and differs[outside == 1].mean() < STEADY_SHARE else None


def beyond_a_pixel(one: Picture, other: Picture) -> Picture:
    """The difference that no shift by a pixel accounts for."""
    near = np.ones((3, 3), np.uint8)
    pairs = (one, other), (other, one)
    beyond = [
        np.maximum(cv2.subtract(this, cv2.dilate(that, near)), cv2.subtract(cv2.erode(that, near), this))
        for this, that in pairs
    ]
    result: Picture = np.maximum(*beyond)
    return result


def _placed(screen: Screen, view: View, layout: Layout) -> Iterator[_Place]:
    page, counts = view.page, Counter[tuple[object, ...]]()
    controls = [
        e for e in page.elements if e.kind == "toggle" or e.type in ("range", "slider") or _is_chosen_row(e)
    ]
    placed = 0
    for control in controls:
        row = (
            control.item and tuple(w.text for w in page.words if control.item.distance(w.box.centre) == 0)[:3]
        )
        kind = (
            urlsplit(page.url).path,
            control.name,
            control.markup[:1] if control.selected is None else (),
            row,
        )
        counts[kind] += 1
        drawn = drawn_box(control, view)
        if drawn and control.sight != "covered" and not control.mixed and placed < MOST_STATES:
            box = filmed_box(control, drawn, view, layout)
            if _is_overlaid(drawn, view, layout) and not screen.hides(box.grown(LABEL_PX, 0)):
                continue
            if view.viewport.covers(drawn) and control.sight != "away" and _is_in_sight(screen, box):
                placed += 1
                found = box if _is_chosen_row(control) else _found(screen, box, view, drawn)
                yield _Place((*kind, counts[kind]), control, drawn, found or box, found is not None)


def _has_stayed(earlier: _Sighting, place: _Place, screen: Screen, view: View) -> bool:
    """Whether the video has changed far less than the page, however pale the control is."""
    box = earlier.box if earlier.on_page == place.on_page else place.in_video
    on_page = _misfit(earlier.drawn, view.crop, place.on_page)
    in_video = _misfit(earlier.filmed, partial(screen.crop, at_css_size=True), box)
    return math.isfinite(on_page) and 3 * max(in_video, TINT_LEVELS / 2) < on_page


def _has_turned(earlier: _Sighting, place: _Place, screen: Screen, view: View) -> bool:
    """Whether the box has gone from light to dark or back with its label, in the video alone."""
    box, label = earlier.box, earlier.box.grown(LABEL_PX, 0)
    if place.control.kind != "toggle" or earlier.on_page != place.on_page or screen.hides(label):
        return False

    def shift(area: Box) -> float:
        return abs(float(np.median(screen.crop(area))) - float(np.median(earlier.screen.crop(area))))

    was, now = (
        {w.text for w in each.words_in(label) if is_wordy(w.text)} for each in (earlier.screen, screen)
    )
    is_same_on_page = _misfit(earlier.drawn, view.crop, place.on_page) < NOISE_LEVELS
    return bool(was & now) and is_same_on_page and shift(box) - shift(label.grown(LABEL_PX)) > CHANGED_LEVELS


def _fits_as_before(earlier: _Sighting, place: _Place, screen: Screen, view: View) -> bool:
    """Whether the two sides are as alike there as when they last agreed."""
    if place.control.kind != "toggle":
        return False
    then = _misfit(earlier.drawn, partial(earlier.screen.crop, at_css_size=True), earlier.box)
    now = _misfit(view.crop(place.on_page), partial(screen.crop, at_css_size=True), place.in_video)
    return now <= then + 1 <= NOISE_LEVELS


def _misfit(picture: Picture, crop: Callable[[Box], Picture], box: Box) -> float:
    """In grey levels, at the best place within a pixel."""
    around = crop(box.grown(1))
    if not picture.size or any(np.less(around.shape, picture.shape)):
        return math.inf
    around, picture = (cv2.GaussianBlur(each, (0, 0), 1) for each in (around, picture))
    return math.sqrt(max(0, cv2.matchTemplate(around, picture, cv2.TM_SQDIFF).min()) / picture.size)


def _is_redrawn(was: Picture, now: Picture) -> bool:
    is_comparable = was.shape == now.shape and was.size > 0
    return is_comparable and bool((beyond_a_pixel(was, now) > CHANGED_LEVELS).mean() > 2 * TOGGLED_SHARE)


def _is_overlaid(drawn: Box, view: View, layout: Layout) -> bool:
    """Whether the video has something else, such as a menu, in the place of the words beside it."""
    around = drawn.grown(LABEL_PX, 0)
    beside = {
        at for at, word in enumerate(view.page.words) if word.sight == "shown" and word.box.overlaps(around)
    }
    is_worded = any(is_wordy(view.page.words[at].text) for at in beside)
    return is_worded and not any(beside.intersection(pair.words) for pair in layout.pairs)


def _group_of(control: Element) -> tuple[int | None, str] | None:
    return (control.form, control.group) if control.group else None


def _is_chosen_row(element: Element) -> bool:
    return element.selected is not None and element.type == "option"


def _tinted_between(first: tuple[Screen, Box], second: tuple[Screen, Box]) -> bool | None:
    """A selected row has another ground than it had."""
    grounds = [
        background(screen.crop(box.grown(-2))) - background(screen.crop(box.grown(0, 3 * box.h)))
        for screen, box in (first, second)
    ]
    return abs(grounds[0] - grounds[1]) > TINT_LEVELS


def _is_untinted(earlier: _Sighting, drawn: Picture) -> bool:
    return bool(drawn.size) and abs(background(earlier.drawn) - background(drawn)) <= TINT_LEVELS


def _is_in_sight(screen: Screen, box: Box) -> bool:
    return not screen.hides(box) and Box(0, 0, *screen.size).covers(box.grown(SEARCH_PX))


def _state(control: Element) -> str:
    if control.kind == "toggle":
        return "ticked" if control.checked else "not ticked"
    if control.selected is not None:
        return "selected" if control.selected else "not selected"
    return f"at {control.value}"


def _found(screen: Screen, guess: Box, view: View, drawn: Box) -> Box | None:
    """A label that wraps otherwise misplaces its box, which then is still in the page's own column."""
    in_column = guess._replace(x=drawn.x)
    reach = drawn.grown(2 * abs(guess.x - drawn.x), 0)
    in_its_row = (e.kind == "toggle" and e.box.overlaps(reach) for e in view.page.elements)
    is_astray = abs(guess.x - drawn.x) > FIND_PX and sum(in_its_row) <= 1 and _is_in_sight(screen, in_column)
    places = [guess, in_column] if is_astray else [guess]
    fit, box = max((_located(screen, each, view, drawn) for each in places), key=lambda each: each[0])
    return box if fit >= SAME_OUTLINE else None


def _located(screen: Screen, box: Box, view: View, drawn: Box) -> tuple[float, Box]:
    """Whatever its state, a control's outline is the same. Gives the best fit near there, and its place."""
    for margin in (3, 1):  # in other fonts, the lines of its row come nearer or go
        if same := box_in_video(drawn.grown(margin), box.grown(margin), FIND_PX, screen, view):
            return 1, same.grown(-margin)
    area = box.grown(FIND_PX + 2).clipped(Box(0, 0, *screen.size))
    around, own = screen.crop(area, at_css_size=True), view.crop(drawn.grown(2))
    if own.shape != (drawn.h + 4, drawn.w + 4) or any(np.less(around.shape, own.shape)):
        return SAME_OUTLINE, box
    fit = cv2.matchTemplate(_silhouette(around), _silhouette(own), cv2.TM_CCOEFF_NORMED)
    rows, columns = np.indices(fit.shape)
    offsets = np.hypot(area.x + 2 + columns - box.x, area.y + 2 + rows - box.y)
    _, best, _, (x, y) = cv2.minMaxLoc(fit - 0.1 * offsets / FIND_PX)
    return best, box._replace(x=area.x + 2 + x, y=area.y + 2 + y)


def _looks_otherwise(place: _Place, screen: Screen, view: View) -> bool:
    """An empty box is plain inside and a ticked one is not. The page's own must bear that out."""
    if not (markings := _markings(place, screen, view)):
        return False
    marked, empty = markings if place.control.checked else markings[::-1]
    return empty < EMPTY and marked > MARKED + 1.5 * empty


def _look_alike(place: _Place, screen: Screen, view: View) -> bool:
    """A row that moves onto another stripe, or loses the focus, changes its box's pixels too."""
    if not (markings := _markings(place, screen, view)):
        return False
    if place.control.checked:
        return min(markings) > 2 * MARKED and max(markings) - min(markings) < EMPTY / 2
    return markings[0] < EMPTY and markings[1] < MARKED  # a hovered row has another ground


def _markings(place: _Place, screen: Screen, view: View) -> list[float]:
    """The page's, then the video's. None for what is no small box, or is blank."""
    if not place.is_found or place.control.kind != "toggle":
        return []
    box, drawn = place.in_video, place.on_page
    filmed, own = screen.crop(box.grown(2), at_css_size=True), view.crop(drawn.grown(2))
    if max(drawn[2:]) > min(LARGEST_BOX_PX, 1.3 * min(drawn[2:])) or min(*own.shape, *filmed.shape) < 12:
        return []
    if min(np.ptp(own), np.ptp(filmed)) <= NOISE_LEVELS:
        return []
    # In a shrunken video, the outline reaches further in.
    rim = round(1 / screen.scale) - 1 if screen.scale < 1 else 0
    # A pixel off, the outline would count as a mark.
    nearby = (
        screen.crop(box.grown(2).moved(*shift), at_css_size=True) for shift in product((-1, 0, 1), repeat=2)
    )
    return [
        _marking(own, rim),
        min(_marking(each, rim) for each in nearby if each.shape == filmed.shape and np.ptp(each)),
    ]


def _silhouette(picture: Picture) -> Picture:
    rim = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    marks = (np.abs(picture - np.median(rim)) > 2 * NOISE_LEVELS).astype(np.uint8)
    return cv2.GaussianBlur(filled(marks).astype(np.float32), (0, 0), 0.8)


def _marking(box: Picture, rim: int) -> float:
    height, width = box.shape
    inset = min(2 + rim + round(0.24 * (min(height, width) - 4)), min(height, width) // 2 - 1)
    inside = box[inset:-inset, inset:-inset].astype(np.float32)
    ground = np.median([box[0, 0], box[0, -1], box[-1, 0], box[-1, -1]])
    contrast = max(float(np.ptp(box)), CHANGED_LEVELS)  # in a pale box, noise must not count for more
    return max(float(inside.std()) / contrast, abs(float(inside.mean()) - ground) / contrast - 0.4)
