"""The pytest plugin of this benchmark: makes one change just before one step."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Error, Page, Route

from pytest_autotestai.cases.model import Step
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.replay.verbs import Hands

CHANGE = Path(__file__).with_name("changes.js").read_text("utf-8")
LOST_MS, FAULT_MS = 400, 2500  # only shorten the wait for what can't come
WRONG_NUMBER = """(text) => new MutationObserver(() => {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const wrong = text.replace(/\\d/, (digit) => (Number(digit) + 3) % 10);
  for (let node; (node = texts.nextNode()); )
    if (node.data.includes(text)) node.data = node.data.replaceAll(text, wrong);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


@pytest.fixture(autouse=True)
def changed_page(trial: dict[str, Any], monkeypatch: pytest.MonkeyPatch) -> None:
    do, meant = Hands.do, []

    def do_changed(hands: Hands, step: Step) -> None:
        page = hands.page
        if step.key == trial["step"] and meant:  # a repair is being tried
            is_meant = "(element, meant) => meant.contains(element) || meant.control === element"
            trial["tried"] = "right" if locate_for(page, step).evaluate(is_meant, meant[0]) else "wrong"
            page.context.set_default_timeout(hands.timeout_ms)
        elif step.key == trial["step"]:
            meant.append(_change(page, step, trial))
            if trial["is_fault"]:
                hands.timeout_ms = FAULT_MS
            page.context.set_default_timeout(FAULT_MS if trial["is_fault"] else LOST_MS)
        do(hands, step)

    monkeypatch.setattr(Hands, "do", do_changed)


def _change(page: Page, step: Step, trial: dict[str, Any]) -> object:
    def answer(route: Route) -> None:
        request = route.request
        if trial["kind"] == "status 500" and request.resource_type in ("document", "xhr", "fetch"):
            trial["applied"] = True
            route.fulfill(status=500, body="Internal Server Error")
        elif trial["kind"] == "record not saved" and request.method == "POST":
            trial["applied"] = True
            route.fulfill(status=303, headers={"Location": page.url})
        else:
            route.fallback()

    element = (locate_for(page, step) if step.target else page.locator(":root")).element_handle()
    if trial["kind"] in ("status 500", "record not saved"):
        page.route("**/*", answer)
        return element
    if trial["kind"] == "wrong total":
        number = json.dumps(max(re.findall(r"\S*\d\S*", trial["number"]), key=len))
        page.add_init_script(f"({WRONG_NUMBER})({number})")
        page.evaluate(f"({WRONG_NUMBER})({number})")
        trial["applied"] = True
        return element
    changed = element.evaluate_handle(CHANGE, [trial["kind"], trial["chance"]]).as_element()
    with suppress(Error):
        breaks = trial["is_fault"] or locate_for(page, step).count() != 1
        trial["applied"] = changed is not None and breaks and (trial["is_fault"] or changed.is_visible())
    if not trial.get("applied"):
        pytest.skip("this change leaves the locator whole")
    return changed
