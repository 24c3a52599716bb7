// Everything by which an element might be named. These are proposals: naming.py checks each one.
(target) => {
  const MAX_NEIGHBOUR_CHARS = 60;
  const MAX_NEIGHBOURS = 5;
  const ROLES = [
    ["a[href]", "link"], ["input[type=checkbox]", "checkbox"], ["input[type=radio]", "radio"],
    ["button,input[type=button],input[type=submit],input[type=reset],input[type=image]", "button"],
    ["select[multiple],select[size]", "listbox"], ["select,input[list]", "combobox"], ["option", "option"],
    ["input[type=number]", "spinbutton"], ["input[type=search]", "searchbox"], ["input[type=range]", "slider"],
    ["input,textarea", "textbox"], ["h1,h2,h3,h4,h5,h6", "heading"], ["img,svg", "img"], ["dialog", "dialog"],
    ["tr", "row"], ["th", "columnheader"], ["li", "listitem"], ["article", "article"], ["fieldset", "group"],
    ["nav", "navigation"], ["main", "main"], ["aside", "complementary"], ["header", "banner"],
    ["footer", "contentinfo"], ["form[aria-label],form[aria-labelledby]", "form"], ["table", "table"],
    ["section[aria-label],section[aria-labelledby]", "region"],
  ];
  const NAMED_BY_CONTENT = /^(link|button|option|tab|heading|checkbox|radio|switch|treeitem|menuitem.*|.*header)$/;
  // Names that a framework makes up, or that only tell the present state or the look.
  const MADE_UP = /\d{2,}|[^\w-]|^(css|sc|jsx|svelte|ng|tw)-|[_-](?=\w*\d)\w{5,}$|^\W|^\d|^_/;
  const PASSING = /active|hover|[-_]over$|focus|selected|open|visible|show|checked|disabled|empty|valid|dirty|touched/i;

  const tidy = (text) => (text ?? "").replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
  const parentOf = (el) => el.parentElement ?? el.parentNode?.host;
  const isShown = (el) => el.checkVisibility({ visibilityProperty: true });
  const roleOf = (el) =>
    el.getAttribute("role")?.split(" ")[0] ?? ROLES.find(([css]) => el.matches(css))?.[1] ?? "";
  const generated = (el, side) => getComputedStyle(el, side).content.match(/^"(.*?)"$/)?.[1] ?? "";
  const spoken = (node, top, without) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
    if (without && node.matches(without)) return " ";
    const style = getComputedStyle(node);
    if (node.localName === "title") return node.textContent;
    const isHidden = node.ariaHidden === "true" || style.display === "none" || style.visibility !== "visible";
    if (!top && (node === target || isHidden)) return "";
    const assigned = node.assignedNodes?.() ?? [];
    const children = assigned.length ? assigned : [...(node.shadowRoot ?? node).childNodes];
    const inner = generated(node, "::before") + children.map((child) => spoken(child, false, without)).join("") +
      generated(node, "::after");
    const text = (!top && node.ariaLabel) || node.getAttribute("alt") ||
      (inner.trim() ? inner : node.getAttribute("title") ?? inner);
    return style.display === "inline" && node.localName !== "br" ? text || inner : ` ${text} `;
  };
  const labelledBy = (el) => el.ariaLabelledByElements?.map((other) => spoken(other, true)).join(" ");
  const nameOf = (el) => tidy([
    labelledBy(el), el.ariaLabel, el.matches("input[type=submit],input[type=button],input[type=reset]") && el.value,
    (el.labels instanceof NodeList ? [...el.labels] : []).map((label) => spoken(label, true)).join(" "),
    el.matches("input:not([value])") && { submit: "Submit", reset: "Reset" }[el.type], el.getAttribute("alt"),
    el.localName === "fieldset" && el.querySelector("legend")?.textContent,
    NAMED_BY_CONTENT.test(roleOf(el)) && spoken(el, true), el.getAttribute("title"), el.getAttribute("placeholder"),
  ].find((text) => text && text.trim()));

  // The whole texts of the visible elements inside `el`, without those inside `except`.
  const textsIn = (el, except) => {
    const found = [], walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && found.length < 400) {
      const holder = walker.currentNode.parentElement, text = tidy(holder.textContent);
      if (!/\p{L}.*[\p{L}\d]|\d\d/u.test(walker.currentNode.data) || text.length > MAX_NEIGHBOUR_CHARS) continue;
      // A placeholder that the page draws itself goes with the first key.
      const isPrompt = except && [holder, holder.parentElement].some((one) => one?.matches("[class*=placeholder i]"));
      const isTooltip = holder.closest("[role=tooltip]") && !target.closest("[role=tooltip]");
      if (!except?.contains(holder) && !holder.closest("select,textarea") && isShown(holder) && !isPrompt && !isTooltip)
        found.push({ holder, text });
    }
    return found;
  };
  // What names a row, card or field is its heading or label, or else the first thing in it.
  const telling = (el, except) => {
    const here = target.getBoundingClientRect();
    const isItem = /^(row|listitem|article)$/.test(roleOf(el));
    const rank = ({ holder }) => {
      const r = holder.getBoundingClientRect(), titled = holder.closest("h1,h2,h3,h4,h5,h6,th,label,legend,dt");
      const gap = Math.hypot(r.left - here.left, 4 * (r.top - here.top));
      return (titled && el.contains(titled) ? 0 : 1e5) + (isItem ? 0 : gap);
    };
    return [...new Set(textsIn(el, except).sort((a, b) => rank(a) - rank(b)).map(({ text }) => text))];
  };

  const cssOf = (el) => {
    const tag = CSS.escape(el.localName);
    const attributes = ["name", "data-action", "data-test", "data-cy", "data-qa"]
      .filter((name) => el.getAttribute(name))
      .map((name) => `${tag}[${name}="${el.getAttribute(name).replace(/["\\]/g, "\\$&")}"]`);
    const address = el.localName === "a" ? el.getAttribute("href") ?? "" : "";
    // Its end stays the same under any prefix. One with a digit may hold an id.
    const link = address.match(/\/[a-z_-][a-z_./?=&#-]{1,60}$/i)?.[0];
    if (link) attributes.push(`a[href$="${link}"]`);
    const classes = [...el.classList].filter((name) => !MADE_UP.test(name) && !PASSING.test(name));
    return [
      ...(typeof el.id === "string" && el.id && !MADE_UP.test(el.id) ? [`#${el.id}`] : []),
      ...attributes.filter((css) => !/[\n\r]|>>/.test(css)),
      ...classes.slice(0, 4).map((name) => `${tag}.${name}`),
    ];
  };

  const containers = [], neighbours = new Set();
  for (let el = parentOf(target); el && el !== document.documentElement; el = parentOf(el)) {
    const role = roleOf(el), texts = telling(el, target);
    if (neighbours.size < MAX_NEIGHBOURS) texts.slice(0, 3).forEach((text) => neighbours.add(text));
    containers.push({
      role, name: NAMED_BY_CONTENT.test(role) ? "" : nameOf(el), texts: texts.slice(0, 3),
      test_id: el.dataset.testid ?? "", css: cssOf(el),
    });
  }
  // A label around a list has all the options in its text, and one around a text area what that holds.
  const own = target.labels?.[0], holdsMore = own?.contains(target) && tidy(target.textContent);
  const label = target.ariaLabelledByElements?.[0]?.textContent || target.ariaLabel ||
    (holdsMore ? "" : own?.textContent);
  const parts = textsIn(target).slice(0, 2).map(({ text }) => text);
  const hidesText = [...target.querySelectorAll("*")].some((el) => tidy(el.textContent) && !isShown(el));
  const name = nameOf(target), isItsContent = name === tidy(spoken(target, true));
  return {
    role: roleOf(target), name, wording: (isItsContent && tidy(spoken(target, true, "svg,[role=img]"))) || name,
    label: tidy(label),
    placeholder: tidy(target.getAttribute("placeholder")),
    texts: [...new Set(hidesText ? parts : [tidy(target.textContent), ...parts])],
    prompt: target.localName === "select" ? tidy(target.options[0]?.textContent) : "",
    title: tidy(target.getAttribute("title")), alt: tidy(target.getAttribute("alt")),
    test_id: target.dataset.testid ?? "", css: cssOf(target), tag: CSS.escape(target.localName),
    containers, neighbours: [...neighbours],
  };
}
