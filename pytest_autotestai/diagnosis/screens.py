"""Tells whether a lost target's screen is there without it, or never came."""

from __future__ import annotations

from rapidfuzz.distance import Prefix

from pytest_autotestai.cases.describe import describe, quoted
from pytest_autotestai.diagnosis.evidence import Done, Evidence
from pytest_autotestai.diagnosis.memory import Sight
from pytest_autotestai.diagnosis.sketch import Sketch
from pytest_autotestai.locating.clues import as_neighbour
from pytest_autotestai.locating.snapshot import Snapshot

LOST_SHARE = 0.5  # of what belongs to a screen; with less gone, it is the same screen with other data
SAME_BEGINNING = 0.6  # of a neighbour's text
MOST_SIGN_IN_FIELDS = 4  # with a search field or two around the form


def why_another_screen(evidence: Evidence, snapshot: Snapshot, sketch: Sketch) -> str | None:
    """None if it is the same screen, or if nothing is known of the screen."""
    if evidence.sight and sketch.things:
        return _against_memory(evidence, evidence.sight, set(evidence.marker.of_all(sketch.things)))
    if not (clues := evidence.clues):
        return None
    shown = {as_neighbour(element.name) for element in snapshot.elements if element.sight != "faded"}
    neighbours = [text for text in (clues.after, clues.before) if text]
    gone = [text for text in neighbours if not any(_begins_alike(text, other) for other in shown if other)]
    has_only_typed = evidence.previous is not None and evidence.previous.step.verb in (
        "fill",
        "type",
        "select",
    )
    if not gone or (has_only_typed and gone != neighbours):
        return None
    texts = f"{' and '.join(map(quoted, gone))}, which stood beside it, {'is' if len(gone) == 1 else 'are'}"
    return f"{texts} not there either. {_blame(evidence.previous)}"


def known_marks(evidence: Evidence) -> frozenset[str]:
    """Of what was there in a run that passed: beside the target, or on the screen before it."""
    earlier = [sight for each in evidence.actions if (sight := evidence.sight_at(each.key))][-1:]
    sights = [evidence.sight, *earlier] if evidence.sight else []
    return frozenset(mark for sight in sights for mark in sight.screen)


def asks_to_sign_in(snapshot: Snapshot) -> bool:
    fields = [e for e in snapshot.elements if e.kind == "field" and e.sight in ("shown", "away")]
    passwords = [field for field in fields if field.type == "password"]
    return len(passwords) == 1 and not passwords[0].value and len(fields) <= MOST_SIGN_IN_FIELDS


def _against_memory(evidence: Evidence, sight: Sight, now: set[str]) -> str | None:
    others = set(sight.screen) - set(sight.own)
    bringer, before = _bringer(evidence, sight)
    for group in (others - before, others):
        if len(gone := group - now) > LOST_SHARE * len(group):
            what = f"{len(gone)} of the {len(group)} things" if len(group) > 1 else "the one thing"
            return (
                f"Also missing: {what} that came with it in a run that passed. "
                f"{_blame(bringer if group is not others else evidence.previous)}"
            )
    if before and not others - before and not now - before:
        return f"The page is as it was before it came, in a run that passed. {_blame(bringer)}"
    return None


def _bringer(evidence: Evidence, sight: Sight) -> tuple[Done | None, set[str]]:
    """The action that brought the target up in the run that passed, and the screen before that."""
    bringer = evidence.previous
    for position, action in reversed(list(enumerate(evidence.actions))):
        if earlier := evidence.sight_at(action.key):
            if not set(sight.own) <= set(earlier.screen):
                return bringer, set(earlier.screen)
            bringer = evidence.actions[position - 1] if position else None
    return bringer, set()


def _begins_alike(text: str, other: str) -> bool:
    """The sentence around a link changes with the link."""
    return Prefix.similarity(text, other) >= SAME_BEGINNING * len(text)


def _blame(action: Done | None) -> str:
    if action is None or action.step.verb == "goto":
        return "The app shows another screen than this step needs."
    return f"So {action.name}, {describe(action.step)}, seems to have had no effect, or not its usual one."
