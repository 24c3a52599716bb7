"""The verbs that a step may have, and what each takes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verb:
    takes: Literal["target", "path", "key", "size", "number", "page"]
    value: Literal["never", "optional", "required"] = "never"
    allows_secret: bool = False  # in place of the value
    on_field: bool = False  # a plain string is then the field's label, not an element's own text


VERBS = {
    "goto": Verb("path"),
    "back": Verb("number"),
    "reload": Verb("page"),
    "resize": Verb("size"),
    "click": Verb("target"),
    "dblclick": Verb("target"),
    "rightclick": Verb("target"),
    "hover": Verb("target"),
    "drag": Verb("target"),
    "scroll": Verb("target"),
    "check": Verb("target", on_field=True),
    "uncheck": Verb("target", on_field=True),
    "fill": Verb("target", "required", allows_secret=True, on_field=True),
    "type": Verb("target", "required", allows_secret=True, on_field=True),
    "select": Verb("target", "required", on_field=True),
    "upload": Verb("target", "required"),
    "press": Verb("key"),
    "tab": Verb("number"),
    "expect": Verb("target", "optional"),
    "expect_no": Verb("target"),
    "expect_checked": Verb("target", on_field=True),
    "expect_unchecked": Verb("target", on_field=True),
    "expect_focus": Verb("target", on_field=True),
    "expect_invalid": Verb("target", on_field=True),
    "expect_ready": Verb("target"),
    "expect_url": Verb("path"),
}

# What `fake` may ask of Faker. A list of our own, since a sidecar calls no function by name.
FAKES = (
    *("name", "first_name", "last_name", "user_name", "email", "phone_number", "job", "company"),
    *("street_address", "city", "postcode", "country", "url", "word", "sentence", "paragraph", "uuid4"),
)

ENTRY_VERBS = ("fill", "type", "select", "check", "uncheck")
WRITE_METHODS = ("POST", "PUT", "PATCH", "DELETE")
BASE_URL_ITSELF = ""  # as the path of `goto` or `expect_url`


def options_of(verb: str) -> list[str]:
    """The keys that a step may have beside this verb."""
    meaning, is_expectation = VERBS[verb], verb.startswith("expect")
    options = {
        "value": meaning.value != "never",
        "secret": meaning.allows_secret,
        "to": verb in ("drag", "scroll"),
        "times": verb in ("click", "press"),
        **dict.fromkeys(("count", "in_order"), verb == "expect"),
        "example": meaning.takes in ("target", "path"),
        **dict.fromkeys(("unique", "fake"), meaning.allows_secret),
        "env": meaning.value == "required",
        "optional": meaning.takes == "target" and not is_expectation,
        **dict.fromkeys(
            ("accept", "dismiss", "answer", "download", "sends", "refused"),
            meaning.takes in ("target", "key") and not is_expectation,
        ),
        "bug": is_expectation,
        "at": True,
        "guess": True,
    }
    return [key for key, is_allowed in options.items() if is_allowed]


STEP_OPTIONS = list(dict.fromkeys(key for verb in ("fill", *VERBS) for key in options_of(verb)))


def parse_size(text: str) -> tuple[int, int]:
    """Read `900x700`; raises ValueError."""
    size = re.fullmatch(r"([1-9][0-9]{0,4}) *[x×] *([1-9][0-9]{0,4})", text.strip())
    if not size:
        raise ValueError("must be a width and a height in pixels, such as 1280x720")
    return int(size[1]), int(size[2])
