// Takes note of what a person does in a page. It is held through a handle, so the page can't reach it.
// Clicks and keys are kept from the page: the rehearsal performs them, by the target that it writes down.
() => {
  const DOUBLE_CLICK_MS = 350, DRAG_PX = 10, LONGEST_TRAIL = 30;
  const NO_TEXT = ["button", "submit", "reset", "image", "checkbox", "radio", "file", "color"];
  const CONTROL = "a[href],button,summary,input,[role=button],[role=link],[role=checkbox],[role=switch]";
  const BROWSERS_KEYS = /^(F\d+|(Control|Meta)\+(Shift\+)?[lrtwn]|Alt\+Arrow(Left|Right)|(Shift\+)?Tab)$/i;
  const SCROLLING_KEYS = /^(Page(Up|Down)|Home|End)$/;
  const FIELDS_KEYS = /^(?!Escape$|(Control|Meta)\+(Enter|s)$)/; // what a field takes, if it has several lines
  const SENDING_KEYS = /^(Enter|Arrow(Up|Down))$/;

  const known = (window[Symbol.for("autotestai.elements")] ??= // as in snapshot.js
    { document: String(Math.random()), numbers: new WeakMap(), elements: [] });
  const passwords = new WeakSet(document.querySelectorAll("input[type=password]"));
  const listening = new AbortController();
  let gestures = [], trail = [], pressed = null, mode = "acting", hasScrolled = false;

  const numberOf = (el) => {
    if (!known.numbers.has(el)) known.numbers.set(el, known.elements.push(new WeakRef(el)) - 1);
    return known.numbers.get(el);
  };
  const pathOf = (event) => event.composedPath().filter((node) => node instanceof Element);
  const isField = (el) => el.isContentEditable || el.type === "password" ||
    (el.matches("input,textarea") && !NO_TEXT.includes(el.type) && !el.readOnly);
  const hasLines = (el) => el.isContentEditable || el.localName === "textarea";
  const stepsItself = (el) => /^(range|number|date|time|month|week)/.test(el.type);
  const isOnScrollbar = (event, el) => el.clientWidth > 0 &&
    (el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth) &&
    (event.offsetX >= el.clientWidth || (el !== document.documentElement && event.offsetY >= el.clientHeight));
  const passes = (event, [el]) => isOnScrollbar(event, el) ||
    (mode === "acting" && event.button === 0 && (isField(el) || !!el.closest("select")));

  const note = (kind, path, more) => gestures.push(
    { kind, el: path[0], path: path.map(numberOf), at: Date.now(), trail: [...trail], hasScrolled, ...more });
  const enter = (kind, path) => {
    if (path[0].type === "password") passwords.add(path[0]);
    const last = gestures.at(-1), isSame = last?.el === path[0] && ["entry", "focus"].includes(last.kind);
    if (!isSame) note(kind, path);
    else if (kind === "entry") last.kind = kind;
  };
  const keep = (event) => {
    event.stopImmediatePropagation();
    if (!event.type.startsWith("pointer")) event.preventDefault();
  };
  const on = (types, handle) => types.split(" ").forEach((type) => addEventListener(type, (event) => {
    if (event.isTrusted && mode !== "off") handle(event, pathOf(event));
  }, { capture: true, signal: listening.signal }));

  on("pointerdown", (event, path) => {
    pressed = { path, x: event.clientX, y: event.clientY, passes: passes(event, path) };
    if (!pressed.passes) keep(event);
    else if (isField(path[0])) enter("focus", path);
  });
  on("mousedown mouseup click dblclick auxclick contextmenu dragstart", (event) => {
    if (pressed && !pressed.passes) keep(event);
  });
  on("pointerup", (event, path) => {
    if (!pressed || pressed.passes) return;
    keep(event);
    const last = gestures.at(-1), isFar = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > DRAG_PX;
    if (isFar && path[0] !== pressed.path[0]) note("drag", pressed.path, { to: path.map(numberOf) });
    else if (event.button === 2) note("rightclick", pressed.path);
    else if (last?.kind === "click" && last.el === path[0] && Date.now() - last.at < DOUBLE_CLICK_MS) last.kind = "dblclick";
    else if (event.button === 0) note("click", pressed.path);
  });
  on("input change", (event, path) => {
    if (path[0].localName !== "select") return event.type === "input" && isField(path[0]) && enter("entry", path);
    event.stopImmediatePropagation();
    if (event.type !== "change") return;
    if (gestures.at(-1)?.el === path[0]) gestures.pop(); // keys pass through the other options
    note("select", path);
  });
  on("keydown", (event, path) => {
    const [el] = path, held = ["Control", "Meta", "Alt", "Shift"].filter((key) => event.getModifierState(key));
    if (held.includes(event.key) || event.isComposing || /^(Dead|AltGraph|CapsLock|Unidentified)$/.test(event.key)) return;
    const key = [...held, event.key === " " ? "Space" : event.key].join("+");
    if (BROWSERS_KEYS.test(key) || el.localName === "select") return;
    if (isField(el)) {
      const sends = SENDING_KEYS.test(key) && !hasLines(el) && (key === "Enter" || !stepsItself(el));
      if (FIELDS_KEYS.test(key) && !sends) return;
    } else if (SCROLLING_KEYS.test(key)) return;
    keep(event);
    if (event.key.length === 1 && gestures.at(-1)?.kind === "click") return; // it may be a password's, too early
    if (!isField(el) && el.matches(CONTROL) && /^(Enter|Space)$/.test(key)) note("click", path);
    else if (!event.repeat) note("press", path, { value: key });
  });
  on("mouseover", (event) => (trail = [...trail.slice(1 - LONGEST_TRAIL), [event.clientX, event.clientY]]));
  on("scroll", () => (hasScrolled = true));
  on("popstate", () => note("back", []));

  const isAct = ({ kind, at }) => !["entry", "focus"].includes(kind) && (!["click", "select"].includes(kind) || Date.now() - at > DOUBLE_CLICK_MS);
  const valueOf = ({ kind, el, value }) => ({ entry: el?.value, select: el?.selectedOptions?.[0]?.label })[kind] ?? value;
  return {
    setMode: (next) => void ([mode, pressed] = [next, null]),
    hasActed: () => gestures.some(isAct),
    take: () => {
      const taken = gestures.map((each) => ({ ...each, el: undefined, value: valueOf(each), isSecret: passwords.has(each.el) }));
      [gestures, hasScrolled] = [[], false];
      return taken;
    },
    remove: () => listening.abort(),
  };
}
