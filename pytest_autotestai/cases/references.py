"""Finds the cases that `after` and `signed_in` name."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_autotestai.cases.format.nodes import hint
from pytest_autotestai.cases.model import SIGNED_OUT, Case, Example
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import in_force
from pytest_autotestai.errors import AutotestaiError, CaseNotRunnable

_REFERENCE = re.compile(r"(?:(?P<file>.+\.ya?ml)(?:::|$))?(?P<id>[^\[]*)(?:\[(?P<example>.+)\])?")


@dataclass(frozen=True)
class Leg:
    """A case, with the place that it comes from and the example that it is run with."""

    sidecar: Sidecar
    case: Case
    example: Example | None = None

    @property
    def key(self) -> tuple[Path, str]:
        return self.sidecar.path, self.case.id

    def __str__(self) -> str:
        return f"{self.sidecar.name}::{self.case.id}" + (f"[{self.example.name}]" if self.example else "")


def legs_before(leg: Leg) -> list[Leg]:
    """All that comes before the case's own steps. Raises CaseNotRunnable unless it can be built on."""
    return [_usable(earlier, leg) for earlier in _all_before(leg)]


def fixtures_for(leg: Leg) -> tuple[str, ...]:
    """With those of the cases that it builds on."""
    legs = [leg]
    with suppress(AutotestaiError):  # reported when the case runs
        legs = [*_all_before(leg), leg]
    return tuple(dict.fromkeys(name for each in legs for name in each.case.fixtures))


def _all_before(leg: Leg) -> list[Leg]:
    sign_in = sign_in_of(leg)
    return [*([*earlier_legs(sign_in), sign_in] if isinstance(sign_in, Leg) else []), *earlier_legs(leg)]


def earlier_legs(leg: Leg) -> list[Leg]:
    """The cases that `after` leads to, in the order in which they run."""
    legs = [leg]
    while reference := legs[0].case.after:
        earlier = _find(legs[0].sidecar, reference, "after")
        if earlier.key in (other.key for other in legs):
            raise CaseNotRunnable(f"`after` leads from {earlier} back to itself.")
        legs.insert(0, earlier)
    return legs[:-1]


def sign_in_of(leg: Leg) -> Leg | Path | None:
    """The case that signs in, or the file with a stored sign-in. That of an earlier case counts too."""
    legs = [leg, *reversed(earlier_legs(leg))]
    asking = next((each for each in legs if each.case.signed_in), leg)
    reference = asking.case.signed_in
    if reference is None or reference == SIGNED_OUT:
        return None
    if reference.endswith(".json"):
        return asking.sidecar.path.parent / reference
    found = _find(asking.sidecar, reference, "signed_in")
    # A folder's sign-in may lie in that folder.
    return None if found.key in (each.key for each in legs) else found


def _find(origin: Sidecar, reference: str, key: str) -> Leg:
    parts = _REFERENCE.fullmatch(reference)
    if parts is None:
        raise CaseNotRunnable(f"`{key}` must name a case, such as sign-in.yaml::sign-in.")
    sidecar = origin
    if file := parts["file"]:
        name = Path(os.path.normpath(Path(origin.name).parent / file)).as_posix()
        sidecar = Sidecar(Path(os.path.normpath(origin.path.parent / file)), name)
    cases = sidecar.load()
    if not cases:
        raise CaseNotRunnable(f"`{key}` names {sidecar.name}, which is missing or has no case.")
    by_id = {case.id: in_force(case, cases) for case in cases}
    # A file stands for its first case. Later ones are new takes of it, or drafts that were proposed.
    first = next((case for case in cases if in_force(case, cases).status != "rejected"), cases[0])
    if (case := by_id.get(parts["id"] or first.id)) is None:
        elsewhere = "" if parts["file"] else " For one in another file, write FILE.yaml::ID."
        raise CaseNotRunnable(
            f"`{key}` names no case of {sidecar.name}.{hint(parts['id'], by_id)}{elsewhere}"
        )
    examples = {example.name: example for example in case.examples}
    if parts["example"] and parts["example"] not in examples:
        raise CaseNotRunnable(f"`{key}` names no example of `{case.id}`.{hint(parts['example'], examples)}")
    leg = Leg(sidecar, case, next(iter(case.examples), None))
    return replace(leg, example=examples[parts["example"]]) if parts["example"] else leg


def _usable(earlier: Leg, leg: Leg) -> Leg:
    if any(step.bug for step in earlier.case.steps):
        raise CaseNotRunnable(f"It builds on {earlier}, which ends at a known bug.")
    if earlier.case.holds_guesses:
        raise CaseNotRunnable(f"It builds on {earlier}, which still holds guesses. Run that first.")
    if earlier.case.status == "rejected" or (earlier.case.status, leg.case.status) == ("draft", "approved"):
        raise CaseNotRunnable(f"It builds on {earlier}, which is not approved.")
    return earlier
