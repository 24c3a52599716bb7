"""Words a draft better with what the vision model said. No step comes or goes, and no doubt is settled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_autotestai.cases.model import Case, Step, Target
from pytest_autotestai.drafting.titles import title_in
from pytest_autotestai.drafting.wording import SIGNED_OUT
from pytest_autotestai.reading.model import Reading
from pytest_autotestai.secrecy.misreadings import read_spans
from pytest_autotestai.secrecy.variables import known_secrets
from pytest_autotestai.vision.description import UNKNOWN, Description


def with_descriptions(
    draft: Case, reading: Reading, descriptions: Sequence[Description], filmed: Sequence[str] = ()
) -> Case:
    # A password may have been shown for a moment, and so have reached the model.
    secrets = [*known_secrets(draft.steps).values(), *filmed]
    usable = [each for each in descriptions if not _holds_secret(each, secrets)]
    by_frame = {each.keyframe.frame: each for each in usable}
    actions = [action for action in reading.actions if action.likely]
    icons: dict[tuple[str, float | None], str] = {
        (action.verb, round(action.at, 1)): each.icon
        for action in actions
        if (each := by_frame.get(action.before.frame))
        and each.icon != UNKNOWN
        and each.icon_at == action.point
    }
    start = by_frame.get(reading.first.frame)
    decisive = by_frame.get(actions[-1].before.frame) if actions else None
    is_named = draft.recording is not None and title_in(draft.recording.file) == draft.title
    return replace(
        draft,
        title=_title(draft.title, None if is_named else decisive, usable),
        preconditions=_preconditions(draft.preconditions, start) if start else draft.preconditions,
        steps=tuple(_named(step, icons.get((step.verb, step.at))) for step in draft.steps),
    )


def _holds_secret(description: Description, secrets: Sequence[str]) -> bool:
    texts = (description.app_name, description.likely_action, description.icon)
    return any(read_spans(text, secrets) for text in texts)


def _title(plain: str, decisive: Description | None, descriptions: list[Description]) -> str:
    task = decisive.likely_action if decisive and decisive.likely_action != UNKNOWN else plain
    app = next((each.app_name for each in descriptions if each.app_name != UNKNOWN), None)
    task = task[0].upper() + task[1:]
    return f"{app}: {task}" if app and app.lower() not in task.lower() else task


def _preconditions(plain: tuple[str, ...], start: Description) -> tuple[str, ...]:
    added = []
    if start.account != UNKNOWN and SIGNED_OUT not in plain:  # signing in is better evidence
        added.append(start.account.capitalize())
    if start.screen_type != UNKNOWN:
        state = f" ({start.ui_state})" if start.ui_state in ("empty", "dialog open", "menu open") else ""
        added.append(f"Starts on the {start.screen_type}{state}")
    return (*added, *plain)


def _named(step: Step, icon: str | None) -> Step:
    """The brackets keep the name from being taken for an element's text, even if the guess is vouched for."""
    return replace(step, target=Target(plain=f"({icon} icon)")).as_guess() if icon else step
