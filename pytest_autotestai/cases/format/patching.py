"""Changes a YAML document by replacing only the text of what differs.

Loading and dumping, even in a round-trip library, would also respell the approved cases next to
the one that changed, and drop the comments that hang on a deleted key.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from pytest_autotestai.cases.format.rendering import to_yaml


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def patch(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """Make `text`, which means `old`, mean `new`. Every comment is kept."""
    text = text if text.endswith("\n") else text + "\n"
    root = yaml.compose(_scannable(text), yaml.BaseLoader)
    assert root is not None
    document = _Document(text)
    edits = document.edits_inside(root, old, new)
    if edits is None:
        edits = [document.replacement(root.start_mark.index, root, new)]
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def _index(mark: Any) -> int:
    """The stubs allow a token without marks, but the scanner makes none."""
    return int(mark.index)


class _Document:
    def __init__(self, text: str) -> None:
        self._text = text
        tokens = list(yaml.scan(_scannable(text), yaml.BaseLoader))
        self._dashes = [
            _index(token.start_mark) for token in tokens if isinstance(token, yaml.BlockEntryToken)
        ]
        self._comments = list(self._find_comments(tokens))

    def edits_inside(self, node: yaml.Node, old: Any, new: Any) -> list[_Edit] | None:
        """None if the node has to be written anew."""
        if old == new:
            return []
        if not new or not isinstance(node, yaml.CollectionNode) or node.flow_style:
            return None
        if isinstance(node, yaml.MappingNode) and isinstance(new, dict):
            return self._mapping_edits(node, old, new)
        if isinstance(node, yaml.SequenceNode) and isinstance(new, list):
            return list(self._sequence_edits(node, old, new))
        return None

    def replacement(self, start: int, last: yaml.Node, data: object) -> _Edit:
        """Write `data` over all from `start` to the end of `last`. Comments in there move above it."""
        end, line_start = self._end(last), self._line_start(start)
        lead = self._text[line_start:start]
        written = to_yaml(data).replace("\n", "\n" + " " * len(lead))
        return _Edit(line_start, end, self._comment_lines(line_start, end) + lead + written)

    def _mapping_edits(self, node: yaml.Node, old: dict[str, Any], new: dict[str, Any]) -> list[_Edit] | None:
        entries = {key.value: (key, value) for key, value in node.value}
        first_key, previous = node.value[0]
        if first_key.value in old and first_key.value not in new:
            return None  # its line may also hold the dash of a list
        edits = []
        for name, data in new.items():
            if name not in entries:
                edits.append(self._insertion(self._after(previous), first_key.start_mark.index, {name: data}))
                continue
            key, previous = entries[name]
            inside = self.edits_inside(previous, old.get(name), data)
            if inside is None:
                inside = [self.replacement(key.start_mark.index, previous, {name: data})]
            edits += inside
        removed = (entries[name] for name in old if name not in new)
        return edits + [self._removal(key.start_mark.index, value) for key, value in removed]

    def _sequence_edits(self, node: yaml.Node, old: list[Any], new: list[Any]) -> Iterator[_Edit]:
        items = node.value
        dashes = [max(dash for dash in self._dashes if dash < item.start_mark.index) for item in items]
        matcher = SequenceMatcher(None, [*map(_identity, old)], [*map(_identity, new)], autojunk=False)
        for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
            paired = min(old_to - old_from, new_to - new_from)
            for index, data in enumerate(new[new_from : new_from + paired], old_from):
                inside = self.edits_inside(items[index], old[index], data)
                yield from (
                    [self.replacement(dashes[index], items[index], [data])] if inside is None else inside
                )
            for index in range(old_from + paired, old_to):
                yield self._removal(dashes[index], items[index])
            if added := new[new_from + paired : new_to]:
                position = self._after(items[old_to - 1]) if old_to else self._above_comments(dashes[0])
                yield self._insertion(position, dashes[0], added)

    def _insertion(self, position: int, aligned_with: int, data: object) -> _Edit:
        indent = " " * (aligned_with - self._line_start(aligned_with))
        return _Edit(position, position, "".join(f"{indent}{line}\n" for line in to_yaml(data).split("\n")))

    def _removal(self, start: int, last: yaml.Node) -> _Edit:
        start, end = self._line_start(start), self._after(last)
        return _Edit(start, end, self._comment_lines(start, end))

    def _comment_lines(self, line_start: int, end: int) -> str:
        line = self._text[line_start:end]
        indent = " " * (len(line) - len(line.lstrip(" ")))
        return "".join(
            f"{indent}{found[0]}\n" for found in self._comments if line_start <= found.start() < end
        )

    def _find_comments(self, tokens: list[yaml.Token]) -> Iterator[re.Match[str]]:
        comment = re.compile("#.*")
        for before, after in pairwise(tokens):
            yield from comment.finditer(self._text, _index(before.end_mark), _index(after.start_mark))
            if isinstance(after, yaml.ScalarToken) and after.style in ("|", ">"):
                header = _index(after.start_mark)
                yield from comment.finditer(self._text, header, self._text.index("\n", header))

    def _end(self, node: yaml.Node) -> int:
        """Just past the node's last character. A block's own mark lies beyond the comments that follow it."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        return len(self._text[: node.end_mark.index].rstrip(" \n"))

    def _after(self, node: yaml.Node) -> int:
        return self._text.index("\n", self._end(node)) + 1

    def _above_comments(self, index: int) -> int:
        """The start of the line, or of the comment lines right above it."""
        start = self._line_start(index)
        while self._text[self._line_start(start - 1) : start].lstrip().startswith("#"):
            start = self._line_start(start - 1)
        return start

    def _line_start(self, index: int) -> int:
        return self._text.rfind("\n", 0, index) + 1


def _scannable(text: str) -> str:
    """libyaml, which reads sidecars, takes tabs between tokens. PyYAML's own scanner does not."""
    return text.replace("\t", " ")


def _identity(item: object) -> str:
    """What stays the same when a case or a step is revised, so that its comments stay with it."""
    if not isinstance(item, dict):
        return repr(item)
    return repr(item.get("id", item.get("at", {**item, "guess": None})))
