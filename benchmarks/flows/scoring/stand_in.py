"""Answers the questions of an assisted rehearsal as the person would who made the recording."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

import pytest
from playwright.sync_api import Error, Locator, Page

from benchmarks.apps.recipe import PASSWORD
from benchmarks.flows.scoring.runs import Seen, TimedStep
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.rehearsal.assist.window import Question, Reply, Window
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.replay.verbs import Hands

MOST_ANSWERS = 30
MOST_PASSED = 2  # true steps that a test may do without, such as a click that changes nothing
LOOK_MS = 3000
_NO_ACTS = ("expect", "hover", "scroll", "goto", "resize", "tab")
_ARE_ONE = """(all, other) => all.some((one) => [[one, other], [other, one]].some(([outer, inner]) =>
  outer === inner || outer.control === inner ||
  (outer.contains(inner) && outer.querySelectorAll("a, button, input, select").length < 2)))"""


class StandIn:
    """It knows the true steps, sees what the test has done so far, and uses only the mouse and the keys."""

    _page: Page  # of the latest step

    def __init__(self, steps: list[TimedStep], seen: Seen) -> None:
        self._steps, self._seen = steps, seen
        self._might_be: dict[str, set[int]] = {}  # a performed step, and the true steps that it does
        self._touches: set[str] = set()  # steps that only click into a field of the flow
        self._unanswered: Question | None = None
        self._tried: set[int] = set()

    def attend(self, patch: pytest.MonkeyPatch) -> None:
        do, ask, reply = Hands.do, Window.ask, Window.reply

        def doing(hands: Hands, step: Step) -> None:
            self._watch(hands.page, step)
            do(hands, step)

        def asking(window: Window, question: Question, *more: Any) -> None:
            ask(window, question, *more)
            self._unanswered = question

        def replying(window: Window) -> Reply | None:
            if question := self._unanswered:
                self._unanswered = None
                self._answer(window.page, question)
            return reply(window)

        patch.setattr(Hands, "do", doing)
        patch.setattr(Window, "ask", asking)
        patch.setattr(Window, "reply", replying)

    def _watch(self, page: Page, step: Step) -> None:
        self._page = page
        if step.verb.startswith(_NO_ACTS):
            return
        matches = self._might_be.setdefault(describe(step), set())
        for number, true in enumerate(self._steps):
            if step.target is None or true.verb == "press":
                matches |= {number} if step.argument == true.value else set()
            elif self._is_on(locate_for(page, step), true):
                is_entry = true.verb in ("fill", "select")
                is_same = bool(step.secret) if true.is_secret else step.value == true.value
                if is_same if is_entry else (step.verb == "dblclick") == (true.verb == "dblclick"):
                    matches.add(number)
                elif is_entry and step.value is None:
                    self._touches.add(describe(step))

    def _is_on(self, target: Locator, true: TimedStep) -> bool:
        with suppress(Error):
            if (element := self._element(true)).count():
                return bool(target.evaluate_all(_ARE_ONE, element.element_handle(timeout=LOOK_MS)))
        return False

    def _element(self, true: TimedStep) -> Locator:
        return self._page.locator(f"css={true.selector}").visible.nth(true.nth)

    def _answer(self, helper: Page, question: Question) -> None:
        seen, labels = self._seen, [button.label for button in question.buttons]
        seen.questions = question.number

        def press(*wanted: str) -> bool:
            label = next((each for start in wanted for each in labels if each.startswith(start)), None)
            if label:
                seen.answers_given.append(f"{question.number}. {question.cause} -> {label}")
                helper.locator("#choices button").nth(labels.index(label)).click()
            return label is not None

        if len(seen.answers_given) > MOST_ANSWERS:
            helper.close()
        elif "Use this text" in labels:
            typed = (each for each in self._steps if each.verb == "fill")
            true = min(typed, key=lambda each: abs(each.at - question.start), default=None)
            helper.get_by_role("textbox").fill(true.value if true else "")
            press("Use this text")
        elif not (press("Accept the dialog") or (self._has_strayed(question) and press("Take back"))):
            true = self._due(question)
            if true and self._show(true):
                seen.answers_given.append(f"{question.number}. {question.cause} -> {true}")
                if true.verb == "fill":
                    helper.get_by_role("button", name="Go on").click()
            elif question.request.startswith("Click what"):
                self._page.get_by_text(self._steps[-1].result).visible.first.click(timeout=LOOK_MS)
            elif self._is_behind(question):
                press("Stop here")
            elif not (question.cause.startswith("Nothing that both") and press("Point at")):
                press("This is fine", "Skip this step", "Stop here")

    def _done(self, question: Question) -> tuple[set[int], list[str]]:
        """The true steps that the test has, and its steps since the last of those."""
        done: set[int] = set()
        strays: list[str] = []
        for step in (each for each in question.steps if each in self._might_be):
            reach = max(done, default=-1) + MOST_PASSED + 1
            if later := [n for n in sorted(self._might_be[step]) if n not in done and n <= reach]:
                done.add(later[0])
                strays = []
            elif step not in self._touches:
                strays.append(step)
        return done, strays

    def _has_strayed(self, question: Question) -> bool:
        """Whether the last steps stand where the video does something else, or nothing."""
        done, strays = self._done(question)
        following = self._steps[max(done, default=-1) + 1 :]
        if not (strays and any(b.label.endswith(strays[-1]) for b in question.buttons)):
            return False
        if not following or following[0].at > question.end:
            return True
        may_be_as_good = len(strays) == 1 and question.title.startswith(("Before", "The end"))
        return not (may_be_as_good and self._is_past(following[0]))

    def _is_behind(self, question: Question) -> bool:
        """Whether the video has done a step for which the test has none. Nobody would call that fine."""
        done, strays = self._done(question)
        following = self._steps[max(done, default=-1) + 1 :]
        return sum(true.at <= question.start for true in following) > len(strays)

    def _is_past(self, true: TimedStep) -> bool:
        return true.verb == "press" or not self._can_do(true)

    def _due(self, question: Question) -> TimedStep | None:
        """The first that the video has done by now and the test has not. An entry can be made up for."""
        done, _ = self._done(question)
        last_act = max((n for n in done if self._steps[n].verb not in ("fill", "select")), default=-1)
        for number, true in enumerate(self._steps):
            is_open = number > last_act and number not in done | self._tried
            if is_open and true.at <= question.end and self._can_do(true):
                self._tried.add(number)
                return true
        return None

    def _can_do(self, true: TimedStep) -> bool:
        return true.verb == "press" or bool(self._element(true).count())

    def _show(self, true: TimedStep) -> bool:
        """Without Playwright's own checks of a click, which the helper keeps from the page."""
        keyboard, mouse = self._page.keyboard, self._page.mouse
        if true.verb == "press":
            keyboard.press(true.value)
            return True
        try:
            element = self._element(true)
            element.hover(timeout=LOOK_MS)
            if true.verb == "select" or element.evaluate("(element) => element.type === 'date'"):
                element.focus()
                keyboard.type(re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\2\3\1", true.value))
                return True
        except Error:
            return False
        for count in range(2 if true.verb == "dblclick" else 1):
            mouse.down(click_count=count + 1)
            mouse.up(click_count=count + 1)
        if true.verb == "fill":
            keyboard.press("ControlOrMeta+a")
            keyboard.type(PASSWORD if true.is_secret else true.value)
        return True
