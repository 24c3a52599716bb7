"""The verbs that a step may have, and what each takes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verb:
    takes: Literal["target", "path", "key", "size"]
    value: Literal["never", "optional", "required"] = "never"
    allows_secret: bool = False  # in place of the value
    on_field: bool = False  # a plain string is then the field's label, not an element's own text


VERBS = {
    "goto": Verb("path"),
    "resize": Verb("size"),
    "click": Verb("target"),
    "dblclick": Verb("target"),
    "hover": Verb("target"),
    "check": Verb("target", on_field=True),
    "uncheck": Verb("target", on_field=True),
    "fill": Verb("target", "required", allows_secret=True, on_field=True),
    "type": Verb("target", "required", allows_secret=True, on_field=True),
    "select": Verb("target", "required", on_field=True),
    "press": Verb("key"),
    "expect": Verb("target", "optional"),
    "expect_no": Verb("target"),
    "expect_checked": Verb("target", on_field=True),
    "expect_unchecked": Verb("target", on_field=True),
    "expect_focus": Verb("target", on_field=True),
    "expect_ready": Verb("target"),
    "expect_url": Verb("path"),
}

BASE_URL_ITSELF = ""  # as the path of `goto` or `expect_url`


def parse_size(text: str) -> tuple[int, int]:
    """Read `900x700`; raises ValueError."""
    size = re.fullmatch(r"([1-9][0-9]{0,4}) *[x×] *([1-9][0-9]{0,4})", text.strip())
    if not size:
        raise ValueError("must be a width and a height in pixels, such as 1280x720")
    return int(size[1]), int(size[2])
