"""Rehearses typing and key presses."""

from __future__ import annotations

import unicodedata
from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.aiming import aim_of, require_clear
from pytest_autotestai.rehearsal.alignment import box_in_video
from pytest_autotestai.rehearsal.binding import CLICKED, TYPED_IN, Aim, Binding, bind
from pytest_autotestai.rehearsal.changes import Change, change_between
from pytest_autotestai.rehearsal.comparing import compare
from pytest_autotestai.rehearsal.date_fields import enter_date
from pytest_autotestai.rehearsal.dates import DATE_TYPES
from pytest_autotestai.rehearsal.lists import choose
from pytest_autotestai.rehearsal.performing import calls_for, commit, verify
from pytest_autotestai.rehearsal.run import PATIENCE_S, Run, Stop
from pytest_autotestai.rehearsal.second_readings import reconsidered
from pytest_autotestai.rehearsal.spelling import settle_value
from pytest_autotestai.rehearsal.words import is_wordy, joined_key, key_of, likeness, occurs_in

SAME_CONTROL = 0.8
FIELD_RING_PX = 6  # a focus ring reaches this far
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
    if field.type in DATE_TYPES:
        enter_date(run, field, action)
        return
    change = change_between(run.video, action.before, action.after)
    if _stays_empty(run, field, action):
        return
    step = _entry(run, field, action, guess)
    needs_focus = not field.focused and any(later.verb == "press" for later in run.following(action)[:1])
    if step.value == field.value and not needs_focus:
        return  # the app wrote it by itself
    _drop_unfinished_entry(run, field)
    is_sure = not step.is_guess
    step = replace(step, target=run.target_for(field, action), guess=None)
    commit(run, step, field, action)
    if step.verb == "fill" and step.secret is None and _may_want_keys(run, field, action, change, step):
        _use_keys_if_they_matter(run, action)
    if not is_sure:
        run.script.settled[-1] = run.script.settled[-1].as_guess()


def press(run: Run, action: Action) -> None:
    change = change_between(run.video, action.before, action.after)
    run.video.screen(run.next_screen(action))  # read now: a toast would be gone by the time OCR is done
    is_called_for = calls_for(action, change, run.stage.live)
    if not (is_called_for or action.likely):
        return
    if _is_no_submit(run, action, change):
        _take_converted_text(run, change)
        return
    at, button = round(action.at, 1), _button_for_enter(run, action) if is_called_for else None
    if button:
        commit(run, Step("click", run.target_for(button, action), at=at), button, action)
        run.script.doubt("The form is sent here, though no click on its button was seen", at)
    else:
        commit(run, Step("press", argument=action.value, at=at), None, action)
    verify(run, action, change)
    if not is_called_for and run.stage.live.snapshot.words == run.performed[-1].page_before.words:
        run.script.doubt(f"No text shows what {action.value} does here", action.at)


def _button_for_enter(run: Run, action: Action) -> Element | None:
    """Enter only starts a new line in a text area. In a video without a pointer, a click looks like it."""
    last = run.performed[-1].element if run.performed else None
    if action.value != "Enter" or action.before.hidden or not last or last.tag != "textarea":
        return None
    buttons = (each for each in run.stage.live.snapshot.elements if each.submits and each.sight == "shown")
    return next((button for button in buttons if button.form == last.form), None)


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
        click = Step("click", run.target_for(opener, action), at=round(action.at, 1))
        commit(run, click, opener, action)
        if opener.kind == "plain" and stage.live.snapshot.words == run.performed[-1].page_before.words:
            run.retract()
            commit(run, replace(click, verb="dblclick"), opener, action)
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


def _stays_empty(run: Run, field: Element, action: Action) -> bool:
    """An icon that changes beside a blinking caret looks like a key, but a key removes the placeholder."""
    typed = action.typed
    if not typed or typed.keystrokes > 2 or not is_wordy(field.placeholder) or field.value:
        return False
    screen = run.video.screen(typed.keyframe)
    box = box_in_video(field.box, run.stage.live, screen)
    shown = " ".join(word.text for word in screen.words_in(box)) if box else ""
    return likeness(shown, field.placeholder) >= SAME_CONTROL


def _entry(run: Run, field: Element, action: Action, guess: Step | None) -> Step:
    """The step without its target, marked as a guess if the value is in doubt."""
    # Code and rich-text editors keep a model of their own, which follows the keys.
    is_editor = field.kind == "editor" or field.tag not in ("input", "textarea")
    step = Step("type" if is_editor else "fill", at=round(action.at, 1))
    if guess and guess.secret:
        return replace(step, secret=guess.secret)
    if field.type == "password":
        raise Stop(
            "this is a password field. Name its variable with `secret`, in place of `value`", action.after
        )
    if is_wordy(field.placeholder) and key_of(action.value) == key_of(field.placeholder):
        raise Stop(
            "the field's placeholder was read as the typed text. "
            "Correct the `value`, or delete the `guess` line if it is right",
            action.after,
        )
    if field.tag == "input" and "\n" in action.value:
        raise Stop(
            "several lines were read for a field that takes one. Write a `fill` for each field", action.after
        )
    spelling = settle_value(run.stage.handle(field), action, run.video.footage, run.video.scale)
    spelling = reconsidered(run, action, spelling)
    step = replace(step, value=spelling.value)
    if spelling.sure or spelling.value == field.value:
        return step
    run.script.doubt(spelling.why, action.at)
    if spelling.rival:
        run.script.rivals.append(replace(step, target=run.target_for(field, action), value=spelling.rival))
    return step.as_guess()


def _drop_unfinished_entry(run: Run, field: Element) -> None:
    """A pause splits typing in two, and the second fill replaces the first."""
    last = run.performed[-1] if run.performed else None
    if last and last.element and last.element.number == field.number and last.step.verb in ("fill", "type"):
        same_page = last.page_before.document == run.stage.live.snapshot.document
        if same_page and last.action and run.script.settled[-1].at == last.step.at:
            run.script.forget_doubts(run.script.settled.pop().at)


def _may_want_keys(run: Run, field: Element, action: Action, change: Change, step: Step) -> bool:
    """Whether the video's page reacts to the typing, and the live one has not reacted to the value."""
    has_reacted = run.stage.live.snapshot.passages != run.performed[-1].page_before.passages
    if has_reacted or "\n" in (step.value or ""):  # as a key, a line break might send the text
        return False
    appeared = [word.text for _, words in change.appeared for word in words]
    own = _own_area(run, field, change)
    elsewhere = any(not own.covers(run.video.box(box)) for box in action.changed)
    return elsewhere or any(key_of(text) not in key_of(step.value or "") for text in appeared)


def _use_keys_if_they_matter(run: Run, action: Action) -> None:
    """Type the same text again, key by key, and keep that only if the page then reacts."""
    filled, typing = run.stage.live.snapshot, replace(run.script.settled[-1], verb="type")
    run.stage.perform(typing, run.pause_after(action))
    if run.stage.live.snapshot.words != filled.words:
        run.script.settled[-1] = typing
        run.performed[-1] = replace(run.performed[-1], step=typing)


def _own_area(run: Run, field: Element, change: Change) -> Box:
    return (box_in_video(field.box, run.stage.live, change.before) or field.box).grown(FIELD_RING_PX)


def _is_no_submit(run: Run, action: Action, change: Change) -> bool:
    """Whether an Enter, if there was one, never reached the form. An input method keeps one for itself."""
    focus = run.stage.live.snapshot.focus
    if action.value != "Enter" or focus is None or not focus.takes_text:
        return False
    if _is_composed(focus.value):
        own = _own_area(run, focus, change)
        changed = [*change.vanished, *(word for _, words in change.appeared for word in words)]
        was_emptied = occurs_in(focus.placeholder, change.after.text_key)
        if not was_emptied and all(own.overlaps(word.box) for word in changed if is_wordy(word.text)):
            return True
    if calls_for(action, change, run.stage.live):
        return False
    return focus.tag == "textarea" or _goes_on_with_form(run, action, focus)


def _is_composed(text: str) -> bool:
    return any(unicodedata.name(letter, "").startswith(_COMPOSED_SCRIPTS) for letter in text)


def _take_converted_text(run: Run, change: Change) -> None:
    """An input method replaces the syllables that were typed with the word that they spell."""
    last, focus = run.performed[-1] if run.performed else None, run.stage.live.snapshot.focus
    if not (last and focus and _is_composed(last.step.value or "") and last.element):
        return
    shown = "".join(word.text for word in change.after.words_in(_own_area(run, focus, change)))
    if last.element.number == focus.number and _is_composed(shown) and key_of(shown) != key_of(focus.value):
        run.retract()
        commit(run, replace(last.step, value=shown), focus, last.action)
        run.script.doubt("An input method converted this text, so check its characters", last.step.at)


def _goes_on_with_form(run: Run, action: Action, focus: Element) -> bool:
    for later in run.following(action)[:1]:
        if later.verb == "press":
            return later.value == "Enter"
        aim = aim_of(run, later, CLICKED)
        binding = bind(aim, run.stage.live) if aim else None
        return binding is not None and focus.form is not None and binding.element.form == focus.form
    return False
