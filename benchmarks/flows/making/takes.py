"""Fills one slot: a walk, a replay of it, and a second replay in front of the camera."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from difflib import unified_diff
from random import Random
from typing import Any

from playwright.sync_api import Error

from benchmarks.flows.making.performing import fresh_page, headless_browser, opened, perform
from benchmarks.flows.making.person import Fumbled, Moment, Person
from benchmarks.flows.making.walker import DeadEnd, Walker
from benchmarks.flows.model import Flow, Outcome, Slot
from pytest_autotestai.files import write_whole
from tools.filming.take import Stutter, Take, studio

MOST_WALKS = 8
MOST_FILMINGS = 3  # of one walk, while the camera stutters
SIGNED_OUT_SHARE = 0.35  # of the flows in apps that have a sign-in


class NotRepeatable(Exception):
    """Two replays of the same steps ended differently."""


def make_take(slot: Slot) -> str:
    """Does nothing if the take is there. Says what came of it; `dropped.txt` says why walks were given up."""
    if slot.labels_file.exists():
        return ""
    shutil.rmtree(slot.folder, ignore_errors=True)
    slot.folder.mkdir(parents=True)
    for attempt in range(MOST_WALKS):
        steps = ""
        try:
            flow = walked(slot, attempt)
            steps = "".join(f"\n  {step}" for step in flow.steps)
            slot.flow_file.write_text(flow.model_dump_json(indent=1), "utf-8")
            _film_steadily(slot, flow)
        except (DeadEnd, NotRepeatable, Fumbled, Stutter, Error) as error:
            with (slot.folder / "dropped.txt").open("a", encoding="utf-8") as log:
                log.write(f"Walk {attempt}: {type(error).__name__}: {str(error)[:1500]}{steps}\n\n")
        else:
            return f"{len(flow.steps)} steps, walk {attempt}"
    return f"no flow in {MOST_WALKS} walks"


def walked(slot: Slot, attempt: int) -> Flow:
    """The same slot and attempt give the same flow."""
    recipe, seed = slot.recipe, f"{slot.name} {attempt}"
    chance = Random(f"start {seed}")
    form = recipe.sign_in if chance.random() < SIGNED_OUT_SHARE else None
    start, is_signed_in = (
        form.path if form else chance.choice(recipe.starts),
        bool(recipe.sign_in and not form),
    )
    with headless_browser() as browser:
        with (
            fresh_page(browser, slot) as page,
            opened(page, recipe, start, is_signed_in=is_signed_in) as watcher,
        ):
            walker = Walker(watcher, recipe, seed)
            if form:
                walker.sign_in()
            steps = walker.walk()
        with (
            fresh_page(browser, slot) as page,
            opened(page, recipe, start, is_signed_in=is_signed_in) as watcher,
        ):
            page.on("dialog", lambda dialog: dialog.accept())
            for step in steps:
                perform(page, step)
                watcher.settle()
            if steps[-1].result not in [text.text for text in watcher.texts()]:
                raise NotRepeatable(f"the replay did not end on {steps[-1].result!r}")
            return Flow(start=start, is_signed_in=is_signed_in, steps=steps, outcome=watcher.outcome())


def _film_steadily(slot: Slot, flow: Flow) -> None:
    for _ in range(MOST_FILMINGS - 1):
        with suppress(Stutter):
            return _film(slot, flow)
    return _film(slot, flow)


def _film(slot: Slot, flow: Flow) -> None:
    with studio(slot.look.framing, slot.name) as take:
        page = take.actor.page
        with opened(page, slot.recipe, flow.start, is_signed_in=flow.is_signed_in) as watcher:
            page.bring_to_front()  # takes the focus out of the address bar
            person = Person(take.actor, watcher, slot.look)
            with person.at_the_recorder(), take.rolling():
                person.begin()
                moments = list(map(person.do, flow.steps, [*flow.steps[1:], None]))
            if flow.outcome != (filmed := watcher.outcome()):
                raise NotRepeatable("\n".join(differences(flow.outcome, filmed)))
        page.context.close()  # an app that misses its server keeps the processor busy
        take.save(slot.video)
    write_whole(slot.labels_file, json.dumps(_labels(slot, flow, take, moments), indent=1).encode())


def differences(expected: Outcome, got: Outcome) -> Iterator[str]:
    one, other = (each.model_dump_json(indent=0).splitlines() for each in (expected, got))
    return (line for line in list(unified_diff(one, other, n=0))[2:] if not line.startswith("@@"))


def _labels(slot: Slot, flow: Flow, take: Take, moments: list[Moment]) -> dict[str, Any]:
    """The true actions, in the video's own seconds and pixels."""
    shrink = slot.look.framing.shrink

    def place(x: float, y: float, *size: float) -> list[int]:
        return [round(each * shrink) for each in (x - take.crop.x, y - take.crop.y, *size)]

    steps = [
        step.model_dump(include={"verb", "name", "value", "is_secret", "result"})
        | {"at": round(moment.began - take.began, 3), "until": round(moment.ended - take.began, 3)}
        | {"box": moment.area and place(*moment.area)}
        for step, moment in zip(flow.steps, moments, strict=True)
    ]
    inputs = [
        {
            "at": round(each.at - take.began, 3),
            "kind": each.kind,
            "point": place(each.x, each.y),
            "detail": each.detail,
        }
        for each in take.actor.hands.inputs
    ]
    look = {**asdict(slot.look.framing), "habits": sorted(slot.look.habits)}
    return {"look": look, "steps": steps, "inputs": inputs}
