"""Finds the radio button that the video has chosen, where the judge only sees that another is cleared."""

from __future__ import annotations

from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.states import are_one_choice, unlikeness


def chosen_instead(cleared: Element, verdict: Verdict) -> Element | None:
    """The one that looks least like the page's, if it stands out."""
    others = [e for e in verdict.page.elements if are_one_choice(e, cleared) and not e.checked]
    found = {each: unlikeness(each, verdict.screen, verdict.view, verdict.layout) for each in others}
    if not found or None in found.values():
        return None  # the chosen one may be out of view
    best, *rest = sorted(others, key=lambda each: -(found[each] or 0))
    return best if all(2 * (found[each] or 0) < (found[best] or 0) for each in rest) else None
