"""Controls that break other recorders, from video to approved test, judged by what the server gets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from tests.controls.server import FOLDER, ControlServer, serve

if TYPE_CHECKING:
    from conftest import Project


class Trial:
    """One recording, alone in a project."""

    def __init__(self, project: Project, server: ControlServer) -> None:
        self._project, self.server = project, server
        self._sidecar = project.path / "recordings" / "flow.yaml"

    @property
    def sidecar(self) -> str:
        return self._sidecar.read_text("utf-8")

    def drop(self, name: str) -> None:
        self._project.write("recordings/flow.mp4", (FOLDER / f"{name}.mp4").read_bytes())

    def run(self, outcome: str) -> str:
        self.server.events.clear()
        result = self._project.run("--base-url", self.server.url, "-rA")
        result.assert_outcomes(**{outcome: 1})
        return " ".join(str(result.stdout).split())

    def approved_events(self) -> list[dict[str, object]]:
        self._sidecar.write_text(self.sidecar.replace("status: draft", "status: approved"), "utf-8")
        self.run("passed")
        return self.server.events

    def events_from(self, name: str) -> list[dict[str, object]]:
        self.drop(name)
        self.run("xpassed")
        return self.approved_events()


@pytest.fixture
def trial(project: Project) -> Iterator[Trial]:
    with serve() as server:
        yield Trial(project, server)


def test_a_search_that_follows_only_key_presses_is_typed_into(trial: Trial) -> None:
    assert trial.events_from("key-search") == [
        {"event": "reserve", "book": "The Secret Garden", "query": "garden"}
    ]
    assert "- type:" in trial.sidecar


def test_a_form_is_left_alone_until_it_has_its_handlers(trial: Trial) -> None:
    assert trial.events_from("late-handlers") == [{"event": "join", "name": "Sam Sample"}]
    assert "- expect_ready:" in trial.sidecar


def test_a_native_date_field_gets_the_date_that_it_showed(trial: Trial) -> None:
    assert trial.events_from("date-field") == [{"event": "book", "arrival": "2026-03-04"}]
    assert "would mean 2026-04-03" in trial.sidecar


def test_a_list_is_chosen_from_though_its_popup_was_not_filmed(trial: Trial) -> None:
    assert trial.events_from("missing-popup") == [{"event": "assign", "team": "Shipping"}]


def test_a_count_in_a_name_may_change(trial: Trial) -> None:
    trial.server.switches.unread = 4
    trial.drop("changing-count")
    trial.run("xpassed")
    trial.server.switches.unread = 15
    assert trial.approved_events() == [{"event": "open", "folder": "Inbox"}]


def test_an_enter_that_confirms_an_input_method_submits_nothing(trial: Trial) -> None:
    assert trial.events_from("input-method") == [{"event": "save", "city": "東京", "traveller": "Sam"}]


def test_a_button_is_found_though_the_window_was_resized(trial: Trial) -> None:
    assert trial.events_from("resized-window") == [{"event": "save", "subject": "Buy stamps"}]


def test_an_app_that_follows_the_browser_is_given_the_language_of_the_video(trial: Trial) -> None:
    assert trial.events_from("german") == [{"event": "reserve", "name": "Mustermann", "language": "de"}]
    assert "locale: de-DE" in trial.sidecar


def test_a_cookie_banner_that_only_the_video_has_is_left_out(trial: Trial) -> None:
    assert trial.events_from("cookie-banner") == [{"event": "subscribe", "name": "Robin"}]
    assert "cookie banner" in trial.sidecar


def test_a_cookie_banner_that_only_the_app_has_is_closed_with_escape(trial: Trial) -> None:
    trial.server.switches.cookie_banner = True
    assert trial.events_from("cookie-banner-absent") == [{"event": "subscribe", "name": "Robin"}]
    assert "Escape is pressed here" in trial.sidecar


def test_the_browsers_dialog_is_answered_and_a_new_tab_is_followed(trial: Trial) -> None:
    assert trial.events_from("confirm-and-tab") == [{"event": "return"}, {"event": "receipt"}]
    assert "accept: Have you put the book into the box?" in trial.sidecar
    assert "- tab: 2" in trial.sidecar


def test_a_download_is_the_result(trial: Trial) -> None:
    trial.events_from("download")
    assert "download: voucher.txt" in trial.sidecar
