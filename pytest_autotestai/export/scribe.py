"""Stand-ins for Playwright's objects that write down, as Python, whatever is done to them."""

from __future__ import annotations

import re
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pytest_autotestai.replay.portable import STAND_IN_FOR


class Scribe:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.helpers: dict[str, str] = {}  # the module of each
        self._unused: list[Code] = []  # a call whose result nothing takes is a statement
        self._depth = 0
        self._token = uuid.uuid4().hex
        self._expressions: list[str] = []

    def code(self, source: str) -> Any:
        return Code(self, source)

    def placeholder(self, expression: str) -> str:
        """A text that stands for a value which is known only when the test runs."""
        self._expressions.append(expression)
        return f"{self._token}{len(self._expressions) - 1}{self._token}"

    def is_known(self, text: str) -> bool:
        return self._token not in text

    @property
    def last_statement(self) -> Code | None:
        """Unless it has been written already."""
        return self._unused[-1] if self._unused else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A block that is opened in here, as by an `if`, also ends here."""
        depth, reset = self._depth, STAND_IN_FOR.set(self._stand_in)
        try:
            yield
            self.write()
        finally:
            STAND_IN_FOR.reset(reset)
            self._depth = depth

    def write(self, *lines: str, indent: int = 0) -> None:
        statements, self._unused = [*map(repr, self._unused), *lines], []
        self.lines += ["    " * self._depth + line if line else "" for line in statements]
        self._depth += indent

    def member(self, owner: Code, name: str) -> Code:
        return Code(self, f"{self.source(owner)}.{name}")

    def call(self, function: Code, arguments: tuple[object, ...], keywords: dict[str, object]) -> Code:
        listed = [
            *map(self.source, arguments),
            *(f"{key}={self.source(each)}" for key, each in keywords.items()),
        ]
        result = Code(self, f"{self.source(function)}({', '.join(listed)})")
        self._unused.append(result)
        return result

    def source(self, value: object) -> str:
        if isinstance(value, Code):
            self._unused = [code for code in self._unused if code is not value]
        elif isinstance(value, re.Pattern):
            return f"re.compile({_literal(value.pattern)}{', re.IGNORECASE' if value.flags & re.I else ''})"
        elif isinstance(value, list):
            return f"[{', '.join(map(self.source, value))}]"
        elif isinstance(value, str):
            return self._text(value)
        return repr(value)

    def expression(self, text: str) -> str:
        return self._expressions[int(text.split(self._token)[1])]

    def _text(self, text: str) -> str:
        parts = text.split(self._token)
        if len(parts) == 1:
            return _literal(text)
        if parts[::2] == ["", ""]:
            return self.expression(text)
        parts[::2] = [part.replace("{", "{{").replace("}", "}}") for part in parts[::2]]
        parts[1::2] = [f"{{{self._expressions[int(number)]}}}" for number in parts[1::2]]
        return "f" + repr("".join(parts))

    def _stand_in(self, function: Callable[..., Any]) -> Code:
        self.helpers[function.__name__] = function.__module__
        return Code(self, function.__name__)


class Code:
    def __init__(self, scribe: Scribe, source: str) -> None:
        self._scribe, self._source = scribe, source

    def __repr__(self) -> str:
        return self._source

    def __getattr__(self, name: str) -> Code:
        return self._scribe.member(self, name)

    def __call__(self, *arguments: object, **keywords: object) -> Code:
        return self._scribe.call(self, arguments, keywords)

    def __truediv__(self, other: object) -> Code:
        return Code(self._scribe, f"{self._source} / {self._scribe.source(other)}")

    def __bool__(self) -> bool:
        self._scribe.write(f"if {self._scribe.source(self)}:", indent=1)
        return True

    def __enter__(self) -> None:
        self._scribe.write(f"with {self._scribe.source(self)}:", indent=1)

    def __exit__(self, *_: object) -> None:
        self._scribe.write(indent=-1)


def _literal(text: str) -> str:
    is_raw = "\\" in text and text.isprintable() and '"' not in text and not text.endswith("\\")
    return f'r"{text}"' if is_raw else repr(text)
