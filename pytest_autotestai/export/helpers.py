"""The source of the portable functions that an exported test calls, with all that they name."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

_PACKAGE = __name__.partition(".")[0]


@dataclass
class Helpers:
    imports: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)  # each after those that it needs
    _sought: set[tuple[str, str]] = field(default_factory=set)

    @classmethod
    def of(cls, functions: Iterable[Callable[..., Any]]) -> Helpers:
        helpers = cls()
        for function in functions:
            helpers._add(function.__module__, function.__name__)
        return helpers

    def _add(self, module: str, name: str) -> None:
        if (module, name) in self._sought or name in self.definitions or name == "portable":
            return
        self._sought.add((module, name))
        source = inspect.getsource(sys.modules[module])
        for node in ast.parse(source).body:
            if name not in _defined_by(node):
                continue
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_PACKAGE):
                self._add(node.module or "", name)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self.imports.append(ast.unparse(node))
            else:
                for used in ast.walk(node):
                    if isinstance(used, ast.Name) and used.id != name:
                        self._add(module, used.id)
                self.definitions[name] = _without_marker(source, node)


def _defined_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return [name]
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []


def _without_marker(source: str, node: ast.stmt) -> str:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return "\n".join(line for line in source.splitlines()[first - 1 : node.end_lineno] if line != "@portable")
