"""Controls that break other recorders, from video to approved test, judged by what the server gets.

All recordings share two pytest runs, since starting one costs as much as a rehearsal.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from filelock import FileLock

from tests.controls.server import FOLDER

if TYPE_CHECKING:
    from conftest import Project

# Serves the pages, and notes what the server got from each case.
CONFTEST = """
    import json, os, sys
    import pytest

    sys.path.append({root!r})
    from tests.controls.server import Switches, serve

    @pytest.fixture(scope="session")
    def server():
        with serve() as running:
            yield running

    @pytest.fixture(scope="session")
    def base_url(server):
        return server.url

    @pytest.fixture(autouse=True)
    def noting(server, request):
        server.events.clear()
        server.switches = Switches(**{switches!r}.get(request.path.stem, dict()))
        yield
        request.path.with_suffix(".json").write_text(json.dumps(server.events))
"""
REHEARSED_WITH = {"changing-count": {"unread": 4}, "cookie-banner-absent": {"cookie_banner": True}}
REPLAYED_WITH = REHEARSED_WITH | {"changing-count": {"unread": 15}}


@dataclass
class Trial:
    outcomes: list[str]  # pytest's lines about the draft, and about the approved case
    sidecar: str
    events: list[dict[str, object]]  # of the approved case


def tried(project: Project, names: list[str]) -> dict[str, Trial]:
    def run(switches: dict[str, dict[str, object]]) -> list[str]:
        project.write("conftest.py", CONFTEST.format(root=str(FOLDER.parents[1]), switches=switches))
        return project.run("-rA", "-vv").outlines

    videos = [project.video(f"recordings/{name}.mp4", FOLDER / f"{name}.mp4") for name in names]
    said = run(REHEARSED_WITH)
    for video in videos:
        video.with_suffix(".json").unlink(missing_ok=True)
        if (sidecar := video.with_suffix(".yaml")).exists():
            sidecar.write_text(text_of(sidecar).replace("status: draft", "status: approved"), "utf-8")
    said += run(REPLAYED_WITH)
    return {
        video.stem: Trial(
            [line for line in said if line.partition(" ")[2].startswith(f"recordings/{video.stem}.yaml::")],
            text_of(video.with_suffix(".yaml")),
            json.loads(text_of(video.with_suffix(".json")) or "null"),
        )
        for video in videos
    }


def text_of(file: Path) -> str:
    return file.read_text("utf-8") if file.exists() else ""


def recording(name: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("trial", [name], indirect=True)


@pytest.fixture
def trial(project: Project, shared_folder: Path, request: pytest.FixtureRequest) -> Trial:
    """The first test that asks tries the recordings of all that are selected."""
    with FileLock(shared_folder / "controls.lock"):
        if not (kept := shared_folder / "controls.json").exists():
            names = [
                item.callspec.params["trial"] for item in request.session.items if item.path == request.path
            ]
            kept.write_text(json.dumps(tried(project, names), default=asdict))
    trial = Trial(**json.loads(kept.read_text())[request.param])
    assert [line.split()[0] for line in trial.outcomes] == ["XPASS", "PASSED"], "\n".join(trial.outcomes)
    return trial


@recording("key-search")
def test_a_search_that_follows_only_key_presses_is_typed_into(trial: Trial) -> None:
    assert trial.events == [{"event": "reserve", "book": "The Secret Garden", "query": "garden"}]
    assert "- type:" in trial.sidecar


@recording("late-handlers")
def test_a_form_is_left_alone_until_it_has_its_handlers(trial: Trial) -> None:
    assert trial.events == [{"event": "join", "name": "Sam Sample"}]
    assert "- expect_ready:" in trial.sidecar


@recording("date-field")
def test_a_native_date_field_gets_the_date_that_it_showed(trial: Trial) -> None:
    assert trial.events == [{"event": "book", "arrival": "2026-03-04"}]
    assert "would mean 2026-04-03" in trial.sidecar


@recording("missing-popup")
def test_a_list_is_chosen_from_though_its_popup_was_not_filmed(trial: Trial) -> None:
    assert trial.events == [{"event": "assign", "team": "Shipping"}]


@recording("changing-count")
def test_a_count_in_a_name_may_change(trial: Trial) -> None:
    assert trial.events == [{"event": "open", "folder": "Inbox"}]


@recording("input-method")
def test_an_enter_that_confirms_an_input_method_submits_nothing(trial: Trial) -> None:
    assert trial.events == [{"event": "save", "city": "東京", "traveller": "Sam"}]


@recording("resized-window")
def test_a_button_is_found_though_the_window_was_resized(trial: Trial) -> None:
    assert trial.events == [{"event": "save", "subject": "Buy stamps"}]


@recording("german")
def test_an_app_that_follows_the_browser_is_given_the_language_of_the_video(trial: Trial) -> None:
    assert trial.events == [{"event": "reserve", "name": "Mustermann", "language": "de"}]
    assert "locale: de-DE" in trial.sidecar


@recording("cookie-banner")
def test_a_cookie_banner_that_only_the_video_has_is_left_out(trial: Trial) -> None:
    assert trial.events == [{"event": "subscribe", "name": "Robin"}]
    assert "cookie banner" in trial.sidecar


@recording("cookie-banner-absent")
def test_a_cookie_banner_that_only_the_app_has_is_closed_with_escape(trial: Trial) -> None:
    assert trial.events == [{"event": "subscribe", "name": "Robin"}]
    assert "Escape is pressed here" in trial.sidecar


@recording("confirm-and-tab")
def test_the_browsers_dialog_is_answered_and_a_new_tab_is_followed(trial: Trial) -> None:
    assert trial.events == [{"event": "return"}, {"event": "receipt"}]
    assert "accept: Have you put the book into the box?" in trial.sidecar
    assert "- tab: 2" in trial.sidecar


@recording("download")
def test_a_download_is_the_result(trial: Trial) -> None:
    assert "download: voucher.txt" in trial.sidecar
