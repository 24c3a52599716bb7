"""Fits the weights by which a rehearsal finds what was clicked in a video without a pointer.

Each such take of the open apps is rehearsed with a teacher, who knows its true steps.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.apps.isolation import isolate
from benchmarks.apps.recipe import recipes
from benchmarks.apps.serving import cache_folder, install
from benchmarks.flows.making.takes import make_take
from benchmarks.flows.model import Slot
from benchmarks.flows.scoring.runs import Lesson, Seen
from benchmarks.flows.scoring.trial import Trial
from pytest_autotestai.rehearsal.candidates import unpointed

RIDGE = 1.0  # keeps the weight of a rare sign near its prior
# Signs that are telling, but that few takes have. The others' prior is 0.
PRIORS = {"answer": 3, "named with its row": 3, "cross of what goes": 3}
STEPS, RATE = 1500, 0.01
WEIGHTS_FILE = Path(unpointed.__file__).with_name("weights.json")

Weights = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.signs", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=2, metavar="N", help="takes to film in each app")
    parser.add_argument("--write", action="store_true", help="put the weights into the product")
    options = parser.parse_args()
    slots = _slots(options.seed, options.each)
    for recipe in {slot.recipe for slot in slots}:
        install(recipe)
    isolate()
    with ProcessPoolExecutor() as pool:
        list(pool.map(make_take, slots))
        slots = [slot for slot in slots if slot.labels_file.exists()]
        taught = list(pool.map(_lessons_of, slots))
    by_app: dict[str, list[Lesson]] = {}
    for slot, lessons in zip(slots, taught, strict=True):
        by_app.setdefault(slot.recipe.name, []).extend(lessons)
    print(held_out(by_app))
    if options.write:
        weights = fit([lesson for lessons in taught for lesson in lessons])
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


def fit(lessons: Sequence[Lesson]) -> Weights:
    """A conditional logit, in which "no click" has no signs. Where the target has none, nothing is learnt."""
    lessons = [each for each in lessons if each.signs and (each.right or not each.step)]
    names = sorted({*PRIORS, *(name for lesson in lessons for signs in lesson.signs for name in signs)})
    priors = np.array([PRIORS.get(name, 0) for name in names])
    rows = np.array([[signs.get(name, 0) for name in names] for each in lessons for signs in each.signs])
    owners = np.repeat(range(len(lessons)), [len(each.signs) for each in lessons])
    is_right = np.array([at in each.right for each in lessons for at in range(len(each.signs))])
    weights, pace = np.zeros(len(names)), np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(rows @ weights)
        chances = odds / (1 + np.bincount(owners, odds))[owners]
        wanted = odds * is_right / (np.bincount(owners, odds * is_right)[owners] + 1e-12)
        pace = 0.9 * pace + (wanted - chances) @ rows - RIDGE * (weights - priors)
        weights += RATE * pace
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def held_out(by_app: dict[str, list[Lesson]]) -> str:
    """Each app is ranked with the weights that the others give."""
    places = []
    for app, own in by_app.items():
        weights = fit([each for other, lessons in by_app.items() if other != app for each in lessons])
        places += [place_of_the_target(each, weights) for each in own if each.step]
    first, near = (sum(place is not None and place < most for place in places) for most in (1, 3))
    return (
        f"Of {len(places)} clicks, the target comes first in {first}, "
        f"is among the first three in {near}, and has no sign in {places.count(None)}."
    )


def place_of_the_target(lesson: Lesson, weights: Weights) -> int | None:
    scores = [sum(weights.get(name, 0) * strength for name, strength in e.items()) for e in lesson.signs]
    ranked = sorted(range(len(scores)), key=lambda at: -scores[at])
    return next((place for place, at in enumerate(ranked) if at in lesson.right), None)


def _slots(seed: int, each: int) -> list[Slot]:
    """The first of this seed that have no pointer, and all such that were filmed before."""
    apps = {name: recipe for name, recipe in recipes().items() if not recipe.sealed}
    slots = []
    for recipe in apps.values():
        numbered = (Slot(recipe, seed, number) for number in range(100 * each))
        slots += [slot for slot in numbered if not slot.look.framing.pointer][:each]
    filmed = (file.parent.name.rsplit("-", 2) for file in sorted(cache_folder().glob("takes/*/labels.json")))
    earlier = (Slot(apps[app], int(its_seed), int(number)) for app, its_seed, number in filmed if app in apps)
    return list(dict.fromkeys([*slots, *(slot for slot in earlier if not slot.look.framing.pointer)]))


def _lessons_of(slot: Slot) -> list[Lesson]:
    folder = cache_folder() / "lessons" / slot.name
    Trial(slot, folder, is_taught=True).score()
    seen = folder / "draft.json"
    return Seen.model_validate_json(seen.read_bytes()).lessons if seen.exists() else []


if __name__ == "__main__":
    main()
