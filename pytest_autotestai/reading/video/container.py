"""Tells a damaged video file from a whole one before any of it is decoded.

Decoders play what there is of a truncated file without complaint, and half a flow would make a wrong test.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import BinaryIO

from pytest_autotestai.errors import UnreadableVideo

MATROSKA = b"\x1a\x45\xdf\xa3"
SEGMENT = b"\x18\x53\x80\x67"
MP4_NEEDS = {b"moov", b"mdat"}
MP4_BOXES = {*MP4_NEEDS, b"moof", b"mfra", b"sidx", b"styp", b"free", b"skip", b"wide"}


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
    position, names = 0, set[bytes]()
    while position + 8 <= size:
        file.seek(position)
        length, name = int.from_bytes(file.read(4), "big"), file.read(4)
        if name not in MP4_BOXES and (not name.isalnum() or names >= MP4_NEEDS):  # data that was appended
            break
        if length == 1:
            length = int.from_bytes(file.read(8), "big")
        position += length or size - position
        names.add(name)
    return position <= size and names >= MP4_NEEDS


def _is_whole_matroska(file: BinaryIO, size: int) -> bool:
    """A recorder that streams leaves lengths unknown. Then the parts inside must end where the file does."""
    position = 0
    while position < size:
        file.seek(position)
        name, length = _number(file), _number(file)
        if not (name and length):
            return False
        unknown = (1 << 7 * len(length)) - 1
        content = int.from_bytes(length, "big") & unknown
        position = file.tell() + (0 if content == unknown else content)
        if name == SEGMENT and content != unknown:
            break
    return position <= size


def _number(file: BinaryIO) -> bytes:
    """Matroska's, whose first byte tells its width. Empty if it is cut short."""
    first = file.read(1)
    width = 9 - int.from_bytes(first, "big").bit_length()
    number = first + file.read(width - 1)
    return number if len(number) == width <= 8 else b""
