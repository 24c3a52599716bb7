"""The text that a failed step leaves: its verdict, and then the evidence line by line."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pytest_autotestai.cases.describe import quoted
from pytest_autotestai.cases.references import Leg
from pytest_autotestai.diagnosis.evidence import Evidence
from pytest_autotestai.diagnosis.verdicts import Diagnosis, requests_to_show

MOST_LINES = 5  # of the console, of failed requests and of the page
MOST_ALERTS = 3
LONGEST_LINE = 300


@dataclass(frozen=True)
class Place:
    leg: Leg
    index: int | None  # None for the `goto` that a case leaves out
    is_own: bool
    key: str | None = None

    @property
    def name(self) -> str:
        if self.index is None:
            return "opening the base URL"
        return f"step {self.index + 1}" + ("" if self.is_own else f" of {self.leg}")

    def __str__(self) -> str:
        at = None if self.index is None else self.leg.case.steps[self.index].at
        return self.name[0].upper() + self.name[1:] + ("" if at is None else f" (at {at:g} s in the video)")


def analysis(
    place: Place,
    evidence: Evidence,
    diagnosis: Diagnosis,
    pictures: Mapping[str, str],
    without_secrets: Callable[[str], str],
) -> str:
    """The verdict comes first, since a short summary has room for little else."""
    details = (*_details(place, evidence, diagnosis, without_secrets), *pictures.items())
    lines = "".join(f"\n  {f'{name}:':<10} {text}" for name, text in details)
    return f"{diagnosis.verdict.capitalize()}. {place} failed: {evidence.failure}{lines}"


def one_line(text: str, without_secrets: Callable[[str], str]) -> str:
    return " ".join(without_secrets(text).split())[:LONGEST_LINE]


def _details(
    place: Place, evidence: Evidence, diagnosis: Diagnosis, without_secrets: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    yield "Why", diagnosis.because
    for alert in evidence.alerts[:MOST_ALERTS]:
        yield "App says", quoted(one_line(alert.text, without_secrets))
    is_unexplained = diagnosis.verdict == "result missing" and not evidence.failure.finding.similar
    if is_unexplained and (lines := evidence.new_lines):
        shown = ", ".join(quoted(one_line(each, without_secrets)) for each in lines[:MOST_LINES])
        yield "New text", shown + (f" and {len(lines) - MOST_LINES} more" if len(lines) > MOST_LINES else "")
    if place.index is not None and (line := place.leg.sidecar.line_of(place.leg.case.id, place.index)):
        yield "Written", f"{place.leg.sidecar.name}:{line}"
    for message in evidence.watcher.console_since(evidence.since)[:MOST_LINES]:
        yield "Console", one_line(message, without_secrets)
    yield from (("Request", request) for request in requests_to_show(evidence)[:MOST_LINES])
