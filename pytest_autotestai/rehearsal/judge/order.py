"""Compares the order of rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair


def order_differences(page: Snapshot, layout: Layout) -> Iterator[Difference]:
    """One for each list that has a row above another on one side, and below it on the other."""
    lists: dict[int, dict[int, Pair]] = defaultdict(dict)
    for pair in layout.pairs:
        passage = page.words[pair.words[0]].passage
        if pair.weight >= 1 and passage is not None and (row := page.passages[passage].row):
            lists[row.group].setdefault(row.number, pair)
    for rows in lists.values():
        for upper, lower in pairwise(sorted(rows.values(), key=lambda pair: pair.page.y)):
            if upper.page.bottom <= lower.page.centre.y and lower.video.bottom <= upper.video.y:
                first, second = (page.passages[page.words[p.words[0]].passage or 0] for p in (lower, upper))
                yield Difference("order", first.text, second.text, lower.video, lower.page, passage=first)
                break
