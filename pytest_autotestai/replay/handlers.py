"""Tells when an element was given its first event handler, for pages that show before they work."""

from __future__ import annotations

from playwright.sync_api import Locator, Page

from pytest_autotestai.replay.portable import portable

# An init script. It gives the page `__autotestaiHandledAt(element)`: the `performance.now()` at which
# the element itself got its first handler, 0 for one that is written in the HTML, or null for none.
WATCH_HANDLERS = """(() => {
  if (window.__autotestaiHandledAt) return;
  const firstHandledAt = new WeakMap();
  const note = (target, handler) => {
    if (handler && target instanceof Element && !firstHandledAt.has(target))
      firstHandledAt.set(target, performance.now());
  };

  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function addEventListener(type, handler) {
    note(this, handler);
    return listen.apply(this, arguments);
  };
  for (const { prototype } of [Element, HTMLElement, SVGElement]) {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (!name.startsWith("on") || !property.set) continue;
      Object.defineProperty(prototype, name, {
        ...property,
        set(handler) {
          note(this, handler);
          property.set.call(this, handler);
        },
      });
    }
  }

  const inHtml = (element) =>
    element.getAttributeNames().some((name) => name.startsWith("on") && name in element);
  Object.defineProperty(window, "__autotestaiHandledAt", {
    value: (element) => firstHandledAt.get(element) ?? (inHtml(element) ? 0 : null),
  });
})()"""

HAS_HANDLER = """(element) => [element, element.form ?? element.closest("form")]
  .some((candidate) => candidate && window.__autotestaiHandledAt(candidate) !== null)"""


@portable
def watch_handlers(page: Page) -> None:
    page.context.add_init_script(WATCH_HANDLERS)


@portable
def expect_ready(element: Locator) -> None:
    """Waits until the page's scripts have given the element or its form a handler."""
    element.wait_for_function(HAS_HANDLER)
