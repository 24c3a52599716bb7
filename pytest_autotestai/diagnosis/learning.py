"""Takes note of the screen before each step, to be remembered if the case passes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from playwright.sync_api import Error, Page

from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.evidence import Done
from pytest_autotestai.diagnosis.labels import has_picture, labelled_elements
from pytest_autotestai.diagnosis.lookout import MOST_ELEMENTS, Lookout
from pytest_autotestai.diagnosis.memory import Marker, Memory, Sight
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.snapshot import numbers_of, take_snapshot
from pytest_autotestai.replay.player import Player, Witness
from pytest_autotestai.replay.targets import locate_for

_SIZE = "document.getElementsByTagName('*').length"


class Learner(Witness):
    def __init__(self, player: Player, watcher: Watcher, lookout: Lookout, marker: Marker) -> None:
        self._player, self._watcher, self._lookout, self._marker = player, watcher, lookout, marker
        self.key: str | None = None  # of the step that is being done, if it is to be learnt
        self.sights: dict[str, Sight] = {}

    def before(self, page: Page, step: Step) -> None:
        if self.key is None or step.target is None or step.target.frame or step.optional:
            return
        if is_repairable(step):
            locate_for(page, step).first.wait_for()  # as the step is about to
            with suppress(Error):  # the page is on its way to another document
                if page.evaluate(_SIZE) <= MOST_ELEMENTS and (sight := self._sight(page, step)):
                    self.sights[self.key] = sight

    def memory(self, keys: list[str], done: Sequence[Done]) -> Memory:
        """Call once the case has passed."""
        with self._player.watchdog.while_responsive():
            self._lookout.glance()
        marker, base_url = self._marker, self._player.hands.base_url
        sent = [each for each in self._watcher.sent_since(0) if each.is_own(base_url)]
        actions = [each for each in done if not each.step.is_expectation]
        ends = [*(each.turn for each in actions), self._watcher.turn + 1][1:]
        writes = {
            action.key: [
                marker.as_recorded(each.endpoint)
                for each in sent
                if each.is_write and action.turn <= each.turn < end
            ]
            for action, end in zip(actions, ends, strict=True)
            if action.key
        }
        return Memory(
            sights=self.sights,
            writes=writes,
            answered=sorted({marker.of_text(each.endpoint) for each in sent if each.status}),
            left_open=sorted(
                {
                    marker.of_text(each.endpoint)
                    for each in sent
                    if each.answered_in is None and not each.ended
                }
            ),
            failing=sorted({marker.of_failure(each) for each in sent if each.has_failed}),
            alerts=sorted({marker.of_text(each.text) for each in self._lookout.alerts}),
            keys=keys,
        )

    def _sight(self, page: Page, step: Step) -> Sight | None:
        snapshot = take_snapshot(page)
        element = snapshot.element(min(numbers_of(locate_for(page, step)), default=None))
        if element is None:
            return None
        own = (
            each
            for each in labelled_elements(snapshot)
            if element.number in (each.number, each.labelled)
            or snapshot.lies_in(each, element)
            or (element.name and element.name in each.name and each.box.covers(element.box))
        )
        return Sight(
            clues_of(element, snapshot, self._player.without_secrets),
            self._marker.of_screen(snapshot),
            self._marker.of_all(own),
            has_picture(element, snapshot),
        )


def is_repairable(step: Step) -> bool:
    """Not an expectation, unless it only waits for the element of the next action."""
    return not step.is_expectation or step.verb == "expect_ready"
