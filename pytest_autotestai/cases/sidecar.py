"""A sidecar on disk. A write is locked, atomic and as small as it can be, and loses no person's edit."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from pytest_autotestai.cases.format.documents import MAX_BYTES
from pytest_autotestai.cases.format.parsing import parse_cases, step_lines
from pytest_autotestai.cases.format.patching import patch
from pytest_autotestai.cases.format.rendering import sidecar_data, to_yaml
from pytest_autotestai.cases.model import Case
from pytest_autotestai.errors import BrokenSidecar, SidecarNotSaved
from pytest_autotestai.files import move_over

Cases = tuple[Case, ...]

_LOCK_TIMEOUT_S = 60  # a write takes milliseconds
_MARK = re.compile(r"^autotestai *:", re.MULTILINE)


class Comment(NamedTuple):
    """For the line above a step."""

    case_id: str
    step: int
    text: str


@dataclass(frozen=True)
class Sidecar:
    path: Path
    name: str  # what messages call it

    def load(self) -> Cases:
        """No cases if there is no file yet."""
        text = self.text()
        return () if text is None else self._parse(text)

    def update(self, change: Callable[[Cases], Cases], comments: Sequence[Comment] = ()) -> Cases:
        """Apply `change` to the cases as they are on disk now, and return the result.

        `comments` is read afterwards, so that `change` may fill it.
        """
        try:
            with self._lock():
                text = self.text()
                old = () if text is None else self._parse(text)
                new = change(old)
                if new != old or comments:
                    self._replace(text, self._text_for(new, text, old, comments))
                return new
        except OSError as error:
            raise SidecarNotSaved(f"{self.name}: can't be written: {error.strerror or error}") from None

    def update_case(
        self, case_id: str, change: Callable[[Case], Case], comments: Sequence[Comment] = ()
    ) -> None:
        def in_place(cases: Cases) -> Cases:
            if all(case.id != case_id for case in cases):
                raise SidecarNotSaved(f"{self.name}: has no case `{case_id}` any more.")
            return tuple(change(case) if case.id == case_id else case for case in cases)

        self.update(in_place, comments)

    def revise_draft(self, known: Case, revised: Case) -> None:
        """Write what differs between `known` and `revised`. What a person has changed meanwhile stays."""

        def merge(cases: Cases) -> Cases:
            current = next((case for case in cases if case.id == known.id), None)
            if current is None or current.status != "draft" or current.steps != known.steps:
                raise SidecarNotSaved(
                    f"{self.name}: `{known.id}` was edited while it was rehearsed. The edit is kept, and "
                    "the rehearsal's findings are not. Run it again."
                )
            untouched = [
                name
                for name in (each.name for each in fields(Case))
                if name not in ("id", "status") and getattr(current, name) == getattr(known, name)
            ]
            merged = replace(current, **{name: getattr(revised, name) for name in untouched})
            return tuple(merged if case is current else case for case in cases)

        if revised != known:
            self.update(merge)

    def line_of(self, case_id: str, index: int) -> int | None:
        """Where a step begins, if it is still there."""
        with suppress(BrokenSidecar, IndexError):
            return step_lines(self.text() or "", self.name, case_id)[index]
        return None

    def text(self) -> str | None:
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise BrokenSidecar(f"{self.name}: is larger than {MAX_BYTES // 10**6} MB. Split it.")
            return self.path.read_bytes().decode("utf-8-sig")
        except FileNotFoundError:
            return None
        except UnicodeDecodeError:
            raise BrokenSidecar(f"{self.name}: is not in UTF-8. Save it in that encoding.") from None
        except OSError as error:
            raise BrokenSidecar(f"{self.name}: can't be read: {error.strerror}") from None

    def _parse(self, text: str) -> Cases:
        if not _MARK.search(text):
            raise BrokenSidecar(
                f"{self.name}: is no sidecar, since no line starts with `autotestai:`, but a video needs "
                "that name for its own. Rename the video or this file."
            )
        return parse_cases(text, self.name)

    def _text_for(self, new: Cases, text: str | None, old: Cases, comments: Sequence[Comment]) -> str:
        if text is None:
            result = to_yaml(sidecar_data(new)) + "\n"
        else:
            result = patch(text.replace("\r\n", "\n"), sidecar_data(old), sidecar_data(new))
        try:
            for comment in comments:
                result = _with_comment(result, comment)
            problem = None if parse_cases(result, "the new text") == new else "it would read back differently"
        except BrokenSidecar as error:
            problem = str(error)
        if problem:
            raise SidecarNotSaved(
                f"{self.name}: was left as it is, because the change can't be written ({problem}). "
                "If the case uses YAML's anchors or aliases, write them out."
            )
        return result.replace("\n", "\r\n") if text and "\r\n" in text else result

    def _replace(self, expected: str | None, text: str) -> None:
        path = self.path.resolve()  # through a symbolic link, not over it
        unfinished = path.with_name(f".{path.name}.tmp")
        try:
            with unfinished.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if expected is not None:
                shutil.copymode(path, unfinished)
            if self.text() != expected:  # editors don't take the lock
                raise SidecarNotSaved(f"{self.name}: was edited just now, so it is left as it is. Run again.")
            move_over(unfinished, path)
        finally:
            unfinished.unlink(missing_ok=True)

    def _lock(self) -> FileLock:
        # Not beside the sidecar, where it would be committed; not in the cache, which runs may not share.
        key = hashlib.sha256(os.fsencode(self.path.resolve())).hexdigest()[:16]
        return FileLock(Path(tempfile.gettempdir(), f"autotestai-{key}.lock"), timeout=_LOCK_TIMEOUT_S)


@dataclass(frozen=True)
class UnsavedSidecar(Sidecar):
    """Keeps its changes in memory, for a run that may write nothing."""

    _changed: list[Cases] = field(default_factory=list, compare=False)

    def load(self) -> Cases:
        return self._changed[-1] if self._changed else super().load()

    def update(self, change: Callable[[Cases], Cases], comments: Sequence[Comment] = ()) -> Cases:
        self._changed[:] = [change(self.load())]
        return self._changed[-1]


def _with_comment(text: str, comment: Comment) -> str:
    lines, at = text.split("\n"), step_lines(text, "the new text", comment.case_id)[comment.step] - 1
    line = f"{lines[at][: -len(lines[at].lstrip())]}# {comment.text}"
    above = takewhile(lambda each: each.lstrip().startswith("#"), reversed(lines[:at]))
    return text if line in above else "\n".join([*lines[:at], line, *lines[at:]])
