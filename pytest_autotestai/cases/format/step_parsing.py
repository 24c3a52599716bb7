"""Steps and targets from YAML's nodes."""

from __future__ import annotations

import re
from dataclasses import fields
from typing import Any
from urllib.parse import urlsplit

import yaml

from pytest_autotestai.cases.format.codegen import is_locator, parse_locator
from pytest_autotestai.cases.format.documents import read_document
from pytest_autotestai.cases.format.nodes import (
    Entries,
    Mistake,
    as_count,
    as_flag,
    as_list,
    as_matching,
    as_one_of,
    as_seconds,
    as_size,
    as_stated_text,
    as_text,
    as_words,
)
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.roles import ROLES
from pytest_autotestai.cases.verbs import FAKES, STEP_OPTIONS, VERBS, WRITE_METHODS, options_of

TARGET_KEYS = tuple(field.name for field in fields(Target) if field.name not in ("plain", "locator"))
VARIABLE_NAME = r"[A-Za-z_]\w*"

_ONLY_NARROWING = {"name", "name_pattern", "has_text", "within", "near", "nth", "frame"}
_DEEPEST_WITHIN = 8  # far beyond what is readable; also ends a YAML alias that refers to itself
_EXCLUSIVE = (
    ("value", "secret"),
    ("secret", "unique", "fake", "env"),
    ("example", "unique", "fake", "env"),
    ("accept", "dismiss"),
    ("value", "count"),
    ("value", "in_order"),
)


def parse_step(text: str, called: str = "the step") -> Step:
    return read_document(text, called, lambda node: as_step(node, called))


def parse_target(text: str, called: str = "the target") -> Target:
    if is_locator(text):  # a colon in it would not be YAML
        text = yaml.safe_dump(text.strip())
    return read_document(text, called, lambda node: as_target(node, called))


def as_step(node: yaml.Node, _: str) -> Step:
    entries = Entries(node, "a step", (*VERBS, *STEP_OPTIONS))
    verbs = [key for key in entries.nodes if key in VERBS]
    if not verbs:
        raise Mistake(node, "a step needs a verb, such as `click` or `expect`")
    if len(verbs) > 1:
        raise Mistake(entries.nodes[verbs[1]], f"a step has one verb. Put a `-` before `{verbs[1]}`.")
    verb = verbs[0]
    options = {key: value for key, value in entries.nodes.items() if key != verb}
    _check_options(node, verb, options)
    takes = VERBS[verb].takes
    step = Step(
        verb,
        target=entries.required(verb, as_target) if takes == "target" else None,
        argument=None if takes == "target" else entries.required(verb, _ARGUMENT_READERS[takes]),
        **{key: entries.required(key, _OPTION_READERS.get(key, as_words)) for key in options},
    )
    if (
        step.example
        and step.target
        and step.target.locator
        and VERBS[verb].value != "required"
        and not step.value
    ):
        raise Mistake(
            options["example"], "`example` can't change a pasted locator. Write it with `text` or `name`."
        )
    return step


def _check_options(node: yaml.Node, verb: str, options: dict[str, yaml.Node]) -> None:
    allowed = options_of(verb)
    for key in options:
        if key not in allowed:
            raise Mistake(options[key], f"`{verb}` takes no `{key}`")
    for group in _EXCLUSIVE:
        if len(given := [key for key in group if key in options]) > 1:
            raise Mistake(node, f"a step has a `{given[0]}` or a `{given[1]}`, not both")
    if VERBS[verb].value == "required" and not options.keys() & {"value", "secret", "example", "fake", "env"}:
        raise Mistake(node, f"`{verb}` needs a `value`")
    if verb == "drag" and "to" not in options:
        raise Mistake(node, "`drag` needs `to`, the target to drop it on")
    if verb == "scroll" and "to" not in options:
        raise Mistake(node, "`scroll` needs `to`, the target to bring into view")
    if "answer" in options and "accept" not in options:
        raise Mistake(options["answer"], "an `answer` needs `accept`, with the dialog's message")
    if "refused" in options and "sends" not in options:
        raise Mistake(options["refused"], "`refused` needs `sends`, with the request that is refused")


def as_target(node: yaml.Node, what: str, depth: int = 0) -> Target:
    if isinstance(node, yaml.ScalarNode):
        return _bare_target(node, what)
    if depth > _DEEPEST_WITHIN:
        raise Mistake(node, f"`within` is nested more than {_DEEPEST_WITHIN} deep")
    entries = Entries(node, "a target", TARGET_KEYS)
    keys = set(entries.nodes)
    if keys & {"name", "name_pattern"} and "role" not in keys:
        raise Mistake(node, "a name needs a `role`. Without one, use `text` or `label`.")
    if {"name", "name_pattern"} <= keys:
        raise Mistake(node, "a target has a `name` or a `name_pattern`, not both")
    if keys <= _ONLY_NARROWING:
        finders = ", ".join(key for key in TARGET_KEYS if key not in _ONLY_NARROWING)
        raise Mistake(node, f"a target needs one of: {finders}")
    readers: dict[str, Any] = {
        "role": as_one_of(ROLES),
        "name": as_stated_text,  # empty for an element that has none
        "name_pattern": _pattern,
        "text_pattern": _pattern,
        "nth": as_count,
        **dict.fromkeys(("within", "frame"), lambda node, what: as_target(node, what, depth + 1)),
    }
    return Target(**{key: entries.required(key, readers.get(key, as_words)) for key in entries.nodes})


def _bare_target(node: yaml.Node, what: str) -> Target:
    text = as_text(node, what)
    if not is_locator(text):
        return Target(plain=text)
    try:
        parse_locator(text)
    except ValueError as error:
        raise Mistake(node, f"{what} looks like a Playwright locator, but {error}") from None
    return Target(locator=text)


def _path(node: yaml.Node, what: str) -> str:
    path = as_stated_text(node, what)
    try:
        scheme = urlsplit(path).scheme
    except ValueError as error:
        raise Mistake(node, f"{what} is no address: {error}") from None
    if scheme not in ("", "http", "https"):
        raise Mistake(node, f"{what} must be a path, such as /cart, or start with http:// or https://")
    return path


def _size_as_written(node: yaml.Node, what: str) -> str:
    as_size(node, what)
    return as_text(node, what)


def _pattern(node: yaml.Node, what: str) -> str:
    pattern = as_words(node, what)
    try:
        re.compile(pattern)
        if re.search(r"(?<!\\)\(\?[a-zA-Z]", pattern):
            raise re.error("flags and Python's own extensions are not known to browsers")
    except (re.error, OverflowError, RecursionError) as error:
        raise Mistake(node, f"{what} is no regular expression: {error}") from None
    return pattern


def _request(node: yaml.Node, what: str) -> str:
    method, _, path = " ".join(as_words(node, what).split()).partition(" ")
    if method.upper() not in ("GET", *WRITE_METHODS) or not path or "?" in path or "//" in path[:8]:
        raise Mistake(
            node, f"{what} must be a method and a path with no host or query, such as POST /orders/*"
        )
    return f"{method.upper()} {path}"


def _matches(node: yaml.Node, what: str) -> int:
    if not (count := as_count(node, what)):
        raise Mistake(node, f"{what} must be 1 or more. For none, use `expect_no`.")
    return count


def _texts(node: yaml.Node, what: str) -> tuple[str, ...]:
    if len(texts := as_list(as_words)(node, what)) < 2:
        raise Mistake(node, f"{what} needs two texts or more, such as [Lamp, Desk]")
    return texts


_ARGUMENT_READERS = {
    "path": _path,
    "key": as_words,
    "size": _size_as_written,
    "number": as_matching(r"[1-9]\d?", "a number from 1 to 99"),
    "page": as_matching("page", "the word `page`"),
}
_OPTION_READERS: dict[str, Any] = {
    **dict.fromkeys(("value", "answer", "accept", "dismiss"), as_stated_text),
    **dict.fromkeys(
        ("secret", "env"), as_matching(VARIABLE_NAME, "the name of an environment variable, not its value")
    ),
    **dict.fromkeys(("optional", "unique"), as_flag),
    "to": as_target,
    "sends": _request,
    "refused": lambda node, what: int(as_matching(r"[45]\d\d", "a status from 400 to 599")(node, what)),
    "times": lambda node, what: int(as_matching(r"[1-9]\d?", "a number from 1 to 99")(node, what)),
    "count": _matches,
    "in_order": _texts,
    "fake": as_one_of(FAKES),
    "at": as_seconds,
    "guess": as_text,
}
