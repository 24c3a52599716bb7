"""Reads a video: runs the observers, has their findings weighed, and describes the result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.geometry import Point
from pytest_autotestai.reading.actions.bursts import NEW_TEXT, Burst, find_bursts
from pytest_autotestai.reading.actions.events import Event
from pytest_autotestai.reading.actions.gestures import AN_ICON, join_gestures
from pytest_autotestai.reading.actions.names import label_of, text_at
from pytest_autotestai.reading.actions.outcome import read_outcome
from pytest_autotestai.reading.actions.traces import rests_from_traces
from pytest_autotestai.reading.actions.weighing import REACTION_S, weigh
from pytest_autotestai.reading.browser.address import first_frame_of_app, loading_starts, path_at
from pytest_autotestai.reading.browser.window import SHRUNK_SCALE, find_resizing, find_window, read_path
from pytest_autotestai.reading.model import Action, Keyframe, Pause, Reading
from pytest_autotestai.reading.ocr.engine import Engine
from pytest_autotestai.reading.ocr.text import read_lines, warm_up
from pytest_autotestai.reading.pixels import resized
from pytest_autotestai.reading.pointer.enlarging import firmer_track
from pytest_autotestai.reading.pointer.rests import Rest, find_rests, point_until
from pytest_autotestai.reading.pointer.spotting import with_spotted
from pytest_autotestai.reading.pointer.tracking import changes_of, follow_pointer
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.threads import in_parallel
from pytest_autotestai.reading.typed.echoes import with_echo
from pytest_autotestai.reading.typed.keystrokes import find_typing
from pytest_autotestai.reading.typed.passwords import without_passwords
from pytest_autotestai.reading.typed.strokes import Typing
from pytest_autotestai.reading.typed.values import Value, read_value
from pytest_autotestai.reading.video.decode import grey_frames
from pytest_autotestai.reading.video.movies import Frame, MovieFilter
from pytest_autotestai.reading.video.store import FrameStore

DECODING_SHARE = 0.6  # of the time that reading takes
UNSURE_VALUE, ILLEGIBLE = 0.8, 0.3  # confidence
REFLOW_S = 0.5  # that a page takes to fit a resized window
SLOW_PAGE_S = 1.5  # from the start of its loading to its first paint
MOST_ANSWERS = 12
SHRUNK_WIDTH = 1000  # pixels; a wider video has letters large enough to read
PRINT_HEIGHT = 13  # CSS pixels that the ink of a usual line takes
REDRAWN = 4 * NEW_TEXT  # more than a hover changes
BLACK = 24  # grey level
STEADY_S = 0.3  # of stillness that make a keyframe


@dataclass(frozen=True)
class Study:
    """A reading, with the observations that led to it."""

    reading: Reading
    scene: Scene
    rests: list[Rest]
    bursts: list[Burst]


def study_video(video: Path, engine: Engine, progress: Callable[[float], None]) -> Study:
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(warm_up, engine)
        store = store_of(grey_frames(video, lambda share: progress(DECODING_SHARE * share)))
        meanwhile.submit(_read_the_address_ahead, engine, store)
        scene = _enlarged_if_shrunk(scene_of(engine, store), video)
    progress(0.75)
    study = study_scene(scene)
    if not any(action.likely for action in study.reading.actions):
        raise UnreadableVideo(
            f"{video.name} shows no click, typing or key press in its {store.end:.0f} seconds. "
            "Record the browser while you use the app."
        )
    progress(1)
    return study


def _read_the_address_ahead(engine: Engine, store: FrameStore) -> None:
    """While the pointer is followed, which takes one core. The engine remembers what it has read."""
    if bar := find_window(engine, store, []).bar:
        for frame in (0, len(store) - 1):
            read_path(engine, store.crop(frame, bar))


def store_of(frames: Iterable[Frame]) -> FrameStore:
    movies = MovieFilter()
    return FrameStore.of(movies.passing(_from_the_first_picture(frames))).without(movies.found)


def _from_the_first_picture(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Some recorders begin on black. The first picture then stands for that time too."""
    later, black = iter(frames), None
    for at, picture in later:
        if picture.max() > BLACK:
            yield black[0] if black else at, picture
            break
        black = black or (at, picture)
    else:
        yield from [black] if black else []
    yield from later


def scene_of(engine: Engine, store: FrameStore, smaller: Scene | None = None) -> Scene:
    """`smaller` is the same video, before it was enlarged."""
    moved = changes_of(store)
    track = with_spotted(store, follow_pointer(store, moved), moved)
    track = firmer_track(store, track, smaller.store, smaller.track) if smaller else track
    window = find_window(engine, store, track)
    start = first_frame_of_app(Scene(engine, store, track, window))
    resizing = find_resizing(store, window, start)
    return Scene(
        engine, store, track, replace(window, page=resizing.before) if resizing else window, start, resizing
    )


def _enlarged_if_shrunk(scene: Scene, video: Path) -> Scene:
    """A pointer that is only found at twice the size tells of shrinking too."""
    if scene.store.box.w > SHRUNK_WIDTH:
        return scene
    scale = min(scene.scale, _scale_by_print(scene))
    is_shrunk, times = scale < SHRUNK_SCALE, 2 if 2 * scale > SHRUNK_SCALE else 3
    if any(scene.track) and not is_shrunk:
        return scene
    size = times * scene.store.box.w, times * scene.store.box.h
    frames = ((at, resized(frame, size)) for at, frame in grey_frames(video, lambda share: None))
    larger = scene_of(scene.engine, store_of(frames), scene)
    return larger if is_shrunk or any(larger.track) else scene


def _scale_by_print(scene: Scene) -> float:
    """Headings are larger, so the smaller lines tell."""
    page = scene.store.crop(len(scene.store) - 1, scene.page)
    lines = read_lines(scene.engine, resized(page, (2 * scene.page.w, 2 * scene.page.h)), 1)
    heights = sorted(line.box.h / 2 for line in lines if sum(map(str.isalpha, line.text)) > 3)
    return heights[len(heights) // 3] / PRINT_HEIGHT if heights else 1


def study_scene(scene: Scene) -> Study:
    store, resizing = scene.store, scene.resizing
    fills = _fills(scene)
    typings = [fill.typing for fill in fills if fill.typing]
    rests = [rest for rest in find_rests(store, scene.track) if rest.last > scene.start]
    pauses = [rest for rest in rests if rest.is_pause]
    cuts = {
        min(rest.last, store.frame_at(at)) + 1 for rest in pauses for at in (rest.at + REACTION_S, rest.until)
    }
    bursts = find_bursts(scene, typings, cuts)
    if resizing:
        bursts = [burst for burst in bursts if not resizing.at - 0.1 <= burst.at <= resizing.until + REFLOW_S]
    rests = rests or rests_from_traces(scene, bursts, typings)
    loads, has_pointer = loading_starts(scene), any(scene.track)
    events = join_gestures(scene, weigh(scene, rests, fills, bursts, loads), bursts)
    seen = in_parallel(lambda event: _action(scene, event, events, bursts), events)
    actions = tuple(
        _with_doubts(with_echo(scene, action, seen[number:])) for number, action in enumerate(seen)
    )
    likely = [action for action in actions if action.likely]
    first = _first_screen(scene, bursts, likely[0].before.frame if likely else len(store) - 1)
    last = scene.keyframe(len(store) - 1)
    # The address of a slow page shows before the page does.
    unclicked = [store.frame_at(at) - 1 for at in loads if likely and 0 <= likely[0].at - at < SLOW_PAGE_S]
    addressed = max(scene.start, min([first, *unclicked]))
    start_path, end_path = in_parallel(lambda frame: path_at(scene, frame), (addressed, last.frame))
    reading = Reading(
        size=(store.box.w, store.box.h),
        duration=store.end,
        page=scene.page,
        scale=scene.scale,
        start_path=start_path,
        end_path=end_path,
        first=scene.keyframe(first),
        last=last,
        actions=actions,
        outcome=read_outcome(scene, likely) if likely else (),
        resized_at=resizing.at if resizing else None,
        opening=scene.keyframe(0),
        address_bar=scene.window.bar,
        movies=tuple((at, min(until, store.end)) for at, until in store.left_out),  # JSON has no infinity
        resized_page=resizing.after if resizing else None,
        fleeting=tuple(scene.keyframe(burst.first - 1) for burst in bursts if burst.content >= AN_ICON),
        pauses=tuple(Pause(rest.at, rest.until, rest.point) for rest in pauses),
        steady=tuple(
            scene.keyframe(following.first - 1)
            for burst, following in pairwise(bursts)
            if (following.at - burst.until >= STEADY_S and burst.pixels > 100)
            # With no pointer, the last hover before an answer tells what was clicked.
            or (not has_pointer and burst.content <= REDRAWN < following.content)
        ),
    )
    return Study(without_passwords(scene, reading), scene, rests, bursts)


def _fills(scene: Scene) -> list[Event]:
    values = in_parallel(lambda typing: (typing, read_value(scene, typing)), find_typing(scene))
    return [
        Event("fill", typing.first.at, typing.first.frame - 1, typing=typing, value=value)
        for typing, value in values
        if value.typed.masked
        or (value.text and not _is_animation(value) and not _is_an_answer(scene, typing, value))
    ]


def _is_animation(value: Value) -> bool:
    """A button's ripple grows along a row as typing does, but leaves no letters to match its strokes."""
    return value.typed.confidence < ILLEGIBLE and value.typed.keystrokes > 4 * len(value.text)


def _is_an_answer(scene: Scene, typing: Typing, value: Value) -> bool:
    """A tick that comes or goes is read as a sign. If one was typed, the rehearsal finds it in its field."""
    is_a_sign = len(value.text) == 1 and not (value.text.isascii() and value.text.isalnum())
    return is_a_sign and scene.pointer_kind(typing.first.frame - 1) == "hand"


def _first_screen(scene: Scene, bursts: list[Burst], limit: int) -> int:
    """The app may still be loading when the recording begins."""
    loaded = [
        burst.last for burst in bursts if burst.last <= limit and burst.is_new_screen and not burst.scrolled
    ]
    return _steady(scene, max(loaded, default=scene.start), bursts, limit)


def _with_doubts(action: Action) -> Action:
    typed = action.typed
    if (
        typed
        and not typed.masked
        and (typed.confidence < UNSURE_VALUE or (typed.covered and not typed.echoed))
    ):
        why = (
            "The pointer covers part of the typed text" if typed.covered else "The typed text is hard to read"
        )
        return replace(action, doubts=(*action.doubts, why))
    return action


def _steady(scene: Scene, frame: int, bursts: list[Burst], limit: int) -> int:
    """The last frame that still looks like this one, which compression has had most time to sharpen."""
    following = next((burst.first for burst in bursts if burst.first > frame), len(scene.store))
    return max(frame, min(following - 1, limit))


def _answers(scene: Scene, event: Event, bursts: list[Burst]) -> tuple[Keyframe, ...]:
    last = event.rest.last if event.rest else event.before
    own = [burst for burst in bursts if event.before < burst.first <= last and burst.pixels]
    return tuple(scene.keyframe(_steady(scene, burst.last, bursts, last)) for burst in own[:MOST_ANSWERS])


def _unhovered(scene: Scene, click: Event, events: list[Event], bursts: list[Burst]) -> Keyframe:
    """Right after the page was last typed in, scrolled or redrawn."""
    ends = [
        *(event.typing.last.frame for event in events if event.typing),
        *(burst.last for burst in bursts if burst.scrolled or burst.content > REDRAWN),
    ]
    frame = max((end for end in ends if end <= click.before), default=scene.start)
    return scene.keyframe(min(click.before, scene.store.frame_at(scene.store.times[frame] + STEADY_S / 2)))


def _action(scene: Scene, event: Event, events: list[Event], bursts: list[Burst]) -> Action:
    following = next((other for other in events if other.likely and other.at > event.at), None)
    limit = following.before if following else len(scene.store) - 1
    after = _steady(scene, event.last, bursts, limit)
    point, name, value, doubts = event.point, "", event.key, []
    if event.rest and not event.rest.seen_by_traces:
        point = point_until(scene.store, scene.track, event.rest, min(event.before, event.rest.last))
    if event.value:
        row = event.value.typed.rows[0]
        point = point or Point(row.x + row.h / 2, row.centre.y)
        name, value = label_of(scene, event.before, event.value), event.value.text
    elif event.choice and point:
        shown = text_at(scene, after, point)
        entry = text_at(scene, event.choice.before, event.choice.point) if event.choice.point else None
        old = text_at(scene, event.before, point)
        name, value = (
            old.text if old else "",
            entry.text if entry and event.content > NEW_TEXT else shown.text if shown else "",
        )
    elif point and event.likely:
        line = text_at(scene, event.before, point)
        name = line.text if line else ""
        if event.rest and event.rest.seen_by_traces:
            doubts.append("The video shows no pointer, so the place of this click is inferred")
    has_known_place = event.value or scene.track[event.before]
    return Action(
        verb=event.verb,
        at=event.until if event.choice else event.at,
        until=event.until,
        before=scene.keyframe(event.before),
        after=scene.keyframe(after),
        point=point,
        name=name,
        value=value,
        typed=event.value.typed if event.value else None,
        choice=event.choice.point if event.choice else None,
        opened=scene.keyframe(event.choice.before) if event.choice else None,
        unhovered=None if has_known_place else _unhovered(scene, event, events, bursts),
        changed=tuple(box for box, _ in scene.change(event.before, after).sharp),
        answers=_answers(scene, event, bursts),
        likely=event.likely,
        loads=event.loads,
        flashes=event.flashes,
        evidence=tuple(event.evidence),
        doubts=tuple(doubts),
    )
