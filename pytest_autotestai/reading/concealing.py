"""Takes secrets out of a reading, and paints them over in pictures of the video."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.model import Action, Line, Reading
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.secrecy.labels import may_be_a_password, stated_passwords
from pytest_autotestai.secrecy.misreadings import blanked_as_read, read_spans, variable_in
from pytest_autotestai.secrecy.spellings import is_telling, spelt_spans
from pytest_autotestai.secrecy.variables import known_secrets

PAINT = (255, 0, 255)  # as in Playwright's pictures of the app


def concealed(reading: Reading, known: Mapping[str, str], filmed: Iterable[str] = ()) -> Reading:
    """`known` are secrets by their variable; `filmed` are texts that the video shows to be passwords."""
    secrets = [*known.values(), *filmed]
    actions = tuple(_concealed_action(action, known, secrets) for action in reading.actions)
    has_secret = any(action.is_secret for action in actions)
    outcome = (
        line
        for line in reading.outcome
        if not (read_spans(line.text, secrets) or (has_secret and _may_echo(line.text, actions)))
    )
    end = reading.end_path
    if end and has_secret and end != reading.start_path:
        end = end.partition("?")[0]  # a form may send its fields there
    is_end_secret = end and (read_spans(end, filter(is_telling, secrets)) or _may_echo(end, actions))
    return replace(
        reading,
        actions=actions,
        outcome=tuple(outcome),
        start_path=_public_part(reading.start_path, secrets),
        end_path=None if is_end_secret else _public_part(end, secrets),
    )


def secrets_for(reading: Reading, steps: Sequence[Step]) -> list[dict[str, str]]:
    """Those that are set, and what the video shows for each step that enters one. Conceal each in turn.

    The variable may only be set by a fixture, or hold a newer password.
    """
    fills = {round(action.at, 1): action.value for action in reading.actions if action.verb == "fill"}
    filmed = ((step.secret, fills.get(step.at, "")) for step in steps if step.at is not None)
    return [
        known_secrets(steps),
        *({name: text} for name, text in filmed if name and may_be_a_password(text)),
    ]


def holds_secret(lines: Iterable[str], secrets: Collection[str]) -> bool:
    return any(spelt_spans(line, secrets) or read_spans(line, secrets, eagerly=True) for line in lines)


def painted_over(picture: Picture, lines: Iterable[Line], secrets: Collection[str]) -> Picture:
    picture = picture.copy()
    for line in lines:
        spans, start = read_spans(" ".join(word.text for word in line.words), secrets, eagerly=True), 0
        boxes = []
        for word in line.words:
            end = start + len(word.text)
            boxes += [word.box] if any(start < last and first < end for first, last in spans) else []
            start = end + 1
        if boxes:  # a letter at its end may have gone unread
            picture[Box.around(boxes).grown(0.5 * line.box.h, 0.3 * line.box.h).slices] = PAINT
    return picture


def _concealed_action(action: Action, known: Mapping[str, str], secrets: Collection[str]) -> Action:
    if read_spans(action.name, secrets):
        action = replace(action, name="")
    if (typed := action.typed) is None:
        is_in_value = action.verb != "press" and read_spans(action.value, filter(is_telling, secrets))
        return replace(action, value=blanked_as_read(action.value, secrets)) if is_in_value else action
    filmed = {secret: secret for secret in secrets if secret not in known.values() and is_telling(secret)}
    if variable := variable_in(action.value, known):
        typed = replace(typed, variable=variable)
    elif variable_in(action.value, filmed):  # typed once more, into a field that tells nothing
        typed = replace(typed, revealed=typed.revealed or typed.place)
    if typed.is_secret and not typed.masked:
        return replace(action, value="", typed=replace(typed, rivals=()), doubts=())
    rivals = tuple(rival for rival in typed.rivals if not variable_in(rival, known))
    return replace(action, typed=replace(typed, rivals=rivals))


def _may_echo(text: str, actions: Collection[Action]) -> bool:
    """Of a password that was only seen as dots, nothing is known but about how long it is."""
    lengths = [action.typed.keystrokes for action in actions if action.typed and action.typed.masked]
    words = {word.strip("\"“”'.,:") for word in re.split(r"[\s/]+", text)} - {each.value for each in actions}
    as_long = (word for word in words if any(abs(len(word) - length) <= 1 for length in lengths))
    has_digits = (word for word in as_long if any(map(str.isdigit, word)))
    return any(map(is_telling, [*has_digits, *stated_passwords(text)]))


def _public_part(path: str | None, secrets: Collection[str]) -> str | None:
    """`/admin/` stays, though the password may be `admin`."""
    if path is None:
        return None
    plain = re.split("[?#]", path)[0]
    if read_spans(plain, filter(is_telling, secrets)):
        return "/"
    return plain if read_spans(path, filter(is_telling, secrets)) or _is_sent(path, secrets) else path


def _is_sent(path: str, secrets: Collection[str]) -> bool:
    return any(value in secrets for value in re.findall("=([^&#]*)", path))
