"""The case as the rehearsal rewrites it: the steps that are settled, and those still to come."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from urllib.parse import urljoin, urlsplit

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Case, Confidence, ReviewReason, Step, times_of
from pytest_autotestai.drafting.draft import UNKNOWN_RESULT
from pytest_autotestai.drafting.titles import title_of
from pytest_autotestai.rehearsal.secrets import Secrets
from pytest_autotestai.rehearsal.substitutes import Substitutes
from pytest_autotestai.rehearsal.trace import Try

STOPPED_HERE = "The rehearsal stopped here"


class Script:
    def __init__(self, case: Case, secrets: Secrets, base_url: str | None) -> None:
        """With a `base_url`, paths are written from there."""
        self.case, self.secrets = case, secrets
        self._prefix = urlsplit(urljoin(base_url, ".")).path if base_url else "/"
        self.browser = case.browser
        self.settled: list[Step] = []
        self.substitutes = Substitutes()
        self._given = self.substitutes.as_performed(case.steps)
        self.coming = deque(self._given)
        self.deleted_at = case.deleted_at
        self.ignore = list(case.ignore)
        self.by_hand = [step for step in self._given if step.at is None and step.value]  # and those shown
        self.clues = dict(case.clues)
        self.rivals: list[Step] = []  # each might stand in for the step with its time
        self.trace: list[Try] = []
        self._reasons: list[ReviewReason] = []

    @property
    def typed(self) -> list[str]:
        """Each line of the text that the case has entered so far."""
        values = [step.value for step in self.settled if step.verb in ("fill", "type") and step.value]
        return list(
            dict.fromkeys(line.strip() for value in values for line in value.splitlines() if line.strip())
        )

    def colliding_entries(self, held: str | None) -> list[Step]:
        """Those of the last form that the app's text may be about, the likeliest first."""
        entries: list[Step] = []
        for step in reversed(self.settled if held else []):
            if entries and (step.sends or step.secret):
                break
            if step.verb in ("fill", "type") and step.value and step.target and not step.unique:
                entries.insert(0, step)

        def is_named(step: Step) -> tuple[bool, bool]:
            label = own_text(step.target).strip(" :*") if step.target else ""
            return (step.value or "").strip() in (held or ""), bool(label) and label.lower() in (
                held or ""
            ).lower()

        return sorted(entries, key=is_named, reverse=True)

    def is_public(self, text: str) -> bool:
        return self.secrets.blanked_as_spelt(text) == text or text in self.typed

    def address_of(self, path: str) -> str:
        """From the base URL if the app lies under a prefix, so that the case follows it elsewhere."""
        rest = path.removeprefix(self._prefix)
        is_plain = ":" not in rest and not (rest != path and rest.startswith("/"))
        return rest if self._prefix != "/" and is_plain else path

    def free_time(self, step: Step, at: float) -> float:
        """Two steps of a kind at one time would share their clues and pictures."""
        at, taken = round(at, 1), {each.key for each in self.settled}
        while replace(step, at=at).key in taken:
            at = round(at + 0.1, 1)
        return at

    def cut(self, length: int) -> None:
        """Drop the settled steps from there on, and what was asked about them."""
        gone = {step.at for step in self.settled[length:]} - {step.at for step in self.settled[:length]}
        del self.settled[length:]
        self._reasons = [reason for reason in self._reasons if reason.at is None or reason.at not in gone]

    def note(self, at: float, what: str, outcome: str, differences: Iterable[object] = ()) -> None:
        self.trace.append(Try(at, what, outcome, tuple(map(str, differences))))

    def doubt(self, why: str, at: float | None) -> None:
        """Ask the reviewer to look at something."""
        self._reasons.append(ReviewReason(why, None if at is None else round(at, 1)))

    def doubt_about(self, step: Step) -> str | None:
        return next((reason.why for reason in self._reasons if reason.at == step.at), None)

    def settle_doubts_about(self, step: Step) -> None:
        self._reasons = [reason for reason in self._reasons if reason.at != step.at]
        self.rivals = [rival for rival in self.rivals if rival.at != step.at]

    def keep_a_guess(self) -> None:
        """After a stop, so that the case is rehearsed again and can't be approved unnoticed."""
        if not any(step.is_guess for step in (*self.settled, *self.coming)):
            self.coming.append(UNKNOWN_RESULT)

    def is_a_persons(self, expectation: Step) -> bool:
        """For one after a guess. A draft without `drafted_at` may hold an earlier rehearsal's there."""
        return not expectation.is_guess and (expectation.guess is not None or bool(self.case.drafted_at))

    @property
    def following_expectations(self) -> list[Step]:
        """Those that stand right after the step that is being taken."""
        return list(takewhile(lambda step: step.is_expectation, islice(self.coming, 1, None)))

    @property
    def closing_expectations(self) -> list[Step]:
        """A person's, at the draft's end. A rehearsal's come to stand there if the last step is deleted."""
        last = max(times_of(self._given), default=0)
        is_cut_short = any(at > last for at in self.deleted_at)
        closing = takewhile(lambda step: step.is_expectation, reversed(self._given))
        return [step for step in filter(self.is_a_persons, closing) if step.guess or not is_cut_short]

    def doubt_the_last_expectations(self) -> None:
        """After a stop at the end, or the next rehearsal would take them for a person's."""
        for index, step in reversed(list(enumerate(self.settled))):
            if not step.is_expectation:
                return
            self.settled[index] = step if step in self._given else step.as_guess()

    def as_case(self) -> Case:
        steps = tuple(self.substitutes.as_written([*self.settled, *self.secrets.cleared(self.coming)]))
        reasons = (*self._reasons, *self._earlier_reasons())
        review = tuple(dict.fromkeys(replace(each, why=self.secrets.blanked(each.why)) for each in reasons))
        review = tuple(sorted(review, key=lambda reason: (reason.at is None, reason.at)))
        unfinished = bool(self.coming) or any(step.is_guess for step in steps)
        confidence: Confidence = "low" if unfinished else "medium" if review else "high"
        verified = {step.key for step in self.settled}
        clues = tuple((key, each) for key, each in self.clues.items() if key in verified)
        case = replace(self.case, steps=steps, browser=self.browser, clues=clues)
        is_tracked = unfinished and self.case.drafted_at
        drafted_at = tuple(sorted([*times_of(steps), *self.deleted_at])) if is_tracked else ()
        case = replace(case, ignore=tuple(self.ignore), drafted_at=drafted_at)
        return replace(case, title=self._title(steps), review=review, confidence=confidence)

    def _title(self, steps: Sequence[Step]) -> str:
        """From the verified steps, unless a person or the vision model has worded it."""
        case = self.case
        is_ours = case.title == title_of(case.steps, case.recording)
        return title_of(steps, case.recording) if is_ours else self.secrets.public_title(case.title)

    def _earlier_reasons(self) -> list[ReviewReason]:
        """Those about steps that this rehearsal did not judge: trusted ones, and ones it never reached."""
        unreached = list(self.coming)[1:]
        unjudged = {step.at for step in (*unreached, *(s for s in self.case.steps if not s.is_guess))}
        return [
            reason
            for reason in self.case.review
            if reason.at is not None and reason.at in unjudged and not reason.why.startswith(STOPPED_HERE)
        ]
