"""The recording in the live page's terms: CSS pixels from the corner of the viewport."""

from __future__ import annotations

import math
from copy import copy
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from rapidfuzz import fuzz

from pytest_autotestai.cases.model import Recording
from pytest_autotestai.drafting.splitting import part_of
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Action, Keyframe, Line, Word
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.reading.pixels import Picture, background, sharp_change

SEARCH_PX = 4  # how far off a box may be that words have placed
POINTER_PX = 24
NEXT_ACTIONS = 4
ARRIVING_S, LEAVING_S = 0.1, 0.3
UNDER_POINTER = 0.02  # the least likelihood of any letter that the pointer lies on


class Video:
    def __init__(self, cached: CachedReading, recording: Recording | None) -> None:
        self.cached, self.reading = cached, part_of(cached.reading, recording)
        self.scale = self.reading.scale
        self.weighed: dict[
            tuple[bytes, int, float], Likelihoods
        ] = {}  # most lines stay from screen to screen
        self._screens: dict[Keyframe, Screen] = {}
        self._window: tuple[Box, list[Line]] | None = None  # another one, in the video's own pixels

    @property
    def viewport(self) -> tuple[int, int]:
        return round(self.reading.page.w / self.scale), round(self.reading.page.h / self.scale)

    @cached_property
    def has_pointer(self) -> bool:
        return any(keyframe.pointer for keyframe in self.reading.keyframes)

    def has_no_place_for(self, cue: Action) -> bool:
        """Whether its point is only the reader's guess."""
        return not self.has_pointer and cue.unhovered is not None

    def rescale(self, scale: float) -> None:
        self.scale = scale
        self._screens.clear()

    def mark_window(self, box: Box | None, screen: Screen) -> None:
        """What lies in this box is not the page's, on any screen that has the same text there."""
        area = box and self.in_frame(box)
        lines = self.cached.lines(screen.keyframe)
        self._window = area and (area, [each for each in lines if area.covers(each.box) and each.words[1:]])
        self._screens.clear()

    def window_on(self, keyframe: Keyframe) -> Box | None:
        if self._window is None:
            return None
        area, own = self._window
        lines = self.cached.lines(keyframe)
        staying = [one for one in own if any(e.box.overlaps(one.box) and e.text == one.text for e in lines)]
        return self.box(area) if staying and 2 * len(staying) >= len(own) else None

    def is_in_window(self, cue: Action) -> bool:
        window = self._window and self.screen(cue.before).window
        return bool(window and cue.point and window.distance(self.point(cue.point)) == 0)

    def end_on(self, last: Keyframe) -> None:
        actions = (action for action in self.reading.actions if action.after.at <= last.at)
        self.reading = replace(self.reading, last=last, actions=tuple(actions))

    def point(self, point: Point) -> Point:
        page = self.reading.page
        return Point((point.x - page.x) / self.scale, (point.y - page.y) / self.scale)

    def box(self, box: Box) -> Box:
        corner = self.point(Point(box.x, box.y))
        return Box(round(corner.x), round(corner.y), round(box.w / self.scale), round(box.h / self.scale))

    def in_frame(self, box: Box) -> Box:
        page, scale = self.reading.page, self.scale
        corner = round(page.x + box.x * scale), round(page.y + box.y * scale)
        return Box(*corner, round(box.w * scale), round(box.h * scale)).clipped(page)

    def screen(self, keyframe: Keyframe) -> Screen:
        return self._screens.setdefault(keyframe, Screen(self, keyframe))

    def read_ahead(self) -> None:
        """Before the app is touched, since its toasts would be gone by the time that OCR is done."""
        cues = [cue for cue in self.reading.actions if cue.likely]
        for keyframe in (*(each for cue in cues for each in (cue.before, cue.after)), self.reading.last):
            self.cached.lines(keyframe)
        if not self.has_pointer:
            _ = self.cached.chroma

    def screens_between(self, start: float, end: float) -> list[Screen]:
        keyframes = self.cached.keyframes_between(start, min(end, self.reading.last.at))
        return list(map(self.screen, keyframes))

    def all_screens_between(self, start: float, end: float) -> list[Screen]:
        """With those that stood only for a moment."""
        fleeting = (self.screen(each) for each in self.reading.fleeting if start <= each.at <= end)
        return sorted({*self.screens_between(start, end), *fleeting}, key=lambda each: each.at)

    def resting_places(self, screen: Screen) -> list[Point]:
        """In the video's pixels, the latest first. A quick hand has left before the page answers."""
        pauses = reversed(self.reading.pauses)
        return [each.point for each in pauses if each.at - ARRIVING_S <= screen.at <= each.until + LEAVING_S]

    def leaves_the_page(self, start: float, end: float) -> bool:
        """Whether the pointer goes up to the browser's own buttons in this time."""
        return any(screen.pointer and screen.pointer.y < 0 for screen in self.screens_between(start, end))

    def following(self, action: Action) -> list[Action]:
        """The likely actions after this one."""
        return [later for later in self.reading.actions if later.likely and later.at > action.at]

    def pauses_during(self, action: Action) -> list[Point]:
        """Where else the pointer stood still before the page had answered."""
        pauses = (each for each in self.reading.actions if action.at < each.at < action.after.at)
        return [self.point(each.point) for each in pauses if each.point and action.likely]

    def earlier_than(self, screen: Screen) -> Screen:
        """The same page before the pointer came to its next target."""
        ends = (cue.after for cue in reversed(self.reading.actions) if cue.likely)
        return self.screen(next((each for each in ends if each.at <= screen.at), self.reading.first))

    def settled(self, action: Action) -> Screen:
        """The last screen before the person did something else."""
        later = (each.before for each in self.following(action))
        return self.screen(max(next(later, self.reading.last), action.after, key=lambda each: each.at))


class Screen:
    """One keyframe. Its text is read when it is first asked for."""

    def __init__(self, video: Video, keyframe: Keyframe) -> None:
        self._video, self.keyframe, self.at = video, keyframe, keyframe.at
        self.size, self.scale = video.viewport, video.scale
        self.hidden = video.box(keyframe.hidden) if keyframe.hidden else None  # under the pointer
        self.pointer = video.point(keyframe.pointer) if keyframe.pointer else None
        self._patch: tuple[Box, Picture] | None = None

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The page's, without those of another window."""
        place, window = self._video.box, self.window
        lines = (
            replace(line, box=place(line.box), words=tuple(Word(w.text, place(w.box)) for w in line.words))
            for line in self._video.cached.lines(self.keyframe)
        )
        kept = (
            line.with_words([w for w in line.words if not (window and window.distance(w.box.centre) == 0)])
            for line in lines
        )
        return tuple(filter(None, kept))

    @cached_property
    def window(self) -> Box | None:
        """Another one, which hides this part of the page."""
        return self._video.window_on(self.keyframe)

    @cached_property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @cached_property
    def path(self) -> str | None:
        return self._video.cached.path(self.keyframe)

    @cached_property
    def maybe_hidden(self) -> Box | None:
        """The pointer is lost as it takes a rare shape, as over a button that was just disabled."""
        earlier = (each.pointer for each in reversed(self._video.reading.keyframes) if each.at <= self.at)
        point = None if self.hidden else next(filter(None, earlier), None)
        return Box.at(self._video.point(point)).grown(POINTER_PX / 2) if point else self.hidden

    def loses(self, line: Line) -> bool:
        """Whether this line of it goes within the next few actions."""
        video = self._video
        cues = [each for each in video.reading.actions if each.likely and each.after.at > self.at]
        later = map(video.screen, [*(each.after for each in cues), video.reading.last][:NEXT_ACTIONS])
        return any(
            not any(e.box.overlaps(line.box) and fuzz.ratio(e.text, line.text) > 60 for e in each.lines)
            for each in later
        )

    def hides(self, box: Box) -> bool:
        return self.hidden is not None and self.hidden.overlaps(box)

    def words_in(self, box: Box) -> list[Word]:
        return [word for word in self.words if box.distance(word.box.centre) == 0]

    def crop(self, box: Box, *, at_css_size: bool = False) -> Picture:
        """The video's own pixels for a box; empty outside the page."""
        area, scale = self._video.in_frame(box), self.scale
        if not area.area:
            return np.zeros((0, 0), np.uint8)
        picture = self._video.cached.grey(self.keyframe, area)
        if self._patch and (shared := area.clipped(self._patch[0])).area:
            (place, patch), picture = self._patch, picture.copy()
            picture[shared.moved(-area.x, -area.y).slices] = patch[shared.moved(-place.x, -place.y).slices]
        size = max(1, round(area.w / scale)), max(1, round(area.h / scale))
        return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if at_css_size else picture

    def colours(self, box: Box) -> Picture:
        """Grey and two channels of chroma, at CSS size."""
        grey, chroma = self.crop(box, at_css_size=True), self._video.cached.chroma.get(self.at)
        if chroma is None or not grey.size:
            return np.dstack([grey, *np.full((2, *grey.shape), 128, np.uint8)])
        x, y, w, h = self._video.in_frame(box)
        return np.dstack(
            [grey, cv2.resize(chroma[y // 2 :, x // 2 :][: h // 2 + 1, : w // 2 + 1], grey.shape[::-1])]
        )

    def changed_pixels(self, box: Box, earlier: Screen, its_box: Box) -> float:
        """At scale 1. `its_box` is about where the earlier screen has the same part of the page."""
        sought, around = self.crop(box), earlier.crop(its_box.grown(SEARCH_PX))
        if not sought.size or any(np.less(around.shape, sought.shape)):
            return math.inf
        x, y = cv2.minMaxLoc(cv2.matchTemplate(around, sought, cv2.TM_SQDIFF))[2]
        there = around[y : y + sought.shape[0], x : x + sought.shape[1]]
        return float(sharp_change(there, sought).sum()) / self.scale**2

    def patched(self, box: Box, picture: Picture) -> Screen:
        """A copy that has this picture in place of the box's crop."""
        screen = copy(self)
        screen._patch = self._video.in_frame(box), picture
        return screen

    def weigh(self, text: Box, stretch: float = 1) -> Likelihoods:
        """`text` is a box without margins."""
        box = text.grown(0.3 * text.h, 0.25 * text.h).clipped(Box(0, 0, *self.size))
        return self._weighed(self.crop(box), box, text, stretch)

    def weigh_alone(self, text: Box, stretch: float = 1) -> Likelihoods:
        """With nothing of its surroundings, such as a caret beside it."""
        picture, margin = self.crop(text), round(0.2 * text.h)
        if picture.size:
            picture = np.pad(picture, round(margin * self.scale), constant_values=background(picture))
        return self._weighed(picture, text.grown(margin), text, stretch)

    def weigh_picture(self, picture: Picture, stretch: float = 1) -> Likelihoods:
        picture = picture if picture.size else np.zeros((8, 8), np.uint8)
        key = picture.tobytes(), len(picture), stretch
        if key not in self._video.weighed:
            self._video.weighed[key] = self._video.cached.engine.weigh_line(picture, stretch)
        return self._video.weighed[key]

    def _weighed(self, picture: Picture, box: Box, text: Box, stretch: float) -> Likelihoods:
        weighed = self.weigh_picture(picture, stretch)
        if self.hidden and self.hidden.overlaps(text):
            start, end = ((edge - box.x) * self.scale for edge in (self.hidden.x, self.hidden.right))
            return weighed.doubted(start - weighed.pitch, end + weighed.pitch, UNDER_POINTER)
        return weighed
