"""Opens the app as the video shows it at first: at the same address, size and language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile
from urllib.parse import urljoin, urlsplit

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.pixels import SHARP_CHANGE, Picture
from pytest_autotestai.rehearsal.candidates.addresses import (
    BARE_HOST,
    is_elsewhere,
    linked_path_like,
    linked_paths_headed_like,
    respelt_paths,
)
from pytest_autotestai.rehearsal.candidates.alphabet import doubt_about_letters
from pytest_autotestai.rehearsal.candidates.sizing import Sizing
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of, line_keys
from pytest_autotestai.rehearsal.judge.windows import cuts_a_text, window_over
from pytest_autotestai.rehearsal.live.languages import likely_locales, speak
from pytest_autotestai.rehearsal.mirror import PATIENCE_S, Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen

PAUSE_S = 4.0
STARTING_S = 20.0  # that an app may stay blank
SAME_START_SHARE = 0.4  # of the first screen's words; a banner or other data may account for the rest
SAME_LANGUAGE_SHARE = 0.7
HIDING_S = 3.0  # that it takes to put the recorder's window away
MOST_EARLIER = 6
DARK = 128  # grey level
WINDOW_LINES = 4  # fewer lines that the page lacks are no window


class Opening:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._stage, self._video, self._script = mirror, mirror.stage, mirror.video, script
        self._sizing = Sizing(mirror, script, self._first_screen)

    def open(self) -> None:
        """Perform the script's first `goto`, or go to the base URL and write that."""
        script, stage = self._script, self._stage
        while script.coming and script.coming[0].verb == "resize":
            stage.perform(script.coming[0], 0)
            script.settled.append(script.coming.popleft())
        written = script.coming[0] if script.coming and script.coming[0].verb == "goto" else None
        base = urlsplit(stage.base_url)
        at_base = Step("goto", argument=base._replace(scheme="", netloc="", path=base.path or "/").geturl())
        step = written or at_base
        if step.is_guess:
            # Filmed at the root of one host, the app may be served under a prefix of another.
            path = script.address_of(step.argument or "")
            has_prefix = urlsplit(urljoin(stage.base_url, ".")).path != "/"
            step = replace(step, argument=path[1:] if path.startswith("/") and has_prefix else path)
        self._load(step)
        if step.argument != (written or step).argument and self._share() < SAME_START_SHARE:
            self._load(step := written or step)
        is_guess = written is None or written.is_guess
        step = self._respelt(replace(step, guess=None)) if is_guess else replace(step, guess=None)
        self._look_past_a_window()
        if self._sizing.match():
            self._load(step)  # as in a replay: some apps lay themselves out only once
        if stage.snapshot.words and (is_guess or all(later.is_guess for later in list(script.coming)[1:])):
            self._match_colours(step)
            self._match_language(step)
        if written:
            script.coming.popleft()
        script.settled.append(step)
        if doubt := doubt_about_letters(stage.snapshot, self._video.cached.engine):
            script.doubt(doubt, None)
        if is_guess and not self._has_path and (linked := self._linked_start(step)):
            script.settled[-1] = linked
        elif is_guess and self._share() < SAME_START_SHARE:
            script.settled[-1] = self._other_start(step, at_base)

    def begin(self) -> None:
        """Call once the page is the video's first."""
        self._sizing.match()
        self._mirror.seen = first = self._untouched(self._first_screen())
        self._mirror.scroll_like(first)
        self._mirror.accept(first)
        self._leave_out_the_recorder(first)

    def _untouched(self, first: Screen) -> Screen:
        """An earlier screen that the page has in full: what came after it was no loading."""
        if not self._mirror.lasting(first):
            return first
        earlier = reversed(self._video.screens_between(0, first.at - 1e-3)[-MOST_EARLIER:])
        return next((each for each in earlier if each.words and not self._mirror.lasting(each)), first)

    def _load(self, goto: Step) -> None:
        """An app may stay blank for long, with no request or spinner to tell that it is at work."""
        stage = self._stage
        stage.perform(goto, PAUSE_S)
        if self._first_screen().words:
            self._mirror.wait_briefly(
                lambda: stage.snapshot.words, max(STARTING_S, stage.player.hands.timeout_ms / 1000)
            )
        self._mirror.wait_briefly(lambda: self._share() >= SAME_LANGUAGE_SHARE, 1 + PATIENCE_S)

    def _leave_out_the_recorder(self, first: Screen) -> None:
        """Its window covers the page at first, and may come back at the end."""
        video, reading = self._video, self._video.reading
        page_lines = line_keys(first.lines)
        lacking = {key_of(each.line) for each in self._mirror.verdict(self._opening).differences if each.seen}
        window = (line_keys(self._opening.lines) - page_lines) & lacking  # or they are the app's own

        def shows_it(screen: Screen) -> bool:
            lines = line_keys(screen.lines)
            least = max(WINDOW_LINES, min(len(window), len(lines - page_lines)) / 2)
            return bool(screen.window) or len(window & lines) >= least

        if len(window) < WINDOW_LINES and not self._opening.window:
            return
        if shows_it(video.screen(reading.first)):
            self._mirror.absorbed = first.at - 1e-3
        screens = reversed(video.screens_between(first.at, reading.last.at))
        if (last := next(dropwhile(shows_it, screens), first)).keyframe != reading.last:
            self._script.note(last.at, "the rest", "left out: it shows the window that the video began with")
            video.end_on(last.keyframe)

    def _look_past_a_window(self) -> None:
        """One that is on top until it is put away, or until a click brings the browser up."""
        video, reading = self._video, self._video.reading
        opening = self._opening
        verdict = self._mirror.verdict(opening)
        if opening.window or not (window := window_over(verdict)):
            return
        video.mark_window(window, opening)
        cues = [cue for cue in reading.actions if cue.likely]
        later = map(video.screen, (each for cue in cues[:3] for each in (cue.before, cue.after)))
        uncovered = next((screen for screen in later if not screen.window), None)
        is_typed_in = any(cue.typed and video.is_in_window(cue) for cue in cues)  # as the app's own dialog is
        is_here = (  # or it may be a card on another of the app's pages
            (self._has_path and not is_elsewhere(video.screen(reading.first), verdict.page))
            or cuts_a_text(window, verdict)
            or (uncovered and self._shows(uncovered))
        )
        if is_typed_in or not (uncovered and is_here and self._shows(self._opening)):
            video.mark_window(None, opening)

    def _first_screen(self) -> Screen:
        """A video may begin on a loading screen, or behind the recorder's own window."""
        reading = self._video.reading
        cues = [action for action in reading.actions if action.likely][:2]
        keyframes = [reading.first, *(each for cue in cues for each in (cue.before, cue.after))][:4]
        keyframes += [each for each in reading.steady if keyframes[-1].at < each.at < HIDING_S]
        # What was taken for loading may have been the answers to clicks that the reader missed.
        keyframes += [each for each in reversed(reading.steady) if each.at < reading.first.at][:MOST_EARLIER]
        screens = []
        for screen in (each for each in map(self._video.screen, keyframes) if each.words):
            if self._shows(screen):
                return screen
            screens.append(screen)
        return max(screens, key=lambda screen: self._mirror.verdict(screen).share, default=self._mirror.seen)

    def _shows(self, screen: Screen) -> bool:
        verdict = self._mirror.verdict(screen)
        return verdict.share >= SAME_LANGUAGE_SHARE and verdict.distance < len(verdict.agreed)

    def _share(self) -> float:
        return self._mirror.verdict(self._first_screen()).share

    @property
    def _opening(self) -> Screen:
        reading = self._video.reading
        return self._video.screen(reading.opening or reading.first)

    @property
    def _has_path(self) -> bool:
        return self._video.reading.start_path not in (None, BARE_HOST)

    def _respelt(self, goto: Step) -> Step:
        """An app's page for a wrong address has its menus, and so looks much like the right one."""
        paths = [] if self._shows(self._first_screen()) else respelt_paths(goto.argument or "")
        share = self._share() if paths else 0
        for step in (replace(goto, argument=path) for path in paths):
            self._load(step)
            if self._share() > share and self._shows(self._first_screen()):
                return step
        if paths:
            self._load(goto)
        return goto

    def _linked_start(self, goto: Step) -> Step | None:
        """The video gives no path, and the page that it shows may share its menus with the home page."""
        first = self._first_screen()
        verdict = self._mirror.verdict(first)
        is_another = any(each.seen and is_wordy(each.seen) for each in verdict.open)
        paths = linked_paths_headed_like(first, verdict.page) if is_another else []
        for path in paths:
            self._load(step := Step("goto", argument=self._script.address_of(path)))
            if self._shows(first) and 2 * self._mirror.verdict(first).distance < verdict.distance:
                self._script.doubt(f"The video shows no path. Its first page was found at {step.argument}", 0)
                return step
        if paths:
            self._load(goto)
        return None

    def _other_start(self, goto: Step, at_base: Step) -> Step:
        """An address may be misread, or the app be served at another than it was filmed at."""
        read = goto.argument or ""
        if read != at_base.argument:
            for step in self._starts_like(read, at_base):
                self._load(step)
                if self._shows(self._first_screen()):
                    self._script.doubt(
                        f"The video's address reads {read}, but its page is at {step.argument}", 0
                    )
                    return step
            self._load(goto)  # for the stop's picture
        remedy = "Correct the `goto`" if self._has_path else "The video shows no path, so put it in a `goto`"
        raise Stop(
            f"{read} is not the page on which the video begins",
            self._first_screen(),
            f"{remedy}; "
            "if the person was signed in already, name the case that signs in: `signed_in: sign-in.yaml`",
        )

    def _starts_like(self, read: str, at_base: Step) -> Iterator[Step]:
        yield at_base
        if path := linked_path_like(read, self._stage.snapshot):
            yield Step("goto", argument=self._script.address_of(path))

    def _match_colours(self, goto: Step) -> None:
        """An app that follows the system's dark mode may word and tick things otherwise in it."""
        stage, script, first = self._stage, self._script, self._first_screen()
        filmed = _brightness(first.crop(Box(0, 0, *first.size)))

        def too_light() -> float:
            return _brightness(stage.view.crop(stage.view.viewport)) - filmed

        if script.browser.color_scheme or filmed >= DARK or (excess := too_light()) < SHARP_CHANGE:
            return
        stage.page.emulate_media(color_scheme="dark")
        self._load(goto)
        if 2 * abs(too_light()) < excess:
            script.browser = replace(script.browser, color_scheme="dark")
        else:
            stage.page.emulate_media(color_scheme="light")

    def _match_language(self, goto: Step) -> None:
        """A browser without a window may name no language at all, so English is worth a try too."""
        stage, script, share = self._stage, self._script, self._share()
        first = self._first_screen()
        is_foreign, distance = share < SAME_LANGUAGE_SHARE, self._mirror.verdict(first).distance
        declared = stage.snapshot.language
        # An app's fallback may be another English or no language, which first shows on a later page.
        is_fallback = not re.fullmatch(r"|en(-US)?|(?!en)\w{2,3}([-_].+)?", declared, re.IGNORECASE)
        is_reworded = any(each.seen and each.shown for each in self._mirror.lacking(first))
        if script.browser.locale or not (is_foreign or is_reworded or is_fallback):
            return
        hinted = likely_locales(" ".join(line.text for line in first.lines)) if is_foreign else []
        for locale in [*hinted, "en-US"]:
            speak(stage.page, locale)
            self._load(goto)
            is_closer = (
                self._share() >= share + 0.1
                if is_foreign
                else self._mirror.verdict(first).distance < distance
            )
            follows = is_fallback and stage.snapshot.language != declared
            is_closer = is_closer or bool(follows and self._mirror.verdict(first).distance <= distance)
            if is_closer and self._share() >= SAME_LANGUAGE_SHARE:
                script.browser = replace(script.browser, locale=locale)
                return
        speak(stage.page, None)
        self._load(goto)


def _brightness(picture: Picture) -> float:
    return float(picture.mean()) if picture.size else DARK
