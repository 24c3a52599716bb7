"""What a snapshot lists, how elements are named, and which parts of a text are volatile."""

from __future__ import annotations

import re

import pytest
from playwright.sync_api import Page

from pytest_autotestai.cases.describe import describe_target
from pytest_autotestai.locating.naming import is_brittle, name_element
from pytest_autotestai.locating.snapshot import handle_of, take_snapshot
from pytest_autotestai.locating.volatile import amounts, as_pattern, volatile_spans

ROWS = """<table>
    <tr><td>17</td><td>Lamp</td><td><button>Edit</button></td></tr>
    <tr><td>18</td><td>Desk</td><td><button data-it>Edit</button></td></tr>
</table>"""


def test_words_say_whether_they_can_be_seen(page: Page) -> None:
    page.set_content("""
        <p style="text-transform: uppercase">plain</p>
        <p style="position: absolute; top: 200px">under</p>
        <div style="position: absolute; top: 190px; width: 300px; height: 80px; background: white">over</div>
        <p style="opacity: 0">clear</p>
        <div style="height: 0; overflow: hidden">folded</div>
        <p hidden>absent</p>
        <p style="margin-top: 3000px">below</p>""")
    assert {word.text: word.sight for word in take_snapshot(page).words} == {
        "PLAIN": "shown",
        "under": "covered",
        "over": "shown",
        "clear": "faded",
        "folded": "faded",
        "below": "away",
    }


def test_words_in_fields_and_shadow_roots_are_listed_but_no_password(page: Page) -> None:
    page.set_content("""
        <input value="typed"><input placeholder="hint"><input type="password" value="hunter2">
        <select><option>first<option selected>second</select>
        <div><template shadowrootmode="open"><b>shadow</b> <slot></slot></template>slotted</div>""")
    snapshot = take_snapshot(page)
    assert [word.text for word in snapshot.words] == ["typed", "hint", "•" * 7, "second", "shadow", "slotted"]
    assert "hunter2" not in repr(snapshot)


def test_elements_are_sorted_into_kinds(page: Page) -> None:
    page.set_content("""
        <div style="cursor: pointer">Card</div>
        <p>Text</p>
        <input type="checkbox" style="opacity: 0">
        <div style="height: 90px">
            <div style="height: 0; overflow: hidden"><textarea></textarea></div><pre>code</pre>
        </div>
        <form><input name="labels"><input name="title"><input name="id"></form>""")
    found = [(element.kind, element.sight) for element in take_snapshot(page).elements]
    assert found == [(kind, "shown") for kind in ("control", "plain", "toggle", "editor", *["field"] * 3)]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<button data-it><b>Save</b></button><button>Save all</button>", "{role: button, name: Save}"),
        ("<label>Email <input data-it></label>", "{label: Email}"),
        ("<input data-it placeholder=Search>", "{placeholder: Search}"),
        ("<button data-it>Inbox (3)</button>", r"{role: button, name_pattern: Inbox \(\d+\)}"),
        ("<button data-it>Page 2</button><button>Page 3</button>", "{role: button, name: Page 2}"),
        (ROWS, "{role: button, name: Edit, within: {role: row, has_text: Desk}}"),
        (
            "<button>OK</button><dialog open aria-label=Sure><button data-it>OK</button></dialog>",
            "{role: button, name: OK, within: {role: dialog, name: Sure}}",
        ),
        ("<div><b>From</b><input></div><div><b>To</b><input data-it></div>", "{role: textbox, near: To}"),
        ("<div data-it style='cursor: pointer'><b>Sort</b><p hidden>Up</p></div>", "{text: Sort}"),
        ("<input><input data-it data-testid=zip>", "{test_id: zip}"),
        ("<form><input name=labels><input data-it id=zip></form>", '{css: "#zip"}'),
        ("<button>Go</button><button data-it>Go</button>", "{role: button, name: Go, nth: 1}"),
        ("""<button data-it>a" >> 'b' /c/</button>""", """{role: button, name: a" >> 'b' /c/}"""),
    ],
)
def test_an_element_is_named_as_a_reviewer_would(page: Page, html: str, expected: str) -> None:
    page.set_content(html)
    handles = ((element, handle_of(page, element)) for element in take_snapshot(page).elements)
    element, handle = next((e, h) for e, h in handles if h and h.get_attribute("data-it") is not None)
    target = name_element(page, handle, element)
    assert target is not None
    assert describe_target(target) == expected
    assert is_brittle(target) == ("css" in expected or "nth" in expected)


@pytest.mark.parametrize(
    ("recorded", "later"),
    [
        ("Order #17 was placed", "Order #204 was placed"),
        ("Saved on March 4, 2026 at 9:30 a.m.", "Saved on Dec. 25, 2027 at 11:02 p.m."),
        ("Saved on March 4, 2026, 8 a.m.", "Saved on May 1, 2027, 9:05 a.m."),
        ("Saved on March 4, 2026, noon", "Saved on May 1, 2027, 9:05 a.m."),
        ("Saved 1s ago", "Saved now"),
        ("Opened 3 days ago (12 ms)", "Opened last month (0.4 ms)"),
        ("Clone http://127.0.0.1:8000/shop.git", "Clone https://ci.example/shop.git"),
        ("Kept in upload_3fa9c0_.csv", "Kept in upload_58be77_.csv"),
        ("Commit 3fa9c071be is live", "Commit 58be77a01d is live"),
    ],
)
def test_a_pattern_survives_another_day(recorded: str, later: str) -> None:
    pattern = as_pattern(recorded, volatile_spans(recorded))
    assert re.fullmatch(pattern, later)
    assert not re.fullmatch(pattern, "Something went wrong")


def test_counts_sums_and_typed_text_are_not_volatile() -> None:
    assert volatile_spans("Deleted 2 tickets worth $1250.00") == []
    assert volatile_spans("Added Call Zoë at 9:30", typed=["Call Zoë at 9:30"]) == []
    assert amounts("3 for £1,043.50, version 1.25.5") == ["104350"]


def test_a_date_and_a_time_with_a_dot_between_them_are_no_amount() -> None:
    assert amounts("Paid 12.50 on 2026-12-25.22:35:38") == ["1250"]
