"""Joins the views of a text that has grown past its field."""

from __future__ import annotations

from dataclasses import replace

from pytest_autotestai.rehearsal.values.texts import SCROLLED_OUT, Value

SURE_OVERLAP = 3  # letters; fewer may agree by chance


def continued(begun: Value, rest: Value, *, wraps: bool) -> Value:
    """A field that `wraps` takes the last word along to its next row. Others cut a letter at the edge."""
    start, end = begun.text, rest.text
    for cut in (0,) if wraps else (0, 1, 2):
        sizes = (size for size in range(len(start), 0, -1) if end[cut:].startswith(start[-size:]))
        overlap = next(
            (size for size in sizes if (start[:-size][-1:].isspace() if wraps else size >= SURE_OVERLAP)), 0
        )
        if overlap:
            text, question = start + end[cut + overlap :], ""
            break
    else:
        text, question = f"{start} {end}", "" if wraps else SCROLLED_OUT
    question = question or begun.question or rest.question
    return replace(rest, text=text, rival=None, runner_up=None, width=0, note=SCROLLED_OUT, question=question)
