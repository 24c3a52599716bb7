"""Acts on one cue: as the reader saw it, or as another kind of action that looks the same."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import QUICKEST_S, Attempts
from pytest_autotestai.rehearsal.candidates.aiming import aim_of
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.candidates.keys import shows_again
from pytest_autotestai.rehearsal.candidates.unpointed import placed_click
from pytest_autotestai.rehearsal.cues.clicks import Clicks
from pytest_autotestai.rehearsal.cues.keyboard import Keyboard
from pytest_autotestai.rehearsal.cues.wheel import Wheel
from pytest_autotestai.rehearsal.judge.differences import quoted
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.values.forms import Forms
from pytest_autotestai.rehearsal.video import Screen

NUDGE_PX = 8


class Dispatcher:
    def __init__(
        self,
        mirror: Mirror,
        performer: Performer,
        script: Script,
        attempts: Attempts,
        forms: Forms,
        follow: Callable[[Action], None],
    ) -> None:
        """`follow` is given the second action, where a cue turns out to be two."""
        self._mirror, self._performer, self._script, self._follow = mirror, performer, script, follow
        self._video, self._stage = mirror.video, mirror.stage
        self.clicks = Clicks(mirror, performer, script, attempts, forms)
        self.keyboard = Keyboard(mirror, performer, script, attempts, forms)
        self.wheel = Wheel(mirror, script)

    def is_absorbed(self, cue: Action) -> bool:
        back = self._performer.outside.back_on_page
        began = cue.at if cue.verb == "fill" else min(cue.at, cue.before.at + 1e-2)
        return began <= self._mirror.absorbed or (back is not None and cue.before.at < back.at >= cue.at)

    def stand_before(self, cue: Action) -> Screen:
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

    def act(self, cue: Action, secret: str | None) -> None:
        if cue.verb == "fill":
            if self.keyboard.is_a_controls(cue) and self._clicks_instead(
                self._until_the_next_pause(cue), cue.before.pointer, is_likely=True
            ):
                return
            for point in dict.fromkeys(filter(None, (cue.before.pointer, cue.after.pointer))):
                if self.keyboard.does_more_than_a_key(cue, point) and self._clicks_instead(cue, point):
                    return
            if self.keyboard.type(cue, secret):
                return
            if not self._video.has_pointer and cue.typed and self.keyboard.is_a_ripple(cue):
                self._clicks_instead(cue, cue.typed.rows[0].centre, is_likely=True)
            else:
                self._click_at_the_pointer(cue)
        elif cue.verb == "hover":
            return  # the mouse is there. It becomes a step if the next target needs it
        elif self._only_begins_typing(cue):
            self._script.note(cue.at, cue.verb, "left out: the typing that follows explains it")
        elif cue.verb != "press" and not cue.is_placed and self.keyboard.clears_a_search(cue):
            return
        elif tick := self.wheel.tick_before(cue):
            self.clicks.click(tick)
        elif self._is_only_scrolled(cue):
            self._script.note(cue.at, cue.verb, "left out: the page was only scrolled")
        elif cue.verb == "press":
            if not self.keyboard.press(cue):
                self._click_at_the_pointer(cue)
        elif second := self.clicks.click(cue):
            self._follow(second)

    def clicks_unpointed(self, cue: Action) -> bool:
        """With no pointer to be seen, the reader only guesses at a click's place, or takes it for a key."""
        last = self._performer.last
        click = placed_click(cue, self._mirror)
        if click is None:
            return False
        self._script.note(cue.at, "the pointer", f"seems to be on {quoted(click.name)}")
        self.stand_before(click)
        self.act(click, None)
        return cue.verb != "press" or self._performer.last is not last

    def _until_the_next_pause(self, cue: Action) -> Action:
        """The reader lets typing last while the caret blinks, even past the next click."""
        pauses = (each.before for each in self._video.reading.actions if each.point and not each.likely)
        if not any(cue.until + QUICKEST_S < each.at < cue.after.at for each in pauses):
            return cue
        answers = self._video.screens_between(max(cue.until, cue.before.at) + 1e-3, cue.after.at)
        return replace(cue, after=answers[0].keyframe) if answers else cue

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
        is_again = cue.value == "Escape" and cue.verb == "press"  # a second click closes things too
        if point and (not self.has_clicked(point) or is_again or self._undoes_a_tick(cue)):
            click = replace(cue, verb="click", point=point, name="", value="", typed=None, likely=is_likely)
            self.stand_before(click)
            self.clicks.click(click)
        done = self._performer.last
        return done is not None and done is not last and done.step.verb != "fill"

    def _undoes_a_tick(self, cue: Action) -> bool:
        """The pointer hides the box, but the video has the rows from before the last tick again."""
        last = self._performer.last
        if last is None or last.step.verb not in ("check", "uncheck"):
            return False
        return shows_again(self._mirror.needed(cue), last.page_before)

    def has_clicked(self, point: Point) -> bool:
        """Whether the pointer only rests where the last step left it."""
        last = self._performer.last
        earlier = last.cue.point if last and last.cue else None
        return earlier is not None and math.dist(earlier, point) < NUDGE_PX * self._video.scale

    def _is_only_scrolled(self, cue: Action) -> bool:
        untried = self._stage.view
        if self.wheel.explains(cue):
            return True
        if self._stage.view is not untried:
            self.stand_before(cue)
        return False

    def _only_begins_typing(self, cue: Action) -> bool:
        typing = next(iter(self._video.following(cue)), None)
        if cue.verb != "click" or typing is None or typing.verb != "fill":
            return False
        is_at_once = typing.at - cue.at <= QUICKEST_S  # no hand is that quick
        if is_at_once and not (cue.loads or self._mirror.needed(cue)):
            return True  # the old text was selected, or the caret has come
        clicked = None if is_at_once else cue.point
        return self.keyboard.has_begun(typing, self._video.screen(cue.after), clicked)
