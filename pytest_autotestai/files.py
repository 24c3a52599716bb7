"""Writing files: so that nobody ever reads half of one, and so that a full disk is named."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pytest_autotestai.errors import AutotestaiError

_RETRIES_S = (0.02, 0.1, 0.5)  # Windows refuses while another process is reading the file
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DiskFull(AutotestaiError):
    """There is no room for what has to be written."""


@contextmanager
def needing_room(folder: Path | str, what: str, setting: str) -> Iterator[None]:
    """`setting` is what moves the folder."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise DiskFull(
            f"The disk is full: {folder} has no room for {what} ({error.strerror}). "
            f"Free some space there, or name another folder in {setting}, and run again."
        ) from None


def write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        unfinished.write_bytes(content)
        move_over(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def move_over(finished: Path, path: Path) -> None:
    for pause_s in _RETRIES_S:
        with suppress(PermissionError):
            finished.replace(path)
            return
        time.sleep(pause_s)
    finished.replace(path)
