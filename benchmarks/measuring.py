"""Runs each thing that is measured in a new process, so that nothing is warm and memory is its own."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
_RSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Run:
    wall_s: float
    cpu_s: float
    peak_mb: float
    output: str

    @property
    def result(self) -> Any:
        """What a job printed last."""
        return json.loads(self.output.splitlines()[-1])


@dataclass
class Bench:
    videos: list[Path]
    ocr: str
    scratch: Path
    _jobs: dict[tuple[str, Path], Run] = field(default_factory=dict)
    _cache_dirs: dict[Path, Path] = field(default_factory=dict)

    def job(self, name: str, video: Path) -> Run:
        """One of `benchmarks.jobs`. It runs once, however many benchmarks ask."""
        if (name, video) not in self._jobs:
            cache_dir = self._cache_dirs.get(video, self.scratch / "cache")
            if name == "ours":  # must be cold; it is kept for the other jobs
                cache_dir = self._cache_dirs[video] = self.folder()
            self._jobs[name, video] = python("-m", "benchmarks.jobs", name, video, cache_dir, self.ocr)
        return self._jobs[name, video]

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def project(self) -> Path:
        project = self.folder()
        (project / "recordings").mkdir()
        (project / "pytest.ini").write_text(f"[pytest]\nautotestai_ocr = {self.ocr}\n")
        return project


def python(*arguments: str | Path, cwd: Path = ROOT) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=cwd,
        # Bytecode is cached, as it is for users, or compiling would be most of what is measured.
        env={**os.environ, "AUTOTESTAI_VISION": "off", "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{output}\nFailed: python {' '.join(map(str, arguments))}")
    wall_s, cpu_s = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return Run(wall_s, cpu_s, usage.ru_maxrss * _RSS_UNIT_BYTES / 1e6, output)


def pytest(project: Path, *arguments: str) -> Run:
    return python("-m", "pytest", "-q", *arguments, cwd=project)
