"""Follows the video cue by cue, with the simplest steps that take the page through the same screens."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import QUICKEST_S, Attempts
from pytest_autotestai.rehearsal.candidates.sizing import Sizing
from pytest_autotestai.rehearsal.cues.beginning import (
    after_an_unfilmed_choice,
    after_the_last_entry,
    from_its_beginning,
    once_a_hover_has_ended,
    where_it_came_to_rest,
)
from pytest_autotestai.rehearsal.cues.clicks import CLOSES_WHAT_IS_LACKING
from pytest_autotestai.rehearsal.cues.dispatcher import Dispatcher
from pytest_autotestai.rehearsal.cues.pointed import (
    follows_a_link,
    is_on_a_box,
)
from pytest_autotestai.rehearsal.gaps import Gaps
from pytest_autotestai.rehearsal.hand_edits import HandEdits
from pytest_autotestai.rehearsal.judge.differences import NEAR_MISS, Difference
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, grave, in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy, likeness
from pytest_autotestai.rehearsal.live.writes import view_of
from pytest_autotestai.rehearsal.mirror import MISSED_WORDS, Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import unexplained
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen


class Search:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script) -> None:
        self._mirror, self._performer, self._script, self._video = mirror, performer, script, mirror.video
        forms, self._attempts = Forms(mirror, performer, script), Attempts(mirror, performer, script)
        self._dispatcher = Dispatcher(mirror, performer, script, self._attempts, forms, self.follow)
        self.edits = HandEdits(mirror, performer, script, self._dispatcher.keyboard.field_for)
        self.gaps = Gaps(mirror, performer, script, self._attempts, forms, self._dispatcher, self.edits)
        self._measured: set[str] = set()  # views
        self.has_arrived = False  # at the screen before the latest cue

    def follow(self, cue: Action, secret: str | None = None) -> None:
        self.has_arrived, last = False, self._performer.last
        self._measure_a_new_page()
        if self._is_in_another_window(cue):
            self._script.note(cue.at, cue.verb, "left out: it is in another window")
            self._script.doubt(CLOSES_WHAT_IS_LACKING, cue.at)
        elif self._is_made_of_clicks(cue):
            self._script.note(cue.at, "typing", "left out: the text changes only where the pointer pauses")
            return
        elif not self._dispatcher.is_absorbed(cue):
            self._performer.outside.follow_tab(self._video.screen(cue.before))
            for retimed in (from_its_beginning, after_the_last_entry, after_an_unfilmed_choice):
                cue = retimed(cue, self._mirror)
            if self._arrive(cue) and not self._dispatcher.is_absorbed(cue):
                self.has_arrived, last = True, self._performer.last
                self._act_unless_the_form_differs(self._aimed(cue), secret)
        is_typed = cue.typed and self._performer.last is not last  # or its pauses may still be clicks
        if cue.verb != "hover":  # the last of the strokes may be the caret going, at the next click
            self.gaps.pass_over(max(cue.at, cue.until - QUICKEST_S if is_typed else 0))

    def trust(self, step: Step, cue: Action | None) -> None:
        """A person's step, or one that was verified. Only what is grave stays open after it."""
        if cue and cue.before.at >= self._mirror.seen.at and not self._dispatcher.is_absorbed(cue):
            self._tolerate(self._video.screen(cue.before))
        self.has_arrived = False
        if cue and self.edits.leaves_the_target_open(step, cue):
            self._arrive(cue)
            self.has_arrived = True
            self.edits.perform_bound(step, cue)
        else:
            self.has_arrived = True
            self._performer.as_written(step, cue)
        self.gaps.pass_over(step.at or 0)
        if cue and not any(later.at == step.at for later in list(self._script.coming)[1:]):
            self.gaps.pass_over(cue.until)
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
        return not self._mirror.missed(screen) and not any(
            each.element for each in self._mirror.lacking(screen)
        )

    def _measure_a_new_page(self) -> None:
        """A sign-in page has too few words to tell a zoom by."""
        mirror, last = self._mirror, self._performer.last
        view, keyframe = view_of(mirror.stage.snapshot.url), mirror.seen.keyframe
        if last is None or view == view_of(last.page_before.url) or view in self._measured:
            return
        self._measured.add(view)
        if Sizing(mirror, self._script, lambda: self._video.screen(keyframe)).refine():
            self._script.note(keyframe.at, "the page", "has got another size")
            mirror.adopt_scale()

    def _is_in_another_window(self, cue: Action) -> bool:
        """With no pointer, the window's going may be all that the reader saw of a click on the page."""
        video = self._video
        return video.is_in_window(cue) and not (
            video.has_no_place_for(cue) and self._mirror.lasting(video.settled(cue))
        )

    def _is_made_of_clicks(self, cue: Action) -> bool:
        """A menu that opens and closes over a field changes its text too. What was typed is entered later."""
        if not cue.typed:
            return False
        pauses = [each for each in self.gaps.doubts(cue.until) if each.at > cue.at and each.answers]
        places = {each.point for each in pauses} - {cue.before.pointer}
        return len(places) > 1 and cue.typed.keystrokes <= 2 * len(places) + 1

    def _tolerate(self, screen: Screen) -> None:
        self._mirror.scroll_like(screen)
        if not self._mirror.missed(screen, least=OTHER_SCREEN_WORDS) and not grave(
            in_text(self._mirror.lacking(screen)), self._script.typed, is_result=False
        ):
            self._mirror.accept(screen)

    def _arrive(self, cue: Action) -> bool:
        """Brings the page to the screen before the cue. False if it has gone past that by itself."""
        mirror, after = self._mirror, self._video.screen(cue.after)
        before = self._dispatcher.stand_before(cue)
        mirror.let_old_toasts_pass(before)
        if caught_up := once_a_hover_has_ended(cue, before, mirror):
            mirror.accept(before := caught_up)
        skipped = mirror.lasting(before)
        if cue.verb == "fill" and self._dispatcher.keyboard.has_begun(cue, before):
            return True
        if skipped and self._dispatcher.keyboard.may_load(cue) and not mirror.lacking(after):
            return True
        doubts = self.gaps.doubts(cue.at)
        may_have_ticked = cue.verb != "press" or not self._video.has_pointer or doubts
        is_entered = any(
            (each.kind == "value" and each.seen and not each.shown)
            or (may_have_ticked and each.kind == "state" and each.element and each.element.kind == "toggle")
            for each in skipped
        )
        # Then the page is behind, and only looks ahead.
        has_failed = self.failed_at >= mirror.seen.at or (
            size_of(filter(self.gaps.was_clicked_up, mirror.lacking(before))) >= MISSED_WORDS
        )
        if (
            skipped
            and cue.verb != "fill"
            and not (is_entered or has_failed)
            and self._is_ahead(skipped, after)
        ):
            has_loaded = 2 * size_of(each for each in skipped if each.shown) >= size_of(skipped)
            # A search that needs no key is ahead of the video. A row that is gone already is not.
            is_needless = has_loaded or (cue.verb == "press" and not doubts)
            is_owed = any(self.gaps.brings(doubt, skipped) for doubt in doubts)
            if is_needless and not (
                is_owed or is_on_a_box(cue, self._mirror) or follows_a_link(cue, self._performer.last, mirror)
            ):
                self._script.note(cue.at, cue.verb, "left out: the page gets there by itself", skipped)
                mirror.accept(after)
                return False
        if cue.verb == "hover" and not any(each.seen and is_wordy(each.seen) for each in skipped):
            return True  # what it opens may be there already
        is_hasty = not doubts and self._dispatcher.keyboard.ends_the_typing(cue)
        if self.gaps.reach(before, cue.at, may_send=cue.verb not in ("fill", "hover"), is_hasty=is_hasty):
            self._dispatcher.stand_before(cue)
        return True

    @property
    def failed_at(self) -> float:
        """When a control last did not do what the video shows."""
        return self._dispatcher.clicks.failed_at

    def _aimed(self, cue: Action) -> Action:
        if (aimed := where_it_came_to_rest(cue, self._mirror)) is not cue:
            self._dispatcher.stand_before(aimed)
        return aimed

    def _is_ahead(self, skipped: Sequence[Difference], after: Screen) -> bool:
        """The text that was just typed may be read otherwise there. It is mended before the next step."""
        if not in_text(skipped):
            return not self._mirror.lacking(after)
        return all(
            each.element and each.element.focused and likeness(each.seen, each.shown) >= NEAR_MISS
            for each in self._mirror.lacking(after)
        )

    def _act_unless_the_form_differs(self, cue: Action, secret: str | None) -> None:
        """Whether a click sends the form is only known afterwards."""
        before, last = self._mirror.screen_before(cue), self._performer.last
        gained = self.gaps.gained.still_in_the_form(self._mirror.verdict(before))
        if not self._dispatcher.clicks_unpointed(cue):
            self._dispatcher.act(cue, secret)
        if gained and (done := self._performer.last) is not last and done and done.wrote:
            raise unexplained(gained, before, self._script.typed)
