"""A case fails when its write does, and says when it passes over an error of the app."""

import pytest
from test_export import exported

from conftest import case
from pytest_autotestai.cases.format.step_parsing import parse_step
from pytest_autotestai.errors import BrokenSidecar
from pytest_autotestai.replay.requests import sends

QUICK = ("-o", "autotestai_step_timeout=1.5")
# Looks the same whatever the server says.
SETTINGS = """<label><input type=checkbox onchange="fetch(`/users/17/${this.name}`, {method: 'PUT'})" name=NAME>News</label>
    <p>Welcome"""


def test_a_write_must_be_sent_and_answered_as_written_in_replay_and_in_the_export(project, site):
    statuses = {"saved": 204, "crashed": 500, "forbidden": 403, "meant": 422, "lenient": 200, "slow": 200}
    for name, status in statuses.items():
        site.pages[f"/{name}"] = SETTINGS.replace("NAME", name)
        site.statuses[f"/users/17/{name}"] = status
    site.pages["/unsent"] = SETTINGS.replace("NAME", "elsewhere")
    site.delays_s["/users/17/slow"] = 4

    def ticking(name):
        refused = ", refused: 422" * (name in ("meant", "lenient"))
        steps = f"[goto: /{name}, {{check: News, sends: PUT /users/*/{name}{refused}}}, expect: Welcome]"
        return case(name, steps=steps)

    project.write("pytest.ini", "[pytest]\nautotestai_step_timeout = 1.5")
    project.sidecar("recordings/a.yaml", *map(ticking, [*statuses, "unsent"]))
    for result in (project.run("--base-url", site.url), exported(project, site.url)):
        result.assert_outcomes(passed=2, failed=5)
        result.stdout.fnmatch_lines(
            [
                "*PUT /users/*/crashed was answered with status 500*",
                "*PUT /users/*/forbidden was answered with status 403*",
                "*PUT /users/*/lenient was answered with status 200*",
                "*PUT /users/*/slow got no answer*",
                "*the page did not send PUT /users/*/unsent*",
            ]
        )
        result.stdout.no_fnmatch_line("*the app had errors*")


def test_the_time_for_a_write_begins_when_its_step_is_done(page, site):
    page.context.set_default_timeout(2000)
    site.pages |= {"/": "<p>Welcome", "/save": ""}
    page.goto(site.url)
    with sends(page, site.url, "POST /save"):
        page.wait_for_timeout(2100)  # as a step that waits for its target does
        page.evaluate("setTimeout(() => fetch('/save', {method: 'POST'}), 100)")
    assert "/save" in site.requests


def test_a_case_that_passes_over_errors_says_so_and_a_setting_fails_it(project, site):
    late = "<p id=out></p><script>fetch('{}', {{method: '{}'}}).then(() => out.append('Welcome'))</script>"
    site.pages |= {
        "/crash": late.format("/500", "GET"),
        "/refusal": late.format("/403", "POST"),
        "/script": "<script>undefinedName()</script>Welcome",
        "/clean": late.format("/403", "GET"),
    }
    site.statuses |= {"/500": 500, "/403": 403}
    names = ("clean", "crash", "refusal", "script")
    project.sidecar("recordings/a.yaml", *(case(n, steps=f"[goto: /{n}, expect: Welcome]") for n in names))
    result = project.run("--base-url", site.url, "--autotestai-report=report.html", "-n", "2")
    result.assert_outcomes(passed=4)
    errors = ["*GET */500: 500", "*POST */403: 403", "*Uncaught ReferenceError: undefinedName*"]
    result.stdout.fnmatch_lines(["*= autotestai =*", *errors, "*autotestai_app_errors = fail"])
    result.stdout.no_fnmatch_line("*`clean`*")
    assert (project.path / "report.html").read_text().count("the app had errors") == 3
    project.run("--base-url", site.url, "-o", "autotestai_app_errors=fail").assert_outcomes(
        passed=1, failed=3
    )


def test_an_error_page_is_seen_though_the_clock_is_frozen(project, site):
    site.pages |= {"/": "<a href=/broken>Go on</a>", "/broken": "Oops"}
    site.statuses["/broken"] = 500
    clock = "browser: {clock: '2031-05-14T09:30'}"
    endings = ("expect_url: /broken", "expect_no: Go on")
    project.sidecar(
        "recordings/a.yaml",
        *(case(f"c{n}", steps=f"[click: Go on, {e}]", more=clock) for n, e in enumerate(endings)),
    )
    project.run("--base-url", site.url, *QUICK).assert_outcomes(failed=2)
    exported(project, site.url).assert_outcomes(failed=2)


def test_counts_and_texts_in_order_in_replay_and_in_the_export(project, site):
    rows = "".join(f"<tr><td>Invoice {number}<td>2 items" for number in (12, 3, 1))
    site.pages["/"] = f"<table>{rows}<tr hidden><td>Invoice 7</table>"
    expectations = {
        "right": "count: 3, in_order: [Invoice 12, Invoice 1]",
        "count": "count: 4",
        "order": "in_order: [Invoice 1, Invoice 3]",
        "hidden": "in_order: [Invoice 3, Invoice 7]",
    }
    project.write("pytest.ini", "[pytest]\nautotestai_step_timeout = 1")
    project.sidecar(
        "recordings/a.yaml",
        *(case(n, steps=f"[{{expect: {{css: tr}}, {e}}}]") for n, e in expectations.items()),
    )
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=1, failed=3)
    result.stdout.fnmatch_lines(
        ["*4 times: 3 visible elements match*", '*the matches hold "Invoice 12 2 items", "Invoice 3*']
    )
    exported(project, site.url).assert_outcomes(passed=1, failed=3)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{click: Save, sends: /orders}", "a method and a path"),
        ("{click: Save, sends: 'POST /orders?new=1'}", "no host or query"),
        ("{click: Save, refused: 403}", "needs `sends`"),
        ("{click: Save, sends: POST /a, refused: 200}", "from 400 to 599"),
        ("{expect: Row, count: 0}", "use `expect_no`"),
        ("{expect: Row, in_order: [Lamp]}", "two texts or more"),
        ("{expect: Row, value: a, count: 2}", "not both"),
    ],
)
def test_a_key_that_makes_no_sense_is_refused(step, cause):
    with pytest.raises(BrokenSidecar, match=cause):
        parse_step(step)
