"""The two pictures that are left when a rehearsal stops."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

import cv2
from playwright.sync_api import Error, Page

from pytest_autotestai.cases.model import Step
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Keyframe
from pytest_autotestai.replay.targets import locate_for

SCREENSHOT_MS = 5000


def save_video_picture(footage: Footage, keyframe: Keyframe, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "video.png"
    # imwrite can't open every path on Windows.
    path.write_bytes(
        cv2.imencode(".png", footage.photos([keyframe])[0][footage.reading.page.slices])[1].tobytes()
    )
    return path


def save_live_picture(page: Page, steps: Iterable[Step], folder: Path) -> Path | None:
    """With secrets painted over, in their fields and wherever the page repeats them."""
    secret_steps = [step for step in steps if step.secret]
    secrets = {secret for step in secret_steps if (secret := os.environ.get(step.secret or "", "").strip())}
    path = folder / "app.png"
    try:
        masks = [locate_for(page, step) for step in secret_steps if step.target]
        masks += [page.get_by_text(secret) for secret in secrets]
        fields = page.locator("input, textarea")
        values = fields.evaluate_all("fields => fields.map(field => field.value)")
        masks += [
            fields.nth(i) for i, value in enumerate(values) if any(secret in value for secret in secrets)
        ]
        page.screenshot(path=path, mask=masks, timeout=SCREENSHOT_MS)
    except Error:  # the page has closed or crashed
        return None
    return path
