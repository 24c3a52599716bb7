"""Holds the page to the video's last screen, and writes what to expect of it."""

from __future__ import annotations

from pytest_autotestai.rehearsal.judge.gravity import grave
from pytest_autotestai.rehearsal.judge.keys import key_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import Stop, told, unexplained
from pytest_autotestai.rehearsal.video import Screen

WINDOW_LINES = 4  # fewer lines that the page lacks are no window


def close(mirror: Mirror, performer: Performer, script: Script, search: Search) -> None:
    if performer.last and performer.last.step.download is not None:
        return  # the file is the result
    video, last = mirror.video, _last_screen(mirror)
    performer.outside.follow_tab(last)
    mirror.scroll_like(last)
    search.reach(last, last.at)
    acts = [done for done in performer.done if done.step.verb not in ("hover", "goto", "resize")]
    if not acts:
        raise Stop("nothing that the video shows had any effect on the app", last)
    final = acts[-1]
    mirror.judge.memory.reopen_since(final.mark)
    if unmet := mirror.lasting(last):
        script.note(last.at, "the last screen", "differs", unmet)
        raise unexplained(unmet, last, script.typed)
    standing = [each for each in mirror.verdict(last).differences if each.explanation == "was there before"]
    if standing := grave(standing, script.typed, is_result=True):
        script.doubt(f"Apart from the flow, {told(standing)}", last.at)
    screens = [video.screen(final.cue.after), last] if final.cue else [last]
    performer.expectations.of_end(final.step, final.element, final.page_before, screens)


def _last_screen(mirror: Mirror) -> Screen:
    """The recorder's own window may come back at the end."""
    video, reading = mirror.video, mirror.video.reading
    last = video.screen(reading.last)
    lacking = {key_of(each.line) for each in mirror.lacking(last) if each.seen}
    if len(lacking) < WINDOW_LINES or reading.opening is None:
        return last
    recorder = {key_of(line.text) for line in video.screen(reading.opening).lines}
    recorder -= {key_of(line.text) for line in mirror.first.lines}
    if 2 * len(lacking & recorder) < len(lacking):
        return last
    earlier = reversed(video.screens_between(mirror.seen.at, last.at))
    return next(
        (s for s in earlier if not lacking & recorder & {key_of(line.text) for line in s.lines}), mirror.seen
    )
