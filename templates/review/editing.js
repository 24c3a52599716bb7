// The dialog in which a step or a case is edited, and saving.
const dialog = $("#editing"), form = $("form", dialog);
const AS_TYPED = "Text needs no quotes. A # between spaces begins a comment.";
const TOOLS = {
  value: ["The value", "Later steps that quote it follow. Shift+Enter starts a new line."],
  target: ["The target", "Its text, keys such as {role: button, name: Save}, or a locator from Playwright's codegen."],
  step: ["The step", `Saving it vouches for it. ${AS_TYPED} Shift+Enter starts a new line.`],
  add: ["A new step", `Such as click: Save. ${AS_TYPED} Shift+Enter starts a new line.`],
  expect: ["Expect a text after this step", "The text"],
  title: ["The title", ""],
  signed_in: ["How the case is signed in", ""],
  delete: ["Delete this step?", ""],
};
const SECRET_HINT = "The environment variable that holds the text. The text itself leaves the sidecar.";
let pending = null, isBusy = false;

async function save(edit) {
  if (isBusy) return;
  isBusy = true;
  try {
    const { said, ...more } = await request(`edit?${place}`, { version, index: chosen, ...edit });
    reloadSaying(said, "good", { ...more, chosen: edit.isChoice ? null : more.chosen, edited: more.chosen });
  } catch (error) {
    isBusy = false;
    if (error.status === 409) error.changes ? showConflict(edit, error) : showWarning(edit, error);
    else if ($("dialog[open] .error")) $("dialog[open] .error").textContent = error.message;
    else notify(error.message, "bad");
  }
}

function openDialog(title, hint, text, edit) {
  form.reset();
  pending = edit;
  $("h2", dialog).textContent = title;
  $("#entry span").textContent = hint;
  $("#entry").hidden = text === null;
  Object.assign(form.text, { value: text ?? "", rows: (text ?? "").split("\n").length + 1 });
  $(".error", dialog).textContent = "";
  Object.assign($("#save"), { textContent: edit.action === "delete" ? "Delete" : "Save", hidden: false });
  $(".diff", dialog).hidden = $("#reload").hidden = $("#picker").hidden = $("#point").hidden = true;
  for (const part of $$("[data-for]", dialog)) part.hidden = part.disabled = true;
  $("#pointing").close();
  dialog.showModal();
  if (text === null) $("#save").focus();
  else form.text.select(), form.text.focus();
}

function openTool(action, index = chosen, where = "after") {
  const editable = steps[index] ? JSON.parse(steps[index].dataset.editable) : {};
  const text = { ...editable, add: "", expect: "", title: $("#rename").dataset.title }[action] ?? null;
  if (text === null && action !== "signed_in" && (action !== "delete" || !steps[index]))
    return notify(`This step has no ${action}.`, "bad");
  const [title, hint] = TOOLS[action], isOfStep = steps[index] && !["title", "signed_in"].includes(action);
  openDialog(isOfStep ? `Step ${index + 1}: ${title}` : title, hint, text, { action, index });
  const own = $(`[data-for="${action}"]`, dialog);
  if (own && (action !== "value" || editable.enters)) own.hidden = own.disabled = false;
  form.where.value = where;
  if (action === "value" && editable.enters) offerSources(editable);
  if (action === "signed_in") form.signed_in.focus();
  if (action === "expect" && video) offerLines(index);
  const shot = ["target", "add", "expect"].includes(action) && shotOf(index);
  if (shot) Object.assign($("#point"), { hidden: false, onclick: () => (dialog.close(), openPointing(shot)) });
}

// The text and the name of a secret's variable each keep what was typed for them.
function offerSources({ enters }) {
  const texts = { secret: "AUTOTESTAI_PASSWORD", text: "" }, slot = () => (form.enters.value === "secret" ? "secret" : "text");
  const showHint = () => ($("#entry span").textContent = slot() === "secret" ? SECRET_HINT : TOOLS.value[1]);
  form.enters.value = enters;
  let shown = slot();
  showHint();
  $("[data-for=value]").onchange = () => {
    texts[shown] = form.text.value;
    form.text.value = texts[(shown = slot())];
    showHint();
  };
}

async function offerLines(index) {
  const picker = Object.assign($("#picker"), { hidden: false }), shot = $(".shot", picker);
  $$("button", shot).forEach((line) => line.remove());
  $("img", shot).src = `result?${place}&index=${index}`;
  $("p", picker).textContent = "Reading the frame …";
  const lines = await request(`lines?${place}&index=${index}`).catch(() => []);
  if (pending.index !== index) return;
  $("p", picker).textContent = "Click a text, or type a part of it and press ↓.";
  for (const [text, box] of lines) {
    const line = element("button", { type: "button", title: text, tabIndex: -1, onclick: () => pick(line) });
    ["left", "top", "width", "height"].forEach((side, at) => (line.style[side] = `${100 * box[at]}%`));
    shot.append(line);
  }
}

function pick(line) {
  $$("#picker button").forEach((other) => other.classList.toggle("chosen", other === line));
  if (line) form.text.value = line.title;
  form.text.focus();
}

let typed = "";
function pickNext(by) {
  const fitting = $$("#picker button").filter((line) => line.title.toLowerCase().includes(typed.toLowerCase()));
  const at = fitting.indexOf($("#picker .chosen"));
  if (fitting.length) pick(fitting.at((at < 0 ? Math.min(0, by) : at + by) % fitting.length));
}

function showConflict(edit, { message, changes, onTop }) {
  if (!dialog.open) openDialog("The file has changed", "Your edit", edit.action === "unfollow" ? null : edit.text ?? null, edit);
  pending = { ...edit, on_top: onTop };
  $(".error", dialog).textContent = `${message} ${changes.length ? "This is what changed:" : ""}`;
  showChanges($(".diff", dialog), changes.filter(([change]) => change !== "same"));
  $(".diff", dialog).hidden = $("#reload").hidden = false;
  Object.assign($("#save"), { textContent: "Make my edit in that version", hidden: !onTop });
  $("#reload").focus();
}

function showWarning(edit, { message }) {
  openDialog("Approve it all the same?", "", null, { ...edit, is_sure: true });
  $(".error", dialog).textContent = message;
  $("#save").textContent = "Approve anyway";
}

function showChanges(list, changes) {
  list.replaceChildren(...changes.map(([change, line]) => element("li", { className: change }, line)));
}

function showFollowed({ followed, edited, before }) {
  $("#followed").hidden = false;
  showChanges($("#followed .diff"), followed);
  $("#followed button").onclick = () => save({ action: "unfollow", index: edited, text: before });
  $(".row", steps[edited]).after($("#followed"));
  if (left.chosen === null) $("#followed").scrollIntoView({ block: "nearest" });
}

form.onsubmit = (event) => {
  event.preventDefault();
  const { signed_in, is_part, ...entries } = Object.fromEntries(new FormData(form));
  save({ ...pending, ...entries, text: signed_in ?? form.text.value, is_part: Boolean(is_part) });
};
form.text.oninput = () => (typed = form.text.value);
form.text.onkeydown = (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) form.requestSubmit();
  else if (by && !$("#picker").hidden) pickNext(by);
  else return;
  event.preventDefault();
};
dialog.onclose = () => (typed = "");
// What was typed is kept in view, so that neither version is lost.
$("#reload").onclick = () => reloadSaying(pending.text ? `Not saved: ${pending.text}` : "Nothing was saved.", "bad");

steps.forEach((step, index) => {
  for (const tool of $$("[data-tool]", step)) tool.onclick = () => openTool(tool.dataset.tool, index);
});
for (const button of $$("[data-action]")) button.onclick = () => save({ action: button.dataset.action, text: button.dataset.text });
for (const button of $$("[data-unique]")) button.onclick = () => save({ action: "unique", index: Number(button.dataset.unique) });
$("#append").onclick = () => openTool("add", steps.length - 1);
$("#rename").onclick = () => openTool("title");
$("#sign-in").onclick = () => openTool("signed_in");
const tools = { e: "value", g: "target", s: "step", x: "expect", i: "add", Delete: "delete", Backspace: "delete" };
for (const [key, action] of Object.entries(tools)) keys[key] = () => openTool(action);
keys.I = () => openTool("add", chosen, "before");
if (left.followed?.length && steps[left.edited]) showFollowed(left);
