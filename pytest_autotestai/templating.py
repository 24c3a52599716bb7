"""Finds the Jinja2 templates."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import jinja2

_PACKAGE = Path(__file__).parent
# Inside the package in a wheel; beside it in a checkout.
_OWN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def static_text(name: str) -> str:
    return (_OWN / name).read_text("utf-8")


def template(name: str, overrides: Path | None = None) -> jinja2.Template:
    return environment(overrides).get_template(name)


@cache
def environment(overrides: Path | None = None) -> jinja2.Environment:
    """Only HTML is escaped here. The other templates quote each text for their own language."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([overrides, _OWN] if overrides else _OWN),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
