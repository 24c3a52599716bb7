"""What a sidecar may hold, and what it is told when it holds something else."""

import json
import re
from dataclasses import fields, replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.format.parsing import parse_cases
from pytest_autotestai.cases.format.patching import patch
from pytest_autotestai.cases.format.rendering import sidecar_data, to_yaml
from pytest_autotestai.cases.format.schema import sidecar_schema
from pytest_autotestai.cases.model import Browser, Case, Clues, Recording, ReviewReason, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import BrokenSidecar

HEAD = "autotestai: 1\ncases:\n  - id: a\n    title: A\n    status: draft\n    steps:\n"
MANUAL = Path(__file__).parents[1] / "docs" / "sidecar.md"
SCHEMA = Draft7Validator(json.loads(json.dumps(sidecar_schema())))

TRAPS = [
    "007",
    "no",
    "1e10",
    "0012",
    "1.10",
    "12:30",
    "~",
    "",
    " a ",
    "a: b",
    "#x",
    "{x}",
    "a\nb",
    "'\"",
    "=",
]
texts = st.sampled_from(TRAPS) | st.text(max_size=12)
words = texts.filter(str.strip)
times = st.none() | st.floats(0, 3600)
finders = (
    st.builds(Target, plain=texts)
    | st.just(Target(locator="""page.get_by_label("Name: #1").first"""))
    | st.builds(Target, role=st.just("button"), name=texts, near=st.none() | words)
    | st.builds(Target, label=words, has_text=st.none() | words, nth=st.none() | st.integers(0, 9))
)
targets = finders | st.builds(Target, text=words, within=finders, frame=st.none() | finders)
unmarked_steps = (
    st.builds(Step, st.sampled_from(["click", "expect"]), targets, at=times)
    | st.builds(Step, st.just("fill"), targets, value=texts, at=times)
    | st.builds(Step, st.just("press"), argument=words, at=times)
    | st.just(Step("goto", argument=""))
    | st.builds(Step, st.just("drag"), targets, to=targets, optional=st.none() | st.booleans())
    | st.builds(Step, st.just("click"), targets, accept=texts, answer=texts, download=words)
    | st.builds(Step, st.just("type"), targets, value=texts, unique=st.just(True))
    | st.builds(Step, st.just("expect_no"), targets, bug=words)
    | st.just(Step("tab", argument="2"))
)
cases = st.builds(
    Case,
    id=st.just("007"),
    title=texts,
    status=st.sampled_from(["draft", "approved"]),
    steps=st.lists(unmarked_steps | unmarked_steps.map(Step.as_guess), max_size=5).map(tuple),
    recording=st.none() | st.builds(Recording, words, words),
    browser=st.builds(
        Browser,
        st.none() | st.just((800, 600)),
        st.none() | st.just("no"),
        color_scheme=st.none() | st.just("dark"),
    ),
    preconditions=st.lists(texts, max_size=2).map(tuple),
    fixtures=st.just(()) | st.just(("db", "no")),
    after=st.none() | words,
    clues=st.just(()) | st.tuples(st.tuples(words, st.builds(Clues, after=words))),
    review=st.lists(st.builds(ReviewReason, texts, times), max_size=2).map(tuple),
)
seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)


def written(*cases: Case) -> str:
    return to_yaml(sidecar_data(cases)) + "\n"


def parse_step(text: str) -> Step:
    return parse_cases(f"{HEAD}      - {text}\n", "a.yaml")[0].steps[0]


@seeded
@given(cases)
def test_a_case_reads_back_as_it_was_written(case: Case) -> None:
    text = written(case)
    (read,) = parse_cases(text, "a.yaml")
    assert read == case
    SCHEMA.validate(yaml.safe_load(text))
    assert [step.is_guess for step in read.steps] == [step.guess is not None for step in case.steps]
    for other_tools_step, step in zip(yaml.safe_load(text)["cases"][0]["steps"], case.steps, strict=True):
        assert [other_tools_step.get(key) for key in ("value", "at", "guess")] == [
            step.value,
            step.at,
            step.guess,
        ]


@seeded
@given(cases, cases)
def test_any_revision_keeps_every_comment(old: Case, new: Case) -> None:
    lines = written(old).split("\n")[:-1]
    text = "".join(f"# above {n}.\n{line}  # beside {n}.\n" for n, line in enumerate(lines))
    patched = patch(text, sidecar_data((old,)), sidecar_data((new,)))
    assert parse_cases(patched, "a.yaml") == (new,)
    comment = re.compile(r"# (?:above|beside) \d+\.")
    assert sorted(comment.findall(patched)) == sorted(comment.findall(text))


@pytest.mark.parametrize("typed", ["007", "no", "1.10", "12:30", "~", "1e10", "2026-13-45"])
def test_an_unquoted_value_stays_as_typed(typed: str) -> None:
    assert parse_step(f"fill: Code\n        value: {typed}").value == typed


@pytest.mark.parametrize("digest", ["1e10", "0012", "0089", "1234"])
def test_a_digest_that_looks_like_a_number_is_quoted(digest: str) -> None:
    assert to_yaml({"guess": digest}) == f'guess: "{digest}"'


@pytest.mark.parametrize(
    "text", ["Done 🎉", "🎉: 1", 'Say "🎉"', "👩\u200d💻", "🎉\n🎉", "𠮷田 #1", "می\u200cخواهم", "शुक्रिया: ✓"]
)
def test_emoji_and_other_scripts_are_written_as_they_are(text: str) -> None:
    case = Case("a", "A", "draft", (Step("fill", Target(label=text), value=text),))
    sidecar = written(case)
    assert sidecar.replace("\\n", "\n").replace('\\"', '"').count(text) == 2
    assert parse_cases(sidecar, "a.yaml") == (case,)
    assert yaml.safe_load(sidecar)["cases"][0]["steps"] == [{"fill": {"label": text}, "value": text}]


def test_an_edited_step_is_no_guess() -> None:
    guess = Step("click", Target(plain="Save"), at=3).as_guess()
    assert parse_step(f"{{click: Save, at: 3.0, guess: '{guess.guess}'}}").is_guess
    assert not replace(guess, target=Target(plain="Send")).is_guess


def test_a_target_is_written_on_one_line() -> None:
    step = Step(
        "click", Target(role="link", name="Add " * 40 + "it", within=Target(role="row", has_text="G:"))
    )
    target = f'{{role: link, name: {"Add " * 40}it, within: {{role: row, has_text: "G:"}}}}'
    assert written(Case("a", "A", "draft", (step,))) == f"{HEAD}      - click: {target}\n"
    assert describe(step) == f"click {target}"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("clik: Save", "a.yaml:7: a step has the unknown key `clik`. Did you mean `click`?"),
        ("click: {lable: x}", "a.yaml:7: a target has the unknown key `lable`. Did you mean `label`?"),
        ("click: {text: Yes, please}", "Text with a comma needs quotes"),
        ("expect_no: {role: buton}", "`role` can't be `buton`. Did you mean `button`?"),
        ("click: a\n        click: b", "a.yaml:8: a step has the key `click` twice"),
        ("click: a\n        hover: b", "a.yaml:8: a step has one verb"),
        ("at: 3", "a step needs a verb"),
        ("fill: Name", "`fill` needs a `value`"),
        ("{click: a, value: b}", "`click` takes no `value`"),
        ("{fill: a, value: b, secret: C}", "not both"),
        ("{fill: a, secret: hunter-2}", "the name of an environment variable, not its value"),
        ("click: {name: Save}", "a name needs a `role`"),
        ("click: {has_text: Save}", "a target needs one of"),
        ("click: {text: a, nth: -1}", "`nth` must be a whole number"),
        ("expect: {contains: ''}", "`contains` is empty"),
        ("expect: {text_pattern: '('}", "is no regular expression"),
        ("click: &a {text: x, within: *a}", "nested more than"),
        ("{click: a, at: soon}", "`at` must be a number of seconds"),
        ("expect_url: #/active", "quote text that has a #"),
        ("fill: Invoice\n        value: #17", "a.yaml:8: `value` is empty"),
        ("click: a\n\tat: 3", "Indent with spaces, not tabs"),
        ("resize: big", "such as 1280x720"),
        ("goto: javascript:alert(1)", "must be a path"),
        ("click: {text: a", "is not valid YAML"),
        ("click: a\n<<<<<<< HEAD", "a.yaml:8: holds an unresolved merge conflict"),
        ("click: a\n  - {id: a, title: A, status: draft, steps: []}", "a.yaml:8: two cases have the id `a`"),
        ("click: a\n    replaces: a", "back to itself"),
    ],
)
def test_a_mistake_is_named(step: str, message: str) -> None:
    with pytest.raises(BrokenSidecar, match=re.escape(message)):
        parse_step(step)


def test_a_newer_format_asks_for_an_upgrade() -> None:
    with pytest.raises(BrokenSidecar, match="format 2, which needs a newer pytest-autotestai"):
        parse_cases("autotestai: 2\nsuites: []\n", "a.yaml")


def test_the_manual_has_a_valid_example_and_every_verb() -> None:
    manual = MANUAL.read_text(encoding="utf-8")
    example = re.findall(r"```yaml\n(autotestai:.*?)```", manual, re.DOTALL)[0]
    assert parse_cases(example, MANUAL.name)[0].holds_guesses
    assert [verb for verb in VERBS if f"`{verb}`" not in manual] == []


def test_the_schema_has_every_key_of_a_case_and_a_step() -> None:
    Draft7Validator.check_schema(SCHEMA.schema)
    case, step = SCHEMA.schema["properties"]["cases"]["items"], SCHEMA.schema["definitions"]["step"]
    assert set(case["properties"]) == {field.name for field in fields(Case)}
    assert set(step["properties"]) == {*VERBS, *(f.name for f in fields(Step))} - {
        "verb",
        "target",
        "argument",
    }


@pytest.mark.parametrize(
    "step",
    ["clik: a", "{click: a, hover: a}", "{click: a, value: b}", "click: {role: buton}", "{at: 1}", "tab: 0"],
)
def test_the_schema_refuses_what_the_parser_refuses(step: str) -> None:
    with pytest.raises(BrokenSidecar):
        parse_step(step)
    assert not SCHEMA.is_valid(yaml.safe_load(f"{HEAD}      - {step}"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("autotestai: 1\ncases: " + "[" * 60 + "]" * 60, "a.yaml:2: is nested more than 40 deep"),
        (HEAD.replace("id: a", "id:\N{NO-BREAK SPACE}a"), "There is a no-break space"),
        ("autotestai: 1\n#" + "x" * 3_000_000, "is larger than 2 MB"),
        (
            "autotestai: 1\na0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "holds more than 500,000 values",
        ),
        (f"{HEAD}      - {{fill: a, example: b}}", "a.yaml:7: `example` names a column, but the case has no"),
        (
            f"{HEAD}      - {{fill: a, example: nam}}\n    examples: {{one: {{name: b}}}}",
            "Did you mean `name`?",
        ),
        (f"{HEAD}      - click: a\n    examples: {{one: {{name: b}}}}", "no step takes `name`"),
        (
            f"{HEAD}      - click: a\n    browser: {{clock: tomorrow}}",
            "a.yaml:8: `clock` must be a date and time",
        ),
        (f"""{HEAD}      - click: get_by_label("Name: ")""", "Put text that holds a colon in quotes"),
    ],
    ids=range(9),
)
def test_a_file_past_the_limits_or_at_odds_with_itself_is_refused(
    tmp_path: Path, text: str, message: str
) -> None:
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(BrokenSidecar, match=re.escape(message)):
        Sidecar(tmp_path / "a.yaml", "a.yaml").load()
