"""Reads the most telling text that the last action brought up."""

from __future__ import annotations

import re

from rapidfuzz import fuzz

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action, Line
from pytest_autotestai.reading.ocr.text import find_lines, read_line
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.threads import in_parallel

MOST_READ = 8  # lines; rehearsal reads the whole screen, so a draft needs only a first guess
MOST_KEPT = 3
LOOKED_AT = (1300, 480)  # CSS pixels from the start of what changed; messages come at the top
MESSAGE = re.compile(
    r"success|saved|added|created|updated|deleted|removed|thank|welcome|error|invalid|fail", re.I
)


def read_outcome(scene: Scene, actions: list[Action]) -> tuple[Line, ...]:
    last = actions[-1]
    changed = [box for box in last.changed if not scene.status_corner.covers(box)]
    if not changed:
        return ()
    area = Box.around(changed).grown(160 * scene.scale, 10 * scene.scale).clipped(scene.page)
    width, height = (round(side * scene.scale) for side in LOOKED_AT)
    area = area.clipped(Box(area.x + max(0, area.w - width) // 3, area.y, width, height))
    picture = scene.clean(last.after.frame, area)
    new = [
        box
        for box in find_lines(scene.engine, picture, 1.25 * scene.scale, area)
        if area.grown(-1).covers(box)
        and scene.difference(last.before.frame, last.after.frame, box).any(axis=0).mean() > 0.5
    ]
    sentences = sorted(new, key=lambda box: -min(box.w, 450 * scene.scale))[:MOST_READ]
    lines = [
        line
        for line in in_parallel(lambda box: read_line(scene.engine, picture, box, area), sentences)
        if line and line.confidence > 0.5
    ]
    typed = [action.value for action in actions if action.verb == "fill" and len(action.value) > 2]

    def merit(line: Line) -> tuple[bool, bool, bool, int]:
        echo = any(
            len(line.text) >= len(value) and fuzz.partial_ratio(value, line.text) > 90 for value in typed
        )
        return bool(MESSAGE.search(line.text)), echo, not re.search(r"\d[:./-]\d", line.text), -line.box.y

    return tuple(sorted(lines, key=merit, reverse=True)[:MOST_KEPT])
