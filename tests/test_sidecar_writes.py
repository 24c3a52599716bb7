"""A write changes only what it must, and never undoes what a person did."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_autotestai.cases.model import Case, ReviewReason, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.errors import BrokenSidecar, SidecarNotSaved

TEXT = """\
# Ask Sam before changing this.
autotestai: 1
cases:
- id: new
  title:   'Save it'   # my wording
  status: draft
  steps:
  # the blue one
  - click: Save
    at: 2.50
    guess: 3fa9

  # mine
  - fill: { label: Code }
    value: 007

- id: old
  title: Old
  status: Approved
  steps: [ { expect: +1 } ]
"""


@pytest.fixture
def sidecar(tmp_path: Path) -> Sidecar:
    path = tmp_path / "a.yaml"
    path.write_bytes(TEXT.encode())
    return Sidecar(path, "a.yaml")


def rehearsed(case: Case) -> Case:
    bound = Step("click", Target(role="button", name="Save"), at=2.5)
    steps = (Step("goto", argument=""), bound, Step("expect", Target(text="Saved")), case.steps[1])
    return replace(case, steps=steps, review=(ReviewReason("Look", 2.5),))


REHEARSED_TEXT = TEXT.replace(
    "  steps:\n  # the blue one\n  - click: Save\n    at: 2.50\n    guess: 3fa9\n",
    '  review:\n    - {at: 2.5, why: Look}\n  steps:\n  - goto: ""\n  # the blue one\n'
    "  - click: {role: button, name: Save}\n    at: 2.50\n  - expect: {text: Saved}\n",
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_changed_is_written(sidecar: Sidecar, line_end: str) -> None:
    sidecar.path.write_bytes(TEXT.replace("\n", line_end).encode("utf-8-sig"))
    draft = sidecar.load()[0]
    sidecar.revise_draft(draft, rehearsed(draft))
    assert sidecar.path.read_bytes().decode() == REHEARSED_TEXT.replace("\n", line_end)
    assert list(sidecar.path.parent.iterdir()) == [sidecar.path]


def test_no_change_is_no_write(sidecar: Sidecar) -> None:
    os.utime(sidecar.path, (0, 0))
    sidecar.update(lambda cases: cases)
    assert sidecar.path.stat().st_mtime == 0


def test_a_title_edited_meanwhile_stays(sidecar: Sidecar) -> None:
    draft = sidecar.load()[0]
    sidecar.path.write_text(TEXT.replace("Save it", "Keep it"))
    sidecar.revise_draft(draft, replace(rehearsed(draft), title="The machine's title"))
    assert sidecar.path.read_text() == REHEARSED_TEXT.replace("Save it", "Keep it")


@pytest.mark.parametrize("edit", [("007", "008"), ("draft", "approved"), ("id: new", "id: newer")])
def test_a_case_edited_meanwhile_is_not_written(sidecar: Sidecar, edit: tuple[str, str]) -> None:
    draft = sidecar.load()[0]
    sidecar.path.write_text(TEXT.replace(*edit))
    with pytest.raises(SidecarNotSaved, match="edited while it was rehearsed"):
        sidecar.revise_draft(draft, rehearsed(draft))
    assert sidecar.path.read_text() == TEXT.replace(*edit)


def test_steps_shared_through_an_alias_are_not_changed_for_the_approved_case(sidecar: Sidecar) -> None:
    text = TEXT.replace("steps:\n", "steps: &shared\n").replace("[ { expect: +1 } ]", "*shared")
    sidecar.path.write_text(text)
    draft = sidecar.load()[0]
    with pytest.raises(SidecarNotSaved, match="anchors or aliases"):
        sidecar.revise_draft(draft, rehearsed(draft))
    assert sidecar.path.read_text() == text


def test_writers_at_the_same_time_lose_nothing(sidecar: Sidecar) -> None:
    def add(number: int) -> None:
        sidecar.update(lambda cases: (*cases, Case(f"case-{number}", "T", "draft", ())))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert len(sidecar.load()) == 10
    assert sidecar.path.read_text().startswith(TEXT)


def test_a_full_disk_leaves_the_file_whole(sidecar: Sidecar, monkeypatch: pytest.MonkeyPatch) -> None:
    def fail(descriptor: int) -> None:
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SidecarNotSaved, match=r"a\.yaml: can't be written: No space left"):
        sidecar.update(lambda cases: cases[:1])
    assert [path.read_text() for path in sidecar.path.parent.iterdir()] == [TEXT]


def test_somebody_elses_file_is_not_overwritten(sidecar: Sidecar) -> None:
    sidecar.path.write_text("interactions: []\n")
    with pytest.raises(BrokenSidecar, match="is no sidecar"):
        sidecar.update(lambda cases: (Case("a", "A", "draft", ()),))
    assert sidecar.path.read_text() == "interactions: []\n"
