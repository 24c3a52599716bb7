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
    takes = [case for case in cases if _same_file(case, draft) and case.status != "rejected"]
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
    if case.status == "draft" and case.recording and case.recording.whole not in on_disk:
        for other in cases:
            if _same_file(case, other) and other.recording and other.recording.whole in on_disk:
                return f"its video was recorded again, as `{other.id}`; this draft can be deleted"
    return None


def in_force(case: Case, cases: Sequence[Case]) -> Case:
    """The case itself, or the approved one that has taken its place."""
    successor = _approved_successor(case, cases)
    return in_force(successor, cases) if successor else case


def _approved_successor(case: Case, cases: Sequence[Case]) -> Case | None:
    return next((other for other in cases if other.replaces == case.id and other.status == "approved"), None)


def _same_file(one: Case, other: Case) -> bool:
    return bool(one.recording and other.recording and one.recording.file == other.recording.file)
