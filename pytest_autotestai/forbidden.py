"""Proposes drafts for what a case's forms themselves forbid: an empty required field, a malformed address."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from playwright.sync_api import Error, Page

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Case, Step
from pytest_autotestai.cases.succession import slug
from pytest_autotestai.replay.player import Witness
from pytest_autotestai.replay.targets import locate_for

MALFORMED_EMAIL = "not-an-address"

# A form is told from others by a number that it keeps.
_FORM = "(form) => form && (form[Symbol.for('autotestai.form')] ??= Math.random())"
_RULES = f"""(field) => [
  field.required || field.ariaRequired === "true", field.type === "email", ({_FORM})(field.form),
]"""
_SUBMITTED = f"""(element) => {{
  const button = element.closest("button, input");
  return button?.matches("[type=submit], button:not([type]), input:focus:not([type=button], [type=reset])")
    ? ({_FORM})(button.form) : null;
}}"""


@dataclass
class _Entry:
    index: int
    is_required: bool
    is_email: bool
    form: float
    submitted_by: int | None = None


class FormRules(Witness):
    """Looks on while the case's own steps run, in order."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._entries: list[_Entry] = []
        self.index: int | None = None  # of the step that is being done

    def before(self, page: Page, step: Step) -> None:
        sends = step.verb == "click" or (step.verb, step.argument) == ("press", "Enter")
        if self.index is not None and sends and not step.optional:
            sender = locate_for(page, step) if step.target else page.locator(":root, :focus").last
            form = sender.evaluate(_SUBMITTED)
            for entry in self._entries:
                if entry.form == form and entry.submitted_by is None:
                    entry.submitted_by = self.index

    def after(self, page: Page, step: Step) -> None:
        if self.index is not None and step.verb in ("fill", "type") and not step.optional:
            with suppress(Error):  # the field went as soon as it was filled
                is_required, is_email, form = locate_for(page, step).evaluate(_RULES, timeout=500)
                self._entries += [_Entry(self.index, is_required, is_email, form)] if form else []

    def drafts(self) -> Iterator[Case]:
        for entry in self._entries:
            if entry.is_required:
                yield from self._draft(entry, "", "without", "left empty")
            if entry.is_email:
                yield from self._draft(entry, MALFORMED_EMAIL, "malformed", "that is no email address")

    def _draft(self, entry: _Entry, value: str, short: str, fault: str) -> Iterator[Case]:
        case, last = self._case, entry.submitted_by
        field = case.steps[entry.index]
        if last is None or field.target is None:
            return
        steps = [replace(step, at=None) for step in case.steps[: last + 1]]
        steps[last] = replace(steps[last], sends=None, refused=None)  # the form may never be sent
        steps[entry.index] = Step(field.verb, field.target, value=value)
        result = [
            step for step in case.steps[last + 1 : last + 2] if step.verb == "expect" and not step.value
        ]
        name = own_text(field.target).strip(" :*") or f"step {entry.index + 1}"
        columns = {step.example for step in steps}
        yield replace(
            case,
            id=f"{case.id}-{short}-{slug(name) or 'field'}",
            title=f"The form refuses “{name}” {fault}",
            status="draft",
            steps=(
                *steps,
                Step("expect_invalid", field.target),
                *(Step("expect_no", s.target) for s in result),
            ),
            examples=tuple(
                replace(example, values=tuple(pair for pair in example.values if pair[0] in columns))
                for example in case.examples[:1]
                if columns != {None}
            ),
            recording=None,
            confidence=None,
            review=(),
            clues=(),
            replaces=None,
        )
