"""What all parts of one rehearsal share: the page, the video, the script, and how far they have come."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from pytest_autotestai.cases.describe import describe_target
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.locating.naming import is_brittle
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stage import Stage
from pytest_autotestai.rehearsal.video import Video

MIN_PAUSE_S, MAX_PAUSE_S = 1.6, 4.0  # bounds on how long a restless page is waited for
PATIENCE_S = 3.0  # beyond the person's own pause, since this machine may be slower than theirs


class Stop(Exception):
    """The rehearsal can't go on. The message is the cause; the keyframe is what the page should show."""

    def __init__(self, cause: str, keyframe: Keyframe) -> None:
        super().__init__(cause)
        self.keyframe = keyframe


@dataclass(frozen=True)
class Performed:
    step: Step
    element: Element | None
    page_before: Snapshot
    action: Action | None  # None for a step that a person added


@dataclass
class Run:
    stage: Stage
    video: Video
    script: Script
    seen: Keyframe  # the latest screen that the page has been compared with
    handled: set[Action] = field(default_factory=set)
    performed: list[Performed] = field(default_factory=list)

    def following(self, action: Action) -> list[Action]:
        """The likely actions after this one."""
        actions = self.video.reading.actions
        if action in actions:
            return [later for later in actions[actions.index(action) + 1 :] if later.likely]
        return [later for later in actions if later.likely and later.at > action.at]

    def next_screen(self, action: Action) -> Keyframe:
        """The last screen before the person did something else."""
        following = self.following(action)
        return following[0].before if following else self.video.reading.last

    def pause_after(self, action: Action | None) -> float:
        if action is None:
            return MAX_PAUSE_S
        return min(max(self.next_screen(action).at - action.until, MIN_PAUSE_S), MAX_PAUSE_S)

    def doubts_between(self, start: float, end: float, verbs: Sequence[str] = ()) -> list[Action]:
        return [
            action
            for action in self.video.reading.actions
            if not action.likely and start <= action.at <= end and action not in self.handled
            if not verbs or action.verb in verbs
        ]

    def retract(self) -> Performed:
        """Take back the last step, which turned out to have done nothing."""
        self.script.settled.pop()
        return self.performed.pop()

    def target_for(self, element: Element, action: Action) -> Target:
        target = self.stage.name(element, self.script.typed)
        if target is None:
            raise Stop("its target is on the page, but is not visible", action.before)
        if is_brittle(target):
            why = f"Only markup or position tells this element apart: {describe_target(target)}"
            self.script.doubt(why, action.at)
        return target
