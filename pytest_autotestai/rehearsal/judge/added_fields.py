"""Finds the fields that the app has gained since it was filmed, which would pass for their neighbours."""

from __future__ import annotations

from typing import NamedTuple

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair

FIELD_KINDS = ("field", "editor", "select")


class AddedFields(NamedTuple):
    numbers: frozenset[int]
    neighbours: dict[Element, Box]  # with their places in the video, which only their own labels tell


def added_fields(page: Snapshot, layout: Layout) -> AddedFields:
    """The video lacks their label, and has another field where they would be."""
    labels: dict[Element, list[Pair]] = {}
    for label in page.elements:
        field = page.element(label.labelled) if label.text and label.sight == "shown" else None
        if field and field.kind in FIELD_KINDS and field.sight == "shown":
            own = (pair for pair in layout.pairs if label.box.distance(pair.page.centre) == 0)
            labels.setdefault(field, []).extend(own)
    unknown = {f.number: layout.box_in_video(f.box, f.layer) for f, pairs in labels.items() if not pairs}
    known = {
        f: Layout(pairs).box_in_video(f.box, f.layer) for f, pairs in labels.items() if pairs and unknown
    }
    rivals = [(number, f) for number, box in unknown.items() for f in known if _are_one_place(box, known[f])]
    return AddedFields(frozenset(number for number, _ in rivals), {f: known[f] for _, f in rivals})


def _are_one_place(one: Box, other: Box) -> bool:
    return one.overlaps(other) and 2 * one.clipped(other).area > min(one.area, other.area)
