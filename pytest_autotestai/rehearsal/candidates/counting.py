"""Clicks that come quicker than the frames do are counted by the number that they change."""

from __future__ import annotations

import re
from statistics import mode

from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.video import Screen

MOST_PER_S = 10
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def clicks_needed(was: Verdict, now: Verdict, on_the_way: list[Screen], *, is_series: bool) -> int | None:
    """How many lead from `was` to its screen, if one has led to `now`.

    Unless a single one has just been borne out, the video must show a number in between.
    """
    counts, is_passed = list[float](), is_series
    for each in (each for each in now.open if each.is_recount):
        earlier = (other.shown for other in was.open if other.in_video == each.in_video)
        start, first, goal = map(_number_in, (next(earlier, ""), each.shown, each.seen))
        if start is None or first is None or goal is None or first == start:
            continue
        counts.append(round((goal - start) / (first - start), 1))
        passed = (_number_at(each, screen) for screen in on_the_way)
        is_passed |= any(n is not None and min(start, goal) < n < max(start, goal) for n in passed)
    # A fee or a discount may set in on the way.
    if not (counts and is_passed and (count := mode(counts)).is_integer()):
        return None
    return int(count) if 1 < count <= 1 + MOST_PER_S * (now.screen.at - on_the_way[0].at) else None


def _number_at(difference: Difference, screen: Screen) -> float | None:
    return _number_in(" ".join(word.text for word in screen.words_in(difference.in_video.grown(2))))


def _number_in(text: str) -> float | None:
    numbers = _NUMBER.findall(text.replace(",", ""))
    return float(numbers[0]) if len(numbers) == 1 else None
