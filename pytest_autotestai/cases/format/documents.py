"""YAML text as nodes, within limits, and every mistake in it as a message with file and line."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

import yaml

from pytest_autotestai.cases.format.nodes import Mistake
from pytest_autotestai.errors import BrokenSidecar

T = TypeVar("T")

MAX_BYTES = 2_000_000  # a case takes about a thousand
MAX_DEPTH = 40
MAX_NODES = 500_000  # with aliases written out

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML may be built without libyaml
_MERGE_MARKER = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)


def read_document(text: str, file: str, read: Callable[[yaml.Node], T]) -> T:
    """`file` is what messages call the text."""
    if marker := _MERGE_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise BrokenSidecar(f"{file}:{line}: holds an unresolved merge conflict")
    try:
        _require_within_limits(text, file)
        root = yaml.compose(text, _LOADER)
        if root is None:
            raise BrokenSidecar(f"{file}: is empty")
        return read(root)
    except Mistake as mistake:
        problem = f"{file}:{mistake.line}: {mistake}"
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = f"{file}:{line}: is not valid YAML: {error.problem}"
        faulty = "".join(text.split("\n")[line - 1 : line])
        if "\t" in faulty:
            problem += ". Indent with spaces, not tabs."
        elif "\N{NO-BREAK SPACE}" in "".join(text.split("\n")[max(0, line - 2) : line]):
            problem += ". There is a no-break space, as from a web page. Type a plain one."
        elif faulty.count(": ") > 1 and "mapping values" in problem:
            problem += ". Put text that holds a colon in quotes."
        elif error.context and error.context_mark:
            problem += f" ({error.context} from line {error.context_mark.line + 1})"
    except yaml.YAMLError as error:
        problem = f"{file}: is not valid YAML: {str(error).splitlines()[0]}"
    raise BrokenSidecar(problem)


def _require_within_limits(text: str, file: str) -> None:
    """Events come one by one, so this stops before a deep or self-multiplying document is built."""
    nodes = 0
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(text, _LOADER):
        nodes += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, first = opened.pop()
            sizes[anchor] = nodes - first
        if len(opened) > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise BrokenSidecar(f"{file}:{line}: is nested more than {MAX_DEPTH} deep")
        if nodes > MAX_NODES:
            raise BrokenSidecar(f"{file}: holds more than {MAX_NODES:,} values, counting what aliases repeat")
