// Keeps the form's own captions true while it is typed in. Nothing is calculated here.
"use strict";
document.addEventListener("input", ({ target }) => {
  const field = target.name?.split(".").pop();
  const card = target.closest(".cards > .row");
  if (card && (field === "name" || field === "label")) {
    const title = target.value.trim() || card.dataset.place;
    card.querySelector(field === "label" ? ".switch .title" : ".title").textContent = title;
    for (const tick of document.querySelectorAll(".cards .ticks input")) {
      if (card.dataset.step && tick.value === card.dataset.step) tick.nextElementSibling.textContent = title;
    }
    return;
  }
  if (field === "kind" && target.value === "save") document.getElementById("s-target-_saving").open = true;
});

// The server makes features follow the attacks they are built on. This shows what it has put in their fields.
const posted = (form) => new URLSearchParams(new FormData(form));
const fitting = (card) => [...card.querySelectorAll("[name$='._fitted']")].map((memo) => memo.value).join();
async function showFollowing(form) {
  const [cards, body] = [[...form.querySelectorAll(".of-features > .row")], posted(form)];
  if (!cards.some((card) => /\w/.test(fitting(card)))) return;
  const address = form.getAttribute("action").replace("?", "edit?");
  // A lost connection is reported by the results.
  const response = await fetch(address, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (String(posted(form)) !== String(body)) return;
  for (const card of cards) {
    const fresh = page.getElementById(card.id);
    if (!fresh || !card.isConnected) continue;
    card.querySelector(".ties").textContent = fresh.querySelector(".ties").textContent;
    if (fitting(fresh) === fitting(card)) continue;
    const focused = card.contains(document.activeElement) && document.activeElement.id;
    for (const fold of card.querySelectorAll("details[open]")) page.getElementById(fold.id)?.setAttribute("open", "");
    for (const slot of card.querySelectorAll("p.error")) page.getElementById(slot.id)?.append(slot.textContent);
    card.replaceWith(fresh);
    htmx.process(fresh);
    if (focused) document.getElementById(focused)?.focus();
  }
}
let waiting;
document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  clearTimeout(waiting);
  waiting = setTimeout(showFollowing, 400, target.form);
});
