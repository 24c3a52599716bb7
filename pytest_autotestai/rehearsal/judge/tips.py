"""Finds a tip, an advert or a quotation that the app draws at random, the first time that it comes up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.agreement import Agreement
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, likeness, line_keys

PROSE_WORDS = 8  # a result is told in fewer
UNRELATED = 0.6  # likeness of two long texts that share only their language


def tips_among(
    differences: Sequence[Difference], now: Agreement, earlier: Agreement, typed: Sequence[str]
) -> Iterator[Difference]:
    """One block with other prose on each side, which came along with more text that both sides have."""
    old_texts, old_lines = {each.text for each in earlier.page.passages}, line_keys(earlier.screen.lines)
    agreed = (now.page.words[at].passage for pair in now.layout.pairs for at in pair.words)
    come = sum(at is not None and now.page.passages[at].text not in old_texts for at in agreed)
    for block in _blocks([each for each in differences if each.kind == "text" and not each.element]):
        passages = dict.fromkeys(each.passage for each in block if each.passage and each.shown)
        lines = dict.fromkeys(each.line for each in block if is_wordy(each.seen))
        seen, shown = " ".join(lines), " ".join(each.text for each in passages)
        if hidden := _cut_off_below(block, now.page):  # and in the video too
            is_prose = bool(seen and shown) and len(shown.split()) + hidden >= PROSE_WORDS
        else:
            is_prose = all(len(text.split()) >= PROSE_WORDS for text in (seen, shown))
        is_result = any(
            each.message or each.failure or each.editable or (each.row and each.row.role) for each in passages
        )
        # A record's name was in its list before.
        is_known = any(each.text in old_texts and not each.control for each in passages) and any(
            key_of(line) in old_lines for line in lines
        )
        has_echo = any(is_wordy(value) and is_part_of(value, f"{seen} {shown}") for value in typed)
        is_aside = come >= PROSE_WORDS and not (is_result or is_known or has_echo)
        if is_prose and is_aside and likeness(seen, shown) < UNRELATED:
            yield from block


def _cut_off_below(block: Sequence[Difference], page: Snapshot) -> int:
    """The words of the paragraph with which it goes on, where the view ends."""
    box, line_px = Box.around(each.on_page for each in block), block[0].on_page.h
    below = Box(box.x, box.bottom, box.w, 3 * line_px)
    hidden = {w.passage for w in page.words if (w.is_cut or w.sight == "away") and w.box.overlaps(below)}
    return max((len(page.passages[at].text.split()) for at in hidden if at is not None), default=0)


def _blocks(differences: Sequence[Difference]) -> list[list[Difference]]:
    """Those in lines that follow one another."""
    blocks: list[list[Difference]] = []
    for each in sorted(differences, key=lambda each: each.in_video.y):
        reach = each.in_video.grown(2 * each.in_video.h)
        block = next((b for b in blocks if Box.around(e.in_video for e in b).overlaps(reach)), None)
        if block is None:
            blocks.append([each])
        else:
            block.append(each)
    return blocks
