"""Judges whether the live page has become what the video shows. The video is the oracle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import PageWord, Passage, Snapshot
from pytest_autotestai.locating.volatile import amounts, steady_parts, volatile_spans
from pytest_autotestai.reading.model import Line, Word
from pytest_autotestai.rehearsal.alignment import align, box_in_video
from pytest_autotestai.rehearsal.changes import Change, browser_areas
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import LiveWords, is_wordy, joined_key, key_of, occurs_in

FOUND_SHARE = 0.6  # of the new words; the rest may be misread, or differ from one database to the next
GONE_SHARE = 0.5  # of the words that went; OCR also loses words that only moved
OUTWEIGHS = 2  # with so many new words found for each that lingers, the step has had its effect
SURE_LINE = 0.8  # OCR confidence from which a line's absence means something
SURE_DIGITS = 0.9  # and from which its numbers do
SCROLLED_IN_SHARE = 0.3  # so many new words lie outside the live viewport only if the person scrolled
SEEN_SHARE = 0.75  # of a passage's words, for it to count as shown in the video
MAX_SLIPS, LETTERS_PER_SLIP = 2, 9  # with more wrong letters, a line has another word in it
EDGE_PX = 20  # OCR loses text that the edge of the window cuts
SAME_SENTENCE_PERCENT = 88


@dataclass(frozen=True)
class Comparison:
    found: int  # new words that the live page has
    missing: tuple[Word, ...]  # and those that it lacks
    missing_lines: tuple[Line, ...]  # clearly read, and mostly lacking
    gone: int
    lingering: tuple[Word, ...]  # gone from the video, but still on the live page

    @property
    def has_the_new(self) -> bool:
        enough = self.found >= FOUND_SHARE * (self.found + len(self.missing))
        return enough or not self.missing_lines

    @property
    def agrees(self) -> bool:
        is_outweighed = self.found >= OUTWEIGHS * len(self.lingering)
        return self.has_the_new and (
            is_outweighed or self.gone >= GONE_SHARE * (self.gone + len(self.lingering))
        )

    @property
    def is_complete(self) -> bool:
        """Stricter: after scrolling, many words that were there all along hide one missing message."""
        return self.agrees and not self.missing_lines

    def __str__(self) -> str:
        if self.missing_lines:
            return (
                f"the video shows {quoted([line.text for line in self.missing_lines])}, but the app does not"
            )
        return (
            f"{quoted([' '.join(w.text for w in self.lingering)])} is gone in the video, but not in the app"
        )


def compare(change: Change, live: LiveWords) -> Comparison:
    asides = joined_key(live.snapshot.asides)
    found, missing, missing_lines, scrolled_in = 0, [], [], 0
    for line, new_words in change.appeared:
        words = _steady_words(line, new_words)
        lacking = [word for word in words if not _has_come(word, change, live)]
        if lacking and _is_misread(line, lacking, change, live):
            lacking = []
        if lacking and (occurs_in(line.text, asides) or _is_in_picture(line, change.after, live)):
            continue
        found += len(words) - len(lacking)
        missing += lacking
        scrolled_in += sum(any(twin.sight == "away" for twin in live.matches(word.text)) for word in words)
        if (
            lacking
            and line.confidence >= SURE_LINE
            and (2 * len(lacking) >= len(words) or _is_scattered(line, live))
        ):
            missing_lines.append(line)
    vanished = [word for word in change.vanished if is_wordy(word.text)]
    if scrolled_in > SCROLLED_IN_SHARE * found:
        vanished = []
    lingering = [word for word in vanished if _lingers(word, change, live)]
    return Comparison(
        found, tuple(missing), tuple(missing_lines), len(vanished) - len(lingering), tuple(lingering)
    )


def share_on_page(screen: Screen, live: LiveWords) -> float:
    """How much of a whole screen's text the live page has, from 0 to 1. Text in pictures does not count."""
    foreign, held = browser_areas(screen), []
    for line in screen.lines:
        words = [
            w for w in line.words if is_wordy(w.text) and not any(area.overlaps(w.box) for area in foreign)
        ]
        found = [live.holds(word.text) for word in words]
        if all(found) or not _is_in_picture(line, screen, live):
            held += found
    return sum(held) / len(held) if held else 1.0


def is_shown_in(text: str, screens: Sequence[Screen]) -> bool:
    """Whether one of the screens has this live text, apart from its dates and ids."""
    parts = " ".join(steady_parts(text, volatile_spans(text))).split()
    words = [part for part in parts if is_wordy(part)] or [part for part in parts if key_of(part)]
    return bool(words) and any(
        sum(occurs_in(word, screen.text_key) for word in words) >= SEEN_SHARE * len(words)
        for screen in screens
    )


def new_passages(before: Snapshot, after: Snapshot) -> dict[int, Passage]:
    """What the live page draws now and did not draw before, by its place in `after.passages`."""
    old = {before.passages[index].text for index in _drawn(before)}
    return {index: after.passages[index] for index in _drawn(after) if after.passages[index].text not in old}


def leftovers(live: LiveWords, earlier: Sequence[Screen], last: Screen) -> list[str]:
    """Text that the video showed once but not at its end, in a place where the app still has it."""
    page, found = live.snapshot, []
    in_view, covered = Box(0, 0, *last.size).grown(-EDGE_PX), browser_areas(last)
    for index in sorted({w.passage for w in page.words if w.passage is not None and w.sight == "shown"}):
        passage = page.passages[index]
        words = [word for word in passage.text.split() if is_wordy(word)]
        if passage.message or not words or any(occurs_in(word, last.text_key) for word in words):
            continue
        if is_shown_in(passage.text, earlier):
            box = Box.around(word.box for word in page.words if word.passage == index)
            there = box_in_video(box, live, last)
            if there and in_view.covers(there) and not any(area.overlaps(there) for area in covered):
                found.append(passage.text)
    return found


def unrecorded_failures(
    before: Snapshot, live: LiveWords, screens: Sequence[Screen], *, any_message: bool
) -> list[str]:
    """New errors on the live page, in a place where the video would have shown them."""
    width, height = screens[-1].size
    failures = []
    for index, passage in new_passages(before, live.snapshot).items():
        is_answer = passage.failure or (any_message and passage.message and not passage.control)
        if is_answer and is_wordy(passage.text) and not is_shown_in(passage.text, screens):
            box = Box.around(word.box for word in live.snapshot.words if word.passage == index)
            there = box_in_video(box, live, screens[-1])
            if there and there.overlaps(Box(0, 0, width, height)):
                failures.append(passage.text)
    return failures


def other_numbers(change: Change, live: LiveWords, *, counts_too: bool) -> list[tuple[str, str]]:
    """New lines whose sums of money, or counts, differ on the live page: the video's text and the app's."""
    differing = []
    for line, _ in change.appeared:
        if line.confidence < SURE_DIGITS or change.after.hides(line.box):
            continue
        if (sums := amounts(line.text)) and not all(map(_digits_on(live).__contains__, sums)):
            there = _text_at(line, change.after, live)
            if amounts(there):
                differing.append((line.text, there))
        elif counts_too and (counts := _counts(line.text)) and not live.has_line(line.text):
            passages = [p.text for p in live.snapshot.passages if len(_counts(p.text)) == len(counts)]
            twins = [text for text in passages if _is_same_sentence(line.text, text)]
            if twins and not any(set(counts) <= set(re.findall(r"\d+", twin)) for twin in twins):
                differing.append((line.text, twins[0]))
    return differing


def quoted(texts: Sequence[str], most: int = 2) -> str:
    shortened = [text if len(text) <= 70 else text[:69] + "…" for text in texts[:most]]
    return " and ".join(f'"{text}"' for text in shortened)


def _drawn(snapshot: Snapshot) -> list[int]:
    return sorted({w.passage for w in snapshot.words if w.passage is not None and w.sight != "faded"})


def _steady_words(line: Line, words: Sequence[Word]) -> list[Word]:
    steady = " ".join(steady_parts(line.text, volatile_spans(line.text)))
    return [word for word in words if is_wordy(word.text) and word.text in steady]


def _has_come(word: Word, change: Change, live: LiveWords) -> bool:
    had = change.before.counts[key_of(word.text)]
    twins = live.matches(word.text)
    return len(twins) > had or (not (had and twins) and live.holds(word.text))


def _is_scattered(line: Line, live: LiveWords) -> bool:
    """Common words are found all over a page, which does not make it say this line."""
    return not volatile_spans(line.text) and not live.has_line(line.text, slips=len(line.text) // 5)


def _is_misread(line: Line, lacking: Sequence[Word], change: Change, live: LiveWords) -> bool:
    """A slip in a line that only moved makes a word that is new to both sides."""
    is_repeat = any(change.before.counts[key_of(word.text)] for word in lacking)
    return not is_repeat and live.has_line(
        line.text, slips=min(MAX_SLIPS, len(line.text) // LETTERS_PER_SLIP)
    )


def _lingers(word: Word, change: Change, live: LiveWords) -> bool:
    def stays(twin: PageWord) -> bool:
        # A toast goes by itself, and the rehearsal is quicker than the person was.
        is_message = twin.passage is not None and live.snapshot.passages[twin.passage].message
        return twin.sight == "shown" and not is_message and key_of(twin.text) == key_of(word.text)

    return sum(map(stays, live.matches(word.text))) >= change.before.counts[key_of(word.text)]


def _is_in_picture(line: Line, screen: Screen, live: LiveWords) -> bool:
    pictures = [
        box for box in live.snapshot.pictures if box.w >= 0.8 * line.box.w and box.h >= 0.6 * line.box.h
    ]
    if not pictures:
        return False
    alignment = align(line.box.centre, screen, live)
    spot = alignment.spot()
    is_bare = not any(w.sight == "shown" and w.box.distance(spot) < line.box.h for w in live.snapshot.words)
    return is_bare and any(box.distance(spot) == 0 for box in pictures)


def _digits_on(live: LiveWords) -> set[str]:
    texts = [*(word.text for word in live.snapshot.words), *(p.text for p in live.snapshot.passages)]
    return {re.sub(r"\D", "", number) for text in texts for number in re.findall(r"\d[\d.,]*", text)}


def _text_at(line: Line, screen: Screen, live: LiveWords) -> str:
    spot = align(line.box.centre, screen, live).spot()
    box = line.box.moved(round(spot.x - line.box.centre.x), round(spot.y - line.box.centre.y))
    return " ".join(w.text for w in live.snapshot.words if w.sight != "faded" and w.box.overlaps(box))


def _counts(text: str) -> list[str]:
    """The bare numbers in a sentence. One at the very start may be an icon, unless a plain word follows."""
    steady = " ".join(steady_parts(text, volatile_spans(text)))
    return re.findall(r"(?:(?<=[^\W\d]{2} )|(?<=: ))\d+(?=[ .,]|$)|^[1-9]\d*(?= [a-z]{3})", steady)


def _is_same_sentence(seen: str, live: str) -> bool:
    one, other = (key_of(re.sub(r"\d", "", text)) for text in (seen, live))
    return len(one) >= 5 and fuzz.ratio(one, other) >= SAME_SENTENCE_PERCENT
