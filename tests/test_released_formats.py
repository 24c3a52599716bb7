"""Sidecars that a release has written. They are samples, and are never edited."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import demo
from pytest_autotestai.cases.sidecar import Sidecar

SAMPLES = Path(__file__).parent / "formats"
RECORDINGS = Path(__file__).parents[1] / "recordings"


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*/*.yaml")), ids=lambda file: file.stem)
def test_each_opens_whole_and_keeps_all_through_an_edit(sample, tmp_path):
    sidecar = Sidecar(Path(shutil.copy(sample, tmp_path)), sample.name)
    (case,), written = sidecar.load(), yaml.safe_load(sample.read_bytes())
    steps = written["cases"][0]["steps"]
    assert [step.is_guess for step in case.steps] == ["guess" in step for step in steps]
    sidecar.update_case(case.id, lambda case: replace(case, title="Edited"))
    written["cases"][0]["title"] = "Edited"
    assert yaml.safe_load(sidecar.path.read_bytes()) == written


def test_they_replay_and_a_draft_still_rehearses(project, monkeypatch):
    monkeypatch.setenv("AUTOTESTAI_PASSWORD", demo.PASSWORD)
    for sample in SAMPLES.glob("1/*.yaml"):
        video = yaml.safe_load(sample.read_bytes())["cases"][0]["recording"]["file"]
        project.video(f"recordings/{video}", RECORDINGS / video)
        project.write(f"recordings/{Path(video).stem}.yaml", sample.read_bytes())
    project.write(
        "conftest.py",
        f"""
        import sys
        import pytest

        sys.path.append({str(RECORDINGS.parent)!r})
        import demo

        @pytest.fixture(scope="session")
        def shop():
            with demo.serve() as running:
                yield running

        @pytest.fixture(scope="session")
        def base_url(shop):
            return shop.url

        @pytest.fixture(autouse=True)
        def fresh(shop):
            shop.reset()
        """,
    )
    project.run().assert_outcomes(passed=1, xpassed=2)
