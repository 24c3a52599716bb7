"""A sidecar's text as cases. Whatever is not understood is refused, with its line."""

from __future__ import annotations

import re
from dataclasses import fields
from datetime import datetime
from typing import Any, get_args

import yaml

from pytest_autotestai.cases.format.documents import read_document
from pytest_autotestai.cases.format.nodes import (
    Entries,
    Mistake,
    as_count,
    as_flag,
    as_list,
    as_matching,
    as_one_of,
    as_seconds,
    as_size,
    as_stated_text,
    as_text,
    as_words,
    hint,
    is_empty,
    named_entries,
)
from pytest_autotestai.cases.format.rendering import FORMAT_VERSION
from pytest_autotestai.cases.format.step_parsing import VARIABLE_NAME, as_step, as_target
from pytest_autotestai.cases.model import (
    COLOR_SCHEMES,
    SIGNED_OUT,
    Browser,
    Case,
    Clues,
    Confidence,
    Example,
    Recording,
    ReviewReason,
    Status,
)

SETUP_KEYS = ("browser", "fixtures", "marks", "signed_in", "ignore")  # what a folder can set for its cases
_MARK = r"(?!(parametrize|usefixtures|filterwarnings)$)[A-Za-z]\w*"


def parse_cases(text: str, file: str) -> tuple[Case, ...]:
    """`file` is what messages call the sidecar."""
    return read_document(text, file, _sidecar)


def parse_folder(text: str, file: str) -> dict[str, Any]:
    """The values of SETUP_KEYS that a folder's file gives."""

    def read(root: yaml.Node) -> dict[str, Any]:
        _check_version(root)
        return _setup(Entries(root, "a folder's file", ("autotestai", *SETUP_KEYS)))

    return read_document(text, file, read)


def step_lines(text: str, file: str, case_id: str) -> list[int]:
    """The line on which each step of a case begins."""

    def read(root: yaml.Node) -> list[int]:
        cases = (named_entries(node, "a case") for node in named_entries(root, file)["cases"].value)
        steps: list[yaml.Node] = next(
            (case["steps"].value for case in cases if case["id"].value == case_id), []
        )
        return [node.start_mark.line + 1 for node in steps]

    parse_cases(text, file)
    return read_document(text, file, read)


def _sidecar(root: yaml.Node) -> tuple[Case, ...]:
    _check_version(root)  # first, since a newer format has keys that this one doesn't know
    entries = Entries(root, "a sidecar", ("autotestai", "cases"))
    cases = entries.required("cases", as_list(_case))
    replaced_by_id: dict[str, str | None] = {}
    for case, node in zip(cases, entries.nodes["cases"].value, strict=True):
        if case.id in replaced_by_id:
            raise Mistake(node, f"two cases have the id `{case.id}`")
        replaced_by_id[case.id] = older = case.replaces
        while older is not None:
            if older == case.id:  # approved cases in a circle would all be skipped
                raise Mistake(node, f"`replaces` leads from `{case.id}` back to itself")
            older = replaced_by_id.get(older)
    return cases


def _check_version(root: yaml.Node) -> None:
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    node = next((value for key, value in pairs if key.value == "autotestai"), None)
    if node is None:
        raise Mistake(root, f"a sidecar starts with `autotestai: {FORMAT_VERSION}`")
    version = as_count(node, "`autotestai`, the version of the format,")
    if version > FORMAT_VERSION:
        raise Mistake(node, f"is in format {version}, which needs a newer pytest-autotestai. Upgrade it.")
    if version != FORMAT_VERSION:
        raise Mistake(node, f"there is no format {version}. Write `autotestai: {FORMAT_VERSION}`.")


def _case(node: yaml.Node, _: str) -> Case:
    entries = Entries(node, "a case", [field.name for field in fields(Case)])
    case = Case(
        id=entries.required("id", _name),
        title=entries.required("title", as_text),
        status=entries.required("status", as_one_of(get_args(Status))),
        steps=entries.required("steps", as_list(as_step)),
        recording=entries.optional("recording", _recording),
        preconditions=entries.optional("preconditions", as_list(as_text)) or (),
        confidence=entries.optional("confidence", as_one_of(get_args(Confidence))),
        review=entries.optional("review", as_list(_reason)) or (),
        replaces=entries.optional("replaces", as_words),
        after=entries.optional("after", as_words),
        examples=entries.optional("examples", _examples) or (),
        seed=entries.optional("seed", as_count),
        clues=entries.optional("clues", _clues) or (),
        drafted_at=entries.optional("drafted_at", as_list(as_seconds)) or (),
        **_setup(entries),
    )
    _check_columns(case, entries)
    return case


def _setup(entries: Entries) -> dict[str, Any]:
    readers: dict[str, Any] = {
        "browser": _browser,
        "fixtures": as_list(as_matching(VARIABLE_NAME, "the name of a fixture")),
        "marks": as_list(as_matching(_MARK, "the name of a mark that needs no arguments")),
        "signed_in": _sign_in,
        "ignore": as_list(as_target),
    }
    return {key: entries.required(key, readers[key]) for key in SETUP_KEYS if key in entries.nodes}


def _sign_in(node: yaml.Node, what: str) -> str:
    text = as_words(node, what)
    if text.lower() in ("true", "yes"):
        raise Mistake(node, f"{what} names the case that signs in, such as sign-in.yaml::sign-in")
    return SIGNED_OUT if text.lower() in ("no", "false") else text


def _examples(node: yaml.Node, what: str) -> tuple[Example, ...]:
    rows = named_entries(node, what)
    return tuple(
        Example(
            _name(name, "the name of an example"),
            tuple(
                (column, as_stated_text(value, f"`{column}`"))
                for column, value in named_entries(rows[name.value], "an example").items()
            ),
        )
        for name, _ in node.value
    )


def _clues(node: yaml.Node, what: str) -> tuple[tuple[str, Clues], ...]:
    def read(node: yaml.Node) -> Clues:
        entries = Entries(node, what, [field.name for field in fields(Clues)])
        return Clues(**{key: entries.required(key, as_words) for key in entries.nodes})

    return (
        () if is_empty(node) else tuple((key, read(each)) for key, each in named_entries(node, what).items())
    )


def _check_columns(case: Case, entries: Entries) -> None:
    used = {step.example for step in case.steps}
    for step, node in zip(case.steps, entries.nodes["steps"].value, strict=True):
        if step.example is not None and not case.examples:
            raise Mistake(node, "`example` names a column, but the case has no `examples`")
        for example in case.examples if step.example is not None else ():
            values = dict(example.values)
            if step.example not in values:
                problem = f"the example `{example.name}` has no `{step.example}`."
                raise Mistake(node, problem + hint(step.example or "", values))
            if step.secret and not re.fullmatch(VARIABLE_NAME, values[step.example], re.ASCII):
                raise Mistake(node, f"for a secret, `{step.example}` holds names of environment variables")
    for example in case.examples:
        if unused := [column for column, _ in example.values if column not in used]:
            problem = f"no step takes `{unused[0]}`. Add `example: {unused[0]}` to the one that should"
            raise Mistake(entries.nodes["examples"], problem)


def _recording(node: yaml.Node, what: str) -> Recording:
    entries = Entries(node, what, [field.name for field in fields(Recording)])
    return Recording(
        entries.required("file", as_words),
        entries.required("sha256", as_words),
        entries.optional("start", as_seconds),
        entries.optional("end", as_seconds),
    )


def _browser(node: yaml.Node, what: str) -> Browser:
    entries = Entries(node, what, [field.name for field in fields(Browser)])
    return Browser(
        viewport=entries.optional("viewport", as_size),
        locale=entries.optional("locale", as_words),
        timezone=entries.optional("timezone", as_words),
        clock=entries.optional("clock", _clock),
        color_scheme=entries.optional("color_scheme", _color_scheme),
        wait_for_idle=entries.optional("wait_for_idle", as_flag),
    )


def _color_scheme(node: yaml.Node, what: str) -> str:
    if (text := as_words(node, what)) not in COLOR_SCHEMES:
        raise Mistake(node, f"{what} must be {' or '.join(COLOR_SCHEMES)}")
    return text


def _clock(node: yaml.Node, what: str) -> str:
    text = as_words(node, what)
    try:
        datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise Mistake(node, f"{what} must be a date and time, such as 2031-05-14T09:30") from None
    return text


def _reason(node: yaml.Node, what: str) -> ReviewReason:
    if isinstance(node, yaml.ScalarNode):
        return ReviewReason(as_text(node, what))
    entries = Entries(node, what, ("at", "why"))
    return ReviewReason(entries.required("why", as_text), entries.optional("at", as_seconds))


def _name(node: yaml.Node, what: str) -> str:
    text = as_words(node, what)
    if not re.fullmatch(r"[^\W_][\w. -]*", text):  # it becomes part of pytest's id
        raise Mistake(node, f"{what} must start with a letter or digit; after that, `-_.` and spaces do too")
    return text
