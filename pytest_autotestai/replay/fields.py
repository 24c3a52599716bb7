"""The states of a field that can be expected, and that Playwright's assertions can't say."""

from __future__ import annotations

from contextlib import suppress

from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.portable import portable

FIELD_VALUE = """(field) => {
  if (field.localName === "select")
    return Array.from(field.selectedOptions, (one) => one.label).join(", ");
  const isField = typeof field.value === "string" && field.localName !== "li";
  return isField ? field.value : field.innerText;
}"""

# Typed text is compared exactly. Text that the browser lays out is compared with whitespace collapsed.
HAS_VALUE = f"""(field, wanted) => {{
  const isTyped = field.matches("input, textarea");
  const tidy = (text) => isTyped ? text : text.replace(/\\s+/g, " ").trim();
  return tidy(({FIELD_VALUE})(field)) === tidy(wanted);
}}"""

IS_MASKED = "(field) => field.type === 'password'"

HAS_FOCUS = "(element) => element.contains(element.getRootNode().activeElement)"


@portable
def expect_value(field: Locator, value: str) -> None:
    """Waits until a field holds this text, or a list shows it."""
    with suppress(PlaywrightTimeout):  # a list that is closing may share the field's label
        field.nth(1).wait_for(state="detached")
    field.wait_for_function(HAS_VALUE, arg=value)


@portable
def expect_focus(field: Locator) -> None:
    field.wait_for_function(HAS_FOCUS)


@portable
def expect_invalid(field: Locator) -> None:
    """Waits until the browser or the app has refused the field's value."""
    field.wait_for_function("(field) => field.matches(':user-invalid, [aria-invalid=true]')")
