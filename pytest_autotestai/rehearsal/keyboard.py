"""Rehearses typing and key presses."""

from __future__ import annotations

import unicodedata
from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.aiming import aim_of, require_clear
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.binding import CLICKED, TYPED_IN, Aim, Binding, bind
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import compare
from pytest_autotestai.rehearsal.dates import DATE_TYPES, native_value
from pytest_autotestai.rehearsal.lists import choose
from pytest_autotestai.rehearsal.performing import calls_for, comes_true, commit, perform_as_written, verify
from pytest_autotestai.rehearsal.run import PATIENCE_S, Run, Stop
from pytest_autotestai.rehearsal.words import joined_key, key_of, likeness

SAME_CONTROL = 0.8
_MONTH_FIRST = (
    "new Intl.DateTimeFormat().formatToParts().find(part => part.type !== 'literal').type === 'month'"
)
_COMPOSED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")


def fill(run: Run, action: Action, guess: Step | None) -> None:
    binding = _find_field(run, action)
    if binding is None:
        return
    field = binding.element
    if field.kind == "select":
        choose(run, field, action)
        return
    require_clear(run, binding, action)
    change = change_between(run.video, action.before, action.after)
    step = _entry(run, field, action, guess)
    if step is None or (step.value == field.value and not field.focused):
        return  # the app wrote it by itself
    _drop_unfinished_entry(run, field)
    is_sure = not step.is_guess
    step = replace(step, target=run.target_for(field, action), guess=None)
    commit(run, step, field, action)
    if step.verb == "fill" and field.type not in DATE_TYPES and _wants_keys(run, action, change, step):
        earlier = run.retract()
        step = replace(step, verb="type")
        perform_as_written(run, step, action, field)
        run.performed[-1] = replace(earlier, step=step)
    if not is_sure:
        run.script.settled[-1] = step.as_guess()


def press(run: Run, action: Action) -> None:
    change = change_between(run.video, action.before, action.after)
    run.video.screen(run.next_screen(action))  # read now: a toast would be gone by the time OCR is done
    is_called_for = calls_for(action, change, run.stage.live)
    if not is_called_for and (not action.likely or _only_confirms_text(run, action)):
        return
    commit(run, Step("press", argument=action.value, at=round(action.at, 1)), None, action)
    verify(run, action, change)
    if not is_called_for and run.stage.live.snapshot.words == run.performed[-1].page_before.words:
        run.script.doubt(f"No text shows what {action.value} does here", action.at)


def _find_field(run: Run, action: Action) -> Binding | None:
    """None if the text is on the page already, in no field: then nobody typed it."""
    stage, aim = run.stage, aim_of(run, action, TYPED_IN)
    if aim is None:
        if (focus := stage.live.snapshot.focus) and focus.takes_text:
            return Binding(focus, 1.0, None)
        raise Stop("the video does not show which field was typed in. Write this step's target", action.after)
    binding = bind(aim, stage.live)
    if binding and not binding.element.locked:
        return binding
    if action.value and all(stage.live.holds(word) for word in action.value.split() if key_of(word)):
        return None
    if binding is None and (opener := _gave_way(run, aim, action)):
        commit(run, Step("click", run.target_for(opener, action), at=round(action.at, 1)), opener, action)
        run.script.doubt("No click was seen, but this gives way to the field in the video", action.at)
    if stage.wait_until(
        lambda live: bool((found := bind(aim, live)) and not found.element.locked), PATIENCE_S
    ):
        return bind(aim, stage.live)
    raise Stop("the app has no field to type in where the video has one", action.after)


def _gave_way(run: Run, aim: Aim, action: Action) -> Element | None:
    """What must have been clicked to reveal a field: the control that it replaced, or the text under it."""
    live = run.stage.live
    lingering = compare(change_between(run.video, run.seen, action.before), live).lingering
    gone = joined_key(word.text for word in lingering)
    controls = [e for e in live.snapshot.elements if e.kind == "control" and e.sight == "shown"]
    replaced = [e for e in controls if likeness(e.text, gone) >= SAME_CONTROL]
    if len(replaced) == 1:
        return replaced[0]
    under = bind(replace(aim, kinds=CLICKED), live)
    is_text = (
        under and not under.rival and not under.element.link and under.element.tag not in ("button", "input")
    )
    return under.element if under and is_text else None


def _entry(run: Run, field: Element, action: Action, guess: Step | None) -> Step | None:
    """The step without its target, marked as a guess if the value is in doubt."""
    step = Step("type" if field.kind == "editor" else "fill", at=round(action.at, 1))
    if guess and guess.secret:
        return replace(step, secret=guess.secret)
    if field.type == "password":
        raise Stop(
            "this is a password field. Name its variable with `secret`, in place of `value`", action.after
        )
    if field.type in DATE_TYPES:
        value = _date(run, field, action)
        return None if value is None else replace(step, value=value)
    if field.tag == "input" and "\n" in action.value:
        raise Stop(
            "several lines were read for a field that takes one. Write a `fill` for each field", action.after
        )
    return replace(step, value=action.value)


def _date(run: Run, field: Element, action: Action) -> str | None:
    """None while the date is incomplete and the person goes on typing it."""
    month_first = bool(run.stage.page.evaluate(_MONTH_FIRST))
    texts = []
    for screen in map(run.video.screen, (run.next_screen(action), action.after)):
        box = box_in_video(field.box, run.stage.live, screen)
        texts.append(" ".join(word.text for word in screen.words_in(box)) if box else "")
    for shown in (*texts, action.value):
        if native := native_value(shown, field.type, month_first=month_first):
            if native.other:
                why = f"The date was taken as {native.value}; in another country it would mean {native.other}"
                run.script.doubt(why, action.at)
            return native.value
    if any(later.verb == "fill" for later in run.following(action)[:1]):
        return None
    raise Stop(
        f"the {field.type} in this field can't be read. Write it as `value`, in ISO form", action.after
    )


def _drop_unfinished_entry(run: Run, field: Element) -> None:
    """A pause splits typing in two, and the second fill replaces the first."""
    last = run.performed[-1] if run.performed else None
    if last and last.element and last.element.number == field.number and last.step.verb in ("fill", "type"):
        same_page = last.page_before.document == run.stage.live.snapshot.document
        if same_page and last.action and run.script.settled[-1].at == last.step.at:
            run.script.settled.pop()


def _wants_keys(run: Run, action: Action, change: Change, step: Step) -> bool:
    """Whether the video's page reacts to the typing, and the live one has not reacted to the value."""
    typed = key_of(step.value or "")
    appeared = [
        (line, tuple(w for w in words if key_of(w.text) not in typed)) for line, words in change.appeared
    ]
    reaction = replace(change, appeared=tuple((line, words) for line, words in appeared if words))
    return step.secret is None and not comes_true(run, reaction, min(run.pause_after(action), 1.0))


def _only_confirms_text(run: Run, action: Action) -> bool:
    """An input method takes the first Enter for itself, and the page never sees it."""
    focus = run.stage.live.snapshot.focus
    if action.value != "Enter" or focus is None or not focus.takes_text:
        return False
    is_composed = any(unicodedata.name(letter, "").startswith(_COMPOSED_SCRIPTS) for letter in focus.value)
    goes_on = any(later.verb == "press" and later.value == "Enter" for later in run.following(action)[:1])
    return is_composed or goes_on or focus.tag == "textarea"
