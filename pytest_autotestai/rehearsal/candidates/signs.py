"""What speaks for each control having been clicked, in a video that does not show the pointer."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from pytest_autotestai.diagnosis.meanings import means_something_else
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import NOISE_WORDS
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, are_side_by_side, bind
from pytest_autotestai.rehearsal.candidates.hovering import tints, unhovered_screens
from pytest_autotestai.rehearsal.candidates.mentions import Mentions, cross_of_what_goes
from pytest_autotestai.rehearsal.candidates.pointer import has_words_below, stood_for
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy
from pytest_autotestai.rehearsal.mirror import Mirror

LEAST_TINT, CLEAR_TINT = 0.7, 8  # grey levels
MENU_GAP_PX = 30  # from a control to the words that it opens

Signs = dict[Element, dict[str, float]]  # each by its name, mostly from 0 to 1
_Found = Iterator[tuple[Element, str, float]]


class Evidence:
    def __init__(self, cue: Action, before: Verdict, mirror: Mirror) -> None:
        self._cue, self._before, self._mirror, self._page = cue, before, mirror, before.page
        self._after, self._needed = mirror.video.screen(cue.after), mirror.needed(cue)
        self._texts = in_text(self._needed)
        self._controls = [
            each
            for each in self._page.elements
            if each.kind not in ("plain", "label") and each.sight == "shown"
            if (each.reachable or each.kind == "toggle") and (each.kind == "field" or not each.locked)
        ]

    def signs(self) -> Signs:
        """Only of the controls that the video has a sign for, or the rehearsal would be exploring."""
        signs: Signs = defaultdict(dict)
        for element, name, strength in chain(self._looks(), self._places(), self._effects()):
            if strength:
                signs[element][name] = strength
        for element, name, strength in self._mentions():
            # "Deleted" may be said of a row that was not clicked.
            if strength and (
                element in signs or name in ("row", "answer") or not means_something_else("", element.name)
            ):
                signs[element][name] = strength
        # A tab that is open has changed because another was chosen.
        closed = (each for each in signs if not (each.type == "tab" and each.selected))
        return {each: signs[each] | self._traits(each) for each in closed}

    def _looks(self) -> _Found:
        before, mirror = self._before, self._mirror
        earlier = unhovered_screens(self._cue, before.screen, mirror.video)
        yield from _graded("lit", tints(self._controls, earlier, before))
        # A tab shows that it was chosen, even if it had no hover.
        after = mirror.verdict(self._after)
        stay = [pair.page for pair in after.layout.pairs if pair.video.overlaps(pair.page.grown(MENU_GAP_PX))]
        staying = [each for each in self._controls if any(map(each.box.covers, stay))]
        marks = tints(staying, list({mirror.video.screen(self._cue.before), before.screen}), after)
        yield from _graded("marked", marks)
        for old in (each for each in staying if self._is_chosen(each) and marks[each] >= LEAST_TINT):
            others = (each for each in staying if each.tag == old.tag and are_side_by_side(each, old))
            yield from ((each, "beside the old choice", 1) for each in others)

    def _places(self) -> _Found:
        """Where the browser says that the pointer is, and where the reader has seen the first change."""
        cue, before = self._cue, self._before
        yield from ((link, "in the status bar", 1) for link in pointed_links(before.screen, self._page))
        binding = (
            cue.point and not cue.is_placed and bind(self._mirror.video.point(cue.point), before, CLICKED)
        )
        if binding and not (there := stood_for(binding.element, self._page)).is_inert:
            yield there, "changed first", 1

    def _effects(self) -> _Found:
        """The controls that are known to do what the video shows next."""
        page, texts = self._page, self._texts
        new = [each.on_page for each in texts if is_wordy(each.seen)]
        yield from ((link, "leads there", 1) for link in links_to(self._after, page))
        yield from ((opener, "leads there", 1) for opener in self._openers())
        filled = {each.form for each in page.elements if each.value in self._mirror.judge.typed}
        buttons = (each for each in self._controls if each.submits and each.form in filled)
        yield from ((button, "sends an entry", bool(new)) for button in buttons)
        changed = (each.element for each in self._needed if each.kind == "state" and each.element)
        boxes = [e for e in changed if e.kind == "toggle" and not (e.type == "radio" and e.checked)]
        gone = [each.on_page for each in texts if each.shown]
        leaving = [box for box in boxes if box.item and any(map(box.item.overlaps, gone))]
        # One row may go for being ticked. Where several do, their empty places only look unticked.
        boxes = [box for box in boxes if box not in leaving] if leaving[1:] else boxes
        # On another screen, anything may stand in a box's place.
        name = "ticked" if size_of(texts) < OTHER_SCREEN_WORDS else "ticked, with much else"
        # Of two boxes that change, the upper one may stand for all rows, and only have followed.
        yield from ((box, name, 1) for box in (boxes[-1:] if len(boxes) <= 2 else boxes[:1]))
        if cross := cross_of_what_goes(self._needed, page):
            is_much = size_of(each for each in texts if is_wordy(each.seen)) > NOISE_WORDS
            yield cross, "cross, though words come" if is_much else "cross of what goes", 1
        if new:
            menu = Box.around(new)
            above = (each for each in self._controls if has_words_below(each, texts))
            gaps = {each: abs(menu.y - each.box.bottom) for each in above}
            yield from (
                (each, "above what comes", math.exp(-gap / MENU_GAP_PX))
                for each, gap in gaps.items()
                if gap < 2 * MENU_GAP_PX
            )
        going = (e for e in self._controls if page.floats(e) and any(map(e.box.overlaps, gone)))
        yield from (
            (each, "goes with its popup", 1) for each in going if not means_something_else("", each.name)
        )

    def _openers(self) -> list[Element]:
        """Those whose hidden menu or panel has most of the lines that come."""
        lines = {each.line for each in self._texts if is_wordy(each.seen)}
        folded = self._mirror.stage.folded_texts(self._controls) if lines else {}
        return [
            e for e, text in folded.items() if 2 * sum(is_part_of(one, text) for one in lines) > len(lines)
        ]

    def _mentions(self) -> _Found:
        mentions, names = Mentions(self._needed, self._page), Counter(each.name for each in self._controls)
        if answer := mentions.answer_among(self._controls):
            yield answer, "answer", 1
        row = mentions.row()
        for each in self._controls:
            share, is_in_row = mentions.share_of_name(each), row is not None and each.item == row
            is_alone = share == 1 and names[each.name] == 1
            yield each, "row", is_in_row and bool(share or (row and each.box.covers(row.grown(-2))))
            yield each, "named", share
            yield each, "named alone", is_alone
            yield each, "named with its row", bool(share) and is_in_row and not is_alone

    def _traits(self, control: Element) -> dict[str, float]:
        cue, page, earlier = self._cue, self._page, self._mirror.stage.before_the_step
        is_new = (
            earlier is not None and earlier.document == page.document and not earlier.successor_of(control)
        )
        has_other_address = self._after.path and control.link.startswith("http") and "#" not in control.link
        traits = {
            "any": 1,
            "nothing changes": not self._needed,
            "looks like a key": cue.verb == "press",
            "only a pause": not cue.likely,
            "focused": control.focused,
            "chosen already": self._is_chosen(control),
            "field": control.kind in ("field", "editor", "select"),
            "box, though text changes": control.kind == "toggle" and bool(self._texts),
            "link": bool(has_other_address),
            "submits": control.submits,
            "icon": not is_wordy(control.text) and control.kind == "control",
            "just came": is_new,
        }
        return {name: float(strength) for name, strength in traits.items() if strength}

    def _is_chosen(self, control: Element) -> bool:
        is_marked = any(each.startswith(f"{control.number} ") for each in self._page.marked)
        return control.kind == "control" and (is_marked if control.selected is None else control.selected)


def _graded(name: str, changes: dict[Element, float]) -> _Found:
    for each, tint in changes.items():
        if tint >= LEAST_TINT:
            yield each, f"{name} clearly", min(1, tint / CLEAR_TINT)
            yield each, f"{name} most", (tint / max(changes.values())) ** 2
