"""Tells text that one screen has spoilt, by blur, a tooltip or an edge, from text that has changed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.actions.bursts import TOOLTIP
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.judge.gravity import OTHER_SCREEN_WORDS, size_of
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, line_keys
from pytest_autotestai.rehearsal.video import Screen, Video

GARBLED = 0.5  # the recogniser's confidence in a line's weakest letter
LATER_CUES = 2
PASSING_S = 1.2  # a toast stays longer, so that it can be read


def is_flicker(
    differences: Sequence[Difference], verdict: Verdict, video: Video, agreed: Collection[str]
) -> bool:
    """Whether all are poor readings of `agreed` texts: hardly legible, or whole again on a later screen."""
    screen = verdict.screen
    if not 0 < size_of(differences) < OTHER_SCREEN_WORDS or screen.keyframe == video.reading.last:
        return False
    texts = [_text_read_in(each, verdict.page) for each in differences]
    if not all(text in agreed for text in texts):
        return False
    garbled = {line.text for line in screen.lines if line.confidence < GARBLED}
    if all(each.shown and each.line in garbled for each in differences):
        return True
    if any(screen.hides(each.in_video) for each in differences):
        return False  # the next click may change its own target back
    cues = [cue for cue in video.reading.actions if cue.likely and cue.after.at > screen.at][:LATER_CUES]
    later = (video.screen(each) for cue in cues for each in (cue.before, cue.after) if each.at > screen.at)
    return any(all(_shows(each, text) for text in texts if text) for each in later)


def is_left_by_the_pointer(differences: Sequence[Difference], screen: Screen, video: Video) -> bool:
    """Whether all lie in a tooltip that the pointer has brushed on its way, and that is gone at once."""
    lines = {key_of(each.line) for each in differences if each.seen}
    if not (lines and screen.pointer) or any(each.kind != "text" or each.error for each in differences):
        return False
    if any(each.is_recount for each in differences):
        return False
    area = Box.around(each.in_video for each in differences if each.seen or is_wordy(each.shown))
    if area.w > TOOLTIP[0] or area.h > TOOLTIP[1] or area.distance(screen.pointer) == 0:
        return False
    near = video.screens_between(screen.at - 2 * PASSING_S, screen.at + PASSING_S)
    clear = [each.at for each in near if not lines & line_keys(each.lines)]
    # Its time runs from when the pointer leaves.
    beside = (each.at for each in near if each.pointer and area.distance(each.pointer) < TOOLTIP[1] / 2)
    starts = [*clear, *(beside if clear and clear[0] < screen.at else ())]
    return any(start <= screen.at < went <= start + PASSING_S for start in starts for went in clear)


def _shows(screen: Screen, text: str) -> bool:
    return any(key_of(text) in key_of(line.text) for line in screen.lines)


def _text_read_in(each: Difference, page: Snapshot) -> str | None:
    if each.kind != "text" or each.element or _digits(each.seen) != _digits(each.shown):
        return None
    if each.shown:
        is_unread = not (each.seen or (each.passage and each.passage.floating))  # or it may be a menu
        passage = each.passage if each.is_near_miss or is_unread else None
    else:
        around = each.on_page.grown(each.on_page.h)
        near = (
            page.passages[w.passage] for w in page.words if w.passage is not None and w.box.overlaps(around)
        )
        passage = next((other for other in near if is_part_of(each.seen, other.text)), None)
    return passage.text if passage and not (passage.message or passage.failure) else None


def _digits(text: str) -> list[str]:
    return [letter for letter in text if letter.isdigit()]
