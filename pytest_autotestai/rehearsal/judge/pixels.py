"""Asks the pixels of both sides about words that differ as they were read."""

from __future__ import annotations

import re

import cv2
import numpy as np
from rapidfuzz.distance import Hamming, Postfix, Prefix

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import SHARP_CHANGE, Picture, background
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import key_of, likeness
from pytest_autotestai.rehearsal.judge.matching import TELLING_CHARS, Mismatch
from pytest_autotestai.rehearsal.judge.outlines import (
    REACH_PX,
    SCROLL_BAR_PX,
    box_in_video,
    box_on_page,
    has_edges,
)
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

AS_LIKELY = 6.0  # nats. True texts stay within 3 of the best reading, and wrong ones beyond 8
UNLIKE = 0.45  # likeness of two long texts below which neither is a misreading of the other
LEGIBLE = 0.8  # the recogniser's confidence in the average letter
SAME_SHAPES = 0.7  # correlation of two renderings of one word
SEARCH_PX = 6  # how far off a carried box may be
LEAST_OVERLAID = 3  # letters; fewer may be a prefix such as "un"
LEAST_PRINT_PX, INKED_SHARE = 7, 0.6  # of the video's own pixels; of a line's height on the page
_ENDINGS = "dnrst"  # as in Saved and Rows; no icon is read so
_ELLIPSIS = re.compile(r"(…|\.\.)\.?$")


class Pixels:
    def __init__(self, screen: Screen, view: View) -> None:
        self._screen, self._view, self._words = screen, view, view.page.words

    def is_misread(self, mismatch: Mismatch) -> bool:
        """Whether the line may as well have the page's words in it."""
        assert mismatch.line is not None
        seen = " ".join(word.text for word in mismatch.seen)
        shown = " ".join(self._words[at].text for at in mismatch.shown)
        if seen and shown and (self._is_part(mismatch, seen, shown) or _has_an_icon(seen, shown)):
            return True
        if "%" in shown and seen == shown.replace("%", "96"):
            return True  # as a small one is read
        if abs(len(key_of(seen)) - len(key_of(shown))) > 3 + len(key_of(seen)) // 2:
            return False
        if min(len(key_of(seen)), len(key_of(shown))) > TELLING_CHARS and likeness(seen, shown) < UNLIKE:
            return False
        words = mismatch.line.words
        rest = words[words.index(mismatch.seen[-1]) + 1 if mismatch.seen else mismatch.at :]
        other = " ".join([*(word.text for word in words[: mismatch.at]), shown, *(w.text for w in rest)])
        as_read, as_shown = self._screen.weigh(self._with_what_is_hidden(mismatch.line.box)).shortfalls(
            [mismatch.line.text, other], key_of
        )
        return as_shown - as_read <= AS_LIKELY

    def video_shows(self, text: str, box: Box) -> bool:
        """For text that the detector passed over."""
        return self._screen.weigh(box).shortfalls([text], key_of)[0] <= min(AS_LIKELY, 3 * len(key_of(text)))

    def unread_beside(self, guess: Box, on_page: Box) -> list[Box]:
        """Where the video has the same shapes and no word. A lone sign has none near it to be placed by."""
        places = []
        for margin in (0, SEARCH_PX):  # in another font, only its badge is the same
            own, near = on_page.grown(margin), guess.grown(margin)
            found = box_in_video(own, near, REACH_PX[0], self._screen, self._view)
            places += [found.grown(-margin)] if found and near.grown(*REACH_PX).covers(found) else []
        return [box for box in places if not any(word.box.overlaps(box) for word in self._screen.words)]

    def page_shows(self, text: str, box: Box) -> bool:
        """Not if the words are drawn as an icon, in the colour of their ground or in an unknown script."""
        picture = self._view.crop(box.grown(2, 1))
        if not _has_ink(picture):
            return False
        return self._screen.weigh_picture(picture).shortfalls([text], key_of)[0] <= 2 * AS_LIKELY

    def read_alike(self, in_video: Box, on_page: Box) -> bool:
        """Whether the video shows what the page draws there, whatever its markup says."""
        picture = self._view.crop(on_page.grown(0.3 * on_page.h, 0.25 * on_page.h))
        drawn = self._screen.weigh_picture(picture).best if _has_ink(picture) else ""
        return bool(key_of(drawn)) and self.video_shows(drawn, in_video)

    def look_alike(self, in_video: Box, on_page: Box) -> bool:
        """In whatever colours. Too coarse to tell one digit from another."""
        sought = self._view.crop(on_page)
        around = self._screen.crop(in_video.grown(SEARCH_PX), at_css_size=True)
        if not _has_ink(sought) or any(np.less(around.shape, sought.shape)):
            return False
        around, sought = (cv2.GaussianBlur(each, (0, 0), 1) for each in (around, sought))
        return bool(np.abs(cv2.matchTemplate(around, sought, cv2.TM_CCOEFF_NORMED)).max() >= SAME_SHAPES)

    def is_overlaid(self, each: Difference, expected: Box, *, was_whole: bool) -> bool:
        """Whether the video has one end of the page's words in its place, and something over the rest."""
        seen, shown, box = key_of(each.seen), key_of(each.shown), each.in_video
        if len(shown) - len(seen) < (1 if was_whole else LEAST_OVERLAID):
            return False
        # The words of what lies over it may have misled about its place.
        offset = min(abs(place.x - box.x) for place in (expected, each.on_page))
        if shown.startswith(seen[:-1] or seen) and offset <= SEARCH_PX:
            beyond = Box(box.right + 1, box.y, box.h, box.h)
        elif shown.endswith(seen[1:] or seen) and abs(expected.right - box.right) <= 3 * SEARCH_PX:
            beyond = Box(box.x - box.h - 1, box.y, box.h, box.h)
        else:
            return False
        strip = self._screen.crop(beyond).astype(np.int16)
        return strip.size > 0 and int(np.abs(strip - background(self._screen.crop(box))).max()) > SHARP_CHANGE

    def is_cut_by_the_pointer(self, seen: str, box: Box, text: str) -> bool:
        """Whether what is seen in the box is the text, less the letters that would lie under the pointer."""
        key, whole, hidden = key_of(seen), key_of(text), self._screen.maybe_hidden
        start, end = Prefix.similarity(key, whole), Postfix.similarity(key, whole)
        misread = key[start : len(key) - end]  # a letter may be half there, but a digit is a digit
        is_digit = misread.isdigit() and misread in seen  # a key has one for an o or an l too
        if not (hidden and start and len(key) < len(whole)) or len(misread) > 1 or is_digit:
            return False
        letter = box.w / (len(whole) if end else len(key))
        left = box.x + start * letter
        gap = Box.between(left, box.y, left + (len(whole) - start - end) * letter, box.bottom)
        return hidden.overlaps(gap) and hidden.grown(1.5 * letter, box.h).covers(gap)

    def is_legible(self, box: Box) -> bool:
        return self._screen.weigh(box).confidence >= LEGIBLE

    def is_too_small_to_tell(self, each: Difference) -> bool:
        """In print of a few pixels, compression can turn one sign of a word into another."""
        seen, shown = key_of(each.seen), key_of(each.shown)
        is_one_sign = len(seen) == len(shown) >= TELLING_CHARS and Hamming.distance(seen, shown) == 1
        is_tiny = max(each.in_video.h, INKED_SHARE * each.on_page.h) * self._screen.scale < LEAST_PRINT_PX
        return is_one_sign and is_tiny and not each.element

    def is_pale_and_unread(self, each: Difference) -> bool:
        """The detector leaves gaps in a pale line, where the video still has print."""
        box, words = each.in_video, self._screen.words
        is_gap = not any(word.box.overlaps(box.grown(-box.h / 4)) for word in words)
        is_in_a_line = sum(word.box.overlaps(box.grown(each.on_page.w + box.h, 0)) for word in words) > 1
        is_pale = _has_ink(self._view.crop(each.on_page)) and not self.page_may_have_print(each.on_page)
        return is_gap and is_in_a_line and is_pale and has_edges(self._screen.crop(box))

    def page_may_have_print(self, box: Box) -> bool:
        """Not if there is nothing, or only a pale grid."""
        return _has_ink(self._view.crop(box), 3 * SHARP_CHANGE)

    def page_draws(self, each: Difference) -> bool:
        """Whether the page has the same shapes, where it has no words."""
        is_lone = len(key_of(each.seen)) == 1 and not each.element  # a field has a border and a caret
        if is_lone and _has_ink(self._view.crop(each.on_page)):
            return True
        margin = SEARCH_PX if is_lone else 0
        sought, guess = each.in_video.grown(margin), each.on_page.grown(margin)
        found = box_on_page(sought, guess, SCROLL_BAR_PX, self._screen, self._view)
        return found is not None and not any(word.box.overlaps(found.grown(-2)) for word in self._words)

    def has_icons_beside(self, each: Difference) -> bool:
        """Whether the video's words are the page's, run together with pictures that the page has there."""
        seen, shown, box = key_of(each.seen), key_of(each.shown), each.on_page
        extra = each.in_video.w - box.w
        has_other_digits = re.findall(r"\d", each.seen) != re.findall(r"\d", each.shown)
        if extra <= box.h / 2 or has_other_digits or not (seen.startswith(shown) or seen.endswith(shown)):
            return False
        beside = box._replace(x=box.right + 1 if seen.startswith(shown) else box.x - extra - 1, w=extra)
        drawn = sum(
            picture.clipped(beside).w for picture in self._view.page.pictures if picture.overlaps(beside)
        )
        return 2 * drawn >= extra and not any(word.box.overlaps(beside.grown(-2)) for word in self._words)

    def _with_what_is_hidden(self, line: Box) -> Box:
        """The pointer may have taken the letters at either end."""
        hidden = self._screen.hidden
        is_near = hidden is not None and hidden.overlaps(line.grown(line.h, 0))
        return Box.around([line, line._replace(x=hidden.x, w=hidden.w)]) if hidden and is_near else line

    def _is_part(self, mismatch: Mismatch, seen: str, shown: str) -> bool:
        """Of words that an edge, a dialog, the pointer or an ellipsis cuts, a letter may be half there."""
        words = [self._words[at] for at in mismatch.shown]
        box = Box.around(word.box for word in mismatch.seen)
        is_cut = (
            any(word.is_cut or word.sight != "shown" for word in words)
            or _ELLIPSIS.search(seen)
            or not Box(0, 0, *self._screen.size).grown(-box.h / 2, -SEARCH_PX / 2).covers(box)
        )
        key, whole = key_of(seen), key_of(shown)
        lacking_px = box.w * (len(whole) - len(key)) // max(1, len(key))
        start, end = (box._replace(x=x, w=lacking_px) for x in (box.x - lacking_px, box.right))
        if 0 < lacking_px <= 2 * box.h and (
            (whole.endswith(key) and self._screen.hides(start))
            or (whole.startswith(key) and self._screen.hides(end))
        ):
            return True
        return bool(is_cut) and any(part in whole for part in (key[1:] or key, key[:-1] or key))


def _has_an_icon(seen: str, shown: str) -> bool:
    """An icon or a caret beside a word is read as one more letter. A digit may be a digit."""
    is_ending = seen[-1].isdigit() or seen[-1] in _ENDINGS
    bare = (seen[1:] if not seen[0].isdigit() else "", "" if is_ending else seen[:-1])
    return any(key_of(each) == key_of(shown) for each in bare) and not (seen.islower() and seen.isascii())


def _has_ink(picture: Picture, least: int = SHARP_CHANGE) -> bool:
    return picture.size > 0 and np.abs(picture.astype(np.int16) - background(picture)).max() > least
