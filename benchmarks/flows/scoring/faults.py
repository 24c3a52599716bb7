"""The ways in which an app is broken for a flow whose test works."""

from __future__ import annotations

import re
from collections.abc import Iterator

from benchmarks.flows.model import Flow
from benchmarks.flows.scoring.runs import Answer, Fault, Seen

RESTYLED = Fault(in_page={"restyle": True})
SHORTEST_ECHO = 6  # letters; a shorter text may be on the screen by chance
REFUSALS = (403, 500)


def for_the_approved_test(flow: Flow, replay: Seen) -> Iterator[tuple[str, Fault]]:
    if last := _last_gesture(flow, replay):
        yield "ignored", Fault(in_page={"ignore_from": last})
    if echo := _echo(flow):
        yield "garbled", Fault(in_page={"garble": {"text": echo, "into": echo[::-1]}})
    if replay.answers and (answer := replay.answers[-1]).status < 400:
        after = sum(each.endpoint == answer.endpoint for each in replay.answers) - 1
        yield "dropped", Fault(answer=answer, after=after)
        status = REFUSALS[len(flow.steps) % len(REFUSALS)]
        refusal = Answer(
            endpoint=answer.endpoint, status=status, headers={"content-type": "text/plain"}, body="No"
        )
        yield "refused", Fault(answer=refusal, after=after)


def contradiction(flow: Flow, replay: Seen) -> Fault:
    """`un` before the longest word of the text that the last step brought up in the video."""
    text = flow.steps[-1].result
    word = max(re.findall(r"[^\W\d_]+", text), key=len)
    return Fault(
        in_page={"contradict": {"text": text, "word": word, "from": _last_gesture(flow, replay) or 0}}
    )


def _last_gesture(flow: Flow, replay: Seen) -> int | None:
    last = flow.steps[-1]
    if last.verb == "press" and last.value != "Enter":
        return None
    return replay.gestures - (last.verb == "dblclick")


def _echo(flow: Flow) -> str | None:
    """The longest typed text that is on the last screen, outside its fields."""
    shown = [text for text in flow.outcome.screen if not text.startswith("[")]
    typed = (step.value for step in flow.steps if step.verb == "fill" and len(step.value) >= SHORTEST_ECHO)
    return max((value for value in typed if any(value in text for text in shown)), key=len, default=None)
