"""Steps and targets in one line, for messages: the sidecar's own words, so that they can be searched for."""

from __future__ import annotations

import json

from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.rendering import target_data, to_yaml


def describe(step: Step) -> str:
    subject = quoted(step.argument or "") if step.target is None else describe_target(step.target)
    if step.to is not None:
        return f"{step.verb} {subject} to {describe_target(step.to)}"
    if step.secret is not None:
        return f"{step.verb} {subject} with the secret {step.secret}"
    if step.value is not None:
        return f"{step.verb} {subject} with {quoted(step.value)}"
    return f"{step.verb} {subject}"


def describe_target(target: Target) -> str:
    data = target_data(target)
    return target.locator or (quoted(data) if isinstance(data, str) else to_yaml(data))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
