"""Observes the browser's own bars: where the flow starts, and when a page begins to load."""

from __future__ import annotations

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.window import read_path
from pytest_autotestai.reading.scene import Scene

TYPING_GAP_S = 1.0  # between changes of the bar while an address is typed, since its caret blinks
LOADED_S = 0.45  # of stillness, after which the first page counts as loaded
ICON = 60  # pixels at scale 1 that a tab's spinner or the reload button changes
LONGEST_LOAD_S = 8.0


def path_at(scene: Scene, frame: int) -> str | None:
    bar = scene.window.bar
    return read_path(scene.engine, scene.clean(frame, bar)) if bar else None


def first_frame_of_app(scene: Scene) -> int:
    """Skips the typing of the address, if the recording begins with that."""
    store, bar = scene.store, scene.window.bar
    if not bar:
        return 0
    typing: list[int] = []
    blank = path_at(scene, 0) is None and path_at(scene, len(store) - 1) is not None
    for frame in range(1, len(store)):
        if (
            typing
            and store.times[frame] - store.times[typing[-1]] > TYPING_GAP_S
            and (not blank or path_at(scene, typing[-1]))
        ):
            break
        if scene.change(frame - 1, frame, bar).sharp:
            typing.append(frame)
        elif not typing and not blank and len(scene.change(frame - 1, frame).sharp) > 3:
            return 0
    narrow = [
        frame
        for frame in typing
        if all(box.w < 2 * bar.h for box, _ in scene.change(frame - 1, frame, bar).sharp)
    ]
    if not typing or not (
        blank or (len(narrow) >= 6 and store.times[narrow[-1]] - store.times[narrow[0]] > 1)
    ):
        return 0
    entered = next((frame for frame in typing if narrow and frame > narrow[-1]), typing[-1])
    return _loaded(scene, entered)


def _loaded(scene: Scene, entered: int) -> int:
    store, last = scene.store, entered
    for frame in range(entered + 1, store.frame_at(store.times[entered] + LONGEST_LOAD_S) + 1):
        if (
            store.times[frame] - store.times[last] > LOADED_S
            and store.crop(last, scene.page.grown(-30 * scene.scale)).std() > 2
        ):
            break
        if len(scene.change(frame - 1, frame).sharp) > 2:
            last = frame
    return last


def loading_starts(scene: Scene) -> list[float]:
    """When the bars above the page begin to change, as they do the moment that a link is followed."""
    if not scene.window.bar:
        return []
    page = scene.page
    bars = Box.between(
        page.x, max(0, page.y - 90 * scene.scale), page.x + page.w / 2, scene.window.bar.bottom
    )
    starts, last = [], -1.0
    for frame in range(scene.start + 1, len(scene.store)):
        if any(pixels > ICON * scene.scale**2 for _, pixels in scene.change(frame - 1, frame, bars).sharp):
            at, pointer = scene.store.times[frame], scene.track[frame]
            if at - last > 0.6 and not (pointer and pointer.point.y < page.y):
                starts.append(at)
            last = at
    return starts
