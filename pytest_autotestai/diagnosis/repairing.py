"""Turns a diagnosis into a step to try, or into a question."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from pytest_autotestai.cases.describe import describe_target, own_text
from pytest_autotestai.cases.following import followed
from pytest_autotestai.cases.model import Clues, Step
from pytest_autotestai.diagnosis.evidence import Evidence
from pytest_autotestai.diagnosis.labels import is_broken
from pytest_autotestai.diagnosis.meanings import may_be_bad_news
from pytest_autotestai.diagnosis.verdicts import Diagnosis
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.naming import name_element
from pytest_autotestai.locating.snapshot import handle_of
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.targets import locate
from pytest_autotestai.runs.pictures import in_shares
from pytest_autotestai.secrecy.spellings import BLANK

_REPAIRABLE = ("target changed", "target ambiguous")


@dataclass(frozen=True)
class Repair:
    performed: Step  # with this run's values
    written: Step  # as the sidecar would hold it
    clues: Clues
    why: str
    box: list[float]


def repair_for(
    player: Player, diagnosis: Diagnosis, step: Step, written: Step, recorded: Mapping[str, str]
) -> Repair | None:
    """`recorded` gives, for each value of this run, the one that the sidecar has in its place."""
    candidate, snapshot, page = diagnosis.candidate, diagnosis.snapshot, player.page
    if diagnosis.verdict not in _REPAIRABLE or not candidate or not snapshot:
        return None
    element = candidate.element
    if (handle := handle_of(page, element)) is None:
        return None
    handle.scroll_into_view_if_needed()
    target = name_element(page, handle, element, list(recorded), player.secrets)
    if not target or player.without_secrets(named := describe_target(target)) != named:
        return None
    if step.target and is_broken(own_text(step.target), own_text(target)):
        return None
    return Repair(
        replace(step, target=target),
        replace(written, target=followed(target, recorded)),
        clues_of(element, snapshot, player.without_secrets),
        f"It {candidate.grounds}. With it, the rest of its case passed.",
        in_shares(handle.bounding_box(), page) or [],
    )


def question_about(page: Page, evidence: Evidence, diagnosis: Diagnosis, written: Step) -> Step | None:
    """The expectation as it would read if the app were right, where the page has a text much like it."""
    failure, similar, target = evidence.failure, evidence.failure.finding.similar, written.target
    if diagnosis.verdict != "result missing" or written.verb != "expect" or not similar or not target:
        return None
    old = own_text(target) if written.value is None else written.value
    if failure.step != written or BLANK in similar[0] or _shows_a_fault(old, similar[0], evidence, diagnosis):
        return None
    if written.value is not None:
        return replace(written, value=similar[0]) if failure.finding.kind == "unmet" else None
    key = next((key for key in ("plain", "name", "text", "contains") if getattr(target, key)), None)
    reworded: dict[str, Any] = {key: similar[0]} if key else {}
    new = replace(target, **reworded)
    return replace(written, target=new) if new != target and locate(page, new).count() else None


def _shows_a_fault(old: str, new: str, evidence: Evidence, diagnosis: Diagnosis) -> bool:
    passages = diagnosis.snapshot.passages if diagnosis.snapshot else ()
    return (
        is_broken(old, new)
        or may_be_bad_news(old, new)
        or new in (evidence.lines_before_previous or ())  # so it would hold if the action did nothing
        or any(passage.failure and passage.text in new for passage in passages if passage.text)
        or any(each.tone == "error" for each in evidence.complaints)
        or bool(evidence.failed_writes)
    )


def in_base64(picture: Path | None) -> str:
    return base64.b64encode(picture.read_bytes()).decode() if picture else ""
