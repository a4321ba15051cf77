// Turning a press or a key on the map into a pick. It knows no rules.

import * as draft from "./draft.js";
import { useTool } from "./pointing.js";
import { clamp, map, size } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const cursor = document.getElementById("cursor");
let at = size().map((side) => Math.floor(side / 2));
let pendingPoint = null;

// The first empty field of a kind, else the last: a second click corrects the first.
function fieldFor(selector, isEmpty) {
  const fields = [...draft.form.querySelectorAll(selector)];
  return { field: fields.find(isEmpty) ?? fields.at(-1), wanted: fields.some(isEmpty) };
}

function pickPlace(input, [x, y]) {
  if (input.dataset.kind === "spot") return draft.pick(input.name, `${x.toFixed(1)},${y.toFixed(1)}`);
  const [columns, rows] = size();
  const [span, isPoint] = [Number(input.dataset.span), input.dataset.kind === "point"];
  const place = (value, limit) => clamp(Math.round(isPoint ? value : value - span / 2), 0, isPoint ? limit : limit - span);
  draft.pick(input.name, `${place(x, columns)},${place(y, rows)}`);
}

function choose(point, unit) {
  if (useTool(point)) return;
  const place = fieldFor('[data-kind="square"], [data-kind="point"], [data-kind="spot"]', (input) => !input.value);
  const target = fieldFor('[data-kind="unit"]', (set) => !set.querySelector(":checked"));
  const radio = unit && target.field?.querySelector(`[value="${CSS.escape(unit)}"]`);
  if (draft.form.hasAttribute("aria-busy") && draft.isOpen()) pendingPoint = [point, unit];
  else if (radio && (target.wanted || !place.field)) draft.pick(radio.name, unit);
  else if (place.field) pickPlace(place.field, point);
  else if (!draft.isOpen()) startFromMap(point, unit);
}

function startFromMap(point, unit) {
  const mover = document.querySelector(`#panel-menu [data-from-map="${unit ? "token" : "ground"}"]`);
  if (!mover) return;
  draft.open(mover.dataset.option);
  pendingPoint = [point, unit];
}

new MutationObserver(() => {
  if (!pendingPoint || draft.form.hasAttribute("aria-busy")) return;
  const waiting = pendingPoint;
  pendingPoint = null;
  if (draft.isOpen()) choose(...waiting);
}).observe(draft.form, { attributeFilter: ["aria-busy"] });

map.addEventListener("map:pick", ({ detail }) => {
  cursor.hidden = true;
  choose(detail.point, detail.unit);
});

map.addEventListener("keydown", (event) => {
  const step = ARROWS[event.key];
  if (!step && event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  const [columns, rows] = size();
  if (step) at = [clamp(at[0] + step[0], 0, columns - 1), clamp(at[1] + step[1], 0, rows - 1)];
  const percent = (value, whole) => `${(100 * value) / whole}%`;
  Object.assign(cursor.style, { left: percent(at[0], columns), top: percent(at[1], rows), width: percent(1, columns), height: percent(1, rows) });
  cursor.hidden = false;
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (step) return;
  const box = cursor.getBoundingClientRect();
  const under = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  choose([at[0] + 0.49, at[1] + 0.49], under?.closest("[data-unit]")?.dataset.unit);
});
map.addEventListener("blur", () => (cursor.hidden = true));
