"""Steps and targets in one line, for messages: the sidecar's own words, so that they can be searched for."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from functools import lru_cache

from pytest_autotestai.cases.format.rendering import step_data, target_data, to_yaml
from pytest_autotestai.cases.model import Step, Target


def describe(step: Step) -> str:
    subject = quoted(step.argument or "") if step.target is None else describe_target(step.target)
    if step.to is not None:
        return f"{step.verb} {subject} to {describe_target(step.to)}"
    if step.secret is not None:
        return f"{step.verb} {subject} with the secret {step.secret}"
    if step.value is not None:
        return f"{step.verb} {subject} with {quoted(step.value)}"
    count = step.count or step.times
    times = "" if count is None else f" {count} times" if count > 1 else " once"
    order = f" with {', then '.join(map(quoted, step.in_order))}" if step.in_order else ""
    return f"{step.verb} {subject}{times}{order}"


def describe_fully(step: Step) -> str:
    return ", ".join([describe(step), *notes_on(replace(step, secret=None))])


def notes_on(step: Step) -> list[str]:
    """The keys that a person has added, or that say what the step opens."""
    said = (step.verb, "value", "at", "guess", "to", "times", "count", "in_order")
    return [to_yaml({key: each}) for key, each in step_data(step).items() if key not in said]


@lru_cache(maxsize=512)  # a replay describes each step several times
def describe_target(target: Target) -> str:
    data = target_data(target)
    return target.locator or (quoted(data) if isinstance(data, str) else to_yaml(data))


def own_text(target: Target) -> str:
    """What the element itself is called, as against its container or its neighbour."""
    texts = (target.plain, target.name, target.label, target.placeholder, target.text, target.contains)
    pattern = re.sub(r"\\[dw]\+|\.\+|\\", "", target.name_pattern or target.text_pattern or "")
    return next(filter(None, (*texts, target.title, target.alt, target.has_text, pattern)), "")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def printable(text: str) -> str:
    """Text from a screen can't steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)
