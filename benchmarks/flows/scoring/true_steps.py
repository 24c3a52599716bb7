"""A flow's true steps as a sidecar. Scoring them tests the scoring."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

from benchmarks.flows.model import Slot, Step


def sidecar_of(slot: Slot, steps: list[Step]) -> str:
    flow, (width, height) = slot.flow(), slot.look.framing.viewport
    case = {
        "id": "flow",
        "title": "The true steps",
        "status": "draft",
        "browser": {
            "viewport": f"{width}x{height}",
            "locale": slot.look.framing.locale,
            "wait_for_idle": True,
        }
        | ({"color_scheme": "dark"} if slot.look.framing.dark else {}),
        "steps": [{"goto": flow.start}, *(each for step in steps for each in _written(step))],
    }
    return yaml.safe_dump({"autotestai": 1, "cases": [case]}, sort_keys=False, allow_unicode=True)


def _written(step: Step) -> Iterator[dict[str, Any]]:
    target = {"css": step.selector, "nth": step.nth}
    written: dict[str, Any] = {step.verb: step.value if step.verb == "press" else target}
    if step.verb in ("fill", "select"):
        written |= {"secret": "AUTOTESTAI_PASSWORD"} if step.is_secret else {"value": step.value}
    if step.confirms is not None:
        written["accept"] = step.confirms
    yield written
    if step.result:
        yield {"expect": {"contains": step.result}}
