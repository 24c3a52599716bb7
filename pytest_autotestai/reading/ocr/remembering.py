"""Spares an engine the pictures that it has just read. Most of a screen stays from frame to frame."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from pytest_autotestai.reading.pixels import Picture

Method = TypeVar("Method", bound=Callable[..., list[Any]])

MOST_REMEMBERED = 1000  # pictures


def remembered(method: Method) -> Method:
    known: dict[Hashable, list[Any]] = {}

    @wraps(method)
    def recall(engine: object, picture: Picture, *numbers: float, **named: float) -> list[Any]:
        key = engine, hashlib.sha256(picture.tobytes()).digest(), len(picture), *numbers, *named.items()
        if (found := known.get(key)) is None:
            if len(known) >= MOST_REMEMBERED:
                known.clear()
            found = known[key] = method(engine, picture, *numbers, **named)
        return list(found)

    return cast(Method, recall)
