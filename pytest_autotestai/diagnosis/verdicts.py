"""Gives a failed step one verdict."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe_target, quoted
from pytest_autotestai.cases.model import Clues, Step
from pytest_autotestai.diagnosis.candidates import Candidate, shows_neighbours, successor
from pytest_autotestai.diagnosis.watching import FailedRequest, Watcher
from pytest_autotestai.locating.snapshot import Snapshot, take_snapshot
from pytest_autotestai.replay.player import FailedStep, Player

Verdict = Literal[
    "app unreachable",
    "server error",
    "signed out",
    "target changed",
    "target ambiguous",
    "target covered or disabled",
    "result already present",
    "result missing",
]

EXISTS = re.compile(r"already|exists|duplicate|taken|in use|unique|bereits|déjà", re.IGNORECASE)
MOST_SIGN_IN_FIELDS = 4  # with a search field or two around the form
MIN_ECHO_CHARS = 3


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    because: str
    console: Sequence[str]
    requests: Sequence[FailedRequest]
    candidate: Candidate | None = None
    snapshot: Snapshot | None = None


def diagnose(
    player: Player, watcher: Watcher, failure: FailedStep, clues: Clues | None, done: Sequence[Step]
) -> Diagnosis:
    """`done` are the steps that went well before it."""
    console, requests = watcher.since_previous_action()
    host = urlsplit(player.hands.base_url).hostname
    own = [request for request in requests if request.is_answer and urlsplit(request.url).hostname == host]
    if by_network := _by_network(failure, own):
        return Diagnosis(*by_network, console, requests)
    with suppress(Error):  # the page has closed
        snapshot, candidate = take_snapshot(player.page), None
        if failure.finding.kind in ("missing", "ambiguous") and is_repairable(failure.step):
            candidate = successor(player.page, snapshot, failure.step, clues)
        verdict, because = _by_page(failure, clues, done, snapshot, candidate)
        return Diagnosis(verdict, because, console, requests, candidate, snapshot)
    return Diagnosis("result missing", "The page has closed.", console, requests)


def is_repairable(step: Step) -> bool:
    """Not an expectation, unless it only waits for the element of the next action."""
    return not step.is_expectation or step.verb == "expect_ready"


def asks_to_sign_in(snapshot: Snapshot) -> bool:
    fields = [e for e in snapshot.elements if e.kind == "field" and e.sight in ("shown", "away")]
    passwords = [field for field in fields if field.type == "password"]
    return len(passwords) == 1 and not passwords[0].value and len(fields) <= MOST_SIGN_IN_FIELDS


def _by_network(failure: FailedStep, requests: Sequence[FailedRequest]) -> tuple[Verdict, str] | None:
    if any(request.status is not None and request.status >= 500 for request in requests):
        return "server error", "The app answered with an error of its own. Look at its log."
    if failure.finding.kind == "unreachable" or any(request.status is None for request in requests):
        return "app unreachable", "Start the app, or correct the base URL."
    if failure.finding.kind != "blocked" and any(request.status == 401 for request in requests):
        return "signed out", "The app asks who is calling."
    if failure.finding.kind == "missing" and any(each.is_page and each.status == 404 for each in requests):
        return "result missing", "The app has no such page. Check the path, and that the record exists."
    return None


def _by_page(
    failure: FailedStep,
    clues: Clues | None,
    done: Sequence[Step],
    snapshot: Snapshot,
    candidate: Candidate | None,
) -> tuple[Verdict, str]:
    step, kind = failure.step, failure.finding.kind
    sought = describe_target(step.target) if step.target else ""
    typed = [each.value for each in done if each.verb in ("fill", "type") and each.value]
    echo = next((value for value in typed if len(value) >= MIN_ECHO_CHARS and value in sought), None)
    complaints = (p.text for p in snapshot.passages if (p.message or p.failure) and EXISTS.search(p.text))
    if kind == "blocked":
        return "target covered or disabled", "The element is there, but a person could not use it either."
    if kind == "ambiguous" and echo:
        return (
            "result already present",
            f"{quoted(echo)} is there more than once. Reset the app in a fixture.",
        )
    if kind == "ambiguous":
        return "target ambiguous", "Another element now fits the target too."
    if candidate:
        name = quoted(candidate.element.name) if candidate.element.name else "An element without a name"
        return "target changed", f"{name} has {', '.join(candidate.reasons)}."
    if typed and (complaint := next(complaints, None)):
        return "result already present", f"The app says {quoted(complaint)}. Reset it in a fixture."
    is_same_screen = is_repairable(step) and (clues is None or shows_neighbours(snapshot, clues))
    is_signing_in = step.secret is not None or (clues is not None and is_same_screen)
    if asks_to_sign_in(snapshot) and not is_signing_in:
        return "signed out", "The app shows a sign-in form."
    if is_same_screen and not echo and (kind == "missing" or step.verb == "select"):
        if clues is None:
            return (
                "target changed",
                "It has no `clues` to know it by, so check its name and the page yourself.",
            )
        return "target changed", "Nothing on the page clearly takes its place, so it may have been removed."
    if is_repairable(step) and kind == "missing":
        return "result missing", "The steps before it did not bring up what this one needs."
    return "result missing", "The steps were done, but the app does not show what they should lead to."
