"""The waits that a replay needs before a step, and that a rehearsal's slowness hides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.expectations.choosing import Expectations
from pytest_autotestai.rehearsal.live.stage import Stage
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.script import Script

LATE_HANDLER_MS = 150  # replay can reach an element sooner than this after it shows
_DIALOG = Target(role="dialog")


class Waits:
    def __init__(
        self, stage: Stage, script: Script, expectations: Expectations, done: Sequence[Performed]
    ) -> None:
        self._stage, self._script, self._expectations, self._done = stage, script, expectations, done
        self._touched: set[str] = set()  # documents, by steps that were taken back too

    def note_step(self) -> None:
        """Call before each one."""
        self._touched.add(self._stage.snapshot.document)
        if self._stage.has_worked_on and self._script.browser.wait_for_idle is None:
            self._script.browser = replace(self._script.browser, wait_for_idle=True)

    def before(self, step: Step, element: Element | None) -> Iterator[Step]:
        """Playwright waits for a target to exist, but not for the page to finish with the step before."""
        stage, last, typed = self._stage, self._done[-1] if self._done else None, self._script.typed
        if last and last.step.verb != "hover" and not self._script.settled[-1].is_expectation:
            aftermath, focus = stage.aftermath(), stage.snapshot.focus
            # A hint such as "Unsaved changes" holds nothing up, and may not come at replay's pace.
            # Suggestions do: they take the focus as they open.
            only_popups = last.step.verb in ENTRY_VERBS and not aftermath.fetched
            is_named_alike = step.target is not None and _had_its_name(step.target, last.page_before)
            if last.cue and (is_named_alike or was_there(element, last.page_before)):
                yield from self._expectations.sign_of(last.page_before, only_popups=only_popups)
            needs_focus = step.verb in ("press", "fill", "type")
            # A list may give it back to the row that was open, and a key would then go there.
            is_taken = focus is not None and (focus.takes_text or bool(focus.link and element))
            if aftermath.moved_focus and needs_focus and focus and is_taken and focus != element:
                target = stage.name(focus, typed)
                if target and focus.link and target.text:  # a large link is named by a text inside it
                    target = Target(role="link", has_text=target.text)
                wait = Step("expect_focus", target)
                yield from [wait] if target and (focus.takes_text or stage.holds(wait)) else []
            # A dialog takes the focus once it has slid in, and may ignore clicks until then.
            elif aftermath.focused_a_dialog and stage.count(_DIALOG) == 1:
                yield Step("expect_focus", _DIALOG)
        if self._opens_again(step) and last:  # a menu that is still closing would swallow the click
            yield Step("expect_no", last.step.target)
        if element and stage.snapshot.document not in self._touched and not element.frame:
            yield from self._expectations.sign_among(stage.came_after(element, LATE_HANDLER_MS))
        if (subject := element or stage.snapshot.focus) and self._is_handled_late(subject):
            target = step.target or stage.name(subject, typed)
            yield from [Step("expect_ready", target)] if target else []

    def _opens_again(self, step: Step) -> bool:
        """Whether it repeats the click that opened the menu from which the last step chose."""
        if len(self._done) < 2 or step.verb != "click" or self._done[-2].step.target != step.target:
            return False
        last = self._done[-1]
        entry = last.step.target if last.element and last.page_before.floats(last.element) else None
        return bool(entry and self._script.settled[-1].verb != "expect_no" and not self._stage.count(entry))

    def _is_handled_late(self, element: Element) -> bool:
        """Once a page has been waited for, it is ready for the steps that follow."""
        used = [done for done in self._done if done.page_before.document == self._stage.snapshot.document]
        waited = used and any(
            s.verb == "expect_ready" for s in self._script.settled[used[0].settled_before :]
        )
        return not waited and self._stage.unhandled_ms(element) > LATE_HANDLER_MS


def was_there(element: Element | None, page: Snapshot) -> bool:
    return element is None or any(
        (other.kind, other.text, other.label) == (element.kind, element.text, element.label)
        for other in page.elements
    )


def _had_its_name(target: Target, page: Snapshot) -> bool:
    """A target without a role would find whatever had its text or its label before."""
    if target.label:
        return any(target.label in (each.label, each.text) for each in page.elements)
    return target.text in page.whole_texts
