"""Targets for the texts that both the video and the page show whole, spelled as in the DOM."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pytest_autotestai.cases.model import Target
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.locating.volatile import Span, steady_parts, volatile_spans
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of

MAX_TEXT_CHARS = 110  # a longer text is expected by its beginning
MIN_PART_CHARS = 6  # a shorter piece of a text is found all over a page
_COUNT = re.compile(r"\(\d{1,3}\)")


def agreed_passages(verdict: Verdict, typed: Sequence[str]) -> Iterator[Passage]:
    """Nothing in them differs but dates, ids and edits, and none is in a field or under a dialog."""
    page, words = verdict.page, defaultdict(list)
    for at, word in enumerate(page.words):
        if word.passage is not None and key_of(word.text):
            words[word.passage].append(at)
    disputed = {
        each.passage
        for each in verdict.differences
        if each.explanation not in ("a date, id or duration", "a picture", "drawn by the browser", "edited")
    }
    edited = [each.on_page for each in verdict.differences if each.explanation == "edited" and each.shown]
    agreed = verdict.agreed | {
        at for at, word in enumerate(page.words) if any(box.covers(word.box) for box in edited)
    }
    for index, places in words.items():
        passage = page.passages[index]
        if passage.editable or passage.tooltip or passage in disputed:
            continue
        volatile = "".join(passage.text[start:end] for start, end, _ in spans_of(passage, typed))
        quoted = places[: len(passage.text[:MAX_TEXT_CHARS].split())]
        lacking = (key_of(page.words[at].text) for at in quoted if at not in agreed)
        is_whole = all(key in key_of(volatile) or (volatile and key_of(volatile) in key) for key in lacking)
        if is_whole and agreed.intersection(places) and page.words[places[0]].sight in ("shown", "away"):
            yield passage


def spans_of(passage: Passage, typed: Sequence[str]) -> list[Span]:
    """A count in brackets is a result, not an id."""
    text = passage.text
    return [
        span
        for span in volatile_spans(text, typed)
        if not _COUNT.fullmatch(text[max(0, span[0] - 1) : span[1] + 1])
    ]


def target_of(passage: Passage, before: Snapshot, typed: Sequence[str]) -> Target | None:
    """For the part of the passage that will be the same next time."""
    text, spans = passage.text, spans_of(passage, typed)
    if not spans and passage.whole and len(text) <= MAX_TEXT_CHARS:
        # A page's heading often repeats the link that led to it.
        needs_role = passage.heading and text in before.whole_texts
        return replace(
            Target(role="heading", name=text) if needs_role else Target(text=text), frame=passage.frame
        )
    part = max((part.strip(" #(:,-") for part in steady_parts(text, spans)), key=len)
    if len(part) > MAX_TEXT_CHARS:
        part = part[:MAX_TEXT_CHARS].rpartition(" ")[0]
    return (
        Target(contains=part, frame=passage.frame) if len(part) >= MIN_PART_CHARS and is_wordy(part) else None
    )


def was_there(target: Target, page: Snapshot) -> bool:
    if target.name is not None:
        return any(passage.heading and passage.text == target.name for passage in page.passages)
    if target.contains is None:
        return target.text in page.whole_texts
    return any(target.contains in text for text in (*page.whole_texts, *(p.text for p in page.passages)))


def drawn_passages(page: Snapshot, is_wanted: Callable[[str], bool]) -> list[Passage]:
    """The whole and steady texts that are in sight."""
    shown = sorted(
        {word.passage for word in page.words if word.sight == "shown" and word.passage is not None}
    )
    return [
        passage
        for passage in (page.passages[index] for index in shown)
        if passage.whole and not (passage.editable or passage.tooltip or passage.frame)
        if is_wordy(passage.text) and len(passage.text) <= MAX_TEXT_CHARS and is_wanted(passage.text)
    ]
