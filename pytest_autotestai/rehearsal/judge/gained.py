"""Keeps track of text that a form has gained in the video alone, such as the label of an added row."""

from __future__ import annotations

from collections.abc import Iterable

from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.judge.added_fields import FIELD_KINDS
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy


class GainedTexts:
    """They may be a hint that passes, so they only count if they are still there when the form is sent."""

    def __init__(self) -> None:
        self._lines: set[str] = set()

    def note(self, differences: Iterable[Difference]) -> None:
        self._lines |= {each.line for each in differences if _is_only_filmed(each)}

    def still_in_the_form(self, verdict: Verdict) -> list[Difference]:
        page = verdict.page
        fields = [
            e.box for e in page.elements if e.kind in FIELD_KINDS and e.sight == "shown" and e.reachable
        ]
        if not (self._lines and fields):
            return []
        form = Box.around(fields)
        return [
            each
            for each in verdict.differences
            if each.explanation == "was there before" and _is_only_filmed(each)
            if form.grown(0, form.h / len(fields)).overlaps(each.on_page)
            if any(is_part_of(line, each.line) for line in self._lines)
        ]


def _is_only_filmed(each: Difference) -> bool:
    return each.kind == "text" and is_wordy(each.seen) and not each.shown
