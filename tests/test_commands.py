"""The `autotestai` command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import demo
from conftest import case
from pytest_autotestai.cases.model import Case, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.drafting.accounts import with_own_secret
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.records import StepRun
from pytest_autotestai.workspace.project import Project

RECORDINGS = Path(__file__).parents[1] / "recordings"
GUESS = Step("click", Target(plain="Save")).as_guess().guess


def test_list_puts_the_doubtful_first_and_names_what_is_broken(project, monkeypatch):
    project.sidecar("recordings/a.yaml", case("fine"), case("clean", "draft"))
    project.sidecar(
        "tests/b.yaml", case("unsure", "draft", more="review: [Hard to read]").replace("A case", '"\\e[2J"')
    )
    project.write("recordings/cassette.yaml", "interactions: [")
    project.write("recordings/new.mp4", "x")
    listed = project.command("list", "--json")
    assert (listed.ret, [each["id"] for each in json.loads(str(listed.stdout))]) == (
        0,
        ["unsure", "clean", "fine"],
    )
    listed.stderr.fnmatch_lines(["*Not read yet: recordings/new.mp4"])

    project.write("recordings/broken.yaml", "autotestai: 1\ncasse: []")
    table = project.command("list")
    assert (table.ret, "\x1b" in str(table.stdout)) == (1, False)
    table.stdout.fnmatch_lines(["CASE*STATUS*", "tests/b.yaml::unsure *draft*"])
    table.stderr.fnmatch_lines(["*broken.yaml:2:*Did you mean `cases`?"])
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[32mapproved" in str(project.command("list").stdout)


def test_approve_changes_one_word_and_refuses_what_proves_nothing(project):
    sidecar = project.sidecar(
        "recordings/a.yaml",
        case("good", "draft\t# mine"),
        case("guessed", "draft", f"[{{click: Save, guess: '{GUESS}'}}, expect: Saved]"),
        case("idle", "draft", "[click: Save]"),
    )
    before = sidecar.read_text()
    result = project.command(
        "approve", "guessed", "recordings/a.yaml::idle", "recordings/a.yaml", "godo", "good"
    )
    assert result.ret == 1
    result.stderr.fnmatch_lines(
        [
            "*`guessed`*holds guesses, in step 1*",
            "*`idle`*no expectation*",
            "*several cases*",
            "*Did you mean `good`?",
        ]
    )
    assert sidecar.read_text() == before.replace("draft\t# mine", "approved\t# mine")
    assert project.command("reject", "idle").ret == 0
    assert sidecar.read_text().count("status: rejected") == 1
    assert project.command("approve").ret == 2


def test_approve_warns_of_a_failed_run_but_not_of_a_deleted_cases(project):
    steps = "[{click: Save, at: 1}, expect: Saved]"
    filmed = "recording: {{file: a.mp4, sha256: {}}}".format
    path = project.sidecar(
        "recordings/a.yaml",
        *(case(name, "draft", steps, filmed("a" * 64)) for name in ("kept", "filmed")),
        case("written", "draft", "[goto: /, expect: Saved]"),
    )
    runs = Project.around([path]).runs
    for each in Sidecar(path, "a").load():
        log = RunLog(runs.start(path, each, "chromium"), takes_pictures=False)
        log.record.steps["click at 1"] = StepRun("click", state="done", picture="1.jpg")
        (log.record.folder / "1.jpg").touch()
        log.finish(each, "stopped", "The button is missing")
    project.sidecar(
        "recordings/a.yaml",
        case("kept", "draft", steps.replace("Saved", "Stored"), filmed("a" * 64)),
        case("filmed", "draft", steps, filmed("b" * 64)),
        case("written", "draft", "[goto: /, expect: Gone]").replace("A case", "Another"),
    )
    result = project.command("approve", "kept", "filmed", "written")
    assert (result.ret, path.read_text().count("status: approved")) == (0, 3)
    assert result.errlines == [
        "autotestai: Warning about recordings/a.yaml::kept: "
        "Its last run stopped, and it has not run since it was edited.",
        "The button is missing",
    ]
    folders = [runs.start(path, each, "chromium").folder for each in Sidecar(path, "a").load()]
    assert [(folder / "1.jpg").exists() for folder in folders] == [True, False, False]


def test_a_new_take_is_shown_against_the_case_that_it_retires(project):
    project.sidecar(
        "recordings/a.yaml",
        case("a", steps="[{click: Save, at: 1}, expect: Saved]"),
        case("a-2", "draft", "[{click: Save, at: 3}, click: Sure, expect: Stored]", "replaces: a"),
    )
    project.command("show", "a-2").stdout.fnmatch_lines(
        ["Against `a`*", '    click "Save"', '  - expect "Saved"', '  + click "Sure"', '  + expect "Stored"'],
        consecutive=True,
    )
    project.command("approve", "recordings/a.yaml").stdout.fnmatch_lines(
        ["*a-2 is approved. `a` is skipped*"]
    )
    project.command("list").stdout.fnmatch_lines(["*::a  *replaced*"])


def test_a_long_recording_is_read_split_and_rehearsed_in_parts(project):
    project.video("recordings/shop.mp4", RECORDINGS / "checkout.mp4")
    project.write("recordings/empty.mp4", b"")
    read = project.command("read")
    assert read.ret == 1
    read.stdout.fnmatch_lines(["recordings/shop.yaml::shop: draft, * steps.*"])
    read.stderr.fnmatch_lines(["autotestai: empty.mp4 is empty*"])
    (project.path / "recordings/empty.mp4").unlink()

    project.command("split", "shop", "0:59").stderr.fnmatch_lines(
        ["*Nothing is done between 59 s and the end*"]
    )
    assert project.command("split", "shop", "2.8").ret == 0
    with demo.serve() as shop:
        project.run("--base-url", shop.url).assert_outcomes(skipped=1, xpassed=2)
        assert project.command("approve", "shop-1", "shop-2").ret == 0
        project.run("--base-url", shop.url, "-k", "shop-2").assert_outcomes(passed=1)
        assert [order.delivery.city for order in shop.store.orders] == ["Galway"] * 2
    assert "Stoneware teapot was added" in str(project.command("show", "shop-1").stdout)


def test_each_account_gets_a_secret_of_its_own():
    def sign_in(account, secret="AUTOTESTAI_PASSWORD"):
        field = Target(plain="Field")
        return Case(
            "a", "A", "draft", (Step("fill", field, value=account), Step("fill", field, secret=secret))
        )

    known = [sign_in("admin@example.com"), sign_in("user1", "FIRST")]
    secrets = {
        account: with_own_secret(sign_in(account), known).steps[1].secret
        for account in ("admln@example.com", "user1", "user2")
    }
    assert secrets == {
        "admln@example.com": "AUTOTESTAI_PASSWORD",
        "user1": "FIRST",
        "user2": "AUTOTESTAI_PASSWORD_USER2",
    }
    assert with_own_secret(sign_in("user2"), []).steps[1].secret == "AUTOTESTAI_PASSWORD"


def test_the_command_works_where_pytest_loads_no_plugins_by_itself(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "pytest_autotestai", "list"],
        cwd=tmp_path,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
