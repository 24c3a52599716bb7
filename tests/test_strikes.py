"""A line through a word is told from one below it, however loosely the video's box holds the word."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pytest_autotestai.geometry import Box
from pytest_autotestai.rehearsal.judge.layout import Pair
from pytest_autotestai.rehearsal.judge.strikes import strike_differences

WORD, LOOSE = Box(20, 24, 84, 20), Box(20, 24, 84, 32)
THROUGH, BELOW = 34, 42


def side(line_at, **more):
    picture = np.full((80, 140), 255, np.uint8)
    cv2.putText(picture, "Contents", (20, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0)
    if line_at:
        picture[line_at, 20:104] = 0
    return SimpleNamespace(crop=lambda box: picture[box.y : box.bottom, box.x : box.right], **more)


@pytest.mark.parametrize(
    ("filmed", "shown", "box", "differs"),
    [(THROUGH, None, WORD, True), (THROUGH, THROUGH, WORD, False), (BELOW, BELOW, LOOSE, False)],
)
def test_only_a_line_that_the_page_lacks_is_a_difference(filmed, shown, box, differs):
    page = SimpleNamespace(
        words=[SimpleNamespace(text="Contents", passage=0, sight="shown")],
        passages=[SimpleNamespace(text="Contents", struck=False)],
    )
    layout = SimpleNamespace(pairs=[Pair(box, WORD, (0,), None, 1.0)])
    found = strike_differences(side(filmed, hides=lambda box: False), side(shown, page=page), layout)
    assert bool(list(found)) == differs
