"""Writes a reading down as a draft case."""

from __future__ import annotations

from pytest_autotestai.cases.format.codegen import is_locator
from pytest_autotestai.cases.model import Browser, Case, Recording, ReviewReason, Step, Target, times_of
from pytest_autotestai.drafting.titles import title_of
from pytest_autotestai.drafting.wording import preconditions, secret_names
from pytest_autotestai.reading.model import Action, Reading

SAME_MOMENT_S = 0.051  # a step's time is its action's, rounded to a tenth
UNNAMED = {"fill": "(field)", "select": "(list)", "check": "(box)", "uncheck": "(box)", "hover": "(area)"}
UNKNOWN_RESULT = Step("expect", Target(plain="(the result)")).as_guess()  # a rehearsal replaces it


def draft_case(reading: Reading, recording: Recording, case_id: str) -> Case:
    actions = [action for action in reading.actions if action.likely]
    secrets = secret_names(actions)
    done = [*(_step(action, secrets.get(action)).as_guess() for action in actions), *_resize(reading)]
    steps = [
        *([Step("goto", argument=reading.start_path).as_guess()] if reading.start_path else []),
        *sorted(done, key=lambda step: step.at or 0),
        *(step.as_guess() for step in _expectations(reading)),
    ]
    review = _review(reading, actions, steps)
    return Case(
        id=case_id,
        title=title_of(steps, recording),
        status="draft",
        steps=tuple(steps),
        recording=recording,
        browser=Browser(viewport=reading.viewport),
        preconditions=preconditions(actions),
        # Only a rehearsal can earn more.
        confidence="low" if len(review) > len(actions) / 3 else "medium",
        review=review,
        drafted_at=times_of(steps),
    )


def target_as_read(action: Action) -> Target:
    name = action.name or UNNAMED.get(action.verb, "(icon)")
    return Target(text=name) if is_locator(name) else Target(plain=name)


def notes_on_movies(reading: Reading) -> list[ReviewReason]:
    why = "A movie fills the screen for {:.0f} s. Nothing that is done meanwhile is read"
    return [
        ReviewReason(why.format(min(until, reading.duration) - at), round(at, 1))
        for at, until in reading.movies
    ]


def _step(action: Action, secret: str | None) -> Step:
    at = round(action.at, 1)
    if action.verb == "press":
        return Step("press", argument=action.value, at=at)
    value = action.value if action.verb in ("fill", "select") and not secret else None
    return Step(action.verb, target_as_read(action), value=value, secret=secret, at=at)


def _resize(reading: Reading) -> list[Step]:
    """Only for a window that shrinks in place: of any other, the reader has not seen the whole page."""
    page, later, at = reading.page, reading.resized_page, reading.resized_at
    if not later or at is None or later[:2] != page[:2] or not page.covers(later):
        return []
    size = f"{round(later.w / reading.scale)}x{round(later.h / reading.scale)}"
    return [Step("resize", argument=size, at=round(at, 1))]


def _expectations(reading: Reading) -> list[Step]:
    steps = [Step("expect", Target(text=line.text)) for line in reading.outcome[:1]]
    if reading.end_path and reading.end_path != reading.start_path:
        steps.append(Step("expect_url", argument=reading.end_path.partition("?")[0]))
    return steps


def _review(reading: Reading, actions: list[Action], steps: list[Step]) -> tuple[ReviewReason, ...]:
    reasons = []
    for action in actions:
        doubts = list(action.doubts)
        if not action.name and action.verb not in ("press", "hover"):
            doubts.append("The target shows no text to name it by")
        reasons += [ReviewReason(why, round(action.at, 1)) for why in doubts]
    if reading.start_path is None:
        reasons.append(ReviewReason("The video shows no address, so the test starts at the base URL"))
    if reading.resized_at is not None:
        reasons.append(ReviewReason("The window changes its size", round(reading.resized_at, 1)))
    reasons += notes_on_movies(reading)
    if not any(step.is_expectation for step in steps):
        reasons.append(ReviewReason("No new text follows the last action, so nothing is checked yet"))
    return tuple(reasons)
