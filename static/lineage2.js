// A form posts its ticks in page order, but the buff that counts is the one ticked last.
"use strict";
document.addEventListener("input", ({ target }) => {
  if (target.name !== "buffs") return;
  const order = target.form.elements["buffs._order"];
  order.value = [...order.value.split(" ").filter((name) => name !== target.value), target.value].join(" ");
});
