"""Follows the video cue by cue, with the simplest steps that take the page through the same screens."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts, Failure
from pytest_autotestai.rehearsal.candidates.aiming import aim_of
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, TYPED_IN, Binding, bind
from pytest_autotestai.rehearsal.candidates.keys import sending, unseen_keys
from pytest_autotestai.rehearsal.candidates.pointer import Candidate, clicks, flips, stood_for
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict, quoted
from pytest_autotestai.rehearsal.judge.gravity import grave
from pytest_autotestai.rehearsal.judge.keys import key_of, likeness
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop, own_result_hint, told
from pytest_autotestai.rehearsal.values.dates import DATE_TYPES
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.values.lists import NativeList
from pytest_autotestai.rehearsal.video import Screen

HOVER_REACH_PX = 120  # from the pointer, within which a difference may be a tooltip
MISSED_WORDS = 4  # that must differ for a step to count as missed, unless one of them is grave
CHOOSING_S = 12.0  # that a list or a calendar may stay open
SCROLLED_SHARE = 0.6  # of a screen's words that the page has, if scrolling is all that it lacks
PICKER_PX = 330  # the browser's calendar reaches this far from its field


class Search:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage = mirror.video, mirror.stage
        self._forms, self._attempts = Forms(mirror, performer, script), Attempts(mirror, performer, script)
        self._absorbed = -1.0  # cues that begin before this were part of an earlier one
        self._reached = -1.0  # doubts up to here have had their turn
        self._repeats: list[Action] = []
        self._first = mirror.seen

    def follow(self, cue: Action, secret: str | None = None) -> None:
        if self._is_absorbed(cue):
            self._script.note(cue.at, _called(cue), "part of the step before")
            return
        self._performer.outside.follow_tab(self._video.screen(cue.before))
        if self._arrive(cue) and not self._is_absorbed(cue):
            self._act(cue, secret)
        self._reached = max(self._reached, cue.at)

    def trust(self, step: Step, cue: Action | None) -> None:
        """A person's step, or one that was verified. Only what is grave stays open after it."""
        mirror = self._mirror
        if cue and cue.before.at >= mirror.seen.at and not self._is_absorbed(cue):
            self._tolerate(self._video.screen(cue.before))
        if cue and cue.verb == "fill" and step.value and step.value != cue.value:
            mirror.judge.memory.edits.append((cue.value, step.value))
        if cue:
            mirror.foresee([self._video.screen(cue.after)])
        self._performer.as_written(step, cue)
        if step.at is not None:
            self._reached = max(self._reached, step.at)
        if cue and not any(later.at == step.at for later in list(self._script.coming)[1:]):
            self._reached = max(self._reached, cue.until)
            self._tolerate(self._video.screen(cue.after))

    def finish(self) -> None:
        performer, last = self._performer, self._last_screen()
        if performer.last and performer.last.step.download is not None:
            return  # the file is the result
        performer.outside.follow_tab(last)
        self._mirror.scroll_like(last)
        self._bridge(last, self._video.reading.duration)
        acts = [done for done in performer.done if done.step.verb not in ("hover", "goto", "resize")]
        if not acts:
            raise Stop("nothing that the video shows had any effect on the app", last)
        memory, final = self._mirror.judge.memory, acts[-1]
        memory.reopen_since(final.mark)
        if unmet := [each for each in self._mirror.lacking(last) if not self._may_be_hover(each, last)]:
            raise (
                self._missed(unmet, last)
                if last.at > self._mirror.seen.at
                else self._attempts.stop(Failure(tuple(unmet), last))
            )
        standing = [
            each for each in self._mirror.verdict(last).differences if each.explanation == "was there before"
        ]
        if standing := grave(standing, self._script.typed, is_result=True):
            self._script.doubt(f"Apart from the flow, {told(standing)}", last.at)
        screens = [self._video.screen(final.cue.after), last] if final.cue else [last]
        performer.expectations.of_end(final.step, final.element, final.page_before, screens)

    def _last_screen(self) -> Screen:
        """The recorder's own window may come back at the end."""
        video, last = self._video, self._video.screen(self._video.reading.last)
        lacking = {each.keys[0] for each in self._mirror.lacking(last) if each.seen}
        if len(lacking) >= MISSED_WORDS:
            recorder = {
                key_of(line.text) for line in video.screen(video.reading.opening or video.reading.first).lines
            }
            recorder -= {key_of(line.text) for line in self._first.lines}
            if 2 * len(lacking & recorder) >= len(lacking):
                return self._mirror.seen
        return last

    def _is_absorbed(self, cue: Action) -> bool:
        back = self._performer.outside.back_on_page
        return cue.at <= self._absorbed or (
            back is not None and cue.before.at < back.at and cue.at <= back.at
        )

    def _tolerate(self, screen: Screen) -> None:
        mirror = self._mirror
        if not grave(
            (each for each in mirror.verdict(screen).open if not each.element),
            self._script.typed,
            is_result=False,
        ):
            mirror.accept(screen)

    def _arrive(self, cue: Action) -> bool:
        """Brings the page to the screen before the cue. False if it has gone past that by itself."""
        mirror = self._mirror
        before = max(self._video.screen(cue.before), mirror.seen, key=lambda screen: screen.at)
        mirror.scroll_like(before)
        self._point(cue, before)
        after = self._video.screen(cue.after)
        has_skipped = [each for each in mirror.lacking(before) if not self._may_be_hover(each, before)]
        if has_skipped and not mirror.lacking(after) and cue.verb != "fill":
            is_loaded = (
                sum(each.size for each in has_skipped if each.shown)
                >= sum(each.size for each in has_skipped) / 2
            )
            if is_loaded or not self._doubts(cue.at):
                self._script.note(
                    cue.at, _called(cue), "left out: the page gets there by itself", has_skipped
                )
                mirror.accept(after)
                return False
        if self._bridge(before, cue.at, may_send=cue.verb not in ("fill", "hover")):
            mirror.scroll_like(before)
            self._point(cue, before)
        if cue.verb == "press":
            self._take_last_edits(before, after)
        return True

    def _take_last_edits(self, before: Screen, after: Screen) -> None:
        """A letter that is put into the middle of a text looks like the page's answer to a key."""
        for screen in self._video.screens_between(before.at + 1e-3, after.at)[:MISSED_WORDS]:
            lacking = self._mirror.lacking(screen)
            if not all(each.element and likeness(each.seen, each.shown) > 0.5 for each in lacking):
                return
            self._forms.bring_to(screen)

    def _point(self, cue: Action, screen: Screen) -> None:
        verdict = self._mirror.verdict(screen)
        point = screen.pointer if cue.verb in ("fill", "press") else aim_of(cue, self._video, verdict)
        if point is None:
            return
        binding = bind(point, verdict, CLICKED, cue.name)
        if binding and binding.element.kind == "control" and cue.likely and cue.verb != "hover":
            self._stage.note_names(binding.element, self._script.typed)
        self._mirror.point_at(point, screen)

    def _bridge(self, goal: Screen, until: float, *, may_send: bool = True) -> bool:
        """Explains what has changed in the video with no likely action. True if that took a step."""
        mirror, last = self._mirror, self._performer.last
        doubts = self._doubts(until)

        def lacking() -> list[Difference]:
            return [each for each in mirror.lacking(goal) if not each.element]

        if lacking() and goal.pointer:
            mirror.point_at(goal.pointer, goal)
        if lacking() and not self._chose_from_open_list(goal):
            filmed_s = goal.at - (last.cue.until if last and last.cue else 0)
            mirror.wait_until(
                lambda: not lacking(), min(filmed_s, doubts[0].at - mirror.seen.at) if doubts else filmed_s
            )
        for doubt in doubts:
            if mirror.lacking(goal) or self._may_leave_no_trace(doubt):
                self._try_doubt(doubt)
        if self._performer.last is not last:
            mirror.scroll_like(goal)
        if goal.pointer and lacking():
            mirror.point_at(goal.pointer, goal)
        if self._absorbed >= goal.at:
            return True
        if may_send and not self._is_missed(lacking(), goal, least=3 * MISSED_WORDS):
            self._forms.bring_to(goal)
        if self._is_missed(lacking(), goal, least=1):
            self._try_keys(goal)
        if may_send and not self._is_missed(lacking(), goal, least=3 * MISSED_WORDS):
            self._forms.bring_to(goal)
        unmet = [each for each in mirror.lacking(goal) if each.element and may_send]
        if missed := self._is_missed(lacking(), goal, least=MISSED_WORDS) or unmet:
            self._script.note(goal.at, "the screen", "is not reached", mirror.verdict(goal).open)
            raise self._missed(missed, goal)
        if mirror.verdict(goal).open:
            self._script.note(
                goal.at, "the screen", "differs, but not by the flow", mirror.verdict(goal).open
            )
        mirror.accept(goal)
        return self._performer.last is not last

    def _is_missed(self, lacking: list[Difference], goal: Screen, least: int) -> list[Difference]:
        lasting = [each for each in lacking if not self._may_be_hover(each, goal)]
        is_number = any(each.is_near_miss and each.seen and each.shown for each in lasting)
        is_large = sum(each.size for each in lasting) >= least
        is_grave = least <= MISSED_WORDS and (
            is_number or grave(lasting, self._script.typed, is_result=False)
        )
        return lasting if is_large or is_grave else []

    def _may_be_hover(self, difference: Difference, screen: Screen) -> bool:
        """Tooltips come after a delay, and stand where there is room."""
        is_one_sided = not (difference.seen and difference.shown) and not difference.is_in_context
        floats = bool(difference.seen) or bool(difference.passage and difference.passage.tooltip)
        is_near = (
            screen.pointer is not None and difference.in_video.distance(screen.pointer) < HOVER_REACH_PX / 2
        )
        others = (
            each for each in self._mirror.verdict(screen).open if each.seen and each.line != difference.line
        )
        is_alone = not any(
            each.in_video.overlaps(difference.in_video.grown(HOVER_REACH_PX / 2)) for each in others
        )
        return difference.kind == "text" and is_one_sided and floats and is_near and is_alone

    def _missed(self, differences: list[Difference], goal: Screen) -> Stop:
        hint = own_result_hint(differences, self._script.typed)
        advice = ". If something was done here that could not be seen, add a step for it. If this part of the page does not matter, name it under `ignore`"
        return Stop(told(differences) + (hint or advice), goal)

    def _doubts(self, until: float) -> list[Action]:
        """The pauses that may have been clicks, and further changes under a pointer that has clicked."""
        pauses = [
            each
            for each in self._video.reading.actions
            if not each.likely and self._reached < each.at <= until
        ]
        repeats = [
            each for each in self._repeats if each.after.at > self._mirror.seen.at and each.at <= until
        ]
        doubts = sorted([*repeats, *pauses], key=lambda each: each.at)
        return [each for each in doubts if not self._is_absorbed(each)]

    def _may_leave_no_trace(self, doubt: Action) -> bool:
        """A box that is ticked and unticked again."""
        return len(doubt.answers) > 1 and doubt not in self._repeats

    def _try_doubt(self, doubt: Action) -> None:
        mirror, video = self._mirror, self._video
        self._reached = max(self._reached, doubt.at)
        if self._is_absorbed(doubt):
            return
        later = (
            each.before
            for each in video.reading.actions
            if each.before.at > doubt.before.at and each.at > doubt.at
        )
        window = max(next(later, video.reading.last), doubt.after, key=lambda each: each.at)
        if window.at <= mirror.seen.at and not self._may_leave_no_trace(doubt):
            return
        before = max(video.screen(doubt.before), mirror.seen, key=lambda screen: screen.at)
        mirror.scroll_like(before)
        self._point(doubt, before)
        for after in dict.fromkeys([doubt.after, doubt.after if doubt in self._repeats else window]):
            brought = mirror.verdict(video.screen(after)).beyond(mirror.verdict(before))
            brought = [
                each
                for each in grave(brought, self._script.typed, is_result=True)
                if not self._may_be_hover(each, video.screen(after))
            ]
            if brought or self._may_leave_no_trace(doubt):
                if self._is_missed(
                    [each for each in mirror.lacking(before) if not each.element], before, 3 * MISSED_WORDS
                ):
                    return
                if any(not each.element for each in brought):
                    self._forms.bring_to(before)
                mirror.accept(before)
                self._act(replace(doubt, after=after), None)
                return

    def _try_keys(self, goal: Screen) -> None:
        seen = self._mirror.seen
        cue = Action("press", (seen.at + goal.at) / 2, seen.at, seen.keyframe, goal.keyframe, likely=False)
        candidates = unseen_keys(self._mirror.lacking(goal), self._stage.snapshot, self._performer.last)
        self._attempts.first_that_fits(candidates, cue)

    def _act(self, cue: Action, secret: str | None) -> None:
        if cue.verb == "fill":
            self._type(cue, secret)
        elif cue.verb == "hover":
            return  # the mouse is there. It becomes a step if the next target needs it
        elif self._only_scrolls(cue):
            self._script.note(cue.at, _called(cue), "left out: the page was only scrolled")
        elif cue.verb == "press":
            self._press(cue)
        else:
            self._click(cue)

    def _only_scrolls(self, cue: Action) -> bool:
        mirror, after = self._mirror, self._video.screen(cue.after)
        if len(mirror.judge.layout(after, self._stage.view).pairs) < SCROLLED_SHARE * len(
            after.words
        ) or not mirror.scroll_like(after):
            return False
        if not [each for each in self._needed(cue) if not each.element]:
            mirror.accept(after)
            return True
        mirror.scroll_like(mirror.seen)
        self._point(cue, mirror.seen)
        return False

    def _needed(self, cue: Action) -> list[Difference]:
        after = self._video.screen(cue.after)
        return [each for each in self._mirror.lacking(after) if not self._may_be_hover(each, after)]

    def _press(self, cue: Action) -> None:
        needed = self._needed(cue) or self._mirror.lacking(self._video.settled(cue))
        page, last = self._stage.snapshot, self._performer.last
        if not any(not each.element or (each.element.focused and not each.seen) for each in needed):
            self._script.note(cue.at, _called(cue), "left out: the page does not need it")
            return
        keys = list(unseen_keys(needed, page, last))
        read = (
            list(sending(page, last))
            if cue.value == "Enter"
            else [Candidate(Step("press", argument=cue.value))]
        )
        choices = [each for each in keys if each.element and each.element.type == "option"]
        others = [each for each in keys if each.step not in [c.step for c in read] and each not in choices]
        self._attempts.first_that_fits([*choices, *read, *others], cue)

    def _type(self, cue: Action, secret: str | None) -> None:
        mirror = self._mirror
        screen = self._video.screen(cue.typed.keyframe if cue.typed else cue.after)
        mirror.scroll_like(screen)
        field = self._field_for(cue, screen)
        if field is None and self._needed(cue) and cue.point:
            self._click(replace(cue, verb="click", likely=False), opens_a_field=True)
            field = self._field_for(cue, screen)
        if field is None:
            self._script.note(cue.at, _called(cue), "left out: there is no field")
        elif field.kind == "select" or field.type in DATE_TYPES:
            self._pick(field, cue)
        else:
            self._forms.type_in(field, cue, mirror.verdict(screen), secret)
            self._script.note(
                cue.at, _called(cue), "entered", mirror.verdict(self._video.screen(cue.after)).open
            )

    def _field_for(self, cue: Action, screen: Screen) -> Element | None:
        rows = [self._video.box(row) for row in cue.typed.rows] if cue.typed else []
        points = [Point(row.x + min(row.w, row.h) / 2, row.centre.y) for row in rows[:1]]
        for point in points or ([self._video.point(cue.point)] if cue.point else []):
            binding = bind(point, self._mirror.verdict(screen), TYPED_IN, cue.name)
            if binding and not binding.element.locked and binding.element.sight != "covered":
                return binding.element
        return None

    def _click(self, cue: Action, *, opens_a_field: bool = False) -> None:
        mirror, video = self._mirror, self._video
        before = mirror.verdict(max(video.screen(cue.before), mirror.seen, key=lambda screen: screen.at))
        if not before.screen.hidden and self._chose_from_open_list(
            video.screen(cue.opened or cue.after), before
        ):
            return
        point = aim_of(cue, video, before)
        binding = point and bind(point, before, CLICKED, cue.name)
        element = binding and stood_for(binding.element, before.page)
        if element and (element.kind == "select" or element.type in DATE_TYPES) and not element.locked:
            self._pick(element, cue)
        elif cue.opened:  # the reader took two clicks for a choice from a native list
            plain = replace(cue, verb="click", opened=None, choice=None, name="", value="", answers=())
            self._click(
                replace(plain, at=(cue.before.at + cue.opened.at) / 2, until=cue.before.at, after=cue.opened)
            )
            self.follow(
                replace(
                    plain,
                    verb="click" if cue.choice else "press",
                    value="" if cue.choice else "Enter",
                    before=cue.opened,
                    point=cue.choice,
                )
            )
        elif binding and element and element.kind == "toggle":
            self._tick(binding, element, cue, before)
        elif element and element.type == "range":
            self._script.note(cue.at, _called(cue), "a slider is set by its result")
        else:
            self._press_on(binding or None, element or None, cue, opens_a_field)

    def _press_on(
        self, binding: Binding | None, element: Element | None, cue: Action, opens_a_field: bool
    ) -> None:
        page, needed = self._stage.snapshot, self._needed(cue)
        is_control = (
            element is not None and (element.kind == "control" or element.pointed) and not element.takes_text
        )
        if element and element.takes_text:
            needed = [each for each in needed if not each.element]
        following = self._video.following(cue)[:1]
        focuses = (
            element
            and element.takes_text
            and not element.focused
            and any(each.verb == "press" for each in following)
        )
        if not needed and not (cue.likely and (focuses or (is_control and (cue.changed or cue.answers)))):
            self._script.note(cue.at, _called(cue), "left out: the page does not need it")
            return
        candidates: list[Candidate] = []
        if (binding and element and not binding.objection and not element.locked) or (
            element and element.kind == "field"
        ):
            assert binding and element
            self._require_clear(binding, cue)
            candidates += (
                clicks(binding, element, cue, page) if needed else [Candidate(Step("click"), element)]
            )
        if needed and not opens_a_field:
            harmless = [each for each in unseen_keys(needed, page, self._performer.last) if not each.note]
            is_on_nothing = not is_control and not (element and element.takes_text)
            # What a click on nothing does is to close a menu, or to leave a field.
            closes = is_on_nothing and not any(each.seen for each in needed if not each.element)
            candidates = [*harmless, *candidates] if closes else [*candidates, *harmless]
        self._repeats = [
            replace(
                cue,
                verb="click",
                at=earlier.at,
                until=earlier.at,
                before=earlier,
                after=later,
                answers=(),
                likely=False,
            )
            for earlier, later in pairwise(cue.answers)
        ] or self._repeats
        if opens_a_field:
            self._open_field(candidates, cue)
        elif not self._attempts.first_that_fits(candidates, cue) and needed and cue.likely:
            if binding and binding.objection:
                raise Stop(f"its target is not there: {binding.objection}", self._video.screen(cue.before))
            self._script.note(cue.at, _called(cue), "nothing fits; the next screen may tell", needed)

    def _open_field(self, candidates: list[Candidate], cue: Action) -> None:
        """Text that turns into a field when it is clicked."""
        screen = self._video.screen(cue.typed.keyframe if cue.typed else cue.after)
        for candidate in candidates[:2]:
            element = candidate.element
            if element is None or element.link or element.submits:
                return
            self._performer.do(candidate.step, element, cue)
            if self._field_for(cue, screen) or not self._performer.left_no_trace(self._performer.done[-1]):
                return
            self._performer.forget()

    def _tick(self, binding: Binding, toggle: Element, cue: Action, before: Verdict) -> None:
        times = flips(toggle, cue, before, self._mirror)
        needed = [
            each for each in self._needed(cue) if not each.element or each.element.number == toggle.number
        ]
        times = 1 if (needed and times != 2) or (times is None and cue.likely) else times
        if not times or (toggle.type == "radio" and toggle.checked) or toggle.locked:
            self._script.note(cue.at, _called(cue), "left out: the box stays as it is")
            return
        if binding.objection:
            raise Stop(f"its box is not there: {binding.objection}", before.screen)
        self._require_clear(binding, cue)
        if times == 2:
            self._forms.flip(toggle, cue, binding.element)
            toggle = self._stage.snapshot.element(toggle.number) or toggle
        was = self._attempts.expect(cue)
        self._forms.flip(toggle, cue, binding.element)
        if failure := self._attempts.judged(self._performer.done[-1], cue, was):
            raise self._attempts.stop(failure)

    def _pick(self, element: Element, cue: Action) -> None:
        """A native list or calendar belongs to the browser. All that is done in it makes one step."""
        before = self._mirror.verdict(self._mirror.seen)
        if element.kind == "select":
            self._choose(NativeList(element, before), cue, cue.before.at)
            return
        box = before.layout.box_in_video(element.box, element.layer)
        for each in (cue, *self._video.following(cue)):
            reach = 0 if each.verb == "fill" else PICKER_PX
            if each is not cue and not (each.point and box.distance(self._video.point(each.point)) <= reach):
                return
            for screen in (self._video.settled(each), self._video.screen(each.after)):
                if self._forms.enter_date(element, " ".join(word.text for word in screen.words_in(box)), cue):
                    self._absorbed = each.at
                    return

    def _chose_from_open_list(self, screen: Screen, closed: Verdict | None = None) -> bool:
        """With no click to go by, the popup tells which list it was."""
        closed = closed or self._mirror.verdict(self._mirror.seen)
        shown = (each for each in closed.page.elements if each.kind == "select" and each.sight == "shown")
        lists = [
            each
            for each in (NativeList(each, closed) for each in shown if len(each.options) > 2)
            if each.is_open(screen)
        ]
        if not lists or self._mirror.verdict(screen).share < 0.4:
            return False
        nearest = max(
            lists,
            key=lambda each: sum(word.box.y >= each.box.y for word in screen.words_in(each.box.grown(0, 60))),
        )
        seen = self._mirror.seen
        self._choose(
            nearest, Action("select", screen.at, screen.at, seen.keyframe, screen.keyframe), screen.at - 1e-3
        )
        return True

    def _choose(self, native: NativeList, cue: Action, since: float) -> None:
        video, select = self._video, native.element
        elsewhere = (
            each.before.at
            for each in video.following(cue)
            if each.point and (each.verb == "fill" or not native.is_below(video.point(each.point)))
            if not (each.typed and native.box.overlaps(video.box(each.typed.rows[0])))
        )
        opened: Screen | None = None
        for screen in video.screens_between(
            since + 1e-4, min(next(elsewhere, cue.at + CHOOSING_S), cue.at + CHOOSING_S)
        ):
            if native.is_open(screen):
                opened = screen
                continue
            option = native.shown(screen)
            if opened and option is None:
                option = native.last_chosen(opened, screen)
            if option is not None and option != select.value:
                chosen = replace(cue, verb="select", until=screen.at, after=screen.keyframe, answers=())
                self._absorbed = max(cue.at, (opened or screen).at + 0.05 * bool(opened))
                was = self._attempts.expect(replace(chosen, at=self._absorbed))
                self._forms.choose(select, option, chosen)
                if failure := self._attempts.judged(
                    self._performer.done[-1], replace(chosen, at=self._absorbed), was
                ):
                    raise self._attempts.stop(failure)
                return
            if opened:
                self._absorbed = opened.at + 0.05
                break
        self._script.note(cue.at, _called(cue), "left out: the list stays as it is")

    def _require_clear(self, binding: Binding, cue: Action) -> None:
        """Stop rather than act on the wrong one of two like elements, or on one that something covers."""
        element, rival, screen = binding.element, binding.rival, self._video.screen(cue.before)
        if (
            rival
            and (rival.text, rival.kind) == (element.text, element.kind)
            and rival.markup[-1:] == element.markup[-1:]
        ):
            for each in (element, rival):
                if (target := self._stage.name(each, self._script.typed)) and self._script.coming:
                    self._script.rivals.append(replace(self._script.coming[0], target=target, guess=None))
            raise Stop(
                f"two elements fit the video equally well, both {quoted(element.name or element.tag)}. Write this step's target",
                screen,
            )
        if element.sight == "covered" and element.kind != "toggle" and not self._stage.can_click(element):
            self._performer.do(Step("press", argument="Escape"), None, replace(cue, at=cue.before.at - 0.3))
            if not self._stage.can_click(element):
                self._performer.forget()
                raise Stop(
                    "something covers its target that is not in the video, such as a cookie banner. "
                    "Add a step that closes it, like `- click: Accept`, before this one",
                    screen,
                )


def _called(cue: Action) -> str:
    return " ".join(
        filter(
            None, [cue.verb if cue.likely else "a pause", *(quoted(t) for t in (cue.name, cue.value) if t)]
        )
    )
