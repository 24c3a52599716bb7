"""Expectations for a list whose rows have gone or changed places."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import urlsplit

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.locating.snapshot import Passage, Snapshot
from pytest_autotestai.rehearsal.judge.keys import is_wordy

MOST_IN_ORDER = 4
LONGEST_NAME = 60


def row_expectations(
    before: Snapshot,
    after: Snapshot,
    agreed: Sequence[Passage],
    is_steady: Callable[[str], bool],
    count_of: Callable[[Target], int],
) -> Iterator[Step]:
    """For the list that has changed most. The count and the order rest only on rows that the video shows."""
    old_lists, shown = _lists(before, is_steady), {passage.text for passage in agreed}
    changes = [
        (len(set(old) ^ set(new)) + (old != new), role, old, new)
        for role, new in _lists(after, is_steady)
        if not _is_navigation(role, new, before, after)
        for old_role, old in old_lists
        if role == old_role and set(old) & set(new) and _has_shrunk_or_moved(old, new)
    ]
    if not changes:
        yield from _emptied(old_lists, after) if before.url == after.url else ()
        return
    _, role, old, new = max(changes)
    names = [name for name in new if name in shown]
    rows = count_of(Target(role=role)) if role else 0  # with those of heads and other lists
    count = rows if rows <= len(names) + 2 and len(names) == len(new) and len(old) != len(new) else None
    in_order = tuple(names[:MOST_IN_ORDER]) if len(names) > 1 else None
    if role and (count or in_order):
        yield Step("expect", Target(role=role), count=count, in_order=in_order)
    if not (role and in_order):
        yield from (Step("expect", Target(text=name)) for name in dict.fromkeys([*names[:1], *names[-1:]]))
    gone = [name for name in old if name not in after.whole_texts]
    yield from (Step("expect_no", Target(text=name)) for name in gone[:1])


def _is_navigation(role: str, names: list[str], before: Snapshot, after: Snapshot) -> bool:
    """Menus and breadcrumbs differ from page to page, which tells nothing of a result."""
    links = {passage.text for passage in after.passages if passage.control}
    has_left = urlsplit(before.url).path != urlsplit(after.url).path
    return role == "listitem" and has_left and links.issuperset(names)


def _emptied(old_lists: list[tuple[str, list[str]]], after: Snapshot) -> list[Step]:
    """For a table that has lost every row. A list that is gone may have been a menu."""
    gone = (
        old for role, old in old_lists if role == "row" and old and not after.whole_texts.intersection(old)
    )
    return [Step("expect_no", Target(text=name)) for name in max(gone, key=len, default=[])[:1]]


def _has_shrunk_or_moved(old: list[str], new: list[str]) -> bool:
    kept = [name for name in old if name in new]
    return len(new) < len(old) or kept != [name for name in new if name in old] or len(kept) < len(old) - 1


def _lists(page: Snapshot, is_steady: Callable[[str], bool]) -> list[tuple[str, list[str]]]:
    """Each list's role, and a text for each row that no other row has."""
    drawn = {word.passage for word in page.words if word.sight in ("shown", "away", "covered")}
    lists: dict[tuple[int, str], dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for index, passage in enumerate(page.passages):
        if (
            (row := passage.row)
            and index in drawn
            and passage.whole
            and not (passage.floating and passage.control)
        ):
            lists[row.group, row.role][row.number].append(passage.text)
    named = []
    for (_, role), rows in lists.items():
        counts = Counter(text for texts in rows.values() for text in set(texts))
        names = (
            next(
                (
                    t
                    for t in texts
                    if counts[t] == 1 and is_wordy(t) and len(t) <= LONGEST_NAME and is_steady(t)
                ),
                "",
            )
            for texts in rows.values()
        )
        named.append((role, list(filter(None, names))))
    return named
