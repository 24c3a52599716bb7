// Requests, notices and keys, for every page. Text reaches a page through textContent alone.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const POLL_MS = 300;
const stored = JSON.parse(sessionStorage.left ?? "{}");
const left = stored.page === location.pathname + location.search ? stored : {};
let isLeaving = false;
delete sessionStorage.left;
addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Rejects with the server's own words: {message, status, ...}.
async function request(url, body, method = body === undefined ? "GET" : "POST") {
  const json = method === "POST" && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, { method, body, ...json }).catch(() => null);
  if (!response) throw { message: "The review app does not answer. Is `autotestai review` still running?" };
  const text = await response.text();
  const answer = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : { message: text };
  if (!response.ok) throw { message: "That can't be done.", ...answer, status: response.status };
  return answer;
}

function notify(text, kind = "good") {
  Object.assign($("#notice"), { textContent: text, className: kind, hidden: false });
}

// Leaving the page cuts off its requests, which is no news.
function complain(error) {
  if (!isLeaving) notify(error.message, "bad");
}

// What is left for this page is not shown on another, to which the person has gone meanwhile.
function reloadSaying(text, kind = "good", more = {}) {
  if (isLeaving) return;
  sessionStorage.left = JSON.stringify({ ...more, text, kind, page: location.pathname + location.search });
  location.reload();
}

async function follow(query, show) {
  for (;;) {
    const progress = await request(`progress?${query}`);
    if (progress) show(progress);
    if (progress?.code !== null) return progress;
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

const keys = {};
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping || $("dialog[open]")) return;
  const control = $$("[data-key]").find((each) => each.dataset.key === event.key && !each.closest("[hidden]"));
  if (!control && !keys[event.key]) return;
  event.preventDefault();
  if (!control) keys[event.key]();
  else if (control.matches("input")) control.focus();
  else if (!event.repeat) control.click();
});

addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog").close();
  const decision = target.dataset.decide && JSON.parse(target.dataset.decide);
  if (decision)
    request("decide", decision).then(
      () => reloadSaying(decision.accepts ? "Applied." : "Dismissed."),
      complain,
    );
});

// A case may have no video, or one whose frames can't be decoded.
const dropMissing = (image) => image.closest("figure")?.classList.add("missing");
addEventListener("error", ({ target }) => target.localName === "img" && dropMissing(target), true);
$$("figure img").filter((image) => image.complete && !image.naturalWidth).forEach((image) => {
  image.loading = "eager";
  image.decode().catch(() => dropMissing(image));
});

$("#notice").onclick = keys.Escape = () => ($("#notice").hidden = true);
if (left.text) notify(left.text, left.kind);
