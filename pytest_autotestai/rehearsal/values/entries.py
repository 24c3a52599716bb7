"""Makes the step that puts one value into a field, list, box or slider."""

from __future__ import annotations

from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.reading.typed.strokes import LONGEST_PAUSE_S
from pytest_autotestai.rehearsal.attempts import QUICKEST_S
from pytest_autotestai.rehearsal.judge.differences import SAME_PLACEHOLDER, Verdict, is_placeholder
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.keys import has_wide_letters, is_part_of, key_of, likeness
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.values.dates import native_value
from pytest_autotestai.rehearsal.values.scrolling import scrolled_on
from pytest_autotestai.rehearsal.values.sliders import arrow_presses, slider_value
from pytest_autotestai.rehearsal.values.texts import FieldText
from pytest_autotestai.rehearsal.values.value import Value
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.secrecy.labels import asks_for_a_password
from pytest_autotestai.secrecy.misreadings import variable_in
from pytest_autotestai.secrecy.variables import PASSWORD, known_secrets, unset_name

TYPED_SHARE = 0.7  # of its letters; with fewer keystrokes, a text was pasted or completed
SAME_SEARCH = 0.5
_DATE_ORDER = "new Intl.DateTimeFormat().formatToParts().find(p => p.type !== 'literal').type === 'month'"


class Entries:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._stage, self._video = mirror.stage, mirror.video
        self._entered: dict[tuple[str, int], Value] = {}

    def entered_in(self, field: Element) -> Value | None:
        return self._entered.get((self._stage.snapshot.document, field.number))

    def type_in(self, field: Element, cue: Action, verdict: Verdict, secret: str | None) -> None:
        """The reader saw the typing. `verdict` is for the screen that shows its result."""
        is_masked = bool(cue.typed and cue.typed.masked)
        if field.type == "password" or (secret and is_masked and self._may_be_masked(field)):
            self.enter_secret(field, self.variable_for(field, cue, verdict, secret), cue)
        elif cue.is_secret and not is_masked:  # the reading has not kept its text
            self.enter(field, self.read(field, verdict, None), cue)
        elif not is_masked:
            value = self.read(field, verdict, cue)
            if (begun := self._typed_until_full(field, cue)) and not _is_begun_anew(value, begun, field):
                self.enter(field, begun.continued(value, wraps=field.tag != "input"), cue)
            elif value.text and is_prompt(value, field, cue):
                self.enter(field, Value(""), cue)
            elif value.text and not (_is_completed(value, cue) and self.picked_suggestion(value.text, cue)):
                self.enter(field, self._before_completion(field, value, cue, verdict.screen) or value, cue)

    def break_line(self, area: Element) -> None:
        """The typing that follows continues its text."""
        if entered := self.entered_in(area):
            broken = replace(entered, text=f"{entered.text}\n", is_full=True)
            self._entered[self._stage.snapshot.document, area.number] = broken

    def _typed_until_full(self, field: Element, cue: Action) -> Value | None:
        """The text that the last step left, if the typing went straight on and only made the field scroll."""
        last, begun = self.last_entry(field), self.entered_in(field)
        if not (last and last.cue and begun and begun.is_full):
            return None
        return begun if cue.at - last.cue.until < LONGEST_PAUSE_S or begun.text.endswith("\n") else None

    def read(self, field: Element, verdict: Verdict, cue: Action | None, seen: str = "") -> Value:
        """A lone sign of a script that the page lacks is a border, or the caret on a 0."""
        value = FieldText(self._video, verdict, field, self._stage.handle(field)).read(cue, seen)
        is_sign = len(value.text) == 1 and has_wide_letters(value.text)
        return (
            Value("") if is_sign and not any(has_wide_letters(w.text) for w in verdict.page.words) else value
        )

    def _before_completion(self, field: Element, value: Value, cue: Action, final: Screen) -> Value | None:
        """What was typed, if the rest came from a list of suggestions. The choice is a step of its own."""
        if not (cue.typed and _is_completed(value, cue)):
            return None
        box = self._video.box(cue.typed.rows[0])
        for screen in reversed(self._video.screens_between(cue.at, final.at)):
            offered = (line for line in screen.lines if not line.box.overlaps(box))
            if any(key_of(line.text) == key_of(value.text) for line in offered):
                begun = self.read(field, self._mirror.verdict(screen), None)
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
        self.tolerate_in(slider, screen)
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

    def tolerate_in(self, element: Element, screen: Screen) -> None:
        """Once it has been set by a closer look than the judge's."""
        left = self._mirror.verdict(screen).open
        self._mirror.judge.memory.tolerate(
            e for e in left if e.element and e.element.number == element.number
        )

    def picked_suggestion(self, text: str, cue: Action) -> bool:
        """With the arrow keys or a click that was not seen. Typing its text may not choose it."""
        offers = (e for e in self._stage.snapshot.elements if e.sight == "shown" and e.type == "option")
        keys = key_of(text), key_of(text.removesuffix(" x"))  # a tag has a cross to remove it
        option = next((each for each in offers if key_of(each.text) in keys), None)
        return bool(option and self._performer.do(Step("click"), option, cue))

    def enter(self, field: Element, value: Value, cue: Action) -> None:
        following = self._video.following(cue)[:1]
        if value.text == field.value and (
            field.focused or not value.text or not any(each.verb == "press" for each in following)
        ):
            return  # the app wrote it by itself
        if variable := self._secret_in(value, field, cue):
            self.enter_secret(field, variable, cue)
            self._entered[self._stage.snapshot.document, field.number] = value
            return
        if not self._ends_a_search(field, value.text, cue):
            self._replace_last_entry(field)
        is_one_line = "\n" not in value.text
        needs_keys = field.is_editor or (is_one_line and self._stage.hears_keys(field))
        step = self._performer.do(Step("type" if needs_keys else "fill", value=value.text), field, cue).step
        if not field.is_editor and is_one_line:  # as a key, a line break might send the text
            step = step if needs_keys else self._with_keys_if_they_matter(step, field, cue)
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
        is_offered = bool(self._mirror.verdict(after).popups)  # perhaps by the app, in answer to a key
        is_quiet = self._stage.snapshot.passages == last.page_before.passages
        if not is_masked and not ((lacking or is_offered) and is_quiet):
            return step
        distance = self._mirror.verdict(after).distance
        for keys in dict.fromkeys([text, "".join(filter(str.isalnum, text))] if is_masked else [text]):
            typing = replace(step, verb="type", value=keys)
            self._stage.perform(typing, after.at - cue.until + 1)
            now = self._stage.snapshot.element(field.number)
            verdict = self._mirror.verdict(after)
            is_answered = verdict.distance < distance or (is_offered and not verdict.popups)
            if (now and now.value == text) if is_masked else is_answered:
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

    def variable_for(self, field: Element, cue: Action, verdict: Verdict, named: str | None = None) -> str:
        """The reader may have taken the password for a value, or not have seen it being typed."""
        secrets = self._script.secrets
        read = cue.value or (self.read(field, verdict, None).text if field.revealed else "")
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

    def enter_secret(self, field: Element, variable: str, cue: Action) -> None:
        step = Step("type" if field.is_editor else "fill", secret=variable)
        if variable not in known_secrets([step]):
            raise Stop("a password is typed here", self._video.screen(cue.after), f"Set {variable} to it")
        self._replace_last_entry(field)
        self._performer.do(step, field, cue)

    def last_entry(self, field: Element) -> Performed | None:
        """The last step, if it made an entry in this field."""
        last = self._performer.last
        if not (last and last.element and last.cue and last.step.verb in ENTRY_VERBS):
            return None
        is_same_page = last.page_before.document == self._stage.snapshot.document
        return last if is_same_page and last.element.number == field.number else None

    def _replace_last_entry(self, field: Element) -> None:
        """A pause splits typing in two, and arrow keys pass through a list's other options."""
        last = self.last_entry(field)
        if last and self._script.settled[-1].at == last.step.at and not last.wrote:
            self._performer.make_way()

    def _ends_a_search(self, field: Element, text: str, cue: Action) -> bool:
        """Whether the page has answered the last entry, and this text is no correction of it."""
        last = self.last_entry(field)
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

    def _may_be_masked(self, field: Element) -> bool:
        style = "el => getComputedStyle(el).webkitTextSecurity"
        return self._stage.handle(field).evaluate(style) not in ("none", None)


def _is_completed(value: Value, cue: Action) -> bool:
    return cue.typed is not None and cue.typed.keystrokes <= TYPED_SHARE * len(value.text)


def _is_begun_anew(value: Value, begun: Value, field: Element) -> bool:
    """A text that has scrolled fills its field, to within a letter."""
    letter = value.width / max(1, len(value.text))
    has_room = 0 < value.width < field.inside.w - 2 * letter
    return field.tag == "input" and has_room and not scrolled_on(begun.text, value.text)


def is_prompt(value: Value, field: Element, cue: Action) -> bool:
    """An empty field shows its placeholder or label, unless the person has typed that very text."""
    is_alike = is_placeholder(value.text, field) or any(
        likeness(value.text, text) >= SAME_PLACEHOLDER
        or (2 * len(key_of(value.text)) > len(key_of(text)) and is_part_of(value.text, text, 0.75))
        or (not value.width and likeness(value.text, text) >= 0.7)
        for text in (field.placeholder, field.label)
    )
    return is_alike and (cue.typed.keystrokes if cue.typed else 0) < len(value.text) / 2
