"""What a step opens outside the page: a dialog, a file chooser, a download or a tab."""

from __future__ import annotations

import re
from dataclasses import replace

from playwright.sync_api import Error

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.locating.volatile import volatile_spans
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.comparing import is_shown_in, quoted, share_on_page
from pytest_autotestai.rehearsal.run import MAX_PAUSE_S, Run, Stop
from pytest_autotestai.rehearsal.words import LiveWords, key_of

BACK_ON_PAGE = 0.8  # share of a screen's words that are the page's, once a file chooser has gone
OTHER_TAB_LEAD = 0.25  # by which another tab must have more of the video's words
_ACCEPTS = {key_of(word) for word in ("OK", "Enter", "Aceptar", "Okay")}
_DISMISSES = {key_of(word) for word in ("Cancel", "Escape", "Abbrechen", "Annuler", "Cancelar")}
_FILE_NAME = re.compile(r"[^\s/\\:\"“”]+\.[A-Za-z]\w{1,3}\b")


def answer_as_filmed(run: Run, action: Action, kind: str, message: str) -> tuple[bool, str | None] | None:
    """Whether the person accepted the dialog, and what they typed. None if the video does not tell."""
    typed = None
    for later in run.following(action)[:2]:
        if not is_shown_in(message, [run.video.screen(later.before)]):
            return None
        if later.verb == "fill" and kind == "prompt":
            typed = later.value
            continue
        said = key_of(later.value if later.verb == "press" else later.name)
        if kind == "alert" or said in _ACCEPTS | _DISMISSES:
            run.absorb(action, later)
            return said not in _DISMISSES or kind == "alert", typed
    return None


def note_what_opened(run: Run, action: Action) -> None:
    """Add it to the step that was just performed."""
    opened, step = run.stage.opened, run.script.settled[-1]
    if run.script.without_secrets(said := f"{opened.dialog} {opened.download}") != said:
        raise Stop("its dialog or download quotes a secret, which no sidecar may hold", action.after)
    if opened.dialog is not None:
        step = _with_dialog(run, step, action)
    if opened.download is not None:
        step = _with_download(run, step, action, opened.download)
    if opened.chooser is not None:
        step = _as_upload(run, step, action)
    run.script.settled[-1], run.performed[-1] = step, replace(run.performed[-1], step=step)
    if opened.has_tab:
        follow_tab(run, run.answered(action), after=True)


def follow_tab(run: Run, action: Action, *, after: bool = False) -> None:
    """Go to the tab that the video shows. A click on the browser's own tabs is not read."""
    stage, pages = run.stage, run.stage.page.context.pages
    if pages == [stage.page]:
        return
    screen = run.video.screen(run.next_screen(action) if after else action.before)
    shares = {}
    for number, page in enumerate(pages, 1):
        try:
            page.wait_for_load_state()
            shares[number] = share_on_page(screen, LiveWords(take_snapshot(page)))
        except Error:  # a popup may close itself
            continue
    here = shares.get(pages.index(stage.page) + 1, 0) if stage.page in pages else -1
    best = max(shares, key=shares.__getitem__, default=None)
    if best is not None and shares[best] - here >= OTHER_TAB_LEAD:
        step = Step("tab", argument=str(best))
        stage.perform(step, MAX_PAUSE_S)
        run.script.settled.append(step)


def _with_dialog(run: Run, step: Step, action: Action) -> Step:
    opened = run.stage.opened
    message = " ".join((opened.dialog or "").split())
    if opened.answer is None:
        raise Stop(
            f"the app opens a dialog, {quoted([message])}, and the video does not show how it was answered. "
            "Write this step's target, and add `accept:` or `dismiss:` with the message",
            action.after,
        )
    is_accepted, typed = opened.answer
    if typed is not None:
        run.script.doubt("Check the `answer`, which was read from the video alone", action.at)
    return replace(step, accept=message, answer=typed) if is_accepted else replace(step, dismiss=message)


def _with_download(run: Run, step: Step, action: Action, name: str) -> Step:
    if volatile_spans(name):
        run.script.doubt(f"The download's name, {quoted([name])}, may change from run to run", action.at)
    return replace(step, download=name)


def _as_upload(run: Run, step: Step, action: Action) -> Step:
    """The system's own window is not read. The page shows the file's name once that has gone."""
    folder, live, reading = run.stage.player.hands.folder, run.stage.live, run.video.reading
    for keyframe in run.video.footage.keyframes_between(action.after.at, reading.last.at):
        screen = run.video.screen(keyframe)
        names = [
            name for line in screen.lines for name in _FILE_NAME.findall(line.text) if not live.holds(name)
        ]
        rest = replace(screen, lines=tuple(line for line in screen.lines if not _FILE_NAME.search(line.text)))
        if not names or share_on_page(rest, live) < BACK_ON_PAGE:
            continue
        files = (file for file in sorted([*folder.glob("*"), *folder.glob("files/*")]) if file.is_file())
        file = next((file for file in files if key_of(file.name) in map(key_of, names)), None)
        if file is None:
            raise Stop(f"it uploads {quoted(names, 1)}. Put that file beside the recording", keyframe)
        run.absorb(action, replace(action, at=keyframe.at, until=keyframe.at, after=keyframe))
        run.stage.choose_file(file)
        return replace(step, verb="upload", value=file.relative_to(folder).as_posix())
    raise Stop(
        "it opens a file chooser, and the video does not show which file was chosen. "
        "Write the step as `upload`, with the file's path as its `value`",
        action.after,
    )
