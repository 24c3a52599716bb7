// An init script that tells when the page last changed by itself, and whether it is about to.
(() => {
  if (window.__autotestaiActivity) return;
  const MAX_TIMER_MS = 1500; // a longer timer ends a toast or a session; no step waits for that
  const MAX_TIMER_CHAIN = 2; // a timer that keeps setting itself is a clock
  const timers = new Map(), insertedAt = new WeakMap();
  let changedAt = 0, focusedAt = 0, markedAt = 0, pointedAt = 0, askedAt = 0, chain = 0;

  new MutationObserver((records) => {
    changedAt = performance.now();
    for (const record of records) for (const node of record.addedNodes) insertedAt.set(node, changedAt);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  addEventListener("focusin", () => (focusedAt = performance.now()), true);
  addEventListener("mousemove", () => (pointedAt = pointedAt > markedAt ? pointedAt : performance.now()), true);
  addEventListener("scroll", () => (changedAt = performance.now()), true);

  const { setTimeout: set, clearTimeout: clear } = window;
  window.setTimeout = function setTimeout(callback, delay = 0, ...rest) {
    if (typeof callback !== "function" || delay > MAX_TIMER_MS) return set(callback, delay, ...rest);
    const depth = chain + 1;
    const id = set(function (...values) {
      timers.delete(id);
      chain = depth;
      try { return callback.apply(this, values); } finally { chain = 0; }
    }, delay, ...rest);
    if (depth <= MAX_TIMER_CHAIN) timers.set(id, depth);
    return id;
  };
  window.clearTimeout = function clearTimeout(id) {
    timers.delete(id);
    return clear(id);
  };

  const shownAt = (element) => {
    let at = loadedAt();
    for (let el = element; el; el = el.parentNode ?? el.host) at = Math.max(at, insertedAt.get(el) ?? 0);
    return at;
  };
  const loadedAt = () => performance.getEntriesByType("navigation")[0]?.loadEventEnd ?? 0;
  const isMoving = (animation) =>
    animation.playState === "running" && animation.effect.getComputedTiming().endTime <= MAX_TIMER_MS;
  const isSpinner = ({ playState, effect, startTime }) =>
    playState === "running" && effect.getComputedTiming().endTime === Infinity && startTime > markedAt - 500;
  Object.defineProperty(window, "__autotestaiActivity", {
    value: {
      isQuietFor: (ms) => document.readyState === "complete" && !timers.size &&
        performance.now() - changedAt >= ms && !document.getAnimations().some(isMoving),
      // Changes inside shadow roots are not heard of, so time counts too.
      hasChanged: () => (changedAt > askedAt || performance.now() > askedAt + 600) && !!(askedAt = performance.now()),
      isBusy: () => document.readyState !== "complete" || timers.size > 0 || document.getAnimations().some(isSpinner) ||
        [...document.querySelectorAll("[aria-busy=true]")].some((el) => el.checkVisibility()),
      shownAt,
      mark: () => (markedAt = performance.now()),
      sinceMark: () => ({
        changed: !markedAt || changedAt > markedAt,
        focused: focusedAt > Math.max(markedAt, loadedAt()),
      }),
      // How long the element, or its form, was on a loaded page before either got a handler.
      unhandledMs: (element) => {
        const times = [element, element.form ?? element.closest("form")]
          .map((el) => el && window.__autotestaiHandledAt(el)).filter((time) => time !== null);
        // A handler that came with the rehearsal's own hovering would be waited for in vain.
        const handledAt = Math.min(...times), isByHovering = pointedAt > markedAt && handledAt >= pointedAt;
        return times.length && !isByHovering ? handledAt - shownAt(element) : 0;
      },
    },
  });
})();
