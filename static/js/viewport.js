// Panning and zooming the map by mouse, touch and key. A press that does neither becomes a "map:" event.

const MAX_ZOOM = 12;
const DRAG_PX = 7;
const HOLD_MS = 550;

export const map = document.getElementById("map");
const viewport = document.getElementById("viewport");
const pointers = new Map();
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
let zoom = 1;
let press = null;

export function size() {
  const { width, height } = map.querySelector("svg")?.viewBox.baseVal ?? {};
  return [width || 0, height || 0];
}

export function pointAt({ clientX, clientY }) {
  const [box, [columns, rows]] = [map.getBoundingClientRect(), size()];
  return [clamp((clientX - box.left) / box.width, 0, 1) * columns, clamp((clientY - box.top) / box.height, 0, 1) * rows];
}

function fit() {
  const [columns, rows] = size();
  viewport.parentElement.hidden = !columns;
  if (columns) map.style.setProperty("--shape", columns / rows);
}

// The point of the map at `from`, on the screen, ends up at `to`.
function zoomAbout(factor, from, to = from) {
  const before = map.getBoundingClientRect();
  const [x, y] = [(from.x - before.left) / before.width, (from.y - before.top) / before.height];
  zoom = clamp(zoom * factor, 1, MAX_ZOOM);
  map.style.setProperty("--zoom", zoom);
  const after = map.getBoundingClientRect();
  viewport.scrollBy(after.left + x * after.width - to.x, after.top + y * after.height - to.y);
}

const middle = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

// Keeps the middle of the view where it is, except that the first step in goes to whoever is acting.
export function zoomBy(factor) {
  const view = viewport.getBoundingClientRect();
  const focus = (zoom === 1 && map.querySelector("[data-unit].active")?.getBoundingClientRect()) || view;
  zoomAbout(factor, middle(focus), middle(view));
}

const tell = (name, event, unit) => map.dispatchEvent(new CustomEvent(`map:${name}`, { detail: { point: pointAt(event), unit } }));

function spread() {
  const [a, b] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, apart: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

function endPress() {
  clearTimeout(press?.timer);
  press = null;
}

map.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  map.setPointerCapture(event.pointerId);
  endPress();
  if (pointers.size > 1 || event.button) return;
  const unit = event.target.closest("[data-unit]")?.dataset.unit;
  press = { from: event, unit, timer: setTimeout(() => (endPress(), tell("hold", event)), HOLD_MS) };
});

map.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return tell("hover", event);
  if (press && Math.hypot(event.clientX - press.from.clientX, event.clientY - press.from.clientY) < DRAG_PX) return;
  const before = pointers.size > 1 && spread();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  endPress();
  if (before) zoomAbout(spread().apart / before.apart, before, spread());
  else viewport.scrollBy(last.x - event.clientX, last.y - event.clientY);
});

for (const type of ["pointerup", "pointercancel"]) {
  map.addEventListener(type, (event) => {
    if (press && type === "pointerup") tell("pick", event, press.unit);
    endPress();
    pointers.delete(event.pointerId);
  });
}

map.addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());

viewport.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomAbout(2 ** (-clamp(event.deltaY, -120, 120) / (event.ctrlKey ? 100 : 400)), event);
}, { passive: false });

for (const button of document.querySelectorAll("[data-zoom]")) button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));

new MutationObserver(fit).observe(map, { subtree: true, childList: true, attributeFilter: ["viewBox"] });
fit();
