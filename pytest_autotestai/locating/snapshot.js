// Lists what a page shows and what can be acted on. snapshot.py gives the meaning of each field.
(markupOf) => {
  const MAX_WORDS = 12000; // keeps a huge page under a second
  const MAX_TEXT_CHARS = 240; // nobody names or expects a longer text
  const SHORT_LABEL_CHARS = 40; // a clickable box with more text is a row or card, not a button
  const BAR_PX = 15; // the width of a scroll bar
  const CONTROL = "a[href],button,summary,option,input,[role=button],[role=link],[role=tab],[role=option]," +
    "[role=menuitem],[role=treeitem],[role=combobox],[role=slider]";
  const TOGGLE = "input[type=checkbox],input[type=radio],[role=checkbox],[role=radio],[role=switch]," +
    "[role=menuitemcheckbox],[role=menuitemradio]";
  const BUTTON_TYPES = ["button", "submit", "reset"];
  const OWN_LABELS = { submit: "Submit", reset: "Reset" }; // the browser's, for a button without a value
  const UNTYPED_TYPES = [...BUTTON_TYPES, "image", "checkbox", "radio", "file", "range", "color"];
  const HEADER = "thead,[role=columnheader]";
  const PICTURE = "img,svg,canvas,video,iframe,object,embed,input[type=file]";
  const TOOLTIP_ATTRIBUTE = /(^|-)(title|tooltip|tooltip-content|tippy-content)$/;
  const MARKED = "[class*=active i],[class*=selected i],[class*=checked i],[aria-pressed=true],[aria-current],:disabled";
  const MESSAGE = /alert|message|toast|flash|notif|success|snackbar|notice|error|feedback/i;
  const FAILURE = /error|danger|invalid|negative|fail/i;

  // An element keeps its number for as long as its document lives.
  const known = (window[Symbol.for("autotestai.elements")] ??=
    { document: String(Math.random()), numbers: new WeakMap(), elements: [] });
  const numberOf = (el) => {
    if (!known.numbers.has(el)) known.numbers.set(el, known.elements.push(new WeakRef(el)) - 1);
    return known.numbers.get(el);
  };

  const words = [], passages = [], elements = [], pictures = [], asides = [], bars = [], marked = [];
  const wholeTexts = new Set(), pinned = new Set();
  const range = document.createRange();
  const ruler = document.createElement("canvas").getContext("2d");
  const tidy = (text) => (text ?? "").replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
  const boxOf = (r) => [r.left, r.top, r.right - r.left, r.bottom - r.top].map(Math.round);
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const holds = (outer, el) => { while (el && el !== outer) el = parentOf(el); return !!el; };
  const meet = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });
  const isSliver = (r) => r.right - r.left <= 2 || r.bottom - r.top <= 2;
  const WINDOW = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const EVERYWHERE = { left: -scrollX, top: -1e7, right: 1e7, bottom: 1e7 };
  if (document.dir === "rtl") EVERYWHERE.left = -1e7;

  const topAt = (x, y) => {
    let top = document.elementFromPoint(x, y);
    for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top;) top = inner;
    return top;
  };
  const isPainted = (el) => {
    const style = getComputedStyle(el);
    return style.opacity !== "0" && !/^rgba\(.*, 0\)$/.test(style.backgroundColor);
  };
  const isWide = (el) => el.offsetWidth > innerWidth / 2 && el.offsetHeight > innerHeight / 2;
  const isCovered = (el, r) => {
    const x = (r.left + r.right) / 2, y = (r.top + r.bottom) / 2;
    let top = topAt(x, y);
    if (!top || holds(el, top) || holds(top, el)) return false;
    if (top?.localName === "dialog" && !holds(top, el)) return true;
    for (; top && !holds(top, el) && !holds(el, top); top = parentOf(top)) if (isPainted(top)) return true;
    // A clear layer on top may have a backdrop beneath it.
    const stack = document.elementsFromPoint(x, y), own = stack.findIndex((one) => holds(one, el));
    return stack.slice(0, Math.max(0, own)).some((one) => !holds(el, one) && isPainted(one) && isWide(one));
  };
  const sightOf = (el, r, around) => {
    if (around.faded || isSliver(meet(r, around.clip))) return "faded";
    const part = meet(r, around.view);
    if (isSliver(part)) return "away";
    return isCovered(el, part) ? "covered" : "shown";
  };

  const pushWord = (text, el, r, around, passageIndex, field, isWrapped = false) => {
    const part = meet(r, around.view), sight = sightOf(el, r, around);
    const isCut = isWrapped || (sight !== "away" && part.right - part.left < r.right - r.left - 1);
    const isHalved = sight === "shown" && part.bottom - part.top < 0.8 * (r.bottom - r.top);
    words.push([text, boxOf(r), isHalved ? "covered" : sight, passageIndex, around.layer, isCut, field]);
  };
  const recased = (word, style) => ({
    uppercase: word.toUpperCase(), lowercase: word.toLowerCase(),
    capitalize: word[0].toUpperCase() + word.slice(1),
  })[style.textTransform] ?? word;

  const rowOf = (item) => [numberOf(item), numberOf(parentOf(item)),
    item.getAttribute("role") || { tr: "row", li: "listitem", article: "article" }[item.localName] || ""];
  let passage = null; // the run of inline text that is being read
  // An icon font draws a word such as "chevron_right" as one square sign.
  const iconOf = (node, style) => {
    const name = node.data.trim(), size = parseFloat(style.fontSize);
    if (!/^[a-z][a-z0-9_]+$/.test(name)) return null;
    range.selectNodeContents(node);
    const r = range.getBoundingClientRect();
    ruler.font = `${size}px sans-serif`;
    return Math.abs(r.width / size - 1) < 0.05 && ruler.measureText(name).width > 1.4 * r.width ? r : null;
  };
  const addText = (node, el, style, around) => {
    if (!node.data.trim()) return passage && (passage.text += " ");
    if (style.visibility !== "visible" || words.length > MAX_WORDS) return (passage = null);
    const icon = iconOf(node, style);
    if (icon) return pictures.push(boxOf(icon)), (passage = null);
    if (!passage) {
      const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
      passage = { text: "", holders: new Set([around.block]), heading: around.heading, message: around.message,
        failure: around.failure || (red > 150 && red > 2 * green && red > 2 * blue && !around.control),
        control: !!around.control, tooltip: around.tooltip, editable: el.isContentEditable || around.editor,
        struck: around.struck, floating: around.floating,
        row: around.item && !el.closest(HEADER) ? rowOf(around.item) : null };
      passages.push(passage);
    }
    passage.text += node.data;
    passage.holders.add(el);
    for (let up = el, text; up && (text = tidy(up.textContent)).length <= MAX_TEXT_CHARS; up = parentOf(up))
      wholeTexts.add(text);
    for (const match of node.data.matchAll(/\S+/g)) {
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      const [r, wrapped] = range.getClientRects();
      if (r?.width) pushWord(recased(match[0], style), el, r, around, passages.length - 1, null, !!wrapped);
    }
  };

  const insideOf = (r, style) => {
    const inset = (side) => parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]) || 0;
    return { left: r.left + inset("Left"), top: r.top + inset("Top"), right: r.right - inset("Right"),
      bottom: r.bottom - inset("Bottom") };
  };
  // The browser gives no places for the words inside a field, so lay them out as it would.
  const addFieldText = (el, text, style, around) => {
    const r = el.getBoundingClientRect(), size = parseFloat(style.fontSize);
    const { left, right, top: firstRow } = insideOf(r, style), within = { ...around, view: meet(around.view, r) };
    const tall = el.localName === "textarea", pitch = parseFloat(style.lineHeight) || size * 1.2;
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    let top = tall ? firstRow - el.scrollTop : (r.top + r.bottom - pitch) / 2;
    for (const row of text.split("\n").slice(0, 200)) {
      const spare = Math.max(0, right - left - ruler.measureText(row).width);
      let x = left + spare * ({ center: 0.5, right: 1, end: 1 }[style.textAlign] ?? 0);
      for (const word of row.match(/\S+/g) ?? []) {
        const width = ruler.measureText(word).width;
        if (tall && x > left && x + width > right) [x, top] = [left, top + pitch];
        const place = { left: x, top, right: x + width, bottom: top + pitch };
        pushWord(recased(word, style), el, place, within, null, isField(el) || isList(el) ? numberOf(el) : null);
        x += width + ruler.measureText(" ").width;
      }
      top += pitch;
    }
  };

  const isField = (el) => el.localName === "textarea" ||
    (el.localName === "input" && !UNTYPED_TYPES.includes(el.type)) ||
    (el.isContentEditable && !el.parentElement?.isContentEditable);
  const isList = (el) => el.localName === "select" && !el.multiple && el.size <= 1;
  const hasTwin = (el) => [el.previousElementSibling, el.nextElementSibling]
    .some((other) => other?.localName === el.localName && other.classList[0] === el.classList[0]);
  // A field stays a password field while it shows its text, also if the page has made it anew for that.
  const isPassword = (el) => {
    if (el.localName !== "input" || !["password", "text"].includes(el.type)) return false;
    const names = ["name", "id", "placeholder", "aria-label"].map((name) => el.getAttribute(name) ?? "");
    const key = names.join("") ? names.join("\n") : numberOf(el);
    if (el.type === "password") (known.passwords ??= new Set()).add(key).add(numberOf(el));
    return !!(known.passwords?.has(key) || known.passwords?.has(numberOf(el)));
  };
  const valueOf = (el) => {
    if (el.type === "password") return "•".repeat(el.value.length);
    if (el.localName === "input" && !el.hasAttribute("value") && OWN_LABELS[el.type]) return OWN_LABELS[el.type];
    if (el.localName === "select") return tidy(el.selectedOptions[0]?.label);
    return String(el.value ?? el.innerText);
  };
  // In a diagram, a node's label lets the mouse through to its shape.
  const isLabelledShape = (el) => el.localName === "g" && el.querySelector(":scope > :is(rect,circle,ellipse,path)") &&
    getComputedStyle(el).pointerEvents !== "none" && el.textContent.length <= SHORT_LABEL_CHARS &&
    [...el.querySelectorAll("text")].some((text) => getComputedStyle(text).pointerEvents === "none");
  // One of several small blank shapes, such as seats or swatches, whose container may take the clicks.
  const isTile = (el) => !el.firstElementChild && hasTwin(el) && isPainted(el) &&
    [el.offsetWidth, el.offsetHeight].every((side) => side >= 8 && side <= 160);
  const kindOf = (el, style, around) => {
    // A toolkit keeps a native twin of the box that it draws, only for the form to send.
    if (el.matches("input[aria-hidden=true]") && el.matches(TOGGLE) && style.pointerEvents === "none" &&
      [el.previousElementSibling, el.nextElementSibling].some((other) => other?.matches(TOGGLE))) return null;
    if (el.matches(TOGGLE)) return "toggle";
    if (isField(el)) return "field";
    if (isList(el)) return "select";
    if (el.localName === "label" && el.control) return "label";
    if (el.matches(CONTROL) || isLabelledShape(el)) return "control";
    if (around.control?.matches(`label,${CONTROL}`) && !style.position.match(/absolute|fixed/) && !around.floats)
      return null;
    // React gives its root a handler, and dialogs their backdrop. Neither is a control.
    if (el.onclick && (isWide(el) || el === document.body) && style.cursor !== "pointer") return el.firstElementChild ? null : "plain";
    if (el.onclick || (style.cursor === "pointer" && (!around.pointer || (around.floats && hasTwin(el)))))
      return "control";
    if (around.control && !around.floats && tidy(around.control.innerText).length <= SHORT_LABEL_CHARS) return null;
    const speaks = [...el.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const isDrawn = speaks || el.matches(`i,${PICTURE}`) || (!around.control && isTile(el));
    return isDrawn && !el.isContentEditable && !around.editor ? "plain" : null;
  };
  // Editors and tag lists keep a tiny field at the caret; people see, and click, the box around it.
  const frameOf = (el) => {
    let frame = parentOf(el);
    while (frame && (frame.offsetWidth < 40 || frame.offsetHeight < 14)) frame = parentOf(frame);
    return frame ?? el;
  };
  // A slot has no box, and so never counts as visible.
  const boxAround = (el) => (getComputedStyle(parentOf(el)).display === "contents" ? boxAround(parentOf(el)) : parentOf(el));
  // A toolkit lays a clear input over the box that it draws, and often a larger one.
  const drawnPartOf = (input, r) => {
    const isSquare = (one) => one.width >= 10 && Math.abs(one.width - one.height) < 3;
    const isCentred = (one) => Math.hypot(one.left + one.right - r.left - r.right, one.top + one.bottom - r.top - r.bottom) < 5;
    const parts = [...boxAround(input).querySelectorAll("*")].slice(0, 20)
      .filter((el) => el !== input && (el.localName === "svg" || isPainted(el) || el.clientTop > 0))
      .map((el) => el.getBoundingClientRect()).filter((one) => isSquare(one) && isCentred(one) && one.width < r.width);
    return (Math.abs(r.width - r.height) < r.height / 4 && parts.sort((a, b) => b.width - a.width)[0]) || r;
  };
  // An inline element has a box for each of its children on each line.
  const widestLineOf = (el) => {
    const parts = [...el.getClientRects()].sort((a, b) => b.width - a.width), [widest] = parts;
    if (!widest) return el.getBoundingClientRect();
    const line = parts.filter((r) => Math.abs(r.top + r.bottom - widest.top - widest.bottom) < widest.height || r === widest);
    const left = Math.min(...line.map((r) => r.left)), right = Math.max(...line.map((r) => r.right));
    return new DOMRect(left, widest.top, right - left, widest.height);
  };
  const addElement = (el, kind, style, around) => {
    let r = widestLineOf(el);
    let sight = sightOf(el, r, around), actedOn = el, drawn = kind === "toggle" && r;
    const value = ["field", "select"].includes(kind) || el.type === "range" ? valueOf(el) : el.ariaValueNow ?? "";
    if (kind === "field" && (sight === "faded" || r.width < 12)) {
      if (el.tabIndex < 0 || el.ariaHidden === "true" || around.faded && el.localName === "input") return;
      const frame = frameOf(el);
      if (el.localName === "textarea") [kind, actedOn] = ["editor", frame];
      r = frame.getBoundingClientRect();
      sight = sightOf(frame, r, { ...around, faded: false, clip: EVERYWHERE, view: WINDOW });
    } else if (kind === "toggle" && style.opacity === "0") {
      sight = sightOf(el, r, { ...around, faded: !boxAround(el).checkVisibility({ opacityProperty: true }) });
      drawn = drawnPartOf(el, r);
      const over = topAt((r.left + r.right) / 2, (r.top + r.bottom) / 2);
      if (sight === "covered" && [...el.labels ?? []].some((label) => holds(label, over))) sight = "faded";
    }
    // An editor's text may reach on behind what lies below the box that it scrolls in.
    if (kind === "field" && el.isContentEditable && sight === "shown" && around.layer !== null)
      r = new DOMRect(r.left, r.top, r.width, Math.min(r.bottom, around.view.bottom) - r.top);
    if (!(r.width && r.height) && kind !== "toggle" && kind !== "label") return;
    const top = topAt((r.left + r.right) / 2, (r.top + r.bottom) / 2);
    const isSecret = isPassword(el);
    elements.push({
      number: numberOf(actedOn), kind, box: boxOf(r), sight,
      tag: el.localName, type: isSecret ? "password" : el.localName === "input" ? el.type : el.getAttribute("role") ?? "",
      text: tidy(BUTTON_TYPES.includes(el.type) && el.localName === "input" ? valueOf(el)
        : ["field", "select"].includes(kind) ? "" : actedOn.innerText ?? el.textContent).slice(0, MAX_TEXT_CHARS),
      label: tidy((el.labels instanceof NodeList && el.labels[0]?.innerText) || 
        ["aria-label", "placeholder", "title", "alt"].map((name) => el.getAttribute(name)).find(Boolean)),
      value: kind === "editor" ? actedOn.innerText : isSecret ? "•".repeat(value.length) : value,
      revealed: isSecret && el.type !== "password",
      placeholder: el.getAttribute("placeholder") ?? "",
      options: kind === "select"
        ? [...el.options].filter((o) => !o.disabled && !o.hidden).map((o) => tidy(o.label)) : [],
      checked: kind === "toggle" && (el.checked ?? el.ariaChecked === "true"),
      focused: el.matches(":focus"), locked: el.matches(":disabled") || (!!el.readOnly && kind === "field"),
      reachable: !top ? sight === "away" : holds(actedOn, top),
      link: typeof el.href === "string" ? el.href : "",
      form: el.closest("form") && numberOf(el.closest("form")),
      item: around.item ? boxOf(around.item.getBoundingClientRect()) : null,
      parent: around.control ? numberOf(around.control) : null,
      markup: markupOf(el), submits: !!el.form && el.type === "submit",
      group: el.matches("input[type=radio]") && el.name ||
        (el.role === "radio" && el.closest("[role=radiogroup]") ? `${numberOf(el.closest("[role=radiogroup]"))}` : ""),
      mixed: !!el.indeterminate || el.ariaChecked === "mixed",
      layer: around.layer, inside: boxOf(drawn || insideOf(r, style)), recased: style.textTransform !== "none",
      selected: (el.role === "tab" || !around.inPopup) && el.ariaSelected ? el.ariaSelected === "true" : null,
      // A row that can be dragged has its buttons to be clicked.
      draggable: !!el.closest("[draggable=true],button")?.draggable || /grab|move/.test(style.cursor),
      pointed: style.cursor === "pointer",
      flush_left: /start|left/.test(style.textAlign) && style.direction === "ltr",
      flush_right: /end|right/.test(style.textAlign) && style.direction === "ltr",
      autofills: kind === "field" && el.localName === "input" && !isSecret &&
        (!!el.list || (!el.role && !/off/.test(el.getAttribute("autocomplete") ?? el.form?.autocomplete))),
      labelled: kind === "label" ? numberOf(el.control) : null,
    });
  };

  // Some toolkits give the control that has a tooltip the same class.
  const floatsAlone = (el, style) => !el.matches(CONTROL) && !el.querySelector(CONTROL) &&
    [style, el.parentElement?.textContent === el.textContent && getComputedStyle(el.parentElement)]
      .some((each) => /fixed|absolute/.test(each.position));
  const surroundingsOf = (el, style, outer) => {
    const around = { ...outer }, names = `${el.getAttribute("class")} ${el.getAttribute("id")} ${el.role}`;
    if (style.position === "fixed") Object.assign(around, { clip: EVERYWHERE, view: WINDOW });
    if (/fixed|sticky/.test(style.position)) {
      pinned.add((around.layer = numberOf(el)));
      if (isPainted(el) && !isWide(el)) bars.push([around.layer, el.getBoundingClientRect(), el]);
    }
    around.inPopup = outer.floating;
    around.floating ||= /fixed|absolute/.test(style.position);
    if (style.position === "absolute") Object.assign(around, outer.positioned);
    around.floats ||= !!outer.control && /absolute|fixed/.test(style.position);
    around.faded ||= Number(style.opacity) < 0.05 || /^rect\((.)px,? \1px/.test(style.clip) ||
      style.clipPath === "inset(50%)";
    around.struck ||= style.textDecorationLine.includes("line-through");
    around.tooltip ||= el.role === "tooltip" || (/tooltip/i.test(names) && !FAILURE.test(names) && floatsAlone(el, style));
    around.heading ||= el.matches("h1,h2,h3,h4,h5,h6,[role=heading]");
    if (el.textContent.length < 4 * MAX_TEXT_CHARS) {
      around.message ||= MESSAGE.test(names) || el.matches("[role=status],[aria-live],output");
      around.failure ||= FAILURE.test(names) && !el.matches(CONTROL);
    }
    if (el.matches("dialog,[role=dialog],[role=alertdialog]")) around.message = false;
    return around;
  };
  const passedDown = (el, kind, style, around) => {
    const inner = { ...around, pointer: style.cursor === "pointer" };
    if (kind && kind !== "plain") Object.assign(inner, { control: el, floats: false });
    if (el.matches("tr,li,article,[role=row],[role=listitem]") || (el.localName === "div" && el.children.length > 1 && hasTwin(el) &&
      !around.item?.matches("tr,[role=row]")))
      inner.item = el;
    if (style.overflow !== "visible" && !el.matches("html,body") && !/^(inline|contents)$/.test(style.display)) {
      const r = el.getBoundingClientRect();
      inner.view = meet(inner.view, r);
      if (el.scrollHeight > el.clientHeight + 2 && /auto|scroll/.test(style.overflowY)) inner.layer = numberOf(el);
      if (isSliver(r) || !/auto|scroll/.test(style.overflow) && el.localName !== "select")
        inner.clip = meet(inner.clip, r);
      else if (!isSliver(meet(inner.clip, r))) inner.clip = { ...EVERYWHERE, left: -1e7 };
    }
    if (style.position !== "static" || style.transform !== "none")
      inner.positioned = { clip: inner.clip, view: inner.view };
    return inner;
  };

  // Of its scroll bar, which a browser without a window does not draw.
  const arrowsOf = (el, style) => {
    const overflows = style.overflowY === "auto" && el.scrollHeight > el.clientHeight + 2;
    if (!overflows && style.overflowY !== "scroll") return [];
    const { right, top, bottom } = el.getBoundingClientRect();
    return [top, bottom - BAR_PX].map((y) => [right - BAR_PX, y, BAR_PX, BAR_PX].map(Math.round));
  };

  const visit = (el, outer) => {
    const style = getComputedStyle(el);
    if (style.display === "none" || el.matches("script,style,noscript,template")) return (passage = null);
    if (style.display !== "contents" && el.localName !== "option" && !el.checkVisibility()) return;
    const around = surroundingsOf(el, style, outer), visible = style.visibility === "visible";
    const breaks = !/^(inline|contents)$/.test(style.display) || el.localName === "br";
    if (breaks) [passage, around.block] = [null, el];
    const kind = visible ? kindOf(el, style, around) : null;
    if (kind) addElement(el, kind, style, around);
    if (el.matches(MARKED)) marked.push(`${numberOf(el)} ${el.getAttribute("class")}`);
    asides.push(el.validationMessage);
    for (const name of el.getAttributeNames()) if (TOOLTIP_ATTRIBUTE.test(name)) asides.push(el.getAttribute(name));
    for (const side of ["::before", "::after"])
      asides.push(getComputedStyle(el, side).content.match(/^"(.*\w.*)"/)?.[1]);
    if (el.matches(PICTURE) || style.backgroundImage.startsWith("url") && !el.textContent.trim())
      pictures.push(boxOf(el.getBoundingClientRect()));
    pictures.push(...arrowsOf(el, style));

    if (el.matches("input,textarea") || isList(el)) {
      const speaks = kind === "field" || kind === "select" || BUTTON_TYPES.includes(el.type);
      if (visible && speaks) addFieldText(el, valueOf(el) || el.placeholder || "", style, around);
      if (visible && BUTTON_TYPES.includes(el.type)) wholeTexts.add(tidy(valueOf(el)));
    } else if (el.localName === "option") {
      addFieldText(el, el.label, style, around);
    } else {
      const inner = passedDown(el, kind, style, around);
      const assigned = el.assignedNodes?.() ?? [];
      for (const node of assigned.length ? assigned : (el.shadowRoot ?? el).childNodes) {
        if (node.nodeType === Node.TEXT_NODE) addText(node, el, style, inner);
        else if (node.nodeType === Node.ELEMENT_NODE) visit(node, inner);
        inner.editor ||= elements.at(-1)?.kind === "editor" && elements.at(-1).number === known.numbers.get(el);
      }
    }
    if (breaks) passage = null;
  };

  const open = { clip: EVERYWHERE, view: WINDOW };
  if (document.body) visit(document.body, { ...open, positioned: open, block: document.body, layer: null });
  for (const word of bars.length ? words : []) {
    const [, [x, y, width, height], sight, , layer] = word;
    // A menu may lie over the bar in turn.
    const isOnTop = (bar, r, edge) => holds(bar, topAt(Math.max(x, r.left) + 1, edge === r.top ? edge + 1 : edge - 1));
    const isAtEdge = ([own, r, bar]) => own !== layer && x < r.right && r.left < x + width &&
      [r.top, r.bottom].some((edge) => y - 2 < edge && edge < y + height + 2 && isOnTop(bar, r, edge));
    if (sight === "shown" && bars.some(isAtEdge) && !pinned.has(layer)) word[2] = "covered";
  }
  return JSON.stringify({
    document: known.document, url: location.href, size: [innerWidth, innerHeight],
    scrolled: Math.round(scrollY), height: Math.max(innerHeight, document.documentElement.scrollHeight), words, elements, pictures,
    asides: [...new Set(asides.filter(Boolean))], whole_texts: [...wholeTexts], marked,
    language: document.documentElement.lang, can_go_back: window.navigation?.canGoBack ?? true,
    passages: passages.map(({ text, holders, row, ...marks }) => ({
      text: tidy(text), row: row ?? null, whole: [...holders].some((el) => tidy(el.textContent) === tidy(text)),
      ...Object.fromEntries(Object.entries(marks).map(([mark, on]) => [mark, !!on])),
    })),
  });
}
