"""Says in a few words what each element of a copied document is. Exact names take a browser, and seconds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

LONGEST = 60  # characters
MOST_TEXTS = 30

_KINDS = {"a": "link", "button": "button", "summary": "button", "select": "list", "textarea": "field"}
_KINDS |= {"label": "label", "img": "picture", "svg": "icon", "i": "icon"}
_INPUTS = {"checkbox": "checkbox", "radio": "radio button", "submit": "button", "button": "button"}


class Captions:
    def __init__(self, nodes: Sequence[dict[str, Any]]) -> None:
        """As copy.js gives them."""
        self._nodes = nodes
        self._children: dict[int | None, list[int]] = defaultdict(list)
        self._labels: dict[str, int] = {}  # by the id of their control
        for number, node in enumerate(nodes):
            self._children[node["parent"]].append(number)
            if node.get("tag") == "label" and "for" in node["attributes"]:
                self._labels[node["attributes"]["for"]] = number

    def of(self, number: int) -> str:
        node = self._nodes[number]
        tag, attributes = node["tag"], node["attributes"]
        kind = _INPUTS.get(attributes.get("type"), "field") if tag == "input" else _KINDS.get(tag, "text")
        is_control = tag in ("input", "select", "textarea")
        names = (
            attributes.get("aria-label"),
            self._text(self._label_of(number) if is_control else number),
            node.get("value") if kind == "button" else None,
            *map(attributes.get, ("placeholder", "title", "alt", "name", "id", "class")),
        )
        name = " ".join(next(filter(None, names), "").split())
        name = name if len(name) <= LONGEST else f"{name[: LONGEST - 1]}…"
        return ", ".join(filter(None, (name, attributes.get("role", kind))))

    def _label_of(self, control: int) -> int | None:
        around = self._nodes[control]["parent"]
        while around is not None and self._nodes[around]["tag"] != "label":
            around = self._nodes[around]["parent"]
        return self._labels.get(self._nodes[control]["attributes"].get("id"), around)

    def _text(self, number: int | None) -> str:
        return "" if number is None else "".join(islice(self._texts(number), MOST_TEXTS)).strip()

    def _texts(self, number: int) -> Iterator[str]:
        pending = self._children[number][::-1]
        while pending:
            node = self._nodes[inner := pending.pop()]
            is_shown = node.get("display") != "none" or node.get("isSvg")
            if "text" in node:
                yield node["text"]
            elif is_shown and node["tag"] not in ("select", "textarea"):
                yield node["attributes"].get("alt", "" if node.get("display") == "inline" else " ")
                pending += self._children[inner][::-1]
