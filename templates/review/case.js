// A case's page: its steps, its video and its doubts.
const { place, version } = $("main").dataset;
const steps = $$(".step"), video = $("video");
let chosen = 0;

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
  $$("#zoom [data-picture]").forEach((shot) => delete shot.dataset.picture);
  $("#zoom").showModal();
}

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
    if (doubt && $("canvas", doubt)) drawCloseup($("canvas", doubt), index, box).catch(() => {}); // it stays hidden
    for (const text of doubt ? rivals.filter((rival) => !offered.includes(rival)) : []) {
      const button = element("button", {}, "Use ", element("code", {}, text));
      button.dataset.choice = JSON.stringify(["value", text]);
      $(".rivals", doubt).append(button);
    }
  });
  numberRivals();
}

steps.forEach((step, index) => {
  step.addEventListener("focusin", () => choose(index, { moves: false }));
  for (const shot of $$(".shot:not([data-picture])", step)) shot.onclick = () => (choose(index, { moves: false }), zoom());
});
$("#zoom").onclick = () => $("#zoom").close();
Object.assign(keys, {
  j: () => choose(chosen + 1),
  k: () => choose(chosen - 1),
  z: zoom,
  p: () => (video?.paused ? video.play().catch(() => {}) : video?.pause()),
});

const doubted = $(".one-doubt:not([data-index=''])")?.dataset.index;
choose(Math.min(steps.length - 1, left.chosen ?? Number(doubted ?? 0)), { moves: Number.isInteger(left.chosen) });
numberRivals();
if (video) {
  const judge = () => (video.videoWidth ? drawTimeline(video.duration) : showStills());
  video.onerror = video.onloadedmetadata = judge;
  if (video.error || video.readyState) judge();
  showSightings().catch(complain);
}
