// What the app is telling its user, and the page's lines of text. It runs at every action, so it is quick.
(mostElements) => {
  const LONGEST = 300; // characters; a longer text is no message
  const LIVE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]";
  const MESSAGE = /alert|toast|flash|snackbar|notif|notice|error|invalid-feedback|message/i;
  const ERROR = /error|danger|invalid|negative|fail/i, SUCCESS = /success|positive/i;
  const CONTROL = "a,button,label,input,select,textarea,[role=button],[contenteditable]";

  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const parentOf = (el) => el.parentElement ?? el.getRootNode().host;
  const namesOf = (el) => `${el.getAttribute("class")} ${el.getAttribute("id")} ${el.getAttribute("variant")}`;
  const textOf = (el) => tidy(el.innerText || (el.querySelector("slot") && el.getRootNode().host?.innerText));
  const all = (root) => [...root.querySelectorAll("*")].flatMap((el) => (el.shadowRoot ? [el, ...all(el.shadowRoot)] : el));
  const isShown = (el) => el.offsetWidth > 2 && el.offsetHeight > 2 && el.checkVisibility({ visibilityProperty: true });

  const elements = all(document);
  const marked = elements.filter((el) => (MESSAGE.test(namesOf(el)) || el.matches(LIVE)) && !el.closest(CONTROL) &&
    !el.matches("html,body") && !el.querySelector("input,select,textarea") && isShown(el)).slice(0, 100).filter(textOf);
  const alerts = marked.filter((el) => !marked.some((inner) => inner !== el && el.contains(inner))).map((el) => {
    const around = [];
    for (let up = el; up && around.length < 4 && !up.matches("body"); up = parentOf(up)) around.push(up);
    const names = around.map(namesOf).join(" "), isUrgent = !!el.closest("[role=alert]") && !SUCCESS.test(names);
    return [textOf(el), ERROR.test(names) ? "error" : isUrgent ? "alert" : "notice"];
  });
  // The browser's own bubble, on a form that it did not send.
  const refused = document.activeElement?.matches(":user-invalid") && document.activeElement.validationMessage;
  return {
    alerts: [...alerts, [refused, "alert"]].filter(([text]) => text && text.length <= LONGEST),
    text: elements.length > mostElements ? null : document.body?.innerText ?? "",
  };
}
