const { place, version } = $("main").dataset;
const steps = $$(".step"), video = $("video"), dialog = $("#editing"), form = $("form", dialog);
const DONE = { approve: "Approved.", reject: "Rejected.", draft: "It is a draft again.", delete: "The step is deleted." };
const TOOLS = {
  value: ["The value", "Later steps that quote it follow. Shift+Enter starts a new line."],
  target: ["The target", "Its text, keys such as {role: button, name: Save}, or a locator from Playwright's codegen."],
  step: ["The step", "As in the sidecar. Saving it vouches for it. Shift+Enter starts a new line."],
  add: ["A new step after this one", "As in the sidecar, such as click: Save. Shift+Enter starts a new line."],
  expect: ["Expect a text after this step", "The text"],
  title: ["The title", ""],
  delete: ["Delete this step?", ""],
};
let chosen = 0, pending = null, isBusy = false;

// Steps and the timeline

function choose(index, { moves = true } = {}) {
  if (!steps[index]) return;
  chosen = index;
  steps.forEach((step, other) => step.classList.toggle("chosen", other === index));
  $$("#timeline button").forEach((mark) => mark.classList.toggle("chosen", Number(mark.value) === index));
  if ($("#still")?.hidden === false) $("#still").src = `frame?${place}&index=${index}`;
  if (!moves) return;
  steps[index].focus({ preventScroll: true });
  steps[index].scrollIntoView({ block: "nearest" });
  if (video && steps[index].dataset.at) video.currentTime = Number(steps[index].dataset.at);
}

function drawTimeline(duration) {
  if (!(duration > 0 && duration < Infinity) || $("#timeline button")) return;
  steps.forEach((step, index) => {
    if (!step.dataset.at) return;
    const mark = element("button", { value: index, tabIndex: -1, onclick: () => choose(index) }, index + 1);
    mark.style.left = `${(100 * step.dataset.at) / duration}%`;
    $("#timeline").append(mark);
  });
  video.ontimeupdate = () => ($("#playhead").style.left = `${(100 * video.currentTime) / duration}%`);
  choose(chosen, { moves: false });
}

function showStills() {
  video.hidden = true;
  $("#still").hidden = $("#unplayable").hidden = false;
  choose(chosen, { moves: false });
}

function zoom() {
  if (!$(".pair", steps[chosen])) return;
  $("#zoom").replaceChildren($(".pair", steps[chosen]).cloneNode(true));
  $("#zoom").showModal();
}

// Edits

async function save(edit) {
  if (isBusy) return;
  isBusy = true;
  try {
    await request(`edit?${place}`, { version, index: chosen, ...edit });
    sessionStorage.chosen = edit.action in TOOLS && !edit.isChoice ? (edit.index ?? chosen) : "";
    reloadSaying(DONE[edit.action] ?? "Saved.");
  } catch (error) {
    isBusy = false;
    if (error.status === 409) showConflict(edit, error);
    else if (dialog.open) $(".error", dialog).textContent = error.message;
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
  $(".diff", dialog).hidden = $("#reload").hidden = $("#picker").hidden = true;
  $("#expecting").hidden = edit.action !== "expect";
  dialog.showModal();
  if (text === null) $("#save").focus();
  else form.text.select(), form.text.focus();
}

function openTool(action, index = chosen) {
  const editable = steps[index] ? JSON.parse(steps[index].dataset.editable) : {};
  const text = { ...editable, add: "", expect: "", title: $("#rename").dataset.title }[action] ?? null;
  if (text === null && (action !== "delete" || !steps[index])) return notify(`This step has no ${action}.`, "bad");
  const [title, hint] = TOOLS[action];
  openDialog(action === "title" || !steps[index] ? title : `Step ${index + 1}: ${title}`, hint, text, { action, index });
  if (action === "expect" && video) offerLines(index);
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

function showConflict(edit, { message, changes, mayGoOn }) {
  if (!dialog.open) openDialog("The file has changed", "Your edit", edit.text ?? null, edit);
  pending = { ...edit, on_top: true };
  $(".error", dialog).textContent = `${message} ${changes.length ? "This is what changed:" : ""}`;
  const lines = changes.filter(([change]) => change !== "same");
  $(".diff", dialog).replaceChildren(...lines.map(([change, line]) => element("li", { className: change }, line)));
  $(".diff", dialog).hidden = $("#reload").hidden = false;
  Object.assign($("#save"), { textContent: "Make my edit in that version", hidden: !mayGoOn });
  $("#reload").focus();
}

form.onsubmit = (event) => {
  event.preventDefault();
  save({ ...pending, text: form.text.value, is_part: form.is_part.checked, bug: form.bug.value });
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

// Doubts

function numberRivals() {
  $$("[data-choice]").forEach((button, at) => {
    $("kbd", button)?.remove();
    if (at < 9) button.append(element("kbd", {}, (button.dataset.key = at + 1)));
    const [action, text] = JSON.parse(button.dataset.choice);
    button.onclick = () => save({ action, text, index: Number(button.closest(".one-doubt").dataset.index), isChoice: true });
  });
}

async function drawCloseup(canvas, index, [x, y, width, height]) {
  const frame = element("img", { src: `frame?${place}&index=${index}` });
  await frame.decode();
  const [across, down] = [frame.naturalWidth, frame.naturalHeight];
  Object.assign(canvas, { width: 2 * width * across, height: 2 * height * down, hidden: false });
  canvas.getContext("2d").drawImage(frame, x * across, y * down, width * across, height * down, 0, 0, canvas.width, canvas.height);
}

async function showSightings() {
  const sightings = await request(`sightings?${place}`);
  drawTimeline(sightings.duration);
  sightings.steps.forEach(({ box, rivals }, index) => {
    if (!box) return;
    const outline = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    ["x", "y", "width", "height"].forEach((name, at) => outline.setAttribute(name, box[at]));
    $("svg", steps[index]).append(outline);
    const doubt = $(`.one-doubt[data-index="${index}"]`), offered = doubt && $$("code", doubt).map((code) => code.textContent);
    if (doubt && $("canvas", doubt)) drawCloseup($("canvas", doubt), index, box);
    for (const text of doubt ? rivals.filter((rival) => !offered.includes(rival)) : []) {
      const button = element("button", {}, "Use ", element("code", {}, text));
      button.dataset.choice = JSON.stringify(["value", text]);
      $(".rivals", doubt).append(button);
    }
  });
  numberRivals();
}

// Running

function showProgress(progress) {
  if (progress.code !== null) return;
  $("#outcome").replaceChildren(element("span", { className: "working" }, progress.steps ? "Running …" : "Starting pytest …"));
  for (const step of steps) step.dataset.state = progress.steps?.[step.dataset.run] ?? "";
}

async function run() {
  try {
    await request(`run?${place}`, {});
    finish(await follow(place, showProgress));
  } catch (error) {
    notify(error.message, "bad");
  }
}

function finish({ code, output, steps: ran }) {
  if (ran && dialog.open) return dialog.addEventListener("close", () => location.reload());
  if (ran) return reloadSaying("The run has ended.", code ? "bad" : "good");
  // pytest never got to the case, so only its own output can say why.
  $("#outcome").textContent = "It did not run";
  Object.assign($("#progress pre"), { textContent: output, hidden: false });
}

steps.forEach((step, index) => {
  step.addEventListener("focusin", () => choose(index, { moves: false }));
  for (const tool of $$("[data-tool]", step)) tool.onclick = () => openTool(tool.dataset.tool, index);
  for (const shot of $$(".shot", step)) shot.onclick = () => (choose(index, { moves: false }), zoom());
});
for (const button of $$("[data-action]")) button.onclick = () => save({ action: button.dataset.action });
$("#run").onclick = run;
$("#append").onclick = () => openTool("add", steps.length - 1);
$("#rename").onclick = () => openTool("title");
$("#zoom").onclick = () => $("#zoom").close();
const tools = { e: "value", g: "target", s: "step", x: "expect", i: "add", Delete: "delete", Backspace: "delete" };
for (const [key, action] of Object.entries(tools)) keys[key] = () => openTool(action);
Object.assign(keys, {
  j: () => choose(chosen + 1),
  k: () => choose(chosen - 1),
  z: zoom,
  p: () => (video?.paused ? video.play() : video?.pause()),
});

const edited = sessionStorage.chosen, doubted = $(".one-doubt:not([data-index=''])")?.dataset.index;
delete sessionStorage.chosen;
choose(Math.min(steps.length - 1, Number(edited || doubted || 0)), { moves: Boolean(edited) });
numberRivals();
if (video) {
  const judge = () => (video.videoWidth ? drawTimeline(video.duration) : showStills());
  video.onerror = video.onloadedmetadata = judge;
  if (video.error || video.readyState) judge();
  showSightings().catch((error) => notify(error.message, "bad"));
}
request(`progress?${place}`).then(async (progress) => progress?.code === null && finish(await follow(place, showProgress)));
