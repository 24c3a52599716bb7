"""Decides whether a screen and the page agree, given all that went before."""

from __future__ import annotations

from dataclasses import replace
from weakref import WeakKeyDictionary

from pytest_autotestai.rehearsal.judge.autofill import Autofill
from pytest_autotestai.rehearsal.judge.comparison import Comparison
from pytest_autotestai.rehearsal.judge.differences import Difference, Explanation, Verdict
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.memory import Memory
from pytest_autotestai.rehearsal.judge.places import Places
from pytest_autotestai.rehearsal.judge.states import States
from pytest_autotestai.rehearsal.judge.tips import tips_among
from pytest_autotestai.rehearsal.judge.toasts import unless_under_a_toast
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen


class Judge:
    def __init__(self) -> None:
        self.memory, self._states, self._places = Memory(), States(), Places()
        self.typed: list[str] = []  # what the flow has entered is never taken for a date or an id
        self._autofilled: set[tuple[str, int]] = set()  # fields, by their document and number
        self._comparisons: dict[tuple[Screen, View], Comparison] = {}
        self._since_accepted = WeakKeyDictionary[Comparison, list[Difference]]()

    def layout(self, screen: Screen, view: View) -> Layout:
        return self._comparison(screen, view).layout

    def compare(self, screen: Screen, view: View) -> Verdict:
        comparison = self._comparison(screen, view)
        if comparison not in self._since_accepted:
            self._since_accepted[comparison] = [
                *self._states.differences(screen, view, comparison.layout),
                *self._places.differences(view.page, comparison.layout),
            ]
        found = [*comparison.differences, *self._since_accepted[comparison]]
        differences = [
            replace(each, explanation=each.explanation or self._explanation(each, screen, view, comparison))
            for each in found
        ]
        differences = self._with_tips_explained(differences, comparison)
        return Verdict(
            screen,
            view,
            comparison.layout,
            tuple(unless_under_a_toast(differences, screen, view.page, comparison.layout)),
            comparison.popups,
            self._browsers_lists(comparison, view),
        )

    def _browsers_lists(self, comparison: Comparison, view: View) -> tuple[Autofill, ...]:
        """Those below a field for which the app has opened none, though it had the focus."""
        document, lists = view.page.document, comparison.popups
        self._autofilled |= {(document, each.field.number) for each in lists if each.field.focused}
        return tuple(each for each in lists if (document, each.field.number) in self._autofilled)

    def accept(self, screen: Screen, view: View) -> None:
        """The page stands for this screen from now on: what still differs was there before the next step."""
        verdict = self.compare(screen, view)
        left = (each for each in verdict.differences if each.explanation in (None, "another tip"))
        self.memory.tolerate(each for each in left if each.kind in ("text", "order", "strike"))
        self.memory.note_agreed(view.page, verdict.agreed)
        self.memory.note_passed(screen, view.page)
        self.memory.agreement = self._comparison(screen, view).as_agreement
        unsettled = (e for e in verdict.differences if e.explanation in (None, "out of view"))
        differing = {each.element.number for each in unsettled if each.element}
        self._states.note(screen, view, verdict.layout, differing)
        self._places.note(view.page, verdict.layout)
        self._since_accepted.clear()

    def forget_places(self) -> None:
        self._states, self._places, self.memory.agreement = States(), Places(), None

    def _with_tips_explained(self, differences: list[Difference], comparison: Comparison) -> list[Difference]:
        unsure = [each for each in differences if each.explanation in (None, "changes by itself")]
        since = self.memory.agreement
        tips = set(tips_among(unsure, comparison.as_agreement, since, self.typed)) if since and unsure else ()
        return [replace(each, explanation="another tip") if each in tips else each for each in differences]

    def _comparison(self, screen: Screen, view: View) -> Comparison:
        self._comparisons = {key: each for key, each in self._comparisons.items() if key[1] is view}
        if (screen, view) not in self._comparisons:
            self._comparisons[screen, view] = Comparison(screen, view, self.typed, self.memory)
        return self._comparisons[screen, view]

    def _explanation(
        self, each: Difference, screen: Screen, view: View, comparison: Comparison
    ) -> Explanation | None:
        if any(box.distance(each.on_page.centre) == 0 for box in view.ignored):
            return "ignored"
        if screen.window and screen.window.overlaps(each.in_video.grown(each.in_video.h / 2, 0)):
            return "out of view"
        if any(e.covers(each.in_video, each.element) for e in self._browsers_lists(comparison, view)):
            return "drawn by the browser"
        return self.memory.explains(each, view.page) or (
            "was there before" if comparison.is_unchanged(each, self.memory.agreement) else None
        )
