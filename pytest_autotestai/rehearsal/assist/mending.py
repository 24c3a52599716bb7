"""Changes to the steps already performed, which a person can ask for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Step
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.rehearsal.assist.dialogue import Choice
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search

MOST_FILES = 8


class Mending:
    def __init__(self, mirror: Mirror, performer: Performer, script: Script, search: Search) -> None:
        self._stage, self._performer, self._script, self._search = mirror.stage, performer, script, search

    def of_what_opened(self) -> Iterator[Choice[None]]:
        """The answers to a dialog or a file chooser that the last step has opened, if the video has none."""
        opened, done = self._stage.opened, self._performer.last
        if (
            done
            and opened.dialog is not None
            and opened.answer is None
            and self._script.is_public(opened.dialog)
        ):
            message = " ".join(opened.dialog.split())
            yield Choice(
                "Accept the dialog", partial(self._accept, done, message), takes_text=opened.is_prompt
            )
            yield Choice(
                "Dismiss the dialog",
                lambda _: self._performer.revise(done.step, replace(done.step, dismiss=message)),
            )
        if done and opened.chooser is not None and done.step.verb != "upload":
            for file in self._files()[:MOST_FILES]:
                yield Choice(f"Upload {file.name}", partial(self._upload, done, file))

    def take_back(self) -> str:
        """Says what came of it."""
        performer, done = self._performer, self._performer.done[-1]
        if performer.undo():
            return f"{describe(done.step)} is taken back"
        if performer.last is done:
            performer.forget()
            performer.load_again(done, len(performer.done))
        if not done.wrote:
            return f"{describe(done.step)} is taken back, and its page is loaded again"
        self._script.doubt(
            f"The rehearsal did {describe(done.step)} here, which the test leaves out", done.step.at
        )
        return f"{describe(done.step)} is out of the test, but the app keeps what it did"

    def make_unique(self, entry: Step) -> None:
        """From the next run on."""
        self._search.edits.make_unique(entry.value or "")
        self._performer.revise(entry, replace(entry, unique=True, guess=None))

    def send_again_with_a_unique(self, entry: Step, *, is_the_steps_own: bool) -> None:
        """The app has refused the value. The step that stopped is left for the rehearsal to do again."""
        performer, typed = self._performer, self._search.edits.make_unique(entry.value or "")
        if is_the_steps_own:
            performer.forget()
        performer.revise(entry, replace(entry, value=typed, unique=True, guess=None))
        place = next(at for at, done in enumerate(performer.done) if done.step.key == entry.key)
        for refused in [done.step for done in performer.done[place:] if done.step.refused]:
            performer.revise(refused, replace(refused, refused=None))
        if not performer.load_again(performer.done[place], place):
            raise StepFailed("the form could not be filled in again. Do that in the app")

    def _accept(self, done: Performed, message: str, text: str) -> None:
        """The dialog was dismissed, so the step is done again."""
        if not self._script.is_public(text):
            raise StepFailed("that answer is a secret, which no sidecar may hold")
        step = replace(done.step, accept=message, answer=text if self._stage.opened.is_prompt else None)
        self._performer.forget()
        if done.cue:
            self._performer.do(step, done.element, done.cue)
        else:
            self._performer.as_written(step, None)

    def _upload(self, done: Performed, file: Path, _: str) -> None:
        self._stage.choose_file(file)
        value = file.relative_to(self._stage.player.hands.folder).as_posix()
        self._performer.revise(done.step, replace(done.step, verb="upload", value=value))

    def _files(self) -> list[Path]:
        """Those beside the recording that are no recording or sidecar, the newest first."""
        folder = self._stage.player.hands.folder
        stems = {file.stem for file in folder.glob("*.yaml")}
        files = [*(file for file in folder.glob("[!.]*") if file.stem not in stems), *folder.glob("files/*")]
        return sorted(filter(Path.is_file, files), key=lambda file: -file.stat().st_mtime)
