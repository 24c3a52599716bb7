"""Cases, steps and targets: the values that a sidecar holds."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Literal

Status = Literal["draft", "approved", "rejected"]
Confidence = Literal["high", "medium", "low"]

SIGNED_OUT = "no"  # as a case's `signed_in`, against what its folder says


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
    frame: Target | None = None  # the iframe whose document holds the element
    locator: str | None = None  # written as a bare string too: a locator as Playwright's codegen writes it


@dataclass(frozen=True)
class Clues:
    """What else was true of a step's element when it was verified. Only a repair reads this."""

    tag: str | None = None
    markup: str | None = None  # its id, name, link or classes
    after: str | None = None  # the text before it on the page
    before: str | None = None
    place: str | None = None  # such as "top right"


@dataclass(frozen=True)
class Step:
    verb: str
    target: Target | None = None
    argument: str | None = None  # what follows a verb that has no target: a path, a key or a size
    value: str | None = None
    secret: str | None = None  # the environment variable that holds a masked value
    at: float | None = None  # seconds into the video
    guess: str | None = None
    to: Target | None = None  # where `drag` drops its target, or what `scroll` brings into view
    times: int | None = None  # that a click is made or a key is pressed
    optional: bool | None = None  # the step is left out if its target is not there
    accept: str | None = None  # the message of the browser's dialog that the step opens
    dismiss: str | None = None
    answer: str | None = None  # what is typed into that dialog
    download: str | None = None  # the name of the file that the step downloads
    sends: str | None = None  # the method and path of a request that the step must send
    refused: int | None = None  # the status that this request must get, if it is not to be answered well
    count: int | None = None  # of the visible matches of an `expect`
    in_order: tuple[str, ...] | None = None  # texts that those matches hold, one after the other
    example: str | None = None  # a column of the case's examples
    unique: bool | None = None
    fake: str | None = None  # a kind of value that Faker makes up
    env: str | None = None  # the environment variable that holds a value which is no secret
    bug: str | None = None  # why this expectation is known to fail

    @property
    def key(self) -> str | None:
        """Stays the same when a filmed step is bound or edited, and when others come and go."""
        verb = {"type": "fill", "dblclick": "click"}.get(self.verb, self.verb)
        return None if self.at is None else f"{verb} at {self.at:g}"

    @property
    def is_expectation(self) -> bool:
        return self.verb.startswith("expect")

    @property
    def checks_a_result(self) -> bool:
        """`expect_ready` only waits for the page's scripts, and an optional step may not happen."""
        return (self.is_expectation and self.verb != "expect_ready") or (
            self.download is not None and not self.optional
        )

    @property
    def is_guess(self) -> bool:
        """Whether the step is unverified and nobody has edited it since it was read."""
        return self.guess == self.as_guess().guess

    def as_guess(self) -> Step:
        at = None if self.at is None else float(self.at)  # 3 and 3.0 are one time
        content = json.dumps(_written(replace(self, at=at, guess=None)), sort_keys=True)
        return replace(self, guess=hashlib.sha256(content.encode()).hexdigest()[:4])


def times_of(steps: Iterable[Step]) -> tuple[float, ...]:
    """A time that two steps share comes twice."""
    return tuple(sorted(float(step.at) for step in steps if step.at is not None))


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
    start: float | None = None  # seconds; of a case that holds only a part of its video
    end: float | None = None

    @property
    def whole(self) -> Recording:
        return Recording(self.file, self.sha256)


COLOR_SCHEMES = ("light", "dark")


@dataclass(frozen=True)
class Browser:
    viewport: tuple[int, int] | None = None  # CSS pixels
    locale: str | None = None
    timezone: str | None = None
    clock: str | None = None  # the time at which the page's clock stands still, in ISO 8601
    color_scheme: str | None = None  # one of COLOR_SCHEMES
    wait_for_idle: bool | None = None  # before each action

    @property
    def context_arguments(self) -> dict[str, object]:
        """In Playwright's words."""
        viewport = self.viewport and {"width": self.viewport[0], "height": self.viewport[1]}
        arguments = {"viewport": viewport, "locale": self.locale, "timezone_id": self.timezone}
        arguments |= {"color_scheme": self.color_scheme}
        return {name: value for name, value in arguments.items() if value}


@dataclass(frozen=True)
class Example:
    name: str
    values: tuple[tuple[str, str], ...]  # by column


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
    fixtures: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    signed_in: str | None = None  # a case that signs in, a file with a stored sign-in, or SIGNED_OUT
    after: str | None = None  # a case whose steps come first, in the same page
    examples: tuple[Example, ...] = ()
    seed: int | None = None
    ignore: tuple[Target, ...] = ()  # parts of the page in which a rehearsal lets the app differ
    clues: tuple[tuple[str, Clues], ...] = ()  # by the key of their step
    drafted_at: tuple[float, ...] = ()  # of an unfinished draft: each `at` that its steps have had

    @property
    def deleted_at(self) -> list[float]:
        """The times of the steps that a person has deleted from the draft."""
        return sorted((Counter(self.drafted_at) - Counter(times_of(self.steps))).elements())

    def clues_for(self, step: Step) -> Clues | None:
        return dict(self.clues).get(step.key or "")

    def with_clues(self, step: Step, clues: Clues | None) -> Case:
        revised = {**dict(self.clues), step.key or "": clues}
        return replace(self, clues=tuple((key, each) for key, each in revised.items() if key and each))

    @property
    def holds_guesses(self) -> bool:
        return any(step.is_guess for step in self.steps)

    @property
    def expects_something(self) -> bool:
        return any(step.checks_a_result for step in self.steps)

    @property
    def why_not_approvable(self) -> str | None:
        if guesses := [str(number) for number, step in enumerate(self.steps, 1) if step.is_guess]:
            first = "Run it" if self.status == "draft" else "Set `status: draft` and run it"
            return (
                f"It still holds guesses, in step {', '.join(guesses)}. {first} against the app, so that "
                "they are rehearsed; or delete their `guess` lines, to vouch for them yourself."
            )
        if not self.expects_something:
            return (
                "It has no expectation, so it would pass whatever the app did. "
                "Add one, such as `- expect: {text: Saved}`."
            )
        return None
