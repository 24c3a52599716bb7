"""The report shows each case as what it is, however the run is spread or repeated."""

import pytest

from conftest import case
from pytest_autotestai.cases.model import Case, Step, Target
from pytest_autotestai.reporting.report import Result
from pytest_autotestai.reporting.summary import Entry
from pytest_autotestai.runs.records import RunRecord, StepRun
from pytest_autotestai.runs.stills import moments
from tests.controls.server import FOLDER

CI_FLAGS = ("--autotestai-require-approved", "--autotestai-repair", "--autotestai-report", "report.html")
FIXTURES = """
    import os
    import pytest

    tries = []

    @pytest.fixture
    def right_on_the_second_try(page):
        if "flaky" in tries:
            page.route("**/flaky", lambda route: route.fulfill(body="Welcome", content_type="text/html"))
        tries.append("flaky")

    @pytest.fixture
    def broken_on_the_second_try():
        assert "worse" not in tries, "hunter2"
        tries.append("worse")

    @pytest.fixture
    def crash(page):
        page.on("request", lambda _: os._exit(1))
"""
READ = """cards => Object.fromEntries(cards.map(card => [card.querySelector("small").textContent.match(/::([^[]+)/)[1], {
  state: card.querySelector("summary .badge").textContent,
  colour: getComputedStyle(card.querySelector("summary .badge")).color,
  reason: card.querySelector("pre")?.textContent ?? "",
  steps: [...card.querySelectorAll("li")].map(step => step.dataset.state)}]))"""


def test_in_shards_under_xdist_and_with_reruns(project, site, page, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:django -p no:faker -p no:hypothesispytest")
    site.pages |= {"/": "<p>Welcome", "/flaky": "<p>Not yet"}
    site.pages["/changing-count"] = (FOLDER / "changing-count.html").read_text()  # without its scripts
    project.write("pytest.ini", "[pytest]\nautotestai_step_timeout = 2")
    project.write("conftest.py", FIXTURES)
    project.video("recordings/b.mp4", FOLDER / "changing-count.mp4")
    project.sidecar(
        "recordings/a.yaml",
        case("flaky", steps="[goto: /flaky, expect: Welcome]", more="fixtures: [right_on_the_second_try]"),
        case("worse", steps="[expect: Never]", more="fixtures: [broken_on_the_second_try]"),
        case("working", "draft"),
        case("unwanted", "rejected"),
        case("failing", steps="[expect: Welcome, expect: Never, expect: Welcome]"),
        case("crashing", more="fixtures: [crash]"),
        case("stuck", "draft", "[expect: Never, expect: Welcome]"),
    )
    shown, said = {}, ""
    for shard, options in (("1", ["--reruns=1"]), ("2", ["--numprocesses=2"])):
        result = project.run("--base-url", site.url, "--splits=2", "--group", shard, *options, *CI_FLAGS)
        page.goto((project.path / "report.html").as_uri())
        cards = page.locator("details").evaluate_all(READ)
        assert len(cards) == 4 and "hunter2" not in page.content()
        shown, said = shown | cards, said + str(result.stdout)

    assert {name: (card["state"], *card["steps"]) for name, card in shown.items() if name != "b"} == {
        "flaky": ("passed", "done", "done"),
        "worse": ("failed",),
        "working": ("draft", "done"),
        "unwanted": ("rejected",),
        "failing": ("failed", "done", "failed", "not reached"),
        "crashing": ("failed",),
        "stuck": ("stopped draft", "stopped", "not reached"),
    }
    assert (shown["b"]["state"], shown["b"]["steps"].count("stopped")) == ("stopped draft", 1)
    assert len({shown[name]["colour"] for name in ("flaky", "working", "unwanted", "failing", "stuck")}) == 5
    for name in ("working", "failing", "stuck", "b"):
        assert f"case `{name}`: " in shown[name]["reason"]
        assert [line for line in shown[name]["reason"].splitlines() if line not in said] == []
    assert "It has not been reviewed" in shown["working"]["reason"]
    assert "The rehearsal stopped at" in shown["b"]["reason"]
    assert shown["worse"]["reason"].startswith("A fixture failed in setup")
    assert "crashed" in shown["crashing"]["reason"]


@pytest.mark.parametrize(
    ("noted", "states"),
    [
        ({"stopped_at": 0}, ["stopped", "not reached", "not reached"]),
        ({"stopped_at": 1}, ["done", "stopped", "not reached"]),
        ({"stopped_at": 2}, ["done", "done", "stopped"]),
        ({"unclear": [1]}, ["done", "unclear", "not reached"]),
    ],
)
def test_a_step_that_was_performed_is_marked_if_it_stopped_the_draft(tmp_path, noted, states):
    steps = {"a": StepRun("a", state="done"), "b": StepRun("b", state="done"), "c": StepRun("c")}
    run = RunRecord(tmp_path, outcome="stopped", steps=steps, order=list(steps), **noted)
    assert [state for _, state in Result("a", Entry("a.yaml", "stopped"), run).steps] == states


def test_the_videos_frame_for_a_box_is_from_before_its_tick_like_the_apps_picture():
    steps = (Step("check", Target(label="Gift"), at=2.0), Step("click", Target(text="Pay"), at=5.0))
    assert moments(Case("order", "Order", "draft", steps)) == [1.9, 4.9]
