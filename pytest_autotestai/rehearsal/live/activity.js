// An init script that tells when the page last changed by itself, and whether it is about to.
(() => {
  if (window.__autotestaiActivity) return;
  const MAX_TIMER_MS = 1500; // a longer timer ends a toast or a session; no step waits for that
  const MAX_HELD_MS = 15000, TICK_MS = 50;
  const MAX_TIMER_CHAIN = 2; // a timer that keeps setting itself is a clock
  const timers = new Map(), insertedAt = new WeakMap();
  let changedAt = 0, focusedAt = 0, markedAt = 0, pointedAt = 0, pressedAt = 0, askedAt = 0, chain = 0;

  new MutationObserver((records) => {
    changedAt = performance.now();
    for (const { type, target, addedNodes } of records)
      for (const node of type === "characterData" ? [target] : addedNodes) insertedAt.set(node, changedAt);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  addEventListener("focusin", () => (focusedAt = performance.now()), true);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressedAt = performance.now()), true);
  addEventListener("mousemove", () => (pointedAt = pointedAt > markedAt ? pointedAt : performance.now()), true);
  addEventListener("scroll", () => (changedAt = performance.now()), true);

  const keyed = new WeakSet(), listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function addEventListener(type) {
    if (type === "keyup" && this instanceof Element) keyed.add(this);
    return listen.apply(this, arguments);
  };

  const { setTimeout: set, clearTimeout: clear } = window;
  // A replay takes no time to think, so long timers are held while a rehearsal does, and a toast stays.
  // They run on during an action, and catch up when the rehearsal waits for the page.
  let pace = "running";
  const setHeld = (callback, delay) => {
    let tickedAt = performance.now(), heldMs = 0;
    const dueAt = tickedAt + delay, id = setInterval(() => {
      const now = performance.now();
      heldMs = { held: heldMs + now - tickedAt, running: heldMs, "catching up": 0 }[pace];
      tickedAt = now;
      if (pace === "held" || now < dueAt + heldMs) return;
      clear(id);
      callback();
    }, TICK_MS);
    return id;
  };
  window.setTimeout = function setTimeout(callback, delay = 0, ...rest) {
    if (typeof callback !== "function" || delay > MAX_HELD_MS) return set(callback, delay, ...rest);
    if (delay > MAX_TIMER_MS) return setHeld(() => callback.apply(window, rest), Number(delay));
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
    // Lists keep their rows and only change the texts.
    let at = Math.max(loadedAt(), ...[...element.childNodes].map((node) => insertedAt.get(node) ?? 0));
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
      hearsKeys: (field) => [field, field.parentElement, field.parentElement?.parentElement, field.form]
        .some((el) => el && (keyed.has(el) || !!el.onkeyup)),
      setPace: (next) => (pace = next),
      mark: () => (markedAt = performance.now()),
      sinceMark: () => {
        // A person who assists moves the focus too.
        const focused = focusedAt > Math.max(markedAt, loadedAt()) && pressedAt <= markedAt;
        const dialog = focused && !!document.activeElement?.matches("[role=dialog]");
        return { changed: !markedAt || changedAt > markedAt, focused, dialog };
      },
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
