// Small comforts. Every page works without them.
"use strict";
document.documentElement.classList.add("js");
const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
const all = (selector) => document.querySelectorAll(selector);

// Panels stay as the player left them when their markup is replaced.
const opened = new Map();
on("click", ({ target }) => {
  const panel = target.closest("summary")?.parentElement;
  if (panel?.id) opened.set(panel.id, !panel.open);
});

function showSections() {
  for (const section of all("[data-switch]")) {
    const control = section.closest("form").elements[section.dataset.switch];
    if (!control) continue;
    const value = control.type === "checkbox" && !control.checked ? "" : control.value;
    section.hidden = !section.dataset.shownAt.split("|").includes(value);
  }
}
on("input", ({ target }) => {
  showSections();
  // What a fold says it holds was written by the server, and is now out of date.
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.querySelector(":scope > summary > .settings")?.replaceChildren();
  }
});

function reveal(element) {
  for (let panel = element?.closest("details"); panel; panel = panel.parentElement.closest("details")) {
    panel.open = true;
  }
}

on("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "build") return;
  // htmx sends a form to the formaction of the button last pressed, which would repeat an Add or a Remove.
  detail.path = detail.elt.getAttribute("hx-post");
  for (const table of all('#results [id^="table-"][open]')) detail.formData.append("_unfolded", table.id.replace("table-", ""));
});

const isResults = (event) => event.detail.target?.id === "results";
const setOffline = (offline) => all("#offline").forEach((notice) => (notice.hidden = !offline));
let scrolled = 0;
on("htmx:beforeSwap", (event) => {
  if (!isResults(event) || !event.detail.shouldSwap) return;
  setOffline(false);
  scrolled = event.detail.target.parentElement.scrollTop;
  all("#problems, #fields p.error").forEach((slot) => slot.replaceChildren());
});
on("htmx:afterSwap", (event) => {
  for (const panel of all("details[id]")) if (opened.has(panel.id)) panel.open = opened.get(panel.id);
  if (isResults(event)) event.detail.target.parentElement.scrollTop = scrolled;
  for (const slot of all("#fields p.error")) {
    const control = document.getElementById(slot.id.replace("e-", "f-"));
    if (control?.matches("input, select")) control.setAttribute("aria-invalid", slot.textContent !== "");
    if (slot.textContent) reveal(slot);
  }
});
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) on(failure, () => setOffline(true));

// A menu applies itself when picked from. Arrow keys only browse it, until Enter.
let browsing = false;
on("pointerdown", () => (browsing = false));
on("change", ({ target }) => {
  if (target.matches("[data-applies]") && target.value && !browsing) target.nextElementSibling.click();
});
on("keydown", (event) => {
  const { target, key } = event;
  browsing = key !== "Enter" && target.matches("[data-applies]");
  if (key === "Enter" && target.matches("[data-applies]") && target.value) {
    event.preventDefault();
    target.nextElementSibling.click();
  }
  // Enter in a picker or a name presses the button that belongs to it.
  const area = target.closest("[data-enter]");
  if (key === "Enter" && area && target.matches("input")) {
    event.preventDefault();
    area.querySelector(area.dataset.enter || "button")?.click();
  }
  if ((key === "ArrowDown" || key === "ArrowUp") && target.closest(".picker")) {
    const stops = [...target.closest(".picker").querySelectorAll("input, .suggestions button")];
    stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
    event.preventDefault();
  }
});

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A server on plain HTTP has no clipboard API.
  const area = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
  document.activeElement.after(area);
  area.select();
  document.execCommand("copy");
  area.remove();
}
on("click", async ({ target }) => {
  const language = target.closest("[data-language]");
  if (language && location.search) language.search = new URLSearchParams({ next: location.pathname + location.search });
  const button = target.closest("[data-copy], [data-copy-text]");
  if (!button) return;
  await copy(button.dataset.copyText ?? document.querySelector(button.dataset.copy).value);
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});
