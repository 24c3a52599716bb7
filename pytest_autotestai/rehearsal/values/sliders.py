"""Finds the value of a slider, by where the video shows its knob and by the numbers beside it."""

from __future__ import annotations

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.rehearsal.judge.differences import Verdict
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.judge.states import KNOB_PX, knob_in
from pytest_autotestai.rehearsal.mirror import HOVER_PAUSE_S, Mirror
from pytest_autotestai.rehearsal.video import Screen

NEIGHBOURS = 4  # values on each side that a number beside the slider may speak for
MOST_PRESSES = 20
_LIMITS = "el => [Number(el.min || 0), Number(el.max || 100), Number(el.step) || 1]"
_SET = """(el, value) => {
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(el, value);
  el.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def slider_value(slider: Element, verdict: Verdict, mirror: Mirror) -> str | None:
    """None for a slider that the page draws itself."""
    box = verdict.layout.box_in_video(slider.box, slider.layer)
    if slider.type != "range" or not Box(0, 0, *verdict.screen.size).covers(box):
        return None
    handle = mirror.stage.handle(slider)
    least, most, step = handle.evaluate(_LIMITS)
    knob = knob_in(lambda area: verdict.screen.crop(area, at_css_size=True), box)
    share = (knob - KNOB_PX / 2) / max(1, box.w - KNOB_PX)
    nearest = round(share * (most - least) / step)
    places = sorted(
        range(nearest - NEIGHBOURS, nearest + NEIGHBOURS + 1), key=lambda place: abs(place - nearest)
    )
    values = [f"{value:g}" for place in places if least <= (value := least + place * step) <= most]
    distances = {}
    for value in values:
        handle.evaluate(_SET, value)
        mirror.stage.touched()
        distances[value] = sum(
            each.size for each in mirror.verdict(verdict.screen).open if each.kind == "text"
        )
        if not distances[value]:
            break
    handle.evaluate(_SET, slider.value)
    mirror.stage.touched()
    return min(distances, key=distances.__getitem__, default=None)


def arrow_presses(slider: Element, screen: Screen, mirror: Mirror) -> int | None:
    """How often the right arrow gives the page the screen's texts; negative for the left one."""
    stage, handle = mirror.stage, mirror.stage.handle(slider)

    def fits() -> bool:
        return not in_text(mirror.lasting(screen))

    for way, key, back in ((1, "ArrowRight", "ArrowLeft"), (-1, "ArrowLeft", "ArrowRight")):
        presses, value = 0, slider.value
        while not (has_fit := fits()) and presses < MOST_PRESSES:
            handle.press(key)
            stage.touched(HOVER_PAUSE_S)
            if value == (value := handle.get_attribute("aria-valuenow") or ""):
                break  # at its end
            presses += 1
        for _ in range(presses):
            handle.press(back)
        stage.touched(HOVER_PAUSE_S)
        if has_fit:
            return way * presses
    return None
