"""Runs pytest for the review app, one run at a time, since the app under test has one state."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_autotestai.errors import Refused

SHOWN_BYTES = 20_000  # of the output's end
STOP_S = 5


@dataclass(frozen=True)
class Progress:
    subject: str
    started: float
    code: int | None  # None while it runs
    output: str


class Jobs:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="autotestai-review-", ignore_cleanup_errors=True)
        self.scratch = Path(self._folder.name)
        self._process: subprocess.Popen[bytes] | None = None
        self._subject, self._started = "", 0.0

    def require_idle(self) -> None:
        if self._process and self._process.poll() is None:
            raise Refused(f"{self._subject} is still running. Try again when it is done.")

    def start(self, subject: str, module: str, arguments: Sequence[str]) -> None:
        self.require_idle()
        environment = {**os.environ, "NO_COLOR": "1", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        with (self.scratch / "output").open("wb") as output:
            self._subject, self._started = subject, time.time()
            self._process = subprocess.Popen(
                [sys.executable, "-m", module, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment,
            )

    def progress(self) -> Progress | None:
        if self._process is None:
            return None
        code = self._process.poll()
        output = (self.scratch / "output").read_bytes()[-SHOWN_BYTES:].decode(errors="replace")
        return Progress(self._subject, self._started, code, output)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait(STOP_S)
        self._folder.cleanup()
