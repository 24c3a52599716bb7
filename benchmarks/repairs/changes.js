// Changes one element of a live page as a release might. Gives the element that then does its job.
(element, [kind, chance, alert]) => {
  const WORDINGS = {
    save: "Apply", "log in": "Sign in", "sign in": "Log in", search: "Find", add: "Create", edit: "Change",
    delete: "Remove", continue: "Proceed", go: "Run", username: "Account", password: "Passphrase",
    email: "E-mail address", title: "Subject", name: "Label", register: "Join", description: "Details",
    "place order": "Buy now",
  };
  const GERMAN = {
    save: "Speichern", "log in": "Anmelden", "sign in": "Anmelden", search: "Suchen", add: "Hinzufügen",
    edit: "Bearbeiten", delete: "Löschen", continue: "Weiter", go: "Ausführen", username: "Benutzername",
    password: "Passwort", email: "E-Mail", title: "Titel", register: "Registrieren", description: "Beschreibung",
  };
  const BROKEN = ["undefined", "null", "[object Object]", "common.actions.label", ""];
  const key = (text) => text.toLowerCase().replace(/[:*]/g, "").trim();
  const reworded = (text) => WORDINGS[key(text)] ?? (chance < 0.5 ? `Your ${key(text)}` : `${text.trim()} here`);
  // A word that the table lacks becomes one with no likeness to it.
  const translated = (text) => GERMAN[key(text)] ??
    text.replace(/[a-z]/gi, (letter) => "uzwxikhgojplnmafrtsveqdbyc"[parseInt(letter, 36) - 10]);

  const control = element.closest("a, button, label, [role=button]") ?? element;
  const isButtonInput = control.matches("input[type=submit], input[type=button]");
  const isField = control.matches("input, textarea, select") && !isButtonInput;
  const rename = (to) => {
    for (const name of ["placeholder", "aria-label", "title"])
      if (control.getAttribute(name)) control.setAttribute(name, to(control.getAttribute(name)));
    if (isButtonInput) control.value = to(control.value);
    for (const holder of isField ? control.labels : [control]) {
      const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
      while (texts.nextNode())
        if (/\p{L}/u.test(texts.currentNode.data) && !texts.currentNode.parentElement.closest("select, textarea"))
          texts.currentNode.data = to(texts.currentNode.data);
    }
  };
  // The new element hands its clicks to the old one, which is hidden.
  const replaceWith = (tag, html, keepsName = false) => {
    const next = Object.assign(document.createElement(tag), { className: control.className, innerHTML: html });
    for (const name of keepsName ? ["aria-label", "title"] : [])
      if (control.hasAttribute(name)) next.setAttribute(name, control.getAttribute(name));
    if (control.id) [next.id, control.id] = [control.id, ""];
    if (tag === "a") next.href = "#";
    else next.type = "button";
    next.onclick = (event) => (event.preventDefault(), event.stopPropagation(), control.click());
    if (html === ownHtml && control.querySelector("slot")) next.replaceChildren(...control.childNodes); // a copy would stay empty
    control.after(next);
    control.style.setProperty("display", "none", "important");
    return next;
  };
  const ICON = '<svg width="16" height="16"><circle cx="8" cy="8" r="7" fill="currentColor"/></svg>';
  const ownHtml = isButtonInput ? control.value : control.innerHTML;
  const isPressed = control.matches("a, button") || isButtonInput;

  switch (kind) {
    case "reworded":
      return rename(reworded), control;
    case "translated":
      return rename(translated), control;
    case "gained a word":
      return rename((text) => `${text.trim()} here`), control;
    case "label broken": {
      const broken = BROKEN[Math.floor(chance * BROKEN.length)];
      return rename(() => broken), control;
    }
    case "moved": // and reworded, since a move alone breaks few locators
      if ((isField && !control.labels.length) || !(control.form ?? control.parentElement?.parentElement)) return null;
      (control.form ?? control.parentElement.parentElement)[chance < 0.5 ? "prepend" : "append"](...(isField ? control.labels : []), control);
      return rename(reworded), control;
    case "wrapped":
      if (!isPressed || isButtonInput) return null;
      control.innerHTML = `<span><span>${ownHtml}</span> <small>New</small></span>`;
      control.before(Object.assign(document.createElement("span")));
      control.previousSibling.append(control);
      return control;
    case "link turned button":
      return isPressed ? replaceWith(control.localName === "a" ? "button" : "a", ownHtml, true) : null;
    case "text turned icon":
      if (!isPressed) return null;
      if (isButtonInput) return replaceWith("button", ICON);
      for (const name of ["aria-label", "title"]) control.removeAttribute(name);
      return (control.innerHTML = ICON), control;
    case "twin added": {
      if (!isPressed) return null;
      const twin = control.cloneNode(true);
      twin.removeAttribute("id");
      twin.onclick = () => false;
      document.body[chance < 0.5 ? "prepend" : "append"](twin);
      return control;
    }
    case "control removed":
      return control.remove(), control;
    case "script loops":
      for (const type of ["click", "keydown"]) addEventListener(type, () => { for (;;); }, true);
      return control;
    case "refused with an alert":
    case "handler dead": {
      const { signal } = (window.benchmarkDeafness = new AbortController());
      for (const type of ["pointerdown", "mousedown", "mouseup", "click", "dblclick", "keydown", "keypress", "keyup"])
        addEventListener(type, (event) => (event.preventDefault(), event.stopImmediatePropagation()), { capture: true, signal });
      const toast = Object.assign(document.createElement("div"), { role: "alert", textContent: alert });
      if (alert) signal.onabort = () => (document.body.append(toast), setTimeout(() => toast.remove(), 2000));
      return control;
    }
  }
}
