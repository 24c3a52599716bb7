"""Reads a typed value again: in its field once the caret has left, and where the app repeats it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from pytest_autotestai.reading.model import Action, Line
from pytest_autotestai.rehearsal.comparing import SURE_DIGITS
from pytest_autotestai.rehearsal.run import Run
from pytest_autotestai.rehearsal.spelling import Spelling

MOST_SLIPS = 2
SHORTEST = 4  # letters; a shorter text is found by chance
LATER_SCREENS = 3
_AROUND = "\"'“”‘’«».,:;!?()"  # what a sentence puts around a value


def reconsidered(run: Run, action: Action, spelling: Spelling) -> Spelling:
    """Settles a first reading that is in doubt, and mends one that has lost a letter."""
    value, typed = spelling.value, action.typed
    if not typed or len(typed.rows) != 1 or len(value) < SHORTEST:
        return spelling
    if not spelling.sure and (unaccented := _without_stray_accent(run, action, value)):
        return Spelling(unaccented, sure=True)
    places = list(_places(run, action, value))
    if value in places:
        return Spelling(value, sure=True)
    if not places:
        return spelling
    other = max(places, key=places.count)
    is_backed = other == action.value or other in typed.rivals
    is_repeated = places.count(other) > 1
    # Of single letters the drawing is surer than the OCR of a whole screen, but it can miss a thin one.
    has_more = len(other.replace(" ", "")) > len(value.replace(" ", ""))
    if (is_repeated and has_more) or (not spelling.sure and (is_backed or is_repeated)):
        return Spelling(other, sure=True)
    return spelling if spelling.sure else Spelling(value, False, spelling.why, spelling.rival or other)


def _without_stray_accent(run: Run, action: Action, value: str) -> str | None:
    """In a blurred field the dot of an i looks like an accent. An echo tells, even one in capitals."""
    plain = "".join(
        letter for letter in unicodedata.normalize("NFD", value) if not unicodedata.combining(letter)
    )
    if plain == value or not action.typed or plain not in (action.value, *action.typed.rivals):
        return None
    screens = (run.video.screen(later.after) for later in run.following(action)[:LATER_SCREENS])
    echo = re.compile(rf"(?<!\w){re.escape(plain)}(?!\w)", re.IGNORECASE)
    earlier = sum(bool(echo.search(line.text)) for line in run.video.screen(action.before).lines)
    counts = (sum(bool(echo.search(line.text)) for line in screen.lines) for screen in screens)
    return plain if any(count > earlier for count in counts) else None


def _places(run: Run, action: Action, value: str) -> Iterator[str]:
    """One reading for each place. Screens share the lines that have not changed, and those count once."""
    video, following = run.video, run.following(action)
    earlier = set(video.screen(action.before).lines)
    with_caret = set(video.screen(action.after).lines)
    keyframes = [*(later.after for later in following[:LATER_SCREENS]), video.reading.last]
    clear = {
        line.box.centre.y // line.box.h: line
        for screen in map(video.screen, keyframes)
        for line in screen.lines
        if line.confidence >= SURE_DIGITS and not screen.hides(line.box) and line not in earlier
        if (found := _near_miss(line, value)) and not (line in with_caret and found[:-1] == value)
    }
    return (found for line in clear.values() if (found := _near_miss(line, value)))


def _near_miss(line: Line, value: str) -> str | None:
    words, count = line.text.split(), len(value.split())
    spans = (" ".join(words[start : start + count]) for start in range(len(words) - count + 1))
    bare = (
        span.lstrip(_AROUND.replace(value[0], "")).rstrip(_AROUND.replace(value[-1], "")) for span in spans
    )
    best = min(bare, key=lambda span: Levenshtein.distance(span, value), default="")
    is_restyled = best != value and best.casefold() == value.casefold()  # as in a heading or an address
    is_near = Levenshtein.distance(best, value) <= min(MOST_SLIPS, len(value) // SHORTEST)
    return best if is_near and not is_restyled else None
