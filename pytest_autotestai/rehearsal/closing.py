"""Holds the page to the video's last screen, and writes what to expect of it."""

from __future__ import annotations

from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.binding import CLICKED, bind
from pytest_autotestai.rehearsal.cues.keyboard import SURE_KEYS
from pytest_autotestai.rehearsal.judge.differences import Difference, quoted
from pytest_autotestai.rehearsal.judge.gravity import grave
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import Stop, told, unexplained
from pytest_autotestai.rehearsal.video import Screen

LAST_MOMENT_S = 1.0
MISREAD = 0.7  # likeness of a typed text to the reader's worst reading of it
NO_POINTER = "The video shows no pointer, so a click that changes no text may be missing from the steps"


def close(mirror: Mirror, performer: Performer, script: Script, search: Search) -> None:
    if performer.last and performer.last.step.download is not None:
        return  # the file is the result
    video, last = mirror.video, _last_screen(mirror, script)
    performer.outside.follow_tab(last)
    mirror.scroll_like(last)
    search.gaps.reach(last, last.at)
    acts = [done for done in performer.done if done.step.verb not in ("hover", "goto", "resize")]
    if not acts:
        raise Stop("nothing that the video shows had any effect on the app", last)
    _require_what_was_sent(mirror, script)
    final = acts[-1]
    mirror.judge.memory.reopen_since(final.mark)
    if unmet := mirror.lasting(last):
        script.note(last.at, "the last screen", "differs", unmet)
        raise unexplained(unmet, last, script.typed)
    standing = [each for each in mirror.verdict(last).differences if each.explanation == "was there before"]
    if standing := grave(standing, script.typed, is_result=True):
        if not any(done.cue is None or done.cue.likely for done in acts):
            raise unexplained(standing, last, script.typed)  # nothing shows that this is the video's flow
        if strayed := [each for each in standing if _has_changed_on_one_side(each, mirror, script)]:
            raise unexplained(strayed, last, typed=())  # it is no result of an earlier run
        has_failed = final.cue is not None and search.failed_at > final.cue.until
        if missed := standing if has_failed else list(filter(search.gaps.was_clicked_up, standing)):
            raise unexplained(missed, last, script.typed)
        script.doubt(f"Apart from the flow, {told(standing)}", last.at)
    if tips := [each for each in mirror.verdict(last).differences if each.explanation == "another tip"]:
        script.doubt(f"This was taken for a tip that changes, and is not checked: {told(tips)}", last.at)
    if any(map(video.has_no_place_for, video.reading.actions)):
        script.doubt(NO_POINTER, None)
    screens = [video.screen(final.cue.after), last] if final.cue else [last]
    performer.expectations.of_end(final.step, final.element, final.page_before, screens)
    performer.keep_last_hover(last)


def _has_changed_on_one_side(each: Difference, mirror: Mirror, script: Script) -> bool:
    """Both had it: a number that the page has counted on, or a typed text that the video has deleted."""
    agreed = mirror.judge.memory.agreed_texts
    if each.is_recount:
        return each.line in agreed
    is_typed = key_of(each.shown) in map(key_of, script.typed)
    return each.kind == "text" and not each.seen and is_typed and each.shown in agreed


def _require_what_was_sent(mirror: Mirror, script: Script) -> None:
    """A typed text that comes back in the video, but never on the page, tells of a step that was lost."""
    video, known = mirror.video, [*script.typed, *mirror.judge.memory.agreed_texts]
    if script.by_hand or script.deleted_at or script.substitutes.replaced or mirror.judge.memory.edits:
        return
    for cue in video.reading.actions:
        if not (cue.likely and cue.typed and cue.typed.keystrokes >= SURE_KEYS and is_wordy(cue.value)):
            continue
        if cue.is_secret or any(_is_either_part(cue.value, text) for text in known if is_wordy(text)):
            continue
        row = video.box(cue.typed.rows[0])
        for screen in (video.screen(each.after) for each in video.following(cue)[:2]):
            if any(line.text == cue.value and not line.box.overlaps(row) for line in screen.lines):
                raise Stop(f"the video sends {quoted(cue.value)}, but the app never showed that", screen)


def _is_either_part(one: str, other: str) -> bool:
    return is_part_of(one, other, MISREAD) or is_part_of(other, one, MISREAD)


def _last_screen(mirror: Mirror, script: Script) -> Screen:
    """What only comes up in a video's last moment, with no click on the page, is the recorder's own."""
    video = mirror.video
    last = video.screen(video.reading.last)
    lacking = mirror.lasting(last)
    if not lacking or any(each.element or each.passage for each in lacking):
        return last
    moment = video.screens_between(max(mirror.seen.at, last.at - LAST_MOMENT_S), last.at)
    earlier = next((screen for screen in reversed(moment) if not mirror.lasting(screen)), last)
    cues = (cue for cue in video.reading.actions if cue.likely and cue.after.at > earlier.at)
    if earlier is last or any(_is_aimed_at_the_page(cue, mirror, earlier) for cue in cues):
        return last
    script.doubt(f"The video's last moment is left out: {told(lacking)}", last.at)
    return earlier


def _is_aimed_at_the_page(cue: Action, mirror: Mirror, screen: Screen) -> bool:
    if cue.verb != "click" or cue.point is None:
        return True
    binding = bind(mirror.video.point(cue.point), mirror.verdict(screen), CLICKED)
    return binding is not None and binding.element.kind != "plain"
