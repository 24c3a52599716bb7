"""Performs bound steps after the waits and hovers that a replay will need, and takes them back."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from playwright.sync_api import Error

from pytest_autotestai.cases.describe import describe, describe_target
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.naming import is_brittle
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.outside import Outside
from pytest_autotestai.rehearsal.expectations.choosing import Expectations
from pytest_autotestai.rehearsal.judge.memory import Memory
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.waits import Waits, was_there
from pytest_autotestai.replay.player import FailedStep
from pytest_autotestai.replay.portable import Unmet

MIN_PAUSE_S, MAX_PAUSE_S = 1.6, 4.0  # bounds on how long a restless page is waited for
DOUBLE_CLICK_S = 1.0  # from its first press to the page's answer
SAME_PAGE = 0.9  # share of its texts that a page must have again once a step is taken back


class Performer:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._stage, self._script = mirror, mirror.stage, script
        self.outside, self.expectations = Outside(mirror, script), Expectations(mirror, script)
        self.done: list[Performed] = []
        self._waits = Waits(self._stage, script, self.expectations, self.done)
        self._first_loads: dict[str, str] = {}  # of the documents that were loaded again
        self._has_waited = False  # for the next step, in whose place another was

    @property
    def last(self) -> Performed | None:
        return self.done[-1] if self.done else None

    def target_for(self, element: Element) -> Target:
        target = self._stage.name(element, self._script.typed)
        if target is None:
            raise Stop("its target is on the page, but is not visible", self._mirror.seen)
        return target

    def do(self, step: Step, element: Element | None, cue: Action) -> Performed:
        """Adds the step to the script. One without a target gets the element's."""
        script, settled = self._script, len(self._script.settled)
        trail = tuple(self._mirror.trail if self._mirror.rests else ())
        if element:
            self._scroll_to_reveal(element, cue)
            self._hover_to_reveal(element, cue)
            self._note_unhovered_names(element)
            step = replace(step, target=step.target or self.target_for(element))
        script.secrets.require_none_in(step, self._mirror.video.screen(cue.after))
        step = replace(step, at=script.free_time(step, cue.at))
        if step.verb in ("fill", "type") and step.value in script.substitutes.uniques:
            step = replace(step, value=script.substitutes.uniques[step.value])
        has_waited, self._has_waited = self._has_waited, False
        for wait in [] if has_waited else list(self._waits.before(step, element)):
            self._stage.check(wait)
            script.settled.append(wait)
        if element and element.tag and step.key and not element.frame:
            page = self._mirror.unhovered
            page = page if page.element(element.number) else self._stage.snapshot
            script.clues[step.key] = clues_of(element, page, script.secrets.blanked_as_spelt)
        done = self.as_written(step, cue, element)
        step = self._stage.writes.noted_on(done.step, element, script.typed, script.address_of)
        step = step if all(map(script.is_public, self._stage.writes.paths)) else done.step
        if step.target and is_brittle(step.target):
            script.doubt(
                f"Only markup or position tells this element apart: {describe_target(step.target)}", step.at
            )
        script.settled[-1] = step = self.outside.noted_on(step, cue)
        self.done[-1] = replace(done, step=step, settled_before=settled, trail=trail)
        if self.done[-1].has_crashed:
            screen = self._mirror.video.screen(cue.after)
            raise Stop(f"the app answers {step.sends} with status {step.refused}", screen)
        if self._stage.opened.has_tab:
            self.outside.follow_tab(self._mirror.video.settled(cue))
        return self.done[-1]

    def as_written(self, step: Step, cue: Action | None, element: Element | None = None) -> Performed:
        stage, mirror = self._stage, self._mirror
        done = Performed(
            step, element, cue, stage.snapshot, len(self._script.settled), mirror.judge.memory.mark()
        )
        self.expectations.visit(stage.snapshot)
        self._waits.note_step()
        if cue and (step.accept, step.dismiss) != (None, None):
            self.outside.answer(cue, "prompt", step.accept or step.dismiss or "")
        stored = stage.stored()
        mirror.rests.clear()
        mirror.scrolls.clear()
        step = self._performed(step, cue, may_ask_first=element is not None)
        self._script.settled.append(step)
        mirror.judge.typed = self._script.typed
        wrote = stage.writes.has_written(element)
        has_left = wrote or stage.writes.sent_a_message or stage.opened.is_any
        is_stored = stage.stored() != stored
        done = replace(done, stored_before=stored) if is_stored and not has_left else done
        self.done.append(replace(done, step=step, wrote=wrote, is_final=has_left or is_stored))
        return self.done[-1]

    def note_done(self, step: Step, element: Element | None, cue: Action, page_before: Snapshot) -> None:
        """Adds a step that a person has carried out in the page."""
        script, mark = self._script, self._mirror.judge.memory.mark()
        step = replace(step, target=self.target_for(element) if element else None)
        step = replace(step, at=script.free_time(step, cue.at))
        self.done.append(Performed(step, element, cue, page_before, len(script.settled), mark))
        script.settled.append(step)

    def uncover(self, element: Element, cue: Action) -> None:
        """The video has nothing over the element. Escape closes a menu that was left open."""
        if element.sight != "covered" or self._stage.can_click(element):
            return
        self.do(Step("press", argument="Escape"), None, replace(cue, at=cue.before.at))
        if not self._stage.can_click(element):
            raise Stop(
                "something covers its target that is not in the video, such as a cookie banner",
                self._mirror.video.screen(cue.before),
                "Add a step that closes it, like `- click: Accept`, before this one",
            )
        self._script.doubt(
            "Escape is pressed here to close something that only the app shows, such as a cookie banner",
            cue.before.at,
        )

    def left_no_trace(self, done: Performed) -> bool:
        before, now = done.page_before, self._stage.snapshot
        return not (done.wrote or self._stage.opened.is_any) and _looks(before) == _looks(now)

    def forget(self) -> None:
        """Takes the last step out of the script, with its waits and all that was written after it."""
        done = self.done.pop()
        while self.done and self.done[-1].settled_before >= done.settled_before:
            self.done.pop()
        self._script.cut(done.settled_before)
        self._mirror.judge.typed = self._script.typed

    def make_way(self) -> None:
        """Takes out the last step for another. Its waits stay: new ones would be for its own effect."""
        self.done.pop()
        self._script.cut(len(self._script.settled) - 1)
        self._mirror.judge.typed, self._has_waited = self._script.typed, True

    def checkpoint(self) -> tuple[list[Performed], list[Step]]:
        return list(self.done), list(self._script.settled)

    def take_back_entry(self, field: Element, steps: tuple[list[Performed], list[Step]]) -> None:
        """Gives the field its old text again. `field` and `steps` are from before the entry."""
        done = self.done[-1]
        if done.step.verb in ENTRY_VERBS and not (done.wrote or done.step.secret):
            self._stage.perform(replace(done.step, value=field.value), MIN_PAUSE_S)
            self.forget()
            self.done[:], self._script.settled[:] = steps
            self._mirror.judge.typed = self._script.typed

    def correct_earlier_entry(self) -> bool:
        """The last entry takes the place of the one before it in its field, if nothing came of that."""
        *others, last = self.done
        at = next(
            (n for n in reversed(range(len(others))) if others[n].step.target == last.step.target), None
        )
        if at is None or (earlier := others[at]).step.verb != last.step.verb or not others[at + 1 :]:
            return False
        is_idle = earlier.page_before.passages == others[at + 1].page_before.passages
        is_unsent = not any(map(_may_have_sent, self.done[at:]))
        is_here = earlier.page_before.document == self._stage.snapshot.document
        places = [n for n, step in enumerate(self._script.settled) if step.key == earlier.step.key]
        if not (is_idle and is_unsent and is_here and places):
            return False
        self._script.settle_doubts_about(earlier.step)
        step = replace(self._script.settled[-1], at=earlier.step.at)
        if self._script.settled[-1].is_guess:
            step = step.as_guess()
            if why := self._script.doubt_about(last.step):
                self._script.doubt(why, step.at)
        self._script.settled[places[0]], self.done[at] = step, replace(earlier, step=step)
        self.forget()
        return True

    def undo(self, to: Performed | None = None) -> bool:
        """Brings the page back to before the last step, or `to` a forgotten one, if that repeats no write."""
        done = replace(self.done[-1], page_before=to.page_before) if to else self.done[-1]
        if self.left_no_trace(done):
            self.forget()
            self._stage.restore_focus(done.page_before.focus)
            return True
        if done.is_joined:
            return False
        if done.is_final and not (done.stored_before and self._stage.store(done.stored_before)):
            return False
        self.forget()
        if not self.load_again(done, len(self.done)):
            return False
        for spot in done.trail:  # what had opened under the mouse belongs to the page as it was
            self._mirror.rest_on(spot, self._mirror.seen)
        memory = self._mirror.judge.memory
        return self._mirror.wait_briefly(
            lambda: _is_same_page(done.page_before, self._stage.snapshot, memory)
        )

    def load_again(self, done: Performed, place: int) -> bool:
        """Loads the page of a step that has or had this place in `done`, and repeats the steps on it."""
        first = done.page_before
        while place and not (earlier := self.done[place - 1]).is_final:
            if self._visit_of(earlier.page_before) != self._visit_of(first):
                break
            place -= 1
        try:
            self._stage.repeat(first.url, [each.step for each in self.done[place:]], MIN_PAUSE_S)
        except (Error, Unmet):
            return False
        self._mirror.rests.clear()
        self._first_loads[self._stage.snapshot.document] = self._visit_of(first)[1]
        return True

    def _visit_of(self, page: Snapshot) -> tuple[str, str]:
        return page.url, self._first_loads.get(page.document, page.document)

    def revise(self, step: Step, revised: Step) -> None:
        """In the script alone."""
        settled = self._script.settled
        settled[settled.index(step)] = revised
        self.done[:] = [replace(e, step=revised) if e.step.key == step.key else e for e in self.done]
        self._mirror.judge.typed = self._script.typed

    def _performed(self, step: Step, cue: Action | None, *, may_ask_first: bool) -> Step:
        """A box that asks before it changes is clicked, not checked."""
        stage = self._stage
        filmed_s = self._mirror.video.settled(cue).at - cue.until if cue else MAX_PAUSE_S
        perform = partial(
            stage.perform,
            step,
            min(max(filmed_s, MIN_PAUSE_S), MAX_PAUSE_S),
            partial(self.outside.answer, cue) if cue else None,
        )
        if not (may_ask_first and step.verb in ("check", "uncheck")):
            perform()
            return step
        try:
            with stage.hurried():
                perform()
        except FailedStep as failure:
            if failure.finding.kind != "unmet":
                raise
            stage.settle(MIN_PAUSE_S)
            return replace(step, verb="click")
        return step

    def _hover_to_reveal(self, element: Element, cue: Action) -> None:
        """Hover the text nearest to where the mouse was, since that belongs to the same row or card."""
        rests = list(self._mirror.rests)
        rest = next(
            (r for r in rests if is_hidden(element, r.before) and not is_hidden(element, r.after)), None
        )
        if rest is None:
            return
        page = self._stage.snapshot
        shown = [e for e in page.elements if e.sight == "shown" and not is_hidden(e, rest.before)]
        shown = [e for e in shown if e.text or e.box.distance(rest.spot) == 0]
        if opener := min(shown, key=lambda e: (_row_distance(e.box, rest.spot), e.box.area), default=None):
            self.do(Step("hover"), opener, replace(cue, at=min(cue.at, rest.at)))
            self._stage.settle(HOVER_PAUSE_S)

    def _note_unhovered_names(self, element: Element) -> None:
        """An icon may show its words only under the mouse, and the video's pointer be on those."""
        rests, then = self._mirror.rests, self._mirror.unhovered.element(element.number)
        if rests and then and then.sight == "shown" and then.name != element.name:
            self._stage.point_at(Point(0, 0), HOVER_PAUSE_S)
            self._stage.note_names(element, self._script.typed, anew=True)
            self._stage.point_at(rests[-1].spot, HOVER_PAUSE_S)

    def keep_last_hover(self, screen: Screen) -> None:
        """A video may end on a menu that opens under the pointer."""
        verdict = self._mirror.verdict(screen)
        filmed = {verdict.page.words[at].box.centre for at in verdict.agreed}
        controls = (e for e in verdict.page.elements if e.kind == "control" and e.sight == "shown" and e.text)
        rests = self._mirror.rests
        opened = (e for e in controls if rests and is_hidden(e, rests[0].before))
        entries = [e for e in opened if any(e.box.distance(word) == 0 for word in filmed)]
        if entries[1:]:
            cue = Action("hover", screen.at, screen.at, self._mirror.seen.keyframe, screen.keyframe)
            last = self.last
            self._hover_to_reveal(entries[0], cue)
            if self.last is not last:
                self.expectations.write(
                    [Step("expect", Target(text=entries[0].text, frame=entries[0].frame))]
                )

    def _scroll_to_reveal(self, element: Element, cue: Action) -> None:
        """Playwright scrolls to a target by itself, but only if it is on the page."""
        unscrolled = self._mirror.scrolls.get(element.layer)
        is_hovered = any(
            is_hidden(element, r.before) and not is_hidden(element, r.after) for r in self._mirror.rests
        )
        if unscrolled and not was_there(element, unscrolled) and not is_hovered:
            box = replace(element, number=element.layer or 0, kind="field")
            target = Target(css="html") if element.layer is None else self.target_for(box)
            step = Step("scroll", target, to=self.target_for(element), at=round(cue.at, 1))
            self._script.settled.append(step)  # it has been done

    def merge_repeats(self) -> None:
        """The same click again, with nothing but its result in between, is one step."""
        earlier, last = self.done[-2:] if len(self.done) > 1 else (None, None)
        if not (earlier and last and earlier.cue and last.cue and earlier.cue.point == last.cue.point):
            return
        settled, plain = self._script.settled, replace(last.step, at=None)
        is_same = plain.verb == "click" and replace(earlier.step, at=None, times=None) == plain
        between = settled[settled.index(earlier.step) + 1 : settled.index(last.step)] if is_same else []
        # What opens and closes again is worth an expectation in between.
        is_counting = all(re.search(r"\d", describe(each)) for each in between)
        if (
            is_same
            and is_counting
            and not last.wrote
            and earlier.page_before.document == self._stage.snapshot.document
        ):
            step = replace(earlier.step, times=(earlier.step.times or 1) + 1)
            settled[settled.index(earlier.step) : settled.index(last.step) + 1] = [step]
            self.done[-2:] = [last.joined_to(earlier, step)]

    def merge_into_a_double_click(self) -> None:
        """Its first press selects, and the page answers that before it answers the second."""
        while self.done[1:] and _begins(*self.done[-2:]):
            earlier, last, settled = self.done[-2], self.done[-1], self._script.settled
            step = replace(last.step, at=earlier.step.at)
            settled[settled.index(earlier.step) : settled.index(last.step) + 1] = [step]
            self._script.settle_doubts_about(last.step)
            if earlier.step.key in self._script.clues and step.key:
                self._script.clues[step.key] = self._script.clues[earlier.step.key]
            self.done[-2:] = [last.joined_to(earlier, step)]


def is_hidden(element: Element, page: Snapshot) -> bool:
    then = page.element(element.number)
    return then is None or (then.sight == "faded" and element.sight != "faded")


def _may_have_sent(done: Performed) -> bool:
    """A page may keep what it is sent in its memory alone."""
    is_button = done.element is not None and (done.element.submits or done.element.tag == "button")
    return done.is_final or done.step.verb == "press" or (is_button and done.step.verb == "click")


def _begins(click: Performed, double: Performed) -> bool:
    if (click.step.verb, double.step.verb) != ("click", "dblclick"):
        return False
    is_same = click.step.target == double.step.target
    is_soon = click.cue and double.cue and double.cue.at - click.cue.at < DOUBLE_CLICK_S
    return bool(is_same and is_soon and not click.wrote)


def _row_distance(box: Box, spot: Point) -> float:
    return box.distance(spot) + 4 * max(box.y - spot.y, 0, spot.y - box.bottom)


def _looks(page: Snapshot) -> object:
    texts = [(passage.text, passage.struck) for passage in page.passages if not passage.tooltip]
    controls = [
        (e.kind, e.label, e.value, e.checked, e.markup, e.revealed)
        for e in page.elements
        if e.kind != "plain"
    ]
    return page.document, page.url, texts, controls


def _is_same_page(one: Snapshot, other: Snapshot, memory: Memory) -> bool:
    """A page that is loaded again may draw another tip."""

    def steady_texts(page: Snapshot) -> set[str]:
        restless = {word.passage for word in page.words if memory.is_restless(one, word.box)}
        return {
            p.text for at, p in enumerate(page.passages) if not (p.message or p.tooltip or at in restless)
        }

    texts = steady_texts(one), steady_texts(other)
    entries = [[(e.value, e.checked) for e in page.elements if e.value or e.checked] for page in (one, other)]
    return entries[0] == entries[1] and len(texts[0] & texts[1]) >= SAME_PAGE * len(texts[0] | texts[1])
