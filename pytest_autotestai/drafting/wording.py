"""A draft's preconditions and names of secrets."""

from __future__ import annotations

import re

from pytest_autotestai.reading.model import Action

PASSWORD = "AUTOTESTAI_PASSWORD"
REPEATS = re.compile(r"confirm|again|repeat|verify|retype", re.I)
SIGNED_OUT = "Signed out"


def secret_names(actions: list[Action]) -> dict[Action, str]:
    """One variable for each masked value. A confirmation shares that of the field before it."""
    names: dict[Action, str] = {}
    previous: Action | None = None
    for action in actions:
        if not (action.typed and action.typed.masked):
            continue
        count = len(set(names.values()))
        if previous and (REPEATS.search(action.name) or _equally_long(previous, action)):
            names[action] = names[previous]
        else:
            names[action] = f"{PASSWORD}_{count + 1}" if count else PASSWORD
        previous = action
    return names


def _equally_long(one: Action, other: Action) -> bool:
    assert one.typed and other.typed
    return abs(one.typed.rows[0].w - other.typed.rows[0].w) < one.typed.rows[0].h / 4


def preconditions(actions: list[Action]) -> tuple[str, ...]:
    signed_out = (SIGNED_OUT,) if _sign_in(actions) else ()
    return (*signed_out, "The app holds the data that it held when the recording began")


def _sign_in(actions: list[Action]) -> int:
    """How many actions it takes until the person is signed in; 0 if they don't sign in."""
    masked = [number for number, action in enumerate(actions) if action.typed and action.typed.masked]
    if not masked or masked[1:2] == [masked[0] + 1]:  # two in a row make an account
        return 0
    following = actions[masked[0] + 1 : masked[0] + 2]
    return masked[0] + 2 if following and following[0].verb != "fill" else 0
