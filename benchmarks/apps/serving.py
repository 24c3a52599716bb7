"""Installs an app once, and serves it on a clean state as often as asked."""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from filelock import FileLock
from playwright.sync_api import Page

from benchmarks.apps.recipe import PASSWORD, Recipe

PROJECT = Path(__file__).parents[2]
START_TIMEOUT_S = 90
LOG_TAIL = 3000  # characters


class AppFailed(Exception):
    """An app could not be installed or started."""


def cache_folder() -> Path:
    """Installs, videos and runs are kept outside the repository."""
    return Path(os.environ.get("AUTOTESTAI_BENCHMARKS", Path.home() / ".cache" / "autotestai-benchmarks"))


def install(recipe: Recipe) -> Path:
    """Does nothing if the app is installed as its recipe now says."""
    folder = cache_folder() / "apps" / recipe.name
    stamp, digest = folder / "installed", _digest(recipe)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if stamp.exists() and stamp.read_text() == digest:
            return folder
        print(f"Installing {recipe.name} ...", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "state").mkdir(parents=True)
        done = subprocess.run(
            _bash(recipe.install),
            cwd=folder,
            env=_variables(recipe, folder),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode:
            raise AppFailed(f"{recipe.name} could not be installed:\n{done.stdout[-LOG_TAIL:]}")
        stamp.write_text(digest)
    return folder


@contextmanager
def serve(recipe: Recipe, port: int | None = None) -> Iterator[str]:
    """Yields the app's origin."""
    folder, port = install(recipe), port or free_port()
    origin = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        state, log = Path(scratch, "state"), Path(scratch, "log")
        shutil.copytree(folder / "state", state, symlinks=True)
        variables = _variables(recipe, folder) | {"STATE": str(state), "HOME": str(state), "PORT": str(port)}
        with log.open("w") as output:
            server = subprocess.Popen(
                _bash(recipe.serve),
                cwd=state,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            deadline = time.monotonic() + START_TIMEOUT_S
            while not _answers(origin + recipe.starts[0]):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise AppFailed(f"{recipe.name} did not start:\n{log.read_text()[-LOG_TAIL:]}")
                time.sleep(0.05)
            yield origin
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def headless_chromium() -> str | None:
    """The shell is what Playwright itself would start, and it starts sooner."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


def sign_in(page: Page, recipe: Recipe, origin: str) -> None:
    """As a user's fixture would, before the flow begins. Leaves a blank page."""
    form = recipe.sign_in
    assert form
    page.goto(origin + form.path)
    page.locator(form.user_field).fill(form.user)
    page.locator(form.password_field).fill(PASSWORD)
    address = page.url
    page.locator(form.button).click()
    page.wait_for_url(lambda url: url != address)
    page.goto("about:blank")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _answers(url: str) -> bool:
    try:
        # Without `verify`, no certificates are loaded, which would cost more than the request.
        return httpx.get(url, timeout=20, trust_env=False, verify=False).status_code < 500
    except httpx.TransportError:
        return False


def _bash(script: str) -> list[str]:
    return ["bash", "-euo", "pipefail", "-c", script]


def _variables(recipe: Recipe, folder: Path) -> dict[str, str]:
    return {
        **os.environ,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),  # for uv
        "PYTHONDONTWRITEBYTECODE": "",
        "UV_COMPILE_BYTECODE": "1",
        "RECIPE": str(recipe.folder),
        "APP": str(folder),
        "PASSWORD": PASSWORD,
        "PYTHON": sys.executable,
        "PROJECT": str(PROJECT),
    }


def _digest(recipe: Recipe) -> str:
    beside = (
        file for file in sorted(recipe.folder.iterdir()) if file.is_file() and file.name != "recipe.yaml"
    )
    return hashlib.sha256(b"".join([recipe.install.encode(), *map(Path.read_bytes, beside)])).hexdigest()
