const $ = (selector) => document.querySelector(selector);

// Throws if the server refuses, so that the caller never gets to show an outcome.
async function report(event, details = {}) {
  const response = await fetch("/events", { method: "POST", body: JSON.stringify({ event, ...details }) });
  if (!response.ok) throw new Error(`The server refused "${event}"`);
}

function showOutcome(text) {
  $("[role=status]").textContent = text;
}

function onSubmit(handler) {
  $("form").addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}
