"""Values that a rehearsal types in place of those that the sidecar holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pytest_autotestai.cases.describe import describe, own_text
from pytest_autotestai.cases.following import with_values_keeping_guesses
from pytest_autotestai.cases.model import Step
from pytest_autotestai.replay.values import unique


class Substitutes:
    def __init__(self) -> None:
        self.uniques: dict[str, str] = {}  # a written value, and what stands for it in this run
        self.replaced: dict[str, str] = {}  # a value in the video, and the other that a person has written
        self._written: dict[str, str] = {}  # by the value that was typed

    def make_unique(self, value: str) -> str:
        self.uniques[value] = typed = self.uniques.get(value) or unique(value)
        self._written[typed] = value
        return typed

    def correct(self, typed: str, written: str) -> None:
        """For a value that is corrected after it was sent."""
        self._written[typed] = written

    def as_performed(self, steps: Sequence[Step]) -> list[Step]:
        return _with(steps, {s.value: self.make_unique(s.value) for s in steps if s.unique and s.value})

    def as_written(self, steps: Sequence[Step]) -> list[Step]:
        return _with(steps, self._written)

    def outdated_in(self, expectation: Step) -> str | None:
        """The video's value that it quotes, though the case enters another."""
        text = expectation.value or (own_text(expectation.target) if expectation.target else "")
        return next(
            (old for old, new in self.replaced.items() if old and old in text and new not in text), None
        )

    def varies(self, expectation: Step, typed: Sequence[str]) -> bool:
        """With a unique value each run adds to the app's data, so no count lasts. Nor does a slug of it."""
        if not self.uniques or expectation.target is None:
            text = expectation.argument or ""
        elif expectation.count or expectation.in_order:
            return True
        else:
            text = describe(expectation)
        for value in sorted(typed, key=len, reverse=True) if expectation.target else ():
            text = text.replace(value, "")
        suffixes = (_added(value, each) for value, each in self.uniques.items())
        return bool(self.uniques) and (
            any(map(str.isdigit, text)) or any(s in text.lower() for s in suffixes)
        )


def _with(steps: Sequence[Step], values: Mapping[str, str]) -> list[Step]:
    entries = {
        index: values[step.value or ""]
        for index, step in enumerate(steps)
        if step.verb in ("fill", "type") and step.value in values
    }
    return with_values_keeping_guesses(steps, entries)


def _added(value: str, unique_value: str) -> str:
    start = next(
        (at for at, pair in enumerate(zip(value, unique_value, strict=False)) if len(set(pair)) > 1),
        len(value),
    )
    return unique_value[start : start + len(unique_value) - len(value)].strip()
