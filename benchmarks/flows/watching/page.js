// Runs in each page before its own scripts. Reports what is done to fields, and describes the screen.
(() => {
  const squeeze = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const closest = (element, selector) => {
    while (element && !element.matches(selector)) element = parentOf(element);
    return element;
  };
  function* nodesOf(root) {
    for (const node of root.childNodes) {
      yield node;
      if (node.shadowRoot) yield* nodesOf(node.shadowRoot);
      yield* nodesOf(node);
    }
  }
  const elements = () => [...nodesOf(document)].filter((node) => node instanceof Element);
  const isDrawn = (element) => {
    while (element && getComputedStyle(element).display === "contents") element = parentOf(element);
    return !!element?.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  };

  const listeners = [];
  const watched = { lastChange: Date.now() };
  const changes = new MutationObserver(() => {
    watched.lastChange = Date.now();
    listeners.forEach((listener) => listener());
  });
  const EVERYTHING = { subtree: true, childList: true, characterData: true };
  changes.observe(document, EVERYTHING);
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    changes.observe(root, EVERYTHING);
    root.addEventListener("input", noteValue, true); // a list's own event stays inside
    return root;
  };
  const quietMs = () => {
    const ends = (animation) => animation.effect.getComputedTiming().endTime < 1500;
    const isMoving = document.getAnimations().some((each) => each.playState === "running" && ends(each));
    return isMoving || document.readyState !== "complete" ? 0 : Date.now() - watched.lastChange;
  };

  const BUTTONS = ["button", "submit", "reset", "image", "file", "hidden"];
  const isField = (element) =>
    element.isContentEditable || (element.matches?.("input, textarea, select") && !BUTTONS.includes(element.type));
  const isBox = (field) => ["checkbox", "radio"].includes(field.type);
  const valueOf = (field) => {
    if (isBox(field)) return field.type === "radio" ? field.value : String(field.checked);
    if (field.localName === "select") return [...field.selectedOptions].map((each) => each.label).join(", ");
    return field.value ?? squeeze(field.innerText);
  };
  const describe = (field) =>
    [field.localName, field.type === "password" ? "text" : field.type, field.name?.replace(/\d+/g, "#")].join(" ");
  const names = new WeakMap();
  const identify = (field) => {
    if (!names.has(field)) {
      const isTwin = (other) => isField(other) && describe(other) === describe(field) && other.checkVisibility();
      const place = field.type === "radio" ? "" : elements().filter(isTwin).indexOf(field);
      names.set(field, `${describe(field)} ${place}`);
    }
    return names.get(field);
  };

  const report = (event) => window.benchmarkReport?.(event);
  // What is typed to narrow a list is only a way to its option, and a box that is a button only opens a menu.
  const holdsValue = (field) =>
    isField(field) && !field.matches("input[role=combobox], [aria-autocomplete=list], input[role=button]");
  function noteValue(event) {
    const field = event.composedPath()[0];
    if (!holdsValue(field) || (event.composed && event.currentTarget !== window)) return;
    const note = (kind) => report({ kind, field: identify(field), value: valueOf(field) });
    note(isBox(field) ? "tick" : "value");
    if (!isBox(field)) setTimeout(() => field.isConnected && note("value")); // once the app has formatted it
  }
  addEventListener("input", noteValue, true);
  addEventListener("focusin", (event) => {
    const field = event.composedPath()[0];
    if (holdsValue(field) && !isBox(field)) report({ kind: "focus", field: identify(field), value: valueOf(field) });
  }, true);

  // A gesture is whatever may send something: a press outside text, Enter, or a choice in a list.
  const isGesture = (event) => {
    const target = event.composedPath()[0];
    if (event.type === "input") return target.localName === "select";
    if (event.type === "keydown") return event.key === "Enter" && !target.matches("textarea, [contenteditable]");
    return event.isTrusted && (!isField(target) || isBox(target) || !!target.readOnly);
  };
  const gestures = () => Number(sessionStorage.benchmarkGestures ?? 0);
  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, (event) => {
      if (!isGesture(event)) return;
      sessionStorage.benchmarkGestures = gestures() + 1;
      report({ kind: "gesture", field: type === "input" ? identify(event.composedPath()[0]) : "" });
    }, true);

  // Toasts and tooltips come and go with time and the pointer.
  const TOAST = "[class*=toast i], [class*=snackbar i], [class*=notification i]";
  const MESSAGE = "[role=alert], [role=status], [aria-live], [class*=message i]"; // a toast if it floats
  const isToast = (element) => {
    if (closest(element, "dialog, [role=dialog], [role=alertdialog]:not([aria-modal=false])")) return false;
    let floating = closest(element, MESSAGE);
    while (floating && getComputedStyle(floating).position !== "fixed") floating = parentOf(floating);
    const isSmall = (box) => !!box && box.offsetHeight * box.offsetWidth < (innerHeight * innerWidth) / 2;
    return isSmall(closest(element, TOAST)) || isSmall(floating);
  };
  const texts = () =>
    [...nodesOf(document.body ?? document)].flatMap((node) => {
      const element = node instanceof Text && squeeze(node.data) && parentOf(node);
      if (!element || !isDrawn(element) || closest(element, "[role=tooltip], .tooltip, [data-benchmark]")) return [];
      const range = new Range();
      range.selectNode(node);
      const { x, y, width, height } = range.getBoundingClientRect();
      const frame = element.getBoundingClientRect();
      if (!width || (frame.width > 0 && frame.width < 3)) return []; // for screen readers only
      const onTop = element.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
      return [{
        text: squeeze(node.data),
        is_toast: isToast(element),
        is_message: !!closest(element, "[role=alert], [role=status], .alert, [class*=error i], [class*=success i]"),
        is_in_view: !!onTop && !closest(element, "i[aria-hidden=true], .material-icons") && (element.contains(onTop) || onTop.contains(element)),
      }];
    });
  const states = () =>
    elements().flatMap((element) => {
      if (!element.checkVisibility()) return [];
      if (isField(element) && !element.isContentEditable)
        return [`[${isBox(element) ? element.checked : valueOf(element)}]`];
      const state = element.ariaChecked ?? element.ariaPressed ?? (element.role === "slider" && element.ariaValueNow);
      return state ? [`[${state}]`] : [];
    });

  window.benchmark = {
    ...{ squeeze, parentOf, closest, nodesOf, elements, isDrawn, isField, isBox, valueOf },
    ...{ report, gestures, listeners, quietMs, texts, states },
  };
})();
