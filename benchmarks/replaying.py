"""An approved case beside the same test written by hand, both against the demo shop."""

from __future__ import annotations

from statistics import median
from xml.etree import ElementTree

import demo
from benchmarks.measuring import Bench, pytest

ROUNDS = 20

SIDECAR = f"""\
autotestai: 1
cases:
  - id: replayed
    title: Sign in
    status: approved
    steps:
      - goto: /
      - click: {{role: link, name: Sign in}}
      - fill: {{label: Email}}
        value: {demo.EMAIL}
      - fill: {{label: Password}}
        value: {demo.PASSWORD}
      - click: {{role: button, name: Continue}}
      - expect: {{text: "Welcome back, Sam."}}
      - expect_url: /
"""

TEST = f"""\
from playwright.sync_api import expect

def test_handwritten(page):
    page.goto("/")
    page.get_by_role("link", name="Sign in", exact=True).click()
    page.get_by_label("Email", exact=True).fill("{demo.EMAIL}")
    page.get_by_label("Password", exact=True).fill("{demo.PASSWORD}")
    page.get_by_role("button", name="Continue", exact=True).click()
    expect(page.get_by_text("Welcome back, Sam.", exact=True)).to_be_visible()
    expect(page).to_have_url("/")
"""


def against_a_handwritten_test(bench: Bench) -> None:
    project = bench.project()
    for number in range(ROUNDS):  # in turns, so that a busy moment slows both
        (project / f"{number}-a.yaml").write_text(SIDECAR)
        (project / f"{number}_test.py").write_text(TEST)
    files = [name for number in range(ROUNDS) for name in (f"{number}-a.yaml", f"{number}_test.py")]
    with demo.serve() as shop:
        pytest(project, "--base-url", shop.url, "--junitxml=times.xml", *files)
    cases = list(ElementTree.parse(project / "times.xml").iter("testcase"))
    replayed, handwritten = (
        median(float(case.attrib["time"]) for case in cases if kind in case.attrib["name"])
        for kind in ("replayed", "handwritten")
    )
    print(
        f"Replayed {replayed:.3f} s, written by hand {handwritten:.3f} s: {replayed / handwritten:.2f} times"
    )
