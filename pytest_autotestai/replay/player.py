"""Performs steps, lets witnesses look on, and says why a step failed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from playwright.sync_api import Error, Page

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay.findings import Finding, what_was_there
from pytest_autotestai.replay.portable import Unmet
from pytest_autotestai.replay.secrets import redact
from pytest_autotestai.replay.verbs import Hands


class Witness:
    def before(self, page: Page, step: Step) -> None:
        """A Playwright error in here is the step's failure."""

    def after(self, page: Page, step: Step) -> None:
        """Only if the step went well."""


class FailedStep(StepFailed):
    def __init__(self, message: str, step: Step, finding: Finding) -> None:
        super().__init__(message)
        self.step, self.finding = step, finding


@dataclass
class Player:
    hands: Hands
    witnesses: Sequence[Witness] = ()
    secret_steps: list[Step] = field(default_factory=list)  # the page may show what they typed

    @property
    def page(self) -> Page:
        return self.hands.page

    def perform(self, step: Step) -> None:
        """Raises FailedStep, saying what was sought and what was there."""
        self.secret_steps += [step] if step.secret else []
        try:
            if step.target and step.target.plain is not None and not step.target.plain.strip():
                raise Unmet("the step names no element")
            for witness in self.witnesses:
                witness.before(self.page, step)
            self.hands.do(step)
        except Unmet as unmet:
            finding = Finding("unmet", str(unmet))
        except (Error, AssertionError) as error:
            finding = what_was_there(self.page, step, self.hands.base_url, error)
        else:
            for witness in self.witnesses:
                witness.after(self.page, step)
            return
        # Raised out here, so that Playwright's error and its frames, which hold the typed text, are let go.
        similar = tuple(map(self.without_secrets, finding.similar))
        finding = Finding(finding.kind, self.without_secrets(finding.text), similar)
        raise FailedStep(f"{describe(step)}: {finding.text}", step, finding)

    def without_secrets(self, text: str) -> str:
        return redact(text, self.secret_steps)
