"""The JSON Schema of sidecars, for editors. It is made from the tables that the parser uses."""

from __future__ import annotations

from dataclasses import fields
from typing import Any, get_args

from pytest_autotestai.cases.format.parsing import SETUP_KEYS
from pytest_autotestai.cases.format.rendering import FORMAT_VERSION
from pytest_autotestai.cases.format.step_parsing import TARGET_KEYS, VARIABLE_NAME
from pytest_autotestai.cases.model import COLOR_SCHEMES, Clues, Confidence, Status
from pytest_autotestai.cases.roles import ROLES
from pytest_autotestai.cases.verbs import FAKES, STEP_OPTIONS, VERBS, options_of

Schema = dict[str, Any]

# Every scalar is read as the text that was typed, but an editor sees `007` as a number.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_SECONDS: Schema = {"type": "number"}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_FLAG: Schema = {"enum": [True, False, "yes", "no"]}
_NAME: Schema = {"type": "string", "pattern": f"^{VARIABLE_NAME}$"}
_SIZE: Schema = {"type": "string", "pattern": "^[0-9]+ *[x×] *[0-9]+$"}
_TARGET: Schema = {"$ref": "#/definitions/target"}


def sidecar_schema() -> Schema:
    case = _case()
    setup = {key: case["properties"][key] for key in SETUP_KEYS}
    whole = _object({"autotestai": {"const": FORMAT_VERSION}, "cases": _list(case), **setup}, "autotestai")
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A pytest-autotestai sidecar, or a folder's _folder.yaml",
        **whole,
        "dependencies": {"cases": {"properties": dict.fromkeys(SETUP_KEYS, False)}},
        "definitions": {"step": _step(), "target": _target()},
    }


def _case() -> Schema:
    recording = {"file": _TEXT, "sha256": _TEXT, "start": _SECONDS, "end": _SECONDS}
    row = {"type": "object", "additionalProperties": _TEXT}
    clues = _object({field.name: _TEXT for field in fields(Clues)})
    properties = {
        "id": _said(_TEXT, "Unique in the file, and the test's name in pytest"),
        "title": _TEXT,
        "status": _said({"enum": get_args(Status)}, "A draft is xfail; an approved case passes or fails"),
        "steps": _list({"$ref": "#/definitions/step"}),
        "recording": _object(recording, "file", "sha256"),
        "browser": _object(
            {
                "viewport": _SIZE,
                "locale": _TEXT,
                "timezone": _TEXT,
                "clock": _TEXT,
                "color_scheme": {"enum": list(COLOR_SCHEMES)},
                "wait_for_idle": _said(_FLAG, "Before each action, wait for requests, timers and animations"),
            }
        ),
        "preconditions": _list(_TEXT),
        "confidence": {"enum": get_args(Confidence)},
        "review": _list({"anyOf": [_TEXT, _object({"at": _SECONDS, "why": _TEXT}, "why")]}),
        "replaces": _said(_TEXT, "The id of an older case, which is skipped once this one is approved"),
        "fixtures": _list(_NAME),
        "marks": _list(_NAME),
        "signed_in": _said(_TEXT, "A case that signs in, such as sign-in.yaml::sign-in, or a .json state"),
        "after": _said(_TEXT, "A case whose steps come first, in the same page"),
        "examples": _said({"type": "object", "additionalProperties": row}, "One test for each named row"),
        "seed": _said(_COUNT, "For the values that `fake` makes up"),
        "ignore": _said(_list(_TARGET), "Parts of the page in which a rehearsal lets the app differ"),
        "clues": _said(
            {"type": ["object", "null"], "additionalProperties": clues}, "Only repairs read these"
        ),
        "drafted_at": _said(_list(_SECONDS), "Tells a rehearsal which steps were deleted from the draft"),
    }
    return _object(properties, "id", "title", "status", "steps")


def _step() -> Schema:
    subjects = {"target": _TARGET, "size": _SIZE, "number": {"type": "integer", "minimum": 1}}
    subjects |= {"page": {"const": "page"}}
    options = {
        **dict.fromkeys(STEP_OPTIONS, _TEXT),
        "secret": _said(_NAME, "The environment variable that holds a masked value"),
        "env": _said(_NAME, "The environment variable that holds the value"),
        "unique": _said(_FLAG, "Add a suffix that is new in each run"),
        "optional": _said(_FLAG, "Leave the step out if its target is not there"),
        "fake": {"enum": FAKES},
        "to": _TARGET,
        "times": _said({"type": "integer", "minimum": 1, "maximum": 99}, "How often the step is done"),
        "sends": _said(_TEXT, "A request that the step must send, such as POST /orders/*"),
        "refused": _said({"type": "integer", "minimum": 400, "maximum": 599}, "The status that it must get"),
        "count": _said({"type": "integer", "minimum": 1}, "How many visible elements match"),
        "in_order": _said({"type": "array", "items": _TEXT, "minItems": 2}, "Texts in successive matches"),
        "at": _said(_SECONDS, "Seconds into the video"),
        "guess": _said(_TEXT, "Read from pixels and not verified. Delete this line to vouch for the step"),
    }
    verbs = {verb: subjects.get(meaning.takes, _TEXT) for verb, meaning in VERBS.items()}
    return {
        **_object(verbs | options),
        "anyOf": [{"required": [verb]} for verb in VERBS],
        "dependencies": {verb: {"propertyNames": {"enum": [verb, *options_of(verb)]}} for verb in VERBS},
    }


def _target() -> Schema:
    special = {"role": {"enum": sorted(ROLES)}, "nth": _COUNT, "within": _TARGET, "frame": _TARGET}
    return {"anyOf": [_TEXT, _object(dict.fromkeys(TARGET_KEYS, _TEXT) | special)]}


def _object(properties: Schema, *required: str) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _list(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def _said(schema: Schema, description: str) -> Schema:
    return {**schema, "description": description}
