"""Which words came and went between two screens of the video."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

import cv2

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Keyframe, Line, Word
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.rehearsal.words import key_of, likeness

SAME_GREY_LEVELS = 48  # compression changes a pixel by less
SAME_SHAPE = 0.6  # correlation of a word's pixels when it is only dimmed, recoloured or struck out
SAME_LINE = 0.92  # a letter apart, not a word
SMUDGED_LINE, ILLEGIBLE = 0.7, 0.5  # the likeness left to a line that OCR read with less confidence than this
SHIFT_STEP_PX = 8
STICKY_PX = 100  # text may scroll out of sight this far from an edge, under a bar that stays
SCROLLED_SHARE = 0.5  # of the words, moved by the same distance
STATUS_BAR_PX = 30  # browsers show a link's address in this strip at the bottom
BUBBLE_SIZE_PX = 420, 380  # the largest of the browser's own bubbles
_BUBBLE_TITLE = re.compile(
    r"(save|update) (your )?(password|address|card|login)|password manager|translate|passwort speichern"
    r"|enregistrer le mot de passe|guardar (la )?contraseña|change your password",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"^\S*(://|localhost|\d\.\d+\.\d|\w\.\w+/|:\d{4})|^(waiting for|connecting)", re.IGNORECASE
)


@dataclass(frozen=True)
class Change:
    before: Screen
    after: Screen
    appeared: tuple[tuple[Line, tuple[Word, ...]], ...]  # each line of `after` that has new words, with those
    vanished: tuple[Word, ...]

    @property
    def is_empty(self) -> bool:
        return not self.appeared and not self.vanished


def change_between(video: Video, earlier: Keyframe, later: Keyframe) -> Change:
    before, after = video.screen(earlier), video.screen(later)
    if earlier.frame == later.frame:
        return Change(before, after, (), ())
    foreign = [*browser_areas(before), *browser_areas(after)]

    def is_page(word: Word) -> bool:
        return bool(key_of(word.text)) and not any(area.overlaps(word.box) for area in foreign)

    def is_new(word: Word) -> bool:
        key = key_of(word.text)
        if after.counts[key] <= before.counts[key] or after.hides(word.box):
            return False
        difference = cv2.absdiff(video.crop(earlier, word.box), video.crop(later, word.box))
        return difference is not None and int(difference.max()) > SAME_GREY_LEVELS

    def is_gone(word: Word) -> bool:
        key = key_of(word.text)
        if before.counts[key] <= after.counts[key] or before.hides(word.box) or after.hides(word.box):
            return False
        was, now = video.crop(earlier, word.box), video.crop(later, word.box)
        if was.size == 0 or now.std() == 0:
            return was.size > 0
        return float(cv2.matchTemplate(was, now, cv2.TM_CCOEFF_NORMED)[0, 0]) < SAME_SHAPE

    appeared = [(line, tuple(w for w in line.words if is_page(w) and is_new(w))) for line in after.lines]
    shift = _scroll_between(before, after)
    in_view = Box(0, STICKY_PX, after.size[0], after.size[1] - 2 * STICKY_PX)
    left = [
        line
        for line in before.lines
        if (shift == 0 or in_view.overlaps(line.box.moved(0, shift))) and not _only_moved(line, before, after)
        if not _is_pushed_out(line, before, after)
    ]
    vanished = [word for line in left for word in line.words if is_page(word) and is_gone(word)]
    return Change(before, after, tuple((line, words) for line, words in appeared if words), tuple(vanished))


def browser_areas(screen: Screen) -> list[Box]:
    """Where the browser has drawn over the page: its bubbles, and the address of a link."""
    bubbles = [
        Box(line.box.x - 40, 0, *BUBBLE_SIZE_PX)
        for line in screen.lines
        if line.box.x > screen.size[0] / 2
        and line.box.y < BUBBLE_SIZE_PX[1]
        and _BUBBLE_TITLE.search(line.text)
    ]
    return [*bubbles, *(line.box.grown(8) for line in status_lines(screen))]


def status_lines(screen: Screen) -> list[Line]:
    """What the browser says in its lower corner, such as the address of the link under the pointer."""
    top = screen.size[1] - STATUS_BAR_PX
    return [line for line in screen.lines if line.box.bottom > top and _ADDRESS.search(line.text)]


def _only_moved(line: Line, before: Screen, after: Screen) -> bool:
    """Text that has moved is read anew, and not always alike."""

    def copies(screen: Screen) -> int:
        return sum(
            likeness(line.text, other.text) >= (SMUDGED_LINE if other.confidence < ILLEGIBLE else SAME_LINE)
            for other in screen.lines
        )

    return copies(after) >= copies(before)


def _is_pushed_out(line: Line, before: Screen, after: Screen) -> bool:
    """Whether the text above it has moved down so far that this must have left the window."""
    room = before.size[1] - line.box.bottom
    above = (other for other in before.lines if 0 < line.box.y - other.box.y < STICKY_PX)
    return room < STICKY_PX and any(
        twin.box.y - other.box.y > max(SHIFT_STEP_PX, room - line.box.h)
        for other in above
        for twin in after.lines
        if abs(twin.box.x - other.box.x) < SHIFT_STEP_PX and likeness(twin.text, other.text) >= SAME_LINE
    )


def _scroll_between(before: Screen, after: Screen) -> int:
    """How far most of the words have moved down."""
    places = {key_of(word.text): word.box for word in before.words if before.counts[key_of(word.text)] == 1}
    shifts = Counter(
        round((word.box.centre.y - places[key].centre.y) / SHIFT_STEP_PX)
        for word in after.words
        if (key := key_of(word.text)) in places and after.counts[key] == 1
    )
    if not shifts:
        return 0
    shift, _ = shifts.most_common(1)[0]
    moved = shifts[shift - 1] + shifts[shift] + shifts[shift + 1]
    return SHIFT_STEP_PX * shift if abs(shift) > 1 and moved >= SCROLLED_SHARE * shifts.total() else 0
