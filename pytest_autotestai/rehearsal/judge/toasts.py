"""A toast hides what lies beside its words, and not the same on both sides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import key_of
from pytest_autotestai.rehearsal.judge.layout import Layout

ACROSS, DOWN = 8, 2  # how far it reaches, in heights of its text


def unless_under_a_toast(
    differences: Sequence[Difference], page: Snapshot, layout: Layout
) -> Iterator[Difference]:
    """It may cut a box on either side. Words that the page's own toast covers are not compared anyway."""
    passed = [e.in_video for e in differences if e.explanation == "a message that passes" and e.seen]
    toasts = {at for at, passage in enumerate(page.passages) if passage.message and passage.floating}
    standing = [pair.video for pair in layout.pairs if page.words[pair.words[0]].passage in toasts]
    for each in differences:
        is_cut = each.kind == "text" and each.shown and key_of(each.seen) in key_of(each.shown)
        covers = [*passed, *standing] if each.kind == "state" else passed if is_cut else []
        is_under = any(box.grown(ACROSS * box.h, DOWN * box.h).overlaps(each.in_video) for box in covers)
        yield replace(each, explanation=each.explanation or "out of view") if is_under else each
