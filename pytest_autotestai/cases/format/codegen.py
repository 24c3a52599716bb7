"""Locators as Playwright's codegen writes them for Python. They are parsed, never evaluated."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pytest_autotestai.cases.format.nodes import hint
from pytest_autotestai.cases.roles import ROLES

MAX_CHARS = 2000  # Python's own parser can't take any depth

_TEXT = (str, re.Pattern)
_FILTERS: dict[str, Any] = {"has_text": _TEXT, "has_not_text": _TEXT, "has": tuple, "has_not": tuple}
_STATES = ("checked", "disabled", "expanded", "include_hidden", "pressed", "selected", "exact")
# For each method: the type of its one argument, if it has one, and of its keywords.
_METHODS: dict[str, tuple[Any, dict[str, Any]]] = {
    "get_by_role": (str, {"name": _TEXT, "description": _TEXT, "level": int, **dict.fromkeys(_STATES, bool)}),
    **{f"get_by_{kind}": (_TEXT, {"exact": bool}) for kind in ("text", "label", "placeholder", "title")},
    "get_by_alt_text": (_TEXT, {"exact": bool}),
    "get_by_test_id": (_TEXT, {}),
    "locator": (str, _FILTERS),
    "frame_locator": (str, {}),
    "filter": (None, {**_FILTERS, "visible": bool}),
    "nth": (int, {}),
    **dict.fromkeys(("and_", "or_"), (tuple, {})),
}
_PROPERTIES = ("first", "last", "visible", "content_frame")
_FINDERS = [name for name in _METHODS if name.startswith("get_by_") or name.endswith("locator")]
_ACTIONS = ("click", "dblclick", "hover", "check", "uncheck", "fill", "press", "select_option")
_START = re.compile(r"\s*(await )?(page\d*\.\w+|get_by_\w+|getBy\w+|(frame_)?locator)\(")


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple[object, ...] | None = None  # None for a property. A tuple among them is a locator
    keywords: tuple[tuple[str, object], ...] = ()


def is_locator(text: str) -> bool:
    return bool(_START.match(text))


@lru_cache(maxsize=1024)
def parse_locator(text: str) -> tuple[Call, ...]:
    """The calls on the page, in order. Raises ValueError."""
    if re.match(r"[^(]*getBy", text):
        raise ValueError("it is JavaScript. Choose Python in codegen, or pass `--target python`")
    if len(text) > MAX_CHARS:
        raise ValueError(f"it is longer than {MAX_CHARS} characters")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about an escape such as "\d"
            node = ast.parse(text.strip().removeprefix("await "), mode="eval").body
        match node:
            case ast.Call(func=ast.Attribute(value=subject, attr=action)) if action in _ACTIONS:
                node = subject  # the whole line was pasted, and the step's verb says what to do
        return _locator(node)
    except (SyntaxError, RecursionError, MemoryError, OverflowError, re.error):
        raise ValueError("it is not complete, or not Python") from None


def _locator(node: ast.expr) -> tuple[Call, ...]:
    calls = _chain(node)
    if not calls or calls[-1].name in ("content_frame", "frame_locator"):
        raise ValueError("it names no element")
    for earlier, call in zip((None, *calls), calls, strict=False):
        if (not earlier or earlier.name in ("content_frame", "frame_locator")) and call.name not in _FINDERS:
            raise ValueError(f"`{call.name}` needs an element before it")
    return calls


def _chain(node: ast.expr) -> tuple[Call, ...]:
    match node:
        case ast.Name(id=name) if re.fullmatch(r"page\d*", name):
            return ()
        case ast.Attribute(value=subject, attr=name) if name in _PROPERTIES:
            return (*_chain(subject), Call(name))
        case ast.Call(func=ast.Attribute(value=subject, attr=name)):
            return (*_chain(subject), _call(name, node))
        case ast.Call(func=ast.Name(id=name)):
            return (_call(name, node),)
    raise ValueError("it may hold only Playwright's locator methods, with text and numbers")


def _call(name: str, node: ast.Call) -> Call:
    if name not in _METHODS:
        raise ValueError(f"`{name}` is no method of locators.{hint(name, _METHODS)}".removesuffix("."))
    kind, kinds = _METHODS[name]
    arguments = tuple(map(_value, node.args))
    if len(arguments) != (kind is not None) or not all(isinstance(each, kind) for each in arguments):
        raise ValueError(f"`{name}` has the wrong arguments")
    keywords = tuple((keyword.arg or "**", _value(keyword.value)) for keyword in node.keywords)
    for keyword, value in keywords:
        if not isinstance(value, kinds.get(keyword, ())):
            raise ValueError(f"`{name}` takes no such `{keyword}`")
    if name == "get_by_role" and arguments[0] not in ROLES:
        raise ValueError(f"there is no role `{arguments[0]}`")
    return Call(name, arguments, keywords)


def _value(node: ast.expr) -> object:
    match node:
        case ast.Constant(value=str() | int() as value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
            return -number
        case ast.Call(args=[ast.Constant(value=str() as pattern), *flags], keywords=[]) if (
            ast.unparse(node.func) == "re.compile"
        ):
            if [ast.unparse(flag) for flag in flags] not in ([], ["re.I"], ["re.IGNORECASE"]):
                raise ValueError("a pattern may have no flag but re.IGNORECASE")
            return re.compile(pattern, re.IGNORECASE if flags else 0)
    return _locator(node)
