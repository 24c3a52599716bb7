"""Makes one person's edit of a step in a version of the case that another has changed meanwhile."""

from __future__ import annotations

from dataclasses import fields, replace
from difflib import SequenceMatcher
from typing import Any

from pytest_autotestai.cases.model import Case, Step, Target


def place_in(current: Case, seen: Case, index: int) -> int | None:
    """Where a step of `seen` is now. None if it is gone, or can't be told from another."""
    if not 0 <= index < len(seen.steps):
        return None
    step = seen.steps[index]
    for identity in (lambda each: each.key, lambda each: each, lambda each: (each.verb, each.target)):
        places = [at for at, other in enumerate(current.steps) if identity(other) == identity(step)]
        is_alone = sum(identity(other) == identity(step) for other in seen.steps) == 1
        if identity(step) and is_alone and len(places) == 1:
            return places[0]
    matcher = SequenceMatcher(None, seen.steps, current.steps, autojunk=False)
    for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if old_from <= index < old_to and old_to - old_from == new_to - new_from:
            place = new_from + index - old_from
            return place if current.steps[place].verb == step.verb else None
    return None


def merged(seen: Step, mine: Step, theirs: Step) -> Step:
    """Key by key, also inside a target. Where both have changed one key, mine wins."""
    step: Step = _merged(seen, mine, theirs)
    return step


def _merged(seen: Any, mine: Any, theirs: Any) -> Any:
    if mine == seen:
        return theirs
    if theirs == seen or not all(map(_has_keys, (seen, mine, theirs))):
        return mine
    names = [field.name for field in fields(mine)]
    return replace(
        mine, **{n: _merged(getattr(seen, n), getattr(mine, n), getattr(theirs, n)) for n in names}
    )


def _has_keys(part: object) -> bool:
    return isinstance(part, Step) or (isinstance(part, Target) and part.plain is None and not part.locator)
