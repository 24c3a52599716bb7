"""Brings fields, lists and boxes to the state that the video shows, whether or not their entry was seen."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rapidfuzz.distance import LCSseq

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, numbers_of
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import likeness as likeness_of
from pytest_autotestai.rehearsal.attempts import QUICKEST_S
from pytest_autotestai.rehearsal.judge.comparison import SENTENCE_WORDS
from pytest_autotestai.rehearsal.judge.differences import (
    NEAR_MISS,
    SAME_PLACEHOLDER,
    Difference,
    Verdict,
    is_placeholder,
    quoted,
)
from pytest_autotestai.rehearsal.judge.fields import ARROW_PX
from pytest_autotestai.rehearsal.judge.gravity import SHORTEST_ECHO, in_text
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_same_reading, is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.dates import DATE_TYPES
from pytest_autotestai.rehearsal.values.edits import filled_by_the_app, is_edited_since, is_unedited
from pytest_autotestai.rehearsal.values.entries import Entries, is_prompt
from pytest_autotestai.rehearsal.values.lists import NativeList
from pytest_autotestai.rehearsal.values.radios import chosen_instead
from pytest_autotestai.rehearsal.values.scrolling import scrolled_back
from pytest_autotestai.rehearsal.values.value import FILLS_ITS_FIELD, Value
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.targets import locate_for

MOST_ENTRIES = 30  # for one screen
MOST_PASSED = 4  # screens
SAME_CODE = 0.9
SAME_WIDTH_PX = 4  # a text that is as wide as before has only been read otherwise
FLEETING_S = 3.0
_STRAY_SIGNS = re.compile(r"1|\D{1,4}")  # a number is no pointer, though it goes as soon as its form is sent
_BARS = re.compile("[一ー二ニ三]{3,}")  # as OCR reads a run of - or =


class Forms:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._stage, self._video = mirror.stage, mirror.video
        self.entries = Entries(mirror, performer, script)
        # By each field's document, number and value: the last screen on which the video had another.
        self._put_off: dict[tuple[str, int, str], Screen] = {}

    def bring_to(self, screen: Screen, is_wanted: Callable[[Element], bool] = lambda _: True) -> None:
        """What can't be mended stays open."""
        verdict, since = self._mirror.verdict(screen), self._mirror.seen.at
        cues = (cue for cue in self._video.reading.actions if since < cue.after.at <= screen.at)
        outputs = (
            each for cue in cues for each in filled_by_the_app(verdict.open, cue, self._video, verdict.page)
        )
        tried = {each.element.number for each in outputs if each.element}
        self._read_again(verdict, is_wanted)
        for _ in range(MOST_ENTRIES):
            verdict = self._mirror.verdict(screen)
            entries = [
                each
                for each in verdict.open
                if each.element and each.element.number not in tried and is_wanted(each.element)
            ]
            entries = self._humanly_possible(entries, screen)
            rows = [each for each in verdict.page.elements if each.type == "checkbox" and each.item]
            if 0 < sum(each.element in rows for each in entries) <= max(1, len(rows) / 2):
                entries.reverse()  # a box above it may stand for all rows, and only have followed
            # A text may filter the rows that have the boxes. A radio button is only cleared by another.
            difference = min(
                entries,
                key=lambda each: (each.kind == "state", each.shown in ("ticked", "selected")),
                default=None,
            )
            if difference is None or difference.element is None:
                return
            tried.add(difference.element.number)
            self._mend(difference, difference.element, verdict)

    def _humanly_possible(self, entries: list[Difference], screen: Screen) -> list[Difference]:
        """Switches that differ by more clicks than there was time for are still being drawn."""
        switches = [each for each in entries if each.element and each.element.type == "switch"]
        last = self._performer.last
        seconds = screen.at - (last.cue.at if last and last.cue else 0)
        is_possible = (len(switches) - 1) * QUICKEST_S <= max(0, seconds)
        return [each for each in entries if is_possible or each not in switches]

    def _read_again(self, verdict: Verdict, is_wanted: Callable[[Element], bool]) -> None:
        """The judge may take one letter more for a slip of its own."""
        last, screen, seen = self._performer.last, verdict.screen, self._mirror.seen
        field = verdict.page.element(last.element.number) if last and last.element else None
        entered = field and self.entries.last_entry(field) and self.entries.entered_in(field)
        if not (field and entered and entered.sight and entered.text == field.value and is_wanted(field)):
            return
        if any(each.element == field for each in verdict.open) or not is_edited_since(entered.sight, screen):
            return
        value = self.entries.read(field, verdict, None)
        if value.rival and not _extends(value.rival, entered.text):  # the first reading has settled that
            value = replace(value, rival=None, question="", note="")
        has_scrolled = entered.is_full and value.is_full and likeness(value.text, entered.text) < NEAR_MISS
        if has_scrolled:
            value = entered.continued(value, wraps=field.tag != "input")
        is_longer = _extends(value.text, entered.text) and not value.question and value.width > entered.width
        if has_scrolled or is_longer:
            cue = Action("fill", seen.at, seen.at, seen.keyframe, screen.keyframe, likely=False)
            self.entries.enter(field, value, cue)
            self._script.note(screen.at, "an edit that was not seen", f"entered {quoted(value.text)}")

    def put_off(self, screen: Screen) -> None:
        """Notes the fields that still differ, since the video may scroll away from them."""
        verdict = self._mirror.verdict(screen)
        for field in (each.element for each in verdict.open if each.element and each.kind == "value"):
            self._put_off[verdict.page.document, field.number, field.value] = screen

    def catch_up(self, screen: Screen) -> None:
        """Mends the fields that were put off and left as they were, if this screen does not show them."""
        verdict, put_off, self._put_off = self._mirror.verdict(screen), self._put_off, {}
        for field in verdict.page.elements:
            then = put_off.get((verdict.page.document, field.number, field.value))
            if then and not Box(0, 0, *screen.size).covers(
                verdict.layout.box_in_video(field.box, field.layer)
            ):
                self._mirror.scroll_like(then)
                self.bring_to(then, partial(_is_same_field, field))
                self._mirror.scroll_like(screen)

    def tick_before_it_is_hidden(self, goal: Screen) -> None:
        """A box that differed on the last screen, and that the pointer has come to cover since."""
        seen, last = self._mirror.seen, self._performer.last
        layout = self._mirror.verdict(goal).layout

        def is_hidden_now(box: Element) -> bool:
            is_just_clicked = last and last.element and last.element.kind in ("toggle", "label")
            return (
                box.kind == "toggle"
                and not is_just_clicked
                and goal.hides(layout.box_in_video(box.box, box.layer))
            )

        is_current = last is None or last.cue is None or last.cue.at <= seen.at
        if (
            is_current
            and any(map(is_hidden_now, self._stage.snapshot.elements))
            and not self._mirror.missed(seen)
        ):
            self.bring_to(seen, is_hidden_now)

    def pass_through_choices(self, goal: Screen) -> None:
        """Where one choice was missed, another may have been made before it."""

        def is_radio(element: Element | None) -> bool:
            return element is not None and element.type == "radio"

        if any(is_radio(each.element) for each in self._mirror.verdict(goal).open):
            for screen in self._last_screens_before(goal):
                if not in_text(self._mirror.lasting(screen)):
                    self.bring_to(screen, is_radio)

    def pass_through_entries(self, goal: Screen) -> None:
        """A text that was typed unseen and sent is only on the screens before the answer."""
        for screen in reversed(self._last_screens_before(goal)):
            lasting = self._mirror.lasting(screen)
            if not in_text(lasting) and any(each.kind == "value" and is_wordy(each.seen) for each in lasting):
                self.bring_to(screen, lambda field: field.takes_text)
                return

    def _last_screens_before(self, goal: Screen) -> list[Screen]:
        return self._video.screens_between(self._mirror.seen.at + 1e-3, goal.at - 1e-3)[-MOST_PASSED:]

    def bring_search_to(self, screen: Screen) -> None:
        """The field that was just typed in may account for all that differs, if it filters the page."""
        if any(pair.weight >= 1 for pair in self._mirror.verdict(screen).layout.pairs):
            self.bring_to(screen, lambda field: self.entries.last_entry(field) is not None)

    def _mend(self, difference: Difference, element: Element, verdict: Verdict) -> None:
        screen, seen = verdict.screen, self._mirror.seen
        cue = Action("fill", seen.at, seen.at, seen.keyframe, screen.keyframe, likely=False)
        last, outcome = self._performer.last, f"brought to the video's state: {difference}"
        if self._holds_a_persons_entry(element):
            return
        if element.type == "radio" and element.checked:
            element = chosen_instead(element, verdict) or element
        if element.locked or (element.type == "radio" and element.checked) or element.selected:
            return
        if element.kind == "toggle":
            if self._was_flipped_once(element):
                return
            self._flip_unless_refuted(element, screen, cue)
        elif element.selected is not None:
            self._performer.do(Step("click"), element, cue)
        elif element.type == "slider":
            self.entries.nudge(element, screen, cue)
        elif difference.kind == "state":
            self.entries.slide(element, verdict, cue)
        elif element.kind == "select":
            if (option := NativeList(element, verdict, seen).shown(screen)) is not None:
                if option != element.value:
                    self.entries.choose(element, option, cue)
                self.entries.tolerate_in(element, screen)
        elif self._is_the_apps_own(difference, element, screen):
            memory = self._mirror.judge.memory
            (memory.let_pass if volatile_spans(element.value) else memory.tolerate)([difference])
        elif element.type in DATE_TYPES:
            self.entries.enter_date(element, difference.seen, cue)
        elif element.type == "password":
            self.entries.enter_secret(element, self.entries.variable_for(element, cue, verdict), cue)
        else:
            self._mend_text(difference, element, verdict, cue)
        if (done := self._performer.last) is not last and done:
            self._script.note(screen.at, "an entry that was not seen", outcome)
            self._script.doubt("The video shows this entry's result, but not how it was made", done.step.at)

    def _was_flipped_once(self, box: Element) -> bool:
        """A ripple can look like a tick and its undoing. If those were the last steps, one goes."""
        pair = [each for each in self._performer.done[-2:] if each.element and each.cue and not each.is_final]
        cues = {each.cue for each in pair if each.element and each.element.number == box.number}
        is_doubled = len(pair) == 2 and pair[0].step.target == pair[1].step.target and len(cues) == 1
        if is_doubled and (cue := cues.pop()):
            self._take_back_flip(box, cue)
        return is_doubled

    def _take_back_flip(self, box: Element, cue: Action) -> None:
        """Neither the last flip nor the one that undoes it stays in the script."""
        self.entries.flip(box, cue)
        self._performer.forget()
        self._performer.forget()

    def _flip_unless_refuted(self, box: Element, screen: Screen, cue: Action) -> None:
        """The judge sees more once the page has shown the box both ways."""
        distance = self._mirror.verdict(screen).distance
        self.entries.flip(box, cue)
        if self._has_flipped_others(box) and self._mirror.verdict(screen).distance > distance:
            self._undo_flip(box, screen)
            return
        left = [e.element for e in self._mirror.verdict(screen).open if e.element and e.kind == "state"]
        is_refuted = any(each.number == box.number and each.checked != box.checked for each in left)
        # One that stands for all rows looks ticked as soon as some are.
        rows = [each for each in self._performer.done[-1].page_before.elements if each.type == "checkbox"]
        is_refuted |= not any(each.checked for each in rows) and any(e.checked and e.item for e in left)
        if not is_refuted or self._performer.done[-1].is_final:
            return
        if box.type == "radio":
            self._undo_flip(box, screen)
        else:
            self._take_back_flip(self._stage.snapshot.element(box.number) or box, cue)
            self._leave_as_it_is(box, screen)

    def _has_flipped_others(self, box: Element) -> bool:
        """It stands for all rows, and is drawn in a third way while only some are ticked."""
        was, now = self._performer.done[-1].page_before, self._stage.snapshot
        others = (each for each in was.elements if each.type == "checkbox" and each.number != box.number)
        return any((then := now.element(each.number)) and then.checked != each.checked for each in others)

    def _undo_flip(self, box: Element, screen: Screen) -> None:
        """For one that a second flip would not take back."""
        if not self._performer.undo():
            raise Stop(f"the video does not show clearly if {quoted(box.name)} is chosen", screen)
        self._mirror.scroll_like(screen)
        boxes = (each for each in self._stage.snapshot.elements if each.type == box.type)
        alike = (each for each in boxes if (each.group, each.name) == (box.group, box.name))
        nearest = min(alike, key=lambda each: each.box.distance(box.box.centre), default=box)
        self._leave_as_it_is(nearest, screen)

    def _leave_as_it_is(self, box: Element, screen: Screen) -> None:
        self._script.doubt(f"The video does not show clearly if {quoted(box.name)} is ticked", screen.at)
        self.entries.tolerate_in(box, screen)

    def _holds_a_persons_entry(self, field: Element) -> bool:
        """It is not overwritten. If the video has another text there, that stays open."""
        entries = (s for s in self._script.by_hand if s.value == field.value and s in self._script.settled)
        return any(s.target and field.number in numbers_of(locate_for(self._stage.page, s)) for s in entries)

    def _mend_text(self, difference: Difference, field: Element, verdict: Verdict, cue: Action) -> None:
        memory = self._mirror.judge.memory
        value = self.entries.read(field, verdict, None, difference.seen)
        is_reset = self._was_its_prompt(value.text, field)
        if is_reset and self._is_reset_on_leaving(field, ""):
            return
        if is_emptied := is_reset or is_prompt(value, field, cue) or is_placeholder(difference.seen, field):
            value = Value("")
        if (field.type == "number" and is_wordy(value.text)) or _has_moved_in(value.text, verdict):
            return  # something else has come in its place
        entered = self.entries.entered_in(field)
        if entered and _has_no_room(field, verdict) and (whole := scrolled_back(value.text, entered.text)):
            self.entries.enter(field, Value(whole, rival=value.text, question=FILLS_ITS_FIELD), cue)
            self.entries.tolerate_in(field, verdict.screen)
            return
        is_decided = entered is not None and (
            not value.width or abs(entered.width - value.width) <= SAME_WIDTH_PX
        )
        is_cut = any(
            word.field == field.number and (word.is_cut or word.sight != "shown")
            for word in verdict.page.words
        )
        is_part = is_cut and key_of(value.text)[1:-1] in key_of(field.value)
        is_same = likeness(value.text, field.value) >= SAME_PLACEHOLDER and is_decided
        if (
            value.text == field.value
            or is_same
            or is_part
            or self._is_fleeting(value.text, verdict, difference)
            or (not value.text and self._is_being_retyped(field, verdict.screen))
        ):
            memory.tolerate([difference])
        elif field.is_editor and "\n" in value.text and is_part_of(value.text, field.value, SAME_CODE):
            memory.tolerate([difference])  # it shows only a part, full of signs that OCR gets wrong
            why = "The text of an editor is taken to be unchanged, though it could not be read exactly"
            self._script.doubt(why, verdict.screen.at)
        elif value.text and (
            self._is_reset_on_leaving(field, value.text) or self.entries.picked_suggestion(value.text, cue)
        ):
            return
        elif (
            value.text
            or is_emptied
            or not verdict.screen.hides(difference.in_video.grown(0, -4)._replace(w=40))
        ):
            last, is_left = self._performer.last, self.entries.last_entry(field) is None
            self.entries.enter(field, value, cue)
            if self._performer.last is last or self._picked_from_its_list(value.text, field, verdict, cue):
                return
            is_reread = entered and (
                entered.question or likeness(value.text, entered.text) >= SAME_PLACEHOLDER
            )
            if is_reread and is_left:
                self._performer.correct_earlier_entry()

    def _is_being_retyped(self, field: Element, screen: Screen) -> bool:
        """It soon has a new text, and nothing else changes until then. Emptied, it might show an error."""
        for each in self._video.screens_between(screen.at, screen.at + FLEETING_S):
            if in_text(lasting := self._mirror.lasting(each)):
                return False
            if any(e.element == field and not e.is_emptied and each is not screen for e in lasting):
                return True
        return False

    def _picked_from_its_list(self, text: str, field: Element, verdict: Verdict, cue: Action) -> bool:
        """The entry has opened a list that is closed in the video, so the text there is a choice."""
        is_closed = sum(key_of(line.text) == key_of(text) for line in verdict.screen.lines) == 1
        return bool(text and field.value) and is_closed and self.entries.picked_suggestion(text, cue)

    def _was_its_prompt(self, text: str, field: Element) -> bool:
        """A placeholder that the page draws itself, and that the last entry took away."""
        if (last := self.entries.last_entry(field)) is None:
            return False
        page = last.page_before
        over = {word.passage for word in page.words if word.box.overlaps(field.box)}
        drawn = (page.passages[at] for at in over if at is not None)
        return any(not each.editable and likeness(text, each.text) >= SAME_PLACEHOLDER for each in drawn)

    def _is_reset_on_leaving(self, field: Element, text: str) -> bool:
        """A list's search field drops what matches no entry, as soon as the next click begins."""
        last = self.entries.last_entry(field)
        if not (last and last.element and field.focused and text == last.element.value):
            return False
        self._stage.handle(field).evaluate("(field) => field.blur()")
        self._stage.touched(HOVER_PAUSE_S)  # its list fades out
        if (now := self._stage.snapshot.element(field.number)) and now.value == text:
            return True
        self._stage.restore_focus(field)
        return False

    def _is_fleeting(self, text: str, verdict: Verdict, difference: Difference) -> bool:
        """A pointer of an unknown shape, or a caret, is read as a letter or two. What was typed stays."""
        screen, box = verdict.screen, difference.in_video
        if not _STRAY_SIGNS.fullmatch(text) or is_wordy(text) or not (words := screen.words_in(box)):
            return False
        place, label = Box.around(word.box for word in words), box.grown(box.h * 2, box.h)
        near = self._video.screens_between(screen.at - FLEETING_S, screen.at + FLEETING_S)
        later = [
            each
            for each in near
            if each.at > screen.at and likeness_of(each.crop(label), screen.crop(label)) > 0.8
        ]
        return any(
            not each.hides(place) and likeness_of(each.crop(place), screen.crop(place)) < 0.5
            for each in later[:1]
        )

    def _is_the_apps_own(self, difference: Difference, field: Element, screen: Screen) -> bool:
        """A default that nobody has touched on either side: a date, a generated key or a misread text."""
        if self.entries.entered_in(field):
            return False
        if _ends_in_an_entry(difference, self._script.typed):
            return True
        is_alike = volatile_spans(difference.seen) or likeness(difference.seen, field.value) >= NEAR_MISS
        was_filmed = (self._stage.snapshot.document, field.number) in self._mirror.judge.memory.agreed_fields
        is_volatile = volatile_spans(field.value) and is_alike and not (was_filmed and field.value.isdigit())
        is_misread = is_same_reading(
            *(key_of(_BARS.sub("", each)) for each in (difference.seen, field.value))
        )
        has_only_signs = not key_of(field.value) and 0 < len(key_of(difference.seen)) <= len(field.value)
        if not (is_volatile or is_misread or has_only_signs):
            return False
        seen = self._mirror.seen
        its_place = self._mirror.verdict(seen).layout.box_in_video(field.box, field.layer)
        return is_unedited(difference.in_video, screen, (seen, its_place), self._video)


def _has_no_room(field: Element, verdict: Verdict) -> bool:
    """For one more digit."""
    word = next((each for each in verdict.page.words if each.field == field.number), None)
    if field.type != "number" or word is None:
        return False
    return word.box.w * (1 + 1 / len(word.text)) > field.inside.w - ARROW_PX


def _ends_in_an_entry(value: Difference, typed: Sequence[str]) -> bool:
    """The app has put another field's text after a start of its own, such as a folder with a random name."""
    seen, shown = key_of(value.seen), key_of(value.shown)
    ends = (key for text in typed if SHORTEST_ECHO <= len(key := key_of(text)) < len(shown))
    is_alike = len(seen) == len(shown) and likeness(seen, shown) >= NEAR_MISS
    return is_alike and any(seen.endswith(end) and shown.endswith(end) for end in ends)


def _extends(text: str, earlier: str) -> bool:
    return len(text) > len(earlier) == LCSseq.similarity(text, earlier)


def _is_same_field(one: Element, other: Element) -> bool:
    return one.number == other.number


def _has_moved_in(text: str, verdict: Verdict) -> bool:
    """Whether it holds a sentence of the page itself, which the video shows nowhere else."""
    sentences = (
        p.text for p in verdict.page.passages if not p.editable and len(p.text.split()) > SENTENCE_WORDS
    )
    return any(
        sum(is_part_of(sentence, line.text) for line in verdict.screen.lines) == 1
        for sentence in sentences
        if is_part_of(sentence, text)
    )
