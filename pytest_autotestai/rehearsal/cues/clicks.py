"""A press of the mouse, or a pause that may have been one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from urllib.parse import urldefrag

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import LATE_ANSWER_S, NOISE_WORDS, QUICKEST_S, Attempts
from pytest_autotestai.rehearsal.candidates.addresses import links_to
from pytest_autotestai.rehearsal.candidates.aiming import aim_of, link_that_leads_there
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, Binding, are_side_by_side, bind
from pytest_autotestai.rehearsal.candidates.keys import sending, unseen_keys
from pytest_autotestai.rehearsal.candidates.leaving import leaving_the_field, leaving_the_menu
from pytest_autotestai.rehearsal.candidates.mentions import cross_of_what_goes
from pytest_autotestai.rehearsal.candidates.pointer import (
    Candidate,
    clicks,
    flips,
    has_control_at_its_centre,
    stood_for,
)
from pytest_autotestai.rehearsal.candidates.unpointed import placed_on, suspects
from pytest_autotestai.rehearsal.cues.fading import is_a_slow_hover
from pytest_autotestai.rehearsal.cues.in_place import is_edited_next, open_for_editing
from pytest_autotestai.rehearsal.cues.pickers import Pickers, is_picker
from pytest_autotestai.rehearsal.cues.suggestions import Suggestions
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict, quoted
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy, joined_key, key_of, line_keys
from pytest_autotestai.rehearsal.judge.states import are_one_choice
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performed, Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.forms import Forms

DRAGGING_S = 6.0
MOST_DROPS = 3
MOST_MASTERS = 2
CLOSES_WHAT_IS_LACKING = (
    "A click here is left out: it closes something that only the video shows, "
    "such as a cookie banner or another window"
)
_OPENS_A_PAGE = (
    r"a => !a.target && !a.hasAttribute('download') && !/\.(?!php|html?|aspx?|jsp)\w+$/.test(a.pathname)"
)


class Clicks:
    def __init__(
        self, mirror: Mirror, performer: Performer, script: Script, attempts: Attempts, forms: Forms
    ) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage, self._attempts, self._forms = mirror.video, mirror.stage, attempts, forms
        self._pickers = Pickers(mirror, attempts, forms.entries)
        self.failed_at = -1.0  # when a control last did not do what the video shows
        self.unanswered: list[Difference] = []  # what clicks changed in the video, but not on the page
        self._caret: Element | None = None  # the field that was clicked into last
        self.suggestions = Suggestions(mirror, performer, script, forms.entries)
        self._tried: tuple[Performed | None, Box] | None = None  # the last target, and after which step
        self.repeats: list[Action] = []  # further changes under the pointer that clicked last

    def bound(self, cue: Action) -> tuple[Verdict, Binding | None]:
        mirror = self._mirror
        before = mirror.verdict(mirror.screen_before(cue))
        point = aim_of(cue, mirror, before)
        binding = bind(point, before, CLICKED, cue.name) if point else None
        if placed := placed_on(cue, before, self._video):
            objection = binding.objection if binding and binding.element == placed else None
            return before, Binding(placed, objection=objection)
        if not point:
            return before, None
        # The reader may have given the answer to a pause on the way.
        points, after = [point, *self._video.pauses_during(cue)], self._video.screen(cue.after)
        there = binding.element if binding else None
        links = (link_that_leads_there(each, there, after, before) for each in points)
        link = next(filter(None, links), None)
        return before, Binding(link) if link else binding

    def has_tried(self, element: Element) -> bool:
        """Since the last step."""
        return self._tried is not None and self._tried == (self._performer.last, element.box)

    def is_on_a_box(self, cue: Action) -> bool:
        """What such a click changes is hidden by the pointer."""
        before, binding = self.bound(cue)
        return binding is not None and stood_for(binding.element, before.page).kind == "toggle"

    def presses_a_button(self, cue: Action) -> bool:
        """Its pressed look may be all that the video shows of a write."""
        binding = self.bound(cue)[1] if cue.flashes else None
        there = binding.element if binding and not binding.objection else None
        return there is not None and there.kind == "control" and "button" in (there.tag, there.type)

    def waits_on_its_button(self, pause: Action) -> bool:
        """Whether the next likely click is on the same button, which must not send its form sooner."""
        cues = pause, *self._video.following(pause)[:1]
        first, *next_one = (each.element if (each := self.bound(cue)[1]) else None for cue in cues)
        return first is not None and first.tag in ("button", "input") and next_one == [first]

    def follows_a_link(self, cue: Action) -> bool:
        """The browser loads a page once the pointer has come to a link. That page may look the same."""
        last, mirror = self._performer.last, self._mirror
        if not (cue.likely and cue.loads and cue.verb == "click" and cue.before.pointer):
            return False
        before, binding = self.bound(cue)
        is_new = last is None or last.cue is None or cue.at - last.cue.until > LATE_ANSWER_S
        is_on_it = binding is not None and bool(binding.element.link) and not binding.objection
        return is_new and is_on_it and not mirror.missed(before.screen, least=OTHER_SCREEN_WORDS)

    def click(self, cue: Action) -> Action | None:
        """Gives back the second click, if the reader took two for a choice from a native list."""
        if self.suggestions.takes_an_entry(cue):
            return None
        before, binding = self.bound(cue)
        if self._closes_what_the_app_lacks(cue, binding):
            self._script.note(cue.at, "a click", "left out: it closes something that the page lacks")
            self._script.doubt(CLOSES_WHAT_IS_LACKING, cue.at)
            self._mirror.accept(self._video.screen(cue.after))
            return None
        if not before.screen.hidden and self._pickers.choose_from_open_list(
            self._video.screen(cue.opened or cue.after)
        ):
            return None
        element = stood_for(binding.element, before.page) if binding else None
        if element and element.type == "option" and (chosen := self._option_shown_next(cue, before)):
            binding, element = Binding(chosen), chosen
        is_offered = element is not None and element.type == "option" and cue.before.pointer is not None
        is_ticked = element is not None and element.kind == "toggle" and cue.verb in ("check", "uncheck")
        is_followed = element is not None and cue.loads and bool(element.link or element.submits)
        is_meant = is_offered or is_ticked or is_followed or (element and element.takes_text)
        last = self._performer.last
        if not is_meant and (
            self._is_only_typing(cue, element) or self._is_sent_by_a_key(element, cue, last)
        ):
            self._script.note(cue.at, "a click", "left out: the entry explains it")
            return None
        if element and is_picker(element):
            last = self._performer.last
            self._pickers.pick(element, cue)
            is_unexplained = self._performer.last is last and self._mirror.absorbed < cue.at
            if is_unexplained and not self._video.has_pointer and in_text(self._mirror.needed(cue)):
                self._press_on(None, None, cue)  # the list has only lost its focus
        elif cue.opened:
            plain = replace(cue, verb="click", opened=None, choice=None, name="", value="", answers=())
            self.click(
                replace(plain, at=(cue.before.at + cue.opened.at) / 2, until=cue.before.at, after=cue.opened)
            )
            second = replace(plain, before=cue.opened, point=cue.choice or self._option_pointed_at(cue))
            return second if second.point else replace(second, verb="press", value="Enter")
        elif (
            element
            and element.type == "slider"
            and self._forms.entries.nudge(element, self._video.settled(cue), cue)
        ):
            self._mirror.absorbed = max(self._mirror.absorbed, self._video.settled(cue).at - 1e-3)
        elif binding and element and element.kind == "toggle":
            if before.screen.hidden or not self._tick_all(cue, before):
                self._tick(binding, element, cue, before)
        elif not (element and element.draggable and self._drag(element, cue)):
            if before.page.document != self._stage.snapshot.document:  # loaded again, to take a drag back
                before, binding = self.bound(cue)
                element = stood_for(binding.element, before.page) if binding else None
            self._press_on(binding, element, cue)
        return None

    def _option_pointed_at(self, cue: Action) -> Point | None:
        """The reader takes a choice for one by keys if it has not seen the pointer stop on the list."""
        assert cue.opened
        opened = self._mirror.verdict(self._video.screen(cue.opened))
        pauses = (
            each.point
            for each in self._video.reading.actions
            if cue.at < each.at <= cue.after.at + QUICKEST_S
        )
        for point in filter(None, (cue.after.pointer, *pauses)):
            binding = bind(self._video.point(point), opened, CLICKED)
            if binding and binding.element.type == "option":
                return point
        return None

    def _option_shown_next(self, cue: Action, before: Verdict) -> Element | None:
        """The pointer may only have paused on its way. The next text of the list's field tells."""
        last = self._performer.last
        field = before.page.element(last.element.number) if last and last.element else None
        if field is None or field.type == "option":
            return None
        box = before.layout.box_in_video(field.box, field.layer)
        was, now = (
            _without_signs(word.text for word in screen.words_in(box))
            for screen in (before.screen, self._video.settled(cue))
        )
        options = (e for e in before.page.elements if e.type == "option" and e.sight == "shown")
        return (
            next((e for e in options if _without_signs(e.text.split()) == now != was), None) if now else None
        )

    def _closes_what_the_app_lacks(self, cue: Action, binding: Binding | None) -> bool:
        """The click is on words that only the video has had from its start, and only takes them away."""
        video = self._video
        first, before, after = map(video.screen, (video.reading.first, cue.before, cue.after))
        if not (cue.point and before.words) or self._mirror.needed(cue):
            return False
        point = video.point(cue.point)
        nearest = min(before.words, key=lambda word: word.box.distance(point))
        is_lacking = any(
            each.seen
            and each.explanation in (None, "was there before")
            and each.in_video.overlaps(nearest.box)
            for each in self._mirror.verdict(before).differences
        )
        was_first, stays = (
            any(
                word.box.overlaps(nearest.box) and key_of(word.text) == key_of(nearest.text)
                for word in screen.words
            )
            for screen in (first, after)
        )
        # A row that the app lacks is a difference in its data, which the test must not pass over.
        is_row = binding and binding.element.item and binding.element.kind == "control" and binding.objection
        return is_lacking and was_first and not stays and not is_row

    def _press_on(self, binding: Binding | None, element: Element | None, cue: Action) -> None:
        if element and element.kind == "control":
            cue = self._until_its_turn(cue)
        needed = self._mirror.needed(cue)
        if element and (cross := self._cross_inside(element, needed)):
            binding, element = Binding(cross), cross
        if element and element.takes_text:
            self._caret = element
            self.suggestions.look_into(self._video.screen(cue.after))
            self._type_unseen(element, cue)
            needed = in_text(self._mirror.needed(cue))
        is_edited = element and not needed and is_edited_next(element, cue, self._mirror)
        if element and is_edited and open_for_editing(element, cue, self._mirror, self._performer):
            return
        is_unseen = not needed and cue.likely and element and self._acts_unseen(element, cue)
        if not (needed or is_unseen or self.presses_a_button(cue)):
            self._script.note(cue.at, "a click", "left out: the page does not need it")
            return
        if (
            not needed
            and element
            and self._would_leave(element)
            and not self._mirror.lasting(self._video.settled(cue))
            and not self.follows_a_link(cue)
            and element not in links_to(self._video.screen(cue.after), self._stage.snapshot)
        ):
            self._script.note(cue.at, "a click", "left out: the video stays on this page")
            return
        candidates = list(self._candidates(binding, element, cue, needed))
        if self._video.has_no_place_for(cue):
            candidates = [replace(each, is_final=False) for each in candidates]
        if not self._video.has_pointer:  # a wrong place is likelier than a rare kind of click
            candidates.sort(key=lambda each: each.step.verb in ("dblclick", "rightclick"))
        self.repeats = [
            replace(
                cue, verb="click", at=one.at, until=one.at, before=one, after=other, answers=(), likely=False
            )
            for one, other in pairwise(cue.answers)
            if not (element and element.takes_text and self._is_typed_in_by(other.at, cue))
        ] or self.repeats
        is_sure = cue.likely and bool(needed)
        self._tried = (self._performer.last, element.box) if element else self._tried
        if self._attempts.first_that_fits(candidates, cue, is_sure=is_sure):
            return
        # Words that the page has nothing in place of may be another window's, or a banner's.
        if (
            binding
            and binding.objection
            and cue.likely
            and (needed or binding.objection.shown or binding.element.item)
        ):
            raise Stop(f"its target is not there: {binding.objection}", self._video.screen(cue.before))
        if is_sure and element and element.kind == "control":
            self.failed_at = cue.at
        if is_sure:
            self.unanswered += [each for each in in_text(needed) if not (each.seen and each.shown)]
        there = quoted(element.name or element.tag) if element else "nothing"
        self._script.note(cue.at, f"a click on {there}", "nothing fits; the next screen may tell", needed)

    def _is_typed_in_by(self, at: float, click: Action) -> bool:
        """What changes under the pointer from then on answers the keys."""
        return any(each.typed and each.at < at for each in self._video.following(click))

    def _cross_inside(self, tags: Element, needed: list[Difference]) -> Element | None:
        """Where tags wrap otherwise, the pointer seems to be on the bare box that holds them."""
        if tags.link or tags.item or tags.tag == "button":
            return None
        cross = cross_of_what_goes(needed, self._stage.snapshot)
        return cross if cross and tags.box.covers(cross.box) else None

    def _until_its_turn(self, cue: Action) -> Action:
        """A second click in the same place may undo the first, so that the cue ends as it began."""
        if not cue.likely or self._mirror.needed(cue):
            return cue
        for answer in (each for each in cue.answers if each.at < cue.after.at - QUICKEST_S):
            gone = (each for each in self._mirror.lasting(self._video.screen(answer)) if each.shown)
            if size_of(gone) > NOISE_WORDS:
                return replace(cue, after=answer)
        return cue

    def _is_only_typing(self, cue: Action, there: Element | None) -> bool:
        """The reader takes keys that change much else, as in a search, for a click."""
        field, self._caret = self._caret, None
        if field is None or (now := self._stage.snapshot.element(field.number)) is None:
            return False
        steps, left = self._performer.checkpoint(), size_of(in_text(self._mirror.needed(cue)))
        if not self._type_unseen(field, cue):
            return False
        still_left = size_of(in_text(self._mirror.needed(cue)))
        least = 1 if there and there.submits and cue.before.pointer else OTHER_SCREEN_WORDS
        if still_left >= max(left, least):  # what was read there belongs to the next page
            self._performer.take_back_entry(now, steps)
        return not still_left

    def _is_sent_by_a_key(self, there: Element | None, cue: Action, last: Performed | None) -> bool:
        """A text that came after the pointer had stopped, and not on a button, tells of hands on the keys."""
        done = self._performer.last
        if done is last or not (done and done.element and done.element.tag == "input" and done.step.value):
            return False
        if there and (there.submits or there.tag == "button" or there.type == "option"):
            return False
        is_in_a_form = done.element.form is not None
        return is_in_a_form and self._attempts.first_that_fits(sending(self._stage.snapshot, done), cue)

    def _type_unseen(self, field: Element, cue: Action) -> bool:
        """True if an entry was made."""
        last = self._performer.last

        def is_it(element: Element) -> bool:
            return (element.number, element.box) == (field.number, field.box)

        if any(each.seen for each in self._mirror.needed(cue) if each.element and is_it(each.element)):
            self._forms.bring_to(self._video.screen(cue.after), is_it)
        return self._performer.last is not last

    def _would_leave(self, link: Element) -> bool:
        """A link to a file or to a new tab leaves the page where it is, and so may a menu's entry."""
        page = self._stage.snapshot
        leads_away = link.link.startswith("http") and urldefrag(link.link).url != urldefrag(page.url).url
        return leads_away and not page.floats(link) and bool(self._stage.handle(link).evaluate(_OPENS_A_PAGE))

    def _acts_unseen(self, element: Element, cue: Action) -> bool:
        """Whether a click counts though no text shows what it does."""
        if element.takes_text:
            following = self._video.following(cue)[:1]  # a text that comes at once may be from its list
            return not element.focused and any(each.verb == "press" or each.is_sudden for each in following)
        if self._only_a_toast_goes(cue):
            return False
        if self._video.has_no_place_for(cue) and not (cue.loads and (element.submits or element.link)):
            return False  # with neither a pointer nor a result, it may as well have been a hover
        box = self.bound(cue)[0].layout.box_in_video(element.box, element.layer)
        if cue.changed and is_a_slow_hover(element, box, cue, self._mirror):
            return False
        if element.submits and element.form is not None:  # its own look changes under a resting pointer too
            own = box.grown(element.box.h / 2)
            if (
                not cue.loads
                and all(own.covers(self._video.box(each)) for each in cue.changed)
                and not cue.answers[1:]
            ):
                return False
        last = self._performer.last
        # An answer that moves in under the pointer changes its shape, which looks like a second click.
        is_soon = last and last.cue and last.cue.likely and cue.at - last.cue.at < QUICKEST_S
        is_answer = last and is_soon and last.element != element
        return (
            (element.kind == "control" or element.pointed)
            and bool(cue.changed or cue.answers or cue.loads)
            and not is_answer
        )

    def _only_a_toast_goes(self, cue: Action) -> bool:
        """As it does by itself, while the pointer rests on a control elsewhere."""
        video = self._video
        differences = (
            each
            for at in (cue.before, cue.after)
            for each in self._mirror.verdict(video.screen(at)).differences
        )
        after = line_keys(video.screen(cue.after).lines)
        toasts = [
            each.in_video
            for each in differences
            if each.explanation in ("a message that passes", "was there before")
            and key_of(each.line or each.shown) not in after
        ]
        changed = [video.box(each) for each in cue.changed]
        is_aside = cue.point is not None and all(box.distance(video.point(cue.point)) > 0 for box in changed)
        return (
            bool(changed)
            and is_aside
            and not cue.loads
            and all(any(map(b.overlaps, toasts)) for b in changed)
        )

    def _candidates(
        self, binding: Binding | None, element: Element | None, cue: Action, needed: list[Difference]
    ) -> Iterator[Candidate]:
        page = self._stage.snapshot
        keys = (
            [each for each in unseen_keys(needed, page, self._performer.last) if not each.note]
            if needed
            else []
        )
        # What a click on nothing does is to close a menu, or to leave a field.
        is_on_nothing = element is None or element.is_inert
        is_left_on_list = not cue.likely and element is not None and element.type == "option"
        closes = (is_on_nothing or is_left_on_list) and not any(each.seen for each in in_text(needed))
        if closes and cue.likely:
            yield from leaving_the_field(cue, self.bound(cue)[0], self._video, self._performer.last)
        yield from keys if closes else ()
        if is_on_nothing and element and has_control_at_its_centre(element, page):
            element = None
        is_guessed = self._video.has_no_place_for(cue) and not cue.is_placed
        if is_guessed and element and (element.kind == "control" or element.sight == "faded"):
            element = None  # if there is anything to it, it is among the suspects
        is_doubted = is_on_nothing or not cue.likely
        if element and element.sight == "covered" and is_doubted and not self._stage.can_click(element):
            element = None
        if binding and element and not binding.objection and (element.kind == "field" or not element.locked):
            self._require_clear(binding, cue)
            yield from clicks(binding, element, page) if needed else [Candidate(Step("click"), element)]
        yield from () if closes else keys
        is_for_a_key = cue.is_placed and not cue.likely  # which is then likelier than the second best
        if needed and cue.verb == "click" and not (self._video.has_pointer or is_for_a_key):
            others = suspects(cue, self.bound(cue)[0], self._mirror)
            yield from (Candidate(Step(each.click_verb), each) for each in others if each != element)
        if cue.likely and (closes or not self._video.has_pointer):
            yield from leaving_the_menu(needed, page, self._performer.last)

    def _drag(self, element: Element, cue: Action) -> bool:
        """To one of the places where the pointer rests next."""
        video, before = self._video, self._mirror.verdict(self._mirror.seen)
        ends = [*(each.before for each in video.following(cue) if each.verb != "hover"), video.reading.last]
        # While it is dragged, the screen shows its text twice, or hides another.
        words = sorted(key_of(word.text) for word in before.screen.words)
        screens = [video.screen(each) for each in ends[:MOST_DROPS]]
        end = next((s for s in screens if sorted(key_of(word.text) for word in s.words) == words), screens[0])
        if not self._mirror.lacking(end):
            return False
        points = (
            screen.pointer for screen in video.screens_between(cue.at, min(end.at, cue.at + DRAGGING_S))
        )
        found = (bind(point, before, CLICKED) for point in points if point)
        places = {each.element.number: each.element for each in found if each and each.element != element}
        drops = [
            Candidate(Step("drag", to=self._performer.target_for(place)), element)
            for place in list(places.values())[:MOST_DROPS]
        ]
        is_dragged = self._attempts.first_that_fits(drops, replace(cue, after=end.keyframe, answers=()))
        if is_dragged:
            self._mirror.absorbed = end.at - 1e-3
        return is_dragged

    def _tick_all(self, cue: Action, before: Verdict) -> bool:
        """Without a pointer, rows that change at one moment tell of one box that stands for them all."""
        boxes = [each for each in before.page.elements if each.type == "checkbox" and not each.locked]
        places = (before.layout.box_in_video(each.box, each.layer) for each in boxes if each.item)
        flipped = [box for box in places if any(self._video.box(each).overlaps(box) for each in cue.changed)]
        masters = [Candidate(Step(e.click_verb), e) for e in boxes if not e.item]
        return len(flipped) > 1 and self._attempts.first_that_fits(masters[:MOST_MASTERS], cue)

    def _tick(self, binding: Binding, toggle: Element, cue: Action, before: Verdict) -> None:
        times = seen = flips(toggle, cue, before, self._mirror)
        lacking = self._mirror.needed(cue) or self._late_answer(cue)
        needed = [e for e in lacking if not e.element or e.element.number == toggle.number]
        rows = [e for e in lacking if e.element and e.element.type == "checkbox"]
        if before.screen.hidden and rows[1:]:  # the pointer hides the box that stands for them
            needed = needed or rows
        is_unpointed = in_text(needed) and not times and not self._video.has_pointer
        if is_unpointed and suspects(cue, before, self._mirror)[:1] not in ([], [toggle]):
            self._press_on(None, None, cue)  # the box has only lost its hover
            return
        if in_text(needed) and self._picks_a_neighbour(toggle, cue):
            return
        times = 1 if (needed and times != 2) or (times is None and cue.likely) else times
        if not times or (toggle.type == "radio" and toggle.checked) or toggle.locked:
            self._script.note(cue.at, f"a click on {quoted(toggle.name)}", "left out: the box stays as it is")
            return
        if binding.objection:
            raise Stop(f"its box is not there: {binding.objection}", before.screen)
        self._require_clear(binding, cue)
        if times == 2:
            self._forms.entries.flip(toggle, cue, binding.element)
            self._mirror.absorbed = max(self._mirror.absorbed, cue.answers[-1].at - 1e-3)  # the second pause
        box = self._stage.snapshot.element(toggle.number) or toggle
        tick = Candidate(Step(box.click_verb), self._forms.entries.ticked_through(box, binding.element))
        if seen != 0:
            self._attempts.require(lambda: self._forms.entries.flip(box, cue, binding.element), cue)
        elif not self._attempts.first_that_fits([tick], cue):  # it may ask before it changes
            self._script.note(cue.at, "a click", "left out: the box stays as it is")
            return
        left = self._mirror.verdict(self._mirror.seen).differences
        is_refuted = any(each.element and are_one_choice(each.element, box) for each in left)
        is_vain = {each.keys for each in needed} <= {each.keys for each in left}
        if is_refuted and not needed and seen == 1 and toggle.type != "radio":  # a click was missed before
            self._forms.entries.flip(
                self._stage.snapshot.element(toggle.number) or toggle, cue, binding.element
            )
        elif is_refuted and is_vain and self._performer.undo():
            self._script.note(cue.at, "a click", "taken back: the video shows the box as it was")

    def _late_answer(self, cue: Action) -> list[Difference]:
        """Such as a list that closes a moment after one of its entries was chosen."""
        settled = self._video.settled(cue)
        is_alone = not any(cue.at < each.at < settled.at for each in self._video.reading.actions)
        return (
            in_text(self._mirror.lasting(settled)) if is_alone and cue.before.pointer and cue.likely else []
        )

    def _picks_a_neighbour(self, radio: Element, cue: Action) -> bool:
        """Without a pointer, a click is placed where most has changed: between the old choice and the new."""
        if self._video.has_pointer or not (radio.type == "radio" and radio.checked):
            return False
        others = (e for e in self._stage.snapshot.elements if are_one_choice(e, radio) and not e.checked)
        nearest = sorted(others, key=lambda each: each.box.distance(radio.box.centre))[:2]
        return self._attempts.first_that_fits([Candidate(Step("check"), each) for each in nearest], cue)

    def _require_clear(self, binding: Binding, cue: Action) -> None:
        """Stop rather than act on the wrong one of two like elements, or on one that something covers."""
        element, rival, screen = binding.element, binding.rival, self._video.screen(cue.before)
        if (
            rival
            and not are_side_by_side(element, rival)
            and (rival.text, rival.kind, rival.markup[-1:])
            == (
                element.text,
                element.kind,
                element.markup[-1:],
            )
        ):
            for each in (element, rival):
                if (target := self._stage.name(each, self._script.typed)) and self._script.coming:
                    self._script.rivals.append(replace(self._script.coming[0], target=target, guess=None))
            name = quoted(element.name or element.tag)
            raise Stop(
                f"two elements fit the video equally well, both {name}", screen, "Write this step's target"
            )
        if element.kind != "toggle":
            self._performer.uncover(element, cue)


def _without_signs(words: Iterable[str]) -> str:
    """An arrow or a cross is read as a letter."""
    return joined_key(word for word in words if is_wordy(word) or any(map(str.isdigit, word)))
