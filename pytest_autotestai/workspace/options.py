"""The settings in pytest's configuration and on its command line."""

from __future__ import annotations

import argparse
import math
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import pytest

from pytest_autotestai.settings import (
    APP_ERROR_MODES,
    OCR_ENGINES,
    REPAIRS_FILE,
    VISION_MODES,
    Ocr,
    Settings,
    Vision,
)

_FLAGS = {
    "assist": "Rehearse drafts in a visible browser, and ask for help where one would stop",
    "repair": "Propose new targets for lost ones. The tests still fail; see `autotestai repair`",
    "propose": "Add drafts for what the forms of passing cases forbid, such as an empty required field",
    "read_only": "Write nothing in the repository: no sidecar is created or changed",
    "require_approved": "Fail every draft, so that no recording stays unreviewed",
    "recent_first": "Run the cases that failed last time first, then new and changed ones",
}
_CONFIGURATIONS = (
    *("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"),
    *("pyproject.toml", "tox.ini", "setup.cfg"),
)


def add_options(parser: pytest.Parser) -> None:
    def add(name: str, meaning: str, default: str | float) -> None:
        # As text, a TOML file would have to quote a number; but older versions know only text.
        is_number = not isinstance(default, str) and pytest.version_tuple[:2] >= (8, 4)
        kind: Any = "float" if is_number else "string"
        parser.addini(f"autotestai_{name}", f"{meaning} (default: {default})", type=kind, default=default)

    parser.addini(
        "autotestai_recordings",
        "Folders that hold recordings and sidecars (default: any `recordings`, and *.mp4 beside tests)",
        type="paths",
    )
    add("step_timeout", "Seconds that one step of a recorded test may wait", Settings.step_timeout_s)
    add("ocr", f"The engine that reads text: {' or '.join(OCR_ENGINES)}", Ocr.engine)
    add("tesseract_languages", "Tesseract's languages, such as deu+eng", "+".join(Ocr.languages))
    add("vision", f"Use of a vision model: {', '.join(VISION_MODES)}; AUTOTESTAI_VISION wins", Vision.mode)
    add("vision_model", "The vision model's name in Ollama", Vision.model)
    add("vision_keyframes", "How many keyframes of a video the vision model sees", Vision.keyframes)
    add("repairs_file", "Where --autotestai-repair leaves its proposals", REPAIRS_FILE)
    meaning = "What a status of 500, a refused write or an uncaught error does to a case: report or fail"
    add("app_errors", meaning, Settings.app_errors)

    group = parser.getgroup("autotestai", "tests from screen recordings")
    group.addoption("--autotestai-report", metavar="FILE", help="Write an HTML report of the recorded tests")
    for name, meaning in _FLAGS.items():
        group.addoption(f"--autotestai-{name.replace('_', '-')}", action="store_true", help=meaning)
    # The review app starts an assisted run with no terminal.
    group.addoption("--autotestai-attended", action="store_true", help=argparse.SUPPRESS)
    group.addoption("--autotestai-only", action="append", default=[], help=argparse.SUPPRESS)


def selecting(path: Path, case_id: str = "") -> list[str]:
    """pytest's arguments for a file, a folder or a case. It takes a bracket in a path for a parameter."""
    if "[" not in str(path):
        return [f"{path}::{case_id}" if case_id else str(path)]
    above = next(folder for folder in path.absolute().parents if "[" not in str(folder))
    return [str(above), "-m", "autotestai", f"--autotestai-only={path.absolute()}::{case_id}"]


def read_settings(config: pytest.Config) -> Settings:
    timeout_s = _number(config, "autotestai_step_timeout")
    if not 0 < timeout_s < math.inf:
        raise pytest.UsageError("autotestai_step_timeout must be a number of seconds above 0")
    report = config.getoption("autotestai_report")
    if report and Path(report).suffix.lower() not in (".html", ".htm"):  # or it would overwrite a test's path
        raise pytest.UsageError(f"--autotestai-report=FILE needs the name of an .html file, not `{report}`")
    if report and (dropped := _dropped_configuration(config, report)):
        raise pytest.UsageError(
            f"pytest took {report} for a path to test, and so did not read {dropped}. "
            f"Write it with an equals sign: --autotestai-report={report}"
        )
    only = (each.rpartition("::") for each in config.getoption("autotestai_only"))
    settings = Settings(
        tuple(config.getini("autotestai_recordings")),
        timeout_s,
        _ocr(config),
        _vision(config),
        config.rootpath / (_text(config, "autotestai_repairs_file") or REPAIRS_FILE),
        _one_of(APP_ERROR_MODES, "autotestai_app_errors", _text(config, "autotestai_app_errors")),
        config.invocation_params.dir / report if report else None,
        only=tuple((Path(file), case_id) for file, _, case_id in only),
        **{name: config.getoption(f"autotestai_{name}") for name in _FLAGS},
    )
    if settings.propose and settings.read_only:
        raise pytest.UsageError("--autotestai-propose writes drafts, which --autotestai-read-only forbids")
    if settings.assist and (why_not := _why_not_assisted(config, settings)):
        raise pytest.UsageError(f"--autotestai-assist {why_not}")
    return settings


def _dropped_configuration(config: pytest.Config, report: str) -> Path | None:
    """pytest looks for it above each argument that is a file, before it knows our options."""
    start = config.invocation_params.dir
    arguments = (*shlex.split(os.environ.get("PYTEST_ADDOPTS", "")), *config.invocation_params.args)
    if report not in arguments or not (start / report).exists() or config.getoption("inifilename"):
        return None
    files = (folder / name for folder in (start, *start.parents) for name in _CONFIGURATIONS)
    own = next(filter(Path.is_file, files), None)
    if own is None or (start / report).resolve().is_relative_to(own.parent.resolve()):
        return None
    return None if config.inipath and config.inipath.is_relative_to(own.parent) else own


def _why_not_assisted(config: pytest.Config, settings: Settings) -> str | None:
    """It would wait for ever for a person who is not there."""
    if settings.read_only:
        return "writes down what you show it, which --autotestai-read-only forbids"
    if config.getoption("dist", "no") != "no":
        return "asks one question at a time, so it can't run under xdist. Add -n 0"
    if not (sys.stdout.isatty() or config.getoption("autotestai_attended")):
        return "waits for a person, and this run has no terminal"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "opens a browser window, and there is no display"
    return None


def _ocr(config: pytest.Config) -> Ocr:
    engine = _one_of(OCR_ENGINES, "autotestai_ocr", _text(config, "autotestai_ocr"))
    languages = tuple(re.findall(r"[^\s+,]+", _text(config, "autotestai_tesseract_languages")))
    return Ocr(engine, languages or Ocr.languages)


def _vision(config: pytest.Config) -> Vision:
    if mode := os.environ.get("AUTOTESTAI_VISION", "").strip():
        mode = _one_of(VISION_MODES, "AUTOTESTAI_VISION", mode)
    else:
        mode = _one_of(VISION_MODES, "autotestai_vision", _text(config, "autotestai_vision"))
    keyframes = _number(config, "autotestai_vision_keyframes")
    if not (keyframes >= 1 and keyframes.is_integer()):
        raise pytest.UsageError("autotestai_vision_keyframes must be a whole number above 0")
    return Vision(mode, _text(config, "autotestai_vision_model") or Vision.model, int(keyframes))


def _one_of(choices: tuple[str, ...], name: str, value: str) -> str:
    if value.lower() not in choices:
        raise pytest.UsageError(f"{name} can't be `{value}`. Choose from: {', '.join(choices)}")
    return value.lower()


def _text(config: pytest.Config, name: str) -> str:
    try:
        return str(config.getini(name)).strip()
    except TypeError:
        raise pytest.UsageError(f"{name} must be text, in quotes") from None


def _number(config: pytest.Config, name: str) -> float:
    try:
        return float(config.getini(name))
    except (TypeError, ValueError, pytest.UsageError):
        return math.nan
