"""Starts a case signed in. Each account signs in once in a worker, for as long as the app remembers it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, Page, StorageState

from pytest_autotestai.cases.references import Leg
from pytest_autotestai.errors import CaseNotRunnable
from pytest_autotestai.replay.actions import wait_for_load
from pytest_autotestai.replay.targets import locate_for

# In memory only, since a session is as good as a password. With the page that the sign-in ended on.
_SESSIONS = pytest.StashKey[dict[tuple[str, ...], tuple[StorageState, str]]]()
RESUME_MS = 3000


def restore(page: Page, file: Path, shown: str) -> None:
    try:
        page.context.set_storage_state(file)
    except (OSError, ValueError, Error):
        raise CaseNotRunnable(
            f"`signed_in` names {shown}, which is missing or holds no stored sign-in. "
            f"Make it with: playwright codegen --save-storage {shown}"
        ) from None


def sign_in(page: Page, leg: Leg, config: pytest.Config, scope: str, play: Callable[[], bool]) -> None:
    """`play` performs the leg, and tells whether it went as written. `scope` is the app and the browser."""
    sessions = config.stash.setdefault(_SESSIONS, {})
    key = (scope, str(leg.sidecar.path), str(leg))
    if key in sessions and _resumes(page, leg, *sessions[key]):
        return
    if play():
        sessions[key] = page.context.storage_state(indexed_db=True), page.url


def _resumes(page: Page, leg: Leg, state: StorageState, url: str) -> bool:
    """A fixture that empties the database also ends the session, and the app then asks again."""
    page.context.set_storage_state(state)
    # Links such as "Sign in" are what a signed-out visitor is shown, as is the form itself.
    asking = [step for step in leg.case.steps if step.target and (step.secret or step.verb == "click")]
    asking = asking[: 1 + max((i for i, step in enumerate(asking) if step.secret), default=-1)]
    with suppress(Error):
        response = page.goto(url)
        wait_for_load(page)
        with suppress(Error):  # an app that asks its server who is signed in redirects only after that
            page.wait_for_load_state("networkidle", timeout=RESUME_MS)
        is_there = (response is None or response.ok) and page.url == url
        if is_there and not any(locate_for(page, step).count() for step in asking):
            return True
    page.context.set_storage_state({"cookies": [], "origins": []})
    return False
