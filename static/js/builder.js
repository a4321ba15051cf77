// The builder's page: each choice is one change, which names what it replaces.

import { command, connect } from "./connection.js";

const bench = document.getElementById("workbench");
// What the focused field showed. An update does not touch its text, so it must not touch this either.
let shown;

bench.addEventListener("click", ({ target }) => {
  const change = target.closest("[data-change]")?.dataset.change;
  if (change) command(JSON.parse(change));
});

bench.addEventListener("focusin", ({ target }) => (shown = target.dataset.was));
bench.addEventListener("focusout", ({ target }) => {
  if (target.dataset.field && !target.edited) target.value = target.defaultValue;
});

bench.addEventListener("change", async ({ target }) => {
  target.edited = true;
  await command({ field: target.dataset.field, was: JSON.parse(shown), to: target.value });
  target.edited = false;
  target.value = target.defaultValue;
  if (target === document.activeElement) shown = target.dataset.was;
});

connect();
