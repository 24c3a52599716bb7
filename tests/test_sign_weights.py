"""The fitting of the weights for a click's signs."""

import random
import re
from pathlib import Path

from benchmarks.flows.scoring.runs import Lesson
from benchmarks.signs import fit, held_out
from pytest_autotestai.rehearsal.candidates import unpointed


def lessons(seed):
    """The target mostly has the telling sign, and any control may have the idle one."""
    chance = random.Random(seed)
    for _ in range(60):
        signs = [{"any": 1, "idle": chance.random()} for _ in range(4)]
        right = chance.randrange(4)
        signs[right if chance.random() < 0.9 else chance.randrange(4)]["telling"] = 1
        yield Lesson(at=0, step="click", names=[], signs=signs, right=[right])


def test_a_telling_sign_outweighs_an_idle_one():
    for seed in range(3):
        weights = fit(list(lessons(seed)))
        assert weights["telling"] > 2 + abs(weights["idle"])


def test_an_app_is_ranked_by_the_others_alone():
    own = [Lesson(at=0, step="click", names=[], signs=[{"telling": 1}, {"rare": 1}], right=[1])] * 20
    told = held_out({"one": list(lessons(0)), "other": own})
    assert int(re.search(r"first in (\d+)", told)[1]) <= 60


def test_each_weight_is_that_of_a_sign_which_is_still_given():
    folder = Path(unpointed.__file__).parent
    source = "".join((folder / name).read_text("utf-8") for name in ("signs.py", "hovering.py"))
    names = {re.sub(r" (clearly|most)$", "", name) for name in unpointed.WEIGHTS}
    assert [name for name in names if f'"{name}"' not in source] == []
