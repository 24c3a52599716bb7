"""Fills a native date or time field, whether the person typed in it or used the browser's own picker."""

from __future__ import annotations

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action, Keyframe
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.dates import NativeValue, native_value
from pytest_autotestai.rehearsal.performing import commit
from pytest_autotestai.rehearsal.run import Run, Stop

PICKER_PX = 330  # the browser's picker reaches this far from its field
MAX_PICKER_ACTIONS = 8
_MONTH_FIRST = "new Intl.DateTimeFormat().formatToParts().find(p => p.type !== 'literal').type === 'month'"


def enter_date(run: Run, field: Element, action: Action) -> None:
    """Turn `action`, and those that go on with the same date, into one `fill`."""
    box = box_in_video(field.box, run.stage.live, run.video.screen(action.before)) or field.box
    month_first = bool(run.stage.page.evaluate(_MONTH_FIRST))

    def shown(keyframe: Keyframe) -> NativeValue | None:
        text = " ".join(word.text for word in run.video.screen(keyframe).words_in(box))
        native = native_value(text, field.type, month_first=month_first)
        return native if native and field.value not in (native.value, native.other) else None

    for last in (action, *run.following(action)[:MAX_PICKER_ACTIONS]):
        if last is not action and not _goes_on(run, last, box):
            break
        if native := shown(run.next_screen(last)) or shown(last.after):
            run.handled.update(a for a in run.video.reading.actions if action.at <= a.at <= last.at)
            step = Step("fill", run.target_for(field, action), value=native.value, at=round(action.at, 1))
            commit(run, step, field, action)
            run.seen = last.after
            if native.other:
                why = f"The date was taken as {native.value}; in another country it would mean {native.other}"
                run.script.doubt(why, action.at)
            return
    if action.verb == "fill" and not field.value:
        raise Stop(
            f"the {field.type} in this field can't be read. Write its `value` in ISO form", action.after
        )


def _goes_on(run: Run, action: Action, box: Box) -> bool:
    reach = 0 if action.verb == "fill" else PICKER_PX
    return action.point is not None and box.distance(run.video.point(action.point)) <= reach
