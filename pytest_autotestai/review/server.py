"""`autotestai review`: serves the app on loopback."""

from __future__ import annotations

import secrets
import socket
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from pytest_autotestai.errors import Refused
from pytest_autotestai.review.app import Review
from pytest_autotestai.review.backstage import Backstage
from pytest_autotestai.review.guard import Guard
from pytest_autotestai.review.jobs import Jobs
from pytest_autotestai.workspace.project import Project


def serve(
    paths: Sequence[Path], base_url: str | None, port: int, opens: bool, pytest_arguments: list[str]
) -> int:
    project, token = Project.around(paths), secrets.token_urlsafe(18)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Refused(
            f"Port {port} can't be used ({error.strerror}). Leave out --port to get a free one."
        ) from None
    arguments = [*([f"--base-url={base_url}"] if base_url else []), *pytest_arguments]
    with (
        listener,
        closing(Jobs()) as jobs,
        closing(Backstage(jobs.scratch)) as backstage,
        suppress(KeyboardInterrupt),
    ):
        port = listener.getsockname()[1]
        app = Guard(Review(project, jobs, backstage, arguments).app(), token, port)
        project.everything()  # so that the first page is as quick as the others
        url = f"http://127.0.0.1:{port}/{token}/"
        print(f"Review at {url}\nCtrl-C stops it.", flush=True)
        if opens and sys.stdout.isatty():
            webbrowser.open(url)
        config = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        uvicorn.Server(config).run([listener])
    return 0
