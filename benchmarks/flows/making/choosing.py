"""What a user would likely do next."""

from __future__ import annotations

import math
import random
import re
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.flows.making.controls import Control


def _words(choices: str) -> re.Pattern[str]:
    return re.compile(rf"^\W*(?:{choices})\b", re.IGNORECASE)


SENDS = _words(
    "save|submit|create|add|ok|yes|confirm|apply|update|send|continue|place|rename|go|delete|remove"
)
BEGINS = re.compile(r"\b(?:add|new|create|edit|delete|remove|rename|checkout)\b|^\+$", re.IGNORECASE)
BACKS_OUT = _words("cancel|close|no|back|dismiss|discard|reset|clear|undo")
AVOIDED = re.compile(
    r"(?:log|sign) ?(?:out|in)|download|export|upload|import|print|copy|help|skip to", re.IGNORECASE
)


@dataclass
class Mind:
    """What the user has done so far."""

    seed: str
    used: Counter[str] = field(default_factory=Counter)  # by the control's key
    fresh: set[str] = field(default_factory=set)  # keys that the last step brought up
    form: int | None = None  # the group that is being filled in
    entered: int = 0  # values, since the last thing was sent
    is_late: bool = False  # it is time to finish

    def ranked(self, controls: list[Control], turn: int) -> list[Control]:
        """A weighted shuffle. Each control draws its own lot, so that one more or less moves no other."""
        wanted = [control for control in controls if not AVOIDED.search(control.name)]
        alike = Counter((control.kind, control.selector.partition("[href")[0]) for control in wanted)
        due = [each for each in wanted if self._is_due(each) and each.group == self.form]
        twins = Counter[str]()

        def lot(control: Control) -> float:
            twins[control.key] += 1
            draw = random.Random(f"{self.seed} {turn} {control.key} {twins[control.key]}").expovariate(1)
            crowd = alike[control.kind, control.selector.partition("[href")[0]]
            return draw * math.sqrt(crowd) / self._weight(control, is_form_ready=not due)

        return sorted(wanted, key=lot)

    def _is_due(self, control: Control) -> bool:
        is_empty = control.kind in ("field", "list", "chooser") and not control.value
        return is_empty and control.is_required and not self.used[control.key]

    def _weight(self, control: Control, *, is_form_ready: bool) -> float:
        is_fresh, is_in_form = control.key in self.fresh, control.group == self.form
        if control.is_in_menu and is_fresh and not control.takes_a_value:
            return 3000 * (4 if BEGINS.search(control.name) else 1)
        weight = (
            (4 if is_fresh else 1)
            * (0.3 if control.is_navigation else 1)
            * (5 if control.is_in_dialog else 1)
        )
        if control.takes_a_value:
            if is_in_form and self._is_due(control):
                return 2000 / math.sqrt(1 + control.index)
            weight *= 3 if control.kind == "field" else 1.5
            weight *= (40 / (1 + self.entered) if is_in_form else 3) * (0.05 if self.is_late else 1)
            return weight * 0.002 ** self.used[control.key]
        if BACKS_OUT.search(control.name):
            return weight * 0.5
        if is_in_form and SENDS.search(control.name):
            return weight * (25 * self.entered**2 * (8 if self.is_late else 1) if is_form_ready else 0.5)
        if control.is_in_dialog and SENDS.search(control.name):
            return weight * 2
        if control.group and SENDS.search(control.name) and not BEGINS.search(control.name):
            return weight * 0.3  # a form that is untouched
        return weight * (10 if BEGINS.search(control.name) else 1) * 0.1 ** self.used[control.key]
