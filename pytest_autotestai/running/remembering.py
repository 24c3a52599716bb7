"""What outlasts a case that passes: what it saw is kept, and the repairs proposed for it are dropped."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_autotestai.cases.references import Leg
from pytest_autotestai.diagnosis.memory import Memories, Memory
from pytest_autotestai.diagnosis.proposals import drop_proposals
from pytest_autotestai.errors import Refused
from pytest_autotestai.settings import Settings
from pytest_autotestai.workspace.paths import runs_dir

MEMORIES = "passed"  # beside the records of runs


@dataclass(frozen=True)
class Keeper:
    root: Path
    runs_folder: Path
    repairs_file: Path

    @classmethod
    def of(cls, config: pytest.Config, settings: Settings) -> Keeper:
        folder, file = runs_dir(config), settings.repairs_file
        is_kept_as_it_is = settings.read_only and file.resolve().is_relative_to(config.rootpath.resolve())
        return cls(config.rootpath, folder, folder / file.name if is_kept_as_it_is else file)

    def sidecar_of(self, leg: Leg) -> str:
        path = leg.sidecar.path
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def recall(self, leg: Leg) -> Memory | None:
        return Memories(self.runs_folder / MEMORIES).recall(self._name(leg))

    def keep(self, leg: Leg, memory: Memory) -> None:
        Memories(self.runs_folder / MEMORIES).keep(self._name(leg), memory)

    def drop_proposals(self, leg: Leg) -> None:
        if self.repairs_file.exists():
            from filelock import FileLock

            with suppress(OSError, Refused), FileLock(self.runs_folder / "repairs.lock"):
                drop_proposals(self.repairs_file, self.sidecar_of(leg), leg.case.id)

    def _name(self, leg: Leg) -> str:
        return f"{self.sidecar_of(leg)}::{leg.case.id}" + (f"[{leg.example.name}]" if leg.example else "")
