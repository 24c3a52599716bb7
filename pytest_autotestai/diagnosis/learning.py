"""Makes the memory of a case that has passed, from what was noted on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.evidence import Done
from pytest_autotestai.diagnosis.lookout import Lookout
from pytest_autotestai.diagnosis.memory import Marker, Memory, Sight
from pytest_autotestai.diagnosis.watching import Watcher
from pytest_autotestai.replay.player import Player


def memory_of(
    done: Sequence[Done], player: Player, watcher: Watcher, lookout: Lookout, marker: Marker
) -> Memory:
    with player.watchdog.while_responsive():
        lookout.glance()
    sent = [each for each in watcher.sent_since(0) if each.is_own(player.hands.base_url)]
    actions = [each for each in done if not each.step.is_expectation]
    ends = [*(each.turn for each in actions), watcher.turn + 1][1:]
    writes = {
        action.key: [
            marker.endpoint_of(each) for each in sent if each.is_write and action.turn <= each.turn < end
        ]
        for action, end in zip(actions, ends, strict=True)
        if action.key
    }
    left_open = (each for each in sent if each.answered_in is None and not each.ended)
    return Memory(
        sights=dict(_sights(done, lookout, marker, player.without_secrets)),
        writes=writes,
        answered=sorted({marker.of_text(each.endpoint) for each in sent if each.status}),
        left_open=sorted({marker.of_text(each.endpoint) for each in left_open}),
        failing=sorted({marker.of_failure(each) for each in sent if each.has_failed}),
        alerts=sorted({marker.of_text(each.text) for each in lookout.alerts}),
    )


def _sights(
    done: Sequence[Done], lookout: Lookout, marker: Marker, without_secrets: Callable[[str], str]
) -> Iterator[tuple[str, Sight]]:
    for earlier, action in pairwise([None, *done]):
        if not (action and action.key and action.step.target) or action.step.optional:
            continue
        sketch = lookout.sketches.get(action.turn)
        if sketch and sketch.target and (clues := sketch.clues(without_secrets)):
            own = marker.of_all(each for each in sketch.things if each.role != "other")
            sight = Sight(clues, marker.of_all(sketch.things), own, marker.of_icon(sketch.target))
            yield action.key, sight
            if earlier and earlier.key and _waits_for(earlier.step, action.step):
                yield earlier.key, sight


def _waits_for(step: Step, action: Step) -> bool:
    return step.verb == "expect_ready" and step.target == action.target
