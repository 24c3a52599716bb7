"""Performs true steps in front of the camera, with a person's habits."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator

from benchmarks.flows.looks import Look
from benchmarks.flows.making.performing import target_of, text_of
from benchmarks.flows.model import Step
from benchmarks.flows.watching.watcher import Watcher
from tools.filming import Actor
from tools.filming.hands import Area, Point
from tools.filming.screen import running

MOST_TURNS_OF_THE_WHEEL = 25
NOTCH_PX = 120
LOWEST_CLICK = 0.96  # of the page's height; for anything lower, people try the wheel first
MOST_ROWS = 16  # a native list with more scrolls
SIGHT = Path(__file__).with_name("sight.js").read_text("utf-8")


class Fumbled(Exception):
    """A step could not be done with pointer and keys."""


@dataclass(frozen=True)
class Moment:
    """When and where a step was done, by the clock and on the screen."""

    began: float
    ended: float
    area: Area | None


class Person:
    def __init__(self, actor: Actor, watcher: Watcher, look: Look) -> None:
        self._actor, self._hands, self._page, self._chance = actor, actor.hands, actor.page, actor.chance
        self._watcher, self._look = watcher, look
        self._hands.pace = look.pace
        self._page.on("dialog", lambda _: None)  # or Playwright would dismiss it unseen
        self._began = 0.0

    @contextmanager
    def at_the_recorder(self) -> Iterator[None]:
        """The recorder's own window lies over the page, if that is a habit, until `begin`."""
        if "starts in another window" not in self._look.habits:
            yield
            return
        screen = self._actor.screen
        place = f"{screen.width // 2}x{screen.height // 3}+{screen.width // 4}+{screen.height // 4}"
        window = ["xmessage", "-title", "Screen recorder", "-geometry", place, "-buttons", "Hide,Pause,Stop"]
        with running([*window, "Recording the whole screen\n\nMicrophone: off"], screen.environment):
            screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Screen recorder")
            yield

    def begin(self) -> None:
        if "starts in another window" in self._look.habits:
            window = self._actor.newest_window().at(0, 1)
            self._actor.click_at(Point(window.x + 22, window.y - 18))
            self._pause(0.8)

    def do(self, step: Step, following: Step | None) -> Moment:
        target = target_of(self._page, step) if step.selector else None
        page, area = self._actor.page_area(), None
        if target is None:
            self._began = time.time()
            self._hands.press(step.value)
        else:
            target.wait_for()
            self._dawdle(page)
            if step.verb == "fill":
                area = self._fill(target, text_of(step))
            elif step.verb == "select":
                area = self._select(target, step.value)
            else:
                area = self._click(target, times=2 if step.verb == "dblclick" else 1)
        if step.confirms is not None:
            self._actor.confirm(page)
        moment = Moment(self._began, time.time(), area)
        is_quick = following is not None and following.selector == step.selector and following.nth == step.nth
        self._watcher.settle(0.15 if is_quick else 0.35)
        if step.result and not is_quick:
            self._pause(0.35)
        return moment

    def _has(self, habit: str, how_often: float = 1) -> bool:
        return habit in self._look.habits and self._chance.random() < how_often

    def _pause(self, about_s: float) -> None:
        self._actor.wait(about_s * self._look.pace)

    def _dawdle(self, page: Area) -> None:
        share = self._chance.uniform(0.1, 0.9), self._chance.uniform(0.2, 0.9)
        if self._has("clicks on nothing", 0.5) and self._page.evaluate(_asking("isNothing"), share):
            self._actor.click_at(page.at(*share))
            self._pause(0.3)
        elif self._has("wanders", 0.3):
            self._hands.glide_to(page.at(*share))
            self._pause(0.4)

    def _click(self, target: Locator, times: int = 1, across: float | None = None) -> Area:
        across = self._chance.uniform(0.3, 0.7) if across is None else across
        shares = [(across, self._chance.uniform(0.35, 0.65)), (0.5, 0.5)]
        self._hands.glide_to(self._in_view(target, shares))
        self._pause(self._chance.uniform(0.7, 1.4) if self._has("hesitates", 0.4) else 0.2)
        # On the way there, a tooltip may have come or the page moved.
        if (spot := self._in_view(target, shares)) != self._hands.pointer:
            self._hands.glide_to(spot)
        area, self._began = self._actor.area_of(target), time.time()
        self._hands.click(times)
        return area

    def _in_view(self, target: Locator, shares: list[tuple[float, float]]) -> Point:
        page = self._actor.page_area()
        for turn in range(MOST_TURNS_OF_THE_WHEEL):
            found = target.evaluate(_asking("spotOn"), shares)
            if found.get("spot") and (turn or found["spot"][1] < LOWEST_CLICK):
                return page.at(*found["spot"])
            across, middle = target.evaluate(_asking("scroller"))
            if turn % 8 == 0:
                self._hands.glide_to(page.at(across - turn * 0.03, middle))
            notches = round((found["down"] - middle) * page.height / NOTCH_PX / 2)
            self._hands.wheel(max(-4, min(4, notches)) or (1 if found["down"] > middle else -1))
            self._actor.wait(0.35)
        raise Fumbled("the target could not be brought under the pointer")

    def _fill(self, field: Locator, text: str) -> Area:
        hands, old = self._hands, field.evaluate("benchmark.valueOf")
        is_date = field.get_attribute("type") == "date"
        if self._has("moves by keys") and field.evaluate(_asking("isNextField")):
            hands.press("Tab")
            self._pause(0.2)
        else:
            by_clicks = bool(old) and not is_date and "\n" not in old and self._has("selects by clicking")
            times = (
                (2 if old.isalpha() else 3)
                if by_clicks and field.get_attribute("contenteditable") is None
                else 1
            )
            stays = self._has("leaves the pointer on the text")
            width = self._actor.area_of(field).width / self._actor.screen.scale
            area = self._click(
                field, times, min(0.5, 18 / width) if is_date or times > 1 else self._across(width, stays)
            )
            old = old if times == 1 else ""
            if not stays:
                hands.glide_to(
                    Point(hands.pointer.x + self._chance.uniform(20, 90), area.y + area.height + 14)
                )
            self._pause(0.2)
        self._began = time.time()
        if is_date:
            year, month, day = text.split("-")
            hands.type(month + day + year)
        else:
            if old:
                hands.press("ctrl+a")
            if not text:
                hands.press("Backspace")
            self._type(text)
        return self._actor.area_of(field)

    def _across(self, width: float, stays: bool) -> float:
        return min(0.5, self._chance.uniform(25, 110) / width) if stays else self._chance.uniform(0.25, 0.6)

    def _type(self, text: str) -> None:
        hands, at = self._hands, self._chance.randrange(max(1, len(text)))
        is_plain = len(text) > 4 and text[at].isalpha() and "\n" not in text
        if is_plain and self._has("edits mid-text", 0.6):
            hands.type(text[:at] + text[at + 1 :])
            self._pause(0.5)
            hands.press("ArrowLeft", len(text) - at - 1)
            hands.type(text[at])
        elif is_plain and self._has("slips", 0.6):
            wrong = self._chance.choice("aeinrst") + text[at + 1 : at + 1 + self._chance.randrange(3)]
            hands.type(text[:at] + wrong)
            self._pause(0.35)
            hands.press("Backspace", len(wrong))
            hands.type(text[at:])
        else:
            hands.type(text)

    def _select(self, native_list: Locator, label: str) -> Area:
        options, chosen = native_list.evaluate(_asking("options")), native_list.evaluate("benchmark.valueOf")
        area = self._click(native_list)
        time.sleep(0.6)
        if options["is_plain"] and len(options["labels"]) <= MOST_ROWS and not self._has("moves by keys"):
            self._actor.click_option(options["labels"].index(label), len(options["labels"]))
        else:
            enabled = options["enabled"]
            way = enabled.index(label) - (enabled.index(chosen) if chosen in enabled else -1)
            self._hands.press("ArrowDown" if way > 0 else "ArrowUp", abs(way))
            time.sleep(0.3)
            self._hands.press("Enter")
        return area


def _asking(name: str) -> str:
    return f"(...given) => ({SIGHT}).{name}(...given)"
