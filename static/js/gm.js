// The GM's side panel: its shortcuts to each section, and the bestiary's search.

const controls = document.querySelector(".controls");

controls.addEventListener("click", ({ target }) => {
  if (!target.dataset.jump) return;
  const section = controls.querySelector(target.dataset.jump);
  if (!section) return;
  section.open = true;
  section.scrollIntoView({ block: "start" });
  section.querySelector("summary")?.focus({ preventScroll: true });
});

// Keeps the entries that hold every word typed, and picks the first.
controls.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const [list, words] = [document.getElementById(target.dataset.filter), target.value.toLowerCase().split(" ")];
  for (const option of list.options) option.hidden = !words.every((word) => option.text.toLowerCase().includes(word));
  for (const shelf of list.children) shelf.hidden = !shelf.querySelector("option:not([hidden])");
  list.selectedIndex = [...list.options].findIndex((option) => !option.hidden);
});
