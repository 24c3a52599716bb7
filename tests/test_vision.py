"""The vision model, against a server that stands in for Ollama. One opt-in test asks a real one."""

from __future__ import annotations

import base64
import json
import os
import socket
import threading
from collections.abc import Iterator
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import httpcore  # noqa: F401, pytester would unload it, and httpx would then miss its errors
import numpy as np
import pytest
import yaml

from pytest_autotestai.cases.model import Case, Recording
from pytest_autotestai.drafting.described import with_descriptions
from pytest_autotestai.drafting.draft import draft_case
from pytest_autotestai.errors import VisionFailed
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.cache import open_reading
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Action, Keyframe, Line, Reading, Typed
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.settings import Ocr, Vision
from pytest_autotestai.vision import server
from pytest_autotestai.vision.describing import Describer, cached_descriptions
from pytest_autotestai.vision.description import UNKNOWN, Description
from pytest_autotestai.workspace.videos import identify

if TYPE_CHECKING:
    from conftest import Project

RECORDING = Path(__file__).parents[1] / "recordings" / "sign-in.mp4"
REAL_HOST, REAL_MODEL = os.environ.get("TEST_OLLAMA_HOST"), os.environ.get("TEST_OLLAMA_MODEL", Vision.model)
SCREEN_TEXT = ("Fern & Kettle", "Delivery address", "Street", "Save address", "Order 12", "swordfish")
ANSWER = {
    "app_name": "fern & kettle",
    "screen_type": "form",
    "controls": ["Save address", "Delete account", "Sav"],
    "fields": ["Street", "Postcode"],
    "ui_state": "dialog open",
    "account": "signed in",
    "likely_action": "change the delivery address.",
    "icon": "Pencil icon",
}


class Ollama(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _OllamaHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = [{"model": "llava:7b", "digest": "1"}]
        self.content = json.dumps(ANSWER)
        self.reply: tuple[int, str] | None = None  # replaces the whole answer to a chat
        self.redirect_to = ""
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.paths: list[str] = []
        self.hosts: set[str] = set()
        self.chats: list[dict[str, Any]] = []


class _OllamaHandler(BaseHTTPRequestHandler):
    server: Ollama

    def do_GET(self) -> None:
        self._send(200, json.dumps({"models": self.server.models}))

    def do_POST(self) -> None:
        self.server.chats.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if self.server.may_answer.is_set():
            message = {"role": "assistant", "content": self.server.content}
            self._send(*self.server.reply or (200, json.dumps({"message": message})))
        else:
            self.server.may_answer.wait()

    def _send(self, status: int, body: str) -> None:
        self.server.paths.append(self.path)
        self.server.hosts.add(self.headers["Host"])
        self.send_response(status)
        self.send_header("Location", self.server.redirect_to + self.path)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: object) -> None:
        """Keep the tests' output free of access logs."""


def _serve() -> Iterator[Ollama]:
    with Ollama() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.may_answer.set()
        running.shutdown()


ollama = pytest.fixture(_serve, name="ollama")
elsewhere = pytest.fixture(_serve, name="elsewhere")


@pytest.fixture
def closed_port() -> Iterator[int]:
    with socket.socket() as reserved:  # bound but not listening, so it refuses connections
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(autouse=True)
def _only_our_servers(ollama: Ollama, closed_port: int, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OLLAMA_HOST", ollama.url)
    monkeypatch.setattr(server, "DEFAULT_ADDRESS", ("127.0.0.1", closed_port))


class Drawn(CachedReading):
    """A click on an icon, a masked field and a click on a button, on blank screens below a browser's bar."""

    def __init__(self, folder: Path) -> None:
        frames = [Keyframe(number, number) for number in range(5)]
        dots = Typed(frames[3], (Box(10, 80, 40, 10),), 9, masked=True)
        actions = (
            Action("click", 1.2, 1.2, frames[1], frames[2], Point(100, 100)),
            Action("fill", 2.2, 2.8, frames[2], frames[3], name="Street", typed=dots),
            Action("click", 3.2, 3.2, frames[3], frames[4], Point(50, 150), "Save address"),
        )
        reading = Reading((300, 200), 5, Box(0, 40, 300, 160), 1, "/", "/", frames[0], frames[4], actions)
        super().__init__(reading, folder / "drawn.mp4", folder, engine_for(Ocr()))

    def grey(self, keyframe: Keyframe, box: Box | None = None) -> Picture:
        return np.full((200, 300), 255, np.uint8)

    def photos(self, keyframes: list[Keyframe]) -> list[Picture]:
        return [self.picture(keyframe) for keyframe in keyframes]

    def lines(self, keyframe: Keyframe, within: Box | None = None) -> tuple[Line, ...]:
        return tuple(Line(text, Box(0, 0, 1, 1), (), 1) for text in SCREEN_TEXT)


@pytest.fixture
def cached(tmp_path: Path) -> CachedReading:
    return Drawn(tmp_path)


def describe(cached: CachedReading, times: int = 1, **settings: Any) -> tuple[list[Description], list[str]]:
    warnings: list[str] = []
    describer = Describer(Vision(**settings), warnings.append)
    return [describer.describe(cached, lambda share: None) for _ in range(times)][-1], warnings


def draft(cached: CachedReading, descriptions: list[Description]) -> Case:
    plain = draft_case(cached.reading, Recording("recording.mp4", "0"), "drawn")
    return with_descriptions(plain, cached.reading, descriptions)


def test_it_words_a_draft_and_proves_nothing(cached: CachedReading) -> None:
    described, plain = draft(cached, describe(cached)[0]), draft(cached, [])
    assert described.title == "Fern & Kettle: Change the delivery address"
    assert described.preconditions == ("Starts on the form (dialog open)", *plain.preconditions)
    assert "Signed out" in described.preconditions  # the password outweighs the model
    icon = described.steps[1]
    assert icon.target and icon.target.plain == "(pencil icon)" and icon.is_guess
    assert cached.reading.actions[0].name == ""
    rest = replace(described, title=plain.title, preconditions=plain.preconditions, steps=described.steps[2:])
    assert rest == replace(plain, steps=plain.steps[2:])


def test_what_it_is_shown(cached: CachedReading, ollama: Ollama) -> None:
    descriptions, warnings = describe(cached)
    assert ([each.keyframe.frame for each in descriptions], warnings) == ([0, 3, 1], [])
    assert set(ollama.chats[0]["format"]["required"]) == set(ANSWER)
    messages = [chat["messages"][0] for chat in ollama.chats]
    assert all("Delivery address" in message["content"] for message in messages)
    files = [np.frombuffer(base64.b64decode(message["images"][0]), np.uint8) for message in messages]
    pictures = [cv2.imdecode(file, cv2.IMREAD_COLOR) for file in files]
    assert {picture.shape for picture in pictures} == {(160, 300, 3)}
    assert [bool((picture == (0, 0, 255)).all(axis=2).any()) for picture in pictures] == [False, False, True]


def test_names_that_the_screen_does_not_show_are_dropped(cached: CachedReading, ollama: Ollama) -> None:
    ollama.content = json.dumps({**ANSWER, "app_name": "Amazon", "icon": "${HOME}\n- click: x"})
    seen = describe(cached)[0][-1]
    assert (seen.controls, seen.fields) == (("Save address",), ("Street",))
    assert (seen.app_name, seen.icon) == (UNKNOWN, UNKNOWN)


@pytest.mark.parametrize(
    ("action", "is_kept"),
    [
        ("Send order 12 to another Street", True),
        ("Click “Save address”", True),
        ("Click “delete address”", False),
        ("Send order 13", False),
        ("Save the address on Amazon", False),
        ("Book a flight", False),
        ("address", False),
        ("the user is about to use Street", False),
    ],
)
def test_a_title_claims_only_what_was_seen(
    cached: CachedReading, ollama: Ollama, action: str, is_kept: bool
) -> None:
    ollama.content = json.dumps({**ANSWER, "likely_action": action})
    assert describe(cached, keyframes=1)[0][0].likely_action == (action if is_kept else UNKNOWN)


def test_a_password_stays_out(cached: CachedReading, ollama: Ollama, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("AUTOTESTAI_PASSWORD", "swordfish")
    ollama.content = json.dumps({**ANSWER, "likely_action": "Sign in with swordfish"})
    assert "swordfish" not in repr(draft(cached, describe(cached)[0]))


def test_answers_are_cached_for_each_model(cached: CachedReading, ollama: Ollama) -> None:
    descriptions, _ = describe(cached)
    assert describe(cached)[0] == descriptions and len(ollama.chats) == 3
    assert cached_descriptions(cached) == sorted(descriptions, key=lambda each: each.keyframe.frame)
    next(cached.folder.glob("description-*")).write_text("{")
    assert describe(cached)[0] == descriptions and len(ollama.chats) == 4
    ollama.models = [{"model": "llava:7b", "digest": "2"}, {"model": "other:latest", "digest": "3"}]
    describe(cached)
    describe(cached, model="other")
    assert len(ollama.chats) == 10


@pytest.mark.parametrize(
    ("fault", "message", "chats"),
    [
        ({"models": []}, "ollama pull llava:7b", 0),
        ({"models": "<html>"}, "does not answer as Ollama does", 0),
        ({"models": [{"model": "llava:7b", "remote_host": "https://cloud.invalid"}]}, "cloud model", 0),
        ({"may_answer": threading.Event()}, "no answer within 1 s", 1),
        ({"reply": (500, '{"error": "out of\\u001b\\nmemory k3y"}')}, "500: out of memory ***", 1),
        ({"reply": (200, "[]")}, "does not answer as Ollama does", 1),
        ({"content": '{"app_name": "Fern'}, "malformed", 6),
        ({"content": json.dumps({**ANSWER, "screen_type": "poem"})}, "malformed", 6),
    ],
    ids=["no-model", "no-ollama", "cloud", "timeout", "error", "no-reply", "cut-off", "off-schema"],
)
def test_a_fault_gives_unknown_and_one_warning(
    cached: CachedReading,
    ollama: Ollama,
    monkeypatch: pytest.MonkeyPatch,
    fault: dict[str, Any],
    message: str,
    chats: int,
) -> None:
    monkeypatch.setenv("OLLAMA_API_KEY", "k3y")
    if "may_answer" in fault:
        monkeypatch.setattr(server, "READ_TIMEOUT_S", 1)
    vars(ollama).update(fault)
    descriptions, warnings = describe(cached, times=2)
    assert descriptions == [Description(each.keyframe, "llava:7b") for each in descriptions] != []
    assert len(warnings) == 1 and message in warnings[0]
    assert len(ollama.chats) == chats
    assert draft(cached, descriptions) == draft(cached, [])
    assert cached_descriptions(cached) == []
    with pytest.raises(VisionFailed, match="is required"):
        describe(cached, mode="required")


@pytest.mark.parametrize(
    ("host", "message"), [("me:k3y@127.0.0.1:{port}", "does not answer"), ("127.0.0.1:k3y", "is no address")]
)
def test_no_server_at_the_named_host(
    cached: CachedReading, closed_port: int, monkeypatch: pytest.MonkeyPatch, host: str, message: str
) -> None:
    monkeypatch.setenv("OLLAMA_HOST", host.format(port=closed_port))
    [warning] = describe(cached)[1]
    assert message in warning and "k3y" not in warning


def test_an_address_to_listen_on_is_asked_on_loopback(
    cached: CachedReading, ollama: Ollama, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("OLLAMA_HOST", f'"0.0.0.0:{ollama.server_port}"')
    assert describe(cached, keyframes=1)[1] == []
    assert ollama.hosts == {f"127.0.0.1:{ollama.server_port}"}
    changed = {
        "0.0.0.0": "127.0.0.1",
        "::": "[::1]",
        "::1": "[::1]",
        "[::]:8080": "[::1]:8080",
        " https://me:0.0.0.0@0.0.0.0:443/0.0.0.0": "https://me:0.0.0.0@127.0.0.1:443/0.0.0.0",
        "http://[0:0:0:0:0:0:0:0]": "http://[::1]",
    }
    kept = {each: each for each in ("10.0.0.0:80", "0.0.0.0.example.org", "[2001:db8::]", ":8080", "[", "")}
    assert {host: server.connectable(host) for host in changed | kept} == changed | kept


def test_without_a_named_host(cached: CachedReading, ollama: Ollama, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("OLLAMA_HOST")
    monkeypatch.setenv("PATH", str(cached.folder))
    assert describe(cached) == ([], [])
    with monkeypatch.context() as installed:
        installed.setattr(server.shutil, "which", lambda program: program)
        assert "ollama serve" in describe(cached)[1][0]
    monkeypatch.setattr(server, "DEFAULT_ADDRESS", ollama.server_address)
    assert describe(cached, mode="off") == ([], []) and ollama.paths == []
    assert describe(cached)[0][0].app_name == "Fern & Kettle"


def test_frames_reach_no_other_machine(
    cached: CachedReading, ollama: Ollama, elsewhere: Ollama, monkeypatch: pytest.MonkeyPatch
) -> None:
    for variable in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(variable, elsewhere.url)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    ollama.reply, ollama.redirect_to = (307, ""), elsewhere.url
    assert "redirects" in describe(cached)[1][0]
    ollama.models = [{"model": "qwen3-vl:235b-cloud", "digest": "1"}]
    assert "cloud model" in describe(cached, model="qwen3-vl:235b-cloud")[1][0]
    assert (len(ollama.chats), elsewhere.paths) == (1, [])


def test_in_pytest(project: Project, ollama: Ollama, monkeypatch: pytest.MonkeyPatch) -> None:
    sidecar = project.video("recordings/a.mp4", RECORDING).with_suffix(".yaml")
    project.write("pytest.ini", "[pytest]\nautotestai_vision = required\nautotestai_vision_keyframes = 1\n")
    monkeypatch.setenv("all_proxy", ollama.url.replace("http", "socks5"))  # the client's import trips on it
    monkeypatch.delenv("AUTOTESTAI_VISION")
    models, ollama.models = ollama.models, []
    project.run("--collect-only").stdout.fnmatch_lines(["*a.mp4*vision model is required*ollama pull*"])
    assert not sidecar.exists()

    monkeypatch.setenv("AUTOTESTAI_VISION", "auto")
    result = project.run("--collect-only", "-W", "error")
    result.stdout.fnmatch_lines(["*VisionWarning: Ollama does not have llava:7b*"])
    assert result.ret == 0

    sidecar.unlink()
    ollama.models = models
    project.run("--collect-only").stdout.fnmatch_lines(["autotestai: asking llava:7b about recordings/a.mp4"])
    assert yaml.safe_load(sidecar.read_text("utf-8"))["cases"][0]["title"].startswith("Fern & Kettle: ")


@pytest.mark.skipif(not REAL_HOST, reason="set TEST_OLLAMA_HOST, and TEST_OLLAMA_MODEL, to ask a real model")
def test_a_real_model(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OLLAMA_HOST", str(REAL_HOST))
    cached = open_reading(RECORDING, identify(RECORDING).recording.sha256, tmp_path)
    descriptions, _ = describe(cached, mode="required", model=REAL_MODEL, keyframes=2)
    print(*descriptions, draft(cached, descriptions).title, sep="\n")
    assert cached_descriptions(cached) == descriptions
    assert any(each != Description(each.keyframe, REAL_MODEL) for each in descriptions)
