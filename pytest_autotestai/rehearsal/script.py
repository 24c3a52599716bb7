"""The case as the rehearsal rewrites it: the steps that are settled, and those still to come."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from pytest_autotestai.cases.model import Case, Confidence, ReviewReason, Step
from pytest_autotestai.drafting.wording import LONGEST_QUOTE
from pytest_autotestai.replay.findings import own_text


class Script:
    def __init__(self, case: Case, without_secrets: Callable[[str], str]) -> None:
        self.case, self.without_secrets = case, without_secrets
        self.browser = case.browser
        self.settled: list[Step] = []
        self.coming = deque(case.steps)
        self.clues = dict(case.clues)
        self.rivals: list[Step] = []  # each might stand in for the step with its time
        self._reasons: list[ReviewReason] = []
        self.is_weak = False

    @property
    def typed(self) -> list[str]:
        """Each line of the text that the case has entered so far."""
        values = [step.value for step in self.settled if step.verb in ("fill", "type") and step.value]
        return list(
            dict.fromkeys(line.strip() for value in values for line in value.splitlines() if line.strip())
        )

    def is_at(self, at: float) -> bool:
        """Whether the step that is being rehearsed is the one for this moment."""
        return bool(self.coming) and self.coming[0].at == round(at, 1) and self.coming[0].target is not None

    def doubt(self, why: str, at: float | None, *, grave: bool = False) -> None:
        """Ask the reviewer to look at something. A grave doubt keeps the case from being approved."""
        self._reasons.append(ReviewReason(self.without_secrets(why), None if at is None else round(at, 1)))
        self.is_weak |= grave

    def forget_doubts(self, at: float | None) -> None:
        self._reasons = [reason for reason in self._reasons if reason.at != at]

    def keep_a_guess(self) -> None:
        """After a stop, so that the case is rehearsed again and can't be approved unnoticed."""
        if self.settled and not any(step.is_guess for step in (*self.settled, *self.coming)):
            filmed = [index for index, step in enumerate(self.settled) if step.at is not None]
            index = filmed[-1] if filmed else 0
            self.settled[index] = self.settled[index].as_guess()

    def as_case(self) -> Case:
        steps = (*self.settled, *self.coming)
        review = tuple(dict.fromkeys([*self._reasons, *self._earlier_reasons()]))
        review = tuple(sorted(review, key=lambda reason: (reason.at is None, reason.at)))
        unfinished = bool(self.coming) or any(step.is_guess for step in steps)
        confidence: Confidence = "low" if unfinished or self.is_weak else "medium" if review else "high"
        verified = {step.key for step in self.settled}
        clues = tuple((key, each) for key, each in self.clues.items() if key in verified)
        case = replace(self.case, steps=steps, browser=self.browser, clues=clues)
        return replace(case, title=self._title(), review=review, confidence=confidence)

    def _title(self) -> str:
        """With the page's own spelling of the names and values that it quotes from the video."""
        title, settled = self.case.title, {step.key: step for step in self.settled}
        for guess in self.case.steps:
            step = settled.get(guess.key) if guess.is_guess and guess.key else None
            if step and step.target and guess.target:
                for read, real in ((guess.target.plain, own_text(step.target)), (guess.value, step.value)):
                    if read and real and len(real) <= LONGEST_QUOTE and "\n" not in real:
                        title = title.replace(f"“{read}”", f"“{real}”")
        return title

    def _earlier_reasons(self) -> list[ReviewReason]:
        """Those about steps that this rehearsal did not judge: trusted ones, and ones it never reached."""
        unreached = list(self.coming)[1:]
        unjudged = {step.at for step in (*unreached, *(s for s in self.case.steps if not s.is_guess))} - {
            None
        }
        return [reason for reason in self.case.review if reason.at in unjudged]
