"""Counts what came of the trials."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from benchmarks.repairs.kinds import FAULTS, HARMLESS
from benchmarks.trials import Trial


def marks_of(trial: Trial) -> dict[str, bool]:
    """A changed number may be meant, so it alone may get a question."""
    run, kind = trial["run"], trial["kind"]
    is_asked = trial["asked"] and kind != "wrong total"
    has_failed = run.outcome == "failed"
    marks = {
        "changes": True,
        "failed": has_failed,
        "right verdict": run.verdict == (HARMLESS | FAULTS)[kind] and trial.get("alert", "") in run.message,
        "tried wrong": trial.get("tried") == "wrong",
    }
    if kind in FAULTS:
        return marks | {"proposed": trial["proposed"] or is_asked}
    is_right = trial.get("tried") == "right"
    return marks | {"repaired": trial["proposed"] and is_right, "wrong": trial["proposed"] and not is_right}


def report(results: list[Trial]) -> Iterator[str]:
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in (*HARMLESS, "HARMLESS", *FAULTS, "FAULTS")}
    for trial in results:
        marks = marks_of(trial)
        for row in (trial["kind"], "FAULTS" if trial["kind"] in FAULTS else "HARMLESS"):
            totals[row].update({mark: int(holds) for mark, holds in marks.items()})
        is_good = marks["right verdict"] and marks.get("repaired", True) and not marks.get("proposed")
        if marks["failed"] and (not is_good or marks["tried wrong"]):
            said = " ".join(line.strip() for line in trial["run"].message.splitlines()[:2])
            yield f"{trial['file']} {trial['app']}, {trial['kind']}, tried {trial.get('tried')}: {said}"
    for kind, counts in totals.items():
        yield f"{kind:22} " + ", ".join(f"{number} {mark}" for mark, number in counts.items())
    harmless, faults = totals["HARMLESS"], totals["FAULTS"]
    right, failed = ((harmless + faults)[mark] for mark in ("right verdict", "failed"))
    yield f"Repaired: {_share(harmless['repaired'], harmless['changes'])}."
    yield f"With a wrong element: {harmless['wrong']}."
    yield f"Faults with a proposal: {faults['proposed']} of the {faults['failed']} that failed their case."
    yield f"Right verdicts, of the runs that failed: {_share(right, failed)}."


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f", {part / whole:.0%}" if whole else "")
