"""The benchmark of generated flows, on the demo shop."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.apps.recipe import DEMO, recipes
from benchmarks.flows.__main__ import chosen
from benchmarks.flows.making.takes import walked
from benchmarks.flows.model import Slot
from benchmarks.flows.report import cause_of, interval, report
from benchmarks.flows.scoring.rounds import Round
from benchmarks.flows.scoring.trial import Score, Trial
from benchmarks.flows.scoring.true_steps import sidecar_of
from benchmarks.flows.watching.masks import masked
from benchmarks.flows.watching.watcher import settled_values
from tools.filming.take import DEBIAN_PACKAGES

ROOT = Path(__file__).parents[1]
SEED = 3666  # short flows on small screens, which cost the least to film
NEEDS = (*DEBIAN_PACKAGES, "unshare", "ip")
needs_a_studio = pytest.mark.skipif(not all(map(shutil.which, NEEDS)), reason=f"needs {', '.join(NEEDS)}")


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOTESTAI_BENCHMARKS", str(tmp_path))


def benchmark(only, *arguments):
    command = [sys.executable, "-m", "benchmarks.flows", only, f"--seed={SEED}", "--each=3", *arguments]
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@needs_a_studio
def test_three_flows_are_filmed_and_scored_and_true_steps_work():
    output = benchmark(DEMO, "--stage=works")
    assert re.search(r"^\| all +\| \d/3 ", output, re.MULTILINE)
    assert "FALSE GREEN" not in output
    for slot in chosen([DEMO], SEED, 3):
        labels = json.loads(slot.labels_file.read_text())
        times = [step["at"] for step in labels["steps"]]
        assert 5 <= len(times) <= 15
        assert times[0] > 0 and times == sorted(times)

    filmed = slot.video.stat().st_mtime
    output = benchmark(slot.name, "--stage=works", "--true-steps")
    assert re.search(r"^\| all +\| 1/1 100% \(21-100\) \| 1/1", output, re.MULTILINE)
    assert slot.video.stat().st_mtime == filmed


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs a `chromium` on PATH")
def test_a_seed_gives_one_flow_and_one_wrong_value_target_or_step_is_a_miss(tmp_path):
    slot = Slot(recipes()[DEMO], 99, 0)
    with ThreadPoolExecutor(1) as apart:  # this thread may have a Playwright running already
        flow, again = apart.map(walked, [slot, slot], [0, 0])
    assert again == flow
    slot.folder.mkdir(parents=True)
    slot.flow_file.write_text(flow.model_dump_json())
    # With no expectation but the last, each of these tests passes, and only the scoring can tell.
    steps = [*(step.model_copy(update={"result": ""}) for step in flow.steps[:-1]), flow.steps[-1]]
    names = [step.name for step in steps]
    search, product, removal = map(names.index, ("Search products", "Terracotta planter", "Remove"))

    def changed(index, **changes):
        return [*steps[:index], steps[index].model_copy(update=changes), *steps[index + 1 :]]

    def message_for(steps):
        return Trial(slot, tmp_path / "trial").score(sidecar_of(slot, steps)).message

    assert message_for(steps) == ""
    assert message_for(changed(search, value="shoq")) == "FALSE GREEN: other values"
    assert (
        message_for(changed(product, selector="a:has-text('Speckled mug')"))
        == "FALSE GREEN: other writes, pages"
    )
    assert message_for(steps[:removal] + steps[removal + 1 :]) == "FALSE GREEN: other writes, screen"


def test_the_apps_are_many_and_a_third_are_sealed():
    apps = [recipe for recipe in recipes().values() if recipe.name != DEMO]
    assert len(chosen([], 0, 8)) >= 120
    assert sum(app.single_page for app in apps) >= 9
    assert 3 * sum(app.sealed for app in apps) >= len(apps)


def test_a_sealed_app_shows_only_in_totals(tmp_path):
    slots = chosen([], 0, 1)
    text = report([(slot, Score(checks={"works": False}, message="Stopped: no")) for slot in slots], tmp_path)
    for slot in slots:
        assert (slot.recipe.name in text) != slot.recipe.sealed
        if slot.recipe.sealed:
            with pytest.raises(LookupError):
                chosen([slot.recipe.name], 0, 1)


def test_misses_of_one_kind_share_a_cause():
    stop = "Stopped: flow.yaml, case `flow`: The rehearsal stopped at step {} ({} s into the video): {}"
    one = stop.format('3, click "Save"', 4.2, 'the video shows "Saved", but the app does not.')
    other = stop.format(
        '12, fill "Name: "', 14, 'the video shows "a" and "b", but the app does not. Do this.'
    )
    assert {cause_of(Score(checks={"works": False}, message=each)) for each in (one, other)} == {
        "Stopped: the video shows …, but the app does not"
    }


def test_intervals():
    assert [round(100 * end) for end in interval(7, 12)] == [32, 81]
    assert interval(0, 10)[0] == pytest.approx(0) and interval(10, 10)[1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Saved 2 minutes ago", "Saved an hour ago", True),
        ("Sat, 26 December 2026 at 9:05 PM", "3 Jan 2027 at 21:06", True),
        ("/runs/0b8f6c1e-3a52-4c0e-9d7e-5b1f2a3c4d5e", "/runs/7c1d2e3f-0000-4a4a-8b8b-123456789abc", True),
        ("Due 2024-03-05", "Due 2024-05-03", False),
        ("Total $42.00", "Total $47.00", False),
        ("Free: 71.8GB", "Free: 69.5GB", True),
        ("object:479", "object:488", True),
        ("Invoice 12", "Invoice 13", False),
    ],
)
def test_only_the_clock_and_generated_ids_are_masked(one, other, is_same):
    assert (masked(one) == masked(other)) == is_same


@settings(derandomize=True, max_examples=100)
@given(
    st.lists(st.text(min_size=1, max_size=6), min_size=1, max_size=4, unique=True),
    st.lists(st.text(max_size=6)),
)
def test_slips_on_the_way_to_a_value_do_not_count_but_each_value_that_is_sent_does(sent, slips):
    def typing(value):
        on_the_way = [{"kind": "value", "field": "name", "value": each} for each in (*slips, value)]
        return [*on_the_way, {"kind": "gesture", "field": ""}]

    assert settled_values([event for value in sent for event in typing(value)]) == {"name": sent}


def test_true_steps_never_share_a_round_with_the_videos(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOTESTAI_BENCHMARKS", str(tmp_path))
    videos, steps = (Round.of_the_product("mine", has_true_steps=each) for each in (False, True))
    assert videos.folder != steps.folder
    assert Round.named("mine") == videos
