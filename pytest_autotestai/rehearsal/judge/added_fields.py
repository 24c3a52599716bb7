"""Finds the fields that the app has gained since it was filmed, which would pass for their neighbours."""

from __future__ import annotations

from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.judge.layout import Layout

FIELD_KINDS = ("field", "editor", "select")


def added_fields(page: Snapshot, layout: Layout) -> frozenset[int]:
    """The video lacks their label, and has another field where they would be."""
    paired = [pair.page for pair in layout.pairs]
    filmed: dict[Element, bool] = {}
    for label in page.elements:
        field = page.element(label.labelled) if label.text and label.sight == "shown" else None
        if field and field.kind in FIELD_KINDS and field.sight == "shown":
            filmed[field] = filmed.get(field, False) or any(label.box.distance(b.centre) == 0 for b in paired)
    if all(filmed.values()):
        return frozenset()
    places = {field: layout.box_in_video(field.box, field.layer) for field in filmed}
    taken = [places[field] for field in filmed if filmed[field]]
    return frozenset(
        field.number
        for field, place in places.items()
        if not filmed[field]
        and any(
            2 * place.clipped(box).area > min(place.area, box.area) for box in taken if place.overlaps(box)
        )
    )
