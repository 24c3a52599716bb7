"""Joins the views of a text that has grown past its field."""

from __future__ import annotations

from pytest_autotestai.rehearsal.judge.keys import key_of

SURE_OVERLAP = 3  # letters; fewer may agree by chance
CUT_LETTERS = 2  # that the field's edge may spoil


def scrolled_on(begun: str, view: str) -> str | None:
    """The whole text, if the view of a one-line field begins with the end of what was `begun`."""
    for size in range(len(begun), SURE_OVERLAP - 1, -1):
        for cut in range(CUT_LETTERS + 1):
            if key_of(begun[-size:]) and view[cut:].startswith(begun[-size:]):
                return begun + view[cut + size :]
    return None


def scrolled_back(start: str, end: str) -> str | None:
    """A narrow field shows a number's end while it is typed, and its start once it is left."""
    return start[0] + end if start != end and start[1:] == end[:-1] != "" else None


def wrapped_on(begun: str, view: str) -> str:
    """A text area takes the word that was begun along to its next row, and may still show whole rows."""
    starts = (at for at in range(len(begun) + 1) if at == 0 or begun[at - 1].isspace())
    return next((begun[:at] + view for at in starts if view.startswith(begun[at:])), f"{begun} {view}")
