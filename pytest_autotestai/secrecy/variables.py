"""The environment variables that hold secrets."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain, count

from pytest_autotestai.cases.model import Step

PASSWORD = "AUTOTESTAI_PASSWORD"


def names_in(steps: Iterable[Step]) -> list[str]:
    return list(dict.fromkeys(step.secret for step in steps if step.secret is not None))


def usual_names() -> Iterator[str]:
    """Those that drafts give, in order."""
    return (f"{PASSWORD}_{number}" if number > 1 else PASSWORD for number in count(1))


def unset_name(preferred: Iterable[str] = ()) -> str:
    return next(name for name in chain(preferred, usual_names()) if not os.environ.get(name))


def variable_with(text: str | None, steps: Iterable[Step]) -> str | None:
    """That of the known secret which is exactly this text."""
    return next((name for name, secret in known_secrets(steps).items() if secret == text), None)


def known_secrets(steps: Iterable[Step] = ()) -> dict[str, str]:
    """By their variable: those that the steps name, and those that are set under a name that drafts give."""
    usual = sorted(name for name in os.environ if name == PASSWORD or name.startswith(f"{PASSWORD}_"))
    return {name: text for name in (*names_in(steps), *usual) if (text := os.environ.get(name, "").strip())}
