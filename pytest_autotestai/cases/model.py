"""Cases, steps and targets: the values that a sidecar holds."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, fields, replace
from typing import Literal

Status = Literal["draft", "approved", "rejected"]
Confidence = Literal["high", "medium", "low"]


@dataclass(frozen=True)
class Target:
    """Names an element. Texts match whole and case-sensitively, with whitespace collapsed."""

    plain: str | None = None  # written as a bare string: the exact text or label of an element
    role: str | None = None
    name: str | None = None
    name_pattern: str | None = None  # a regular expression for the whole name
    label: str | None = None
    placeholder: str | None = None
    text: str | None = None
    text_pattern: str | None = None  # a regular expression for the whole text
    contains: str | None = None  # the innermost element whose text has this part
    title: str | None = None
    alt: str | None = None
    test_id: str | None = None
    css: str | None = None
    has_text: str | None = None  # keeps the elements whose text has this part
    within: Target | None = None
    near: str | None = None  # keeps those in the smallest container that also shows this whole text
    nth: int | None = None  # among the visible matches, from 0


@dataclass(frozen=True)
class Step:
    verb: str
    target: Target | None = None
    argument: str | None = None  # what follows a verb that has no target: a path, a key or a size
    value: str | None = None
    secret: str | None = None  # the environment variable that holds a masked value
    at: float | None = None  # seconds into the video
    guess: str | None = None

    @property
    def is_expectation(self) -> bool:
        return self.verb.startswith("expect")

    @property
    def is_guess(self) -> bool:
        """Whether the step is unverified and nobody has edited it since it was read."""
        return self.guess == self.as_guess().guess

    def as_guess(self) -> Step:
        at = None if self.at is None else float(self.at)  # 3 and 3.0 are one time
        content = json.dumps(_written(replace(self, at=at, guess=None)), sort_keys=True)
        return replace(self, guess=hashlib.sha256(content.encode()).hexdigest()[:4])


def _written(value: object) -> object:
    """Leave out what is unset, so that a digest stays the same when the format gains keys."""
    if not isinstance(value, Step | Target):
        return value
    parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    return {name: _written(part) for name, part in parts if part is not None}


@dataclass(frozen=True)
class Recording:
    file: str
    sha256: str


@dataclass(frozen=True)
class Browser:
    viewport: tuple[int, int] | None = None  # CSS pixels
    locale: str | None = None
    timezone: str | None = None


@dataclass(frozen=True)
class ReviewReason:
    why: str
    at: float | None = None


@dataclass(frozen=True)
class Case:
    id: str
    title: str
    status: Status
    steps: tuple[Step, ...]
    recording: Recording | None = None
    browser: Browser = Browser()
    preconditions: tuple[str, ...] = ()
    confidence: Confidence | None = None
    review: tuple[ReviewReason, ...] = ()
    replaces: str | None = None

    @property
    def holds_guesses(self) -> bool:
        return any(step.is_guess for step in self.steps)

    @property
    def expects_something(self) -> bool:
        """`expect_ready` only waits for the page's scripts; it says nothing about a result."""
        return any(step.is_expectation and step.verb != "expect_ready" for step in self.steps)
