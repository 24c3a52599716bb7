"""A sidecar's text as cases. Whatever is not understood is refused, with its line."""

from __future__ import annotations

import re
from dataclasses import fields
from typing import Any, get_args
from urllib.parse import urlsplit

import yaml

from pytest_autotestai.cases.model import (
    Browser,
    Case,
    Confidence,
    Recording,
    ReviewReason,
    Status,
    Step,
    Target,
)
from pytest_autotestai.cases.nodes import (
    Entries,
    Mistake,
    as_list,
    as_one_of,
    as_stated_text,
    as_text,
    as_words,
)
from pytest_autotestai.cases.rendering import FORMAT_VERSION
from pytest_autotestai.cases.roles import ROLES
from pytest_autotestai.cases.verbs import VERBS, parse_size
from pytest_autotestai.errors import BrokenSidecar

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML may be built without libyaml
_MERGE_MARKER = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)

_TARGET_KEYS = tuple(field.name for field in fields(Target) if field.name != "plain")
_ONLY_NARROWING = {"name", "name_pattern", "has_text", "within", "near", "nth"}
_DEEPEST_WITHIN = 8  # far beyond what is readable; also ends a YAML alias that refers to itself


def parse_cases(text: str, file: str) -> tuple[Case, ...]:
    """`file` is what messages call the sidecar."""
    if marker := _MERGE_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise BrokenSidecar(f"{file}:{line}: holds an unresolved merge conflict")
    try:
        root = yaml.compose(text, _LOADER)
        if root is None:
            raise BrokenSidecar(f"{file}: is empty")
        return _sidecar(root)
    except Mistake as mistake:
        problem = f"{file}:{mistake.line}: {mistake}"
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = f"{file}:{line}: is not valid YAML: {error.problem}"
        if "\t" in "".join(text.split("\n")[line - 1 : line]):
            problem += ". Indent with spaces, not tabs."
        elif error.context and error.context_mark:
            problem += f" ({error.context} from line {error.context_mark.line + 1})"
    except yaml.YAMLError as error:
        problem = f"{file}: is not valid YAML: {str(error).splitlines()[0]}"
    raise BrokenSidecar(problem)


def _sidecar(root: yaml.Node) -> tuple[Case, ...]:
    _check_version(root)  # first, since a newer format has keys that this one doesn't know
    entries = Entries(root, "a sidecar", ("autotestai", "cases"))
    cases = entries.required("cases", as_list(_case))
    replaced_by_id: dict[str, str | None] = {}
    for case, node in zip(cases, entries.nodes["cases"].value, strict=True):
        if case.id in replaced_by_id:
            raise Mistake(node, f"two cases have the id `{case.id}`")
        replaced_by_id[case.id] = older = case.replaces
        while older is not None:
            if older == case.id:  # approved cases in a circle would all be skipped
                raise Mistake(node, f"`replaces` leads from `{case.id}` back to itself")
            older = replaced_by_id.get(older)
    return cases


def _check_version(root: yaml.Node) -> None:
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    node = next((value for key, value in pairs if key.value == "autotestai"), None)
    if node is None:
        raise Mistake(root, f"a sidecar starts with `autotestai: {FORMAT_VERSION}`")
    version = _count(node, "`autotestai`, the version of the format,")
    if version > FORMAT_VERSION:
        raise Mistake(node, f"is in format {version}, which needs a newer pytest-autotestai. Upgrade it.")
    if version != FORMAT_VERSION:
        raise Mistake(node, f"there is no format {version}. Write `autotestai: {FORMAT_VERSION}`.")


def _case(node: yaml.Node, _: str) -> Case:
    entries = Entries(node, "a case", [field.name for field in fields(Case)])
    return Case(
        id=entries.required("id", _case_id),
        title=entries.required("title", as_text),
        status=entries.required("status", as_one_of(get_args(Status))),
        steps=entries.required("steps", as_list(_step)),
        recording=entries.optional("recording", _recording),
        browser=entries.optional("browser", _browser) or Browser(),
        preconditions=entries.optional("preconditions", as_list(as_text)) or (),
        confidence=entries.optional("confidence", as_one_of(get_args(Confidence))),
        review=entries.optional("review", as_list(_reason)) or (),
        replaces=entries.optional("replaces", as_words),
    )


def _recording(node: yaml.Node, what: str) -> Recording:
    entries = Entries(node, what, ("file", "sha256"))
    return Recording(entries.required("file", as_words), entries.required("sha256", as_words))


def _browser(node: yaml.Node, what: str) -> Browser:
    entries = Entries(node, what, ("viewport", "locale", "timezone"))
    return Browser(
        viewport=entries.optional("viewport", _size),
        locale=entries.optional("locale", as_words),
        timezone=entries.optional("timezone", as_words),
    )


def _reason(node: yaml.Node, what: str) -> ReviewReason:
    if isinstance(node, yaml.ScalarNode):
        return ReviewReason(as_text(node, what))
    entries = Entries(node, what, ("at", "why"))
    return ReviewReason(entries.required("why", as_text), entries.optional("at", _seconds))


def _step(node: yaml.Node, _: str) -> Step:
    entries = Entries(node, "a step", (*VERBS, "value", "secret", "at", "guess"))
    verbs = [key for key in entries.nodes if key in VERBS]
    if not verbs:
        raise Mistake(node, "a step needs a verb, such as `click` or `expect`")
    if len(verbs) > 1:
        raise Mistake(entries.nodes[verbs[1]], f"a step has one verb. Put a `-` before `{verbs[1]}`.")
    verb = verbs[0]
    _check_value(node, verb, entries)
    takes = VERBS[verb].takes
    return Step(
        verb,
        target=entries.required(verb, _target) if takes == "target" else None,
        argument=None if takes == "target" else entries.required(verb, _ARGUMENT_READERS[takes]),
        value=entries.optional("value", as_stated_text),
        secret=entries.optional("secret", _variable_name),
        at=entries.optional("at", _seconds),
        guess=entries.optional("guess", as_text),
    )


def _check_value(node: yaml.Node, verb: str, entries: Entries) -> None:
    allowed = {"value": VERBS[verb].value != "never", "secret": VERBS[verb].allows_secret}
    given = [key for key in allowed if key in entries.nodes]
    for key in given:
        if not allowed[key]:
            raise Mistake(entries.nodes[key], f"`{verb}` takes no `{key}`")
    if len(given) > 1:
        raise Mistake(node, "a step has a `value` or a `secret`, not both")
    if not given and VERBS[verb].value == "required":
        raise Mistake(node, f"`{verb}` needs a `value`")


def _target(node: yaml.Node, what: str, depth: int = 0) -> Target:
    if isinstance(node, yaml.ScalarNode):
        return Target(plain=as_text(node, what))
    if depth > _DEEPEST_WITHIN:
        raise Mistake(node, f"`within` is nested more than {_DEEPEST_WITHIN} deep")
    entries = Entries(node, "a target", _TARGET_KEYS)
    keys = set(entries.nodes)
    if keys & {"name", "name_pattern"} and "role" not in keys:
        raise Mistake(node, "a name needs a `role`. Without one, use `text` or `label`.")
    if {"name", "name_pattern"} <= keys:
        raise Mistake(node, "a target has a `name` or a `name_pattern`, not both")
    if keys <= _ONLY_NARROWING:
        finders = ", ".join(key for key in _TARGET_KEYS if key not in _ONLY_NARROWING)
        raise Mistake(node, f"a target needs one of: {finders}")
    readers: dict[str, Any] = {
        "role": as_one_of(ROLES),
        "name": as_stated_text,  # empty for an element that has none
        "name_pattern": _pattern,
        "text_pattern": _pattern,
        "nth": _count,
        "within": lambda node, what: _target(node, what, depth + 1),
    }
    return Target(**{key: entries.required(key, readers.get(key, as_words)) for key in entries.nodes})


def _path(node: yaml.Node, what: str) -> str:
    path = as_stated_text(node, what)
    try:
        scheme = urlsplit(path).scheme
    except ValueError as error:
        raise Mistake(node, f"{what} is no address: {error}") from None
    if scheme not in ("", "http", "https"):
        raise Mistake(node, f"{what} must be a path, such as /cart, or start with http:// or https://")
    return path


def _size(node: yaml.Node, what: str) -> tuple[int, int]:
    try:
        return parse_size(as_text(node, what))
    except ValueError as error:
        raise Mistake(node, f"{what} {error}") from None


def _size_as_written(node: yaml.Node, what: str) -> str:
    _size(node, what)
    return as_text(node, what)


_ARGUMENT_READERS = {"path": _path, "key": as_words, "size": _size_as_written}


def _pattern(node: yaml.Node, what: str) -> str:
    pattern = as_words(node, what)
    try:
        re.compile(pattern)
    except re.error as error:
        raise Mistake(node, f"{what} is no regular expression: {error}") from None
    return pattern


def _case_id(node: yaml.Node, what: str) -> str:
    text = as_words(node, what)
    if not re.fullmatch(r"[^\W_][\w. -]*", text):  # it becomes part of pytest's id
        raise Mistake(node, f"{what} must start with a letter or digit; after that, `-_.` and spaces do too")
    return text


def _variable_name(node: yaml.Node, what: str) -> str:
    # The message doesn't quote the text, which may be the password itself.
    return _matching(node, what, r"[A-Za-z_]\w*", "the name of an environment variable, not its value")


def _seconds(node: yaml.Node, what: str) -> float:
    return float(_matching(node, what, r"-?\d+(\.\d*)?(e-\d+)?", "a number of seconds, such as 12.5"))


def _count(node: yaml.Node, what: str) -> int:
    return int(_matching(node, what, r"\d{1,9}", "a whole number, 0 or more"))


def _matching(node: yaml.Node, what: str, pattern: str, expected: str) -> str:
    text = as_text(node, what)
    if not re.fullmatch(pattern, text, re.ASCII):
        raise Mistake(node, f"{what} must be {expected}")
    return text
