"""What the model said about one keyframe, as far as the screen bears it out."""

from __future__ import annotations

from dataclasses import dataclass

from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.model import Keyframe

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Description:
    keyframe: Keyframe
    model: str
    app_name: str = UNKNOWN
    screen_type: str = UNKNOWN
    controls: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    ui_state: str = UNKNOWN
    account: str = UNKNOWN  # or "signed in", or "signed out"
    likely_action: str = UNKNOWN
    icon: str = UNKNOWN  # what the one at `icon_at` looks like; never text that the screen shows
    icon_at: Point | None = None
