"""Cases as the plain data of a sidecar, and that data as YAML."""

from __future__ import annotations

import re
import sys
from dataclasses import asdict, fields
from typing import Any

import yaml

from pytest_autotestai.cases.model import Browser, Case, Recording, ReviewReason, Step, Target
from pytest_autotestai.cases.verbs import VERBS, options_of

FORMAT_VERSION = 1

# PyYAML quotes what YAML 1.1 would retype, except for these; YAML 1.2 readers retype them too.
_RETYPED_ELSEWHERE = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|0o\d+|[yYnN]")
# In double quotes: what YAML forbids, or would read as something else.
_UNWRITABLE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]')


class OneLine(dict[str, Any]):
    """A mapping that is written in flow style."""


def sidecar_data(cases: tuple[Case, ...]) -> dict[str, Any]:
    return {"autotestai": FORMAT_VERSION, "cases": [case_data(case) for case in cases]}


def step_data(step: Step) -> dict[str, Any]:
    subject = step.argument if step.target is None else target_data(step.target)
    options = {key: getattr(step, key) for key in options_of(step.verb)}
    options |= {"to": step.to and target_data(step.to), "at": _seconds(step.at)}
    is_number = VERBS[step.verb].takes == "number"
    return {step.verb: int(str(subject)) if is_number else subject or "", **_present(**options)}


def target_data(target: Target) -> str | OneLine:
    if target.plain is not None:
        return target.plain
    if target.locator is not None:
        return target.locator
    parts = {field.name: getattr(target, field.name) for field in fields(target)}
    inner = {key: target_data(part) for key, part in parts.items() if isinstance(part, Target)}
    return OneLine(_present(**parts | inner))


def to_yaml(data: object) -> str:
    """With no line folded, and no line break at the end."""
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)
    return text.removesuffix("\n").removesuffix("\n...")


def case_data(case: Case) -> dict[str, Any]:
    return _present(
        id=case.id,
        title=case.title,
        status=case.status,
        replaces=case.replaces,
        recording=case.recording and _recording_data(case.recording),
        browser=_browser_data(case.browser) or None,
        fixtures=case.fixtures or None,
        marks=case.marks or None,
        signed_in=case.signed_in,
        after=case.after,
        seed=case.seed,
        ignore=[target_data(target) for target in case.ignore] or None,
        examples={example.name: OneLine(example.values) for example in case.examples} or None,
        preconditions=case.preconditions or None,
        confidence=case.confidence,
        review=[_reason_data(reason) for reason in case.review] or None,
        drafted_at=case.drafted_at or None,
        steps=[step_data(step) for step in case.steps],
        clues={key: OneLine(_present(**asdict(clues))) for key, clues in case.clues} or None,
    )


def _recording_data(recording: Recording) -> OneLine:
    start, end = _seconds(recording.start), _seconds(recording.end)
    return OneLine(_present(file=recording.file, sha256=recording.sha256, start=start, end=end))


def _browser_data(browser: Browser) -> OneLine:
    viewport = browser.viewport and "{}x{}".format(*browser.viewport)
    return OneLine(_present(**asdict(browser) | {"viewport": viewport}))


def _reason_data(reason: ReviewReason) -> OneLine:
    return OneLine(_present(at=_seconds(reason.at), why=reason.why))


def _seconds(at: float | None) -> float | None:
    return None if at is None else float(at)


def _present(**parts: object) -> dict[str, Any]:
    return {key: part for key, part in parts.items() if part is not None}


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        """Prefer double quotes, as people do, where they need no escapes."""
        style: str = super().choose_scalar_style()
        assert isinstance(self.event, yaml.ScalarEvent)
        needs_escapes = any(char in '"\\' for char in self.event.value)
        return '"' if style == "'" and not needs_escapes else style

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        """PyYAML escapes all beyond U+FFFF here: emoji, and many scripts."""
        escaped = _UNWRITABLE.sub(lambda found: self._escape(found[0]), text)
        self.write_indicator(f'"{escaped}"', True)

    def _escape(self, char: str) -> str:
        return "\\" + self.ESCAPE_REPLACEMENTS.get(char, f"u{ord(char):04X}")


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    # Only double quotes keep a line break on one line.
    style = '"' if not text.isprintable() or _RETYPED_ELSEWHERE.fullmatch(text) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_multi_representer(str, _represent_text)
_Dumper.add_representer(
    OneLine, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True)
)
_Dumper.add_representer(
    tuple, lambda dumper, data: dumper.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=True)
)
