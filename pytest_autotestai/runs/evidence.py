"""The pictures from a case's last run."""

from __future__ import annotations

import hashlib
import re
import shutil
from pathlib import Path

from playwright.sync_api import Error, Page

_SCREENSHOT_TIMEOUT_MS = 5000  # a page that hangs should not hold up the report of its failure


def fresh_evidence_dir(runs_dir: Path, test_id: str) -> Path:
    """An empty folder, so that no picture from an earlier run is taken for this run's."""
    readable = re.sub(r"\W+", "-", test_id.rpartition("::")[2]).strip("-")[:60]
    folder = runs_dir / f"{readable}-{hashlib.sha256(test_id.encode()).hexdigest()[:8]}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def photograph(page: Page, folder: Path) -> Path | None:
    picture = folder / "failure.png"
    try:
        page.screenshot(path=picture, timeout=_SCREENSHOT_TIMEOUT_MS)
    except (Error, OSError):
        return None
    return picture
