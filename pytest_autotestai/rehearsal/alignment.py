"""Carries places between the video and the live page, by the words around them.

Only words close by are asked, so scrolling, a banner or another font elsewhere make no difference.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, islice
from statistics import median

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import LiveWords, is_wordy, key_of

NEAR_WORDS = 20
UNIQUE_WORDS = 8  # asked as well, however far: in a table, all the near words are the same in every row
ACROSS_REACH = 0.3  # distance across counts this much, since things side by side move together
ROW_REACH = 0.1  # and along the point's own row, this much
ROW_PX = 14  # a word this far above or below the point is still in its row
NEAR_PX = 20  # words within this distance weigh about the same
SLACK_ACROSS_PX, SLACK_DOWN_PX = 5, 3  # how far off OCR's boxes are
DRIFT_ACROSS, DRIFT_DOWN = 0.12, 0.07  # further slack for each pixel from the word: other fonts differ so
POSITION_WEIGHT = 0.002  # bare position counts like a word 500 px away
POSITION_SLACK_PX = 12
AGREES = 0.3
MAX_TWINS = 60  # a word that is all over the page anchors nothing
MAX_ASKED = 150  # words, in the search for unique ones
MIN_SCALE_PAIRS = 4


@dataclass(frozen=True)
class Anchor:
    """Where a point lies on the other side, according to one word: once for each twin of that word."""

    weight: float
    spots: tuple[Point, ...]
    slack: tuple[float, float]
    row_x: float | None = None  # how far across the word is, if it is in the point's own row

    def supports(self, box: Box) -> float:
        """From 0 to 1."""
        across, down = self.slack
        miss = min(
            (max(box.x - x, 0, x - box.right) / across) ** 2 + (max(box.y - y, 0, y - box.bottom) / down) ** 2
            for x, y in self.spots
        )
        return math.exp(-miss)


@dataclass(frozen=True)
class Alignment:
    anchors: tuple[Anchor, ...]
    coverage: float  # the share of the words nearby that the other side has at all

    def support(self, box: Box) -> float:
        """The share of the anchors that put the point in this box."""
        total = sum(anchor.weight for anchor in self.anchors)
        return sum(anchor.weight * anchor.supports(box) for anchor in self.anchors) / total

    def leads(self, one: Box, other: Box, row: Box | None) -> tuple[float, float]:
        """The weight for each of two boxes. The point's own row decides if it can: rows get reordered."""
        leads = [(anchor, anchor.supports(one) - anchor.supports(other)) for anchor in self.anchors]
        in_row = [
            (anchor, lead)
            for anchor, lead in leads
            if row and anchor.row_x is not None and row.x <= anchor.row_x <= row.right and abs(lead) > 0.5
        ]
        weights = [anchor.weight * lead for anchor, lead in in_row or leads]
        return sum(w for w in weights if w > 0), -sum(w for w in weights if w < 0)

    def spot(self) -> Point:
        """The place that most anchors agree on."""
        spots = [spot for anchor in self.anchors for spot in anchor.spots[:12]]
        best = max(spots, key=lambda spot: self.support(_dot(spot)))
        # The nearest word that agrees gives the place most exactly.
        exact = max(self.anchors, key=lambda anchor: anchor.weight * (anchor.supports(_dot(best)) > AGREES))
        return min(exact.spots, key=lambda spot: math.dist(spot, best))

    def agreement(self) -> float:
        return self.support(_dot(self.spot()))


def align(point: Point, screen: Screen, live: LiveWords) -> Alignment:
    """From a point in the video to the live page."""
    words = [word for word in screen.words if key_of(word.text)]
    words.sort(key=lambda word: reach_of(word.box, point))
    return _aligned(point, ((w.text, w.box, [m.box for m in live.matches(w.text)]) for w in words))


def align_back(point: Point, live: LiveWords, screen: Screen) -> Alignment:
    """From a point on the live page to the video."""
    boxes: dict[str, list[Box]] = {}
    for seen in screen.words:
        boxes.setdefault(key_of(seen.text), []).append(seen.box)
    words = [word for word in live.snapshot.words if word.sight != "faded" and key_of(word.text)]
    words.sort(key=lambda word: reach_of(word.box, point))
    # A word that the live page repeats may be in the video once only because the others are scrolled away.
    return _aligned(
        point,
        (
            (word.text, word.box, boxes.get(key_of(word.text), []))
            for index, word in enumerate(words[:MAX_ASKED])
            if index < NEAR_WORDS or len(live.matches(word.text)) == 1
        ),
    )


def box_in_video(box: Box, live: LiveWords, screen: Screen, *, least_agreement: float = 0.0) -> Box | None:
    """Where the video shows a live element's box; None if the words around it don't agree on that."""
    start = Point(box.x + min(box.w / 2, NEAR_PX), box.y + min(box.h / 2, NEAR_PX))
    alignment = align_back(start, live, screen)
    if alignment.coverage * alignment.agreement() < least_agreement:
        return None
    spot = alignment.spot()
    # Where the layouts are the same, the live box is more exact than any word's.
    dx, dy = spot.x - start.x, spot.y - start.y
    return box.moved(
        0 if abs(dx) <= SLACK_ACROSS_PX else round(dx), 0 if abs(dy) <= SLACK_DOWN_PX else round(dy)
    )


def size_ratios(screen: Screen, live: LiveWords) -> tuple[float, float] | None:
    """How much larger the video is than the live page: along its lines of text, and from line to line."""
    pairs = [
        (index, word.box.centre, twins[0].box.centre)
        for index, line in enumerate(screen.lines)
        for word in line.words
        if screen.counts[key_of(word.text)] == 1 and len(twins := live.matches(word.text)) == 1
    ]
    along, between = [], []
    for (line, seen, twin), (other_line, other_seen, other_twin) in combinations(pairs[:150], 2):
        across, down = other_twin.x - twin.x, other_twin.y - twin.y
        if line == other_line and across > 2 * NEAR_PX and abs(down) < SLACK_DOWN_PX:
            along.append((other_seen.x - seen.x) / across)
        elif 2 * NEAR_PX < abs(down) < 12 * NEAR_PX and abs(across) < 15 * NEAR_PX:
            between.append((other_seen.y - seen.y) / down)
    return (median(along), median(between)) if min(len(along), len(between)) >= MIN_SCALE_PAIRS else None


def _aligned(point: Point, nearest_first: Iterable[tuple[str, Box, list[Box]]]) -> Alignment:
    words = islice(nearest_first, MAX_ASKED)
    near = list(islice(words, NEAR_WORDS))
    unique = islice((word for word in words if len(word[2]) == 1 and is_wordy(word[0])), UNIQUE_WORDS)
    anchors, total = [], 0.0
    for text, box, twins in (*near, *unique):
        weight = min(len(key_of(text)), 5) / 5 / (NEAR_PX + reach_of(box, point))
        total += weight
        if 0 < len(twins) <= MAX_TWINS:
            across, down = _gaps(box, point)
            slack = SLACK_ACROSS_PX + DRIFT_ACROSS * across, SLACK_DOWN_PX + DRIFT_DOWN * down
            spots = tuple(_carried(point, box, twin) for twin in twins)
            row_x = box.centre.x if down <= ROW_PX and is_wordy(text) else None
            anchors.append(Anchor(weight, spots, slack, row_x))
    coverage = sum(anchor.weight for anchor in anchors) / total if total else 1.0
    position = Anchor(POSITION_WEIGHT, (point,), (POSITION_SLACK_PX, POSITION_SLACK_PX))
    return Alignment((position, *anchors), coverage)


def _carried(point: Point, word: Box, twin: Box) -> Point:
    """The point that lies to `twin` as `point` lies to `word`."""
    inside = min(max(point.x, word.x), word.right)
    x = twin.x + twin.w * (inside - word.x) / max(word.w, 1) + point.x - inside
    return Point(x, twin.centre.y + point.y - word.centre.y)


def _gaps(box: Box, point: Point) -> tuple[float, float]:
    return max(box.x - point.x, 0, point.x - box.right), max(box.y - point.y, 0, point.y - box.bottom)


def reach_of(box: Box, point: Point) -> float:
    across, down = _gaps(box, point)
    return math.hypot((ROW_REACH if down <= ROW_PX else ACROSS_REACH) * across, down)


def _dot(point: Point) -> Box:
    return Box(round(point.x), round(point.y), 0, 0)
