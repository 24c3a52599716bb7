"""Puts the cases first that are likeliest to fail."""

from __future__ import annotations

from collections.abc import Generator

import pytest

from pytest_autotestai.cases.model import Case
from pytest_autotestai.runs.records import digest_of
from pytest_autotestai.workspace.paths import runs_of

CASE = pytest.StashKey[Case]()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> Generator[None]:
    yield  # after sharding, or shards with different caches would not agree on who runs what
    runs = runs_of(config)

    def urgency(item: pytest.Item) -> int:
        if CASE not in item.stash:
            return -1 if item.get_closest_marker("asyncio") else 2  # these can't run after Playwright
        case = item.stash[CASE]
        records = runs.all(item.path, case.id)
        if any(record.outcome in ("failed", "running") for record in records):
            return 0
        return 2 if any(record.digest == digest_of(case) for record in records) else 1

    items.sort(key=urgency)
