"""What the judge has learnt on the way, about differences that the flow did not bring."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.judge.agreement import Agreement
from pytest_autotestai.rehearsal.judge.differences import SAME_PLACEHOLDER, Difference, Explanation
from pytest_autotestai.rehearsal.judge.keys import (
    has_only_lost_letters,
    is_part_of,
    is_same_reading,
    is_wordy,
    key_of,
    likeness,
)
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.video import Screen

RESTLESS_CHANGES = 2  # while nobody acts; one may be a late answer
RESTLESS_MARGIN_PX = 30
LINE_CHARS = 40  # a longer message may wrap
SHORTEST_REST, JOINT_CHARS = 2, 3  # of a message's other lines

Mark = tuple[frozenset[tuple[str, str]], tuple[Box, ...], Agreement | None]


class Memory:
    def __init__(self) -> None:
        self.edits: list[tuple[str, str]] = []  # a value in the video, and what a person made of it
        self.agreement: Agreement | None = None  # the latest
        self.agreed_texts: set[str] = set()  # of the page, that the video has shown too
        self.agreed_fields: set[tuple[str, int | None]] = set()  # likewise, by their document and number
        self._standing: set[tuple[str, str]] = set()
        self._let_pass: list[Difference] = []  # on a person's word or as a default date; never reopened
        self._unlike: list[Box] = []  # where the two sides had nothing in common, as with a random tip
        self._changes = Counter[tuple[str, int, int]]()
        self._page_messages: set[str] = set()
        self._filmed: list[Screen] = []

    def tolerate(self, differences: Iterable[Difference]) -> None:
        for each in differences:
            self._standing.add(each.keys)
            if each.kind == "text" and is_wordy(each.seen) and is_wordy(each.shown) and not each.is_near_miss:
                self._unlike.append(Box.around([each.in_video, each.on_page]).grown(RESTLESS_MARGIN_PX))

    def let_pass(self, differences: Iterable[Difference]) -> None:
        self._let_pass += differences

    def note_agreed(self, page: Snapshot, words: Collection[int]) -> None:
        self.agreed_fields |= {(page.document, page.words[at].field) for at in words}
        passages = (page.words[at].passage for at in words)
        self.agreed_texts |= {page.passages[at].text for at in passages if at is not None}

    def note_passed(self, screen: Screen, page: Snapshot) -> None:
        """A message that has come and gone on both sides is news when it comes again."""
        sights = Counter(word.sight for word in page.words)
        if 2 * sights["covered"] > sights["shown"]:
            return  # in the video, it may only lie under the dialog
        gone = self._page_messages - _drawn(page)
        earlier = [each for each in self._filmed if each.at < screen.at]
        self._page_messages -= {
            text for text in gone if not _shows(screen, text) and any(_shows(each, text) for each in earlier)
        }

    def watch(self, earlier: Snapshot | None, page: Snapshot) -> None:
        """`earlier` is given if nothing was done to the page since."""
        messages = (p for p in page.passages if p.message and (p.floating or not p.control))
        self._page_messages |= {passage.text for passage in messages} & _drawn(page)
        if earlier and earlier.document == page.document:
            old = {passage.text for passage in earlier.passages}
            new = (
                w for w in page.words if w.passage is not None and page.passages[w.passage].text not in old
            )
            self._changes.update({_cell(page.document, word.box) for word in new})
            floated = {passage.text for passage in earlier.passages if passage.floating}
            self._page_messages |= (floated & _drawn(earlier)) - _drawn(page)

    def mark(self) -> Mark:
        return frozenset(self._standing), tuple(self._unlike), self.agreement

    def reopen_since(self, mark: Mark) -> None:
        self._standing, self._unlike, self.agreement = set(mark[0]), list(mark[1]), mark[2]

    def filmed(self, screens: Iterable[Screen]) -> None:
        """A toast may come and go at other times than on the page."""
        self._filmed += [screen for screen in screens if screen not in self._filmed]

    def explains(self, each: Difference, page: Snapshot) -> Explanation | None:
        if any(self._is_edit(each, page, filmed, edited) for filmed, edited in self.edits):
            return "edited"
        if self._is_let_pass(each):
            return "let pass"
        if _is_among(each, self._standing):
            return "was there before"
        if each.kind != "text":
            return None
        is_message = bool(each.passage and each.passage.message)
        if each.shown and self._changes[_cell(page.document, each.on_page)] >= RESTLESS_CHANGES:
            return "changes by itself"
        is_unlike = any(box.covers(each.in_video) for box in self._unlike)
        if is_unlike and not is_message and not each.is_near_miss:
            return "changes by itself"
        is_gone = not each.seen or self._has_passed(each.line, page)
        is_beneath = bool(each.seen and each.passage and each.passage.text in self.agreed_texts)
        is_late = not each.shown or (self._was_filmed(each) if is_message else is_beneath)
        return "a message that passes" if is_gone and is_late else None

    def is_restless(self, page: Snapshot, box: Box) -> bool:
        return self._changes[_cell(page.document, box)] >= RESTLESS_CHANGES or any(
            area.covers(box) for area in self._unlike
        )

    def _is_let_pass(self, each: Difference) -> bool:
        if each.element is None:
            return _is_among(each, {other.keys for other in self._let_pass if other.element is None})
        # A field's text is read a little differently on each screen.
        return any(
            _is_same_element(other.element, each.element)
            and other.keys[1] == each.keys[1]
            and (other.keys[0] == each.keys[0] or likeness(other.seen, each.seen) >= SAME_PLACEHOLDER)
            for other in self._let_pass
            if other.element
        )

    def _is_edit(self, each: Difference, page: Snapshot, filmed: str, edited: str) -> bool:
        if each.seen and not is_part_of(each.seen, filmed):
            return False
        if not each.shown:  # the app must have the new value instead, if it has one
            texts = [*(passage.text for passage in page.passages), *(field.value for field in page.elements)]
            return any(key_of(edited) in key_of(text) for text in texts)
        shown = each.passage.text if each.passage else each.element.value if each.element else each.shown
        return key_of(edited) in key_of(shown) and is_part_of(each.shown, edited)

    def _has_passed(self, line: str, page: Snapshot) -> bool:
        gone = self._page_messages - _drawn(page)
        lexicon = Lexicon(page.language)
        is_garbled = bool(gone and lexicon.unknown_in(line)) and not any(map(str.isdigit, line))
        return is_wordy(line) and any(
            (is_part_of(line, text, 0.97) and self._has_the_rest_of(text, line))
            or (is_garbled and _is_worn_down(line, text))
            for text in gone
        )

    def _has_the_rest_of(self, message: str, line: str) -> bool:
        """ "Saved" is a part of "Not saved" too. What stands before and after it must be on other lines."""
        whole, part = key_of(message), key_of(line)
        found = fuzz.partial_ratio_alignment(part, whole)
        if found is None or len(whole) - len(part) < SHORTEST_REST:
            return True
        others = {key_of(each.text) for screen in self._filmed for each in screen.lines} - {part}
        before, after = whole[: found.dest_start][-JOINT_CHARS:], whole[found.dest_end :][:JOINT_CHARS]
        has_start = len(before) < SHORTEST_REST or any(each.endswith(before) for each in others)
        return has_start and (len(after) < SHORTEST_REST or any(each.startswith(after) for each in others))

    def _was_filmed(self, each: Difference) -> bool:
        key = key_of(each.shown)
        return any(
            key in key_of(line.text) and is_part_of(line.text, each.passage.text if each.passage else "")
            for screen in self._filmed
            for line in screen.lines
        )


def _is_among(each: Difference, known: Collection[tuple[str, str]]) -> bool:
    seen, shown = each.keys
    if each.kind != "text":
        return each.keys in known
    return (not shown or any(shown == old for _, old in known)) and (
        not seen
        or any(
            is_same_reading(seen, old) or (shown == beside != "" and old and old in seen)
            for old, beside in known
        )
    )


def _is_worn_down(line: str, text: str) -> bool:
    """A message that fades loses letters, and gains none."""
    return likeness(line, text) >= SAME_PLACEHOLDER and has_only_lost_letters(line, text)


def _is_same_element(one: Element, other: Element) -> bool:
    """Also on a page that was loaded again. The boxes of a table's rows have no names."""
    return one.name == other.name and (one.number == other.number or one.box == other.box)


def _shows(screen: Screen, message: str) -> bool:
    lines = (line.text for line in screen.lines if 2 * len(line.text) > min(len(message), LINE_CHARS))
    return any(is_part_of(line, message) or is_part_of(message, line) for line in lines)


def _drawn(page: Snapshot) -> set[str]:
    return {page.passages[w.passage].text for w in page.words if w.passage is not None and w.sight != "faded"}


def _cell(document: str, box: Box) -> tuple[str, int, int]:
    return document, box.x // (4 * RESTLESS_MARGIN_PX), round(box.centre.y / 10)
