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
from pytest_autotestai.rehearsal.attempts import NOISE_WORDS, QUICKEST_S, Attempts
from pytest_autotestai.rehearsal.candidates.addresses import links_to
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, Binding, bind
from pytest_autotestai.rehearsal.candidates.keys import sending, unseen_keys
from pytest_autotestai.rehearsal.candidates.leaving import leaving_the_field, leaving_the_menu
from pytest_autotestai.rehearsal.candidates.mentions import cross_of_what_goes, neighbour_that_may_remove
from pytest_autotestai.rehearsal.candidates.pointer import (
    Candidate,
    clicks,
    clicks_on_a_row,
    has_control_at_its_centre,
    stood_for,
)
from pytest_autotestai.rehearsal.candidates.unpointed import suspects
from pytest_autotestai.rehearsal.cues.drags import drag
from pytest_autotestai.rehearsal.cues.in_place import is_edited_next, open_for_editing
from pytest_autotestai.rehearsal.cues.pickers import Pickers, is_picker
from pytest_autotestai.rehearsal.cues.pointed import (
    bound,
    follows_a_link,
    presses_a_button,
    require_clear,
)
from pytest_autotestai.rehearsal.cues.silent import acts_silently
from pytest_autotestai.rehearsal.cues.suggestions import Suggestions
from pytest_autotestai.rehearsal.cues.ticks import Ticks
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict, quoted
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy, joined_key, key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.forms import Forms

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
        self._ticks = Ticks(mirror, performer, script, attempts, forms.entries)
        self.failed_at = -1.0  # when a control last did not do what the video shows
        self.unanswered: list[Difference] = []  # what clicks changed in the video, but not on the page
        self._caret: Element | None = None  # the field that was clicked into last
        self.suggestions = Suggestions(mirror, performer, script, forms.entries)
        self._tried: tuple[Performed | None, Box] | None = None  # the last target, and after which step
        self.repeats: list[Action] = []  # further changes under the pointer that clicked last

    def has_tried(self, element: Element) -> bool:
        """Since the last step."""
        return self._tried is not None and self._tried == (self._performer.last, element.box)

    def click(self, cue: Action) -> Action | None:
        """Gives back the second click, if the reader took two for a choice from a native list."""
        if self.suggestions.takes_an_entry(cue):
            return None
        before, binding = bound(cue, self._mirror)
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
            if not self._mirror.needed(cue):
                return None  # no list has opened: the button has got other words, and then lost its hover
            second = replace(plain, before=cue.opened, point=cue.choice or self._option_pointed_at(cue))
            return second if second.point else replace(second, verb="press", value="Enter")
        elif (
            element
            and element.type == "slider"
            and self._forms.entries.nudge(element, self._video.settled(cue), cue)
        ):
            self._mirror.absorbed = max(self._mirror.absorbed, self._video.settled(cue).at - 1e-3)
        elif binding and element and element.kind == "toggle":
            if not self._ticks.explain(binding, element, cue, before):
                self._press_on(None, None, cue)
        elif not (
            element
            and element.draggable
            and drag(element, cue, self._mirror, self._performer, self._attempts)
        ):
            if before.page.document != self._stage.snapshot.document:  # loaded again, to take a drag back
                before, binding = bound(cue, self._mirror)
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
        last = self._performer.last
        is_unseen = not needed and cue.likely and element and acts_silently(element, cue, last, self._mirror)
        if element and element.type == "option" and not needed:  # its words have only moved into its field
            is_unseen = is_unseen or element == self._option_shown_next(cue, bound(cue, self._mirror)[0])
        if not (needed or is_unseen or presses_a_button(cue, self._mirror)):
            self._script.note(cue.at, "a click", "left out: the page does not need it")
            return
        if (
            not needed
            and element
            and self._would_leave(element)
            and not self._mirror.lasting(self._video.settled(cue))
            and not follows_a_link(cue, last, self._mirror)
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
        leads_away = link.link.startswith("http") and _route(link.link) != _route(page.url)
        return leads_away and not page.floats(link) and bool(self._stage.handle(link).evaluate(_OPENS_A_PAGE))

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
            yield from leaving_the_field(cue, bound(cue, self._mirror)[0], self._video, self._performer.last)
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
            require_clear(binding, cue, self._mirror, self._performer, self._script)
            binding = replace(
                binding, rival=binding.rival or neighbour_that_may_remove(element, needed, page)
            )
            yield from clicks(binding, element, page) if needed else [Candidate(Step("click"), element)]
        if binding is None and needed and not closes and cue.before.pointer and cue.point:
            spot = bound(cue, self._mirror)[0].on_page(self._video.point(cue.point)).spot
            yield from clicks_on_a_row(spot, page)
        yield from () if closes else keys
        is_for_a_key = cue.is_placed and not cue.likely  # which is then likelier than the second best
        if needed and cue.verb == "click" and not (self._video.has_pointer or is_for_a_key):
            others = suspects(cue, bound(cue, self._mirror)[0], self._mirror)
            yield from (Candidate(Step(each.click_verb), each) for each in others if each != element)
        if cue.likely and (closes or not self._video.has_pointer):
            yield from leaving_the_menu(needed, page, self._performer.last)


def _without_signs(words: Iterable[str]) -> str:
    """An arrow or a cross is read as a letter."""
    return joined_key(word for word in words if is_wordy(word) or any(map(str.isdigit, word)))


def _route(url: str) -> str:
    """Without a fragment that only names a place on the page."""
    return url if urldefrag(url).fragment.startswith(("/", "!")) else urldefrag(url).url
