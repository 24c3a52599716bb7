"""Cases as a pytest-playwright file that needs no plugin."""

from __future__ import annotations

import builtins
import keyword
import os
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.model import Case, Example, Step
from pytest_autotestai.cases.references import Leg, fixtures_for, legs_before, sign_in_of
from pytest_autotestai.errors import Refused
from pytest_autotestai.export.bugs import known_bug
from pytest_autotestai.export.helpers import Helpers
from pytest_autotestai.export.scribe import Code, Scribe
from pytest_autotestai.export.shortening import ShorthandScribe
from pytest_autotestai.replay.values import values_for
from pytest_autotestai.replay.verbs import Hands, opening
from pytest_autotestai.templating import template

# Variables end in this, so that none hides a fixture, a module or a helper.
_VALUE = "_value"


@dataclass(frozen=True)
class ExportedTest:
    name: str
    docstring: str
    decorators: list[str]
    parameters: list[str]
    lines: list[str]


def as_python(legs: Sequence[Leg], output: Path, timeout_s: float, templates: Path | None) -> str:
    scribe, names = ShorthandScribe(), set[str]()
    tests = [
        _Writer(scribe, leg, output.parent).test(_free("test_" + _identifier(leg.case.id), names))
        for leg in legs
    ]
    helpers = Helpers.of(scribe.helpers, "\n".join(line for test in tests for line in test.lines))
    source = template("test.py.jinja", templates).render(
        docstring=_docstring(
            [f"Exported from {legs[0].sidecar.path.name}. Run it with `pytest --base-url URL`."]
        ),
        timeout_ms=f"{round(timeout_s * 1000):_}",
        imports=list(dict.fromkeys(helpers.imports)),
        helpers=list(helpers.definitions.values()),
        tests=tests,
    )
    if "expect" in helpers.definitions:  # a user's template may import Playwright's, which this one hides
        source = re.sub(r"(?m)^(from playwright\.sync_api import [\w, ]+), expect$", r"\1", source)
    # By the settings of the project that the file goes to.
    for rules in ("F401", "I"):  # in turn, since a list of imports that was once too long stays wrapped
        source = _ruff(source, output, "check", "--select", rules, "--fix-only")
    return _ruff(source, output, "format")


class _Writer:
    def __init__(self, scribe: Scribe, leg: Leg, folder: Path) -> None:
        self._scribe, self._leg, self._folder = scribe, leg, folder
        self._page = scribe.code("page")
        code = scribe.code
        self._hands = Hands(self._page, code("base_url"), code("TIMEOUT_MS"), expect=code("expect"))
        self._variables = set[str]()
        self._changes: dict[str, str] = {}

    def test(self, name: str) -> ExportedTest:
        scribe, leg, case = self._scribe, self._leg, self._leg.case
        scribe.lines = []
        sign_in, earlier = sign_in_of(leg), legs_before(leg)
        with scribe.writing():
            self._hands.prepare([each.case for each in (*earlier, leg)])
            if isinstance(sign_in, Path):
                self._page.context.set_storage_state(self._path(sign_in))
        for each in earlier:
            scribe.write("", f"# First: {each.case.id}")
            self._write_steps(each, each.example)
        first_row = case.examples[0].values if case.examples else ()
        columns = {column: _free(_identifier(column) + _VALUE, self._variables) for column, _ in first_row}
        row = Example("", tuple((column, scribe.placeholder(name)) for column, name in columns.items()))
        scribe.write("")
        self._write_steps(leg, row)
        if any(line.lstrip().startswith("expect(") for line in scribe.lines):
            scribe.lines.insert(0, "expect.set_options(timeout=TIMEOUT_MS)")
        needs = [f"Needs: {need}" for need in case.preconditions]
        docstring = _docstring([case.title or case.id, *([""] if needs else []), *needs])
        return ExportedTest(
            name,
            docstring,
            [*_decorators(replace(case, fixtures=fixtures_for(leg)), columns)],
            [*columns.values()],
            scribe.lines,
        )

    def _write_steps(self, leg: Leg, example: Example | None) -> None:
        scribe, hands, written = self._scribe, self._hands, leg.case.steps
        hands.folder = self._path(leg.sidecar.path.parent)
        with scribe.writing():
            values = values_for(leg.case, example)
            made = {index: scribe.source(value) for index, value in values.items() if isinstance(value, Code)}
            for index, source in made.items():
                variable = _free(_identifier(_called(written[index])) + _VALUE, self._variables)
                scribe.write(f"{variable} = {source}")
                values[index] = scribe.placeholder(variable)
        steps = with_values(
            written,
            values,
            self._changes,
            lambda text: scribe.placeholder(f"re.escape({scribe.source(text)})"),
        )
        for step in (*([] if leg.case.after else opening(steps)), *steps):
            with scribe.writing(), known_bug(step.bug) if step.bug else nullcontext():
                hands.do(step)
                if hands.page is not self._page:
                    scribe.write(f"page = {scribe.source(hands.page)}")
                    hands.page = self._page

    def _path(self, path: Path) -> Path:
        is_reachable = path.anchor == self._folder.anchor  # not from another drive
        relative = Path(os.path.relpath(path, self._folder) if is_reachable else path).as_posix()
        here: Path = self._scribe.code("Path(__file__).parent")
        return here if relative == "." else here / relative


def _decorators(case: Case, columns: dict[str, str]) -> Iterator[str]:
    if case.status == "rejected":
        yield 'pytest.mark.skip(reason="rejected")'
    if case.status == "draft":
        reasons = [
            reason.why if reason.at is None else f"At {reason.at:g} s: {reason.why}" for reason in case.review
        ]
        lines = ["A draft, not approved yet.", *reasons, *filter(None, [case.why_not_approvable])]
        listed = "\n".join(repr(line + "\n" * (number < len(lines))) for number, line in enumerate(lines, 1))
        yield f"pytest.mark.xfail(reason=({listed}), strict=False)"
    if arguments := case.browser.context_arguments:
        listed = ", ".join(f"{key}={each!r}" for key, each in arguments.items())
        yield f"pytest.mark.browser_context_args({listed})"
    if case.fixtures:
        yield f"pytest.mark.usefixtures({', '.join(map(repr, case.fixtures))})"
    yield from (f"pytest.mark.{mark}" for mark in case.marks)
    if columns:
        tables = ((each.name, dict(each.values)) for each in case.examples)
        rows = (
            f"pytest.param({', '.join(repr(row[column]) for column in columns)}, id={name!r}),"
            for name, row in tables
        )
        names = repr(tuple(columns.values())) if len(columns) > 1 else repr(*columns.values())
        yield f"pytest.mark.parametrize({names}, [{''.join(rows)}])"


def _called(step: Step) -> str:
    return (own_text(step.target) if step.target else "") or step.fake or step.env or "typed"


def _identifier(text: str) -> str:
    words = re.findall(
        r"[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    )
    name = "_".join(words[:8]) or "recorded"
    return f"the_{name}" if name[0].isdigit() or keyword.iskeyword(name) or hasattr(builtins, name) else name


def _free(name: str, taken: set[str]) -> str:
    free = (
        name
        if name not in taken
        else next(n for i in range(2, len(taken) + 2) if (n := f"{name}_{i}") not in taken)
    )
    taken.add(free)
    return free


def _docstring(lines: list[str]) -> str:
    safe = (
        "".join(c if c.isprintable() else " " for c in line).replace("\\", "\\\\").replace('"', '\\"')
        for line in lines
    )
    return '"""' + "\n".join(safe) + ("\n" if len(lines) > 1 else "") + '"""'


def _ruff(source: str, output: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "ruff", *arguments, "--no-cache", "--stdin-filename", str(output), "-"]
    result = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if result.returncode:
        raise Refused(f"ruff could not format the export: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout.decode()
