"""A failure names its true cause, in time, and no repair hides a fault."""

import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import Error

import demo
from conftest import case
from demo import pages
from pytest_autotestai.diagnosis.labels import is_broken
from pytest_autotestai.diagnosis.meanings import has_gained_a_word, may_be_bad_news
from pytest_autotestai.diagnosis.sketch import Sketch
from pytest_autotestai.locating.clues import clues_of
from pytest_autotestai.locating.snapshot import MARKUP_OF, evaluate_elements, take_snapshot
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.verbs import Hands

QUICK = ("-o", "autotestai_step_timeout=1.5")
REPAIRS = "autotestai-repairs.json"
# The first page of a busy machine's browser may take longer than the steps that are meant to fail.
PATIENT_START = """
    import pytest

    @pytest.fixture(autouse=True)
    def patient(page):
        page.set_default_navigation_timeout(20_000)
"""


def failures(project, url, *options):
    """The message of each case that fails, by its id."""
    project.write("conftest.py", PATIENT_START)
    project.run("--base-url", url, "--junitxml=out.xml", *QUICK, *options)
    return {
        each.get("name").removesuffix("[chromium]"): failure.text.split("`: ", 1)[1]
        for each in ElementTree.parse(project.path / "out.xml").iter("testcase")
        if (failure := each.find("failure")) is not None
    }


def proposed(project):
    proposals = json.loads((project.path / REPAIRS).read_text())["proposals"]
    return {each["case"]: each["new"] for each in proposals}


ORDERING = """[goto: "/products/enamel-camp-mug?fault=FAULT", {click: {role: button, name: Add to cart}, at: 1},
  {click: {role: link, name: Go to checkout}, at: 2}, {fill: Full name, value: Sam Lee, at: 3},
  {fill: Street, value: Elm Row, at: 4}, {fill: City, value: Cork, at: 5}, {select: {css: select}, value: Ireland, at: 6},
  {click: {role: button, name: Place order}, at: 7}, expect: {contains: Sam Lee}]"""
CLUES = """clues:
  click at 2: {tag: a, markup: /checkout, after: "Total: $14.00", before: A sample shop. Nothing here…, place: middle right}
  click at 7: {tag: button, after: Wrap it as a gift, before: Order summary, place: middle left}"""
SIGNING_IN = """[goto: "/sign-in?fault=password", {fill: Email, value: demo@example.com, at: 1},
  {fill: Password, secret: WORD, at: 2}, {click: Continue, at: 3}, expect: "Welcome back, Sam."]"""


def with_faults(method, path, request):
    """The shop, with the fault that its visitor's first address names."""
    fault = vars(request.visitor).setdefault("fault", request.fields.get("fault"))
    match fault, method, path:
        case "payment", "POST", "/checkout":
            return pages._render(request, "checkout.html", error="Your payment could not be taken.")
        case "dropped", "POST", "/checkout":
            raise ConnectionError
        case "renamed-and-crash", "POST", "/checkout":
            return pages.Response(500, "Oops")
        case "unstored", "POST", "/cart/add":
            return pages._redirect(request, "/cart", "Enamel camp mug was added to your cart.")
        case "password", "POST", "/sign-in":
            request.fields["password"] = ""
    response = pages.respond(method, path, request)
    label = {"renamed": "Buy now", "renamed-and-crash": "Buy now", "harmful": "Cancel"}.get(
        fault, "Place order"
    )
    return replace(response, body=response.body.replace("Place order", label))


def test_faults_in_the_shop_get_their_true_causes(project, monkeypatch):
    monkeypatch.setattr("demo.server.respond", with_faults)
    monkeypatch.setenv("WORD", demo.PASSWORD)
    faults = ("payment", "dropped", "unstored", "renamed", "renamed-and-crash", "harmful")
    cases = (case(fault, steps=ORDERING.replace("FAULT", fault), more=CLUES) for fault in faults)
    project.sidecar("recordings/a.yaml", *cases, case("password", steps=SIGNING_IN))
    with demo.serve() as shop:
        said = failures(project, shop.url, "--autotestai-repair", "-n2")

    assert said["payment"].startswith("Result missing. Step 9")
    assert 'App says:  "Your payment could not be taken."' in said["payment"]
    assert said["dropped"].startswith("Server error.")
    assert "The app dropped POST /checkout without an answer. Look at its log." in said["dropped"]
    assert said["unstored"].startswith("Result missing. Step 3")
    assert (
        "So step 2, click {role: button, name: Add to cart}, seems to have had no effect" in said["unstored"]
    )
    assert said["password"].startswith("Signed out.")
    assert 'App says:  "That email and password don\'t match."' in said["password"]
    assert (
        '"Cancel" has ' in said["harmful"] and "not tried, since it may do something else" in said["harmful"]
    )
    assert list(proposed(project)) == ["renamed"] and "Buy now" in proposed(project)["renamed"]

    first, second = said["renamed-and-crash"].split("\nA repair was tried")
    assert first.startswith("Target changed. Step 8")
    assert "Server error. Step 9" in second and "POST /checkout with status 500" in second
    runs = [json.loads(file.read_text()) for file in project.path.rglob("renamed-and-crash*/run.json")]
    assert [[run["steps"][key]["state"] for key in run["order"][-2:]] for run in runs] == [
        ["failed", "failed"]
    ]


def test_a_case_ends_whatever_its_page_does_and_the_next_one_runs(project, site):
    site.delays_s["/never"] = 600
    site.pages |= {
        "/link": "<a href=/never>Go on</a>",
        "/loop": "<button onclick='setTimeout(() => { for (;;); })'>Go on</button>",
        # Drawn only in view, or loading it would take longer than a step may.
        "/rows": "<div style='content-visibility: auto'><b>Row</b><button>Go on</button></div>" * 50_000,
        "/words": f"<p>{'word ' * 40}",
        "/feed": "<div id=feed style='height: 99px; overflow: auto' onscroll='this.append(this.lastChild.cloneNode(true))'><p style='height: 300px'>Post</div>",
        "/key": "<script>onkeydown = () => { for (;;); }</script>",
        "/": "Welcome",
    }
    steps = {
        "link": "click: Go on, expect: Welcome",
        "loop": "click: Go on, expect: Welcome",
        "key": "press: Enter, expect: Welcome",
        "rows": "click: {role: button, near: Row}, expect: Welcome",
        "words": r"expect: {text_pattern: '(\w+\s?)+!'}",
        "feed": "{scroll: {css: '#feed'}, to: The end}, expect: Welcome",
    }
    hanging = (case(name, steps=f"[goto: /{name}, {each}]") for name, each in steps.items())
    project.sidecar("recordings/a.yaml", *hanging, case("next"), case("last"))
    said = failures(project, site.url, "-n2")

    verdicts = {name: message.partition(".")[0] for name, message in said.items()}
    frozen = dict.fromkeys(("loop", "key", "rows", "words"), "Page frozen")
    assert verdicts == {"link": "No answer", "feed": "Result missing", **frozen}
    assert "has not answered GET /never" in said["link"] and "pattern takes too long" in said["words"]
    times = [float(each.get("time")) for each in ElementTree.parse(project.path / "out.xml").iter("testcase")]
    assert len(times) == 8 and max(times) < 60


def test_a_rehearsal_ends_if_its_page_freezes_between_two_steps(project, site, monkeypatch):
    monkeypatch.setenv("AUTOTESTAI_PASSWORD", demo.PASSWORD)
    project.video("recordings/a.mp4", Path(__file__).parents[1] / "recordings/sign-in.mp4")
    # No step asks for this, only the rehearsal's look at the page.
    site.pages["/"] = "Welcome<script>Range.prototype.getClientRects = () => { for (;;); }</script>"
    project.write("conftest.py", PATIENT_START)
    result = project.run("--base-url", site.url, "-rx", "-vv", *QUICK)
    result.assert_outcomes(xfailed=1)
    result.stdout.fnmatch_lines(["*The page stopped responding, and was closed.*"])


def test_nothing_is_closed_between_steps_as_while_a_rehearsal_waits_for_a_person(page, site, monkeypatch):
    for name in ("PULSE_S", "GRACE_S"):
        monkeypatch.setattr(f"pytest_autotestai.replay.watchdog.{name}", 0.05)
    site.pages["/"] = "Welcome"
    page.goto(site.url)
    player = Player(Hands(page, site.url, 500), ends_hangs=True)
    with player.watchdog.while_responsive():
        page.wait_for_timeout(100)
    page.evaluate("for (const end = Date.now() + 1200; Date.now() < end; );")
    assert not page.is_closed()
    with player.watchdog.while_responsive(), pytest.raises(Error):
        page.evaluate("for (;;);")
    assert player.watchdog.closed_as == "frozen"


def editor(button="Save", save="say('Your note has been saved')", tools="<button>Print</button>"):
    button = button and f"<button onclick=save()>{button}</button>"
    return f"""<h1>Note</h1><p>Some words</p>{button}<p>More words</p><p>Tools</p>{tools}<p id=out role=status></p>
        <script>const say = (text) => out.innerText = text; function save() {{ {save} }}</script>"""


def component(label):
    inner = "<template shadowrootmode=open><button><slot></slot></button></template>"
    return editor("").replace("<p>More", f"<my-button onclick=save()>{inner}{label}</my-button><p>More")


def icon(shape):
    return f"<svg width=16 height=16><path d='{shape}'/></svg>"


def test_cases_written_by_hand_learn_from_a_pass_and_no_repair_hides_a_fault(project, site):
    draft = "<button onclick=\"fetch('/harm'); save()\">Save draft</button>"
    toast = "out.className = 'error'; say('The disk is full'); setTimeout(() => say(''), 1200)"
    # Neither request is a cause: one never has an answer, and the other fails in every run.
    site.delays_s["/poll"], site.statuses["/ads"] = 600, 500
    noise = "<script>fetch('/poll', {method: 'POST'}); fetch('/ads')</script>"
    changed = {
        "learnt": editor("Store") + noise,
        "component": component("Store"),
        "removed": editor("", tools=draft),
        "undefined": editor("undefined"),
        "empty": editor("&nbsp;"),
        "negated": editor(save="say('Your note has not been saved')"),
        "error": editor(save="out.className = 'error'; say('Your note has been lapsed')"),
        "unsent": editor(save=""),
        "toast": editor(save=toast),
        "new-icon": editor(icon("M0 0H16V16Z")),
        "bare-icon": editor(icon("M0 0V16H16Z")),
        "elsewhere": f"<h1>Searches</h1><p>None yet</p>{draft}",
        "refused-later": editor(
            "Store", "fetch('/ads', {method: 'PUT'}).then(() => say('Your note has been saved'))"
        ),
    }
    unseen = {"gained": editor("Save changes", tools="<a href=/harm>Save</a>"), "unknown": editor("Store")}
    steps = "[goto: /{}, click: {{role: button, name: Save}}, expect: Your note has been saved]"
    sidecar = project.sidecar(
        "recordings/a.yaml", *(case(n, steps=steps.format(n)) for n in changed | unseen)
    )
    written = sidecar.read_text()
    site.pages |= {f"/{name}": editor() for name in changed} | {
        "/removed": editor(tools=draft),
        "/learnt": editor() + noise,
        **dict.fromkeys(("/new-icon", "/bare-icon"), editor(icon("M0 0V16H16Z") + "Save")),
    }
    site.pages["/component"] = component("Save")
    site.pages["/unsent"] = editor(save="fetch('/7', {method: 'PUT'}); say('Your note has been saved')")
    assert failures(project, site.url, "-k", "not gained and not unknown") == {}

    site.pages |= {f"/{name}": html for name, html in (changed | unseen).items()}
    said = failures(project, site.url, "--autotestai-repair", "-n2")
    assert {name: message.partition(".")[0] for name, message in said.items()} == {
        **dict.fromkeys(
            ("learnt", "component", "gained", "removed", "new-icon", "refused-later"), "Target changed"
        ),
        **dict.fromkeys(("undefined", "empty", "bare-icon"), "Label broken"),
        **dict.fromkeys(("negated", "error", "toast", "unsent", "elsewhere"), "Result missing"),
        "unknown": "Target not found",
    }
    assert 'App says:  "The disk is full"' in said["toast"]
    assert "had no effect: it did not send PUT /*" in said["unsent"]
    assert "the app crashed on a write: PUT" in said["refused-later"]
    assert "may have been removed" in said["removed"] and "/harm" not in site.requests
    assert sorted(proposed(project)) == ["component", "gained", "learnt", "new-icon"]
    assert sidecar.read_text() == written

    project.write("from-ci.json", (project.path / REPAIRS).read_text())
    site.pages["/learnt"] = editor()
    assert failures(project, site.url, "-k", "learnt") == {}
    assert sorted(proposed(project)) == ["component", "gained", "new-icon"]
    project.command("repair", "from-ci.json", "--yes").stdout.fnmatch_lines(["Stale*a.yaml::learnt, step 2"])
    assert (
        "Save changes" in sidecar.read_text() and sidecar.read_text().count("Store") == 1
    )  # the component's


def test_no_repair_covers_a_wrong_value_and_no_verdict_blames_what_is_right(project, site, monkeypatch):
    harm = "onclick=\"fetch('/harm'); out.innerText = 'Done'\""
    cover = "<div style='position: fixed; inset: 0'><p class=error>No room</div>"
    pages = {
        "total": (f"<button id=pay {harm}>Pay $17</button>", "{click: {role: button, name: Pay $14}, at: 1}"),
        "record": (
            f"<input aria-label=Name><button id=pay {harm}>Night shif</button>",
            "{fill: Name, value: Night shift}, {click: {role: button, name: Night shift}, at: 1}",
        ),
        "covered": (
            f'<button onclick="out.innerHTML = `{cover}`">Book</button><button>Go on</button>',
            "click: Book, click: Go on",
        ),
        "sign-in": (
            "<input aria-label=Account><input type=password aria-label=Password><script>fetch('/me')</script>",
            "{fill: User, value: sam}, {fill: Password, secret: WORD}",
        ),
        "panel": (
            "<p class=alert-danger>Danger zone</p><button onclick=\"out.innerText = 'Done'\">Go on now</button>",
            "expect: {css: button}, click: Go on",
        ),
        "sentence": (
            "<a href=/s>Home</a><p>← <a href=/s onclick=\"fetch('/me', {method: 'PUT'}).then(() => out.innerText = 'Done');"
            ' return false">Früher</a><p>Later',
            "{click: {role: link, name: Earlier}, at: 2}",
        ),
        "second": (
            f"<button {harm}>Add entry</button><button>Entry</button>"
            "<button onclick=\"out.innerText = 'Done'\">Add entry here</button>",
            "click: {role: button, name: Add entry, nth: 1}",
        ),
        "status": ("<button onclick=\"out.innerText = 'On hold'\">Ship</button>", "click: Ship"),
    }
    site.statuses["/me"] = 401
    site.pages |= {f"/{name}": f"{html}<div id=out></div>" for name, (html, _) in pages.items()}
    clues = {
        "at: 1}": "clues: {click at 1: {tag: button, markup: id=pay, place: top left}}",
        "at: 2}": "clues: {click at 2: {tag: a, markup: /s, after: ← Earlier, before: Later, place: top left}}",
    }
    cases = (
        case(name, steps=f"[goto: /{name}, {steps}, expect: Done]", more=clues.get(steps[-6:], ""))
        for name, (_, steps) in pages.items()
    )
    project.sidecar("recordings/a.yaml", *cases)
    monkeypatch.setenv("WORD", "open sesame")
    said = failures(project, site.url, "--autotestai-repair", "-o", "autotestai_step_timeout=0.8")

    assert "/harm" not in site.requests and sorted(proposed(project)) == ["panel", "second", "sentence"]
    assert "passes. But the app refused PUT /me with status 401." in said["sentence"]
    assert "its name has another number" in said["total"]
    assert 'The case has typed "Night shift", but the app does not show it' in said["record"]
    assert said["covered"].startswith("Result missing") and "step 2 with an error" in said["covered"]
    assert said["sign-in"].startswith("Target not found")
    assert 'New text:  "On hold"' in said["status"]


def test_a_sketch_gives_the_clues_that_a_snapshot_gives(page):
    sketch_js = files("pytest_autotestai.diagnosis").joinpath("sketch.js").read_text()
    with demo.serve() as shop:
        for path in ("/", "/sign-in", "/products/enamel-camp-mug"):
            page.goto(shop.url + path)
            snapshot = take_snapshot(page)
            controls = [each for each in snapshot.elements if each.kind in ("control", "field", "select")]
            sketches = evaluate_elements(
                page, controls, f"(element) => ({sketch_js})([element], {MARKUP_OF})"
            )
            sketched = [Sketch.of(each).clues(str) for each in sketches]
            assert controls and sketched == [clues_of(each, snapshot) for each in controls]


@pytest.mark.parametrize(
    "label",
    [
        "undefined",
        "Save null",
        "[object Object]",
        "NaN",
        "cart.add",
        "SAVE_BUTTON",
        "{{ save }}",
        "saveButton",
    ],
)
def test_a_label_that_is_not_meant_for_people(label):
    assert is_broken("Save", label)
    assert not is_broken(label, f"{label} ")


@pytest.mark.parametrize(
    "label", ["Save changes", "Speichern", "Save…", "OK", "Mail sam@example.com", "Save 5%"]
)
def test_a_label_that_is_only_reworded(label):
    assert not is_broken("Save", label)


@pytest.mark.parametrize(
    ("new", "is_bad"),
    [
        ("Your order hasn't been placed", True),
        ("Your order has failed", True),
        ("Your order has been cancelled", True),
        ("Your order has been unplaced", True),
        ("Your order was placed", False),
        ("Your order has been placed today", False),
    ],
)
def test_what_may_be_bad_news(new, is_bad):
    assert may_be_bad_news("Your order has been placed", new) == is_bad


WORD = st.text("abcdefghijklmnopqrstuvwxyzäéñ", min_size=1, max_size=8)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(WORD, min_size=1, max_size=5, unique=True), st.integers(0, 4))
def test_a_word_that_is_slipped_into_a_message_may_negate_it_in_any_language(words, place):
    place %= len(words)
    old, new = " ".join(words), " ".join([*words[:place], "не", *words[place:]])
    assert may_be_bad_news(old, new) and has_gained_a_word(old, new) and not has_gained_a_word(new, old)
