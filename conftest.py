"""Runs the tests in `recordings/` against the demo shop, and leaves all other tests alone."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

import demo

pytest_plugins = ["pytester"]

RECORDINGS = Path(__file__).parent / "recordings"


@pytest.fixture(scope="session")
def demo_shop() -> Iterator[demo.RunningShop]:
    with demo.serve() as shop:
        yield shop


@pytest.fixture(scope="session")
def base_url(base_url: str | None, request: pytest.FixtureRequest) -> str | None:
    """The value of --base-url, or else the address of a shop started for this run."""
    # Every test asks for this fixture, so the shop starts only if a recording is among them.
    if base_url or not any(map(_is_recording, request.session.items)):
        return base_url
    shop: demo.RunningShop = request.getfixturevalue("demo_shop")
    return shop.url


@pytest.fixture(autouse=True)
def _fresh_shop(request: pytest.FixtureRequest) -> Iterator[None]:
    """Give each recording the shop as it was when the filming began, and the password that was typed."""
    with pytest.MonkeyPatch.context() as patch:
        if _is_recording(request.node):
            request.getfixturevalue("demo_shop").reset()
            if "AUTOTESTAI_PASSWORD" not in os.environ:
                patch.setenv("AUTOTESTAI_PASSWORD", demo.PASSWORD)
        yield


def _is_recording(item: pytest.Item) -> bool:
    return item.path.is_relative_to(RECORDINGS)
