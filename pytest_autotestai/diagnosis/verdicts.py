"""Weighs the evidence, and gives a failed step one verdict."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from playwright.sync_api import Error, Page

from pytest_autotestai.cases.describe import describe, own_text, quoted
from pytest_autotestai.diagnosis.candidates import Candidate, successor
from pytest_autotestai.diagnosis.collisions import ADVICE, why_already_present
from pytest_autotestai.diagnosis.evidence import Done, Evidence
from pytest_autotestai.diagnosis.screens import asks_to_sign_in, why_another_screen
from pytest_autotestai.diagnosis.sketch import Sketch
from pytest_autotestai.diagnosis.watching import Sent
from pytest_autotestai.locating.snapshot import Snapshot, take_snapshot

Verdict = Literal[
    "app unreachable",
    "no answer",
    "page frozen",
    "server error",
    "signed out",
    "label broken",
    "target changed",
    "target not found",
    "target ambiguous",
    "target covered or disabled",
    "result already present",
    "result missing",
]

_NO_CONNECTION = ("refused", "resolve", "unreachable", "not connect", "cert", "ssl", "unknown_host", "unsafe")


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    because: str
    candidate: Candidate | None = None  # only one that may be tried
    snapshot: Snapshot | None = None
    is_outage: bool = False  # the app showed nothing, right or wrong


def diagnose(page: Page, evidence: Evidence) -> Diagnosis:
    if outage := _by_outage(evidence):
        return replace(outage, is_outage=True)
    with suppress(Error):  # the page has closed
        snapshot, sketch = take_snapshot(page), evidence.lookout.look()
        return replace(_by_status(evidence) or _by_page(page, evidence, snapshot, sketch), snapshot=snapshot)
    return _by_status(evidence) or _by_finding(evidence) or _unseen(evidence)


def requests_to_show(evidence: Evidence) -> list[str]:
    recent = evidence.watcher.sent_since(evidence.since)
    listed = [
        *(each for each in recent if each.has_failed),
        *evidence.waiting,
        *evidence.failed_writes,
    ]
    return list(dict.fromkeys(each.line for each in listed))


def _by_outage(evidence: Evidence) -> Diagnosis | None:
    kind = evidence.failure.finding.kind
    if lost := next(
        (each for each in evidence.troubles if each.failure and each.turn >= evidence.since), None
    ):
        if not any(word in lost.failure.lower() for word in _NO_CONNECTION):
            return Diagnosis(
                "server error", f"The app dropped {lost.name} without an answer. Look at its log."
            )
        origin = lost.request.url.split("/")[2]
        answers = (each for each in evidence.watcher.sent_since(0) if each.status)
        if any(each.request.url.split("/")[2:3] == [origin] for each in answers):
            because = f"It answered before, but took no connection for {lost.name}. Look at its log."
            return Diagnosis("app unreachable", because)
        return Diagnosis("app unreachable", "Start the app, or correct the base URL.")
    if waiting := evidence.overdue:
        because = (
            f"The app has not answered {waiting[0].name}, which {evidence.name_of(waiting[0].turn)} sent."
        )
        return Diagnosis("no answer", f"{because} Look at its log, or raise autotestai_step_timeout.")
    if kind == "frozen":
        return Diagnosis("page frozen", _why_frozen(evidence))
    if kind == "unreachable" and not _by_status(evidence):
        waiting = [each for each in evidence.watcher.sent_since(evidence.since) if each.unanswered_s]
        if waiting:
            return Diagnosis("no answer", f"The page still waits for {waiting[0].line.rpartition(': ')[0]}.")
        return Diagnosis("app unreachable", "The page did not load. Check the address, and the app's log.")
    return None


def _why_frozen(evidence: Evidence) -> str:
    target, because = evidence.step.target, "A script of the page does not end"
    if target and (target.text_pattern or target.name_pattern):
        return f"{because}, or the step's pattern takes too long on its text. Avoid a repeat inside a repeat."
    if target and target.near:
        return f"{because}, or the page is too large for `near`. Try `within`."
    return f"{because}, or its browser tab is overloaded."


def _by_status(evidence: Evidence) -> Diagnosis | None:
    kind = evidence.failure.finding.kind
    recent = [each for each in evidence.troubles if each.turn >= evidence.since]
    if crash := next((each for each in recent if (each.status or 0) >= 500), None):
        return _crashed(crash, evidence)
    asking = next((each for each in recent if each.status == 401), None)
    if asking and kind != "blocked" and not evidence.is_signing_in:
        return Diagnosis("signed out", f"The app answered {asking.name} with status 401.")
    if kind == "missing" and any(each.is_page and each.status == 404 for each in recent):
        return Diagnosis(
            "result missing", "The app has no such page. Check the path, and that the record exists."
        )
    return None


def _crashed(crash: Sent, evidence: Evidence) -> Diagnosis:
    how = f"answered {crash.name} with status {crash.status}" if crash.status else f"dropped {crash.name}"
    return Diagnosis("server error", f"The app {how}, in {evidence.name_of(crash.turn)}. Look at its log.")


def _by_finding(evidence: Evidence) -> Diagnosis | None:
    kind = evidence.failure.finding.kind
    if kind == "blocked" and (evidence.is_refused or evidence.unsent):
        return None  # and so its dialog is still in the way
    if kind == "blocked":
        return Diagnosis(
            "target covered or disabled", "The element is there, but a person could not use it either."
        )
    if kind == "ambiguous" and evidence.echo:
        return Diagnosis(
            "result already present", f"{quoted(evidence.echo)} is there more than once. {ADVICE}"
        )
    if kind == "ambiguous":
        return Diagnosis("target ambiguous", "Another element now fits the target too.")
    return None


def _unseen(evidence: Evidence) -> Diagnosis:
    because = "The page has closed, or is too large to be looked at in time."
    return Diagnosis("target not found" if evidence.is_lost else "result missing", because)


def _by_page(page: Page, evidence: Evidence, snapshot: Snapshot, sketch: Sketch) -> Diagnosis:
    step, kind = evidence.step, evidence.failure.finding.kind
    is_lost, is_refused = evidence.is_lost, evidence.is_refused
    elsewhere = why_another_screen(evidence, snapshot, sketch) if is_lost else None
    candidate = successor(page, snapshot, sketch, evidence, is_elsewhere=bool(elsewhere)) if is_lost else None
    usable = candidate if candidate and not (candidate.objection or is_refused) else None
    if plain := _by_finding(evidence):
        return replace(plain, candidate=usable) if plain.verdict == "target ambiguous" else plain
    if usable:
        return Diagnosis("target changed", f"{usable.name} {usable.grounds}.", usable)
    is_in_place = is_lost and evidence.clues is not None and not elsewhere
    is_form_meant = is_in_place or evidence.is_signing_in or (candidate and candidate.broken)
    if asks_to_sign_in(snapshot) and not is_form_meant:
        has_tried = any(each.step.secret for each in evidence.actions[-3:])
        return Diagnosis(
            "signed out", f"The app {'still shows its' if has_tried else 'shows a'} sign-in form."
        )
    if collision := why_already_present(evidence, snapshot):
        return Diagnosis("result already present", collision)
    if candidate and candidate.broken and not is_refused:
        because = f"The element in its place {candidate.broken}. That is a fault of the app."
        return Diagnosis("label broken", because)
    if is_lost and not (is_refused or elsewhere or evidence.echo):
        return _about_lost_target(evidence, candidate)
    if step.verb == "select" and kind == "unmet" and not is_refused:
        return Diagnosis(
            "target changed", f"The list is there, but {quoted(step.value or '')} can't be chosen."
        )
    return _about_missing_result(evidence, elsewhere)


def _about_lost_target(evidence: Evidence, candidate: Candidate | None) -> Diagnosis:
    """Nothing says that the screen is another one."""
    if candidate:
        has = f"{candidate.name} {candidate.grounds}"
        return Diagnosis("target changed", f"{has}. It is not tried, since {candidate.objection}.")
    if evidence.clues:
        because = "Its screen is there, and nothing on it clearly takes its place. It may have been removed."
        return Diagnosis("target changed", because)
    if no_effect := _why_no_effect(evidence):
        return Diagnosis("result missing", no_effect)
    name = own_text(evidence.step.target) if evidence.step.target else ""
    return Diagnosis(
        "target not found",
        f"No run that passed is on record, so nothing tells whether {quoted(name) if name else 'it'} has "
        "changed or the steps before it led elsewhere.",
    )


def _about_missing_result(evidence: Evidence, elsewhere: str | None) -> Diagnosis:
    for write in reversed(evidence.failed_writes):
        if write.has_crashed:
            return _crashed(write, evidence)
        because = (
            f"The app refused {write.name} with status {write.status}, in {evidence.name_of(write.turn)}."
        )
        return Diagnosis("result missing", because)
    if error := next((each for each in evidence.complaints if each.tone == "error"), None):
        return Diagnosis(
            "result missing", f"The app answered {evidence.name_of(error.turn)} with an error message."
        )
    if no_effect := _why_no_effect(evidence) or elsewhere:
        return Diagnosis("result missing", no_effect)
    if evidence.complaints:
        because = f"The app answered {evidence.name_of(evidence.complaints[0].turn)} with an alert."
        return Diagnosis("result missing", because)
    if evidence.echo and evidence.failure.finding.kind == "missing":
        because = f"The case has typed {quoted(evidence.echo)}, but the app does not show it here."
        return Diagnosis("result missing", because)
    if evidence.is_lost:
        return Diagnosis("result missing", "The steps before it did not bring up what this one needs.")
    if not evidence.step.is_expectation:
        return Diagnosis("result missing", "The step was begun, but did not have its effect.")
    return Diagnosis(
        "result missing", "The steps were done, but the app does not show what they should lead to."
    )


def _why_no_effect(evidence: Evidence) -> str | None:
    previous, before = evidence.previous, evidence.lines_before_previous
    is_unchanged = before is not None and before == evidence.lookout.lines and not evidence.alerts
    if evidence.unsent:
        action, write = evidence.unsent
        return f"{_named(action)} had no effect: it did not send {write}, as it did in a run that passed."
    if previous and is_unchanged and previous.step.verb in ("click", "dblclick", "press"):
        return f"{_named(previous)} seems to have had no effect: the page's text is as it was before."
    return None


def _named(action: Done) -> str:
    return f"{action.name[0].upper()}{action.name[1:]}, {describe(action.step)},"
