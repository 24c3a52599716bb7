"""What a folder's `_folder.yaml` sets for the cases in and below it."""

from __future__ import annotations

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pytest_autotestai.cases.format.parsing import parse_folder
from pytest_autotestai.cases.model import SIGNED_OUT, Browser, Case
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.settings import FOLDER_FILE


class Folders:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._setups: dict[Path, dict[str, Any]] = {}

    def apply(self, case: Case, sidecar: Path) -> Case:
        """Lists add up. Of anything else, the setting nearest to the case wins. Raises BrokenSidecar."""
        for folder in sidecar.parents:
            setup = self._setup(folder)
            own = {key: value for key, value in asdict(case.browser).items() if value is not None}
            case = replace(
                case,
                browser=replace(setup.get("browser", Browser()), **own),
                fixtures=tuple(dict.fromkeys((*setup.get("fixtures", ()), *case.fixtures))),
                marks=tuple(dict.fromkeys((*setup.get("marks", ()), *case.marks))),
                ignore=tuple(dict.fromkeys((*setup.get("ignore", ()), *case.ignore))),
                signed_in=case.signed_in or _seen_from(sidecar, folder, setup.get("signed_in")),
            )
            if folder == self._root:
                break
        return case

    def _setup(self, folder: Path) -> dict[str, Any]:
        if folder not in self._setups:
            path = folder / FOLDER_FILE
            name = path.relative_to(self._root).as_posix() if path.is_relative_to(self._root) else str(path)
            text = Sidecar(path, name).text()
            self._setups[folder] = {} if text is None else parse_folder(text, name)
        return self._setups[folder]


def _seen_from(sidecar: Path, folder: Path, reference: str | None) -> str | None:
    if reference is None or reference == SIGNED_OUT or folder == sidecar.parent:
        return reference
    return f"{Path(os.path.relpath(folder, sidecar.parent)).as_posix()}/{reference}"
