// Puts what copy.js has kept into a blank page. Names and visibility are as they were; the layout is not.
([json, pointed]) => {
  const SVG = "http://www.w3.org/2000/svg";
  const SOME_BOX = "min-width: 1px; min-height: 1px; padding: 1px;";
  const SOME_SHAPE = 'width: 9px; height: 9px; r: 1px; rx: 1px; ry: 1px; d: path("M0 0 L1 1");';
  const NO_BOX = "width: 0; height: 0; padding: 0; border: 0;";
  const sheet = new CSSStyleSheet();
  // Out of the window, no element covers another.
  sheet.replaceSync(`html { translate: 0 10000px } * { position: static !important; --before: none; --after: none }
    ::before { content: var(--before); display: var(--beforeDisplay) }
    ::after { content: var(--after); display: var(--afterDisplay) }`);
  const built = [];

  const create = ({ tag, isSvg }) => {
    try {
      return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
    } catch {
      return document.createElement("span"); // the parser takes names that a script can't give
    }
  };
  const elementOf = (node) => {
    const el = create(node);
    for (const [name, value] of Object.entries(node.attributes)) if (/^[\w-]+$/.test(name)) el.setAttribute(name, value);
    el.style.cssText = !node.share ? NO_BOX : node.isSvg ? SOME_SHAPE : SOME_BOX;
    for (const name of ["display", "visibility", "cursor"]) el.style[name] = node[name] ?? "";
    for (const name of ["before", "after", "beforeDisplay", "afterDisplay"]) el.style.setProperty(`--${name}`, node[name] ?? "");
    for (const name of ["value", "checked", "selected"]) if (name in node) el[name] = node[name];
    return Object.assign(el, { shareOfTheWindow: node.share ?? 0 });
  };
  const shadowOf = (host) => host.shadowRoot ?? Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });

  for (const node of JSON.parse(json)) {
    const made = node.tag ? elementOf(node) : document.createTextNode(node.text), parent = built[node.parent];
    built.push(made);
    if (parent) (node.isShadowed ? shadowOf(parent) : parent).append(made);
  }
  document.documentElement.replaceWith(built[0]);
  document.adoptedStyleSheets = [sheet];
  built[pointed].setAttribute("data-pointed", "");
}
