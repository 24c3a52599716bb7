"""What `recipes/NAME/recipe.yaml` says about an app.

Its two scripts run in bash, with these variables:

- `RECIPE`: the recipe's folder, for the files beside it.
- `APP`: where the app is installed. `install` starts there, and leaves the clean state in `$APP/state`.
- `STATE`: a copy of that state. `serve` starts there, and it is the home folder too.
- `PORT`: where to listen, on 127.0.0.1.
- `PASSWORD`: that of every account.
- `PYTHON`, `PROJECT`: this project's interpreter and folder.
"""

from __future__ import annotations

from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

from demo import PASSWORD

__all__ = ["DEMO", "PASSWORD", "Recipe", "SignIn", "recipes"]

FOLDER = Path(__file__).parent / "recipes"
DEMO = "shop"  # needs no install, and is no part of the figures


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SignIn(_Strict):
    """The fields and the button are Playwright selectors."""

    path: str
    user: str
    user_field: str
    password_field: str = "input[type=password]"
    button: str


class Recipe(_Strict):
    name: str
    toolkit: str
    single_page: bool
    sealed: bool = False  # only ever scored as part of a total
    install: str
    serve: str
    starts: tuple[str, ...]  # paths at which a flow may begin
    sign_in: SignIn | None = None
    keep_out: str = ""  # CSS: terminals, code cells and whatever connects elsewhere
    double_click: str = ""  # CSS: entries that open on a double click
    chatter: str = ""  # a regular expression for URLs that are posted to, though the user saves nothing

    @property
    def folder(self) -> Path:
        return FOLDER / self.name


def recipes() -> dict[str, Recipe]:
    return {
        file.parent.name: Recipe(name=file.parent.name, **yaml.safe_load(file.read_text("utf-8")))
        for file in sorted(FOLDER.glob("*/recipe.yaml"))
    }
