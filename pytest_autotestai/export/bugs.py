"""A known bug in an exported test."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.portable import portable


@portable
@contextmanager
def known_bug(why: str) -> Iterator[None]:
    """The test is xfail while this block fails, and fails once it passes."""
    try:
        yield
    except (AssertionError, PlaywrightTimeout):
        pytest.xfail(f"Known bug: {why}")
    pytest.fail(f"THE BUG IS FIXED: {why}. Remove `known_bug`.")
