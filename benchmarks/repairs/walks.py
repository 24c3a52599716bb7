"""Cases for the open apps without a video: the seeded walker's steps, named as a rehearsal names them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from playwright.sync_api import Error, Page

from benchmarks.apps.isolation import isolate
from benchmarks.apps.recipe import DEMO, Recipe, recipes
from benchmarks.apps.serving import cache_folder, install
from benchmarks.flows import model
from benchmarks.flows.making.performing import fresh_page, headless_browser, opened, perform, target_of
from benchmarks.flows.making.takes import MOST_WALKS, NotRepeatable, walked
from benchmarks.flows.making.walker import DeadEnd
from benchmarks.flows.model import Flow, Slot
from benchmarks.trials import Trial
from pytest_autotestai.cases.model import Browser, Case, Clues, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.naming import name_element
from pytest_autotestai.locating.snapshot import handle_of, numbers_of, take_snapshot

CHECKED_SHARE = 0.5  # of the results on the way, so that some faults show only at a later action


def open_recipes(names: list[str]) -> list[Recipe]:
    known = {name: recipe for name, recipe in recipes().items() if not recipe.sealed}
    if unknown := sorted(set(names) - {"open", *known}):
        raise LookupError(f"No open app is called {unknown[0]}. The open apps: {', '.join(known)}.")
    return [recipe for name, recipe in known.items() if name in names or ("open" in names and name != DEMO)]


def walked_cases(apps: list[Recipe], seed: int, each: int) -> Iterator[tuple[Case, Trial]]:
    """From here on, the benchmark has no network but loopback."""
    for recipe in apps:
        install(recipe)
    isolate()
    for slot in (Slot(recipe, seed, number) for recipe in apps for number in range(each)):
        file = cache_folder() / "walks" / f"{slot.name}.yaml"
        sidecar = Sidecar(file, file.name)
        if not file.exists():
            _walk(slot, sidecar)
        if file.exists():
            flow = Flow.model_validate_json(file.with_suffix(".json").read_bytes())
            yield sidecar.load()[0], {"app": slot.recipe.name, "is_signed_in": flow.is_signed_in}


def _walk(slot: Slot, sidecar: Sidecar) -> None:
    print(f"Walking {slot.name} ...", flush=True)
    sidecar.path.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(MOST_WALKS):
        with suppress(DeadEnd, NotRepeatable, Error):
            flow = walked(slot, attempt)
            case = _case_of(slot, flow)
            sidecar.path.with_suffix(".json").write_text(flow.model_dump_json(indent=1), "utf-8")
            sidecar.update(lambda _, case=case: (case,))  # type: ignore[misc]
            return
    print(f"{slot.name}: no flow in {MOST_WALKS} walks", flush=True)


def _case_of(slot: Slot, flow: Flow) -> Case:
    framing, chance = slot.look.framing, Random(slot.name)
    looks = Browser(framing.viewport, framing.locale, color_scheme="dark" if framing.dark else None)
    case = Case(slot.name, "A walk", "approved", (Step("goto", argument=flow.start),), browser=looks)
    with (
        headless_browser() as browser,
        fresh_page(browser, slot) as page,
        opened(page, slot.recipe, flow.start, is_signed_in=flow.is_signed_in) as watcher,
    ):
        page.on("dialog", lambda dialog: dialog.accept())
        for at, true in enumerate(flow.steps, 1):
            step, clues = _named(page, true, [each.value for each in case.steps if each.value])
            steps = [replace(step, at=float(at), accept=true.confirms)]
            if true.result and (at == len(flow.steps) or chance.random() < CHECKED_SHARE):
                steps.append(Step("expect", Target(contains=true.result)))
            case = replace(case, steps=(*case.steps, *steps)).with_clues(steps[0], clues)
            perform(page, true)
            watcher.settle()
    return case


def _named(page: Page, true: model.Step, typed: list[str]) -> tuple[Step, Clues | None]:
    if true.verb == "press":
        return Step("press", argument=true.value), None
    snapshot = take_snapshot(page)
    element = snapshot.element(min(numbers_of(target_of(page, true)), default=None))
    handle = handle_of(page, element) if element else None
    if not (element and handle and (target := name_element(page, handle, element, typed))):
        raise DeadEnd(f"no name for the target of {true}")
    step = Step(element.click_verb if true.verb == "click" else true.verb, target)
    if true.is_secret:
        step = replace(step, secret="AUTOTESTAI_PASSWORD")
    elif true.verb in ("fill", "select"):
        step = replace(step, value=true.value)
    return step, clues_of(element, snapshot)
