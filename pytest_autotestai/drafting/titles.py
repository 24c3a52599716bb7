"""A case's title: its recording's name if that says something, or else what its steps achieve."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Recording, Step
from pytest_autotestai.secrecy.labels import shows_a_password

LONGEST_PART = 36  # characters
_STAMP = re.compile(r"\d{4,}|\d\d\D\d\d\D\d\d|\b[0-9a-f]{8}\b")  # recorders name files by the clock
_SAYS_NOTHING = re.compile(
    r"\w*(screen|record|capture|video|aufnahme)\w*|untitled|output|flow|take|test|demo|clip|movie"
    r"|new|my|final|copy|temp|\w{1,3}|\d+",
    re.IGNORECASE,
)
_BARE_SENDING = re.compile(
    r"ok|yes|go|done|submit|confirm|continue|apply|save|create|add|next", re.IGNORECASE
)
_TASK = re.compile(r"(add|create|edit|change|rename|delete|remove|invite|new)\b", re.IGNORECASE)
_CHOICES = {"check": "Tick", "uncheck": "Untick", "select": "Choose", "upload": "Upload", "drag": "Drag"}


def title_of(steps: Sequence[Step], recording: Recording | None) -> str:
    if recording and recording == recording.whole and (title := title_in(recording.file)):
        return title
    actions = [step for step in steps if not step.is_expectation and step.verb not in ("goto", "hover")]
    signs_in = _sign_in(actions)
    task = _task(actions[signs_in:], [own_text(s.target) for s in steps if s.is_expectation and s.target])
    if signs_in:
        return f"Sign in and {task[0].lower()}{task[1:]}" if task else "Sign in"
    return task or "Do the recorded steps"


def title_in(file: str) -> str | None:
    """`add-a-redirect.mp4` says what it shows; `Screen Recording 2026-01-02.mov` does not."""
    stem = PurePath(file).stem
    words = re.findall(r"[^\s_.-]+", stem)
    if _STAMP.search(stem) or all(map(_SAYS_NOTHING.fullmatch, words)):
        return None
    return _capitalised(" ".join(words))


def _task(actions: Sequence[Step], results: Sequence[str]) -> str:
    """The flow is named by its last write, since people go on looking around after it."""
    end = max((at + 1 for at, step in enumerate(actions) if step.sends), default=len(actions))
    start = max((at + 1 for at, step in enumerate(actions[: end - 1]) if step.sends), default=0)
    actions = actions[start:end]
    typed = [step for step in actions if step.verb in ("fill", "type") and step.value]
    typed.sort(key=lambda step: not any((step.value or "") in result for result in results))
    rows = [s.target.within.has_text for s in actions if s.target and s.target.within]
    subject = typed[0].value if typed else next(filter(None, reversed(rows)), None)
    last = next((step for step in reversed(actions) if _name(step) or step.value), None)
    if last is None:
        return ""
    if last.verb in _CHOICES and not typed:
        return f"{_CHOICES[last.verb]} {_quoted(last.value or _name(last))}"
    if last.verb not in ("click", "dblclick"):
        field = _name(typed[0]) if typed else ""
        return f"Enter {_quoted(subject)}{f' in {field}' if field else ''}" if subject else ""
    name = _name(last)
    if _BARE_SENDING.fullmatch(name):
        openers = (_name(step) for step in reversed(actions[: actions.index(last)]) if step.verb == "click")
        name = next(filter(_TASK.match, openers), name)
    if last.target and last.target.role in ("link", "tab") and not _TASK.match(name):
        return f"Open {_quoted(name)}"
    return f"{_capitalised(name)} {_quoted(subject)}" if subject else f"Click {_quoted(name)}"


def _sign_in(actions: Sequence[Step]) -> int:
    """How many steps it takes until the person is signed in; 0 if they don't sign in."""
    at = next((at for at, step in enumerate(actions) if step.secret), len(actions))
    # A password may be revealed on the way, and be the account's name too.
    at = max(
        (n for n, step in enumerate(actions[at : at + 4], at) if step.secret == actions[at].secret),
        default=at,
    )
    sending = (n for n, step in enumerate(actions[at + 1 : at + 3], at + 1) if not _only_reveals(step))
    sent = next(sending, None)
    return sent + 1 if sent and actions[sent].verb in ("click", "press") else 0


def _only_reveals(step: Step) -> bool:
    return step.verb == "check" or _name(step).lower() == "show" or shows_a_password(_name(step))


def _name(step: Step) -> str:
    """Not the stand-in for an icon, nor a sign that stands for one."""
    name = own_text(step.target).strip(" :*+.…") if step.target else ""
    return "" if name.startswith("(") or not re.search(r"\w\w", name) else _short(name)


def _capitalised(text: str) -> str:
    return text.capitalize() if text.isupper() else text[0].upper() + text[1:]


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_PART else f"{text[: LONGEST_PART - 1].rstrip()}…"


def _quoted(text: str) -> str:
    return f"“{_short(text)}”"
