"""Fixtures for all tests: a web server whose pages a test writes, and a project to run pytest in."""

from __future__ import annotations

import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import dedent, indent
from urllib.parse import urlsplit

import pytest

from pytest_autotestai.workspace.paths import READINGS
from tests.forking import LONGEST_RUN_S, Forker
from tests.studio import studio

__all__ = ["studio"]

# Other plugins that are installed for test_neighbours.py. They would double the time of every other run.
_NEIGHBOURS = (
    *("anyio", "asyncio", "django", "faker", "html", "html_fixtures", "hypothesispytest", "metadata"),
    *("pytest-split", "recording", "rerunfailures"),
)
_SLOWEST = (
    "test_three_flows_are_filmed",
    "test_from_a_video_to_a_passing_test",
    "test_a_long_recording",
    "test_a_seed_gives_one_flow",
    "test_a_search_that_follows_only_key_presses",  # with all the other controls
    "test_in_shards_under_xdist",
    "test_from_a_password_that_is_revealed",
)
_FORKER = Forker()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Each of xdist's workers gets an equal run of the list. With a slow test at its start, none is left for the end."""
    if workers := getattr(config, "workerinput", {}).get("workercount"):
        slow, share = [item for item in items if item.name.startswith(_SLOWEST)], -(-len(items) // workers)
        items[:] = [item for item in items if item not in slow]
        for number, item in enumerate(slow):
            items.insert(number % workers * share, item)


def pytest_unconfigure() -> None:
    _FORKER.close()


@pytest.fixture(scope="session", autouse=True)
def _no_vision_model() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTOTESTAI_VISION", "off")
        yield


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _SiteHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages: dict[str, str] = {}
        self.translations: dict[str | None, str] = {}  # by `Accept-Language`, for any path
        self.delays_s: dict[str, float] = {}
        self.statuses: dict[str, int] = {}
        self.headers: dict[str, str] = {}
        self.requests: list[str] = []


class _SiteHandler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        site, path = self.server, urlsplit(self.path).path
        site.requests.append(self.path)
        time.sleep(site.delays_s.get(path, 0))
        self.send_response(site.statuses.get(path, 200 if path in site.pages else 404))
        for name, value in {"Content-Type": "text/html; charset=utf-8", **site.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        page = site.translations.get(self.headers.get("Accept-Language")) or site.pages.get(path, "Not found")
        self.wfile.write(f"<!doctype html>{page}".encode())

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    do_PUT = do_DELETE = do_POST

    def log_message(self, format: str, *args: object) -> None:
        """Keep the tests' output free of access logs."""


@pytest.fixture
def site() -> Iterator[Site]:
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def case(name: str, status: str = "approved", steps: str = "[expect: Welcome]", more: str = "") -> str:
    return f"id: {name}\ntitle: A case\nstatus: {status}\nsteps: {steps}\n{more}"


class Project:
    """A user's project in a temporary folder."""

    def __init__(self, pytester: pytest.Pytester, readings: Path) -> None:
        self._pytester, self._readings = pytester, readings
        self.path = pytester.path
        self.write("pytest.ini", "[pytest]\n")

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def video(self, name: str, source: Path) -> Path:
        """For a test that is not about reading. All such tests share one cache, so each video is read once."""
        cache = self.path / ".pytest_cache/d" / READINGS
        if sys.platform != "win32" and not cache.exists():
            cache.parent.mkdir(parents=True)
            cache.symlink_to(self._readings)
        return self.write(name, source.read_bytes())

    def sidecar(self, name: str, *cases: str) -> Path:
        items = ("  - " + indent(dedent(case).strip(), "    ").lstrip() + "\n" for case in cases)
        return self.write(name, "autotestai: 1\ncases:\n" + "".join(items))

    def run(self, *arguments: str) -> pytest.RunResult:
        temporary = tempfile.mkdtemp(prefix="runpytest-", dir=self.path)
        result = self._python("pytest", [f"--basetemp={temporary}", *arguments])
        assert "INTERNALERROR" not in f"{result.stdout}{result.stderr}"
        return result

    def command(self, *arguments: str, answers: str = "") -> pytest.RunResult:
        result = self._python("pytest_autotestai", list(arguments), answers)
        assert "Traceback" not in str(result.stderr)
        return result

    def collected(self, *arguments: str) -> list[str]:
        return [line for line in self.run("--collect-only", "-q", *arguments).outlines if "::" in line]

    def _python(self, module: str, arguments: list[str], answers: str = "") -> pytest.RunResult:
        if sys.platform == "linux":
            return _FORKER.run(module, arguments, answers)
        command = (sys.executable, "-m", module, *arguments)
        return self._pytester.run(*command, stdin=answers.encode(), timeout=LONGEST_RUN_S)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory: pytest.TempPathFactory, pytestconfig: pytest.Config) -> Path:
    """The same for all of xdist's workers, and new for each run."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if hasattr(pytestconfig, "workerinput") else own


@pytest.fixture
def project(monkeypatch: pytest.MonkeyPatch, request: pytest.FixtureRequest, shared_folder: Path) -> Project:
    # pytester moves the home folder, below which Playwright looks for its browsers.
    home = Path.home()
    pytester: pytest.Pytester = request.getfixturevalue("pytester")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    unused = (*_NEIGHBOURS, "unraisableexception")  # that one collects all garbage as a run ends
    monkeypatch.setenv("PYTEST_ADDOPTS", " ".join(f"-p no:{name}" for name in unused))
    (readings := shared_folder / "readings").mkdir(exist_ok=True)
    return Project(pytester, readings)
