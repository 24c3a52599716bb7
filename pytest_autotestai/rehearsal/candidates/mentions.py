"""What an action's result says of its control, as `Delete Rowan?` names a button and its row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of
from pytest_autotestai.rehearsal.judge.matching import TELLING_CHARS


class Mentions:
    def __init__(self, needed: Sequence[Difference], page: Snapshot) -> None:
        self._page = page
        self._new = [key_of(each.line or each.seen) for each in needed if is_wordy(each.seen)]
        self._new_words = {key_of(word) for each in in_text(needed) for word in each.seen.split()}
        self._gone_from = [each.on_page for each in in_text(needed) if each.shown]
        self._gone = {each.passage.text for each in needed if each.passage and each.shown}

    def share_of_name(self, control: Element) -> float:
        """A word may come back with another ending."""
        keys = [key for word in control.name.split() if is_wordy(word) and (key := key_of(word))]
        stems = [key[: max(TELLING_CHARS, len(key) - 1)] for key in keys]
        found = [any(word.startswith(stem) for word in self._new_words) for stem in stems]
        return sum(found) / max(1, len(found))

    def answer_among(self, controls: Sequence[Element]) -> Element | None:
        """The one button of a closing dialog that the result repeats, as `Deleted Rowan` does."""
        going = [e for e in controls if self._page.floats(e) and any(map(e.box.overlaps, self._gone_from))]
        named = [each for each in going if self.share_of_name(each) == 1]
        return named[0] if len(named) == 1 < len(going) else None

    def row(self) -> Box | None:
        """The only one whose own text the result repeats, or else the only one that goes."""
        page = self._page
        counts = Counter(passage.text for passage in page.passages)
        texts = {
            word.box.centre: text
            for word in page.words
            if word.sight == "shown" and word.passage is not None
            if counts[text := page.passages[word.passage].text] == 1 and len(key_of(text)) >= TELLING_CHARS
        }
        repeated = [at for at, text in texts.items() if any(key_of(text) in line for line in self._new)]
        gone = [at for at, text in texts.items() if text in self._gone]
        rows = {each.item for each in page.elements if each.item}
        for places in (repeated, gone):
            if len(named := [row for row in rows if any(row.distance(at) == 0 for at in places)]) == 1:
                return named[0]
        return None


def cross_of_what_goes(needed: Sequence[Difference], page: Snapshot) -> Element | None:
    """The one icon that directly follows a text which the video loses, as on a tag."""
    gone = [each.on_page for each in in_text(needed) if each.shown and not each.is_near_miss]
    ends = [Box(box.right, box.y, box.h, box.h) for box in gone]
    icons = (e for e in page.elements if e.kind == "control" and e.sight == "shown" and not is_wordy(e.text))
    crosses = [e for e in icons if any(e.box.overlaps(end) and e.box.w < 2 * end.w for end in ends)]
    return crosses[0] if len(crosses) == 1 else None


def neighbour_that_may_remove(icon: Element, needed: Sequence[Difference], page: Snapshot) -> Element | None:
    """The one icon beside this one, if their row goes in the video. Other fonts are enough to miss by one."""
    row, reach = icon.item, icon.box.grown(1.5 * icon.box.w, 0)
    gone = (each.on_page for each in in_text(needed) if not each.seen)
    if icon.kind != "control" or is_wordy(icon.text) or not (row and any(map(row.covers, gone))):
        return None
    others = (e for e in page.elements if e.kind == "control" and e.reachable and not is_wordy(e.text))
    beside = [e for e in others if e.box.overlaps(reach) and not e.box.overlaps(icon.box.grown(-1))]
    return beside[0] if len(beside) == 1 else None
