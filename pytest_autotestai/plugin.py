"""The pytest plugin: hooks and options. Every pytest run imports this, so all that is heavy waits."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import pytest

from pytest_autotestai.collection import browser
from pytest_autotestai.collection.finder import Finder
from pytest_autotestai.collection.summary import ENTRY, Summary
from pytest_autotestai.settings import Settings

_FINDER = pytest.StashKey[Finder]()


def pytest_addoption(parser: pytest.Parser) -> None:
    # As text, a TOML file would have to quote the number; but older versions know only text.
    number: Any = "float" if pytest.version_tuple[:2] >= (8, 4) else "string"
    parser.addini(
        "autotestai_recordings",
        "Folders that hold recordings and sidecars (default: any `recordings`, and *.mp4 beside tests)",
        type="paths",
    )
    parser.addini(
        "autotestai_step_timeout",
        f"Seconds that one step of a recorded test may wait (default: {Settings.step_timeout_s:g})",
        type=number,
        default=Settings.step_timeout_s,
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "autotestai: a case from a sidecar")
    config.stash[_FINDER] = finder = Finder(config, _settings(config))
    config.pluginmanager.register(Summary(finder), "autotestai-summary")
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
    """A sidecar is collected twice when the command line names both it and its video."""
    if not config.getoption("keepduplicates"):
        items[:] = {item.nodeid if ENTRY in item.stash else id(item): item for item in items}.values()


def _settings(config: pytest.Config) -> Settings:
    try:
        timeout_s = float(config.getini("autotestai_step_timeout"))
    except (TypeError, ValueError, pytest.UsageError):
        timeout_s = math.nan
    if not 0 < timeout_s < math.inf:
        raise pytest.UsageError("autotestai_step_timeout must be a number of seconds above 0")
    return Settings(tuple(config.getini("autotestai_recordings")), timeout_s)
