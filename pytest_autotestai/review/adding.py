"""New videos and new cases from the review app."""

from __future__ import annotations

import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Comment, Sidecar
from pytest_autotestai.cases.succession import slug
from pytest_autotestai.cases.typed import typed_steps
from pytest_autotestai.errors import Refused
from pytest_autotestai.reading.video.container import require_whole
from pytest_autotestai.workspace.finder import VIDEO_SUFFIXES, is_video
from pytest_autotestai.workspace.project import Project

MAX_UPLOAD_BYTES = 1 << 30
_TOO_LARGE = f"is larger than {MAX_UPLOAD_BYTES >> 30} GB. Copy it into the folder yourself"


class NameTaken(Refused):
    """The upload goes through if the person says that it is a new take."""


async def store_video(
    folder: Path, name: str, size: int, content: AsyncIterator[bytes], *, replaces: bool
) -> Path:
    """In a hidden folder of its own, where it replaces nothing until it has been read."""
    if name.startswith(".") or len(name.encode()) > 200 or re.search(r'[\x00-\x1f/\\:*?"<>|]', name):
        raise Refused("That name can't be a file's on every system. Rename the video.")
    path = folder / name
    if path.suffix.lower() not in VIDEO_SUFFIXES:
        raise Refused(f"{name} is no video. These can be read: {', '.join(sorted(VIDEO_SUFFIXES))}")
    if size > MAX_UPLOAD_BYTES:
        raise Refused(f"{name} {_TOO_LARGE}.")
    if (takes := takes_beside(path)) and not replaces:
        raise NameTaken(f"There is a recording called {takes[0].name} already. Replace it with this one?")
    folder.mkdir(parents=True, exist_ok=True)
    upload = Path(tempfile.mkdtemp(prefix=".upload-", dir=folder), name)
    try:
        with upload.open("wb") as file:
            async for chunk in content:
                if file.tell() + len(chunk) > MAX_UPLOAD_BYTES:
                    raise Refused(f"{name} {_TOO_LARGE}.")
                file.write(chunk)
        require_whole(upload)
    except BaseException:  # also when the request is cancelled
        discard(upload)
        raise
    return upload


def discard(upload: Path) -> None:
    with suppress(OSError):
        upload.unlink(missing_ok=True)
        upload.parent.rmdir()


def takes_beside(video: Path) -> list[Path]:
    """The videos that have its sidecar."""
    return sorted(each for each in video.parent.glob("*") if each.stem == video.stem and is_video(each))


def write_case(project: Project, title: str, steps_text: str) -> tuple[Sidecar, Case]:
    if not (title := " ".join(title.split())):
        raise Refused("Give the case a title.")
    steps, comments = typed_steps(steps_text)
    case = Case(slug(title)[:60].strip("-") or "case", title, "draft", steps)
    sidecar = project.sidecar(project.home / f"{case.id}.yaml")
    if sidecar.path.exists():
        raise Refused(f"{sidecar.name} exists already. Choose another title.")
    sidecar.path.parent.mkdir(parents=True, exist_ok=True)
    typed = [Comment(case.id, index, text) for index, texts in comments.items() for text in texts]
    sidecar.update(lambda cases: (*cases, case), typed)
    project.runs.forget(sidecar.path, case.id)  # of a deleted case with this title
    return sidecar, case
