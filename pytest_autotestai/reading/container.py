"""Tells a damaged video file from a whole one before any of it is decoded.

Decoders play what there is of a truncated file without complaint, and half a flow would make a wrong test.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import BinaryIO

from pytest_autotestai.errors import UnreadableVideo

MATROSKA = b"\x1a\x45\xdf\xa3"


def require_whole(video: Path) -> None:
    with video.open("rb") as file:
        start, size = file.read(64), file.seek(0, os.SEEK_END)
        if not size:
            raise UnreadableVideo(f"{video.name} is empty. Record or copy it again.")
        if start.startswith(b"version https://git-lfs"):
            raise UnreadableVideo(f"{video.name} is a Git LFS pointer, not a video. Run `git lfs pull`.")
        if start[4:8] == b"ftyp":
            whole = _is_whole_mp4(file, size)
        elif start.startswith(MATROSKA):
            whole = _is_whole_matroska(file, size)
        else:
            file.seek(max(0, size - 64))
            whole = not start.startswith(b"GIF8") or file.read().rstrip(b"\0\r\n").endswith(b";")
    if not whole:
        raise UnreadableVideo(
            f"{video.name} is truncated: the file ends before the video does. "
            "Wait for the recorder or the copy to finish, or record it again."
        )


def _is_whole_mp4(file: BinaryIO, size: int) -> bool:
    position, names = 0, set()
    while position + 8 <= size:
        file.seek(position)
        length, name = int.from_bytes(file.read(4), "big"), file.read(4)
        if not name.isalnum():  # some recorders append data of their own
            break
        if length == 1:
            length = int.from_bytes(file.read(8), "big")
        position += length or size - position
        names.add(name)
    return position <= size and {b"moov", b"mdat"} <= names


def _is_whole_matroska(file: BinaryIO, size: int) -> bool:
    position = 0
    for _element in ("header", "segment"):
        file.seek(position + 4)
        first = file.read(1)
        width = 9 - int.from_bytes(first, "big").bit_length()
        unknown = (1 << 7 * width) - 1  # browsers write this, since they stream
        length = int.from_bytes(first + file.read(width - 1), "big") & unknown
        position += 4 + width + (0 if length == unknown else length)
    return position <= size
