"""Locators that are pasted from Playwright's codegen."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_autotestai.cases.format.codegen import Call, is_locator, parse_locator
from pytest_autotestai.cases.model import Target
from pytest_autotestai.export.scribe import Scribe
from pytest_autotestai.replay.targets import locate_hidden_too

seeded = settings(max_examples=200, derandomize=True, database=None, deadline=None)
texts = st.text(max_size=8)
finders = (
    st.builds(
        lambda name, exact: Call("get_by_role", ("link",), (("name", name), ("exact", exact))),
        texts,
        st.booleans(),
    )
    | st.builds(lambda kind, text: Call(kind, (text,)), st.sampled_from(["get_by_text", "locator"]), texts)
    | st.builds(lambda text: Call("get_by_label", (re.compile(re.escape(text), re.IGNORECASE),)), texts)
)
narrowers = (
    finders
    | st.sampled_from([Call("first"), Call("last"), Call("nth", (-1,))])
    | st.builds(lambda inner: Call("filter", (), (("has", (inner,)),)), finders)
)


def as_source(calls):
    def value(each):
        return as_source(each) if isinstance(each, tuple) else Scribe().source(each)

    def written(call):
        listed = [*map(value, call.arguments or ()), *(f"{key}={value(each)}" for key, each in call.keywords)]
        return call.name + ("" if call.arguments is None else f"({', '.join(listed)})")

    return ".".join(["page", *map(written, calls)])


@seeded
@given(finders, st.lists(narrowers, max_size=4))
def test_a_locator_is_parsed_into_the_calls_that_it_spells(first, rest):
    source = as_source([first, *rest])
    assert is_locator(source)
    assert parse_locator(source) == (first, *rest)
    assert repr(locate_hidden_too(Scribe().code("page"), Target(locator=source))) == source


@seeded
@given(finders, st.integers(0, 60), st.text("()[]'\".,=*_ a1\\\0\n", max_size=4))
def test_a_damaged_locator_is_parsed_or_refused_with_a_reason(call, place, noise):
    source = as_source([call])
    with suppress(ValueError):
        calls = parse_locator(source[:place] + noise + source[place:])
        assert re.fullmatch(r"get_by_\w+|locator", calls[0].name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("page.getByRole('button', { name: 'Save' })", "it is JavaScript"),
        ('page.get_by_txt("a")', "Did you mean `get_by_text`"),
        ('page.get_by_role("buton")', "there is no role `buton`"),
        ('page.evaluate("alert(1)")', "`evaluate` is no method of locators"),
        ('page.get_by_text(open("made-by-a-sidecar", "w").name)', "may hold only"),
        ('page.get_by_text(f"{1}")', "may hold only"),
        ('page.get_by_text("a").page.context', "may hold only"),
        ('page.get_by_text("a", **{})', "may hold only"),
        ("page.nth(1)", "needs an element before it"),
        ('page.get_by_text("a"', "not complete"),
        ("page.locator(" + "(" * 3000, "longer than"),
    ],
    ids=range(11),
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_locator(text)
