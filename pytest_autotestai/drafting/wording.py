"""A draft's preconditions and names of secrets."""

from __future__ import annotations

import re

from pytest_autotestai.reading.model import Action
from pytest_autotestai.secrecy.variables import usual_names

REPEATS = re.compile(r"confirm|again|repeat|verify|retype", re.I)
SIGNED_OUT = "Signed out"


def secret_names(actions: list[Action]) -> dict[Action, str]:
    """One variable for each password. A confirmation shares that of the field before it."""
    groups: list[list[Action]] = []
    for action in filter(_is_password, actions):
        if groups and _is_the_same(groups[-1][-1], action):
            groups[-1].append(action)
        else:
            groups.append([action])
    names = {action: action.typed.variable for action in actions if action.typed and action.typed.variable}
    taken = {names.get(action) for group in groups for action in group}
    free = (name for name in usual_names() if name not in taken)
    for group in groups:
        name = next((names[action] for action in group if action in names), None) or next(free)
        names = dict.fromkeys(group, name) | names
    return names


def _is_the_same(earlier: Action, later: Action) -> bool:
    one, other = earlier.typed, later.typed
    assert one and other
    if other.repeats or REPEATS.search(later.name):
        return True
    if one.masked != other.masked:
        return abs(one.keystrokes - other.keystrokes) <= 1
    return one.masked and abs(one.rows[0].w - other.rows[0].w) < one.rows[0].h / 4


def preconditions(actions: list[Action]) -> tuple[str, ...]:
    signed_out = (SIGNED_OUT,) if _sign_in(actions) else ()
    return (*signed_out, "The app holds the data that it held when the recording began")


def _is_password(action: Action) -> bool:
    return action.typed is not None and bool(action.typed.masked or action.typed.revealed)


def _sign_in(actions: list[Action]) -> int:
    """How many actions it takes until the person is signed in; 0 if they don't sign in."""
    masked = [number for number, action in enumerate(actions) if _is_password(action)]
    if not masked or masked[1:2] == [masked[0] + 1]:  # two in a row make an account
        return 0
    following = actions[masked[0] + 1 : masked[0] + 2]
    return masked[0] + 2 if following and following[0].verb != "fill" else 0
