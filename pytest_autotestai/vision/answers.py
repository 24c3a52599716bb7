"""The form of the model's answer, and which parts of it are believed."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pytest_autotestai.vision.description import UNKNOWN, Description
from pytest_autotestai.vision.questions import Question

# Ollama enforces these bounds while it generates. Without them, small models repeat themselves for ever.
Name = Annotated[str, Field(json_schema_extra={"maxLength": 40})]
Names = Annotated[list[Name], Field(json_schema_extra={"maxItems": 6})]
Phrase = Annotated[str, Field(json_schema_extra={"maxLength": 80})]

ACTION_WORDS = range(2, 11)
_QUOTED = re.compile(r"[\"“„«`]([^\"“”„«»`]+)|(?<!\w)['‘](.+?)['’](?!\w)")
_ICON = re.compile(r"[a-z]{1,15}(?:[ -][a-z]{1,15}){0,2}")
# A task starts with a verb. Small models tell a story instead, or repeat the prompt.
_NO_TASK = re.compile(r"(?:the|an?|this|it|i|you|users?|unknown|next)\b", re.IGNORECASE)
_NO_ICON = {UNKNOWN, "icon", "none", "red ring", "ring", "red circle", "red"}


class Answer(BaseModel):
    app_name: Name
    screen_type: Literal[
        "sign-in page",
        "home page",
        "list",
        "detail page",
        "form",
        "search page",
        "settings page",
        "dashboard",
        "editor",
        "cart",
        "unknown",
    ]
    controls: Names
    fields: Names
    ui_state: Literal[
        "normal", "empty", "loading", "dialog open", "menu open", "error shown", "success shown", "unknown"
    ]
    account: Literal["signed in", "signed out", "unknown"]
    likely_action: Phrase
    icon: Name


def believed(answer: Answer, question: Question, model: str, lines: list[str]) -> Description:
    """Drops all text that the model claims and the OCR did not see."""
    icon = " ".join(answer.icon.lower().split()).removesuffix(" icon")
    return Description(
        question.keyframe,
        model,
        app_name=_as_seen(answer.app_name, lines) or UNKNOWN,
        screen_type=answer.screen_type,
        controls=_all_seen(answer.controls, lines),
        fields=_all_seen(answer.fields, lines),
        ui_state=answer.ui_state,
        account=answer.account,
        likely_action=_action(answer.likely_action, lines),
        icon=icon if question.icon_at and _ICON.fullmatch(icon) and icon not in _NO_ICON else UNKNOWN,
        icon_at=question.icon_at,
    )


def _as_seen(claim: str, lines: list[str]) -> str | None:
    """The claim in the screen's own spelling, if one line holds it as whole words."""
    if not any(letter.isalnum() for letter in claim):
        return None
    pattern = re.compile(rf"(?<!\w){re.escape(' '.join(claim.split()))}(?!\w)", re.IGNORECASE)
    return next((found[0] for line in lines if (found := pattern.search(line))), None)


def _all_seen(claims: list[str], lines: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(seen for claim in claims if (seen := _as_seen(claim, lines))))


def _action(phrase: str, lines: list[str]) -> str:
    """It may use words of its own. But quotations, names and numbers are claims about the screen."""
    phrase = " ".join(phrase.split()).rstrip(".")
    words = [word.strip(".,:;!?()\"'“”‘’") for word in phrase.split()]
    if len(words) not in ACTION_WORDS or not phrase.isprintable():
        return UNKNOWN
    if not words[0].isalpha() or _NO_TASK.match(phrase):
        return UNKNOWN
    claims = [double or single for double, single in _QUOTED.findall(phrase)]
    claims += [word for word in words[1:] if not re.fullmatch(r"[a-z]+(?:[-'][a-z]+)*", word)]
    is_about_screen = any(len(word) > 3 and _as_seen(word, lines) for word in words)
    return phrase if is_about_screen and all(_as_seen(claim, lines) for claim in claims) else UNKNOWN
