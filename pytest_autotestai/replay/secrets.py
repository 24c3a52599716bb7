"""Masked values: taken from the environment, and kept out of every message."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import CaseNotRunnable
from pytest_autotestai.secrecy.spellings import blanked
from pytest_autotestai.secrecy.variables import known_secrets, names_in

SHORTEST_UNNAMED = 6  # characters; blanking "test" would garble the messages of cases that never type it


def require_secrets(steps: Iterable[Step]) -> None:
    # CI systems set a secret that they don't have to the empty string.
    if unset := [name for name in names_in(steps) if not os.environ.get(name)]:
        raise CaseNotRunnable(
            f"A secret is not set: {', '.join(unset)}. Set this environment variable to the password that "
            "is typed in the recording."
        )


def secrets_of(steps: Sequence[Step]) -> list[str]:
    named = names_in(steps)
    known = known_secrets(steps).items()
    return [text for name, text in known if name in named or len(text) >= SHORTEST_UNNAMED]


def redact(message: str, steps: Sequence[Step]) -> str:
    return blanked(message, secrets_of(steps))
