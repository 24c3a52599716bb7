// As much of a document as it takes to name its elements later, and the places of those in sight.
// rebuild.js reads the nodes. Null if the document is too large.
(mostElements) => {
  if (document.getElementsByTagName("*").length > mostElements) return null;
  const LEFT_OUT = "head,script,style,noscript,template,link,meta,base";
  const NAMING = new RegExp("^(aria-.*|data-(testid|action|test|cy|qa)|id|class|name|role|type|title|alt|label|for|" +
    "placeholder|multiple|size|list|open|disabled|readonly|contenteditable|scope|tabindex|slot)$");
  const CONTROL = "a[href],button,summary,input,textarea,select,[contenteditable],[role=button],[role=link],[role=tab]," +
    "[role=option],[role^=menuitem],[role=checkbox],[role=radio],[role=switch],[role=combobox],[role=slider]";
  const SHORT_LABEL_CHARS = 40; // a control with more text is a row or card, whose parts count too
  const nodes = [], spots = [];

  const isKept = (el, name) => NAMING.test(name) || (name === "href" && el.localName === "a");
  const stateOf = (el) => {
    if (el.localName === "option") return { selected: el.selected };
    if (!el.matches("input:not([type=password],[type=hidden],[type=file]),textarea")) return {};
    return { value: el.value || undefined, checked: el.checked };
  };
  const lookOf = (el, rect) => {
    const style = getComputedStyle(el);
    const isDrawn = style.display === "contents" || el.closest("select") || el.checkVisibility();
    if (!isDrawn || style.display === "none") return { display: "none" };
    const { display, visibility, cursor } = style;
    const look = { display, visibility, cursor, share: (rect.width * rect.height) / innerWidth / innerHeight };
    for (const side of ["before", "after"]) {
      const { content, display } = getComputedStyle(el, `::${side}`);
      if (/^".*"$/.test(content)) Object.assign(look, { [side]: content, [`${side}Display`]: display });
    }
    return look;
  };
  const boxInSight = (el, { left, top, right, bottom }) => {
    [left, top, right, bottom] = [Math.max(0, left), Math.max(0, top), Math.min(innerWidth, right), Math.min(innerHeight, bottom)];
    if (right - left <= 2 || bottom - top <= 2) return null;
    const over = el.getRootNode().elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isFree = over && (el.contains(over) || over.contains(el) || over.parentNode === el.parentNode && el.matches("input,select"));
    return isFree ? [left, top, right - left, bottom - top].map(Math.round) : null;
  };
  const speaks = (el) => el.matches("img,svg,i") || [...el.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  const add = (node, parent, isShadowed, around) => {
    if (node.nodeType === Node.TEXT_NODE) return nodes.push({ parent, isShadowed, text: node.data });
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(LEFT_OUT)) return;
    const rect = around.isDrawn && node.getBoundingClientRect(), look = rect ? lookOf(node, rect) : {};
    const names = node.getAttributeNames().filter((name) => isKept(node, name));
    const own = nodes.push({
      parent, isShadowed, tag: node.localName, isSvg: node instanceof SVGElement, ...look, ...stateOf(node),
      attributes: Object.fromEntries(names.map((name) => [name, node.getAttribute(name)])),
    }) - 1;
    const hasHand = look.cursor === "pointer", isControl = node.matches(CONTROL) || (hasHand && !around.hasHand);
    const box = look.visibility === "visible" && (isControl || (!around.isLabel && speaks(node))) && boxInSight(node, rect);
    if (box) spots.push([own, box]);
    const isLabel = isControl ? node.isContentEditable || node.textContent.trim().length <= SHORT_LABEL_CHARS : around.isLabel;
    const inner = { isDrawn: around.isDrawn && look.display !== "none", hasHand, isLabel };
    for (const child of node.shadowRoot?.childNodes ?? []) add(child, own, true, inner);
    for (const child of node.childNodes) add(child, own, false, inner);
  };

  add(document.documentElement, null, false, { isDrawn: true });
  return JSON.stringify({ nodes, spots, size: [innerWidth, innerHeight] }, (key, value) => (value === false ? undefined : value));
}
