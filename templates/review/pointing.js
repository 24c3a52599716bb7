// Makes an element of the app's picture a target, an expectation or a new step.
const pointing = $("#pointing"), board = $(".shot", pointing), forStep = $("#pointed-step");
const GROUPS = ["target", "expect", "act", "ignore"];
let pictured = null, asked = 0;

// The picture of a step, or else that of the stop which came at it.
const shotOf = (index) => $$(`[data-picture][data-index="${index}"]`).at(-1);

async function openPointing(shot, point) {
  const { picture, index, shows } = (pictured = shot.dataset);
  const turn = ++asked;
  $("img", board).src = $("img", shot).src;
  $$("button", board).forEach((spot) => spot.remove());
  forStep.value = index;
  namePlaces();
  $("#where").value = shows;
  showOffers("Click an element in the picture.", []);
  pointing.showModal();
  const boxes = await request(`spots?${place}&${new URLSearchParams({ name: picture })}`).catch(() => []);
  if (turn !== asked) return;
  if (!boxes.length) showOffers("The elements of this picture are not known. Run the case again, unless its page is very large.", []);
  const spots = boxes.map((box, at) => {
    const spot = element("button", { type: "button", ariaLabel: box[4], onclick: () => pointAt(spot, at) });
    ["left", "top", "width", "height"].forEach((side, part) => (spot.style[side] = `${100 * box[part]}%`));
    return spot;
  });
  board.append(...spots);
  const isUnder = ([x, y, width, height]) => x <= point.x && point.x <= x + width && y <= point.y && point.y <= y + height;
  if (point) spots[boxes.findLastIndex(isUnder)]?.click();
}

function namePlaces() {
  for (const option of $$("#where option")) option.textContent = `${option.dataset.said} step ${Number(forStep.value) + 1}`;
}

async function pointAt(spot, at) {
  const turn = ++asked;
  $$("button", board).forEach((other) => other.classList.toggle("chosen", other === spot));
  showOffers("Naming it …", []);
  const query = new URLSearchParams({ name: pictured.picture, spot: at, index: Number(forStep.value) });
  const { name, offers = [], message } = await request(`offers?${place}&${query}`).catch((error) => error);
  if (turn !== asked) return;
  showOffers(name ? element("code", {}, name) : "", offers);
  $(".error", pointing).textContent = message ?? "";
}

function showOffers(heading, offers) {
  $("#pointed").replaceChildren(heading);
  $(".error", pointing).textContent = "";
  $("#placing").hidden = !offers.length;
  for (const group of GROUPS)
    $(`[data-group=${group}]`).replaceChildren(...offers.filter((offer) => offer.group === group).map(formFor));
}

function formFor({ group, label, action, text, asks, value, options }) {
  const entries = options.map((option) => element("option", { value: option, selected: option === value }, option));
  const field = asks && (options.length ? element("select", {}, ...entries) : element("input", { value, placeholder: asks }));
  const onsubmit = (event) => {
    event.preventDefault();
    save({ action, text, index: Number(forStep.value), where: $("#where").value, value: field?.value });
  };
  const button = element("button", { className: group === "target" ? "primary" : "" }, label);
  return element("form", { onsubmit }, ...(field ? [Object.assign(field, { ariaLabel: asks })] : []), button);
}

forStep.onchange = () => (namePlaces(), $(".chosen", board)?.click());
for (const shot of $$("[data-picture]"))
  shot.onclick = ({ clientX, clientY }) => {
    const { x, y, width, height } = $("img", shot).getBoundingClientRect();
    choose(Number(shot.dataset.index), { moves: false });
    openPointing(shot, { x: (clientX - x) / width, y: (clientY - y) / height });
  };
keys.c = () => (shotOf(chosen) ? openPointing(shotOf(chosen)) : notify("This step has no picture of the app yet. Press t to run the case.", "bad"));
