"""Follows the video cue by cue, with the simplest steps that take the page through the same screens."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import QUICKEST_S, Attempts
from pytest_autotestai.rehearsal.candidates.addresses import by_the_browser, links_to
from pytest_autotestai.rehearsal.candidates.aiming import aim_of
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.candidates.keys import going_back, shows_again, unseen_keys
from pytest_autotestai.rehearsal.candidates.pointer import Candidate, entering_a_field
from pytest_autotestai.rehearsal.candidates.unpointed import FAIR, placed_click, suspects
from pytest_autotestai.rehearsal.cues.clicks import CLOSES_WHAT_IS_LACKING, Clicks
from pytest_autotestai.rehearsal.cues.keyboard import Keyboard
from pytest_autotestai.rehearsal.cues.pickers import Pickers
from pytest_autotestai.rehearsal.cues.wheel import Wheel
from pytest_autotestai.rehearsal.hand_edits import HandEdits
from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.judge.flicker import is_flicker
from pytest_autotestai.rehearsal.judge.gained import GainedTexts
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, grave, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, line_keys
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performed, Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import told, unexplained
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen

MISSED_WORDS = 4  # that must differ for a step to count as missed, unless one of them is grave
NUDGE_PX = 8
OPENING_S = 0.8


class Search:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script = mirror, performer, script
        self._video, self._stage = mirror.video, mirror.stage
        self._forms, self._attempts = Forms(mirror, performer, script), Attempts(mirror, performer, script)
        self._pickers = Pickers(mirror, self._attempts, self._forms)
        self._clicks = Clicks(mirror, performer, script, self._attempts, self._forms)
        self._keyboard = Keyboard(mirror, performer, script, self._attempts, self._forms)
        self._wheel = Wheel(mirror, script, self._clicks)
        self.edits = HandEdits(mirror, performer, script, self._keyboard.field_for)
        self._gained = GainedTexts()
        self.has_arrived = False  # at the screen before the latest cue
        self._reached = -1.0  # doubts up to here have had their turn

    def follow(self, cue: Action, secret: str | None = None) -> None:
        self.has_arrived, last = False, self._performer.last
        if self._is_in_another_window(cue):
            self._script.note(cue.at, cue.verb, "left out: it is in another window")
            self._script.doubt(CLOSES_WHAT_IS_LACKING, cue.at)
        elif not self._is_absorbed(cue):
            self._performer.outside.follow_tab(self._video.screen(cue.before))
            cue = self._from_its_beginning(cue)
            if self._arrive(cue) and not self._is_absorbed(cue):
                self.has_arrived, last = True, self._performer.last
                self._act_unless_the_form_differs(cue, secret)
        is_typed = cue.typed and self._performer.last is not last  # or its pauses may still be clicks
        if cue.verb != "hover":  # the last of the strokes may be the caret going, at the next click
            self._reached = max(self._reached, cue.at, cue.until - QUICKEST_S if is_typed else 0)

    def trust(self, step: Step, cue: Action | None) -> None:
        """A person's step, or one that was verified. Only what is grave stays open after it."""
        if cue and cue.before.at >= self._mirror.seen.at and not self._is_absorbed(cue):
            self._tolerate(self._video.screen(cue.before))
        self.has_arrived = False
        if cue and self.edits.leaves_the_target_open(step, cue):
            self._arrive(cue)
            self.has_arrived = True
            self.edits.perform_bound(step, cue)
        else:
            self.has_arrived = True
            self._performer.as_written(step, cue)
        self._reached = max(self._reached, step.at or 0)
        if cue and not any(later.at == step.at for later in list(self._script.coming)[1:]):
            self._reached = max(self._reached, cue.until)
            self.edits.hold(step, cue)
            self._tolerate(self._video.screen(cue.after))

    def let_pass(
        self, screen: Screen, differences: Sequence[Difference], result_of: Performed | None
    ) -> bool:
        """Goes on in spite of all that differs. False if none of that is new, so that it would not help."""
        mirror = self._mirror
        standing = [each for each in differences if each.explanation == "was there before"]
        differing = [*mirror.verdict(screen).open, *standing]
        if not differing:
            return False
        self.edits.overrule(differing)
        self.go_on_from(screen, result_of)
        return True

    def go_on_from(self, screen: Screen, result_of: Performed | None = None) -> None:
        """On a person's word, the page stands for this screen."""
        if result_of and result_of.step.verb not in ("fill", "type"):
            self.expect_the_result(result_of, screen)
        self._mirror.accept(screen)
        self._mirror.absorbed = max(self._mirror.absorbed, screen.at - 1e-3)

    def expect_the_result(self, done: Performed, screen: Screen) -> None:
        self._attempts.expect_the_result(done, screen)

    def is_near(self, screen: Screen) -> bool:
        """Whether nothing differs that would stop the search on its way."""
        return not self._missed(screen) and not any(each.element for each in self._mirror.lacking(screen))

    def reach(self, goal: Screen, until: float, *, may_send: bool = True) -> bool:
        """Explains what has changed in the video with no likely action. True if that took a step."""
        mirror, last, doubts = self._mirror, self._performer.last, self._doubts(until)
        if self._texts(goal) and goal.pointer:
            mirror.point_at(goal.pointer, goal)
        if self._texts(goal) and not self._pickers.choose_from_open_list(goal):
            since = last.cue.until if last and last.cue else 0
            mirror.wait_until(
                lambda: not self._texts(goal), min([goal.at, *(each.at for each in doubts)]) - since
            )
        for doubt in self._doubts_as_they_come(until):
            if mirror.lacking(goal) or self._may_leave_no_trace(doubt) or self._brings_text(doubt):
                self._try_doubt(doubt)
        if mirror.absorbed >= goal.at or (mirror.seen.at > goal.at and self._performer.last is not last):
            return True
        mirror.scroll_like(goal)
        if self._texts(goal) and goal.pointer:
            mirror.point_at(goal.pointer, goal)
        if self._missed(goal):
            mirror.seek(goal)
        self._bring_forms_to(goal, may_send)
        if self._performer.last is not last and self._missed(goal) and self._attempts.is_ahead_of(goal):
            return True
        memory, missed = mirror.judge.memory, self._missed(goal)
        if is_flicker(missed, mirror.verdict(goal), self._video, memory.agreed_texts):
            self._script.note(goal.at, "the screen", "is spoilt, but nothing has changed", missed)
            memory.tolerate(missed)
        if self._missed(goal, least=1):
            self._try_unseen(goal)
            self._try_unreported_clicks(goal)
            if self._performer.last is not last and mirror.seen.at > goal.at:
                return True
            self._bring_forms_to(goal, may_send)
        if self._missed(goal):
            self._forms.bring_search_to(goal)
        if self._performer.last is last and (old := self._scrolled_into_view(goal)):
            self._script.doubt(f"Apart from the flow, {told(old)}", goal.at)
            memory.tolerate(old)
        if missed := self._missed(goal) or [
            each for each in mirror.lacking(goal) if each.element and may_send
        ]:
            self._script.note(goal.at, "the screen", "is not reached", mirror.verdict(goal).open)
            raise unexplained(missed, goal, self._script.typed)
        if mirror.lacking(goal):
            self._gained.note([] if self._wheel.has_only_revealed(goal) else mirror.lasting(goal))
            self._script.note(
                goal.at, "the screen", "differs, but not by the flow", mirror.verdict(goal).open
            )
        mirror.accept(goal)
        return self._performer.last is not last

    def _scrolled_into_view(self, goal: Screen) -> list[Difference]:
        """A little that differs in a part of the page which no action has brought up."""
        missed = self._missed(goal)
        is_telling = (
            size_of(missed) >= OTHER_SCREEN_WORDS
            or grave(missed, self._script.typed, is_result=False)
            or any(map(self.was_clicked_up, missed))
            or (self._performer.last and self._performer.last.wrote)
        )
        return missed if missed and not is_telling and self._wheel.has_only_revealed(goal) else []

    def was_clicked_up(self, difference: Difference) -> bool:
        """Whether it came or went with a click that no step was found for."""
        return any(
            each.in_video.overlaps(difference.in_video) and is_part_of(difference.seen, each.line)
            if each.seen
            else not difference.seen and each.keys == difference.keys
            for each in self._clicks.unanswered
        )

    def _is_in_another_window(self, cue: Action) -> bool:
        """With no pointer, the window's going may be all that the reader saw of a click on the page."""
        video = self._video
        return video.is_in_window(cue) and not (
            video.has_no_place_for(cue) and self._mirror.lasting(video.settled(cue))
        )

    def _is_absorbed(self, cue: Action) -> bool:
        back = self._performer.outside.back_on_page
        began = cue.at if cue.verb == "fill" else min(cue.at, cue.before.at + 1e-2)
        return began <= self._mirror.absorbed or (back is not None and cue.before.at < back.at >= cue.at)

    def _tolerate(self, screen: Screen) -> None:
        self._mirror.scroll_like(screen)
        if not self._missed(screen, least=OTHER_SCREEN_WORDS) and not grave(
            self._texts(screen), self._script.typed, is_result=False
        ):
            self._mirror.accept(screen)

    def _from_its_beginning(self, cue: Action) -> Action:
        """By the time that the reader gives for a click, a menu may be opening or a row be gone."""
        mirror, before = self._mirror, self._video.screen(cue.before)
        if before.at <= mirror.seen.at or cue.verb not in ("click", "press"):
            return cue
        if not (missed := self._missed(before, least=1)):
            return cue
        earlier = self._video.screens_between(max(mirror.seen.at, before.at - OPENING_S), before.at - 1e-3)
        if cue.verb == "press":  # a hint such as "Press Enter" goes first
            if any(each.seen for each in mirror.lasting(before)) or size_of(missed) >= OTHER_SCREEN_WORDS:
                return cue
            earlier = earlier[-1:]
        if cue.verb == "press" or self._video.has_no_place_for(cue):
            fitting = (screen.keyframe for screen in reversed(earlier) if not mirror.lasting(screen))
            return replace(cue, before=next(fitting, cue.before))
        if not cue.point:
            return cue
        point = self._video.point(cue.point)
        for screen in earlier:
            is_there = screen.pointer and math.dist(screen.pointer, point) < NUDGE_PX
            if (is_there or self._has_lost_its_row(point, screen, before)) and not mirror.lasting(screen):
                return replace(cue, before=screen.keyframe)
        return cue

    def _has_lost_its_row(self, point: Point, earlier: Screen, later: Screen) -> bool:
        verdict = self._mirror.verdict(earlier)
        control = binding.element if (binding := bind(point, verdict, CLICKED)) else None
        if control is None or control.kind != "control" or control.submits or verdict.page.floats(control):
            return False
        line = control.box.grown(verdict.page.size[0], 0)
        return any(
            line.overlaps(each.on_page)
            if each.kind == "place"
            else bool(control.item and control.item.covers(each.on_page))
            for each in self._texts(later)
            if not (each.seen or (each.passage and each.passage.floating))
        )

    def _arrive(self, cue: Action) -> bool:
        """Brings the page to the screen before the cue. False if it has gone past that by itself."""
        mirror, after = self._mirror, self._video.screen(cue.after)
        before = self._stand_before(cue)
        mirror.let_old_toasts_pass(before)
        skipped = mirror.lasting(before)
        if cue.verb == "fill" and self._keyboard.has_begun(cue, before):
            return True
        if skipped and self._keyboard.may_load(cue) and not mirror.lacking(after):
            return True
        doubts = self._doubts(cue.at)
        may_have_ticked = cue.verb != "press" or not self._video.has_pointer or doubts
        is_entered = any(
            (each.kind == "value" and each.seen and not each.shown)
            or (may_have_ticked and each.kind == "state" and each.element and each.element.kind == "toggle")
            for each in skipped
        )
        # Then the page is behind, and only looks ahead.
        has_failed = self._clicks.failed_at >= mirror.seen.at or (
            size_of(filter(self.was_clicked_up, mirror.lacking(before))) >= MISSED_WORDS
        )
        if skipped and cue.verb != "fill" and not (is_entered or has_failed) and not mirror.lacking(after):
            has_loaded = 2 * size_of(each for each in skipped if each.shown) >= size_of(skipped)
            # A search that needs no key is ahead of the video. A row that is gone already is not.
            is_needless = has_loaded or (cue.verb == "press" and not doubts)
            is_owed = any(self._brings(doubt, skipped) for doubt in doubts)
            if is_needless and not is_owed and not self._clicks.is_on_a_box(cue):
                self._script.note(cue.at, cue.verb, "left out: the page gets there by itself", skipped)
                mirror.accept(after)
                return False
        if cue.verb == "hover" and not any(each.seen and is_wordy(each.seen) for each in skipped):
            return True  # what it opens may be there already
        if self.reach(before, cue.at, may_send=cue.verb not in ("fill", "hover")):
            self._stand_before(cue)
        return True

    def _stand_before(self, cue: Action) -> Screen:
        """Scrolled and pointed at as just before the cue."""
        mirror = self._mirror
        screen = mirror.screen_before(cue)
        mirror.scroll_like(screen)
        verdict = mirror.verdict(screen)
        if cue.verb == "press" and not mirror.lacking(screen):
            return screen  # the pointer may be on its way, and ahead of the page
        if point := screen.pointer if cue.verb in ("fill", "press") else aim_of(cue, mirror, verdict):
            if cue.likely:
                mirror.let_toast_pass(point, screen)
            binding = bind(point, mirror.verdict(screen), CLICKED, cue.name)
            if binding and binding.element.kind == "control" and cue.verb not in ("fill", "press", "hover"):
                self._stage.note_names(binding.element, self._script.typed)
            mirror.point_at(point, screen)
        return screen

    def _act_unless_the_form_differs(self, cue: Action, secret: str | None) -> None:
        """Whether a click sends the form is only known afterwards."""
        before, last = self._mirror.screen_before(cue), self._performer.last
        gained = self._gained.still_in_the_form(self._mirror.verdict(before))
        if not self._clicks_unpointed(cue):
            self._act(cue, secret)
        if gained and (done := self._performer.last) is not last and done and done.wrote:
            raise unexplained(gained, before, self._script.typed)

    def _act(self, cue: Action, secret: str | None) -> None:
        if cue.verb == "fill":
            if self._keyboard.is_a_controls(cue) and self._clicks_instead(
                cue, cue.before.pointer, is_likely=True
            ):
                return
            for point in dict.fromkeys(filter(None, (cue.before.pointer, cue.after.pointer))):
                if self._keyboard.does_more_than_a_key(cue, point) and self._clicks_instead(cue, point):
                    return
            if self._keyboard.type(cue, secret):
                return
            if not self._video.has_pointer and cue.typed and self._keyboard.is_a_ripple(cue):
                self._clicks_instead(cue, cue.typed.rows[0].centre, is_likely=True)
            else:
                self._click_at_the_pointer(cue)
        elif cue.verb == "hover":
            return  # the mouse is there. It becomes a step if the next target needs it
        elif self._only_begins_typing(cue):
            self._script.note(cue.at, cue.verb, "left out: the typing that follows explains it")
        elif tick := self._wheel.tick_before(cue):
            self._clicks.click(tick)
        elif self._is_only_scrolled(cue):
            self._script.note(cue.at, cue.verb, "left out: the page was only scrolled")
        elif cue.verb == "press":
            if not self._keyboard.press(cue):
                self._click_at_the_pointer(cue)
        elif second := self._clicks.click(cue):
            self.follow(second)

    def _clicks_unpointed(self, cue: Action) -> bool:
        """With no pointer to be seen, the reader only guesses at a click's place, or takes it for a key."""
        last = self._performer.last
        click = placed_click(cue, self._mirror, last.element if last else None)
        if click is None:
            return False
        self._script.note(cue.at, "the pointer", f"seems to be on {quoted(click.name)}")
        self._stand_before(click)
        self._act(click, None)
        return cue.verb != "press" or self._performer.last is not last

    def _click_at_the_pointer(self, cue: Action) -> None:
        """A click's ripple looks like typing, and its answer like that of a key."""
        last = self._performer.last
        if (
            not (cue.loads and last and last.step.verb in ENTRY_VERBS)
            and self._mirror.needed(cue)
            and self._clicks_instead(cue, cue.before.pointer)
            and cue.verb == "press"
        ):
            self._script.doubt(
                f"This looks like {cue.value} in the video, but only a click has its effect", cue.at
            )

    def _clicks_instead(self, cue: Action, point: Point | None, *, is_likely: bool = False) -> bool:
        """True if the click was kept."""
        last = self._performer.last
        if point and (not self._has_clicked(point) or self._undoes_a_tick(cue)):
            click = replace(cue, verb="click", point=point, name="", value="", typed=None, likely=is_likely)
            self._stand_before(click)
            self._clicks.click(click)
        done = self._performer.last
        return done is not None and done is not last and done.step.verb != "fill"

    def _undoes_a_tick(self, cue: Action) -> bool:
        """The pointer hides the box, but the video has the rows from before the last tick again."""
        last = self._performer.last
        if last is None or last.step.verb not in ("check", "uncheck"):
            return False
        return shows_again(self._mirror.needed(cue), last.page_before)

    def _has_clicked(self, point: Point) -> bool:
        """Whether the pointer only rests where the last step left it."""
        last = self._performer.last
        earlier = last.cue.point if last and last.cue else None
        return earlier is not None and math.dist(earlier, point) < NUDGE_PX * self._video.scale

    def _is_only_scrolled(self, cue: Action) -> bool:
        untried = self._stage.view
        if self._wheel.explains(cue):
            return True
        if self._stage.view is not untried:
            self._stand_before(cue)
        return False

    def _only_begins_typing(self, cue: Action) -> bool:
        typing = next(iter(self._video.following(cue)), None)
        if cue.verb != "click" or typing is None or typing.verb != "fill":
            return False
        clicked = cue.point if typing.at - cue.at > QUICKEST_S else None  # no hand is that quick
        return self._keyboard.has_begun(typing, self._video.screen(cue.after), clicked)

    def _texts(self, goal: Screen) -> list[Difference]:
        return in_text(self._mirror.lacking(goal))

    def _missed(self, goal: Screen, least: int = MISSED_WORDS) -> list[Difference]:
        lasting = in_text(self._mirror.lasting(goal))
        is_changed = any(
            each.kind in ("order", "place") or (each.is_near_miss and each.seen and each.shown)
            for each in lasting
        )
        is_grave = least <= MISSED_WORDS and (
            is_changed or grave(lasting, self._script.typed, is_result=False)
        )
        return lasting if size_of(lasting) >= least or is_grave else []

    def _bring_forms_to(self, goal: Screen, may_send: bool) -> None:
        if not self._missed(goal, least=OTHER_SCREEN_WORDS):
            self._forms.pass_through_choices(goal)
            self._forms.bring_to(goal, lambda element: may_send or element.kind == "toggle")
            if may_send:
                self._forms.catch_up(goal)
            else:
                self._forms.put_off(goal)

    def _doubts(self, until: float) -> list[Action]:
        """The pauses that may have been clicks, and further changes under a pointer that has clicked."""
        pauses = [each for each in self._video.reading.actions if not each.likely and self._reached < each.at]
        repeats = [each for each in self._clicks.repeats if self._mirror.seen.at < each.after.at <= until]
        doubts = sorted([*repeats, *pauses], key=lambda each: each.at)
        waiting = (each for each in doubts if each.at <= until and not self._is_absorbed(each))
        return [
            each for each in waiting if not (self.edits.is_deleted(each) or self._video.is_in_window(each))
        ]

    def _doubts_as_they_come(self, until: float) -> Iterator[Action]:
        """One that turns out to be a click may have been followed by a second."""
        waiting, had = self._doubts(until), set[Action]()
        while waiting:
            had.add(doubt := waiting.pop(0))
            yield doubt
            repeats = (each for each in self._doubts(until) if each.at > doubt.at and each not in had)
            waiting = sorted(dict.fromkeys([*waiting, *repeats]), key=lambda each: each.at)

    def _may_leave_no_trace(self, doubt: Action) -> bool:
        """A box that is ticked and unticked again."""
        return len(doubt.answers) > 1

    def _brings_text(self, doubt: Action) -> bool:
        """Such as an error, which may be gone again by the next cue."""
        before, after = self._video.screen(doubt.before), self._video.screen(doubt.after)
        if not doubt.changed or not after.lines:
            return False
        known = " ".join(line.text for line in before.lines)
        return any(len(line.words) > 1 and not is_part_of(line.text, known) for line in after.lines)

    def _brings(self, doubt: Action, lacking: Sequence[Difference]) -> bool:
        """Whether one of these lines came while the pointer paused on a control."""
        before, after = (line_keys(self._video.screen(each).lines) for each in (doubt.before, doubt.after))
        if not any(key_of(each.line) in after - before for each in lacking if each.seen):
            return False
        binding = self._clicks.bound(doubt)[1]
        return binding is not None and binding.element.kind == "control"

    def _try_doubt(self, doubt: Action) -> None:
        """Only if the video changes then, or before the next cue, in a way that the page lacks."""
        mirror, video = self._mirror, self._video
        self._reached = max(self._reached, doubt.at)
        later = (
            each.before
            for each in video.reading.actions
            if each.before.at > doubt.before.at and each.at > doubt.at
        )
        latest = max(next(later, video.reading.last), doubt.after, key=lambda each: each.at)
        if any(cue.typed and cue.before.at <= doubt.before.at for cue in video.following(doubt)[:1]):
            latest = doubt.after  # what comes later is the typing's
        if self._is_absorbed(doubt) or (latest.at <= mirror.seen.at and not self._may_leave_no_trace(doubt)):
            return
        is_overtaken = doubt.before.at < mirror.seen.at and self._missed(video.screen(doubt.before))
        if is_overtaken or self._is_part_of_an_answer(doubt):
            return
        before = self._stand_before(doubt)
        if self._missed(before, least=OTHER_SCREEN_WORDS):
            return
        known = {each.keys for each in mirror.verdict(before).open}
        afters = dict.fromkeys([doubt.after, doubt.after if doubt in self._clicks.repeats else latest])
        news = (
            (after, [e for e in mirror.lasting(video.screen(after)) if e.keys not in known])
            for after in afters
        )
        after, brought = next((each for each in news if each[1]), (doubt.after, []))
        if brought or self._may_leave_no_trace(doubt):
            self._bring_forms_to(before, bool(in_text(brought)))
            mirror.accept(before)
            self._act(replace(doubt, after=after), None)

    def _is_part_of_an_answer(self, doubt: Action) -> bool:
        """A page draws itself bit by bit, and has another control where the pointer still rests."""
        last, page = self._performer.last, self._stage.snapshot
        if not (last and last.element and doubt.point and self._has_clicked(doubt.point)):
            return False
        is_gone = last.page_before.document != page.document or not page.element(last.element.number)
        return is_gone and max([doubt.after.at, *(each.at for each in doubt.answers)]) <= self._mirror.seen.at

    def _try_unreported_clicks(self, goal: Screen) -> None:
        """With no pointer, any screen on the way that the page lacks may be the answer to one."""
        mirror, video = self._mirror, self._video
        screens = [] if video.has_pointer else video.screens_between(mirror.seen.at, goal.at)
        for before, after in pairwise(screens):
            if before.at < mirror.seen.at:
                continue
            if not any(is_wordy(each.seen) for each in self._missed(after)) or self._missed(before):
                continue
            at = (before.at + after.at) / 2
            cue = Action("click", at, at, before.keyframe, after.keyframe, unhovered=mirror.seen.keyframe)
            likeliest, last = suspects(cue, mirror.verdict(before), mirror, least=FAIR), self._performer.last
            # What was clicked last lights up anyway, and must not be sent twice for that.
            if likeliest and not (last and last.element and last.element.box == likeliest[0].box):
                self._clicks_unpointed(replace(cue, likely=False))

    def _try_unseen(self, goal: Screen) -> None:
        seen, lacking, page = self._mirror.seen, self._mirror.lacking(goal), self._stage.snapshot
        cue = Action("press", (seen.at + goal.at) / 2, seen.at, seen.keyframe, goal.keyframe, likely=False)
        candidates = list(unseen_keys(lacking, page, self._performer.last))
        if self._video.leaves_the_page(seen.at, goal.at):
            candidates[:0] = by_the_browser(goal, page, self._script.address_of(goal.path or ""))
        elif not goal.pointer or not seen.pointer:
            note = "The video shows where this link leads, but not the click"
            candidates[:0] = [Candidate(Step("click"), link, note=note) for link in links_to(goal, page)[:1]]
        candidates[:0] = entering_a_field(lacking, self._mirror.verdict(goal))
        candidates[:0] = going_back(lacking, page, self._performer.done)
        self._attempts.first_that_fits(candidates, cue)
