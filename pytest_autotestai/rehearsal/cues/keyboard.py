"""Typing, and keys that the reader has inferred from the page's answer."""

from __future__ import annotations

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element, PageWord
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.candidates.addresses import links_to, pointed_links
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, TYPED_IN, bind
from pytest_autotestai.rehearsal.candidates.keys import sending, shows_again, unseen_keys
from pytest_autotestai.rehearsal.candidates.pointer import Candidate, has_words_below
from pytest_autotestai.rehearsal.candidates.unpointed import suspects
from pytest_autotestai.rehearsal.cues.in_place import open_for_editing
from pytest_autotestai.rehearsal.cues.pickers import Pickers, is_picker
from pytest_autotestai.rehearsal.cues.sendings import has_stood_in, send_missed_entries
from pytest_autotestai.rehearsal.judge.differences import SAME_PLACEHOLDER, Difference, quoted
from pytest_autotestai.rehearsal.judge.fields import STRAY_PX, has_its_outline
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, joined_key, key_of, likeness
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen

FIRST_KEY_S, ANSWER_S = 0.5, 1.0
BEGUN_CHARS = 3  # with the caret, and the number of an editor's line
SURE_KEYS = 4
MOST_EDITS = 4  # screens between the typing and its key
MENU_PX = 200  # by which one may be wider than its button
COVER_WORDS = 3  # OCR may miss one or two
EDITED = 0.5  # likeness of a text to itself, a few keys later


class Keyboard:
    def __init__(
        self, mirror: Mirror, performer: Performer, script: Script, attempts: Attempts, forms: Forms
    ) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage, self._attempts, self._forms = mirror.video, mirror.stage, attempts, forms
        self._pickers = Pickers(mirror, attempts, forms.entries)

    def type(self, cue: Action, secret: str | None) -> bool:
        """False if nothing was typed."""
        mirror, what = self._mirror, f"typing {quoted(cue.value)}"
        screen = self._video.screen(cue.typed.keyframe if cue.typed else cue.after)
        screen = min(screen, self._video.settled(cue), key=lambda each: each.at)
        last = self._performer.last
        if last and screen.at < mirror.seen.at and last.page_before.document != self._stage.snapshot.document:
            self._script.note(cue.at, what, "left out: it is on the page that was left")
            return True
        mirror.scroll_like(screen)
        if self._is_the_pages_own(cue, screen):
            self._script.note(cue.at, what, "left out: the page shows that by itself")
            return True
        field = self.field_for(cue, screen) or self._opened_field(cue, screen)
        if field is None and self._is_plainly_typed(cue, screen):
            raise Stop(f"the video shows {what}, but the app has no field there", screen)
        if field and self._stands_apart(cue, field, screen):
            field = None
        if field is None:
            self._script.note(cue.at, what, "left out: there is no field")
        elif is_picker(field):
            self._pickers.pick(field, cue)
        else:
            if not in_text(mirror.lacking(screen)):  # a box that was ticked later would take the focus away
                self._forms.bring_to(screen, lambda element: element.kind == "toggle")
            self._type_in(field, cue, screen, secret)
            self._script.note(cue.at, what, "entered", mirror.verdict(self._video.screen(cue.after)).open)
        return field is not None

    def _stands_apart(self, cue: Action, field: Element, screen: Screen) -> bool:
        """A sign far from the field's start and from its text is a pointer that was not recognised."""
        if not cue.typed or cue.is_secret or len(cue.value) > 1 or field.is_editor or not field.flush_left:
            return False
        row = self._video.box(cue.typed.rows[0])
        start = self._mirror.verdict(screen).layout.box_in_video(field.inside, field.layer).x
        lead = row._replace(x=row.x - STRAY_PX, w=STRAY_PX - 2)
        return lead.x > start + STRAY_PX and not any(word.box.overlaps(lead) for word in screen.words)

    def _type_in(self, field: Element, cue: Action, screen: Screen, secret: str | None) -> None:
        """A line that the text does not bring may have been typed and sent in the same run of keys."""
        mirror, performer, entries = self._mirror, self._performer, self._forms.entries
        steps, last = performer.checkpoint(), performer.last
        entries.type_in(field, cue, mirror.verdict(screen), secret)
        done = performer.last
        if done is last or not done or done.is_final or done.step.secret or not cue.typed:
            return
        is_quiet = done.page_before.passages == self._stage.snapshot.passages
        if is_quiet and has_stood_in(self._video.box(cue.typed.rows[0]), screen, mirror):
            performer.take_back_entry(field, steps)
            send_missed_entries(screen, mirror, performer, self._attempts, self._forms)
            entries.type_in(self.field_for(cue, screen) or field, cue, mirror.verdict(screen), secret)

    def press(self, cue: Action) -> bool:
        """False if the page needs something else."""
        self._take_last_edits(cue)
        after = self._video.screen(cue.after)
        if self._pickers.choose_from_open_list(after):
            return True
        if after.pointer and cue.value == "Escape" and self._mirror.needed(cue):
            self._mirror.point_at(after.pointer, after)  # in a menu bar, that is enough to close a menu
        needed = self._mirror.needed(cue) or self._mirror.lacking(self._video.settled(cue))
        page, last = self._stage.snapshot, self._performer.last
        if not any(not each.element or (each.element.focused and each.is_emptied) for each in needed):
            if self.may_load(cue):  # the same page again, perhaps
                self._attempts.first_that_fits(sending(page, last), cue, is_sure=True)
            elif self._closes_the_field(cue):
                self._attempts.first_that_fits(sending(page, last), cue)
            else:
                self._script.note(cue.at, cue.value, "left out: the page does not need it")
            return True
        if not (in_text(needed) or cue.loads) and (area := self._text_area_that_goes_on(cue)):
            self._forms.entries.break_line(area)
            self._script.note(cue.at, cue.value, "starts a new line")
            return True
        if not (in_text(needed) or cue.loads) and self._is_typed_anew(cue):
            self._script.note(cue.at, cue.value, "left out: the text was only deleted and typed again")
            return True
        is_entering = (last and last.step.verb in ENTRY_VERBS) or (
            page.focus and page.focus.takes_text and not self._is_on_another_control(cue)
        )
        if cue.value == "Enter" and cue.before.pointer and not is_entering:
            return False  # it was only inferred from typing that never was
        is_doubted = not (cue.likely or cue.loads) and self._is_on_another_control(cue)
        if cue.value == "Enter" and (is_doubted or self._has_opened_by_the_pointer(cue, needed)):
            return False  # the key might send a form, and the click can't
        keys = list(unseen_keys(needed, page, last))
        read = (
            list(sending(page, last))
            if cue.value == "Enter"
            else [Candidate(Step("press", argument=cue.value))]
        )
        choices = [each for each in keys if each.element and each.element.type == "option"]
        others = [
            each for each in keys if each.step not in [one.step for one in read] and each not in choices
        ]
        # Unlike the key, a link that was not meant can be taken back.
        links = [] if self._video.has_pointer else pointed_links(self._video.screen(cue.before), page)
        followed = [Candidate(Step("click"), link) for link in links_to(after, page) if link in links]
        clicks = self._clicks_in_its_place(cue) if cue.likely and self._video.has_no_place_for(cue) else []
        candidates = [*followed[:1], *choices, *read, *self._clearing(cue), *clicks, *others]
        return self._attempts.first_that_fits(candidates, cue)

    def _text_area_that_goes_on(self, cue: Action) -> Element | None:
        """A low one scrolls to its new line, so that it looks emptied."""
        focus, following = self._stage.snapshot.focus, self._video.following(cue)[:1]
        if cue.value != "Enter" or not (focus and focus.tag == "textarea"):
            return None
        box = self._mirror.verdict(self._mirror.seen).layout.box_in_video(focus.box, focus.layer)
        rows = (self._video.box(each.typed.rows[0]) for each in following if each.typed)
        return focus if self._forms.entries.last_entry(focus) and any(map(box.overlaps, rows)) else None

    def _is_typed_anew(self, cue: Action) -> bool:
        following = self._video.following(cue)[:1]
        return bool(self._just_typed_in()) and any(e.typed and e.at - cue.at < ANSWER_S for e in following)

    def clears_a_search(self, cue: Action) -> bool:
        """The rows that come back look like the answer to a click. True if it was that."""
        return self._attempts.first_that_fits(self._clearing(cue), cue)

    def _clearing(self, cue: Action) -> list[Candidate]:
        last, needed = self._performer.last, self._mirror.needed(cue)
        field = next((each.element for each in needed if each.is_emptied), None)
        if not (last and field and self._forms.entries.last_entry(field)) or self._is_on_another_control(cue):
            return []
        has_filtered = last.page_before.passages != self._stage.snapshot.passages
        is_undone = has_filtered and shows_again(in_text(needed), last.page_before)
        return [Candidate(Step(last.step.verb, value=""), field)] if is_undone else []

    def _clicks_in_its_place(self, cue: Action) -> list[Candidate]:
        before = self._mirror.verdict(self._mirror.screen_before(cue))
        return [Candidate(Step(each.click_verb), each) for each in suspects(cue, before, self._mirror)]

    def is_a_controls(self, cue: Action) -> bool:
        """Whether the text came at once, from a list's entry of that name or a button that inserts markup."""
        if not cue.typed or cue.typed.keystrokes > 2 or len(cue.value) <= cue.typed.keystrokes:
            return False
        before = self._mirror.verdict(self._video.screen(cue.before))
        binding = before.screen.pointer and bind(before.screen.pointer, before, CLICKED)
        if not binding or (there := binding.element).kind == "field":
            return False
        is_tool = there.kind == "control" and not (there.submits or is_wordy(there.text))
        is_markup = is_tool and not cue.value[0].isalnum()
        return is_markup or self._is_in_a_menu(there) or (cue.is_sudden and is_part_of(there.text, cue.value))

    def does_more_than_a_key(self, cue: Action, pointer: Point) -> bool:
        """Whether a click there has opened a list over a field, or filled the form anew."""
        if not cue.typed or cue.typed.keystrokes > 2:
            return False
        before, row = self._mirror.verdict(self._video.screen(cue.before)), self._video.box(cue.typed.rows[0])
        binding, needed = bind(self._video.point(pointer), before, CLICKED), self._mirror.needed(cue)
        if not binding or (there := binding.element).kind not in ("control", "field") or there.submits:
            return False
        if there.box.overlaps(before.layout.box_on_page(row)):
            return False
        if there.tag not in ("button", "a") and has_words_below(there, in_text(needed)):
            return True
        emptied = [each for each in needed if each.is_emptied and not each.in_video.overlaps(row)]
        return there.kind == "control" and bool(emptied)

    def is_a_ripple(self, cue: Action) -> bool:
        """A press that spreads over a control's own words looks as if those were being typed."""
        if not (cue.typed and is_wordy(cue.value)):
            return False
        before = self._mirror.verdict(self._video.screen(cue.before))
        binding = bind(self._video.box(cue.typed.rows[0]).centre, before, CLICKED)
        there = binding.element if binding and not binding.objection else None
        is_button = there is not None and there.kind == "control" and there.reachable
        return bool(there and is_button and is_part_of(cue.value, there.text))

    def _is_in_a_menu(self, control: Element) -> bool:
        """One that the last click has opened over the page."""
        last, page = self._performer.last, self._stage.snapshot
        if not (last and last.step.verb == "click" and control.kind == "control") or control.tag == "button":
            return False
        was = last.page_before.element(control.number)
        return page.floats(control) and (was is None or was.sight == "faded")

    def may_load(self, cue: Action) -> bool:
        """Whether the browser loads a page right after the typing that was the last step."""
        return cue.verb == "press" and cue.loads and self._just_typed_in() is not None

    def ends_the_typing(self, cue: Action) -> bool:
        """Whether it is a key that comes sooner after the last letter than a search may answer."""
        last = self._performer.last
        typing = last.cue if last and self._just_typed_in() else None
        return cue.verb == "press" and bool(typing and typing.typed and cue.at - typing.until < ANSWER_S)

    def _is_on_another_control(self, cue: Action) -> bool:
        """Whether the pointer has gone on to one since the last step."""
        before, last = self._mirror.verdict(self._video.screen(cue.before)), self._performer.last
        binding = before.screen.pointer and bind(before.screen.pointer, before, CLICKED)
        then = last and last.cue and last.cue.point and self._video.point(last.cue.point)
        if not binding or binding.element.kind not in ("control", "select"):
            return False
        return (
            not then
            or before.layout.box_in_video(binding.element.box, binding.element.layer).distance(then) > 0
        )

    def _has_opened_by_the_pointer(self, cue: Action, needed: list[Difference]) -> bool:
        """Whether it rests on a control below which a list has come, on a page that is otherwise the same."""
        before, after = (self._mirror.verdict(self._video.screen(each)) for each in (cue.before, cue.after))
        binding = before.screen.pointer and bind(before.screen.pointer, before, CLICKED)
        if not binding or cue.loads or not self._is_on_another_control(cue) or binding.element.submits:
            return False
        below = binding.element.box.moved(0, after.page.size[1] // 2).grown(MENU_PX, after.page.size[1] // 2)
        texts = in_text(needed)
        return has_words_below(binding.element, texts) and all(below.overlaps(e.on_page) for e in texts)

    def _just_typed_in(self) -> Element | None:
        last, focus = self._performer.last, self._stage.snapshot.focus
        is_typed = last and last.element and focus and last.element.number == focus.number
        return focus if is_typed and focus and focus.tag == "input" and focus.takes_text else None

    def _closes_the_field(self, cue: Action) -> bool:
        """A name that is edited in its place reads the same once its field has gone."""
        field, done = self._just_typed_in(), self._performer.done
        if not (cue.likely and cue.value == "Enter" and field and done[1:]) or field.form is not None:
            return False
        box = self._mirror.verdict(self._mirror.seen).layout.box_in_video(field.box, field.layer)
        has_just_come = done[-2].page_before.successor_of(field) is None
        has_changed = any(self._video.box(each).overlaps(box) for each in cue.changed)
        after = self._video.screen(cue.after)
        return has_just_come and has_changed and not has_its_outline(field, box, after, self._stage.view)

    def has_begun(self, cue: Action, screen: Screen, clicked: Point | None = None) -> bool:
        """Whether a screen before the typing shows the answer to a first key that the reader missed."""
        if not cue.typed or screen.at < cue.at - FIRST_KEY_S or not self._mirror.lacking(screen):
            return False
        verdict, row = self._mirror.verdict(screen), self._video.box(cue.typed.rows[0])
        fields = (e for e in verdict.page.elements if e.takes_text and e.sight == "shown")
        points = [row.centre, *([self._video.point(clicked)] if clicked else [])]
        for field in fields:
            box = verdict.layout.box_in_video(field.box, field.layer).grown(row.h, 0)
            if all(box.distance(point) == 0 for point in points):
                shown = " ".join(word.text for word in screen.words_in(box))
                if field.value.strip():  # it was selected, and the key has replaced it
                    return len(key_of(shown)) <= BEGUN_CHARS < len(key_of(field.value)) / 2
                return bool(field.placeholder) and not is_part_of(field.placeholder, shown, EDITED)
        return False

    def _is_the_pages_own(self, cue: Action, screen: Screen) -> bool:
        """A text that came all at once, such as the number of an editor's first line."""
        if not cue.typed or cue.typed.keystrokes > 2 or not key_of(cue.value):
            return False
        verdict = self._mirror.verdict(screen)
        place = verdict.layout.box_on_page(self._video.box(cue.typed.rows[0]))
        there = [
            w
            for w in verdict.page.words
            if w.sight == "shown" and w.box.grown(2, 0).distance(place.centre) == 0
        ]
        if self._has_come_with_its_page(there, cue):
            return True
        is_fixed = all(w.passage is not None and not verdict.page.passages[w.passage].editable for w in there)
        passages = (verdict.page.passages[w.passage].text for w in there if w.passage is not None)
        # A caret that comes to stand on a drawn placeholder spoils a letter.
        return is_fixed and (
            joined_key(word.text for word in there) == key_of(cue.value)
            or any(likeness(text, cue.value) >= SAME_PLACEHOLDER for text in passages)
        )

    def _has_come_with_its_page(self, there: list[PageWord], cue: Action) -> bool:
        """A field that a new page has in the old one's place, with another value."""
        last, verdict = self._performer.last, self._mirror.verdict(self._video.screen(cue.after))
        is_new = last and last.page_before.document != verdict.page.document
        agreed = {verdict.page.words[at] for at in verdict.agreed}
        is_filled = any(word.field is not None and word in agreed for word in there)
        return bool(is_new) and is_filled and not self._mirror.needed(cue)

    def _is_plainly_typed(self, cue: Action, screen: Screen) -> bool:
        """Letter by letter. A spinner or a menu is not read so."""
        is_keyed = cue.typed is not None and cue.typed.keystrokes == len(cue.value) >= SURE_KEYS
        lines = *screen.lines, *self._video.screen(cue.after).lines  # the caret may spoil one of them
        is_lacking = cue.value not in self._stage.snapshot.whole_texts  # unlike the label of a growing bar
        return cue.likely and is_keyed and is_lacking and any(line.text == cue.value for line in lines)

    def _take_last_edits(self, cue: Action) -> None:
        """A letter that is put into the middle of a text looks like the page's answer to a key."""
        screens = self._video.screens_between(self._mirror.seen.at + 1e-3, cue.after.at)
        for screen in dict.fromkeys([*screens[:MOST_EDITS], *screens[-1:]]):
            lacking = self._mirror.lacking(screen)
            edits = [
                each.element
                for each in lacking
                if each.element and not each.is_emptied and likeness(each.seen, each.shown) > EDITED
            ]
            if len(edits) < len(lacking):  # a search may have answered it
                if any(field.focused for field in edits):
                    self._forms.bring_to(screen, lambda element: element.focused)
                return
            self._forms.bring_to(screen)

    def field_for(self, cue: Action, screen: Screen) -> Element | None:
        row = self._video.box(cue.typed.rows[0]) if cue.typed else None
        points = [self._video.point(cue.point)] if cue.point else []
        if row:  # it may begin with an icon that stands before the field
            points = [
                Point(x, row.centre.y)
                for x in (row.x + min(row.w, row.h) / 2, row.right - min(row.w, row.h) / 2)
            ]
        # The typed text misleads if the page has it elsewhere. The screen before it does not.
        verdicts = map(self._mirror.verdict, (screen, self._mirror.seen))
        bindings = (bind(point, verdict, TYPED_IN, cue.name) for verdict in verdicts for point in points)
        binding = next(filter(None, bindings), None)
        if binding is None or binding.element.locked:
            return None
        field = binding.element
        if field.sight == "covered" and not field.focused:
            if not cue.likely or self._is_cover_filmed(field, screen):
                return None
            self._performer.uncover(field, cue)
        return field

    def _is_cover_filmed(self, field: Element, screen: Screen) -> bool:
        """The nearest words that nothing covers are the cover's own."""
        verdict = self._mirror.verdict(screen)
        shown = [(at, word) for at, word in enumerate(verdict.page.words) if word.sight == "shown"]
        shown.sort(key=lambda each: each[1].box.distance(field.box.centre))
        return any(at in verdict.agreed for at, _ in shown[:COVER_WORDS])

    def _opened_field(self, cue: Action, screen: Screen) -> Element | None:
        """Text that turns into a field when it is clicked, or a field that widens once it has the focus."""
        if not (cue.point and self._mirror.needed(cue)):
            return None
        binding = bind(self._video.point(cue.point), self._mirror.verdict(self._mirror.seen), CLICKED)
        if binding and binding.element.takes_text and is_wordy(cue.value):
            self._stage.restore_focus(binding.element)
            self._mirror.wait_briefly(lambda: self.field_for(cue, screen))
            return self.field_for(cue, screen)
        if binding and binding.element.is_inert and not (binding.element.text or is_wordy(cue.value)):
            return None  # such as a spinner
        is_open = binding and open_for_editing(binding.element, cue, self._mirror, self._performer)
        return self.field_for(cue, screen) if is_open else None
