"""What a project can set."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    recordings: tuple[Path, ...] = ()  # folders that replace the default rule for what is collected
    step_timeout_s: float = 15.0  # long enough for a development server's first page
