// Lists what a user could act on now, and keeps the elements in `benchmark.controls`.
({ keepOut, doubleClick }) => {
  const { squeeze, parentOf, closest, elements, isDrawn, isField, isBox, valueOf } = benchmark;
  const CLICKABLE = "a[href], button, summary, input, [role=button], [role=link], [role=tab], [role=combobox], " +
    "[role=option], [role^=menuitem], [role=treeitem], [role=checkbox], [role=radio], [role=switch], [role=slider]";
  const TYPED = ["text", "search", "email", "url", "tel", "number", "date", "textarea"];
  const DIALOG = "dialog, [role=dialog], [role=alertdialog], .modal";
  const isInside = (element, ancestor) => {
    while (element && element !== ancestor) element = parentOf(element);
    return !!element;
  };
  const onTopAt = (x, y) => {
    let found = document.elementFromPoint(x, y);
    for (let inner; (inner = found?.shadowRoot?.elementFromPoint(x, y)) && inner !== found; ) found = inner;
    return found;
  };
  const points = (element) => element && getComputedStyle(element).cursor === "pointer";

  const kindOf = (element) => {
    if (doubleClick && element.matches(doubleClick)) return "entry";
    if (element.localName === "select") return element.multiple || element.size > 1 ? null : "list";
    if (element.localName === "label") // of a box that is drawn by other means
      return element.control && isBox(element.control) && !isReachable(element.control) ? "box" : null;
    if (isBox(element) || ["checkbox", "radio", "switch"].includes(element.role)) return "box";
    if (element.role === "combobox" || element.readOnly) return element.role === "combobox" ? "chooser" : null;
    if (element.isContentEditable) return parentOf(element).isContentEditable ? null : "field";
    if (isField(element)) return TYPED.includes(element.type) ? "field" : null;
    if (["file", "reset"].includes(element.type)) return null;
    if (element.role === "slider") return "slider";
    if (element.role === "option" || element.matches("[role^=menuitem]")) return "option";
    if (element.matches(CLICKABLE)) return "button";
    const isOutermost = points(element) && !points(parentOf(element)) && !closest(element, `${CLICKABLE}, label`);
    return isOutermost && element instanceof HTMLElement ? "button" : null;
  };
  const middleOf = (element) => {
    const { x, y, width, height } = element.getClientRects()[0] ?? {};
    return width >= 6 && height >= 6 ? [x + width / 2, y + height / 2] : null;
  };
  const scrollsTo = (element, y) => {
    for (let box = parentOf(element); box && box !== document.documentElement; box = parentOf(box)) {
      const { top, bottom } = box.getBoundingClientRect();
      if (/auto|scroll/.test(getComputedStyle(box).overflowY) && (y < top || y > bottom)) return true;
    }
    return y < 0 || y > innerHeight;
  };
  const isReachable = (element) => {
    const [x, y] = middleOf(element) ?? [];
    if (!(x > 0 && x < innerWidth)) return false;
    const hit = onTopAt(x, y);
    const isOnTop = isInside(hit, element) || (hit?.shadowRoot && isInside(element, hit));
    return isOnTop || (scrollsTo(element, y) && Math.abs(y) < 2 * innerHeight && (!modal || isInside(element, modal)));
  };
  const leaves = (link) => link && (link.origin !== location.origin || link.target === "_blank" || link.download);
  const nameOf = (element) => {
    const slotted = [...element.querySelectorAll("slot")].flatMap((slot) => slot.assignedNodes({ flatten: true }));
    const own = isField(element) ? "" : element.innerText || slotted.map((node) => node.textContent).join(" ");
    const candidates = [element.labels?.[0]?.innerText, own, element.ariaLabel, element.placeholder, element.title];
    return [...candidates, element.name, isField(element) ? "" : element.value]
      .map((text) => squeeze(typeof text === "string" ? text : "").slice(0, 50)).find(Boolean) ?? "";
  };
  const selectorOf = (element) => {
    const isSteady = (value) => value && value.length < 80 && !/\d{4}|:\d|[0-9a-f]{8}|\n|\d$/.test(value);
    const attributes = ["role", "type", "name", "href", "placeholder", "aria-label", "data-testid"]
      .filter((name) => isSteady(element.getAttribute(name)) && !(name === "href" && /\d/.test(element.getAttribute(name))))
      .map((name) => `[${name}=${JSON.stringify(element.getAttribute(name))}]`);
    const style = [...element.classList].find((name) => /^[a-z_-]+$/i.test(name) && !/css-|active|open|hover|focus/.test(name));
    return element.localName + (attributes.join("") || (style ? `.${style}` : ""));
  };

  const all = elements();
  const modal = all.findLast((each) => each.matches(DIALOG) && isDrawn(each) && middleOf(each));
  const ids = (benchmark.ids ??= new Map());
  const idOf = (element) => element ? (ids.has(element) ? ids : ids.set(element, ids.size + 1)).get(element) : 0;
  const found = all.flatMap((element) => {
    if (!element.checkVisibility({ visibilityProperty: true }) || !middleOf(element)) return [];
    const kind = kindOf(element);
    // A toolkit lays a clear input over the box that it draws.
    if (!kind || !isDrawn(element.localName === "input" ? parentOf(element) : element)) return [];
    if (closest(element, ":disabled, [aria-disabled=true], [inert]") || leaves(closest(element, "a[href]"))) return [];
    if ((keepOut && closest(element, keepOut)) || !isReachable(element)) return [];
    return [[element, kind]];
  });
  benchmark.controls = found.map(([element]) => element);
  return found.map(([element, kind], index) => {
    const group = closest(element, `form, ${DIALOG}`);
    const name = nameOf(element);
    return {
      index, kind, name,
      selector: selectorOf(element),
      text: isField(element) ? "" : squeeze(element.innerText?.trim().split("\n")[0]).slice(0, 40),
      type: element.role === "spinbutton" || /^\d+$/.test(element.value) && element.type === "text" ? "number" : element.type ?? "",
      group: idOf(group),
      is_in_dialog: !!closest(element, DIALOG),
      is_in_menu: !!closest(element, "[role=menu], [role=listbox], .dropdown-menu, [class*=select-dropdown]"),
      is_navigation: !!closest(element, "nav, header, footer, aside, [role=navigation], [role=menubar]"),
      is_required: !!element.required || element.ariaRequired === "true" || name.includes("*"),
      is_search: element.type === "search" || /search|filter|find|^q$/i.test(`${name} ${element.name}`),
      value: isField(element) ? (element.localName === "select" && !element.value ? "" : valueOf(element)) : "",
      options: [...(element.options ?? [])]
        .filter((option) => !option.disabled && !option.selected && option.value && option.label.trim())
        .map((option) => option.label).slice(0, 30),
      limits: [element.min, element.max].map((limit) => (limit && !isNaN(limit) ? Number(limit) : null)),
    };
  });
}
