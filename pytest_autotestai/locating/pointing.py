"""Lets a person point at an element in a picture, after the page has gone.

Naming every element in sight would take seconds for each picture. So a copy of the document is kept, and
the one element that is pointed at is named in that, by the code that names live ones.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Frame, Page

from pytest_autotestai.cases.model import Target
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.captions import Captions
from pytest_autotestai.locating.naming import MAX_NAME_CHARS, name_area_around, name_element
from pytest_autotestai.locating.snapshot import Element, handle_of, numbers_of, take_snapshot
from pytest_autotestai.locating.volatile import as_pattern, volatile_spans
from pytest_autotestai.secrecy.spellings import blanked

MOST_ELEMENTS = 20_000  # copying a larger page would hold up each step for a second or more
BLANK = "\N{FULL BLOCK}" * 3  # in place of a secret

_COPY = files(__package__).joinpath("copy.js").read_text("utf-8")
_REBUILD = files(__package__).joinpath("rebuild.js").read_text("utf-8")
_FRAME_PLACE = files(__package__).joinpath("frame.js").read_text("utf-8")
_TEXT = r"(el) => el.textContent.replace(/[\u200b\u00ad]/g, '').replace(/\s+/g, ' ').trim()"

_Document = dict[str, Any]  # what copy.js gives, with the `corner` and the target of its `frame`


@dataclass(frozen=True)
class Spot:
    """An element in sight."""

    box: list[float]  # in shares of the picture
    node: int
    document: _Document
    name: str  # roughly, for a person who can't see the picture


def save_map(page: Page, path: Path, secrets: Sequence[str]) -> None:
    """Saves nothing if the page is too large. Raises Playwright's Error if it goes meanwhile."""
    if (main := _copy(page.main_frame, secrets)) is None:
        return
    documents = [{**main, "corner": [0, 0], "frame": None}]
    for frame in page.main_frame.child_frames:
        with suppress(Error):  # it went meanwhile
            place = frame.url and frame.frame_element().evaluate(_FRAME_PLACE)
            if place and (inner := _copy(frame, secrets)):
                documents.append({**inner, "corner": place[:2], "frame": _blanked(place[2], secrets)})
    path.write_bytes(gzip.compress(json.dumps(documents).encode(), compresslevel=1))


def load_map(path: Path) -> list[Spot]:
    """The largest first, so that each can be drawn over those before. Empty if it is missing or damaged."""
    try:
        documents = json.loads(gzip.decompress(path.read_bytes()))
        across, down = documents[0]["size"]
        placed = [
            (Box(*box).moved(*each["corner"]).clipped(Box(0, 0, across, down)), node, each, captions.of(node))
            for each in documents
            for captions in [Captions(each["nodes"])]
            for node, box in each["spots"]
        ]
    except (OSError, EOFError, ValueError, TypeError, LookupError):
        return []
    return [
        Spot([box.x / across, box.y / down, box.w / across, box.h / down], node, document, name)
        for box, node, document, name in sorted(placed, key=lambda each: -each[0].area)
        if box.area
    ]


class Replica:
    """The document of a spot, built again in a blank page."""

    def __init__(self, page: Page, spot: Spot, typed: Sequence[str]) -> None:
        self._page, self._typed = page, typed
        self._frame = Target(**spot.document["frame"]) if spot.document["frame"] else None
        page.evaluate(_REBUILD, [json.dumps(spot.document["nodes"]), spot.node])
        self.snapshot = take_snapshot(page)
        self.pointed = self.snapshot.element(min(numbers_of(page.locator("[data-pointed]")), default=None))

    def target(self, element: Element) -> Target | None:
        """For an action, so counts and prices in its name may vary."""
        return self._named(element, self._typed)

    def expected(self, element: Element) -> list[Target]:
        """By its text as it stands, and before that by one in which dates and ids may vary, if it has any."""
        handle = handle_of(self._page, element)
        text = str(handle.evaluate(_TEXT)) if handle else ""
        target = self._named(element, [text, element.name, *self._typed])
        if target and text and not (target.text or target.name or target.has_text):  # it must check the text
            part = text if len(text) <= MAX_NAME_CHARS else text[:MAX_NAME_CHARS].rsplit(" ", 1)[0]
            target = None if BLANK in part else Target(contains=part, frame=self._frame)
        if target is None:
            return []
        key = "name" if target.name else "text"
        said = getattr(target, key) or ""
        spans = volatile_spans(said, self._typed)
        varying: dict[str, Any] = {key: None, f"{key}_pattern": as_pattern(said, spans)}
        has_words = sum(end - start for start, end, _ in spans) < len(said) - 2
        return [replace(target, **varying), target] if spans and has_words else [target]

    def area(self, element: Element) -> Target | None:
        """For `ignore`."""
        handle = None if self._frame else handle_of(self._page, element)
        measure = "all => all.map((el) => el.shareOfTheWindow)"  # a copy has no layout of its own
        target = name_area_around(self._page, handle, measure) if handle else None
        return None if BLANK in repr(target) else target

    def _named(self, element: Element, steady: Sequence[str]) -> Target | None:
        handle = handle_of(self._page, element)
        target = name_element(self._page, handle, element, steady) if handle else None
        target = target and replace(target, frame=self._frame)
        return None if BLANK in repr(target) else target


def _copy(frame: Frame, secrets: Sequence[str]) -> _Document | None:
    document: _Document | None = json.loads(frame.evaluate(_COPY, MOST_ELEMENTS) or "null")
    for node in document["nodes"] if document and secrets else ():
        node |= _blanked(
            {key: node[key] for key in ("text", "value", "before", "after") if key in node}, secrets
        )
        attributes = node.get("attributes", {})
        attributes |= _blanked({key: each for key, each in attributes.items() if key != "type"}, secrets)
    return document


def _blanked(texts: dict[str, Any], secrets: Sequence[str]) -> dict[str, Any]:
    return {
        key: blanked(each, secrets, BLANK) if isinstance(each, str) else each for key, each in texts.items()
    }
