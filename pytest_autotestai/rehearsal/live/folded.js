// The text that a page holds ready but hidden for a control: its menu, its panel or its dialog.
(control) => {
  if (!control?.isConnected) return "";
  const isHidden = (el) => !el.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const ids = [...control.attributes].flatMap(({ name, value }) =>
    /controls|owns|target|^href$/.test(name) ? value.split(" ").map((id) => id.replace(/^#/, "")) : []);
  const named = ids.map((id) => id && control.getRootNode().getElementById(id));
  const whole = control.parentElement?.children.length === 1 ? control.parentElement : control;
  const next = whole.nextElementSibling;
  const isAnothers = next?.id && control.getRootNode().querySelector(`[aria-controls~=${CSS.escape(next.id)}]`);
  return [...named, !isAnothers && next, ...control.children]
    .filter((el) => el && isHidden(el) && !el.matches("script,style"))
    .map((el) => el.textContent).join(" ");
}
