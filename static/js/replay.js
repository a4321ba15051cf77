// The replay's scrubber. Each step is drawn by the server from the saved state.

import "./order.js";
import "./viewport.js";

const STEP_MS = 1100;

const scrubber = document.getElementById("scrubber");
const { step, place } = scrubber.elements;
const player = scrubber.querySelector("[data-play]");
let shown = step.value;
let loading = false;
let playing;

// One request at a time, always for wherever the handle has got to.
async function show() {
  place.value = `${step.valueAsNumber + 1}/${Number(step.max) + 1}`;
  if (loading || shown === step.value) return;
  [loading, shown] = [true, step.value];
  await htmx.ajax("GET", `${shown}/`, { target: "#feed", swap: "none" }).finally(() => (loading = false));
  show();
}

function move(by) {
  step.valueAsNumber += by;
  if (step.value === step.max) play(false);
  show();
}

function play(on) {
  clearInterval(playing);
  if (on && step.value === step.max) move(-step.max);
  playing = on && setInterval(move, STEP_MS, 1);
  player.textContent = on ? "Pause" : "Play";
}

step.addEventListener("input", show);
scrubber.addEventListener("click", ({ target }) => {
  if (target === player) play(!playing);
  else if (target.dataset.step) move(Number(target.dataset.step));
});
