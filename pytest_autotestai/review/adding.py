"""New videos and new cases from the review app."""

from __future__ import annotations

import re
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from pytest_autotestai.cases.format.documents import read_document
from pytest_autotestai.cases.format.nodes import as_list
from pytest_autotestai.cases.format.step_parsing import as_step
from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.succession import slug
from pytest_autotestai.errors import Refused
from pytest_autotestai.reading.video.container import require_whole
from pytest_autotestai.workspace.finder import VIDEO_SUFFIXES
from pytest_autotestai.workspace.project import Project

MAX_UPLOAD_BYTES = 1 << 30
_TOO_LARGE = f"is larger than {MAX_UPLOAD_BYTES >> 30} GB. Copy it into the folder yourself"


class NameTaken(Refused):
    """The upload goes through if the person says that it is a new take."""


async def store_video(
    folder: Path, name: str, size: int, content: AsyncIterator[bytes], *, replaces: bool
) -> Path:
    if name.startswith(".") or len(name.encode()) > 200 or re.search(r'[\x00-\x1f/\\:*?"<>|]', name):
        raise Refused("That name can't be a file's on every system. Rename the video.")
    path = folder / name
    if path.suffix.lower() not in VIDEO_SUFFIXES:
        raise Refused(f"{name} is no video. These can be read: {', '.join(sorted(VIDEO_SUFFIXES))}")
    if size > MAX_UPLOAD_BYTES:
        raise Refused(f"{name} {_TOO_LARGE}.")
    if path.exists() and not replaces:
        raise NameTaken(f"There is a recording called {name} already. Replace it with this one?")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".upload-", dir=folder) as unfinished:
        with Path(unfinished, name).open("wb") as file:
            async for chunk in content:
                if file.tell() + len(chunk) > MAX_UPLOAD_BYTES:
                    raise Refused(f"{name} {_TOO_LARGE}.")
                file.write(chunk)
        require_whole(Path(unfinished, name))
        Path(unfinished, name).replace(path)
    return path


def write_case(project: Project, title: str, steps_text: str) -> tuple[Sidecar, Case]:
    if not (title := " ".join(title.split())):
        raise Refused("Give the case a title.")
    steps = read_document(
        steps_text, "Steps", lambda node: as_list(as_step)(node, "the steps, one `- ` each,")
    )
    case = Case(slug(title)[:60].strip("-") or "case", title, "draft", steps)
    sidecar = project.sidecar(project.home / f"{case.id}.yaml")
    if sidecar.path.exists():
        raise Refused(f"{sidecar.name} exists already. Choose another title.")
    sidecar.path.parent.mkdir(parents=True, exist_ok=True)
    sidecar.update(lambda cases: (*cases, case))
    return sidecar, case
