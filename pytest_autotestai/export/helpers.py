"""The source of the portable functions that an exported test calls, with all that they name."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from pytest_autotestai.export.trimming import joined, without_flag, without_handler

_PACKAGE = __name__.partition(".")[0]


@dataclass
class Helpers:
    imports: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)  # each after those that it needs
    _sought: set[tuple[str, str]] = field(default_factory=set)
    _named: set[str | None] = field(default_factory=set)  # the functions and keywords in the tests

    @classmethod
    def of(cls, modules: Mapping[str, str], code: str) -> Helpers:
        """`modules` gives the home of each helper that the code may call."""
        calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
        called = {ast.unparse(call.func) for call in calls}
        helpers = cls(_named={*called, *(keyword.arg for call in calls for keyword in call.keywords)})
        for name, module in modules.items():
            if name in called:
                helpers._add(module, name)
        helpers.definitions = joined(helpers.definitions, called)
        return helpers

    def _add(self, module: str, name: str) -> None:
        if (module, name) in self._sought or name in self.definitions:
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
                definition = self._trimmed(name, _without_marker(source, node))
                for used in _outer_names(definition):
                    self._add(module, used)
                self.definitions[name] = definition

    def _trimmed(self, name: str, definition: str) -> str:
        if name == "enter_secret" and "key_by_key" not in self._named:
            definition = without_flag(definition, "key_by_key")
        if name == "wait_for_load" and "tab" not in self._named:  # only a popup closes itself
            definition = without_handler(definition, "if not page.is_closed():\n    raise")
        return re.sub(r"\bUnmet\b", "AssertionError", definition)


def _outer_names(definition: str) -> list[str]:
    names = [node for node in ast.walk(ast.parse(definition)) if isinstance(node, ast.Name)]
    own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return [each.id for each in names if each.id not in own]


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
