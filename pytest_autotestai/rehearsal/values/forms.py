"""Brings fields, lists and boxes to the state that the video shows, whether or not their entry was seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element, numbers_of
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.pixels import likeness as likeness_of
from pytest_autotestai.reading.typed.strokes import LONGEST_PAUSE_S
from pytest_autotestai.rehearsal.attempts import QUICKEST_S
from pytest_autotestai.rehearsal.judge.differences import SAME_PLACEHOLDER, Difference, Verdict
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.judge import SENTENCE_WORDS
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_same_reading, is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, Mirror
from pytest_autotestai.rehearsal.performer import Performed, Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.dates import DATE_TYPES, native_value
from pytest_autotestai.rehearsal.values.edits import filled_by_the_app, is_unedited
from pytest_autotestai.rehearsal.values.lists import NativeList
from pytest_autotestai.rehearsal.values.radios import chosen_instead
from pytest_autotestai.rehearsal.values.sliders import arrow_presses, slider_value
from pytest_autotestai.rehearsal.values.texts import FieldText, Value
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.secrecy.labels import asks_for_a_password
from pytest_autotestai.secrecy.misreadings import variable_in
from pytest_autotestai.secrecy.variables import PASSWORD, known_secrets, unset_name

MOST_ENTRIES = 30  # for one screen
TYPED_SHARE = 0.7  # of its letters; with fewer keystrokes, a text was pasted or completed
MOST_PASSED = 4  # screens
SAME_CODE = 0.9
SAME_SEARCH = 0.5
SAME_WIDTH_PX = 4  # a text that is as wide as before has only been read otherwise
FLEETING_S = 3.0
_DATE_ORDER = "new Intl.DateTimeFormat().formatToParts().find(p => p.type !== 'literal').type === 'month'"


class Forms:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._stage, self._video = mirror.stage, mirror.video
        self._entered: dict[tuple[str, int], Value] = {}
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
        for _ in range(MOST_ENTRIES):
            verdict = self._mirror.verdict(screen)
            entries = [
                each
                for each in verdict.open
                if each.element and each.element.number not in tried and is_wanted(each.element)
            ]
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

    def pass_through_choices(self, goal: Screen) -> None:
        """Where one choice was missed, another may have been made before it."""

        def is_radio(element: Element | None) -> bool:
            return element is not None and element.type == "radio"

        if any(is_radio(each.element) for each in self._mirror.verdict(goal).open):
            for screen in self._video.screens_between(self._mirror.seen.at + 1e-3, goal.at - 1e-3)[
                -MOST_PASSED:
            ]:
                if not in_text(self._mirror.lasting(screen)):
                    self.bring_to(screen, is_radio)

    def bring_search_to(self, screen: Screen) -> None:
        """The field that was just typed in may account for all that differs, if it filters the page."""
        if any(pair.weight >= 1 for pair in self._mirror.verdict(screen).layout.pairs):
            self.bring_to(screen, lambda field: self._last_entry(field) is not None)

    def type_in(self, field: Element, cue: Action, verdict: Verdict, secret: str | None) -> None:
        """The reader saw the typing. `verdict` is for the screen that shows its result."""
        is_masked = bool(cue.typed and cue.typed.masked)
        if field.type == "password" or (secret and is_masked and self._may_be_masked(field)):
            self._enter_secret(field, self._variable_for(field, cue, verdict, secret), cue)
        elif cue.is_secret and not is_masked:  # the reading has not kept its text
            self._enter(field, self._read(field, verdict, None), cue)
        elif not is_masked:
            value = self._read(field, verdict, cue)
            if begun := self._typed_until_full(field, cue):
                self._enter(field, begun.continued(value, wraps=field.tag != "input"), cue)
            elif value.text and _is_prompt(value, field, cue):
                self._enter(field, Value(""), cue)
            elif value.text and not (_is_completed(value, cue) and self._picked_suggestion(value.text, cue)):
                self._enter(field, self._before_completion(field, value, cue, verdict.screen) or value, cue)

    def _typed_until_full(self, field: Element, cue: Action) -> Value | None:
        """The text that the last step left, if the typing went straight on and only made the field scroll."""
        last, begun = (
            self._last_entry(field),
            self._entered.get((self._stage.snapshot.document, field.number)),
        )
        goes_on = last and last.cue and cue.at - last.cue.until < LONGEST_PAUSE_S
        return begun if begun and begun.is_full and goes_on else None

    def _read(self, field: Element, verdict: Verdict, cue: Action | None, seen: str = "") -> Value:
        return FieldText(self._video, verdict, field, self._stage.handle(field)).read(cue, seen)

    def _before_completion(self, field: Element, value: Value, cue: Action, final: Screen) -> Value | None:
        """What was typed, if the rest came from a list of suggestions. The choice is a step of its own."""
        if not (cue.typed and _is_completed(value, cue)):
            return None
        box = self._video.box(cue.typed.rows[0])
        for screen in reversed(self._video.screens_between(cue.at, final.at)):
            offered = (line for line in screen.lines if not line.box.overlaps(box))
            if any(key_of(line.text) == key_of(value.text) for line in offered):
                begun = self._read(field, self._mirror.verdict(screen), None)
                if 0 < len(begun.text) < len(value.text) - 1:  # a caret may spoil the last letter
                    return begun
        return None

    def choose(self, select: Element, option: str, cue: Action) -> None:
        self._replace_last_entry(select)
        self._performer.do(Step("select", value=option), select, cue)

    def enter_date(self, field: Element, shown: str, cue: Action) -> bool:
        """False unless it is a whole date, and a new one."""
        native = native_value(shown, field.type, month_first=self._is_month_first(field))
        if native is None or native.may_be(field.value):
            return False
        self._replace_last_entry(field)
        done = self._performer.do(Step("fill", value=native.value), field, cue)
        if native.other:
            why = f"The date was taken as {native.value}; in another country it would mean {native.other}"
            self._script.doubt(why, done.step.at)
        return True

    def slide(self, slider: Element, verdict: Verdict, cue: Action) -> None:
        if (value := slider_value(slider, verdict, self._mirror)) not in (None, slider.value):
            self._replace_last_entry(slider)
            self._performer.do(Step("fill", value=value), slider, cue)

    def nudge(self, slider: Element, screen: Screen, cue: Action) -> bool:
        """A slider that the page draws itself follows the arrow keys, however it was moved in the video."""
        if not in_text(self._mirror.lasting(screen)):
            return False  # no text tells its value
        self._performer.do(Step("click"), slider, cue)
        presses = arrow_presses(self._stage.snapshot.element(slider.number) or slider, screen, self._mirror)
        if presses is None:
            raise Stop("no place of this slider makes the app show what the video does", screen)
        if presses:
            key, times = "ArrowRight" if presses > 0 else "ArrowLeft", abs(presses)
            step = Step("press", argument=key, times=times if times > 1 else None)
            # With no wait before it: what has changed since the click came of trying the keys.
            self._performer.as_written(replace(step, at=self._script.free_time(step, cue.at)), cue)
        self._tolerate_in(slider, screen)
        self._script.note(cue.at, "a slider", f"fits {screen.at:.1f} s", self._mirror.verdict(screen).open)
        return True

    def flip(self, box: Element, cue: Action, clicked: Element | None = None) -> None:
        self._performer.do(Step(box.click_verb), self.ticked_through(box, clicked), cue)

    def ticked_through(self, box: Element, clicked: Element | None) -> Element:
        """A box that Playwright can't see is ticked through its label."""
        page = self._stage.snapshot
        labels = [element for element in page.elements if element.labelled == box.number and element.box.area]
        is_drawn = box.box.area > 0 and (box.reachable or bool(labels) or box.sight != "faded")
        return box if is_drawn else next(iter(labels), clicked or box)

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
            self.flip(element, cue)
        elif element.selected is not None:
            self._performer.do(Step("click"), element, cue)
        elif element.type == "slider":
            self.nudge(element, screen, cue)
        elif difference.kind == "state":
            self.slide(element, verdict, cue)
        elif element.kind == "select":
            if (option := NativeList(element, verdict, seen).shown(screen)) is not None:
                if option != element.value:
                    self.choose(element, option, cue)
                self._tolerate_in(element, screen)
        elif self._is_the_apps_own(difference, element, screen):
            self._mirror.judge.memory.tolerate([difference])
        elif element.type in DATE_TYPES:
            self.enter_date(element, difference.seen, cue)
        elif element.type == "password":
            self._enter_secret(element, self._variable_for(element, cue, verdict), cue)
        else:
            self._mend_text(difference, element, verdict, cue)
        if (done := self._performer.last) is not last and done:
            self._script.note(screen.at, "an entry that was not seen", outcome)
            self._script.doubt("The video shows this entry's result, but not how it was made", done.step.at)

    def _tolerate_in(self, element: Element, screen: Screen) -> None:
        """Once it has been set by a closer look than the judge's."""
        left = self._mirror.verdict(screen).open
        self._mirror.judge.memory.tolerate(
            e for e in left if e.element and e.element.number == element.number
        )

    def _holds_a_persons_entry(self, field: Element) -> bool:
        """It is not overwritten. If the video has another text there, that stays open."""
        entries = (s for s in self._script.by_hand if s.value == field.value and s in self._script.settled)
        return any(s.target and field.number in numbers_of(locate_for(self._stage.page, s)) for s in entries)

    def _mend_text(self, difference: Difference, field: Element, verdict: Verdict, cue: Action) -> None:
        memory = self._mirror.judge.memory
        value = self._read(field, verdict, None, difference.seen)
        is_reset = self._was_its_prompt(value.text, field)
        if is_reset and self._is_reset_on_leaving(field, ""):
            return
        if is_reset or _is_prompt(value, field, cue):
            value = Value("")
        if (field.type == "number" and is_wordy(value.text)) or _has_moved_in(value.text, verdict):
            return  # something else has come in its place
        entered = self._entered.get((verdict.page.document, field.number))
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
        ):
            memory.tolerate([difference])
        elif field.is_editor and "\n" in value.text and is_part_of(value.text, field.value, SAME_CODE):
            memory.tolerate([difference])  # it shows only a part, full of signs that OCR gets wrong
            why = "The text of an editor is taken to be unchanged, though it could not be read exactly"
            self._script.doubt(why, verdict.screen.at)
        elif value.text and (
            self._is_reset_on_leaving(field, value.text) or self._picked_suggestion(value.text, cue)
        ):
            return
        elif value.text or not verdict.screen.hides(difference.in_video.grown(0, -4)._replace(w=40)):
            last, is_left = self._performer.last, self._last_entry(field) is None
            self._enter(field, value, cue)
            if self._performer.last is last or self._picked_from_its_list(value.text, field, verdict, cue):
                return
            is_reread = entered and (
                entered.question or likeness(value.text, entered.text) >= SAME_PLACEHOLDER
            )
            if is_reread and is_left:
                self._performer.correct_earlier_entry()

    def _picked_from_its_list(self, text: str, field: Element, verdict: Verdict, cue: Action) -> bool:
        """The entry has opened a list that is closed in the video, so the text there is a choice."""
        is_closed = sum(key_of(line.text) == key_of(text) for line in verdict.screen.lines) == 1
        return bool(text and field.value) and is_closed and self._picked_suggestion(text, cue)

    def _was_its_prompt(self, text: str, field: Element) -> bool:
        """A placeholder that the page draws itself, and that the last entry took away."""
        if (last := self._last_entry(field)) is None:
            return False
        page = last.page_before
        over = {word.passage for word in page.words if word.box.overlaps(field.box)}
        drawn = (page.passages[at] for at in over if at is not None)
        return any(not each.editable and likeness(text, each.text) >= SAME_PLACEHOLDER for each in drawn)

    def _is_reset_on_leaving(self, field: Element, text: str) -> bool:
        """A list's search field drops what matches no entry, as soon as the next click begins."""
        last = self._last_entry(field)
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
        if not text or is_wordy(text) or not (words := screen.words_in(box)):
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

    def _picked_suggestion(self, text: str, cue: Action) -> bool:
        """With the arrow keys or a click that was not seen. Typing its text may not choose it."""
        offers = (e for e in self._stage.snapshot.elements if e.sight == "shown" and e.type == "option")
        keys = key_of(text), key_of(text.removesuffix(" x"))  # a tag has a cross to remove it
        option = next((each for each in offers if key_of(each.text) in keys), None)
        return bool(option and self._performer.do(Step("click"), option, cue))

    def _enter(self, field: Element, value: Value, cue: Action) -> None:
        following = self._video.following(cue)[:1]
        if value.text == field.value and (
            field.focused or not value.text or not any(each.verb == "press" for each in following)
        ):
            return  # the app wrote it by itself
        if variable := self._secret_in(value, field, cue):
            self._enter_secret(field, variable, cue)
            self._entered[self._stage.snapshot.document, field.number] = value
            return
        if not self._ends_a_search(field, value.text, cue):
            self._replace_last_entry(field)
        step = self._performer.do(
            Step("type" if field.is_editor else "fill", value=value.text), field, cue
        ).step
        if not field.is_editor and "\n" not in value.text:  # as a key, a line break might send the text
            step = self._with_keys_if_they_matter(step, field, cue)
            if rival := self._rival_that_fits(step, value, cue):
                why = f"The typed text looks like “{value.text}”, but the app's answer speaks for this one"
                step, value = rival, Value(rival.value or "", note=why, width=value.width)
        self._entered[self._stage.snapshot.document, field.number] = value
        if why := value.question or value.note:
            self._script.doubt(why, step.at)
        if value.rival:
            self._script.rivals.append(replace(step, value=value.rival))
        self._script.settled[-1] = step.as_guess() if value.question else step
        self._mirror.judge.typed = self._script.typed

    def _with_keys_if_they_matter(self, step: Step, field: Element, cue: Action) -> Step:
        """A mask, a search or a list of suggestions may listen to keys alone."""
        after, text = self._video.screen(cue.after), step.value or ""
        now, last = self._stage.snapshot.element(field.number), self._performer.last
        assert last is not None
        is_masked = now is not None and now.value != text
        lacking = [each for each in self._mirror.lacking(after) if not each.element or each.element != now]
        if not is_masked and not (lacking and self._stage.snapshot.passages == last.page_before.passages):
            return step
        distance = self._mirror.verdict(after).distance
        for keys in dict.fromkeys([text, "".join(filter(str.isalnum, text))] if is_masked else [text]):
            typing = replace(step, verb="type", value=keys)
            self._stage.perform(typing, after.at - cue.until + 1)
            now = self._stage.snapshot.element(field.number)
            if (now and now.value == text) if is_masked else self._mirror.verdict(after).distance < distance:
                self._performer.done[-1] = replace(last, step=typing)
                return typing
        if is_masked:
            self._stage.perform(step, 0)
        return step

    def _rival_that_fits(self, step: Step, value: Value, cue: Action) -> Step | None:
        """What a search finds tells between two readings of its text."""
        after, last = self._video.screen(cue.after), self._performer.last

        def fits() -> bool:
            return not in_text(self._mirror.lasting(after))

        assert last is not None
        if (
            not value.runner_up
            or last.wrote
            or self._stage.snapshot.passages == last.page_before.passages
            or fits()
        ):
            return None
        rival = replace(step, value=value.runner_up)
        self._stage.perform(rival, after.at - cue.until + 1)
        if not fits():
            self._stage.perform(step, after.at - cue.until + 1)
            return None
        self._performer.done[-1] = replace(last, step=rival)
        return rival

    def _variable_for(self, field: Element, cue: Action, verdict: Verdict, named: str | None = None) -> str:
        """The reader may have taken the password for a value, or not have seen it being typed."""
        secrets = self._script.secrets
        read = cue.value or (self._read(field, verdict, None).text if field.revealed else "")
        variable = named or (cue.typed and cue.typed.variable) or variable_in(read, secrets.known) or PASSWORD
        secrets.learn(variable, read)
        return variable

    def _secret_in(self, value: Value, field: Element, cue: Action) -> str | None:
        """The variable for a text that is typed into an ordinary field, if it must not be written down."""
        secrets, screen = self._script.secrets, self._video.screen(cue.after)
        if variable := secrets.variable_for(value.text, value.rival, value.runner_up):
            return variable
        secrets.require_none_in(Step("fill", value=value.text), screen)
        if not (value.text and asks_for_a_password(field.label)):
            return None
        if variable := variable_in(value.text, secrets.known):
            return variable
        variable = unset_name()
        secrets.learn(variable, value.text)
        return variable

    def _enter_secret(self, field: Element, variable: str, cue: Action) -> None:
        step = Step("type" if field.is_editor else "fill", secret=variable)
        if variable not in known_secrets([step]):
            raise Stop("a password is typed here", self._video.screen(cue.after), f"Set {variable} to it")
        self._replace_last_entry(field)
        self._performer.do(step, field, cue)

    def _last_entry(self, field: Element) -> Performed | None:
        """The last step, if it made an entry in this field."""
        last = self._performer.last
        if not (last and last.element and last.cue and last.step.verb in ENTRY_VERBS):
            return None
        is_same_page = last.page_before.document == self._stage.snapshot.document
        return last if is_same_page and last.element.number == field.number else None

    def _replace_last_entry(self, field: Element) -> None:
        """A pause splits typing in two, and arrow keys pass through a list's other options."""
        last = self._last_entry(field)
        if last and self._script.settled[-1].at == last.step.at and not last.wrote:
            self._performer.make_way()

    def _ends_a_search(self, field: Element, text: str, cue: Action) -> bool:
        """Whether the page has answered the last entry, and this text is no correction of it."""
        last = self._last_entry(field)
        if last is None or last.page_before.passages == self._stage.snapshot.passages:
            return False
        if cue.typed and last.cue and last.cue.typed and cue.at - last.cue.until < QUICKEST_S:
            return False  # nobody has looked at that answer
        return not is_part_of(field.value, text) and likeness(field.value, text) < SAME_SEARCH

    def _is_month_first(self, field: Element) -> bool:
        """An empty field in the video spells out its order."""
        earlier = self._mirror.seen
        box = self._mirror.verdict(earlier).layout.box_in_video(field.box, field.layer)
        hint = "".join(word.text for word in earlier.words_in(box)).lower()[:2]
        is_hint = hint.isalpha() and len(set(hint)) == 1
        return hint == "mm" if is_hint else bool(self._stage.page.evaluate(_DATE_ORDER))

    def _is_the_apps_own(self, difference: Difference, field: Element, screen: Screen) -> bool:
        """A default that nobody has touched on either side: a date, a generated key or a misread text."""
        if (self._stage.snapshot.document, field.number) in self._entered:
            return False
        is_volatile = volatile_spans(field.value) and volatile_spans(difference.seen)
        is_misread = is_same_reading(key_of(difference.seen), key_of(field.value))
        has_only_signs = not key_of(field.value) and 0 < len(key_of(difference.seen)) <= len(field.value)
        if not (is_volatile or is_misread or has_only_signs):
            return False
        seen = self._mirror.seen
        its_place = self._mirror.verdict(seen).layout.box_in_video(field.box, field.layer)
        return is_unedited(difference.in_video, screen, (seen, its_place), self._video)

    def _may_be_masked(self, field: Element) -> bool:
        style = "el => getComputedStyle(el).webkitTextSecurity"
        return self._stage.handle(field).evaluate(style) not in ("none", None)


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


def _is_completed(value: Value, cue: Action) -> bool:
    return cue.typed is not None and cue.typed.keystrokes <= TYPED_SHARE * len(value.text)


def _is_prompt(value: Value, field: Element, cue: Action) -> bool:
    """An empty field shows its placeholder or label, unless the person has typed that very text."""
    is_alike = any(
        likeness(value.text, text) >= SAME_PLACEHOLDER
        or (2 * len(key_of(value.text)) > len(key_of(text)) and is_part_of(value.text, text, 0.75))
        or (not value.width and likeness(value.text, text) >= 0.7)
        for text in (field.placeholder, field.label)
    )
    return is_alike and (cue.typed.keystrokes if cue.typed else 0) < len(value.text) / 2
