"""Chooses expectations from what both the video and the live page show, spelled as in the DOM."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.locating.volatile import amounts, steady_parts, volatile_spans
from pytest_autotestai.rehearsal.comparing import is_shown_in, new_passages
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import is_wordy, key_of, occurs_in

MAX_TEXT_CHARS = 110  # a longer text is expected by its beginning
MIN_PART_CHARS = 6  # a shorter piece of a text is found all over a page
MIN_ECHO_CHARS = 3
MAX_MESSAGES = 2
FEW_SUMS = 4
_MARKUP = "=#*_>-` "  # what wikis and Markdown take off a typed line
_FAILURE_WORDS = re.compile(
    r"\b(error|exception|traceback|failed|invalid|not found|forbidden|denied|went wrong)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Outcome:
    """The page before and after a step, and the screens that the video shows after it."""

    before: Snapshot
    after: Snapshot
    screens: Sequence[Screen]
    script: Script
    address_of: Callable[[str], str]
    telling: Sequence[str] = ()  # what the reader took for the result, best first

    def proofs(self) -> list[Step]:
        """Expectations that were false before the step. Empty if it left no trace in text or address."""
        news = self._news()
        chosen = news[:1]
        chosen += [new for new in news[1:MAX_MESSAGES] if new[0].message and not new[0].control]
        sums = [new for new in news if amounts(new[0].text) and new not in chosen]
        # Among many bare prices, as in a catalogue, none is the flow's own result.
        chosen += [new for new in sums if len(sums) <= FEW_SUMS or is_wordy(new[0].text)][:1]
        steps = [Step("expect", target) for _, target in chosen]
        gone = self._gone()
        if not steps or self.before.document == self.after.document:
            steps += [Step("expect_no", Target(text=t)) for t in gone if not steps or t in self.script.typed][
                :1
            ]
        return [*steps, *self._address()]

    def signs(self) -> list[Step]:
        """Expectations that each tell that the step is over, best first."""
        shown = [Step("expect", target) for _, target in self._news()]
        gone = [Step("expect_no", Target(text=text)) for text in self._gone()]
        return [*shown, *self._address(), *gone]

    def echoes(self, chosen: Sequence[Step]) -> Iterator[Step]:
        """An expectation for each typed value that comes back, unless one of `chosen` holds it already."""
        expected = [
            t.text or t.name or t.contains or "" for s in chosen if s.verb == "expect" and (t := s.target)
        ]
        texts = [self.after.passages[i].text for i in _readable(self.after)]
        # Many apps show the name that one signed in with on every page; it tells nothing about the flow.
        names = {step.value for step, later in pairwise(self.script.settled) if later.secret}
        typed = [
            value
            for value in self.script.typed
            if not (value in names and self._was_there(Target(contains=value)))
        ]
        for value in dict.fromkeys(value.strip(_MARKUP) for value in typed):
            whole_word = re.compile(rf"(?<!\w){re.escape(value)}(?!\w)")
            if (
                len(value) < MIN_ECHO_CHARS
                or any(map(whole_word.search, expected))
                or not self._is_public(value)
            ):
                continue
            if any(map(whole_word.search, texts)) and any(occurs_in(value, s.text_key) for s in self.screens):
                yield Step(
                    "expect",
                    Target(text=value) if value in self.after.whole_texts else Target(contains=value),
                )

    def failure(self) -> str | None:
        """New text that looks like an error."""
        typed = self.script.typed
        for passage, _ in self._news():
            prominent = (passage.message or passage.heading) and not any(v in passage.text for v in typed)
            if (passage.failure and is_wordy(passage.text) and not amounts(passage.text)) or (
                prominent and _FAILURE_WORDS.search(passage.text)
            ):
                return passage.text
        return None

    def _news(self) -> list[tuple[Passage, Target]]:
        readable = _readable(self.after)
        new = [
            passage for index, passage in new_passages(self.before, self.after).items() if index in readable
        ]
        targets = [
            (passage, self._target(passage)) for passage in new if is_shown_in(passage.text, self.screens)
        ]
        found = {
            replace(target, frame=passage.frame): passage
            for passage, target in targets
            if target and not self._was_there(target)
        }
        return sorted(
            ((passage, target) for target, passage in found.items()), key=lambda new: -self._weight(new[0])
        )

    def _weight(self, passage: Passage) -> float:
        key = key_of(passage.text)
        ranks = [rank for rank, text in enumerate(self.telling) if is_wordy(text) and occurs_in(text, key)]
        return (
            4 * (passage.message or passage.failure)
            + 2 * passage.heading
            + 3 * any(value in passage.text for value in self.script.typed if len(value) >= MIN_ECHO_CHARS)
            + (2 / (1 + ranks[0]) if ranks else 0)
            + min(len(passage.text.split()), 5) / 5
            - 3 * passage.control
            - 2 * (len(passage.text) > MAX_TEXT_CHARS)
            - 2 * (not is_wordy(passage.text))
            - 1 * bool(volatile_spans(passage.text, self.script.typed))
        )

    def _target(self, passage: Passage) -> Target | None:
        """For the part of the passage that will be the same next time, and that the video bears out."""
        text = passage.text
        if not self._is_public(text) or not (is_wordy(text) or amounts(text)):
            return None
        spans = volatile_spans(text, self.script.typed, badges=passage.control)
        for word in re.finditer(r"\S+", text):
            is_free = not any(start < word.end() and word.start() < end for start, end, _ in spans)
            if is_free and key_of(word[0]) and not any(occurs_in(word[0], s.text_key) for s in self.screens):
                spans.append((*word.span(), ""))
        if not spans and passage.whole and len(text) <= MAX_TEXT_CHARS:
            return Target(role="heading", name=text) if self._needs_role(passage) else Target(text=text)
        part = max((part.strip(" #(:,-") for part in steady_parts(text, sorted(spans))), key=len)
        if len(part) > MAX_TEXT_CHARS:
            part = part[:MAX_TEXT_CHARS].rpartition(" ")[0]
        return Target(contains=part) if len(part) >= MIN_PART_CHARS and is_wordy(part) else None

    def _needs_role(self, passage: Passage) -> bool:
        """A page's heading often repeats the link that led to it."""
        return passage.heading and passage.text in self.before.whole_texts

    def _was_there(self, target: Target) -> bool:
        if target.name is not None:
            return any(passage.heading and passage.text == target.name for passage in self.before.passages)
        if target.contains is None:
            return target.text in self.before.whole_texts
        texts = (*self.before.whole_texts, *(passage.text for passage in self.before.passages))
        return any(target.contains in text for text in texts)

    def _gone(self) -> list[str]:
        old = [self.before.passages[index] for index in sorted(_readable(self.before, ("shown",)))]
        old.sort(
            key=lambda passage: (passage.text not in self.script.typed, passage.message, not passage.heading)
        )
        return [
            passage.text
            for passage in old
            if passage.whole
            and not passage.frame
            and is_wordy(passage.text)
            and len(passage.text) <= MAX_TEXT_CHARS
            if passage.text not in self.after.whole_texts
            and not volatile_spans(passage.text, self.script.typed)
            if self._is_public(passage.text) and not occurs_in(passage.text, self.screens[-1].text_key)
        ]

    def _address(self) -> list[Step]:
        was, now = urlsplit(self.before.url), urlsplit(self.after.url)
        path = now.path
        if now.fragment.startswith(("/", "!")) and now.fragment != was.fragment:
            path += f"#{now.fragment}"
        elif now.path == was.path:
            return []
        # A number in an address is an id, unless the test typed it.
        parts = [part for part in re.split(r"[/#?&=]", unquote(path)) if part not in self.script.typed]
        has_id = any(part.isdigit() or re.search(r"\d.*\d|[_-]\d", part) for part in parts)
        same_app = now.netloc == was.netloc
        return (
            [Step("expect_url", argument=self.address_of(path))]
            if same_app and not has_id and self._is_public(path)
            else []
        )

    def _is_public(self, text: str) -> bool:
        return self.script.without_secrets(text) == text or text in self.script.typed


def _readable(page: Snapshot, sights: Sequence[str] = ("shown", "away")) -> set[int]:
    indexes = {word.passage for word in page.words if word.sight in sights and word.passage is not None}
    return {index for index in indexes if not (page.passages[index].editable or page.passages[index].tooltip)}
