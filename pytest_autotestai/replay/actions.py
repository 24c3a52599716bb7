"""The actions that take more than one call to Playwright."""

from __future__ import annotations

import time
from pathlib import Path

from playwright.sync_api import ElementHandle, Error, Locator, Page
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.fields import HAS_FOCUS
from pytest_autotestai.replay.portable import Unmet, portable
from pytest_autotestai.replay.values import from_environment

OPTIONAL_WAIT_MS = 2000  # banners come a moment after their page
REDRAWS = 3

CLICKABLE_PART = """(box) => {
  const { x, y, width, height } = box.getBoundingClientRect();
  const onTop = box.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  if (box.contains(onTop)) return box;
  const labels = [...(box.labels ?? [])];
  const shown = labels.filter((label) => label.offsetWidth > 2 && label.offsetHeight > 2);
  // A toolkit draws its own box beside the input, in a wrapper of that size.
  const wrapper = box.parentElement;
  const isDrawnThere = wrapper?.contains(onTop) && Math.max(wrapper.offsetWidth, wrapper.offsetHeight) < 80;
  return labels.find((label) => label.contains(onTop)) ?? shown[0] ?? (isDrawnThere ? wrapper : box);
}"""

SCROLL_ON = """async (box) => {
  const before = box.scrollTop;
  box.scrollBy({ top: 0.8 * Math.min(box.clientHeight, innerHeight), behavior: "instant" });
  await new Promise((drawn) => setTimeout(drawn, 100));
  return box.scrollTop > before;
}"""

IS_SET_OR_GONE = """(_, [clicked, checked]) => {
  const isBox = clicked.matches("input, [aria-checked]");
  const box = isBox ? clicked : clicked.closest("label")?.control;
  return !clicked.isConnected || String(box?.checked ?? box?.ariaChecked) === `${checked}`;
}"""


@portable
def press(page: Page, key: str) -> None:
    """Unlike `page.keyboard.press`, this waits for a navigation that the key starts."""
    page.locator(":root, :focus").last.press(key)


@portable
def type_over(field: Locator, text: str) -> None:
    """Replaces the text key by key, for editors and for fields that listen to keys."""
    field.focus()
    if not field.evaluate(HAS_FOCUS):
        field.click()  # an editor hands the focus to a hidden field of its own
        if not field.evaluate(HAS_FOCUS):
            raise Unmet("it does not take the focus, so the keys would go elsewhere")
    keyboard = field.page.keyboard
    if text and field.evaluate("(element) => element.localName === 'input'"):
        field.select_text()  # an app that hears every key would take an emptied field for an entry
    else:
        keyboard.press("ControlOrMeta+a")
        keyboard.press("Delete")
    keyboard.type(text)


@portable
def enter_secret(field: Locator, variable: str, *, key_by_key: bool = False) -> None:
    """Keeps the text out of tracebacks, and out of Playwright's own message."""
    try:
        if key_by_key:
            type_over(field, from_environment(variable))
        else:
            field.fill(from_environment(variable))
    except (Error, Unmet) as error:
        lines = (line for line in str(error).splitlines() if "fill(" not in line)
        quiet = type(error)("\n".join(lines))
    else:
        return
    raise quiet


@portable
def set_checked(box: Locator, *, checked: bool) -> None:
    """Also works for a box under its label, and in a row that leaves once ticked."""
    if box.is_checked() == checked:
        return
    element = click_box(box)
    if not still_names(box, element):
        return
    root = (element.owner_frame() or box.page).locator(":root")
    try:
        root.wait_for_function(IS_SET_OR_GONE, arg=[element, checked])
    except Error:
        if still_names(box, element):
            state = "unchecked" if checked else "checked"
            raise Unmet(f"it was clicked, but is still {state}") from None


def click_box(box: Locator, redraws: int = REDRAWS) -> ElementHandle:
    """Unlike a locator, a handle is lost if its table is drawn anew before the click."""
    element = box.element_handle()
    try:
        element.scroll_into_view_if_needed()
        part = element.evaluate_handle(CLICKABLE_PART).as_element()
        assert part is not None
        (box if element.evaluate("(box, part) => box === part", part) else part).click()
    except Error as error:
        if not (redraws and was_redrawn(error)):
            raise
        return click_box(box, redraws - 1)
    return element


def still_names(locator: Locator, element: ElementHandle) -> bool:
    try:
        return bool(locator.evaluate_all("(all, one) => all.includes(one)", element))
    except Error:  # the element's document is gone
        return False


@portable
def upload(opener: Locator, file: Path) -> None:
    """`opener` is the file field, or whatever a person clicks to choose a file."""
    if not file.is_file():
        raise Unmet(f"there is no file {file}")
    with opener.page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files(file)


@portable
def scroll_to(box: Locator, wanted: Locator, timeout_ms: float) -> None:
    """From the top down, for lists that draw or load only the rows in view."""
    box.evaluate("(box) => (box.scrollTop = 0)")
    deadline = time.monotonic() + timeout_ms / 1000
    while not wanted.count():
        if time.monotonic() > deadline:  # some lists have no end
            raise Unmet("it was scrolled for as long as a step may take, and the target did not come")
        if not box.evaluate(SCROLL_ON) and not appears(wanted) and not box.evaluate(SCROLL_ON):
            raise Unmet("it was scrolled to its end, and the target did not come")
    scroll_into_view(wanted)


def scroll_into_view(target: Locator, redraws: int = REDRAWS) -> None:
    """Unlike its click, Playwright's own gives up on an element that is drawn anew."""
    try:
        target.scroll_into_view_if_needed()
    except Error as error:
        if not (redraws and was_redrawn(error)):
            raise
        scroll_into_view(target, redraws - 1)


def was_redrawn(error: Error) -> bool:
    return "not attached" in error.message.partition("\n")[0]


@portable
def appears(matches: Locator) -> bool:
    try:
        matches.first.wait_for(timeout=OPTIONAL_WAIT_MS)
    except PlaywrightTimeout:
        return False
    return True


@portable
def wait_for_load(page: Page) -> None:
    """If the last action has opened a new page, waits until that is loaded."""
    try:
        # Until a navigation commits, the load state is the old page's. Locators wait.
        page.locator(":root").wait_for(state="attached")
        page.wait_for_load_state("load")
    except Error:
        if not page.is_closed():  # a popup may close itself
            raise
