"""A sidecar as pytest's nodes: one function for each case, which pytest-playwright runs in each browser."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from pytest_autotestai.cases.model import Case
from pytest_autotestai.cases.references import Leg, fixtures_for
from pytest_autotestai.cases.sidecar import Sidecar, UnsavedSidecar
from pytest_autotestai.cases.succession import why_skipped
from pytest_autotestai.collection.intake import Intake
from pytest_autotestai.collection.ordering import CASE
from pytest_autotestai.errors import AutotestaiError
from pytest_autotestai.reporting.summary import ENTRY, Entry
from pytest_autotestai.running.item import EXAMPLE, Job, run_case, run_example
from pytest_autotestai.settings import Settings
from pytest_autotestai.workspace.finder import Found
from pytest_autotestai.workspace.paths import shown_path

_INTAKE = pytest.StashKey[Intake]()


def collector_for(found: Found, path: Path, parent: pytest.Collector, settings: Settings) -> pytest.File:
    config = parent.config
    if _INTAKE not in config.stash:
        config.stash[_INTAKE] = Intake(config, settings)
        config.pluginmanager.register(config.stash[_INTAKE], "autotestai-intake")
    # pytest also makes nodes for the neighbours of a named file, but never collects them.
    if any(map(parent.session.isinitpath, (path, *path.parents))):
        config.stash[_INTAKE].announce(found)
    if path != found.sidecar and parent.session.isinitpath(path):
        return NamedVideo.from_parent(parent, path=path, found=found, settings=settings)
    return SidecarFile.from_parent(parent, path=found.sidecar, videos=found.videos, settings=settings)


class NamedVideo(pytest.File):
    """pytest wants a node at the very path that the command line names, but items belong to the sidecar."""

    def __init__(self, *, found: Found, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._found, self._settings = found, settings

    def collect(self) -> Iterator[pytest.Collector]:
        yield collector_for(self._found, self._found.sidecar, self, self._settings)


class SidecarFile(pytest.Module):
    def __init__(self, *, videos: tuple[Path, ...], settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._videos, self._settings = videos, settings
        self.obj = ModuleType(self.path.stem)  # or pytest would import the file

    def collect(self) -> Iterator[pytest.Item]:
        kind = UnsavedSidecar if self._settings.read_only else Sidecar
        sidecar = kind(self.path, shown_path(self.config, self.path))
        contents = self.config.stash[_INTAKE].take_in(sidecar, self._videos)
        for name, message in contents.problems.items():
            yield Problem.from_parent(self, name=name, sidecar=sidecar.name, message=message)

        on_disk = {video.recording for video in contents.videos}
        entries, cases = {}, {case.id: case for case in contents.cases}
        wanted = dict(self._settings.only).get(self.path)
        for case in (each for each in contents.cases if wanted in (None, "", each.id)):
            if unknown := [name for name in case.marks if not _is_registered(name, self.config)]:
                message = f"{sidecar.name}, case `{case.id}`: `{unknown[0]}` is not among pytest's `markers`."
                yield Problem.from_parent(self, name=case.id, sidecar=sidecar.name, message=message)
                continue
            skipped = why_skipped(case, contents.cases, on_disk)
            entries[case.id] = Entry(sidecar.name, "skipped" if skipped else case.status)
            job = Job(sidecar, case, tuple(contents.videos), self._settings)
            setattr(self.obj, case.id, _test_function(job, skipped))
        for item in super().collect():
            assert isinstance(item, pytest.Function)
            item.stash[ENTRY] = entries[item.originalname]
            item.stash[CASE] = cases[item.originalname]
            # Reports would otherwise point into this package.
            item.reportinfo = partial(_location, item)  # type: ignore[method-assign]
            yield item


class Problem(pytest.Item):
    """A file that could not be taken in. It fails as a test, so that the other tests still run."""

    def __init__(self, *, sidecar: str, message: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._message = message
        self.stash[ENTRY] = Entry(sidecar, "problem", message=message)
        self.add_marker("autotestai")

    def runtest(self) -> None:
        pytest.fail(self._message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return _location(self)


def _location(item: pytest.Item) -> tuple[Path, int, str]:
    return item.path, 0, item.name


def _is_registered(mark: str, config: pytest.Config) -> bool:
    """An unknown mark is a misspelling, and under --strict-markers would end the collection."""
    return any(re.split(r"[:(]", line)[0].strip() == mark for line in config.getini("markers"))


def _test_function(job: Job, skipped: str | None) -> object:
    case = job.case
    # A draft is rehearsed once, with the values of its video.
    examples = () if case.holds_guesses else case.examples
    function = partial(run_example if examples else run_case, job)
    decorators = list(_marks(replace(case, fixtures=fixtures_for(Leg(job.sidecar, case))), skipped))
    if examples:
        decorators.append(pytest.mark.parametrize(EXAMPLE, examples, ids=[each.name for each in examples]))
    vars(function).update(__name__=case.id, __test__=True, pytestmark=[each.mark for each in decorators])
    return function


def _marks(case: Case, skipped: str | None) -> Iterator[pytest.MarkDecorator]:
    yield pytest.mark.autotestai
    if skipped:
        yield pytest.mark.skip(reason=f"`{case.id}`: {skipped}")
    elif case.status == "draft":
        # Without `raises`, the mark would also hide the errors of fixtures, and our own bugs.
        yield pytest.mark.xfail(reason="draft, not approved yet", raises=AutotestaiError, strict=False)
    if arguments := case.browser.context_arguments:
        yield pytest.mark.browser_context_args(**arguments)
    if case.fixtures:
        yield pytest.mark.usefixtures(*case.fixtures)
    yield from (getattr(pytest.mark, name) for name in case.marks)
