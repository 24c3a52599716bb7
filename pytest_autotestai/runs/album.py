"""The pictures that earlier runs took of a case's steps. A run that takes none leaves them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pytest_autotestai.files import write_whole

_FILE = "earlier.json"


class Shot(NamedTuple):
    picture: str  # a file in the run's folder
    box: list[float] | None  # of the target


def map_of(picture: Path) -> Path:
    """Where the elements that a picture shows are kept."""
    return picture.with_suffix(".map")


def earlier_shots(folder: Path) -> dict[str, Shot]:
    """By the key of their step."""
    try:
        return {key: Shot(*each) for key, each in json.loads((folder / _FILE).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def keep_only(folder: Path, shots: Mapping[str, Shot]) -> None:
    pictures = [folder / shot.picture for shot in shots.values()]
    for path in {*folder.glob("*")} - {*pictures, *map(map_of, pictures)}:
        with suppress(OSError):
            path.unlink()
    if shots:
        with suppress(OSError):
            write_whole(folder / _FILE, json.dumps(shots).encode())
