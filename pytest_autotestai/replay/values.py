"""The values of one run: from an example, made unique, made up, or taken from the environment."""

from __future__ import annotations

import os
import random
import string

from pytest_autotestai.cases.model import Case, Example
from pytest_autotestai.replay.portable import portable


def values_for(case: Case, example: Example | None) -> dict[int, str]:
    """By the index of their step. Raises LookupError if one can't be had."""
    columns = dict(example.values) if example else {}
    values: dict[int, str] = {}
    for index, step in enumerate(case.steps):
        if step.example in columns:
            values[index] = columns[step.example]
        elif step.unique:
            values[index] = unique(step.value or "")
        elif step.fake is not None:
            # Counted among the made-up values alone, so that adding a click changes none.
            earlier = sum(other.fake is not None for other in case.steps[:index])
            values[index] = fake(step.fake, seed=f"{case.seed or 0}/{earlier}", locale=case.browser.locale)
        elif step.env is not None:
            values[index] = from_environment(step.env)
    return values


@portable
def unique(text: str) -> str:
    """With a suffix that is new in each run. An email address stays one."""
    suffix = "".join(random.SystemRandom().choices(string.ascii_lowercase, k=6))
    name, at, domain = text.partition("@")
    if at and " " not in text:
        return f"{name}{suffix}@{domain}"
    return f"{text} {suffix}" if " " in text else text + suffix


@portable
def fake(kind: str, *, seed: str, locale: str | None) -> str:
    try:
        from faker import Faker
        from faker.config import AVAILABLE_LOCALES
    except ImportError:
        raise LookupError("`fake` needs Faker: pip install faker") from None
    language = (locale or "").replace("-", "_")
    faker = Faker(language if language in AVAILABLE_LOCALES else "en_US")
    faker.seed_instance(seed)
    return str(faker.format(kind))


@portable
def from_environment(name: str) -> str:
    if not (value := os.environ.get(name)):  # CI sets what it lacks to ""
        raise LookupError(f"The environment variable {name} is not set.")
    return value
