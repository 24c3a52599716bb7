"""What a rehearsal tried, and what came of it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Try:
    at: float  # seconds into the video
    what: str
    outcome: str
    differences: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n".join(
            [f"{self.at:5.1f} s  {self.what}: {self.outcome}", *(f"{'':11}{d}" for d in self.differences)]
        )
