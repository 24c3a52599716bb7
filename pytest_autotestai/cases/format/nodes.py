"""Takes values out of YAML's nodes, which hold every scalar as the text that was typed, and its line."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import TypeVar

import yaml

from pytest_autotestai.cases.verbs import parse_size

T = TypeVar("T")


class Mistake(Exception):
    def __init__(self, node: yaml.Node, problem: str) -> None:
        super().__init__(problem)
        self.line: int = node.start_mark.line + 1


class Entries:
    """A mapping whose keys are all known, and appear once."""

    def __init__(self, node: yaml.Node, what: str, known: Collection[str]) -> None:
        if not isinstance(node, yaml.MappingNode):
            raise Mistake(node, f"{what} must be made of `key: value` pairs")
        self._node, self._what = node, what
        self.nodes: dict[str, yaml.Node] = {}
        for key_node, value in node.value:
            key = as_text(key_node, "a key")
            if key not in known:
                in_braces = node.flow_style and is_empty(value)
                advice = " Text with a comma needs quotes." if in_braces else hint(key, known)
                raise Mistake(key_node, f"{what} has the unknown key `{key}`.{advice}")
            if key in self.nodes:
                raise Mistake(key_node, f"{what} has the key `{key}` twice")
            self.nodes[key] = value

    def required(self, key: str, read: Callable[[yaml.Node, str], T]) -> T:
        if key not in self.nodes:
            raise Mistake(self._node, f"{self._what} needs the key `{key}`")
        return read(self.nodes[key], f"`{key}`")

    def optional(self, key: str, read: Callable[[yaml.Node, str], T]) -> T | None:
        return self.required(key, read) if key in self.nodes else None


def is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value


def as_text(node: yaml.Node, what: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise Mistake(node, f"{what} must be text. Put it in quotes if it holds brackets or a colon.")
    return str(node.value)


def as_stated_text(node: yaml.Node, what: str) -> str:
    """May be empty, but only in quotes: YAML takes the text of `value: #17` for a comment."""
    if isinstance(node, yaml.ScalarNode) and not node.value and not node.style:
        raise Mistake(node, f'{what} is empty. Write "" if it is meant to be, and quote text that has a #.')
    return as_text(node, what)


def as_words(node: yaml.Node, what: str) -> str:
    text = as_text(node, what)
    if not text.strip():
        raise Mistake(node, f"{what} is empty. Put it in quotes if it starts with #.")
    return text


def as_list(read: Callable[[yaml.Node, str], T]) -> Callable[[yaml.Node, str], tuple[T, ...]]:
    def read_list(node: yaml.Node, what: str) -> tuple[T, ...]:
        if is_empty(node):  # what is left when a person deletes the last entry
            return ()
        if not isinstance(node, yaml.SequenceNode):
            raise Mistake(node, f"{what} must be a list")
        return tuple(read(item, f"an entry of {what}") for item in node.value)

    return read_list


def as_one_of(choices: Collection[T]) -> Callable[[yaml.Node, str], T]:
    by_name = {str(choice): choice for choice in choices}

    def read_choice(node: yaml.Node, what: str) -> T:
        text = as_text(node, what)
        if text.strip().lower() not in by_name:
            raise Mistake(node, f"{what} can't be `{text}`.{hint(text, by_name)}")
        return by_name[text.strip().lower()]

    return read_choice


def as_flag(node: yaml.Node, what: str) -> bool:
    return as_one_of(("true", "false", "yes", "no"))(node, what) in ("true", "yes")


def as_seconds(node: yaml.Node, what: str) -> float:
    return float(as_matching(r"-?\d+(\.\d*)?(e-\d+)?", "a number of seconds, such as 12.5")(node, what))


def as_count(node: yaml.Node, what: str) -> int:
    return int(as_matching(r"\d{1,9}", "a whole number, 0 or more")(node, what))


def as_size(node: yaml.Node, what: str) -> tuple[int, int]:
    try:
        return parse_size(as_text(node, what))
    except ValueError as error:
        raise Mistake(node, f"{what} {error}") from None


def as_matching(pattern: str, expected: str) -> Callable[[yaml.Node, str], str]:
    """The message doesn't quote the text, which may be a password in the wrong place."""

    def read_match(node: yaml.Node, what: str) -> str:
        text = as_text(node, what)
        if not re.fullmatch(pattern, text, re.ASCII):
            raise Mistake(node, f"{what} must be {expected}")
        return text

    return read_match


def named_entries(node: yaml.Node, what: str) -> dict[str, yaml.Node]:
    """A mapping whose keys the writer chooses."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return Entries(node, what, [as_words(key, "a key") for key, _ in pairs]).nodes


def hint(word: str, known: Collection[str]) -> str:
    likely = get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean `{likely[0]}`?" if likely else f" Choose from: {', '.join(sorted(known))}."
