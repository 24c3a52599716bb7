// Breaks or restyles the app from inside its pages. Runs after page.js.
({ ignore_from, garble, contradict, restyle }) => {
  const { gestures, listeners, nodesOf, parentOf, report, squeeze } = benchmark;

  if (ignore_from) {
    const TYPES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "keydown", "keypress",
      "keyup", "input", "change"];
    for (const type of TYPES)
      addEventListener(type, (event) => {
        if (gestures() < ignore_from) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        report({ kind: "fault" });
      }, true);
  }

  const rewrite = (change) =>
    listeners.push(() => {
      for (const node of nodesOf(document)) {
        if (!(node instanceof Text) || parentOf(node).matches("script, style, textarea")) continue;
        if (parentOf(node).isContentEditable || change(node.data) === node.data) continue;
        node.data = change(node.data);
        report({ kind: "fault" });
      }
    });
  if (garble) rewrite((text) => text.replaceAll(garble.text, garble.into));
  if (contradict) {
    const word = new RegExp(`(?<!\\p{L})${contradict.word}(?!\\p{L})`, "u");
    const isResult = (text) => gestures() >= contradict.from && squeeze(text) === contradict.text;
    rewrite((text) => (isResult(text) ? text.replace(word, `un${contradict.word}`) : text));
  }

  if (restyle && window === top)
    addEventListener("DOMContentLoaded", () => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`
        html { filter: hue-rotate(200deg) }
        body, button, input, select { font-family: serif !important }
        button { border-radius: 1em !important; letter-spacing: 0.04em !important }`);
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
      const notice = Object.assign(document.createElement("p"), { textContent: "We have redecorated" });
      notice.dataset.benchmark = "";
      notice.style.cssText = "margin: 0; padding: 12px; background: #cde; color: #000; pointer-events: none";
      document.body.prepend(notice);
    });
}
