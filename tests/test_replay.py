"""What targets and verbs mean, in a real browser."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest
from playwright.sync_api import Page

from pytest_autotestai.cases.format.parsing import parse_cases
from pytest_autotestai.cases.model import Case
from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay.addresses import is_at
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.targets import locate
from pytest_autotestai.replay.verbs import Hands, opening
from tests.studio import FAILING_TIMEOUT_MS, PASSING_TIMEOUT_MS, hurry

if TYPE_CHECKING:
    from conftest import Site

Play = Callable[..., None]

PASSWORD = 'p4ss "w0rd"&'


def case_of(*steps: str) -> Case:
    listed = ", ".join(f"{{{step}}}" for step in steps)
    text = f"autotestai: 1\ncases: [{{id: a, title: A, status: approved, steps: [{listed}]}}]"
    return parse_cases(text, "a.yaml")[0]


def replay(page: Page, case: Case, base_url: str, *, should_fail: bool = False) -> None:
    player = Player(Hands(page, base_url, PASSING_TIMEOUT_MS))
    player.hands.prepare([case])
    for step in (*opening(case.steps), *case.steps):
        if should_fail and step is case.steps[-1]:
            hurry(player, FAILING_TIMEOUT_MS * (3 if step.download else 1))
        player.perform(step)


@pytest.fixture
def play(page: Page, site: Site) -> Play:
    def play(html: str, *steps: str, should_fail: bool = False) -> None:
        site.pages["/"] = html
        replay(page, case_of(*steps), site.url, should_fail=should_fail)

    return play


@pytest.fixture
def failure(page: Page, play: Play) -> Callable[..., str]:
    def failure(html: str, *steps: str) -> str:
        page.set_default_navigation_timeout(10_000)
        with pytest.raises(StepFailed) as caught:
            play(html, *steps, should_fail=True)
        return "".join(traceback.format_exception(caught.value))

    return failure


TARGETS_PAGE = """
<style>.icon::before { content: "\\f007" } .wide::before { content: "\\f0004" }</style>
<p id=two>2 rows</p> <p id=twelve>12
   rows</p> <p hidden>2 rows</p>
<p id=odd>say "a'b" >> /c\\ (d) `e`</p> <button id=oddButton>""a/b >> c</button>
<a id=account href=#><i class=icon></i> Account</a> <a id=inbox href=#><i class=wide></i>Inbox (3)</a>
<label>Name: <input id=name placeholder="Your  name" title=Who data-testid=n></label>
<table>
  <tr><td>Groups<td><button id=addGroup>Add</button>
  <tr><td>Users<td><button id=addUser>Add</button>
  <tr><td>Users<td><button id=addTwin>Add</button>
</table>
<ul><li><span>Groups</span><button id=addListed>Add</button></ul>
"""


def test_what_each_target_matches(page: Page) -> None:
    page.set_content(TARGETS_PAGE)
    expected = {
        "2 rows": "two",
        "{text: 12 rows}": "twelve",
        "{text: 2 Rows}": "",
        "{contains: 2 rows}": "two twelve",
        "{contains: 2 ROWS}": "",
        r"{text_pattern: '\d\d rows'}": "twelve",
        "{text_pattern: '2|rows'}": "",
        """{contains: '"a''b" >> /c\\ (d) `e`'}""": "odd",
        """{role: button, name: '""a/b >> c'}""": "oddButton",
        """{role: button, name_pattern: '""./. >> c'}""": "oddButton",
        "{role: link, has_text: Account}": "account",
        '{role: link, name: "\\uf007 Account"}': "account",
        "{role: link, name: Acc}": "",
        r"{role: link, name_pattern: '.*Inbox \(\d+\)'}": "inbox",
        """'page.get_by_role("row", name="groups").get_by_role("button").click()'""": "addGroup",
        """'get_by_text(re.compile(r"^\\d ROWS", re.IGNORECASE)).first'""": "two",
        """'locator("tr").filter(has=page.get_by_text("Users")).nth(1).locator("button")'""": "addTwin",
        "{label: 'Name:'}": "name",
        "{placeholder: Your name}": "name",
        "{title: Who, test_id: n}": "name",
        "{css: p, nth: 2}": "odd",
        "{text: Add, within: {role: row, has_text: Group}}": "addGroup",
        "{text: Add, within: {role: row, has_text: group}}": "",
        "{role: button, name: Add, near: Users}": "addUser addTwin",
        "{role: button, name: Add, near: Groups}": "addGroup addListed",
        "{text: Add, near: Groups, within: {role: table}}": "addGroup",
        "{role: button, near: Groups, within: {role: listitem}}": "addListed",
        "{role: button, name: Add, near: Group}": "",
    }

    def ids(written: str) -> str:
        target = case_of(f"click: {written}").steps[0].target
        assert target is not None
        return str(locate(page, target).evaluate_all("(all) => all.map((one) => one.id).join(' ')"))

    assert {written: ids(written) for written in expected} == expected


def test_a_form_is_filled_in_and_sent(play: Play, site: Site, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WORD", "open")
    site.headers["Content-Security-Policy"] = "default-src 'self'"
    site.pages["/done"] = "<h1>Thanks</h1>"
    play(
        """<form action=/done>
          <label>Size <select name=size><option>Small<option value=l>Very  large</select></label>
          <label><input type=checkbox name=gift> Gift</label>
          <label><input type=checkbox name=news checked> News</label>
          <input type=password name=word placeholder=Word> <label>Name <input name=name value=old></label>
          <button>Send</button>""",
        "select: {role: combobox}, value: Very large",
        "check: Gift",
        "uncheck: {text: News}",
        "fill: Word, secret: WORD",
        "fill: Name, value: 007",
        "expect: {role: combobox}, value: Very large",
        "expect: Name, value: 007",
        "expect_checked: Gift",
        "expect_unchecked: News",
        "expect_focus: Name",
        "press: Enter",
        "expect_no: Send",
        "expect: Thanks",
        "expect_url: /done",
    )
    assert "/done?size=l&gift=on&word=open&name=007" in site.requests


def test_the_pointer_and_the_window(play: Play, page: Page) -> None:
    play(
        """<style>p button { display: none } p:hover button { display: inline }</style>
        <p><span>Row</span><button onclick="this.parentNode.remove()">Drop</button></p>
        <div ondblclick="this.textContent = innerWidth">Twice</div>""",
        "resize: 900x700",
        "hover: Row",
        "click: Drop",
        "dblclick: Twice",
    )
    assert page.inner_text("body").strip() == "900"


@pytest.mark.parametrize(
    "field",
    [
        "<input id=field value=old>",
        "<div id=field contenteditable>old</div>",
        "<div id=field onclick='this.lastChild.focus()'>Code<textarea style=opacity:0>old</textarea></div>",
    ],
    ids=["input", "contenteditable", "hidden-textarea"],
)
def test_type_replaces_the_text_with_real_keys(play: Play, page: Page, field: str) -> None:
    script = "keys = ''; onkeyup = (e) => { keys += e.key; text = e.target.value ?? e.target.innerText }"
    play(f"{field}<script>{script}</script>", "type: {css: '#field'}, value: new")
    assert page.evaluate("[keys.slice(-3), text]") == ["new", "new"]


@pytest.mark.parametrize(
    "row",
    [
        "<input type=checkbox style='opacity:0'>",
        "<input type=checkbox id=box><label for=box style='position:absolute;inset:0'>All</label>",
        "<input type=checkbox id=box style='position:absolute;left:-999px'><label for=box>All</label>",
        "<input type=checkbox onchange='this.remove()'>",
        "<input type=checkbox onchange='this.outerHTML = `<input type=checkbox>`'>",
        "<input type=checkbox onchange='this.checked = false; this.hidden = true'>",
        "<input type=checkbox onclick='setTimeout(() => this.checked = true, 100); return false'>",
        "<b role=checkbox aria-checked=false onclick='this.ariaChecked = true'>Box</b>",
    ],
    ids=["transparent", "covered", "off-screen", "removed", "redrawn", "reused", "late", "aria"],
)
def test_check_clicks_a_styled_or_vanishing_box_once(play: Play, page: Page, row: str) -> None:
    script = "clicks = 0; addEventListener('click', (e) => clicks += e.target.localName != 'label', true)"
    play(f"{row}<script>{script}</script>", "check: {role: checkbox}")
    assert page.evaluate("clicks") == 1


@pytest.mark.parametrize(
    "steps",
    [
        ["click: Go"],
        ["dblclick: Twice"],
        ["click: {role: textbox}", "press: Enter"],
        ["select: {role: combobox}, value: B"],
        ["check: {role: checkbox}"],
    ],
    ids=lambda steps: steps[-1].partition(":")[0],
)
def test_the_next_step_waits_for_a_new_page_to_load(play: Play, site: Site, steps: list[str]) -> None:
    site.pages["/next"] = """<button>Late</button><img src=/slow>
        <script>onload = () => document.querySelector("button").onclick = () => fetch("/clicked")</script>"""
    site.delays_s.update({"/next": 0.2, "/slow": 0.3})
    play(
        """<form action=/next onchange="this.submit()"><input><button>Go</button>
        <select><option>A<option>B</select><input type=checkbox></form>
        <p ondblclick="location = '/next'">Twice</p><button>Late</button>""",
        *steps,
        "click: Late",
        "goto: /next",
    )
    assert "/clicked" in site.requests


@pytest.mark.parametrize("attach", ["button.onclick = done", "button.form.addEventListener('submit', done)"])
def test_expect_ready_waits_for_a_late_handler(play: Play, page: Page, attach: str) -> None:
    play(
        f"""<form><button id=button>Go</button></form><script>
        const done = (event) => {{ event.preventDefault(); document.title = "handled" }};
        setTimeout(() => {attach}, 500)</script>""",
        "expect_ready: Go",
        "click: Go",
    )
    assert page.title() == "handled"


@pytest.mark.parametrize(
    ("html", "step", "message"),
    [
        ("<button>Save all</button>", "click: Save", 'no visible element matches; the page shows "Save all"'),
        (
            "<p>With tax, all comes to $1,700",
            "expect: {contains: $14.00}",
            'shows "With tax, all comes to $1,700"',
        ),
        ("<p id=state>On hold", "expect: {css: '#state', text: Shipped}", '} shows "On hold"'),
        ("<p title='It is on'>It is not on", "expect: {contains: It is on}", 'page shows "It is not on" ('),
        ("<p hidden>Save</p>", "expect: Save", "it is on the page, but not visible"),
        ("<p>Save<p>Save", "click: Save", "2 visible elements match"),
        ("<button disabled>Save</button>", "click: Save", "it is disabled"),
        ("<p>Save<div style='position:fixed;inset:0'>", "click: Save", "another element covers it"),
        ("<p>Save", "click: {text: Save, within: {role: row}}", "its container {role: row} is missing"),
        ("<p>Error", "expect_no: Error", "it is still shown"),
        ("<input value=12>", "expect: {role: textbox}, value: 2", 'it holds "12"'),
        ("<select><option>Red</select>", "select: {css: select}, value: red", 'its options are "Red"'),
        ("<input type=checkbox onclick='return false'>", "check: {css: input}", "is still unchecked"),
        ("<p>Box", "expect_unchecked: {text: Box}", "is no checkbox"),
        ("<input>", "expect_focus: {css: input}", "does not have the focus"),
        ("<p>Text", "type: {text: Text}, value: a", "does not take the focus"),
        ("<button>Go</button>", "expect_ready: Go", "has been given an event handler"),
        ("<p>Text", "expect_no: {css: 'p['}", "p["),
        ("<p></p>", "expect_no: ''", "names no element"),
        ("<input>", "expect_invalid: {css: input}", "marks it as invalid"),
        ("<button>Go</button>", "click: Go, accept: Sure", "no dialog opened"),
        (
            "<p onclick=\"confirm('Erase all?')\">Go",
            "click: Go, accept: Sure",
            'the dialog says "Erase all?"',
        ),
        ("<button>Go</button>", "click: Go, download: a.csv", "nothing was downloaded"),
        ("<a download=b.csv href=data:,b>Go</a>", "click: Go, download: a.csv", 'is called "b.csv"'),
        ("<button>Go</button>", "upload: Go, value: absent.png", "there is no file"),
        ("<p>Text", "tab: 2", "no such tab opened"),
        ("<p>Text", "drag: Text, to: Bin", "no visible elements match its `to`"),
        ("<p>Text", "click: {text: Go, frame: {title: Pay}}", "its frame {title: Pay} is missing"),
        ("<p>Text", "press: Entre", 'Unknown key: "Entre"'),
    ],
)
def test_a_failure_says_what_was_there(
    failure: Callable[..., str], html: str, step: str, message: str
) -> None:
    pattern = f"{step.partition(':')[0]} .*: .*{re.escape(message)}"
    assert re.search(pattern, failure(html, f"{step}, at: 2.5"))


@pytest.mark.parametrize("step", ["expect_no: Delete", "expect_url: /boom"])
def test_nothing_passes_on_an_error_page(failure: Callable[..., str], site: Site, step: str) -> None:
    site.statuses["/boom"] = 500
    assert "shows an error page" in failure("<a href=/boom>Delete</a>", "click: Delete", step)


def test_a_server_error_fails_goto(failure: Callable[..., str], site: Site) -> None:
    site.statuses["/"] = 500
    assert "with status 500" in failure("<p>Oops", "expect_no: Error")


@pytest.mark.parametrize(
    ("html", "last_step"),
    [
        ("<input type=password disabled>", "expect: Never"),
        ("<input type=number>", "expect: Never"),
        ("<input>", "expect: {css: input}, value: other"),
        ("<input oninput='out.textContent = `Hello ${this.value}`'><p id=out>", "expect: Hello p4ss w0rd"),
        (
            "<input oninput='history.pushState(0, 0, `?${new URLSearchParams({p: value})}`)'>",
            "expect_url: '?a'",
        ),
    ],
)
def test_no_failure_shows_a_secret(
    failure: Callable[..., str], monkeypatch: pytest.MonkeyPatch, html: str, last_step: str
) -> None:
    monkeypatch.setenv("WORD", PASSWORD)
    message = failure(html, "fill: {css: input}, secret: WORD", last_step)
    assert "p4ss" not in message.replace('expect "Hello p4ss w0rd"', "")


def test_a_case_without_goto_starts_at_the_base_url_itself(page: Page, site: Site) -> None:
    replay(page, case_of("goto: ''", "goto: b", "goto: /c"), f"{site.url}/app/a?x=1")
    replay(page, case_of("expect_url: ''"), f"{site.url}/app/a?x=2")
    pages = [path for path in site.requests if path != "/favicon.ico"]
    assert pages == ["/app/a?x=1", "/app/b", "/c", "/app/a?x=2"]


@pytest.mark.parametrize(
    ("url", "path", "same"),
    [
        ("/app/cart?x=1#top", "cart", True),
        ("/app/cart/", "cart", False),
        ("/app/cart", "/cart", False),
        ("/caf%C3%A9", "/café", True),
        ("/s?b=2&a=x+y", "/s?a=x y&b=2", True),
        ("/s?a=1&b=2", "/s?a=1", False),
        ("/s?a=1", "/s?", False),
        ("/#/active", "/#/active", True),
        ("/#/", "/#/active", False),
        ("/cart", "http://other.test/cart", False),
    ],
)
def test_what_expect_url_compares(url: str, path: str, same: bool) -> None:
    assert is_at(f"http://shop.test{url}", path, "http://shop.test/app/") == same


def test_a_twin_that_is_just_going_is_waited_for(play: Play) -> None:
    html = """<button id=old>Save</button><button onclick="innerText = 'Saved'">Save</button>
        <script>onload = () => setTimeout(() => old.remove(), 400)</script>"""
    play(html, "click: Save", "expect: Saved")
