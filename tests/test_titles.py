import pytest

from pytest_autotestai.cases.model import Recording, Step, Target
from pytest_autotestai.drafting.titles import title_of


def click(name, role="button", within=None, **keys):
    return Step("click", Target(role=role, name=name, within=within), **keys)


def fill(label, value=None, **keys):
    return Step("fill", Target(label=label), value=value, **keys)


SIGN_IN = [fill("User", "ada"), fill("Password", secret="PASSWORD"), click("Log in", sends="POST /in")]
ADD = [click(">"), click("Add redirect", "link"), fill("From", "/news"), click("Create", sends="POST /add")]


@pytest.mark.parametrize(
    ("steps", "title"),
    [
        (SIGN_IN, "Sign in"),
        ([*SIGN_IN, *ADD, click("Home", "link")], "Sign in and add redirect “/news”"),
        ([click("DELETE", within=Target(role="row", has_text="Invoice 12"))], "Delete “Invoice 12”"),
        ([fill("Search", "mug"), Step("press", argument="Enter")], "Enter “mug” in Search"),
        ([click("Settings", "tab")], "Open “Settings”"),
        ([Step("select", Target(label="Size"), value="Large")], "Choose “Large”"),
        ([Step("click", Target(plain="(icon)"))], "Do the recorded steps"),
        (
            [fill("Note", "n"), fill("Name", "Ada"), click("Invite"), Step("expect", Target(text="Hi Ada"))],
            "Invite “Ada”",
        ),
    ],
)
def test_a_title_says_what_the_steps_achieve(steps, title):
    assert title_of(steps, None) == title


@pytest.mark.parametrize(
    ("file", "title"),
    [
        ("add-a-redirect.mp4", "Add a redirect"),
        ("Bestellung_aufgeben.webm", "Bestellung aufgeben"),
        ("Screen Recording 2026-01-02 at 10.11.12.mov", None),
        ("Bildschirmaufnahme.mov", None),
        ("Kooha-2026-01-02-10-11-12.webm", None),
        ("my test 2.mkv", None),
    ],
)
def test_a_file_name_that_says_something_is_preferred(file, title):
    assert title_of(ADD, Recording(file, "0")) == (title or "Add redirect “/news”")
