// Counts the visible elements in each state that markup can tell, by a selector for that state.
() => {
  const MOST_ELEMENTS = 3000;
  const STATE = /^(aria-(expanded|pressed|selected|checked|current)|open|data-(\w+-)?(theme|state|mode))$/;
  const WORD = /^[a-z][a-z_-]*$/i, PASSING = /hover|focus|ripple|animat|transition|enter|leav/i;
  const all = document.querySelectorAll("*"), counts = {};
  for (const el of all.length > MOST_ELEMENTS ? [] : all) {
    const { width, height } = el.getBoundingClientRect();
    if (!(width && height && el.checkVisibility({ visibilityProperty: true }) && WORD.test(el.localName))) continue;
    const names = el.getAttributeNames().filter((name) => STATE.test(name) || (name === "type" && el.localName === "input"));
    const states = [
      ...names.map((name) => [name, el.getAttribute(name)]).filter(([, value]) => !value || WORD.test(value))
        .map(([name, value]) => `[${name}="${value}"]`),
      ...[...el.classList].filter((name) => WORD.test(name) && !PASSING.test(name)).map((name) => `.${name}`),
      ...(el.disabled ? [":disabled"] : []),
    ];
    for (const state of states) counts[el.localName + state] = (counts[el.localName + state] ?? 0) + 1;
  }
  return counts;
}
