"""Verdicts, repairs and bug recordings, through real pytest runs."""

import json
from xml.etree import ElementTree

import pytest

from conftest import case
from pytest_autotestai.diagnosis.meanings import means_something_else

QUICK = ("-o", "autotestai_step_timeout=1.5")
CLUES = """clues:
  fill at 1: {tag: input, markup: id=group, after: New group, before: Cancel, place: top left}
  click at 2: {tag: button, markup: id=go, after: Cancel, before: Help, place: top left}"""


def form(button="<button id=go onclick=save()>Save</button>", label="Name", save="out.innerText = 'Saved'"):
    return f"""<h1>New group</h1><label for=group>{label}</label> <input id=group> <button>Cancel</button> {button}
        <a href=/help>Help</a><p id=out role=alert></p><script>function save() {{ {save} }}</script>"""


def saving(name):
    steps = "{fill: {label: Name}, value: Night, at: 1}, {click: {role: button, name: Save}, at: 2}, expect: Saved"
    return case(name, steps=f"[goto: /{name}, {steps}]", more=CLUES)


def install(project, site, pages):
    site.pages |= {f"/{name}": html for name, html in pages.items()}
    return project.sidecar("recordings/a.yaml", *map(saving, pages))


def test_each_failure_gets_its_verdict_with_the_evidence(project, site, page):
    pages = {
        "server-error": form(save="console.error('Could not save'); fetch('/api?token=abc')"),
        "signed-out": "<label>User <input></label><label>Password <input type=password></label>",
        "target-changed": form("<button id=go>Store</button>"),
        "target-ambiguous": form("<button id=go>Save</button><button>Save</button>"),
        "target-covered-or-disabled": form("<button id=go disabled>Save</button>"),
        "result-already-present": form(save="out.innerText = 'Die Gruppe Night gibt es schon'"),
        "result-missing": form(save="nothing()"),
    }
    site.statuses["/api"] = 500
    sidecar = install(project, site, pages)
    result = project.run(
        "--base-url", site.url, "--junitxml=out.xml", "--autotestai-report=r/out.html", "-n2", *QUICK
    )
    result.assert_outcomes(failed=len(pages))
    messages = {
        each.get("name").removesuffix("[chromium]"): each.find("failure").get("message")
        for each in ElementTree.parse(project.path / "out.xml").iter("testcase")
    }
    verdicts = {name: message.split("`: ")[1].split(".")[0] for name, message in messages.items()}
    assert verdicts == {name: name.replace("-", " ").capitalize() for name in pages}
    line = (
        sidecar.read_text()
        .splitlines()
        .index(next(x for x in sidecar.read_text().splitlines() if "/server-error" in x))
    )
    assert f"Written:   recordings/a.yaml:{line + 1}\n  Console:   Could not save" in messages["server-error"]
    assert f"Request:   GET {site.url}/api: 500" in messages["server-error"]
    assert 'refuses "Night", from step 2' in messages["result-already-present"]
    assert "Uncaught ReferenceError" in messages["result-missing"]

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((project.path / "r/out.html").as_uri())
    changed = page.locator("details", has_text="::target-changed")
    assert "· target changed" in changed.locator("summary").inner_text()
    assert [step.get_attribute("data-state") for step in changed.locator("li").all()] == [
        "done",
        "done",
        "failed",
        "not reached",
    ]
    assert changed.locator("img").count() == 3
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []


def test_a_repair_is_proposed_once_for_all_cases_and_applied_only_on_request(project, site):
    renamed = form("<a id=go href=# onclick=save()>Speichern</a>", label="Group name")
    sidecar = install(
        project, site, {"one": renamed, "two": renamed, "reworded": form(save="out.innerText = 'Saved!'")}
    )
    before = sidecar.read_text()
    result = project.run(
        "--base-url", site.url, "--autotestai-repair", "-n2", "-p", "no:cacheprovider", *QUICK
    )
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(
        ["Proposed repairs: 2. Questions about changed text: 1. See autotestai-repairs.json."]
    )
    project.command("repair").stdout.fnmatch_lines(
        [
            "  - click {role: button, name: Save}",
            "  + click {role: link, name: Speichern}",
            "  The page: *.jpg",
        ]
    )
    assert sidecar.read_text() == before
    proposals = json.loads((project.path / "autotestai-repairs.json").read_text())["proposals"]
    assert all(("the rest of its case passed" in each["why"]) != each["is_question"] for each in proposals)
    partial = project.run("--base-url", site.url, "--autotestai-repair", "-k", "reworded", *QUICK)
    partial.stdout.fnmatch_lines(["Proposed repairs: 2. Questions about changed text: 1.*"])

    project.command("repair", "--yes").stdout.fnmatch_lines(
        ['  + expect "Saved!"', "Left as it is.", "1 left*"]
    )
    project.run("--base-url", site.url, *QUICK).assert_outcomes(passed=2, failed=1)
    project.command("repair", answers="y\n")
    project.run("--base-url", site.url, "--autotestai-repair").assert_outcomes(passed=3)
    assert not (project.path / "autotestai-repairs.json").exists()


def test_a_real_fault_gets_no_proposal_and_no_other_control_is_tried(project, site):
    harm = "onclick=\"fetch('/harm'); save()\""
    pages = {
        "removed": form(f"<button id=more {harm}>Save and add another</button>"),
        "opposite": form(f"<button id=go {harm}>Delete</button>"),
        "icon": form(f"<button class=trash {harm}>🗑</button>"),
        "dead": form("<button id=go>Store</button>"),
        "two-alike": form(f"<button {harm}>Save it</button><button {harm}>Save up</button>"),
    }
    install(project, site, pages)
    rows = "".join(f"<tr><td>{name}<td><button class=x {harm}>Remove</button>" for name in ("Desk", "Chair"))
    site.pages["/rows"] = form(f"<table><tr><td>Lamp<td>{rows}</table>")
    step = "{click: {role: button, name: Remove, within: {role: row, has_text: Lamp}}, at: 1}"
    clues = "clues: {click at 1: {tag: button, markup: class=x, after: Lamp, before: Desk, place: top left}}"
    project.sidecar(
        "recordings/b.yaml", case("row", steps=f"[goto: /rows, {step}, expect: Saved]", more=clues)
    )
    project.run("--base-url", site.url, "--autotestai-repair", *QUICK).assert_outcomes(failed=6)
    assert "/harm" not in site.requests
    assert not (project.path / "autotestai-repairs.json").exists()


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("Save", "Delete", True),
        ("Save", "Don't save", True),
        ("Speichern", "Löschen", True),
        ("Log in", "Log out", True),
        ("Delete", "Delete all", True),
        ("Unsubscribe from news", "Subscribe to news", True),
        ("Disable user", "Enable user", True),
        ("Delete comment", "Delete account", True),
        ("Next", "Previous", True),
        ("Continue", "class=btn.iconTrash", True),
        ("Save", "Apply changes", False),
        ("Remove", "Löschen", False),
        ("Log in", "Sign in", False),
        ("Address book", "Contacts", False),
    ],
)
def test_what_means_something_else(old, new, differs):
    assert means_something_else(old, new) == differs


def test_a_bug_is_xfail_only_at_its_own_expectation(project, site):
    site.pages["/"] = "<button>Add</button><p>Total 20"
    bug = "{expect: Total %d, bug: The discount is ignored}"
    project.sidecar(
        "recordings/a.yaml",
        case("open", steps=f"[click: Add, {bug % 18}]"),
        case("elsewhere", steps=f"[click: Buy, {bug % 18}]"),
        case("built-on", steps="[expect: Add]", more="after: open"),
        case("renamed", steps=f"[click: {{role: button, name: ADD}}, {bug % 18}]"),
        case("mended", steps=f"[click: Add, {bug % 20}]"),
    )
    result = project.run("--base-url", site.url, "--autotestai-repair", *QUICK)
    result.assert_outcomes(xfailed=1, failed=4)
    result.stdout.fnmatch_lines(
        ["*`mended`: THE BUG IS FIXED: The discount is ignored*", "4 cases failed, 1 known bug"]
    )


def test_nothing_that_a_run_leaves_holds_a_secret(project, site, monkeypatch):
    monkeypatch.setenv("WORD", 'hunter2!@ ü&"/secret')
    site.pages["/"] = """<input type=password placeholder=Word id=word><p id=out></p><button>Go on</button>
        <script>word.oninput = () => { console.error(out.innerText = `Hello ${encodeURI(word.value)}`); fetch(`/${word.value}`) }</script>"""
    steps = "[{fill: Word, secret: WORD}, {click: {role: button, name: Go On}, at: 1}, expect: Hello hunter-secret]"
    project.sidecar("recordings/a.yaml", case("a", steps=steps))
    options = ("--autotestai-repair", "--autotestai-report=out.html", "--junitxml=out.xml")
    result = project.run("--base-url", site.url, *options, *QUICK)
    result.stdout.fnmatch_lines(["  Console:   Hello ***", "  Request:   GET http://*/[*][*][*]: 404"])
    assert "hunter2" not in str(result.stdout)
    left = [path for path in project.path.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()]
    assert left == []
    assert json.loads(str(project.command("list", "--json").stdout))[0]["verdict"] == "target changed"


def test_the_link_of_the_next_row_is_not_tried_when_one_is_gone(project, site):
    rows = (("priya", "Priya Nair"), ("kenji", "Kenji Sato"))
    site.pages["/"] = "<table><tr><th>user" + "".join(
        f"<tr><td><a href=/edit>{login}</a><td>{name}" for login, name in rows
    )
    site.pages["/edit"] = "<h1>Edit user</h1>"
    steps = "[goto: /, {click: {role: link, name: tom}, at: 1}, expect: Edit user]"
    clues = "clues:\n  click at 1: {tag: a, markup: /edit, after: user, before: Tom Baker, place: top left}"
    project.sidecar("recordings/a.yaml", case("edit", steps=steps, more=clues))
    project.run("--base-url", site.url, "--autotestai-repair", *QUICK).assert_outcomes(failed=1)
    assert "/edit" not in site.requests


def test_a_field_is_no_repair_for_the_button_of_the_same_name(project, site):
    site.pages["/"] = "<h1>Tickets</h1><input aria-label=Search><p>All of them</p>"
    steps = "[goto: /, {click: {role: button, name: Search}, at: 1}, expect: All of them]"
    clues = "clues:\n  click at 1: {tag: input, after: Tickets, before: All of them, place: top left}"
    project.sidecar("recordings/a.yaml", case("search", steps=steps, more=clues))
    result = project.run("--base-url", site.url, "--autotestai-repair", *QUICK)
    result.assert_outcomes(failed=1)
    result.stdout.no_fnmatch_line("Proposed repairs: 1*")
