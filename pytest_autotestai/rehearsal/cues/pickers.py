"""Native lists, calendars and sliders belong to the browser. All that is done in one makes one step."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.attempts import Attempts
from pytest_autotestai.rehearsal.judge.gravity import in_text
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.values.dates import DATE_TYPES
from pytest_autotestai.rehearsal.values.entries import Entries
from pytest_autotestai.rehearsal.values.lists import NativeList
from pytest_autotestai.rehearsal.video import Screen

CHOOSING_S = 12.0  # that a list may stay open
PICKER_PX = 330  # the browser's calendar reaches this far from its field
SAME_PAGE_SHARE = 0.4  # of a screen's words, under a popup


def is_picker(element: Element) -> bool:
    return (element.kind == "select" or element.type in (*DATE_TYPES, "range")) and not element.locked


class Pickers:
    def __init__(self, mirror: Mirror, attempts: Attempts, entries: Entries) -> None:
        self._mirror, self._video, self._attempts, self._entries = mirror, mirror.video, attempts, entries

    def pick(self, element: Element, cue: Action) -> None:
        seen = self._mirror.seen
        before = self._mirror.verdict(self._mirror.screen_before(cue))
        if element.kind == "select":
            self._choose(NativeList(element, before, seen), cue, cue.before.at)
            return
        if element.type in DATE_TYPES and cue.typed and self._enter_typed_date(element, cue):
            return
        box = before.layout.box_in_video(element.box, element.layer)
        reach = element.box.h if element.type == "range" else PICKER_PX
        for each in (cue, *self._video.following(cue)):
            is_near = each.point and box.distance(self._video.point(each.point)) <= reach * (
                each.verb != "fill"
            )
            if each is not cue and not is_near:
                return
            for screen in (self._video.settled(each), self._video.screen(each.after)):
                if element.type == "range":
                    self._mirror.absorbed = max(each.at, screen.at - 1e-3)
                    if not screen.hides(box):
                        self._entries.slide(element, self._mirror.verdict(screen), cue)
                        return
                    break
                if self._entries.enter_date(
                    element, " ".join(word.text for word in screen.words_in(box)), cue
                ):
                    self._mirror.absorbed = each.at
                    return

    def _enter_typed_date(self, field: Element, cue: Action) -> bool:
        """By the time of the next action, the field may have been scrolled elsewhere."""
        assert cue.typed
        keyframes = self._video.settled(cue).keyframe, cue.after, cue.typed.keyframe
        for screen in map(self._video.screen, dict.fromkeys(keyframes)):
            box = self._mirror.verdict(screen).layout.box_in_video(field.box, field.layer)
            if self._entries.enter_date(field, " ".join(word.text for word in screen.words_in(box)), cue):
                self._mirror.absorbed = cue.at
                return True
        return False

    def choose_from_open_list(self, screen: Screen) -> bool:
        """With no click to go by, the popup tells which list it was."""
        seen, page = self._mirror.seen, self._mirror.stage.snapshot
        shown = [e for e in page.elements if e.kind == "select" and e.sight == "shown" and len(e.options) > 1]
        if not shown or (verdict := self._mirror.verdict(screen)).share < SAME_PAGE_SHARE:
            return False
        lists = [
            each for each in (NativeList(select, verdict, seen) for select in shown) if each.is_open(screen)
        ]
        if lists:
            nearest = min(lists, key=lambda each: each.distance_to_popup(screen))
            self._choose(
                nearest,
                Action("select", screen.at, screen.at, seen.keyframe, screen.keyframe),
                screen.at - 1e-3,
            )
        return bool(lists)

    def _choose(self, native: NativeList, cue: Action, since: float) -> None:
        video, select = self._video, native.element
        elsewhere = (
            each.before.at
            for each in video.following(cue)
            if each.point and (each.verb == "fill" or not native.may_reach(video.point(each.point)))
            if not (each.typed and native.box.overlaps(video.box(each.typed.rows[0])))
        )
        until = min(next(elsewhere, cue.at + CHOOSING_S), cue.at + CHOOSING_S)
        # A popup may be missing from the video, but then one more click is all that it takes.
        unopened_until = next((each.before.at for each in video.following(cue)[1:]), until)
        opened, closed = None, 0
        for screen in video.screens_between(since + 1e-4, until):
            if native.is_open(screen):
                opened, closed = screen, 0
                self._mirror.absorbed = screen.at + 2e-2
                continue
            if not opened and screen.at > unopened_until:
                return
            option = native.shown(screen)
            # A list of commands goes back to its first entry.
            if opened and (
                option is None or (option == select.value and in_text(self._mirror.lasting(screen)))
            ):
                option = native.last_chosen(opened, screen)
            if option is not None and option != select.value:
                self._mirror.absorbed = max(cue.at, self._mirror.absorbed if opened else screen.at - 1e-3)
                chosen = replace(cue, verb="select", until=screen.at, after=screen.keyframe, answers=())
                self._attempts.require(
                    partial(self._entries.choose, select, option, chosen),
                    replace(chosen, at=max(cue.at, screen.at)),
                )
                return
            closed += 1
            if opened and (closed > 2 or screen.at > opened.at + 2):
                return
