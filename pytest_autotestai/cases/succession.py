"""How the cases of one sidecar follow each other when a video is recorded again."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from pytest_autotestai.cases.model import Case, Recording


def is_known(recording: Recording, cases: Sequence[Case]) -> bool:
    return any(case.recording and case.recording.sha256 == recording.sha256 for case in cases)


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")


def free_id(recording: Recording, cases: Sequence[Case]) -> str:
    name = slug(PurePath(recording.file).stem) or "recording"
    taken = {case.id for case in cases} | {case.replaces for case in cases}
    candidates = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def with_draft(cases: tuple[Case, ...], draft: Case) -> tuple[Case, ...]:
    """Nothing is taken away: an older draft may hold a person's work, and an approved case still runs."""
    assert draft.recording is not None
    if is_known(draft.recording, cases):  # another process has read the video meanwhile
        return cases
    takes = [case for case in cases if _is_another_take(case, draft) and case.status != "rejected"]
    running = [case for case in takes if case.status == "approved" and not _approved_successor(case, cases)]
    draft = replace(draft, id=free_id(draft.recording, cases), replaces=running[0].id if running else None)
    return (*cases, _set_up_like(draft, (running or takes)[0]) if takes else draft)


def _set_up_like(draft: Case, older: Case) -> Case:
    browser = replace(older.browser, viewport=draft.browser.viewport)
    draft = replace(draft, browser=browser, fixtures=older.fixtures, marks=older.marks, seed=older.seed)
    return replace(draft, signed_in=older.signed_in, after=older.after, ignore=older.ignore)


def why_skipped(case: Case, cases: Sequence[Case], on_disk: Collection[Recording]) -> str | None:
    if case.status == "rejected":
        return "rejected"
    if successor := _approved_successor(case, cases):
        return f"replaced by `{successor.id}`"
    if newer := newer_take(case, cases, on_disk):
        return f"its video was recorded again, as `{newer.id}`; this draft can be deleted"
    return None


def newer_take(case: Case, cases: Sequence[Case], on_disk: Collection[Recording]) -> Case | None:
    """The case that makes a draft needless: its video has taken the draft's place, or has come later."""
    if case.status != "draft" or case.recording is None:
        return None
    others = cases
    if case.recording.whole in on_disk:
        others = [other for other in _later(case, cases) if other.status != "rejected"]
    present = (other for other in others if other.recording and other.recording.whole in on_disk)
    return next((other for other in present if _is_another_take(case, other)), None)


def in_force(case: Case, cases: Sequence[Case]) -> Case:
    """The case itself, or the approved one that has taken its place."""
    successor = _approved_successor(case, cases)
    return in_force(successor, cases) if successor else case


def retired_by_approving(draft: Case, cases: Sequence[Case]) -> Case | None:
    """The case that it replaces, or else an earlier take that runs until then."""
    named = (case for case in cases if case.id == draft.replaces)
    running = (case for case in cases if case.status == "approved" and not _approved_successor(case, cases))
    earlier = (case for case in running if draft in _successors(case, cases))
    return next(earlier, None) or next(named, None)


def _approved_successor(case: Case, cases: Sequence[Case]) -> Case | None:
    return next((other for other in _successors(case, cases) if other.status == "approved"), None)


def _successors(case: Case, cases: Sequence[Case]) -> list[Case]:
    """Those that replace it, also by way of a rejected one, and then the later takes of its video."""
    if not any(other.replaces or _is_another_take(case, other) for other in cases):
        return []  # as for nearly every case, of which a file may have hundreds
    later = _later(case, cases)
    named = [other for other in later if case.id in _replaced_by(other, cases)]
    return [*named, *(other for other in later if _is_another_take(case, other))]


def _later(case: Case, cases: Sequence[Case]) -> list[Case]:
    """In the order of the file, except that a case always comes after the ones that it replaces."""
    by_id = {each.id: each for each in cases}
    order = [*dict.fromkeys(name for each in cases for name in (*_replaced_by(each, cases)[::-1], each.id))]
    return [by_id[name] for name in order[order.index(case.id) + 1 :] if name in by_id]


def _replaced_by(case: Case, cases: Sequence[Case]) -> list[str]:
    """The ids that its `replaces` leads to, the nearest first. The parser refuses a circle."""
    ids: list[str] = []
    name = case.replaces
    while name is not None:
        ids.append(name)
        name = next((each.replaces for each in cases if each.id == name), None)
    return ids


def _is_another_take(one: Case, other: Case) -> bool:
    """Videos of one name are takes of one flow, whatever their formats. The parts of one video are not."""
    if not (one.recording and other.recording) or one.recording.sha256 == other.recording.sha256:
        return False
    return PurePath(one.recording.file).stem == PurePath(other.recording.file).stem
