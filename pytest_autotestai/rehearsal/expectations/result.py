"""What one step has brought up, as expectations that were false before it."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.locating.volatile import amounts, volatile_spans
from pytest_autotestai.rehearsal.expectations.rows import row_expectations
from pytest_autotestai.rehearsal.expectations.texts import (
    MAX_TEXT_CHARS,
    drawn_passages,
    target_of,
    was_there,
)
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy
from pytest_autotestai.rehearsal.script import Script

MIN_ECHO_CHARS = 3
MOST_MESSAGES = MOST_NUMBERS = MOST_CHOICES = 2
MOST_ECHOES = 4
FEW_SUMS = 4
_MARKUP = "=#*_>-` "  # what wikis and Markdown take off a typed line
_FAILURE_WORDS = re.compile(
    r"\b(error|exception|traceback|failed|invalid|not found|forbidden|denied|went wrong)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Result:
    before: Snapshot
    after: Snapshot
    earlier: Snapshot  # the page at this address, when it was last seen with no dialog over it
    agreed: Sequence[Passage]
    script: Script
    untouched: frozenset[str]  # the texts of the page on which the flow began
    filmed: Container[str]  # the texts that the video has shown so far
    telling: Sequence[str] = ()  # what the reader took for the result, best first

    def best(self) -> list[Step]:
        return [Step("expect", target) for _, target in self._news[:1]]

    def messages(self) -> list[Step]:
        said = (
            target
            for p, target in self._news
            if (p.message or p.failure) and not p.control and is_wordy(p.text)
        )
        return [Step("expect", target) for target in said][:MOST_MESSAGES]

    def numbers(self) -> list[Step]:
        """Totals, and counts that have changed. Among many bare prices, none is the flow's own result."""
        forms = {_form(p.text) for page in (self.before, self.earlier) for p in page.passages}
        numbered = [
            (p, target) for p, target in self._news if re.search(r"\d", target.text or target.contains or "")
        ]
        sums = [new for new in numbered if amounts(new[0].text)]
        if self.before.url != self.after.url:  # a confirmation repeats the total of the form before it
            sums = [new for new in self._targets if amounts(new[1].text or new[1].contains or "")]
        sums = [new for new in sums if len(sums) <= FEW_SUMS or is_wordy(new[0].text)]
        sums.sort(key=lambda new: -max(map(int, amounts(new[0].text))))
        counts = [
            new for new in numbered if _form(new[0].text) in forms and new not in sums and not new[0].row
        ]
        counts = [new for new in counts if is_wordy(new[0].text) or len(counts) <= MOST_NUMBERS]
        return [Step("expect", target) for _, target in (*sums[:1], *counts)][:MOST_NUMBERS]

    def echoes(self) -> Iterator[Step]:
        """Each typed or chosen value that has come back."""
        script = self.script
        # Many apps show the name that one signed in with on every page; it tells nothing about the flow.
        names = {step.value for step, later in pairwise(script.settled) if later.secret}
        typed = list(dict.fromkeys(each.strip(_MARKUP) for each in script.typed))[-MOST_ECHOES:]
        chosen = [step.value for step in script.settled if step.verb == "select" and step.value]
        for value in dict.fromkeys([*typed, *chosen[-MOST_CHOICES:]]):
            whole_word = re.compile(rf"(?<!\w){re.escape(value)}(?!\w)")
            found = [passage for passage in self.agreed if whole_word.search(passage.text)]
            if len(value) < MIN_ECHO_CHARS or not found or not script.is_public(value):
                continue
            is_whole = value in self.after.whole_texts
            target = Target(
                text=value if is_whole else None, contains=None if is_whole else value, frame=found[0].frame
            )
            is_chance = not is_whole and any(p.text in self.untouched for p in found)
            if not is_chance and (
                not was_there(target, self.before)
                or (self.before.url != self.after.url and value not in names)
            ):
                yield Step("expect", target)

    def changed_since_last_visit(self) -> list[Step]:
        """In a list that a form has led back to, the edited row."""
        known = sum(passage.text in self.earlier.whole_texts for passage in self.agreed)
        if self.earlier is self.before or 2 * known < len(self.agreed):
            return []
        changed = (t for p, t in self._news if p.row and not p.message and not was_there(t, self.earlier))
        return [Step("expect", target) for target in changed][:1]

    def rows(self, count_of: Callable[[Target], int]) -> list[Step]:
        return list(row_expectations(self.earlier, self.after, self.agreed, self._is_steady, count_of))

    def gone(self) -> list[Step]:
        old = drawn_passages(
            self.before, lambda text: text not in self.after.whole_texts and self._is_steady(text)
        )
        old = [passage for passage in old if passage.text in self.filmed]
        old.sort(key=lambda p: (p.text not in self.script.typed, p.message, p.control, not p.heading))
        return [Step("expect_no", Target(text=passage.text)) for passage in old[:1]]

    def landmark(self) -> list[Step]:
        """A text that shows that the page has drawn, though it was there before."""
        best = min(
            self.landmarks, key=lambda p: (not p.row or p.control, not p.heading, p.control), default=None
        )
        return [Step("expect", Target(text=best.text, frame=best.frame))] if best else []

    def address(self) -> list[Step]:
        was, now = urlsplit(self.before.url), urlsplit(self.after.url)
        path = now.path
        if now.fragment.startswith(("/", "!")) and now.fragment != was.fragment:
            path += f"#{now.fragment}"
        elif now.path == was.path:
            return []
        # A number in an address is an id, unless the test typed it.
        parts = [part for part in re.split(r"[/#?&=]", unquote(path)) if part not in self.script.typed]
        has_id = any(part.isdigit() or re.search(r"\d.*\d|[_-]\d", part) for part in parts)
        is_telling = now.netloc == was.netloc and not has_id and self.script.is_public(path)
        return [Step("expect_url", argument=self.script.address_of(path))] if is_telling else []

    def failure(self) -> str | None:
        """New text that looks like an error."""
        for passage, _ in self._news:
            is_prominent = (passage.message or passage.heading) and not self._echoes_a_value(passage)
            is_marked = passage.failure and is_wordy(passage.text) and not amounts(passage.text)
            if is_marked or (is_prominent and _FAILURE_WORDS.search(passage.text)):
                return passage.text
        return None

    @cached_property
    def landmarks(self) -> list[Passage]:
        whole = (p for p in self.agreed if p.whole and is_wordy(p.text) and len(p.text) <= MAX_TEXT_CHARS)
        return [p for p in whole if self._is_steady(p.text) and not p.message]

    @cached_property
    def _news(self) -> list[tuple[Passage, Target]]:
        return [(passage, target) for passage, target in self._targets if not was_there(target, self.before)]

    @cached_property
    def _targets(self) -> list[tuple[Passage, Target]]:
        """The most telling first."""
        public = (passage for passage in self.agreed if self.script.is_public(passage.text))
        targets = ((passage, target_of(passage, self.before, self.script.typed)) for passage in public)
        found = {target: passage for passage, target in targets if target}
        return sorted(
            ((passage, target) for target, passage in found.items()), key=lambda new: -self._weight(new[0])
        )

    def _weight(self, passage: Passage) -> float:
        ranks = [
            at for at, text in enumerate(self.telling) if is_wordy(text) and is_part_of(text, passage.text)
        ]
        return (
            4 * (passage.message or passage.failure)
            + 2 * passage.heading
            + 3 * self._echoes_a_value(passage)
            + (2 / (1 + ranks[0]) if ranks else 0)
            + min(len(passage.text.split()), 5) / 5
            - 3 * passage.control
            - 2 * (len(passage.text) > MAX_TEXT_CHARS)
            - 2 * (not is_wordy(passage.text))
            - 1 * bool(volatile_spans(passage.text, self.script.typed))
        )

    def _echoes_a_value(self, passage: Passage) -> bool:
        return any(value in passage.text for value in self.script.typed if len(value) >= MIN_ECHO_CHARS)

    def _is_steady(self, text: str) -> bool:
        return not volatile_spans(text, self.script.typed) and self.script.is_public(text)


def _form(text: str) -> str:
    """The same for "1 item" and "2 items"."""
    return re.sub(r"\d+|s\b", "", text)
