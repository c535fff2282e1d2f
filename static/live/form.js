// The live form. One request is out at a time, so answers come in order: first the edits, then the results.
"use strict";
{
  const form = byId("build");
  const TYPING_PAUSE = 60;
  const RETRY_PAUSE = 5000;
  const MAY_PASS = [0, 429, 502, 503, 504];

  // An edit has an `address()`, and may have its `source` element, a `choice` as it was made, or a `draft` to restore.
  const edits = [];
  let [out, resultsAreStale, timer, heldSubmitter] = [null, false, null, null];
  const isRestoring = () => edits.some((edit) => edit.draft);
  const saveDraft = () => isRestoring() || Draft.save();

  function sendIn(pause) {
    clearTimeout(timer);
    timer = setTimeout(send, pause);
  }

  function recalculate(pause = 0) {
    resultsAreStale = true;
    sendIn(pause);
  }

  function queue(edit, pause = 0) {
    edits.push(edit);
    if (out && !out.edit) htmx.trigger(form, "htmx:abort");
    sendIn(pause);
  }

  function send() {
    if (out) return;
    // A button that an earlier edit removed is not pressed.
    while (edits[0]?.source?.isConnected === false) edits.shift();
    if (heldSubmitter && !edits.length) {
      const submitter = heldSubmitter;
      heldSubmitter = null;
      return form.requestSubmit(submitter);
    }
    const [edit] = edits;
    if (!edit && !resultsAreStale) return;
    out = { edit, address: edit ? edit.address().split("#")[0] : form.dataset.results, sent: edit?.sent ?? Morph.snapshot(form) };
    if (!edit) resultsAreStale = false;
    // Failures are heard through htmx's events.
    htmx.ajax("POST", out.address, { source: form, target: "#results" })?.catch(() => {});
  }

  function bodyOf(edit) {
    if (edit?.draft) return new URLSearchParams([...edit.draft.values, ["_page", form.elements._page.value]]);
    const body = new URLSearchParams(Draft.values());
    if (edit?.choice !== undefined) body.set(edit.source.name, edit.choice);
    if (edit) return body;
    body.set("_shown", all("[data-live]", form).map(({ dataset }) => dataset.live).join(" "));
    for (const table of all('#results [id^="table-"][open]')) body.append("_unfolded", table.id.replace("table-", ""));
    return body;
  }

  form.addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (target !== form) return;
    // htmx would add the address and value of the button last pressed.
    detail.path = out.address;
    for (const name of new Set(detail.formData.keys())) detail.formData.delete(name);
    for (const [name, value] of bodyOf(out.edit)) detail.formData.append(name, value);
    // A draft comes back as a whole page.
    if (out.edit?.draft) delete detail.headers["HX-Request"];
  });

  // Answers

  function showSections() {
    for (const section of all("[data-switch]", form)) {
      const control = form.elements[section.dataset.switch];
      if (!control) continue;
      const value = control.type === "checkbox" && !control.checked ? "" : control.value;
      section.hidden = !section.dataset.shownAt.split("|").includes(value);
    }
  }

  function reveal(element) {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  function change(work) {
    Morph.steadily(form, () => {
      work();
      showSections();
      for (const slot of all("#fields p.error[id]")) {
        const control = byId(slot.id.replace("e-", "f-"));
        if (control?.matches("input, select")) control.setAttribute("aria-invalid", slot.textContent !== "");
        if (slot.textContent) reveal(slot);
      }
    });
  }

  function takeEdit({ edit, sent }, html) {
    const answer = new DOMParser().parseFromString(html, "text/html");
    const fresh = edit.draft ? answer.getElementById(form.id) : answer.body.firstElementChild;
    if (!fresh || !form.contains(byId(fresh.id))) return false;
    // The choice is spent, unless another has been made since.
    if (edit.choice !== undefined) sent.set(edit.source, edit.choice);
    change(() => Morph.patch(byId(fresh.id), fresh, sent));
    form.autocomplete = "off";
    htmx.process(form);
    if (edit.draft) Draft.unfold(edit.draft);
    if (!edit.onlyLooks) form.dispatchEvent(new Event("edited", { bubbles: true }));
    return true;
  }

  function takePieces(pieces, sent, keepsNotes) {
    if (document.activeElement.matches("input[type=text], textarea")) sent.set(document.activeElement, null);
    for (const marker of all(":scope > [data-live]", pieces)) {
      const here = byId(marker.id);
      if (!here) continue;
      Morph.patch(here.nextElementSibling, marker.nextElementSibling.cloneNode(true), sent);
      here.dataset.live = marker.dataset.live;
    }
    const filled = new Map(all(":scope > :is(.error, .field-note)", pieces).map((piece) => [piece.id, piece]));
    for (const slot of all(keepsNotes ? "#fields p.error[id]" : "#fields :is(p.error[id], .field-note)")) {
      slot.replaceChildren(...(filled.get(slot.id)?.childNodes ?? []));
    }
  }

  let scrolled = 0;
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt !== form) return;
    if (out.edit && takeEdit(out, detail.serverResponse)) {
      out.isAnswered = true;
      detail.shouldSwap = detail.isError = false;
    } else if (detail.shouldSwap) {
      out.isAnswered = true;
      out.isRefused = detail.xhr.status === 422;
      // Of an edit's other answers, only its problems are worth showing.
      if (out.edit) detail.swapOverride = "none";
      scrolled = byId("output").scrollTop;
      byId("problems").replaceChildren();
    }
  });
  on("htmx:oobBeforeSwap", (event) => {
    if (event.detail.target !== form) return;
    event.preventDefault();
    change(() => takePieces(event.detail.fragment, out.sent, out.isRefused));
  });

  function showOffline(reason) {
    const slot = byId("offline").querySelector(".reason");
    slot.textContent = reason || slot.dataset.usual;
    byId("offline").hidden = false;
  }

  form.addEventListener("htmx:abort", () => out && (out.isAborted = true), true);
  form.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    if (target !== form) return;
    const { edit, isAnswered, isAborted } = out;
    out = null;
    const mayPass = !isAnswered && MAY_PASS.includes(xhr.status);
    if (edit && !mayPass) edits.shift();
    if (edit ? !edit.onlyLooks : !isAnswered) resultsAreStale = true;
    if (isAborted) return sendIn(0);
    if (!isAnswered) {
      showOffline(faultIn(xhr));
      heldSubmitter = null;
      if (mayPass) sendIn(RETRY_PAUSE);
      else if (edit?.source?.options) edit.source.value = "";
      return;
    }
    byId("offline").hidden = true;
    if (!edit) byId("output").scrollTop = scrolled;
    if (xhr.getResponseHeader("HX-Replace-Url")) Draft.setAddress(xhr.getResponseHeader("HX-Replace-Url"));
    saveDraft();
    sendIn(0);
  });
  addEventListener("online", () => sendIn(0));
  on("closer-figures", () => recalculate());

  // A slow panel or a folded table that could not be had says why.
  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    on(failure, ({ target, detail }) => {
      const waiting = target.closest?.(".extra, .queue")?.querySelector(".waiting");
      if (!waiting) return;
      waiting.className = "notice error";
      waiting.textContent = faultIn(detail.xhr) || byId("offline").querySelector(".reason").dataset.usual;
    });
  }

  // The player

  on("input", ({ target }) => {
    if (target.form !== form || target.matches("[data-applies]")) return;
    showSections();
    if (target.dataset.suggest) {
      const isQueued = edits.some((edit) => edit.onlyLooks && edit.source === target && edit !== out?.edit);
      if (isQueued) sendIn(TYPING_PAUSE);
      else queue({ source: target, address: () => target.dataset.suggest, onlyLooks: true }, TYPING_PAUSE);
    } else if (!target.closest("[data-quiet]")) recalculate(TYPING_PAUSE);
    // A game's own script may change the form in answer to the same event.
    setTimeout(saveDraft);
  }, true);

  function pick(box, address) {
    queue({ source: box, address, choice: box.value });
  }

  on("click", (event) => {
    const button = event.target.closest("[data-edit]");
    if (button?.form !== form) return;
    event.preventDefault();
    if (event.detail > 1 && button.dataset.edit !== "repeats") return;
    const address = button.getAttribute("formaction");
    const box = button.closest(".suggestions") && button.closest(".picker").querySelector("input");
    // A suggestion is taken as it was seen. A row's button is read when its turn comes, as its row may move.
    if (box) pick(box, () => box.dataset.first.split("&do=")[0] + address.slice(address.indexOf("&do=")));
    else if (form.contains(button)) queue({ source: button, address: () => button.getAttribute("formaction") });
    // A button among the results is pressed even if newer results have replaced it.
    else queue({ address: () => address });
  });

  // A drawer's fields are fetched when it is first opened.
  on("toggle", ({ target }) => {
    if (!target.open || !target.matches("[data-closed]")) return;
    const button = target.querySelector(":scope > button");
    queue({ source: button, address: () => button.getAttribute("formaction"), onlyLooks: true });
  }, true);

  // A menu applies itself when picked from. Arrow keys only browse it, until Enter or until it is left.
  let [isBrowsing, browsed] = [false, null];
  function apply(menu) {
    browsed = null;
    if (menu.value) pick(menu, () => menu.nextElementSibling.getAttribute("formaction"));
    saveDraft();
  }
  on("pointerdown", () => (isBrowsing = false));
  on("focusout", ({ target }) => target === browsed && apply(target));
  on("change", ({ target }) => {
    if (target.matches("[data-redraws]")) queue({ address: () => form.dataset.edits });
    if (!target.matches("[data-applies]")) return;
    if (isBrowsing) browsed = target;
    else apply(target);
  });
  on("keydown", (event) => {
    const { target, key } = event;
    isBrowsing = key !== "Enter" && target.matches("[data-applies]");
    if (key === "Enter" && (target === browsed || target.dataset.first)) {
      event.preventDefault();
      if (target === browsed) apply(target);
      else pick(target, () => target.dataset.first);
    }
    if ((key === "ArrowDown" || key === "ArrowUp") && target.closest(".picker")) {
      const stops = all("input, .suggestions button", target.closest(".picker"));
      stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
      event.preventDefault();
    }
  });

  form.addEventListener("submit", (event) => {
    if (event.submitter?.matches("[data-calculates]")) recalculate();
    else if (!navigator.onLine) showOffline();
    else if (edits.length) {
      // Save waits for the Add or the pick that came before it.
      heldSubmitter = event.submitter;
      sendIn(0);
    } else return Draft.setLeaving(true);
    event.preventDefault();
  });

  byId("problems").addEventListener("click", (event) => {
    const field = byId(event.target.closest("a")?.hash.slice(1));
    if (!field) return;
    event.preventDefault();
    reveal(field);
    field.scrollIntoView({ block: "center" });
    field.focus({ preventScroll: true });
  });

  const draft = Draft.missing();
  if (draft) {
    Draft.show(draft);
    showSections();
    const sent = Morph.snapshot(form);
    // The server does not repeat every field that changes no result.
    for (const control of all("input[data-quiet]", form)) sent.set(control, null);
    queue({ draft, sent, address: () => form.dataset.edits });
  }
}
