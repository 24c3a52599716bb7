"""Gives the page the size that it had in the video. The reader only estimates that, and can't see a zoom."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from pytest_autotestai.reading.model import Keyframe
from pytest_autotestai.rehearsal.judge.gravity import size_of
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.sizes import (
    SCALE_ERROR,
    are_consistent,
    share_in_place,
    size_ratios,
    spread,
)
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, MISSED_WORDS, Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.video import Screen

COMMON_SCALES = (0.5, 2 / 3, 0.75, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
COMMON_WIDTHS = (1024, 1280, 1366, 1440, 1536, 1920)  # of screens, in CSS pixels
FURTHEST = 1.35  # times the estimate, or a part of it
ASTRAY_PX = 20  # of the average word
IN_PLACE = 0.5  # of the video's words; with fewer, the page is laid out otherwise


class Sizing:
    def __init__(self, mirror: Mirror, script: Script, screen: Callable[[], Screen]) -> None:
        self._mirror, self._stage, self._video, self._script = mirror, mirror.stage, mirror.video, script
        self._screen = screen  # that the page stands for
        self._is_found = False  # by trying, which no measure may spoil: a pixel can change the layout
        self._has_tried = self._has_tried_larger = False

    def match(self) -> bool:
        """True if the page has got another size."""
        size = self._stage.snapshot.size
        if not self._is_found:
            self._measure()
        is_own_size = self._stage.snapshot.size == self._video.viewport  # or a person has chosen it
        if is_own_size and not self._has_tried and self._mirror.lacking(self._screen()):
            self._has_tried, self._is_found = True, self._try_common_sizes()
        if is_own_size and not (self._is_found or self._has_tried_larger):
            self._has_tried_larger, self._is_found = True, self._try_whole_screens()
        return self._stage.snapshot.size != size

    def refine(self) -> bool:
        """On a later page, which may have more words to measure by. True if that has changed the size."""
        scale, by_distances = self._video.scale, size_ratios(self._layout())[0]
        is_own_size = self._stage.snapshot.size == self._video.viewport
        if is_own_size and SCALE_ERROR < abs(by_distances - 1) < FURTHEST - 1:
            self._try_scale(scale * by_distances)
        return self._video.scale != scale

    def _try_whole_screens(self) -> bool:
        """The video may be cut out of a larger window, in which the page is laid out otherwise."""
        (width, height), misfit = self._video.viewport, spread(self._layout())
        if self._video.reading.address_bar or not ASTRAY_PX < misfit < math.inf:
            return False
        for wider in (each for each in COMMON_WIDTHS if each > width):
            self._set_viewport((wider, max(height, wider // 2)))
            if 3 * spread(self._layout()) < misfit:
                return True
        self._set_viewport((width, height))
        return False

    def _measure(self) -> None:
        """Wider fonts look like a zoom. At that size, a responsive page may drop parts that the video has."""
        earlier, lacking = self._video.scale, self._words_lacking()
        by_distances, by_widths = size_ratios(self._layout())
        if are_consistent(by_distances, by_widths):
            self._rescale(self._video.scale * by_distances)
        elif by_distances == 1 and max(by_widths, 1 / by_widths) > FURTHEST:  # no font is so much wider
            self._rescale(earlier * by_widths)
        elif abs(by_widths - 1) > 2 * SCALE_ERROR:
            self._try_scale(earlier * by_widths)
            if self._video.scale == earlier and abs(by_distances - 1) > 2 * SCALE_ERROR and by_distances > 0:
                self._try_scale(earlier * by_distances)  # icons that are read with a word make it wider
        if self._video.scale != earlier and self._words_lacking() >= 2 * lacking + MISSED_WORDS:
            self._resize(earlier)

    def _words_lacking(self) -> int:
        return size_of(each for each in self._mirror.lacking(self._screen()) if each.seen)

    def _try_scale(self, scale: float) -> None:
        """Distances may follow the window's size, and widths the font. Only the right scale fits both."""
        earlier, misfit = self._video.scale, spread(self._layout()) * self._video.scale
        near = [each for each in self._common_scales() if 1 < each / scale < 1 + 2 * SCALE_ERROR]
        if near:  # OCR cuts a word closer than the page does
            keyframe = self._screen().keyframe
            self._resize(max([scale, *near], key=lambda each: self._fit_at(each, keyframe)))
        else:
            self._rescale(scale)
        if 2 * spread(self._layout()) * self._video.scale > misfit:
            self._resize(earlier)

    def _try_common_sizes(self) -> bool:
        """A responsive page has other parts at another width, and may then share too few words to measure."""
        video, keyframe = self._video, self._screen().keyframe
        estimate = video.scale
        if (fit := share_in_place(video.screen(keyframe), self._stage.snapshot)) >= IN_PLACE:
            return False
        zoomed = (video.reading.scale * zoom for zoom in COMMON_SCALES)
        scales = dict.fromkeys([*zoomed, *(video.reading.page.w / width for width in COMMON_WIDTHS)])
        fits = {
            each: self._fit_at(each, keyframe)
            for each in scales
            if 1 < max(each / estimate, estimate / each) < FURTHEST
        }
        best = max(fits, key=fits.__getitem__, default=estimate)
        is_found = fits.get(best, 0) >= max(IN_PLACE, 2 * fit)
        self._resize(best if is_found else estimate)
        return is_found

    def _rescale(self, measured: float) -> None:
        video = self._video
        is_estimate = video.scale not in (video.reading.scale, *COMMON_SCALES)
        if abs(measured / video.scale - 1) < SCALE_ERROR / (2 if is_estimate else 1):
            return
        common = min(self._common_scales(), key=lambda scale: abs(scale / measured - 1))
        self._resize(common if abs(common / measured - 1) < SCALE_ERROR / 2 else measured)

    def _common_scales(self) -> list[float]:
        zoomed = (self._video.reading.scale * zoom for zoom in COMMON_SCALES)
        return list(dict.fromkeys([*COMMON_SCALES, *zoomed]))

    def _fit_at(self, scale: float, keyframe: Keyframe) -> float:
        self._resize(scale)
        return share_in_place(self._video.screen(keyframe), self._stage.snapshot)

    def _resize(self, scale: float) -> None:
        self._video.rescale(scale)
        self._set_viewport(self._video.viewport)

    def _set_viewport(self, size: tuple[int, int]) -> None:
        self._script.browser = replace(self._script.browser, viewport=size)
        if self._stage.snapshot.size != size:
            self._stage.resize(size, HOVER_PAUSE_S)

    def _layout(self) -> Layout:
        return self._mirror.verdict(self._screen()).layout
