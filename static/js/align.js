// Draws the grid over a map image as its figures are typed.

const MAX_LINES = 400;

const form = document.getElementById("grid-form");
const svg = document.getElementById("aligning");
const across = document.getElementById("across");
const { width, height } = svg.viewBox.baseVal;
const { square, left, top } = form.elements;
const rounded = (number) => String(Math.round(number * 100) / 100);

function lines(start, end, draw) {
  const count = Math.min(MAX_LINES, Math.floor((end - start) / square.value) + 1);
  return Array.from({ length: Math.max(0, count) || 0 }, (_, n) => draw(start + n * square.value)).join("");
}

function draw(changed) {
  if (changed === across && across.value > 0) square.value = rounded((width - left.value) / across.value);
  else if (changed !== across && square.value > 0) across.value = rounded((width - left.value) / square.value);
  const path = lines(+left.value, width, (x) => `M${x} 0V${height}`) + lines(+top.value, height, (y) => `M0 ${y}H${width}`);
  svg.querySelector("path").setAttribute("d", path);
}

form.addEventListener("input", ({ target }) => draw(target));
svg.addEventListener("click", ({ clientX, clientY }) => {
  if (!(square.value > 0)) return;
  const corner = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  [left.value, top.value] = [corner.x, corner.y].map((length) => rounded(Math.max(0, length) % square.value));
  draw();
});
draw();
