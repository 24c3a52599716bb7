"""Puts other values into a case. Later steps follow: what they said of the recorded value, they say of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_autotestai.cases.model import Step, Target

Escape = Callable[[str], str]

_MAIN_TEXTS = ("plain", "name", "text", "contains", "label", "title", "alt", "has_text")
_TEXTS = (*_MAIN_TEXTS, "near")
_PATTERNS = ("name_pattern", "text_pattern")


def escape(text: str) -> str:
    """For a pattern in the syntax that Python and JavaScript share."""
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)


def with_values(
    steps: Sequence[Step],
    values: Mapping[int, str],
    changes: dict[str, str] | None = None,
    escape_new: Escape = escape,
) -> list[Step]:
    """`values` are by the index of their step. `changes` holds those of earlier cases, and gains these."""
    return list(_with_values(steps, values, {} if changes is None else changes, escape_new))


def with_values_keeping_guesses(steps: Sequence[Step], values: Mapping[int, str]) -> list[Step]:
    """A guess that only follows another step's value was not edited, and stays one."""
    pairs = zip(steps, with_values(steps, values), strict=True)
    return [new.as_guess() if old.is_guess else new for old, new in pairs]


def followed(target: Target, changes: Mapping[str, str], escape_new: Escape = escape) -> Target:
    """With each old text replaced by the new one, wherever it stands as whole words."""
    patterns = {escape(old): escape_new(new) for old, new in changes.items()}
    parts: dict[str, Any] = {}
    for keys, table in ((_TEXTS, changes), (_PATTERNS, patterns)):
        parts |= {key: _swapped(text, table) for key in keys if (text := getattr(target, key))}
    return replace(target, **parts, within=target.within and followed(target.within, changes, escape_new))


def _with_values(
    steps: Sequence[Step], values: Mapping[int, str], changes: dict[str, str], escape_new: Escape
) -> Iterator[Step]:
    for index, recorded in enumerate(steps):
        step = _following(recorded, changes, escape_new) if changes else recorded
        if index in values:
            old, step = _subject(recorded), _with_subject(step, values[index])
            if old.strip() and step.target and not step.secret:
                changes[old] = values[index]
        yield step


def _following(step: Step, changes: Mapping[str, str], escape_new: Escape) -> Step:
    parts: dict[str, Any] = {}
    for key in ("target", "to"):
        # A field's label is no echo, even if it has the word that was typed.
        if (target := getattr(step, key)) and step.verb not in ("fill", "type", "select"):
            parts[key] = followed(target, changes, escape_new)
        elif target:
            parts[key] = replace(
                target, within=target.within and followed(target.within, changes, escape_new)
            )
    parts |= {key: _swapped(text, changes) for key in ("accept", "dismiss") if (text := getattr(step, key))}
    if step.in_order:
        parts["in_order"] = tuple(_swapped(text, changes) for text in step.in_order)
    if step.value:
        # Typing the same text again, as in a search, follows. Another text that has it as a part does not.
        swapped = _swapped(step.value, changes) if step.is_expectation else changes.get(step.value)
        parts["value"] = step.value if swapped is None else swapped
    return replace(step, **parts)


def _swapped(text: str, changes: Mapping[str, str]) -> str:
    if not changes:
        return text
    olds = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?<!\d[.,])(?:{olds})(?!\w|[.,]\d)", lambda found: changes[found[0]], text)


def _subject_key(step: Step) -> str:
    """What an example stands in for: the value if the step has one, or else the text that it names."""
    if step.secret is not None:
        return "secret"
    if step.value is not None or step.verb in ("fill", "type", "select", "upload"):
        return "value"
    if step.target is None:
        return "argument"
    return next((key for key in _MAIN_TEXTS if getattr(step.target, key) is not None), "has_text")


def _subject(step: Step) -> str:
    key = _subject_key(step)
    return getattr(step.target if key in _MAIN_TEXTS else step, key) or ""


def _with_subject(step: Step, text: str) -> Step:
    part: dict[str, Any] = {_subject_key(step): text}
    if step.target and _subject_key(step) in _MAIN_TEXTS:
        return replace(step, target=replace(step.target, **part))
    return replace(step, **part)
