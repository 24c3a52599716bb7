"""Fixtures, marks, sign-ins and earlier cases."""

import json

import pytest

from conftest import case
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.following import with_values
from pytest_autotestai.cases.format.step_parsing import parse_step

QUICK = ("-o", "autotestai_step_timeout=2")
HOME = """<script>const user = localStorage.user; if (!user) location = "/login"</script>
    <script>document.write(`<p>Hello ${user}`)</script>"""
LOGIN = """<input placeholder=User id=user><input placeholder=Word type=password id=word>
    <button onclick="fetch(`/in?${user.value}:${word.value}`).then(() => {
        localStorage.user = user.value; location = '/' })">Sign in</button>"""
ACCOUNTS = case(
    "sign-in",
    steps="[{fill: User, value: ada, example: user}, {fill: Word, secret: ADA, example: word}, click: Sign in, expect: Hello ada]",
    more="examples: {ada: {user: ada, word: ADA}, bob: {user: bob, word: BOB}}",
)


def test_each_account_signs_in_once_with_its_own_secret(project, site, monkeypatch):
    monkeypatch.setenv("ADA", "first-secret")
    monkeypatch.setenv("BOB", "second-secret")
    site.pages |= {"/": HOME, "/login": LOGIN}
    project.sidecar("recordings/accounts.yaml", ACCOUNTS)
    project.write("recordings/_folder.yaml", "autotestai: 1\nsigned_in: accounts.yaml")
    state = {
        "cookies": [],
        "origins": [{"origin": site.url, "localStorage": [{"name": "user", "value": "eve"}]}],
    }
    project.write("recordings/inner/eve.json", json.dumps(state))
    project.sidecar(
        "recordings/inner/a.yaml",
        case("one", steps="[expect: Hello ada]"),
        case("two", steps="[expect: Hello bob]", more="signed_in: ../accounts.yaml::sign-in[bob]"),
        case("three", steps="[expect: Hello ada]"),
        case("stored", steps="[expect: Hello eve]", more="signed_in: eve.json"),
        case("out", steps="[expect_url: /login]", more="signed_in: no"),
    )
    project.run("recordings/inner", "--base-url", site.url).assert_outcomes(passed=5)
    assert [path for path in site.requests if "/in?" in path] == [
        "/in?ada:first-secret",
        "/in?bob:second-secret",
    ]
    project.run("recordings/accounts.yaml", "--base-url", site.url).assert_outcomes(passed=2)


def test_a_wrong_reference_is_named_and_touches_nothing(project, site):
    project.sidecar(
        "recordings/a.yaml",
        case("misspelt", more="after: unsur"),
        case("unsure", "rejected"),
        case("early", more="after: unsure"),
        case("round", more="after: round"),
        case("absent", more="signed_in: gone.yaml"),
        case("stateless", more="signed_in: gone.json"),
        case("marked", more="marks: [slwo]"),
    )
    project.sidecar("recordings/inner/b.yaml", case("b"))
    project.write("recordings/inner/_folder.yaml", "autotestai: 1\nfixture: [db]")
    result = project.run("--base-url", site.url, "--strict-markers")
    result.assert_outcomes(failed=7, skipped=1)
    for message in (
        "Did you mean `unsure`?",
        "a.yaml::unsure, which is not approved",
        "back to itself",
        "recordings/gone.yaml, which is missing",
        "--save-storage recordings/gone.json",
        "`slwo` is not among pytest's `markers`",
        "inner/_folder.yaml:2: a folder's file has the unknown key `fixture`. Did you mean `fixtures`?",
    ):
        assert message in str(result.stdout)
    assert site.requests == []


def test_a_folder_and_a_case_ask_for_fixtures_marks_and_a_browser(project, site):
    site.pages["/"] = (
        "<script>document.write(`<p>${navigator.language} ${innerWidth} ${document.cookie}`)</script>"
    )
    project.write("pytest.ini", "[pytest]\nmarkers =\n  slow: takes long\n  shop")
    fixtures = (
        f"@pytest.fixture\ndef {name}(context, base_url):\n"
        f"    context.add_cookies([{{'name': '{name}', 'value': '1', 'url': base_url}}])\n"
        for name in ("stock", "sale")
    )
    project.write("conftest.py", "import pytest\n" + "".join(fixtures))
    folder = "autotestai: 1\nfixtures: [stock]\nmarks: [shop]\nbrowser: {locale: fr-FR, viewport: 700x500}"
    project.write("recordings/_folder.yaml", folder)
    own = "fixtures: [sale]\nmarks: [slow]\nbrowser: {viewport: 900x500}"
    project.sidecar(
        "recordings/a/b.yaml", case("a", steps="[expect: fr-FR 900 stock=1; sale=1]", more=own), case("b")
    )
    project.run("--base-url", site.url, "-m", "slow and shop").assert_outcomes(passed=1, deselected=1)


def test_drafts_are_proposed_for_what_a_form_forbids(project, site):
    site.pages["/"] = """<form action=/thanks><label>Name <input required></label><label>Note <input></label>
        <label>Email <input type=email></label><button>Send</button></form>"""
    site.pages["/thanks"] = "<p>Thanks"
    fills = "{fill: Name, value: Ada}, {fill: Note, value: Hi}, {fill: Email, value: ada@example.com}"
    project.sidecar("recordings/a.yaml", case("a", steps=f"[{fills}, click: Send, expect: Thanks]"))
    result = project.run("--base-url", site.url, "--autotestai-propose")
    result.stdout.fnmatch_lines(["New drafts*: a-without-name, a-malformed-email"])
    project.run("--base-url", site.url, "--autotestai-propose").assert_outcomes(passed=1, xpassed=2)
    site.pages["/"] = site.pages["/"].replace("required", "").replace("type=email", "")
    project.run("--base-url", site.url, *QUICK).assert_outcomes(passed=1, xfailed=2)


@pytest.mark.parametrize(
    ("later", "followed"),
    [
        ("expect: Shift 2 was added", 'expect "Day was added"'),
        ("expect: Shift 20, Shift 2.5", 'expect "Shift 20, Shift 2.5"'),
        (
            "click: {text: Edit, within: {role: row, has_text: Shift 2}}",
            "click {text: Edit, within: {role: row, has_text: Day}}",
        ),
        ("{fill: Shift 2, value: Shift 2}", 'fill "Shift 2" with "Day"'),
        ("{fill: Note, value: About Shift 2}", 'fill "Note" with "About Shift 2"'),
    ],
)
def test_later_steps_follow_a_value_only_where_they_quote_it(later, followed):
    steps = [parse_step("{fill: Name, value: Shift 2}"), parse_step(later)]
    assert describe(with_values(steps, {0: "Day"})[1]) == followed


def test_values_and_fixtures_carry_over_and_an_empty_example_proves_nothing(project, site):
    site.pages["/"] = """<input placeholder=Name oninput="out.innerText = `Made ${value}`"><p id=out>"""
    project.write(
        "conftest.py",
        "import pytest\n@pytest.fixture\ndef stock(page, base_url): page.goto(base_url + '/stock')",
    )
    entry = "{fill: Name, value: Night, %s}"
    project.sidecar(
        "recordings/a.yaml",
        case("first", steps=f"[{entry % 'unique: true'}, expect: Made Night]", more="fixtures: [stock]"),
        case("then", steps="[expect: Made Night]", more="after: first"),
        case(
            "rows",
            steps=f"[{entry % 'example: n'}, expect: {{contains: Night}}]",
            more='examples: {no: {n: ""}, ok: {n: Day}}',
        ),
    )
    project.run("--base-url", site.url).assert_outcomes(passed=3, failed=1)
    assert site.requests.count("/stock") == 2
    project.command("list").stdout.fnmatch_lines(["*::rows *failed*"])
