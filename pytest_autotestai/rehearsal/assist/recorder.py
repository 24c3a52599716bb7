"""What a person does in the browser's tabs, as gestures."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

from playwright.sync_api import Error, Frame, JSHandle, Page

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import FRAME_NUMBERS, frames_of
from pytest_autotestai.replay.player import Player, Witness

Mode = Literal["acting", "pointing", "off"]  # in pointing, a click on a field is kept from the page too

_RECORDER = files(__package__).joinpath("recorder.js").read_text("utf-8")
# An address that is typed has no referrer.
_HOW_IT_CAME = """() => {
  const how = performance.getEntriesByType("navigation")[0]?.type;
  return {reload: "reload", back_forward: "back"}[how] ?? (document.referrer ? "left" : "goto");
}"""


@dataclass(frozen=True)
class Gesture:
    kind: str  # a verb; `entry` for typing, `focus` for a click into a field, `left` if the app has moved on
    tab: Page
    path: tuple[int, ...] = ()  # the numbers of its element and of those around it, from the inside
    to: tuple[int, ...] = ()
    value: str | None = field(default=None, repr=False)
    is_secret: bool = False
    trail: tuple[Point, ...] = ()  # where the pointer has been, the latest last
    has_scrolled: bool = False


class Recorder(Witness):
    """As a witness, it stands aside while the rehearsal performs a step."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._handles: dict[Frame, JSHandle] = {}
        self._mode: Mode = "acting"

    @contextmanager
    def recording(self) -> Iterator[None]:
        witnesses = self._player.witnesses
        self._player.witnesses = [self, *witnesses]
        try:
            yield
        finally:
            self._player.witnesses = witnesses
            self._call("remove")
            self._handles.clear()

    def before(self, page: Page, step: Step) -> None:
        self._call("setMode", "off")

    def after(self, page: Page, step: Step) -> None:
        self.listen(self._mode)

    def listen(self, mode: Mode) -> None:
        """In every document that there is now."""
        self._mode, self._handles = mode, {f: self._handles[f] for f in self._call("setMode", mode)}
        self._cover_new_frames()

    def has_acted(self) -> bool:
        """Typing alone is no act yet, since it may go on."""
        answers = self._call("hasActed")
        has_left = any(
            frame not in answers for frame in self._handles if frame == self._player.page.main_frame
        )
        if not has_left:
            self._handles = {frame: self._handles[frame] for frame in answers}
            self._cover_new_frames()
        return has_left or any(answers.values())

    def take(self) -> list[Gesture]:
        answers, page = self._call("take"), self._player.page
        if page.main_frame in self._handles and page.main_frame not in answers:
            page.wait_for_load_state()
            return [Gesture(page.evaluate(_HOW_IT_CAME), page, value=page.url)]
        noted = [(each, frame) for frame, some in answers.items() for each in some]
        return [_gesture(each, frame) for each, frame in sorted(noted, key=lambda pair: pair[0]["at"])]

    def _cover_new_frames(self) -> None:
        for page in self._player.page.context.pages:
            for frame in (each for each in frames_of(page) if each.url and each not in self._handles):
                with suppress(Error):  # it is on its way to another document
                    self._handles[frame] = handle = frame.evaluate_handle(_RECORDER)
                    handle.evaluate("(recorder, mode) => recorder.setMode(mode)", self._mode)

    def _call(self, method: str, argument: str | None = None) -> dict[Frame, Any]:
        """The answers of the documents that are still there."""
        answers = {}
        for frame, handle in self._handles.items():
            with suppress(Error):
                answers[frame] = handle.evaluate(f"(recorder, given) => recorder.{method}(given)", argument)
        return answers


def _gesture(noted: dict[str, Any], frame: Frame) -> Gesture:
    position = frames_of(frame.page).index(frame)
    path, to = (tuple(n + position * FRAME_NUMBERS for n in noted.get(key, ())) for key in ("path", "to"))
    trail = () if position else tuple(Point(*spot) for spot in noted["trail"])
    return Gesture(
        noted["kind"], frame.page, path, to, noted["value"], noted["isSecret"], trail, noted["hasScrolled"]
    )
