"""What a case saw in a run that passed. It is kept in the cache, and only a diagnosis reads it."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pytest_autotestai.cases.model import Clues
from pytest_autotestai.diagnosis.sketch import Thing
from pytest_autotestai.diagnosis.watching import Sent, without_ids
from pytest_autotestai.files import write_whole


@dataclass(frozen=True)
class Sight:
    """Of the page just before a step."""

    clues: Clues
    screen: list[str]  # the marks of its elements
    own: list[str]  # those of the step's element, its parts, its label and the sentence around it
    icon: str  # the mark of the element's, or empty


@dataclass
class Memory:
    sights: dict[str, Sight] = field(default_factory=dict)  # by the key of their step
    writes: dict[str, list[str]] = field(default_factory=dict)  # endpoints, by the key of their action
    answered: list[str] = field(default_factory=list)  # the marks of endpoints
    left_open: list[str] = field(default_factory=list)  # of those that still waited at the end
    failing: list[str] = field(default_factory=list)  # the marks of requests that did the case no harm
    alerts: list[str] = field(default_factory=list)  # their marks


@dataclass(frozen=True)
class Memories:
    folder: Path

    def file(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.json"

    def recall(self, name: str) -> Memory | None:
        """None too if it is damaged, or from another version."""
        try:
            data = json.loads(self.file(name).read_bytes())
            sights = {
                key: Sight(**{**each, "clues": Clues(**each["clues"])})
                for key, each in data["sights"].items()
            }
            return Memory(**{**data, "sights": sights})
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return None

    def keep(self, name: str, memory: Memory) -> None:
        with suppress(OSError):  # a test's result does not hang on a full disk
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(self.file(name), json.dumps(asdict(memory)).encode())


@dataclass(frozen=True)
class Marker:
    """Makes marks: digests that are the same in every run, and keep the app's texts out of the cache."""

    as_recorded: Callable[[str], str] = str  # takes secrets and this run's own values out of a text

    def of_text(self, text: str) -> str:
        steady = re.sub(r"\d+", "0", self.as_recorded(text))
        return hashlib.sha256(steady.encode(errors="replace")).hexdigest()[:8]

    def endpoint_of(self, sent: Sent) -> str:
        """For messages. A secret goes first, since it can't be found once a part of it is taken for an id."""
        return without_ids(self.as_recorded(sent.name))

    def of_failure(self, sent: Sent) -> str:
        return self.of_text(sent.endpoint) + str(sent.status or "")

    def of(self, thing: Thing) -> str:
        markup = [each for each in thing.markup[:1] if not each.startswith("class=")]
        return self.of_text(" ".join([thing.tag, thing.name, *markup]))

    def of_all(self, things: Iterable[Thing]) -> list[str]:
        return sorted({self.of(each) for each in things if each.name or each.is_control})

    def of_icon(self, thing: Thing) -> str:
        return thing.icon and self.of_text(thing.icon)
