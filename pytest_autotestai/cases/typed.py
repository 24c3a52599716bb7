"""Steps and targets as a person types them into a form: YAML in which no text needs quotes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import yaml

from pytest_autotestai.cases.format.codegen import is_locator
from pytest_autotestai.cases.format.documents import MAX_DEPTH, read_document
from pytest_autotestai.cases.format.nodes import as_list
from pytest_autotestai.cases.format.step_parsing import TARGET_KEYS, as_step, as_target
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import VERBS

Comments = tuple[str, ...]

_HOLDS_TARGET = {*VERBS, "to", "within", "frame"}
_KEY = re.compile(r"[ \t]*(?:- +)?(\w+):(?:[ \t]+|$)", re.MULTILINE)
_KEY_IN_BRACES = re.compile(r"\s*(\w+):\s+")
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
# A `#` begins a comment only where it stands alone: `Order #1001` and `#total` are text.
_COMMENT = r"[ \t]+#(?:[ \t].*)?$"
_ENDS = {
    "line": rf"{_COMMENT}|[ \t]*$",
    "braces": rf"\s*(?:,\s*\w+:\s|,?\s*}}|\Z)|,?{_COMMENT}",
    "brackets": r"\s*(?:[,\]]|\Z)",
}


def typed_target(text: str) -> tuple[Target, Comments]:
    """Whatever has neither braces nor a target's keys is the element's text."""
    quoter = _Quoter(text.strip())
    key = _KEY.match(quoter.text)
    if key and key[1] in TARGET_KEYS:
        quoter.lines()
    else:
        quoter.value("to", "line")
        quoter.lines()
    target = read_document(quoter.written, "the target", lambda node: as_target(node, "the target"))
    return target, quoter.all_comments


def typed_step(text: str) -> tuple[Step, Comments]:
    quoter = _Quoter(re.sub(r"\A- (?=\w+:)", "  ", text.strip("\n")))
    quoter.lines()
    return read_document(quoter.written, "the step", lambda node: as_step(node, "")), quoter.all_comments


def typed_steps(text: str) -> tuple[tuple[Step, ...], dict[int, Comments]]:
    """With the comments by the index of their step."""
    quoter = _Quoter(text)
    quoter.lines()
    steps, ends = read_document(
        quoter.written,
        "Steps",
        lambda node: (as_list(as_step)(node, "the steps, one `- ` each,"), [*map(_last_line, node.value)]),
    )
    comments: dict[int, Comments] = {}
    for line, comment in quoter.comments if steps else ():
        index = next((index for index, end in enumerate(ends) if line <= end), len(ends) - 1)
        comments[index] = (*comments.get(index, ()), comment)
    return steps, comments


def _last_line(node: yaml.Node) -> int:
    while isinstance(node, yaml.MappingNode) and not node.flow_style:
        node = node.value[-1][1]
    return int(node.end_mark.line)


@dataclass
class _Quoter:
    """Copies the text, and puts each bare value in quotes. What it can't follow is left for YAML to judge."""

    text: str
    at: int = 0
    written: str = ""
    comments: list[tuple[int, str]] = field(default_factory=list)  # each with its line
    _depth: int = 0

    @property
    def all_comments(self) -> Comments:
        return tuple(comment for _, comment in self.comments)

    def lines(self) -> None:
        while self.at < len(self.text):
            start = self.text.rfind("\n", 0, self.at) + 1
            if self.at == start and (key := self._copy(_KEY)):
                deeper = rf"[|>][-+]?\d?[ \t]*(?:\n(?: {{{key.start(1) - start + 1}}}.*|[ \t]*$))+"
                if not self._copy(f"(?m){deeper}"):
                    self.value(key[1], "line")
            elif self.at == start and self._copy(r"[ \t]*(?:- +)?(?={)"):
                self.value("to", "line")
            self._comment()
            self._copy(r".*\n?")

    def value(self, key: str, place: str) -> None:
        end, line = _ENDS[place], self.text[self.at :].partition("\n")[0]
        if self._copy(rf"(?m){_QUOTED}(?={end}|[ \t]+#)"):
            return
        if key in _HOLDS_TARGET and self._depth < MAX_DEPTH and self._copy(r"{"):
            self._depth += 1
            self._braces()
            self._depth -= 1
        elif key == "in_order" and self._copy(r"\[\s*"):
            self.value("", "brackets")
            while self._copy(r"\s*,\s*"):
                self.value("", "brackets")
            self._copy(r"\s*]")
        elif not (place == "line" and re.match(r"#(\s|$)", line)):
            if key in _HOLDS_TARGET and place == "line" and is_locator(line):
                bare = self._match(rf"(?m)(?:{_QUOTED}|.)*?(?={end})")
            else:
                bare = self._match(rf"(?m).*?(?={end}|$)")
            assert bare is not None
            self.at = bare.end()
            self.written += "'{}'".format(bare[0].replace("'", "''")) if bare[0] else ""

    def _braces(self) -> None:
        while key := self._copy(_KEY_IN_BRACES):
            self.value(key[1], "braces")
            self._comment()
            self._copy(r"\s*,")
            self._comment()
        self._copy(r"\s*}")

    def _comment(self) -> None:
        line = self.written.count("\n")
        if comment := self._copy(r"[ \t]*#(.*)"):
            self.comments += [(line, " ".join(comment[1].split()))] if comment[1].strip() else []

    def _match(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def _copy(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := self._match(pattern):
            self.at, self.written = found.end(), self.written + found[0]
        return found
