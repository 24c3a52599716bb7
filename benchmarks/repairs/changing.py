"""The pytest plugin of this benchmark: makes one change just before one step, or notes an unchanged run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import ElementHandle, Error, Page, Request, Response, Route

from benchmarks.apps.recipe import recipes
from benchmarks.flows.watching.writes import is_write
from benchmarks.repairs.kinds import FAULTS, REFUSALS
from benchmarks.trials import Trial
from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.memory import Memories
from pytest_autotestai.replay.targets import locate_for
from pytest_autotestai.replay.verbs import Hands
from pytest_autotestai.running.remembering import Keeper

CHANGE = Path(__file__).with_name("changes.js").read_text("utf-8")
LOST_MS, FAULT_MS = 400, 4000  # only shorten the wait for what can't come
REWRITE = """([text, wrong]) => new MutationObserver(() => {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); )
    if (node.data.includes(text)) node.data = node.data.replaceAll(text, wrong);
}).observe(document, { subtree: true, childList: true, characterData: true })"""
# A web component and the button inside it are one control.
IS_MEANT = """(element, meant) => meant.contains(element) || meant.control === element ||
  (meant.getRootNode().host === element && meant.getRootNode().querySelectorAll("a, button").length === 1)"""
ON_THE_WIRE = ("status 500", "connection dropped", "never answered", "record not saved")


@pytest.fixture(autouse=True)
def changed_page(trial: Trial, page: Page, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    if "kind" not in trial:
        _note_requests(trial, page, monkeypatch)
    else:
        memory = Memories(Path(trial["memories"])).recall(trial["remembered_as"])
        monkeypatch.setattr(Keeper, "recall", lambda *_: memory if trial["remembers"] else None)
        _change_at_its_step(trial, monkeypatch)
    yield
    with suppress(Error):  # a page that hung has been closed
        page.unroute_all(behavior="ignoreErrors")


def _note_requests(trial: Trial, page: Page, monkeypatch: pytest.MonkeyPatch) -> None:
    """By the key of its step: the first request for a page or for data, and the answer to the first write."""
    do, keys = Hands.do, [""]
    trial |= {"asks": {}, "writes": {}}

    def do_noted(hands: Hands, step: Step) -> None:
        keys.append(keys[-1] if step.is_expectation else step.key or "")
        do(hands, step)

    def note(response: Response) -> None:
        key = sent_in.get(response.request)
        if key and _is_asking(response.request):
            trial["asks"].setdefault(key, response.url)
        if key and _is_write(response.request, trial) and key not in trial["writes"]:
            headers = {
                name: response.headers[name] for name in {"content-type", "location"} & {*response.headers}
            }
            if location := headers.get("location"):  # each run has another port
                headers["location"] = re.sub(r"^https?://[^/]+", "", location)
            trial["writes"][key] = answer = {"status": response.status, "headers": headers, "body": ""}
            with suppress(Error):  # a redirect has no body
                answer["body"] = response.text()

    sent_in: dict[Request, str] = {}
    page.on("request", lambda request: sent_in.update({request: keys[-1]}))
    page.on("response", note)
    monkeypatch.setattr(Hands, "do", do_noted)


def _change_at_its_step(trial: Trial, monkeypatch: pytest.MonkeyPatch) -> None:
    do, is_fault = Hands.do, trial["kind"] in FAULTS
    meant: list[ElementHandle | None] = []

    def do_changed(hands: Hands, step: Step) -> None:
        page = hands.page
        if step.key == trial["step"] and meant:  # a repair is being tried
            trial["tried"] = "right" if locate_for(page, step).evaluate(IS_MEANT, meant[0]) else "wrong"
        elif step.key == trial["step"]:
            meant.append(_change(page, step, trial, monkeypatch))
            if is_fault:
                hands.timeout_ms = FAULT_MS
            page.context.set_default_timeout(FAULT_MS if is_fault else LOST_MS)
        try:
            do(hands, step)
        finally:  # the short wait is for the lost target alone
            page.context.set_default_timeout(hands.timeout_ms)
        if step.key == trial["step"] and trial["kind"] in ("handler dead", "refused with an alert"):
            page.evaluate("window.benchmarkDeafness?.abort()")

    monkeypatch.setattr(Hands, "do", do_changed)


def _change(page: Page, step: Step, trial: Trial, monkeypatch: pytest.MonkeyPatch) -> ElementHandle | None:
    kind = trial["kind"]
    element = (locate_for(page, step) if step.target else page.locator(":root")).element_handle()
    if kind in ON_THE_WIRE:
        page.route("**/*", lambda route: _answer(route, trial))
        return element
    trial["applied"] = True
    if kind == "password refused":
        monkeypatch.setenv(step.secret or "", "another-password")
        return element
    if kind in ("wrong total", "result negated"):
        script = f"({REWRITE})({json.dumps(_falsified(kind, trial['text']))})"
        page.add_init_script(script)
        page.evaluate(script)
        return element
    trial["alert"] = REFUSALS[int(trial["chance"] * len(REFUSALS))] if kind == "refused with an alert" else ""
    changed = element.evaluate_handle(CHANGE, [kind, trial["chance"], trial["alert"]]).as_element()
    if kind not in FAULTS or kind in ("label broken", "control removed"):
        is_whole = locate_for(page, step).count() == 1
        trial["applied"] = changed is not None and not is_whole and (kind in FAULTS or changed.is_visible())
    if not trial["applied"]:
        pytest.skip("this change leaves the locator whole")
    return changed


def _falsified(kind: str, text: str) -> tuple[str, str]:
    if kind == "result negated":
        return text, " not ".join(text.rsplit(" ", 1))
    number = max(re.findall(r"\S*\d\S*", text), key=len)
    return number, re.sub(r"\d", lambda digit: str((int(digit[0]) + 3) % 10), number, count=1)


def _answer(route: Route, trial: Trial) -> None:
    kind, request = trial["kind"], route.request
    if not (_is_write(request, trial) if kind == "record not saved" else _is_asking(request)):
        route.fallback()
        return
    trial["applied"] = True
    if kind == "status 500":
        route.fulfill(status=500, body="Internal Server Error")
    elif kind == "connection dropped":
        route.abort("connectionreset")
    elif kind == "record not saved":
        route.fulfill(**trial["writes"][trial["step"]])


def _is_asking(request: Request) -> bool:
    return request.resource_type in ("document", "xhr", "fetch")


def _is_write(request: Request, trial: Trial) -> bool:
    return is_write(request, recipes()[trial["app"]].chatter)
