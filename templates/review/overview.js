const links = () => $$("tbody tr:not([hidden]) a");
const move = (by) => links()[Math.max(0, links().indexOf(document.activeElement) + by)]?.focus();
Object.assign(keys, { j: () => move(1), k: () => move(-1) });

$("#filter")?.addEventListener("input", ({ target }) => {
  for (const row of $$("tbody tr")) row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase());
});
$("#filter")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  links()[0]?.focus();
});

async function read(name, start) {
  const panel = Object.assign($("#reading"), { hidden: false });
  $("p", panel).textContent = `Reading ${name} …`;
  try {
    const { next } = await start();
    const { code, output } = await follow("", () => {});
    if (code === 0) location = next;
    else reloadSaying(output.replace(/^autotestai: /gm, "").trim(), "bad");
  } catch (error) {
    panel.hidden = true;
    if (error.status !== 409) notify(error.message, "bad");
    else if (confirm(error.message)) read(name, () => start(true));
  }
}

function upload(files) {
  if (files.length > 1) return notify("Drop one video at a time.", "bad");
  const [file] = files;
  if (file) read(file.name, (replaces = false) =>
    request(`upload?${new URLSearchParams({ name: file.name, replaces })}`, file, "PUT"));
}

$("#add").onclick = () => $("#chooser").click();
$("#chooser").onchange = ({ target }) => {
  upload([...target.files]);
  target.value = "";
};
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  upload(event.dataTransfer.files);
});
for (const button of $$("[data-unread]"))
  button.onclick = () => read(button.dataset.unread, () => request("read", { name: button.dataset.unread }));

$("#write").onclick = () => $("#writing").showModal();
$("#writing form").onsubmit = (event) => {
  event.preventDefault();
  request("write", Object.fromEntries(new FormData(event.target))).then(
    ({ next }) => (location = next),
    (error) => ($("#writing .error").textContent = error.message),
  );
};
