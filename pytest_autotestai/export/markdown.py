"""Cases as instructions for a person who tests by hand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from pytest_autotestai.cases.model import SIGNED_OUT, Case, Step, Target
from pytest_autotestai.templating import template

_SENTENCES = {
    "goto": "Open {argument}",
    "back": "Press the browser's Back button ({argument})",
    "reload": "Reload the page",
    "scroll": "Scroll {target} to {to}",
    "resize": "Make the page {argument} pixels",
    "click": "Click {target}",
    "dblclick": "Double-click {target}",
    "rightclick": "Right-click {target}",
    "hover": "Point at {target}",
    "drag": "Drag {target} to {to}",
    "check": "Tick {target}",
    "uncheck": "Untick {target}",
    "fill": "In {target}, enter {value}",
    "type": "In {target}, type {value}",
    "select": "In {target}, choose {value}",
    "upload": "With {target}, upload the file {value}",
    "press": "Press {argument}",
    "tab": "Go to tab {argument}",
    "expect": "The page shows {target}",
    "expect_no": "The page does not show {target}",
    "expect_checked": "The page shows {target} ticked",
    "expect_unchecked": "The page shows {target} unticked",
    "expect_focus": "The cursor is in {target}",
    "expect_invalid": "The form refuses {target}",
    "expect_ready": "Wait until {target} works",
    "expect_url": "The address is {argument}",
}
_ROLES = {"textbox": "field", "searchbox": "field", "combobox": "list", "listitem": "entry", "img": "picture"}


@dataclass(frozen=True)
class Instruction:
    text: str
    frame: str | None  # a link


@dataclass(frozen=True)
class ManualCase:
    is_draft: bool
    title: str
    preconditions: list[str]
    steps: list[Instruction]
    results: list[str]
    last_frame: str | None
    examples: list[str]


def as_markdown(cases: Sequence[tuple[Case, Mapping[int, str]]], source: str, templates: Path | None) -> str:
    """Each case comes with the paths of its frames, by the index of their step."""
    return template("case.md.jinja", templates).render(
        source=_escaped(source), cases=[_manual(*each) for each in cases]
    )


def _manual(case: Case, frames: Mapping[int, str]) -> ManualCase:
    links = {index: quote(path) for index, path in frames.items()}
    ending = max((index + 1 for index, step in enumerate(case.steps) if not step.is_expectation), default=0)
    before = (
        [f"Signed in through {_code(case.signed_in)}"] if case.signed_in not in (None, SIGNED_OUT) else []
    )
    before += [f"The steps of {_code(case.after)} are done"] if case.after else []
    return ManualCase(
        case.status == "draft",
        _escaped(case.title),
        [*map(_escaped, case.preconditions), *before],
        [
            Instruction(_sentence(step), None if step.is_expectation else links.get(index))
            for index, step in enumerate(case.steps[:ending])
        ],
        [_sentence(step) for step in case.steps[ending:]],
        links.get(len(case.steps) - 1),
        [
            f"{each.name}: "
            + ", ".join(f"{_escaped(column)} is {_code(value)}" for column, value in each.values)
            for each in case.examples
        ],
    )


def _sentence(step: Step) -> str:
    form = (
        "The page shows {value} in {target}"
        if step.verb == "expect" and step.value is not None
        else _SENTENCES[step.verb]
    )
    text = form.format(
        argument=_code(step.argument) if step.argument else "the start page",
        target=step.target and _phrase(step.target),
        to=step.to and _phrase(step.to),
        value=_value(step),
    )
    sentences = ". ".join([text, *_remarks(step)])
    return (
        (sentences if sentences.endswith(".`") else f"{sentences}.")
        .replace("\n\n. ", "\n\n")
        .removesuffix("\n\n.")
    )


def _value(step: Step) -> str:
    if step.secret is not None:
        return f"the password ({_code(step.secret)})"
    if step.fake or step.env:
        return f"any {step.fake.replace('_', ' ')}" if step.fake else f"the value of {_code(step.env)}"
    return _code(step.value) + (" with a new suffix" if step.unique else "") if step.value else "nothing"


def _remarks(step: Step) -> Iterator[str]:
    if step.times:
        yield f"Do so {step.times} times"
    if step.count:
        yield f"There are {step.count}" if step.count > 1 else "There is only one"
    if step.in_order:
        yield f"In this order: {', '.join(map(_code, step.in_order))}"
    remarks = {
        "Skip this if it is not there": step.optional or None,
        "Take {} from the example": step.example,
        "Accept the dialog {}": step.accept,
        "Answer it with {}": step.answer,
        "Cancel the dialog {}": step.dismiss,
        "The file {} is downloaded": step.download,
        "Known bug: {}": step.bug,
    }
    yield from (form.format(_code(str(text))) for form, text in remarks.items() if text is not None)


def _phrase(target: Target) -> str:
    names = (
        target.plain,
        target.name,
        target.label,
        target.placeholder,
        target.text,
        target.title,
        target.alt,
    )
    name = next(filter(None, names), None)
    kind = _ROLES.get(target.role or "", target.role) or (
        "field" if target.label or target.placeholder else ""
    )
    details = {
        "that matches {}": target.name_pattern or target.text_pattern,
        "with {}": target.contains or target.has_text,
        "found by {}": target.css or target.test_id or target.locator,
        "beside {}": target.near,
    }
    words = [f"the {kind}" if kind else "" if name else "a text" if target.contains else "the element"]
    words += [_code(name)] if name else []
    words += [form.format(_code(text)) for form, text in details.items() if text]
    words += [f"in {_phrase(inner)}" for inner in (target.within, target.frame) if inner]
    words += [] if target.nth is None else [f"(number {target.nth + 1})"]
    return " ".join(words).strip()


def _code(text: str | None) -> str:
    """Code shows any character as it is."""
    text = re.sub(r"\r\n?", "\n", text or " ")
    if "\n" in text:
        return f"this text:\n\n{_fence(text, 3)}\n{text}\n{_fence(text, 3)}\n\n"
    padding = " " if text.strip() and (text[0] in "` " or text[-1] in "` ") else ""
    return f"{_fence(text, 1)}{padding}{text}{padding}{_fence(text, 1)}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#!|&~$]|^[-+]|(?<=^\d)[.)]", r"\\\g<0>", " ".join(text.split()))
