// An init script that tells what the page has done since a step, and holds its long timers. It follows WATCH_WORK.
(() => {
  if (window.__autotestaiActivity) return;
  const work = window.__autotestaiWork;
  const MAX_HELD_MS = 15000, TICK_MS = 50;
  const insertedAt = new WeakMap();
  let focusedAt = 0, markedAt = 0, pointedAt = 0, pressedAt = 0, askedAt = 0;

  new MutationObserver((records) => {
    const now = performance.now();
    for (const { type, target, addedNodes } of records)
      for (const node of type === "characterData" ? [target] : addedNodes) insertedAt.set(node, now);
  }).observe(document, { subtree: true, childList: true, characterData: true });
  addEventListener("focusin", () => (focusedAt = performance.now()), true);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressedAt = performance.now()), true);
  addEventListener("mousemove", () => (pointedAt = pointedAt > markedAt ? pointedAt : performance.now()), true);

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
    const isHeld = typeof callback === "function" && delay > work.LONGEST_TIMER_MS && delay <= MAX_HELD_MS;
    return isHeld ? setHeld(() => callback.apply(window, rest), Number(delay)) : set(callback, delay, ...rest);
  };

  const shownAt = (element) => {
    // Lists keep their rows and only change the texts.
    let at = Math.max(loadedAt(), ...[...element.childNodes].map((node) => insertedAt.get(node) ?? 0));
    for (let el = element; el; el = el.parentNode ?? el.host) at = Math.max(at, insertedAt.get(el) ?? 0);
    return at;
  };
  const loadedAt = () => performance.getEntriesByType("navigation")[0]?.loadEventEnd ?? 0;
  const isSpinner = ({ playState, effect, startTime }) =>
    playState === "running" && effect.getComputedTiming().endTime === Infinity && startTime > markedAt - 500;
  Object.defineProperty(window, "__autotestaiActivity", {
    value: {
      // Changes inside shadow roots are not heard of, so time counts too.
      hasChanged: () => (work.changedAt() > askedAt || performance.now() > askedAt + 600) && !!(askedAt = performance.now()),
      isBusy: () => work.isPending() || document.getAnimations().some(isSpinner) ||
        [...document.querySelectorAll("[aria-busy=true]")].some((el) => el.checkVisibility()),
      shownAt,
      hearsKeys: (field) => [field, field.parentElement, field.parentElement?.parentElement, field.form]
        .some((el) => el && (keyed.has(el) || !!el.onkeyup)),
      setPace: (next) => (pace = next),
      mark: () => (markedAt = performance.now()),
      workedOnMs: () => work.changedAt() - markedAt,
      sinceMark: () => {
        // A person who assists moves the focus too.
        const focused = focusedAt > Math.max(markedAt, loadedAt()) && pressedAt <= markedAt;
        const dialog = focused && !!document.activeElement?.matches("[role=dialog]");
        return { changed: !markedAt || work.changedAt() > markedAt, focused, dialog };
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
