"""Writes the expectations of a step that has brought up a result, and those of the flow's end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.locating.snapshot import Element, Passage, Snapshot
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.rehearsal.expectations.result import Result
from pytest_autotestai.rehearsal.expectations.states import changed_states
from pytest_autotestai.rehearsal.expectations.texts import agreed_passages
from pytest_autotestai.rehearsal.judge.differences import quoted
from pytest_autotestai.rehearsal.live.writes import view_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen

MOST_STATES = 3
_STATE_AFTER = {"check": "expect_checked", "uncheck": "expect_unchecked"}


class Expectations:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._stage, self._script = mirror, mirror.stage, script
        self._visits: dict[str, Snapshot] = {}
        self._first: Snapshot | None = None
        self._states: dict[str, int] = {}  # before the latest step, as long as nothing else is checked

    def visit(self, page: Snapshot) -> None:
        """Call with the page before each step."""
        is_checked = any(each.checks_a_result for each in self._script.settled)
        self._first, self._states = self._first or page, {} if is_checked else self._stage.states()
        self._visits[view_of(page.url)] = page

    def of_step(self, before: Snapshot, screen: Screen, *, wrote: bool) -> None:
        """Opening a page or a menu is no result: the next step needs it anyway."""
        result = self._result(before, [screen])
        is_in_place = view_of(before.url) == view_of(result.after.url)
        steps = [*result.messages(), *self._outputs(before, screen)]
        if wrote or is_in_place:
            steps += [*result.echoes(), *result.numbers(), *result.rows(self._stage.count)]
        if wrote:
            steps += result.changed_since_last_visit()
        self.write(steps or (result.best() if wrote else []))

    def of_end(
        self, step: Step, element: Element | None, before: Snapshot, screens: Sequence[Screen]
    ) -> None:
        result = self._result(before, screens, [line.text for line in self._mirror.video.reading.outcome])
        steps = [
            *result.best(),
            *result.messages(),
            *result.echoes(),
            *result.numbers(),
            *result.rows(self._stage.count),
        ]
        steps += [*result.changed_since_last_visit(), *self._outputs(before, screens[-1])]
        self.write([*self._own_state(step, element, before), *steps])
        if not any(each.verb == "expect" and each.value is None for each in self._latest()):
            is_checked = step.sends or any(each.checks_a_result for each in self._latest())
            if not (is_checked or result.gone() or result.address()):
                self._end_without_a_result(step, result, screens[-1])
            self.write([*result.landmark(), *result.gone()])
        self.write(result.address())
        self._require_the_edited_values(result, screens[-1])
        if failure := result.failure():
            why = f"The video seems to end in an error, {quoted(failure)}. Approve only if that is meant"
            self._script.doubt(why, step.at)

    def sign_of(self, before: Snapshot, *, only_popups: bool) -> list[Step]:
        """One expectation that tells that the last step is over, if there is any."""
        result = self._result(before, [self._mirror.seen])
        unhovered = self._mirror.unhovered.whole_texts
        shown = [
            step for step in result.best() if step.target and (step.target.text or "") in {"", *unhovered}
        ]
        if only_popups:
            popups = {p.text for p in result.after.passages if p.floating and not p.tooltip}
            shown = [step for step in shown if step.target and step.target.text in popups]
        signs = [*shown, *result.address(), *result.gone()]
        return next(([sign] for sign in signs if self._lasts(sign) and self._stage.holds(sign)), [])

    def sign_among(self, late: Sequence[Element]) -> list[Step]:
        """An app may show its first controls long before it has started. `late` came last, in this order."""
        result = self._result(self._stage.snapshot, [self._mirror.seen]) if late else None
        steady = {passage.text for passage in result.landmarks} if result else set()
        for rest in self._mirror.rests:  # what came with the mouse
            steady -= rest.after.whole_texts - rest.before.whole_texts
        targets = (Target(text=each.text) for each in late if each.text in steady)
        return next(([Step("expect", each)] for each in targets if self._stage.count(each) == 1), [])

    def _require_the_edited_values(self, result: Result, screen: Screen) -> None:
        """An app that ignores an edit agrees with the video."""
        replaced = self._script.substitutes.replaced
        texts = [passage.text for passage in result.after.passages if passage.text not in result.untouched]
        for old, new in [] if self._script.closing_expectations else list(replaced.items()):
            if any(old in text for text in texts) and not any(new in text for text in texts):
                del replaced[old]  # a person who is asked may go on
                cause = f"the case enters {quoted(new)}, but the app still shows {quoted(old)}"
                raise Stop(cause, screen, "If that is right, add an `expect` step of your own at the end")

    def _end_without_a_result(self, step: Step, result: Result, screen: Screen) -> None:
        script = self._script
        if hover := self._hover_where_it_was_covered(result):
            self._stage.perform(hover, 0)
            script.settled.append(replace(hover, at=script.free_time(hover, step.at or 0)))
            script.doubt("The `hover` at the end checks that nothing covers the page any more", step.at)
            return
        if self._first and not any(each.checks_a_result for each in script.settled):
            self.write(self._result(self._first, [screen]).best())
        if not any(each.checks_a_result for each in script.settled):
            if state := self._changed_state():
                script.settled.append(state)
                script.doubt(
                    "No text shows what this last step does, so the page's markup is checked", step.at
                )
                return
            raise Stop(
                "nothing that both the video and the app show tells that the last action worked",
                screen,
                "Add an `expect` step for its result",
            )
        script.doubt("No text shows what this last step does, so that is not checked", step.at)

    def _changed_state(self) -> Step | None:
        changed = changed_states(self._states, self._stage.states()) if self._states else ()
        return next((each for each in islice(changed, MOST_STATES) if self._stage.holds(each)), None)

    def _hover_where_it_was_covered(self, result: Result) -> Step | None:
        """A dialog that only fades out still counts as visible, but no longer stops the mouse."""
        before, steady = result.before, {passage.text for passage in result.landmarks}
        for each in result.after.elements if before.document == result.after.document else ():
            was, target = before.element(each.number), Target(text=each.text)
            is_uncovered = was and was.sight == "covered" and each.sight == "shown" and each.reachable
            if is_uncovered and each.text in steady and self._stage.count(target) == 1:
                return Step("hover", target)
        return None

    def _result(self, before: Snapshot, screens: Sequence[Screen], telling: Sequence[str] = ()) -> Result:
        page, memory, view = self._stage.snapshot, self._mirror.judge.memory, self._stage.view
        left_out = {
            word.passage
            for word in page.words
            if memory.is_restless(page, word.box)
            or any(box.distance(word.box.centre) == 0 for box in view.ignored)
        }
        unsteady = {page.passages[index] for index in left_out if index is not None}
        # Replay has no pointer resting where the person's did.
        replayed = {passage.text for passage in self._mirror.unhovered.passages}
        is_hovered = bool(self._mirror.rests) and self._mirror.rests[-1].after.passages == page.passages
        agreed: dict[Passage, None] = {}
        for screen in screens:
            found = agreed_passages(self._mirror.verdict(screen), self._script.typed)
            agreed |= {p: None for p in found if p not in unsteady and (p.text in replayed or not is_hovered)}
        return Result(
            before,
            page,
            self._visits.get(view_of(page.url), before),
            list(agreed),
            self._script,
            frozenset(passage.text for passage in (self._first or before).passages),
            memory.agreed_texts,
            telling,
        )

    def _outputs(self, before: Snapshot, screen: Screen) -> Iterator[Step]:
        """Fields that the app has written into."""
        verdict = self._mirror.verdict(screen)
        page, disputed = verdict.page, {each.element.number for each in verdict.differences if each.element}
        seen = {page.words[at].field for at in verdict.agreed} - disputed
        for field in page.elements if page.document == before.document else ():
            was = before.element(field.number)
            is_new = (
                was and was.frame == field.frame and field.value not in ("", was.value, *self._script.typed)
            )
            is_new = is_new and not field.is_hint
            is_output = is_new and field.kind == "field" and field.number in seen and self._is_steady(field)
            if is_output and (target := self._stage.name(field, self._script.typed)):
                yield Step("expect", target, value=field.value)

    def _is_steady(self, field: Element) -> bool:
        is_dated = any(pattern != r"\d+" for _, _, pattern in volatile_spans(field.value, self._script.typed))
        return not is_dated and field.tag in ("input", "textarea") and self._script.is_public(field.value)

    def _own_state(self, step: Step, element: Element | None, before: Snapshot) -> list[Step]:
        """What the last step did to its own target, if that is still there."""
        page = self._stage.snapshot
        now = page.element(element.number) if element and page.document == before.document else None
        if now is None:
            return []
        if step.verb in _STATE_AFTER:
            return [Step(_STATE_AFTER[step.verb], step.target)]
        is_kept = step.verb in ("fill", "type", "select") and now.kind != "editor" and now.value == step.value
        return [Step("expect", step.target, value=step.value)] if is_kept else []

    def _latest(self) -> list[Step]:
        return list(takewhile(lambda step: step.is_expectation, reversed(self._script.settled)))

    def write(self, steps: Iterable[Step]) -> None:
        following = self._script.following_expectations
        written = [replace(step, guess=None) for step in following if not step.is_guess]
        for step in (each for each in steps if each not in written and not self._script.secrets.are_in(each)):
            if step.verb == "expect" and self._script.substitutes.outdated_in(step):
                continue
            is_new = not any(_implies(each, step) for each in self._latest())
            if is_new and self._lasts(step) and self._stage.holds(step):
                self._script.settled.append(step)

    def _lasts(self, expectation: Step) -> bool:
        return not self._script.substitutes.varies(expectation, self._script.typed)


def _implies(written: Step, step: Step) -> bool:
    if written.verb == step.verb == "expect" and written.target and step.target and step.target.contains:
        return step.target.contains in (
            written.target.text or written.target.contains or written.target.name or ""
        )
    return written == step
