"""Tells whether the app already holds what a case has typed."""

from __future__ import annotations

from pytest_autotestai.cases.describe import own_text, quoted
from pytest_autotestai.diagnosis.evidence import Done, Evidence, holds
from pytest_autotestai.diagnosis.lookout import Alert
from pytest_autotestai.locating.snapshot import Snapshot

CONFLICT = 409
ADVICE = "Reset the app in a fixture, or give the value `unique: true`."


def why_already_present(evidence: Evidence, snapshot: Snapshot) -> str | None:
    refusals = [(entry, alert) for entry in evidence.typed for alert in _refusals(entry, evidence, snapshot)]
    # A value that the app quotes is surer than one whose field it names.
    refusals.sort(key=lambda refusal: not holds(refusal[1].text, refusal[0].step.value))
    conflicts = (
        each for each in evidence.troubles if each.status == CONFLICT and each.turn >= evidence.since
    )
    if conflict := next(conflicts, None):
        entries = [entry for entry, _ in refusals[:1]] or evidence.typed
        subject = f" over {quoted(entries[0].step.value or '')}" if len(entries) == 1 else ""
        return f"The app answered {conflict.name} with status 409, a conflict{subject}. {ADVICE}"
    for entry, alert in refusals:
        refused = f"The app refuses {quoted(entry.step.value or '')}, from {entry.name}"
        if _was_shown_before(entry, evidence):
            return f"{refused}, and showed that text before it was typed. {ADVICE}"
        if _was_stored_before(entry, alert, evidence):
            return f"{refused}, which it has accepted before and may still hold. {ADVICE}"
    return None


def _refusals(entry: Done, evidence: Evidence, snapshot: Snapshot) -> list[Alert]:
    """The complaints that name the entry's value or its field."""
    value, label = entry.step.value, own_text(entry.step.target).strip(" *:") if entry.step.target else ""
    is_still_in_form = any(element.takes_text and element.value == value for element in snapshot.elements)
    return [
        alert
        for alert in evidence.complaints
        if alert.turn >= entry.turn and (alert.tone == "error" or is_still_in_form)
        if holds(alert.text, value) or holds(alert.text, label)
    ]


def _was_shown_before(entry: Done, evidence: Evidence) -> bool:
    pages = evidence.lookout.lines_before.items()
    return any(entry.step.value in lines for turn, lines in pages if lines and turn <= entry.turn)


def _was_stored_before(entry: Done, alert: Alert, evidence: Evidence) -> bool:
    """The same text was typed in the video or in a run that passed, and the app keeps such texts."""
    step = entry.step
    was_accepted = not step.unique and (step.at is not None or evidence.memory is not None)
    sought = (own_text(each.target) for each in evidence.ahead if each.target)
    return was_accepted and any(holds(text, step.value) for text in (alert.text, *sought))
