"""What all parts of one rehearsal share: the page, the video, the script, and how far they have come."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urljoin, urlsplit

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
    # For an action that opens a dialog or a file chooser: the last thing that the person did in there.
    _closed_by: dict[float, Action] = field(default_factory=dict)

    def absorb(self, action: Action, last: Action) -> None:
        """All up to `last` happened outside the page, and belongs to `action`."""
        self._closed_by[action.at] = last
        self.handled.update(each for each in self.video.reading.actions if action.at <= each.at <= last.at)

    def answered(self, action: Action) -> Action:
        """The action with what it has absorbed."""
        last = self._closed_by.get(action.at)
        return replace(action, until=last.until, after=last.after) if last else action

    def address_of(self, path: str) -> str:
        """From the base URL if the app lies under a prefix, so that the case follows it elsewhere."""
        prefix = urlsplit(urljoin(self.stage.base_url, ".")).path
        is_relative = self.video.footage.reading.start_path is not None and prefix != "/"
        rest = path.removeprefix(prefix)
        return (
            rest if is_relative and ":" not in rest and not (rest != path and rest.startswith("/")) else path
        )

    def following(self, action: Action) -> list[Action]:
        """The likely actions after this one."""
        actions, action = self.video.reading.actions, self._closed_by.get(action.at, action)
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
