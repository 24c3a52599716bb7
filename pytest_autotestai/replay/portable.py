"""Lets an export write down what replay would do, so that the two can't mean different things.

The exporter runs replay's own code on stand-ins for Playwright's objects. A portable function is not run
then: its call is written down, and its source is copied into the exported file. So it may use only
Playwright, pytest, the standard library, and what it names directly from this package's modules.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# While an export is written: gives the stand-in for a function.
STAND_IN_FOR: ContextVar[Callable[[Callable[..., Any]], Any] | None] = ContextVar("stand_in", default=None)


def portable(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        stand_in_for = STAND_IN_FOR.get()
        called: Callable[P, T] = stand_in_for(function) if stand_in_for else function
        return called(*arguments, **keywords)

    return call


class Unmet(AssertionError):
    """The page did not do what a step needs."""
