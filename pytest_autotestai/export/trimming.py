"""Takes out of an export's helpers what its tests never reach. Works on lines, so that comments stay.

A definition that has not the expected shape is left as it is.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping
from textwrap import dedent, indent


def without_flag(definition: str, flag: str) -> str:
    """As if the function's only keyword, which chooses between `if` and `else`, were always False."""
    tree, parameter = ast.parse(definition), f", *, {flag}: bool = False)"
    for node in ast.walk(tree):
        match node:
            case ast.If(ast.Name(name), _, [first, *_]) if name == flag and _uses(flag, tree) == 1:
                otherwise = definition.splitlines()[first.lineno - 1 : node.end_lineno]
                return _replaced(definition, node, otherwise).replace(parameter, ")")
    return definition


def without_handler(definition: str, handler: str) -> str:
    """With the body of a `try` in its place, if its only `except` does this."""
    for node in ast.walk(ast.parse(definition)):
        match node:
            case ast.Try(body, [ast.ExceptHandler(body=[only])], [], []) if ast.unparse(only) == handler:
                return _replaced(definition, node, definition.splitlines()[node.lineno : body[-1].end_lineno])
    return definition


def joined(definitions: Mapping[str, str], called: set[str]) -> dict[str, str]:
    """A plain function that only one other calls, once, becomes a part of that one."""
    kept = dict(definitions)
    for name in definitions:
        users = [user for user, source in kept.items() for _ in range(_uses(name, ast.parse(source)))]
        if name not in called and len(users) == 1 and (longer := _inlined(kept[name], kept[users[0]])):
            kept[users[0]] = longer
            del kept[name]
    return kept


def _inlined(callee: str, caller: str) -> str | None:
    function, tree = ast.parse(callee).body[0], ast.parse(caller)
    if not isinstance(function, ast.FunctionDef) or function.decorator_list or function.args.kwonlyargs:
        return None
    for node in ast.walk(function):
        is_local = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if isinstance(node, ast.Return | ast.Yield) or (is_local and _uses(ast.unparse(node), tree)):
            return None
    start = function.body[0].end_lineno if ast.get_docstring(function) else function.body[0].lineno - 1
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Name(function.name), arguments, [])):
                given = zip(
                    (each.arg for each in function.args.args), map(ast.unparse, arguments), strict=True
                )
                renamed = [(name, value) for name, value in given if name != value]
                if len(renamed) <= 1 and not any(_uses(name, tree) for name, _ in renamed):
                    body = dedent("\n".join(callee.splitlines()[start:])).splitlines()
                    return _replaced(caller, node, [*(f"{name} = {value}" for name, value in renamed), *body])
    return None


def _replaced(source: str, statement: ast.stmt, new: list[str]) -> str:
    lines = source.splitlines()
    moved = indent(dedent("\n".join(new)), " " * statement.col_offset)
    lines[statement.lineno - 1 : statement.end_lineno] = moved.splitlines()
    return "\n".join(lines)


def _uses(name: str, tree: ast.AST) -> int:
    return sum(isinstance(node, ast.Name) and node.id == name for node in ast.walk(tree))
