"""The pytest plugin: hooks and options. Every pytest run imports this, so all that is heavy waits."""

from __future__ import annotations

from pathlib import Path

import pytest

from pytest_autotestai.reporting.outputs import Outputs
from pytest_autotestai.reporting.summary import ENTRY, Summary
from pytest_autotestai.workspace import browser
from pytest_autotestai.workspace.finder import Finder
from pytest_autotestai.workspace.options import add_options, read_settings

_FINDER = pytest.StashKey[Finder]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "autotestai: a case from a sidecar")
    settings = read_settings(config)
    config.stash[_FINDER] = finder = Finder(config, settings)
    outputs = Outputs(config, settings)
    config.pluginmanager.register(outputs, "autotestai-outputs")
    config.pluginmanager.register(Summary(finder, outputs), "autotestai-summary")
    if settings.recent_first:
        from pytest_autotestai.collection import ordering

        config.pluginmanager.register(ordering, "autotestai-ordering")
    if config.getoption("splits", None):
        from pytest_autotestai.collection.shards import Shard

        config.pluginmanager.register(Shard(), "autotestai-shard")
    if config.pluginmanager.has_plugin("playwright"):
        # Registered only now, so that its fixture comes after the one that it wraps.
        config.pluginmanager.register(browser, "autotestai-browser")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    finder = parent.config.stash[_FINDER]
    found = finder.find(file_path, parent.session)
    if found is None:
        return None
    from pytest_autotestai.collection.nodes import collector_for

    return collector_for(found, file_path, parent, finder.settings)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    # A sidecar is collected twice when the command line names both it and its video.
    if not config.getoption("keepduplicates"):
        items[:] = {item.nodeid if ENTRY in item.stash else id(item): item for item in items}.values()
    # Once Playwright runs, it keeps the thread's event loop, and pytest-asyncio can't start its own.
    if any(item.get_closest_marker("asyncio") for item in items):
        items.sort(key=lambda item: ENTRY in item.stash)
