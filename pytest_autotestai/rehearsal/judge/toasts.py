"""A toast hides what lies beside its words, and not the same on both sides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.pixels import FAINT_CHANGE, flat_area
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import key_of
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.video import Screen

ACROSS, DOWN = 8, 2  # how far it reaches, in heights of its text


def unless_under_a_toast(
    differences: Sequence[Difference], screen: Screen, page: Snapshot, layout: Layout
) -> Iterator[Difference]:
    """It may cut a box on either side. Words that the page's own toast covers are not compared anyway."""
    passed = [e.in_video for e in differences if e.explanation == "a message that passes" and e.seen]
    toasts = {at for at, passage in enumerate(page.passages) if passage.message and passage.floating}
    standing = [pair.video for pair in layout.pairs if page.words[pair.words[0]].passage in toasts]
    reach_of = cache(partial(_reach_of, screen=screen))
    for each in differences:
        is_cut = each.kind == "text" and each.shown and key_of(each.seen) in key_of(each.shown)
        covers = [*passed, *standing] if each.kind == "state" else passed if is_cut else []
        is_under = any(reach_of(box).overlaps(each.in_video) for box in covers)
        yield replace(each, explanation=each.explanation or "out of view") if is_under else each


def _reach_of(text: Box, screen: Screen) -> Box:
    """A bar may span the window. A ground that goes on upwards is the page's."""
    usual = text.grown(ACROSS * text.h, DOWN * text.h)
    picture = screen.crop(Box(0, 0, *screen.size), at_css_size=True)
    ground = flat_area(picture, Point(text.centre.x, text.y - 3), FAINT_CHANGE)
    return Box.around([usual, ground]) if ground.h <= usual.h else usual
