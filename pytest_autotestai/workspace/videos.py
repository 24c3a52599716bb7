"""Tells which recording a file holds, without decoding it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_autotestai.cases.model import Case, Recording
from pytest_autotestai.cases.succession import is_known
from pytest_autotestai.errors import UnreadableVideo

MAX_BYTES = 4 << 30
_CHUNK_BYTES = 1 << 20
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


@dataclass(frozen=True)
class Video:
    path: Path
    recording: Recording
    is_lfs_pointer: bool

    def needs_draft(self, cases: Sequence[Case]) -> bool:
        """`cases` are those of its sidecar."""
        files = {case.recording.file for case in cases if case.recording}
        if self.is_lfs_pointer and self.recording.file in files:
            return False  # a checkout without the videos, as in CI
        return not is_known(self.recording, cases)


def identify(path: Path) -> Video:
    digest = hashlib.sha256()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableVideo(f"{path.name} is larger than {MAX_BYTES >> 30} GB. Record shorter flows.")
        with path.open("rb") as file:
            chunk = head = file.read(_CHUNK_BYTES)
            while chunk:
                digest.update(chunk)
                chunk = file.read(_CHUNK_BYTES)
    except OSError as error:
        raise UnreadableVideo(f"{path.name}: can't be read: {error.strerror}") from None
    is_pointer = head.startswith(_LFS_POINTER)
    # A pointer names the hash of the video that it stands for.
    named = re.search(rb"^oid sha256:([0-9a-f]{64})", head, re.MULTILINE) if is_pointer else None
    return Video(path, Recording(path.name, named[1].decode() if named else digest.hexdigest()), is_pointer)
