"""Waits until a page has done what the last step began. Playwright waits only for the next target."""

from __future__ import annotations

from contextlib import suppress

from playwright.sync_api import Page
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from pytest_autotestai.replay.portable import portable

LONGEST_IDLE_WAIT_MS = 3000  # a page that polls is never idle

# An init script. It gives the page `__autotestaiWork`, which knows what the page has yet to finish.
WATCH_WORK = """(() => {
  if (window.__autotestaiWork) return;
  const QUIET_MS = 80; // a few frames
  const LONGEST_TIMER_MS = 1500; // a longer one ends a toast or a session
  const LONGEST_CHAIN = 2; // a timer that keeps setting itself is a clock
  const timers = new Set(), requests = new Set();
  let changedAt = 0, answeredAt = 0, chain = 0;

  const change = () => (changedAt = performance.now());
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(change).observe(document, everything);
  addEventListener("scroll", change, true);

  const { setTimeout: set, clearTimeout: clear, fetch: ask } = window;
  window.setTimeout = function setTimeout(callback, delay = 0, ...rest) {
    if (typeof callback !== "function" || delay > LONGEST_TIMER_MS) return set(callback, delay, ...rest);
    const depth = chain + 1;
    const id = set(function (...values) {
      timers.delete(id);
      chain = depth;
      try { return callback.apply(this, values); } finally { chain = 0; }
    }, delay, ...rest);
    if (depth <= LONGEST_CHAIN) timers.add(id);
    return id;
  };
  window.clearTimeout = function clearTimeout(id) {
    timers.delete(id);
    return clear(id);
  };

  const begin = () => {
    const request = { at: performance.now() };
    requests.add(request);
    return () => requests.delete(request) && (answeredAt = performance.now());
  };
  window.fetch = function fetch(...given) {
    return ask(...given).finally(begin());
  };
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener("loadend", begin(), { once: true });
    return send.apply(this, given);
  };

  const isMoving = ({ playState, effect }) =>
    playState === "running" && effect.getComputedTiming().endTime <= LONGEST_TIMER_MS;
  const work = {
    LONGEST_TIMER_MS,
    changedAt: () => changedAt,
    isPending: () => document.readyState !== "complete" || timers.size > 0,
    isQuiet: () => !work.isPending() && performance.now() - changedAt >= QUIET_MS &&
      !document.getAnimations().some(isMoving),
    // An older request is a subscription.
    isIdle: (longestMs) => work.isQuiet() && performance.now() - answeredAt >= QUIET_MS &&
      [...requests].every(({ at }) => performance.now() - at > longestMs),
  };
  Object.defineProperty(window, "__autotestaiWork", { value: work });
})()"""


@portable
def watch_work(page: Page) -> None:
    page.context.add_init_script(WATCH_WORK)


@portable
def wait_for_idle(page: Page) -> None:
    """Until no request, short timer or animation is left, or else for three seconds."""
    with suppress(PlaywrightTimeout):
        page.locator(":root").wait_for_function(
            "(_, longestMs) => window.__autotestaiWork?.isIdle(longestMs) ?? true",
            arg=LONGEST_IDLE_WAIT_MS,
            timeout=LONGEST_IDLE_WAIT_MS,
        )
