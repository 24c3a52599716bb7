// Runs the case, and tells what came of it.
const ENDINGS = { ready: "The draft ran to its end.", passed: "It passed.", "known bug": "It ended at its known bug." };
const MOST_LINES = 6; // of pytest's own words in a notice
const LONGEST_REASON = 220; // characters; the page has all of it

function showProgress(progress, way) {
  if (progress.code !== null) return;
  const running = way === "assist" ? "Running in a browser of its own …" : "Running …";
  $("#outcome").replaceChildren(element("span", { className: "working" }, progress.steps ? running : "Starting pytest …"));
  for (const step of steps) step.dataset.state = progress.steps?.[step.dataset.run] ?? "";
}

async function run(way) {
  try {
    await request(`run?${place}&way=${way}`, {});
    $("#notice").hidden = $("#progress pre").hidden = true;
    finish(await follow(place, (progress) => showProgress(progress, way)), way);
  } catch (error) {
    complain(error);
  }
}

function endingOf({ code, outcome, reason, has_repair }, way) {
  if (reason.length > LONGEST_REASON) reason = `${reason.slice(0, LONGEST_REASON)}…`;
  if (outcome in ENDINGS && code) return ["Its steps ran, but pytest failed. Run it in a terminal to see why.", "bad"];
  if (outcome in ENDINGS) return [ENDINGS[outcome], "good"];
  if (way === "repair") return has_repair ? ["A change is proposed. It is yours to decide.", "good"] : [`No repair was found. ${reason}`, "bad"];
  if (outcome === "running") return ["The run broke off.", "bad"];
  return [reason.startsWith("The rehearsal stopped") ? reason : `The run ${outcome}. ${reason}`, "bad"];
}

function finish(progress, way) {
  const open = $("dialog[open]"), reload = () => reloadSaying(...endingOf(progress, way), { hasRun: true });
  if (progress.steps) return open ? open.addEventListener("close", reload) : reload();
  // pytest never got to the case, so only its own output can say why.
  const lines = progress.output.trim().split("\n"), errors = lines.filter((line) => /^(ERROR: |E {3})/.test(line));
  notify(`It did not run. ${(errors.length ? errors : lines).slice(-MOST_LINES).join("\n").replace(/^(ERROR:|E) +/gm, "")}`, "bad");
  $("#outcome").textContent = "It did not run";
  Object.assign($("#progress pre"), { textContent: progress.output, hidden: false });
}

for (const button of $$("[data-way]")) button.onclick = () => run(button.dataset.way);
// Once the browser has put the page back to where it was.
if (left.hasRun) addEventListener("pageshow", () => setTimeout(() => ($("#proposals") ?? $("#ending"))?.scrollIntoView()));
request(`progress?${place}`)
  .then(async (progress) => progress?.code === null && finish(await follow(place, showProgress)))
  .catch(complain);
