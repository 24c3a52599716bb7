"""What a step opens outside the page: a dialog, a file chooser, a download or a tab."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import dropwhile, takewhile

from playwright.sync_api import Error

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.judge.differences import quoted
from pytest_autotestai.rehearsal.judge.keys import is_part_of, key_of
from pytest_autotestai.rehearsal.live.stage import Answer
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.mirror import LONGEST_WAIT_S, Mirror
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen

BACK_ON_PAGE = 0.7  # share of a screen's words that are the page's, once a file chooser has gone
OTHER_TAB_LEAD = 0.25  # by which another tab must have more of the video's words
ANSWER_S = 2.0
BUTTON_PX = 24, 12  # that a dialog's button reaches beyond its word
_ACCEPTS = {key_of(word) for word in ("OK", "Enter", "Aceptar", "Okay")}
_DISMISSES = {key_of(word) for word in ("Cancel", "Escape", "Abbrechen", "Annuler", "Cancelar")}
_FILE_NAME = re.compile(r"[^\s/\\:\"“”]+\.[A-Za-z]\w{1,3}\b")


class Outside:
    def __init__(self, mirror: Mirror, script: Script) -> None:
        self._mirror, self._video, self._stage, self._script = mirror, mirror.video, mirror.stage, script
        self.back_on_page: Screen | None = None  # the first screen after the latest dialog or file chooser

    def answer(self, cue: Action, kind: str, message: str) -> Answer | None:
        """Whether the person accepted the dialog, and what they typed. None if the video does not tell."""

        def shows(screen: Screen) -> bool:
            """The page's lines beside the dialog come between its own."""
            texts = [line.text for line in screen.lines]
            own = [text for text in texts if is_part_of(text, message)]
            return any(is_part_of(message[:60], " ".join(each)) for each in (texts, own))

        later = self._video.screens_between(cue.at, self._video.reading.last.at)
        soon = dropwhile(lambda screen: not shows(screen) and screen.at < cue.at + LONGEST_WAIT_S / 2, later)
        showing = list(takewhile(shows, soon))
        if not showing:
            return (True, None) if kind == "alert" else None
        self.back_on_page = closed = next(
            (screen for screen in later if screen.at > showing[-1].at), showing[-1]
        )
        inside = [
            each for each in self._video.reading.actions if cue.at < each.at and each.before.at < closed.at
        ]
        typed = next((each.value for each in inside if each.verb == "fill" and kind == "prompt"), None)
        said = [key_of(each.value if each.verb == "press" else each.name) for each in inside if each.likely]
        last, said = showing[-1], said[::-1]
        for pointer in filter(None, (closed.pointer, last.pointer)):
            said[:0] = [key_of(w.text) for w in last.words if w.box.grown(*BUTTON_PX).distance(pointer) == 0]
        for word in said:
            if word in _ACCEPTS | _DISMISSES:
                return word in _ACCEPTS or kind == "alert", typed
        # What is dismissed changes nothing.
        answered = [screen for screen in later if screen.at <= closed.at + ANSWER_S][-1]
        before, after = ({key_of(w.text) for w in s.words} for s in (self._mirror.seen, answered))
        return (True, typed) if kind == "alert" or len(before ^ after) > 1 else None

    def noted_on(self, step: Step, cue: Action) -> Step:
        """The step that was just performed, with what it has opened."""
        opened, screen = self._stage.opened, self._video.screen(cue.after)
        if not self._script.is_public(f"{opened.dialog} {opened.download}"):
            raise Stop("its dialog or download quotes a secret, which no sidecar may hold", screen)
        if opened.dialog is not None:
            step = self._with_dialog(step, " ".join(opened.dialog.split()), screen)
        if opened.download is not None:
            if volatile_spans(opened.download):
                why = f"The download's name, {quoted(opened.download)}, may change from run to run"
                self._script.doubt(why, step.at)
            step = replace(step, download=opened.download)
        return step if opened.chooser is None else self._as_upload(step, screen)

    def follow_tab(self, screen: Screen) -> None:
        """Go to the tab that the video shows. A click on the browser's own tabs is not read."""
        stage, pages = self._stage, self._stage.page.context.pages
        if pages == [stage.page]:
            return
        shares = {}
        for number, page in enumerate(pages, 1):
            try:
                page.wait_for_load_state()
                shares[number] = self._mirror.judge.compare(screen, View(page)).share
            except Error:  # a popup may close itself
                continue
        here = shares.get(pages.index(stage.page) + 1, 0) if stage.page in pages else -1
        best = max(shares, key=shares.__getitem__, default=None)
        if best is not None and shares[best] - here >= OTHER_TAB_LEAD:
            step = Step("tab", argument=str(best))
            stage.perform(step, LONGEST_WAIT_S / 2)
            self._script.settled.append(step)

    def _with_dialog(self, step: Step, message: str, screen: Screen) -> Step:
        if self._stage.opened.answer is None:
            raise Stop(
                f"the app opens a dialog, {quoted(message)}, and the video does not show how it was answered",
                screen,
                "Write this step's target, and add `accept:` or `dismiss:` with the message",
            )
        is_accepted, typed = self._stage.opened.answer
        if typed is not None:
            self._script.doubt("Check the `answer`, which was read from the video alone", step.at)
        return replace(step, accept=message, answer=typed) if is_accepted else replace(step, dismiss=message)

    def _as_upload(self, step: Step, opened: Screen) -> Step:
        """The system's own window is not read. The page shows the file's name once that has gone."""
        folder = self._stage.player.hands.folder
        for screen in self._video.screens_between(opened.at, self._video.reading.last.at):
            verdict = self._mirror.verdict(screen)
            names = [
                name for each in verdict.differences if each.seen for name in _FILE_NAME.findall(each.line)
            ]
            named = sum(len(each.seen.split()) for each in verdict.open if _FILE_NAME.search(each.line))
            if not names or len(verdict.agreed) < BACK_ON_PAGE * (len(screen.words) - named):
                continue
            files = (file for file in sorted([*folder.glob("*"), *folder.glob("files/*")]) if file.is_file())
            file = next((file for file in files if key_of(file.name) in map(key_of, names)), None)
            if file is None:
                raise Stop(f"it uploads {quoted(names[0])}", screen, "Put that file beside the recording")
            self.back_on_page = screen
            self._stage.choose_file(file)
            return replace(step, verb="upload", value=file.relative_to(folder).as_posix())
        raise Stop(
            "it opens a file chooser, and the video does not show which file was chosen",
            opened,
            "Write the step as `upload`, with the file's path as its `value`",
        )
