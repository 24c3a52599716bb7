// Lists the page's controls and texts by the rules of snapshot.js, without measuring words or what covers them.
// `path` is an event's, and gives the target. sketch.py gives the meaning of each field.
(path, markupOf) => {
  const MAX_TEXT_CHARS = 240, SHORT_LABEL_CHARS = 40;
  const CONTROL = "a[href],button,summary,option,input,select,textarea,[contenteditable=''],[contenteditable=true]," +
    "button link tab option menuitem treeitem combobox slider checkbox radio switch menuitemcheckbox menuitemradio"
      .split(" ").map((role) => `[role=${role}]`);
  const BUTTON = "input[type=button],input[type=submit],input[type=reset]";
  const DRAWN = "img,i,svg *";

  const tidy = (text) => (text ?? "").replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
  const parentOf = (el) => el.assignedSlot ?? el.parentElement ?? el.getRootNode().host;
  const holds = (outer, el) => { while (el && el !== outer) el = parentOf(el); return !!el; };
  const textOf = (el) => {
    if (el.matches(BUTTON)) return el.value || { submit: "Submit", reset: "Reset" }[el.type];
    if (el.matches("input,select,textarea") || el.isContentEditable) return "";
    const slotted = () => [...el.querySelectorAll("slot")].flatMap((slot) => slot.assignedNodes({ flatten: true }));
    return tidy(el.innerText ?? el.textContent) || slotted().map((node) => node.textContent).join(" ");
  };
  const nameOf = (el) => tidy(textOf(el)).slice(0, MAX_TEXT_CHARS) || tidy(el.labels?.[0]?.innerText ||
    ["aria-label", "placeholder", "title", "alt"].map((name) => el.getAttribute(name)).find(Boolean));

  const listed = [];
  const visit = (el, around) => {
    const style = getComputedStyle(el);
    if (style.display !== "contents" && !el.checkVisibility()) return;
    const isPointed = style.cursor === "pointer", floats = around.floats || /absolute|fixed/.test(style.position);
    const isNative = el.matches(CONTROL) || !!(el.localName === "label" && el.control);
    const isFree = floats || !around.isNative;
    const isControl = isNative || (isFree && ((isPointed && !around.isPointed) ||
      (el.onclick && !(el.offsetWidth > innerWidth / 2 && el.offsetHeight > innerHeight / 2))));
    const isPlain = () => isFree && !el.isContentEditable && !(!floats && around.control?.name.length <= SHORT_LABEL_CHARS) &&
      (el.matches("i,img,svg") || [...el.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
    const isFaded = around.isFaded || style.opacity === "0";
    let inner = { ...around, isPointed, floats, isFaded };
    if (el.matches(DRAWN)) around.control?.drawn.push(el);
    if (style.visibility === "visible" && (isControl || isPlain())) {
      const { width, height } = el.getBoundingClientRect();
      const thing = { el, name: nameOf(el), isControl, drawn: [] };
      // A toolkit hides the input behind the box that it draws.
      if ((width > 2 && height > 2 && !isFaded) || el.matches("[type=checkbox],[type=radio]") || el === path[0]) listed.push(thing);
      if (isControl) inner = { isPointed, isFaded, isNative, control: thing };
    }
    if (el.matches("select,textarea") && !(el.multiple || el.size > 1)) return;
    const assigned = el.assignedElements?.() ?? [];
    for (const child of assigned.length ? assigned : (el.shadowRoot ?? el).children) visit(child, inner);
  };
  if (document.body) visit(document.body, {});

  const places = new Map(listed.map(({ el }, at) => [el, at]));
  const hit = path.find((el) => places.has(el));
  const target = hit?.control?.matches("[type=checkbox],[type=radio]") && places.has(hit.control) ? hit.control : hit;
  const roleOf = ({ el, name, isControl }) => {
    if (el === target) return "target";
    if (el.control === target || holds(target, el) || (isControl && holds(el, target))) return "part";
    return holds(el, target) && name.includes(listed[places.get(target)].name) ? "sentence" : "other";
  };
  const shapeOf = (el) => el.localName + (["d", "href", "xlink:href", "src"].map((name) => el.getAttribute(name)).find(Boolean) ??
    (el.localName === "i" ? el.className : ""));
  const numbers = window[Symbol.for("autotestai.elements")]?.numbers, box = target?.getBoundingClientRect();
  return {
    things: listed.map((thing) => [
      thing.el.localName, thing.name, markupOf(thing.el), !!thing.isControl, target ? roleOf(thing) : "other",
      !target || thing.el === target ? thing.drawn.map(shapeOf).join(" ") : "", numbers?.get(thing.el) ?? null,
    ]),
    spot: box && [(box.x + box.width / 2) / innerWidth,
      (box.y + box.height / 2 + scrollY) / Math.max(innerHeight, document.documentElement.scrollHeight)],
  };
}
