"""A scribe who uses the forms of `shorthand.py`. What fits none of them is written as replay does it."""

from __future__ import annotations

import inspect
import re
from typing import NamedTuple

from pytest_autotestai.export import shorthand
from pytest_autotestai.export.scribe import Code, Scribe
from pytest_autotestai.replay import patterns

# What each action is called together with the wait that follows it.
_ACTIONS = {
    "click": "click",
    "dblclick": "double_click",
    "drag_to": "drag",
    "select_option": "select",
    "set_checked": "check",
    "press": "press_key",
    "upload": "upload_file",
}
_FIELD = "page.get_by_label({0}, exact=True).or_(page.get_by_placeholder(whole({0})))"


class _Call(NamedTuple):
    owner: Code | None  # of a method
    name: str
    arguments: tuple[object, ...]
    keywords: dict[str, object]


class ShorthandScribe(Scribe):
    def __init__(self) -> None:
        super().__init__()
        self.helpers["expect"] = shorthand.__name__
        self._members: dict[Code, tuple[Code, str]] = {}
        self._calls: dict[Code, _Call] = {}

    def _short(self, name: str) -> Code:
        self.helpers[name] = shorthand.__name__
        return Code(self, name)

    def member(self, owner: Code, name: str) -> Code:
        if name == "visible" and (found := self._found(owner)) is not None:
            self.source(owner)
            return found
        member = super().member(owner, name)
        self._members[member] = owner, name
        return member

    def call(self, function: Code, arguments: tuple[object, ...], keywords: dict[str, object]) -> Code:
        owner, name = self._members.get(function, (None, repr(function)))
        match _Call(owner, name, arguments, keywords):
            case (None, "wait_for_load", _, _) if (action := self._with_load()) is not None:
                return action
            case (None, "part", (str(text),), _) if self._is_plain(text):
                return Code(self, self.source(inspect.unwrap(patterns.part)(text)))
            case (Code(), _, _, {"timeout": Code() as timeout}) if self._is_expect(owner):
                if repr(timeout) == "TIMEOUT_MS":
                    keywords = {key: each for key, each in keywords.items() if key != "timeout"}
        result = super().call(function, arguments, keywords)
        self._calls[result] = _Call(owner, name, arguments, keywords)
        return result

    def _found(self, matches: Code) -> Code | None:
        find = self._short("find")
        match self._calls.get(matches):
            case (_, "get_by_role", ("label" | "text",), _):
                return None
            case (scope, "get_by_role", (role,), keywords) if not keywords:
                return self.call(find, (scope, role), {})
            case (scope, "get_by_role", (role,), {"name": name, "exact": True} as given) if len(given) == 2:
                return self.call(find, (scope, role, name), {})
            case (scope, "get_by_label" | "get_by_text" as method, (text,), {"exact": True}):
                return self.call(find, (scope, method.removeprefix("get_by_"), text), {})
            case (Code() as labelled, "or_", _, _) if (made := self._calls.get(labelled)) and made.arguments:
                if repr(matches) == _FIELD.format(self.source(made.arguments[0])):
                    return self.call(self._short("find_field"), (made.owner, made.arguments[0]), {})
        return None

    def _with_load(self) -> Code | None:
        """An action inside a `with` has been written already, so its wait stays outside."""
        action = self.last_statement
        if (made := None if action is None else self._calls.get(action)) is None or made.name not in _ACTIONS:
            return None
        self.source(action)
        arguments = made.arguments if made.owner is None else (made.owner, *made.arguments)
        keywords = {key: each for key, each in made.keywords.items() if (key, each) != ("checked", True)}
        arguments += (keywords.pop("label"),) if "label" in keywords else ()
        return self.call(self._short(_ACTIONS[made.name]), arguments, keywords)

    def _is_expect(self, code: Code | None) -> bool:
        return code in self._calls and self._calls[code][:2] == (None, "expect")

    def _is_plain(self, text: str) -> bool:
        """Whether its pattern is as easy to read as the text itself."""
        return self.is_known(text) and re.fullmatch(r"\w+( \w+)?", text) is not None
