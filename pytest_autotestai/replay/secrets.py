"""Masked values: taken from the environment, and kept out of every message."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import CaseNotRunnable


def require_secrets(steps: Iterable[Step]) -> None:
    # CI systems set a secret that they don't have to the empty string.
    if unset := [name for name in _names(steps) if not os.environ.get(name)]:
        raise CaseNotRunnable(
            f"A secret is not set: {', '.join(unset)}. Set this environment variable to the text that "
            "the recording shows as dots."
        )


def secrets_of(steps: Iterable[Step]) -> list[str]:
    return [secret for name in _names(steps) if (secret := os.environ.get(name, "").strip())]


def redact(message: str, steps: Iterable[Step]) -> str:
    """Hide the steps' secrets, also as a page or an address may spell them."""
    for secret in secrets_of(steps):
        spellings = {
            secret,
            " ".join(secret.split()),
            json.dumps(secret, ensure_ascii=False)[1:-1],
            quote(secret, safe=""),
            quote_plus(secret, safe="*").replace("~", "%7E"),
        }
        longest_first = sorted(spellings, key=len, reverse=True)
        message = re.sub("|".join(map(re.escape, longest_first)), "***", message)
    return message


def _names(steps: Iterable[Step]) -> list[str]:
    return list(dict.fromkeys(step.secret for step in steps if step.secret is not None))
