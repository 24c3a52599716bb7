"""Tells text that one screen has spoilt, by blur, a hover or an edge, from text that has changed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_part_of, key_of
from pytest_autotestai.rehearsal.video import Screen

GARBLED = 0.5  # the recogniser's confidence in a line's weakest letter


def spoilt_texts(differences: Sequence[Difference], page: Snapshot, agreed: Collection[str]) -> set[str]:
    """The page's texts of which they are poor readings. Empty unless all are, of texts that were filmed."""
    texts = [_text_read_in(each, page) for each in differences]
    return {text for text in texts if text} if all(text in agreed for text in texts) else set()


def are_garbled(differences: Sequence[Difference], screen: Screen) -> bool:
    unsure = {line.text for line in screen.lines if line.confidence < GARBLED}
    return all(each.shown and each.line in unsure for each in differences)


def are_shown(texts: Collection[str], screen: Screen) -> bool:
    return all(any(key_of(text) in key_of(line.text) for line in screen.lines) for text in texts)


def _text_read_in(each: Difference, page: Snapshot) -> str | None:
    if each.kind != "text" or each.element or _digits(each.seen) != _digits(each.shown):
        return None
    if each.shown:
        is_unread = not (each.seen or (each.passage and each.passage.floating))  # or it may be a menu
        passage = each.passage if each.is_near_miss or is_unread else None
    else:
        around = each.on_page.grown(each.on_page.h)
        near = (
            page.passages[w.passage] for w in page.words if w.passage is not None and w.box.overlaps(around)
        )
        passage = next((other for other in near if is_part_of(each.seen, other.text)), None)
    return passage.text if passage and not (passage.message or passage.failure) else None


def _digits(text: str) -> list[str]:
    return [letter for letter in text if letter.isdigit()]
