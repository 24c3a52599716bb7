"""The actions that take more than one call to Playwright."""

from __future__ import annotations

from urllib.parse import urljoin

from playwright.sync_api import ElementHandle, Error, Locator, Page

from pytest_autotestai.errors import StepFailed
from pytest_autotestai.replay.addresses import shown_like
from pytest_autotestai.replay.fields import HAS_FOCUS, IS_CHECKED_AS

# What a person would click to tick the box: the box itself, unless its label is drawn in its place.
_CLICKABLE_PART = """(box) => {
  const { x, y, width, height } = box.getBoundingClientRect();
  const onTop = box.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  if (box.contains(onTop)) return box;
  const labels = [...(box.labels ?? [])];
  const shown = labels.filter((label) => label.offsetWidth && label.offsetHeight);
  return labels.find((label) => label.contains(onTop)) ?? shown[0] ?? box;
}"""

_IS_SET_OR_GONE = f"(_, [box, checked]) => !box.isConnected || ({IS_CHECKED_AS})(box, checked)"


def goto(page: Page, path: str, base_url: str) -> None:
    url = urljoin(base_url, path)
    response = page.goto(url)
    if response is not None and response.status >= 500:
        raise StepFailed(f"the app answers {shown_like(url)} with status {response.status}")


def press(page: Page, key: str) -> None:
    # Unlike Keyboard.press, Locator.press waits for a navigation that the key starts.
    page.locator(":root, :focus").last.press(key)


def type_over(field: Locator, text: str) -> None:
    field.focus()
    if not field.evaluate(HAS_FOCUS):
        field.click()  # an editor hands the focus to a hidden field of its own
        if not field.evaluate(HAS_FOCUS):
            raise StepFailed("it does not take the focus, so the keys would go elsewhere")
    keyboard = field.page.keyboard
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Delete")
    keyboard.type(text)


def set_checked(box: Locator, checked: bool) -> None:
    """Locator.set_checked fails on a box that its label covers, and on a row that leaves once ticked."""
    if box.is_checked() == checked:
        return
    box.scroll_into_view_if_needed()
    element = box.element_handle()
    if element.evaluate(f"(box) => ({_CLICKABLE_PART})(box) === box"):
        box.click()
    else:
        label = element.evaluate_handle(_CLICKABLE_PART).as_element()
        assert label is not None
        label.click()
    if not _still_names(box, element):
        return
    try:
        box.page.locator(":root").wait_for_function(_IS_SET_OR_GONE, arg=[element, checked])
    except Error:
        if _still_names(box, element):
            raise StepFailed(f"it was clicked, but is still {'un' if checked else ''}checked") from None


def wait_for_load(page: Page) -> None:
    # A locator waits for a pending navigation to commit; until then the load state is the old page's.
    page.locator(":root").wait_for(state="attached")
    page.wait_for_load_state("load")


def _still_names(locator: Locator, element: ElementHandle) -> bool:
    try:
        return bool(locator.evaluate_all("(matches, element) => matches.includes(element)", element))
    except Error:  # the element's document is gone
        return False
