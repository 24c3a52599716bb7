"""Finds the Jinja2 templates."""

from __future__ import annotations

from pathlib import Path

import jinja2


def template(name: str) -> jinja2.Template:
    package = Path(__file__).parent
    # Inside the package in a wheel; beside it in a checkout.
    loader = jinja2.FileSystemLoader([package / "templates", package.parent / "templates"])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(name)
