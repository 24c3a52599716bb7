"""A generated flow, what it does to its app, and where both are kept."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from benchmarks.apps.recipe import Recipe
from benchmarks.apps.serving import cache_folder
from benchmarks.flows.looks import Look, look_for
from tools.filming.framing import CODECS


class Step(BaseModel, frozen=True):
    verb: Literal["click", "dblclick", "fill", "select", "press"]
    selector: str = ""  # Playwright's CSS; a key has none
    nth: int = 0  # among the visible matches
    name: str = ""  # of the target, for people
    value: str = ""  # the text, the option's label or the key
    is_secret: bool = False
    confirms: str | None = None  # the message of the browser's dialog that it opens
    result: str = ""  # a text that it brings into view

    def __str__(self) -> str:
        value = "(secret)" if self.is_secret else self.value
        return " ".join([self.verb, *(repr(part) for part in (self.name, value) if part)])


class Outcome(BaseModel, frozen=True):
    """What two runs must share to count as the same, however they went about it."""

    values: dict[str, list[str]]  # by field: each value that it was left with
    writes: list[str]  # sorted, since requests overtake each other
    pages: list[str]  # sorted
    screen: list[str]  # the last one's texts, field values and ticks

    def differences(self, other: Outcome) -> list[str]:
        return [part for part in Outcome.model_fields if getattr(self, part) != getattr(other, part)]


class Flow(BaseModel, frozen=True):
    start: str
    is_signed_in: bool
    steps: list[Step]
    outcome: Outcome


@dataclass(frozen=True)
class Slot:
    """One place in the benchmark. Its app, seed and number decide its flow and its look."""

    recipe: Recipe
    seed: int
    number: int

    @property
    def name(self) -> str:
        return f"{self.recipe.name}-{self.seed}-{self.number}"

    @property
    def look(self) -> Look:
        return look_for(self.name)

    @property
    def folder(self) -> Path:
        return cache_folder() / "takes" / self.name

    @property
    def flow_file(self) -> Path:
        return self.folder / "flow.json"

    @property
    def video(self) -> Path:
        return self.folder / f"video{CODECS[self.look.framing.codec].suffix}"

    @property
    def labels_file(self) -> Path:
        """Written last, so a take that has it is whole."""
        return self.folder / "labels.json"

    def flow(self) -> Flow:
        return Flow.model_validate_json(self.flow_file.read_bytes())
